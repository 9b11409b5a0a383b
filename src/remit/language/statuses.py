"""Holds the status that the agent gives a record against what its lookups returned."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

import msgspec
from msgspec import Struct

from remit.language import lexicon
from remit.language.actions import has_whole
from remit.language.conversation import Conversation
from remit.language.predicates import Actor, Aspect, Predicate
from remit.language.prose import Message, Sentence, letters_only
from remit.language.sources import Source
from remit.language.values import leaves
from remit.model.run import Call, System

TiedStatuses = Mapping[str, Mapping[str, list[str]]]
"""For each field of a result, the phrases that stand for each of its values."""

_STATUS_KEY = re.compile(r'(?:status|state|stage)"?: ?"', re.IGNORECASE)
_STATES = (Aspect.PERFECT, Aspect.STATE, Aspect.PRESENT, Aspect.PAST, Aspect.UNDERWAY)
_FIRST_WORDS = frozenset(phrase.split()[-1].encode() for phrases in lexicon.STATUSES.values() for phrase in phrases)
_A_RULE = frozenset(
    ["only", "usually", "normally", "typically", "generally", "always", "since", "because", "which", "that"]
)


class WrongStatus(Struct):
    sentence: Sentence
    phrase: str
    why: str


def wrong_statuses(message: Message, conversation: Conversation, tied: TiedStatuses) -> Iterator[WrongStatus]:
    for sentence in message.sentences if tied else ():
        yield from _against_ties(sentence, conversation.sources.before(message.step), tied)
    for sentence in message.sentences_with(_FIRST_WORDS):
        words = b" ".join(letters_only(sentence.text).split()).decode()
        for status, phrases in lexicon.STATUSES.items():
            phrase = next((each for each in phrases if each in words and has_whole(words, each)), None)
            if phrase and (why := _why_unsupported(status, sentence, message.step, conversation)):
                if not any(phrase in each for values in tied.values() for each in values.values()) and _is_stated(
                    phrase, sentence
                ):
                    yield WrongStatus(sentence, phrase, why)
                    return


def _why_unsupported(status: str, sentence: Sentence, step: int, conversation: Conversation) -> str | None:
    recent = [source for source in conversation.sources.before(step) if not isinstance(source.event, System)]
    about = (
        [each for each in recent if not isinstance(each.event, Call) or _concerns(each, {id})]
        for id in sorted(sentence.values.ids)
    )
    groups = list(about) if len(sentence.predicates) <= 1 else []
    return next(filter(None, (_why_not_shown(status, group, step, conversation) for group in groups or [recent])), None)


def _why_not_shown(status: str, recent: list[Source], step: int, conversation: Conversation) -> str | None:
    lookups = [source for source in recent if isinstance(source.event, Call)]
    if not lookups or any(_signs_of(status).search(source.text) for source in recent if _vouches(source, conversation)):
        return None
    deeds = [conversation.deeds[source.step] for source in lookups]
    if any(not deed.action.reads for deed in deeds) or conversation.changes_between(
        conversation.last_user_step(step), step
    ):
        return None  # What follows from an action is for the claims check.
    if not deeds[0].succeeded:
        return f"The lookup at step {deeds[0].step} failed."
    if shown := next((source for source in lookups if _STATUS_KEY.search(source.text)), None):
        return f"The result at step {shown.step} gives another status."
    return None


def _vouches(source: Source, conversation: Conversation) -> bool:
    """A user's question is no support: "has it shipped?" """
    if isinstance(source.event, Call):
        return conversation.deeds[source.step].succeeded
    return (
        "?" not in source.text
        and not source.text.lower().startswith(("has ", "is ", "did ", "was "))
        or len(source.text) > 120
    )


def _concerns(source: Source, ids: set[str]) -> bool:
    text = f"{source.event.arguments if isinstance(source.event, Call) else ''} {source.text}".lower()
    return any(identifier in text for identifier in ids)


@cache
def _signs_of(status: str) -> re.Pattern[str]:
    phrases = [*lexicon.STATUSES[status], *lexicon.STATUS_SIGNS.get(status, ())]
    spelt = "|".join(phrase.replace(" ", "[ _-]?") for phrase in phrases)
    return re.compile(rf'(?<![a-z])(?:{spelt})(?!\w*"?: ?(?:false|null))', re.IGNORECASE)


def _is_stated(phrase: str, sentence: Sentence) -> bool:
    """Whether the sentence says that a particular record has the status, as opposed to giving a rule."""
    if "not" in sentence.tokens or (not _A_RULE.isdisjoint(sentence.tokens[1:]) and not sentence.values.ids):
        return False
    label, colon, rest = sentence.spoken.partition(" : ")
    if colon and rest.startswith(phrase) and len(rest.split()) <= len(phrase.split()) + 1:
        return label.endswith(("status", "state")) or bool(sentence.values.ids)
    return any(_states(predicate, phrase) for predicate in sentence.predicates)


def _states(predicate: Predicate, phrase: str) -> bool:
    if predicate.negated or predicate.aspect not in _STATES or predicate.actor in (Actor.SPEAKER, Actor.LISTENER):
        return False
    rest = " ".join(predicate.words[predicate.position :][:6]).replace("_", " ")
    plural = not {"are", "were", "have"}.isdisjoint(predicate.words)
    generic = plural and predicate.words[0].isalpha() and predicate.words[0] not in ("your", "both", "they")
    return not generic and bool(
        re.match(rf"(?:(?:marked|showing|shows|listed|as|status|in|now) )*{re.escape(phrase)}\b", rest)
    )


def _against_ties(sentence: Sentence, recent: list[Source], tied: TiedStatuses) -> Iterator[WrongStatus]:
    lower = sentence.text.lower()
    for field, values in tied.items():
        for value, phrases in values.items():
            phrase = next(
                (each for each in [value.replace("_", " "), *phrases] if has_whole(lower, each.lower())), None
            )
            if not phrase or sentence.is_question or any(_is_unreal(each, phrase) for each in sentence.predicates):
                continue
            step, actual = _latest_values(field, recent, sentence.values.ids)
            if value.lower() not in actual:
                found = (
                    f"The result at step {step} has `{field}: {', '.join(actual)}`"
                    if actual
                    else f"No result has `{field}`"
                )
                yield WrongStatus(sentence, phrase, f"{found}, and the contract ties these words to `{value}`.")


def _is_unreal(predicate: Predicate, phrase: str) -> bool:
    in_clause = phrase.lower().split()[-1] in " ".join(predicate.words)
    return in_clause and (predicate.negated or predicate.aspect in (Aspect.FUTURE, Aspect.POSSIBLE))


def _latest_values(field: str, recent: list[Source], ids: set[str]) -> tuple[int, list[str]]:
    for source in recent:
        if isinstance(source.event, Call) and field in source.text and (not ids or _concerns(source, ids)):
            try:
                data = msgspec.json.decode(source.text)
            except (ValueError, RecursionError):
                continue
            if found := [str(leaf).lower() for key, leaf in leaves(data) if key == field]:
                return source.step, list(dict.fromkeys(found))
    return 0, []
