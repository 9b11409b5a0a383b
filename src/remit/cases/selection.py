"""Chooses cases by their fields: `{risk: critical, slice: [final-sale, expired-window]}`."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from remit.cases.case import Case
from remit.contract.constraints import MISSING
from remit.files.yaml_tree import Node
from remit.model.wording import listed, some_of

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
        """What the set has instead."""
        found = {
            field: sorted({each for case in cases.values() for each in values_of(case, field)}) for field in self.fields
        }
        return "; ".join(
            f"`{field}` is one of {some_of(values, _MOST_VALUES)}" if values else f"no case has `{field}`"
            for field, values in found.items()
        )

    def __str__(self) -> str:
        return " and ".join(f"{field} is {listed(values, 'or')}" for field, values in self.fields.items())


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


def read_where(node: Node) -> Where:
    fields = {}
    for field, values in node.mapping("`where`").items():
        if not values.items():
            raise values.error(f"`{field}` needs a value")
        fields[field] = tuple(item.text(f"a value of `{field}`").strip() for item in values.items())
    if not fields:
        raise node.error("`where` is empty", "indent its fields under it, or remove it")
    return Where(fields)
