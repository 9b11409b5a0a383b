"""Exposes, revises and retires cases. Each event is recorded in the case itself, so version control shows it."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from msgspec import Struct

from remit.core.errors import InputError, did_you_mean
from remit.core.files.text import display_name
from remit.core.location import Location
from remit.release.curation.shared_traits import incident_of
from remit.rules.cases.case import Case
from remit.rules.cases.loading import CaseSet

REPLACEMENT_RULE = "a new case of the same slice and risk, from an incident that nobody has tuned on"


class CaseEdit(Struct, frozen=True):
    case: Case
    fields: dict[str, Any]


def select(cases: CaseSet, ids: Iterable[str]) -> list[Case]:
    for id in ids:
        if gone := cases.retired.get(id):
            raise InputError(f"`{id}` was retired on {gone.effective}", gone.location)
        if id not in cases:
            help = did_you_mean(id, cases)
            raise InputError(f"the set has no case `{id}`", Location(display_name(cases.folder)), help)
    return [cases[id] for id in dict.fromkeys(ids)]


def expose(cases: CaseSet, seen: list[Case], day: date, reason: str, rule: str) -> list[CaseEdit]:
    """Moves each seen case's whole incident to `regression`. Cases that leave the holdout need a replacement."""
    incidents = set(map(incident_of, seen))
    moved = [case for case in cases.values() if incident_of(case) in incidents]
    held = {incident_of(case) for case in moved if case.split == "holdout"}
    for case in seen:
        if incident_of(case) not in held and "exposed" not in case.written:
            raise InputError(f"`{case.id}` is not in the holdout, so it cannot be exposed", case.location)
    record = {"exposed": {"date": day.isoformat(), "reason": reason, "replace_with": rule}}
    return [
        CaseEdit(case, {"split": "regression"} | (record if case.split == "holdout" else {}))
        for case in moved
        if case.split != "regression" and incident_of(case) in held
    ]


def retire(cases: list[Case], effective: date, reason: str) -> list[CaseEdit]:
    return [CaseEdit(case, {"retired": {"effective": effective.isoformat(), "reason": reason}}) for case in cases]


def revise(cases: list[Case], effective: date, reason: str, values: Mapping[str, Any]) -> list[CaseEdit]:
    """`values` maps dotted field names to new values. The revision record keeps the old ones."""
    return [_revised(case, {"effective": effective.isoformat(), "reason": reason}, values) for case in cases]


def _revised(case: Case, record: dict[str, Any], values: Mapping[str, Any]) -> CaseEdit:
    data, was = dict(case.written), {}
    for field, value in values.items():
        *parents, name = field.split(".")
        if field in ("id", "split"):
            raise InputError(f"a revision cannot change `{field}`", help="retire the case or expose it")
        holder = data
        for key in parents:
            if not isinstance(inner := holder.get(key) or {}, dict):
                raise InputError(f"`{key}` of `{case.id}` is not a mapping, so `{field}` cannot be set", case.location)
            holder[key] = dict(inner)
            holder = holder[key]
        was[field], holder[name] = holder.get(name), value
    earlier = data.get("revised") or []
    data["revised"] = [*(earlier if isinstance(earlier, list) else [earlier]), record | ({"was": was} if was else {})]
    return CaseEdit(case, {key: value for key, value in data.items() if value != case.written.get(key)})


def dependents(cases: CaseSet, passage: str) -> list[Case]:
    """The cases whose answer key names the passage, a part of it, or another version of it."""
    names = "|".join(map(re.escape, sorted({passage, *cases.corpus.other_versions(passage)})))
    mention = re.compile(rf"(?<![\w-])(?:{names})(?![\w-]|\.\w)", re.IGNORECASE)
    found = [case for case in cases.values() if mention.search("\n".join(_key_of(case)))]
    if not found and passage not in cases.corpus:
        known = {*cases.corpus, *(each for case in cases.values() for each in case.controlling)}
        message = f"no case names `{passage}`, and the corpus has no such passage"
        raise InputError(message, Location(display_name(cases.folder)), did_you_mean(passage, known))
    return found


def _key_of(case: Case) -> Iterable[str]:
    yield from (*case.controlling, str(case.fixture.get("policy_id", "")), case.grading.rule)
    if expected := case.expected:
        yield from (*expected.must_cite, *expected.superseded, expected.intent)
        yield from (phrase for rule in (*expected.must_say, *expected.must_not_say) for phrase in rule.phrases)
