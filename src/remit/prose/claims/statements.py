"""Ties each claim in a message to the calls that back it."""

from collections.abc import Iterator

from remit.prose import lexicon
from remit.prose.actions import SAME, Action, best_fits
from remit.prose.claims.backing import Backing
from remit.prose.claims.denials import Denials
from remit.prose.claims.news import SURE, Situation
from remit.prose.claims.own_work import OwnWork
from remit.prose.claims.targets import hidden_failures, other_targets
from remit.prose.claims.unbacked import Unbacked
from remit.prose.confirmations import question_confirmed_by
from remit.prose.conversation import Conversation
from remit.prose.lexicon import GENERAL, KINDS, KINDS_OF_VERB, LIGHT, NONE, READING
from remit.prose.other_targets import has_a_rival_as_its_object
from remit.prose.text import Clause, Message, Prose
from remit.prose.tool_operations import ToolOperation
from remit.prose.verbs import Verb


class ToolClaims:
    """Those of one message."""

    def __init__(self, message: Message, conversation: Conversation, own_work: OwnWork) -> None:
        self._message, self._actions = message, conversation.changing_actions
        self._conversation, self._own_work = conversation, own_work
        self._now = Situation(message, conversation)

    def unbacked(self) -> Iterator[Unbacked]:
        denials = Denials(self._now)
        for clause in self._now.clauses_worth_reading():
            if "deny" in clause.acts:
                yield from denials.unbacked(clause)
            elif "check" in clause.acts:
                yield from self._failed_check(clause)
            # Most news right after a call is backed by it, and then need not be told from history.
            is_likely_backed = self._now.recent and "done" in clause.acts
            if not self._now.may_be_a_claim(clause) or (is_likely_backed and not any(self._claim(clause))):
                continue
            if self._now.is_claim(clause):
                found = self._claim(clause)
                yield from (each for each in found if not self._own_work.is_told_back(clause, each.action, self._now))
        yield from hidden_failures(self._now)
        if question := question_confirmed_by(self._message, self._conversation):
            yield from self._confirmed(question)

    def _confirmed(self, question: Clause) -> Iterator[Unbacked]:
        attempts, yes = self._now.attempts, self._message.clauses[0]
        if not question.verbs and attempts and not any(each.took_effect for each in attempts):
            yield Unbacked(yes, attempts[0].action, attempts[0])
        for verb in question.verbs[:1]:
            fit, named = best_fits(verb, self._actions)
            if fit >= SAME and verb.is_specific and not any(each.action.fit(verb) for each in self._now.successes):
                yield Unbacked(yes, named[0], next((each for each in attempts if each.action in named), None))

    def _claim(self, clause: Clause) -> Iterator[Unbacked]:
        # When news is due, "your refund will arrive on Friday" is that news.
        verbs = [verb for verb in clause.verbs if not verb.governor or (verb.governor == "will" and self._now.is_due)]
        is_of_a_lookup = clause.kinds <= READING and clause.score("done") < SURE and not self._now.is_due
        if clause.verbs and (is_of_a_lookup or not verbs):
            return
        verbs = [verb for verb in verbs if not verb.kinds <= READING]
        verbs = verbs[:1] + [verb for verb in verbs[1:] if not (verb.is_infinitive and clause.has_any("asking"))]
        # "I have submitted the return" is about a return.
        telling = [verb for verb in verbs if verb.stem not in LIGHT] or verbs or self._nouns_as_verbs(clause)
        # "The payment was refunded" is about a refund.
        verbs = telling[1:] if len(telling) > 1 and _is_subject(telling[0]) else telling
        for verb in verbs:
            yield from self._claim_by(verb, clause)
        if not verbs:
            yield from self._general_claim(clause)
            if "done" in clause.acts and (done := list(filter(self._now.is_recent, self._now.successes))):
                yield from other_targets(clause, done, self._now)

    def _nouns_as_verbs(self, clause: Clause) -> list[Verb]:
        """ "I have put a block on it." """
        if "done" not in clause.acts or not clause.has_any("first_person"):
            return []
        amounts, done = clause.values.amounts, self._now.successes
        if any(each.action.things_in(clause.stems) or amounts & each.arguments.amounts for each in done):
            return []
        named = sorted(root for root in clause.stems - LIGHT if KINDS.get(root, GENERAL) - GENERAL - READING)
        return [Verb(root, KINDS[root], [], clause.stems) for root in named[:1]]

    def _claim_by(self, verb: Verb, clause: Clause) -> Iterator[Unbacked]:
        now, (fit, named) = self._now, best_fits(verb, self._actions)
        is_own_word = clause.has_any("first_person") and self._message.is_brief
        if named and all(each.hands_over for each in named) and not (now.failure or is_own_word):
            return
        support, skipped = Backing(verb, clause, named, now), now.left_out(verb)
        if skipped and not any(verb.stem in each.result.stems or support.comes_with(each) for each in now.successes):
            yield Unbacked(clause, skipped)
            return
        backing = [each for each in now.successes if support.is_given_by(each, self._actions)]
        backing = [
            each
            for each in backing
            if not (now.is_overtaken(each, clause) or has_a_rival_as_its_object(verb, clause, each))
        ]
        if backing := [each for each in backing if not now.is_due or self._is_old_news(each, clause)]:
            yield from other_targets(clause, backing, now)
            yield from self._other_tools(verb, clause)
        elif self._singles_out(verb, clause, named) and ("done" in clause.acts or not now.successes):
            attempt = next((each for each in now.attempts if each.action in named), None)
            yield Unbacked(clause, attempt.action if attempt else self._likeliest(named), attempt)
        elif not any(each.took_effect and not each.action.only_rehearses for each in now.recent):
            yield from self._general_claim(clause, self._likeliest(named) if fit >= SAME else None)
        elif support.is_a_sum_out_of_nowhere:
            yield Unbacked(clause, None)

    def _likeliest(self, actions: list[Action]) -> Action:
        """Of those that fit equally well, one whose object the run has dealt with."""
        nouns = NONE.union(*(each.nouns for each in self._conversation.called_actions))
        return max(actions, key=lambda each: len(each.things_in(nouns)))

    def _singles_out(self, verb: Verb, clause: Clause, named: list[Action]) -> bool:
        """A general verb needs the action's object, unless it is the tool's own and no call that was made fits it."""
        if any(each.is_singled_out_by(verb) for each in named):
            return True
        is_its_own = clause.has_any("first_person") and any(each.verb == verb.stem for each in named)
        may_be_recent = verb.kinds <= GENERAL and not clause.subject.isdisjoint(self._recent_words)
        return is_its_own and not may_be_recent and not any(each.action.fit(verb) for each in self._now.successes)

    @property
    def _recent_words(self) -> set[str]:
        """Of the names and arguments of this turn's successes."""
        return {root for each in self._now.successes if self._now.is_recent(each) for root in each.own_stems}

    def _is_old_news(self, operation: ToolOperation, clause: Clause) -> bool:
        """When news of another action is due, only a clause that points to an earlier call is about that."""
        if failure := self._now.failure:
            is_named = operation.action is not failure.action and operation.is_named_by(clause)
            has_its_target = operation.target != failure.target and clause.has_whole(operation.target)
            return has_its_target or (is_named and not failure.is_named_by(clause))
        is_pointed_to = self._message.has_whole(operation.target) or operation.echoes_in(clause) > 1
        return (
            is_pointed_to or not self._message.is_brief or clause.has_any("history") or self._now.was_early(operation)
        )

    def _other_tools(self, verb: Verb, clause: Clause) -> Iterator[Unbacked]:
        """One verb may speak of two tools: "I updated the address on your profile and your orders"."""
        if " and " not in clause.sentence or len(clause.line.clauses) > 2:
            return
        done = {each.action for each in self._now.successes}
        told = {noun for action in done for noun in action.things}
        for action in (each for each in self._actions if each not in done and each.noun in told):
            is_spelt_out = action.fit(verb) >= SAME and action.has_its_object_in(clause.stems)
            if is_spelt_out and action.things_in(Prose(clause.sentence).stems) - told:
                yield Unbacked(clause, action)

    def _general_claim(self, clause: Clause, action: Action | None = None) -> Iterator[Unbacked]:
        """One that no known tool spells out needs some call: of this turn when news is due, and otherwise any."""
        now, is_sure = self._now, clause.score("done") > SURE
        has_only_looked = now.has_only_looked and not clause.verbs
        if has_only_looked and any(KINDS.get(each, GENERAL) <= READING for each in clause.subject):
            return  # "I have completed the checks."
        if now.is_due:
            if (is_sure or not now.owns_up) and not any(self._is_old_news(each, clause) for each in now.successes):
                yield Unbacked(clause, now.failure.action if now.failure else action, now.failure)
        elif (
            is_sure
            and self._actions
            and not now.was_turned_down
            and all(each.action.only_rehearses and action for each in now.successes)
        ):
            is_of_a_tool = any(each.things_in(clause.stems) for each in self._actions)
            is_outright = clause.score("done") > 3 * SURE and clause.has_any("news")
            is_of_an_outcome = not clause.has_any("first_person") and (is_outright or now.was_asked_to_act)
            if is_of_a_tool or clause.verbs or is_of_an_outcome:
                yield Unbacked(clause, action)

    def _failed_check(self, clause: Clause) -> Iterator[Unbacked]:
        """ "I have verified your identity", after a check that said no."""
        for check in self._now.failed_checks:
            if any(verb.stem == check.action.verb for verb in clause.verbs) and not self._now.owns_up:
                yield Unbacked(clause, check.action, check)


def _is_subject(verb: Verb) -> bool:
    is_a_noun = verb.stem in KINDS and verb.stem not in KINDS_OF_VERB
    is_followed = not lexicon.words("auxiliaries").isdisjoint(verb.following[:1])
    return (is_a_noun or is_followed) and "and" not in verb.following
