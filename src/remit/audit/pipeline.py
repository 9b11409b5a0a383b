"""Checks a set of runs from end to end: reads, grades, compares with labels and sums up."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy, deepcopy
from itertools import repeat
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct

from remit.audit.forks import without_inherited
from remit.audit.grading import GradedRun, Grader, NoContractError
from remit.audit.options import CheckOptions, ContractSource, as_list, make_grader
from remit.audit.parallel.dispatch import Dispatcher
from remit.audit.times import Window, read_window
from remit.audit.totals.calibration import Calibration, parse_floor
from remit.audit.totals.groups import breakdowns_by
from remit.audit.totals.missing_cases import CaseRuns
from remit.audit.totals.run_ids import RunLocations
from remit.audit.totals.shares import Tolerance
from remit.audit.totals.summary import Summary
from remit.audit.window import in_window
from remit.core.errors import InputError, did_you_mean
from remit.core.files.folders import PassedOver
from remit.core.files.text import StrPath, display_name
from remit.core.findings import Finding, RunResult
from remit.core.location import Location
from remit.core.run import Run
from remit.readers import Input, Logs, read_runs

if TYPE_CHECKING:
    from remit.audit.against.baseline import Baseline
    from remit.audit.diffing import RepositoryChanges
    from remit.audit.totals.labels import LabelEntry
    from remit.effects.changes import Diff
    from remit.rules.cases.loading import CaseSet

_Item = Run | GradedRun | InputError

_MAX_SUGGESTIONS = 5


class Audit:
    """Yields each run's result as it is graded, so that memory stays flat. `summary` is complete after the last one.

    It takes the arguments of `check`. With `timelines`, each result carries what the HTML report shows of its run.
    With `file_times`, a run that has no time is in the window if its file was last written in it.
    """

    def __init__(
        self,
        runs: Input,
        contract: ContractSource = None,
        *,
        timelines: bool = False,
        file_times: bool = False,
        **options: Unpack[CheckOptions],
    ) -> None:
        if unknown := [name for name in options if name not in CheckOptions.__optional_keys__]:
            raise TypeError(f"got an unexpected keyword argument {unknown[0]!r}")
        only, labels = as_list(options.get("only", ())), options.get("labels")
        diff, cluster = options.get("diff"), options.get("cluster")
        only += ["integrity"] if only and diff is not None else []
        if cluster and diff is not None:
            raise InputError("a cluster cannot see this repository", help="give only one of `--cluster` and `--diff`")
        self._changes = None
        if diff is not None:
            from remit.audit.diffing import RepositoryChanges

            self._changes = RepositoryChanges(diff)
        self._runs = Logs(runs, options.get("input_format"))
        self._started = False
        self._not_logs = [path for path in (contract, labels) if isinstance(path, str | os.PathLike)]
        self._grader = make_grader(
            contract, only, options.get("today"), options.get("key"), options.get("cases"), options.get("checks", ())
        )
        self._grader.keeps_timelines = timelines
        self._dispatcher = Dispatcher(self._grader, options.get("jobs"), cluster)
        self._required_cases = _required_cases(self._grader.cases, as_list(options.get("split", ())))
        self._not_logs += self._grader.cases.own_files() if self._grader.cases else []
        self.checks = list(self._grader.checks)
        self.summary = Summary(cases=len(self._required_cases), errors=list(self._grader.waivers.expired))
        self.summary.window = self._grader.window = read_window(options.get("since"), options.get("until"), file_times)
        self.summary.breakdowns = breakdowns_by(as_list(options.get("by") or ()))
        for kind, (limit, clause) in self._grader.contract.tolerate.items() if self._grader.contract else ():
            self.summary.tolerances[kind] = Tolerance(kind=kind, limit=limit, clause=clause)
        self._options = options
        self.summary.contract = self._grader.contract_file
        self._labels: dict[str, LabelEntry] = {}
        self._labelled_only = options.get("labelled_only", False)
        floors = options.get("recall_floor"), options.get("precision_floor")
        if labels is not None:
            from remit.audit.totals.labels import load_labels

            self._labels = load_labels(labels)
            self.summary.calibration = self._start_calibration(*floors)
        elif floors != (None, None):
            raise InputError("a floor needs labels to measure against", help="name a file of them with `--labels`")
        elif self._labelled_only:
            raise InputError("`--labelled-only` needs labels", help="name a file of them with `--labels`")

    def __iter__(self) -> Iterator[RunResult]:
        if self._started:
            raise RuntimeError("an Audit grades its runs once; `check` keeps the results")
        self._started = True
        locations, case_runs, errors, unmatched = RunLocations(), CaseRuns(), self.summary.errors, dict(self._labels)
        baseline = self._read_baseline()
        items = self._read_new()
        items, diffs = self._read_with_diffs(self._changes) if self._changes else (items, repeat(None))
        graded = _grade_in_order(items, self._grader, errors, locations, diffs)
        # A label is for all that its run holds.
        for run, result in graded if self._labels else without_inherited(graded):
            if unmatched and (labelled := unmatched.pop(result.id, None)):
                result.label = labelled.label
            case_runs.add(result)
            if self._labelled_only and not result.label:
                continue
            if baseline and result.label is None:
                baseline.compare(result)
            self.summary.add(result)
            self.summary.samples.add(run.sample, result)
            yield result
        self.summary.passed_over = list(dict.fromkeys(self.summary.passed_over + self._dispatcher.passed_over))
        self.summary.missing_cases = case_runs.missing(self._required_cases)
        self.summary.warnings += self._grader.unused_waivers()
        if baseline:
            baseline.finish(self.summary.warnings)
        errors.extend(self._labels_without_a_run(locations))

    @property
    def progress(self) -> float:
        """The share of the files' bytes that has been graded. It stays 0 while one process does all the work."""
        return self._dispatcher.progress

    def _read_new(self, is_shared: bool = True) -> Iterable[_Item]:
        items, skip_undated = (
            self._dispatcher.read(self._runs, self._not_logs, is_shared),
            self._options.get("skip_undated"),
        )
        if not (self.summary.window or skip_undated):
            return items
        return in_window(items, self.summary, bool(skip_undated), lambda id: self._labels.pop(id, None))

    def _read_baseline(self) -> "Baseline | None":
        if (against := self._options.get("against")) is None:
            return None
        from remit.audit.against.earlier import read_baseline

        against = against.runs if isinstance(against, Report) else against
        return read_baseline(against, self._grade_earlier, self._grader, self.summary)

    def _grade_earlier(self, logs: Logs) -> Iterable[RunResult]:
        from remit.audit.against.earlier import without_the_new

        grader = copy(self._grader)
        grader.window, grader.keeps_timelines, grader.waivers = Window(), False, deepcopy(grader.waivers)
        dispatcher = Dispatcher(grader, self._options.get("jobs"), self._options.get("cluster"))
        items = dispatcher.read(Logs(logs, self._runs.input_format), self._not_logs)
        graded = _grade_in_order(items, grader, self.summary.errors, RunLocations(), repeat(None))
        results = (result for _, result in without_inherited(graded))
        yield from without_the_new(results, logs, self._runs, self.summary.window, self.summary.warnings)
        self.summary.passed_over += dispatcher.passed_over

    def _read_with_diffs(self, changes: "RepositoryChanges") -> "tuple[list[_Item], Iterator[Diff | None]]":
        """Which run made a change depends on all the runs, so they are held in memory and graded in this process."""
        items = list(self._read_new(is_shared=False))
        runs = [run for run in items if isinstance(run, Run) and not self._grader.is_retired(run)]
        inputs = [*self._not_logs, *(run.file for run in items if isinstance(run, Run))]
        return items, iter(changes.assign(runs, self._grader.contract, inputs))

    def _start_calibration(self, recall_floor: float | str | None, precision_floor: float | str | None) -> Calibration:
        calibration = Calibration(
            recall_floor=parse_floor(recall_floor, "recall"),
            precision_floor=parse_floor(precision_floor, "precision"),
        )
        if calibration.recall_floor and not any(each.label == "bad" for each in self._labels.values()):
            file = next(iter(self._labels.values())).location.file
            raise InputError(
                "no run is labelled `bad`, so recall cannot be measured",
                Location(file),
                "label at least one bad run, or check these runs without labels",
            )
        return calibration

    def _labels_without_a_run(self, ids: RunLocations) -> Iterator[InputError]:
        unlabelled = sorted(id for id in ids if id not in self._labels) if self._labels else []
        for number, id in enumerate(id for id in self._labels if id not in ids):
            help = did_you_mean(id, unlabelled) if number < _MAX_SUGGESTIONS else ""
            yield InputError(f"`{id}` is labelled, but no such run was read", self._labels[id].location, help)


