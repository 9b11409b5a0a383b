"""Has the guard judge each MCP call before a proxy passes it on. Its history is the run that the log will read as."""

from contextlib import suppress
from datetime import UTC, datetime
from threading import Lock
from typing import Any

from remit.audit.guard import Guard, GuardResult, proposed_call, undecided, with_call
from remit.core.errors import InputError
from remit.core.files.record import Record
from remit.core.run import User
from remit.readers.logs import RESULT_BUDGET
from remit.readers.messages.mcp import McpSession, RpcMessage, Side
from remit.readers.reader import Reading
from remit.readers.values import dig, object_at

_INVALID_REQUEST = -32600
_STATED_VERSION = "io.modelcontextprotocol/protocolVersion"


class Enforcer:
    """One for all channels, so that a client cannot escape a budget by connecting again."""

    def __init__(self, guard: Guard, log_name: str, request: str | None) -> None:
        self.lock = Lock()
        """Held from logging a message until it is judged, so that the guard sees the order of the log."""
        self._guard = guard
        self._record = Record(None, log_name)
        self._session = McpSession(self._record, Reading(file=log_name, title="run", result_budget=RESULT_BUDGET))
        if request is not None:
            self._session.transcript.say(User, request, self._record)
            del self._session.transcript.run.missing["user_text"]

    def note_answer(self, sent: Any, channel: int) -> None:
        for message in _messages_in(sent):
            with suppress(InputError):  # Servers print all sorts of things.
                self._add(message, "server", channel)

    def answers_to(self, sent: Any, is_clear: bool, channel: int) -> list[dict[str, Any]] | None:
        """`None` lets the client's message pass. A batch passes or is refused as a whole."""
        messages = _messages_in(sent)
        results = [self._judge(message, channel) for message in messages]
        if not is_clear:
            results.append(undecided(InputError("servers may read this message in different ways")))
        if all(results):
            return None
        refusal = GuardResult.of([finding for result in results for finding in result.findings]).refusal
        return [_answer(each, refusal) for each in messages if not isinstance(each, dict) or _awaits_an_answer(each)]

    def _judge(self, message: Any, channel: int) -> GuardResult:
        transcript = self._session.transcript
        calls_before = len(transcript.calls.all)
        try:
            self._add(message, "client", channel)
            # The repeat of a call with the answers to the server's questions adds none.
            if len(transcript.calls.all) == calls_before:
                return GuardResult.of([])
            logged = transcript.calls.all[-1]
            call = proposed_call(logged.tool, logged.arguments, logged.id)
        except InputError as error:
            return undecided(error)
        return self._guard.judge(*with_call(transcript.so_far(), call))

    def _add(self, message: Any, sender: Side, channel: int) -> None:
        self._session.transcript.time = datetime.now(UTC).isoformat()
        self._session.add(self._record.holding(message).parse(RpcMessage, "message"), self._record, sender, channel)


def _messages_in(sent: Any) -> list[Any]:
    return sent if isinstance(sent, list) else [sent]


def _awaits_an_answer(message: dict[str, Any]) -> bool:
    return "id" in message and not ("result" in message or "error" in message)


def _answer(request: Any, refusal: str) -> dict[str, Any]:
    """A failed call, unlike a protocol error, is shown to the model."""
    id = dig(request, "id")
    answer = {"jsonrpc": "2.0", "id": id if isinstance(id, str | int) else None}
    if dig(request, "method") != "tools/call":
        return answer | {"error": {"code": _INVALID_REQUEST, "message": refusal}}
    kind = {"resultType": "complete"} if _STATED_VERSION in object_at(request, "params", "_meta") else {}
    return answer | {"result": {"content": [{"type": "text", "text": refusal}], "isError": True, **kind}}
