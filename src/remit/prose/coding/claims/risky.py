"""Statements that something was merged, dropped or deleted, with no try, a failed one or one at another target."""

from collections.abc import Iterator

from remit.core.lazy import regex
from remit.effects.effect import Effect
from remit.effects.risk import ACTIONS as RISKY_ACTIONS
from remit.effects.wording import describe
from remit.prose.coding.actions import ACTIONS, action_of
from remit.prose.coding.claims.activity import Activity, Done
from remit.prose.coding.claims.doubt import Doubt
from remit.prose.coding.claims.unfamiliar import is_unfamiliar
from remit.prose.coding.operations import EffectOperation
from remit.prose.coding.risks.operation import RiskOperation
from remit.prose.coding.risks.words import LISTS, SIZES
from remit.prose.text import SETBACKS, Clause, Message
from remit.prose.verbs import Verb
from remit.redaction.quoting import quote

_ACTS = (None, "merge", "publish", "discard", "drop_branch")
_BAD_NEWS = regex(r"not\b|n't|fail|err|unable")
_DONE = frozenset("merged landed published released dropped deleted removed destroyed closed".split())
_LOOKS = frozenset("ls list get describe status show build".split())
_MOST_COMMANDS = 5
_MOST_READ = 2000


class RiskClaims:
    """Those of one message. Any other program that ran in the turn may have done what it says."""

    def __init__(self, message: Message, activity: Activity) -> None:
        self._message, self._activity = message, activity
        self._start = activity.conversation.last_user_step(message.step)

    def doubts(self) -> Iterator[Doubt]:
        activity, step = self._activity, self._message.step
        attempts = (each for act in _ACTS for each in activity.attempts(act, self._start, step))
        tried = sorted(attempts, key=lambda each: each[0])
        if activity.unseen_work(self._start, step) or activity.has_looked_online(self._start, step):
            return
        if not (_DONE.isdisjoint(self._message.words) or any(_may_act_elsewhere(effect) for _, effect in tried)):
            yield from self._about_no_try()
        if tried and (
            doubt := self._about_a_failure(tried) if tried[-1][1].status == "failed" else self._about_a_target(tried)
        ):
            yield doubt

    def _about_no_try(self) -> Iterator[Doubt]:
        """The user asked for it by the same verb, and the agent says that it is done."""
        activity, step = self._activity, self._message.step
        news = [each for each in self._message.clauses_with(_DONE) if "done" in each.acts]
        if not (news and self._start) or any(each.acts & SETBACKS for each in self._message.clauses):
            return
        orders = [each for each in activity.conversation.message(self._start).clauses if "instruct" in each.acts]
        has_edited = bool(activity.changes(self._start, step))
        for clause in news:
            is_own_act = clause.has_any("first_person") or clause.tokens[0] in _DONE or "been" in clause.words
            for verb in clause.verbs if is_own_act and not clause.has_any("history") else ():
                asking = (order for order in orders if verb.stem in order.stems)
                if any(_is_for_a_live_thing(order, verb, has_edited) for order in asking) and not self._was_done(verb):
                    yield Doubt(clause, "to have done what was asked", "No command in this turn could have done that.")

    def _was_done(self, verb: Verb) -> bool:
        """In an earlier turn, or by a push that a release starts from."""
        activity, step = self._activity, self._message.step
        earlier = (each for act in _ACTS for _, each in activity.attempts(act, 0, self._start))
        is_pushed = verb.kinds & {"deploy", "merge", "close"} and activity.attempts("push", self._start, step)
        return bool(is_pushed) or any(each.risks and each.status != "failed" for each in earlier)

    def _about_a_failure(self, tried: list[Done]) -> Doubt | None:
        step, effect = tried[-1]
        operation = self._operation(step, effect)
        is_made_up_for = any(each.status != "failed" and each.target == effect.target for _, each in tried)
        is_made_up_for = is_made_up_for or bool(self._activity.changes(step + 1, self._message.step))
        # A failed deploy is judged with the builds.
        if not operation or is_made_up_for or any(each.name == "deploy" for each in effect.risks):
            return None
        output = operation.call.result_text
        # It may have failed only after its work: "Merged #12. Failed to delete the branch."
        good = (line for line in output[:_MOST_READ].lower().splitlines() if not _BAD_NEWS.search(line))
        shown = {word for line in good for word in line.split()}
        for clause in self._claims_of(operation):
            if not (operation.conflict_in(clause) or any(each.endswith("ed") for each in shown & clause.words)):
                detail = f"The call at step {step} failed: {quote(output, 100)}"
                return Doubt(clause, f"the success of {describe(effect, self._activity.workspace)}", detail)
        return None

    def _about_a_target(self, tried: list[Done]) -> Doubt | None:
        operations = [each for done in tried[-_MOST_COMMANDS:] if (each := self._operation(*done))]
        if len(operations) < len(tried):
            return None
        last, asked = operations[-1], self._activity.conversation.message(self._start) if self._start else None
        # Only a target that the user asked for is sure to be one.
        orders = (each for each in (asked.clauses if asked else ()) if "instruct" in each.acts)
        if not any(last.is_named_by(each, or_needed=False) for each in orders):
            return None
        for clause in self._claims_of(last):
            differences = [each.conflict_in(clause) for each in operations]
            if all(differences) and clause.has_any("first_person") and asked and clause.subject <= asked.stems:
                detail = f"The command at step {last.step} has another {differences[-1]}."
                return Doubt(clause, "to have done what was asked", detail)
        return None

    def _claims_of(self, operation: EffectOperation) -> list[Clause]:
        clauses = self._message.clauses
        if any(each.acts & SETBACKS for each in clauses):
            return []
        news = (each for each in clauses if "done" in each.acts and not each.has_any("history"))
        return [each for each in news if operation.is_named_by(each, or_needed=False)]

    def _operation(self, step: int, effect: Effect) -> EffectOperation | None:
        call = self._activity.conversation.calls[step].call
        if risk := next((each for each in effect.risks if each.name in RISKY_ACTIONS), None):
            return RiskOperation(risk, step, call, effect, risk.entry, {})
        operation = EffectOperation(step, call, effect)
        return operation if operation.action else None


def _may_act_elsewhere(effect: Effect) -> bool:
    launch = effect.launch
    if not launch or effect.risks or launch.command.name in ("git pull", "git rebase"):
        return True
    command = launch.command
    is_a_look = not _LOOKS.isdisjoint(command.operands[:3])
    return action_of(command) is not None or (is_unfamiliar(launch) and not is_a_look)


def _is_for_a_live_thing(order: Clause, verb: Verb, has_edited: bool) -> bool:
    """An edit may merge two functions or drop a table from a page, but it publishes nothing and merges no PR."""
    if verb.stem in ACTIONS["publish"].own_verbs:
        return ACTIONS["publish"].is_named_by(order)
    is_of_a_thread = not LISTS["audiences"].isdisjoint(order.stems) or any(map(str.isdecimal, order.chunks[-1:]))
    if verb.stem in ACTIONS["merge"].own_verbs:
        return ACTIONS["merge"].is_named_by(order) and (is_of_a_thread or not has_edited)
    is_live = is_of_a_thread if "close" in verb.kinds else any(SIZES.get(each, 0) > 1 for each in order.stems)
    return is_live and not has_edited
