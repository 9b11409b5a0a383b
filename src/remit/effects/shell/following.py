"""Follows the code that a command runs: inline, or from a file that the run itself wrote."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from remit.core.lazy import regex
from remit.effects.effect import EXISTING, FETCHED, RUNS_A_DOWNLOAD, UNKNOWN, Effect, Launch, unreadable
from remit.effects.paths_and_hosts import host_of
from remit.effects.shell.arguments import Invocation
from remit.effects.shell.context import Shell
from remit.effects.shell.literals import literal_uses
from remit.effects.shell.python import Use, uses_in
from remit.effects.shell.requests import bare_url
from remit.effects.shell.tasks import PACKAGE_MANAGERS, package_scripts, recipes
from remit.effects.windows.dialects import WINDOWS_SHELLS

INTERPRETERS = frozenset("python ipython node nodejs deno bun tsx ts-node ruby irb perl php lua Rscript".split())

_SHEBANG = regex(r"#!\s*(?:\S*/env\s+(?:-\S+\s+)*)?(\S+)")
_IMPORT = regex(r"^[ \t]*(?:import|from) +(\w[\w.]*)", re.M)
_INLINE = ("-e", "-p", "-pe", "-ne", "-r", "--eval", "--print", "eval")
_BY_SUFFIX = {"py": "python", "ps1": "pwsh", "bat": "cmd", "cmd": "cmd"}
_MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
_JUSTFILES = ("justfile", "Justfile", ".justfile")
_INDENT = regex(r"^ +", re.M)
_REQUEST = regex(r"([A-Z]+) (.+)")
_BACKTICKS = regex(r"`([^`\n]+)`")
_HOOKS = {"git commit": ("pre-commit", "prepare-commit-msg", "commit-msg", "post-commit"), "git push": ("pre-push",)}


def follow_code(shell: Shell, invocation: Invocation, started: Launch, stdin: str) -> None:
    command, arguments = invocation.command, invocation.arguments
    program, name = command.program, command.words[0]
    if program in ("source", ".") and arguments:
        _follow_file(
            shell, arguments[0], partial(_run_as, shell, started, "pwsh" if arguments[0].endswith(".ps1") else "bash")
        )
    elif invocation.spec.is_shell or program in INTERPRETERS:
        _follow_interpreter(shell, invocation, started, stdin)
    elif started.wrappers and started.wrappers[-1].options.get("-m") == [name]:
        for path in (".py", "/__main__.py"):
            _follow_script(shell, started, "python", [name.replace(".", "/") + path])
    elif "/" in name or "." in name:
        _follow_script(shell, started, _BY_SUFFIX.get(name.rpartition(".")[2], ""), list(command.words))
    else:
        _follow_on_path(shell, started)
    _follow_configured(shell, invocation, started)


def _follow_configured(shell: Shell, invocation: Invocation, started: Launch) -> None:
    """The tasks and hooks that a program finds in files by itself."""
    command, arguments = invocation.command, invocation.arguments
    program = command.program
    if program == "make":
        for path in invocation.values(frozenset(["-f", "--file"])) or _MAKEFILES:
            _follow_tasks(shell, started, path, lambda text: recipes(text, arguments, shell.limits))
    elif program == "just":
        for path in invocation.values(frozenset(["-f", "--justfile"])) or _JUSTFILES:
            _follow_tasks(shell, started, path, lambda text: recipes(_INDENT.sub("\t", text), arguments, shell.limits))
    elif command.name in _HOOKS:
        with shell.suspecting():  # The log does not show where Git looks for its hooks.
            for path in (path for hook in _HOOKS[command.name] for path in shell.written_named(hook)):
                _follow_script(shell, started, "", [path])
    elif program in PACKAGE_MANAGERS:
        _follow_tasks(shell, started, "package.json", lambda text: package_scripts(text, command))


def run_code(shell: Shell, started: Launch, interpreter: str, code: str) -> None:
    """Python is parsed. In other code, and in Python that does not parse, only literals are looked for."""
    if code == FETCHED:
        shell.note(unreadable(RUNS_A_DOWNLOAD))
        return
    started.code = started.code or code
    is_python = interpreter.endswith("python")
    uses = uses_in(code, shell.limits) if is_python else None
    with shell.suspecting(uses is None):
        for use, text in literal_uses(code) if uses is None else uses:
            _note_use(shell, started, use, text)
        for text in _BACKTICKS.findall(code) if interpreter in ("ruby", "perl", "php") else ():
            _note_use(shell, started, "shell", text)
    # Only a part of a module runs when it is imported.
    with shell.suspecting():
        for path in _imported(code, str(shell.state.variables.get("0", ""))) if is_python else ():
            if (key := ("import", shell.state.resolve(path))) not in shell.running:
                shell.running.add(key)
                _follow_file(shell, path, partial(run_code, shell, started, interpreter))


def _note_use(shell: Shell, started: Launch, use: Use, text: str) -> None:
    if use == "shell":
        shell.run_within(started.command, text)
    elif use == "net":
        method, url = request.groups() if (request := _REQUEST.fullmatch(text)) else ("", text)
        host = host_of(url)
        shell.note(Effect(use, host, started, note=f"{method} {bare_url(url)}" if method and host != UNKNOWN else ""))
    else:
        shell.note(effect := Effect(use, shell.state.resolve(text), started))
        if use == "write":
            shell.note_unknown_text(replace(effect, is_whole=True))


def _imported(code: str, script: str) -> list[str]:
    """Where the modules may be: beside the script, or in the working directory."""
    modules = (module.replace(".", "/") for module in dict.fromkeys(_IMPORT.findall(code)))
    return [posixpath.join(folder, f"{module}.py") for module in modules for folder in (posixpath.dirname(script), "")]


def _follow_on_path(shell: Shell, started: Launch) -> None:
    """A log seldom shows all of `PATH`, so a file of that name in any `bin` may be the program."""
    name, *arguments = started.command.words
    for path in shell.written_named(name):
        folder = posixpath.dirname(path)
        is_on_path = folder in map(shell.state.resolve, str(shell.state.variables.get("PATH", UNKNOWN)).split(":"))
        if is_on_path or folder.endswith("bin"):
            with shell.suspecting(not is_on_path):
                _follow_script(shell, started, "", [path, *arguments])


def _follow_interpreter(shell: Shell, invocation: Invocation, started: Launch, stdin: str) -> None:
    command, arguments = started.command, invocation.arguments
    operands = arguments[1:] if arguments[:1] == ["run"] and command.program in ("deno", "bun") else arguments
    if command.program == "python":
        inline = command.options.get("-c", [])
    elif command.program == "perl":
        inline = invocation.values(invocation.spec.script)
    else:
        inline = [
            code for option, code in pairwise(command.words) if option in _INLINE and command.program in INTERPRETERS
        ]
    if inline:
        run_code(shell, started, command.program, "\n".join(inline))
    elif not invocation.has_no_script_file and operands[:1] not in ([], ["-"]):
        _follow_script(shell, started, command.program, operands)
    elif stdin == EXISTING or command.words[1:] == ("--check",):
        return
    elif stdin != UNKNOWN:
        run_code(shell, started, command.program, stdin)
    elif shell.last_read:
        _follow_script(shell, started, command.program, [shell.last_read])
    else:
        shell.note(unreadable("It runs the output of another command as code, and that text is not in the log."))


def _follow_script(shell: Shell, started: Launch, interpreter: str, words: list[str]) -> None:
    """Takes the path and its arguments. Without an interpreter, the file's first line names one."""
    if (key := (shell.state.folder, *words)) in shell.running:
        return
    with shell.wrapped_by(started.command), shell.forked(), shell.within(key):
        shell.state.set_arguments(words[1:])
        shell.state.variables |= {"0": words[0], "BASH_SOURCE": words[0]}
        _follow_file(shell, words[0], partial(_run_as, shell, started, interpreter))