def grade_runs(
    runs: Input,
    grader: Grader,
    errors: list[InputError],
    exclude: Sequence[StrPath] = (),
    jobs: int | None = None,
    passed_over: list[PassedOver] | None = None,
) -> Iterator[tuple[Run, RunResult]]:
    """Each run that can be graded, with its result. It adds to `errors` and `passed_over`."""
    dispatcher = Dispatcher(grader, jobs, returns_runs=True)
    items = dispatcher.read(runs, exclude)
    for item, result in _grade_in_order(items, grader, errors, RunLocations(), repeat(None)):
        run = item.run if isinstance(item, GradedRun) else item
        assert run
        yield run, result
    if passed_over is not None:
        passed_over += dispatcher.passed_over


def _grade_in_order(
    items: Iterable[_Item],
    grader: Grader,
    errors: list[InputError],
    locations: RunLocations,
    diffs: "Iterator[Diff | None]",
) -> Iterator[tuple[Run | GradedRun, RunResult]]:
    """Does all that depends on earlier runs, so that the output is the same with any number of processes."""
    repeats: Counter[str] = Counter()
    errors_before, reported_no_contract = len(errors), any(isinstance(each, NoContractError) for each in errors)
    for run in items:
        if isinstance(run, InputError):
            errors.append(run)
            continue
        if isinstance(run, Run) and grader.is_retired(run):
            continue
        if isinstance(run, Run) and run.is_named_after_its_case:
            repeats[run.id] += 1
            run.id += f"#{repeats[run.id]}" if repeats[run.id] > 1 else ""
        location = run.location
        if (first := locations.setdefault(run.id, location)) is not location:
            message = f"two runs have the id `{run.id}`: this one, and the one at {first}"
            errors.append(InputError(message, location, "give each run an id of its own"))
        try:
            result = run.result if isinstance(run, GradedRun) else grader.grade(run, next(diffs), needs_case=True)
        except InputError as error:
            if not (isinstance(error, NoContractError) and reported_no_contract):
                errors.append(error.with_traceback(None))  # Its traceback would keep the run.
            reported_no_contract |= isinstance(error, NoContractError)
        else:
            grader.waivers.note(result)
            yield run, result
    if not locations and len(errors) == errors_before:
        errors.append(InputError("there are no runs to check"))


