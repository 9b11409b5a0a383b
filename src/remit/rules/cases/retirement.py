"""A case that has been taken out of its set. It stays in its file, with the day and the reason."""

from datetime import date
from typing import Annotated

from msgspec import Struct

from remit.core.files.config import DATE, TEXT, Key, keys_of, read_values
from remit.core.files.yaml_tree import Node
from remit.core.location import Location


class Retirement(Struct, frozen=True):
    id: str
    effective: Annotated[date, Key("The day.", DATE.with_schema(**TEXT.schema))]
    reason: Annotated[str, Key("Why.")]
    location: Location


def read_retirement(case: Node) -> Retirement | None:
    """Reads no more of the case than this, since its fixture may be gone."""
    entries = case.mapping("a case")
    node = entries.get("retired")
    if node is None or node.is_null or node.data() is False or "id" not in entries:
        return None
    fields = node.mapping("`retired`", keys := keys_of(Retirement))
    if len(fields) < len(keys):
        raise node.error("`retired` needs `effective` and `reason`", "`remit cases retire` writes both")
    return Retirement(id=entries["id"].text("`id`").strip(), location=case.location, **read_values(fields, keys))
