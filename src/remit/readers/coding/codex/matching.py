"""Matches logged actions with the calls of a script. Codex gives them no common id."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from typing import Any

from remit.core.wording import letters_of
from remit.effects.patches import patch_effects
from remit.effects.paths_and_hosts import Workspace
from remit.readers.coding.codex.events import CodexAction
from remit.readers.coding.codex.javascript.values import UNKNOWN, is_complete
from remit.readers.coding.codex.names import AGENT_TOOLS
from remit.readers.values import text_at

Key = tuple[Hashable, ...]

# Codex applies such a patch itself, and logs a change of files in the place of a command.
_PATCH_COMMAND = re.compile(r"\s*apply_patch\s*<<\s*\S+\n(\*\*\* Begin Patch\n(?:[-+ @*].*\n|\n)*)\w+\s*")
_DECISIVE = {"exec_command": ("cmd", "workdir"), "write_stdin": ("chars",), "view_image": ("path",)}
_BY_NAME = AGENT_TOOLS | {"web_search"}


def is_logged(tool: str) -> bool:
    """Whether Codex logs an action for a call of this tool."""
    return tool in ("exec_command", "apply_patch", "view_image", *_BY_NAME) or "mcp_" in tool


def is_computed(tool: str, arguments: Any) -> bool:
    """Whether what a script's call does depends on something that is not known."""
    if not tool or arguments is UNKNOWN:
        return True
    if tool in _DECISIVE and isinstance(arguments, dict):
        return not all(is_complete(arguments.get(key)) for key in _DECISIVE[tool])
    return not is_complete(arguments)


def key_of(tool: str, arguments: Any, folder: str) -> Key:
    """What a call and its action have in common."""
    workspace = Workspace(folder)
    here = workspace.resolve(text_at(arguments, "workdir") or ".", workspace.root) if folder else "/"
    command = text_at(arguments, "cmd") if tool == "exec_command" else ""
    patch = _PATCH_COMMAND.fullmatch(command)
    if patch or tool == "apply_patch":
        text = patch[1] if patch else text_at(arguments, "input")
        effects = patch_effects(text, lambda path: workspace.resolve(path, here))
        return "apply_patch", frozenset((effect.kind, effect.target) for effect in effects)
    if tool == "exec_command":
        return tool, command, here
    if tool == "view_image":
        return tool, workspace.resolve(text_at(arguments, "path"), here)
    if tool == "write_stdin":
        return tool, text_at(arguments, "chars")
    return (tool,) if tool in _BY_NAME else (letters_of(tool), json.dumps(arguments, sort_keys=True))


def key_of_action(action: CodexAction, folder: str) -> Key:
    return key_of(action.tool, action.arguments | {"cmd": action.script} if action.script else action.arguments, folder)


class UnmatchedActions:
    """The actions not yet matched with a call, in log order."""

    def __init__(self) -> None:
        self._actions: dict[CodexAction, None] = {}
        self._by_id: dict[str, CodexAction] = {}
        self._by_key: defaultdict[Key, deque[CodexAction]] = defaultdict(deque)
        self._by_tool: defaultdict[str, deque[CodexAction]] = defaultdict(deque)

    def __iter__(self) -> Iterator[CodexAction]:
        return iter(list(self._actions))

    def add(self, action: CodexAction, key: Key) -> None:
        if (
            action.id
            and (begun := self._by_id.get(action.id))
            and begun.outcome == "unknown"
            and begun.tool == action.tool
        ):
            self._actions.pop(begun, None)
        self._actions[action] = None
        self._by_id[action.id] = action
        for queue in (self._by_key[key], self._by_tool[letters_of(action.tool)], self._by_tool[""]):
            queue.append(action)

    def claim(self, key: Key) -> CodexAction | None:
        return self._first(self._by_key[key])

    def claim_any(self, tool: str) -> CodexAction | None:
        """An empty `tool` matches any action."""
        return self._first(self._by_tool[letters_of(tool)])

    def remove(self, action: CodexAction) -> None:
        del self._actions[action]

    def _first(self, queue: deque[CodexAction]) -> CodexAction | None:
        while queue:
            if (action := queue.popleft()) in self._actions:
                self.remove(action)
                return action
        return None
