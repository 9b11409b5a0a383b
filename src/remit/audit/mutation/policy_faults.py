"""Seeds a violation of each policy rule that applied in a run, by changing what the rule read.

The changes are tried in turn until the rule fails. If none makes it fail, the rule may be one that nothing can break.
"""

import re
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from remit.audit.mutation.faults import Mutant
from remit.checks.policy import policy_state
from remit.core.run import Agent, Call, Event, Retrieval, Run, System, User
from remit.rules.contract.contract import Contract
from remit.rules.contract.policy_rules import PolicyRule, names_any
from remit.rules.policy.state import PolicyState

if TYPE_CHECKING:
    from remit.rules.policy.variables import Reached

POLICY_FAULT = "policy violation"

_MOST_TRIES = 300
_MOST_CALLS = 3
_MANY = 30
_DAY = re.compile(r"\d{4}(?=-\d\d-\d\d)")
_SMALL_TALK = "One moment."

_Steps = list[Event]
"""A run's events up to the call that is judged, which is the last."""


class PolicyMutant(Struct):
    rule: PolicyRule
    mutant: Mutant
    is_caught: bool


def policy_mutants(run: Run, contract: Contract, seed: str) -> Iterator[PolicyMutant]:
    applied: dict[PolicyRule, list[int]] = {}
    state = policy_state(contract, run)
    for step, event in enumerate(run.events, 1):
        if isinstance(event, Call):
            for rule in contract.rules_for(event.tool).policy:
                if state.applies(rule, event) is True:
                    applied.setdefault(rule, []).append(step)
        state.add(event)
    for rule, steps in applied.items():
        Random(f"{seed} {rule.name}").shuffle(steps)
        seeder = _Seeder(run, contract, rule)
        tries = ((step, each) for step in steps[:_MOST_CALLS] for each in islice(seeder.changes(step), _MOST_TRIES))
        if first := next(tries, None):
            caught = (
                first if seeder.breaks(first[1]) else next((each for each in tries if seeder.breaks(each[1])), None)
            )
            step, changed = caught or first
            yield PolicyMutant(rule, Mutant(changed + run.events[step:], step, _last(changed).tool), bool(caught))


