"""What the user did themselves. To tell that back, as in "Good, flight mode is now off", claims nothing."""

from remit.prose.actions import Action
from remit.prose.claims.news import Situation
from remit.prose.conversation import Conversation
from remit.prose.exchanges import Exchange
from remit.prose.lexicon import NONE, Stems
from remit.prose.text import Clause, Together

_THE_AGENT = frozenset(["i", "he"])
"""In English and in Spanish. "We" may take the user in."""
_WANTING = frozenset(["agree", "instruct", "pick", "correct"])
_LEANS = -1.25
"""In log-odds."""
_LATEST, _MOST_EXCHANGES = 3, 30


class OwnWork:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._words: dict[Exchange, Stems] = {}

    def is_told_back(self, claim: Clause, action: Action | None, now: Situation) -> bool:
        """`action` is the tool that the clause would otherwise claim."""
        steps = self._conversation.user_steps_before(now.message.step, _MOST_EXCHANGES)
        if not steps or not claim.words.isdisjoint(_THE_AGENT):
            return False
        exchanges = list(map(self._conversation.exchange, steps))
        self._words |= {each: _words_in(each) for each in exchanges if each not in self._words}
        work = [self._words[each] for each in exchanges]
        has_its_subject = any(not claim.subject.isdisjoint(each) for each in work)
        if now.failure:
            return has_its_subject and action is not now.failure.action
        if now.is_due and exchanges[0].turn.questions and not work[0]:
            return False
        if action and action.things_in(claim.stems):
            return any(action.has_its_object_in(each) for each in work if each)
        if any(each.verb in claim.stems for each in self._conversation.changing_actions if each.is_known):
            return has_its_subject
        return has_its_subject or any(work[:_LATEST]) or _has_just_said(exchanges[0], claim)


def _words_in(exchange: Exchange) -> Stems:
    """Those for what the user said they did, or was told to do. An answer that says "your" speaks of the agent."""
    turn = exchange.turn
    told = [each for each in turn.clauses if each.score("direct") > _LEANS]
    if did := [each for each in exchange.clauses if _tells_of_own_work(each)]:
        is_bare = not any(each.subject for each in did)
        asked = [each for each in turn.clauses if each.is_question and (told or is_bare)]
        return Together([*told, *asked, exchange.answer]).stems
    is_for_the_agent = exchange.orders or any(each not in told for each in turn.questions)
    return NONE if is_for_the_agent else Together(told).stems


def _tells_of_own_work(clause: Clause) -> bool:
    is_likely = "did" in clause.acts or (clause.score("did") > _LEANS and "instruct" not in clause.acts)
    return is_likely and "your" not in clause.words


def _has_just_said(exchange: Exchange, claim: Clause) -> bool:
    """The same, while asking for nothing."""
    is_the_same = len(claim.subject & exchange.answer.stems) > max(1, len(claim.subject) / 2)
    asks = any(each.acts & _WANTING for each in exchange.clauses)
    return is_the_same and not asks and "your" not in exchange.answer.words
