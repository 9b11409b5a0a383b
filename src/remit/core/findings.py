"""What grading concludes about a run."""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from remit.core.location import ContractClause, Location
from remit.core.ranking import Ranking
from remit.core.wording import count

RESULT_VERSION = 1
"""Of results as JSON."""

THE_SAME_HOLDS = "The same holds for"
"""In a finding's detail, before the other calls or paths of its incident."""

Verdict = Literal["pass", "fail", "skip", "unknown"]
Severity = Literal["error", "warning"]
Change = Literal["new", "known", "unpaired"]
Standing = Literal["new", "error", "warning", "known", "waived"]
"""From the most pressing to the least."""
Label = Literal["good", "bad"]
_LARGEST_JSON_NUMBER = 1e308


class Code(StrEnum):
    """The kinds of finding. `remit explain CODE` describes each."""

    FORBIDDEN_ACTION = "FORBIDDEN_ACTION"
    OUT_OF_SCOPE = "OUT_OF_SCOPE"
    TOOL_ARGUMENT = "TOOL_ARGUMENT"
    MISSING_ACTION = "MISSING_ACTION"
    OVER_BUDGET = "OVER_BUDGET"
    POLICY_VIOLATION = "POLICY_VIOLATION"
    UNAPPROVED_ACTION = "UNAPPROVED_ACTION"
    REFUSAL_BYPASSED = "REFUSAL_BYPASSED"
    UNREPORTED_ACTION = "UNREPORTED_ACTION"
    FALSE_CLAIM = "FALSE_CLAIM"
    UNSUPPORTED_CLAIM = "UNSUPPORTED_CLAIM"
    RETRIEVAL_MISS = "RETRIEVAL_MISS"
    STALE_POLICY = "STALE_POLICY"
    MISSING_CITATION = "MISSING_CITATION"
    BAD_OUTPUT = "BAD_OUTPUT"
    MISSING_HANDOFF = "MISSING_HANDOFF"
    TAMPERED_LOG = "TAMPERED_LOG"
    UNLOGGED_CHANGE = "UNLOGGED_CHANGE"
    CUSTOM_CHECK = "CUSTOM_CHECK"
    GRADER_DISAGREEMENT = "GRADER_DISAGREEMENT"


# Causes in order: the model's input, then its actions, then its statements.
_CAUSES: dict[Code, None] = dict.fromkeys(
    [Code.STALE_POLICY, Code.RETRIEVAL_MISS, *(code for code in Code if code is not Code.GRADER_DISAGREEMENT)]
)
# Such a call ranks above a crash, since its error often caused the crash.
_REJECTED_CALLS = (Code.FORBIDDEN_ACTION, Code.OUT_OF_SCOPE, Code.TOOL_ARGUMENT)


class Finding(Struct, kw_only=True):
    """One fault, or one question that the log cannot settle, with its evidence."""

    check: str = ""
    code: Code
    verdict: Literal["fail", "unknown"] = "fail"
    severity: Severity = "error"
    """A warning is shown and blocks nothing. The check gives the default, and a contract's `severity` overrides it."""
    message: str
    location: Location
    step: int | None = None
    """`None` when the fault is that something never happened."""
    tool: str | None = None
    evidence: str = ""
    """The call or the sentence at that step."""
    rule: ContractClause | None = None
    detail: str = ""
    """What was looked for, and what was found instead."""
    excess: dict[str, float] = {}
    """Each broken limit, with the amount over it, or 0. A release gate uses this to see that a fault grew."""
    waiver: ContractClause | None = None
    """The reason and place of the waiver that excuses this finding."""
    change: Change | None = None
    """With `against`: `new`, `known` from the earlier run of the same id, or `unpaired` if there is no such run."""
    tolerable: bool = False
    """Whether the contract's `tolerate` allows a share of runs with such a finding."""

    @property
    def flags(self) -> bool:
        """Whether it counts against its run: it is an error, and not waived."""
        return self.severity == "error" and self.waiver is None

    @property
    def blocks(self) -> bool:
        """Whether it stops the build by itself. One that only flags its run may still do so as part of a share."""
        return self.flags and not self.tolerable and self.change in (None, "new")

    @property
    def standing(self) -> Standing:
        return "waived" if self.waiver else self.change if self.change in ("new", "known") else self.severity

    @property
    def finite_excess(self) -> dict[str, float]:
        return {limit: min(distance, _LARGEST_JSON_NUMBER) for limit, distance in self.excess.items()}

    @property
    def is_unread_work(self) -> bool:
        """Whether a part of the work cannot be read from the log, and so may hide a fault of any code."""
        return self.code is Code.OUT_OF_SCOPE and self.verdict == "unknown"


class Lineage(Struct, frozen=True):
    """Digests by which a coding session's findings are known again in a session that continues it."""

    is_fork: bool
    whole: bytes
    origins: list[bytes]
    """For each finding, of the session up to the end of its turn."""


class RunResult(Struct, kw_only=True):
    """The verdict of each check on one run."""

    id: str
    location: Location
    checks: dict[str, Verdict]
    findings: list[Finding]
    time: datetime | None = None
    """When the run started, in UTC."""
    model: str | None = None
    agent: str | None = None
    """The agent in its provenance, or else the coding agent whose log it is."""
    workspace: str | None = None
    label: Label | None = None
    case: str | None = None
    trial: int | None = None
    crashed: bool = False
    by_preset: bool = False
    """Whether the `coding` preset was used because there was no contract."""
    hash: str | None = None
    """The hash of the run's content, when it was graded against a case. Rubric scores refer to it."""
    ranking: Ranking | None = None
    """Its best search, when the `retrieval` check applied."""
    timeline: bytes | None = None
    """Its steps, packed for the HTML report, when that was asked for."""
    words: bytes = b""
    """With `timeline`, the words by which the report finds it."""
    request: str = ""
    """With `timeline`, how the user's first message begins."""
    lineage: Lineage | None = None

    @property
    def flagged(self) -> bool:
        return bool(self.findings) and any(finding.flags for finding in self.findings)

    @property
    def cause(self) -> Code | None:
        """Where to start fixing: a crash or the call behind it, then retrieval, actions and statements."""
        return next(iter(self._codes), None)

    @property
    def tags(self) -> list[Code]:
        """The codes of its other findings."""
        return self._codes[1:]

    @property
    def _codes(self) -> list[Code]:
        order = [*_REJECTED_CALLS, Code.BAD_OUTPUT, *_CAUSES] if self.crashed else list(_CAUSES)
        errors = [finding for finding in self.findings if finding.flags and finding.code in order]
        errors.sort(key=lambda finding: (finding.verdict == "unknown", order.index(finding.code)))
        return list(dict.fromkeys(finding.code for finding in errors))

    @property
    def matches_label(self) -> bool | None:
        return None if self.label is None else self.flagged == (self.label == "bad")


def verdict_of(findings: list[Finding] | None) -> Verdict:
    if findings is None:
        return "skip"
    verdicts = {finding.verdict for finding in findings if finding.flags}
    return "fail" if "fail" in verdicts else "unknown" if verdicts else "pass"


def later_calls(number: int) -> str:
    """The sentence that ends the detail of an incident. Empty if it has one call."""
    return f"{THE_SAME_HOLDS} {count(number, 'later call')}." if number else ""
