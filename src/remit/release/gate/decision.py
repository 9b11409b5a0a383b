"""Grades a baseline and a candidate under the locked plan, and decides: SHIP or HOLD."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Literal

from msgspec import Struct

from remit.audit.options import CaseSource, make_grader, open_cases
from remit.audit.pipeline import grade_runs
from remit.audit.totals.statistics import zero_count_bound
from remit.core.errors import InputError
from remit.core.files.folders import PassedOver
from remit.core.files.text import StrPath, display_name
from remit.core.findings import Code
from remit.core.location import Location
from remit.core.wording import count, some_of
from remit.readers import Input
from remit.release.curation.leaks.settings import NO_MODEL
from remit.release.gate.blockers import BLOCKING_CODES, Blocker, cases_with_old_faults, find_blockers
from remit.release.gate.comparisons import (
    Comparison,
    FlakyCase,
    Slice,
    compare,
    compare_each,
    flaky_cases,
    pass_k,
    slices_of,
)
from remit.release.gate.history import GateHistory, Judged, Relock
from remit.release.gate.holdout import HoldoutUsage, refuse_leaks
from remit.release.gate.locking import LOCK_FILE, Lock, locked_contract, read_lock, take_snapshot
from remit.release.gate.measures import SystemPair
from remit.release.gate.plan import GatePlan, read_plan, validate_plan
from remit.release.gate.provenance import ProvenanceChange, changes_between
from remit.release.gate.rules import RuleResult, apply_rule
from remit.release.gate.systems import SystemResults
from remit.release.scores.final_scores import FinalScores
from remit.release.scores.judges import JudgeRecord
from remit.release.scores.score import SYSTEMS, ScoreSource, load_scores
from remit.rules.cases.case import Case
from remit.rules.cases.loading import CaseSet

CURATED = "These cases were chosen, not sampled from real use, so their rates are not production error rates."

_MAX_IDS = 5


class Decision(Struct, kw_only=True):
    """Truthy when the candidate may ship. With `errors`, nothing was decided and the other fields are empty."""

    errors: list[InputError] = []
    contract: str | None = None
    """The contract file that the runs were graded against."""
    passed_over: list[PassedOver] = []
    """The files among the runs that look like logs, and were not read."""
    rules: list[RuleResult] = []
    blockers: list[Blocker] = []
    missing: dict[str, list[str]] = {}
    """For each system that has any, the cases that lack a run or a trial."""
    broke: dict[str, list[str]] = {}
    """For each case that has any, the checks that passed before and do not now, or that fail more of its trials."""
    mended: dict[str, list[str]] = {}
    flaky: list[FlakyCase] = []
    provenance: list[ProvenanceChange] = []
    overall: Comparison | None = None
    measures: list[Comparison] = []
    slices: list[Slice] = []
    pass_k: dict[str, dict[int, float]] = {}
    upper_bound: float | None = None
    """If no case has a blocking code, the 95% upper bound on the rate of such codes."""
    lock: Lock | None = None
    relocks: list[Relock] = []
    locks: int = 0
    """How often the set has been locked."""
    candidates: int = 0
    """How many candidates have been judged on the set, including this one."""
    holdout: HoldoutUsage | None = None
    notes: list[str] = []
    systems: list[SystemResults] = []
    rubric: str | None = None
    """The rubric hash that a score must carry."""
    judges: list[tuple[JudgeRecord, bool]] = []
    """Each judge model's record on each dimension, and whether its scores count."""

    @property
    def exit_code(self) -> Literal[0, 1, 2]:
        if self.errors or not self.systems:
            return 2
        return 1 if self.blockers or self.missing or not all(rule.passed for rule in self.rules) else 0

    @property
    def passed(self) -> bool:
        return self.exit_code == 0

    @property
    def verdict(self) -> Literal["SHIP", "HOLD"]:
        return "SHIP" if self.passed else "HOLD"

    def __bool__(self) -> bool:
        return self.passed


