"""A set's leaks.yaml: the model to use, and the leaks that someone has looked at and accepted."""

from datetime import date
from typing import get_args

from msgspec import Struct

from remit.cases.loading import CaseSet
from remit.curation.leaks.leak import Leak
from remit.curation.ties import Kind
from remit.files.dates import read_date
from remit.files.documents import read_document
from remit.files.yaml_tree import Node
from remit.model.location import Location

NO_MODEL = "none"


class Waiver(Struct, frozen=True, kw_only=True):
    """Accepts the leaks that fit all that it states."""

    cases: frozenset[str]
    kind: str
    shared: str
    reason: str
    expires: date
    location: Location

    def covers(self, leak: Leak) -> bool:
        is_shared = self.shared in ("", leak.shared.casefold())
        return is_shared and self.kind in ("", leak.kind) and self.cases.issubset(leak.ids)


class Settings(Struct, frozen=True):
    models: list[str] = []
    waivers: list[Waiver] = []


def read_settings(cases: CaseSet) -> Settings:
    if not (file := cases.file("leaks")):
        return Settings()
    entries = read_document(file).mapping(file.name, ("model", "waive"))
    names = [item.text("`model`") for item in entries["model"].items()] if "model" in entries else []
    return Settings(
        models=[str(cases.folder / name) if (cases.folder / name).is_dir() else name for name in names],
        waivers=list(map(_read_waiver, entries["waive"].items())) if "waive" in entries else [],
    )


def _read_waiver(node: Node) -> Waiver:
    entries = node.mapping("a waiver", ("cases", "kind", "shared", "reason", "expires"))
    if "reason" not in entries:
        raise node.error("a waiver needs `reason`")
    ids = [item.text("`cases`").strip() for item in entries["cases"].items()] if "cases" in entries else []
    if not ids and entries.keys().isdisjoint(("kind", "shared")):
        raise node.error("a waiver needs `cases`, `kind` or `shared`")
    if len(ids) > 2:
        raise entries["cases"].error("a leak is between two cases", "write a waiver for each pair")
    return Waiver(
        cases=frozenset(ids),
        kind=entries["kind"].choice("`kind`", get_args(Kind)) if "kind" in entries else "",
        shared=entries["shared"].text("`shared`").casefold() if "shared" in entries else "",
        reason=entries["reason"].text("`reason`"),
        expires=read_date(entries["expires"], "`expires`") if "expires" in entries else date.max,
        location=node.location,
    )
