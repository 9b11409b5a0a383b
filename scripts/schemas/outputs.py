"""What `--format json` prints. The writers spell out their keys, and a test holds real output to these shapes."""

import sys
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from structs import schema_of

from remit.audit.totals.groups import GROUPINGS
from remit.core.findings import RESULT_VERSION, Change, Code, Label, Severity, Verdict

Version = Literal[RESULT_VERSION]
Interval = Annotated[list[float], Meta(min_length=2, max_length=2)] | None


class Place(Struct):
    file: str | None
    line: int | None


class Clause(Place):
    text: str


class PassedOver(Struct):
    """A file in a folder that looks like a log, and was not read."""

    file: str
    reason: Literal["empty", "hidden", "database", "unknown suffix"]


class Problem(Place):
    """Something that could not be graded."""

    message: str
    help: str


class Finding(Place):
    check: str
    code: Code
    verdict: Literal["fail", "unknown"]
    step: int | None
    """`null` when the fault is that something never happened."""
    message: str
    tool: str | None
    evidence: str
    detail: str
    rule: Clause | None
    waiver: Clause | None
    """The waiver that excuses it."""
    severity: Severity | UnsetType = UNSET
    """A warning blocks nothing. A result without this key has only errors."""
    excess: dict[str, float] | UnsetType = UNSET
    """Each broken limit, with the amount over it."""
    change: Change | UnsetType | None = UNSET
    """With `--against`, on a finding that flags its run."""


class Ranking(Struct):
    ids: list[str]
    k: int
    hit: bool
    reciprocal_rank: float
    ndcg: float


class RunResult(Place):
    """The keys from `case` on are there when the run was graded against a case."""

    id: str
    flagged: bool
    label: Label | None
    checks: dict[str, Verdict]
    findings: list[Finding]
    time: str | UnsetType | None = UNSET
    """When the run started, in ISO 8601 and UTC."""
    model: str | UnsetType | None = UNSET
    agent: str | UnsetType | None = UNSET
    workspace: str | UnsetType | None = UNSET
    case: str | UnsetType = UNSET
    trial: int | UnsetType | None = UNSET
    hash: str | UnsetType = UNSET
    cause: Code | UnsetType | None = UNSET
    tags: list[Code] | UnsetType = UNSET
    retrieval: Ranking | UnsetType | None = UNSET


class Totals(Struct):
    runs: int
    flagged: int
    failed: int
    """The flagged runs with a `fail`. The others have only `unknown`."""
    findings: dict[str, int]
    waived: int
    warnings: int | UnsetType = UNSET


class Disagreement(Struct):
    code: Code
    id: str
    label: Label
    flagged: bool


class Calibration(Struct):
    tp: int
    fp: int
    fn: int
    tn: int
    precision: float | None
    precision_interval: Interval
    precision_floor: float
    recall: float | None
    recall_interval: Interval
    recall_floor: float
    disagreements: list[Disagreement]


class RetrievalTotals(Struct):
    runs: int
    hit_rate: float
    mrr: float
    ndcg: float


class Rate(Struct):
    rate: float
    interval: Interval


class Stratum(Struct):
    population: int
    size: int
    flagged: int


class Sample(Struct):
    id: str
    rule: str
    population: int
    size: int
    graded: int
    flagged: Rate | None
    labelled_bad: Rate | None
    checks: dict[str, Rate | None]
    strata: dict[str, Stratum]


class Group(Struct):
    by: Literal[tuple(GROUPINGS)]
    name: str | None
    """`null` for the runs whose logs do not say."""
    runs: int
    flagged: int
    interval: Interval
    findings: dict[str, int]
    flagged_by: dict[str, int]
    """How many runs each code flags. Work that the log does not show counts as `unknown`."""


class ShareChange(Struct):
    code: str
    """A code, or `unknown`."""
    before: int
    now: int
    p_value: float
    rose: bool
    detectable: float | None
    """The true share that these runs would show as a rise four times in five."""


class Against(Struct):
    earlier: int
    paired: int
    unpaired: int
    new: dict[str, int]
    known: int
    shares: list[ShareChange]
    detectable: float | None
    """For a code that flagged no earlier run."""


