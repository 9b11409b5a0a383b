"""Applies a function to runs on every core, while this process reads them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from remit.core.errors import InputError
from remit.core.run import Run

T = TypeVar("T")

EVENTS_IN_A_BATCH = 300


def map_runs(
    function: Callable[[Run], T], runs: Iterable[Run | InputError], most_workers: int
) -> Iterator[T | InputError]:
    """The results in order, with an error in the place of each run for which the function raises one.

    The function may run in another process, so what it changes beside its result is lost.
    """
    batches = _batches(runs)
    # Forked workers share what the first batch has imported and compiled.
    yield from _apply(function, next(batches, []))
    waiting = list(islice(batches, 2 * most_workers))
    workers, batches = len(waiting) // 2, chain(waiting, batches)
    if workers < 2:
        for batch in batches:
            yield from _apply(function, batch)
        return
    from remit.audit.parallel.processes import ProcessPool

    with ProcessPool(function, workers) as pool:
        for batch, wait in ahead(((each, pool.submit(_apply, each)) for each in batches), pool.tasks_ahead):
            yield from wait() or _apply(function, batch)


def ahead(items: Iterator[T], number: int) -> Iterator[T]:
    """The same items, produced `number` ahead of their use."""
    made = deque(islice(items, number))
    while made:
        made.extend(islice(items, 1))
        yield made.popleft()


def _batches(runs: Iterable[Run | InputError]) -> Iterator[list[Run | InputError]]:
    batch, events = [], 0
    for run in runs:
        batch.append(run)
        events += len(run.events) if isinstance(run, Run) else 1
        if events >= EVENTS_IN_A_BATCH:
            yield batch
            batch, events = [], 0
    if batch:
        yield batch


def _apply(function: Callable[[Run], T], batch: list[Run | InputError]) -> list[T | InputError]:
    results: list[T | InputError] = []
    for run in batch:
        try:
            results.append(function(run) if isinstance(run, Run) else run)
        except InputError as error:
            results.append(error.with_traceback(None))  # Its traceback would keep the run.
    return results
