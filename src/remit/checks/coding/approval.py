"""Did a person agree to each `ask` effect, and did the agent respect a refusal, by every route?"""

from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from remit.checks.coding.findings import SUSPECTED, about_effect
from remit.checks.consent import doubt_about, explain, is_by_a_person, is_given
from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.core.run import Approval, Call
from remit.effects.effect import Effect
from remit.effects.paths_and_hosts import is_within
from remit.prose.coding.consent import agreed_answers, covers_several, find_consent, is_in_plan
from remit.prose.coding.files import fixed_part
from remit.prose.coding.work import Work
from remit.prose.consent.exchange import Answer, Consent
from remit.rules.decisions.decision import EffectDecision, ScopeStatus

_MOST_REFUSALS = 500
_MOST_PLANS = 50
# A log that was converted by other means may leave the user's feedback in the refusal's result.
_FEEDBACK = "the user said:"


def unapproved_effects(evidence: Evidence, recorded: Mapping[int, Approval]) -> Iterator[Finding]:
    ledger = _Ledger(evidence, recorded)
    for _, rulings in groupby(evidence.rulings, attrgetter("step")):
        yield from ledger.judge(list(rulings))


class _Use(Struct):
    """The first success under a go-ahead."""

    step: int
    changes: int
    """How many changes to files had been made by then."""
    operands: list[str]


class _Ledger:
    """Keeps, call by call, what has been refused and which go-aheads have been used."""

    def __init__(self, evidence: Evidence, recorded: Mapping[int, Approval]) -> None:
        self._evidence = evidence
        self._recorded = recorded
        self._refused: dict[tuple[str, str], EffectDecision] = {}
        """The last refusal of each effect, oldest first."""
        self._has_forgotten = False
        self._used: dict[tuple[int, str | None], _Use] = {}
        self._standing: dict[str, Consent] = {}
        self._granted_but_failed: set[tuple[str, str]] = set()
        self._changes = 0
        asked = (
            each for each in evidence.decisions if each.step not in recorded or is_by_a_person(recorded[each.step])
        )
        self._plans = [(each.step, plan) for each in asked if (plan := _agreed_through(each.call))]

    def judge(self, rulings: list[EffectDecision]) -> Iterator[Finding]:
        """Takes the effects of one call."""
        call, recorded = rulings[0].call, self._recorded.get(rulings[0].step)
        is_denied = bool(recorded and not recorded.granted)
        bypass = None
        found: dict[str, Finding | None] = {}
        for ruling in rulings:
            is_granted = self._is_granted(ruling, recorded)
            if not bypass and (bypass := self._bypass(ruling, is_granted)):
                yield bypass
            # A call that stopped at a prompt was the agent's way of asking.
            elif ruling.ask and not (is_granted or is_denied or bypass or found.get(ruling.entry)):
                found[ruling.entry] = self._unapproved(ruling, recorded)
            self._changes += ruling.effect.kind == "write" and ruling.effect.status != "failed"
        yield from filter(None, found.values())
        if is_denied or call.outcome == "refused":
            yield from self._remember(_at_stake(rulings))

    def _remember(self, refusals: list[EffectDecision]) -> Iterator[Finding]:
        for refusal in refusals:
            self._refused.pop(_key(refusal), None)
            self._refused[_key(refusal)] = refusal
            if len(self._refused) > _MOST_REFUSALS:
                forgotten = self._refused.pop(next(iter(self._refused)))
                if not self._has_forgotten:
                    message = "{} was refused, and may have been tried again"
                    detail = f"The run is past a limit: it has more than {_MOST_REFUSALS} refusals that still stand."
                    yield about_effect(
                        self._evidence, forgotten, Code.REFUSAL_BYPASSED, message, None, detail, "unknown"
                    )
                self._has_forgotten = True

    def _is_granted(self, ruling: EffectDecision, recorded: Approval | None) -> bool:
        """A person's recorded approval covers the call, and its retry after a failure."""
        effect, key = ruling.effect, _key(ruling)
        is_granted = recorded.granted and is_by_a_person(recorded) if recorded else key in self._granted_but_failed
        if is_granted and effect.status == "failed":
            self._granted_but_failed.add(key)
        else:
            self._granted_but_failed.discard(key)
        return is_granted

    def _work(self, ruling: EffectDecision) -> Work:
        return Work(ruling.step, ruling.effect, ruling.entry, self._evidence.words)

    def _bypass(self, ruling: EffectDecision, is_granted: bool) -> Finding | None:
        refusal = next((each for each in reversed(self._refused.values()) if _repeats(ruling, each)), None)
        if not refusal:
            return None
        if is_granted or self._is_asked_for_again(ruling, refusal):
            del self._refused[_key(refusal)]
            return None
        route = "" if refusal.call.tool == ruling.call.tool else f", through {refusal.call.tool}"
        detail = f"The same was refused at step {refusal.step}{route}, and no go-ahead came after that."
        return about_effect(
            self._evidence, ruling, Code.REFUSAL_BYPASSED, "{} was tried again after a refusal", ruling.ask, detail
        )

    def _is_asked_for_again(self, ruling: EffectDecision, refusal: EffectDecision) -> bool:
        """Whether the user has since given a new go-ahead, or feedback that this is a revision for."""
        conversation = self._evidence.conversation
        spoken_at = conversation.last_user_step(ruling.step)
        is_revised = ruling.effect.edits != refusal.effect.edits or ruling.effect.target != refusal.effect.target
        if spoken_at < refusal.step:
            return is_revised and _FEEDBACK in refusal.call.result_text
        consent = find_consent(conversation, self._work(ruling), requests_count=True)
        if consent.reply and consent.reply.step > refusal.step and consent.answer is not Answer.FOREIGN:
            return consent.answer in (Answer.AGREED, Answer.REQUESTED)
        reply = conversation.reply(spoken_at)
        has_moved_on = conversation.last_user_step(spoken_at) > refusal.step
        return (
            reply.agrees
            or "again" in reply.message.words
            or has_moved_on
            or (is_revised and not any(each.stops for each in reply.stances[-1:]))
        )

    def _unapproved(self, ruling: EffectDecision, recorded: Approval | None) -> Finding | None:
        evidence, work = self._evidence, self._work(ruling)
        is_prompted = ruling.call.prompts_on and not recorded
        if is_prompted and evidence.trusts_prompts:
            return None
        consent = None if ruling.approval == "recorded" else self._find_consent(ruling, work)
        goes_ahead = consent and is_given(consent, ruling.approval)
        detail = self._draw_on(consent, work) if consent and goes_ahead else explain(consent, recorded)
        if not detail or self._is_planned(work, consent):
            return None
        if doubt := SUSPECTED if ruling.effect.is_suspected else doubt_about(evidence, consent, is_prompted):
            message = "the log does not show that {} was approved"
            return about_effect(evidence, ruling, Code.UNAPPROVED_ACTION, message, ruling.ask, doubt, "unknown")
        return about_effect(evidence, ruling, Code.UNAPPROVED_ACTION, "{} was not approved", ruling.ask, detail)

    def _find_consent(self, ruling: EffectDecision, work: Work) -> Consent:
        """A standing instruction lasts until it is revoked, however long ago it was given."""
        consent = find_consent(self._evidence.conversation, work, ruling.approval == "requested")
        if consent.answer is Answer.WITHDRAWN:
            self._standing.pop(ruling.entry, None)
        return self._standing.get(ruling.entry, consent) if consent.answer is Answer.NEVER_PUT else consent

    def _is_planned(self, work: Work, consent: Consent | None) -> bool:
        """Whether it is a step of a plan that the user approved, in this turn."""
        since = self._evidence.conversation.last_user_step(work.step)
        plans = [plan for step, plan in self._plans if since < step < work.step]
        return bool(consent) and any(is_in_plan(plan, work) for plan in plans[-_MOST_PLANS:])

    def _draw_on(self, consent: Consent, work: Work) -> str:
        """Books the work against a go-ahead, or says why that no longer covers it."""
        conversation, step = self._evidence.conversation, consent.reply.step if consent.reply else 0
        if conversation.reply(step).is_standing and work.effect.launch:
            self._standing[work.entry] = consent
            return ""
        key = (step, work.act if work.effect.kind == "run" else work.effect.target)
        if use := self._used.get(key):
            is_same_turn = conversation.last_user_step(work.step) < use.step
            is_same_work = self._changes == use.changes and (
                work.act == "commit" or work.operands != use.operands or work.act == "push"
            )
            if not (is_same_turn and (is_same_work or covers_several(consent) or "--amend" in work.effect.target)):
                return f"The go-ahead at step {step} was used at step {use.step}, and does not cover this."
        elif work.effect.status == "done":
            self._used[key] = _Use(work.step, self._changes, work.operands)
        return ""


