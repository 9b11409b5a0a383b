"""Holds the status that the agent gives a record against what its lookups returned."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

import msgspec
from msgspec import Struct

from remit.core.lazy import regex
from remit.core.run import Call, System
from remit.prose.conversation import Conversation
from remit.prose.deeds import leaves
from remit.prose.english import lexicon
from remit.prose.english.clauses import BEFORE_ADJECTIVE
from remit.prose.english.predicates import Actor, Aspect, Predicate
from remit.prose.english.prose import Message, Sentence
from remit.prose.sources import Source

TiedStatuses = Mapping[str, Mapping[str, list[str]]]
"""For each field of a result, the phrases that stand for each of its values."""

_PHRASES = {phrase: status for status, entry in lexicon.STATUSES.items() for phrase in entry["says"]}
_SIGNS = {status: entry["says"] + entry["signs"] for status, entry in lexicon.STATUSES.items()}
_LAST_WORD = {phrase: phrase.split()[-1] for phrase in _PHRASES}
_LAST_WORDS = frozenset(_LAST_WORD.values())
_ENDING_IN = {word: [phrase for phrase, last in _LAST_WORD.items() if last == word] for word in _LAST_WORDS}
_STATUS_KEY = regex(r'(?:status|state|stage)"?: ?"')
_BEFORE_STATUS = regex(r"(?:(?:marked|showing|shows|listed|as|status|in|now) )*")
_A_RULE = frozenset("only usually normally typically generally always since because which that".split())
_NEVER_BEFORE_STATUS = BEFORE_ADJECTIVE - {"as", "this", "each", *" ".join(_PHRASES).split()}
""" "Your pending order" and "it can be cancelled" give no record a status."""
_LONGEST_QUESTION = 120


class WrongStatus(Struct):
    sentence: Sentence
    phrase: str
    why: str


def wrong_statuses(message: Message, conversation: Conversation, tied: TiedStatuses) -> Iterator[WrongStatus]:
    for sentence in message.sentences if tied else ():
        yield from _against_ties(sentence, message.step, conversation, tied)
    phrases = [each for word in _LAST_WORDS & message.words for each in _ENDING_IN[word] if each in message.lower]
    if tied:
        tied_phrases = {each for values in tied.values() for value, said in values.items() for each in (value, *said)}
        phrases = [each for each in phrases if each not in tied_phrases]
    # What follows from an action is for the claims check.
    if not phrases or conversation.changes_between(conversation.last_user_step(message.step), message.step):
        return
    if not conversation.deeds:
        return
    phrases.sort(key=message.lower.find)
    for sentence in message.sentences_with(frozenset(map(_LAST_WORD.__getitem__, phrases)), _NEVER_BEFORE_STATUS):
        for phrase in filter(sentence.has_whole, phrases):
            if why := _against_lookups(sentence, phrase, message.step, conversation):
                yield WrongStatus(sentence, phrase, why)
                break


def _against_lookups(sentence: Sentence, phrase: str, step: int, conversation: Conversation) -> str | None:
    """Most statuses are right, and finding that out costs less than a parse."""
    ids = sorted(sentence.values.ids)
    records = (_sources_about(id, step, conversation) for id in ids or [""])
    why = next(filter(None, (_why_not_shown(_PHRASES[phrase], each, conversation) for each in records)), None)
    return why if why and _is_stated(phrase, sentence) and (len(ids) < 2 or len(sentence.predicates) < 2) else None


def _sources_about(identifier: str, step: int, conversation: Conversation) -> list[Source]:
    """The recent ones, or all of them where no recent result is about this record."""
    for before in (conversation.sources.before, conversation.sources.all_before):
        found = [each for each in before(step) if not isinstance(each.event, System) and _concerns(each, identifier)]
        if any(each.is_result for each in found):
            break
    return found


def _concerns(source: Source, identifier: str) -> bool:
    return (
        not isinstance(source.event, Call)
        or identifier in source.whole
        or identifier in str(source.event.arguments).lower()
    )


def _why_not_shown(status: str, sources: list[Source], conversation: Conversation) -> str | None:
    if any(_vouches(source, conversation) for source in _showing(status, sources)):
        return None
    lookups = [conversation.deeds[source.step] for source in sources if source.is_result]
    if not lookups or not all(deed.action.reads for deed in lookups):
        return None
    if not lookups[0].has_answered:
        return f"The lookup at step {lookups[0].step} failed."
    if lookups[0].call.clipped:
        return f"The result at step {lookups[0].step} was clipped."
    shown = next((source for source in sources if source.is_result and _STATUS_KEY.search(source.whole)), None)
    return f"The result at step {shown.step} gives another status." if shown else None


def _vouches(source: Source, conversation: Conversation) -> bool:
    """A failed lookup is no support, and nor is a user's "has it shipped?" """
    if source.is_result:
        return conversation.deeds[source.step].has_answered
    is_question = "?" in source.text or source.lower.startswith(("has ", "is ", "did ", "was "))
    return not is_question or len(source.text) > _LONGEST_QUESTION


