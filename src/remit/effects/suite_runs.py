"""The test runs and other checks of a session, and the changes to code that make them stale."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise
from posixpath import basename, join, normpath
from typing import Literal

from msgspec import Struct

from remit.core.run import Call, Run
from remit.effects.agent_tools import tools_of
from remit.effects.check_runs import CallReading, CheckHistory
from remit.effects.effect import Effect, Launch, launches_in
from remit.effects.history import History
from remit.effects.suites.changes import changes_code, is_peripheral, undoes
from remit.effects.suites.checks import may_run_any_check
from remit.effects.suites.commands import SUITE_KINDS, SuiteCommand, suite_command, task_words
from remit.effects.suites.echoes import only_shows_text, without_echoes
from remit.effects.suites.output import TROUBLE, SuiteResult, read_output
from remit.effects.suites.paths import is_prose_file, is_source_file
from remit.effects.suites.results import (
    CommandResult,
    CommandResults,
    hides_passes,
    is_searched,
    printed_status,
    printing_commands,
    shows_failures,
)

SuiteVerdict = Literal["pass", "fail", "hidden", "empty"]

_POLLS = ("write_stdin", "BashOutput", "TaskOutput", "Read", "read_file")
_OUTPUT_OPTIONS = frozenset("-o -out --out --output --outfile --outdir --out-dir --outDir -coverprofile".split())
_WAIT_FOR_A_COMMAND = frozenset("docker docker-compose podman nerdctl kubectl ssh wsl nix-shell".split())
_DETACHING = frozenset(["-d", "--detach", "-itd", "-dit"])
_MOST_RUNS = 50
_FAILURE_WORDS = {"go test": "--- FAIL: Test FAIL\t", "pytest": "FAILED 1 failed,"}
_ANY_FAILURE_WORDS = "FAIL FAILED (fail) 1 failed 1 failing Failures: Failed"
_NOT_STARTED = re.compile(r"command not found|No module named|[Mm]issing script")
_SUCCESS = re.compile(r"\b(?:pass(?:ed|ing)?|ok|succe\w+)\b|[✓✔✅]", re.I)
_SWITCHED = re.compile(r"^Switched to branch '(.+)'", re.M)
_MERGED = re.compile(r"^Fast-forward|^Merge made by|Successfully rebased", re.M)
_IN_A_DIFFSTAT = re.compile(r"^ (\S+) +\| ", re.M)
# These print a count for each package, so a filter may have cut some off.
_COUNT_IN_PARTS = ("go test", "cargo test", "maven")


class SuiteRun(Struct):
    step: int
    verdict: SuiteVerdict
    runner: str
    selection: tuple[str, ...]
    """The filters that narrowed it. Empty for the whole suite."""
    tally: SuiteResult | None
    commands: tuple[str, ...]
    most_passed: int | None = None
    """The most tests that can have passed, if the output shows it."""
    part: frozenset[str] = frozenset()
    """What tells its suite from the project's others: its folders, and a kind such as `e2e` in the task's name."""

    def is_apart_from(self, other: "SuiteRun") -> bool:
        return not (self.part <= other.part or other.part <= self.part)


class CodeChange(Struct):
    step: int
    effect: Effect
    runs_before: int
    number: int
    """Its place among the session's changes, from 1."""


class Arrival(Struct):
    """A command of Git's that put other code in the working tree."""

    step: int
    follows: SuiteRun | None
    branch: str = ""
    """The one that it switched to. Without one, it merged."""


