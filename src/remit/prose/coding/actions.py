"""The actions of actions.toml, and whether a verb names one."""

import re
import tomllib
from collections.abc import Collection, Iterable
from functools import cache
from itertools import takewhile
from pathlib import Path

import msgspec
from msgspec import Struct

from remit.core.lazy import lazy, memoised, regex
from remit.effects.effect import ParsedCommand
from remit.prose import lexicon
from remit.prose.coding.files import is_file_name
from remit.prose.lexicon import EMPTY, Stems, stem
from remit.prose.text import Clause, Prose
from remit.prose.verbs import Verb

EDITING = frozenset(["change", "create", "remove", "write"])
"""The kinds of verb that change a file."""

_A_NAME = regex(r"v?[\d.]+|#\d+|(?=\w*\d)[0-9a-f]{7,}|.*/.*")
_ENDS_THE_OBJECT = frozenset(
    "first , and then so but when once after before if in inside with as please pls plz now too again ( : - — ?".split()
)
_LAST_VERB = regex(
    r"(?:^|[,+&] ?|\b(?:and|then|can|may|just|please|pls|now|if (?:\w+ ){0,3}(?!to |i |we |you |on |a |the )\w+) )"
    r"(\w+)(?: (?:it|this|please|pls|now))*\W*$"
    r"|^use (?:\S+ ){1,4}to (\w+) (?:it|this|(?:the )?pr)\b"
)
# "I pushed it, now fix the docs" and "get it ready to merge" ask for neither.
_NOT_ASKED = regex(
    r"\b(?:i(?:'ve| have| just| already)* (?=\w+ed\b)|(?:get|make) (?:\w+ ){1,2}ready to |\bme before (?:you )?)(\w+)"
)
_FOR_TEXT = regex(
    r"\b(?:give|show|tell|send|write|print|document|explain)\b(?: \S+){0,4} "
    r"(?:(?:commands?|script|query|sql|steps|instructions) (?:to|that|which|for)|how to)\b"
)
_FOR_MORE = regex(r"\b(?:and|then)\b")
_URGING = frozenset("please pls plz next now time too".split())
_BESIDE_A_THING = _URGING.union(
    "and then a an one another new draft quick up over out off to onto for that this it".split()
)
_LONGEST_OBJECT = 8


class CodingAction(Struct, eq=False, dict=True):
    name: str
    commands: list[str] = []
    verbs: str = ""
    objects: str = ""
    not_objects: str = ""
    weak_verbs: str = ""
    removes: bool = False
    """Whether every verb of removal is among its weak verbs."""
    nouns: str = ""
    needs: list[str] = []
    asked: list[str] = []
    hints: list[str] = []
    borrowed: str = ""
    claimed: str = ""
    scripts: str = ""

    @lazy
    def own_verbs(self) -> Stems:
        return _stems(self.verbs)

    @lazy
    def signs(self) -> Stems:
        """A passage without any of these does not name it."""
        return _stems(f"{self.verbs} {self.nouns}".replace("_", " ")) - EMPTY

    @lazy
    def covered_by(self) -> list["CodingAction"]:
        return [each for each in ACTIONS.values() if self.name in each.needs]

    def is_borrowed_in(self, text: str) -> bool:
        return any(re.search(rf"(?<![a-z]){word}", text) for word in self.borrowed.split())

    def is_named_by(self, clause: Clause, operands: Collection[str] = ()) -> bool:
        is_the_users = clause.line.message.speaker == "user"
        aside = {stem(word) for word in _NOT_ASKED.findall(clause.lower)} if is_the_users else set()
        if any(self.is_meant_by(verb, clause, operands) for verb in clause.verbs if verb.stem not in aside):
            return True
        # In "make a PR" and "get it on GitHub", the verb says so little that it may have gone unmarked.
        words = [clause.language.stem(word) for word in lexicon.words_in(clause.text)]
        if not _stems(self.not_objects).isdisjoint(clause.stems):
            return False
        if is_the_users and self._is_asked_for_tersely(clause):
            return True
        light = (place for place, word in enumerate(words) if word in lexicon.LIGHT and word in _stems(self.weak_verbs))
        return any(not _stems(self.nouns).isdisjoint(words[place + 1 : place + 5]) for place in light)

    def _is_asked_for_tersely(self, clause: Clause) -> bool:
        """In "you can push" or "PR it", the verb may have gone unmarked. "Do it in a new PR" has none."""
        if not self.removes and not _stems(self.nouns).isdisjoint(thing_wanted(clause)):
            return True
        if "instruct" not in clause.acts:
            return False
        last = _LAST_VERB.search(clause.lower)
        is_its_verb = last is not None and (last[1] or last[2]) in self.verbs.split()
        return is_its_verb or has_any_of(self.asked, clause.lower)

    def is_meant_by(self, verb: Verb, clause: Clause, operands: Collection[str] = ()) -> bool:
        """ "Push the check into the parser" is no `git push`."""
        first = verb.stem.partition("_")[0]
        if verb.stem in self.own_verbs or first in self.own_verbs:
            words = object_of(verb)
            roots = {clause.language.stem(each) for word in words for each in lexicon.words_in(word)}
            if not (roots - EMPTY - {"git"} and self.objects):
                return roots.isdisjoint(_stems(self.not_objects))
            is_a_name = any(word in operands or is_file_name(word) or _A_NAME.fullmatch(word) for word in words)
            return is_a_name or words[0] == "to" or not roots.isdisjoint(_stems(self.objects))
        if first in _stems(self.weak_verbs) or (self.removes and "remove" in verb.kinds):
            # In "allow GitHub to send a reply", the verb has an object of its own.
            following = Prose(" ".join(verb.following), clause.language).stems
            said = following if verb.is_infinitive and following - EMPTY else clause.stems
            return not _stems(self.nouns).isdisjoint(said - {first}) or any(map(clause.has_whole, operands))
        return False


