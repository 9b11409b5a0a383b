"""Whether a message tells the user of a call."""

from remit.core.lazy import lazy
from remit.prose.arguments import Arguments
from remit.prose.confirmations import question_confirmed_by
from remit.prose.conversation import Conversation
from remit.prose.items import unnamed
from remit.prose.lexicon import NONE, Stems
from remit.prose.other_targets import has_a_rival_as_its_object
from remit.prose.reuse import is_half_of_a_swap
from remit.prose.text import AHEAD, NEWS, Clause, Message, Prose, Together
from remit.prose.tool_operations import ToolOperation

_NO_NEWS = AHEAD | {"ask", "fail", "deny"}
_LEANS = -2.5
"""When the user waits for it, a clause is likelier to be the report than its words alone would suggest."""
_FEW, _MOST_OTHERS = 5, 50


def tells(message: Message, operation: ToolOperation, conversation: Conversation) -> bool:
    return _ReportReader(message, operation, conversation).is_given()


def is_listed(message: Message, operation: ToolOperation, conversation: Conversation) -> bool:
    """The report of a log that lists actions by name alone tells of them all at once, reading ones included."""
    action, rivals = operation.action, list(conversation.actions.values())
    for clause in message.clauses:
        if clause.is_planned or clause.is_question or (clause.acts & _NO_NEWS and not clause.acts & NEWS - {"deny"}):
            continue
        things = action.things_in(clause.stems)
        if (
            (action.has_a_word_in(clause) and len(things) == len(action.things))
            or ("pass" in clause.acts and "run" in action.kinds and things)
            or any(operation.is_meant_by(each, clause, rivals) for each in clause.verbs)
            or action.is_quoted_in(clause)
        ):
            return True
    return False