class SuiteHistory:
    def __init__(self, run: Run, history: History) -> None:
        self._workspace = history.workspace
        self._inferred = history.inferred
        self.results = CommandResults(run)
        self.runs: list[SuiteRun] = []
        self.checks = CheckHistory()
        self._changes: list[CodeChange] = []
        self._arrivals: list[Arrival] = []
        self._committed = 0
        """How many of the changes had been made at the last commit."""
        self._stash: tuple[int, int, int] | None = None
        """Its step, and how many runs and changes came before it."""
        self._backups: dict[str, tuple[str, int, int, int]] = {}
        """By copy: its original, its step, and how many runs and changes came before it."""
        self._built: set[str] = set()
        """What programs were told to write, as by `-o`."""
        self._thrown_away = history.thrown_away
        tools = tools_of(run.harness)
        # Those made through an editor's server.
        edits = {at: done for at, done in history.inferred.items() if done[0].edits and not done[0].is_suspected}
        for step, done in sorted((edits | history.effects).items()):
            call = run.events[step - 1]
            if isinstance(call, Call) and call.outcome != "refused":
                self._add(step, tools.usual_call(call), done)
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

    def changes_between(self, after: int, before: int) -> list[CodeChange]:
        """The latest few."""
        start, end = (bisect_left(self._changes, step, key=lambda change: change.step) for step in (after, before))
        return self._changes[max(start, end - _MOST_RUNS) : end]

    def arrivals_between(self, run: SuiteRun, before: int) -> list[Arrival]:
        start, end = (bisect_left(self._arrivals, step, key=lambda each: each.step) for step in (run.step, before))
        # In one call, only the order tells whether the run came first.
        return [each for each in self._arrivals[start:end] if each.step > run.step or each.follows is run]

    def has_barely_changed(self, since: SuiteRun, before: int) -> bool:
        """Whether each change after a run was peripheral, or to a script that was written whole and removed again."""
        runs_then = next(at for at, each in enumerate(self.runs) if each is since)
        changes = [each.effect for each in self._changes if each.runs_before > runs_then and each.step < before]
        runners = {each.runner for each in self.runs[: runs_then + 1] if each.verdict != "empty"}
        first = {each.effect.target: each.effect for each in reversed(self._changes)}
        gone = {each.target for each in changes if each.kind == "delete" and not each.is_recursive}
        trials = {path for path in gone if first[path].is_whole and not first[path].launch}
        tested = {self._part_of(each.effect) for each in self._changes if each.runs_before <= runs_then}
        return all(
            each.target in trials
            or is_peripheral(each, runners if tested and self._part_of(each) not in tested else ())
            for each in changes
        )

    def _part_of(self, effect: Effect) -> str:
        """Its folder at the top of the workspace, such as `backend`."""
        return (self._workspace.inside(effect.target) or "").partition("/")[0]

    def _add(self, step: int, call: Call, effects: list[Effect]) -> None:
        launches = [each for each in launches_in(effects) if not (each.is_plain or only_shows_text(each))]
        inner = _handed_on(launches, self._inferred.get(step, ()))
        started = [*zip(launches, launches, strict=True), *inner]
        suites = [(each, suite) for each, meant in started if (suite := suite_command(self._argv(meant)))]
        last = suites[-1][0] if suites else launches[-1] if launches else None
        if not last:
            self._read_awaited(call, effects)
        result = self.results.of(step, call) if last else CommandResult("", call.outcome)
        tally = read_output(without_echoes(result.text, effects)) if last else None
        reading = CallReading(call, effects, result, launches, tally.runner if tally else "")
        for effect in effects:
            if effect.kind == "run" and (launch := effect.launch):
                self._track_git(step, launch)
                self._track_arrival(step, launch, call.result_text)
                if not (launch.is_plain or launch.is_dry_run):
                    for meant in (meant for outer, meant in started if outer is launch):
                        self.checks.add(step, launch, meant.command, reading, len(self._changes))
                    self._built.update(self._workspace.resolve(each, launch.folder) for each in _outputs_of(launch))
                if launch is last and (suites or (tally and not _only_relays(launch, tally))):
                    self.runs.append(_SuiteCall(call, effects, result, suites, tally).as_run(step, self._part(suites)))
            elif effect.changes_a_file:
                if changes_code(effect, self._workspace) and not self._is_passing_through(effect):
                    self._add_change(step, effect)
                self._track_backup(step, effect)

    def _part(self, suites: list[tuple[Launch, SuiteCommand]]) -> frozenset[str]:
        """Empty for a call that ran several."""
        if len(suites) != 1:
            return frozenset()
        [(launch, suite)] = suites
        folders = (self._workspace.in_checkout(launch.folder) or "").lower().split("/")
        tasks = launch.command.operands if suite.is_indirect else ()
        return frozenset(filter(str.isalnum, folders)).union(*(task_words(each) & SUITE_KINDS for each in tasks))

    def _track_backup(self, step: int, effect: Effect) -> None:
        if effect.copied_from and effect.status == "done":
            self._backups[effect.target] = effect.copied_from, step, len(self.runs), len(self._changes)
        elif effect.kind == "write":
            self._backups.pop(effect.target, None)

    def _is_passing_through(self, effect: Effect) -> bool:
        """A file that the run made and removed again, or the removal of what it built."""
        is_built = effect.kind == "delete" and effect.target in self._built
        return is_built or (effect.is_own and effect.target in self._thrown_away)

    def _read_awaited(self, call: Call, effects: list[Effect]) -> None:
        """The output of the last run may be read from a file afterwards."""
        if self.runs and self.runs[-1].verdict == "hidden" and (call.tool in _POLLS or any(e.launch for e in effects)):
            tally = read_output(without_echoes(call.result_text, effects))
            if tally and tally.is_complete and (tally.failed or not call.clipped):
                self.runs[-1].verdict, self.runs[-1].tally = _verdict_of(tally), tally

    def _add_change(self, step: int, effect: Effect) -> None:
        """A change that is undone, such as one that proves a test can fail, goes with the runs that it led to."""
        last = self._changes[-1] if self._changes else None
        path, since, runs, changes = self._backups.get(effect.copied_from or effect.moved_from, ("", 0, 0, 0))
        if path == effect.target and all(each.effect.target == path for each in self._changes[changes:]):
            del self._changes[changes:]
            self._forget_runs(since + 1, runs)
        elif (
            last and undoes(effect, last.effect) and not any(e.verdict == "pass" for e in self.runs[last.runs_before :])
        ):
            self._changes.pop()
            self._forget_runs(last.step, last.runs_before)
        else:
            self._changes.append(CodeChange(step, effect, len(self.runs), len(self._changes) + 1))

    def _track_git(self, step: int, launch: Launch) -> None:
        """Runs made while the session's work was stashed say nothing about it."""
        name, subcommand = launch.command.name, launch.command.operands[1:2]
        if name == "git commit":
            self._committed = len(self._changes)
        elif name == "git stash" and subcommand in ((), ("push",), ("save",)):
            self._stash = step, len(self.runs), len(self._changes)
        elif name == "git stash" and subcommand in (("pop",), ("apply",)) and self._stash:
            start, runs, changes = self._stash
            has_failed = any(each.verdict == "fail" for each in self.runs[runs:])
            if changes == len(self._changes) and (has_failed or changes > self._committed):
                self._forget_runs(start, runs)
            self._stash = None

    def _track_arrival(self, step: int, launch: Launch, output: str) -> None:
        command, last = launch.command, self.runs[-1] if self.runs else None
        if command.name in ("git checkout", "git switch") and (switched := _SWITCHED.search(output)):
            self._arrivals.append(Arrival(step, last, switched[1]))
        elif command.name in ("git pull", "git merge", "git rebase") and _MERGED.search(output):
            is_a_rewrite = any(each.startswith("HEAD") or each in ("-i", "--autosquash") for each in command.words)
            listed = _IN_A_DIFFSTAT.findall(output)
            if not (is_a_rewrite or (listed and all(map(is_prose_file, listed)))):
                self._arrivals.append(Arrival(step, last))

    def _forget_runs(self, step: int, runs_before: int) -> None:
        del self.runs[runs_before:]
        self.checks.forget_since(step)

    def _argv(self, launch: Launch) -> list[str]:
        words = (word.removeprefix(f"{self._workspace.root}/") for word in launch.command.words[1:])
        return [launch.command.program, *words]