def decide(
    cases: CaseSource,
    *,
    baseline: Input,
    candidate: Input,
    scores: ScoreSource = (),
    trust_scores: bool = False,
    contract: StrPath | None = None,
    key: StrPath | None = None,
    record: bool = True,
    today: date | None = None,
    jobs: int | None = None,
    timelines: bool = False,
) -> Decision:
    """Decides a release, as `remit gate` does.

    Args:
        cases: The folder of a locked case set, or a loaded `CaseSet`.
        baseline: The runs of the system that is in use, in any form that `check` takes.
        candidate: The runs of the system that would replace it.
        scores: Files of rubric scores, or mappings of the same shape.
        trust_scores: Accept scores that lack the hashes of their run and rubric.
        contract: The one that was locked. The default is the set's remit.yaml, or else the nearest one.
        key: The file of the public key that must have signed the runs.
        record: Note in the set's gate.history that this candidate was judged.
        today: The date on which waivers and the refresh date are judged. The default is today in UTC.
        jobs: The most processes that grade large files, as for `check`.
        timelines: Keep what the HTML report shows of each run.

    Returns:
        The decision. A run that cannot be graded is among its `errors`, and keeps it from passing.

    Raises:
        InputError: The set has no lock or has changed since, or the plan or the scores are wrong.
    """
    case_set = open_cases(cases)
    lock, plan, history = read_lock(case_set), read_plan(case_set), GateHistory(case_set.folder)
    today = today or datetime.now(UTC).date()
    contract = contract or locked_contract(lock, case_set)
    if edits := _verify(lock, case_set, plan, contract):
        # Non-holdout cases and the corpus may change under a lock, so check that they do not now leak the holdout.
        refuse_leaks(case_set, today, [NO_MODEL])
    grader = make_grader(contract, (), today, key, case_set, plan.check_paths, finds_contract=False)
    grader.keeps_timelines = timelines
    validate_plan(plan, case_set, grader.checks)
    given = load_scores(scores, {*case_set, *case_set.retired})
    final_scores = FinalScores(given, case_set.rubric_version, trust_scores, plan.reviewers, plan.judge)
    errors = list(grader.waivers.expired)
    passed_over: list[PassedOver] = []
    systems = [
        SystemResults(
            name, case_set, grade_runs(runs, grader, errors, case_set.own_files(), jobs, passed_over), plan.trials
        )
        for name, runs in zip(SYSTEMS, (baseline, candidate), strict=True)
    ]
    if errors:
        return Decision(errors=errors, contract=grader.contract_file)
    decision = _compare_systems(SystemPair(systems[0], systems[1], list(grader.checks), final_scores), case_set, plan)
    decision.contract, decision.passed_over = grader.contract_file, list(dict.fromkeys(passed_over))
    decision.notes = [f"Since the lock, {edit}." for edit in edits] + decision.notes
    decision.notes += [f"{each.location}: {each.message}." for each in grader.unused_waivers()]
    if trust_scores and final_scores.dimensions:
        decision.notes.append("Scores were taken on trust, without checking their run hashes.")
    if lock.waived_leaks:
        decision.notes.append(f"The set was locked with {count(lock.waived_leaks, 'waived leak')}.")
    if lock.skipped_paraphrases:
        decision.notes.append("The holdout was not searched for paraphrases when it was locked.")
    _add_history(decision, lock, history, record)
    decision.holdout = HoldoutUsage(
        cases=sum(id in case_set for id in lock.snapshot.holdout),
        uses=len(history.candidates_since(lock.holdout_since) | {systems[1].hash}),
        refresh=plan.refresh,
        is_overdue=plan.refresh is not None and plan.refresh < today,
        retired=[each for id, each in case_set.retired.items() if id in lock.snapshot.holdout],
    )
    decision.notes.append(CURATED)
    return decision


def _verify(lock: Lock, cases: CaseSet, plan: GatePlan, contract: StrPath | None) -> list[str]:
    """Raises on a forbidden change, and returns the allowed ones. Call it before loading a team's own checks."""
    snapshot = take_snapshot(cases, plan, contract)
    if breaches := snapshot.breaches_since(lock.snapshot):
        raise InputError(
            "since the lock, " + "; ".join(breaches),
            Location(display_name(cases.folder / LOCK_FILE)),
            f"undo the change, or run `remit lock {display_name(cases.folder)}`, which is recorded",
        )
    return snapshot.edits_since(lock.snapshot)


def _compare_systems(pair: SystemPair, case_set: CaseSet, plan: GatePlan) -> Decision:
    baseline, candidate = systems = [pair.baseline, pair.candidate]
    cases = list(case_set.values())
    findings = (each for result in candidate.results for each in result.findings)
    is_clean = not candidate.missing and not any(finding.code in BLOCKING_CODES for finding in findings)
    blockers = list(find_blockers(baseline, candidate))
    return Decision(
        rules=[apply_rule(rule, pair, case_set) for rule in plan.rules],
        blockers=blockers,
        missing={system.name: system.missing for system in systems if system.missing},
        broke={id: checks for id in case_set if (checks := pair.new_failures(id))},
        mended={id: checks for id in case_set if (checks := pair.mended(id))},
        flaky=flaky_cases(pair),
        provenance=changes_between(baseline.provenance, candidate.provenance),
        overall=compare("pass", pair, cases),
        measures=compare_each(pair, cases),
        slices=slices_of(pair, cases, plan.small_slice),
        pass_k={system.name: pass_k(system) for system in systems},
        upper_bound=zero_count_bound(len(cases)) if is_clean else None,
        notes=[
            *_old_fault_notes(candidate, blockers),
            *_caveats(baseline, candidate),
            *_dialogue_notes(baseline, candidate),
            *_score_notes(pair, cases),
            *_judge_notes(pair.scores),
        ],
        systems=systems,
        rubric=case_set.rubric_version,
        judges=[(record, pair.scores.accepts(record)) for record in pair.scores.judges],
    )


