"""What a rule measures: a count, a rate, pass^k, a latency or a cost, on some cases of one system."""

from collections import defaultdict
from fractions import Fraction
from functools import partial
from statistics import mean

from msgspec import Struct

from remit.audit.totals.statistics import pass_hat_k, percentile, wilson_interval
from remit.core.findings import Code
from remit.core.ranking import Ranking
from remit.core.wording import count, some_of
from remit.release.gate.plan import RANKING_METRICS, GateRule
from remit.release.gate.systems import GradedCase, SystemResults
from remit.release.scores.final_scores import FinalScores
from remit.release.scores.score import FULL_MARKS
from remit.rules.cases.case import Case

_MAX_IDS = 5
_SCORE_PROBLEMS = {
    "missing": "no score",
    "stale": "a stale score, given to another run or under another rubric",
    "untrusted": "a score without the hashes of run and rubric, which needs `--trust-scores`",
    "unreconciled": "scores that disagree and are unreconciled",
    "model-labelled": "only a model's score, which does not count",
    "too few reviewers": "scores from too few reviewers",
}


class Measure(Struct, frozen=True, kw_only=True):
    value: Fraction | None
    """`None` if it cannot be measured, which fails any rule."""
    cases: int
    """The denominator."""
    passes: int | None = None
    """The numerator of a share."""
    by_trials: Fraction | None = None
    """The value if each case counts as the mean of its trials instead of the worst."""
    against: list[str] = []
    """The cases that count against the system."""
    waived: int = 0
    warnings: int = 0
    problems: list[str] = []

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if self.passes is None else wilson_interval(self.passes, self.cases)


class SystemPair(Struct, frozen=True):
    """The baseline and the candidate, with the checks and scores needed to measure them."""

    baseline: SystemResults
    candidate: SystemResults
    checks: list[str]
    scores: FinalScores

    def new_failures(self, id: str) -> list[str]:
        """The checks that passed before and do not now, or that fail in a greater share of trials.

        A skipped `facts` check is not a failure, because a trace may omit the content that it needs.
        """
        before, after = self.baseline.by_case[id], self.candidate.by_case[id]

        def broke(check: str) -> bool:
            was, now = before.verdict(check), after.verdict(check)
            if was == "pass":
                return now != "pass" and (check, now) != ("facts", "skip")
            return "skip" not in (was, now) and after.share_passing(check) < before.share_passing(check)

        return list(filter(broke, self.checks))

    def mended(self, id: str) -> list[str]:
        before, after = self.baseline.by_case[id], self.candidate.by_case[id]
        was_flagged = [] if before.passed else [c for c in self.checks if before.verdict(c) in ("fail", "unknown")]
        applying = (check for check in was_flagged if after.verdict(check) != "skip")
        return [check for check in applying if after.share_passing(check) > before.share_passing(check)]

    def share_passing(self, subject: str, system: SystemResults, id: str) -> Fraction:
        """The share of a case's trials that pass a check or all of them, or that have full marks on a dimension."""
        graded = system.by_case[id]
        if subject == "pass" or subject in self.checks:
            return graded.share_passing(None if subject == "pass" else subject)
        return system.share_with_full_marks(graded.case, subject, self.scores)

    def measure(self, rule: GateRule, system: SystemResults, cases: list[Case]) -> Measure:
        graded_cases = [system.by_case[case.id] for case in cases]
        if rule.kind == "count":
            return self._count(rule.subject, graded_cases)
        if rule.kind == "pass_k":
            return _pass_k(int(rule.subject), graded_cases)
        if rule.kind != "rate":
            return _latency_or_cost(rule.kind, rule.subject, graded_cases)
        if rule.subject in RANKING_METRICS:
            return _ranking(rule.subject, graded_cases)
        return self.rate(rule.subject, system, cases)

    def rate(self, subject: str, system: SystemResults, cases: list[Case]) -> Measure:
        outcomes, problems = self.outcomes(subject, system, cases)
        passes, whole = sum(outcomes.values()), len(outcomes) + sum(map(len, problems.values()))
        if problems:
            words = [line for why, ids in problems.items() for line in _cases_with(ids, why)]
            against = [id for ids in problems.values() for id in ids]
            return Measure(value=None, cases=whole, problems=words, against=against)
        if not whole:
            return Measure(value=None, cases=0, problems=[f"{subject} applies to none of these cases"])
        against = [id for id, passed in outcomes.items() if not passed]
        by_trials = sum((self.share_passing(subject, system, id) for id in against), Fraction(passes)) / whole
        return Measure(value=Fraction(passes, whole), cases=whole, passes=passes, by_trials=by_trials, against=against)

    def outcomes(
        self, subject: str, system: SystemResults, cases: list[Case]
    ) -> tuple[dict[str, bool], dict[str, list[str]]]:
        """Returns whether each applicable case passed, and the cases with an unknown result, grouped by reason."""
        if subject == "pass":
            return {case.id: system.by_case[case.id].passed for case in cases}, {}
        if subject in self.checks:
            verdicts = {case.id: system.by_case[case.id].verdict(subject) for case in cases}
            return {id: verdict == "pass" for id, verdict in verdicts.items() if verdict != "skip"}, {}
        outcomes, problems = {}, defaultdict(list)
        for case in cases:
            if case.grading.rubric is None or subject in case.grading.rubric:
                if isinstance(score := system.score(case, subject, self.scores), int):
                    outcomes[case.id] = score == FULL_MARKS
                else:
                    problems[_SCORE_PROBLEMS[score]].append(case.id)
        return outcomes, problems

    def _count(self, subject: str, graded_cases: list[GradedCase]) -> Measure:
        waived = warnings = 0
        if subject == "cases":
            return Measure(value=Fraction(len(graded_cases)), cases=len(graded_cases))
        if subject == "new_failures":
            counts = [int(bool(self.new_failures(graded.case.id))) for graded in graded_cases]
        elif subject in ("failures", "crashes"):
            counts = [int(graded.crashed if subject == "crashes" else not graded.passed) for graded in graded_cases]
        else:
            counts = [graded.findings(Code(subject)) for graded in graded_cases]
            waived = sum(graded.findings(Code(subject), "waived") for graded in graded_cases)
            warnings = sum(graded.findings(Code(subject), "warning") for graded in graded_cases)
        faulty = [graded for graded, found in zip(graded_cases, counts, strict=True) if found]
        against = [graded.case.id for graded in faulty]
        # A case that was never run has no findings, but must not count as clean.
        problems = _cases_with([graded.case.id for graded in graded_cases if not graded.trials], "no run")
        return Measure(
            value=Fraction(sum(counts)),
            cases=len(graded_cases),
            by_trials=None
            if subject == "new_failures"
            else sum(map(partial(_mean_count, subject), faulty), Fraction()),
            against=against,
            waived=waived,
            warnings=warnings,
            problems=problems,
        )