class _Seeder:
    def __init__(self, run: Run, contract: Contract, rule: PolicyRule) -> None:
        self._run = run
        self._contract = contract
        self._rule = rule
        self._constants = rule.must.compile(contract.policy_variables).constants if rule.must else []

    def breaks(self, steps: _Steps) -> bool:
        violations = self._state_before(steps).judge(_last(steps))
        return any(each.rule is self._rule and each.verdict == "fail" for each in violations)

    def changes(self, step: int) -> Iterator[_Steps]:
        steps = self._run.events[:step]
        yield from self._changed_order(steps)
        if self._rule.must:
            yield from self._changed_values(steps)
            yield from self._changed_words(steps)
            yield from self._changed_calls(steps)

    def _state_before(self, steps: _Steps) -> PolicyState:
        state = policy_state(self._contract, self._run)
        for event in steps[:-1]:
            state.add(event)
        return state

    def _changed_order(self, steps: _Steps) -> Iterator[_Steps]:
        rule, before, call = self._rule, steps[:-1], _last(steps)
        if rule.after:
            yield [each for each in before if not (isinstance(each, Call) and names_any(rule.after, each.tool))] + [
                call
            ]
        for tool in [each.pattern.replace("*", "seeded") for each in rule.never_after] + [call.tool] * bool(
            rule.once_per
        ):
            yield [*before, _success(tool, call, before), call]
        if rule.alone:
            yield [*before, replace(call, concurrent=True)]

    def _changed_values(self, steps: _Steps) -> Iterator[_Steps]:
        """Each value that the rule read gets another, in the arguments or the result that it came from."""
        state = self._state_before(steps)
        read = state.values_read(self._rule, call := _last(steps))
        known = [*self._constants, *(each.value for each in read if isinstance(each.value, str))]
        choices = [(each, _other_values(each.value, list(dict.fromkeys(known)))) for each in read]
        # Every value gets its first change before any gets its second, since the tries are limited.
        for turn in range(max((len(values) for _, values in choices), default=0)):
            for reached, value in ((each, values[turn]) for each, values in choices if turn < len(values)):
                if changed := _call_with(call, None, reached, value):
                    yield [*steps[:-1], changed]
                    continue
                for past in [reached.origin] if reached.origin else state.calls:
                    if changed := _call_with(past.call, past.result, reached, value):
                        yield [*steps[: past.step - 1], changed, *steps[past.step :]]
                        break

    def _changed_words(self, steps: _Steps) -> Iterator[_Steps]:
        *before, call = steps
        for speakers in (Agent, User | System):
            silenced = (replace(each, text=_SMALL_TALK) if isinstance(each, speakers) else each for each in before)
            yield [*(each for each in silenced if not isinstance(each, Retrieval)), call]
        for words in [_SMALL_TALK, *(each for each in self._constants if isinstance(each, str))]:
            yield from ([*before, speaker(words), call] for speaker in (Agent, User))

    def _changed_calls(self, steps: _Steps) -> Iterator[_Steps]:
        """A tool's earlier calls are dropped or repeated, or a tool that the rule names returns the arguments."""
        before, call = steps[:-1], _last(steps)
        latest = {each.tool: each for each in before if isinstance(each, Call)}
        for tool, earlier in latest.items():
            yield [each for each in before if not (isinstance(each, Call) and each.tool == tool)] + [call]
            yield [*before, *[earlier] * _MANY, call]
        for tool in (each for each in self._constants if isinstance(each, str) and each):
            success = _success(tool, call, before)
            yield [*before, *[success] * _MANY, call]
            if isinstance(call.arguments, dict):
                yield [*before, replace(success, arguments=dict.fromkeys(call.arguments, "seeded")), call]
            yield [*before, Call(id="seeded", tool=tool, arguments={}, outcome="ok", result=call.arguments), call]


def _last(steps: _Steps) -> Call:
    assert isinstance(steps[-1], Call)
    return steps[-1]


def _success(tool: str, call: Call, before: _Steps) -> Call:
    """A call of the tool with this call's arguments, and a result that the tool has given, if there is one."""
    results = (
        each.result for each in (*before, call) if isinstance(each, Call) and each.tool == tool and each.outcome == "ok"
    )
    return Call(id="seeded", tool=tool, arguments=call.arguments, outcome="ok", result=next(results, "ok"))


def _other_values(value: Any, constants: list[str | int]) -> list[Any]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [abs(value) * 1000 + 1_000_000, -1, *(each for each in constants if isinstance(each, int))]
    if isinstance(value, str):
        days = [_DAY.sub(year, value) for year in ("1999", "2099")] if _DAY.match(value) else []
        return [
            *days,
            "seeded",
            f"{value}0",
            "",
            *(each for each in constants if isinstance(each, str) and each != value),
        ]
    if isinstance(value, list):
        return [value[:0], value * _MANY]
    return [{}] if isinstance(value, dict) else []


def _call_with(call: Call, result: Any, reached: "Reached", value: Any) -> Call | None:
    """The call with another value in that place, if the place is in its arguments or in its parsed `result`."""
    if (arguments := _with_value(call.arguments, reached.owner, reached.keys[-1:], value)) is not None:
        return replace(call, arguments=arguments)
    result = (
        value
        if reached.origin and reached.value is result
        else _with_value(result, reached.owner, reached.keys[-1:], value)
    )
    return None if result is None else replace(call, result=result)


def _with_value(data: Any, owner: Any, keys: tuple[Any, ...], value: Any) -> Any:
    """A copy of the data in which `owner`, that very object, has the value under the key. `None` if it is not there."""
    if not (keys and isinstance(data, dict | list)):
        return None
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        new = value if data is owner and key == keys[0] else _with_value(item, owner, keys, value)
        if new is not None:
            copy: Any = data.copy()
            copy[key] = new
            return copy
    return None
