"""`--since` and `--until`: leaves out the other runs, and counts them."""

from collections.abc import Callable, Iterable, Iterator

from remit.audit.grading import GradedRun
from remit.audit.times import start_of, undated_error
from remit.audit.totals.summary import Summary
from remit.core.errors import InputError
from remit.core.run import Run


def in_window(
    items: Iterable[Run | GradedRun | InputError],
    summary: Summary,
    skip_undated: bool,
    on_left_out: Callable[[str], object],
) -> Iterator[Run | GradedRun | InputError]:
    """The runs without a time are one error, however many they are, unless they are to be skipped."""
    first_undated, is_empty = None, True
    for item in items:
        if not isinstance(item, InputError):
            start = start_of(item) if isinstance(item, Run) else item.result.time
            start = start or summary.window.time_of_file(item.location.file)
            if not (start and summary.window.holds(start)):
                summary.outside += start is not None
                summary.undated += start is None
                first_undated = first_undated or (None if start else item.location)
                on_left_out(item.id)
                continue
        is_empty = False
        yield item
    if first_undated and not skip_undated:
        yield undated_error(first_undated, "this run has no time in ISO 8601", summary.undated - 1)
    elif is_empty and summary.window:
        yield InputError(f"there are no runs that started {summary.window}")
