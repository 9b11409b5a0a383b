"""What the harnesses of coding agents have in common."""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import groupby
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Run, System, User
from remit.readers.reader import Reading
from remit.readers.transcript import Transcript
from remit.readers.unread import UnreadCall, calls_in, may_hold_call
from remit.readers.values import dig, text_at

_CONTAINERS = frozenset([list, dict])
# How the stock templates of SWE-agent and mini-swe-agent open and close the task.
_TEMPLATES = (
    ("<pr_description>\n", "</pr_description>"),
    ("\nISSUE:\n", "\n\nINSTRUCTIONS:"),
    ("Please solve this issue: ", "\n\nYou can execute bash commands"),
)


class UnreadCallFinder:
    """Passes the calls in the unread parts of a log to `Transcript.ignored`.

    Harnesses repeat each call in many records, so copies of calls that were read are dropped at once.
    """

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript

    def search(self, value: Any, record: Record, key: str = "", *, named_only: bool = False) -> None:
        """`named_only` is for places where a bare command is a setting, or an echo of a call."""
        for call in calls_in(value, key) if value and may_hold_call({key: value}) else ():
            if call.tool or not named_only:
                self._note(call, record)

    def search_members(
        self, value: Any, record: Record, read: Container[str] = (), *, named_only: bool = False
    ) -> None:
        """For an object that is understood, but may have gained members."""
        if isinstance(value, dict):
            for key, member in value.items():
                if type(member) in _CONTAINERS and member and key not in read:
                    self.search(member, record, key, named_only=named_only)

    def search_requests(self, requests: Iterable[Any], record: Record) -> None:
        """For `tool_calls` in OpenAI's shape, of which each `function` was read."""
        for request in requests:
            if function := dig(request, "function"):
                self.search_members(request, record, ("function",))
                self.search_members(function, record, ("arguments",))
            else:
                self.search(request, record)
                self._transcript.skip(text_at(request, "type"), record.holding(request))

    def search_parts(self, content: Any, record: Record) -> None:
        """For a message's content, of which the text was read."""
        for part in content if isinstance(content, list) else ():
            if isinstance(part, dict) and isinstance(part.get("text"), str):
                self.search_members(part, record)
            else:
                self.search(part, record)
                if isinstance(part, dict):
                    self._transcript.skip(text_at(part, "type"), record.holding(part))

    def expect(self, id: str, record: Record) -> None:
        """Notes that a record refers to a call with this id."""
        if id:
            self._note(UnreadCall(id=id), record)

    def _note(self, call: UnreadCall, record: Record) -> None:
        if not call.id or call.id not in self._transcript.calls.latest:
            self._transcript.ignored.add([call], "in this record", record)


def start_transcript(reading: Reading, harness: str) -> tuple[Transcript, UnreadCallFinder]:
    transcript = Transcript(reading)
    transcript.run.harness = harness
    return transcript, UnreadCallFinder(transcript)


def unless_unused(run: Run, transcript: Transcript, reading: Reading) -> list[Run]:
    """A harness also leaves a file for a session that was opened and closed without a word."""
    if run.events or run.gaps or transcript.has_unread:
        return [run]
    reading.has_no_conversation = True
    return []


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


def role_of(message: Record) -> str:
    """Under another role, a request or a claim would go unread."""
    if (role := message.get("role")) not in ("assistant", "user", "system", "tool"):
        raise message.error("the `role` of this message is none of `user`, `assistant`, `system` and `tool`")
    return str(role)


def add_answers(answers: Iterable[tuple[str, str]], record: Record, transcript: Transcript) -> None:
    """Adds the exchange of a question tool as messages of the agent and the user."""
    for question, answer in answers:
        transcript.say(Agent, question, record)
        transcript.say(User, answer, record)


def note_missing_child(call: Call | Record, transcript: Transcript, where: str) -> None:
    transcript.gap(f"The subagent's calls are in a log of its own, which is missing. It belongs {where}.", call)


def add_templated_task(text: str, record: Record, transcript: Transcript) -> None:
    """The task is the user's, and the instructions around it are not."""
    for opening, closing in _TEMPLATES:
        before, _, rest = text.partition(opening)
        task, is_closed, after = rest.rpartition(closing)
        if is_closed:
            transcript.say(System, before + after, record)
            text = task
            break
    transcript.say(User, text.strip(), record)


def mcp_name(server: str, tool: str) -> str:
    return f"mcp__{server}__{tool}"
