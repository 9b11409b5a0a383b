"""Custom checks: a user's Python functions, which take a run and its case and return what is wrong."""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Any, get_args

from msgspec.structs import replace

from remit.checks.evidence import Evidence
from remit.core.errors import InputError
from remit.core.findings import Code, Finding, Severity
from remit.core.location import Location
from remit.core.run import Run

if TYPE_CHECKING:
    from remit.rules.cases.case import Case

CustomCheck = Callable[[Run, "Case | None"], bool | str | Finding | Iterable[str | Finding] | None]


def name_of(function: CustomCheck) -> str:
    return getattr(function, "__name__", type(function).__name__).lower().removeprefix("check_")


def run_custom_check(function: CustomCheck, evidence: Evidence) -> Iterator[Finding]:
    """`None`, `True` and nothing pass. `False`, a message, a `Finding` or a failed `assert` does not."""
    name, location = name_of(function), evidence.run.location
    try:
        # What it prints would spoil a JSON report.
        with redirect_stdout(sys.stderr):
            faults = _faults(function(evidence.run, evidence.case), name)
    except AssertionError as failure:
        faults = [str(failure) or f"an assertion of {name} failed"]
    except (Exception, SystemExit) as crash:
        message = f"your check `{name}` crashed on run `{evidence.run.id}`: {type(crash).__name__}: {crash}"
        raise InputError(message, _location_of(crash, function) or location) from crash
    for fault in faults:
        if isinstance(fault, Finding):
            yield replace(fault)
        else:
            yield Finding(code=Code.CUSTOM_CHECK, message=fault, location=location)


def _faults(returned: Any, name: str) -> list[str | Finding]:
    if returned is None or isinstance(returned, bool):
        return [f"{name} does not hold"] if returned is False else []
    if hasattr(returned, "__await__"):
        returned.close()
        raise TypeError("a check cannot be async")
    faults = list(returned) if isinstance(returned, list | tuple | Iterator) else [returned]
    for fault in faults:
        if not isinstance(fault, str | Finding):
            raise TypeError(f"it gave a `{type(fault).__name__}`, where a message or a `Finding` is wanted")
        if isinstance(fault, Finding) and fault.severity not in get_args(Severity):
            raise ValueError(f"a finding's severity is `error` or `warning`, not `{fault.severity}`")
    return [fault for fault in faults if fault != ""]


def _location_of(crash: BaseException, function: CustomCheck) -> Location | None:
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = inspect.getinnerframes(crash.__traceback__, 0) if crash.__traceback__ else []
    frames = [frame for frame in frames if frame.filename == file]
    return Location(frames[-1].filename, frames[-1].lineno) if frames else None
