"""Whether the verbs of a clause are for some other tool than the one that was called."""

from collections.abc import Sequence
from typing import Protocol

from remit.prose import lexicon
from remit.prose.actions import SAME, Action
from remit.prose.lexicon import EMPTY, FOLLOWING_ON, GENERAL, KINDS_OF_NOUN, KINDS_OF_THING, LIGHT, READING
from remit.prose.text import Clause, Message, Prose, Together
from remit.prose.verbs import Verb

_PRONOUNS = (["it"], ["that"], ["them"], ["this"], ["both"], ["me"])
_LONGEST_OBJECT = 4


class _Call(Protocol):
    """What is needed of a `ToolOperation`."""

    action: Action

    @property
    def target(self) -> str: ...
    @property
    def own_stems(self) -> frozenset[str]: ...
    @property
    def record_marks(self) -> frozenset[str]: ...
    @property
    def is_opaque(self) -> bool: ...
    def echoes_in(self, passage: Prose) -> int: ...
    def is_hinted_at(self, passage: Prose) -> bool: ...
    def has_as_its_mode(self, verb: Verb) -> bool: ...
    def has_object_of(self, rival: Action) -> bool: ...
    def said_by_user(self, step: int) -> Prose: ...


class Rivals:
    """The other known actions that change something, as they compete with one call for each verb."""

    def __init__(self, operation: _Call, actions: Sequence[Action]) -> None:
        self._operation, self._action = operation, operation.action
        self._others = [each for each in actions if each is not operation.action]

    def take(self, clause: Clause, is_answer: bool) -> bool:
        """Whether none of its verbs can be for the call."""
        is_of_others = bool(clause.verbs) and all(self._take(verb, clause, is_answer) for verb in clause.verbs)
        return is_of_others and not self._is_added_in(clause)

    def leave_one_of(self, verbs: Sequence[Verb]) -> bool:
        operation, action = self._operation, self._action
        for verb in verbs if len(verbs) > 1 else ():
            fit = action.fit(verb)
            if action.is_undone_by(verb) or any(each.fit(verb) >= max(SAME, fit + 1) for each in self._others):
                continue
            is_loose = verb.kinds.isdisjoint(FOLLOWING_ON | READING)
            if fit or is_loose or not (operation.own_stems | operation.record_marks).isdisjoint(verb.near - EMPTY):
                return True
        return False

    def _is_added_in(self, clause: Clause) -> bool:
        """One half of "book it and put the $65 on your Visa" has no known verb, and may be about anything."""
        operation = self._operation
        first, joint, last = clause.lower.rpartition(" and ")
        halves = [Prose(each, clause.language) for each in (first, last) if joint]
        return any(
            self._action.things_in(half.stems) or operation.echoes_in(half) > half.has_whole(operation.target)
            for half in halves
            if not any(verb.stem in half.stems for verb in clause.verbs)
        )

    def _take(self, verb: Verb, clause: Clause, is_answer: bool) -> bool:
        operation, action, message = self._operation, self._action, clause.line.message
        is_to_obtain = verb.stem == "get" and verb.following[:1] in (["me"], ["us"], ["you"]) and action.arranges
        if is_to_obtain or operation.has_as_its_mode(verb):
            return False
        if action.is_undone_by(verb) or (verb.kinds <= READING and not is_answer):
            return True
        if verb.stem in lexicon.stems("rehearsals") and not action.only_rehearses:
            return True
        fitting = [each for each in self._others if each.fit(verb) >= SAME]
        if (operation.is_opaque or not action.is_known) and self._is_the_topic(message, verb, fitting):
            return False
        is_loose = is_answer or verb.stem.partition("_")[0] in LIGHT  # "Shall I set that up?"
        is_bare = is_loose and verb.following[:1] in _PRONOUNS
        named = (each for each in fitting if not is_bare or verb.stem == each.verb or each.things_in(verb.near))
        if any(self._wins(each, verb) and not self._is_far_off(each, verb, message) for each in named):
            return True
        if is_loose or operation.is_hinted_at(message) or (action.fit(verb) and not action.is_general):
            return False
        # Agents offer what they have a tool for: "Sell?" is about `execute_trade`, if none sells.
        if action.is_general and message.speaker == "agent" and not fitting and action.fit(verb) < SAME:
            return False
        return verb.is_specific or bool(nouns_after(verb, clause))

    def _is_the_topic(self, message: Message, verb: Verb, fitting: list[Action]) -> bool:
        """Whether the user may have spoken of the call, and has not of what the tools that have this verb act on."""
        operation, action = self._operation, self._action
        stems = operation.said_by_user(message.step).stems | verb.near
        is_spoken_of = operation.is_opaque or action.verb in stems or not action.nouns.isdisjoint(stems)
        return is_spoken_of and not any(each.has_its_object_in(stems) for each in fitting)

    def _wins(self, rival: Action, verb: Verb) -> bool:
        action = self._action
        near = verb.near - {verb.stem} if action.arranges else verb.near
        if rival.has_its_object_in(near) and not self._operation.has_object_of(rival):
            return True
        if action.arranges and rival.arranges:
            return False
        is_general = rival.is_general or verb.kinds <= GENERAL
        return not action.fit(verb) and (not is_general or bool(rival.things_in(verb.near)))

    def _is_far_off(self, rival: Action, verb: Verb, message: Message) -> bool:
        """ "Shall I book it?" is not about `book_hall`, if all the talk is of a plumber."""
        if message.speaker == "user" or (verb.stem == rival.verb and not rival.arranges):
            return False
        operation, action = self._operation, self._action
        said = Together([operation.said_by_user(message.step), message])
        has_its_values = operation.echoes_in(message) or operation.echoes_in(said) > said.has_whole(operation.target)
        if not (has_its_values and action.things_in(said.stems - {verb.stem})):
            return False
        # `make_reservation` has no object to miss, so it only gives way to a tool whose own verb says little.
        is_vague = lexicon.stem(rival.noun) in KINDS_OF_NOUN and (action.is_general or not action.is_known)
        return is_vague or not rival.has_its_object_in(said.stems)


def nouns_after(verb: Verb, clause: Clause) -> set[str]:
    return KINDS_OF_THING.keys() & map(clause.language.stem, verb.following[:_LONGEST_OBJECT])
