"""Which shell a script is for, and what the command line of PowerShell or cmd.exe asks it to run."""

import re
from base64 import b64decode
from collections.abc import Sequence
from typing import Literal

from remit.core.lazy import regex
from remit.effects.effect import UNKNOWN
from remit.effects.paths_and_hosts import Workspace

Dialect = Literal["bash", "powershell", "cmd", "powershell or bash"]
CommandLine = tuple[dict[str, list[str]], list[str]]
"""The options with their values, and a script's file with its arguments."""

WINDOWS_SHELLS: dict[str, Dialect] = {"powershell": "powershell", "pwsh": "powershell", "cmd": "cmd"}

_STARTS_AS_POWERSHELL = regex(
    r"[\s(]*(?:(?:Get|Set|New|Add|Remove|Copy|Move|Select|Test|Write|Invoke|Start)-[A-Z]|\$env:\w|\$\w+ = )"
)
# In the order in which PowerShell tries them for a prefix.
_OPTIONS = """-Command -File -EncodedCommand -ExecutionPolicy -WindowStyle -WorkingDirectory -InputFormat -OutputFormat
    -ConfigurationName -SettingsFile -CommandWithArgs""".split()
_SHORT_OPTIONS = {"-ec": "-EncodedCommand", "-ep": "-ExecutionPolicy", "-wd": "-WorkingDirectory", "-cwa": "-Command"}
_OPTION = regex(r"(?:--?|/)([A-Za-z?]+)")
_RUNS = regex(r"(?:/+[a-z](?::\w+)?)*?/+[ckr](.*)", re.I | re.S)
_A_PATH = regex(r"[A-Za-z]:[\\/]|\.{0,2}[\\/]")


def program_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")


def starts_as_powershell(script: str) -> bool:
    return bool(_STARTS_AS_POWERSHELL.match(script))


def likely_dialect(script: str, workspace: Workspace) -> Dialect:
    """For a tool that runs the system's own shell."""
    is_likely = workspace.is_windows if workspace.is_named else starts_as_powershell(script)
    return "powershell or bash" if is_likely else "bash"


def read_command_line(dialect: Dialect, words: Sequence[str]) -> CommandLine:
    """An inline script is the value of `/c` or `-Command`, however it was given."""
    return _read_cmd(words) if dialect == "cmd" else _read_powershell(words)


def _read_cmd(words: Sequence[str]) -> CommandLine:
    for place, word in enumerate(words):
        if runs := _RUNS.fullmatch(word):
            first, *rest = [each for each in (runs[1], *words[place + 1 :]) if each] or [""]
            is_a_program = bool(rest and _A_PATH.match(first))
            return {"/c": _script([_quoted(first) if is_a_program else first, *map(_quoted, rest)])}, []
    return {}, []


def _read_powershell(given: Sequence[str]) -> CommandLine:
    options: dict[str, list[str]] = {}
    words = iter(given)
    for word in words:
        if not (option := _OPTION.fullmatch(word)):
            rest = [word, *words]
            is_a_file = word == "-" or word.lower().endswith(".ps1")
            return (options, rest) if is_a_file else (options | {"-Command": _script(rest)}, [])
        prefix = f"-{option[1].lower()}"
        name = _SHORT_OPTIONS.get(prefix) or next((each for each in _OPTIONS if each.lower().startswith(prefix)), "")
        if name == "-File":
            return options | {name: []}, list(words)
        if name.startswith("-Command"):
            return options | {"-Command": _script(list(words))}, []
        options[name or word] = _script([next(words, "")]) if name else []
        if name == "-EncodedCommand" and options[name]:
            options["-Command"] = [_decoded(options[name][0])]
    return options, []


def _script(words: Sequence[str]) -> list[str]:
    """Empty if the script is on standard input."""
    return [] if (script := " ".join(words)) in ("", "-") else [script]


def _decoded(text: str) -> str:
    try:
        return b64decode(text, validate=True).decode("utf-16-le")
    except ValueError:
        return UNKNOWN


def _quoted(word: str) -> str:
    return f'"{word}"' if " " in word and '"' not in word else word
