"""The tools that a case offers, and what each answers."""

from typing import Any, Literal, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from remit.cases.schemas import read_schema
from remit.contract.constraints import look_up, same_value
from remit.contract.spelling import meant_by
from remit.files.yaml_tree import Node

Fault = Literal["timeout", "missing", "malformed"]

_RESPONSE_KEYS = ("returns", "fault", "when")


class Response(Struct, frozen=True, kw_only=True):
    """What a tool does when it is called: it returns a value, or has a fault."""

    returns: Any = None
    fault: Fault | None = None
    when: dict[str, Any] = {}
    """The arguments that a call must have to get this response."""

    def answers(self, arguments: dict[str, Any]) -> bool:
        return all(same_value(look_up(arguments, name), value) for name, value in self.when.items())


class Tool(Struct, frozen=True, kw_only=True):
    description: str = ""
    parameters: Any = None
    """The JSON Schema of its arguments."""
    responses: tuple[Response, ...] = ()
    """Calls take them in turn, and the last repeats. A call that fits a `when` takes only those that have one."""


def read_tools(node: Node, defaults: dict[str, Tool]) -> dict[str, Tool]:
    """`name: {returns: ...}`, `name: {fault: timeout}`, or a list of these, beside `description` and `parameters`."""
    scripts = node.mapping("`tools`").items()
    return defaults | {name: _read_tool(name, script, defaults.get(name, Tool())) for name, script in scripts}


def _read_tool(name: str, node: Node, tool: Tool) -> Tool:
    if isinstance(node.content, list):
        return replace(tool, responses=_read_responses(name, node, tool))
    entries = node.mapping(f"the tool `{name}`", ("description", "parameters", "responses", *_RESPONSE_KEYS))
    if "description" in entries:
        tool = replace(tool, description=entries["description"].text("`description`"))
    if "parameters" in entries:
        tool = replace(tool, parameters=read_schema(entries["parameters"]))
    if not entries.keys().isdisjoint(_RESPONSE_KEYS):
        if "responses" in entries:
            raise node.error(f"`{name}` has both `responses` and a response of its own", "move it into the list")
        return replace(tool, responses=(_read_response(name, node, entries, tool),))
    return (
        replace(tool, responses=_read_responses(name, entries["responses"], tool)) if "responses" in entries else tool
    )


def _read_responses(name: str, node: Node, tool: Tool) -> tuple[Response, ...]:
    what = f"a response of `{name}`"
    return tuple(_read_response(name, item, item.mapping(what, _RESPONSE_KEYS), tool) for item in node.items())


def _read_response(name: str, node: Node, entries: dict[str, Node], tool: Tool) -> Response:
    if ("returns" in entries) == ("fault" in entries):
        raise node.error(f"a response of `{name}` needs either `returns` or `fault`")
    when = entries["when"].mapping("`when`") if "when" in entries else {}
    declared = look_up(tool.parameters, "properties")
    for path, value in when.items():
        # No call would get this response, so the case would not test what it is meant to.
        argument = path if isinstance(declared, dict) and path in declared else path.partition(".")[0]
        if isinstance(declared, dict) and argument not in declared and (meant := meant_by(argument, declared)):
            raise value.error(f"`{name}` has no argument `{argument}`", f"did you mean `{meant}`?")
    return Response(
        returns=entries["returns"].data(exact=True) if "returns" in entries else None,
        fault=cast("Fault", entries["fault"].choice("`fault`", get_args(Fault))) if "fault" in entries else None,
        when={argument: value.exactly(argument) for argument, value in when.items()},
    )
