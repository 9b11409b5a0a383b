"""Reads the transcript of a session that is still being written."""

import io
import math
import time
from collections.abc import Iterable
from pathlib import Path

import msgspec

from remit.cli.hook.checkpoint_file import checksum
from remit.core.errors import InputError
from remit.core.files.text import display_name
from remit.core.lazy import lazy
from remit.core.location import Location
from remit.core.run import Run
from remit.readers.files import read_stream
from remit.readers.reader import Reading

_PATIENCE = 1.0
_POLL = 0.05


class Session:
    def __init__(self, path: Path) -> None:
        self.path = path

    @lazy
    def content(self) -> bytes:
        """At the first call, the file may not be there yet."""
        deadline = time.monotonic() + _PATIENCE
        while not (self.path.exists() and self.path.stat().st_size) and time.monotonic() < deadline:
            time.sleep(_POLL)
        return self.content_from(0)

    @lazy
    def run(self) -> Run:
        return self.read(self.content, self.reading())

    def content_from(self, offset: int) -> bytes:
        """Without a last line that is half written."""
        try:
            with self.path.open("rb") as file:
                file.seek(offset)
                content = file.read()
        except OSError as error:
            raise self._error(f"the transcript cannot be read: {error.strerror}") from None
        end = content.rfind(b"\n") + 1
        return content if self.path.suffix != ".jsonl" or _is_json(content[end:]) else content[:end]

    def checksum(self, end: int) -> int:
        with self.path.open("rb") as file:
            return checksum(file, end)

    def reading(self, input_format: str | None = None, skipped: Iterable[str] = ()) -> Reading:
        """`skipped` are the logs of subagents to leave out."""
        return Reading(
            file=display_name(self.path),
            title=self.path.stem,
            path=self.path,
            result_budget=math.inf,
            input_format=input_format,
            skipped=set(skipped),
        )

    def read(self, content: bytes, reading: Reading) -> Run:
        """The last run in all of the file, or in its end."""
        run = None
        for run in read_stream(io.BytesIO(content), reading):
            if isinstance(run, InputError):
                raise run
        if not isinstance(run, Run):
            raise self._error("the transcript holds no conversation")
        run.id = run.id or reading.title
        return run

    def _error(self, message: str) -> InputError:
        return InputError(message, Location(display_name(self.path)))


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line, type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True
