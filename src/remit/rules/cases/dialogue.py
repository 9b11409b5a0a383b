"""A case's `user` and `persona`: who answers the agent's questions."""

from collections.abc import Mapping

from msgspec import Struct

from remit.core.files import config
from remit.core.files.config import Format, Key
from remit.core.files.yaml_tree import Node
from remit.rules.cases.expected import TEXT_RULE, TextRule
from remit.rules.contract.spelling import meant_by

DIALOGUE_FIELDS = ("user", "persona")
EXAMPLE = "for example: user: [{when: which order, say: O-104}]"


class UserEntry(Struct, frozen=True):
    """What the user says to a reply that meets `when`."""

    when: TextRule
    say: str


def _read_when(node: Node, key: str) -> TextRule:
    if isinstance(node.content, list):
        raise node.error(f"`{key}` cannot be a list", "for any of several phrases, write `when: {one_of: [...]}`")
    rule: TextRule = TEXT_RULE.read(node, key)
    return rule


_KEYS = {
    "when": Key("Words of the agent's reply.", Format(_read_when, TEXT_RULE.schema), required=True),
    "say": Key("What the user then says.", config.TEXT, required=True),
}


def _read_entry(node: Node, key: str) -> UserEntry:
    for name, value in node.content.items() if isinstance(node.content, dict) else ():
        if name not in _KEYS and value.content == "":
            raise value.error(f"YAML takes `{name}` for a key of its own", "put quotes around text that has a comma")
    return UserEntry(**config.read_keys(node, _KEYS, f"an entry of `{key}`", EXAMPLE))


_ENTRY = config.named("UserEntry", config.schema_of(_KEYS))
_IS_AN_ENTRY = {"type": "object", **config.any_of(*({"required": [key]} for key in _KEYS))}
_ENTRIES = config.list_of(Format(_read_entry, _ENTRY))
_OWN_VALUE = {"not": config.any_of(_IS_AN_ENTRY, {"type": "array", "contains": _IS_AN_ENTRY})}
USER = Format(_ENTRIES.read, config.any_of(_ENTRIES.schema, _OWN_VALUE))
PERSONA = Format(config.TEXT.read, {})


def has_entries(node: Node) -> bool:
    keys = (key for item in node.items() if isinstance(item.content, dict) for key in item.content)
    return any(key.lower() in _KEYS for key in keys)


def dialogue_field(key: str, value: Node, beside: Mapping[str, Node]) -> str | None:
    """`user` or `persona`, if this entry of a case is one. With other values, such as a name, they are a team's own."""
    name = key.lower() if key.lower() not in beside else key
    if name == "user":
        return name if value.content == [] or has_entries(value) else None
    if name == "persona":
        return name if isinstance(value.content, str) and not value.is_null and value.content.strip() else None
    if has_entries(value) and meant_by(key, ["user"]):
        raise value.error(f"unknown key `{key}` in this case", "did you mean `user`?")
    return None
