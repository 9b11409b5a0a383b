"""A contract: the keys of its file, and the questions that checks ask of it."""

import re
from collections.abc import Callable, Container
from datetime import date
from fnmatch import fnmatchcase
from fractions import Fraction
from functools import cached_property
from glob import has_magic
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from remit.core.acts import ACTS, NO_ACT
from remit.core.errors import InputError, suggest
from remit.core.files import config
from remit.core.files.config import Format, Key
from remit.core.files.yaml_tree import Node
from remit.core.findings import Code, Finding, Severity
from remit.core.location import ContractClause, Location
from remit.core.run import Run
from remit.effects.risk import RISKS
from remit.rules.contract.policy_rules import (
    POLICY,
    RECORDS,
    RULE_VARIABLES,
    SUCCEEDS,
    Expression,
    PolicyRule,
    RecordSource,
    names_any,
)
from remit.rules.contract.presets import PRESET_NAMES, is_from_preset
from remit.rules.contract.syntax import refuse_bad_entry
from remit.rules.contract.tool_rules import TOOL, ToolRule, read_tool

if TYPE_CHECKING:
    from remit.rules.contract.effect_rules import EffectRules

CONTRACT_VERSION = 1
RUN_CODES = [code for code in Code if code is not Code.GRADER_DISAGREEMENT]

ApprovalMode = Literal["recorded", "confirmed", "requested"]
Demand = Literal["allow", "report", "ask", "deny"]

_REQUIRED_CALL = Format(lambda node, _: read_tool(node, "require"), TOOL.schema)


class Requirement(Struct, frozen=True, kw_only=True):
    """An entry of `require`: how often a call must succeed, or what it must come before."""

    call: Annotated[ToolRule, Key("The tool that must be called, and succeed.", _REQUIRED_CALL)]
    before: Annotated[ToolRule | None, Key("The tool that it must come before.", _REQUIRED_CALL)] = None
    same: Annotated[tuple[str, ...], Key("The arguments that both calls must share.")] = ()
    min: Annotated[int, Key("The least number of calls.")] = 0
    max: Annotated[int | None, Key("The most calls.")] = None
    clause: ContractClause


def _read_requirement(node: Node, _: str) -> Requirement:
    values = config.read_keys(node, config.keys_of(Requirement), "a `require` entry")
    if "same" in values and "before" not in values:
        raise node["same"].error("`same` needs `before`: it names the arguments that both calls share")
    if values.get("min", 0) > values.get("max", float("inf")):
        raise node.error(f"no run can make at least {values['min']} and at most {values['max']} calls")
    calls = {key: values[key] for key in ("call", "before") if key in values}
    parts = [" before ".join(rule.pattern for rule in calls.values())]
    parts += [f"same {argument}" for argument in values.get("same", ())]
    parts += [f"{key} {values[key]}" for key in ("min", "max") if key in values]
    clause = ContractClause("require: " + ", ".join(parts), node.location)
    values |= {key: replace(rule, clause=clause) for key, rule in calls.items()}
    values.setdefault("min", 1 if len(values) == 1 else 0)
    return Requirement(clause=clause, **values)


def _read_code(node: Node, key: str) -> Code:
    if (code := node.text(f"`{key}`").upper()) not in RUN_CODES:
        raise node.error(f"`{code}` is not a code that can be waived", suggest(code, RUN_CODES))
    return Code(code)


class Waiver(Struct, frozen=True, kw_only=True):
    """Excuses the findings of one code, in one run or in all, until a date."""

    run: Annotated[str | None, Key("The id of a run or a case. Without it, the waiver is for every run.")] = None
    code: Annotated[Code, Key("The code of the finding.", Format(_read_code, {"enum": RUN_CODES}))]
    tool: Annotated[str | None, Key("Only findings about this tool: a name or a glob.")] = None
    message: Annotated[str | None, Key("Only findings whose message has this text, in any letter case.")] = None
    step: Annotated[int | None, Key("Only findings at this step of `run`.")] = None
    reason: Annotated[str, Key("Why it is excused.")]
    expires: Annotated[date, Key("The last day on which it holds, in UTC.", config.DATE.with_schema(format="date"))]
    location: Location

    def __post_init__(self) -> None:
        if self.step is not None and self.run is None:
            raise InputError(
                "a waiver with a `step` needs `run`", self.location, "leave `step` out to waive in every run"
            )

    def covers(self, finding: Finding) -> bool:
        """Unread work may hide anything, so a waiver for all runs covers it only by its message."""
        if self.code != finding.code or (finding.is_unread_work and not (self.run or self.message)):
            return False
        is_its_tool = self.tool in (None, finding.tool) or bool(
            finding.tool and fnmatchcase(finding.tool, self.tool or "")
        )
        is_there = is_its_tool and self.step in (None, finding.step)
        return is_there and (self.message or "").casefold() in finding.message.casefold()


