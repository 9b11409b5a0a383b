"""Sorts a command's words into subcommands, options and operands, as its program would."""

import re
import shlex
from collections import deque
from collections.abc import Iterator, Sequence

from remit.core.lazy import memoised, regex
from remit.effects.effect import UNKNOWN, ParsedCommand
from remit.effects.shell.forges import forge_commands
from remit.effects.shell.program_specs import NAMES, SAME, UNLISTED, Options, ProgramSpec, spec_of
from remit.effects.shell.requests import CLIENTS
from remit.effects.windows.dialects import WINDOWS_SHELLS, Dialect, program_name, read_command_line

_VERSION_OR_EXTENSION = regex(r"(?<=^python)3\.\d+t?$|(?<=^pip)3\.\d+$|\.(?:exe|cmd|bat)$|(?<=\w)@[\w.^~-]+$")
_INSTALLED = regex(r"(?:^|/)(?:s?bin|\.bin|Scripts)$")
_ASSIGNMENT = regex(r"[A-Za-z_]\w*=")
_HAVE_SYNONYMS = frozenset(start.split()[0] for start in SAME)
_OFF = frozenset(["false", "False", "FALSE"])
_FILE_OR_FOLDER = regex(r"^\.\.?(?:/|$)|/$|\*|[^.]\.(?!x$)[A-Za-z]{1,4}$|file$|^:/")
_GIT_ALIAS = regex(r"alias\.([\w-]+)=(.+)", re.S)


class Invocation:
    """One command. For a wrapper, `inner` holds the words of the command that it runs."""

    def __init__(self, words: Sequence[str]) -> None:
        program, dialect, self._is_listed, self.spec = _program_called(words[0])
        self._name = program
        self.dialect: Dialect = dialect
        """The language of a script that it is given."""
        self.arguments: list[str] = []
        """The operands that follow the subcommands."""
        self.options: dict[str, list[str]] = {}
        self.folders: list[str] = []
        self.inner: list[str] = []
        if self.dialect == "bash":
            self._read(deque(words[1:]))
        else:
            self.options, self.arguments = read_command_line(self.dialect, words[1:])
            self.folders = self.values(self.spec.chdir)
        if self.spec.when:
            self.spec = spec_of(self._name, self.options)
            for option, value in self.spec.assumes.items():
                self.options.setdefault(option, [value])
        spec, options = self.spec, self.options
        operands = (*self._name[len(program) :].split(), *self.arguments, *self.inner)
        self.command = ParsedCommand(program, operands, options, tuple(words), self._name)
        self.is_plain = spec.is_plain and (spec.most_operands is None or len(self.arguments) <= spec.most_operands)
        is_off = options.get("--dry-run") == ["none"]  # As kubectl and Helm say it.
        self.is_dry_run = spec.is_dry_run or "--help" in options or not (spec.dry_run.isdisjoint(options) or is_off)

    @property
    def has_no_script_file(self) -> bool:
        """Whether a shell or an interpreter runs its standard input."""
        return self.arguments[:1] in ([], ["-"], ["/dev/stdin"]) or (self.spec.is_shell and "-s" in self.options)

    def has(self, options: Options) -> bool:
        return not options.isdisjoint(self.options)

    def values(self, options: Options) -> list[str]:
        if options.isdisjoint(self.options):
            return []
        return [value for option, values in self.options.items() if option in options for value in values]

    def _read(self, words: deque[str]) -> None:
        if self.spec.is_bundled and words and not words[0].startswith("-"):
            words.extendleft(reversed(list(self._unbundled(words.popleft(), words))))
        while words:
            word, spec = words.popleft(), self.spec
            is_an_option = word[:1] == "-" and word != "-" and spec.takes_options and not spec.starts_after
            if is_an_option and word == "--":
                self.options[word] = list(words)
                self._take_rest(words)
            elif is_an_option:
                self._take_option(word, words)
            elif self._is_listed and not self.arguments and f"{self._name} {word}" in NAMES:
                self._name += f" {word}"
                self.spec = spec_of(self._name)
            elif self._name == "git" and "-c" in self.options and (meant := self._git_alias(word)):
                words.extendleft(reversed(meant))
            elif spec.is_wrapper and spec.operands and not self.arguments and words and words[0] in spec.shell:
                self.arguments.append(word)  # `flock FILE -c SCRIPT`
            elif spec.is_wrapper or spec.leading_options:
                words.appendleft(word)
                self._take_rest(words)
            else:
                self._take_operand(word)

    def _git_alias(self, name: str) -> list[str]:
        """`git -c alias.up=push up`. Each is used once, so that one which names itself ends."""
        for setting in self.options["-c"]:
            if (alias := _GIT_ALIAS.fullmatch(setting)) and alias[1] == name:
                self.options["-c"].remove(setting)
                return _split(alias[2].removeprefix("!git "))
        return []

    def _unbundled(self, letters: str, words: deque[str]) -> Iterator[str]:
        for letter in letters:
            yield f"-{letter}"
            if f"-{letter}" in self.spec.with_a_value and words:
                yield words.popleft()

    def _take_operand(self, word: str) -> None:
        if option := self.spec.signs.get(word[:1]):
            self.options[option] = []
        # On macOS, `sed -i ''` has an empty suffix. `cargo +nightly` names a toolchain.
        is_setting = (not word and self.has(self.spec.attached)) or (word[:1] == "+" and self._name == "cargo")
        if not (is_setting or (self.spec.has_targets and _ASSIGNMENT.match(word))):
            self.arguments.append(word)

    def _take_rest(self, words: deque[str]) -> None:
        spec, rest = self.spec, list(words)
        words.clear()
        if not spec.is_wrapper or spec.is_shell:
            self.arguments += rest
            return
        start = len(spec.operands.split())
        if spec.starts_after:
            start = rest.index(spec.starts_after) + 1 if spec.starts_after in rest else 0
        self.arguments, self.inner = rest[:start], rest[start:]

    def _take_option(self, word: str, words: deque[str]) -> None:
        option, equals, value = word.partition("=")
        if option.startswith("--") and self.spec.abbreviated:
            option = _unabbreviated(option, self.spec.abbreviated)
        if value in _OFF and option not in self.spec.with_a_value:
            option, equals = "--no-" + self.spec.aliases.get(option, option).lstrip("-"), ""
            option = option.replace("--no-no-", "--")
        elif option == "--dry-run" and words and words[0] in _OFF:
            option = "--no-dry-run"
            words.popleft()
        if word.startswith("--") or not self.spec.is_listed or word in self.spec.with_a_value:
            self._add_option(option, value if equals else None, words)
            return
        if option.startswith("--"):
            self._add_option(option, None, words)
            return
        for end, letter in enumerate(word[1:], 2):
            if (option := f"-{letter}") in self.spec.with_a_value or option in self.spec.attached:
                self._add_option(option, word[end:] or None, words)
                return
            self._add_option(option, None, words)

    def _add_option(self, option: str, value: str | None, words: deque[str]) -> None:
        spec = self.spec
        if value is None and option in spec.with_a_value and words:
            value = words.popleft()
        if option in spec.pairs and words:
            words.popleft()
        name = spec.aliases.get(option, option)
        if self.options and name.startswith("--"):  # The later of `--force` and `--no-force` holds.
            self.options.pop(f"--{name[5:]}" if name.startswith("--no-") else f"--no-{name[2:]}", None)
        self.options.setdefault(name, []).extend([] if value is None else [value])
        if value and option in spec.split:
            words.extendleft(reversed(_split(value)))
        if value and option in spec.chdir:
            self.folders.append(value)
        if value and option in spec.module:
            self.inner = [value, *words]
            words.clear()


