"""How the agent put an action to the user, if it did."""

from collections.abc import Iterator

from remit.core.lazy import lazy
from remit.prose.actions import Likeness
from remit.prose.conversation import Conversation
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.lexicon import NONE
from remit.prose.english.predicates import Actor, Aspect
from remit.prose.english.prose import Message, Sentence, Together
from remit.prose.english.values import Values
from remit.prose.mentions import mention

_PRONOUNS = frozenset(["it", "that", "them", "this"])


class Proposal:
    """The end of the agent's turn, read for what it says about one call."""

    def __init__(self, turn: list[Message], deed: Deed, conversation: Conversation) -> None:
        self._turn = turn
        self._deed = deed
        self.conversation = conversation
        self.whole = turn[0] if len(turn) == 1 else Together(turn)
        self.sentences = [sentence for message in turn for sentence in message.sentences]
        self._mentions = conversation.mentions[deed.action]

    def asking(self) -> Iterator[Sentence]:
        """The sentences that ask for consent, from the last. That one mostly settles the matter."""
        asking = filter(self._asks, reversed(self.sentences))
        if last := next(asking, None):
            yield last
            yield from asking
        elif self._asks_which():
            yield self.sentences[-1]

    @lazy
    def last_asking(self) -> Sentence | None:
        return next(self.asking(), None)

    def _asks(self, sentence: Sentence) -> bool:
        """A yes to "Is that the desk fan?" agrees to nothing."""
        return sentence.asks_consent and (not sentence.checks_a_fact or bool(self.mention(sentence)))

    def _asks_which(self) -> bool:
        """ "I can move it to Monday or Tuesday. Which one?" """
        if len(self.sentences) < 2 or not self.sentences[-1].lower.startswith("which"):
            return False
        return bool(self.sentences[-1].find("asks_which") and self.sentences[-2].find("offers_alternatives"))

    @lazy
    def naming(self) -> list[Sentence]:
        return [each for each in self.sentences if self.mention(each)]

    @property
    def only_naming(self) -> Sentence | None:
        """The sentence that names the action, if just one does."""
        naming = filter(self.mention, reversed(self.sentences))
        last = next(naming, None)
        return None if any(naming) else last

    @lazy
    def names_it(self) -> bool:
        """Whether the action is named plainly enough to tell it from any other."""
        return any(self.mention(each) >= Likeness.NEAR for each in reversed(self.sentences))

    @lazy
    def puts_it(self) -> bool:
        """Whether a yes to this turn would be a yes to the action."""
        if not (last := self.last_asking):
            return self._is_a_bare_restatement()
        if all(map(self._offers_only_a_lookup, self.asking())) or self._asks_about_the_alternative(last):
            return False
        if self._asks_only_about_a_rival(last):
            return False
        return self.names_it or (self._links > 0 and not all(map(self._has_another_subject, self.asking())))

    @property
    def awaits_answer(self) -> bool:
        """Whether the turn leaves a question about the action open."""
        return (
            any(each.is_question or not each.words.isdisjoint({"please", "if"}) for each in self.asking())
            and self.puts_it
        )

    @property
    def offers_a_choice(self) -> bool:
        asking = set(self.asking())
        questions = (each for each in self.sentences if each.is_question or each in asking)
        return any(not each.words.isdisjoint({"or", "which"}) for each in questions)

    @lazy
    def question(self) -> Sentence:
        """The sentence that comes closest to asking for this action."""
        if not self.last_asking:
            return (self.naming or self.sentences)[-1]
        candidates = (each for each in reversed(self.sentences) if self._deed.action.may_be_named_in(each))
        return next((each for each in candidates if each.asks_consent and self.mention(each)), self.last_asking)

    @property
    def step(self) -> int:
        return next(message.step for message in self._turn if self.question in message.sentences)

    def mention(self, sentence: Sentence) -> Likeness:
        if sentence not in self._mentions:
            likeness = mention(sentence, self._deed.action, self.conversation)
            self._mentions[sentence] = Likeness.NONE if likeness and sentence.find("offers_more_help") else likeness
        return self._mentions[sentence]

    @lazy
    def _links(self) -> int:
        """How much ties the turn to the call. "A table for two at 7 pm?" puts an action without naming it."""
        deed = self._deed
        asked_at = self.conversation.last_user_step(self._turn[0].step)
        request = self.conversation.message(asked_at).stems if asked_at and self.last_asking else NONE
        is_its_subject = (
            deed.action.things_in(self.whole.stems) or deed.action.likeness_of_words(request) or self.naming
        )
        attempts = self.conversation.changes_between(asked_at, self._turn[-1].step)
        is_a_second_try = any(each.action is deed.action and not each.succeeded for each in attempts)
        return deed.echoes_in(self.whole) + bool(is_its_subject or is_a_second_try)

    def _is_a_bare_restatement(self) -> bool:
        """Whether, without a question, the turn states a plan or its details and then waits."""
        if not self.sentences or any(each.is_question for each in self.sentences):
            return False
        conversation, action = self.conversation, self._deed.action
        if conversation.successes_between(conversation.last_user_step(self._turn[0].step), self._turn[-1].step):
            return False
        if any(each.find("asks_for_detail") or each.find("offers_more_help") for each in self.sentences):
            return False
        if any(
            each.aspect is Aspect.POSSIBLE and each.actor is Actor.UNNAMED
            for sentence in self.naming
            for each in sentence.predicates[:1]
        ):
            return False  # "Invoices can be refunded" is a rule.
        told = (each for sentence in self.sentences for each in sentence.predicates if each.aspect is Aspect.PERFECT)
        return self.names_it or (self._links > 1 and not any(each.happened and action.likeness(each) for each in told))

    def _offers_only_a_lookup(self, question: Sentence) -> bool:
        offer = question.find("offers_a_lookup")
        if not offer or " and " in question.spoken[offer.end() :]:
            return False
        return not self._deed.echoes(NONE, Values(dates=question.values.dates, times=question.values.times))

    def _asks_about_the_alternative(self, question: Sentence) -> bool:
        """ "I can cancel it, or you could stay. Would you like to stay?" """
        if ", or " not in self.whole.lower or self.mention(question) or not question.find("offers"):
            return False
        for sentence in self.naming[-1:]:
            first, _, second = sentence.spoken.partition(" , or ")
            own, other = (frozenset(map(lexicon.stem, half.split())) - lexicon.EMPTY for half in (first, second))
            return bool(self._deed.action.likeness_of_words(own) and question.stems & other - own)
        return False

    def _asks_only_about_a_rival(self, last: Sentence) -> bool:
        """ "I can refund it later. Shall I email you the label?" asks about the email."""
        deed = self._deed
        if not all(map(self.is_only_of_a_rival, self.asking())):
            return False
        if self.names_it and not _PRONOUNS.isdisjoint(last.tokens[-3:]):
            return False
        return deed.echoes_in(last) <= (0 if self.names_it or "and" in last.words else 1)

    def is_only_of_a_rival(self, question: Sentence) -> bool:
        conversation, own = self.conversation, self._deed.action.acts
        rivals = (rival for rival in conversation.changing_actions if rival.acts.isdisjoint(own))
        return not self.mention(question) and any(
            mention(question, rival, conversation) is Likeness.SAME for rival in rivals
        )

    def _has_another_subject(self, question: Sentence) -> bool:
        """ "Would you like directions?" has a subject of its own; "Is that correct?" refers to what came before."""
        if not question.find("offers") or question.find("says_go") or not _PRONOUNS.isdisjoint(question.tokens[-3:]):
            return False
        if question.find("offers_to_act") and lexicon.acts_of_words(question.stems).isdisjoint(
            lexicon.TELLING_ACTS - self._deed.action.near
        ):
            return False
        deed = self._deed
        is_linked = (
            self.mention(question) or deed.action.things_in(question.stems) or deed.echoes_in(question.with_list)
        )
        return not is_linked and any(map(str.isalpha, question.stems - lexicon.EMPTY - lexicon.LIGHT))
