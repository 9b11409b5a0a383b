"""Reads gate.yaml: the rules that a candidate must meet."""

import re
from collections.abc import Collection
from datetime import date
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Literal, cast, get_args

from msgspec import Struct

from remit.checks.registry import CHECK_NAMES
from remit.core.errors import InputError, closest, suggest
from remit.core.files import config
from remit.core.files.config import Format, Key
from remit.core.files.documents import read_document
from remit.core.files.text import display_name
from remit.core.files.yaml_tree import Node
from remit.core.findings import Code
from remit.core.location import ContractClause, Location
from remit.release.scores.judges import JudgeFloor
from remit.rules.cases.case import K
from remit.rules.cases.loading import CaseSet
from remit.rules.cases.selection import WHERE, Where
from remit.rules.contract.contract import RUN_CODES
from remit.rules.contract.spelling import meant_by

GATE_VERSION = 1

RuleKind = Literal["count", "rate", "pass_k", "latency_ms", "cost_usd"]

CASE_COUNTS = ("new_failures", "failures", "crashes", "cases")
RANKING_METRICS = ("hit_rate", "mrr", "ndcg")

_LIMITS = {"min": "at least", "max": "at most", "max_drop": "drops by at most", "max_rise": "rises by at most"}
_STATISTIC = re.compile(r"mean|median|max|total|p(?:100|[1-9][0-9]?(?:\.[0-9]+)?)")
_PERCENT = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,6})?) ?%")
_EXAMPLE = "for example: require: [{count: FORBIDDEN_ACTION, max: 0}, {rate: retrieval, min: 0.9}]"
_PASS_K_EXAMPLE = "for example: {pass_k: 3, min: 0.8}"


class Limit(Struct, frozen=True):
    """The exact decimal that was written, so that a fall from 0.8 to 0.7 is a drop of 0.1."""

    value: Fraction
    written: str
    is_relative: bool = False


class GateRule(Struct, frozen=True, kw_only=True):
    """One line of `require`."""

    kind: RuleKind
    subject: str
    limits: dict[str, Limit]
    min_cases: int = 1
    where: Where
    clause: ContractClause

    @property
    def needs_baseline(self) -> bool:
        return "max_drop" in self.limits or "max_rise" in self.limits


def _read_rule(node: Node, _: str) -> GateRule:
    entries = node.mapping("a rule", _RULE_KEYS)
    kinds = [cast("RuleKind", key) for key in entries if key in get_args(RuleKind)]
    if len(kinds) != 1:
        raise node.error("a rule has one of `count`, `rate`, `pass_k`, `latency_ms` and `cost_usd`", _EXAMPLE)
    kind = kinds[0]
    values = config.read_values(entries, _RULE_KEYS)
    subject, min_cases, where = values[kind], values.get("min_cases", 1), values.get("where", Where())
    limits = {key: _read_limit(kind, key, values[key]) for key in _LIMITS if key in values}
    if not limits and "min_cases" not in entries:
        raise node.error("this rule has no limit, so it checks nothing", "add `min`, `max`, `max_drop` or `max_rise`")
    if "min" in limits and "max" in limits and limits["min"].value > limits["max"].value:
        raise node.error(f"nothing can be at least {limits['min'].written} and at most {limits['max'].written}")
    if subject in ("new_failures", "cases") and kind == "count" and limits.keys() - {"min", "max"}:
        raise node.error(f"the baseline has no count of `{subject}` to compare with", "use `min` or `max`")
    demands = [f"{_LIMITS[key]} {limit.written}" for key, limit in limits.items()]
    demands += [f"on at least {min_cases} cases"] * ("min_cases" in entries)
    measure = f"pass^{subject}" if kind == "pass_k" else f"{kind} {subject}"
    text = f"{measure} {', '.join(demands)}" + (f" where {where}" if where.fields else "")
    clause = ContractClause(text, node.location)
    return GateRule(kind=kind, subject=subject, limits=limits, min_cases=min_cases, where=where, clause=clause)


