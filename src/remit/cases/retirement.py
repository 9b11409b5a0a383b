"""A case that has been taken out of its set. It stays in its file, with the day and the reason."""

from datetime import date

from msgspec import Struct

from remit.files.dates import read_date
from remit.files.yaml_tree import Node
from remit.model.location import Location


class Retirement(Struct, frozen=True):
    id: str
    effective: date
    reason: str
    location: Location


def read_retirement(case: Node) -> Retirement | None:
    """Reads no more of the case than this, since its fixture may be gone."""
    entries = case.mapping("a case")
    node = entries.get("retired")
    if node is None or node.is_null or node.data() is False or "id" not in entries:
        return None
    fields = node.mapping("`retired`", ("effective", "reason"))
    if len(fields) < 2:
        raise node.error("`retired` needs `effective` and `reason`", "`remit cases retire` writes both")
    effective = read_date(fields["effective"], "`effective`")
    return Retirement(entries["id"].text("`id`").strip(), effective, fields["reason"].text("`reason`"), case.location)
