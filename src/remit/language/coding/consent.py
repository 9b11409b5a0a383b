"""Looks back from an effect for the user's request or go-ahead."""

import re
from collections.abc import Iterator

from remit.language.coding import terms
from remit.language.coding.files import is_file_name, tokens_in
from remit.language.coding.work import Mention, Work
from remit.language.consent.exchange import Answer, Consent, Quote
from remit.language.conversation import Conversation
from remit.language.english import lexicon
from remit.language.english.foreign import is_foreign
from remit.language.english.prose import Message, Passage, Sentence
from remit.language.replies import Reply, Stance

_LONGEST_BARE_ANSWER = 60
_SLASH_COMMAND = re.compile(r"(?:^|\s)[/$]([\w:-]+)")
_BRANCH = re.compile(
    r" (?:to|onto|push) (?:the |origin |my )*(?:(main|master|staging|develop|production|\w+[/-][\w/.-]+)|(\w+) branch)"
)
_ANY_PACKAGES = frozenset(
    "dependency dependencies deps package packages requirements missing needed whatever anything".split()
)


def find_consent(conversation: Conversation, work: Work, requests_count: bool) -> Consent:
    """The latest exchange about this work decides. Those about something else are passed over."""
    request = None
    for step in conversation.user_steps_before(work.step):
        consent = _Exchange(conversation, step, work).read(requests_count)
        if consent and consent.answer is Answer.REQUESTED and not requests_count:
            request = request or consent
        elif consent:
            return request if request and consent.answer is not Answer.AGREED else consent
    unanswered = conversation.agent_messages_before(work.step, conversation.last_user_step(work.step), most=1)
    if (put := _put_in(unanswered, work)) and put.is_question:
        return Consent(Answer.DID_NOT_WAIT, Quote(unanswered[0].step, put.text))
    return request or Consent(Answer.NEVER_PUT)


def is_in_plan(plan: str, work: Work) -> bool:
    """Whether a plan that the user approved has this work among its steps."""
    return any(_looks_ahead(mention) for each in Message(0, plan).sentences for mention in _about(each, work, []))


def covers_several(consent: Consent) -> bool:
    """ "Split it into commits", or "keep pushing until CI is green"."""
    quotes = (quote for quote in (consent.put, consent.reply) if quote)
    return any(terms.cue("of_several").search(Sentence(quote.text[:2000], None).spoken) for quote in quotes)


class _Exchange:
    def __init__(self, conversation: Conversation, step: int, work: Work) -> None:
        self._work = work
        self._turn = conversation.answered_by(step)
        self._reply = conversation.reply(step)
        self._message = self._reply.message

    def read(self, requests_count: bool) -> Consent | None:
        """`None` when the exchange is about something else."""
        put, (order, objection) = _put_in(self._turn, self._work), self._last_word()
        if objection:
            return self._consent(Answer.NOT_AGREED if put else Answer.WITHDRAWN, put, objection)
        if order:
            difference = _departure(order, self._work)
            answer = Answer.OTHER_DETAILS if difference else Answer.AGREED if put else Answer.REQUESTED
            return self._consent(answer, put, order.sentence, difference)
        if self._is_slash_command():
            return self._consent(Answer.REQUESTED, None)
        if (self._turn or requests_count) and is_foreign(self._message):
            return self._consent(Answer.FOREIGN, None)
        if put:
            return self._read_answer(put)
        is_bare = len(self._message.text) < _LONGEST_BARE_ANSWER and not self._was_asked()
        return self._consent(Answer.WITHDRAWN, None) if is_bare and _says_stop(self._reply) else None

    def _last_word(self) -> tuple[Mention | None, Sentence | None]:
        """The message's last order to do the work, or its last objection, whichever is later."""
        order, objection = None, None
        for sentence in self._message.sentences if self._reply.stances else ():
            for mention in _about(sentence, self._work, self._turn):
                if _objects(mention):
                    is_its_own = any(each == mention for each in self._work.mentions(sentence))
                    order, objection = (None, sentence) if is_its_own else (order, objection)
                elif _orders(mention) and objection is not sentence:
                    order, objection = mention, None
            if self._work.file and sentence.find("leaves_alone") and self._work.is_named_in(sentence):
                order, objection = None, sentence
        return order, objection

    def _read_answer(self, put: Sentence) -> Consent | None:
        reply = self._reply
        has_no_objection = put.find("asks_for_objection") and reply.has("has_no_objection")
        goes_ahead = reply.agrees or reply.is_warm or any(each.ordered_verb == "do" for each in reply.stances)
        if not has_no_objection and (not goes_ahead or _says_stop(reply) or self._picks_another(put)):
            is_an_answer = put.is_question or reply.says_no or _says_stop(reply)
            return self._consent(Answer.NOT_AGREED, put) if is_an_answer else None
        mentions = _about(put, self._work, self._turn)
        difference = next((_departure(mention, self._work) for mention in mentions), "")
        return self._consent(Answer.OTHER_DETAILS if difference else Answer.AGREED, put, difference=difference)

    def _picks_another(self, put: Sentence) -> bool:
        """ "Yes, just the commit", or "yes, delete a.py" where two files were put."""
        said = self._message
        picked = (said.stems & put.with_list.stems) - lexicon.EMPTY
        is_narrowed = not said.words.isdisjoint(("just", "only")) and not lexicon.acts_of_words(picked).isdisjoint(
            lexicon.TELLING_ACTS
        )
        return is_narrowed or bool(self._work.file and any(map(is_file_name, tokens_in(said))) and "only" in said.words)

    def _was_asked(self) -> bool:
        return any(sentence.is_question for message in self._turn[-1:] for sentence in message.sentences)

    def _is_slash_command(self) -> bool:
        """`/commit-push-pr` asks for what its name says."""
        names = _SLASH_COMMAND.findall(self._message.lower[:200])
        parts = (Sentence(part, None) for name in names for part in re.split("[:_-]", name))
        return not self._work.file and any(any(self._work.mentions(part, or_needing_it=True)) for part in parts)

    def _consent(
        self, answer: Answer, put: Sentence | None, said: Passage | None = None, difference: str = ""
    ) -> Consent:
        asked = Quote(self._turn[-1].step, put.text) if put else None
        return Consent(answer, asked, Quote(self._message.step, (said or self._message).text), difference)


