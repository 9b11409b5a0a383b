"""Which commands run tests, and how much of the suite. Commands come without wrappers, with a base name as program."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from remit.core.lazy import regex
from remit.effects.suites.paths import is_test_file
from remit.effects.suites.programs import BUILD_TOOLS, FORMATTERS, RUNNERS, SCRIPT, TASK_RUNNERS, RunnerSpec


class SuiteCommand(msgspec.Struct, frozen=True):
    runner: str
    selection: tuple[str, ...] = ()
    """The files, packages, names and markers that narrow the run. One that is left out reads `not slow`."""
    runs_nothing: bool = False
    is_indirect: bool = False
    """Only the name of a task or script says that it runs tests."""


SUITE_KINDS = frozenset(["unit", "integration", "e2e", "acceptance"])

_WHOLE_SUITE = regex(r"(?:\./)?(?:\.|\.\.\.|(?:tests?|specs?|__tests__)(?:/\.\.\.)?)?/?|//\.\.\.|\.[*+]")
_TEST_WORDS = frozenset("test tests spec specs e2e pytest unittest unittests jest vitest rspec runtests".split())
_NO_RUNNERS = frozenset("git gh docker kubectl cd ls mkdir rm cat echo grep find test".split())
_NON_TEST_TASKS = frozenset(
    "build clean compile create deploy deps docs down fixtures fmt format gen generate install lint list mypy prepare "
    "report reset seed setup start stop tsc typecheck types up".split()
)
_FORMAT_WORDS = frozenset("fmt format prettier spotlessapply".split())
_INTERPRETERS = regex(r"(?:ba|z)?sh|python[\d.]*|node|ruby")
_SCRIPT_SUFFIX = regex(r"\.(?:sh|bash|py|[cm]?js|rb|ps1|bat|cmd|exe)$")
_SCRIPT_OF_TESTS = regex(r"(?:run[-_]?)?(?:(?:all|unit|integration|e2e)[-_]?)?tests?(?:[-_]all)?")


def suite_command(argv: Sequence[str]) -> SuiteCommand | None:
    """What one simple command asks of a test suite, or `None` if it is not meant to run tests."""
    if not argv:
        return None
    name, words = program_of(argv)
    if found := _runner(name, words):
        return found
    if name in BUILD_TOOLS:
        return _build(BUILD_TOOLS[name], words)
    for task, arguments in tasks_of(name, words):
        if _names_tests(task, name):
            return _command(TASK_RUNNERS[name], arguments, is_indirect=True)
    # `test` alone is the shell's comparison.
    if _SCRIPT_OF_TESTS.fullmatch(name) and argv[0] != "test":
        return _command(SCRIPT, words, is_indirect=True)
    if len(argv) > 1 and _INTERPRETERS.fullmatch(argv[0]) and is_test_file(argv[1]):
        return _command(SCRIPT, argv[1:], is_indirect=True)
    # `sbt test`, `zig build test`, and others that the tables lack.
    is_unknown = name not in TASK_RUNNERS and name not in _NO_RUNNERS and len(words) <= 2 and "".join(argv).isalpha()
    return SuiteCommand(name, is_indirect=True) if is_unknown and list(words[-1:]) == ["test"] else None


def is_formatter(argv: Sequence[str]) -> bool:
    """Whether all that the command can change is the layout of code."""
    if not argv:
        return False
    name, words = program_of(argv)
    if name in FORMATTERS:
        return not FORMATTERS[name] or not FORMATTERS[name].isdisjoint(words[:2])
    if name in BUILD_TOOLS:
        tasks = [word for word in words if not word.startswith("-")]
    else:
        tasks = [task for task, _ in tasks_of(name, words)]
    return bool(tasks) and all(_names_formatting(task) for task in tasks)


def program_of(argv: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The program or script that does the work, and its arguments."""
    name, words = argv[0], argv[1:]
    if _INTERPRETERS.fullmatch(name) and words and not words[0].startswith("-"):
        name, words = words[0].rpartition("/")[2], words[1:]
    elif name in ("yarn", "pnpm", "bun") and words and ((words[0],) in RUNNERS or words[0] in ("turbo", "nx")):
        name, words = words[0], words[1:]
    return _SCRIPT_SUFFIX.sub("", name), words


