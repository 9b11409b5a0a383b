"""Compiles a condition, and evaluates it to true, false or the reason why it is neither."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

from cel_expr_python import cel
from msgspec import Struct

from remit.core.errors import InputError, did_you_mean
from remit.core.lazy import lazy
from remit.core.location import Location
from remit.rules.expressions.environment import environment_for, parse
from remit.rules.expressions.functions import (
    PATTERN_FUNCTIONS,
    RUN,
    RunSoFar,
)
from remit.rules.expressions.reads import Every, Join, Read, place_of, reads_of
from remit.rules.expressions.rewriting import rewrite
from remit.rules.expressions.shapes import Shape, cut_to, shape_of
from remit.rules.expressions.tree import Term

MAX_LENGTH = 10_000
_FUNCTIONS = "sources agent_said user_said agent_matches user_matches days_since sum size has matches contains".split()
_FUNCTIONS += "startsWith endsWith lowerAscii exists all filter map timestamp duration string double int".split()
_CALL_FIELDS = ("tool", "args", "result", "ok")
_ERROR = re.compile(r"<input>:(-?\d+):(-?\d+): (.*)")
_UNDECLARED = re.compile(r"undeclared reference to '\.?(\w+)")
_MIXES_NUMBERS = re.compile(r"overload for '_[-+*/<>=!]+_' applied to '\((?:int, double|double, int)\)'")
_STATUS = re.compile(r"^[A-Z_]+: | \[[A-Z_]+\]$")
_OTHER_SYNTAX = {
    r"\b(?:and|or|not)\b": "CEL has `&&`, `||` and `!`; for `a not in b`, write `!(a in b)`",
    r"[^=!<>]=[^=]|===": "compare with `==`",
    r"\b(?:True|False|None)\b": "CEL has `true`, `false` and `null`",
    r"\blen\(": "CEL has `size(...)`",
    r"[\u2018-\u201e]": "type plain quotation marks",
}


class Undecided(Struct, frozen=True):
    reason: str


class Input(Struct, frozen=True, eq=False):
    """What a condition needs of one variable."""

    variable: str
    shape: Shape | None
    keys: tuple[str | int | Read, ...] | None
    """The only keys that it looks up there, if they can be told beforehand."""
    tools: frozenset[str] | None
    """Of `calls`, the only tools whose calls can matter."""
    join: Join | None


class Condition:
    """An expression, or a part of one."""

    def __init__(self, term: Term, variables: tuple[str, ...]) -> None:
        self._term = term
        self._variables = variables
        self._program = environment_for(variables).deserialize(term.serialize())
        self.reads = [read for read in reads_of(term) if read.variable in variables]
        by_variable = defaultdict(list)
        for read in self.reads:
            by_variable[read.variable].append(read)
        self.inputs = [_input(name, reads) for name, reads in by_variable.items() if name != "now"]

    @lazy
    def parts(self) -> "list[Condition]":
        terms = self._term.operands("_&&_")
        return [Condition(term, self._variables) for term in terms] if len(terms) > 1 else [self]

    @lazy
    def scope(self) -> "Scope | None":
        """If it is one `cel.bind`, or one `all` over anything but `calls`."""
        term = self._term
        if term.is_binding:
            name, source, body = str(term.value), term.parts[1], term.parts[4]
        elif term.kind == "loop" and term.parts[3].calls("_&&_"):
            name, source, body = term.name, term.parts[0], term.parts[3].parts[1]
        else:
            return None
        values = Condition(source, self._variables)
        if name in self._variables or any(read.variable == "calls" for read in values.reads):
            return None
        return Scope(name, values, place_of(source), not term.is_binding, Condition(body, (*self._variables, name)))

    @property
    def constants(self) -> list[str | int]:
        values = (term.value for term in self._term.walk() if term.kind == "constant")
        return list(dict.fromkeys(value for value in values if value is not None))

    @property
    def patterns(self) -> list[str]:
        """The regular expressions that it spells out."""
        last = (term.parts[-1] for term in self._term.walk() if term.calls("matches", *PATTERN_FUNCTIONS))
        return [str(term.value) for term in last if term.kind == "constant"]

    def evaluate(self, data: dict[str, Any], run: RunSoFar | None) -> bool | Undecided:
        """`data` has a value for each of the inputs that the log holds, already cut to its shape."""
        try:
            result = self._run(data, run)
        except RuntimeError as error:
            is_too_long = "Iteration budget" in str(error)
            return Undecided("its loops take more than 10,000 turns" if is_too_long else _STATUS.sub("", str(error)))
        value = result.value()
        if type(value) is bool:
            return value
        if result.type() == cel.Type.ERROR:
            return Undecided(_STATUS.sub("", value))
        return Undecided(f"it gives a value of type {result.type().name().lower()}, not true or false")

    def value(self, data: dict[str, Any], run: RunSoFar) -> Any:
        """What a scope's source gives, or `None` if it is an error."""
        with suppress(RuntimeError):
            result = self._run(data, run)
            return None if result.type() == cel.Type.ERROR else result.plain_value()
        return None

    def _run(self, data: dict[str, Any], run: RunSoFar | None) -> Any:
        token = RUN.set(run)
        try:
            return self._program.eval(None, data)
        finally:
            RUN.reset(token)

    def evaluate_on(self, values: dict[str, Any]) -> bool | Undecided:
        """Without a run, as for `succeeds`."""
        inputs = (each for each in self.inputs if each.variable in values)
        return self.evaluate({each.variable: cut_to(each.shape, values[each.variable]) for each in inputs}, None)


