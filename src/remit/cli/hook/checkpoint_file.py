"""Keeps a session's checkpoint between two calls of the hook. Where that fails, the hook is only slower."""

import os
import pickle
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import remit
from remit.cli.hook.cache import cache_file
from remit.core.errors import InputError

_SECONDS_KEPT = 7 * 24 * 3600
_STORED_MODULES = ("remit.effects.", "remit.core.run", "remit.cli.hook.bookmark", "collections")


class CheckpointFile:
    def __init__(self, transcript: Path, settings: object) -> None:
        """What was stored under other settings, or by other code, is not loaded."""
        self._transcript = str(transcript)
        self._key = [_code_stamp(), settings]

    def load(self) -> Any:
        # A damaged pickle can raise anything.
        with suppress(Exception), cache_file("guard", self._transcript).open("rb") as file:
            if _Unpickler(file).load() == self._key:
                return _Unpickler(file).load()
        return None

    def save(self, content: object) -> None:
        """It holds the text of the session, so only its owner can read it."""
        from remit.core.files.writing import replacing

        with suppress(OSError, RuntimeError, InputError, pickle.PicklingError, TypeError):
            file = cache_file("guard", self._transcript)
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            with replacing(file) as staged:
                staged.file.writelines(map(pickle.dumps, (self._key, content)))
            for other in file.parent.iterdir():
                if other.stat().st_mtime < time.time() - _SECONDS_KEPT:
                    other.unlink()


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
        if (module, name) == ("builtins", "getattr"):
            return _method_of
        found = super().find_class(module, name) if module.startswith(_STORED_MODULES) else None
        if not (isinstance(found, type) and found.__module__ == module):
            raise pickle.UnpicklingError(f"{module}.{name} has no place in a checkpoint")
        return found


def _method_of(owner: object, name: str) -> object:
    if not type(owner).__module__.startswith("remit.effects.") or name.startswith("__"):
        raise pickle.UnpicklingError(f"{name} has no place in a checkpoint")
    return getattr(owner, name)
