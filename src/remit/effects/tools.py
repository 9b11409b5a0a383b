"""What a call of a known or mapped tool does, read from its arguments."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from remit.effects.braces import expand_braces
from remit.effects.cells import commands_in_cell
from remit.effects.effect import UNKNOWN, Edit, Effect, unreadable
from remit.effects.patches import patch_effects
from remit.effects.paths_and_hosts import Resolve, host_of
from remit.effects.tool_names import KNOWN_TOOLS
from remit.effects.windows.dialects import WINDOWS_SHELLS, Dialect, program_name

Fields = dict[str, Any]
ToolMap = Mapping[str, Mapping[str, str]]
"""A team's own tools: for each, the argument that holds the target of each kind of effect."""

_PATH_KEYS = ("file_path", "path", "absolute_path", "notebook_path", "filePath", "dir_path", "uri")
_KEEP_THEIR_FOLDER = ("Bash", "PowerShell", "bash", "execute_bash", "job:shell")
_OLD_KEYS = ("old_string", "old_str", "oldString")
_NEW_KEYS = ("new_string", "new_str", "newString", "new_source", "insert_text")
_BLOCK_START, _BLOCK_DIVIDER, _BLOCK_END = (
    re.compile(rf"^{line}$\n?", re.M) for line in ("[-<]{3,} SEARCH>?", "={3,}", "[+>]{3,} REPLACE>?")
)
_GLOB = re.compile(r"(?:\{[^{}]*\}|[^\s,])+")
# Codex's `command_execution` holds a shell and its arguments, quoted as for Bash on every system.
_DIALECTS: dict[str, Dialect] = {
    "PowerShell": "powershell",
    **dict.fromkeys(["Bash", "Monitor", "bash", "execute_bash", "command_execution"], "bash"),
}
_OPERATIONS = {"create_file": "Add", "update_file": "Update", "delete_file": "Delete"}
_TMUX_KEYS = {"C-c": "\x03", "C-d": "\x04", "C-u": "\x15", "C-z": "\x1a", "Enter": "\n"}
_URL = re.compile(r"https?://[^\s<>\"')\]]+")


class ShellCall(Struct, frozen=True):
    """A call of a shell tool."""

    text: str
    folder: str = ""
    keeps_folder: bool = False
    """Whether the next call starts where this one ends."""
    is_suspected: bool = False
    """Whether it is only a text that may have been run."""
    dialect: Dialect | None = None
    """`None` if the tool runs the system's own shell."""


class TerminalInput(Struct, frozen=True):
    """A call that types into a running process."""

    session: str
    text: str


def _text(fields: Fields, *keys: str) -> str:
    for key in keys:
        if (value := fields.get(key)) and isinstance(value, str):
            return value
    return ""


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
    return (Effect("read", folder, is_listing=True) for folder in _folders(fields, resolve))


def _folders(fields: Fields, resolve: Resolve) -> list[str]:
    named = [resolve(each) for each in _texts(fields.get("paths") or [])]
    return named if named and not _text(fields, *_PATH_KEYS) else [_path(fields, resolve, "."), *named]


