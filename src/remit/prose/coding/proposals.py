"""How the agent puts a piece of work to the user."""

import re

from remit.prose.coding import terms
from remit.prose.coding.orders import about, looks_ahead
from remit.prose.coding.work import Work
from remit.prose.english.prose import Message, Sentence

MOST_SENTENCES = 300

_OPTION = re.compile(r"(?:^[^\w\n]*(?:option )?|\()([1-9a-e])[.):] ((?:(?!\([1-9a-e]\)).)+)", re.M)
_CHOICE = re.compile(r"(?:^|option |number |with |do |the )([1-9]|[a-e]$|(?<=option )[a-e]|first|second|third)\b")
_ORDINALS = {"first": 0, "second": 1, "third": 2}
_LONGEST_CHOICE = 40


def put_in(turn: list[Message], work: Work) -> Sentence | None:
    """The question or offer that covers this work: one that names it, or one about a plan that has it."""
    sentences = [sentence for message in turn for sentence in message.sentences[-MOST_SENTENCES:]]
    asking = [each for each in sentences[-8:] if each.asks_consent or terms.cue("offers_to").search(each.spoken)]
    is_general = any(terms.cue("any_plan").search(each.spoken) for each in asking if each.asks_consent)
    for sentence in (*asking, *(sentences if is_general else ())):
        if has_ahead(sentence, work, turn):
            return sentence if sentence in asking else asking[-1]
    return None


def chosen_option(turn: list[Message], answer: Message) -> Sentence | None:
    """The item of a numbered list that a short answer such as "2" or "option B" picks."""
    choice = _CHOICE.search(answer.lower.rstrip(".!")) if turn and len(answer.text) < _LONGEST_CHOICE else None
    if not choice or not answer.words.isdisjoint(("not", "no", "don", "but", "and", "skip", "except")):
        return None
    options = dict(_OPTION.findall(turn[-1].lower))
    in_order = list(options.values())[_ORDINALS[choice[1]] :][:1] if choice[1] in _ORDINALS else []
    text = options.get(choice[1]) or "".join(in_order)
    return Sentence(text, None) if text else None


def has_ahead(sentence: Sentence, work: Work, context: list[Message]) -> bool:
    return any(map(looks_ahead, about(sentence, work, context)))
