"""Failures of the code under test. They fail one case, and the replay continues."""

import signal
import traceback
from pathlib import Path

from remit.core.files.text import encodable
from remit.redaction.quoting import shorten

MAX_REPLY_BYTES = 16 * 2**20
TOO_LONG = f"sent more than {MAX_REPLY_BYTES >> 20} MiB at once"

_OWN_FOLDER = str(Path(__file__).parent)


class CrashError(Exception):
    """Its message is what the run records."""


def describe_exception(error: BaseException) -> str:
    """`raised KeyError: 'total' (agent.py:12)`, with the last line of the team's code, or else of a library."""
    frames = [
        (Path(frame.f_code.co_filename), line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith((_OWN_FOLDER, "<frozen"))
        and not frame.f_globals.get("__name__", "").startswith(("importlib", "pkgutil"))
    ]
    frames = [(file, line) for file, line in frames if not is_installed(file)] or frames
    places = [f" ({file.name}:{line})" for file, line in frames]
    message = encodable(shorten(str(error), 500))
    return f"raised {type(error).__name__}{message and ': '}{message}{places[-1] if places else ''}"


def is_installed(path: Path) -> bool:
    """Remit and the standard library count as installed, wherever they are."""
    folders = Path(__file__).parent.parent, Path(traceback.__file__).parent
    return "site-packages" in path.parts or any(map(path.is_relative_to, folders))


def describe_exit(status: int) -> str:
    return f"exited with status {status}" if status >= 0 else f"was ended by a signal ({signal.strsignal(-status)})"