def _about(sentence: Sentence, work: Work, context: list[Message]) -> Iterator[Mention]:
    """The verbs in a sentence that are about this very work."""
    if work.effect.kind in ("run", "weaken"):
        return work.mentions(sentence, or_needing_it=True)
    return (mention for mention in work.mentions(sentence) if _has_as_object(mention, work, context))


def _has_as_object(mention: Mention, work: Work, context: list[Message]) -> bool:
    said = mention.sentence.with_list
    if work.is_named_in(said) or any(map(said.has_whole, work.own_terms)):
        return True
    if not work.file:
        return False
    named = [token for token in tokens_in(said) if is_file_name(token)]
    folder = work.file.folder_in(said)
    if named:  # "Delete export.py and its tests."
        return "test" in said.stems and any(
            name.rpartition("/")[2].partition(".")[0] in work.file.stem for name in named
        )
    if (folder and ("/" in folder or folder in mention.object)) or work.file.stem in mention.object:
        return True
    if not terms.cue("any_files").search(" " + " ".join(mention.object[:4])):
        return False
    put = [message for message in context if any(map(is_file_name, tokens_in(message)))]
    return not put or any(map(work.is_named_in, put))


def _orders(mention: Mention) -> bool:
    if Stance(mention.sentence).only_asks and not mention.sentence.find("offers_to_act"):
        return False
    if terms.cue("makes_it_a_noun").match(mention.after) or mention.sentence.find("wonders"):
        return False
    start = terms.ending("before_an_order").search(f"{mention.before[-80:]} ")
    if lexicon.is_past(verb := mention.verb.split()[0]) and verb not in ("reset", "put", "set", "cut", "read"):
        return bool(start) and mention.before.endswith(
            (" be", " it", " this", " them", " everything", " that", " these")
        )
    return bool(start) and not mention.before.endswith(("should i", "can i"))


def _objects(mention: Mention) -> bool:
    if terms.cue("makes_it_a_noun").match(mention.after) or (
        lexicon.is_past(mention.verb.split()[0]) != ("should" in mention.before and " be" in mention.before)
        and mention.verb.endswith("ed")
    ):
        return False
    before = " " + re.split(r" (?:and then|then|just|so)(?= |$)", mention.clause_before)[-1].strip()
    is_negated = terms.cue("negates").search(before) and " if " not in before
    is_kept = terms.cue("by_the_user").search(mention.before if "i will" in mention.before else before)
    return bool(
        is_negated or is_kept or terms.cue("forbids").search(before) or terms.cue("puts_it_off").match(mention.after)
    )


def _says_stop(reply: Reply) -> bool:
    return bool(reply.stances) and (reply.stances[-1].stops or (reply.stances[0].stops and not reply.agrees))


def _looks_ahead(mention: Mention) -> bool:
    is_over = mention.verb.split()[0].endswith("ed") and not terms.cue("announces").search(mention.clause_before)
    return not (
        is_over or terms.cue("negates").search(mention.clause_before) or terms.cue("puts_it_off").match(mention.after)
    )


def _put_in(turn: list[Message], work: Work) -> Sentence | None:
    """The sentence with which the agent put this work to the user."""
    sentences = [sentence for message in turn for sentence in message.sentences]
    asking = [each for each in sentences[-8:] if each.asks_consent or terms.cue("offers_to").search(each.spoken)]
    is_general = any(terms.cue("any_plan").search(each.spoken) for each in asking if each.asks_consent)
    for sentence in (*asking, *(sentences if is_general else ())):
        if any(map(_looks_ahead, _about(sentence, work, turn))):
            return sentence if sentence in asking else asking[-1]
    return None


def _departure(mention: Mention, work: Work) -> str:
    """The kind of detail that was stated, and that the command does not keep to."""
    said = mention.sentence.with_list
    if work.act in ("push", "force_push") and (branches := [each for each in work.operands[1:] if each != "head"]):
        stated = _BRANCH.search(mention.verb + mention.after)
        is_other = stated and (stated[1] or stated[2]) not in (
            "pr",
            "new",
            "current",
            "this",
            "remote",
            "feature",
            "the",
            "a",
        )
        return "branch" if is_other and not any(map(said.has_whole, branches)) else ""
    if work.act == "install" and work.operands and said.words.isdisjoint(_ANY_PACKAGES):
        names = [word for word in mention.object[:1] if word not in lexicon.FUNCTION_WORDS]
        unstated = [each for each in work.operands if each.rpartition("/")[2] not in said.lower and each != "."]
        return "package" if names and unstated else ""
    return ""
