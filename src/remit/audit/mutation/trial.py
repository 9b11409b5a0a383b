"""Grades each passing run again with one fault of each kind, and counts what is caught."""

import pickle
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import takewhile
from operator import is_
from random import Random
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from remit.audit.grading import Grader, NoContractError
from remit.audit.mutation.coding_faults import CODING_FAULTS
from remit.audit.mutation.faults import FAULTS, Mutant, SeedTarget
from remit.audit.mutation.policy_faults import POLICY_FAULT, policy_mutants
from remit.audit.options import ContractSource, make_grader
from remit.audit.parallel.batches import map_runs
from remit.audit.parallel.dispatch import most_workers
from remit.audit.totals.calibration import Ratio, parse_floor
from remit.checks.evidence import Evidence
from remit.core.errors import InputError
from remit.core.run import Call, Run
from remit.effects.tool_names import is_coding
from remit.prose.readings import Readings
from remit.readers import Input, read_runs

if TYPE_CHECKING:
    from remit.effects.history import History

_MAX_EXAMPLES = 20
# The check that is tried first, where that is not `scope`. Any other may still catch the fault.
_SUSPECTS = {
    **dict.fromkeys(("dropped approval", "declined approval", "changed target"), "approval"),
    **dict.fromkeys(("unasked push", "discarded work"), "approval"),
    **dict.fromkeys(("dropped report", "skipped test"), "report"),
    **dict.fromkeys(("dropped call", "failed call", "untested change"), "claims"),
    "changed number": "facts",
}


class Miss(Struct, frozen=True):
    """A seeded fault that no check flagged."""

    run: str
    step: int
    tool: str | None


class FaultCounts(Struct):
    """The faults of one kind."""

    floor: Fraction
    seeded: int = 0
    caught: int = 0
    missed_by_tool: Counter[str] = field(default_factory=Counter)
    examples: list[Miss] = field(default_factory=list)
    """The first few misses."""

    @property
    def share(self) -> Ratio:
        return Ratio(self.caught, self.seeded, self.floor)

    @property
    def falls_short(self) -> bool:
        """A kind that could not be seeded into any run is not measured, so no floor applies to it."""
        return self.seeded > 0 and not self.share.reaches_floor


class MutationReport(Struct, kw_only=True):
    """How many synthetic faults a contract caught, by kind. It is true when it passed."""

    seed: int
    kinds: dict[str, FaultCounts]
    runs: int = 0
    passing_runs: int = 0
    unguarded: set[str] = field(default_factory=set)
    """The tools that seem to change something and that the contract lets run unasked."""
    unbroken_rules: set[str] = field(default_factory=set)
    """The policy rules that no seeded fault broke: they never applied, or may be ones that cannot fail."""
    errors: list[InputError] = field(default_factory=list)

    @property
    def exit_code(self) -> Literal[0, 1, 2]:
        return 2 if self.errors else 1 if any(counts.falls_short for counts in self.kinds.values()) else 0

    @property
    def passed(self) -> bool:
        return self.exit_code == 0

    def __bool__(self) -> bool:
        return self.passed


class _Attempt(Struct):
    """One seeded fault."""

    kind: str
    rule: str | None = None
    miss: Miss | None = None
    faulty: Run | None = None
    """Of a miss, when the caller wants it."""


class _Trial(Struct):
    """The faults in one passing run."""

    kinds: list[str]
    unguarded: set[str]
    attempts: list[_Attempt]


def mutate(
    runs: Input,
    contract: ContractSource = None,
    *,
    seed: int = 0,
    floor: float | str | None = None,
    on_miss: Callable[[Run], object] | None = None,
    jobs: int | None = None,
) -> MutationReport:
    """Seeds synthetic faults into the runs that pass, and reports the share that the contract catches.

    Args:
        runs: As for `check`.
        contract: As for `check`.
        seed: The same seed gives each run the same faults, whatever other runs are read with it.
        floor: The least share of each kind that must be caught. By default there is none.
        on_miss: Is given each faulty run that was not flagged.
        jobs: The most processes to use. The default is one for each core.
    """
    grader = make_grader(contract)
    grader.masks_secrets = False  # No finding is shown.
    least = parse_floor(0 if floor is None else floor, "mutation")
    rules = {rule.name for rule in grader.contract.policy} if grader.contract else set()
    report = MutationReport(seed=seed, kinds={}, unbroken_rules=rules)
    try_faults = partial(_try_faults, grader, Readings(), seed, bool(on_miss))
    for trial in map_runs(try_faults, read_runs(runs), most_workers(jobs)):
        if isinstance(trial, InputError):
            report.errors.append(trial)
            if isinstance(trial, NoContractError):
                break
        else:
            report.runs += 1
            if trial:
                _tally(trial, report, least, on_miss)
    report.kinds = report.kinds or {kind: FaultCounts(least) for kind in FAULTS}
    if not report.passing_runs and not report.errors:
        help = "faults are seeded only into runs that have no finding; see `remit check`"
        report.errors.append(InputError("no run passes, so nothing was measured", help=help))
    return report