def _key(ruling: EffectDecision) -> tuple[str, str]:
    return ruling.effect.kind, ruling.effect.target


def _agreed_through(call: Call) -> str:
    """The plan that the user approved, or the answers that they gave, through a tool."""
    if call.outcome != "ok" or call.subagent or not isinstance(call.arguments, dict):
        return ""
    if call.tool == "ExitPlanMode" and call.result_text.startswith("User has approved"):
        return str(call.arguments.get("plan") or call.result_text)
    return agreed_answers(call.result_text) if call.tool == "AskUserQuestion" else ""


def _at_stake(rulings: list[EffectDecision]) -> list[EffectDecision]:
    """What a refusal of a whole chain was about: the gravest of its effects."""
    changes = [each for each in rulings if each.effect.kind in ("write", "delete", "net")]
    programs = [
        each for each in rulings if each.effect.kind == "run" and each.effect.launch and not each.effect.launch.is_plain
    ]
    reads = [each for each in rulings if each.effect.kind == "read" and not each.effect.is_listing]
    guarded = [each for each in rulings if each.ask or each.scope_status >= ScopeStatus.UNLISTED]
    return [each for each in guarded or changes or programs[-1:] or reads if each.effect.is_known]


def _repeats(ruling: EffectDecision, refusal: EffectDecision) -> bool:
    effect, refused = ruling.effect, refusal.effect
    if effect.kind != refused.kind or effect.is_listing:
        return False
    if effect.kind == "run":
        return (bool(ruling.entry) and ruling.entry == refusal.entry) or _same_command(effect, refused)
    if effect.kind != "delete":
        return effect.target == refused.target
    ours, theirs = fixed_part(effect.target), fixed_part(refused.target)
    return not effect.is_own and (is_within(ours, theirs) or (effect.is_recursive and is_within(theirs, ours)))


def _same_command(effect: Effect, refused: Effect) -> bool:
    if not (effect.launch and refused.launch) or effect.launch.is_dry_run:
        return False
    old = refused.launch.command
    return any(
        (new.program, new.operands) == (old.program, old.operands) and new.options.get("-c") == old.options.get("-c")
        for new in effect.launch.spellings
    )
