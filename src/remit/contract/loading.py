"""Reads a contract file, and the files that it extends."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast, get_args

from remit.contract.entries import read_requirement, read_tool, read_waiver
from remit.contract.rules import ApprovalMode, Contract
from remit.errors import InputError
from remit.files.text import StrPath, display_name, read_text
from remit.files.yaml_tree import Node, parse_yaml
from remit.model.location import Location

CONTRACT_VERSION = 1
DEFAULT_CONTRACT = Path("remit.yaml")

_SECTIONS = ("allow", "ask", "deny", "report")
_KEYS = (
    "version",
    "extends",
    *_SECTIONS,
    "approval",
    "trust_prompts",
    "report_in",
    "require",
    "words",
    "statuses",
    "waivers",
)


def load_contract(source: StrPath | Mapping[str, Any]) -> Contract:
    """Reads a contract from a YAML file, or from a mapping of the same shape.

    Raises `InputError`, with the line, for anything that it does not understand.
    """
    if isinstance(source, Mapping):
        text = json.dumps(dict(source), default=str, ensure_ascii=False, indent=1)
        root, path = parse_yaml(text, "<contract>"), Path("<contract>")
    else:
        root, path = _read(Path(source)), Path(source)
    loader = _Loader(Contract(location=Location(root.location.file)))
    loader.add(root, path, ())
    return loader.contract


def _read(path: Path) -> Node:
    return parse_yaml(read_text(path), display_name(path))


class _Loader:
    """Lists add up, and a file's settings replace those of the files that it extends."""

    def __init__(self, contract: Contract) -> None:
        self.contract = contract
        self._added: set[Path] = set()

    def add(self, root: Node, path: Path, extended_by: tuple[Path, ...]) -> None:
        if isinstance(root.content, dict) and (version := root.content.get("version")):
            _check_version(version)
        entries = root.mapping("the contract", _KEYS)
        if not entries:
            raise root.error("the contract is empty", "draft one from your logs with `remit init RUNS`")
        for parent in entries["extends"].items() if "extends" in entries else ():
            self._add_parent(parent, path, (*extended_by, path.resolve()))
        for key, node in entries.items():
            self._add_entry(key, node)

    def _add_parent(self, node: Node, child: Path, extended_by: tuple[Path, ...]) -> None:
        path = Path(os.path.normpath(child.parent / node.text("`extends`")))
        if not path.is_file():
            raise node.error(f"cannot extend `{node.content}`: there is no file {display_name(path)}")
        if path.resolve() in extended_by:
            raise node.error(f"`{node.content}` extends this contract in turn")
        if path.resolve() not in self._added:
            self._added.add(path.resolve())
            self.add(_read(path), path, extended_by)

    def _add_entry(self, key: str, node: Node) -> None:
        contract = self.contract
        if key in _SECTIONS:
            if isinstance(node.content, list):
                raise node.error(f"`{key}` must be a mapping", f"put the list under `tools`: {key}: {{tools: [...]}}")
            for tools in node.mapping(f"`{key}`", ["tools"]).values():
                getattr(contract, key).extend(read_tool(item, key) for item in tools.items())
        elif key == "approval":
            contract.approval = cast("ApprovalMode", node.choice("`approval`", get_args(ApprovalMode)))
        elif key == "trust_prompts":
            contract.trust_prompts = node.choice("`trust_prompts`", ("true", "false", "yes", "no")) in ("true", "yes")
        elif key == "report_in":
            contract.report_in = "final" if node.choice("`report_in`", ("any", "final")) == "final" else "any"
        elif key == "require":
            contract.require.extend(map(read_requirement, node.items()))
        elif key == "waivers":
            contract.waivers.extend(map(read_waiver, node.items()))
        elif key == "words":
            _add_phrases(contract.words, node, "`words`")
        elif key == "statuses":
            for field, values in node.mapping("`statuses`").items():
                _add_phrases(contract.statuses.setdefault(field, {}), values, f"the values of `{field}`")


def _add_phrases(known: dict[str, list[str]], node: Node, what: str) -> None:
    for name, phrases in node.mapping(what).items():
        known.setdefault(name, []).extend(phrase.text("a word") for phrase in phrases.items())


def _check_version(node: Node) -> None:
    if node.data() != CONTRACT_VERSION:
        raise InputError(
            f"this contract has format version {node.content}, and this Remit reads version {CONTRACT_VERSION}",
            node.location,
            "upgrade Remit, or write `version: 1`",
        )
