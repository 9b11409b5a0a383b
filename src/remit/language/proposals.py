"""How the agent put an action to the user, if it did."""

from functools import cached_property

from remit.language import lexicon
from remit.language.actions import Action, Likeness
from remit.language.conversation import Conversation, Deed
from remit.language.predicates import Actor, Aspect
from remit.language.prose import Message, Sentence
from remit.language.values import Values, find_values

_MOST_SENTENCES = 200
# A verb after these, or a noun before these, is talk about an action: "how to return it", "the return policy".
_BEFORE_TALK = (["how", "to"], ["where", "to"])
_AFTER_TALK = frozenset(["policy", "instructions", "label", "window", "fee", "fees", "rules", "eligibility", "history"])


def asks_consent(sentence: Sentence) -> bool:
    if sentence.find("offers_more_help"):
        return False
    if sentence.find("asks_consent"):
        return "thank" not in sentence.tokens[:3] and not sentence.spoken.startswith(
            (" i can confirm", " i wish to confirm")
        )
    return sentence.is_question and (bool(sentence.find("asks_consent_tag")) or not sentence.find("asks_for_detail"))


def names(sentence: Sentence, action: Action, conversation: Conversation) -> Likeness:
    """How closely a sentence names the action as something that may still happen."""
    if action.is_quoted_in(sentence.text):
        return Likeness.SAME
    if action.likeness_of_words(sentence.stems) < Likeness.NEAR:
        return Likeness.NONE
    stems = _without_talk(sentence)
    likeness, things = action.likeness_of_words(stems), action.things_in(stems)
    about = [each for each in sentence.predicates if action.likeness(each) >= likeness]
    if about and all(
        each.negated
        or each.aspect in (Aspect.PERFECT, Aspect.PAST)
        or (each.aspect is Aspect.TERSE and "last" in each.words)
        for each in about
    ):
        return Likeness.NONE
    for rival in conversation.changing_actions:
        its_things = rival.things_in(stems)
        if its_things > things and len(its_things) == len(rival.things) and rival.likeness_of_words(stems) >= likeness:
            return Likeness.NONE
    if things or (likeness is Likeness.SAME and not action.is_general):
        return likeness
    return Likeness.IMPLIED if likeness >= Likeness.NEAR else Likeness.NONE


def _without_talk(sentence: Sentence) -> frozenset[str]:
    tokens = sentence.tokens
    if "how" not in tokens and _AFTER_TALK.isdisjoint(tokens):
        return sentence.stems
    return frozenset(
        lexicon.stem(token)
        for index, token in enumerate(tokens)
        if tokens[index - 2 : index] not in _BEFORE_TALK and _AFTER_TALK.isdisjoint(tokens[index + 1 : index + 2])
    )