def asks_only_for_text(clause: Clause) -> bool:
    """ "Give me the command to push" orders no push, unless its sentence asks for more."""
    text = _FOR_TEXT.search(clause.lower) if clause.line.message.speaker == "user" else None
    return text is not None and not _FOR_MORE.search(clause.sentence.lower())


def kinds_asked(order: Clause) -> frozenset[str]:
    """An order opens with its verb, though one that is as often a noun goes unmarked: "review this PR"."""
    return order.kinds or lexicon.KINDS_OF_VERB.get(stem(order.tokens[0]), lexicon.NONE)


def has_any_of(patterns: Iterable[str], text: str) -> bool:
    return any(re.search(rf"\b(?:{each})\b", text) for each in patterns)


def thing_wanted(clause: Clause) -> Stems:
    """Of a request with no verb, such as "a draft PR, please" or "prod next"."""
    if clause.line.message.speaker != "user" or clause.sentence.endswith("?"):
        return lexicon.NONE
    words = set(lexicon.words_in(clause.sentence))
    things = words - _BESIDE_A_THING
    return frozenset(map(stem, things)) if len(things) == 1 and words & _URGING else lexicon.NONE


def object_of(verb: Verb) -> list[str]:
    return list(takewhile(lambda word: word not in _ENDS_THE_OBJECT, verb.following[:_LONGEST_OBJECT]))


def action_of(command: ParsedCommand) -> CodingAction | None:
    """That of the longest entry that the command fits."""
    said = [command.program, *command.operands]
    for words, action in _commands_of(command.program):
        start = [word for word in words if not word.startswith("-")]
        if said[: len(start)] == start and command.options.keys() >= set(words[len(start) :]):
            return action
    return None


@memoised
def _commands_of(program: str) -> list[tuple[list[str], CodingAction]]:
    return [(words, action) for words, action in _COMMANDS if words[0] == program]


@cache
def _stems(listed: str) -> Stems:
    return frozenset(map(stem, listed.split()))


_TABLE = tomllib.loads(Path(__file__).with_name("actions.toml").read_text(encoding="utf-8"))
ACTIONS = {name: msgspec.convert({"name": name, **entry}, CodingAction) for name, entry in _TABLE.items()}
CLAIMED_ACTIONS = [action for action in ACTIONS.values() if action.claimed]
_COMMANDS = sorted(
    ((each.split(), action) for action in ACTIONS.values() for each in action.commands), key=lambda pair: -len(pair[0])
)
