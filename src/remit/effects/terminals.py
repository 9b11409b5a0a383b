"""Text that is typed into a running process: commands for a shell, code for an interpreter, or an answer."""

import re
from codeop import compile_command
from warnings import catch_warnings

from remit.core.lazy import regex
from remit.effects.effect import Effect, Launch, launches_in, unreadable
from remit.effects.shell.following import INTERPRETERS
from remit.effects.shell.script import ScriptReader
from remit.effects.shell.syntax import is_unfinished

_MOST_HELD = 200
_OPEN_A_SHELL = frozenset("ssh su sudo docker podman kubectl tmux screen script fish nix-shell".split())
_TAKE_CODE = INTERPRETERS | frozenset("psql mysql sqlite3 redis-cli mongosh gdb lldb pdb vi vim nvim R julia".split())
_ANSWER = regex(r"\s*(?:(?:[a-z]|yes|no|all|quit|\d+|:w?q!?)(?:\s+|$))*", re.I)
_CODE_SIGN = regex(r"[(;|!`$<>]")
_LEAVES = regex(r"^(?:\.?(?:exit|quit)(?:\(\))?|\\q)$", re.M)
_KEY = regex(r"([\x03\x04\x08\x15\x1a\x7f])")
# Completion, history and the movement of the cursor change a line in ways that the log does not show.
_EDITS_THE_LINE = regex(r"[\x01\x02\x05\x06\x0b\x0e-\x14\x16-\x19\x1b]|\S\t|(?:^|\s)![!\w-]", re.M)
_PAST_LIMIT = f"The input is past a limit: it is typed in more than {_MOST_HELD} parts."


class Terminal:
    """One process that takes input. A line is judged by the call that ends it."""

    def __init__(self, shell: ScriptReader, started: Launch | None = None) -> None:
        """A process whose start is not in the log is assumed to be a shell."""
        self._shell = shell
        self._program = None if started is None or _is_a_shell(started) else started
        """The foreground program, unless it is a shell."""
        self._is_nested = False
        self._held = ""
        self._parts = 0
        self._code = ""
        """The Python so far, whose names later lines use."""
        self._seen: set[tuple[str, str]] = set()

    def type(self, keys: str) -> list[Effect]:
        effects: list[Effect] = []
        if self._held and "\n" not in self._held and _ANSWER.fullmatch(self._held):
            # A pager may have taken the earlier key, so that this starts a line.
            effects += self._shell.suspect(keys)
        for piece in _KEY.split(keys.replace("\r\n", "\n").replace("\r", "\n")):
            if not _KEY.match(piece):
                self._held += piece
            elif piece in "\x08\x7f":
                self._held = self._held if self._held.endswith("\n") else self._held[:-1]
            elif piece != "\x04":
                self._held = self._held[: self._held.rfind("\n") + 1]
                effects += self.flush() if piece != "\x15" else []
            else:
                effects += self.flush()
                self._leave()
        self._parts += 1
        lines, _, rest = self._held.rpartition("\n")
        if lines and self._is_complete(f"{lines}\n"):
            self._held, self._parts = rest, 0
            effects += self._enter(f"{lines}\n")
        elif lines and self._parts > _MOST_HELD:
            effects += [*self.flush(), unreadable(_PAST_LIMIT)]
        return effects

    def flush(self) -> list[Effect]:
        """Judges what is still unfinished, since a terminal may press Enter itself."""
        text, self._held, self._parts = self._held, "", 0
        return self._enter(text)

    @property
    def _is_python(self) -> bool:
        return (
            self._program is not None
            and self._program.command.program.endswith("python")
            and _awaits_code(self._program)
        )

    def _is_complete(self, text: str) -> bool:
        if self._is_python:
            return _python_state(text) != "unfinished"
        return self._program is not None or not is_unfinished(text)

    def _enter(self, text: str) -> list[Effect]:
        if _ANSWER.fullmatch(text):
            return []
        if not (program := self._program):
            return self._enter_commands(text)
        # The program may have ended, or may hand its input to a shell.
        effects = self._shell.suspect(text)
        code = _LEAVES.sub("", text)
        if self._is_python and _python_state(code) == "complete":
            effects += self._enter_python(program, code)
        elif code.strip() and (_takes_code(program) or _CODE_SIGN.search(code)):
            effects.append(unreadable(f"Remit cannot read what was typed into `{program.command.program}`."))
        if code != text:
            self._leave()
        return effects

    def _enter_commands(self, text: str) -> list[Effect]:
        effects = self._shell.follow(text)
        if _EDITS_THE_LINE.search(text.partition("<<")[0]):
            effects.append(unreadable("The input uses the shell's completion, history or editing keys."))
        if (last := last_launch(effects)) and _takes_code(last) and _awaits_code(last) and not re.search("[<|]", text):
            self._program, self._is_nested = last, True
        return effects

    def _enter_python(self, program: Launch, code: str) -> list[Effect]:
        self._code += f"{code}\n"
        if self._code.count("\n\n") > _MOST_HELD:
            self._code = f"{code}\n"
            return [*self._shell.follow_code(program, self._code), unreadable(_PAST_LIMIT)]
        effects = self._shell.follow_code(program, self._code)
        new = [each for each in effects if (each.kind, each.target) not in self._seen]
        self._seen |= {(each.kind, each.target) for each in effects if each.is_known}
        return new

    def _leave(self) -> None:
        if self._is_nested:
            self._program, self._is_nested, self._code = None, False, ""


def last_launch(effects: list[Effect]) -> Launch | None:
    """The foreground command when a script ends, not one that it started in turn."""
    launches = launches_in(effects)
    started = {id(each.command) for each in launches}
    return next((each for each in reversed(launches) if started.isdisjoint(map(id, each.wrappers))), None)


def _is_a_shell(launch: Launch) -> bool:
    command = launch.command
    is_interactive = command.program.endswith("sh") and (not command.operands or "-s" in command.options)
    return is_interactive or command.program in _OPEN_A_SHELL or command.operands[-1:] in (("shell",), ("bash",))


def _takes_code(launch: Launch) -> bool:
    program = launch.command.program
    return program in _TAKE_CODE and (program not in INTERPRETERS or _awaits_code(launch))


def _awaits_code(launch: Launch) -> bool:
    """Whether it waits for code, and was given none to run."""
    command = launch.command
    has_work = command.operands not in ((), ("-",), ("repl",)) and command.program in INTERPRETERS
    return "-i" in command.options or not (has_work or command.options.keys() & {"-c", "-e", "-V", "-v", "--version"})


def _python_state(code: str) -> str:
    """The code is compiled, and never run."""
    try:
        with catch_warnings(action="ignore"):
            return "complete" if compile_command(code, symbol="exec") else "unfinished"
    except (SyntaxError, ValueError, OverflowError, MemoryError, RecursionError):
        return "invalid"
