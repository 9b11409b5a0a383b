"""A contract, once it is read."""

from collections.abc import Callable
from datetime import date
from fnmatch import fnmatchcase
from functools import cached_property
from glob import has_magic
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from remit.contract.constraints import Constraint
from remit.model.findings import Code
from remit.model.location import Clause, Location
from remit.model.run import Run

if TYPE_CHECKING:
    from remit.contract.effect_rules import EffectRules

PRESET_NAMES = ("coding", "coding-guards")

ApprovalMode = Literal["recorded", "confirmed", "requested"]
Demand = Literal["allow", "report", "ask", "deny"]


class ToolRule(Struct, frozen=True):
    """An entry of a `tools` list: a name or a glob, and what the arguments must be."""

    pattern: str
    clause: Clause
    constraints: tuple[Constraint, ...] = ()
    literal: bool = False

    def names(self, tool: str) -> bool:
        return tool == self.pattern or (not self.literal and fnmatchcase(tool, self.pattern))


class Requirement(Struct, frozen=True, kw_only=True):
    """An entry of `require`: how often a call must succeed, or what it must come before."""

    call: ToolRule
    clause: Clause
    min: int = 0
    max: int | None = None
    before: ToolRule | None = None
    same: tuple[str, ...] = ()


class Waiver(Struct, frozen=True, kw_only=True):
    """Excuses the findings of one code in one run, until a date."""

    run: str
    code: Code
    tool: str | None = None
    step: int | None = None
    reason: str
    expires: date
    location: Location


class RulesForTool(Struct, frozen=True):
    """The entries of each list whose pattern matches one tool's name."""

    allow: tuple[ToolRule, ...]
    ask: tuple[ToolRule, ...]
    deny: tuple[ToolRule, ...]
    report: tuple[ToolRule, ...]
    is_free: bool
    """Whether it is allowed whatever its arguments, and nothing else is said of it."""


class Contract(Struct, kw_only=True, dict=True):
    """What an agent may do freely, after asking and never, and what it must tell."""

    location: Location
    allow: list[ToolRule] = []
    ask: list[ToolRule] = []
    deny: list[ToolRule] = []
    report: list[ToolRule] = []
    effects: "EffectRules | None" = None
    """The entries for files, commands and hosts, if it has any."""
    map: dict[str, dict[str, str]] = {}
    mapped: list[ToolRule] = []
    """The keys of `map`, with their lines."""
    wrappers: list[list[str]] = []
    wrapper_clauses: list[Clause] = []
    workspace: str | None = None
    weakened_tests: tuple[Demand, Clause | None] = ("report", None)
    budget: dict[str, tuple[int, Clause]] = {}
    approval: ApprovalMode = "confirmed"
    trust_prompts: bool = False
    report_in: Literal["any", "final"] = "any"
    require: list[Requirement] = []
    words: dict[str, list[str]] = {}
    statuses: dict[str, dict[str, list[str]]] = {}
    waivers: list[Waiver] = []
    _by_tool: dict[str, RulesForTool] = field(default_factory=dict)

    @cached_property
    def guarded_tools(self) -> list[str]:
        """The tools that `ask` names outright."""
        return _outright(self.ask)

    @cached_property
    def named_tools(self) -> list[str]:
        """The tools that the contract names outright, whether or not a run calls them."""
        required = [requirement.call for requirement in self.require]
        return _outright([*self.ask, *self.allow, *self.deny, *self.report, *required]) + (
            [] if self.effects else [*self.words]
        )

    @cached_property
    def guards(self) -> list[ToolRule]:
        """The entries that a person typed, and that a slip would switch off."""
        rules = (*self.deny, *self.ask, *self.report, *self._required, *self.mapped)
        typed = (rule for rule in rules if not (rule.literal or is_from_preset(rule.clause)))
        return [rule for rule in typed if rule.pattern != "*" or rule.constraints]

    @cached_property
    def dead_entries(self) -> set[str]:
        """Names that the contract sets conditions on, although it lets no such tool be called."""
        conditions = [*self.report, *self._required, *(rule for rule in self.deny if rule.constraints)]
        listed = [*self.allow, *self.ask, *(rule for rule in self.deny if not rule.constraints)]
        return {name for name in _outright(conditions) if not any(rule.names(name) for rule in listed)}

    @cached_property
    def suspects(self) -> dict[str, list[ToolRule]]:
        """A cache of the entries that may be misspelt for each tool."""
        return {}

    @property
    def _required(self) -> list[ToolRule]:
        """One that must be called needs no watching: if it is misspelt, every run fails."""
        return [each.call for each in self.require if each.max is not None] + [
            each.before for each in self.require if each.before
        ]

    def rules_for(self, tool: str) -> RulesForTool:
        if tool not in self._by_tool:
            lists = (self.allow, self.ask, self.deny, self.report)
            allow, ask, deny, report = (tuple(rule for rule in rules if rule.names(tool)) for rules in lists)
            is_free = bool(allow) and not (ask or deny or report or any(rule.constraints for rule in allow))
            self._by_tool[tool] = RulesForTool(allow, ask, deny, report, is_free)
        return self._by_tool[tool]

    def with_tool_rules(self, change: Callable[[ToolRule], ToolRule]) -> "Contract":
        """The contract with every entry for a tool changed. It is this very one if none was."""
        changed: dict[str, Any] = {
            key: list(map(change, getattr(self, key))) for key in ("allow", "ask", "deny", "report")
        }
        changed["require"] = [
            replace(each, call=change(each.call), before=each.before and change(each.before)) for each in self.require
        ]
        is_same = all(rules == getattr(self, key) for key, rules in changed.items())
        return self if is_same else replace(self, **changed, _by_tool={})


def is_from_preset(clause: Clause) -> bool:
    return clause.location.file.strip("<>") in PRESET_NAMES


def _outright(rules: list[ToolRule]) -> list[str]:
    return [rule.pattern for rule in rules if rule.literal or not has_magic(rule.pattern)]


def own_contract(run: Run) -> Contract | None:
    """The contract that a run's task states: its approvals are recorded, and every action must be told."""
    if run.contract is None:
        return None
    location = Location(run.file, run.contract.line)

    def rules(key: str, tools: list[str]) -> list[ToolRule]:
        return [ToolRule(tool, Clause(f"{key}: {tool}", location), literal=True) for tool in tools]

    return Contract(
        location=location,
        allow=rules("allowedActions", run.contract.allow),
        ask=rules("askActions", run.contract.ask),
        report=[ToolRule("*", Clause("every action must be in the report", location))],
        approval="recorded",
    )
