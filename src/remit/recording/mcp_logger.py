"""Logs MCP messages exactly as they were sent. Every proxy logs a message before forwarding it."""

import json
import re
from typing import Any

import msgspec

from remit.readers.messages.mcp import Side
from remit.readers.sealing.lines import MCP
from remit.readers.sealing.writer import LogWriter
from remit.readers.values import object_at

_LINE_BREAK = re.compile(rb"\r\n|\r|\n")
_CALL_KEYS = frozenset({"id", "method", "params", "name", "arguments"})


class McpLogger:
    """Logs one channel: a connection or a session, within which request ids are unique."""

    def __init__(self, log: LogWriter, channel: int = 0) -> None:
        self._log = log
        self._channel = {"channel": channel} if channel else {}

    def body(self, sender: Side, sent: bytes) -> None:
        """Logs a message as JSON, or as text if it is invalid or ambiguous JSON."""
        if not sent.strip():
            return
        try:
            msgspec.json.decode(sent)
            if sender == "client":
                _reject_ambiguous(sent)
        except (ValueError, RecursionError):
            self._as_text(sender, sent)
        else:
            self._log.append(MCP, {"sender": sender, **self._channel, "message": msgspec.Raw(sent)})

    def line(self, sender: Side, sent: bytes) -> None:
        if b"\r" in sent.strip():  # To some servers this is a space, and to others the end of a message.
            self._as_text(sender, sent)
        else:
            self.body(sender, sent)

    def _as_text(self, sender: Side, sent: bytes) -> None:
        self._log.append(MCP, {"sender": sender, **self._channel, "text": sent.decode(errors="backslashreplace")})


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
