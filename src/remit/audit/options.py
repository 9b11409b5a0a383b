"""Turns the contract, cases, checks and key that a caller names into a grader."""

import os
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from remit.audit.grading import Grader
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
        _ = case_set.corpus, case_set.k  # A fault in these is then one error, and not one for each run.
    contract = default_contract(case_set) if contract is None and finds_contract else contract
    if contract is not None and not isinstance(contract, Contract):
        contract = load_contract(contract)
    if key is not None:
        from remit.readers.sealing.keys import trusted_key  # Imported here, since most logs are not signed.

        key = trusted_key(key)
    names = [only] if isinstance(only, str) else list(only)
    if names and key:
        names.append("integrity")
    selected = select_checks(names, case_set is not None, _custom_checks(checks))
    return Grader(contract, selected, today or datetime.now(UTC).date(), key, case_set)


def default_contract(cases: "CaseSet | None") -> Path | None:
    return (contract_in(cases.folder) if cases else None) or find_contract(Path())


def open_cases(cases: CaseSource) -> "CaseSet":
    from remit.rules.cases.loading import CaseSet, load_cases

    return cases if isinstance(cases, CaseSet) else load_cases(cases)


def _custom_checks(sources: Iterable[CheckSource]) -> list[CustomCheck]:
    listed = [sources] if isinstance(sources, str | os.PathLike) or callable(sources) else sources
    found = ([source] if callable(source) else load_functions(os.fspath(source), "check_") for source in listed)
    return [function for functions in found for function in functions]