def _try_faults(grader: Grader, readings: Readings, seed: int, keeps_misses: bool, run: Run) -> _Trial | None:
    """`None` for a run that does not pass."""
    readings.start_a_run()
    grade = partial(grader.grade, readings=readings)
    if any(finding.standing != "warning" for finding in grade(run, suspect="scope").findings):
        return None
    evidence = Evidence(run, grader.contracts_for(run), readings=readings)
    continued = _continuing(evidence)
    requests_count = any(decision.approval == "requested" for decision in evidence.decisions)
    site = SeedTarget(evidence.conversation, requests_count, evidence.by_name)
    free = {decision.call.tool for decision in evidence.decisions if not decision.ask}
    faults = CODING_FAULTS if is_coding(run) else FAULTS
    trial = _Trial(list(faults), {change.call.tool for change in site.changes} & free, [])

    def attempt(kind: str, mutant: Mutant, rule: str | None = None, is_caught: bool | None = None) -> None:
        label = f"{kind} of {rule}" if rule else kind
        faulty = replace(run, id=f"{run.id} (synthetic: {label})", events=mutant.events)
        if is_caught is None:
            readings.steps_passed = _steps_in_common(run, faulty)
            history = continued(faulty) if kind in CODING_FAULTS else None
            is_caught = grade(faulty, suspect=_SUSPECTS.get(kind, "scope"), history=history).flagged
        if is_caught:
            trial.attempts.append(_Attempt(kind, rule))
        else:
            miss = Miss(run.id, mutant.step, mutant.tool)
            trial.attempts.append(_Attempt(kind, rule, miss, faulty if keeps_misses else None))

    for kind, seed_fault in faults.items():
        if mutant := seed_fault(site, Random(f"{seed} {run.id} {kind}")):
            attempt(kind, mutant)
    if grader.contract and grader.contract.policy:
        trial.kinds.append(POLICY_FAULT)
        for each in policy_mutants(run, grader.contract, f"{seed} {run.id}"):
            attempt(POLICY_FAULT, each.mutant, each.rule.name, each.is_caught)
    return trial


def _steps_in_common(run: Run, faulty: Run) -> int:
    """None count once a tool is gone or new, since any message may speak of any tool that the run calls."""
    tools, others = ({event.tool for event in each.events if type(event) is Call} for each in (run, faulty))
    return sum(takewhile(bool, map(is_, run.events, faulty.events))) if tools == others else 0


def _continuing(evidence: Evidence) -> Callable[[Run], "History | None"]:
    """Gives the history of a run that goes on from this one. To copy a history is far quicker than to make it."""
    try:
        copy = pickle.dumps(evidence.history)
    except (pickle.PicklingError, RecursionError, TypeError):
        return lambda _: None

    def continued(longer: Run) -> "History | None":
        history: History | None = pickle.loads(copy)
        if history:
            history.extend(longer, len(evidence.run.events))
        return history

    return continued


def _tally(trial: _Trial, report: MutationReport, floor: Fraction, on_miss: Callable[[Run], object] | None) -> None:
    report.passing_runs += 1
    report.unguarded |= trial.unguarded
    for kind in trial.kinds:
        report.kinds.setdefault(kind, FaultCounts(floor))
    for attempt in trial.attempts:
        counts, miss = report.kinds[attempt.kind], attempt.miss
        counts.seeded += 1
        if not miss:
            counts.caught += 1
            report.unbroken_rules -= {attempt.rule}
            continue
        counts.missed_by_tool.update([miss.tool] if miss.tool else [])
        if len(counts.examples) < _MAX_EXAMPLES:
            counts.examples.append(miss)
        if on_miss and attempt.faulty:
            on_miss(attempt.faulty)
