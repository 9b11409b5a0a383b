"""What a coding agent's own tools do, from the `tools.toml` beside its reader.

Each is described as a tool of `tool_names`, or by a bare job. That holds only in the agent's logs, since another
agent's `create` or `send_message` may do anything.
"""

from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from remit.core.run import Call
from remit.effects.tool_names import KNOWN_TOOLS

_AGENTS = Path(__file__).parents[1] / "readers" / "coding"


class _Tool(Struct, forbid_unknown_fields=True):
    like: str
    arguments: dict[str, str] = {}
    """For an argument of that tool, the one that holds it here. A dot leads into an object, or into each of a list."""
    keys: dict[str, str] = {}
    """How it spells the keys that it types."""
    when: dict[str, "_Tool"] = {}
    """What it is instead, if this argument is set."""


class _Table(Struct, forbid_unknown_fields=True):
    harmless: str = ""
    """The tools that touch no file and run nothing, whatever their arguments hold."""
    tools: dict[str, str | _Tool] = {}


class AgentTools:
    def __init__(self, table: _Table) -> None:
        self.harmless = frozenset(table.harmless.split())
        self._tools = {name: _Tool(tool) if isinstance(tool, str) else tool for name, tool in table.tools.items()}

    def usual_name(self, tool: str) -> str:
        return self._tools[tool].like if tool in self._tools else tool

    def knows(self, tool: str) -> bool:
        return tool in KNOWN_TOOLS or tool in self._tools or tool in self.harmless

    def usual_call(self, call: Call) -> Call:
        """The same call, as a tool of `tool_names` would have been given it."""
        if not (tool := self._tools.get(call.tool)):
            return call
        arguments = call.arguments
        if isinstance(arguments, dict):
            tool = next((other for name, other in tool.when.items() if _is_set(arguments.get(name))), tool)
            found = {name: _value_at(arguments, path) for name, path in tool.arguments.items()}
            arguments = arguments | {name: value for name, value in found.items() if value is not None}
            for spelling, key in tool.keys.items() if isinstance(arguments.get("chars"), str) else ():
                arguments["chars"] = arguments["chars"].replace(spelling, key)
        return msgspec.structs.replace(call, tool=tool.like, arguments=arguments)


@lru_cache(64)
def tools_of(harness: str | None) -> AgentTools:
    """Empty for a run that no known agent made."""
    folder = (harness or "").replace("-", "_")
    path = _AGENTS / folder / "tools.toml"
    is_known = folder.isidentifier() and len(folder) < 100 and path.is_file()
    return AgentTools(msgspec.toml.decode(path.read_bytes(), type=_Table) if is_known else _Table())


def _is_set(value: Any) -> bool:
    """Some models write a flag as text."""
    return bool(value) and str(value).lower() != "false"


def _value_at(value: Any, path: str) -> Any:
    name, _, rest = path.partition(".")
    if isinstance(value, list):
        return [_value_at(each, path) if isinstance(each, dict) else each for each in value]
    found = value.get(name) if isinstance(value, dict) else None
    return _value_at(found, rest) if rest else found
