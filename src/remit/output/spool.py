"""A buffer for the body of a report whose header depends on the last run."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

_IN_MEMORY = 8 * 2**20
_CHUNK = 2**18


class Spool:
    """Spills to an unnamed temporary file, readable by its owner only, when it grows large."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8", newline="")  # noqa: SIM115
        self.write = self._file.write

    def drain(self) -> Iterator[str]:
        with self._file as file:
            file.seek(0)
            yield from iter(lambda: file.read(_CHUNK), "")