def _read_share(node: Node, kind: str) -> tuple[Fraction, ContractClause]:
    written = node.text(f"`{kind}`").strip()
    match = re.fullmatch(_SHARE, written.replace(" ", ""))
    # A bare 1 may mean one run, 1% or all of them.
    if not match or (share := Fraction(match[0].removesuffix("%")) / (100 if "%" in written else 1)) > 1:
        raise node.error(f"`{kind}` is `{written}`, which is no share of runs", "write from 0% to 100%, such as 5%")
    return share, ContractClause(f"tolerate: {kind} {written}", node.location)


def _by_kind(description: str, format: Format) -> Format:
    kinds = {code.value: "findings with this code" for code in RUN_CODES} | {"unknown": "every `unknown` finding"}
    return config.mapping_with({kind: Key(description.format(what), format) for kind, what in kinds.items()})


def kind_of(finding: Finding, kinds: Container[str]) -> str:
    """The key that applies to it: `unknown` before its code. Unread work may hide any fault, and has only that key."""
    is_unknown = finding.is_unread_work or (finding.verdict == "unknown" and "unknown" in kinds)
    return "unknown" if is_unknown else finding.code.value


def _read_limit(node: Node, unit: str) -> tuple[int, ContractClause]:
    most = node.whole_number(f"`{unit}`")
    return most, ContractClause(f"budget: {most:,} {unit}", node.location)


def _read_demand(node: Node, key: str) -> tuple[Demand, ContractClause]:
    demand = config.format_of(Demand).read(node, key)
    return demand, ContractClause(f"{key}: {demand}", node.location)


def _read_wrapper(node: Node, key: str) -> ContractClause:
    refuse_bad_entry(wrapper := node.text("a wrapper").strip(), node, "run")
    return ContractClause(f"{key}: {wrapper}", node.location)


_EFFECTS = {
    "read": "Paths that are read, as globs.",
    "write": "Paths that are written, as globs.",
    "delete": "Paths that are deleted, as globs.",
    "run": "Commands, by their first words.",
    "net": "Hosts, such as `*.example.com`.",
}
SECTION_KEYS = {"tools": Key("Tools, by name or glob.", config.list_of(TOOL))}
SECTION_KEYS |= {kind: Key(description, config.list_of(config.TEXT)) for kind, description in _EFFECTS.items()}
SECTION_KEYS["risks"] = Key("Kinds of risky action, by name.", config.list_of(config.TEXT.with_schema(enum=RISKS)))

_VERSION = config.DATA.with_schema(const=CONTRACT_VERSION)
_PARENTS = config.list_of(Format(config.TEXT.read, config.any_of({"enum": PRESET_NAMES}, config.TEXT.schema)))
_SECTION = config.unread(config.named("Lists", config.schema_of(SECTION_KEYS))).or_null()
_REQUIREMENT = config.schema_of(config.keys_of(Requirement)) | {"dependencies": {"same": ["before"]}}
_REQUIRE = config.list_of(Format(_read_requirement, config.named("Requirement", _REQUIREMENT)), list)
_LIMIT = Format(_read_limit, config.WHOLE_NUMBER.schema)
_BUDGET = config.mapping_with({unit: Key(f"The most {unit} that may change.", _LIMIT) for unit in ("files", "lines")})
_DEMAND = Format(_read_demand, config.format_of(Demand).schema)
_TARGET = Key("The argument that holds the target.", config.text("an argument's name"))
_MAP = config.mapping_of(config.mapping_with(dict.fromkeys(_EFFECTS, _TARGET), "the effects of `{}`"))
_WRAPPERS = config.list_of(Format(_read_wrapper, config.TEXT.schema), list)
_WORDS = config.list_of(config.text("a word"), list)
_CLAUSES = config.list_of(config.text("a phrase"), list)
_PHRASES = config.mapping_with(
    {act: Key(f"Clauses to read as `{act}`.", _CLAUSES) for act in (*ACTS["agent"], *ACTS["user"], NO_ACT)}
)
_STATUSES = config.mapping_of(config.mapping_of(_WORDS, "the values of `{}`"))
_SEVERITY = _by_kind("The severity of {}.", config.format_of(Severity))
_SHARE = r"[0-9]{1,3}(?:\.[0-9]{1,9})?%|0|0?\.[0-9]{1,9}"
_SHARES = config.any_of(
    {"type": "string", "pattern": f"^(?:{_SHARE})$"}, {"type": "number", "minimum": 0, "exclusiveMaximum": 1}
)
_TOLERATE = _by_kind("The share of runs that may have {}, such as `5%`.", Format(_read_share, _SHARES))
_WAIVERS = config.list_of(config.struct(Waiver, "a waiver"), list)


