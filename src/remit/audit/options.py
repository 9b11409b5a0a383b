"""The options of `check`, and the grader that is made from them."""

import os
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Union

from remit.audit.grading import Grader
from remit.audit.times import Moment
from remit.checks.custom import CustomCheck
from remit.checks.registry import select_checks
from remit.core.files.python import load_functions
from remit.core.files.text import StrPath
from remit.rules.contract.contract import Contract
from remit.rules.contract.discovery import contract_in, find_contract
from remit.rules.contract.loading import load_contract

if TYPE_CHECKING:
    from remit.rules.cases.loading import CaseSet

CaseSource = Union["CaseSet", StrPath]
CheckSource = CustomCheck | StrPath
ContractSource = Contract | StrPath | Mapping[str, Any] | None


class CheckOptions(TypedDict, total=False):
    """The keyword arguments of `check`, `Audit` and `assert_passes`. The docstring of `check` describes each."""

    cases: CaseSource | None
    split: str | Iterable[str]
    checks: Iterable[CheckSource]
    only: str | Iterable[str]
    labels: StrPath | Mapping[str, str] | None
    labelled_only: bool
    against: Any
    since: Moment | None
    until: Moment | None
    skip_undated: bool
    by: str | Iterable[str]
    recall_floor: float | str | None
    precision_floor: float | str | None
    today: date | None
    input_format: str | None
    key: StrPath | None
    diff: str | None
    jobs: int | None
    cluster: str | None


def as_list(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def make_grader(
    contract: ContractSource,
    only: str | Iterable[str] = (),
    today: date | None = None,
    key: StrPath | None = None,
    cases: CaseSource | None = None,
    checks: Iterable[CheckSource] = (),
    *,
    finds_contract: bool = True,
) -> Grader:
    """A grader for this contract, or else for the case set's, or else for the nearest remit.yaml."""
    case_set = None if cases is None else open_cases(cases)
    if case_set:
        _ = case_set.corpus, case_set.k  # Loaded now, so that a fault is one error and not one per run.
    loaded = open_contract(contract, case_set) if contract is not None or finds_contract else None
    if key is not None:
        from remit.readers.sealing.keys import trusted_key

        key = trusted_key(key)
    names = as_list(only)
    names += ["integrity"] if names and key else []
    has_policy = bool(loaded and loaded.policy)
    selected = select_checks(names, case_set is not None, _custom_checks(checks), has_policy=has_policy)
    return Grader(loaded, selected, today or datetime.now(UTC).date(), key, case_set)


def open_contract(contract: ContractSource, cases: "CaseSet | None" = None) -> Contract | None:
    contract = default_contract(cases) if contract is None else contract
    return contract if contract is None or isinstance(contract, Contract) else load_contract(contract)


def default_contract(cases: "CaseSet | None") -> Path | None:
    return (contract_in(cases.folder) if cases else None) or find_contract(Path())


def open_cases(cases: CaseSource) -> "CaseSet":
    from remit.rules.cases.loading import CaseSet, load_cases

    return cases if isinstance(cases, CaseSet) else load_cases(cases)


def _custom_checks(sources: Iterable[CheckSource]) -> list[CustomCheck]:
    listed = [sources] if isinstance(sources, str | os.PathLike) or callable(sources) else sources
    found = ([source] if callable(source) else load_functions(os.fspath(source), "check_") for source in listed)
    return [function for functions in found for function in functions]
