"""Checks a set of runs from end to end: reads, grades, compares with labels and sums up."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import repeat
from typing import TYPE_CHECKING

from msgspec import Struct

from remit.audit.grading import Graded, Grader, NoContractError
from remit.audit.options import CaseSource, CheckSource, ContractSource, make_grader
from remit.audit.parallel.dispatch import Workforce
from remit.audit.totals.calibration import Calibration, parse_floor
from remit.audit.totals.missing_cases import Attendance
from remit.audit.totals.run_ids import Places
from remit.audit.totals.summary import Summary
from remit.core.errors import InputError, did_you_mean
from remit.core.files.folders import PassedOver
from remit.core.files.text import StrPath, display_name
from remit.core.findings import Finding, RunResult
from remit.core.location import Location
from remit.core.run import Run
from remit.readers import Input, Logs, read_runs

if TYPE_CHECKING:
    from remit.audit.totals.labels import Labelled
    from remit.core.files.repository import Repository
    from remit.effects.changes import Diff
    from remit.rules.cases.loading import CaseSet

LabelSource = StrPath | Mapping[str, str] | None
_Item = Run | Graded | InputError

_MOST_SUGGESTIONS = 5


class Audit:
    """Yields each run's result as it is graded, so that memory stays flat. `summary` is whole once they are all out.

    It takes the arguments of `check`. With `timelines`, each result carries what the HTML report shows of its run.
    """

    def __init__(
        self,
        runs: Input,
        contract: ContractSource = None,
        *,
        cases: CaseSource | None = None,
        split: str | Iterable[str] = (),
        checks: Iterable[CheckSource] = (),
        only: str | Iterable[str] = (),
        labels: LabelSource = None,
        recall_floor: float | str | None = None,
        precision_floor: float | str | None = None,
        today: date | None = None,
        input_format: str | None = None,
        key: StrPath | None = None,
        diff: str | None = None,
        jobs: int | None = None,
        cluster: str | None = None,
        timelines: bool = False,
    ) -> None:
        only = [only] if isinstance(only, str) else list(only)
        only += ["integrity"] * bool(only and diff is not None)
        if cluster and diff is not None:
            raise InputError("a cluster cannot see this repository", help="give only one of `--cluster` and `--diff`")
        self._repository = None if diff is None else _repository(diff)
        self._runs = Logs(runs, input_format)
        self._started = False
        self._not_logs = [path for path in (contract, labels) if isinstance(path, str | os.PathLike)]
        self._grader = make_grader(contract, only, today, key, cases, checks)
        self._grader.keeps_timelines = timelines
        self._workforce = Workforce(self._grader, jobs, cluster)
        self._owed = _cases_owed(self._grader.cases, [split] if isinstance(split, str) else list(split))
        self._not_logs += self._grader.cases.own_files() if self._grader.cases else []
        self._labels = {} if labels is None else _load_labels(labels)
        self.checks = list(self._grader.checks)
        self.summary = Summary(cases=len(self._owed), errors=list(self._grader.expired_waivers()))
        self.summary.contract = self._grader.contract_file
        if labels is not None:
            self.summary.calibration = self._start_calibration(recall_floor, precision_floor)
        elif recall_floor is not None or precision_floor is not None:
            raise InputError("a floor needs labels to measure against", help="name a file of them with `--labels`")

    def __iter__(self) -> Iterator[RunResult]:
        if self._started:
            raise RuntimeError("an Audit grades its runs once; `check` keeps the results")
        self._started = True
        places, attendance, errors, unclaimed = Places(), Attendance(), self.summary.errors, dict(self._labels)
        items: Iterable[_Item] = self._workforce.read(self._runs, self._not_logs)
        items, diffs = self._read_with_diffs(self._repository) if self._repository else (items, repeat(None))
        for run, result in _grade_in_order(items, self._grader, errors, places, diffs):
            if unclaimed and (labelled := unclaimed.pop(result.id, None)):
                result.label = labelled.label
            self.summary.add(result)
            self.summary.samples.add(run.sample, result)
            attendance.add(result)
            yield result
        self.summary.passed_over = self._workforce.passed_over
        self.summary.missing_cases = attendance.missing(self._owed)
        errors.extend(self._grader.unused_waivers())
        errors.extend(self._labels_without_a_run(places))

    @property
    def progress(self) -> float:
        """The share of the files' bytes that has been graded. It stays 0 while one process does all the work."""
        return self._workforce.progress

    def _read_with_diffs(self, repository: "Repository") -> "tuple[list[_Item], Iterator[Diff | None]]":
        """Which run answers for a change depends on all of them, so they are held, and graded here."""
        from remit.audit.diffing import share_out

        items = list(self._workforce.read(self._runs, self._not_logs, is_shared=False))
        runs = [run for run in items if isinstance(run, Run) and not self._grader.passes_over(run)]
        inputs = [*self._not_logs, *(run.file for run in items if isinstance(run, Run))]
        return items, iter(share_out(repository, runs, self._grader.contract, inputs))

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

    def _labels_without_a_run(self, ids: Places) -> Iterator[InputError]:
        unlabelled = sorted(id for id in ids if id not in self._labels) if self._labels else []
        for number, id in enumerate(id for id in self._labels if id not in ids):
            help = did_you_mean(id, unlabelled) if number < _MOST_SUGGESTIONS else ""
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
    workforce = Workforce(grader, jobs, returns_runs=True)
    items = workforce.read(runs, exclude)
    for item, result in _grade_in_order(items, grader, errors, Places(), repeat(None)):
        run = item.run if isinstance(item, Graded) else item
        assert run
        yield run, result
    if passed_over is not None:
        passed_over += workforce.passed_over