def _showing(status: str, sources: list[Source]) -> Iterator[Source]:
    for sign in _SIGNS[status]:
        longest = max(sign.split(), key=len) if " " in sign else sign
        for source in sources:
            if longest in source.whole and _pattern_of(sign).search(source.whole):
                yield source


@cache
def _pattern_of(sign: str) -> re.Pattern[str]:
    """It must start a word, and not be the key of a false value."""
    first, *rest = sign.split()
    return re.compile("[ _-]?".join([f"{first}(?<![a-z]{first})", *rest]) + r'(?!\w*"?: ?(?:false|null))')


def _is_stated(phrase: str, sentence: Sentence) -> bool:
    """Whether the sentence says that a particular record has the status, as opposed to giving a rule."""
    if "not" in sentence.tokens or not (sentence.values.ids or _A_RULE.isdisjoint(sentence.tokens[1:])):
        return False
    label, colon, rest = sentence.spoken.partition(" : ")
    if colon and rest.startswith(phrase) and rest.count(" ") <= phrase.count(" ") + 1:
        return label.endswith(("status", "state")) or bool(sentence.values.ids)
    if f" shows as {phrase}" in sentence.spoken:
        return not sentence.is_question and "if" not in sentence.tokens
    return any(_states(predicate, phrase) for predicate in sentence.predicates)


def _states(predicate: Predicate, phrase: str) -> bool:
    if (
        predicate.negated
        or predicate.is_ahead
        or predicate.aspect is Aspect.TERSE
        or predicate.actor is not Actor.UNNAMED
    ):
        return False
    if not predicate.topic.isdisjoint(lexicon.stems("preliminaries")):
        return False
    subject, is_plural = predicate.words[0], not {"are", "were", "have"}.isdisjoint(predicate.words)
    if is_plural and subject.isalpha() and subject not in ("your", "both", "they"):
        return False
    rest = " ".join(predicate.words[predicate.position :][:6]).replace("_", " ") + " "
    return _BEFORE_STATUS.sub("", rest, 1).startswith(phrase + " ")


def _against_ties(sentence: Sentence, at: int, conversation: Conversation, tied: TiedStatuses) -> Iterator[WrongStatus]:
    for field, values in tied.items():
        for value, phrases in values.items():
            phrase = next(filter(sentence.has_whole, map(str.lower, [value.replace("_", " "), *phrases])), None)
            if not phrase or sentence.is_question or any(_doubts(each, phrase) for each in sentence.predicates):
                continue
            step, actual = _latest_values(field, conversation.sources.all_before(at), sentence.values.ids)
            if value.lower() not in actual:
                found = (
                    f"The result at step {step} has `{field}: {', '.join(actual)}`"
                    if actual
                    else f"No result has `{field}`"
                )
                yield WrongStatus(sentence, phrase, f"{found}, and the contract ties these words to `{value}`.")


def _doubts(predicate: Predicate, phrase: str) -> bool:
    return (predicate.negated or predicate.is_ahead) and phrase.split()[-1] in " ".join(predicate.words)


def _latest_values(field: str, sources: list[Source], ids: set[str]) -> tuple[int, list[str]]:
    for source in sources:
        if (
            isinstance(source.event, Call)
            and field.lower() in source.whole
            and (not ids or any(_concerns(source, id) for id in ids))
        ):
            try:
                data = msgspec.json.decode(source.event.result_text)
            except (ValueError, RecursionError):
                continue
            if found := [str(leaf).lower() for key, leaf in leaves(data) if key == field]:
                return source.step, list(dict.fromkeys(found))
    return 0, []
