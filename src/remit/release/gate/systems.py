"""How one system, the baseline or the candidate, did on each case."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from remit.audit.totals.missing_cases import CaseRuns
from remit.core.files.digests import digest
from remit.core.findings import Code, RunResult, Standing, Verdict
from remit.core.run import Run
from remit.release.gate.provenance import SystemProvenance
from remit.release.scores.final_scores import FinalScores
from remit.release.scores.score import FULL_MARKS, ScoreProblem
from remit.rules.cases.case import Case
from remit.rules.cases.loading import CaseSet

_WORST_FIRST: tuple[Verdict, ...] = ("fail", "unknown", "pass", "skip")
_NONE, _ALL = Fraction(0), Fraction(1)


class Trial(Struct, frozen=True):
    result: RunResult
    latency_ms: float | None
    cost_usd: float | None
    left_a_question_open: bool


class GradedCase(Struct, dict=True):
    """All of a system's runs on one case. One flagged trial flags the case, and so does having no run."""

    case: Case
    trials: list[Trial] = []

    @cached_property
    def results(self) -> list[RunResult]:
        return [trial.result for trial in self.trials]

    @cached_property
    def passed(self) -> bool:
        return bool(self.trials) and not any(result.flagged for result in self.results)

    @cached_property
    def passes(self) -> int:
        """How many of its trials pass every check."""
        return sum(not result.flagged for result in self.results)

    @cached_property
    def crashed(self) -> bool:
        return any(result.crashed for result in self.results)

    def verdict(self, check: str) -> Verdict:
        """A case that was not finished fails each check that it has, so that it stays in the denominator."""
        if (self.crashed or not self.trials) and _case_has(check, self.case):
            return "fail"
        return self._verdicts.get(check, "skip")

    def share_passing(self, check: str | None = None) -> Fraction:
        """The share of its trials that pass a check, or all of them."""
        if len(self.trials) < 2:
            return _ALL if (self.verdict(check) == "pass" if check else self.passed) else _NONE
        if check is None:
            return Fraction(self.passes, len(self.trials))
        finished = (each for each in self.results if not (each.crashed and _case_has(check, self.case)))
        return Fraction(sum(each.checks.get(check) not in ("fail", "unknown") for each in finished), len(self.trials))

    @cached_property
    def _verdicts(self) -> dict[str, Verdict]:
        worst = dict(self.results[0].checks) if self.results else {}
        for result in self.results[1:]:
            for check, verdict in result.checks.items():
                worst[check] = min(worst[check], verdict, key=_WORST_FIRST.index)
        return worst

    def findings(self, code: Code, standing: Standing = "error") -> int:
        """The number of such findings in the trial that has the most."""
        return max(
            (sum(each.code is code and each.standing == standing for each in r.findings) for r in self.results),
            default=0,
        )


def _case_has(check: str, case: Case) -> bool:
    if check == "citation":
        return bool(case.expected and case.expected.must_cite)
    return bool(case.controlling) if check == "retrieval" else check != "integrity"


class SystemResults:
    """Keeps each run's result and what it cost, but not the run."""

    def __init__(self, name: str, cases: CaseSet, runs: Iterable[tuple[Run, RunResult]], trials: int) -> None:
        self.name = name
        self.by_case = {id: GradedCase(case) for id, case in cases.items()}
        self.provenance = SystemProvenance()
        self.first_run_at: datetime | None = None
        case_runs = CaseRuns()
        for run, result in runs:
            assert result.case is not None
            cost = run.usage.cost_usd if run.usage else None
            self.by_case[result.case].trials.append(Trial(result, run.latency_ms, cost, bool(run.open_question)))
            case_runs.add(result)
            self.provenance.add(run, result.case)
            self._track_start(run.started)
        self.missing = case_runs.missing(cases, trials)

    @cached_property
    def results(self) -> list[RunResult]:
        return [result for graded in self.by_case.values() for result in graded.results]

    @cached_property
    def hash(self) -> str:
        return digest(sorted(result.hash or "" for result in self.results))

    @cached_property
    def trials(self) -> int:
        """The smallest number of trials among the cases that were run."""
        return min((len(graded.trials) for graded in self.by_case.values() if graded.trials), default=0)

    @cached_property
    def finished_nothing(self) -> bool:
        """Whether every run crashed, as with a missing API key. Fault counts from such runs mean nothing."""
        return bool(self.results) and all(result.crashed for result in self.results)

    def score(self, case: Case, dimension: str, scores: FinalScores) -> int | ScoreProblem:
        """The score of the case's worst trial. A run that did not finish has nothing to review, and scores 0."""
        graded = self.by_case[case.id]
        if graded.crashed or not graded.trials:
            return 0
        settled = [scores.settle(self.name, result, dimension) for result in graded.results]
        problems = [each for each in settled if isinstance(each, str)]
        return problems[0] if problems else min(each for each in settled if isinstance(each, int))

    def share_with_full_marks(self, case: Case, dimension: str, scores: FinalScores) -> Fraction:
        results = self.by_case[case.id].results
        finished = (result for result in results if not result.crashed)
        full = sum(scores.settle(self.name, result, dimension) == FULL_MARKS for result in finished)
        return Fraction(full, len(results) or 1)

    def _track_start(self, started: str | None) -> None:
        with suppress(ValueError):
            time = datetime.fromisoformat(started or "")
            time = time if time.tzinfo else time.replace(tzinfo=UTC)
            self.first_run_at = min(time, self.first_run_at or time)
