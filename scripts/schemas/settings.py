"""The files that people write, from the Structs that they are read into."""

from remit.core.files.config import Key, any_of, keys_of, list_of, named, schema_of, unread
from remit.release.gate.plan import GatePlan
from remit.rules.cases.case import FIELDS
from remit.rules.cases.expected import CHECKED_KEYS
from remit.rules.cases.retirement import Retirement
from remit.rules.contract.contract import Contract


def contract():
    return _with_definitions(schema_of(keys_of(Contract)) | {"minProperties": 1})


def gate():
    return _with_definitions(schema_of(keys_of(GatePlan)))


def cases():
    turns = Key("Another name for `request`.", FIELDS["request"].format)
    retired = unread(any_of(schema_of(keys_of(Retirement)), {"enum": [False, None]}))
    case = schema_of(FIELDS | {"turns": turns, "retired": Key("When and why it left the set.", retired)})
    # A team may add fields, but these belong under `expected`.
    case["properties"] |= dict.fromkeys(CHECKED_KEYS, False)
    case |= any_of(*({"required": [key]} for key in ("request", "turns", "retired")))
    case = named("Case", case | {"required": ["id"], "additionalProperties": True})
    wrapper = schema_of({"cases": Key("The cases.", list_of(unread(case)), required=True)})
    forms = any_of(case, {"type": "array", "items": case}, wrapper)
    return _with_definitions({"description": "A case, a list of cases, or `cases:` with a list.", **forms})


def _with_definitions(schema):
    """Replaces each part that has a title with a reference to it."""
    definitions = {}

    def visit(part):
        if isinstance(part, list):
            return list(map(visit, part))
        if not isinstance(part, dict):
            return part
        part = {key: visit(value) for key, value in part.items()}
        if isinstance(part.get("title"), str):
            definitions[title := part.pop("title")] = part
            return {"$ref": f"#/definitions/{title}"}
        return part["anyOf"][0] if list(part) == ["anyOf"] and len(part["anyOf"]) == 1 else part

    return visit(schema) | {"definitions": definitions}
