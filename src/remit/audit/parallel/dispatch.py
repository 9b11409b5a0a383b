"""Decides where a set of files is graded. For a small one, nothing else in this package is imported."""

import math
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from remit.audit.grading import GradedRun, Grader
from remit.audit.settled_tools import settled_tools
from remit.core.errors import InputError
from remit.core.files.folders import PassedOver
from remit.core.files.text import StrPath
from remit.core.run import Run
from remit.readers.files import Files
from remit.readers.logs import Input, find_logs

BYTES_FOR_A_WORKER = 2**20
"""Less input is graded before a worker could start. `scope` alone is quicker, so it needs twice as much."""


class Dispatcher:
    def __init__(
        self, grader: Grader, jobs: int | None = None, cluster: str | None = None, returns_runs: bool = False
    ) -> None:
        # A user's check may remember earlier runs, which it would not see from another process.
        self._jobs = _checked(jobs) or (1 if grader.has_custom_checks else None)
        if cluster is not None and not cluster.strip():
            raise InputError("the cluster's address is empty")
        if cluster and jobs:
            raise InputError("a cluster has workers of its own", help="give only one of `--jobs` and `--cluster`")
        self._grader = grader
        self._is_quick = list(grader.checks) == ["scope"]
        self._cluster = cluster
        self._returns_runs = returns_runs
        self.progress = 0.0
        """The share of the input that has been graded, or 0 when that is not known."""
        self.passed_over: list[PassedOver] = []

    def read(
        self, runs: Input, exclude: Iterable[StrPath], is_shared: bool = True
    ) -> Iterator[GradedRun | Run | InputError]:
        """The runs in order. Those that no worker has graded are left to the caller."""
        for group in find_logs(runs, exclude=exclude):
            if isinstance(group, Files):
                self.passed_over += group.passed_over
                group.reader.settled_tools = None if self._returns_runs else settled_tools(self._grader)
            if not (is_shared and isinstance(group, Files)):
                yield from group
            elif self._cluster:
                from remit.audit.parallel.cluster import grade_on_cluster

                yield from grade_on_cluster(group, self._grader, self._returns_runs, self._cluster, self._advance)
            elif (workers := self._workers_for(group)) > 1:
                yield from self._grade_on_cores(group, workers)
            else:
                yield from group

    def _grade_on_cores(self, files: Files, workers: int) -> Iterator[GradedRun | Run | InputError]:
        from remit.audit.parallel.batches import map_runs
        from remit.audit.parallel.pieces import has_one_run_per_line
        from remit.audit.parallel.processes import ProcessPool
        from remit.audit.parallel.scheduling import Scheduler
        from remit.audit.parallel.work import WorkerJob

        job = WorkerJob(self._grader, files.reader, self._returns_runs)
        if len(files.sources) > 1 or has_one_run_per_line(files.sources[0], files.reader):
            with ProcessPool(job, workers, files.weight) as pool:
                yield from Scheduler(files, pool, self._advance)
        else:
            # Sending a run to a worker takes longer than checking its scope.
            yield from files if self._is_quick else map_runs(job.grade_run, files, workers)

    def _workers_for(self, files: Files) -> int:
        wanted = files.weight // (BYTES_FOR_A_WORKER * (2 if self._is_quick else 1))
        return min(wanted, most_workers(self._jobs)) if wanted > 1 else 1

    def _advance(self, share: float) -> None:
        self.progress = min(share, 1)


def most_workers(jobs: int | None) -> int:
    return _checked(jobs) or usable_cores()


def _checked(jobs: int | None) -> int | None:
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise InputError(f"cannot work in {jobs!r} processes", help="give `--jobs` a whole number from 1 up")
    return jobs


def usable_cores() -> int:
    """A container often sees all of its host's cores, and has a quota of a few."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores
