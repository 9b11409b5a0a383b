"""Checks a set of runs from end to end: reads, grades, compares with labels and sums up."""

import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime
from typing import Any

from msgspec import Struct

from remit.contract.loading import DEFAULT_CONTRACT, load_contract
from remit.contract.rules import Contract
from remit.errors import InputError, closest
from remit.files.text import StrPath
from remit.gate.calibration import Calibration, parse_floor
from remit.gate.labels import load_labels
from remit.gate.summary import Summary
from remit.grading import Grader, NoContractError
from remit.model.findings import Finding, RunResult
from remit.model.location import Location
from remit.model.run import Run
from remit.readers import Input, Logs, read_runs

ContractSource = Contract | StrPath | Mapping[str, Any] | None
LabelSource = StrPath | Mapping[str, str] | None

_MOST_SUGGESTIONS = 5


class Audit:
    """Yields each run's result as it is graded, so that memory stays flat. `summary` is whole once they are all out.

    It takes the arguments of `check`.
    """

    def __init__(
        self,
        runs: Input,
        contract: ContractSource = None,
        *,
        only: str | Iterable[str] = (),
        labels: LabelSource = None,
        recall_floor: float | str | None = None,
        precision_floor: float | str | None = None,
        today: date | None = None,
        input_format: str | None = None,
        key: StrPath | None = None,
    ) -> None:
        self._runs = Logs(runs, input_format)
        self._started = False
        self._not_logs = [path for path in (contract, labels) if isinstance(path, str | os.PathLike)]
        self._grader = make_grader(contract, only, today, key)
        self._labels = {} if labels is None else load_labels(labels)
        self.checks = list(self._grader.checks)
        self.summary = Summary(errors=list(self._grader.expired_waivers()))
        if labels is not None:
            self.summary.calibration = self._start_calibration(recall_floor, precision_floor)
        elif recall_floor is not None or precision_floor is not None:
            raise InputError("a floor needs labels to measure against", help="name a file of them with `--labels`")

    def __iter__(self) -> Iterator[RunResult]:
        if self._started:
            raise RuntimeError("an Audit grades its runs once; `check` keeps the results")
        self._started = True
        places: dict[str, Location] = {}
        errors = self.summary.errors
        for run in read_runs(self._runs, exclude=self._not_logs):
            if isinstance(run, InputError):
                errors.append(run)
                continue
            repeated = run.id in places
            if repeated:
                message = f"two runs have the id `{run.id}`: this one, and the one at {places[run.id]}"
                errors.append(InputError(message, run.location, "give each run an id of its own"))
            places.setdefault(run.id, run.location)
            if result := self._grade(run):
                if not repeated and (labelled := self._labels.get(run.id)):
                    result.label = labelled.label
                self.summary.add(result)
                yield result
        if not places and not errors:
            errors.append(InputError("there are no runs to check"))
        errors.extend(self._labels_without_a_run(places))

    def _grade(self, run: Run) -> RunResult | None:
        errors = self.summary.errors
        try:
            result = self._grader.grade(run)
        except NoContractError as error:
            if not any(isinstance(earlier, NoContractError) for earlier in errors):
                errors.append(error)
        except InputError as error:
            errors.append(error)
        else:
            errors.extend(self._grader.unused_waivers(result))
            return result
        return None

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

    def _labels_without_a_run(self, ids: Mapping[str, Location]) -> Iterator[InputError]:
        unlabelled = [id for id in ids if id not in self._labels] if self._labels else []
        for number, id in enumerate(id for id in self._labels if id not in ids):
            meant = closest(id, unlabelled) if number < _MOST_SUGGESTIONS else None
            help = f"did you mean `{meant}`?" if meant else ""
            yield InputError(f"`{id}` is labelled, but no such run was read", self._labels[id].location, help)


def make_grader(
    contract: ContractSource, only: str | Iterable[str] = (), today: date | None = None, key: StrPath | None = None
) -> Grader:
    """A grader for this contract, or else for ./remit.yaml if there is one."""
    if contract is None and DEFAULT_CONTRACT.exists():
        contract = DEFAULT_CONTRACT
    if contract is not None and not isinstance(contract, Contract):
        contract = load_contract(contract)
    if key is not None:
        from remit.sealing.keys import trusted_key  # Imported here, since most logs are not signed.

        key = trusted_key(key)
    return Grader(contract, [only] if isinstance(only, str) else only, today or datetime.now(UTC).date(), key)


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
    only: str | Iterable[str] = (),
    labels: LabelSource = None,
    recall_floor: float | None = None,
    precision_floor: float | None = None,
    today: date | None = None,
    input_format: str | None = None,
    key: StrPath | None = None,
) -> Report:
    """Grades runs against a contract.

    Args:
        runs: Paths, folders or globs; a list of chat messages; a log's JSON value; `Run` objects; `Logs`; or a
            list of these.
        contract: A path, a mapping shaped like the file, or a loaded `Contract`. The default is ./remit.yaml.
        only: The names of the checks to run. The default is all of them.
        labels: A path, or a mapping from run id to `"good"` or `"bad"`.
        recall_floor: With labels, the least share of bad runs that must be flagged. The default is 0.9.
        precision_floor: With labels, the least share of flagged runs that must be bad. The default is 0.9.
        today: The date on which waivers are judged. The default is today in UTC.
        input_format: The name of the logs' format. The default is to tell it from their content.
        key: The file of the public key that must have signed the logs.

    Returns:
        The results. A log that cannot be read is among its `errors`, and keeps it from passing.

    Raises:
        InputError: The contract, the labels or an option is wrong.
    """
    audit = Audit(
        runs,
        contract,
        only=only,
        labels=labels,
        recall_floor=recall_floor,
        precision_floor=precision_floor,
        today=today,
        input_format=input_format,
        key=key,
    )
    return Report(list(audit), audit.summary)


def read(runs: Input, *, input_format: str | None = None) -> Iterator[Run]:
    """Reads logs as `Run` objects, one at a time. Raises `InputError` at the first that cannot be read."""
    for run in read_runs(Logs(runs, input_format), whole=True):
        if isinstance(run, InputError):
            raise run
        yield run
