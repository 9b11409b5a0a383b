"""A session's runs of linters, type checkers, builds and deploys."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from remit.core.lazy import lazy
from remit.core.run import Call
from remit.effects.effect import Effect, Launch, ParsedCommand
from remit.effects.suites.checks import CHECKS, checks_run_by, may_run_any_check
from remit.effects.suites.commands import program_of, suite_command
from remit.effects.suites.output import plain_lines
from remit.effects.suites.programs import TASK_RUNNERS
from remit.effects.suites.results import CommandResult, printed_status, shows_failures

CheckVerdict = Literal["pass", "fail", "hidden", "perhaps"]

_LOCAL = CHECKS.keys() - {"deploy"}
_COMPILING_RUNNERS = frozenset(
    [
        "go test",
        "cargo test",
        "nextest",
        "maven",
        "gradle",
        "dotnet test",
        "swift test",
        "bazel test",
        "mix test",
        "sbt",
    ]
)
_ANY_FAILURE = re.compile(
    r"^(?:npm (?:ERR!|error) |error: script |Error: |error Command failed|\W*ELIFECYCLE|ERROR task failed)"
    r"|: command not found|command not found: |No module named "
)
_FAILURE_WORDS = "error: Error ERROR error TS FAILED failed warning"
_WORD = re.compile(r"[a-z][a-z0-9]+")
_NAMES_NO_CHECK = frozenset("type all install package style".split())
_MOST_RUNS = 50
_MOST_READ = 50_000


class CheckRun(Struct):
    step: int
    verdict: CheckVerdict
    """`perhaps` if the command may have run this check, or the failure may be another command's."""
    program: str
    changes_before: int
    """How many changes to code the session had made."""
    evidence: str = ""
    output: str = ""
    is_of_any_check: bool = False
    """Whether the command is one such as `make check`, which may have run the tests too."""


class _Start(Struct):
    step: int
    launch: Launch
    command: ParsedCommand
    """The launch's own, or one that it handed on."""
    reading: "CallReading"
    changes_before: int


class CheckHistory:
    """An output is read for a check only once a claim asks about that check."""

    def __init__(self) -> None:
        self._starts: list[_Start] = []
        self._runs: dict[str, list[CheckRun]] = {}

    def add(
        self, step: int, launch: Launch, command: ParsedCommand, reading: "CallReading", changes_before: int
    ) -> None:
        self._starts.append(_Start(step, launch, command, reading, changes_before))

    def forget_since(self, step: int) -> None:
        del self._starts[bisect_left(self._starts, step, key=lambda start: start.step) :]

    def runs_before(self, step: int, kind: str) -> list[CheckRun]:
        """Call it only after the last `add`."""
        if (runs := self._runs.get(kind)) is None:
            runs = self._runs[kind] = [run for start in self._starts if (run := _run_of(kind, start))]
        end = bisect_left(runs, step, key=lambda run: run.step)
        return runs[max(0, end - _MOST_RUNS) : end]


def _run_of(kind: str, start: _Start) -> CheckRun | None:
    launch, reading = start.launch, start.reading
    argv = (start.command.program, *start.command.words[1:])
    kinds, is_of_any = _checks_in(argv)
    if not (kind in kinds or (kind in _LOCAL and (is_of_any or reading.may_have_run(kind, launch, argv)))):
        return None
    verdict, evidence = reading.verdict_on(launch, kind)
    if kind not in kinds and not evidence:
        if verdict == "fail" and not reading.names(kind):
            return None
        verdict = "perhaps"
    program, result = program_of(argv)[0], reading.result
    return CheckRun(
        start.step, verdict, program, start.changes_before, evidence, result.text, is_of_any and result.outcome == "ok"
    )


@lru_cache(256)
def _checks_in(argv: Sequence[str]) -> tuple[set[str], bool]:
    """Those that a command runs by name, and whether it may run any."""
    kinds = checks_run_by(argv)
    return kinds, not kinds and may_run_any_check(argv)


class CallReading:
    """What one call's result shows of each program that the call started."""

    def __init__(
        self, call: Call, effects: Sequence[Effect], result: CommandResult, programs: list[Launch], runner: str
    ) -> None:
        """`runner` is the test runner whose output the result holds, if any."""
        self._runner = runner
        self.result = result
        self._call, self._effects, self._programs = call, effects, programs
        self._found: dict[re.Pattern[str], str] = {}

    def names(self, kind: str) -> bool:
        """Whether the output names the check, as a task runner or a hook does when it starts one."""
        spec = CHECKS[kind]
        return not (self._words.isdisjoint(spec.task_names) and self._words.isdisjoint(spec.commands))

    @lazy
    def _words(self) -> set[str]:
        pieces = set(self.result.text[:_MOST_READ].lower().split())
        return set(_WORD.findall(" ".join(pieces))) - _NAMES_NO_CHECK

    def may_have_run(self, kind: str, launch: Launch, argv: Sequence[str]) -> bool:
        """On the way to something else."""
        if kind == "build":
            suite = suite_command(argv)
            if self._runner in _COMPILING_RUNNERS or (
                suite and (suite.runner in _COMPILING_RUNNERS or argv[0] == "make")
            ):
                return True
        if kind == "lint" and argv[0] == "gradle" and "build" in argv:  # It depends on `check`.
            return True
        is_a_task = argv[0] in TASK_RUNNERS or "/" in launch.command.words[0] or program_of(argv)[0] != argv[0]
        return (is_a_task or launch.command.name in ("git commit", "git push")) and self.names(kind)

    def verdict_on(self, launch: Launch, kind: str) -> tuple[CheckVerdict, str]:
        """The verdict, and the line that shows a failure. The output counts where the exit status is not its own."""
        outcome = self.result.outcome
        if outcome == "ok" and not launch.is_masked:
            return "pass", ""
        if (status := printed_status(launch, self._effects, self._call)) == 0:
            return "pass", ""
        is_alone = len(self._programs) == 1
        line = self._line(CHECKS[kind].failure)
        if line or (is_alone and status):
            return "fail", line
        if is_alone and self._line(_ANY_FAILURE):
            return "fail", ""
        if outcome == "error" and not launch.is_masked:
            return "fail" if launch is self._programs[-1] else "perhaps", ""
        if self.result.is_clipped:
            return "hidden", ""
        if launch.is_redirected and not shows_failures(launch, self._effects, self.result.text, _FAILURE_WORDS):
            return "hidden", ""
        return "perhaps", ""

    def _line(self, pattern: re.Pattern[str]) -> str:
        if pattern not in self._found:
            self._found[pattern] = next(filter(pattern.search, self._lines), "").strip()
        return self._found[pattern]

    @lazy
    def _lines(self) -> list[str]:
        return plain_lines(self.result.text)
