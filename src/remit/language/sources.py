"""What the agent had been given by each step: user, system and retrieved text, and the results of its calls."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from remit.language.values import Stated, scan
from remit.model.run import Call, Event, Retrieval, Run, System, User

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_NUMBER = re.compile(r"(?<![\w./])(?<!\w-)(?<!\d:)\d{1,15}(?:,\d{3}(?!\d))*(?:\.\d+)?(?![\w:/]|-\d|\.\d)")
_NUMBER_GOES_ON = re.compile(r"[0-9:]|[-/][0-9]|,[0-9]{3}(?![0-9])|\.0*[1-9]")
_RECORD_LENGTH = 380
_MOST_READ_CLOSELY = 30
_LONGEST_READ_CLOSELY = 50_000


class Source:
    """The text of one step."""

    def __init__(self, step: int, event: Event, text: str) -> None:
        self.step = step
        self.event = event
        self.text = text

    @cached_property
    def numbers(self) -> list[int]:
        """Its numbers in hundredths, in order."""
        return numbers_in(self.text[:_LONGEST_READ_CLOSELY])

    @cached_property
    def stated(self) -> list[Stated]:
        return list(scan(self.text[:_LONGEST_READ_CLOSELY]))


class Sources:
    """Searches are plain substring searches from the latest text backwards, which is where most values are."""

    def __init__(self, run: Run) -> None:
        self.all = [Source(step, event, text) for step, event in enumerate(run.events, 1) if (text := _given(event))]
        self._steps = [source.step for source in self.all]
        texts = [source.text.lower() for source in self.all]
        self._ends = [0]
        for text in texts:
            self._ends.append(self._ends[-1] + len(text) + 1)
        self._text = "\n".join(texts) + "\n"

    def before(self, step: int) -> list[Source]:
        """The latest sources before a step, latest first."""
        count = bisect_left(self._steps, step)
        return self.all[max(0, count - _MOST_READ_CLOSELY) : count][::-1]

    def any_clipped(self, step: int) -> bool:
        return any(isinstance(each.event, Call) and each.event.clipped for each in self.all if each.step < step)

    def has_token(self, token: str, step: int) -> bool:
        """Whether a lower-case token stands by itself in the text before a step."""
        text = self._text
        for at in self._places(token, step):
            before, after = text[at - 1], text[at + len(token)]
            if not after.isalnum() and (not before.isalnum() or text[at - 2] == "\\"):
                return True
        return False

    def has_text(self, fragment: str, step: int) -> bool:
        return next(self._places(fragment, step), None) is not None

    def text_after(self, identifier: str, step: int) -> str:
        """The start of the latest record that has this identifier."""
        at = next(self._places(identifier, step), None)
        return "" if at is None else self._text[at : min(at + _RECORD_LENGTH, self._end(step))]

    def has_respelt(self, identifier: str, step: int) -> bool:
        """Whether an identifier is there with other separators, or with none: `o 55120` for `O-55120`."""
        characters = _NOT_ALPHANUMERIC.sub("", identifier)
        tail = re.split(r"[\W_]", identifier)[-1][-2:]
        if not self.has_text(tail, step):
            return False
        edge = r"\d" if characters.isdigit() else r"[^\W_]"
        pattern = r"[-_ .()#/]{0,2}".join(map(re.escape, characters)) + r"(?!\d)"
        matches = re.compile(pattern).finditer(self._text, 0, self._end(step))
        return any(not re.match(edge, self._text[match.start() - 1]) or len(characters) > 8 for match in matches)

    def has_number(self, hundredths: int, step: int) -> bool:
        whole, fraction = divmod(hundredths, 100)
        spelt = f"{whole}.{fraction:02}".rstrip("0").rstrip(".") if fraction else str(whole)
        text = self._text
        for at in self._places(spelt, step):
            end = at + len(spelt)
            while fraction and text[end] == "0":
                end += 1
            runs_into = text[at - 1].isdigit() or (text[at - 1] in ".:/-" and text[at - 2].isdigit())
            if not runs_into and not text[at - 1].isalpha() and not _NUMBER_GOES_ON.match(text, end):
                return True
        return False

    def _places(self, fragment: str, step: int) -> Iterator[int]:
        end = self._end(step)
        while (at := self._text.rfind(fragment, 0, end)) >= 0:
            yield at
            end = at + len(fragment) - 1

    def _end(self, step: int) -> int:
        return self._ends[bisect_left(self._steps, step)]


def numbers_in(text: str) -> list[int]:
    return [round(float(number.replace(",", "")) * 100) for number in _NUMBER.findall(text)]


def _given(event: Event) -> str:
    if type(event) is Call:
        return event.result_text
    if isinstance(event, User | System):
        return event.text
    if isinstance(event, Retrieval):
        return "\n".join(f"{document.id} {document.text}" for document in event.documents)
    return ""
