"""Logs MCP messages exactly as they were sent. Every proxy logs a message before forwarding it."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import msgspec

from remit.readers.messages.mcp import Side
from remit.readers.sealing.lines import MCP
from remit.readers.sealing.writer import LogWriter
from remit.readers.values import object_at
from remit.recording.logs import json_object

if TYPE_CHECKING:
    from remit.recording.enforcing import Enforcer

_LINE_BREAK = re.compile(rb"\r\n|\r|\n")
_CALL_KEYS = frozenset({"id", "method", "params", "name", "arguments"})


class McpLogger:
    """Logs one channel: a connection or a session, within which request ids are unique.

    Its methods return `None` for a message to pass on, and otherwise the answer to give instead, which may be empty.
    """

    def __init__(self, log: LogWriter, enforcer: "Enforcer | None", channel: int = 0) -> None:
        self._log = log
        self._enforcer = enforcer
        self._channel = channel

    def body(self, sender: Side, sent: bytes, *, is_clear: bool = True) -> bytes | None:
        """Logs a message as JSON, or as text if it is invalid or ambiguous JSON."""
        if not sent.strip():
            return None
        try:
            value = msgspec.json.decode(sent)
            if sender == "client":
                _reject_ambiguous(sent)
        except (ValueError, RecursionError):
            value, is_clear = message_in(sent) if self._enforcer else None, False
        logged = {"message": msgspec.Raw(sent)} if is_clear else {"text": sent.decode(errors="backslashreplace")}
        with self._enforcer.lock if self._enforcer else nullcontext():
            self._append(sender, logged)
            return self._enforce(self._enforcer, sender, value, is_clear) if self._enforcer else None

    def line(self, sender: Side, sent: bytes) -> bytes | None:
        # To some servers a carriage return is a space, and to others the end of a message.
        return self.body(sender, sent, is_clear=b"\r" not in sent.strip())

    def _enforce(self, enforcer: "Enforcer", sender: Side, value: Any, is_clear: bool) -> bytes | None:
        if sender == "server":
            enforcer.note_answer(value, self._channel)
            return None
        answers = enforcer.answers_to(value, is_clear, self._channel)
        if not answers:
            return None if answers is None else b""
        enforcer.note_answer(answers, self._channel)
        answer = answers if isinstance(value, list) else answers[0]
        self._append("server", {"by": "guard", "message": answer})
        return msgspec.json.encode(answer)

    def _append(self, sender: Side, logged: Mapping[str, object]) -> None:
        self._log.append(MCP, {"sender": sender, **({"channel": self._channel} if self._channel else {}), **logged})


Loggers = Callable[[int], McpLogger]
"""Makes the logger of a channel."""


def message_in(sent: bytes) -> dict[str, Any] | None:
    """Also one that repeats a key, since its refusal needs its `id`."""
    try:
        return json_object(sent, is_preview=True)
    except ValueError:
        return None


def _reject_ambiguous(sent: bytes) -> None:
    """Servers differ on which of two equal keys counts, and some take `Method` for `method`."""
    value = json.loads(sent, object_pairs_hook=_without_repeats)
    for message in value if isinstance(value, list) else [value]:
        keys = {*object_at(message), *object_at(message, "params")} - _CALL_KEYS
        if any(key.casefold() in _CALL_KEYS for key in keys):
            raise ValueError


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        raise ValueError
    return members


class SseLogger:
    """Parses server-sent events chunk by chunk, and logs each event as soon as it is complete."""

    def __init__(self, logger: McpLogger) -> None:
        self._logger = logger
        self._line = bytearray()
        self._data: list[bytes] = []
        self._ended_in_return = False

    def feed(self, chunk: bytes) -> None:
        *lines, rest = _LINE_BREAK.split(chunk.removeprefix(b"\n") if self._ended_in_return else chunk)
        self._ended_in_return = chunk.endswith(b"\r")
        for end_of_line in lines:
            line, self._line = bytes(self._line + end_of_line), bytearray()
            if line.startswith(b"data:"):
                self._data.append(line[5:].removeprefix(b" "))
            elif not line:
                data, self._data = self._data, []
                self._logger.body("server", b"\n".join(data))
        self._line += rest