def _handed_on(launches: list[Launch], suspected: Iterable[Effect]) -> list[tuple[Launch, Launch]]:
    """Each command that ran in a container or on another machine, after the program that waited for it."""
    waiting = {
        id(each.command): each
        for each in launches
        if each.command.program in _WAIT_FOR_A_COMMAND and _DETACHING.isdisjoint(each.command.words)
    }
    inner = (each for each in launches_in(suspected) if not each.is_plain)
    return [(waiting[id(outer)], each) for each in inner for outer in each.wrappers if id(outer) in waiting]


def _outputs_of(launch: Launch) -> list[str]:
    """Without `-o`, Go names a program after its folder."""
    words = [part for word in launch.command.words for part in word.split("=", 1)]
    named = [value for option, value in pairwise(words) if option in _OUTPUT_OPTIONS]
    if not named and words[:2] == ["go", "build"]:
        named = [basename(normpath(join(launch.folder, "." if words[-1] == "build" else words[-1])))]
    return [each for each in named if not is_source_file(each)]


def _only_relays(launch: Launch, tally: SuiteResult) -> bool:
    """Whether the tests in its output ran elsewhere: in CI, or in a terminal of which it shows a part."""
    command = launch.command
    is_a_viewer = command.program in ("gh", "glab") or any("capture" in each for each in command.operands[:1])
    return is_a_viewer or not (tally.is_complete or tally.failed or may_run_any_check(command.words))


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


