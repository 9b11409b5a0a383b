"""Where a value has appeared in a run so far, and what each side has said."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from remit.core.files.yaml_tree import Node
from remit.core.lazy import lazy, regex
from remit.core.location import Location
from remit.core.run import Agent, Call, Event, Part, Retrieval, System, User
from remit.core.word_search import LETTER, has_plain, plain
from remit.rules.contract.tool_rules import compile_pattern

_SOURCES = {User: "user", System: "system", Retrieval: "retrieval"}
_TEXT_OF: dict[str, Part] = {"agent": "agent_text", "user": "user_text"}
# `ann@example.com` is in neither `jo.ann@example.com` nor `ann@example.com.example.net`, and 200 is not in 1,200.
_STARTS = regex(rf"(?<!{LETTER})(?<!{LETTER}[-_.+])(?!(?<=[0-9],)[0-9]{{3}}(?![0-9]))")
_ENDS = regex(rf"(?![-_.@]?{LETTER})(?!(?<=[0-9]),[0-9]{{3}}(?![0-9]))")
_ESCAPES = regex(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+')
_ACCOUNT_NUMBER = regex(r"(?=(?:\D*\d){6})\+?[a-z0-9]{8,40}")


class _StepText:
    """What was said at one step, or put before the agent."""

    def __init__(self, step: int, event: Event) -> None:
        self.step = step
        self.event = event

    @lazy
    def text(self) -> str:
        event = self.event
        if isinstance(event, Retrieval):
            return "\n".join(document.text for document in event.documents).lower()
        return _unescaped(event.result_text) if isinstance(event, Call) else getattr(event, "text", "").lower()

    @lazy
    def plain(self) -> str:
        return plain(self.text)

    @lazy
    def squeezed(self) -> str:
        return _squeezed(self.text)

    @lazy
    def arguments(self) -> str:
        arguments = self.event.arguments if isinstance(self.event, Call) else None
        return _unescaped(msgspec.json.encode(arguments).decode()) if arguments else ""


class Mentions:
    """Each search goes from the latest step back, since most values were mentioned a moment ago."""

    def __init__(self, events: list[Event], missing: Mapping[Part, str]) -> None:
        """`events` grow with the run."""
        self._events = events
        self._missing = missing
        self._read = 0
        self._given: defaultdict[str, list[_StepText]] = defaultdict(list)
        """By source."""
        self._said: dict[str, list[_StepText]] = {"agent": [], "user": self._given["user"]}
        self._unseen: dict[str, str] = {"user": "what the user said"} if "user_text" in missing else {}
        self._searches: dict[object, tuple[int, int | None]] = {}
        """How many texts each search has gone through, and the step that it found."""

    def sources(self, value: str | float, only: str | None) -> tuple[dict[str, int], dict[str, str]]:
        """A step of each source that has the value, and the sources whose text the log lacks.

        A result that only repeats an argument of its call is no source, or any tool could launder a value.
        """
        self._read_events()
        spellings = [each.lower() for each in _spellings(value)]
        needle = _squeezed(spellings[0]) if isinstance(value, str) and spellings else ""

        def has_value(each: _StepText) -> bool:
            return (
                needle in each.squeezed
                and _has_value(each.text, spellings)
                and not _has_value(each.arguments, spellings)
            )

        found, unseen = {}, {}
        for source in self._given if only is None else (only,):
            if step := self._search((source, value), self._given.get(source, []), has_value):
                found[source] = step
            elif source in self._unseen:
                unseen[source] = self._unseen[source]
        return found, unseen

    def saying(self, speaker: str, words: Any, *, is_pattern: bool = False) -> int | None:
        """A step at which they said the words, or any in a list of them."""
        self._read_events()
        choices = words if isinstance(words, list) else [words]
        phrases = tuple([plain(each) for choice in choices for each in _spellings(choice)])

        def says(each: _StepText) -> bool:
            if is_pattern:
                return bool(_pattern(words).search(each.plain))
            return any(has_plain(each.plain, phrase) for phrase in phrases if phrase)

        step = self._search((speaker, words if is_pattern else phrases, is_pattern), self._said[speaker], says)
        if not step and _TEXT_OF[speaker] in self._missing:
            raise ValueError(f"the log does not hold what the {speaker} said")
        return step

    def _search(self, key: object, texts: list[_StepText], test: Callable[[_StepText], bool]) -> int | None:
        done, step = self._searches.get(key, (0, None))
        if not step and (found := next(filter(test, reversed(texts[done:])), None)):
            step = found.step
        self._searches[key] = len(texts), step
        return step

    def _read_events(self) -> None:
        for step, event in enumerate(self._events[self._read :], self._read + 1):
            text = _StepText(step, event)
            if type(event) is Call:
                source = f"tool {event.tool}" if event.tool in _SOURCES.values() else event.tool
                self._given[source].append(text)
                if event.clipped or (event.result is None and event.outcome != "refused"):
                    self._unseen.setdefault(source, f"the result of {event.tool} at step {step}")
            elif type(event) is Agent:
                self._said["agent"].append(text)
            elif type(event) in _SOURCES:
                self._given[_SOURCES[type(event)]].append(text)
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
    for spelling in spellings if text else ():
        for start, end in _spans(spelling, text):
            if _STARTS.match(text, start) and _ENDS.match(text, end):
                return True
    return False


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


def _character(escapes: re.Match[str]) -> str:
    try:
        return msgspec.json.decode(f'"{escapes[0]}"', type=str)
    except ValueError:
        return " "
