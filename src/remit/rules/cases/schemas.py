"""JSON Schemas. A schema is data: whatever it refers to, nothing is fetched and no file is opened."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

import msgspec

from remit.core.files.config import Format
from remit.core.files.yaml_tree import Node
from remit.redaction.quoting import shorten
from remit.rules.contract.spelling import meant_by

if TYPE_CHECKING:
    from jsonschema_rs import Validator

MAX_BRANCHES = 10_000

_MOST_BREACHES = 3
_NAMED_SCHEMAS = ("properties", "patternProperties", "$defs", "definitions")
_INNER_SCHEMAS = "items prefixItems contains additionalProperties allOf anyOf oneOf not if then else".split()
_KEYWORDS = [
    *_NAMED_SCHEMAS,
    *_INNER_SCHEMAS,
    *"type enum const required pattern minimum maximum exclusiveMinimum exclusiveMaximum multipleOf $ref".split(),
    *"minLength maxLength minItems maxItems uniqueItems minProperties maxProperties dependentRequired".split(),
]


class SchemaError(ValueError):
    """The schema itself cannot be used."""


def read_schema(node: Node) -> Any:
    node.mapping("a JSON Schema")
    _refuse_misspelt_keywords(node)
    schema = node.data()
    try:
        _validator(msgspec.json.encode(schema))
    except SchemaError as error:
        raise node.error(f"this JSON Schema cannot be used: {error}") from None
    return schema


def _refuse_misspelt_keywords(node: Node) -> None:
    """JSON Schema ignores a keyword that it does not know, so `requried` would demand nothing."""
    for key, value in node.content.items() if isinstance(node.content, dict) else ():
        if key not in _KEYWORDS and (meant := meant_by(key, _KEYWORDS)):
            raise value.error(f"`{key}` is not a JSON Schema keyword", f"did you mean `{meant}`?")
        if key in _NAMED_SCHEMAS and isinstance(value.content, dict):
            inner = list(value.content.values())
        else:
            inner = value.items() if key in _INNER_SCHEMAS else []
        for each in inner:
            _refuse_misspelt_keywords(each)


def breaches(value: Any, schema: Any) -> str:
    """How a value breaks a schema, in words. Empty if it does not."""
    validator = _validator(msgspec.json.encode(schema))
    if validator.is_valid(value):
        return ""
    errors = sorted(
        (".".join(map(str, error.instance_path)), shorten(error.message, 160)) for error in validator.iter_errors(value)
    )
    return " ".join(f"{path}: {message}." if path else f"{message}." for path, message in errors[:_MOST_BREACHES])


def excess_over(value: Any, schema: Any) -> dict[str, float]:
    """Each keyword of the schema that a value breaks, with its distance from a numeric limit, or 0."""
    excess: dict[str, float] = {}
    for error in _validator(msgspec.json.encode(schema)).iter_errors(value):
        keyword, limit = "/".join(map(str, error.schema_path)), getattr(error.kind, "limit", None)
        distance = abs(error.instance - limit) if isinstance(error.instance, int | float) and limit is not None else 0
        excess[keyword] = max(distance, excess.get(keyword, 0))
    return excess


@lru_cache(maxsize=1024)
def _validator(schema: bytes) -> "Validator":
    import jsonschema_rs

    try:
        root = msgspec.json.decode(schema)
        if b'"$ref"' in schema:
            _limit_branches(root)
        return jsonschema_rs.validator_for(root, retriever=_refuse)
    except RecursionError:
        raise SchemaError("it is nested too deeply") from None
    except (ValueError, jsonschema_rs.ReferencingError) as error:
        raise SchemaError(str(error).partition("\n")[0]) from None


def _limit_branches(root: Any) -> None:
    """Forty definitions that each refer twice to the next would validate one value a trillion times."""
    parts = dict(_objects(root, "#"))
    counts: dict[str, int] = {}

    def branches(pointer: str) -> int:
        if pointer in parts and pointer not in counts:
            part, counts[pointer] = parts[pointer], 1
            lists = [key for key in ("allOf", "anyOf", "oneOf") if isinstance(part.get(key), list)]
            inner = [f"{pointer}/{key}/{index}" for key in lists for index in range(len(part[key]))]
            inner += [f"{pointer}/{key}" for key in ("not", "if", "then", "else")]
            counts[pointer] += sum(map(branches, [*inner, str(part.get("$ref"))]))
        return counts.get(pointer, 0)

    if max(map(branches, parts), default=0) > MAX_BRANCHES:
        raise ValueError(f"its references give one value more than {MAX_BRANCHES:,} branches to validate")


def _objects(value: Any, pointer: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if isinstance(value, dict):
        yield pointer, value
    for key, member in value.items() if isinstance(value, dict) else enumerate(value) if type(value) is list else ():
        yield from _objects(member, f"{pointer}/{key}")


def _refuse(uri: str) -> NoReturn:
    raise ValueError("Remit never fetches a `$ref`; copy the definition into `$defs`")


JSON_SCHEMA = Format(lambda node, _: read_schema(node), {"type": "object"})
