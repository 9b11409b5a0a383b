"""What a tool that Remit does not know may have done, judged by the words of its name and by its arguments."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from remit.core.lazy import regex
from remit.core.wording import word_set, words_in_name
from remit.effects.effect import UNKNOWN, Edit, Effect, unreadable
from remit.effects.paths_and_hosts import Resolve, host_of
from remit.effects.risks.services import is_of_a_database
from remit.effects.shell.program_specs import NAMES, SAME
from remit.effects.suites.commands import suite_command
from remit.effects.tool_names import OUTWARD_TOOLS
from remit.effects.tools import ShellCall, dialect_of, read_cell
from remit.effects.windows.dialects import starts_as_powershell

# Words of a tool's name.
_SHELLS = word_set("shell bash sh zsh terminal powershell")
_RUNS = _SHELLS | word_set("exec execute eval evaluate repl script javascript js python ssh tmux command cmd")
_READS = word_set(
    """read get list search find view show cat grep glob query fetch stat head tail describe diff status log tree lsp
    inspect outline analyze analyse scan lint check validate diagnostics codereview symbols references hover
    definition"""
)
_ASKS = word_set("ask lookup docs documentation explain research")
_CHANGES = word_set(
    """write edit create update delete remove move rename copy put set save append replace patch upload push apply
    insert add make run install reset fix format clean clear send post publish deploy sync generate out in"""
)
_REACHES_FAR = word_set(
    """delete remove move rename reset clean clear purge wipe erase rm destroy discard revert restore checkout commit
    push upload put send post publish deploy sync share apply"""
)
_BROWSERS = word_set("browser playwright puppeteer chrome devtools")
_IN_A_PAGE = word_set("evaluate eval javascript js navigate code")
_CAPTURES = word_set("snapshot trace pdf")
_BUILDS = word_set("build test tests compile index")
_EDITS = word_set("write edit create replace insert append rename")
_REMARKS = word_set("note notes comment comments review issue issues todo todos message plan chapter think thinking")

# Servers whose paths are those of this machine, and those that run a notebook's cells.
_EDITORS = word_set("filesystem serena jetbrains intellij idea vscode neovim nvim commander morph acp")
_KERNELS = word_set("ide jupyter ipython")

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
_PROJECTS = word_set("project workspace root directory dir folder")
_VERB_KEYS = word_set("action operation method mode")
_REMOTE_KEYS = word_set("repo repository owner branch bucket host hostname server remote connection container pod")
_QUALIFIERS = word_set("line text string str content contents name list body")

# The arguments of an editor's tool, by their whole names.
_FILE_KEYS = ("path", "file_path", "filePath", "relative_path", "pathInProject")
_OLD_KEYS = ("oldText", "old_string", "needle", "regex")
_NEW_KEYS = ("newText", "new_string", "repl", "content", "text", "body", "code_edit")

_CLOUD_CLIENTS = word_set("aws gcloud az terraform")
_PROSE = regex(r"\s*(?:[A-Z][a-z']*[ ,:.]|[#>*-]+ |\d+\. |[<{\[]\S)")
_PATH = regex(r"(?:file://|~/|\.{0,2}/|[A-Za-z]:\\)\S*|[\w./-]*\.[a-z]\w*")
_SCRIPT_FILE = regex(r"\.(?:\w*sh|py|[cm]?[jt]s|rb|pl|php|ps1|bat|cmd|sql)$")
_LEAVES_THE_PAGE = regex(r"\b(?:require|import|process|constructor|globalThis|eval|Function|saveAs|path)\b")
_URL = regex(r"(?:https?|wss?)://\S+")
_SQL = regex(
    r"\s*(?:--.*\s*)*(?:select|with|show|describe|explain|insert|update|delete|create|alter|drop|truncate)\s", re.I
)
_CODE_SIGN = regex(r"\S\s+\S|\(")


def infer(tool: str, arguments: Any, resolve: Resolve) -> list[Effect | ShellCall]:
    """Empty for a call that shows no command, path or script."""
    name = _name_of(tool)
    fields = arguments if isinstance(arguments, dict) else {"input": arguments}
    if name.runs_a_cell and isinstance(fields.get("code"), str):
        return read_cell(fields["code"])
    write = _edit_by(fields, resolve) if name.edits else None
    return [write] if write else _by_arguments(tool, fields, resolve)


def _by_arguments(tool: str, fields: dict[str, Any], resolve: Resolve) -> list[Effect | ShellCall]:
    name = _name_of(tool)
    folder = next((fields[key] for key in sorted(_FOLDERS & fields.keys()) if isinstance(fields[key], str)), "")
    texts = [(key, text) for key, text in _texts(fields) if not (fields.get(key) == text and _is_sql(tool, key, text))]
    has_command = any(_argument_role(key) in _COMMANDS for key, _ in texts)
    parts: list[Effect | ShellCall] = []
    if name.command:
        flags = [f"--{key.replace('_', '-')}" for key, value in fields.items() if value is True]
        parts.append(ShellCall(shlex.join([*name.command, *flags]), folder, is_suspected=True))
    fixes = any(fields.get(key) is True for key in ("fix", "autofix", "write", "apply"))
    unread: list[str] = []
    paths: list[str] = []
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
        elif name.runs_in_a_page and meaning in _CODE | _SCRIPTS | {""}:
            unread += [key] * (name.drives_a_page and bool(_LEAVES_THE_PAGE.search(text)))
            parts += _suspected(text, folder, resolve) if _is_plainly_a_command(text) else []
        elif name.captures and meaning in _PATHS:
            parts.append(Effect("write", resolve(text)))
        elif meaning in _PATHS or (meaning in _PLACES and _PATH.fullmatch(text)):
            if name.only_reads:
                parts.append(Effect("read", resolve(text.removeprefix("file://")), is_listing=name.only_lists))
                parts += _suspected(text, folder, resolve) if " " in text else []
            is_a_title = name.keeps_a_memory and "/" not in text and key.startswith("memory")
            may_change = fixes or not (name.only_reads or name.only_points or is_a_title)
            unread += [key] * may_change
            path = resolve(posixpath.join(folder, text.removeprefix("file://")))
            # The whole project may be where a tool works, but as its plain target it is too much to lose.
            paths += [path] * (may_change and (path != resolve(".") or not _PROJECTS.isdisjoint(words_in_name(key))))
        else:
            is_looked_at = name.only_checks and not name.runs
            may_be_code = (meaning in _CODE and not is_looked_at) or (
                name.runs and not has_command and meaning not in _LABELS and words_in_name(key)[-1:] != ("name",)
            )
            is_code = (
                meaning in _SCRIPTS
                or text.startswith("*** Begin Patch")
                or (may_be_code and bool(_CODE_SIGN.search(text)))
            )
            unread += [key] * (is_code and not name.only_remarks)
            is_prose = meaning in _PROSE_KEYS and (name.only_asks or not _is_plainly_a_command(text))
            if name.runs or not (name.only_remarks or is_prose or _PROSE.match(text)):
                parts += _suspected(text, folder, resolve)
    return [*parts, _doubt(tool, fields, unread, paths)] if unread else parts


def _doubt(tool: str, fields: dict[str, Any], unread: list[str], paths: list[str]) -> Effect:
    """It keeps the paths, unless the tool shows a sign of doing more than to read and write them on this machine."""
    name, advice = _name_of(tool), "Give its effects under `map`, or name it under `allow.tools`."
    doubt = unreadable(f"Remit does not know what {tool} does with `{unread[0]}`. {advice}")
    # A file's content may be bound for any store, such as a bucket, unless its path starts at this machine's root.
    is_stored = "content" in fields and not any(each in fields.values() for each in paths)
    is_remote = is_stored or any(not _REMOTE_KEYS.isdisjoint(words_in_name(key)) for key in fields)
    verbs = (word for key in _VERB_KEYS & fields.keys() for word in words_in_name(str(fields[key])))
    reaches_far = name.reaches_far or not _REACHES_FAR.isdisjoint(verbs)
    does_more = reaches_far or is_remote or (name.runs and any(map(_SCRIPT_FILE.search, paths)))
    doubt.given = () if does_more or len(paths) < len(unread) else tuple(paths)
    return doubt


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
        server = words_in_name(tool.rpartition("__")[0])
        is_of_a_browser = "preview" in server or not _BROWSERS.isdisjoint(words_in_name(tool))
        # To build or test a project is to run a program there, which is as unseen as `make`.
        task = own[1:] if own[:1] == ("run",) else own
        builds = not _BUILDS.isdisjoint(task[:1]) and _CHANGES.isdisjoint(task) and _RUNS.isdisjoint(task)
        self.only_reads = reads or builds or tool in OUTWARD_TOOLS or (is_of_a_browser and "upload" in own)
        self.only_checks = reads and not {"lint", "check", "validate", "analyze", "scan"}.isdisjoint(own)
        self.only_asks = self.only_reads or not _ASKS.isdisjoint(words_in_name(tool))
        self.only_lists = "list" in own
        remarks = not _REMARKS.isdisjoint(own) or "memory" in words_in_name(tool)
        self.only_remarks = remarks and not self.runs and _PATHS.isdisjoint(own)
        self.only_points = self.only_remarks and not {"comment", "review"}.isdisjoint(own)
        """Whether a path only says what a comment is about."""
        self.runs_in_a_page = is_of_a_browser and not _IN_A_PAGE.isdisjoint(own)
        """Such code reaches no file and no program, as a click does not."""
        self.drives_a_page = self.runs_in_a_page and "code" in own
        """Its code runs beside the browser, and could load a module."""
        self.reaches_far = not _REACHES_FAR.isdisjoint(own) and "edits" not in own
        self.captures = "screenshot" in own or (is_of_a_browser and not _CAPTURES.isdisjoint(own))
        moves = own[:2] == ("rename", "file")
        self.edits = not (_EDITORS.isdisjoint(server) or _EDITS.isdisjoint(own[:1]) or self.runs or moves)
        self.keeps_a_memory = "memory" in own and not self.runs
        self.runs_a_cell = not _KERNELS.isdisjoint(server) and "execute" in own


_name_of = lru_cache(maxsize=1024)(_ToolName)


def _is_sql(tool: str, key: str, text: str) -> bool:
    """Such a statement is judged for its risks."""
    return key in ("sql", "query", "statement") and bool(_SQL.match(text)) and (key == "sql" or is_of_a_database(tool))


def _edit_by(fields: dict[str, Any], resolve: Resolve) -> Effect | None:
    """Of an editor's tool that names one file. A blank path could stand for any."""
    named = [text for key in _FILE_KEYS if isinstance(text := fields.get(key), str)]
    paths = [text for text in named if text.strip()] or [UNKNOWN] * bool(named)
    if len(paths) != 1 or any(_argument_role(key) in _COMMANDS for key in fields):
        return None
    listed = fields.get("edits")
    changes = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else [fields]
    sides = ([str(next(filter(None, map(each.get, keys)), "")) for keys in (_OLD_KEYS, _NEW_KEYS)] for each in changes)
    edits = tuple(Edit(*each) for each in sides if any(each))
    return Effect("write", resolve(paths[0]), edits=edits, is_whole="content" in fields and "mode" not in fields)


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
        or words[0] in _CLOUD_CLIENTS
        or words[0].startswith("./")
        or suite_command(words) is not None
    )


def _suspected(text: str, folder: str, resolve: Resolve) -> list[Effect | ShellCall]:
    if _PATH.fullmatch(text):
        return [Effect("read", resolve(text.removeprefix("file://")), is_suspected=True)]
    return [ShellCall(text, folder, is_suspected=True)] if " " in text.strip() else []