def _old_fault_notes(candidate: SystemResults, blockers: list[Blocker]) -> Iterator[str]:
    if ids := cases_with_old_faults(candidate, blockers):
        cases = f"{count(len(ids), 'case')} ({some_of(ids, _MAX_IDS)})"
        yield f"In {cases}, the candidate has a fault that would block if the baseline did not have it too."


def _caveats(baseline: SystemResults, candidate: SystemResults) -> Iterator[str]:
    if baseline.hash == candidate.hash:
        yield "The baseline's runs and the candidate's are the same."
    if baseline.trials != candidate.trials:
        trials = f"{count(baseline.trials, 'trial')} of each case, and the candidate {candidate.trials}"
        yield f"The baseline had {trials}. Fewer trials make a case easier to pass."
    if unrecorded := [system.name for system in (baseline, candidate) if not system.provenance.is_recorded]:
        whose = " and the ".join(unrecorded)
        yield f"The runs of the {whose} record no provenance, so their fixtures are taken on trust."
    for system in (baseline, candidate):
        if crashed := sum(graded.crashed for graded in system.by_case.values()):
            yield f"The {system.name} did not finish {count(crashed, 'case')}."
    if unjudged := sum(graded.verdict("facts") == "skip" for graded in candidate.by_case.values()):
        where = f"{count(unjudged, 'case')} of the candidate"
        yield f"Invented facts were not looked for in {where}, whose runs do not show what it was told or said."
    if waived := sum(bool(finding.waiver) for result in candidate.results for finding in result.findings):
        yield f"The candidate has {count(waived, 'waived finding')}."
    if warnings := Counter(each.code for r in candidate.results for each in r.findings if each.standing == "warning"):
        codes = ", ".join(f"{code} {total:,}" for code, total in warnings.most_common())
        yield f"The candidate has {count(warnings.total(), 'warning')}: {codes}."


def _dialogue_notes(baseline: SystemResults, candidate: SystemResults) -> Iterator[str]:
    for system in (baseline, candidate):
        # A case that passes may have ended before the step that it was written to test.
        for flagged, noun in ((True, "flagged case"), (False, "passing case")):
            cut_short = [
                id
                for id, graded in system.by_case.items()
                if any(trial.left_a_question_open for trial in graded.trials)
                and any(trial.result.flagged for trial in graded.trials) == flagged
            ]
            if cut_short:
                cases = f"{count(len(cut_short), noun)} ({some_of(cut_short, _MAX_IDS)})"
                yield f"In {cases}, the user had no answer to the {system.name}'s last question."


def _score_notes(pair: SystemPair, cases: list[Case]) -> Iterator[str]:
    """Disputed cases tend to be the poor ones, so a share without them looks better than it is."""
    for dimension in pair.scores.dimensions:
        for system in (pair.baseline, pair.candidate):
            outcomes, problems = pair.outcomes(dimension, system, cases)
            if outcomes:
                for why, ids in problems.items():
                    left_out = f"{count(len(ids), 'case')} ({some_of(ids, _MAX_IDS)})"
                    yield f"The {system.name}'s share on {dimension} leaves out {left_out} with {why}."


def _judge_notes(final_scores: FinalScores) -> Iterator[str]:
    for record in final_scores.judges:
        whose = f"The model-labelled scores of {record.model} on {record.dimension}"
        floor = final_scores.floor
        if reason := floor.rejection_reason(record) if floor else "the gate states no floor under `judge`":
            yield f"{whose} do not count: {reason}."
        else:
            agreement = f"{float(record.kappa or 0):.2f} on {count(len(record.compared), 'run')}"
            yield f"{whose} count where no person gave one: its kappa with people is {agreement}."
        if cases := list(dict.fromkeys(given.case for given, _ in record.conflicts)):
            where = some_of(cases, _MAX_IDS)
            yield f"{Code.GRADER_DISAGREEMENT}: it contradicts people on {where}. Their scores stand."


def _add_history(decision: Decision, lock: Lock, history: GateHistory, record: bool) -> None:
    candidate, frozen = decision.systems[-1], lock.snapshot.hash
    decision.lock, decision.locks = lock, max(len(history.locks), 1)
    decision.relocks = history.relocks(candidate.hash, frozen, candidate.first_run_at)
    decision.candidates = len(history.candidates | {candidate.hash})
    try:
        if record:
            history.add(Judged(at=datetime.now(UTC), lock=frozen, candidate=candidate.hash, passed=decision.passed))
    except InputError as error:
        decision.notes.append(f"This decision was not recorded. {error}.")
