"""Child processes that can be ended together with all that they started."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO


def spawn(arguments: Sequence[str], environment: Mapping[str, str], stdin: IO[bytes] | int) -> subprocess.Popen[bytes]:
    """Starts a new program instead of forking, so the child has neither the signing key nor the answer keys."""
    return subprocess.Popen(arguments, stdin=stdin, stdout=subprocess.PIPE, env=environment, start_new_session=True)


def kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
