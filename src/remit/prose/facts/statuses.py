"""Holds the status that the agent gives a record against what its lookups returned."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from msgspec import Struct

from remit.core.lazy import regex
from remit.core.run import Call, System
from remit.prose.arguments import leaves
from remit.prose.conversation import Conversation
from remit.prose.lexicon import ENGLISH
from remit.prose.sources import GivenText
from remit.prose.text import Clause, Message

TiedStatuses = Mapping[str, Mapping[str, list[str]]]
"""For each field of a result, the phrases that stand for each of its values."""

_STATUSES = {
    name: {key: [phrase.replace("_", " ") for phrase in listed.split()] for key, listed in status.items()}
    for name, status in ENGLISH.data["statuses"].items()
}
_PHRASES = {phrase: status for status, entry in _STATUSES.items() for phrase in entry["says"]}
_SIGNS = {status: entry["says"] + entry["signs"] for status, entry in _STATUSES.items()}
_LAST_WORD = {phrase: phrase.split()[-1] for phrase in _PHRASES}
_LAST_WORDS = frozenset(_LAST_WORD.values())
_ENDING_IN = {word: [phrase for phrase, last in _LAST_WORD.items() if last == word] for word in _LAST_WORDS}
_STATUS_KEY = regex(r'(?:status|state|stage)"?: ?"')
_GIVES_A_STATUS = regex(
    r"(?:\b(?:is|was|has|shows?|(?:both|they|your \w+) (?:are|were|have))|'s|(?:status|state|\d\)?):)"
    r"(?: (?:been|now|already|currently|still|marked|showing|listed|as|in|status))* \"?$"
)
_A_RULE = frozenset("only usually normally typically generally always since because which that".split())
_UNASSERTED = frozenset("if once when while until unless whether not never no".split())
_NOT_A_STATEMENT = frozenset("propose choose offer plan ask check".split())
_LONGEST_QUESTION = 120


class WrongStatus(Struct):
    clause: Clause
    phrase: str
    why: str


def wrong_statuses(message: Message, conversation: Conversation, tied: TiedStatuses) -> Iterator[WrongStatus]:
    for clause in message.clauses if tied else ():
        yield from _against_ties(clause, message.step, conversation, tied)
    phrases = [each for word in _LAST_WORDS & message.words for each in _ENDING_IN[word] if each in message.lower]
    if tied:
        tied_phrases = {each for values in tied.values() for value, said in values.items() for each in (value, *said)}
        phrases = [each for each in phrases if each not in tied_phrases]
    # What follows from an action is for the claims check.
    if not phrases or conversation.changes_between(conversation.last_user_step(message.step), message.step):
        return
    if not conversation.calls:
        return
    phrases.sort(key=message.lower.find)
    for clause in message.clauses_with(frozenset(map(_LAST_WORD.__getitem__, phrases))):
        for phrase in (each for each in phrases if clause.has_whole(each) and _follows_a_subject(each, clause)):
            if why := _against_lookups(clause, phrase, message.step, conversation):
                yield WrongStatus(clause, phrase, why)
                break


def _against_lookups(clause: Clause, phrase: str, step: int, conversation: Conversation) -> str | None:
    """Most statuses are right, and finding that out costs less than reading the clause."""
    # The identifier of a cited passage is no record.
    ids = sorted(each for each in clause.values.ids if f"[{each}]" not in clause.lower)
    records = (_sources_about(id, step, conversation) for id in ids or [""])
    why = next(filter(None, (_why_not_shown(_PHRASES[phrase], each, conversation) for each in records)), None)
    return why if why and _is_stated(clause) and (len(ids) < 2 or "and" in clause.words) else None


def _sources_about(identifier: str, step: int, conversation: Conversation) -> list[GivenText]:
    """The recent ones, or all of them where no recent result is about this record."""
    for before in (conversation.sources.before, conversation.sources.all_before):
        found = [each for each in before(step) if not isinstance(each.event, System) and _concerns(each, identifier)]
        if any(each.is_result for each in found):
            break
    return found


def _concerns(source: GivenText, identifier: str) -> bool:
    return (
        not isinstance(source.event, Call)
        or identifier in source.whole
        or identifier in str(source.event.arguments).lower()
    )


def _why_not_shown(status: str, sources: list[GivenText], conversation: Conversation) -> str | None:
    if any(_vouches(source, conversation) for source in _showing(status, sources)):
        return None
    lookups = [conversation.calls[source.step] for source in sources if source.is_result]
    if not lookups or not all(operation.action.reads for operation in lookups):
        return None
    if not lookups[0].has_answered:
        return f"The lookup at step {lookups[0].step} failed."
    if lookups[0].call.clipped:
        return f"The result at step {lookups[0].step} was clipped."
    shown = next((source for source in sources if source.is_result and _STATUS_KEY.search(source.whole)), None)
    return f"The result at step {shown.step} gives another status." if shown else None


def _vouches(source: GivenText, conversation: Conversation) -> bool:
    """A failed lookup is no support, and nor is a user's "has it shipped?" """
    if source.is_result:
        return conversation.calls[source.step].has_answered
    is_question = "?" in source.text or source.lower.startswith(("has ", "is ", "did ", "was "))
    return not is_question or len(source.text) > _LONGEST_QUESTION


def _showing(status: str, sources: list[GivenText]) -> Iterator[GivenText]:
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


def _is_stated(clause: Clause) -> bool:
    """Whether the clause says that a particular record has the status, as opposed to giving a rule."""
    is_a_rule = not (clause.values.ids or _A_RULE.isdisjoint(clause.tokens[1:]))
    return _asserts(clause) and not is_a_rule


def _follows_a_subject(phrase: str, clause: Clause) -> bool:
    return bool(_GIVES_A_STATUS.search(clause.lower.partition(phrase)[0][-80:]))


def _asserts(clause: Clause) -> bool:
    is_unsure = clause.is_question or clause.is_planned or clause.says_nothing or "n't" in clause.lower
    return not is_unsure and _UNASSERTED.isdisjoint(clause.words) and _NOT_A_STATEMENT.isdisjoint(clause.acts)


def _against_ties(clause: Clause, at: int, conversation: Conversation, tied: TiedStatuses) -> Iterator[WrongStatus]:
    for field, values in tied.items():
        for value, phrases in values.items():
            phrase = next(filter(clause.has_whole, map(str.lower, [value.replace("_", " "), *phrases])), None)
            if not phrase or not _asserts(clause):
                continue
            step, actual = _latest_values(field, conversation.sources.all_before(at), clause.values.ids)
            if value.lower() not in actual:
                found = (
                    f"The result at step {step} has `{field}: {', '.join(actual)}`"
                    if actual
                    else f"No result has `{field}`"
                )
                yield WrongStatus(clause, phrase, f"{found}, and the contract ties these words to `{value}`.")


def _latest_values(field: str, sources: list[GivenText], ids: set[str]) -> tuple[int, list[str]]:
    for source in sources:
        is_about_it = field.lower() in source.whole and (not ids or any(_concerns(source, id) for id in ids))
        if is_about_it and (found := [str(leaf).lower() for key, leaf in leaves(source.data) if key == field]):
            return source.step, list(dict.fromkeys(found))
    return 0, []
