"""The functions that Remit adds to CEL."""

import math
import operator
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import partial
from itertools import product
from typing import Any, Protocol

from cel_expr_python import cel

# CEL keeps ints and doubles apart, but JSON has one kind of number: a price may be 50 in one run and 49.5 in the next.
ARITHMETIC = {"_+_": "add", "_-_": "sub", "_*_": "mul", "_/_": "truediv"}
PATTERN_FUNCTIONS = ("agent_matches", "user_matches")
RUN_TIME = "run_time"
IS_SOURCE = "is_source"

_DECIMALS = 9
_LONGEST = 1_000_000
_SECONDS_A_DAY = 86_400


class RunSoFar(Protocol):
    """What the functions ask of a run. Each raises `ValueError` if the log does not tell."""

    def sources(self, value: str | float, only: str | None) -> list[str]: ...
    def said(self, speaker: str, words: Any) -> bool: ...
    def matches(self, speaker: str, pattern: str) -> bool: ...
    def now(self) -> datetime: ...


RUN: ContextVar[RunSoFar | None] = ContextVar("run")


def _run() -> RunSoFar:
    if (run := RUN.get()) is None:
        raise ValueError("`succeeds` sees only its own call")
    return run


def read_time(text: str) -> datetime:
    """A date, or a date and time, in ISO 8601. Without a zone it is in UTC."""
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("a date is not written as 2027-01-31 or 2027-01-31T09:30:00") from None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _calculate(operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """Rounds away the error of binary fractions, so that 0.1 + 0.2 is 0.3."""
    result = operation(left, right)
    if isinstance(result, str | list) and len(result) > _LONGEST:
        raise ValueError(f"`+` gives more than {_LONGEST:,} items or characters")
    return round(result, _DECIMALS) if isinstance(result, float) else result


def _sum(numbers: list[Any]) -> float:
    if not all(type(each) in (int, float) for each in numbers):
        raise ValueError("`sum` is given something that is not a number")
    return round(math.fsum(numbers), _DECIMALS)


def _days_since(text: str) -> float:
    return (_run().now() - read_time(text)).total_seconds() / _SECONDS_A_DAY


def _sources(value: Any, only: str | None = None) -> list[str]:
    if isinstance(value, list):
        raise ValueError("`sources` is given a list; write `LIST.all(each, ... sources(each))`")
    return _run().sources(value, only)


def _is_source(source: str, value: Any) -> bool:
    return source in _sources(value, source)


def _said(speaker: str, words: Any) -> bool:
    return _run().said(speaker, words)


def _matches(speaker: str, pattern: str) -> bool:
    return _run().matches(speaker, pattern)


def _declare(name: str, function: Any, signatures: Iterable[tuple[cel.Type, ...]]) -> cel.FunctionDecl:
    """A signature is the types of the parameters, and then that of the result."""
    overloads = [
        cel.Overload(f"{name}_{number}", returns, parameters, impl=function)
        for number, (*parameters, returns) in enumerate(signatures)
    ]
    return cel.FunctionDecl(name, overloads)


def declarations() -> list[cel.FunctionDecl]:
    kind = cel.Type
    time, span = kind.TIMESTAMP, kind.DURATION
    numbers = [(*pair, kind.DYN) for pair in product((kind.INT, kind.DOUBLE), repeat=2)]
    shifts = [(time, span, time), (span, span, span)]
    joins = [(each, each, each) for each in (kind.STRING, kind.LIST)]
    others = {"add": [*shifts, (span, time, time), *joins], "sub": [*shifts, (time, time, span)]}
    values = (kind.STRING, kind.INT, kind.DOUBLE, kind.LIST)
    speakers = ("agent", "user")
    return [
        *(
            _declare(name, partial(_calculate, getattr(operator, name)), numbers + others.get(name, []))
            for name in ARITHMETIC.values()
        ),
        _declare("sum", _sum, [(kind.LIST, kind.DYN)]),
        _declare("days_since", _days_since, [(kind.STRING, kind.DYN)]),
        _declare(RUN_TIME, lambda: _run().now(), [(time,)]),
        _declare("sources", _sources, [(each, kind.List(kind.STRING)) for each in values]),
        _declare(IS_SOURCE, _is_source, [(kind.STRING, each, kind.BOOL) for each in values]),
        *(_declare(f"{who}_said", partial(_said, who), [(each, kind.BOOL) for each in values]) for who in speakers),
        *(_declare(f"{who}_matches", partial(_matches, who), [(kind.STRING, kind.BOOL)]) for who in speakers),
    ]
