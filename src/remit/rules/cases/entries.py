"""Reads one case, with the file that its fixture may name."""

import hashlib
from functools import cache
from pathlib import Path

from remit.core.files.config import read_values
from remit.core.files.dates import read_date
from remit.core.files.documents import read_document
from remit.core.files.text import display_name, read_bytes
from remit.core.files.yaml_tree import Node
from remit.rules.cases.case import FIELDS, Case
from remit.rules.cases.dialogue import DIALOGUE_FIELDS, dialogue_field
from remit.rules.cases.expected import CHECKED_KEYS
from remit.rules.cases.misspellings import refuse_misspelt_key, refuse_misspelt_scripts, refuse_misspelt_tools
from remit.rules.cases.tools import Tool, read_tools
from remit.rules.contract.constraints import MISSING

_OTHER_NAMES = {"slices": "slice", "turns": "request"}
_TAGS = ("slice", "risk", "split", "group", "origin")
_ANSWER_KEYS = {"expected", *CHECKED_KEYS} - {"schema", "handoff", "superseded"}


class CaseReader:
    """Reads the cases of one set. A fixture file that several cases share is read once."""

    def __init__(self, folder: Path, tools: dict[str, Tool]) -> None:
        self._folder = folder
        self._tools = tools
        self._read_file = cache(_read_fixture_file)

    def read(self, node: Node) -> Case:
        entries = _known_entries(node)
        for key in ("id", "request"):
            if key not in entries:
                raise node.error(f"a case needs `{key}`")
        if not entries["request"].items():
            raise entries["request"].error("`request` needs at least one turn")
        values = read_values(entries, FIELDS)
        scripts, fixture = values.pop("tools", None), values.pop("fixture", None)
        case = Case(location=node.location, tools=self._tools, written=node.data(exact=True), **values)
        case.own_lines = {key: value.location for key, value in node.mapping("a case").items() if key not in entries}
        if scripts:
            case.tools = read_tools(scripts, self._tools)
            case.own_scripts = frozenset(
                name for name, script in case.scripts.items() if script is not self._tools.get(name, Tool()).responses
            )
            refuse_misspelt_scripts(scripts, self._tools)
        if fixture:
            self._add_fixture(case, fixture)
        _refuse_unknown_fields(case, node)
        refuse_misspelt_tools(case)
        return case

    def _add_fixture(self, case: Case, node: Node) -> None:
        entries = {"file": node} if isinstance(node.content, str) else node.mapping("`fixture`")
        file = entries.get("file")
        # A coding task's fixture may well have a `file` of its own.
        if file and (file is node or "sha256" in entries or str(file.content).startswith("fixtures/")):
            beside = {key: value for key, value in entries.items() if key not in ("file", "sha256")}
            entries = self._from_file(file, entries.get("sha256")) | beside
        for key in _ANSWER_KEYS & entries.keys():
            raise entries[key].error(
                f"`{key}` is inside `fixture`, where it checks nothing", "put `expected` level with `fixture`"
            )
        case.fixture = {key: value.exactly(key) for key, value in entries.items()}
        given = {key: value for key, value in entries.items() if not value.is_null}
        case.as_of = read_date(given["as_of"], "`as_of`") if "as_of" in given else None
        case.effective = read_date(given["effective"], "`effective`") if "effective" in given else None
        case.revision = given["revision"].text("`revision`") if "revision" in given else ""

    def _from_file(self, name: Node, pin: Node | None) -> dict[str, Node]:
        path = self._folder / name.text("a fixture's file")
        if "\0" in str(path) or not path.resolve().is_relative_to(self._folder.resolve()):
            raise name.error(f"the fixture `{name.content}` lies outside the case set", "move it into fixtures/")
        if not path.is_file():
            raise name.error(
                f"there is no fixture file {display_name(path)}", "`fixture` is a mapping, or a file of the set"
            )
        entries, hashes = self._read_file(path)
        if pin and pin.text("`sha256`").lower().removeprefix("sha256:") not in hashes:
            raise pin.error(
                f"{display_name(path)} has changed since it was pinned",
                f"restore the file, or pin it again with `sha256: {hashes[0]}`",
            )
        return entries


def _read_fixture_file(path: Path) -> tuple[dict[str, Node], list[str]]:
    """Git may change a file's line endings, so it is hashed with each kind as well."""
    content = read_bytes(path)
    plain = content.replace(b"\r\n", b"\n")
    hashes = [hashlib.sha256(each).hexdigest() for each in (content, plain, plain.replace(b"\n", b"\r\n"))]
    return read_document(path).mapping("a fixture"), hashes


def _known_entries(node: Node) -> dict[str, Node]:
    written, entries = node.mapping("a case"), {}
    for key, value in written.items():
        name = _OTHER_NAMES.get(key, key)
        if name != key and name in written:
            raise value.error(f"this case has both `{key}` and `{name}`", "keep one")
        if name in FIELDS and name not in DIALOGUE_FIELDS:
            if not value.is_null and not (name in _TAGS and value.content == ""):
                entries[name] = value
        elif field := dialogue_field(key, value, written):
            entries[field] = value
        else:
            refuse_misspelt_key(key, value, written)
    return entries


def _refuse_unknown_fields(case: Case, node: Node) -> None:
    for rule in case.tool_rules():
        for constraint in rule.constraints:
            if constraint.fixture and case.value_of(constraint.fixture) is MISSING:
                raise node.error(f"`{rule.clause.text}` needs `{constraint.fixture}`, which the fixture lacks")