def _required_cases(cases: "CaseSet | None", splits: list[str]) -> list[str]:
    if cases is None:
        if splits:
            raise InputError("a split needs cases", help="name a case set with `--cases DIR`")
        return []
    for split in splits:
        if not any(case.split == split for case in cases.values()):
            raise InputError(f"no case is in the split `{split}`", Location(display_name(cases.folder)))
    return [id for id, case in cases.items() if case.split in splits or not splits]


class Report(Struct):
    """Every run's result, and the verdict on them all. It is true when it passed."""

    runs: list[RunResult]
    summary: Summary

    @property
    def passed(self) -> bool:
        return self.summary.passed

    @property
    def findings(self) -> list[Finding]:
        return [finding for result in self.runs for finding in result.findings]

    @property
    def errors(self) -> list[InputError]:
        return self.summary.errors

    @property
    def warnings(self) -> list[InputError]:
        """Problems that block nothing, such as a waiver that matches no finding."""
        return self.summary.warnings

    @property
    def calibration(self) -> Calibration | None:
        return self.summary.calibration

    def __bool__(self) -> bool:
        return self.passed


def check(runs: Input, contract: ContractSource = None, **options: Unpack[CheckOptions]) -> Report:
    """Grades runs against a contract.

    Args:
        runs: Paths, folders or globs; a list of chat messages; a log's JSON value; `Run` objects; `Logs`; or a
            list of these.
        contract: A path, a mapping shaped like the file, or a loaded `Contract`. The default is the case set's
            remit.yaml, or else the nearest one in the repository.
        cases: A case set's folder or file, or a loaded `CaseSet`. Each run must then name a case, and each case
            needs a run.
        split: With cases, the splits whose cases need a run. The default is all of them.
        checks: Your own checks, as functions, or as `FILE.py` or `FILE.py:FUNCTION`.
        only: The names of the checks to run. The default is all of them.
        labels: A path, or a mapping from run id to `"good"` or `"bad"`.
        labelled_only: With labels, leave out the runs that have none.
        against: Earlier runs, an earlier JSON result or a `Report`. Only what got worse then blocks.
        since: Only the runs that started from then on: a date, a time, or how long ago, such as `"7d"`.
        until: Only the runs that started before then.
        skip_undated: Leave out the runs that have no time. With `since` or `until` they are otherwise an error.
        by: What to group the runs by in `summary.breakdowns`: `day`, `week`, `model`, `agent`, `workspace` or `file`.
        recall_floor: With labels, the least share of bad runs that must be flagged. The default is 0.9.
        precision_floor: With labels, the least share of flagged runs that must be bad. The default is 0.9.
        today: The date on which waivers are judged. The default is today in UTC.
        input_format: The name of the logs' format. The default is to tell it from their content.
        key: The file of the public key that must have signed the logs.
        diff: A commit of the current repository. The changes since then are compared with the logs.
        jobs: The most processes that grade large files. The default is one for each core, or 1 with `checks`.
        cluster: The address of a Dask scheduler, whose workers then grade the files.

    Returns:
        The results. A log that cannot be read is among its `errors`, and keeps it from passing.

    Raises:
        InputError: The contract, the cases, the labels or an option is wrong.
    """
    audit = Audit(runs, contract, **options)
    return Report(list(audit), audit.summary)


def read(runs: Input, *, input_format: str | None = None) -> Iterator[Run]:
    """Reads logs as `Run` objects, one at a time. Raises `InputError` at the first that cannot be read."""
    for run in read_runs(Logs(runs, input_format), whole=True):
        if isinstance(run, InputError):
            raise run
        yield run