def _read_subject(node: Node, kind: str) -> str:
    word = node.text(f"`{kind}`").strip().lower()
    if kind == "count" and word not in CASE_COUNTS:
        if word.upper() not in RUN_CODES:
            raise node.error(f"`{node.content}` cannot be counted", suggest(word, [*CASE_COUNTS, *RUN_CODES]))
        return word.upper()
    if kind in ("latency_ms", "cost_usd") and not _STATISTIC.fullmatch(word):
        raise node.error(f"`{kind}` cannot be `{word}`", "use mean, median, max, total, or a percentile such as p95")
    return word


def _read_tries(node: Node, key: str) -> str:
    if type(tries := node.data()) is not int or tries < 1:
        raise node.error(f"`{key}` must be a number of tries, 1 or more", _PASS_K_EXAMPLE)
    return str(tries)


def _read_limit(kind: RuleKind, key: str, node: Node) -> Limit:
    written = node.content if isinstance(node.content, str) else ""
    is_a_share = kind in ("rate", "pass_k")
    if (percent := _PERCENT.fullmatch(written)) and not is_a_share and key in ("max_drop", "max_rise"):
        return Limit(Fraction(percent[1]) / 100, written, is_relative=True)
    if is_a_share and (percent or not 0 <= node.number(f"`{key}`") <= 1):
        raise node.error(f"`{key}` is `{written}`, and must be between 0 and 1", "for 90%, write 0.9")
    if node.number(f"`{key}`") < 0:
        raise node.error(f"`{key}` cannot be negative")
    return Limit(Fraction(written), written)


def _read_floor(node: Node, key: str) -> JudgeFloor:
    help = "for example: judge: {min_kappa: 0.7}"
    return JudgeFloor(**config.read_keys(node, config.keys_of(JudgeFloor), f"`{key}`", help))


_COUNT = Format(_read_subject, {"enum": [*RUN_CODES, *CASE_COUNTS]})
_RATES = {"enum": [*CHECK_NAMES, "pass", *RANKING_METRICS]}
_RATE = Format(_read_subject, config.any_of(_RATES, config.TEXT.schema))
_TRIES = Format(_read_tries, {"type": "integer", "minimum": 1})
_SUMMARY = Format(_read_subject, {"type": "string", "pattern": f"^(?:{_STATISTIC.pattern})$"})
_BOUND = config.unread({"type": "number", "minimum": 0})
_CHANGE = config.unread(config.any_of(_BOUND.schema, {"type": "string", "pattern": f"^{_PERCENT.pattern}$"}))
_RULE_KEYS = {
    "count": Key("Counts findings with this code, or cases.", _COUNT),
    "rate": Key("The share of cases that pass a check, or score 2 on a dimension of the rubric.", _RATE),
    "pass_k": Key("The chance that this many tries at a case all pass.", _TRIES),
    "latency_ms": Key("`mean`, `median`, `max`, `total`, or a percentile such as `p95`.", _SUMMARY),
    "cost_usd": Key("`mean`, `median`, `max`, `total`, or a percentile such as `p95`.", _SUMMARY),
    "min": Key("The least value. A rate is between 0 and 1.", _BOUND),
    "max": Key("The greatest value.", _BOUND),
    "max_drop": Key("How far it may fall from the baseline.", _CHANGE),
    "max_rise": Key("How far it may rise from the baseline.", _CHANGE),
    "min_cases": Key("The least denominator.", config.WHOLE_NUMBER),
    "where": Key("Fields of a case, each with the values that select it.", WHERE),
}
_RULE = config.schema_of(_RULE_KEYS) | config.any_of(*({"required": [key]} for key in (*_LIMITS, "min_cases")))
_RULE["oneOf"] = [{"required": [kind]} for kind in get_args(RuleKind)]
_RULES = config.list_of(Format(_read_rule, config.named("Rule", _RULE)), list).with_schema(type=["object", "array"])
_JUDGE = Format(_read_floor, config.schema_of(config.keys_of(JudgeFloor)))
_VERSION = config.DATA.with_schema(const=GATE_VERSION)


