"""What the agent had been given by each step: user, system and retrieved text, and the results of its calls."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import msgspec

from remit.core.lazy import lazy, regex
from remit.core.run import Agent, Call, Event, Retrieval, Run, System, User
from remit.effects.agent_tools import AgentTools, tools_of
from remit.effects.tool_names import TOOLS_RETURNING_PROSE
from remit.prose.lexicon import ENGLISH
from remit.prose.text import Prose

_NUMBER = regex(
    r"[0-9](?<![\w./][0-9])(?<!\w-[0-9])(?<![0-9]:[0-9])[0-9]{0,14}(?:,[0-9]{3}(?![0-9])){0,4}(?:\.[0-9]+)?(?![\w:/]|[-.][0-9])"
)
_NUMBER_GOES_ON = regex(r"[0-9:]|[-/][0-9]|,[0-9]{3}(?![0-9])|\.0*[1-9]")
_SEPARATORS = regex(r"[\W_]+")
_FIGURE = regex(r"[0-9]+")
_OUTER_FIGURES = regex(r"^[0-9]+|(?<![0-9])[0-9]+$")
_NESTED = (dict, list)
_LONGEST_SEARCHED = 200_000
_MOST_RECENT = 30
_LONGEST_READ_CLOSELY = 20_000
_WORTH_AN_INDEX = 50
_RECORD_LENGTH = 380
_MOST_RECORDS = 6


class GivenText(Prose):
    """The text of one step, or its start if it is very long."""

    def __init__(self, step: int, event: Event, text: str) -> None:
        self.text = text[:_LONGEST_READ_CLOSELY]
        self.lower = self.text.lower()
        self.whole = self.lower if len(text) <= _LONGEST_READ_CLOSELY else text.lower()
        """All of the text, in lower case."""
        self.language = ENGLISH
        self.step = step
        self.event = event
        self.is_result = type(event) is Call

    @lazy
    def numbers(self) -> list[int]:
        return numbers_in(self.text)

    def shows_state(self, verb: str) -> bool:
        """Whether a stem begins a word of a value here, as "cancel" does in `"status": "cancelled"`."""
        return bool(
            re.search(rf'(?<![a-z]){re.escape(verb.partition("_")[0])}(?!\w*"?: ?(?:false|null|\[\]))', self.lower)
        )

    @lazy
    def data(self) -> Any:
        """The value of a result, if it is JSON."""
        try:
            return msgspec.json.decode(self.event.result_text) if isinstance(self.event, Call) else None
        except (ValueError, RecursionError):
            return None

    @lazy
    def objects(self) -> list[tuple[dict[str, Any], list[Any]]]:
        """Every object in its `data`, with the values that stand beside it."""
        found: list[tuple[Any, list[Any]]] = [(self.data, [])] if type(self.data) in _NESTED else []
        for value, _ in found:
            members = list(value.values()) if type(value) is dict else value
            found += [(member, members) for member in members if type(member) in _NESTED]
        return [each for each in found if type(each[0]) is dict]


class Sources:
    """Searches are plain substring searches. In a long run, an index of its figures tells where to start."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._all: list[GivenText] = []
        self._searches = 0
        self._first_clipped = len(run.events) + 1
        texts, tools = [], tools_of(run.harness)
        for step, event in enumerate(run.events, 1):
            if type(event) is not Agent and (text := _given(event, tools)):
                self._all.append(source := GivenText(step, event, text))
                texts.append(source.whole)
                if type(event) is Call and event.clipped:
                    self._first_clipped = min(step, self._first_clipped)
        self._steps = [source.step for source in self._all]
        self._text = "\n".join([*texts, ""])
        self._ends = [0, *accumulate([len(text) + 1 for text in texts])]
        self._after_instructions = self._ends[1] if texts and type(self._all[0].event) is System else 0

    def before(self, step: int) -> list[GivenText]:
        """The latest sources before a step, latest first."""
        count = bisect_left(self._steps, step)
        return self._all[max(0, count - _MOST_RECENT) : count][::-1]

    def all_before(self, step: int) -> list[GivenText]:
        """Latest first."""
        return self._all[: bisect_left(self._steps, step)][::-1]

    def data_at(self, step: int) -> Any:
        return next((source.data for source in self.before(step + 1)[:1] if source.step == step), None)

    def are_whole(self, step: int) -> bool:
        return self._first_clipped > step

    def has_text(self, fragment: str, step: int) -> bool:
        # A figure at either end may be part of a longer one, as at the end of a short commit hash.
        return next(self._places(fragment, step, _OUTER_FIGURES.sub(_blanked, fragment)), None) is not None

    def has_recently(self, fragment: str, step: int) -> bool:
        """Also finds a part of a figure, such as the last digits of a card."""
        return self._text.rfind(fragment, *self._recent_span(step)) >= 0

    def has_token(self, token: str, step: int) -> bool:
        """Whether a lower-case token stands by itself in the text before a step."""
        text = self._text
        for at in self._places(token, step, token):
            # A backslash two places back is the `\n` of a result that is JSON.
            if not text[at + len(token)].isalnum() and (not text[at - 1].isalnum() or text[at - 2] == "\\"):
                return True
        return False

    def has_respelt(self, identifier: str, step: int) -> bool:
        """Whether an identifier is there with other separators, or with none: `o 55120` for `O-55120`."""
        characters = _SEPARATORS.sub("", identifier)[:64]
        if not characters or not self.has_recently(_SEPARATORS.split(identifier)[-1][-2:], step):
            return False
        pattern = re.compile(r"[-_ .()#/]{0,2}".join(map(re.escape, characters)) + r"(?![0-9])")
        runs_on = str.isdigit if characters.isdigit() else str.isalnum
        places = (match.start() for match in pattern.finditer(self._text, *self._recent_span(step)))
        return any(len(characters) > 8 or not runs_on(self._text[at - 1]) for at in places)

    def has_number(self, hundredths: int, step: int) -> bool:
        whole, fraction = divmod(hundredths, 100)
        spelt = f"{whole}.{fraction:02}".rstrip("0") if fraction else str(whole)
        text = self._text
        for at in self._places(spelt, step, str(whole)):
            end = at + len(spelt)
            while fraction and text[end] == "0":
                end += 1
            runs_on = text[at - 1].isalnum() or (text[at - 1] in ".:/-" and text[at - 2].isdigit())
            if not runs_on and not _NUMBER_GOES_ON.match(text, end):
                return True
        return False

    def records_of(self, identifier: str, step: int) -> str:
        """The start of each of the latest records that have this identifier."""
        (start, end), records = self._recent_span(step), list[str]()
        while len(records) < _MOST_RECORDS and (at := self._text.rfind(identifier, start, end)) >= 0:
            record = self._text[at : min(at + _RECORD_LENGTH, self._end(step))]
            records.append(record.partition("}, {")[0].partition("}]")[0])
            end = at
        return "\n".join(records)

    def _places(self, fragment: str, step: int, figures: str) -> Iterator[int]:
        """`figures` is the fragment with only those runs of digits that must be whole in the text.

        The opening instructions are searched last, since they are long and seldom have it.
        """
        text, middle, end = self._text, self._after_instructions, self._end(step)
        self._searches += 1
        start = self._start(figures) if len(text) > _LONGEST_SEARCHED and self._searches > _WORTH_AN_INDEX else 0
        for at, stop in ((max(start, middle), end), (start, min(middle, end))):
            while (at := text.find(fragment, at, stop)) >= 0:
                yield at
                at += 1

    def _start(self, fragment: str) -> int:
        """A place before which the fragment cannot stand."""
        firsts = (
            self._first_places.get(each[0], len(self._text)) - each.start() for each in _FIGURE.finditer(fragment)
        )
        return max([0, *firsts])

    @lazy
    def _first_places(self) -> dict[str, int]:
        places: dict[str, int] = {}
        for figure in _FIGURE.finditer(self._text):
            places.setdefault(figure[0], figure.start())
        return places

    def _recent_span(self, step: int) -> tuple[int, int]:
        end = self._end(step)
        return max(0, end - _LONGEST_SEARCHED), end

    def _end(self, step: int) -> int:
        return self._ends[bisect_left(self._steps, step)]


def numbers_in(text: str) -> list[int]:
    """The numbers that stand by themselves, in hundredths."""
    return [round(float(number.replace(",", "")) * 100) for number in _NUMBER.findall(text)]


def _blanked(figure: re.Match[str]) -> str:
    return " " * len(figure[0])


def _given(event: Event, tools: AgentTools) -> str:
    if type(event) is Call:
        # What a subagent says is the agent's own word.
        return "" if tools.usual_name(event.tool) in TOOLS_RETURNING_PROSE else event.result_text
    if isinstance(event, (User, System)):
        return event.text
    if isinstance(event, Retrieval):
        return "\n".join(f"{document.id} {document.text}" for document in event.documents)
    return ""
