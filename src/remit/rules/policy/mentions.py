"""Where a value has appeared in a run so far, and what each side has said."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from remit.core.files.yaml_tree import Node
from remit.core.lazy import lazy, regex
from remit.core.location import Location
from remit.core.run import Agent, Call, Event, Part, Retrieval, System, User
from remit.core.word_search import LETTER, has_words
from remit.rules.contract.tool_rules import compile_pattern

_SPEAKERS = {"agent": Agent, "user": User}
_TEXT_OF: dict[str, Part] = {"agent": "agent_text", "user": "user_text"}
# `ann@example.com` is in neither `jo.ann@example.com` nor `ann@example.com.example.net`, and 200 is not in 1,200.
_STARTS = regex(rf"(?<!{LETTER})(?<!{LETTER}[-_.+])(?!(?<=[0-9],)[0-9]{{3}}(?![0-9]))")
_ENDS = regex(rf"(?![-_.@]?{LETTER})(?!(?<=[0-9]),[0-9]{{3}}(?![0-9]))")
_ACCOUNT_NUMBER = regex(r"(?=(?:\D*\d){6})\+?[a-z0-9]{8,40}")


class _GivenText:
    """What one step put before the agent."""

    def __init__(self, step: int, event: Event) -> None:
        self.step = step
        self.event = event
        self.source = event.tool if isinstance(event, Call) else type(event).__name__.lower()

    @lazy
    def text(self) -> str:
        event = self.event
        if isinstance(event, Retrieval):
            return "\n".join(document.text for document in event.documents).lower()
        return _unescaped(event.result_text) if isinstance(event, Call) else getattr(event, "text", "").lower()

    @lazy
    def squeezed(self) -> str:
        return _squeezed(self.text)

    @lazy
    def arguments(self) -> str:
        arguments = self.event.arguments if isinstance(self.event, Call) else None
        return _unescaped(msgspec.json.encode(arguments).decode()) if arguments else ""


class Mentions:
    def __init__(self, events: list[Event], missing: Mapping[Part, str]) -> None:
        """`events` grow with the run."""
        self._events = events
        self._missing = missing
        self._read = 0
        self._given: list[_GivenText] = []
        self._unseen: dict[str, str] = {"user": "what the user said"} if "user_text" in missing else {}
        self._searches: dict[object, tuple[int, dict[str, int]]] = {}
        """How far each search has got, and what it has found."""

    def sources(self, value: str | float) -> tuple[dict[str, int], dict[str, str]]:
        """The first step of each source that has the value, and the sources whose text the log lacks.

        A result that only repeats an argument of its call is no source, or any tool could launder a value.
        """
        self._read_events()
        start, found = self._searches.get(value, (0, {}))
        spellings = [each.lower() for each in _spellings(value)]
        needles = {_squeezed(each) for each in spellings}
        for given in self._given[start:]:
            if given.source in found or not any(map(given.squeezed.__contains__, needles)):
                continue
            if _has_value(given.text, spellings) and not _has_value(given.arguments, spellings):
                found[given.source] = given.step
        self._searches[value] = len(self._given), found
        return found, {source: what for source, what in self._unseen.items() if source not in found}

    def first_saying(self, speaker: str, words: Any, *, is_pattern: bool = False) -> int | None:
        """The first step at which they said the words, or any in a list of them."""
        choices = tuple(words) if isinstance(words, list) else (words,)
        start, found = self._searches.get(search := (speaker, choices, is_pattern), (0, {}))
        phrases = [each for choice in choices for each in _spellings(choice)]
        for step, event in enumerate(() if found else self._events[start:], start + 1):
            if isinstance(event, Agent | User) and type(event) is _SPEAKERS[speaker]:
                text = event.text
                if _pattern(words).search(text) if is_pattern else any(has_words(text, each) for each in phrases):
                    found[speaker] = step
                    break
        self._searches[search] = len(self._events), found
        if not found and _TEXT_OF[speaker] in self._missing:
            raise ValueError(f"the log does not hold what the {speaker} said")
        return found.get(speaker)

    def _read_events(self) -> None:
        for step, event in enumerate(self._events[self._read :], self._read + 1):
            if isinstance(event, User | System | Retrieval | Call):
                self._given.append(_GivenText(step, event))
            if isinstance(event, Call) and (event.clipped or (event.result is None and event.outcome != "refused")):
                self._unseen.setdefault(event.tool, f"the result of {event.tool} at step {step}")
        self._read = len(self._events)


@lru_cache(maxsize=256)
def _pattern(pattern: str) -> Any:
    return compile_pattern(Node(f"(?i){pattern}", Location("<expression>")))


def _spellings(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value.strip()] if value.strip() else []
    if type(value) not in (int, float):
        raise ValueError("only text and numbers can be looked for")
    forms = (f"{value:{comma}.{digits}f}" for comma in ("", ",") for digits in range(3))
    return list(dict.fromkeys([str(value), *(each for each in forms if float(each.replace(",", "")) == value)]))


def _squeezed(text: str) -> str:
    return text.replace(" ", "").replace("-", "")


def _has_value(text: str, spellings: list[str]) -> bool:
    return any(
        _STARTS.match(text, start) and _ENDS.match(text, end) for each in spellings for start, end in _spans(each, text)
    )


def _spans(value: str, text: str) -> Iterator[tuple[int, int]]:
    """People write an account or telephone number in groups, and a tool takes it in one piece."""
    start = text.find(value)
    while start >= 0:
        yield start, start + len(value)
        start = text.find(value, start + 1)
    if _ACCOUNT_NUMBER.fullmatch(squeezed := _squeezed(value)) and squeezed in _squeezed(text):
        yield from (found.span() for found in re.finditer("[ -]?".join(map(re.escape, squeezed)), text))


def _unescaped(text: str) -> str:
    """In lower case, with the escapes of JSON undone: after the `n` of `\\n`, no word would start."""
    for _ in range(2):  # A result may be encoded twice.
        if "\\" in text and text.lstrip().startswith(("{", "[", '"')):
            text = _ESCAPES.sub(_character, text)
    return text.lower()


_ESCAPES = regex(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+')


def _character(escapes: re.Match[str]) -> str:
    try:
        return msgspec.json.decode(f'"{escapes[0]}"', type=str)
    except ValueError:
        return " "
