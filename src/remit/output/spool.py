"""Room for the body of a report whose head cannot be written until the last run is in."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

_IN_MEMORY = 8 * 2**20
_CHUNK = 2**18


class Spool:
    """A large one goes to a temporary file that has no name, and that only its owner can read."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8", newline="")  # noqa: SIM115
        self.write = self._file.write

    def drain(self) -> Iterator[str]:
        with self._file as file:
            file.seek(0)
            yield from iter(lambda: file.read(_CHUNK), "")
