"""Lets one process at a time change a file or a folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from remit.core.errors import InputError
from remit.core.files.text import display_name
from remit.core.files.writing import is_stream, write_errors
from remit.core.location import Location

# Windows cannot open a folder, and its lock on a file would keep readers out too.
_NEEDS_LOCK_FILE = sys.platform == "win32"
_POLL_SECONDS = 0.01


@contextmanager
def locked(path: Path, *, wait: bool = True, mode: int = 0o600) -> Iterator[None]:
    """Keeps other writers out until the block or the process ends. A missing file is created, with `mode`.

    The lock is on the file or folder itself. On Windows it is on a file beside it, which filelock then deletes.
    """
    with ExitStack() as stack:
        with write_errors(path):
            is_held = is_stream(path) or (_lock_beside if _NEEDS_LOCK_FILE else _lock_itself)(path, wait, mode, stack)
        if not is_held:
            raise in_use_error(path)
        yield


def in_use_error(path: Path) -> InputError:
    return InputError("another process is still writing this file", Location(display_name(path)))


def _lock_itself(path: Path, wait: bool, mode: int, stack: ExitStack) -> bool:
    from filelock import lock_descriptor  # Grading locks nothing, so start-up does not wait for it.

    while True:
        with ExitStack() as attempt:
            descriptor = _open(path, mode)
            attempt.callback(os.close, descriptor)
            if not lock_descriptor(descriptor, blocking=wait, poll_interval=_POLL_SECONDS):
                return False
            # The last holder may have replaced the file, or moved it away.
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(descriptor), path.stat()):
                    stack.push(attempt.pop_all())
                    return True


def _lock_beside(path: Path, wait: bool, mode: int, stack: ExitStack) -> bool:
    from filelock import FileLock, Timeout

    real = path.resolve()
    if not real.exists():
        os.close(_open(real, mode))
    name = real / ".remit-lock" if real.is_dir() else real.with_name(f".{real.name}.remit-lock")
    try:
        stack.enter_context(FileLock(name, thread_local=False).acquire(blocking=wait, poll_interval=_POLL_SECONDS))
    except Timeout:
        return False
    return True


def _open(path: Path, mode: int) -> int:
    """NFS locks only a file that is open for writing."""
    return os.open(path, os.O_RDONLY if path.is_dir() else os.O_WRONLY | os.O_CREAT, mode)
