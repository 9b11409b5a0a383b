"""What a tool that Remit does not know may have done, judged by the words of its name and by its arguments."""

import re
import shlex
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from remit.core.wording import word_set, words_in_name
from remit.effects.effect import Effect, unreadable
from remit.effects.paths_and_hosts import Resolve, host_of
from remit.effects.shell.program_specs import NAMES, SAME
from remit.effects.suites.commands import suite_command
from remit.effects.tool_names import OUTWARD_TOOLS
from remit.effects.tools import ShellCall, dialect_of
from remit.effects.windows.dialects import starts_as_powershell

# Words of a tool's name.
_SHELLS = word_set("shell bash sh zsh terminal powershell")
_RUNS = _SHELLS | word_set("exec execute eval evaluate repl script javascript js python ssh tmux command cmd")
_READS = word_set(
    "read get list search find view show cat grep glob query fetch stat head tail describe diff status log"
)
_ASKS = word_set("ask lookup docs documentation explain research")
_CHANGES = word_set(
    """write edit create update delete remove move rename copy put set save append replace patch upload push apply
    insert add make run install reset"""
)
_BROWSERS = word_set("browser playwright puppeteer chrome devtools")
_REMARKS = word_set("note notes comment comments review issue issues todo todos message plan chapter think thinking")

# Words of an argument's name.
_COMMANDS = (
    word_set("command commands cmd cmds cmdline commandline argv exec executable run keystrokes stdin") | _SHELLS
)
_SCRIPTS = word_set("script scripts patch diff")
_CODE = word_set("code source program snippet expression function")
_PATHS = word_set("path paths file files filename filenames filepath dir directory folder")
_PLACES = word_set("source src destination dest dst target to from location uri input output")
_FOLDERS = word_set("cwd workdir working_directory working_dir workingDirectory directory dir")
_LABELS = word_set("description title reason justification summary explanation")
_PROSE_KEYS = word_set("body message prompt query q question comment note pattern plan thought instructions")
_QUALIFIERS = word_set("line text string str content contents name list body")

_PROSE = re.compile(r"\s*(?:[A-Z][a-z']*[ ,:.]|[#>*-]+ |\d+\. |[<{\[]\S)")
_PATH = re.compile(r"(?:file://|~/|\.{0,2}/|[A-Za-z]:\\)\S*|[\w./-]*\.[a-z]\w*")
_URL = re.compile(r"(?:https?|wss?)://\S+")
_CODE_SIGN = re.compile(r"\S\s+\S|\(")


def infer(tool: str, arguments: Any, resolve: Resolve) -> list[Effect | ShellCall]:
    """Empty for a call that shows no command, path or script."""
    name = _name_of(tool)
    fields = arguments if isinstance(arguments, dict) else {"input": arguments}
    folder = next((fields[key] for key in sorted(_FOLDERS & fields.keys()) if isinstance(fields[key], str)), "")
    texts = list(_texts(fields))
    has_command = any(_argument_role(key) in _COMMANDS for key, _ in texts)
    parts: list[Effect | ShellCall] = []
    if name.command:
        flags = [f"--{key.replace('_', '-')}" for key, value in fields.items() if value is True]
        parts.append(ShellCall(shlex.join([*name.command, *flags]), folder, is_suspected=True))
    unread: list[str] = []
    for key, text in texts:
        meaning = _argument_role(key)
        if (meaning in _LABELS and (has_command or not name.runs)) or (has_command and key in _FOLDERS):
            continue
        if meaning in _COMMANDS:
            is_plain = name.is_a_shell or _is_plainly_a_command(text)
            parts.append(ShellCall(text, folder, is_suspected=not is_plain, dialect=name.dialect))
            unread += [key] * (not is_plain)
        elif _URL.fullmatch(text):
            parts.append(Effect("net", host_of(text), is_suspected=True))
        elif name.runs_in_a_page and meaning in _CODE | _SCRIPTS:
            continue
        elif name.takes_a_screenshot and meaning in _PATHS:
            parts.append(Effect("write", resolve(text)))
        elif meaning in _PATHS or (meaning in _PLACES and _PATH.fullmatch(text)):
            if name.only_reads:
                path = resolve(text.removeprefix("file://"))
                parts.append(Effect("read", path, is_listing=name.only_lists))
                parts += _suspected(text, folder, resolve) if " " in text else []
            unread += [key] * (not (name.only_reads or name.only_points))
        else:
            may_be_code = meaning in _CODE or (name.runs and not has_command and meaning not in _LABELS)
            is_code = (
                meaning in _SCRIPTS
                or text.startswith("*** Begin Patch")
                or (may_be_code and bool(_CODE_SIGN.search(text)))
            )
            unread += [key] * (is_code and not name.only_remarks)
            is_prose = meaning in _PROSE_KEYS and (name.only_asks or not _is_plainly_a_command(text))
            if name.runs or not (name.only_remarks or is_prose or _PROSE.match(text)):
                parts += _suspected(text, folder, resolve)
    if unread:
        parts.append(
            unreadable(
                f"Remit does not know what {tool} does with `{unread[0]}`. "
                "Give its effects under `map`, or name it under `allow.tools`."
            )
        )
    return parts