class Scope(Struct, frozen=True):
    """A condition that gives a name to a value, or to each of its items, and tests `body` with it."""

    name: str
    source: Condition
    place: Read | None
    is_loop: bool
    body: Condition


def _input(variable: str, reads: list[Read]) -> Input:
    keys = dict.fromkeys(read.steps[0] if read.steps else Every.VALUE for read in reads)
    known = tuple(key for key in keys if not isinstance(key, Every))
    tools = [read.tools for read in reads if read.tools is not None]
    joins = {read.join for read in reads}
    return Input(
        variable,
        shape_of(reads),
        known if len(known) == len(keys) else None,
        frozenset().union(*tools) if len(tools) == len(reads) else None,
        joins.pop() if len(joins) == 1 else None,
    )


def compile_condition(source: str, variables: tuple[str, ...], location: Location) -> Condition:
    """Raises `InputError` for bad syntax, an unknown name, or an expression that is not true or false."""
    if len(source) > MAX_LENGTH:
        raise InputError(f"this expression has more than {MAX_LENGTH:,} characters", location, "split the rule")
    environment = environment_for(variables)
    try:
        kind = environment.compile(source).return_type()
    except RuntimeError as error:
        # The checker does not know that kinds of number mix here.
        problems = [each for each in str(error).split("ERROR: ") if _ERROR.match(each)] or [str(error)]
        if problem := next((each for each in problems if not _MIXES_NUMBERS.search(each)), None):
            raise _explained(problem, source, variables, location) from None
        kind = cel.Type.DYN
    if kind not in (cel.Type.BOOL, cel.Type.DYN):
        raise InputError(f"this expression gives a value of type {kind.name().lower()}, not true or false", location)
    tree = parse(source, environment)
    rewrite(tree, environment, location)
    condition = Condition(tree, variables)
    for read in condition.reads:
        if read.variable == "calls" and len(read.steps) > 1 and read.steps[1] not in _CALL_FIELDS:
            raise InputError(f"a call has no field `{read.steps[1]}`", location, "it has " + ", ".join(_CALL_FIELDS))
    return condition


def _explained(error: str, source: str, variables: tuple[str, ...], location: Location) -> InputError:
    bare = re.sub(r"\"[^\"]*\"|'[^']*'", '""', source)
    hint = next((hint for sign, hint in _OTHER_SYNTAX.items() if re.search(sign, bare)), "")
    if not (found := _ERROR.search(error)):
        return InputError(f"invalid expression: {_STATUS.sub('', error)}", location, hint)
    if name := _UNDECLARED.match(found[3]):
        is_function = re.search(rf"\b{name[1]}\s*\(", bare)
        hint = hint or did_you_mean(name[1], _FUNCTIONS if is_function else variables)
        if not (hint or is_function):
            hint = f"put quotes around text, and list a record under `records`; the names are: {', '.join(variables)}"
        return InputError(f"unknown {'function' if is_function else 'name'} `{name[1]}`", location, hint)
    line = source.split("\n")[max(0, int(found[1]) - 1)]
    rest = line[max(0, int(found[2]) - 1) :].strip()
    place = f"at `{rest[:30]}`" if rest else "at its end"
    return InputError(f"invalid expression, {place}: {found[3].removeprefix('Syntax error: ')}", location, hint)
