"""Reads gate.yaml: the rules that a candidate must meet."""

import re
from collections.abc import Collection
from datetime import date
from fractions import Fraction
from pathlib import Path
from typing import Literal, cast, get_args

from msgspec import Struct

from remit.cases.loading import CaseSet
from remit.cases.selection import Where, read_where
from remit.contract.spelling import meant_by
from remit.errors import InputError, closest, suggest
from remit.files.dates import read_date
from remit.files.documents import read_document
from remit.files.text import display_name
from remit.files.yaml_tree import Node
from remit.gate.judges import JudgeFloor
from remit.model.findings import Code
from remit.model.location import Clause, Location

GATE_VERSION = 1

Kind = Literal["count", "rate", "latency_ms", "cost_usd"]

CASE_COUNTS = ("new_failures", "failures", "crashes", "cases")
RANKING_METRICS = ("hit_rate", "mrr", "ndcg")

_NUMBERS = ("trials", "reviewers", "small_slice")
_KEYS = ("version", "k", "require", "checks", "judge", "refresh", *_NUMBERS)
_LIMITS = {"min": "at least", "max": "at most", "max_drop": "drops by at most", "max_rise": "rises by at most"}
_STATISTIC = re.compile(r"mean|median|max|total|p(?:100|[1-9][0-9]?(?:\.[0-9]+)?)")
_PERCENT = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,6})?) ?%")
_EXAMPLE = "for example: require: [{count: FORBIDDEN_ACTION, max: 0}, {rate: retrieval, min: 0.9}]"


class Limit(Struct, frozen=True):
    """The exact decimal that was written, so that a fall from 0.8 to 0.7 is a drop of 0.1."""

    value: Fraction
    written: str
    is_relative: bool = False


class Rule(Struct, frozen=True, kw_only=True):
    """One line of `require`."""

    kind: Kind
    subject: str
    limits: dict[str, Limit]
    min_cases: int = 1
    where: Where
    clause: Clause

    @property
    def needs_baseline(self) -> bool:
        return "max_drop" in self.limits or "max_rise" in self.limits


class Plan(Struct, frozen=True, kw_only=True):
    file: Path
    rules: list[Rule]
    checks: list[str] = []
    """The team's own, as `FILE.py` or `FILE.py:FUNCTION` within the set."""
    refresh: date | None = None
    """The day by which the holdout is to be renewed."""
    trials: int = 1
    """How many runs each case needs."""
    reviewers: int = 1
    """How many people must agree on a score."""
    judge: JudgeFloor | None = None
    """Without it, no model's score counts."""
    small_slice: int = 10
    """A slice with fewer cases is marked as too small to judge."""

    @property
    def check_paths(self) -> list[str]:
        """`checks`, as seen from the current folder."""
        return [str(self.file.parent / reference) for reference in self.checks]


def read_plan(cases: CaseSet) -> Plan:
    if not (file := cases.file("gate")):
        raise InputError("there is no gate.yaml in it", Location(display_name(cases.folder)), _EXAMPLE)
    root = read_document(file)
    entries = root.mapping("the gate", _KEYS)
    if "version" in entries and entries["version"].data() != GATE_VERSION:
        raise entries["version"].error(f"this gate has format version {entries['version'].content}", "upgrade Remit")
    if "require" not in entries or entries["require"].is_null:
        raise root.error("the gate needs `require`", _EXAMPLE)
    numbers = {key: entries[key].whole_number(f"`{key}`") for key in _NUMBERS if key in entries}
    return Plan(
        file=file,
        rules=list(map(_read_rule, entries["require"].items())),
        checks=[item.text("`checks`") for item in entries["checks"].items()] if "checks" in entries else [],
        judge=_read_floor(entries["judge"]) if "judge" in entries else None,
        refresh=read_date(entries["refresh"], "`refresh`") if "refresh" in entries else None,
        **numbers,
    )


def _read_floor(node: Node) -> JudgeFloor:
    entries = node.mapping("`judge`", ("min_kappa", "min_cases"))
    if "min_kappa" not in entries:
        raise node.error("`judge` needs `min_kappa`", "for example: judge: {min_kappa: 0.7}")
    if not 0 < entries["min_kappa"].number("`min_kappa`") <= 1:
        raise entries["min_kappa"].error("`min_kappa` must be above 0, which is chance, and at most 1")
    cases = [entries["min_cases"].whole_number("`min_cases`")] if "min_cases" in entries else []
    return JudgeFloor(Fraction(entries["min_kappa"].text("`min_kappa`")), *cases)


