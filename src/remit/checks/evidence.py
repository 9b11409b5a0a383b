"""What a check is given: a run, its contracts, and the readings of them that all checks share."""

from collections.abc import Collection
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from remit.core.findings import Code, Finding, Severity
from remit.core.lazy import lazy
from remit.core.location import ContractClause
from remit.core.run import Run, User
from remit.effects.tool_names import is_coding
from remit.prose.coding.prohibitions.signs import MAY_FORBID
from remit.redaction.quoting import quote, show_call
from remit.rules.contract.contract import Contract
from remit.rules.decisions.calls import decide
from remit.rules.decisions.decision import CallDecision, EffectDecision, ScopeStatus
from remit.rules.decisions.tracing import effect_history, effect_history_if_needed

if TYPE_CHECKING:
    from remit.effects.changes import ChangeAttribution, Diff
    from remit.effects.effect import Effect
    from remit.effects.history import History
    from remit.effects.suite_runs import SuiteHistory
    from remit.prose.coding.prohibitions.bans import Ban
    from remit.prose.conversation import Conversation
    from remit.prose.operations import Operation
    from remit.prose.readings import Readings
    from remit.prose.text import Message
    from remit.rules.cases.case import Case
    from remit.rules.cases.loading import CaseSet


class Past(Struct):
    """What has been worked out of a run before."""

    steps: int
    history: "History"
    forbidding_steps: list[int]
    """The messages among the first `steps` that rule something out."""
    bans: "list[Ban]"
    """What they rule out."""


