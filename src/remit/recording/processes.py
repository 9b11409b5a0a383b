"""The programs that a recorder starts, and the signals that end it."""

import json
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from remit.core.errors import InputError

# MCP clients kill a server two seconds after SIGTERM, and the log must be sealed by then.
GRACE_SECONDS = 1
REMOTE_VARIABLE = "REMIT_REMOTE_SERVER"


class ChildCommand:
    """A command that is known to exist. It inherits no open file but the three standard ones."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        path = shutil.which(command[0])
        if path is None:
            raise InputError(f"there is no program called `{command[0]}`", help="give each word of it separately")
        self.command = [path, *command[1:]]
        self.environment = dict(environment)

    def start(self, **options: Any) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(self.command, env=self.environment, **options)
        except OSError as error:
            raise self.cannot_start(error) from None

    def cannot_start(self, error: OSError) -> InputError:
        return InputError(f"cannot start `{self.command[0]}`: {error.strerror}")


def remote_server(url: str, headers: Mapping[str, str], environment: Mapping[str, str]) -> ChildCommand:
    """A stdio bridge to an HTTP server. Credentials go in the environment, since anyone can list arguments."""
    command = [sys.executable, "-P", "-m", "remit.recording.stdio_to_http"]
    return ChildCommand(command, {**environment, REMOTE_VARIABLE: json.dumps([url, headers])})


def stop(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    try:
        process.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def exit_status(process: "subprocess.Popen[bytes]") -> int:
    """The exit status as a shell reports it: 128 + N after signal N."""
    return process.returncode if process.returncode >= 0 else 128 - process.returncode


def on_stop_signal(act: Callable[[], object]) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        # A signal that is already ignored, as under `nohup`, stays ignored.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: act())
