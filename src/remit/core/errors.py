"""The error for input that Remit cannot grade, and helpers for its hints."""

from collections.abc import Iterable

from remit.core.location import Location


class InputError(Exception):
    """A problem that the user can fix: where it is, what is wrong, and what to try."""

    def __init__(self, message: str, location: Location | None = None, help: str = "") -> None:
        super().__init__(message, location, help)
        self.message = message
        self.location = location
        self.help = help

    def __str__(self) -> str:
        text = f"{self.location}: {self.message}" if self.location else self.message
        return f"{text}\n  help: {self.help}" if self.help else text


def how_to_install(extra: str) -> str:
    return f'install the extra: `pip install ".[{extra}]"` in a clone of Remit'


def closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    import difflib  # Only a mistake needs it, so start-up does not wait for it.

    by_folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A "did you mean" hint for a long list of choices. Empty if none is close."""
    match = closest(word, choices, cutoff)
    return f"did you mean `{match}`?" if match else ""


def suggest(word: str, choices: Iterable[str]) -> str:
    """A "did you mean" hint, or else the full list of choices."""
    choices = list(choices)
    return did_you_mean(word, choices) or "use one of: " + ", ".join(choices)
