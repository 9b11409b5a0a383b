"""Starts a worker process, and exchanges messages with it."""

import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path

import msgspec

from remit.core.errors import InputError
from remit.replay.crashes import MAX_REPLY_BYTES, TOO_LONG, CrashError, describe_exit
from remit.replay.messages import Failed, FromWorker, Load, Loaded, Query, Searched
from remit.replay.processes import kill, spawn
from remit.replay.search import Hit
from remit.rules.cases.corpus import Passage

SECONDS_TO_LOAD = 600
SECONDS_TO_EXIT = 2

_decode = msgspec.json.Decoder(FromWorker).decode


class Worker:
    """Its process starts at once, so that any thread can stop it from then on."""

    def __init__(self, target: str, environment: Mapping[str, str], passages: list[Passage] | None = None) -> None:
        self.is_stopped = False
        self._role = "agent" if passages is None else "retriever"
        self._load = Load(target, [str(Path.cwd()), *map(str, sys.path)], passages)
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
        return f"{self._load.target}@{answer.version}"

    def exchange(self, message: object) -> FromWorker:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):
            self._process.stdin.write(msgspec.json.encode(message) + b"\n")
            self._process.stdin.flush()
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
        super().__init__(target, environment, passages)
        self._lock = threading.Lock()

    def __call__(self, query: str, k: int, as_of: date | None) -> list[Hit]:
        with self._lock:
            answer = self.exchange(Query(query, k, as_of))
        if isinstance(answer, Failed):
            raise CrashError(answer.reason)
        assert isinstance(answer, Searched)
        return answer.hits