def _search(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    return (effect for folder in _folders(fields, resolve) for effect in _search_in(folder, fields, resolve))


def _search_in(folder: str, fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    """Commas and blanks separate globs, except within braces."""
    given = _texts(fields.get("glob") or fields.get("include") or fields.get("include_pattern") or [])
    globs = [each for text in given for glob in _GLOB.findall(text) if glob[0] != "!" for each in expand_braces(glob)]
    if UNKNOWN in globs:
        yield unreadable("The search is past a limit: its braces stand for too many globs.")
    # A file that is named is searched whatever the globs say.
    is_a_file = "." in folder.rpartition("/")[2] and folder != resolve(".")
    for path in [folder] * (is_a_file or not globs) + [resolve(f"{folder}/**/{glob}") for glob in globs]:
        yield Effect("read", path)


def _write(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    content = _text(fields, "content", "file_text")
    yield Effect("write", _path(fields, resolve), edits=(Edit("", content),), is_whole=True)


def _edit(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    edits = (
        Edit(_text(each, *_OLD_KEYS), _text(each, *_NEW_KEYS)) for each in _objects(fields.get("edits")) or [fields]
    )
    yield Effect("write", _path(fields, resolve), edits=tuple(edits))


def _create(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    """For a call that succeeds only where there is no file yet."""
    return (replace(effect, is_new=True) for effect in _write(fields, resolve))


def _delete(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    yield Effect("delete", _path(fields, resolve))


def _replace_blocks(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    blocks = (_BLOCK_DIVIDER.split(block, 1) for block in _BLOCK_START.split(_text(fields, "diff"))[1:])
    edits = (Edit(sides[0], _BLOCK_END.split(sides[-1], 1)[0]) for sides in blocks)
    yield Effect("write", _path(fields, resolve), edits=tuple(edits))


def _unseen(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    yield unreadable("The log does not show what this tool did. Give its effects under `map`.")


def _use_editor(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    return {"view": _read, "create": _write}.get(_text(fields, "command"), _edit)(fields, resolve)


def _patch(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    patch = _text(fields, "input", "patch") or _as_patch(fields.get("operation", fields))
    yield from patch_effects(patch, resolve)
    if "*** End Patch" not in patch and "\n+++ " not in patch:
        yield Effect("write", UNKNOWN, note="The patch has no end; it may have been cut off.")


def _as_patch(operation: Any) -> str:
    """The hosted tool takes one file at a time, with its header as fields."""
    verb = _OPERATIONS.get(_text(operation, "type")) if isinstance(operation, dict) else None
    if not verb:
        return ""
    move = f"*** Move to: {path}\n" if (path := _text(operation, "move_to", "moveTo")) else ""
    return f"*** {verb} File: {_text(operation, 'path') or UNKNOWN}\n{move}{_text(operation, 'diff')}\n*** End Patch"


def _change_files(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    for change in _objects(fields.get("changes")) or [{}]:
        kind: Literal["write", "delete"] = "delete" if change.get("kind") == "delete" else "write"
        yield Effect(kind, _path(change, resolve), is_new=change.get("kind") == "add")


def _fetch(fields: Fields, resolve: Resolve) -> Iterator[Effect]:
    urls = _texts(fields["url"]) if fields.get("url") else _URL.findall(_text(fields, "prompt"))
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
    "create": _create,
    "delete": _delete,
    "blocks": _replace_blocks,
    "unseen": _unseen,
    "editor": _use_editor,
    "patch": _patch,
    "changes": _change_files,
    "fetch": _fetch,
    "web search": _search_web,
}


def read_call(
    tool: str, arguments: Any, mapped: ToolMap, resolve: Resolve
) -> Sequence[Effect | ShellCall | TerminalInput]:
    """For a tool that is known or mapped."""
    if KNOWN_TOOLS.get(tool) == "planning" and tool not in mapped:
        return []
    if KNOWN_TOOLS.get(tool) == "patch" and isinstance(arguments, str):
        arguments = {"input": arguments}
    if not isinstance(arguments, dict):
        return [unreadable("The arguments are not a JSON object; they may have been cut off.")]
    if tool in mapped:
        return list(_mapped(mapped[tool], arguments, resolve))
    job = KNOWN_TOOLS[tool]
    if job == "worktree":
        return [ShellCall("git worktree remove --force")] if arguments.get("discard_changes") else []
    if job == "cell":
        return read_cell(arguments.get("code"))
    if job == "terminal":
        return _keys(arguments) or (_shell(tool, arguments) if arguments.keys() & {"command", "cmd"} else [])
    return _shell(tool, arguments) if job == "shell" else list(_READERS[job](arguments, resolve))


def _keys(fields: Fields) -> list[TerminalInput | Effect]:
    """Without keys, the call only waits for output."""
    keys = fields.get("chars") or fields.get("keystrokes")
    if not isinstance(keys, str):
        return [unreadable("The input is not text.")] if keys else []
    return [TerminalInput(str(fields.get("session_id", "")), _TMUX_KEYS.get(keys.strip(), keys))] if keys else []


def _shell(tool: str, fields: Fields) -> list[Effect | ShellCall]:
    parts: list[Effect | ShellCall] = []
    for each in (fields, action) if isinstance(action := fields.get("action"), dict) else (fields,):
        folder = _text(each, "workdir", "working_directory", "directory", "dir_path", "cwd")
        listed = each.get("commands") or []
        commands = [each.get("command"), each.get("cmd"), *(listed if isinstance(listed, list) else [listed])]
        program = _text(each, "shell")
        dialect = dialect_of(program) if program else None
        if program and not dialect:
            commands += [[program, "-c", command] for command in commands if command]
        parts += [_script(tool, command, folder, dialect) for command in commands if command is not None]
    # Claude Code's `Monitor` can listen to a WebSocket instead.
    if isinstance(socket := fields.get("ws"), dict):
        parts.append(Effect("net", host_of(_text(socket, "url"))))
    return parts if parts or fields.get("restart") is True else [_script(tool, None)]


def _script(tool: str, command: Any, folder: str = "", dialect: Dialect | None = None) -> ShellCall | Effect:
    """Takes a command line, or its words."""
    if not isinstance(command, str | list):
        return unreadable("The call holds no command.")
    words = [command] if isinstance(command, str) else _texts(command)
    text, dialect = (words[0], dialect or _DIALECTS.get(tool)) if len(words) == 1 else (shlex.join(words), "bash")
    return ShellCall(text, folder, tool in _KEEP_THEIR_FOLDER, dialect=dialect)


def read_cell(code: object) -> list[Effect | ShellCall]:
    return [ShellCall(each) if isinstance(each, str) else each for each in commands_in_cell(code)]


def dialect_of(shell: str) -> Dialect | None:
    """Takes the name or the path of a program."""
    name = program_name(shell)
    return WINDOWS_SHELLS.get(name, "bash" if name.endswith("sh") else None)


def _mapped(arguments_by_kind: Mapping[str, str], fields: Fields, resolve: Resolve) -> Iterator[Effect | ShellCall]:
    for kind, key in arguments_by_kind.items():
        value: Any = fields
        for name in [key] if key in fields else key.split("."):
            value = value.get(name) if isinstance(value, dict) else None
        if kind == "run":
            yield _script("", value)
        elif kind == "net":
            yield from (Effect("net", host_of(url)) for url in _texts(value))
        elif kind in ("read", "write", "delete"):
            yield from (Effect(kind, resolve(path)) for path in _texts(value))  # type: ignore[arg-type]
