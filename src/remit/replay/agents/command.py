"""An agent that is any program. It reads a turn on standard input, calls tools over MCP, and prints its reply."""

import shlex
import shutil
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from remit.core.errors import InputError
from remit.core.files.text import decode_output
from remit.replay.agents.driver import AgentDriver, DriverFactory
from remit.replay.crashes import MAX_REPLY_BYTES, TOO_LONG, CrashError, describe_exit
from remit.replay.interface import Reply, Turn
from remit.replay.processes import kill, spawn
from remit.replay.session import CaseSession
from remit.replay.targets import files_version, require_package

if TYPE_CHECKING:
    from remit.replay.agents.tool_server import ToolServer

_URL_MARK = "{mcp_url}"


class Command:
    """A program and its arguments. Text is split into words as a shell would, but no shell runs it."""

    def __init__(self, command: str | Sequence[str]) -> None:
        try:
            self.arguments = shlex.split(command) if isinstance(command, str) else list(map(str, command))
        except ValueError as error:
            raise InputError(f"cannot read the command: {str(error).lower()}") from None
        if not self.arguments:
            raise InputError("the command is empty")

    @contextmanager
    def drivers(self, environment: Mapping[str, str]) -> Iterator[DriverFactory]:
        require_package("mcp", "a command as the agent")
        if not shutil.which(self.arguments[0]):
            help = "name a program on the PATH, or an executable file; for a pipeline, use `sh -c '...'`"
            raise InputError(f"cannot run `{self.arguments[0]}`: there is no such program", help=help)
        from remit.replay.agents.tool_server import ToolServer

        with ToolServer() as server:
            yield partial(_CommandDriver, self._name(), self.arguments, environment, server)

    def _name(self) -> str:
        """The command, with the hash of its first file other than an installed program: usually the script."""
        program, *others = self.arguments
        words = others if Path(program).is_absolute() or Path(program).name == program else [program]
        script = next((Path(word) for word in words if len(word.encode()) < 250 and Path(word).is_file()), None)
        return shlex.join(self.arguments) + (f"@{files_version([script])}" if script else "")


class _CommandDriver(AgentDriver):
    def __init__(self, name: str, arguments: list[str], environment: Mapping[str, str], server: "ToolServer") -> None:
        self._name = name
        self._arguments = arguments
        self._environment = environment
        self._server = server
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def start(self) -> str:
        return self._name

    def answer(self, turn: Turn, session: CaseSession) -> Reply:
        with (
            TemporaryDirectory(prefix="remit-", ignore_cleanup_errors=True) as folder,
            self._server.url(session) as url,
        ):
            request, context, notes = (Path(folder, name) for name in ("request.txt", "turn.json", "notes.json"))
            request.write_bytes(turn.text.encode())
            context.write_bytes(msgspec.json.encode(turn))
            variables = {"REMIT_MCP_URL": url, "REMIT_TURN": str(context), "REMIT_NOTES": str(notes)}
            with request.open("rb") as stdin:
                status, printed = self._run(
                    [word.replace(_URL_MARK, url) for word in self._arguments], variables, stdin
                )
            if len(printed) > MAX_REPLY_BYTES:
                raise CrashError(f"the agent {TOO_LONG}")
            text = decode_output(printed).strip()
            if status:
                session.say(text)
                raise CrashError(f"the agent {describe_exit(status)}")
            return replace(_read_notes(notes), text=text)

    def _run(self, arguments: list[str], variables: dict[str, str], stdin: IO[bytes]) -> tuple[int, bytes]:
        with self._lock:
            if self.is_stopped:
                raise CrashError("the agent was stopped")
            try:
                process = self._process = spawn(arguments, {**self._environment, **variables}, stdin)
            except OSError as error:
                raise InputError(f"cannot run `{arguments[0]}`: {error.strerror}") from None
        reaper = threading.Thread(target=_kill_leftovers, args=[process], daemon=True)
        reaper.start()
        assert process.stdout
        with process.stdout:
            printed = process.stdout.read(MAX_REPLY_BYTES + 1)
        if len(printed) > MAX_REPLY_BYTES:
            kill(process)
        reaper.join()
        self._process = None
        return process.returncode, printed

    def stop(self) -> None:
        with self._lock:
            self.is_stopped = True
            if process := self._process:
                kill(process)


def _kill_leftovers(process: subprocess.Popen[bytes]) -> None:
    """Kills the process group after the process exits, since a leftover child would hold its output open."""
    process.wait()
    kill(process)


def _read_notes(path: Path) -> Reply:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Reply) if path.exists() else Reply()
    except (OSError, ValueError, RecursionError) as error:
        raise CrashError(f"the agent's $REMIT_NOTES cannot be read: {error}") from None