def _runner(name: str, words: Sequence[str]) -> SuiteCommand | None:
    if name == "node" and "--test" in words:
        return _command(RUNNERS["node", "--test"], words)
    if name in ("tox", "nox"):
        chosen = [value for option, value in _options(RUNNERS[name,], words) if option in ("-e", "-s", "--session")]
        if chosen and all(task_words(task) & _NON_TEST_TASKS for value in chosen for task in value.split(",")):
            return None
    if name == "cargo":
        words = [word for word in words if not word.startswith("+") and word not in ("-q", "--quiet", "--locked")]
    if name == "go" and words[:1] and words[0] == "-C":
        words = words[2:]
    for length in (2, 1, 0):
        if program := RUNNERS.get((name, *words[:length])):
            return _command(program, words[length:], is_indirect=program.is_indirect)
    return None


def _options(program: RunnerSpec, words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each option with its value, and each operand as the value of no option."""
    remaining = iter(words)
    for word in remaining:
        option, has_value, value = word.partition("=")
        if not word.startswith("-"):
            yield "", word
        elif has_value:
            yield option, value
        elif program.takes_value(word):
            yield word, next(remaining, "")
        elif program.takes_value(word[:2]) and not program.has_long_options_with_one_dash:
            yield word[:2], word[2:]
        else:
            yield word, ""


def _command(program: RunnerSpec, words: Sequence[str], *, is_indirect: bool = False) -> SuiteCommand:
    selection = []
    runs_nothing = False
    for option, value in _options(program, words):
        if (option or value) in program.idle or option == "--help":
            runs_nothing = runs_nothing or value != "false"
        elif option in program.excludes:
            selection.append(f"not {value}")
        elif option in program.narrowing_flags:
            selection.append(option)
        elif option in program.filters or (not option and _is_target(program, value)):
            selection.append(value)
    narrowing = tuple(word for word in selection if not _WHOLE_SUITE.fullmatch(word))
    return SuiteCommand(program.name, narrowing, runs_nothing or "^$" in narrowing, is_indirect)


def _is_target(program: RunnerSpec, operand: str) -> bool:
    # A number or a truth value belongs to an option that the table does not know.
    is_value = operand.replace(".", "").isdecimal() or operand in ("true", "false") or "=" in operand.partition("[")[0]
    return program.selects_by_operand and not is_value


def _build(program: RunnerSpec, words: Sequence[str]) -> SuiteCommand | None:
    options = list(_options(program, words))
    goals = [value for option, value in options if not option and re.fullmatch(program.goals, value)]
    if not goals:
        return None
    command = _command(program, words)
    modules = tuple(goal.rpartition(":")[0] for goal in goals) if program.name == "gradle" else ()
    is_left_out = any(option in ("-x", "--exclude-task") and value in ("test", "check") for option, value in options)
    selection = (modules if all(modules) else ()) + command.selection
    return SuiteCommand(program.name, selection, command.runs_nothing or is_left_out)


def tasks_of(name: str, words: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """The tasks that a task runner is given, each with the words that may narrow it."""
    if (program := TASK_RUNNERS.get(name)) is None:
        return
    options = list(_options(program, words))
    flags = [f"{option}={value}" if value else option for option, value in options if option]
    operands = [value for option, value in options if not option and "=" not in value]
    if name == "nx":
        operands = [value for option, value in options if option in ("-t", "--target", "--targets")] or operands
        flags = [flag for flag in flags if not flag.startswith("-t=")]
    if operands[:1] == ["workspace"]:
        flags, operands = [*flags, *operands[1:2]], operands[2:]
    if operands and operands[0] in ("run", "run-script", "r", "task"):
        operands = operands[1:]
    if not program.selects_by_operand:
        yield from ((task, flags) for task in operands)
    elif ":::" in operands or (name in ("just", "task", "rake") and "--" not in words and all(map(_is_task, operands))):
        yield from ((task, flags) for task in operands if task != ":::")
    else:
        yield from ((task, flags + operands[1:]) for task in operands[:1])


def _is_task(word: str) -> bool:
    """Whether the word is a usual task, for runners that take either more tasks or the first one's arguments."""
    return "/" not in word and bool(task_words(word) & (_TEST_WORDS | _NON_TEST_TASKS))


def task_words(task: str) -> set[str]:
    return set(re.split(r"[-_:./#]", task.lower()))


def _names_tests(task: str, runner: str) -> bool:
    if task and re.fullmatch(TASK_RUNNERS[runner].goals, task):
        return True
    words = task_words(task)
    return bool(words & _TEST_WORDS) and not words & _NON_TEST_TASKS and not re.search(r"\.\w{1,4}$", task)


def _names_formatting(task: str) -> bool:
    words = task_words(task)
    return task == "spotless:apply" or (bool(words & _FORMAT_WORDS) and not words & _TEST_WORDS)
