"""The lines of a recorded log. Each is a JSON object that ends in a signature, if there is a key, and a hash.

Both cover the previous line's hash and then every byte before them on their own line. So the hashes find the first
changed line without a key, and the signatures find it after someone has made the hashes fit again.
"""

from base64 import b64encode
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import IO

import msgspec
from msgspec import Raw, Struct, field

VERSION = 1
MAX_LINE_BYTES = 128 * 2**20

# The kinds of entry: those that frame a log, the request and report, and then each recorder's own.
START, RESUME, SEAL = "start", "resume", "seal"
REQUEST, REPORT = "request", "report"
RUN = "run"
MCP = "mcp"
OTLP, LOST = "otlp", "lost"
MESSAGE, CALL, APPROVAL, RESULT = "message", "call", "approval", "result"

_SIGNATURE = b',"signature":"%s"'
_HASH = b',"hash":"%s"}\n'
_SIGNATURE_BYTES = len(_SIGNATURE % bytes(88))
_HASH_BYTES = len(_HASH % bytes(64))
# Domain separation: a signed line cannot be confused with anything else that the same key signs.
_PURPOSE = b"remit log line\n"


class Entry(Struct, gc=False):
    version: int = field(name="remit_log")
    n: int
    """The number of its line."""
    time: str
    kind: str
    data: Raw


_decode_entry = msgspec.json.Decoder(Entry).decode


def lines_of(stream: IO[bytes]) -> Iterator[bytes]:
    """A line longer than any recorder writes comes in pieces, so that it cannot exhaust memory."""
    return iter(partial(stream.readline, MAX_LINE_BYTES + 1), b"")


def entry_in(line: bytes) -> Entry | None:
    try:
        return _decode_entry(line)
    except (ValueError, RecursionError):
        return None


def make_line(number: int, kind: str, data: object, previous: bytes, sign: Callable[[bytes], bytes] | None) -> bytes:
    time = datetime.now(UTC).isoformat(timespec="milliseconds")
    # JSON that is passed as `Raw` may be spread over lines.
    content = Raw(msgspec.json.encode(data).translate(None, b"\r\n"))
    body = msgspec.json.encode(Entry(VERSION, number, time, kind, content))[:-1]
    digest = sha256(previous)
    digest.update(body)
    signature = _SIGNATURE % b64encode(sign(_PURPOSE + digest.digest())) if sign else b""
    digest.update(signature)
    return b"".join((body, signature, _HASH % digest.hexdigest().encode()))


def hash_of(line: bytes) -> bytes:
    """The hash that a line states."""
    return line[-67:-3]


class Link(Struct, frozen=True, gc=False):
    """A line's signature, if it has one, and the message that it must sign."""

    number: int
    message: bytes
    signature: bytes
    """In Base64."""


def link_of(line: bytes, number: int, previous: bytes) -> Link | None:
    """`None` unless the line has the hash that it should have after the hash `previous`."""
    end = max(len(line) - _HASH_BYTES, 0)
    start = max(end - _SIGNATURE_BYTES, 0)
    digest = sha256(previous)
    digest.update(memoryview(line)[:start])
    link = Link(number, _PURPOSE + digest.digest(), line[start:end][-89:-1])
    digest.update(line[start:end])
    return link if line[end:] == _HASH % digest.hexdigest().encode() else None
