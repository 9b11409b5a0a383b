"""Follows one simple command: through its wrappers, to the program that does the work."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from remit.effects.effect import EXISTING, FETCHED, RUNS_A_DOWNLOAD, UNKNOWN, Edit, Effect, Launch, unreadable
from remit.effects.patches import patch_effects
from remit.effects.shell import filters
from remit.effects.shell.arguments import Invocation, restored_paths, spellings, split_assignments
from remit.effects.shell.context import Shell
from remit.effects.shell.existing import is_existing_code
from remit.effects.shell.find import read_find
from remit.effects.shell.following import INTERPRETERS, follow_code
from remit.effects.shell.printing import files_listed_by, printed_by
from remit.effects.shell.relays import follow_relayed
from remit.effects.shell.roles import Operands
from remit.effects.shell.state import temporary_path
from remit.effects.windows.bash import AS_TYPED, NOT_UNDERSTOOD

_TAKE_A_PATCH = ("patch", "apply_patch", "applypatch", "git apply")
_EDIT_BY_SCRIPT = ("sed", "gsed", "perl")


def launch(shell: Shell, words: list[str], stdin: str | None) -> str:
    """Notes the command's effects in `shell`, and returns what it prints."""
    variables, words = split_assignments(words)
    if not words:
        return ""
    shell.limits.count_command()
    shell.limits.spend(sum(map(len, words)), len(words))
    if words[0] == "eval":
        # The effects of `eval "$(pyenv init -)"` are ignored, like the other internals of that program.
        is_a_set_up = words[1:] == [UNKNOWN] and shell.just_ran_a_program
        return "" if is_a_set_up else shell.run_text(" ".join(words[1:]), stdin)
    if words[0] in (AS_TYPED, NOT_UNDERSTOOD) and words[1:]:
        shell.note(_remark(shell, words[0], words[1:]))
        return "" if words[0] == AS_TYPED else UNKNOWN
    if UNKNOWN in words[0].rpartition("/")[2]:
        shell.note(unreadable(RUNS_A_DOWNLOAD if words[0] == FETCHED else "The name of a program is not in the log."))
        return UNKNOWN
    invocation = Invocation(words)
    inner = shell.unwrap(words) or invocation.inner
    if not (invocation.folders or variables or inner):
        return _follow(shell, invocation, inner, stdin)
    if words[0] == "read":  # `IFS=: read a b` sets its names in this shell, and `IFS` only for itself.
        printed = _follow(shell, invocation, inner, stdin)
        shell.state.read_line(invocation.arguments, stdin or UNKNOWN, variables.get("IFS"))
        return printed
    with shell.forked(keep=words[0] in ("builtin", "command", "time")):
        shell.state.variables |= variables
        for folder in invocation.folders:
            shell.state.enter(folder)
        return _follow(shell, invocation, inner, stdin)


def _remark(shell: Shell, kind: str, words: list[str]) -> Effect:
    """What a translation from PowerShell or cmd.exe says of the original."""
    if kind == NOT_UNDERSTOOD:
        return unreadable(f"Remit does not know what `{words[0]}` does.")
    started = Launch(
        [Invocation(words).command], list(shell.wrappers), shell.state.folder, is_plain=True, is_translated=True
    )
    return Effect("run", _line(words), started)


def _follow(shell: Shell, invocation: Invocation, inner: list[str], stdin: str | None) -> str:
    command, spec = invocation.command, invocation.spec
    script = next(iter(invocation.values(spec.shell)), None) if spec.shell else None
    takes_code = spec.is_shell or command.program in INTERPRETERS
    if script is None and takes_code and stdin and "*" in stdin and all("*" in word for word in stdin.split()):
        stdin = UNKNOWN  # Globs stand for names that the log does not show.
    if script is None and spec.is_shell and invocation.has_no_script_file:
        script = stdin if stdin not in (UNKNOWN, FETCHED) else None
    if invocation.is_dry_run or (script is None and not inner):
        return _start(shell, invocation, stdin)
    with shell.wrapped_by(command):
        if script is not None:
            with shell.forked():
                shell.state.set_arguments(invocation.arguments[1:])
                return shell.run_text(script, None, invocation.dialect)
        if command.program != "xargs":
            is_a_script = len(inner) == 1 and " " in inner[0] and spec.takes_script
            return shell.run_text(inner[0], stdin) if is_a_script else launch(shell, inner, stdin)
        for words in _fed_by_xargs(invocation, UNKNOWN if stdin is None or invocation.has(spec.reads) else stdin):
            launch(shell, words, None)
        return UNKNOWN


