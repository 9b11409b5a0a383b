"""Workers on a Dask cluster. Its scheduler gives the tasks of a lost worker to the others."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import lru_cache
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from remit.audit.grading import GradedRun, Grader
from remit.audit.parallel.packing import pack
from remit.audit.parallel.scheduling import Scheduler
from remit.audit.parallel.work import WorkerJob
from remit.core.errors import InputError, how_to_install
from remit.core.files.sources import Source
from remit.core.run import Run
from remit.core.version import VERSION
from remit.readers.files import Files

T = TypeVar("T")

PIECE_BYTES = 8 * 2**20
SECONDS_WITHOUT_WORKERS = 120

_SECONDS_TO_CONNECT = 10


class ClusterError(Exception):
    """The arguments are a message and help. This is not an `InputError`, so that it is never blamed on one file."""


def grade_on_cluster(
    files: Files, grader: Grader, returns_runs: bool, address: str, advance: Callable[[float], None]
) -> Iterator[GradedRun | Run | InputError]:
    try:
        with ClusterPool(WorkerJob(grader, files.reader, returns_runs), address) as pool:
            yield from Scheduler(files, pool, advance)
    except ClusterError as error:
        yield InputError(error.args[0], help="".join(error.args[1:]))


class ClusterPool(ExitStack):
    is_on_this_machine = False

    def __init__(self, work: WorkerJob, address: str) -> None:
        super().__init__()
        try:
            from distributed import Client
        except ImportError:
            help = how_to_install("cluster")
            raise ClusterError("`--cluster` needs the `distributed` package", help) from None
        try:
            packed = pack(work)
        except pickle.PicklingError as error:
            raise ClusterError(f"a check cannot be sent to the cluster: {error}", "name it as FILE.py") from None
        try:
            client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, RuntimeError) as error:
            help = "give the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786"
            raise ClusterError(f"cannot reach a Dask scheduler at `{address}`: {error}", help) from None
        self._client = client
        self.callback(client.close)
        self.piece_bytes = PIECE_BYTES
        self.tasks_ahead = max(2 * sum(client.nthreads().values()), 16)
        # As a task, it can be made again when its worker is lost, which scattered data cannot.
        self._packed = client.submit(tuple, [packed, VERSION], pure=False)

    def submit(self, method: Callable[..., T], *arguments: Any) -> Callable[[], T | None]:
        future = self._client.submit(_perform, self._packed, pickle.dumps((method, arguments)), pure=False)
        return lambda: pickle.loads(self._result_of(future))

    def as_seen_by_workers(self, source: Source) -> Source:
        """Their working folder is not this one."""
        if source.path is None or source.path.is_absolute():
            return source
        return replace(source, path=source.path.absolute(), shown=source.name)

    def _result_of(self, future: Any) -> bytes:
        idle_seconds = 0
        try:
            while idle_seconds < SECONDS_WITHOUT_WORKERS:
                try:
                    return bytes(future.result(timeout=1))
                except TimeoutError:
                    idle_seconds = 0 if self._client.nthreads() else idle_seconds + 1
        except ClusterError:
            raise
        except Exception as error:
            help = "every worker needs this version of Remit, with the `cluster` extra"
            raise ClusterError(f"the cluster failed: {type(error).__name__}: {error}", help) from None
        raise ClusterError(f"the cluster has had no workers for {idle_seconds} seconds")


def _perform(packed: tuple[bytes, str], task: bytes) -> bytes:
    method, (sources, *rest) = pickle.loads(task)
    work = _unpacked(*packed)
    is_sent = any(getattr(each, "content", None) for each in rest)
    for source in sources if isinstance(sources, list) else [] if is_sent else [sources]:
        if source.path and not (source.path.is_file() and source.path.stat().st_size >= source.size):
            help = "keep the logs where every worker finds them at the same path, or in an object store"
            raise ClusterError(f"a worker of the cluster does not have {source.name}", help)
    return pickle.dumps(method(work, sources, *rest))


@lru_cache(maxsize=2)
def _unpacked(packed: bytes, wanted: str) -> WorkerJob:
    if wanted != VERSION:
        raise ClusterError(f"a worker has Remit {VERSION}, and this is {wanted}", "install one version on all of them")
    return cast("WorkerJob", pickle.loads(packed))
