"""Workers on this machine.

`multiprocessing` would import the caller's script again in each worker, or fork a process that has threads. These
are forked only from a process without any, and are otherwise fresh interpreters that import nothing but Remit.
With loky as the pool, `--only scope --jobs 2` takes 2.9 times the CPU time on 1,000 chat runs and 1.5 times on 10,000,
and still 1.2 and 1.1 times when loky is made to fork.
"""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, TypeVar

from remit.audit.parallel.packing import pack
from remit.core.files.sources import Source, remove_copies

T = TypeVar("T")

PIECE_BYTES = 2 * 2**20

_PIECES_FOR_A_WORKER = 16
"""With fewer, the others would wait long for the one that ends last."""
_START = "import sys; sys.path[:] = sys.argv[1:]; from remit.audit.parallel.processes import main; main()"


class ProcessPool(ExitStack):
    """A task whose worker dies or fails has the result `None`, so that the caller repeats it and gets the error."""

    is_on_this_machine = True

    def __init__(self, work: object, workers: int, weight: int = 0) -> None:
        super().__init__()
        self.piece_bytes = min(PIECE_BYTES, max(weight // (workers * _PIECES_FOR_A_WORKER), PIECE_BYTES // 16))
        self.tasks_ahead = 2 * workers
        self._tasks: SimpleQueue[tuple[object, SimpleQueue[bytes]] | None] = SimpleQueue()
        self._pipes: list[tuple[IO[bytes], IO[bytes]]] = []
        self._threads: list[Thread] = []
        self._pids: list[int] = []
        self._may_have_copies = False
        self.callback(self._remove_copies)
        self.callback(self._stop_threads)
        packed = b""
        with suppress(OSError, pickle.PicklingError):  # Any number of workers will do, even none.
            packed = b"" if _can_fork() else pack(work)
            for _ in range(workers):
                self._pipes.append(self._spawn() if packed else self._fork(work))
        for pipes in self._pipes:
            self._threads.append(Thread(target=self._relay, args=(*pipes, packed), daemon=True))
            self._threads[-1].start()

    def submit(self, method: Callable[..., T], *arguments: Any) -> Callable[[], T | None]:
        if not self._threads:
            return lambda: None
        reply: SimpleQueue[bytes] = SimpleQueue()
        self._tasks.put(((method, arguments), reply))
        return lambda: pickle.loads(pickled) if (pickled := reply.get()) else None

    def as_seen_by_workers(self, source: Source) -> Source:
        self._may_have_copies |= bool(source.url)
        return source

    def _remove_copies(self) -> None:
        """Workers are killed, perhaps while they hold a copy of a remote database."""
        for pid in self._pids if self._may_have_copies else ():
            with suppress(OSError):
                remove_copies(pid)

    def _relay(self, requests: IO[bytes], replies: IO[bytes], packed: bytes) -> None:
        with suppress(OSError):
            if packed:
                _send(packed, requests)
        while task := self._tasks.get():
            request, reply = task
            try:
                _send(request, requests)
                reply.put(pickle.load(replies))
            except Exception:
                reply.put(b"")

    def _fork(self, work: object) -> tuple[IO[bytes], IO[bytes]]:
        (its_requests, requests), (replies, its_replies) = _pipe(), _pipe()
        if not (pid := os.fork()):
            try:
                for pipe in (requests, replies, *(end for ends in self._pipes for end in ends)):
                    pipe.close()
                _serve(work, its_requests, its_replies)
            finally:
                os._exit(0)
        its_requests.close()
        its_replies.close()
        self._pids.append(pid)
        self.callback(_end, pid)
        return requests, replies

    def _spawn(self) -> tuple[IO[bytes], IO[bytes]]:
        from subprocess import PIPE, Popen

        if not sys.executable or getattr(sys, "frozen", False):
            raise OSError("there is no interpreter to start")
        process = Popen([sys.executable, "-c", _START, *map(str, sys.path)], stdin=PIPE, stdout=PIPE)
        self._pids.append(process.pid)
        self.callback(process.wait)
        self.callback(process.kill)
        assert process.stdin and process.stdout
        return process.stdin, process.stdout

    def _stop_threads(self) -> None:
        if sys.is_finalizing():  # The caller left the results unread, and threads no longer run.
            return
        for _ in self._threads:
            self._tasks.put(None)
        for thread in self._threads:
            thread.join()
        for pipe in (end for ends in self._pipes for end in ends):
            with suppress(OSError):
                pipe.close()


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a plug-in prints must not be taken for a reply.
    with suppress(Exception):
        _serve(pickle.loads(pickle.load(sys.stdin.buffer)), sys.stdin.buffer, replies)
    os._exit(0)


def _serve(work: object, requests: IO[bytes], replies: IO[bytes]) -> None:
    """It ends when the pipe does, so no worker outlives a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    gc.set_threshold(20_000)
    while True:
        method, arguments = pickle.load(requests)
        _send(pickle.dumps(method(work, *arguments)), replies)


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))  # Pickled straight into the pipe, a message that fails would leave its start.
    pipe.flush()


def _can_fork() -> bool:
    """Linux lists every thread, also those that Python does not know of."""
    with suppress(OSError):
        return len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208
    return False


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reader, writer = os.pipe()
    return os.fdopen(reader, "rb"), os.fdopen(writer, "wb")


def _end(pid: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
