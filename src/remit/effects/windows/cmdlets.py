"""PowerShell's cmdlets, as the Unix commands that have the same effects."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from remit.core.wording import word_set
from remit.effects.windows import bash
from remit.effects.windows.bash import UNSET, Word, paths
from remit.effects.windows.builtins import builtin, has_switches, renaming
from remit.effects.windows.methods import method


class CmdletSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    aliases: str = ""
    positional: str = ""
    values: str = ""
    unix: str = ""


class Argument(msgspec.Struct, frozen=True):
    words: list[Word]
    """More than one for a list."""
    parameter: str = ""
    """Its name in lower case, if it is one such as `-Recurse`."""
    is_attached: bool = False
    """Whether it follows a parameter and a colon."""


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    without_effect: str
    filters: str
    not_understood: str
    cmdlets: dict[str, CmdletSpec]


Piped = Literal["nothing", "text", "files"]

_TABLE = msgspec.toml.decode(Path(__file__).with_name("cmdlets.toml").read_bytes(), type=_Table)
_NAMES = {alias: name for name, spec in _TABLE.cmdlets.items() for alias in (name, *spec.aliases.split())}
_WITHOUT_EFFECT, _FILTERS, _NOT_UNDERSTOOD = map(
    word_set, (_TABLE.without_effect, _TABLE.filters, _TABLE.not_understood)
)
_PATHS = ("path", "literalpath", "filepath", "lp", "pspath")
_COMMON = "erroraction ea errorvariable ev warningaction wa informationaction outvariable ov progressaction".split()
_SWITCHES = "recurse force whatif append file directory name leaf notmatch wait".split()
_OF_A_REQUEST = word_set("uri outfile method headers body usebasicparsing")
_DRIVE = re.compile(r"(env|hklm|hkcu|cert|variable|alias|function):[\\/]?(.*)", re.I)
_MODULE = re.compile(r"^microsoft\.powershell\.\w+\\")
_RECURSIVE = re.compile(r"f?rf?")


class _Cmdlet:
    """One call, with its arguments bound to its parameters."""

    def __init__(self, alias: str, arguments: Sequence[Argument], piped: Piped) -> None:
        self.alias, self.piped, self.spec = alias, piped, _TABLE.cmdlets[_NAMES[alias]]
        self.values: dict[str, list[Word]] = {}
        self.switches: set[str] = set()
        positional, operands = self.spec.positional.split(), []
        valued = [*_PATHS, *positional, *self.spec.values.split(), *_COMMON]
        remaining = list(reversed(arguments))
        while remaining:
            argument = remaining.pop()
            if not argument.parameter:
                operands.append(argument.words)
            elif name := _named(argument.parameter, valued):
                self.values["path" if name in _PATHS else name] = remaining.pop().words if remaining else []
            elif not (remaining and remaining[-1].is_attached) or remaining.pop().words != [bash.literal("false")]:
                is_short = _RECURSIVE.fullmatch(argument.parameter)
                self.switches |= {"recurse"} if is_short else {e for e in _SWITCHES if e.startswith(argument.parameter)}
        free = [name for name in positional if name not in self.values] or ["unbound"]
        for place, words in enumerate(operands):
            self.values.setdefault(free[min(place, len(free) - 1)], []).extend(words)

    def get(self, *names: str) -> list[Word]:
        return next((self.values[name] for name in names if self.values.get(name)), [])

    def one(self, *names: str, default: str = "") -> str:
        return paths(self.get(*names)[:1]) or default

    def on_paths(self, command: str, last: str = "") -> str:
        """Without a path, it acts on those that are piped to it."""
        if self.get("path") or self.piped == "nothing":
            return f"{command} {paths(self.get('path'))} {last}"
        return f"xargs -I '{{}}' {command} '{{}}' {last}"


def _named(parameter: str, valued: list[str]) -> str | None:
    """The parameter that takes a value, of which this is the name or a prefix."""
    if parameter in valued or any(each.startswith(parameter) for each in _SWITCHES):
        return parameter if parameter in valued else None
    return next((each for each in valued if each.startswith(parameter)), None)


def command(name: Word, arguments: Sequence[Argument], piped: Piped) -> str:
    alias, words = _alias(name), [word for each in arguments for word in each.words]
    # In Windows PowerShell these two are not the programs.
    if alias in ("curl", "wget") and any(each.parameter in _OF_A_REQUEST for each in arguments):
        alias = "invoke-webrequest"
    if alias in _FILTERS or alias in _WITHOUT_EFFECT:
        translation = "cat" if alias == "out-string" else "sort" if alias in _FILTERS else "true"
    elif alias in _NOT_UNDERSTOOD:
        translation = bash.not_understood(name.literal)
    elif alias not in _NAMES or ("-" not in alias and has_switches(words)):
        return builtin(name, _for_a_program(arguments))
    else:
        translation = _translation(_Cmdlet(alias, arguments, piped), words)
    return bash.as_typed(name, words, translation)


def passed_on(name: Word, piped: Piped) -> Piped:
    """What a command gives to the next one in a pipeline."""
    cmdlet = _NAMES.get(_alias(name))
    is_a_filter = _alias(name) in _FILTERS or cmdlet == "select-object"
    return "files" if cmdlet in ("get-childitem", "get-item") or (is_a_filter and piped == "files") else "text"


def _alias(name: Word) -> str:
    return _MODULE.sub("", name.literal.lower())


def _translation(call: _Cmdlet, words: Sequence[Word]) -> str:
    cmdlet = _NAMES[call.alias]
    if "whatif" in call.switches:
        return "true"
    if not (drive := _DRIVE.fullmatch("".join(each.literal for each in call.get("path")[:1]))):
        return call.on_paths(call.spec.unix) if call.spec.unix else _TRANSLATIONS[cmdlet](call)
    kind, is_a_look = drive[1].lower(), cmdlet.startswith(("get-", "test-"))
    if kind == "env":
        return f"printenv {bash.identifier(drive[2]) * ('*' not in drive[2])}" if cmdlet.startswith("get-") else "true"
    return "true" if is_a_look else bash.program(bash.literal(cmdlet.title()), words)


def _for_a_program(arguments: Sequence[Argument]) -> list[Word]:
    words: list[Word] = []
    for argument in arguments:
        word = _as_one(argument)
        if argument.is_attached and words:
            words[-1] = bash.joined([words[-1], bash.literal(":"), word])
        elif word.literal != "--%":
            words.append(word)
    return words


def _as_one(argument: Argument) -> Word:
    """A program is given `a,b` as it stands."""
    if len(argument.words) > 1 and all(each.literal for each in argument.words):
        return bash.literal(",".join(each.literal for each in argument.words))
    return argument.words[0] if len(argument.words) == 1 else Word(" ".join(each.bash for each in argument.words))


def _matches(call: _Cmdlet) -> list[str]:
    """The globs that a folder stands for under `-Filter` and `-Recurse`."""
    names = [each.path for each in call.get("filter", "include")]
    depth = "/**/" if "recurse" in call.switches else "/"
    folders = call.get("path") or [bash.literal(".")]
    return [
        each.path if "*" in each.bash and not names else f"{each.path}{depth}{name}"
        for each in folders
        for name in names or ["*"]
    ]


def _list(call: _Cmdlet) -> str:
    return bash.group(f"ls -- {paths(call.get('path'))} >/dev/null; printf '%s\\n' {' '.join(_matches(call))}")


def _remove(call: _Cmdlet) -> str:
    if call.get("filter", "include") and call.get("path"):
        return f"rm -f -- {' '.join(_matches(call))}"
    return call.on_paths("rm -rf --" if "recurse" in call.switches else "rm -f --")


def _rename(call: _Cmdlet) -> str:
    name = (call.get("newname") or [Word(UNSET)])[0]
    if call.get("path") or call.piped == "nothing":
        return renaming((call.get("path") or [Word(UNSET)])[0], name)
    return "while read ps__; do " + renaming(Word('"${ps__}"'), name) + "; done"


def _create(call: _Cmdlet) -> str:
    kind = "".join(each.literal for each in call.get("itemtype", "type")).lower()
    name = call.one("name")
    targets = f"{call.one('path', default='.')}/{name}" if name else paths(call.get("path"))
    if kind.startswith("d") or call.alias in ("mkdir", "md"):
        return bash.group(f"mkdir {'-p ' * ('force' in call.switches)}{targets} >/dev/null && printf '%s\\n' {targets}")
    if kind.endswith(("link", "junction")):
        return f"ln -s {call.one('target', 'value', default=UNSET)} {targets}"
    return f"printf %s {call.get('value')[0].bash} > {targets}" if call.get("value") else f"touch {targets}"


def _write(call: _Cmdlet) -> str:
    sign = ">>" if "append" in call.switches or _NAMES[call.alias] == "add-content" else ">"
    given = " ".join(each.bash for each in call.get("value", "inputobject"))
    if call.alias.startswith("tee"):
        return "tee " + "-a " * (sign == ">>") + paths(call.get("path"))
    targets = "".join(f" {sign} {each.path}" for each in call.get("path")) or f" {sign} {UNSET}"
    return (f"printf '%s\\n' {given}" if given else "cat") + targets


def _select(call: _Cmdlet) -> str:
    if last := call.one("last"):
        return f"tail -n {last}"
    return f"head -n {first}" if (first := call.one("first")) else "sort"


def _search(call: _Cmdlet) -> str:
    patterns = " ".join(f"-e {each.bash}" for each in call.get("pattern"))
    search = "grep -i " + "-v " * ("notmatch" in call.switches) + patterns
    return search if call.piped == "text" and not call.get("path") else call.on_paths(search)


def _construct(call: _Cmdlet) -> str:
    type_name = (call.get("typename") or [Word(UNSET)])[0]
    if call.get("comobject") or not type_name.literal:
        return bash.not_understood("New-Object")
    return method(type_name.literal, "new", Word(UNSET), call.get("argumentlist")) or "true"


def _request(call: _Cmdlet) -> str:
    options = {
        "-X": "".join(
            bash.literal(each.literal.upper()).bash if each.literal else each.bash for each in call.get("method")[:1]
        ),
        "-o": call.one("outfile", "destination"),
        "-T": call.one("infile"),
    }
    options["--data-raw"] = "".join(each.bash for each in call.get("body", "form")[:1])
    given = " ".join(f"{option} {value}" for option, value in options.items() if value)
    return f"curl {given} {call.one('uri', 'source', default=UNSET)}"


def _query(call: _Cmdlet) -> str:
    options = {"-S": "serverinstance", "-d": "database", "-Q": "query", "-i": "inputfile"}
    return " ".join(
        ["sqlcmd", *(f"{option} {each.bash}" for option, name in options.items() for each in call.get(name))]
    )


def _start(call: _Cmdlet) -> str:
    """The arguments are joined to one line, which the program splits again."""
    given = call.get("argumentlist", "args")
    words = [
        bash.literal(part.strip('"')) if part else each
        for each in given
        for part in re.findall(r'"[^"]*"|\S+', each.literal) or [""]
    ]
    started = builtin((call.get("path") or [Word(UNSET)])[0], words)
    started += "".join(
        f" {sign} {path}"
        for sign, name in ((">", "redirectstandardoutput"), ("2>", "redirectstandarderror"))
        if (path := call.one(name))
    )
    return f"( cd {call.one('workingdirectory', default='.')}; {started} )"


_TRANSLATIONS: dict[str, Callable[[_Cmdlet], str]] = {
    "get-childitem": _list,
    "remove-item": _remove,
    "copy-item": lambda call: call.on_paths(
        "cp " + "-r " * ("recurse" in call.switches), call.one("destination", default=".")
    ),
    "move-item": lambda call: call.on_paths("mv", call.one("destination", default=".")),
    "rename-item": _rename,
    "new-item": _create,
    "set-content": _write,
    "add-content": _write,
    "expand-archive": lambda call: call.on_paths("unzip", f"-d {call.one('destinationpath', default='.')}"),
    "compress-archive": lambda call: call.on_paths(f"zip -r {call.one('destinationpath', default=UNSET)}"),
    "select-string": _search,
    "select-object": _select,
    "write-output": lambda call: "echo " + " ".join(each.bash for each in call.get("object", "inputobject")),
    "join-path": lambda call: "echo " + "/".join(each.path for each in (*call.get("path"), *call.get("childpath"))),
    "split-path": lambda call: call.on_paths("basename" if "leaf" in call.switches else "dirname"),
    "get-command": lambda call: f"echo {paths(call.get('name'))}",
    "invoke-sqlcmd": _query,
    "new-object": _construct,
    "invoke-webrequest": _request,
    "invoke-expression": lambda call: "pwsh -Command " + ("".join(each.bash for each in call.get("command")) or "-"),
    "start-process": _start,
}
