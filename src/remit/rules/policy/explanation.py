"""Says why an expression was false or undecided: the values that it read, their steps, and what the log lacks."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from remit.core.errors import closest
from remit.core.wording import listed, some_of
from remit.redaction.quoting import shorten, show_call, show_value
from remit.rules.contract.constraints import MISSING
from remit.rules.expressions.expression import Condition, Scope, Undecided
from remit.rules.expressions.reads import Every, Read
from remit.rules.policy.calls import key_of
from remit.rules.policy.records import RecordTable
from remit.rules.policy.variables import TOO_COSTLY, Binding, Reached, Variables

_MOST_SENTENCES = 8
_MOST_VALUES = 5
_MOST_CALLS = 3
_MOST_ITEMS = 200
_MISMATCH = re.compile(r"No matching overloads found|Applying SELECT")
_ABSENT = re.compile(r"Key not found|No value with name|Index error|no_such_field", re.IGNORECASE)


def explain(condition: Condition, verdict: bool | Undecided, variables: Variables) -> str:
    if verdict is TOO_COSTLY:
        return f"The rule cannot be decided: {TOO_COSTLY.reason}."
    return " ".join(list(dict.fromkeys(_sentences(condition, verdict, variables)))[:_MOST_SENTENCES])


def _sentences(condition: Condition, verdict: bool | Undecided, variables: Variables) -> list[str]:
    """Only the parts that `&&` joins and that share the verdict are shown."""
    sentences: list[str] = []
    for part in condition.parts:
        notes: dict[str, None] = {}
        variables.notes = notes
        own = variables.evaluate(part)
        variables.notes = None
        if not _is_alike(own, verdict):
            continue
        if sizes := list(_large_tables(part, variables)):
            reason = [f"The rule cannot be decided: {shorten(own.reason, 200)}."] if isinstance(own, Undecided) else []
            sentences += reason + sizes
        elif narrowed := part.scope and _within(part.scope, own, variables):
            sentences += narrowed
        elif isinstance(own, Undecided):
            sentences += _why_undecided(part, own.reason, variables)
        else:
            sentences += [*_values(part, variables), *list(notes)[-_MOST_VALUES:]]
    if isinstance(verdict, Undecided) and not sentences:
        return _why_undecided(condition, verdict.reason, variables)
    return sentences


def _large_tables(condition: Condition, variables: Variables) -> Iterator[str]:
    """Showing values would walk all the records again, for each finding."""
    for each in condition.inputs:
        table = variables.records.get(each.variable)
        if table and table.source.key and each.keys is None and (size := variables.size_of(each)) > _MOST_ITEMS:
            yield f"It goes through all {size:,} records of {table.name}."


def _is_alike(one: bool | Undecided, other: bool | Undecided) -> bool:
    return one == other or (isinstance(one, Undecided) and isinstance(other, Undecided))


def _within(scope: Scope, verdict: bool | Undecided, variables: Variables) -> list[str]:
    """Explains the body of a `cel.bind`, or that of an `all` for the first item that shares its verdict."""
    if isinstance(verdict, Undecided) and "10,000" in verdict.reason:
        return []
    for binding in islice(_bindings(scope, variables), _MOST_ITEMS):
        variables.bindings[scope.name] = binding
        try:
            if _is_alike(own := variables.evaluate(scope.body), verdict):
                return _sentences(scope.body, own, variables)
        finally:
            del variables.bindings[scope.name]
    return []


def _bindings(scope: Scope, variables: Variables) -> Iterator[Binding]:
    whole = Binding(None, scope.name, None)
    if scope.place and len(reached := variables.follow(scope.place)) == 1:
        whole = Binding(reached[0].value, _label(scope.place, reached[0].keys, variables), reached[0].origin)
    elif not scope.place:
        whole.value = scope.source.value(variables.data_for(scope.source), variables)
    if not isinstance(whole.value, str | int | float | list | dict):
        return
    if not scope.is_loop:
        yield whole
    elif isinstance(whole.value, list | dict):
        has_positions = scope.place and isinstance(whole.value, list)
        for index, item in enumerate(whole.value):
            yield Binding(item, f"{whole.label}[{index}]" if has_positions else scope.name, whole.origin)


def _why_undecided(condition: Condition, reason: str, variables: Variables) -> list[str]:
    if _ABSENT.search(reason):
        return list(_absences(condition, reason, variables)) or [f"A value is missing: {shorten(reason, 160)}."]
    if _MISMATCH.search(reason):
        reason = "a value is not of the type that it needs"
    return [f"The rule cannot be decided: {shorten(reason, 200)}.", *_values(condition, variables)]


def _absences(condition: Condition, reason: str, variables: Variables) -> Iterator[str]:
    """A field that is only tested for, or that stands behind such a test, is shown only if CEL stopped at it."""
    for read in condition.reads:
        if read.variable == "calls":
            yield from _unlogged_fields(read, variables)
            continue
        for reached in variables.follow(read) if read.variable != "now" else ():
            is_a_field = reached.keys and not isinstance(reached.owner, RecordTable)
            if reached.value is MISSING and (not is_a_field or str(reached.keys[-1]) in reason):
                yield _absence(read, reached, variables)
        if (table := variables.records.get(read.variable)) and "No value" in reason:
            unlogged = (each.origin for each in table.all() if each.value is MISSING)
            if past := table.unreadable or next(unlogged, None):
                yield f"The log does not show what {past} returned."


def _unlogged_fields(read: Read, variables: Variables) -> Iterator[str]:
    field = read.steps[1] if len(read.steps) > 1 else None
    for past in variables.calls_of(read.tools) if isinstance(field, str) else ():
        if getattr(past, str(field)) is MISSING:
            yield f"The log does not show {'the arguments of' if field == 'args' else 'the result of'} {past}."
            return


def _absence(read: Read, reached: Reached, variables: Variables) -> str:
    table = variables.records.get(read.variable)
    if table and (not reached.keys or reached.owner is table):
        if reached.origin:
            return f"The log does not show what {reached.origin} returned."
        tools = listed((rule.pattern for rule in table.source.tools), "or")
        key = f" for {table.source.key} {show_value(reached.keys[0])}" if reached.keys else ""
        failed = table.failures.get(key_of(reached.keys[0]) if reached.keys else "")
        failure = f" ({failed} did not succeed)" if failed else ""
        return f"There is no {table.name}{key}: no earlier {tools} returned it{failure}."
    if not reached.keys:
        what = {"args": "the call's arguments as an object", "fixture": "a case, and so no fixture"}
        return f"The log does not hold {what.get(read.variable, 'what the agent said')}."
    *before, key = reached.keys
    owner = _label(read, before, variables) + _origin(reached)
    if reached.origin and reached.origin.ending == "negative":
        return f"{owner} is an answer of no, so its `{key}` does not count."
    fields = [each for each in reached.owner if isinstance(each, str)] if isinstance(reached.owner, dict) else []
    meant = closest(key, fields[:200], cutoff=0.8) if isinstance(key, str) and key in read.steps else None
    return f"{owner} has no {show_value(key)}." + f" Did you mean `{meant}`?" * bool(meant)


def _values(condition: Condition, variables: Variables) -> Iterator[str]:
    """A value that only serves as a key shows in the label of what it selects."""
    reads = condition.reads
    keys = {step for read in reads for step in read.steps if isinstance(step, Read)}
    for read in reads:
        if read.variable == "calls":
            yield _earlier_calls(read, variables)
        elif read.variable not in ("now", "tool") and read not in keys and not _leads_to_another(read, reads):
            yield from _values_read(read, variables)


def _leads_to_another(read: Read, reads: list[Read]) -> bool:
    others = (other for other in reads if other.is_whole and other.variable == read.variable)
    return not read.is_whole and any(other.steps[: len(read.steps)] == read.steps for other in others)


def _values_read(read: Read, variables: Variables) -> Iterator[str]:
    table = variables.records.get(read.variable)
    if read.steps[-1:] == (Every.ITEM,) and not (table and table.source.key and len(read.steps) == 1):
        yield from _collections(read, variables)
        return
    reached = variables.follow(read)
    present = [each for each in reached if each.value is not MISSING]
    if len(present) > 1 and any(isinstance(step, Every) for step in read.steps):
        pairs = zip(*(each.keys for each in present), strict=True)
        label = _label(read, [keys[0] if len(set(keys)) == 1 else ... for keys in pairs], variables)
        shown = [show_value(each.value, 40) for each in present[:_MOST_VALUES]] + [""] * (len(present) - _MOST_VALUES)
        origins = {_origin(each) for each in present}
        yield f"{label} is {some_of(shown, _MOST_VALUES)}{origins.pop() if len(origins) == 1 else ''}."
        return
    for each in reached[:_MOST_VALUES]:
        if each.value is MISSING:
            # Otherwise the verdict did not need it.
            yield from () if read.is_whole else [_absence(read, each, variables)]
        elif isinstance(each.value, dict) and len(show_value(each.value, 81)) > 80:
            keys = some_of([show_value(key, 40) for key in each.value], _MOST_VALUES)
            yield f"{_label(read, each.keys, variables)} has the keys {keys}{_origin(each)}."
        elif not isinstance(each.value, RecordTable):
            yield f"{_label(read, each.keys, variables)} is {show_value(each.value, 80)}{_origin(each)}."


def _collections(read: Read, variables: Variables) -> Iterator[str]:
    """A list or a text is shown itself if its items are read, and by its size if they are only counted."""
    for each in variables.follow(Read(read.variable, read.steps[:-1]))[:_MOST_VALUES]:
        if isinstance(each.value, list | dict | str):
            shown = f"is {show_value(list(each.value), 100)}" if read.is_whole else f"has size {len(each.value):,}"
            yield f"{_label(read, each.keys, variables)} {shown}{_origin(each)}."


def _earlier_calls(read: Read, variables: Variables) -> str:
    calls = variables.calls_of(read.tools)
    if not calls:
        return f"There is no earlier call{' of ' + listed(sorted(read.tools), 'or') if read.tools else ''}."
    endings = {"ok": "", "unknown": ", with no result"}
    shown = [
        f"{show_call(each.call, 80)} at step {each.step}{endings.get(each.ending, ', which did not succeed')}"
        for each in calls[-_MOST_CALLS:]
    ]
    return f"{'The latest of the earlier' if len(calls) > _MOST_CALLS else 'Earlier'} calls: {'; '.join(shown)}."


def _label(read: Read, keys: Any, variables: Variables) -> str:
    table = variables.records.get(read.variable)
    label = variables.bindings[read.variable].label if read.variable in variables.bindings else read.variable
    for depth, key in enumerate(keys):
        is_field = isinstance(key, str) and key == read.steps[depth] and key.isidentifier()
        if is_field and not (depth == 0 and table and table.source.key):
            label += f".{key}"
        else:
            label += f"[{'*' if key is ... else show_value(key)}]"
    return label


def _origin(reached: Reached) -> str:
    return f" (from {reached.origin})" if reached.origin else ""
