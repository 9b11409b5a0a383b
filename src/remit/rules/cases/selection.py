"""Chooses cases by their fields: `{risk: critical, slice: [final-sale, expired-window]}`."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

from remit.core.errors import InputError, closest
from remit.core.files import config
from remit.core.files.yaml_tree import Node
from remit.core.location import Location
from remit.core.wording import listed, some_of
from remit.rules.cases.case import Case
from remit.rules.contract.constraints import MISSING
from remit.rules.contract.spelling import items_of, meant_by, typo_kind

_MOST_VALUES = 12


class Where(Struct, frozen=True):
    """Each field must have one of its values, in any letter case."""

    fields: dict[str, tuple[str, ...]] = {}

    def select(self, cases: Iterable[Case]) -> list[Case]:
        wanted = {field: {value.casefold() for value in values} for field, values in self.fields.items()}
        return [
            case
            for case in cases
            if not any(values.isdisjoint(values_of(case, field)) for field, values in wanted.items())
        ]

    def help(self, cases: Mapping[str, Case]) -> str:
        """A hint that lists the fields and values that the set does have."""
        found = {
            field: sorted({each for case in cases.values() for each in values_of(case, field)}) for field in self.fields
        }
        keys = sorted({key for case in cases.values() for key in (*case.written, *case.fixture)})
        for field in (field for field, values in found.items() if not values):
            if meant := closest(field, (key for key in keys if key != field), cutoff=0.7):
                return f"no case has `{field}`; did you mean `{meant}`?"
        return "; ".join(
            f"`{field}` is one of {some_of(values, _MOST_VALUES)}" if values else f"no case has `{field}`"
            for field, values in found.items()
        )

    def refuse_misspellings(self, cases: Mapping[str, Case], retired: Collection[str], location: Location) -> None:
        """A typo in the rule or in a case would leave cases out. A value that no case has yet is not a typo."""
        for field, values in self.fields.items():
            wanted = [value.casefold() for value in values]
            found = {value: case for case in cases.values() for value in values_of(case, field)}
            others = [value for value in found if value not in wanted]
            for value in (value for value in wanted if value not in found):
                if field == "id" and value in map(str.casefold, retired):
                    continue
                if meant := _value_meant(value, others, field):
                    raise InputError(f"no case has `{value}` as its `{field}`", location, f"did you mean `{meant}`?")
            for case in cases.values() if found and field != "id" else ():
                _refuse_typo_in(case, field, wanted, location)

    def __str__(self) -> str:
        return " and ".join(f"{field} is {listed(values, 'or')}" for field, values in self.fields.items())


def _value_meant(value: str, others: list[str], field: str) -> str | None:
    if listed_too := [item for item in items_of(value) if item in others]:
        return ", ".join(items_of(value)) if len(listed_too) == len(items_of(value)) or "," in value else None
    return meant_by(value, others) or (closest(value, others) if field == "id" else None)


def _refuse_typo_in(case: Case, field: str, wanted: list[str], rule: Location) -> None:
    values, help = values_of(case, field), "did you mean `{}`? The rule at {} selects by it"
    if not values and field not in case.written and (key := meant_by(field, [*case.written, *case.fixture])):
        raise InputError(f"case `{case.id}` has `{key}`, and no `{field}`", case.location, help.format(field, rule))
    for value in values if set(values).isdisjoint(wanted) else ():
        for each in wanted:
            if typo_kind(value, each) == "slip" or (each in items_of(value) and "," in value):
                meant = f"[{value}]" if "," in value else each
                raise InputError(
                    f"case `{case.id}` has the `{field}` `{value}`", case.location, help.format(meant, rule)
                )


def values_of(case: Case, field: str) -> tuple[str, ...]:
    """A field of the case, or else of its fixture, as lower-case words."""
    if field in ("slice", "slices"):
        return case.slices
    if field in ("id", "risk", "split", "group", "origin"):
        value = getattr(case, field) or None
    else:
        value = case.written[field] if field in case.written else case.value_of(field)
    values = value if isinstance(value, list) else [value]
    return tuple(str(each).casefold() for each in values if each is not MISSING and each is not None)


def _read_where(node: Node, key: str) -> Where:
    fields = {}
    for field, values in node.mapping(f"`{key}`").items():
        if not values.items():
            raise values.error(f"`{field}` needs a value")
        fields[field] = tuple(item.text(f"a value of `{field}`").strip() for item in values.items())
    if not fields:
        raise node.error(f"`{key}` is empty", "indent its fields under it, or remove it")
    return Where(fields)


_VALUES = config.list_of(config.unread({"type": ["string", "number", "boolean"]}))
WHERE = config.Format(_read_where, config.mapping_of(_VALUES).schema | {"minProperties": 1})