def _grade_in_order(
    items: Iterable[_Item],
    grader: Grader,
    errors: list[InputError],
    places: Places,
    diffs: "Iterator[Diff | None]",
) -> Iterator[tuple[Run | Graded, RunResult]]:
    """All that depends on the runs before happens here, so it is the same however many processes grade."""
    repeats: Counter[str] = Counter()
    errors_before, has_told_of_no_contract = len(errors), any(isinstance(each, NoContractError) for each in errors)
    for run in items:
        if isinstance(run, InputError):
            errors.append(run)
            continue
        if isinstance(run, Run) and grader.passes_over(run):
            continue
        if isinstance(run, Run) and run.is_named_after_its_case:
            repeats[run.id] += 1
            run.id += f"#{repeats[run.id]}" if repeats[run.id] > 1 else ""
        location = run.location
        if (first := places.setdefault(run.id, location)) is not location:
            message = f"two runs have the id `{run.id}`: this one, and the one at {first}"
            errors.append(InputError(message, location, "give each run an id of its own"))
        try:
            result = run.result if isinstance(run, Graded) else grader.grade(run, next(diffs), needs_case=True)
        except InputError as error:
            if not (isinstance(error, NoContractError) and has_told_of_no_contract):
                errors.append(error.with_traceback(None))  # Its traceback would keep the run.
            has_told_of_no_contract |= isinstance(error, NoContractError)
        else:
            grader.note_waivers(result)
            yield run, result
    if not places and len(errors) == errors_before:
        errors.append(InputError("there are no runs to check"))


def _load_labels(labels: StrPath | Mapping[str, str]) -> "dict[str, Labelled]":
    from remit.audit.totals.labels import load_labels

    return load_labels(labels)


def _repository(base: str) -> "Repository":
    from remit.core.files.repository import Repository

    return Repository(base)


def _cases_owed(cases: "CaseSet | None", splits: list[str]) -> list[str]:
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
    def calibration(self) -> Calibration | None:
        return self.summary.calibration

    def __bool__(self) -> bool:
        return self.passed


def check(
    runs: Input,
    contract: ContractSource = None,
    *,
    cases: CaseSource | None = None,
    split: str | Iterable[str] = (),
    checks: Iterable[CheckSource] = (),
    only: str | Iterable[str] = (),
    labels: LabelSource = None,
    recall_floor: float | None = None,
    precision_floor: float | None = None,
    today: date | None = None,
    input_format: str | None = None,
    key: StrPath | None = None,
    diff: str | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
) -> Report:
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
    audit = Audit(
        runs,
        contract,
        cases=cases,
        split=split,
        checks=checks,
        only=only,
        labels=labels,
        recall_floor=recall_floor,
        precision_floor=precision_floor,
        today=today,
        input_format=input_format,
        key=key,
        diff=diff,
        jobs=jobs,
        cluster=cluster,
    )
    return Report(list(audit), audit.summary)


def read(runs: Input, *, input_format: str | None = None) -> Iterator[Run]:
    """Reads logs as `Run` objects, one at a time. Raises `InputError` at the first that cannot be read."""
    for run in read_runs(Logs(runs, input_format), whole=True):
        if isinstance(run, InputError):
            raise run
        yield run
