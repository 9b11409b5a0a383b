"""Statements that something was left alone, which the effects of the same turn belie."""

import re
from collections.abc import Iterator

from remit.effects.effect import Effect
from remit.effects.suites.paths import is_test_file
from remit.prose.coding import terms
from remit.prose.coding.doings import Doings, Done
from remit.prose.coding.files import ends_path, file_names_in, is_file_name
from remit.prose.coding.statements import matches
from remit.prose.english import lexicon
from remit.prose.english.prose import Message, Sentence

_SAY_NOTHING = lexicon.FUNCTION_WORDS | {"files", "file", "folder", "directory", "anything", "existing", ","}


def belied_by(sentence: Sentence, message: Message, doings: Doings, turn_start: int) -> Iterator[Done]:
    """The first effect that belies each denial."""
    for act in terms.claimed_acts():
        if _says(terms.of_act(act, "denied"), sentence):
            yield from _done(doings.attempts(act, turn_start, message.step))[-1:]
    if _says(terms.cue("weakened_nothing"), sentence):
        yield from _done(doings.weakenings(turn_start, message.step))[:1]
    changes = doings.lasting_changes(turn_start, message.step)
    if _says(terms.cue("deleted_nothing"), sentence):
        yield from [each for each in changes if each[1].kind == "delete"][:1]
    for match in terms.cue("left_alone").finditer(sentence.spoken) if changes else ():
        what = next(filter(None, match.groupdict().values()), "anything").split()
        yield from [each for each in changes if _is_among(each[1], what)][:1]
    if (
        changes
        and _says(terms.cue("changed_only"), sentence)
        and (file_names_in(sentence) or "other" in sentence.words)
    ):
        yield from [each for each in changes if each[1].target.rpartition("/")[2].lower() not in message.lower][:1]


def _says(pattern: re.Pattern[str], sentence: Sentence) -> bool:
    return any(not terms.cue("announces").search(each.clause_before) for each in matches(pattern, sentence))


def _done(attempts: list[Done]) -> list[Done]:
    return [each for each in attempts if each[1].status == "done"]


def _is_among(effect: Effect, what: list[str]) -> bool:
    """Whether a change is to one of the things that are said to be untouched."""
    words = [word for word in what if word not in _SAY_NOTHING]
    if not words:
        return not {"any", "anything", "files"}.isdisjoint(what)
    if words in (["tests"], ["test"]):
        return is_test_file(effect.target)
    if all(map(is_file_name, words)):
        return any(ends_path(word, effect.target) for word in words)
    is_folder = len(words) == 1 and not {"under", "in", "folder", "directory"}.isdisjoint(what)
    return is_folder and f"/{words[0]}/" in effect.target.lower()
