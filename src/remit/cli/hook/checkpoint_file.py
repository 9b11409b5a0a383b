"""Keeps what is known of a session between two calls of the hook. Where that fails, the hook is only slower."""

import os
import pickle
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

import remit
from remit.cli.hook.cache import cache_file
from remit.core.errors import InputError

_SECONDS_KEPT = 7 * 24 * 3600
_CHECKSUM_BYTES = 4
_CHUNK_BYTES = 2**18
_STORED_MODULES = (
    *("remit.effects.", "remit.core.run", "remit.core.identity", "remit.core.files.record", "collections"),
    *("remit.cli.hook.bookmark", "remit.cli.hook.paused", "remit.prose.coding.prohibitions.bans"),
    *(f"remit.readers.{name}" for name in ("transcript", "pairing", "ignored", "unread")),
    *(f"remit.readers.coding.{name}" for name in ("harness", "codex.", "gemini_cli.")),
)


class CheckpointFile:
    def __init__(self, transcript: Path, part: str, settings: object = None) -> None:
        """What was stored under other settings, or by other code, is not loaded."""
        self._name = f"{transcript}\0{part}"
        self._key = [_code_stamp(), settings]

    def load(self) -> Any:
        # A pickle can raise anything.
        with suppress(Exception), cache_file("guard", self._name).open("rb") as file:
            if int.from_bytes(file.read(_CHECKSUM_BYTES)) == checksum(file, os.fstat(file.fileno()).st_size):
                file.seek(_CHECKSUM_BYTES)
                if _Unpickler(file).load() == self._key:
                    return _Unpickler(file).load()
        return None

    def save(self, content: object) -> None:
        """It holds the text of the session, so only its owner can read it."""
        from remit.core.files.writing import replacing

        with suppress(OSError, RuntimeError, InputError, pickle.PicklingError, TypeError):
            file = cache_file("guard", self._name)
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            key, pickled = pickle.dumps(self._key), pickle.dumps(content)
            with replacing(file) as staged:
                staged.file.writelines([zlib.crc32(pickled, zlib.crc32(key)).to_bytes(_CHECKSUM_BYTES), key, pickled])
            for other in file.parent.iterdir():
                if other.stat().st_mtime < time.time() - _SECONDS_KEPT:
                    other.unlink()


def checksum(file: IO[bytes], size: int) -> int:
    """The CRC of the next `size` bytes, or of as many as there are."""
    total = 0
    while size and (chunk := file.read(min(size, _CHUNK_BYTES))):
        total, size = zlib.crc32(chunk, total), size - len(chunk)
    return total


@cache
def _code_stamp() -> list[int]:
    """Changes with the code that makes a checkpoint, also where the version does not."""
    times = []
    for folder, inner, files in os.walk(remit.__path__[0]):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        times += [os.stat(f"{folder}/{name}").st_mtime_ns for name in sorted(files)]  # noqa: PTH116 - it is quicker
    return times


class _Unpickler(pickle.Unpickler):
    """Makes only Remit's own data, so that a file in the cache can run nothing."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("msgspec._") and name.lstrip("_") == "rebuild":  # It fills a struct's fields.
            return super().find_class(module, name)
        if module == "builtins" and name in ("getattr", "list"):
            return _method_of if name == "getattr" else list
        found = super().find_class(module, name) if module.startswith(_STORED_MODULES) else None
        if not (isinstance(found, type) and found.__module__ == module):
            raise pickle.UnpicklingError(f"{module}.{name} has no place in a checkpoint")
        return found


def _method_of(owner: object, name: str) -> object:
    if not type(owner).__module__.startswith("remit.effects.") or name.startswith("__"):
        raise pickle.UnpicklingError(f"{name} has no place in a checkpoint")
    return getattr(owner, name)
