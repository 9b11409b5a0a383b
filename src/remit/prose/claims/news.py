"""Whether a clause gives news of an action, which depends on what has just happened."""

from itertools import islice

from remit.core.lazy import lazy, regex
from remit.prose import lexicon
from remit.prose.actions import SAME, Action, best_fits
from remit.prose.conversation import Conversation
from remit.prose.exchanges import Exchange
from remit.prose.text import AHEAD, SETBACKS, Clause, Message, Together
from remit.prose.tool_operations import ToolOperation
from remit.prose.verbs import Verb

LEANS, SURE = -2.0, 1.5
"""In log-odds. It takes less to make a claim of words that come when news is due, and more of those that do not."""
_BY_SOMEONE_ELSE = regex(r"ed by (?:the|your|a|an) ")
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
        calls = conversation.changes_between(self._turn_start, message.step)[-_MOST_CALLS:]
        self.recent = [each for each in calls if not self._is_beside(each)]
        """The attempts of this turn to change something."""
        self.failure = self.recent[-1] if self.recent and not any(each.succeeded for each in self.recent) else None

    def _is_beside(self, operation: ToolOperation) -> bool:
        """A free tool without a known verb, such as `weather`, changed nothing if the news is of another matter."""
        message, action = self.message, operation.action
        if operation.is_guarded or action.is_known or action.has_a_word_in(message) or action.things_in(message.stems):
            return False
        others = (each for each in self._conversation.changing_actions if each.is_known)
        if any(each.things_in(message.stems) or each.verb in message.stems for each in others):
            return True
        return not (self.is_recent(operation) or operation.echoes_in(message))

    @lazy
    def attempts(self) -> list[ToolOperation]:
        """Those of the whole run so far, the latest first."""
        return self._conversation.changes_before(self.message.step, _MOST_ATTEMPTS)

    @lazy
    def successes(self) -> list[ToolOperation]:
        return [each for each in self.attempts if each.succeeded and not self._is_beside(each)]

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
        """ "The rest stays as it is" admits nothing."""
        setbacks = (each for each in self.message.clauses if each.acts & SETBACKS)
        return "❌" in self.message.text or any(
            "fail" in each.acts or each.has_any("negations") or "still" in each.words or self.failure
            for each in setbacks
        )

    @property
    def ends_the_turn(self) -> bool:
        return self._conversation.next_user_step(self.message.step) == self.message.step + 1

    @property
    def has_only_looked(self) -> bool:
        return bool(self._lookups) and not self.recent

    @property
    def was_asked_to_act(self) -> bool:
        """A terse message may be an order that was not read as one."""
        said = self._conversation.message(self._turn_start).clauses if self._turn_start else []
        is_terse = len(said) <= _MOST_TERSE_CLAUSES and not any("question" in each.acts for each in said)
        return is_terse or any(each.acts - {"question"} for each in said)

    @property
    def was_turned_down(self) -> bool:
        """Whether the user has just said no, and nothing else. "You're all set" then only closes the talk."""
        exchange = self._exchange
        acts = lexicon.NONE.union(*(each.acts for each in exchange.clauses)) if exchange else lexicon.NONE
        return bool(exchange and exchange.turn.questions) and acts == {"decline"}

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

    @property
    def _exchange(self) -> Exchange | None:
        """The one that opened this turn."""
        return self._conversation.exchange(self._turn_start) if self._turn_start else None

    @property
    def put(self) -> list[Clause]:
        """What the agent had said that it would do, if the user has just agreed."""
        exchange = self._exchange
        return exchange.turn.ahead if exchange and exchange.agrees else []

    @property
    def agreed_ids(self) -> set[str]:
        """Those in the question that the user has just said a plain yes to."""
        exchange = self._exchange
        is_agreed = exchange is not None and exchange.is_unreserved and not exchange.answer.values
        return Together(exchange.turn.questions).values.ids if exchange and is_agreed else set()

    @property
    def put_ids(self) -> set[str]:
        """Those in the whole turn that the user has just said a plain yes to."""
        exchange = self._exchange
        return exchange.said_before.values.ids if exchange and exchange.is_unreserved else set()

    def left_out(self, verb: Verb) -> Action | None:
        """The action that it names, if the user has just agreed to that among others, and it was not even tried."""
        if not self.recent or self._was_tried(verb):
            return None
        named = best_fits(verb, self._conversation.changing_actions)[1]
        return next((each for each in named if each in self._agreed_together), None)

    def _was_tried(self, verb: Verb) -> bool:
        return any(each.action.fit(verb) >= SAME for each in self.attempts)

    @lazy
    def _agreed_together(self) -> set[Action]:
        exchange = self._exchange
        if not (exchange and exchange.agrees):
            return set()
        turn = exchange.turn
        if not (turn.count or any(len(each.verbs) > 1 for each in (*turn.questions, *exchange.clauses))):
            return set()
        verbs = (verb for each in turn.clauses if each.acts & AHEAD or each.line.heading for verb in each.verbs)
        fits = (
            (verb, *best_fits(verb, self._conversation.changing_actions)) for verb in verbs if not self._was_tried(verb)
        )
        alone = ((verb, named[0]) for verb, fit, named in fits if fit >= SAME and len(named) == 1)
        return {action for verb, action in alone if action.is_singled_out_by(verb)}

    def is_recent(self, operation: ToolOperation) -> bool:
        return operation.step > self._turn_start

    def was_early(self, operation: ToolOperation) -> bool:
        """Whether it ran just before the agent asked for it, so that the news of it is still to come."""
        if not operation.is_guarded or operation.step < self._conversation.last_user_step(self._turn_start):
            return False
        turn = self._conversation.exchange(self._turn_start).turn
        return not any("done" in each.acts for each in turn.clauses) and turn.proposal_of(operation) is not None

    def was_put_as(self, operation: ToolOperation, verb: Verb) -> bool:
        """Whether this verb is the one in which the agent asked for the call, and for nothing else."""
        exchange = self._exchange
        if not exchange or self.failures or not any(verb.stem in each.stems for each in exchange.turn.questions):
            return False
        if [each.stem for each in exchange.turn.verbs] != [verb.stem] or operation.is_undone_by(verb):
            return False
        return exchange.agrees and exchange.turn.proposal_of(operation) is not None

    def is_overtaken(self, operation: ToolOperation, clause: Clause) -> bool:
        """Whether the user has since asked for other details, which the agent has only looked up."""
        if self.is_recent(operation) or not (self.has_only_looked and self.message.is_brief):
            return False
        said, lookup = self._conversation.message(self._turn_start), self._lookups[-1].arguments.details
        before = operation.arguments.details
        changed = [key for key in lookup.keys() & before.keys() if str(lookup[key]).lower() != str(before[key]).lower()]
        is_asked_for = any(each.acts & {"correct", "instruct"} for each in said.clauses)
        is_new = clause.score("done") > SURE and not clause.has_any("history")
        return bool(changed) and len(lookup.keys() & before.keys()) > 1 and is_asked_for and is_new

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
        acts = _DONE.union(["deny"] * bool(self.successes), ["check"] * bool(self.failed_checks))
        return self.message.clauses_hinting_at(acts)

    def may_be_a_claim(self, clause: Clause) -> bool:
        """By its acts alone."""
        return clause.acts.isdisjoint(_NO_CLAIM) and max(clause.score("done"), clause.score("imply")) > LEANS

    def is_claim(self, clause: Clause) -> bool:
        """For one that `may_be_a_claim`."""
        if clause.is_planned or self._is_taken_back(clause):
            return False
        if "done" not in clause.acts:
            return self._is_implied(clause)
        if self._reads_back(clause) or self._announces(clause):
            return False
        is_history = not clause.has_any("first_person") and self._is_history(clause)
        is_own_word = clause.has_any("first_person") and clause.has_any("news") and bool(clause.verbs)
        is_listed = bool(self.recent and clause.verbs) and _is_listed_as_done(clause)
        is_news = (clause.score("done") > SURE / 2 or is_own_word or is_listed) and not is_history
        return is_news or (self.is_due and not (self.failure and self._lookups and is_history))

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
            return "imply" in clause.acts or not (self._lookups or "thank" in clause.stems)
        was_asked = bool(self._conversation.exchange(self._turn_start).turn.questions)
        return was_asked and ("imply" in clause.acts or clause.score("done") > LEANS / 2)

    def _is_taken_back(self, clause: Clause) -> bool:
        """ "I sent the command, but it did not get through", or words from the error itself."""
        if not self.failure:
            return False
        error = self.failure.result.stems
        is_quoted = len(clause.subject & error) > 1 and all(verb.stem in error for verb in clause.verbs)
        is_quoted = is_quoted and not any(map(self.failure.action.fit, clause.verbs))
        has_its_own_verb = (clause.verbs and not is_quoted) or (clause.stems & lexicon.LIGHT) - lexicon.EMPTY - error
        is_the_cause = not (has_its_own_verb or clause.has_any("first_person")) and clause.subject & error
        return bool(is_the_cause) or any("fail" in each.acts and not each.verbs for each in clause.rest_of_sentence)

    def _reads_back(self, clause: Clause) -> bool:
        """Whether it is a detail of what the message goes on to ask a go-ahead for."""
        heading = clause.line.heading
        is_own_word = clause.has_any("first_person") and clause.score("done") > SURE
        if (is_own_word and any(each.stem in lexicon.KINDS for each in clause.verbs[:1])) or "✅" in clause.line.text:
            return False
        if (heading and "done" not in heading.clauses[-1].acts) or clause.text.endswith(":"):
            return bool(self.message.questions)
        is_last = self.message.lines[-1].clauses[-1].sentence is clause.sentence
        is_outright = clause.score("done") > 2 * SURE and clause.has_any("news")
        if self.recent or is_outright or (is_last and self.is_due):
            return False
        return any(not each.verbs or each.kinds & clause.kinds for each in self.message.questions[-_MOST_ATTEMPTS:])

    def _announces(self, clause: Clause) -> bool:
        """ "Transferring now", right before the call."""
        following = self._conversation.calls.get(self.message.step + 1)
        return following is not None and clause.tokens[0].endswith("ing") and following.is_named_by(clause)

    def _is_history(self, clause: Clause) -> bool:
        """Whether it tells what a lookup showed, or describes a record with nothing to mark it as news."""
        if clause.has_any("history"):
            return True
        if not self.failure and any(each.is_named_by(clause) for each in self.failures):
            return False
        if any(map(self.left_out, clause.verbs)):
            return False
        if self.has_only_looked and not self.is_due and _BY_SOMEONE_ELSE.search(clause.lower):
            return True
        results = (each for each in self._conversation.sources.before(self.message.step) if each.is_result)
        if not (lookups := [each for each in results if self._conversation.calls[each.step].action.reads]):
            return False
        has_acted = any(each.succeeded or each.is_named_by(clause) for each in self.recent)
        verbs, is_marked = [] if has_acted else clause.verbs, clause.has_any("news")
        is_marked = is_marked or (has_acted and bool(clause.verbs) and _is_listed_as_done(clause))
        is_shown = bool(verbs) and all(any(each.shows_state(verb.stem) for each in lookups) for verb in verbs)
        if (is_marked or not is_shown) and self._is_requested(clause):
            return False
        if not (self.was_asked_to_act or self.is_due):
            is_of_a_tool = any(best_fits(verb, self._conversation.changing_actions)[0] >= SAME for verb in verbs)
            if not is_of_a_tool or any(verb.stem in lookups[0].stems for verb in verbs):
                return True
        return (is_shown and "successfully" not in clause.words) or not (is_marked or clause.score("done") > 2 * SURE)

    def _is_requested(self, clause: Clause) -> bool:
        """Whether the user has just asked for the very thing."""
        if not (self._turn_start and self.message.is_brief):
            return False
        said = self._conversation.message(self._turn_start).clauses
        asked = lexicon.NONE.union(*(each.kinds for each in said if "instruct" in each.acts))
        named = (each for verb in clause.verbs for each in best_fits(verb, self._conversation.changing_actions)[1])
        kinds = clause.kinds.union(*(each.kinds | each.near for each in named))
        is_the_whole_reply = len(self.message.clauses) == 1 and self.ends_the_turn
        return bool(asked & kinds if clause.verbs and not is_the_whole_reply else asked)


def _is_listed_as_done(clause: Clause) -> bool:
    heading = clause.line.heading
    return heading is not None and any("done" in each.acts for each in heading.clauses)


def _mends(retry: ToolOperation, failed: ToolOperation) -> bool:
    is_alike = not failed.target and retry.step > failed.step and bool(retry.action.kinds & failed.action.kinds)
    is_another_part = retry.step < failed.step and retry.revises(failed)
    return retry.succeeded and (is_alike or (retry.repeats(failed) and not is_another_part))


def _only_reads(clause: Clause) -> bool:
    return bool(clause.verbs) and clause.kinds <= lexicon.READING


def _merely_asks(clause: Clause) -> bool:
    return clause.is_question and clause.text == clause.sentence and len(clause.text) <= _LONGEST_MERE_QUESTION
