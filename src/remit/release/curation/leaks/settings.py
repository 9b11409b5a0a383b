"""A set's leaks.yaml: the model to use, and the leaks that someone has looked at and accepted."""

from datetime import date
from typing import Annotated

from msgspec import Struct

from remit.core.files import config
from remit.core.files.config import Key
from remit.core.files.documents import read_document
from remit.core.files.yaml_tree import Node
from remit.core.location import Location
from remit.release.curation.leaks.leak import Leak
from remit.release.curation.shared_traits import LeakKind
from remit.rules.cases.loading import CaseSet

NO_MODEL = "none"

_IDS = config.list_of(config.text(normalise=str.strip), frozenset)


class LeakWaiver(Struct, frozen=True, kw_only=True):
    """Accepts the leaks that match every field that it sets."""

    cases: Annotated[frozenset[str], Key("The ids of one or both cases.", _IDS)] = frozenset()
    kind: Annotated[str, Key("The kind of leak.", config.format_of(LeakKind))] = ""
    shared: Annotated[str, Key("What the cases share.", config.text(normalise=str.casefold))] = ""
    reason: Annotated[str, Key("Why it is accepted.")]
    expires: Annotated[date, Key("The last day on which it holds.")] = date.max
    location: Location

    def covers(self, leak: Leak) -> bool:
        is_shared = self.shared in ("", leak.shared.casefold())
        return is_shared and self.kind in ("", leak.kind) and self.cases.issubset(leak.ids)


class LeakSettings(Struct, frozen=True):
    models: list[str] = []
    waivers: list[LeakWaiver] = []


def read_settings(cases: CaseSet) -> LeakSettings:
    if not (file := cases.file("leaks")):
        return LeakSettings()
    entries = read_document(file).mapping(file.name, ("model", "waive"))
    names = [item.text("`model`") for item in entries["model"].items()] if "model" in entries else []
    return LeakSettings(
        models=[str(cases.folder / name) if (cases.folder / name).is_dir() else name for name in names],
        waivers=list(map(_read_waiver, entries["waive"].items())) if "waive" in entries else [],
    )


def _read_waiver(node: Node) -> LeakWaiver:
    waiver = LeakWaiver(location=node.location, **config.read_keys(node, config.keys_of(LeakWaiver), "a waiver"))
    if not (waiver.cases or waiver.kind or waiver.shared):
        raise node.error("a waiver needs `cases`, `kind` or `shared`")
    if waiver.cases and len(node["cases"].items()) > 2:
        raise node["cases"].error("a leak is between two cases", "write a waiver for each pair")
    return waiver