def _read_rule(node: Node) -> Rule:
    entries = node.mapping("a rule", (*get_args(Kind), *_LIMITS, "min_cases", "where"))
    kinds = [cast("Kind", key) for key in entries if key in get_args(Kind)]
    if len(kinds) != 1:
        raise node.error("a rule has one of `count`, `rate`, `latency_ms` and `cost_usd`", _EXAMPLE)
    kind = kinds[0]
    subject = _read_subject(kind, entries[kind])
    limits = {key: _read_limit(kind, key, entries[key]) for key in _LIMITS if key in entries}
    if not limits and "min_cases" not in entries:
        raise node.error("this rule has no limit, so it checks nothing", "add `min`, `max`, `max_drop` or `max_rise`")
    if "min" in limits and "max" in limits and limits["min"].value > limits["max"].value:
        raise node.error(f"nothing can be at least {limits['min'].written} and at most {limits['max'].written}")
    if subject in ("new_failures", "cases") and kind == "count" and limits.keys() - {"min", "max"}:
        raise node.error(f"the baseline has no count of `{subject}` to compare with", "use `min` or `max`")
    min_cases = entries["min_cases"].whole_number("`min_cases`") if "min_cases" in entries else 1
    where = read_where(entries["where"]) if "where" in entries else Where()
    demands = [f"{_LIMITS[key]} {limit.written}" for key, limit in limits.items()]
    demands += [f"on at least {min_cases} cases"] * ("min_cases" in entries)
    text = f"{kind} {subject} {', '.join(demands)}" + (f" where {where}" if where.fields else "")
    clause = Clause(text, node.location)
    return Rule(kind=kind, subject=subject, limits=limits, min_cases=min_cases, where=where, clause=clause)


def _read_subject(kind: Kind, node: Node) -> str:
    word = node.text(f"`{kind}`").strip().lower()
    if kind == "count" and word not in CASE_COUNTS:
        codes = [code for code in Code if code is not Code.GRADER_DISAGREEMENT]
        if word.upper() not in codes:
            raise node.error(f"`{node.content}` cannot be counted", suggest(word, [*CASE_COUNTS, *codes]))
        return word.upper()
    if kind in ("latency_ms", "cost_usd") and not _STATISTIC.fullmatch(word):
        raise node.error(f"`{kind}` cannot be `{word}`", "use mean, median, max, total, or a percentile such as p95")
    return word


def _read_limit(kind: Kind, key: str, node: Node) -> Limit:
    written = node.content if isinstance(node.content, str) else ""
    if (percent := _PERCENT.fullmatch(written)) and kind != "rate" and key in ("max_drop", "max_rise"):
        return Limit(Fraction(percent[1]) / 100, written, is_relative=True)
    if kind == "rate" and (percent or not 0 <= node.number(f"`{key}`") <= 1):
        raise node.error(f"`{key}` is `{written}`, and must be between 0 and 1", "for 90%, write 0.9")
    if node.number(f"`{key}`") < 0:
        raise node.error(f"`{key}` cannot be negative")
    return Limit(Fraction(written), written)


def vet(plan: Plan, cases: CaseSet, checks: Collection[str]) -> None:
    """Refuses a rule that could never be measured on this set."""
    measured = [*checks, "pass", *RANKING_METRICS]
    for rule in plan.rules:
        rule.where.refuse_slips(cases, cases.retired, rule.clause.location)
        if not rule.where.select(cases.values()):
            raise InputError(f"no case matches `where`: {rule.where}", rule.clause.location, rule.where.help(cases))
        if rule.kind == "rate" and rule.subject not in measured:
            _refuse_misspelt_dimension(rule.subject, cases)
        if rule.kind != "rate" or rule.subject in measured or rule.subject in cases.dimensions:
            continue
        # Without a rubric, the scores say which dimensions there are.
        is_near = closest(rule.subject, measured, cutoff=0.85) or meant_by(rule.subject, measured)
        if cases.dimensions or is_near or rule.subject.upper() in list(Code):
            help = suggest(rule.subject, [*measured, *cases.dimensions])
            raise InputError(
                f"`{rule.subject}` is no check, and no dimension of the rubric", rule.clause.location, help
            )


def _refuse_misspelt_dimension(dimension: str, cases: CaseSet) -> None:
    """A case whose `rubric` misspells a dimension would not be scored on it."""
    for case in cases.values():
        named = case.grading.rubric or ()
        unknown = [name for name in named if name not in cases.dimensions]
        if dimension not in named and (typed := meant_by(dimension, unknown)):
            raise InputError(f"the rubric has no dimension `{typed}`", case.location, f"did you mean `{dimension}`?")
