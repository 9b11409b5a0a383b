"""Reads on in a log of Codex or Gemini CLI, with the reader as it was at an earlier call.

Their lines cannot be read alone: Codex ends a command in a later line, and Gemini CLI rewrites its messages.
"""

import io
import zlib
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from remit.cli.hook.checkpoint_file import CheckpointFile
from remit.cli.hook.session import Session
from remit.core.files.json_stream import flatten, read_json
from remit.core.files.record import Record
from remit.core.run import Run
from remit.readers.formats import reader_for
from remit.readers.reader import OpenLog, Reading, SeriesReader

BYTES_BETWEEN_PAUSES = 2**19


class _Paused(Struct):
    log: OpenLog
    first_line: int
    offset: int = 0
    lines: int = 0
    checksum: int = 0


def read_resuming(session: Session) -> Run:
    # Whatever is wrong with the log, the usual reading says it best.
    with suppress(Exception):
        if run := _resumed(session):
            return run
    return session.run


def _resumed(session: Session) -> Run | None:
    stored, reading = CheckpointFile(session.path, "reader"), session.reading()
    paused: _Paused | None = stored.load()
    if paused and paused.checksum == session.checksum(paused.offset):
        content = session.content_from(paused.offset)
    elif not (paused := _opened(content := session.content, reading)):
        return None
    paused.log.add(_records(content, reading.file, paused.lines))
    if len(content) > BYTES_BETWEEN_PAUSES and content.endswith(b"\n"):
        paused.offset += len(content)
        paused.lines += content.count(b"\n")
        paused.checksum = zlib.crc32(content, paused.checksum)
        stored.save(paused)
    run = paused.log.finish(reading)
    run.id, run.file, run.line = run.id or reading.title, reading.file, paused.first_line
    return run if run.events else None


def _opened(content: bytes, reading: Reading) -> _Paused | None:
    first = next(_records(content, reading.file, 0))
    reader = reader_for(first, None)
    if isinstance(reader, SeriesReader) and reader.open:
        return _Paused(reader.open(reading), first.line)
    return None


def _records(content: bytes, file: str, lines_before: int) -> Iterator[Record]:
    return flatten(read_json(io.BytesIO(content), file, lines_before=lines_before))