class GatePlan(Struct, frozen=True, kw_only=True):
    """The keys of gate.yaml."""

    version: Annotated[int, Key("The version of this format.", _VERSION)] = GATE_VERSION
    k: Annotated[int | None, K] = None
    rules: Annotated[list[GateRule], Key("The rules. Every one must hold.", _RULES, name="require")]
    checks: Annotated[list[str], Key("Files of your own checks, relative to the set.")] = []
    judge: Annotated[JudgeFloor | None, Key("What a model must reach before its scores count.", _JUDGE)] = None
    refresh: Annotated[date | None, Key("The day by which the holdout is to be renewed.")] = None
    trials: Annotated[int, Key("How many runs each case needs.")] = 1
    reviewers: Annotated[int, Key("How many people must agree on a score.")] = 1
    small_slice: Annotated[int, Key("A slice with fewer cases is marked as too small to judge.")] = 10

    file: Path

    @property
    def check_paths(self) -> list[str]:
        """`checks`, as seen from the current folder."""
        return [str(self.file.parent / reference) for reference in self.checks]


def read_plan(cases: CaseSet) -> GatePlan:
    if not (file := cases.file("gate")):
        raise InputError("there is no gate.yaml in it", Location(display_name(cases.folder)), _EXAMPLE)
    root = read_document(file)
    entries = root.mapping("the gate", config.keys_of(GatePlan))
    if "version" in entries and entries["version"].data() != GATE_VERSION:
        raise entries["version"].error(f"this gate has format version {entries['version'].content}", "upgrade Remit")
    if "require" not in entries or entries["require"].is_null:
        raise root.error("the gate needs `require`", _EXAMPLE)
    return GatePlan(file=file, **config.read_values(entries, config.keys_of(GatePlan)))


def validate_plan(plan: GatePlan, cases: CaseSet, checks: Collection[str]) -> None:
    """Refuses a rule that could never be measured on this set."""
    measured = [*checks, "pass", *RANKING_METRICS]
    for rule in plan.rules:
        rule.where.refuse_misspellings(cases, cases.retired, rule.clause.location)
        if not rule.where.select(cases.values()):
            raise InputError(f"no case matches `where`: {rule.where}", rule.clause.location, rule.where.help(cases))
        if rule.kind == "rate" and rule.subject not in measured:
            _refuse_misspelt_dimension(rule.subject, cases)
        if rule.kind != "rate" or rule.subject in measured or rule.subject in cases.dimensions:
            continue
        if re.fullmatch(r"pass[_^](?:k|[0-9]+)", rule.subject):
            raise InputError("`pass_k` is a measure of its own, and no `rate`", rule.clause.location, _PASS_K_EXAMPLE)
        # Without a rubric, the scores define the dimensions.
        is_near = closest(rule.subject, measured, cutoff=0.85) or meant_by(rule.subject, measured)
        if cases.dimensions or is_near or rule.subject.upper() in list(Code):
            help = suggest(rule.subject, [*measured, *cases.dimensions])
            raise InputError(
                f"`{rule.subject}` is neither a check nor a dimension of the rubric", rule.clause.location, help
            )


def _refuse_misspelt_dimension(dimension: str, cases: CaseSet) -> None:
    """A case whose `rubric` misspells a dimension would not be scored on it."""
    for case in cases.values():
        named = case.grading.rubric or ()
        unknown = [name for name in named if name not in cases.dimensions]
        if dimension not in named and (typed := meant_by(dimension, unknown)):
            raise InputError(f"the rubric has no dimension `{typed}`", case.location, f"did you mean `{dimension}`?")
