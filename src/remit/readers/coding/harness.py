"""What the harnesses of coding agents have in common."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from remit.files.record import Record
from remit.model.run import Agent, Call, User
from remit.readers.transcript import Transcript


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
    """Unknown types of record are passed over. A record without any is from another format, and may hold a call."""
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
