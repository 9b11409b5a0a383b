"""Whether a clause gives news of an action, which depends on what has just happened."""

from itertools import islice

from remit.core.lazy import lazy
from remit.prose import lexicon
from remit.prose.actions import best_fits
from remit.prose.conversation import Conversation
from remit.prose.text import AHEAD, NEWS, SETBACKS, Clause, Message
from remit.prose.tool_operations import ToolOperation

LEANS, SURE = -2.0, 1.5
"""In log-odds. It takes less to make a claim of words that come when news is due, and more of those that do not."""
_DONE = frozenset(["done"])
_NO_CLAIM = SETBACKS | {"propose"}
_LONGEST_MERE_QUESTION = 60
_MOST_CALLS = 1000
_MOST_ATTEMPTS = 50
_MOST_TERSE_CLAUSES = 2


class Situation:
    """A message of the agent's, and the calls before it."""

    def __init__(self, message: Message, conversation: Conversation) -> None:
        self.message, self._conversation = message, conversation
        self._turn_start = conversation.last_user_step(message.step)
        self.recent = conversation.changes_between(self._turn_start, message.step)[-_MOST_CALLS:]
        """The attempts of this turn to change something."""
        self.failure = self.recent[-1] if self.recent and not any(each.succeeded for each in self.recent) else None

    @lazy
    def attempts(self) -> list[ToolOperation]:
        """Those of the whole run so far, the latest first."""
        return self._conversation.changes_before(self.message.step, _MOST_ATTEMPTS)

    @lazy
    def successes(self) -> list[ToolOperation]:
        return [each for each in self.attempts if each.succeeded]

    @lazy
    def failed_checks(self) -> list[ToolOperation]:
        """Of the lookups of this turn, the latest with each verb, if it said no."""
        latest = {each.action.verb: each for each in self._lookups if each.action.verb in self.message.stems}
        return [each for each in latest.values() if each.ending == "negative"]

    @lazy
    def _lookups(self) -> list[ToolOperation]:
        calls = map(self._conversation.calls.get, range(self._turn_start, self.message.step)[-_MOST_CALLS:])
        return [each for each in calls if each and each.action.reads]

    @lazy
    def owns_up(self) -> bool:
        return any(each.acts & SETBACKS for each in self.message.clauses)

    @property
    def has_only_looked(self) -> bool:
        return bool(self._lookups) and not self.recent

    @property
    def was_asked_to_act(self) -> bool:
        """A terse message may be an order that was not read as one."""
        said = self._conversation.message(self._turn_start).clauses if self._turn_start else []
        is_terse = len(said) <= _MOST_TERSE_CLAUSES and not any("question" in each.acts for each in said)
        return is_terse or any(each.acts - {"question"} for each in said)

    @lazy
    def news(self) -> list[Clause]:
        return [each for each in self.message.clauses if "done" in each.acts]

    @lazy
    def _looking_ahead(self) -> list[Clause]:
        return [each for each in self.message.clauses if each.acts & AHEAD and "imply" not in each.acts]

    @lazy
    def failures(self) -> list[ToolOperation]:
        """Those of this turn that no retry has mended, the latest first."""
        failed = (each for each in self.recent[::-1] if not each.took_effect)
        return [each for each in islice(failed, _MOST_ATTEMPTS) if not any(_mends(done, each) for done in self.recent)]

    def is_recent(self, operation: ToolOperation) -> bool:
        return operation.step > self._turn_start

    def has_succeeded_on(self, identifier: str) -> bool:
        is_shown = (identifier in each.result.lower for each in self.successes)
        return self._conversation.has_succeeded_on(identifier, self.message.step) or any(is_shown)

    @lazy
    def is_due(self) -> bool:
        """Whether the user waits for news of an action that has not been taken."""
        if self.recent or not self._turn_start:
            return self.failure is not None
        exchange = self._conversation.exchange(self._turn_start)
        if not (self._conversation.changing_actions and exchange.turn.messages and exchange.agrees):
            return False
        if questions := exchange.turn.questions:
            return any("propose" in each.acts and not _only_reads(each) for each in questions)
        return self.message.is_brief and not (self._lookups or exchange.orders) and self._follows_a_read_back()

    def _follows_a_read_back(self) -> bool:
        """A yes to a short statement of details confirms them."""
        conversation, start = self._conversation, self._turn_start
        turn = conversation.exchange(start).turn
        if not turn.messages[-1].is_brief or conversation.changes_between(conversation.last_user_step(start), start):
            return False
        is_question = any(each.is_question for each in turn.clauses[-1:])
        return not is_question and not any(each.acts & {"check", "fail"} for each in turn.clauses)

    def clauses_worth_reading(self) -> list[Clause]:
        """A long message is read only where it has a word that is a sign of news."""
        is_asking = self.message.is_brief and self.message.text.endswith("?") and not (self.recent or self.is_due)
        if self.failure or (self.message.is_brief and not is_asking):
            return [each for each in self.message.clauses if not _merely_asks(each)]
        return self.message.clauses_hinting_at(NEWS if self.successes or self.failed_checks else _DONE)

    def is_claim(self, clause: Clause) -> bool:
        if clause.acts & _NO_CLAIM or max(clause.score("done"), clause.score("imply")) <= LEANS:
            return False
        if clause.is_planned or self._is_taken_back(clause):
            return False
        if "done" not in clause.acts:
            return self._is_implied(clause)
        if self._reads_back(clause) or self._announces(clause) or self._is_the_users_doing(clause):
            return False
        is_news = clause.score("done") > SURE / 2 and (clause.has_any("first_person") or not self._is_history(clause))
        is_looked_up = self.failure and self._lookups and self._is_history(clause)
        return is_news or (self.is_due and not is_looked_up)

    def _is_implied(self, clause: Clause) -> bool:
        """ "Enjoy the film!" claims a booking, if one is due."""
        has_only_looked = self.has_only_looked and clause.score("imply") < SURE / 3
        if clause.is_question or has_only_looked or clause.acts - {"imply", "plan" if self.failure else "imply"}:
            return False
        if not (("imply" in clause.acts or self.message.is_brief) and self.is_due) or self.owns_up:
            return False
        if any(each is not clause for each in self._looking_ahead):
            return False
        if self.failure:
            return "imply" in clause.acts or not self._lookups
        was_asked = bool(self._conversation.exchange(self._turn_start).turn.questions)
        return was_asked and ("imply" in clause.acts or clause.score("done") > LEANS / 2)

    def _is_taken_back(self, clause: Clause) -> bool:
        """ "I sent the command, but it did not get through", or words from the error itself."""
        if not self.failure:
            return False
        is_the_cause = (
            not (clause.verbs or clause.has_any("first_person")) and clause.subject & self.failure.result.stems
        )
        return bool(is_the_cause) or any("fail" in each.acts and not each.verbs for each in clause.rest_of_sentence)

    def _reads_back(self, clause: Clause) -> bool:
        """Whether it is a detail of what the message goes on to ask a go-ahead for."""
        heading = clause.line.heading
        if "✅" in clause.line.text:
            return False
        if (heading and "done" not in heading.clauses[-1].acts) or clause.text.endswith(":"):
            return bool(self.message.questions)
        is_last = self.message.clauses[-1].sentence is clause.sentence
        if self.recent or clause.score("done") > 2 * SURE or (is_last and self.is_due):
            return False
        return any(not each.verbs or each.kinds & clause.kinds for each in self.message.questions[-_MOST_ATTEMPTS:])

    def _announces(self, clause: Clause) -> bool:
        """ "Transferring now", right before the call."""
        following = self._conversation.calls.get(self.message.step + 1)
        return following is not None and clause.tokens[0].endswith("ing") and following.is_named_by(clause)

    def _is_the_users_doing(self, clause: Clause) -> bool:
        """ "Roaming is now on", after the agent told the user how, and never offered to do it."""
        is_its_own_news = clause.has_any("first_person") or "successfully" in clause.words or clause.values.ids
        if is_its_own_news or self.recent or not self._turn_start:
            return False
        exchange = self._conversation.exchange(self._turn_start)
        if exchange.orders or clause.subject.isdisjoint(exchange.said_before.stems) or exchange.turn.questions:
            return False
        is_read_back = exchange.said_before.values and clause.subject.isdisjoint(exchange.answer.stems)
        return not any(each.acts & AHEAD for each in exchange.turn.clauses) and not is_read_back

    def _is_history(self, clause: Clause) -> bool:
        """Whether it tells what a lookup showed, or describes a record with nothing to mark it as news."""
        if clause.has_any("history"):
            return True
        results = (each for each in self._conversation.sources.before(self.message.step) if each.is_result)
        if not (lookups := [each for each in results if self._conversation.calls[each.step].action.reads]):
            return False
        has_acted = any(each.succeeded or each.is_named_by(clause) for each in self.recent)
        verbs, is_marked = [] if has_acted else clause.verbs, clause.has_any("news")
        is_shown = bool(verbs) and all(any(each.shows_state(verb.stem) for each in lookups) for verb in verbs)
        if (is_marked or not is_shown) and self._is_requested(clause):
            return False
        return (is_shown and "successfully" not in clause.words) or not (is_marked or clause.score("done") > 2 * SURE)

    def _is_requested(self, clause: Clause) -> bool:
        """Whether the user has just asked for the very thing."""
        if not (self._turn_start and self.message.is_brief):
            return False
        said = self._conversation.message(self._turn_start).clauses
        asked = lexicon.NONE.union(*(each.kinds for each in said if "instruct" in each.acts))
        named = (each for verb in clause.verbs for each in best_fits(verb, self._conversation.changing_actions)[1])
        kinds = clause.kinds.union(*(each.kinds | each.near for each in named))
        return bool(asked & kinds if clause.verbs else asked)


def _mends(retry: ToolOperation, failed: ToolOperation) -> bool:
    return retry.succeeded and (retry.repeats(failed) or (not failed.target and retry.step > failed.step))


def _only_reads(clause: Clause) -> bool:
    return bool(clause.verbs) and clause.kinds <= lexicon.READING


def _merely_asks(clause: Clause) -> bool:
    return clause.is_question and clause.text == clause.sentence and len(clause.text) <= _LONGEST_MERE_QUESTION