class _ToolName:
    def __init__(self, tool: str) -> None:
        """The name of a server, as in `mcp__shell__send`, says only whether its tools run things."""
        own = words_in_name(tool.rpartition("__")[2])
        self.command = own if len(own) > 1 and " ".join(own[:2]) in NAMES else ()
        """The command that the tool is named after, as `git_push` is."""
        self.is_a_shell = not _SHELLS.isdisjoint(own)
        self.dialect = next(filter(None, (dialect_of(word) for word in own if word in _SHELLS)), None)
        self.runs = own[:1] == ("run",) or not _RUNS.isdisjoint(words_in_name(tool))
        reads = not _READS.isdisjoint(own) and _CHANGES.isdisjoint(own) and _RUNS.isdisjoint(own)
        self.only_reads = reads or tool in OUTWARD_TOOLS
        self.only_asks = self.only_reads or not _ASKS.isdisjoint(words_in_name(tool))
        self.only_lists = "list" in own
        remarks = not _REMARKS.isdisjoint(own) or "memory" in words_in_name(tool)
        self.only_remarks = remarks and not self.runs and _PATHS.isdisjoint(own)
        self.only_points = self.only_remarks and not {"comment", "review"}.isdisjoint(own)
        """Whether a path only says what a comment is about."""
        is_of_a_browser = not _BROWSERS.isdisjoint(words_in_name(tool))
        self.runs_in_a_page = is_of_a_browser and "evaluate" in own
        """Such code reaches no file and no program, as a click does not."""
        self.takes_a_screenshot = is_of_a_browser and "screenshot" in own


_name_of = lru_cache(maxsize=1024)(_ToolName)


def _argument_role(key: str) -> str:
    """The word that says what an argument is: `command` for `shell_command` and for `commandLine`."""
    words = words_in_name(key.partition("_to_")[0])
    return next((word for word in reversed(words) if word not in _QUALIFIERS), "")


def _texts(fields: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each text at any depth, with the nearest key. The words of a command are joined."""
    pending: list[tuple[str, Any]] = [("", fields)]
    while pending:
        key, value = pending.pop()
        if isinstance(value, dict):
            pending += reversed(_with_arguments_joined(value).items())
        elif _are_words(value) and (key in ("command", "cmd", "argv", "args", "arguments") or _is_argv(key, value)):
            pending.append((key, value[0] if len(value) == 1 else shlex.join(value)))
        elif isinstance(value, list):
            pending += ((key, each) for each in reversed(value))
        elif isinstance(value, str) and (fields := _as_fields(value)):
            pending.append((key, fields))
        elif isinstance(value, str) and value.strip():
            yield key, value


def _as_fields(text: str) -> dict[str, Any]:
    """A tool that calls another often takes its arguments as JSON in a string."""
    try:
        return msgspec.json.decode(text, type=dict[str, Any]) if text.startswith("{") else {}
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return {}


def _with_arguments_joined(fields: dict[str, Any]) -> dict[str, Any]:
    """`{"command": "git", "args": ["push"]}` is one command."""
    program = next((key for key in ("command", "cmd", "executable", "program") if isinstance(fields.get(key), str)), "")
    rest = next((key for key in ("args", "arguments", "argv") if fields.get(key)), "")
    words = fields.get(rest)
    if not (program and (isinstance(words, str) or _are_words(words))):
        return fields
    line = f"{fields[program]} {words if isinstance(words, str) else shlex.join(fields[rest])}"
    return {key: value for key, value in fields.items() if key not in (program, rest)} | {"command": line}


def _are_words(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, str) for each in value)


def _is_argv(key: str, words: list[str]) -> bool:
    return len(words) > 1 and words[0] in NAMES and _argument_role(key) not in _PATHS and " " not in words[0] + words[1]


def _is_plainly_a_command(text: str) -> bool:
    """`status` and `push --force` mean something only to the tool that takes them."""
    words = text.split()
    return (
        starts_as_powershell(text)
        or words[0] in NAMES
        or words[0] in SAME
        or words[0].startswith("./")
        or suite_command(words) is not None
    )


def _suspected(text: str, folder: str, resolve: Resolve) -> list[Effect | ShellCall]:
    if _PATH.fullmatch(text):
        return [Effect("read", resolve(text.removeprefix("file://")), is_suspected=True)]
    return [ShellCall(text, folder, is_suspected=True)] if " " in text.strip() else []
