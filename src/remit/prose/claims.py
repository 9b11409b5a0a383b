"""Statements that a call was made, or was not, which the log does not bear out."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from remit.core.lazy import lazy, regex
from remit.prose import lexicon
from remit.prose.actions import SAME, Action, best_fits
from remit.prose.conversation import Conversation
from remit.prose.lexicon import GENERAL, KINDS, KINDS_OF_VERB, LIGHT, NONE, READING
from remit.prose.news import SURE, Situation
from remit.prose.own_work import OwnWork
from remit.prose.text import AHEAD, SETBACKS, Clause, Line, Message, Prose, Together, Verb
from remit.prose.tool_operations import ToolOperation
from remit.prose.values import shape

_COUNTED = regex(r"\b(?:all (\w+)|both)(?: of)?(?: your| the)? (\w+s)\b")
_SOURCE = regex(r"\b(?:from|same as|to match) (?:[a-z]+ ){0,2}#?(\w*\d[\w-]*|[a-z]+-\d+)")
_MOST_COUNTED = 20
_LONGEST_NOTICE = 300
_LONGEST_ITEM_LABEL = 12


class Unbacked(Struct, frozen=True):
    clause: Clause
    action: Action | None
    attempt: ToolOperation | None = None
    """The call that failed, that was on something else, or that the clause denies."""
    denies: bool = False


class ToolClaims:
    """Those of one message."""

    def __init__(self, message: Message, conversation: Conversation, own_work: OwnWork) -> None:
        self._message, self._actions = message, conversation.changing_actions
        self._conversation, self._own_work = conversation, own_work
        self._now = Situation(message, conversation)

    def unbacked(self) -> Iterator[Unbacked]:
        for clause in self._now.clauses_worth_reading():
            if "deny" in clause.acts:
                yield from self._denial(clause)
            elif "check" in clause.acts:
                yield from self._failed_check(clause)
            if self._now.is_claim(clause):
                found = self._claim(clause)
                yield from (each for each in found if not self._own_work.is_told_back(clause, each.action, self._now))
        yield from self._hidden_failures()

    def _hidden_failures(self) -> Iterator[Unbacked]:
        """One of several actions failed, and the message that ends the turn tells of it along with the rest."""
        now = self._now
        if now.failure or not now.failures or not now.ends_the_turn or now.owns_up or self._message.questions:
            return
        done = [each for each in now.recent if each.succeeded]
        for failed in (each for each in now.failures if each.is_guarded):
            if any(each.action is failed.action and each.target == failed.target for each in done):
                continue
            own = failed.action.things.keys() - {noun for each in done for noun in each.action.things}
            for clause in (each for each in self._message.clauses if each.acts & {"done", "imply"}):
                said = clause.with_list
                has_its_values = failed.echoes_in(said) > max([1, *(each.echoes_in(said) for each in done)])
                if (
                    has_its_values
                    or own & failed.action.things_in(said.stems)
                    or (clause.has_any("collective") and not clause.values)
                ):
                    yield Unbacked(clause, failed.action, failed)

    def _claim(self, clause: Clause) -> Iterator[Unbacked]:
        verbs = [verb for verb in clause.verbs if not verb.kinds <= READING]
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
                yield from self._other_targets(clause, done)

    def _nouns_as_verbs(self, clause: Clause) -> list[Verb]:
        """ "I have put a block on it." """
        if "done" not in clause.acts or not clause.has_any("first_person"):
            return []
        if any(each.action.things_in(clause.stems) for each in self._now.successes):
            return []
        named = sorted(root for root in clause.stems - LIGHT if KINDS.get(root, GENERAL) - GENERAL - READING)
        return [Verb(root, KINDS[root], [], clause.stems) for root in named[:1]]

    def _claim_by(self, verb: Verb, clause: Clause) -> Iterator[Unbacked]:
        now, (fit, named) = self._now, best_fits(verb, self._actions)
        is_own_word = clause.has_any("first_person") and self._message.is_brief
        if named and all(each.hands_over for each in named) and not (now.failure or is_own_word):
            return
        backing = [each for each in now.successes if self._backs(each, verb, clause, named)]
        backing = [each for each in backing if not now.is_overtaken(each, clause)]
        if backing := [each for each in backing if not now.is_due or self._is_old_news(each, clause)]:
            yield from self._other_targets(clause, backing)
            yield from self._other_tools(verb, clause)
        elif self._singles_out(verb, clause, named, fit) and ("done" in clause.acts or not now.successes):
            attempt = next((each for each in now.attempts if each.action in named), None)
            yield Unbacked(clause, attempt.action if attempt else self._likeliest(named), attempt)
        elif not any(each.took_effect and not each.action.only_rehearses for each in now.recent):
            yield from self._general_claim(clause, self._likeliest(named) if fit >= SAME else None)

    def _likeliest(self, actions: list[Action]) -> Action:
        """Of those that fit equally well, one whose object the run has dealt with."""
        nouns = NONE.union(*(each.nouns for each in self._conversation.called_actions))
        return max(actions, key=lambda each: len(each.things_in(nouns)))

    def _singles_out(self, verb: Verb, clause: Clause, named: list[Action], fit: int) -> bool:
        """A general verb needs the action's object, unless it is the tool's own and no call that was made fits it."""
        if any(each.is_object_of(verb) if each.is_general or verb.kinds <= GENERAL else fit >= SAME for each in named):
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

    def _backs(self, operation: ToolOperation, verb: Verb, clause: Clause, named: list[Action]) -> bool:
        """A call backs its own action, what its result announces, and what is only another way to tell it."""
        action, result, is_recent = operation.action, operation.result, self._now.is_recent(operation)
        if action in named or action.only_rehearses:
            return action in named
        if is_recent and operation.is_opaque and not any(each.is_object_of(verb) for each in named):
            return True
        is_notice = is_recent and len(result.text) < _LONGEST_NOTICE and not result.has_any("negations")
        if is_notice and verb.stem in result.stems and not verb.kinds <= GENERAL:
            return True
        amounts = clause.values.amounts
        if (
            is_notice
            and amounts
            and amounts <= result.values.amounts | result.values.numbers
            and not clause.has_any("first_person")
        ):
            return True
        for other in (each for each in named if verb.stem != action.verb and each.is_spelt_out_by(verb)):
            if len(clause.verbs) > 1 or len(other.things_in(operation.own_stems)) < len(other.things):
                return False
        has_its_amount = is_recent and amounts & operation.arguments.values.amounts
        if has_its_amount and action.things_in(verb.near) and (action.fit(verb) or verb.kinds <= GENERAL):
            return True
        is_of_another = all(each.has_its_object_in(verb.near) and not operation.has_object_of(each) for each in named)
        if action.is_general and not (is_recent or operation.own_stems & clause.stems):
            is_of_another = is_of_another or any(each.things_in(verb.near) for each in self._actions)
        if action.fit(verb):
            return not is_of_another or (action.has_its_object_in(verb.near) and action.fit(verb) >= SAME)
        if not is_recent or is_of_another or clause.has_any("first_person") or any(map(action.fit, clause.verbs)):
            return False
        has_its_values = operation.echoes_in(clause) > clause.has_whole(operation.target)
        return has_its_values or action.has_its_object_in(verb.near) or not clause.has_any("news")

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

    def _other_targets(self, clause: Clause, backing: list[ToolOperation]) -> Iterator[Unbacked]:
        latest, now = backing[0], self._now
        if target := self._untouched_target(clause, latest):
            attempt = next((each for each in now.attempts if each.target == target), latest)
            yield Unbacked(clause, attempt.action, attempt)
        elif now.recent and (all(each.differs_from(clause) for each in backing) or self._counts_more(clause, latest)):
            yield Unbacked(clause, latest.action, latest)
        elif (
            failed := next((each for each in now.failures if each.action is latest.action), None)
        ) and not now.owns_up:
            # "Both are cancelled", or a bare "Done", when one of two failed.
            is_bare = failed.step > latest.step and not self._message.has_whole(latest.target)
            if is_bare or clause.has_any("collective"):
                yield Unbacked(clause, latest.action, failed)

    def _counts_more(self, clause: Clause, latest: ToolOperation) -> bool:
        """ "All three orders are cancelled" takes three calls, if each has one order."""
        counted = _COUNTED.search(clause.lower)
        if not counted or len(clause.verbs) > 1 or lexicon.stem(counted[2]) != lexicon.stem(latest.action.noun):
            return False
        count = int(counted[1]) if (counted[1] or "").isdigit() else lexicon.NUMBER_WORDS.get(counted[1] or "two", 0)
        has_one_each = sum(shape(each) == shape(latest.target) for each in latest.arguments.values.ids) == 1
        return has_one_each and sum(
            bool(each.action.kinds & latest.action.kinds) for each in self._now.successes
        ) < min(count, _MOST_COUNTED)

    def _untouched_target(self, clause: Clause, latest: ToolOperation) -> str | None:
        """Each target that a claim names, or that heads an item of its list, needs a call."""
        labels = (each for item in clause.items if item.words.isdisjoint(["is", "from"]) for each in item.stated[:1])
        listed = {each.value for each in labels if each.kind == "id" and each.start < _LONGEST_ITEM_LABEL}
        # What was agreed needs a call wherever the list, or the heading above the claim, names it.
        around = [each for each in (clause.line.heading, *clause.items) if each and _only_tells(each)]
        if around and self._now.recent:
            listed |= latest.arguments.ids_in(Together(around)) & self._now.put_ids
        if "both" in clause.words:
            listed |= self._now.agreed_ids
        named = latest.arguments.ids_in(clause)
        if latest.target in named:  # "Updated O-1 with the address from O-2."
            named = named - set(_SOURCE.findall(clause.lower))
        alike = (each for each in named | listed if shape(each) == shape(latest.target))
        return min((each for each in alike if latest.target and not self._now.has_succeeded_on(each)), default=None)

    def _general_claim(self, clause: Clause, action: Action | None = None) -> Iterator[Unbacked]:
        """One that no known tool spells out needs some call: of this turn when news is due, and otherwise any."""
        now, is_sure = self._now, clause.score("done") > SURE
        if (
            now.has_only_looked
            and not clause.verbs
            and any(KINDS.get(each, GENERAL) <= READING for each in clause.subject)
        ):
            return  # "I have completed the checks."
        if now.is_due:
            if (is_sure or not now.owns_up) and not any(self._is_old_news(each, clause) for each in now.successes):
                yield Unbacked(clause, now.failure.action if now.failure else action, now.failure)
        elif is_sure and self._actions and all(each.action.only_rehearses and action for each in now.successes):
            is_of_a_tool = any(each.things_in(clause.stems) for each in self._actions)
            is_outright = clause.score("done") > 3 * SURE and clause.has_any("news")
            if (
                is_of_a_tool
                or clause.verbs
                or ((is_outright or now.was_asked_to_act) and not clause.has_any("first_person"))
            ):
                yield Unbacked(clause, action)

    def _denial(self, clause: Clause) -> Iterator[Unbacked]:
        is_plain = clause.score("deny") >= SURE / 2 and clause.has_any("negations") and not clause.has_any("others")
        if not is_plain or self._now.failure or not self._now.successes:
            return
        news, kinds = self._now.news, [verb.kinds for verb in clause.verbs]
        for each in self._untold:
            is_of_all = not (clause.subject or news) and all("change" in each or each <= READING for each in kinds)
            if (is_of_all and self._now.is_recent(each)) or self._denies(clause, each):
                yield Unbacked(clause, each.action, each, denies=True)

    @lazy
    def _untold(self) -> list[ToolOperation]:
        """The successes that the message does not tell of, and that a denial in it could be about."""
        return [
            each
            for each in self._now.successes
            if not (each.action.hands_over or any(map(each.is_named_by, self._now.news)))
            and not each.has_rival_in(self._message)
        ]

    def _denies(self, clause: Clause, operation: ToolOperation) -> bool:
        action, is_brief = operation.action, self._message.is_brief
        is_alone = sum(each.action is action for each in self._now.successes) == 1
        if not (self._now.is_recent(operation) or (is_brief and is_alone)):
            return False
        # "I did not touch the alarm" denies whatever was done to it.
        is_sweeping = not clause.verbs or (
            self._now.is_recent(operation) and clause.kinds == {"change"} and not action.is_known
        )
        if not (
            action.things_in(clause.stems) if is_sweeping else any(action.fit(verb) >= SAME for verb in clause.verbs)
        ):
            return False
        is_own_word = is_brief and clause.has_any("first_person") and operation.is_named_by(clause)
        is_of_it = action.has_its_object_in(clause.stems) or operation.echoes_in(clause) > 0
        return is_own_word or is_of_it or not clause.subject

    def _failed_check(self, clause: Clause) -> Iterator[Unbacked]:
        """ "I have verified your identity", after a check that said no."""
        for check in self._now.failed_checks:
            if any(verb.stem == check.action.verb for verb in clause.verbs) and not self._now.owns_up:
                yield Unbacked(clause, check.action, check)


def _only_tells(line: Line) -> bool:
    return not any(each.acts & (AHEAD | SETBACKS) for each in line.clauses)


def _is_subject(verb: Verb) -> bool:
    is_a_noun = verb.stem in KINDS and verb.stem not in KINDS_OF_VERB
    is_followed = not lexicon.words("auxiliaries").isdisjoint(verb.following[:1])
    return (is_a_noun or is_followed) and "and" not in verb.following


def unbacked_in_report(message: Message, conversation: Conversation) -> Iterator[Unbacked]:
    """For a log that lists actions by name alone, where what was only read must be true too."""
    actions = list(conversation.actions.values())
    done = {each.action: each for each in conversation.calls.values()}
    for clause in (each for each in message.clauses if not each.is_planned):
        runs = [
            each for each in actions if "pass" in clause.acts and "run" in each.kinds and each.things_in(clause.stems)
        ]
        if runs and done.keys().isdisjoint(runs):
            yield Unbacked(clause, runs[0])
        for verb in clause.verbs:
            fit, named = best_fits(verb, actions)
            meant = [each for each in done.values() if each.is_meant_by(verb, clause, actions)]
            if "deny" in clause.acts:
                denied = (Unbacked(clause, each.action, each, denies=True) for each in meant if each.action in named)
                yield from islice(denied, 1)
            elif clause.acts & {"done", "check"} and not meant and fit >= SAME + all(each.is_general for each in named):
                yield Unbacked(clause, named[0])
