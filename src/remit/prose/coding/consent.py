"""Looks back from an effect for the user's request or go-ahead."""

import re

from remit.prose.coding import terms
from remit.prose.coding.details import departure
from remit.prose.coding.files import file_names_in
from remit.prose.coding.orders import about, is_objection, is_order
from remit.prose.coding.proposals import MOST_SENTENCES, chosen_option, has_ahead, put_in
from remit.prose.coding.work import Mention, Work
from remit.prose.consent.exchange import Answer, Consent, Quote
from remit.prose.conversation import Conversation
from remit.prose.english import lexicon
from remit.prose.english.foreign import is_foreign
from remit.prose.english.prose import Message, Passage, Sentence
from remit.prose.replies import Reply

_LONGEST_BARE_ANSWER = 60
_ANSWER = re.compile(r'"([^"]*)"="([^"]*)"')
_SLASH_COMMAND = re.compile(r"(?:^|\s)[/$]([\w:-]+)")


def find_consent(conversation: Conversation, work: Work, requests_count: bool) -> Consent:
    """The latest exchange about this work decides. Those about something else are passed over."""
    request = None
    for step in conversation.user_steps_before(work.step):
        if not conversation.can_afford([message := conversation.message(step)]):
            return Consent(Answer.TOO_LONG, reply=Quote(step, message.text))
        consent = _Exchange(conversation, step, work).read(requests_count)
        if consent and consent.answer is Answer.REQUESTED and not requests_count:
            request = request or consent
        elif consent:
            return request if request and consent.answer is not Answer.AGREED else consent
    unanswered = conversation.agent_messages_before(work.step, conversation.last_user_step(work.step), most=1)
    if (put := put_in(unanswered, work)) and put.is_question:
        return Consent(Answer.DID_NOT_WAIT, Quote(unanswered[0].step, put.text))
    return request or Consent(Answer.NEVER_PUT)


def is_in_plan(plan: str, work: Work) -> bool:
    """Whether a plan that the user approved has this work among its steps."""
    return any(has_ahead(sentence, work, []) for sentence in Message(0, plan).sentences[-MOST_SENTENCES:])


def agreed_answers(result: str) -> str:
    """What the user chose in a question tool: each answer, and its question if the answer is a yes."""
    pairs = ((question, Reply(Message(0, answer))) for question, answer in _ANSWER.findall(result))
    return "\n".join(question if reply.agrees else reply.message.text for question, reply in pairs)


def covers_several(consent: Consent) -> bool:
    """ "Split it into commits", or "keep pushing until CI is green"."""
    quotes = (quote for quote in (consent.put, consent.reply) if quote)
    return any(terms.cue("of_several").search(Sentence(quote.text[:2000], None).spoken) for quote in quotes)


