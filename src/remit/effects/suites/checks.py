"""Which commands lint, check types, build or deploy, by the table in checks.toml."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from remit.core.lazy import lazy
from remit.effects.suites.commands import program_of, task_words, tasks_of
from remit.effects.suites.programs import BUILD_TOOLS, TASK_RUNNERS


class CheckSpec(msgspec.Struct, forbid_unknown_fields=True, dict=True):
    programs: str
    tasks: str
    failures: list[str]
    implied_by: list[str] = []

    @lazy
    def commands(self) -> frozenset[str]:
        return frozenset(map(str.strip, self.programs.split(",")))

    @lazy
    def task_names(self) -> frozenset[str]:
        return frozenset(map(str.strip, self.tasks.split(",")))

    @lazy
    def failure(self) -> re.Pattern[str]:
        return re.compile("|".join(self.failures))


CHECKS = msgspec.convert(
    tomllib.loads(Path(__file__).with_name("checks.toml").read_text(encoding="utf-8")), dict[str, CheckSpec]
)
_ALL_CHECKS = frozenset(
    "check checks verify validate ci qa precommit prepush preflight presubmit quality gate tox nox".split()
)
_NO_CHECKS = frozenset(["git", "gh", "glab", "pip", "brew", "apt", "apt-get"])
_ASKS_ONLY = frozenset(
    ["--version", "version", "--help", "--init", "--print-config", "ls", "logs", "inspect", "whoami"]
)
# As a subcommand of any program, these words mean what they mean in the name of a task.
_SUBCOMMANDS = frozenset("build compile deploy redeploy lint typecheck publish".split())


def checks_run_by(argv: Sequence[str]) -> set[str]:
    """The keys of `CHECKS`. The command comes without wrappers, with a base name as its program."""
    name, words = program_of(argv)
    operands = [word for word in words if not word.startswith(("-", "+"))]
    starts = {" ".join([name.lower(), *operands[:length]]) for length in range(4)}
    if not _ASKS_ONLY.isdisjoint(words[:1]) or "ruff format" in starts:
        return set()
    named = _names(name, words) if name not in _NO_CHECKS else set()
    found = {kind for kind, spec in CHECKS.items() if starts & spec.commands or named & spec.task_names}
    if name == "make" and not any(tasks_of(name, words)):
        found.add("build")
    return found


def may_run_any_check(argv: Sequence[str]) -> bool:
    """Whether it is a task or a script such as `make check`, whose name does not say what it runs."""
    name, words = program_of(argv)
    return name not in _NO_CHECKS and (name == "pre-commit" or not _ALL_CHECKS.isdisjoint(_names(name, words)))


def _names(name: str, words: Sequence[str]) -> set[str]:
    """The words in the name of the script, or of its tasks."""
    if name in TASK_RUNNERS:
        tasks = [task for task, _ in tasks_of(name, words) if name == "make" or task not in ("install", "ci")]
        tasks += ["ci"] * ("ci" in words and (name != "npm" or "run" in words))
    elif name in BUILD_TOOLS or name in ("tox", "nox"):
        tasks = [name, *(re.sub("(?=[A-Z])", "-", word) for word in words if not word.startswith("-"))]
    else:
        tasks = [name, *(word for word in words[:4] if word.partition(":")[0] in _SUBCOMMANDS)]
    return {word for task in tasks for word in task_words(task)}
