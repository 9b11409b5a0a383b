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
from remit.core.files.text import StrPath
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
            result.findings = [finding for finding in result.findings if finding.check in grader.checks]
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


def before_the_window(earlier: Iterable[RunResult], runs: Logs, window: Window) -> Iterator[RunResult]:
    """Where the same logs are named for both sides, a run would otherwise be excused by itself or by a later one."""
    files = {os.path.realpath(each.name) for each in find_sources(_paths_in(runs)) if isinstance(each, Source)}
    file, is_shared = None, False
    for result in earlier:
        if result.location.file != file:
            file = result.location.file
            is_shared = os.path.realpath(file) in files
        if not is_shared or (result.time and window.since and result.time < window.since):
            yield result


def _paths_in(runs: Any) -> Iterator[StrPath]:
    if isinstance(runs, str | os.PathLike):
        yield runs
    for inner in [runs.runs] if isinstance(runs, Logs) else runs if isinstance(runs, list | tuple | set) else ():
        yield from _paths_in(inner)