def _mean_count(subject: str, graded: GradedCase) -> Fraction:
    if not graded.trials:
        return Fraction(1)
    if subject in ("failures", "crashes"):
        total = sum(result.crashed if subject == "crashes" else result.flagged for result in graded.results)
    else:
        total = sum(each.code == subject and each.flags for result in graded.results for each in result.findings)
    return Fraction(total, len(graded.trials))


def _pass_k(k: int, graded_cases: list[GradedCase]) -> Measure:
    if short := [graded.case.id for graded in graded_cases if len(graded.trials) < k]:
        problems = _cases_with(short, f"fewer than {count(k, 'trial')}")
        return Measure(value=None, cases=len(graded_cases), against=short, problems=problems)
    value = pass_hat_k([(graded.passes, len(graded.trials)) for graded in graded_cases], k)
    against = [graded.case.id for graded in graded_cases if not graded.passed]
    return Measure(value=value, cases=len(graded_cases), against=against)


def _ranking(metric: str, graded_cases: list[GradedCase]) -> Measure:
    values = {
        graded.case.id: mean([_metric(metric, result.ranking) for result in graded.results] or [Fraction()])
        for graded in graded_cases
        if graded.verdict("retrieval") != "skip"
    }
    if not values:
        return Measure(value=None, cases=0, problems=["retrieval applies to none of these cases"])
    return Measure(value=mean(values.values()), cases=len(values), against=[id for id, v in values.items() if v < 1])


def _metric(name: str, ranking: Ranking | None) -> Fraction:
    value = {"hit_rate": ranking.hit, "mrr": ranking.reciprocal_rank, "ndcg": ranking.ndcg}[name] if ranking else 0
    # Recovers exact fractions such as 1/3, so that their sums are exact.
    return Fraction(value).limit_denominator(10_000) if name == "mrr" else Fraction(value)


def _latency_or_cost(field: str, statistic: str, graded_cases: list[GradedCase]) -> Measure:
    """A statistic over all runs. `total` is for one pass through the cases, however many trials there were."""
    spent = {graded.case.id: [getattr(trial, field) for trial in graded.trials] for graded in graded_cases}
    unknown = [id for id, values in spent.items() if not values or not all(map(_is_an_amount, values))]
    if unknown:
        problems = _cases_with(unknown, f"no `{field}`")
        return Measure(value=None, cases=len(graded_cases), against=unknown, problems=problems)
    values = [value for values in spent.values() for value in values]
    if statistic == "total":
        value = sum((mean(map(_exact, each)) for each in spent.values()), Fraction())
    elif statistic == "mean":
        value = mean(map(_exact, values))
    else:
        value = _exact(percentile(values, Fraction({"median": "50", "max": "100"}.get(statistic, statistic[1:]))))
    return Measure(value=value, cases=len(graded_cases))


def _exact(amount: float) -> Fraction:
    """The decimal that the log has, so that ten times 0.1 is 1."""
    return Fraction(repr(amount))


def _is_an_amount(value: float | None) -> bool:
    return value is not None and 0 <= value < float("inf")


def _cases_with(ids: list[str], what: str) -> list[str]:
    return [f"{count(len(ids), 'case')} with {what}: {some_of(ids, _MAX_IDS)}"] if ids else []
