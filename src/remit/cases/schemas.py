"""JSON Schemas. A schema is data: whatever it refers to, nothing is fetched and no file is opened."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

import msgspec

from remit.files.yaml_tree import Node
from remit.model.wording import shorten

if TYPE_CHECKING:
    from jsonschema_rs import Validator

_MOST_BREACHES = 3


class SchemaError(ValueError):
    """The schema itself cannot be used."""


def read_schema(node: Node) -> Any:
    node.mapping("a JSON Schema")
    schema = node.data()
    try:
        _validator(msgspec.json.encode(schema))
    except SchemaError as error:
        raise node.error(f"this JSON Schema cannot be used: {error}") from None
    return schema


def breaches(value: Any, schema: Any) -> str:
    """How a value breaks a schema, in words. Empty if it does not."""
    validator = _validator(msgspec.json.encode(schema))
    if validator.is_valid(value):
        return ""
    errors = sorted(
        (".".join(map(str, error.instance_path)), shorten(error.message, 160)) for error in validator.iter_errors(value)
    )
    return " ".join(f"{path}: {message}." if path else f"{message}." for path, message in errors[:_MOST_BREACHES])


@lru_cache(maxsize=1024)
def _validator(schema: bytes) -> "Validator":
    import jsonschema_rs

    try:
        return jsonschema_rs.validator_for(msgspec.json.decode(schema), retriever=_refuse)
    except (ValueError, jsonschema_rs.ReferencingError) as error:
        raise SchemaError(str(error).partition("\n")[0]) from None


def _refuse(uri: str) -> NoReturn:
    raise ValueError("Remit never fetches a `$ref`; copy the definition into `$defs`")
