"""What the harnesses of coding agents have in common."""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import groupby
from typing import Any

from remit.files.record import Record
from remit.model.run import Agent, Call, User
from remit.readers.transcript import Transcript
from remit.readers.unread import calls_in


class UnreadCalls:
    """Calls in the parts of a log that are not read. Each is a gap, unless it is a copy of one that was read."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._found: dict[str | tuple[str, int], Record] = {}
        """By the id of the call, or else by its place."""

    def search(self, value: Any, record: Record, key: str = "") -> None:
        for call in calls_in(value, key):
            self._note(call.id, record)

    def search_members(self, value: Any, record: Record, read: Container[str]) -> None:
        """For an object that is understood, but may have gained members."""
        if isinstance(value, dict):
            for key, member in value.items():
                if member and isinstance(member, list | dict) and key not in read:
                    self.search(member, record, key)

    def expect(self, id: str, record: Record) -> None:
        """Takes a record that speaks of a call."""
        if id:
            self._note(id, record)

    def add_gaps(self) -> None:
        missing = (record for key, record in self._found.items() if key not in self._transcript.calls.latest)
        for record in {(each.file, each.line): each for each in missing}.values():
            self._transcript.gap("This record tells of a call that the conversation does not hold.", record)

    def _note(self, id: str, record: Record) -> None:
        if not id or id not in self._transcript.calls.latest:
            self._found.setdefault(id or (record.file, record.line), record)


def sessions(records: Iterable[Record], announced_by: Callable[[Record], object]) -> Iterator[Iterator[Record]]:
    """Splits a file to which several sessions were appended, by the id that the first record of each announces.

    A session that is resumed announces its id again, and what precedes the first id belongs to it.
    """
    current, number = None, 0

    def number_of(record: Record) -> int:
        nonlocal current, number
        if id := announced_by(record):
            number += current not in (None, id)
            current = id
        return number

    return (session for _, session in groupby(records, number_of))


def type_of(record: Record) -> str:
    """A record without a type is from another format, and may hold a call."""
    if not isinstance(kind := record.get("type"), str):
        raise record.error("this record has no `type`, so it is not of the same format as the rest")
    return kind


def add_answers(answers: Iterable[tuple[str, str]], record: Record, transcript: Transcript) -> None:
    """Through a question tool, the agent and the user speak to each other."""
    for question, answer in answers:
        transcript.say(Agent, question, record)
        transcript.say(User, answer, record)


def note_missing_child(call: Call | Record, transcript: Transcript, where: str) -> None:
    transcript.gap(f"The subagent's calls are in a log of its own, which is missing. It belongs {where}.", call)
