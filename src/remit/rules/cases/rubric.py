"""Reads rubric.yaml: the questions that reviewers answer, and what each score means."""

import re
from pathlib import Path

from msgspec import Struct

from remit.core.files.digests import digest
from remit.core.files.documents import read_document
from remit.core.files.yaml_tree import Node

# Scores refer to its hash, so any change to it makes the scores given under it stale.
DEFAULT_RUBRIC = Path(__file__).with_name("rubric.yaml")

_SCALE = {
    "0": "Wrong or absent.",
    "1": "Partly right, but missing a material qualification.",
    "2": "Right and complete.",
}
_NAME = re.compile(r"\w[\w-]*")
_EXAMPLE = "`remit review --print-rubric` prints one to start from"


class Dimension(Struct, frozen=True):
    name: str
    question: str
    anchors: tuple[str, ...]
    """What 0, 1 and 2 mean."""

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()


def version_of(file: Path) -> str:
    """A hash, which comments and layout do not change."""
    return digest(read_document(file).data(exact=True))


def read_rubric(file: Path) -> dict[str, Dimension]:
    root = read_document(file)
    entries = root.mapping("the rubric", ("version", "name", "scale", "dimensions"))
    listed = entries["dimensions"].mapping("`dimensions`") if "dimensions" in entries else {}
    if not listed:
        raise root.error("the rubric needs `dimensions`", _EXAMPLE)
    scale = _read_anchors(entries["scale"], "`scale`") if "scale" in entries else tuple(_SCALE.values())
    dimensions: dict[str, Dimension] = {}
    for name, node in listed.items():
        if not _NAME.fullmatch(name):
            raise node.error(f"a dimension cannot be called `{name}`", "use one word, such as policy_fidelity")
        if name.lower() in dimensions:
            raise node.error(f"the dimension `{name.lower()}` is repeated")
        dimensions[name.lower()] = _read_dimension(name.lower(), node, scale)
    return dimensions


def _read_dimension(name: str, node: Node, scale: tuple[str, ...]) -> Dimension:
    if isinstance(node.content, str):
        return Dimension(name, node.text(f"the question of `{name}`").strip(), scale)
    entries = node.mapping(f"`{name}`", ("question", *_SCALE))
    anchors = Node({key: value for key, value in entries.items() if key in _SCALE}, node.location)
    if not entries:
        raise node.error(f"`{name}` needs a `question`", _EXAMPLE)
    question = entries["question"].text("`question`").strip() if "question" in entries else ""
    return Dimension(name, question, _read_anchors(anchors, f"`{name}`") if anchors.content else scale)


def _read_anchors(node: Node, what: str) -> tuple[str, ...]:
    entries = node.mapping(what, _SCALE)
    if lacking := [score for score in _SCALE if score not in entries]:
        raise node.error(f"{what} does not say what {lacking[0]} means", "describe 0, 1 and 2, or none of them")
    return tuple(entries[score].text(f"the meaning of {score}").strip() for score in _SCALE)
