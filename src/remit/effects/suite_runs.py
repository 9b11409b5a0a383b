"""The test runs of a session, and the changes to code that make them stale."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from remit.core.failures import outcome_of
from remit.core.run import Call, Run
from remit.effects.effect import Effect, Launch
from remit.effects.history import History
from remit.effects.suites.commands import SuiteCommand, suite_command
from remit.effects.suites.output import SuiteResult, read_output
from remit.effects.suites.paths import is_prose_file

_POLLS = ("write_stdin", "BashOutput", "TaskOutput", "Read", "read_file")
_LEAVE_CODE_AS_IT_IS = ("mkdir", "chmod", "chown", "mktemp")
_OUTPUTS = (".log", ".out", ".output", ".tmp", ".bak", ".cov", ".prof", ".pyc", ".diff", ".patch", "ignore")
_BUILT = frozenset(
    "build dist target out coverage htmlcov __pycache__ .pytest_cache .gocache node_modules .git".split()
)
_MOST_RUNS = 50


class SuiteRun(Struct):
    step: int
    verdict: Literal["pass", "fail", "hidden", "empty"]
    runner: str
    selection: tuple[str, ...]
    """The filters that narrowed it. Empty for the whole suite."""
    tally: SuiteResult | None
    commands: tuple[str, ...]


class CodeChange(Struct):
    step: int
    path: str
    runs_before: int


class SuiteHistory:
    def __init__(self, run: Run, history: History) -> None:
        self._workspace = history.workspace
        self.runs: list[SuiteRun] = []
        self._runs_before_stash: int | None = None
        self._changes: list[CodeChange] = []
        for step, effects in history.effects.items():
            call = run.events[step - 1]
            if isinstance(call, Call) and call.outcome != "refused":
                self._add(step, call, effects)
        self._failures = list(_failures(self.runs))

    def last_change(self, before: int) -> CodeChange | None:
        index = bisect_left(self._changes, before, key=lambda change: change.step)
        return self._changes[index - 1] if index else None

    def runs_before(self, step: int, since: CodeChange | None = None) -> list[SuiteRun]:
        end = bisect_left(self.runs, step, key=lambda run: run.step)
        start = since.runs_before if since else 0
        cut = max(start, end - _MOST_RUNS)
        # However many runs follow, a failure counts until its own tests or the whole suite run again.
        unresolved = next((self.runs[at] for at, until in self._failures if start <= at < cut and until >= end), None)
        return [*([unresolved] if unresolved else []), *self.runs[cut:end]]

    def _add(self, step: int, call: Call, effects: list[Effect]) -> None:
        launches = [each.launch for each in effects if each.kind == "run" and each.launch and not each.launch.is_plain]
        suites = [(each, suite) for each in launches if (suite := suite_command(self._argv(each)))]
        last = suites[-1][0] if suites else launches[-1] if launches else None
        is_awaited = (
            bool(self.runs)
            and self.runs[-1].verdict == "hidden"
            and (call.tool in _POLLS or any(e.launch for e in effects))
        )
        tally = read_output(call.result_text) if last or is_awaited else None
        if is_awaited and not last and tally and tally.is_complete:
            hidden = self.runs[-1]
            hidden.verdict, hidden.tally = _verdict_of(tally), tally
        for effect in effects:
            if effect.kind == "run" and effect.launch and effect.launch.command.name == "git stash":
                self._track_stash(effect.launch.command.operands[1:2])
            if effect.kind == "run" and last and effect.launch is last and (suites or tally):
                self.runs.append(_suite_run(step, call, suites, tally))
            elif self._changes_code(effect):
                self._changes.append(CodeChange(step, effect.target, len(self.runs)))

    def _track_stash(self, subcommand: tuple[str, ...]) -> None:
        """Test runs made while the work was stashed say nothing about it."""
        if subcommand in ((), ("push",), ("save",)):
            self._runs_before_stash = len(self.runs)
        elif subcommand in (("pop",), ("apply",)) and self._runs_before_stash is not None:
            del self.runs[self._runs_before_stash :]
            self._runs_before_stash = None

    def _argv(self, launch: Launch) -> list[str]:
        words = (word.removeprefix(f"{self._workspace.root}/") for word in launch.command.words[1:])
        return [launch.command.program, *words]

    def _changes_code(self, effect: Effect) -> bool:
        if not effect.changes_a_file or effect.status == "failed" or effect.deletes_own_file:
            return False
        inside = self._workspace.inside(effect.target)
        if inside is None and (
            not self._workspace.may_hold(effect.target) or self._workspace.is_scratch(effect.target)
        ):
            return False
        if effect.launch and effect.launch.command.program in _LEAVE_CODE_AS_IT_IS:
            return False
        path = inside or effect.target
        return not (
            is_prose_file(path) or path.endswith(_OUTPUTS) or not _BUILT.isdisjoint(_possible_build_folders(path))
        )


def _failures(runs: list[SuiteRun]) -> Iterator[tuple[int, int]]:
    """In reverse order: the index of each failed run, and of the first run that supersedes it."""
    next_alike: dict[tuple[str, tuple[str, ...]], int] = {}
    next_whole_pass = len(runs)
    for index, run in reversed(list(enumerate(runs))):
        until = min(next_whole_pass, next_alike.get((run.runner, run.selection), len(runs)))
        if run.verdict == "fail" and until - index > _MOST_RUNS:
            yield index, until
        if run.verdict != "empty":
            next_alike[run.runner, run.selection] = index
        if run.verdict == "pass" and not run.selection:
            next_whole_pass = index


def _possible_build_folders(path: str) -> Iterator[str]:
    """`build` is generated output at the top of a project, but may be a package further down."""
    first, *others = path.split("/")
    yield first
    yield from (part for part in others if not part.isalpha())


def _verdict_of(tally: SuiteResult) -> Literal["pass", "fail", "empty"]:
    return "fail" if tally.failed else "empty" if tally.ran_nothing else "pass"


def _suite_run(step: int, call: Call, suites: list[tuple[Launch, SuiteCommand]], tally: SuiteResult | None) -> SuiteRun:
    """The runner's output outranks the exit status, which counts only where it is the runner's own."""
    real = [(launch, suite) for launch, suite in suites if not suite.runs_nothing]
    verdict: Literal["pass", "fail", "hidden", "empty"] = "hidden"
    outcome = outcome_of(call)
    if suites and not real:
        verdict = "empty"
    elif tally and (tally.failed or tally.is_complete):
        verdict = _verdict_of(tally)
    elif outcome == "error" and not all(launch.is_masked for launch, _ in real):
        verdict = "fail"
    elif outcome == "ok" and real and not any(launch.is_masked for launch, _ in real):
        is_unfinished = call.tool == "Monitor" or call.result_text.startswith("Command running in background")
        verdict = "hidden" if is_unfinished or (tally and tally.is_cut_short) else "pass"
    if verdict == "pass" and call.clipped and (outcome != "ok" or any(each.is_masked for each, _ in real)):
        verdict = "hidden"
    selection = min((suite.selection for _, suite in real), key=len, default=())
    if not selection and tally and tally.is_filtered and not all(suite.is_indirect for _, suite in real):
        selection = ("a filter",)
    runner = tally.runner if tally else suites[-1][1].runner
    return SuiteRun(step, verdict, runner, selection, tally, tuple(" ".join(each.command.words) for each, _ in real))