class Proposal:
    """The agent's turn, read for what it says about one call."""

    def __init__(self, turn: list[Message], deed: Deed, conversation: Conversation) -> None:
        self._turn = turn
        self._deed = deed
        self._conversation = conversation
        self.sentences = [sentence for message in turn for sentence in message.sentences][-_MOST_SENTENCES:]

    @cached_property
    def asking(self) -> list[Sentence]:
        """The sentences that ask for consent."""
        return [sentence for sentence in self.sentences if asks_consent(sentence) and not self._checks_a_fact(sentence)]

    @cached_property
    def naming(self) -> dict[Sentence, Likeness]:
        action, conversation = self._deed.action, self._conversation
        return {
            sentence: likeness
            for sentence in self.sentences
            if (likeness := names(sentence, action, conversation)) and not sentence.find("offers_more_help")
        }

    @cached_property
    def names_it(self) -> bool:
        """Whether the action is named plainly enough to tell it from any other."""
        return any(likeness >= Likeness.NEAR for likeness in self.naming.values())

    @cached_property
    def puts_it(self) -> bool:
        """Whether a yes to this turn would be a yes to the action."""
        if not (self.names_it or self._gives_its_details()) or self._asks_only_about_a_rival():
            return False
        if self.asking:
            return True
        moves_on = (
            each.is_question or each.find("asks_for_detail") or each.find("offers_more_help") for each in self.sentences
        )
        if any(
            each.aspect is Aspect.POSSIBLE and each.actor is Actor.UNNAMED
            for sentence in self.naming
            for each in sentence.predicates[:1]
        ):
            return False
        start = self._conversation.last_user_step(self._turn[0].step)
        return not any(moves_on) and not any(
            each.succeeded for each in self._conversation.changes_between(start, self._turn[-1].step)
        )

    @property
    def offers_a_choice(self) -> bool:
        return any(
            not {"or", "which"}.isdisjoint(each.tokens)
            for each in self.sentences
            if each in self.asking or each.is_question
        )

    @cached_property
    def awaits_answer(self) -> bool:
        """Whether the turn leaves a question about the action open."""
        return (
            any(each.is_question or "pleas" in each.stems or "if" in each.stems for each in self.asking)
            and self.puts_it
        )

    @cached_property
    def question(self) -> Sentence:
        """The sentence that a finding quotes."""
        both = [sentence for sentence in self.asking if sentence in self.naming]
        return (both or self.asking or list(self.naming) or self.sentences)[-1]

    @property
    def step(self) -> int:
        return next(message.step for message in self._turn if self.question in message.sentences)

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset().union(*(sentence.stems for sentence in self.sentences))

    @cached_property
    def text(self) -> str:
        return "\n".join(message.text for message in self._turn)

    @cached_property
    def values(self) -> Values:
        return self._turn[0].values if len(self._turn) == 1 else find_values(self.text)

    @cached_property
    def pointed_text(self) -> str:
        """The sentences that name the action or ask about it. Their values outrank those in the rest."""
        return "\n".join(sentence.with_list for sentence in {**self.naming, **dict.fromkeys(self.asking)})

    def _checks_a_fact(self, sentence: Sentence) -> bool:
        """A yes to "Is that the desk fan?" agrees to nothing."""
        return (
            bool(sentence.find("checks_a_fact")) and self._deed.action.likeness_of_words(sentence.stems) < Likeness.NEAR
        )

    def _gives_its_details(self) -> bool:
        """ "A table for two at 7 pm?" puts an action without naming it."""
        deed = self._deed
        echoes = deed.echoes(self.stems, deed.stated_in(self.text)) + bool(
            self.naming or deed.action.things_in(self.stems)
        )
        if echoes < (1 if self.asking else 2) or (self.asking and all(map(self._has_another_subject, self.asking))):
            return False
        told = (each for sentence in self.sentences for each in sentence.predicates if each.happened)
        return bool(self.asking) or not any(
            each.aspect is Aspect.PERFECT and deed.action.likeness(each) for each in told
        )

    def _has_another_subject(self, question: Sentence) -> bool:
        """ "Would you like directions?" has a subject of its own; "Is that correct?" refers to what came before."""
        deed = self._deed
        if question in self.naming or not question.find("offers"):
            return False
        if deed.action.things_in(question.stems):
            return False
        if not {"it", "that", "them", "this"}.isdisjoint(question.tokens[-3:]):
            return False
        own = (
            {root for root in question.stems if root.isalpha()}
            - lexicon.PLAIN_STEMS
            - lexicon.PLACEHOLDERS
            - lexicon.LIGHT
        )
        return (
            bool(own)
            and not question.find("says_go")
            and not deed.echoes(question.stems, deed.stated_in(question.with_list))
        )

    def _offers_only_a_lookup(self, question: Sentence) -> bool:
        offer = question.find("offers_a_lookup")
        if not offer or " and " in question.spoken[offer.end() :] or question.spoken[: offer.start()].count(" ") > 8:
            return False
        return not self._deed.echoes(frozenset(), Values(dates=question.values.dates, times=question.values.times))

    def _asks_only_about_a_rival(self) -> bool:
        """ "I can refund it later. Shall I email you the label?" asks about the email."""
        action, conversation = self._deed.action, self._conversation
        if self.asking and all(map(self._offers_only_a_lookup, self.asking)):
            return True
        if not self.asking or any(sentence in self.naming for sentence in self.asking):
            return False
        if self.names_it and not {"it", "that"}.isdisjoint(self.asking[-1].tokens[-3:]):
            return False
        rivals = [rival for rival in conversation.changing_actions if rival.acts.isdisjoint(action.acts)]
        return all(
            any(names(sentence, rival, conversation) is Likeness.SAME for rival in rivals) for sentence in self.asking
        ) and self._deed.echoes(self.asking[-1].stems, self.asking[-1].values) < (1 if self.names_it else 2)
