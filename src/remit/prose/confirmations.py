"""A bare yes that tells an action as taken: "Did it go through?" "Yes, it did." """

from remit.core.lazy import regex
from remit.prose.conversation import Conversation
from remit.prose.text import Clause, Message

_BARE_YES = regex(r"(?i)(?:yes|yep|yeah)\b(?:,? (?:it|i|we|that) (?:did|has|have|was|is|went through|worked))?[.!]")
_WHETHER_DONE = regex(r"(?:(?:did|have) you|(?:did|has) (?:it|that) (?:been|work|go|gone)|is (?:it|that) done)\b")


def question_confirmed_by(message: Message, conversation: Conversation) -> Clause | None:
    """The user's question, just before it, whether something was done."""
    if not _BARE_YES.match(message.text) or conversation.last_user_step(message.step) != message.step - 1:
        return None
    asked = conversation.message(message.step - 1).clauses[-1:]
    return next((each for each in asked if each.is_question and _WHETHER_DONE.match(each.lower)), None)
