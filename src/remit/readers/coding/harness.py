"""What the harnesses of coding agents have in common."""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import groupby
from typing import Any

from remit.files.record import Record
from remit.model.run import Agent, Call, User
from remit.readers.transcript import Transcript
from remit.readers.unread import Unread, calls_in
from remit.readers.values import as_text, decoded


class UnreadCalls:
    """Calls in the parts of a log that are not read. Each is a gap, unless it is a copy of one that was read."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._found: list[tuple[Unread, Record]] = []

    def search(self, value: Any, record: Record, key: str = "", *, named_only: bool = False) -> None:
        """`named_only` is for places where a bare command is a setting, or an echo of a call."""
        for call in calls_in(value, key):
            if call.tool or not named_only:
                self._note(call, record)

    def search_members(self, value: Any, record: Record, read: Container[str], *, named_only: bool = False) -> None:
        """For an object that is understood, but may have gained members."""
        if isinstance(value, dict):
            for key, member in value.items():
                if member and isinstance(member, list | dict) and key not in read:
                    self.search(member, record, key, named_only=named_only)

    def expect(self, id: str, record: Record) -> None:
        """Takes a record that speaks of a call."""
        if id:
            self._note(Unread(id=id), record)

    def add_gaps(self) -> None:
        if not self._found:
            return
        transcript = self._transcript
        if not transcript.run.events:
            raise self._found[0][1].error("this record tells of a call, but no conversation of this format holds it")
        read = {(call.tool, as_text(call.arguments)) for call in transcript.calls.all}
        missing = {
            (record.file, record.line): record
            for call, record in self._found
            if not self._is_read(call) and (call.id or (call.tool, as_text(decoded(call.arguments))) not in read)
        }
        for record in missing.values():
            transcript.gap("This record tells of a call that the conversation does not hold.", record)

    def _note(self, call: Unread, record: Record) -> None:
        if not self._is_read(call):
            self._found.append((call, record))

    def _is_read(self, call: Unread) -> bool:
        return bool(call.id) and call.id in self._transcript.calls.latest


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
