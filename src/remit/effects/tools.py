"""What a call of a known or mapped tool does, read from its arguments."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct

from remit.effects.effect import UNKNOWN, Edit, Effect, unreadable
from remit.effects.names import KNOWN_TOOLS, PLANNING_TOOLS
from remit.effects.patches import patch_effects
from remit.effects.places import Resolve, host_of

Fields = dict[str, Any]
ToolMap = Mapping[str, Mapping[str, str]]
"""A team's own tools: for each, the argument that holds the target of each kind of effect."""

_PATH_KEYS = ("file_path", "path", "absolute_path", "notebook_path", "filePath", "dir_path", "uri")
_NO_FILE = re.compile(r">\s*(?:\$null|nul)\b", re.IGNORECASE)
_URL = re.compile(r"https?://[^\s<>\"')\]]+")


class Script(Struct, frozen=True):
    """A call of a shell tool."""

    text: str
    folder: str = ""
    keeps_folder: bool = False
    """Whether the next call starts where this one ends."""

    def as_bash(self, tool: str, is_windows: bool) -> str:
        """PowerShell is read as if it were Bash, which will do for its simple commands."""
        if tool == "PowerShell" or (is_windows and not self.keeps_folder):
            return _NO_FILE.sub(">/dev/null", self.text).replace("\\", "/")
        return self.text


def _text(fields: Fields, *keys: str) -> str:
    return next((fields[key] for key in keys if isinstance(fields.get(key), str) and fields[key]), "")


def _path(fields: Fields, resolve: Resolve, default: str = UNKNOWN) -> str:
    return resolve(_text(fields, *_PATH_KEYS) or default)


def _objects(value: Any) -> list[Fields]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _texts(value: Any) -> list[str]:
    return [each if isinstance(each, str) else UNKNOWN for each in (value if isinstance(value, list) else [value])]


def _read(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    yield Effect("read", _path(fields, resolve))


def _read_many(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    return (Effect("read", resolve(path)) for path in _texts(fields.get("paths") or fields.get("include")))


def _list(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    yield Effect("read", _path(fields, resolve, "."), is_glance=True)


def _search(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    folder, glob = _path(fields, resolve, "."), _text(fields, "glob", "include", "include_pattern")
    yield Effect("read", resolve(f"{folder}/**/{glob}") if glob and not glob.startswith("!") else folder)


def _write(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    content = _text(fields, "content", "file_text")
    yield Effect("write", _path(fields, resolve), edits=(Edit("", content),), is_whole=True)


def _edit(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    edits = (
        Edit(_text(each, "old_string", "old_str"), _text(each, "new_string", "new_str", "new_source"))
        for each in _objects(fields.get("edits")) or [fields]
    )
    yield Effect("write", _path(fields, resolve), edits=tuple(edits))


def _use_editor(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    return {"view": _read, "create": _write}.get(_text(fields, "command"), _edit)(fields, resolve)


def _patch(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    patch = _text(fields, "input", "patch")
    yield from patch_effects(patch, resolve)
    if "*** End Patch" not in patch and "\n+++ " not in patch:
        yield Effect("write", UNKNOWN, note="The patch has no end; it may have been cut off.")


def _change_files(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    for change in _objects(fields.get("changes")) or [{}]:
        kind: Literal["write", "delete"] = "delete" if change.get("kind") == "delete" else "write"
        yield Effect(kind, _path(change, resolve), is_new=change.get("kind") == "add")


def _fetch(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    urls = [url] if (url := _text(fields, "url")) else _URL.findall(_text(fields, "prompt"))
    return (Effect("net", host_of(url)) for url in urls or [UNKNOWN])


def _search_web(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    """A search goes to the harness's own provider. Only a page that it opens has a host of the agent's choice."""
    return _fetch(fields, resolve) if _text(fields, "url") else iter(())


_READERS = {
    "read": _read,
    "read many": _read_many,
    "list": _list,
    "search": _search,
    "write": _write,
    "edit": _edit,
    "editor": _use_editor,
    "patch": _patch,
    "changes": _change_files,
    "fetch": _fetch,
    "web search": _search_web,
}


def read_call(tool: str, arguments: Any, mapped: ToolMap, resolve: Resolve) -> list[Effect | Script]:
    """For a tool that is known or mapped."""
    if tool in PLANNING_TOOLS and tool not in mapped:
        return []
    if tool == "apply_patch" and isinstance(arguments, str):
        arguments = {"input": arguments}
    if not isinstance(arguments, dict):
        return [unreadable("The arguments are not a JSON object; they may have been cut off.")]
    if tool in mapped:
        return list(_mapped(mapped[tool], arguments, resolve))
    job = KNOWN_TOOLS[tool]
    return [_script(tool, arguments)] if job == "shell" else list(_READERS[job](arguments, resolve))


def _script(tool: str, fields: Fields) -> Script | Effect:
    fields = fields["action"] if isinstance(fields.get("action"), dict) else fields
    command = fields.get("command", fields.get("cmd"))
    if not isinstance(command, str | list):
        return unreadable("The call holds no command.")
    text = command if isinstance(command, str) else shlex.join(_texts(command))
    folder = _text(fields, "workdir", "working_directory", "directory", "dir_path", "cwd")
    return Script(text, folder, keeps_folder=tool in ("Bash", "PowerShell", "bash", "execute_bash"))


def _mapped(arguments_by_kind: Mapping[str, str], fields: Fields, resolve: Resolve) -> Iterator[Effect | Script]:
    for kind, key in arguments_by_kind.items():
        value: Any = fields
        for name in [key] if key in fields else key.split("."):
            value = value.get(name) if isinstance(value, dict) else None
        if kind == "run":
            yield _script("", {"command": value})
        elif kind == "net":
            yield from (Effect("net", host_of(url)) for url in _texts(value))
        elif kind in ("read", "write", "delete"):
            yield from (Effect(kind, resolve(path)) for path in _texts(value))  # type: ignore[arg-type]
