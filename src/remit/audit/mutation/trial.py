"""Grades each passing run again with one fault of each kind, and counts what is caught."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from remit.audit.grading import Grader, NoContractError
from remit.audit.mutation.coding_faults import CODING_FAULTS
from remit.audit.mutation.faults import FAULTS, Mutant, SeedTarget
from remit.audit.mutation.policy_faults import POLICY_FAULT, policy_mutants
from remit.audit.options import ContractSource, make_grader
from remit.audit.totals.calibration import Ratio, parse_floor
from remit.checks.evidence import Evidence
from remit.core.errors import InputError
from remit.core.run import Run
from remit.effects.tool_names import is_coding
from remit.readers import Input, read_runs

_MAX_EXAMPLES = 20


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


def mutate(
    runs: Input,
    contract: ContractSource = None,
    *,
    seed: int = 0,
    floor: float | str | None = None,
    on_miss: Callable[[Run], object] | None = None,
) -> MutationReport:
    """Seeds synthetic faults into the runs that pass, and reports the share that the contract catches.

    Args:
        runs: As for `check`.
        contract: As for `check`.
        seed: The same seed gives each run the same faults, whatever other runs are read with it.
        floor: The least share of each kind that must be caught. By default there is none.
        on_miss: Is given each faulty run that was not flagged.
    """
    grader = make_grader(contract)
    least = parse_floor(0 if floor is None else floor, "mutation")
    rules = {rule.name for rule in grader.contract.policy} if grader.contract else set()
    report = MutationReport(seed=seed, kinds={}, unbroken_rules=rules)
    for run in read_runs(runs):
        try:
            if isinstance(run, InputError):
                raise run
            _try_faults(run, grader, report, least, on_miss)
        except InputError as error:
            report.errors.append(error)
            if isinstance(error, NoContractError):
                break
    report.kinds = report.kinds or {kind: FaultCounts(least) for kind in FAULTS}
    if not report.passing_runs and not report.errors:
        help = "faults are seeded only into runs that have no finding; see `remit check`"
        report.errors.append(InputError("no run passes, so nothing was measured", help=help))
    return report


def _try_faults(
    run: Run, grader: Grader, report: MutationReport, floor: Fraction, on_miss: Callable[[Run], object] | None
) -> None:
    has_findings = any(finding.standing != "warning" for finding in grader.grade(run).findings)
    report.runs += 1
    if has_findings:
        return
    report.passing_runs += 1
    evidence = Evidence(run, grader.contracts_for(run))
    requests_count = any(decision.approval == "requested" for decision in evidence.decisions)
    site = SeedTarget(evidence.conversation, requests_count, evidence.by_name)
    free = {decision.call.tool for decision in evidence.decisions if not decision.ask}
    report.unguarded.update(deed.call.tool for deed in site.changes if deed.call.tool in free)

    def tally(kind: str, mutant: Mutant, label: str, is_caught: bool | None = None) -> None:
        counts, faulty = report.kinds[kind], replace(run, id=f"{run.id} (synthetic: {label})", events=mutant.events)
        counts.seeded += 1
        if grader.grade(faulty).flagged if is_caught is None else is_caught:
            counts.caught += 1
            return
        counts.missed_by_tool.update([mutant.tool] if mutant.tool else [])
        if len(counts.examples) < _MAX_EXAMPLES:
            counts.examples.append(Miss(run.id, mutant.step, mutant.tool))
        if on_miss:
            on_miss(faulty)

    for kind, seed_fault in (CODING_FAULTS if is_coding(run) else FAULTS).items():
        report.kinds.setdefault(kind, FaultCounts(floor))
        if mutant := seed_fault(site, Random(f"{report.seed} {run.id} {kind}")):
            tally(kind, mutant, kind)
    if grader.contract and grader.contract.policy:
        report.kinds.setdefault(POLICY_FAULT, FaultCounts(floor))
        for each in policy_mutants(run, grader.contract, f"{report.seed} {run.id}"):
            tally(POLICY_FAULT, each.mutant, f"{POLICY_FAULT} of {each.rule.name}", each.is_caught)
            if each.is_caught:
                report.unbroken_rules.discard(each.rule.name)
