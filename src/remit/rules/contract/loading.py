"""Reads a contract file, and the files that it extends."""

import json
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from remit.core.errors import InputError
from remit.core.files.config import keys_of
from remit.core.files.text import StrPath, display_name, read_text
from remit.core.files.yaml_tree import MAX_DEPTH, Node, parse_yaml
from remit.core.location import ContractClause, Location
from remit.rules.contract.contract import CONTRACT_VERSION, SECTION_KEYS, Contract
from remit.rules.contract.policy_rules import check_policy_entries
from remit.rules.contract.presets import PRESET_NAMES
from remit.rules.contract.tool_rules import ToolRule, read_tool

DEFAULT_CONTRACT = Path("remit.yaml")

_PRESETS = Path(__file__).with_name("presets")
_SECTIONS = ("allow", "ask", "deny", "report")


def load_contract(source: StrPath | Mapping[str, Any]) -> Contract:
    """Reads a contract from a YAML file, or from a mapping of the same shape.

    Raises `InputError`, with the line, for anything that it does not understand.
    """
    if isinstance(source, Mapping):
        text = json.dumps(dict(source), default=str, ensure_ascii=False, indent=1)
        root, path = parse_yaml(text, "<contract>"), Path("<contract>")
    else:
        path = _preset_or(Path(source), os.fspath(source))
        root = _read(path)
    loader = _Loader(Contract(location=Location(root.location.file)))
    loader.add(root, path, ())
    contract = loader.contract
    check_policy_entries(contract.policy, contract.records, contract.succeeds)
    return contract


@cache
def coding_preset() -> Contract:
    return load_contract(_PRESETS / "coding.yaml")


def _preset_or(path: Path, name: str) -> Path:
    return _PRESETS / f"{name}.yaml" if name in PRESET_NAMES and not path.is_file() else path


def _read(path: Path) -> Node:
    return parse_yaml(read_text(path), f"<{path.stem}>" if path.parent == _PRESETS else display_name(path))


class _Loader:
    """Lists add up, and a file's settings replace those of the files that it extends."""

    def __init__(self, contract: Contract) -> None:
        self.contract = contract
        self._added: set[Path] = set()

    def add(self, root: Node, path: Path, extended_by: tuple[Path, ...]) -> None:
        if isinstance(root.content, dict) and (version := root.content.get("version")):
            _check_version(version)
        entries = root.mapping("the contract", keys_of(Contract))
        if not entries:
            raise root.error("the contract is empty", "draft one from your logs with `remit init RUNS`")
        if (parents := entries.get("extends")) and parents.is_null:
            raise parents.error("`extends` is empty", "name a preset or a file, as in `extends: coding`, or remove it")
        for parent in parents.items() if parents else ():
            self._add_parent(parent, path, (*extended_by, path.resolve()))
        if "drop" in entries:
            from remit.rules.contract.dropping import drop_entry

            for item in entries["drop"].items():
                drop_entry(self.contract, item)
        for key, node in entries.items():
            self._add_entry(key, node)

    def _add_parent(self, node: Node, child: Path, extended_by: tuple[Path, ...]) -> None:
        name = node.text("`extends`")
        path = _preset_or(Path(os.path.normpath(child.parent / name)), name)
        if not os.path.isfile(path):  # noqa: PTH113 - it never raises
            raise node.error(
                f"cannot extend `{node.content}`: there is no file {display_name(path)}",
                "the presets are `coding` and `coding-guards`",
            )
        if path.resolve() in extended_by:
            raise node.error(f"`{node.content}` extends this contract in turn")
        if len(extended_by) > MAX_DEPTH:
            raise node.error(f"contracts extend each other more than {MAX_DEPTH} levels deep")
        if path.resolve() not in self._added:
            self._added.add(path.resolve())
            self.add(_read(path), path, extended_by)

    def _add_entry(self, name: str, node: Node) -> None:
        contract, key = self.contract, keys_of(Contract)[name]
        value = key.format.read(node, name)
        if name in _SECTIONS:
            self._add_lists(name, node)
        elif name == "map":
            # A tool's effects are replaced as a whole.
            contract.map |= value
            contract.mapped += [ToolRule(tool, ContractClause(f"map: {tool}", node[tool].location)) for tool in value]
        else:
            setattr(contract, key.field, _merged(getattr(contract, key.field), value))

    def _add_lists(self, section: str, node: Node) -> None:
        if isinstance(node.content, list):
            help = f"put the list under `tools`, or under a kind of effect: {section}: {{tools: [...]}}"
            raise node.error(f"`{section}` must be a mapping", help)
        for kind, entries in node.mapping(f"`{section}`", SECTION_KEYS).items():
            if kind == "tools":
                getattr(self.contract, section).extend(read_tool(item, section) for item in entries.items())
                continue
            # Imported here, since most contracts list only tools.
            from remit.rules.contract.effect_rules import EffectRules

            rules = self.contract.effects = self.contract.effects or EffectRules()
            for item in entries.items():
                rules.add(section, kind, item)


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return old + new if isinstance(old, list) else new


def _check_version(node: Node) -> None:
    if node.data() not in (CONTRACT_VERSION, str(CONTRACT_VERSION)):
        raise InputError(
            f"this contract has format version {node.content}, and this Remit reads version {CONTRACT_VERSION}",
            node.location,
            "upgrade Remit, or write `version: 1`",
        )
