"""Limits the work that one script may cause. A few lines that double a variable would otherwise exhaust memory."""

LONGEST_SCRIPT = 2_000_000
LONGEST_WINDOWS_SCRIPT = 100_000
MOST_COMMANDS = 10_000
MOST_STEPS = 100_000
MOST_CHARACTERS = 10_000_000


class PastLimitError(Exception):
    """Its message completes the sentence "The script ..."."""


class WorkLimits:
    """Counts work, not time, so that a script gets the same verdict on every machine."""

    def __init__(self) -> None:
        self.commands = 0
        self.exceeded: dict[str, None] = {}
        """The exceeded limits that skip only a part of the script. Each completes "The script ..."."""
        self._steps = 0
        self._characters = 0

    def count_command(self) -> None:
        self.commands += 1
        if self.commands > MOST_COMMANDS:
            raise PastLimitError(f"runs more than {MOST_COMMANDS:,} commands")

    def note_exceeded(self, why: str) -> None:
        self.exceeded[why] = None

    def spend(self, characters: int, steps: int = 0) -> None:
        """A step is a statement that is followed, a word that is made or an effect that is noted."""
        self._steps += steps
        self._characters += characters
        if self._steps > MOST_STEPS or self._characters > MOST_CHARACTERS:
            raise PastLimitError(f"expands to more than {MOST_STEPS:,} steps or {MOST_CHARACTERS:,} characters")