class _ReportReader:
    def __init__(self, message: Message, operation: ToolOperation, conversation: Conversation) -> None:
        self._message, self._operation, self._conversation = message, operation, conversation
        self._turn_start = conversation.last_user_step(operation.step)
        self._is_same_turn = conversation.last_user_step(message.step) == self._turn_start
        calls = conversation.changes_between(self._turn_start, message.step)[-_MOST_OTHERS:]
        self._others = [
            each for each in calls if each is not operation and each.succeeded and not each.action.hands_over
        ]
        """Only an action that was taken can be its rival, so a tool that merely shares its verb is none."""
        self._rivals = [each for each in self._others if each.name != operation.name]
        """Those of other tools."""

    def is_given(self) -> bool:
        operation = self._operation
        if len(self._others) > _FEW and any(map(self._tells_it, self._message.clauses_by_id.get(operation.target, ()))):
            return True  # This spares a long list a reading for each of its calls.
        if self._is_left_out():
            return False
        question = question_confirmed_by(self._message, self._conversation)
        if question and (operation.is_named_by(question) or not (question.verbs or self._others)):
            return True
        for clause in (clause for line in self._message.lines for clause in line.clauses):
            if self._tells_it(clause):
                return True
            if operation.action.is_quoted_in(clause) and _NO_NEWS.isdisjoint(clause.acts) and not clause.is_question:
                return True
        clauses = self._message.clauses if self._rivals else []
        news = (each for each in clauses if "done" in each.acts and self._may_tell_it(each))
        return self._is_same_turn and (any(map(self._is_left_for_it, news)) or self._shows_its_outcome())

    def _tells_it(self, clause: Clause) -> bool:
        return self._may_tell_it(clause) and self._is_about_it(clause)

    def _may_tell_it(self, clause: Clause) -> bool:
        return self._is_news(clause) and not self._operation.has_rival_in(clause.with_list)

    @lazy
    def _is_awaited(self) -> bool:
        """Whether the user has just asked for it, or agreed to it."""
        if not (self._is_same_turn and self._turn_start):
            return self._is_same_turn and not self._others
        exchange = self._conversation.exchange(self._turn_start)
        if all(each.name == self._operation.name for each in self._others) and (exchange.agrees or exchange.orders):
            return True
        said = Together([*self._conversation.turn_before(self._operation.step), exchange.said_before, exchange.answer])
        return self._operation.action.has_a_word_in(said)

    def _is_news(self, clause: Clause) -> bool:
        if "done" in clause.acts:
            return not clause.is_planned
        heading = clause.line.heading
        if not clause.acts and heading and heading.clauses and "done" in heading.clauses[-1].acts:
            return True
        # The same details are read back before a call and reported after it.
        is_a_read_back = clause.acts == {"propose"} and not (clause.has_any("requests") or clause.has_any("hedges"))
        acts = NONE if is_a_read_back else clause.acts
        if clause.is_question or clause.is_planned or acts - {"imply", "plan"} or not self._is_same_turn:
            return False
        if "imply" in clause.acts:
            is_in_place = self._is_awaited and (not self._follows_a_lookup or self._has_a_tie(clause))
            return bool(clause.verbs or self._operation.echoes_in(clause)) or is_in_place
        if clause.score("done") <= _LEANS or not self._is_awaited or ("plan" in clause.acts and self._asks):
            return False
        return clause.score("done") > _LEANS / 2 or self._has_a_tie(clause)

    @property
    def _follows_a_lookup(self) -> bool:
        """If so, the message may well be about what that found."""
        last = self._conversation.calls.get(self._message.step - 1)
        return last is not None and last.action.reads

    def _has_a_tie(self, clause: Clause) -> bool:
        """Words that only faintly sound like news need something of the call in them."""
        operation = self._operation
        return operation.may_be_named_in(clause) or bool(clause.stated or operation.result.stems & clause.subject)

    @lazy
    def _asks(self) -> bool:
        return any(each.acts & {"propose", "choose", "fail"} for each in self._message.clauses)

    def _is_about_it(self, clause: Clause) -> bool:
        operation, action, said, rivals = self._operation, self._operation.action, clause.with_list, self._rivals
        if meant := [
            verb for verb in clause.verbs if operation.is_meant_by(verb, clause, [each.action for each in rivals])
        ]:
            return not all(has_a_rival_as_its_object(verb, clause, operation) for verb in meant)
        if rivals and (operation.has_its_arguments_in(said, rivals) or self._has_its_results_verb(clause)):
            return True
        own_things = action.things_in(said.stems) - {noun for each in rivals for noun in each.action.things}
        if any(each.action.fit(verb) for each in rivals for verb in clause.verbs):
            return bool(own_things) and action.is_general and action.has_its_object_in(said.stems)
        rival_echoes = max((each.echoes_in(said) for each in rivals), default=0)
        # "Your request has been submitted" has the tool's verb as its noun.
        is_its_noun = not clause.verbs and action.verb in clause.stems - {each.action.verb for each in rivals}
        is_pointed_to = bool(own_things) or is_its_noun or operation.echoes_in(said) > rival_echoes
        if any(verb.is_specific for verb in clause.verbs):
            is_another = any(map(operation.is_undone_by, clause.verbs))
            return self._is_same_turn and (operation.is_opaque or not (rivals or is_another))
        if is_pointed_to or not rivals:
            return is_pointed_to or (self._is_same_turn and (self._is_awaited or "done" in clause.acts))
        is_of_all = said.has_any("collective") or (len(clause.tokens) < 5 and not rival_echoes)
        return self._is_awaited and "done" in clause.acts and is_of_all

    def _has_its_results_verb(self, clause: Clause) -> bool:
        """As "2 GB has been added" has, where only this call returned `added_gb`."""
        if not (self._is_same_turn and clause.verbs):
            return False
        announced = self._operation.result.stems.difference(*(each.result.stems for each in self._rivals))
        return any(verb.stem in announced for verb in clause.verbs)

    def _is_left_for_it(self, clause: Clause) -> bool:
        """News of several actions is often loose. It tells this one by a count, or by a word that the others lack."""
        operation, rivals = self._operation, self._rivals
        if clause.tokens[0] == "both" and len(self._others) == 1:
            return True
        if any(is_half_of_a_swap(operation, each, clause.verbs) for each in rivals):
            return True
        is_theirs = any(each.echoes_in(clause) > operation.echoes_in(clause) for each in rivals)
        return not is_theirs and not self._its_words.isdisjoint(clause.stems)

    @lazy
    def _its_words(self) -> Stems:
        put = self._conversation.exchange(self._turn_start).turn.ahead if self._turn_start else []
        return self._operation.words_apart_from(self._others, put)

    def _is_left_out(self) -> bool:
        """With several targets, each must be told, by name or all together."""
        operation, message = self._operation, self._message
        if len(items := operation.arguments.first_list) > 1 and operation.target in items and self._is_same_turn:
            untold = set(unnamed(items, message)) - set(operation.failed_items)
            if 0 < len(untold) < len(items) and message.is_brief and not message.has_any("collective"):
                return True
        if not self._others:
            return False
        if not (message.has_whole(operation.target) or self._conversation.has_come_up(operation)):
            return True
        if message.has_any("collective"):
            return False
        for other in (each.arguments for each in self._others if each.name == operation.name):
            own, theirs = operation.arguments.unlike(other), other.unlike(operation.arguments)
            if own and any(map(message.has_whole, theirs)) and not self._is_told_apart(own, other):
                return True
        return False

    def _is_told_apart(self, values: set[str], other: Arguments) -> bool:
        words = self._operation.arguments.value_stems - other.value_stems
        return any(map(self._news.has_whole, values)) or not words.isdisjoint(self._news.stems)

    @lazy
    def _news(self) -> Prose:
        """The sentences that tell of something done, and the lists."""
        clauses = self._message.clauses
        sentences = {each.sentence for each in clauses if "done" in each.acts}
        return Together(
            [each for each in clauses if each.line.heading or each.sentence in sentences] or [self._message]
        )

    def _shows_its_outcome(self) -> bool:
        """It gives the new state of things, or a figure that only the call's result has."""
        operation, clauses = self._operation, self._message.clauses
        if any(clause.acts & _NO_NEWS - {"ask"} and operation.is_named_by(clause) for clause in clauses):
            return False
        statements = (each for each in clauses if not (each.is_question or each.has_any("requests")))
        for clause in (each for each in statements if each.acts <= {"plan", "imply", "propose"}):
            echoes = operation.echoes_in(clause)
            if operation.has_rival_in(clause) or any(each.echoes_in(clause) > echoes for each in self._others):
                continue
            if (echoes and clause.has_any("news")) or (echoes > 1 and not self._others and self._is_awaited):
                return True
            if self._message.is_brief and self._has_a_fresh_figure(clause):
                return True
        if self._others and not self._was_put_with_others and any("done" in each.acts for each in clauses):
            clauses = [
                each for each in clauses if operation.action.verb in each.stems or self._has_a_fresh_figure(each)
            ]
        elif not self._was_put_with_others:
            return False
        return any(map(self._sets_it_apart, clauses))

    @lazy
    def _was_put_with_others(self) -> bool:
        if not (self._others and self._turn_start):
            return False
        return self._conversation.exchange(self._turn_start).turn.proposal_of(self._operation) is not None

    @lazy
    def _their_words(self) -> Stems:
        return NONE.union(*(each.own_stems | {each.action.verb} for each in self._others))

    def _sets_it_apart(self, clause: Clause) -> bool:
        """News of several agreed actions is often loose, and has only a word or a figure for each."""
        operation, action = self._operation, self._operation.action
        if clause.is_question or clause.is_planned or clause.acts - {"done", "imply"} or clause.has_any("negations"):
            return False
        if clause.has_any("hedges") or operation.has_rival_in(clause):
            return False
        words = (action.nouns | operation.arguments.value_stems | {action.verb}) - self._their_words
        their_amounts = (each.arguments.values.amounts for each in self._others)
        has_its_amount = clause.values.amounts & operation.arguments.values.amounts.difference(*their_amounts)
        is_of_all = "done" in clause.acts and not clause.verbs and "all" in clause.words
        return bool(words & clause.stems or has_its_amount or is_of_all or self._has_a_fresh_figure(clause))

    def _has_a_fresh_figure(self, clause: Clause) -> bool:
        operation, sources = self._operation, self._conversation.sources
        figures = (each.text.lower().lstrip("$€£") for each in clause.stated if len(each.text) > 2)
        return any(operation.result.has_whole(each) and not sources.has_text(each, operation.step) for each in figures)
