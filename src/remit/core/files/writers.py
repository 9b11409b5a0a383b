"""Tells whether a program has a file open for writing. What it adds to a deleted or replaced file is lost."""

import os
import signal
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path


class OpenWriters:
    def is_being_written(self, path: Path) -> bool:
        is_written = has_writer(path)
        return os.path.realpath(path) in self._open_files if is_written is None else is_written

    @cached_property
    def _open_files(self) -> set[str]:
        """Files that this user's visible processes are writing. Empty on Windows, which never deletes open files."""
        if sys.platform == "win32":
            return set()
        import psutil

        files = (file for process in psutil.process_iter(["open_files"]) for file in process.info["open_files"] or ())
        return {file.path for file in files if getattr(file, "mode", "w") != "r"}


def has_writer(path: Path) -> bool | None:
    """Tries a read lease, which Linux refuses if any user or container is writing. `None` if that is inconclusive."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), path.open("rb") as file:
            # A writer that comes during the lease raises a signal, and this one is ignored by default.
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
            try:
                fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
            except BlockingIOError:
                return True
            return False
    return None