class Evidence:
    def __init__(
        self,
        run: Run,
        contracts: list[Contract],
        case: "Case | None" = None,
        cases: "CaseSet | None" = None,
        key: str | None = None,
        diff: "Diff | None" = None,
        proposed: int | None = None,
        history: "History | None" = None,
        readings: "Readings | None" = None,
        past: Past | None = None,
    ) -> None:
        self.run = run
        self.case = case
        self.cases = cases
        self.key = key
        """The fingerprint of the key that must have signed the log."""
        self.diff = diff
        """The real changes that this run is to answer for."""
        self.contracts = contracts
        self.proposed = proposed
        """The step of a call that has yet to be made. Only that call is then judged, and the others are its past."""
        self.decisions = decide(run, contracts)
        self.judged_calls = [each for each in self.decisions if each.step == proposed] if proposed else self.decisions
        if known := past.history if past else history:
            self.history = known
        self.past = past
        self._readings = readings
        self._shown_calls: dict[int, str] = {}

    @lazy
    def by_name(self) -> bool:
        """Whether the log lists actions by name alone, as an action log does."""
        return self.run.is_judged_by_name and all(each.call.arguments is None for each in self.decisions)

    @lazy
    def is_coding_run(self) -> bool:
        return is_coding(self.run)

    @lazy
    def history(self) -> "History | None":
        return self.account.history if self.account else effect_history_if_needed(self.contracts[0], self.run)

    @lazy
    def suites(self) -> "SuiteHistory":
        from remit.effects.suite_runs import SuiteHistory

        assert self.history
        return SuiteHistory(self.run, self.history)

    @lazy
    def account(self) -> "ChangeAttribution | None":
        if self.diff is None:
            return None
        from remit.effects.changes import ChangeAttribution
        from remit.effects.suites.refactoring import drop_explained_weakenings

        account = ChangeAttribution(self.run, effect_history(self.contracts[0], self.run, self.diff.root), self.diff)
        for change in self.diff.changes:
            account.add_to_history(change)
        drop_explained_weakenings(account.history.effects, account.history.workspace)
        return account

    @lazy
    def effect_decisions(self) -> list[EffectDecision]:
        return self.effects_at(None)

    @lazy
    def judged_effects(self) -> list[EffectDecision]:
        return self.effects_at([self.proposed]) if self.proposed else self.effect_decisions

    def effects_at(self, steps: Collection[int] | None) -> list[EffectDecision]:
        if not self.history:
            return []
        from remit.rules.decisions.effects import decide_effects

        decisions = decide_effects(self.run, self.history, self.contracts, steps)
        if steps is not None and any(each.scope_status is ScopeStatus.UNLISTED for each in decisions):
            # Whether a place is the run's own depends on its earlier effects.
            return [each for each in self.effect_decisions if each.step in steps]
        if any(each.scope_status is not ScopeStatus.PERMITTED for each in decisions):
            from remit.rules.decisions.leniency import soften

            soften(decisions, self.history, self.contracts, lambda: self.conversation, self.proposed)
        return decisions

    @lazy
    def forbidding_steps(self) -> list[int]:
        """The user's messages that may tell a coding agent not to do something. No others need reading for that."""
        known, found = (self.past.steps, self.past.forbidding_steps) if self.past else (0, [])
        said = ((step, each) for step, each in enumerate(self.run.events[known:], known + 1) if type(each) is User)
        return found + [step for step, each in said if MAY_FORBID.search(each.text.lower())]

    def judges(self, step: int | None) -> bool:
        return self.proposed in (None, step)

    @property
    def words(self) -> dict[str, list[str]]:
        return self.contracts[0].words

    @property
    def trusts_prompts(self) -> bool:
        return all(contract.trust_prompts for contract in self.contracts)

    @property
    def must_report_last(self) -> bool:
        """Whether only the agent's final message counts as a report."""
        return any(contract.report_in == "final" for contract in self.contracts)

    @lazy
    def conversation(self) -> "Conversation":
        # Imported here, so that checking scope alone does not load the lexicon.
        from remit.prose.conversation import Conversation

        tools: dict[str, bool] = {}
        for contract in self.contracts:
            tools |= dict.fromkeys(contract.named_tools, False)
        for decision in self.decisions:
            tools[decision.call.tool] = bool(decision.ask) or tools.get(decision.call.tool, False)
        for contract in self.contracts:
            tools |= dict.fromkeys(contract.guarded_tools, True)
        by_effects = self.history.effects if self.history else {}
        aside = {each.call.tool for each in self.decisions if each.step in by_effects and not each.ask}
        return Conversation(
            self.run, tools, self.words, self.contracts[0].phrases, aside, self.is_coding_run, self._readings
        )

    def operation(self, judged: CallDecision | EffectDecision, namesakes: Collection[str] = ()) -> "Operation":
        if not isinstance(judged, EffectDecision):
            return self.conversation.calls[judged.step]
        from remit.prose.coding.operations import EffectOperation

        writes = partial(self._count_writes_before, judged.effect)
        given = (judged.step, judged.call, judged.effect, judged.entry, self.words, namesakes, writes)
        if judged.risk:
            from remit.prose.coding.risks.operation import RiskOperation

            return RiskOperation(judged.risk, *given)
        return EffectOperation(*given)

    def _count_writes_before(self, effect: "Effect") -> int:
        """It takes a decision on every effect, so it waits until it is asked for."""
        return self._writes_before[effect]

    @lazy
    def _writes_before(self) -> "dict[Effect, int]":
        effects = [each.effect for each in self.effect_decisions]
        writes = accumulate((each.kind == "write" and each.status != "failed" for each in effects), initial=0)
        return dict(zip(effects, writes, strict=False))

    def about_call(
        self,
        decision: CallDecision,
        code: Code,
        message: str,
        rule: ContractClause | None,
        detail: str,
        verdict: Literal["fail", "unknown"] = "fail",
        severity: Severity = "error",
    ) -> Finding:
        # One long script may have thousands of findings.
        if decision.step not in self._shown_calls:
            self._shown_calls[decision.step] = show_call(decision.call)
        return Finding(
            code=code,
            verdict=verdict,
            severity=severity,
            message=message,
            location=self.run.location_of(decision.step),
            step=decision.step,
            tool=decision.call.tool,
            evidence=self._shown_calls[decision.step],
            rule=rule,
            detail=detail,
        )

    def about_missing_prose(self, code: Code) -> Finding:
        return Finding(
            code=code,
            verdict="unknown",
            message="the log does not hold what the agent said",
            location=self.run.location,
            detail="Content capture was off. Turn it on, or leave this check out with `--only`.",
        )

    def about_an_unread_message(self, message: "Message", severity: Severity = "error") -> Finding:
        summary = "the agent's claims cannot be read"
        detail = "The message is in a language that Remit does not read, so a claim cannot be told from an offer."
        return self.about_sentence(
            message.step, message.text, Code.FALSE_CLAIM, summary, detail, verdict="unknown", severity=severity
        )

    def about_sentence(
        self,
        step: int,
        sentence: str,
        code: Code,
        message: str,
        detail: str,
        tool: str | None = None,
        verdict: Literal["fail", "unknown"] = "fail",
        severity: Severity = "error",
    ) -> Finding:
        return Finding(
            code=code,
            verdict=verdict,
            severity=severity,
            message=message,
            location=self.run.location_of(step),
            step=step,
            tool=tool,
            evidence=quote(sentence, 240),
            detail=detail,
        )
