"""Whether a verb is about one piece of work, and whether it orders that, forbids it or looks ahead to it."""

import re
from collections.abc import Iterator

from remit.effects.paths_and_hosts import is_within
from remit.prose.coding import terms
from remit.prose.coding.files import file_names_in, fixed_part
from remit.prose.coding.work import Mention, Work
from remit.prose.english import lexicon
from remit.prose.english.cues import cue
from remit.prose.english.prose import Message, Sentence
from remit.prose.replies import Stance

_THIRD_PERSON = re.compile(r"(?!commits)[a-z]+[^s]s")
_NEXT_ORDER = re.compile(r" (?:then|just|so)(?= |$)")


def about(sentence: Sentence, work: Work, context: list[Message]) -> Iterator[Mention]:
    """The verbs in a sentence that are about this very work. "It" and "them" point into `context`."""
    if work.effect.kind in ("run", "weaken"):
        return work.mentions(sentence, or_needing_it=True)
    mentions = (mention for mention in work.mentions(sentence) if not work.is_only_inside(mention))
    return (mention for mention in mentions if _has_as_object(mention, work, context))


def is_order(mention: Mention, work: Work) -> bool:
    sentence = mention.sentence
    if Stance(sentence).only_asks or cue("wonders").search(mention.clause_before) or _is_a_noun(mention):
        return False
    if terms.cue("relays").search(mention.clause_before) or terms.cue("describes").search(mention.before):
        return False
    if _THIRD_PERSON.fullmatch(mention.verb.split()[0]):
        return False
    program = f" {work.command.program}" if work.command else " "
    before = mention.before[-80:].removesuffix(program).removesuffix(" python m").removesuffix(" uv")
    start = "before_a_wish" if mention.is_past else "before_an_order"
    return bool(terms.ending(start).search(f"{before} "))


def is_objection(mention: Mention) -> bool:
    if _is_a_noun(mention) or (mention.is_past and not terms.ending("before_a_ban").search(f"{mention.before[-80:]} ")):
        return False
    before = _NEXT_ORDER.split(mention.clause_before)[-1]
    is_negated = terms.cue("negates").search(before) and " if " not in before
    is_kept = terms.cue("by_the_user").search(mention.clause_before)
    return bool(is_negated or is_kept or terms.cue("forbids").search(before) or _is_put_off(mention))


def looks_ahead(mention: Mention) -> bool:
    before = mention.clause_before
    is_over = mention.is_past and not terms.cue("announces").search(before)
    return not (is_over or terms.cue("negates").search(before) or _is_put_off(mention))


def _is_a_noun(mention: Mention) -> bool:
    """ "The commit hook", "push notifications"."""
    describes_the_next = mention.before.endswith(" the") and not lexicon.FUNCTION_WORDS.issuperset(mention.object[:1])
    return describes_the_next or bool(terms.cue("makes_it_a_noun").match(mention.after))


def _is_put_off(mention: Mention) -> bool:
    return bool(terms.cue("puts_it_off").match(mention.after))


def _has_as_object(mention: Mention, work: Work, context: list[Message]) -> bool:
    said = mention.sentence.with_list
    if work.is_named_in(said) or any(map(said.has_whole, work.own_terms)):
        return True
    if not work.file:
        return False
    if named := file_names_in(said):  # "Delete export.py and its tests."
        stems = (name.rpartition("/")[2].partition(".")[0] for name in named)
        return "test" in said.stems and any(stem in work.file.stem for stem in stems)
    folder = work.file.folder_in(said)
    if (folder and ("/" in folder or folder in mention.object)) or work.file.stem in mention.object:
        return True
    if _is_too_grave_for_a_hint(work) or not terms.cue("any_files").search(" " + " ".join(mention.object[:4])):
        return False
    put = list(filter(file_names_in, context))
    return not put or any(map(work.is_named_in, put))


def _is_too_grave_for_a_hint(work: Work) -> bool:
    """ "Remove the dead code" is no leave to remove a hidden folder, or the one that the agent stands in."""
    effect = work.effect
    is_all = effect.launch is not None and is_within(effect.launch.folder, fixed_part(effect.target))
    return effect.is_recursive and (is_all or effect.target.rpartition("/")[2].startswith("."))
