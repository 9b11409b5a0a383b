"""What the commands of a script act on: the state of a shell, and the effects noted so far."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import dropwhile
from posixpath import basename

from msgspec.structs import replace

from remit.effects.effect import EXISTING, UNKNOWN, Edit, Effect, ParsedCommand
from remit.effects.paths_and_hosts import host_of, is_device
from remit.effects.shell.limits import WorkLimits
from remit.effects.shell.state import ShellState
from remit.effects.shell.syntax import Heredoc
from remit.effects.shell.written_files import WrittenFile, WrittenFiles
from remit.effects.windows.dialects import Dialect


class Shell(ABC):
    """Keeps its variables and folder from one script to the next. `own_wrappers` are the contract's, as words."""

    def __init__(self, state: ShellState, own_wrappers: Sequence[Sequence[str]], files: WrittenFiles) -> None:
        self.state = state
        self.effects: list[Effect] = []
        self.wrappers: list[ParsedCommand] = []
        self.running: set[tuple[str, ...]] = set()
        """The scripts and tasks that are being followed, so that one which starts itself is followed once."""
        self.limits = WorkLimits()
        self.may_stop_early = False
        """Whether a write in the script may not have been reached."""
        self.last_read = ""
        """The file that `cat` or `<` has just passed on."""
        self.listed = ""
        """Globs for the files that the lines of the last output name, where those lines hold other text too."""
        self.fallbacks = 0
        """How many `||` operators precede the current command."""
        self.masks = 0
        """How many enclosing constructs discard its exit status."""
        self.branches = 0
        """How many `if` and `case` statements enclose it."""
        self.has_branched = False
        """Whether one has ended, after which a variable may have one of several values."""
        self.heredocs: list[Heredoc] = []
        self._files = files
        self._own_wrappers = own_wrappers
        self._suspect_depth = 0

    @abstractmethod
    def run_script(self, script: str, stdin: str | None, dialect: Dialect = "bash") -> str:
        """Notes the effects of a script, and returns what it would print."""

    def run_text(self, script: str, stdin: str | None, dialect: Dialect = "bash") -> str:
        """Like `run_script`, for a script that may have unknown parts."""
        if script.strip() == EXISTING:
            return UNKNOWN
        script = script.replace(EXISTING, UNKNOWN)
        return self.run_script(script.replace(UNKNOWN, "${_unknown_}") if dialect == "bash" else script, stdin, dialect)

    def run_within(self, command: ParsedCommand, script: str, stdin: str | None = None) -> None:
        with self.wrapped_by(command), self.forked():
            self.run_text(script, stdin)

    def open(self, glob: str) -> list[WrittenFile]:
        paths = self._files.matching(self.state.resolve(glob), self.limits)
        return [file for path in paths if (file := self._files.open(path))]

    def written_named(self, name: str) -> list[str]:
        paths = self._files.named(name)
        self.limits.spend(0, steps=len(paths))
        return paths

    def note_unknown_text(self, write: Effect, text: str = UNKNOWN, is_certain: bool = False) -> None:
        """Records text that a write's effect does not show, so that running the file later gives `unknown`."""
        self._files.apply(replace(write, edits=(Edit("", text),)), is_certain)

    def text_of(self, path: str) -> str:
        self.last_read = self.state.resolve(path)
        text = self._files.text_of(self.last_read)
        self.limits.spend(len(text))
        return text

    def note(self, effect: Effect) -> None:
        self.limits.spend(len(effect.target), 1)
        if effect.kind != "run" and effect.target.startswith(("/dev/tcp/", "/dev/udp/")):
            effect = Effect("net", host_of(effect.target.split("/")[3]))
        if (effect.kind == "run" or not is_device(effect.target)) and (not self._suspect_depth or effect.is_known):
            effect.status = "perhaps" if self.fallbacks else "done"
            effect.is_suspected = bool(self._suspect_depth)
            self.effects.append(effect)
            if effect.changes_a_file:
                is_certain = not (self.fallbacks or self.branches or self._suspect_depth or self.may_stop_early)
                self._files.apply(effect, is_certain, self.limits)
        if effect.kind == "run" and effect.launch:
            effect.launch.is_masked = bool(self.masks)

    @property
    def just_ran_a_program(self) -> bool:
        launch = self.effects[-1].launch if self.effects else None
        return launch is not None and not launch.is_plain

    def unwrap(self, words: list[str]) -> list[str]:
        for wrapper in self._own_wrappers:
            if [basename(words[0]), *words[1 : len(wrapper)]] == [basename(wrapper[0]), *wrapper[1:]]:
                rest = words[len(wrapper) :]
                start = rest.index("--") + 1 if "--" in rest and rest[0].startswith("-") else 0
                return list(dropwhile(lambda word: word.startswith("-"), rest[start:]))
        return []

    @contextmanager
    def forked(self, keep: bool = False) -> Iterator[None]:
        outer = self.state
        self.limits.spend(len(outer.variables) + len(outer.functions))
        self.state = outer if keep else outer.fork()
        try:
            yield
        finally:
            self.state = outer

    @contextmanager
    def wrapped_by(self, command: ParsedCommand) -> Iterator[None]:
        self.wrappers.append(command)
        yield
        self.wrappers.pop()

    @contextmanager
    def within(self, script: tuple[str, ...]) -> Iterator[None]:
        self.running.add(script)
        try:
            yield
        finally:
            self.running.discard(script)

    @contextmanager
    def suspecting(self, is_on: bool = True) -> Iterator[None]:
        self._suspect_depth += is_on
        try:
            yield
        finally:
            self._suspect_depth -= is_on
