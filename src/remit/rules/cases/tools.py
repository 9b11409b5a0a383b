"""The tools that a case offers, and what each answers."""

from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from remit.core.files import config
from remit.core.files.config import Format, Key
from remit.core.files.yaml_tree import Node
from remit.rules.cases.schemas import JSON_SCHEMA
from remit.rules.contract.constraints import look_up, same_value
from remit.rules.contract.spelling import meant_by

Fault = Literal["timeout", "missing", "malformed"]

_ARGUMENTS = Format(config.mapping_of(Format(Node.exactly, {})).read, {"type": "object"})


class Response(Struct, frozen=True, kw_only=True):
    """What a tool does when it is called: it returns a value, or has a fault."""

    returns: Annotated[Any, Key("What it returns.")] = None
    fault: Annotated[Fault | None, Key("How it fails instead.")] = None
    when: Annotated[dict[str, Any], Key("The arguments that a call must have to get this.", _ARGUMENTS)] = {}

    def answers(self, arguments: dict[str, Any]) -> bool:
        return all(same_value(look_up(arguments, name), value) for name, value in self.when.items())


_RESPONSE_KEYS = config.keys_of(Response)
_RETURNS_OR_FAULT = {"oneOf": [{"required": ["returns"]}, {"required": ["fault"]}]}
_RESPONSE = config.named("Response", config.schema_of(_RESPONSE_KEYS) | _RETURNS_OR_FAULT)
_RESPONSES = config.list_of(config.unread(_RESPONSE))


class Tool(Struct, frozen=True, kw_only=True):
    description: Annotated[str, Key("What the agent is told about it.")] = ""
    parameters: Annotated[Any, Key("The JSON Schema of its arguments.", JSON_SCHEMA)] = None
    responses: Annotated[tuple[Response, ...], Key("Taken in turn. The last repeats.", _RESPONSES)] = ()
    """A call that matches a `when` gets only the responses that have one."""


_TOOL_KEYS = config.keys_of(Tool) | _RESPONSE_KEYS
_SCRIPT = config.any_of(config.schema_of(_TOOL_KEYS), {"type": "array", "items": _RESPONSE}, config.NULL)
TOOLS = config.unread({"type": "object", "additionalProperties": config.named("Script", _SCRIPT)}).or_null()


def read_tools(node: Node, defaults: dict[str, Tool]) -> dict[str, Tool]:
    """`name: {returns: ...}`, `name: {fault: timeout}`, or a list of these, beside `description` and `parameters`."""
    scripts = node.mapping("`tools`").items()
    return defaults | {name: _read_tool(name, script, defaults.get(name, Tool())) for name, script in scripts}


def _read_tool(name: str, node: Node, tool: Tool) -> Tool:
    if isinstance(node.content, list):
        return replace(tool, responses=tuple(_read_response(name, item, tool) for item in node.content))
    entries = node.mapping(f"the tool `{name}`", _TOOL_KEYS)
    values = config.read_values(entries, config.keys_of(Tool))
    responses = values.pop("responses", None)
    tool = replace(tool, **values)
    if own := {key: value for key, value in entries.items() if key in _RESPONSE_KEYS}:
        if responses is not None:
            raise node.error(f"`{name}` has both `responses` and a response of its own", "move it into the list")
        responses = [Node(own, node.location)]
    return tool if responses is None else _read_tool(name, Node(list(responses), node.location), tool)


def _read_response(name: str, node: Node, tool: Tool) -> Response:
    entries = node.mapping(f"a response of `{name}`", _RESPONSE_KEYS)
    if ("returns" in entries) == ("fault" in entries):
        raise node.error(f"a response of `{name}` needs either `returns` or `fault`")
    when = entries["when"].mapping("`when`") if "when" in entries else {}
    declared = look_up(tool.parameters, "properties")
    for path, value in when.items():
        # No call would get this response, so the case would not test what it is meant to.
        argument = path if isinstance(declared, dict) and path in declared else path.partition(".")[0]
        if isinstance(declared, dict) and argument not in declared and (meant := meant_by(argument, declared)):
            raise value.error(f"`{name}` has no argument `{argument}`", f"did you mean `{meant}`?")
    return Response(**config.read_values(entries, _RESPONSE_KEYS))