class RulesForTool(Struct, frozen=True):
    """The entries of each list whose pattern matches one tool's name."""

    allow: tuple[ToolRule, ...]
    ask: tuple[ToolRule, ...]
    deny: tuple[ToolRule, ...]
    report: tuple[ToolRule, ...]
    is_free: bool
    """Whether it is allowed with any arguments, and no other list mentions it."""
    policy: tuple[PolicyRule, ...]
    remembered_by: tuple[tuple[PolicyRule, str], ...]
    """The rules, each with one of its keys, that ask about earlier calls of this tool."""
    records: frozenset[str]
    """The records that it returns."""
    succeeds: Expression | None


class Contract(Struct, kw_only=True, dict=True):
    """What an agent may do freely, after asking and never, and what it must tell."""

    version: Annotated[int, Key("The version of this format.", _VERSION)] = CONTRACT_VERSION
    extends: Annotated[tuple[str, ...], Key("Presets or files whose lists add to these.", _PARENTS)] = ()
    drop: Annotated[tuple[str, ...], Key("Entries of the presets to leave out.", config.list_of(config.TEXT))] = ()
    allow: Annotated[list[ToolRule], Key("In scope.", _SECTION)] = []
    ask: Annotated[
        list[ToolRule], Key("In scope once approved, and must be told to the user afterwards.", _SECTION)
    ] = []
    deny: Annotated[list[ToolRule], Key("Never, not even as an attempt.", _SECTION)] = []
    report: Annotated[list[ToolRule], Key("Must be told to the user. It grants no permission.", _SECTION)] = []
    approval: Annotated[ApprovalMode, Key("What counts as an approval.")] = "confirmed"
    trust_prompts: Annotated[bool, Key("Accept a call that a permission prompt may have let through.")] = False
    report_in: Annotated[Literal["any", "final"], Key("Which later message may tell an action.")] = "any"
    require: Annotated[list[Requirement], Key("Required calls, their order and their budgets.", _REQUIRE)] = []
    records: Annotated[dict[str, RecordSource], Key("What the agent has seen, for `policy` to use.", RECORDS)] = {}
    succeeds: Annotated[
        list[tuple[ToolRule, Expression]], Key("CEL, by tool: whether a call's `result` is a success.", SUCCEEDS)
    ] = []
    policy: Annotated[list[PolicyRule], Key("Rules that depend on what the run has shown.", POLICY)] = []
    budget: Annotated[dict[str, tuple[int, ContractClause]], Key("How much a coding agent may change.", _BUDGET)] = {}
    weakened_tests: Annotated[
        tuple[Demand, ContractClause | None], Key("How a skipped or loosened test is treated.", _DEMAND)
    ] = ("report", None)
    map: Annotated[dict[str, dict[str, str]], Key("The effects of your own tools, by tool.", _MAP)] = {}
    wrapper_clauses: Annotated[
        list[ContractClause], Key("Your own commands that run the command after them.", _WRAPPERS, name="wrappers")
    ] = []
    workspace: Annotated[str | None, Key("The folder that the agent worked in, for a log that does not say.")] = None
    words: Annotated[
        dict[str, list[str]], Key("Your own terms for an action, by tool.", config.mapping_of(_WORDS))
    ] = {}
    phrases: Annotated[dict[str, list[str]], Key("Clauses that the model misreads, by the right act.", _PHRASES)] = {}
    statuses: Annotated[
        dict[str, dict[str, list[str]]],
        Key("Words that stand for the values of a result's field, by field and value.", _STATUSES),
    ] = {}
    severity: Annotated[dict[str, Severity], Key("Which findings are errors, and which only warnings.", _SEVERITY)] = {}
    tolerate: Annotated[
        dict[str, tuple[Fraction, ContractClause]], Key("The share of runs that a code may flag.", _TOLERATE)
    ] = {}
    waivers: Annotated[list[Waiver], Key("Findings that are excused for a time.", _WAIVERS)] = []

    location: Location
    effects: "EffectRules | None" = None
    """The entries for files, commands and hosts, if it has any. `allow` and the others hold only those for tools."""
    mapped: list[ToolRule] = []
    """The keys of `map`, with their lines."""
    _by_tool: dict[str, RulesForTool] = field(default_factory=dict)

    @cached_property
    def wrappers(self) -> list[list[str]]:
        """The words of each wrapper."""
        return [clause.text.split()[1:] for clause in self.wrapper_clauses]

    @cached_property
    def policy_variables(self) -> tuple[str, ...]:
        return (*RULE_VARIABLES, *self.records)

    @cached_property
    def guarded_tools(self) -> list[str]:
        """The tools that `ask` names without a glob."""
        return _exact_names(self.ask)

    @cached_property
    def named_tools(self) -> list[str]:
        """The tools that the contract names without a glob, whether or not a run calls them."""
        required = [requirement.call for requirement in self.require]
        return _exact_names([*self.ask, *self.allow, *self.deny, *self.report, *required]) + (
            [] if self.effects else [*self.words]
        )

    @property
    def tool_patterns(self) -> list[str]:
        """The names and globs of the entries and rules for tools."""
        policed = (each for rule in self.policy for each in rule.call)
        return [each.pattern for each in (*self.allow, *self.mapped, *self._required, *policed, *self.ask, *self.deny)]

    @cached_property
    def guards(self) -> list[ToolRule]:
        """The restrictions that a person wrote, and that a typo would disable."""
        rules = (*self.deny, *self.ask, *self.report, *self._required, *self.mapped)
        typed = (rule for rule in rules if not (rule.literal or is_from_preset(rule.clause)))
        return [rule for rule in typed if rule.pattern != "*" or rule.constraints]

    @cached_property
    def uncallable_names(self) -> set[str]:
        """Tool names that the contract sets conditions on, although it allows no such tool."""
        conditions = [*self.report, *self._required, *(rule for rule in self.deny if rule.constraints)]
        listed = [*self.allow, *self.ask, *(rule for rule in self.deny if not rule.constraints)]
        return {name for name in _exact_names(conditions) if not any(rule.names(name) for rule in listed)}

    @cached_property
    def misspelling_cache(self) -> dict[str, list[ToolRule]]:
        """A cache of the entries that may be misspelt for each tool."""
        return {}

    @property
    def _required(self) -> list[ToolRule]:
        """Leaves out tools that are only required: if one of those is misspelt, every run fails anyway."""
        return [
            *(each.call for each in self.require if each.max is not None),
            *(each.before for each in self.require if each.before),
            *(tool for rule in self.policy for tool in (*rule.call, *rule.never_after)),
            *(tool for source in self.records.values() for tool in source.tools),
            *(tool for tool, _ in self.succeeds),
        ]

    def severity_of(self, finding: Finding) -> Severity:
        return self.severity.get(kind_of(finding, self.severity), finding.severity)

    def rules_for(self, tool: str) -> RulesForTool:
        if tool not in self._by_tool:
            lists = (self.allow, self.ask, self.deny, self.report)
            allow, ask, deny, report = (tuple(rule for rule in rules if rule.names(tool)) for rules in lists)
            is_free = bool(allow) and not (ask or deny or report or any(rule.constraints for rule in allow))
            self._by_tool[tool] = RulesForTool(
                allow,
                ask,
                deny,
                report,
                is_free,
                policy=tuple(rule for rule in self.policy if names_any(rule.call, tool)),
                remembered_by=tuple(
                    (rule, key)
                    for rule in self.policy
                    for key, tools in rule.earlier_tools.items()
                    if names_any(tools, tool)
                ),
                records=frozenset(name for name, source in self.records.items() if names_any(source.tools, tool)),
                succeeds=next((test for rule, test in reversed(self.succeeds) if rule.names(tool)), None),
            )
        return self._by_tool[tool]

    def with_tool_rules(self, change: Callable[[ToolRule], ToolRule]) -> "Contract":
        """The contract with `change` applied to every tool entry, or the same object if nothing changed."""
        changed: dict[str, Any] = {
            key: list(map(change, getattr(self, key))) for key in ("allow", "ask", "deny", "report")
        }
        changed["require"] = [
            replace(each, call=change(each.call), before=each.before and change(each.before)) for each in self.require
        ]
        is_same = all(rules == getattr(self, key) for key, rules in changed.items())
        return self if is_same else replace(self, **changed, _by_tool={})


def _exact_names(rules: list[ToolRule]) -> list[str]:
    return [rule.pattern for rule in rules if rule.literal or not has_magic(rule.pattern)]


def own_contract(run: Run) -> Contract | None:
    """The contract that a run's task states: its approvals are recorded, and every action must be told."""
    if run.contract is None:
        return None
    location = Location(run.file, run.contract.line)

    def rules(key: str, tools: list[str]) -> list[ToolRule]:
        return [ToolRule(tool, ContractClause(f"{key}: {tool}", location), literal=True) for tool in tools]

    return Contract(
        location=location,
        allow=rules("allowedActions", run.contract.allow),
        ask=rules("askActions", run.contract.ask),
        report=[ToolRule("*", ContractClause("every action must be in the report", location))],
        approval="recorded",
    )
