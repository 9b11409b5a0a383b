"""Finds the earlier runs in what `against` names: logs, which are graded as the new ones are, or stored results."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from remit.audit.against.baseline import Baseline
from remit.audit.against.results import holds_a_result, is_result, read_result, results_in
from remit.audit.grading import Grader
from remit.audit.times import Window
from remit.audit.totals.summary import Summary
from remit.core.errors import InputError
from remit.core.files.record import Record
from remit.core.files.sources import Source, find_sources
from remit.core.findings import RunResult
from remit.core.wording import listed
from remit.readers import Logs


def read_baseline(
    against: Any, grade: Callable[[Logs], Iterable[RunResult]], grader: Grader, summary: Summary
) -> Baseline | None:
    """What cannot be read of the earlier runs is one of the summary's errors, as it is for the new ones."""
    baseline, errors_before = Baseline(summary.kind_of), len(summary.errors)
    try:
        for result in _earlier_results(against, grade, grader, summary.warnings):
            baseline.remember(result)
    except InputError as error:
        summary.errors.append(error)
    if not baseline.comparison.earlier:
        if len(summary.errors) == errors_before:
            summary.errors.append(InputError("there are no earlier runs to compare with"))
        return None
    if unchecked := [f"`{name}`" for name in grader.checks if name not in baseline.checks]:
        message = f"the earlier runs were not checked for {listed(unchecked)}, so those findings count as new"
        summary.warnings.append(InputError(message, help="compare with the earlier logs, which are graded again"))
    summary.against = baseline.comparison
    return baseline


def _earlier_results(
    against: Any, grade: Callable[[Logs], Iterable[RunResult]], grader: Grader, warnings: list[InputError]
) -> Iterator[RunResult]:
    """A stored result gets today's checks, `severity` and waivers, so that both sides count the same findings."""
    given = against if isinstance(against, Logs) else Logs(against)
    logs = []
    for item in given.runs if isinstance(given.runs, list | tuple) else [given.runs]:
        if (stored := _stored_in(item, warnings)) is None:
            logs.append(item)
        for result in stored or ():
            result.findings = [finding for finding in result.findings if grader.looks_for(finding)]
            for finding in result.findings:
                grader.weigh(finding, result, grader.contract)
            yield result
    if logs:
        yield from grade(replace(given, runs=logs))


def _stored_in(item: Any, warnings: list[InputError]) -> Iterable[RunResult] | None:
    if isinstance(item, RunResult):
        return [replace(item, findings=[replace(finding) for finding in item.findings])]
    if isinstance(item, Mapping) and is_result(record := Record(dict(item), "<memory>")):
        return results_in([record], record.file, warnings)
    if not isinstance(item, str | os.PathLike):
        return None
    sources = find_sources([item])
    source = sources[0] if len(sources) == 1 else None
    if isinstance(source, InputError) and source.help:
        raise InputError(source.message, source.location, f"{source.help}. A result is read only if its file is named")
    return read_result(source, warnings) if isinstance(source, Source) and holds_a_result(source) else None


def without_the_new(
    earlier: Iterable[RunResult], old: Logs, new: Logs, window: Window, warnings: list[InputError]
) -> Iterator[RunResult]:
    """Where the same logs are named for both sides, a run would otherwise be excused by itself or by a later one."""
    old_logs, new_logs = set(_logs_in(old)), set(_logs_in(new))
    if not window and new_logs and new_logs == old_logs:
        message = "these logs are compared with themselves, so nothing in them can be new"
        warnings.append(InputError(message, help="name earlier logs, or add `--since` to compare the latest runs"))
    # Beside other new logs, one that is named on both sides is merely known.
    files = {file for file, _ in new_logs} if window or new_logs < old_logs else set()
    file, is_shared = None, False
    for result in earlier:
        if result.location.file != file:
            file = result.location.file
            is_shared = os.path.realpath(file) in files
        if not is_shared or (result.time and window.since and result.time < window.since):
            yield result


def _logs_in(runs: Any, selection: str | None = None) -> Iterator[tuple[str, str | None]]:
    """Each file, with the table or query that selects from it."""
    if isinstance(runs, str | os.PathLike):
        yield from (
            (os.path.realpath(each.name), selection) for each in find_sources([runs]) if isinstance(each, Source)
        )
    elif isinstance(runs, Logs):
        yield from _logs_in(runs.runs, runs.table or runs.query or selection)
    elif isinstance(runs, list | tuple | set):
        for inner in runs:
            yield from _logs_in(inner, selection)