def _fed_by_xargs(invocation: Invocation, stdin: str) -> Iterator[list[str]]:
    marks = invocation.values(frozenset(["-I", "-J", "-i"])) or ["{}"] * ("-i" in invocation.options)
    if not marks:
        yield invocation.inner + stdin.split()
    for line in stdin.splitlines() if marks else ():
        yield [word.replace(marks[0], line.strip()) for word in invocation.inner]


def _start(shell: Shell, invocation: Invocation, stdin: str | None) -> str:
    command, state = invocation.command, shell.state
    is_plain = invocation.is_plain and not (invocation.spec.is_shell and not invocation.is_dry_run)
    started = Launch(spellings(command, invocation.spec), list(shell.wrappers), state.folder, is_plain)
    started.is_dry_run = invocation.is_dry_run
    if not is_plain:
        files = [word.rpartition("=")[2] for word in command.words if word.endswith(".sql")]
        started.input, started.variables = "".join([stdin or "", *map(shell.text_of, files)]), state.settings
    shell.note(Effect("run", _line(command.words), started))
    if started.is_dry_run:
        return f"/usr/bin/{invocation.inner[0]}" if command.program == "command" and invocation.inner else UNKNOWN
    if command.program == "find" and is_plain:
        return _find(shell, invocation, started)
    if command.program == "mktemp":
        path = temporary_path(invocation, shell.limits.commands)
        shell.note(Effect("write", state.resolve(path), started, is_new=True))
        return path
    state.apply_builtin(invocation, UNKNOWN if stdin is None else stdin)
    operands = Operands(invocation, state.resolve, is_piped=stdin is not None)
    script = "\n".join(operands.script)
    for effect in operands.effects() + _effects_of_input(shell, invocation, script, stdin or ""):
        effect.launch = started
        if effect.kind == "write" and command.program in _EDIT_BY_SCRIPT:
            effect.edits = tuple(filters.edits_by(script))
        elif effect.kind == "write" and command.program in ("tee", "sponge") and stdin:
            effect.is_appended = invocation.has(frozenset(["-a", "--append"]))
            effect.is_whole, effect.edits = not effect.is_appended, (Edit("", stdin),)
        shell.note(effect)
        if effect.kind == "write" and invocation.spec.prints == "download":
            shell.note_unknown_text(replace(effect, is_whole=True), FETCHED)
    follow_code(shell, invocation, started, stdin or "")
    follow_relayed(shell, command, stdin or "")
    shell.last_read = ""
    shell.listed, listed = files_listed_by(invocation, operands, shell.listed), shell.listed
    if command.program == "cat" and operands.words:
        return "".join((stdin or UNKNOWN) if word == "-" else shell.text_of(word) for word in operands.words)
    if is_existing_code(shell, invocation, operands):
        return EXISTING
    return printed_by(invocation, operands, state, UNKNOWN if stdin is None else stdin, listed * (stdin == UNKNOWN))


def _line(words: Sequence[str]) -> str:
    line = " ".join([f'"{word}"' if " " in word or not word else word for word in words])
    return line.replace(EXISTING, "?").replace(UNKNOWN, "?")


def _find(shell: Shell, invocation: Invocation, started: Launch) -> str:
    search, resolve = read_find(invocation.arguments), shell.state.resolve
    for folder in search.folders:
        shell.note(Effect("read", resolve(folder), started, is_listing=True))
    for path in search.written:
        shell.note(Effect("write", resolve(path), started))
    for found in search.found:
        if search.deletes:
            shell.note(Effect("delete", resolve(found), started))
        with shell.wrapped_by(invocation.command):
            for words in search.commands:
                launch(shell, [word.replace("{}", found) for word in words], None)
    return UNKNOWN if search.commands else "\n".join(search.found)


def _effects_of_input(shell: Shell, invocation: Invocation, script: str, stdin: str) -> list[Effect]:
    """The effects of a program, a script or a patch that the command is given as text."""
    command, resolve = invocation.command, shell.state.resolve
    if command.program.endswith(("sed", "awk")):
        written = [Effect("write", resolve(path)) for path in filters.files_written_by(command.program, script)]
        for text in filters.commands_run_by(command.program, script):
            shell.run_within(command, text)
        return written
    if command.name in _TAKE_A_PATCH:
        patched = list(patch_effects("\n".join([*invocation.arguments, stdin]), resolve))
        return patched or [Effect("write", resolve(path)) for path in _targets_of_unknown_patch(invocation)]
    if command.program == "trap" and len(invocation.arguments) > 1:
        shell.run_within(command, invocation.arguments[0])
    restored = restored_paths(command)
    return [Effect("write", resolve(path), is_whole=True) for path in restored] if restored else []


def _targets_of_unknown_patch(invocation: Invocation) -> list[str]:
    """A patch from a file may change anything in the folder, unless the command names its target."""
    return invocation.arguments[:1] if invocation.command.name == "patch" and invocation.arguments else ["**"]