@memoised
def _program_called(word: str) -> tuple[str, Dialect, bool, ProgramSpec]:
    """Its usual name, its language if it is a shell, whether the table applies to it, and what that says of it."""
    folder, _, program = word.replace("\\", "/").rpartition("/")
    program = _VERSION_OR_EXTENSION.sub("", program)
    if (dialect := WINDOWS_SHELLS.get(program_name(program), "bash")) != "bash":
        folder, program = "", program_name(program)
    program = SAME[program] if " " not in SAME.get(program, " ") else program
    # A project's own `./install` is not the utility of that name.
    is_listed = not folder or bool(_INSTALLED.search(folder)) or program in ("gradle", "mvn")
    return program, dialect, is_listed, spec_of(program) if is_listed else UNLISTED


def _unabbreviated(option: str, known: Options) -> str:
    """The shortest option that it starts. Where a program would call it ambiguous, the attempt still counts."""
    return min((each for each in known if each.startswith(option)), key=lambda each: (len(each), each), default=option)


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:
        return [UNKNOWN]


def split_assignments(words: list[str]) -> tuple[dict[str, str], list[str]]:
    """The `NAME=value` words before a command, and the command."""
    if not (words and "=" in words[0]):
        return {}, words
    start = next((index for index, word in enumerate(words) if not _ASSIGNMENT.match(word)), len(words))
    return dict(word.split("=", 1) for word in words[:start]), words[start:]


def spellings(command: ParsedCommand, spec: ProgramSpec) -> list[ParsedCommand]:
    """The command, and then the other ways to write it."""
    found = [command]
    if command.program in _HAVE_SYNONYMS and (same := _synonyms(command)):
        found += same + [each for other in same for each in _synonyms(other) if each.operands != command.operands]
    if command.program in CLIENTS:
        found += forge_commands(command)
    if (paths := restored_paths(command)) and command.options.keys().isdisjoint(("--ours", "--theirs")):
        found.append(_respelt(command, "git restore", tuple(paths)))
    if command.name == "git branch" and "-D" in command.options:
        found.append(
            ParsedCommand("git", command.operands, {"-d": [], "--delete": [], "--force": []}, (), command.name)
        )
    if (spec.is_shell or command.program == "python") and command.operands and "-c" not in command.options:
        found.append(Invocation(command.operands).command)
    return found


def _synonyms(command: ParsedCommand) -> list[ParsedCommand]:
    words = (command.program, *command.operands)
    return [
        _respelt(command, same, words[length:])
        for length in range(min(3, len(words)), 0, -1)
        if (same := SAME.get(" ".join(words[:length])) or SAME.get(" ".join([*words[: length - 1], "*"])))
    ]


def restored_paths(command: ParsedCommand) -> list[str]:
    """The files whose changes `git checkout` discards. Without `--`, only their form tells them from a branch."""
    if command.name != "git checkout" or not command.options.keys().isdisjoint(("-b", "-B")):
        return []
    first, rest = command.operands[1:2], command.operands[2:]
    # There is at most one branch, and it comes first.
    return command.options.get("--") or [*filter(_FILE_OR_FOLDER.search, first), *rest]


def _respelt(command: ParsedCommand, start: str, rest: tuple[str, ...]) -> ParsedCommand:
    program, *subcommands = start.split()
    return ParsedCommand(program, (*subcommands, *rest), command.options, command.words, start)
