"""Follows the code that a command runs: inline, or from a file that the run itself wrote."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from remit.effects.effect import UNKNOWN, Effect, Launch, unreadable
from remit.effects.places import host_of
from remit.effects.shell.arguments import Invocation
from remit.effects.shell.literals import literal_uses
from remit.effects.shell.python import Use, uses_in
from remit.effects.shell.tasks import PACKAGE_MANAGERS, package_scripts, recipes

if TYPE_CHECKING:
    from remit.effects.shell.script import Shell

INTERPRETERS = frozenset("python ipython node nodejs deno bun tsx ts-node ruby irb perl php lua Rscript".split())

_SHEBANG = re.compile(r"#!\s*(?:\S*/env\s+(?:-\S+\s+)*)?(\S+)")
_INLINE = ("-e", "-p", "-r", "--eval", "--print", "eval")
_BY_SUFFIX = {"py": "python", "ps1": "pwsh"}
_MAKEFILES = ("GNUmakefile", "makefile", "Makefile")


def follow_code(shell: "Shell", invocation: Invocation, started: Launch, stdin: str) -> None:
    command, arguments = invocation.command, invocation.arguments
    program, name = command.program, command.words[0]
    is_fed = stdin == UNKNOWN and not arguments and (invocation.usage.is_shell or program in INTERPRETERS)
    if is_fed and shell.last_read and not command.options:
        _follow_script(shell, started, program, [shell.last_read])
    elif program in ("source", ".") and arguments:
        _follow_file(shell, arguments[0], partial(_run_as, shell, started, "bash"))
    elif invocation.usage.is_shell and arguments:
        _follow_script(shell, started, program, arguments)
    elif program == "python" and "-c" in command.options:
        run_code(shell, started, program, "\n".join(command.options["-c"]))
    elif program in INTERPRETERS:
        inline = [code for option, code in zip(command.words, command.words[1:], strict=False) if option in _INLINE]
        operands = [word for word in arguments if word != "run"]
        if operands[:1] in ([], ["-"]) or (inline and program != "python"):
            run_code(shell, started, program, "\n".join([*inline, stdin.strip(UNKNOWN)]))
        else:
            _follow_script(shell, started, program, operands)
    elif started.wrappers and started.wrappers[-1].options.get("-m") == [name]:
        for path in (".py", "/__main__.py"):
            _follow_script(shell, started, "python", [name.replace(".", "/") + path])
    elif "/" in name or "." in name:
        _follow_script(shell, started, _BY_SUFFIX.get(name.rpartition(".")[2], ""), list(command.words))
    if program == "make":
        for path in invocation.values(frozenset(["-f", "--file"])) or _MAKEFILES:
            _follow_tasks(shell, started, path, lambda text: recipes(text, arguments, shell.allowance))
    elif program in PACKAGE_MANAGERS:
        _follow_tasks(shell, started, "package.json", lambda text: package_scripts(text, command))


def run_code(shell: "Shell", started: Launch, interpreter: str, code: str) -> None:
    """Python is parsed. In other code, and in Python that does not parse, only literals are looked for."""
    uses = uses_in(code, shell.allowance) if interpreter.endswith("python") else None
    with shell.suspecting(uses is None):
        note_uses(shell, started, literal_uses(code) if uses is None else uses)


def note_uses(shell: "Shell", started: Launch, uses: Iterable[tuple[Use, str]]) -> None:
    for use, text in uses:
        if use == "shell":
            shell.run_within(started.command, text)
        else:
            shell.note(Effect(use, host_of(text) if use == "net" else shell.state.resolve(text), started))


def _follow_script(shell: "Shell", started: Launch, interpreter: str, words: list[str]) -> None:
    """Takes the path and its arguments. Without an interpreter, the file's first line names one."""
    if (key := (shell.state.folder, *words)) in shell.running:
        return
    with shell.wrapped_by(started.command), shell.forked(), shell.within(key):
        shell.state.set_arguments(words[1:])
        shell.state.variables |= {"0": words[0], "BASH_SOURCE": words[0]}
        _follow_file(shell, words[0], partial(_run_as, shell, started, interpreter))


def _run_as(shell: "Shell", started: Launch, interpreter: str, text: str) -> None:
    if not interpreter and (shebang := _SHEBANG.match(text)):
        interpreter = Invocation([shebang[1]]).command.program.replace("uv", "python")
    if interpreter in ("pwsh", "powershell"):
        # Read as Bash, a whole script of PowerShell shows no more than what it may do.
        with shell.suspecting():
            shell.run_text(text.replace("\\", "/"), None)
    elif interpreter and not interpreter.endswith("sh"):
        run_code(shell, started, interpreter, text)
    elif text == UNKNOWN:
        shell.note(unreadable("It runs a script that the run wrote, whose text is not in the log."))
    else:
        shell.run_text(text, None)


def _follow_tasks(shell: "Shell", started: Launch, path: str, scripts_in: Callable[[str], Iterable[str]]) -> None:
    def run(text: str) -> None:
        for script in scripts_in(text):
            shell.run_within(started.command, script)

    if (key := (shell.state.folder, *started.command.words)) not in shell.running:
        with shell.within(key):
            _follow_file(shell, path, run)


def _follow_file(shell: "Shell", path: str, run: Callable[[str], None]) -> None:
    if not (file := shell.open(path)):
        return
    if file.text is not None:
        run(file.text)
    for fragment in file.fragments:
        with shell.suspecting(), shell.forked():
            run(fragment)