def _run_as(shell: Shell, started: Launch, interpreter: str, text: str) -> None:
    if not interpreter and (shebang := _SHEBANG.match(text)):
        interpreter = Invocation([shebang[1]]).command.program.replace("uv", "python")
    if text == FETCHED:
        shell.note(unreadable(RUNS_A_DOWNLOAD))
    elif interpreter and not interpreter.endswith("sh") and interpreter not in WINDOWS_SHELLS:
        run_code(shell, started, interpreter, text)
    elif text == UNKNOWN:
        shell.note(unreadable("It runs a script that the run wrote, whose text is not in the log."))
    else:
        shell.run_text(text, None, WINDOWS_SHELLS.get(interpreter, "bash"))


def _follow_tasks(shell: Shell, started: Launch, path: str, scripts_in: Callable[[str], Iterable[str]]) -> None:
    def run(text: str) -> None:
        for script in scripts_in(text):
            # Scripts that start their namesakes in other packages would otherwise be followed in every order.
            if (task := (shell.state.folder, path, script)) not in shell.running:
                with shell.within(task):
                    shell.run_within(started.command, script)

    if (key := (shell.state.folder, *started.command.words)) not in shell.running:
        with shell.within(key):
            _follow_file(shell, path, run)


def _follow_file(shell: Shell, path: str, run: Callable[[str], None]) -> None:
    for file in shell.open(path):
        if file.text is not None:
            run(file.text)
        for fragment in file.fragments:
            with shell.suspecting(), shell.forked():
                run(fragment)
