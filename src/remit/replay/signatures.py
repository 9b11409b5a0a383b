"""A backend's method as a tool: its docstring is the description, and its signature the schema."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any, get_type_hints

import msgspec
from msgspec import NODEFAULT, UNSET

from remit.replay.interface import ToolDefinition, ToolError


class ToolMethod:
    def __init__(self, name: str, method: Callable[..., Any], takes_self: bool) -> None:
        parameters = list(inspect.signature(method).parameters.values())[takes_self:]
        hints = _hints_of(method)
        takes_more = any(each.kind is each.VAR_KEYWORD for each in parameters)
        fields = [
            (each.name, hints.get(each.name, Any), NODEFAULT if each.default is each.empty else UNSET)
            for each in parameters
            if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
        ]
        self._arguments = msgspec.defstruct("_Arguments", fields, kw_only=True, forbid_unknown_fields=not takes_more)
        definitions = _with_decimals_as_numbers(msgspec.json.schema(self._arguments))["$defs"]
        schema = {key: value for key, value in definitions.pop("_Arguments").items() if key != "title"}
        self.definition = ToolDefinition(
            name, inspect.getdoc(method) or "", schema | ({"$defs": definitions} if definitions else {})
        )

    def convert(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments in the types that the method names. Ones that it cannot take are the agent's fault."""
        try:
            converted = msgspec.convert(arguments, self._arguments, strict=False)
        except msgspec.ValidationError as error:
            raise ToolError(f"bad arguments. {error}") from None
        return arguments | {
            name: value for name, value in msgspec.structs.asdict(converted).items() if value is not UNSET
        }


def _with_decimals_as_numbers(schema: Any) -> Any:
    """msgspec asks for a `Decimal` as text, but agents send amounts as numbers."""
    if isinstance(schema, list):
        return list(map(_with_decimals_as_numbers, schema))
    if not isinstance(schema, dict):
        return schema
    if schema.get("format") == "decimal":
        return {key: value for key, value in schema.items() if key != "format"} | {"type": "number"}
    return {key: _with_decimals_as_numbers(value) for key, value in schema.items()}


def _hints_of(method: Callable[..., Any]) -> dict[str, Any]:
    """Those that JSON can be converted to. Any other argument is passed as it came."""
    try:
        hints = get_type_hints(method, include_extras=True)
    except (NameError, TypeError):
        return {}
    usable = {}
    for name, hint in hints.items():
        with suppress(TypeError, NameError):
            msgspec.json.schema(hint)
            usable[name] = hint
    return usable
