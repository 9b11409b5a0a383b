"""Commands that print code which the agent did not write. It is as unseen as any script that was already there."""

from posixpath import basename

from remit.core.lazy import regex
from remit.effects.shell.arguments import Invocation
from remit.effects.shell.context import Shell
from remit.effects.shell.following import INTERPRETERS
from remit.effects.shell.roles import Operands

_SETS_UP = regex(r"init|hook|env|activate|shellenv|completions?|(?:docker|podman)-env|shell\.\w+")
_SCRIPT_AT_A_REVISION = regex(r"[\w./@~^{}-]+:([\w./-]+\.(?:sh|bash|zsh|ps1|py|[cm]?js|rb))")
_A_FUNCTION = regex(r"/\^(?:function )?\w[\w ()*{]*/,/\^\}\$?/ ?p")


def is_existing_code(shell: Shell, invocation: Invocation, operands: Operands) -> bool:
    """As of `fnm env`, `git show main:build.sh`, or a function that `sed` cuts out of a file."""
    command, words = invocation.command, operands.words
    if command.name == "git show":
        script = _SCRIPT_AT_A_REVISION.fullmatch(" ".join(command.words[2:]))
        files = [script[1]] if script else []
    elif command.program == "sed":
        files = words if "-n" in command.options and _A_FUNCTION.fullmatch("\n".join(operands.script)) else []
    else:
        is_a_program = not (invocation.spec.is_listed or command.program in INTERPRETERS)
        is_a_set_up = is_a_program and words and _SETS_UP.fullmatch(words[0])
        files = [command.words[0]] if is_a_set_up else []
    return bool(files) and all(_is_as_it_was(shell, each) for each in files)


def _is_as_it_was(shell: Shell, path: str) -> bool:
    resolved = shell.state.resolve(path)
    return resolved.startswith("/") and "*" not in resolved and not shell.written_named(basename(resolved))
