"""Starts a worker process, or a thread in place of one, and exchanges messages with it."""

import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import msgspec

from remit.core.errors import InputError
from remit.replay.crashes import MAX_REPLY_BYTES, TOO_LONG, CrashError, describe_exit
from remit.replay.hosts import HOSTS
from remit.replay.inputs import merge
from remit.replay.interface import ToolAnswer, ToolDefinition
from remit.replay.messages import Answered, Failed, FromWorker, Load, Loaded, Opened, Query, Role, Searched, ToHost
from remit.replay.processes import kill, spawn
from remit.replay.search import Hit
from remit.replay.targets import name_of
from remit.rules.cases.corpus import Passage

SECONDS_TO_LOAD = 600
SECONDS_TO_EXIT = 2
SLOT_THREAD = "remit-slot"
"""The name of the harness's threads, which are not work that an agent left running."""

_decode = msgspec.json.Decoder(FromWorker).decode
_decode_for_host = msgspec.json.Decoder(ToHost).decode


class Worker:
    """Its process starts at once, so that any thread can stop it from then on."""

    def __init__(
        self, role: Role, target: str, environment: Mapping[str, str], passages: Sequence[Passage] = ()
    ) -> None:
        self.is_stopped = False
        self.tools: Sequence[ToolDefinition] = ()
        self.opened: dict[str, str] = {}
        """The versions of the files that its code has opened, until a run takes them."""
        self._role = role
        self._load = Load(role, target, [str(Path.cwd()), *map(str, sys.path)], list(passages))
        # With -P, a team's own `queue.py` or `json.py` cannot stand in for a module that the worker needs.
        self._process = spawn([sys.executable, "-P", "-m", "remit.replay.worker_main"], environment, subprocess.PIPE)

    def start(self) -> str:
        """Waits until the team's code is imported, and returns its name and version."""
        timer = threading.Timer(SECONDS_TO_LOAD, self.stop)
        timer.daemon = True
        timer.start()
        try:
            answer = self.exchange(self._load)
        except CrashError as crash:
            answer = Failed(f"it took more than {SECONDS_TO_LOAD} seconds" if timer.finished.is_set() else str(crash))
        finally:
            timer.cancel()
        if isinstance(answer, Failed):
            raise InputError(f"cannot load the {self._role} `{self._load.target}`: {answer.reason}", help=answer.help)
        assert isinstance(answer, Loaded)
        self.tools = answer.tools
        return f"{self._load.target}@{answer.version}"

    def exchange(self, message: object) -> FromWorker:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write(msgspec.json.encode(message) + b"\n")
            self._process.stdin.flush()
        while isinstance(answer := self._receive(), Opened):
            merge(self.opened, answer.versions)
        return answer

    def _receive(self) -> FromWorker:
        assert self._process.stdout
        line = self._process.stdout.readline(MAX_REPLY_BYTES + 1)
        with suppress(ValueError, RecursionError):
            return _decode(line)
        if not line:
            self._wait()
        self.stop()
        reason = TOO_LONG if len(line) > MAX_REPLY_BYTES else "sent a message that cannot be read"
        raise CrashError(f"the {self._role} {reason if line else describe_exit(self._process.wait())}")

    def stop(self) -> None:
        if not self.is_stopped:
            self.is_stopped = True
            kill(self._process)

    def close(self) -> None:
        """Gives the worker a moment to send its traces and flush its files, and then stops it."""
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):
            self._process.stdin.close()
        self._wait()
        self.stop()
        self._process.wait()
        self._process.stdout.close()

    def _wait(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(SECONDS_TO_EXIT)


class RetrieverWorker(Worker):
    def __init__(self, target: str, environment: Mapping[str, str], passages: list[Passage]) -> None:
        super().__init__("retriever", target, environment, passages)
        self._lock = threading.Lock()

    def __call__(self, query: str, k: int, as_of: date | None) -> list[Hit]:
        with self._lock:
            answer = self.exchange(Query(query, k, as_of))
        if isinstance(answer, Failed):
            raise CrashError(answer.reason)
        assert isinstance(answer, Searched)
        return answer.hits


class HostWorker(Worker):
    """A user function or a backend class that was named."""

    def ask(self, message: ToHost) -> ToolAnswer:
        """Raises `InputError`, whose message lacks its subject."""
        try:
            return _answer_in(self.exchange(message))
        except CrashError as crash:
            raise InputError(str(crash).removeprefix(f"the {self._role} ")) from None


class HostThread:
    """A user function or a backend class that was passed itself. It stays on one thread, as SQLite needs."""

    is_stopped = False

    def __init__(self, role: Role, code: Callable[..., Any], version: str) -> None:
        self._name = f"{name_of(code)}@{version}"
        try:
            self._host = HOSTS[role](code)
        except InputError as error:
            raise InputError(f"cannot use the {role} `{name_of(code)}`: {error.message}", help=error.help) from None
        self.tools = self._host.tools
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        self._outbox: SimpleQueue[FromWorker] = SimpleQueue()
        threading.Thread(target=self._serve, name=SLOT_THREAD, daemon=True).start()

    def start(self) -> str:
        return self._name

    def ask(self, message: ToHost) -> ToolAnswer:
        # It gets a copy, since it could otherwise change the case and the record.
        self._inbox.put(msgspec.json.encode(message))
        return _answer_in(self._outbox.get())

    def stop(self) -> None:
        self.is_stopped = True
        self._inbox.put(b"")
        self._outbox.put(Failed("was stopped"))

    close = stop

    def _serve(self) -> None:
        while message := self._inbox.get():
            self._outbox.put(self._host.handle(_decode_for_host(message)))
        self._host.close()


HostClient = HostWorker | HostThread


def _answer_in(message: FromWorker) -> ToolAnswer:
    if isinstance(message, Failed):
        raise InputError(message.reason, help=message.help)
    assert isinstance(message, Answered)
    return message.answer