class Tolerance(Struct):
    code: str
    limit: float
    flagged: int
    runs: int
    holds: bool


class Window(Struct):
    since: str | None
    until: str | None
    outside: int
    undated: int


class Results(Struct):
    """What `remit check --format json` prints. Later releases may add keys."""

    version: Version
    passed: bool
    runs: list[RunResult]
    totals: Totals
    calibration: Calibration | None
    errors: list[Problem]
    warnings: list[Problem] | UnsetType = UNSET
    """Problems that block nothing, such as a waiver that matches no finding."""
    remit: str | UnsetType = UNSET
    """The version that graded the runs."""
    groups: list[Group] | UnsetType = UNSET
    against: Against | UnsetType = UNSET
    tolerate: list[Tolerance] | UnsetType = UNSET
    window: Window | UnsetType = UNSET
    cases: int | UnsetType = UNSET
    missing_cases: list[str] | UnsetType = UNSET
    causes: dict[str, int] | UnsetType = UNSET
    retrieval: RetrievalTotals | UnsetType | None = UNSET
    samples: list[Sample] | UnsetType = UNSET
    passed_over: list[PassedOver] | UnsetType = UNSET
    contract: str | UnsetType | None = UNSET
    """The file of the contract that was used, or a preset such as `<coding>`."""


class RuleResult(Place):
    rule: str
    passed: bool
    value: float | None
    baseline: float | None
    passes: int | None
    cases: int
    interval: Interval
    upper_bound: float | None
    waived: int
    reasons: list[str]
    against: list[str]
    """The cases that count against the candidate."""
    warnings: int | UnsetType = UNSET


class Blocker(Finding, kw_only=True):
    case: str
    system: str
    run: str


class MissingRun(Struct):
    case: str
    system: str


class ChangedCase(Struct):
    case: str
    checks: list[str]


class FlakyCase(Struct):
    """The candidate passes it in some trials and not in others."""

    case: str
    passes: int
    trials: int
    checks: list[str]
    baseline_passes: int
    baseline_trials: int


class ChangedOrigin(Struct):
    field: str
    name: str
    baseline: list[str]
    candidate: list[str]
    cases: int


class Share(Struct):
    passes: int
    cases: int
    value: float | None
    interval: Interval


class Comparison(Struct):
    baseline: Share
    candidate: Share
    broke: int
    mended: int
    p_value: float


class Slice(Comparison):
    field: str
    value: str
    cases: int
    too_small: bool
    measures: dict[str, Comparison]


class Relock(Struct):
    at: str | None
    after: str
    changes: list[str]


class Lock(Struct):
    hash: str
    locked_at: str
    locks: int
    candidates: int
    relocks: list[Relock]


class Retired(Struct):
    case: str
    effective: str
    reason: str


class Holdout(Struct):
    cases: int
    uses: int
    """How many candidates it has judged since its oldest case joined it."""
    refresh: str | None
    overdue: bool
    retired: list[Retired]
    """Since the lock."""


class Decision(Struct):
    """What `remit gate --format json` prints. Later releases may add keys."""

    version: Version
    passed: bool
    decision: Literal["SHIP", "HOLD"] | None
    """`null` when there are errors."""
    rules: list[RuleResult]
    """One for each line of the gate, in order."""
    blockers: list[Blocker]
    missing: list[MissingRun]
    broke: list[ChangedCase]
    mended: list[ChangedCase]
    provenance: list[ChangedOrigin]
    overall: Comparison | None
    measures: dict[str, Comparison]
    slices: list[Slice]
    pass_k: dict[str, dict[str, float]]
    upper_bound: float | None
    lock: Lock | None
    holdout: Holdout | None
    notes: list[str]
    rubric: str | None
    judges: list[dict[str, Any]]
    runs: dict[str, list[RunResult]]
    errors: list[Problem]
    flaky: list[FlakyCase] | UnsetType = UNSET
    passed_over: list[PassedOver] | UnsetType = UNSET
    contract: str | UnsetType | None = UNSET
    """The file of the contract that was used, or a preset such as `<coding>`."""


def results():
    return schema_of(Results, sys.modules[__name__])


def decision():
    return schema_of(Decision, sys.modules[__name__])
