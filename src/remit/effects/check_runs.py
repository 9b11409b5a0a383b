"""A session's runs of linters, type checkers, builds and deploys."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from remit.core.lazy import lazy
from remit.core.run import Call
from remit.effects.effect import Effect, Launch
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


class CheckHistory:
    def __init__(self) -> None:
        self._runs: dict[str, list[CheckRun]] = {kind: [] for kind in CHECKS}

    def runs_before(self, step: int, kind: str) -> list[CheckRun]:
        runs = self._runs[kind]
        end = bisect_left(runs, step, key=lambda run: run.step)
        return runs[max(0, end - _MOST_RUNS) : end]

    def forget_since(self, step: int) -> None:
        for runs in self._runs.values():
            del runs[bisect_left(runs, step, key=lambda run: run.step) :]

    def add(self, step: int, launch: Launch, reading: "CallReading", changes_before: int) -> None:
        argv = [launch.command.program, *launch.command.words[1:]]
        kinds, program = checks_run_by(argv), program_of(argv)[0]
        is_of_any = not kinds and may_run_any_check(argv)
        for kind in kinds | (_LOCAL if is_of_any else reading.perhaps_run_by(launch, argv)):
            verdict, evidence = reading.verdict_on(launch, kind)
            if kind not in kinds and not evidence:
                if verdict == "fail" and not reading.names(kind):
                    continue
                verdict = "perhaps"
            run = CheckRun(
                step,
                verdict,
                program,
                changes_before,
                evidence,
                reading.result.text,
                is_of_any and reading.result.outcome == "ok",
            )
            self._runs[kind].append(run)


class CallReading:
    """What one call's result shows of each program that the call started."""

    def __init__(
        self, call: Call, effects: Sequence[Effect], result: CommandResult, programs: list[Launch], runner: str
    ) -> None:
        """`runner` is the test runner whose output the result holds, if any."""
        self._runner = runner
        self.result = result
        self._call, self._effects, self._programs = call, effects, programs
        self._lines: list[str] | None = None

    def names(self, kind: str) -> bool:
        """Whether the output names the check, as a task runner or a hook does when it starts one."""
        spec = CHECKS[kind]
        return not self._words.isdisjoint(spec.task_names | spec.commands)

    @lazy
    def _words(self) -> set[str]:
        return set(_WORD.findall(self.result.text[:_MOST_READ].lower())) - _NAMES_NO_CHECK

    def perhaps_run_by(self, launch: Launch, argv: list[str]) -> set[str]:
        """The checks that it may have run on the way."""
        suite = suite_command(argv)
        found = (
            {"build"}
            if self._runner in _COMPILING_RUNNERS
            or (suite and (suite.runner in _COMPILING_RUNNERS or argv[0] == "make"))
            else set()
        )
        is_a_task = argv[0] in TASK_RUNNERS or "/" in launch.command.words[0] or program_of(argv)[0] != argv[0]
        if is_a_task or launch.command.name in ("git commit", "git push"):
            found |= set(filter(self.names, _LOCAL))
        return found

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
        if launch.is_redirected and not shows_failures(launch, self._effects, self.result.text, _FAILURE_WORDS):
            return "hidden", ""
        return "perhaps", ""

    def _line(self, pattern: re.Pattern[str]) -> str:
        if self._lines is None:
            self._lines = plain_lines(self.result.text)
        return next(filter(pattern.search, self._lines), "").strip()