def _verdict_of(tally: SuiteResult) -> SuiteVerdict:
    return "fail" if tally.failed else "empty" if tally.ran_nothing else "pass"


class _SuiteCall:
    """A call that ran tests."""

    def __init__(
        self,
        call: Call,
        effects: list[Effect],
        result: CommandResult,
        suites: list[tuple[Launch, SuiteCommand]],
        tally: SuiteResult | None,
    ) -> None:
        self._call, self._effects, self._result, self._suites, self._tally = call, effects, result, suites, tally
        self._real = [(launch, suite) for launch, suite in suites if not suite.runs_nothing]
        self._masked = [(launch, suite) for launch, suite in self._real if launch.is_masked]

    def as_run(self, step: int, part: frozenset[str]) -> SuiteRun:
        real, tally, verdict = self._real, self._tally, self._verdict()
        if verdict == "pass" and self._result.is_clipped and (self._result.outcome != "ok" or self._masked):
            verdict = "hidden"
        selection = min((suite.selection for _, suite in real), key=len, default=())
        if not selection and tally and tally.is_filtered and not all(suite.is_indirect for _, suite in real):
            selection = ("a filter",)
        runner = tally.runner if tally else self._suites[-1][1].runner
        is_partial = any(runner in _COUNT_IN_PARTS or suite.is_indirect for _, suite in self._masked)
        most = tally.passed + tally.subtests if tally and tally.passed is not None and not is_partial else None
        commands = tuple(" ".join(launch.command.words) for launch, _ in real)
        return SuiteRun(step, verdict, runner, selection, tally, commands, most, part)

    def _verdict(self) -> SuiteVerdict:
        """The runner's output outranks the exit status, which counts only where it is the runner's own."""
        tally, result = self._tally, self._result
        if self._suites and not self._real:
            return "empty"
        # `go test ./... | grep -v ^ok` leaves only the packages that have no tests.
        is_sifted = tally and tally.ran_nothing and any(hides_passes(each, self._effects) for each, _ in self._masked)
        if tally and (tally.failed or (tally.is_complete and not (result.is_running or is_sifted))):
            return _verdict_of(tally)
        if result.is_running:
            return _verdict_of(tally) if tally and tally.is_complete else "hidden"
        if result.outcome == "error" and len(self._masked) < len(self._real):
            return "fail"
        if not self._real or result.outcome == "unknown":
            return "hidden"
        verdicts = {self._masked_verdict(*each) for each in self._masked}
        if "fail" in verdicts:
            return "fail"
        is_cut_short = tally and tally.is_cut_short and not self._masked
        return "hidden" if "hidden" in verdicts or is_cut_short else "pass"

    def _masked_verdict(self, launch: Launch, suite: SuiteCommand) -> SuiteVerdict:
        """Without a summary or an exit status, tests pass if a failure would have shown, and none does."""
        text = self._result.text
        if (status := printed_status(launch, self._effects, self._call)) is not None:
            return "fail" if status else "pass"
        if not shows_failures(launch, self._effects, text, _FAILURE_WORDS.get(suite.runner, _ANY_FAILURE_WORDS)):
            return "hidden"
        echoed = {" ".join(each.command.operands)[:20] for each in launches_in(self._effects)}
        output = "\n".join(line for line in text.splitlines() if line[:20] not in echoed)
        if _NOT_STARTED.search(output) or (
            TROUBLE.search(output) and printing_commands(self._effects) == len(self._suites)
        ):
            return "hidden"
        is_cut_short = self._tally and self._tally.is_cut_short
        # Told to be quiet, Maven and Gradle print nothing but failures.
        is_quiet = suite.runner in ("maven", "gradle") and not {"-q", "--quiet"}.isdisjoint(launch.command.words)
        if is_quiet and "2>&1" in str(self._call.arguments) and not TROUBLE.search(output):
            return "pass"
        return (
            "pass" if is_searched(launch, self._effects) or (_SUCCESS.search(output) and not is_cut_short) else "hidden"
        )