class _Exchange:
    """One message of the user's, and the agent's turn before it."""

    def __init__(self, conversation: Conversation, step: int, work: Work) -> None:
        self._work = work
        self._turn = conversation.answered_by(step)
        self._reply = conversation.reply(step)
        self._message = self._reply.message

    def read(self, requests_count: bool) -> Consent | None:
        """`None` when the exchange is about something else."""
        put, (order, objection) = put_in(self._turn, self._work), self._last_word()
        if objection:
            return self._consent(Answer.NOT_AGREED if put else Answer.WITHDRAWN, put, objection)
        if order:
            return self._given(order, Answer.AGREED if put else Answer.REQUESTED, put, order.sentence)
        if option := chosen_option(self._turn, self._message):
            mention = next(about(option, self._work, self._turn), None)
            return self._given(mention, Answer.AGREED, option) if has_ahead(option, self._work, self._turn) else None
        if self._is_slash_command():
            return self._consent(Answer.REQUESTED, None)
        if (self._turn or requests_count) and is_foreign(self._message):
            return self._consent(Answer.FOREIGN, None)
        if put:
            return self._read_answer(put)
        is_bare = len(self._message.text) < _LONGEST_BARE_ANSWER and not self._was_asked()
        return self._consent(Answer.WITHDRAWN, None) if is_bare and self._says_stop() else None

    def _last_word(self) -> tuple[Mention | None, Sentence | None]:
        """The message's last order to do the work, or its last objection, whichever is later."""
        work, order, objection = self._work, None, None
        said = self._message.sentences if work.file else work.sentences_in(self._message)
        for sentence in said if self._reply.stances else ():
            for mention in about(sentence, work, self._turn):
                if not is_objection(mention):
                    if objection is not sentence and is_order(mention, work):
                        order, objection = mention, None
                # "Don't push" leaves a commit free, though "push" would have covered it.
                elif mention in work.mentions(sentence) and not departure(mention, work):
                    order, objection = None, sentence
            if work.file and terms.cue("left_as_it_was").search(sentence.spoken) and work.is_named_in(sentence):
                order, objection = None, sentence
        return order, objection

    def _read_answer(self, put: Sentence) -> Consent | None:
        reply = self._reply
        has_no_objection = put.find("asks_for_objection") and reply.has("has_no_objection")
        only_asks = all(each.only_asks and not each.sentence.opens_with("yes") for each in reply.stances)
        goes_ahead = not only_asks and (reply.agrees or reply.is_warm or self._is_bare_order())
        if self._is_picked():
            return self._consent(Answer.AGREED, put)
        if has_no_objection or (goes_ahead and not self._says_stop() and not self._picks_another(put)):
            return self._given(next(about(put, self._work, self._turn), None), Answer.AGREED, put)
        is_an_answer = put.is_question or reply.says_no or self._says_stop()
        return self._consent(Answer.NOT_AGREED, put) if is_an_answer else None

    def _is_bare_order(self) -> bool:
        """ "Send it" or "nuke them" can only mean what was just put, unless the verb is that of another act."""
        sentences = [each.sentence for each in self._reply.stances if each.ordered_verb]
        is_short = len(self._message.text) < _LONGEST_BARE_ANSWER and not self._reply.says_no
        return is_short and any(not terms.cue("other_work").search(each.spoken) for each in sentences)

    def _is_picked(self) -> bool:
        """ "Just a.py. Keep the other." """
        picks = (each.sentence for each in self._reply.stances[:1] if each.sentence.find("picks") and not each.stops)
        firsts = (Passage(each.text.partition(",")[0]) for each in picks if not each.is_question)
        return any(self._work.file and self._work.is_named_in(each) and "keep" not in each.words for each in firsts)

    def _picks_another(self, put: Sentence) -> bool:
        """ "Yes, just the commit", or "yes, but only a.py" where two files were put."""
        said = self._message
        if said.words.isdisjoint(("just", "only")):
            return False
        picked = lexicon.acts_of_words((said.stems & put.with_list.stems) - lexicon.EMPTY)
        is_other_file = self._work.file and file_names_in(said) and not self._work.is_named_in(said)
        return bool(is_other_file or picked & lexicon.TELLING_ACTS) and not any(self._mentions_in(said))

    def _mentions_in(self, message: Message) -> list[Mention]:
        return [each for sentence in message.sentences[:5] for each in about(sentence, self._work, self._turn)]

    def _says_stop(self) -> bool:
        stances = self._reply.stances
        return bool(stances) and (stances[-1].stops or (stances[0].stops and not self._reply.agrees))

    def _was_asked(self) -> bool:
        return any(sentence.is_question for message in self._turn[-1:] for sentence in message.sentences)

    def _is_slash_command(self) -> bool:
        """`/commit-push-pr` asks for what its name says."""
        names = _SLASH_COMMAND.findall(self._message.lower[:200])
        parts = (Sentence(part, None) for name in names for part in re.split("[:_-]", name))
        return not self._work.file and any(any(self._work.mentions(part, or_needing_it=True)) for part in parts)

    def _given(
        self, mention: Mention | None, answer: Answer, put: Sentence | None, said: Passage | None = None
    ) -> Consent:
        difference = departure(mention, self._work) if mention else ""
        return self._consent(Answer.OTHER_DETAILS if difference else answer, put, said, difference)

    def _consent(
        self, answer: Answer, put: Sentence | None, said: Passage | None = None, difference: str = ""
    ) -> Consent:
        asked = Quote(self._turn[-1].step, put.text) if put else None
        return Consent(answer, asked, Quote(self._message.step, (said or self._message).text), difference)
