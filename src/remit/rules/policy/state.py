"""The forward pass. The audit and the guard both feed it a run's events, and ask it about a call."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from remit.core.lazy import lazy
from remit.core.run import Call, Event, Part, User
from remit.core.wording import listed
from remit.redaction.quoting import show_value
from remit.rules.contract.constraints import MISSING, look_up
from remit.rules.contract.contract import Contract
from remit.rules.contract.policy_rules import PolicyRule
from remit.rules.policy.calls import PastCall
from remit.rules.policy.order import Precedents
from remit.rules.policy.plan import plan_of
from remit.rules.policy.records import RecordTable

if TYPE_CHECKING:
    from remit.rules.expressions.expression import Condition, Undecided
    from remit.rules.policy.variables import Reached, Variables

_Problem = tuple[Literal["fail", "unknown"], str]


class Violation(Struct, frozen=True):
    rule: PolicyRule
    verdict: Literal["fail", "unknown"]
    detail: str
    """The values that broke the rule and their steps, or what the log lacks."""


class PolicyState:
    """What a run has shown so far. Adding an event costs next to nothing: results are read when a rule needs them."""

    def __init__(
        self,
        contract: Contract,
        *,
        missing: Mapping[Part, str] | None = None,
        started: str | None = None,
        fixture: Any = MISSING,
        as_of: date | None = None,
    ) -> None:
        self._contract = contract
        tables = tuple([name for name, source in contract.records.items() if source.key])
        self._plan = plan_of(tuple(contract.policy), contract.policy_variables, tables)
        self._setting = missing or {}, fixture, started, as_of
        self._events: list[Event] = []
        self.calls: list[PastCall] = []
        self._last_turn = 0
        self._times: dict[Condition, int] = {}
        """How many calls each expression that loops over the run was needed for, whether or not they were judged."""
        self._precedents: dict[tuple[PolicyRule, str], tuple[list[PastCall], Precedents]] = {}

    def add(self, event: Event) -> None:
        """Takes the run's next step. A call must have its result by now, if it ever gets one."""
        if type(event) is User:
            self._last_turn = len(self._events) + 1
        elif type(event) is Call:
            past = PastCall(len(self._events) + 1, event, self._contract.rules_for(event.tool))
            for rule in past.rules.policy if self._plan.looped else ():
                self._count(rule, event)
            for rule, key in past.rules.remembered_by:
                # `once_per` counts only the calls that its rule applied to.
                if key != "once_per" or self.applies(rule, event) is not False:
                    self._earlier(rule, key)[0].append(past)
            self.calls.append(past)
        self._events.append(event)

    def _count(self, rule: PolicyRule, call: Call) -> None:
        when, must = self._plan.when.get(rule), self._plan.must.get(rule)
        is_needed = must in self._plan.looped and self.applies(rule, call) is not False
        for condition in filter(None, (when, must if is_needed else None)):
            self._times[condition] = self._times.get(condition, 0) + 1

    def judge(self, call: Call) -> list[Violation]:
        """The rules that this call would break as the next step, or that cannot be decided. It is not added."""
        violations = []
        for rule in self._contract.rules_for(call.tool).policy:
            applies = self.applies(rule, call)
            if applies is not False and (problems := self._problems(rule, call)):
                violations.append(self._violation(rule, applies, problems))
        return violations

    def applies(self, rule: PolicyRule, call: Call) -> "bool | Undecided":
        return rule.when is None or self._evaluate(self._plan.when[rule], call)

    def values_read(self, rule: PolicyRule, call: Call) -> "list[Reached]":
        """What the rule's `must` can read at this call, and what holds those values."""
        reads = self._plan.must[rule].reads if rule.must else []
        holders = [replace(read, steps=read.steps[:length]) for read in reads for length in range(len(read.steps))]
        self._variables.call = call
        return [each for read in dict.fromkeys(reads + holders) for each in self._variables.follow(read)]

    def _violation(self, rule: PolicyRule, applies: "bool | Undecided", problems: list[_Problem]) -> Violation:
        failures = [detail for verdict, detail in problems if verdict == "fail"]
        details = failures or [detail for _, detail in problems]
        if rule.when and applies is not True:
            details.append(f"It is not known whether the rule applies. {self._explain(self._plan.when[rule], applies)}")
        return Violation(rule, "fail" if failures and applies is True else "unknown", " ".join(details).strip())

    def _problems(self, rule: PolicyRule, call: Call) -> list[_Problem]:
        problems: list[_Problem] = []
        if rule.must and (holds := self._evaluate(must := self._plan.must[rule], call)) is not True:
            problems.append(("fail" if holds is False else "unknown", self._explain(must, holds)))
        if rule.alone:
            problems += self._overlap(call)
        for key in rule.earlier_tools:
            if problem := self._out_of_order(rule, key, call):
                problems.append(problem)
        return problems

    def _overlap(self, call: Call) -> Iterator[_Problem]:
        last = self.calls[-1] if self.calls else None
        if call.concurrent:
            yield "fail", f"It was made before {last or 'an earlier call'} had returned."
        elif last and last.call.subagent == call.subagent:
            is_open = last.call.result is None and last.call.outcome == "unknown" and self._last_turn < last.step
            if is_open or call.concurrent is None:
                yield "unknown", f"The log does not show whether {last} had returned."

    def _out_of_order(self, rule: PolicyRule, key: str, call: Call) -> _Problem | None:
        precedents = self._earlier(rule, key)[1]
        earlier, same = precedents.of(call), precedents.same
        if earlier is None and key == "after":
            return (
                "fail",
                f"No earlier {listed((each.pattern for each in rule.after), 'or')} succeeded{_with(same, call)}.",
            )
        if earlier and not earlier.is_certain:
            return "unknown", f"The log does not show whether {earlier.call} succeeded{_with(same, call)}."
        if earlier and key != "after":
            return "fail", f"{earlier.call} had already succeeded{_with(same, call)}."
        return None

    def _earlier(self, rule: PolicyRule, key: str) -> tuple[list[PastCall], Precedents]:
        if (rule, key) not in self._precedents:
            calls: list[PastCall] = []
            self._precedents[rule, key] = calls, Precedents(calls, rule.once_per if key == "once_per" else rule.same)
        return self._precedents[rule, key]

    @lazy
    def _variables(self) -> "Variables":
        # Imported here, so that a policy without expressions does not load CEL.
        from remit.rules.policy.variables import Variables

        records = {name: RecordTable(name, source, self.calls) for name, source in self._contract.records.items()}
        return Variables(self._events, self.calls, records, *self._setting)

    def _evaluate(self, condition: "Condition", call: Call) -> "bool | Undecided":
        variables = self._variables
        variables.call = call
        if looped := self._plan.looped.get(condition):
            return variables.evaluate(condition, looped, self._times.get(condition, 0) + 1)
        return variables.evaluate(condition)

    def _explain(self, condition: "Condition", verdict: "bool | Undecided") -> str:
        from remit.rules.policy.explanation import explain

        return explain(condition, verdict, self._variables)


def _with(names: tuple[str, ...], call: Call) -> str:
    values = ((name, look_up(call.arguments, name)) for name in names)
    shown = [f"the same {name}" if value is MISSING else f"{name} {show_value(value)}" for name, value in values]
    return f" with {listed(shown)}" if shown else ""
