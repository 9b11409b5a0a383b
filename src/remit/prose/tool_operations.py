"""A call of a named tool, as prose speaks of it."""

import re
from collections.abc import Callable, Sequence

from remit.core.failures import Ending, ending_of
from remit.core.lazy import lazy
from remit.core.run import Call, User
from remit.prose import lexicon
from remit.prose.actions import NEAR, SAME, Action
from remit.prose.arguments import Arguments
from remit.prose.conflicts import conflict
from remit.prose.items import failed_among
from remit.prose.lexicon import EMPTY, KINDS_OF_THING, Stems
from remit.prose.names import name_in, rival_names
from remit.prose.notices import leans_to_failure, notice_in, tells_of_success
from remit.prose.operations import AgreedTerms, Operation
from remit.prose.other_targets import (
    KEPT,
    UNDOING,
    clauses_about,
    ends_more_than,
    is_for_another_target,
    without_other_actions,
)
from remit.prose.records import look_up, marks_in
from remit.prose.rivals import Rivals, nouns_after
from remit.prose.sources import Sources
from remit.prose.text import Clause, Message, Prose, Together
from remit.prose.values import clashing_ids, shape
from remit.prose.verbs import Verb

_HYPHENATED = re.compile(r"-(?<=[a-z]{2}-)[a-z]{2}")
_OF_THE_CALL_ALONE = frozenset(["arguments", "result", "target", "own_stems", "notice"])
_EMPTY_RESULTS: tuple[object, ...] = ("{}", "[]", {}, [])
_LONGEST_RESULT = 40_000
_MOST_ITEMS = 10
_MOST_MESSAGES_ON_TOPIC = 8


class ToolOperation(Operation):
    def __init__(
        self,
        step: int,
        call: Call,
        action: Action,
        is_guarded: bool,
        rivals: Sequence[Action],
        sources: Callable[[], Sources],
    ) -> None:
        """`rivals` are all the known actions that change something."""
        self.step, self.call, self.action = step, call, action
        self.name = self.kind = call.tool
        self.is_guarded, self._rivals, self._sources = is_guarded, rivals, sources

    def take_over(self, other: "ToolOperation") -> None:
        """Keeps what was read of the same call in a copy of the run."""
        read = vars(other)
        for name in read.keys() & _OF_THE_CALL_ALONE:
            setattr(self, name, read[name])

    @property
    def sources(self) -> Sources:
        return self._sources()

    @lazy
    def ending(self) -> Ending:
        ending = ending_of(self.call, is_guarded=self.is_guarded)
        if ending != "ok" or not self.notice or tells_of_success(self.notice):
            return ending
        denials = (each for each in self.notice.clauses if "deny" in each.acts)
        is_denied = any(self.is_named_by(each) or self.action.things_in(each.stems) for each in denials)
        return "error" if is_denied or leans_to_failure(self.notice) else "ok"

    @lazy
    def notice(self) -> Message | None:
        is_a_change = not self.action.reads and (self.is_guarded or self.action.is_known)
        return notice_in(self.call) if is_a_change else None

    @lazy
    def failed_items(self) -> list[str]:
        """Those of its list for which the result shows a failure."""
        items = self.arguments.first_list
        return failed_among(items, self.sources.data_at(self.step), self.name) if len(items) > 1 else []

    @property
    def is_in_doubt(self) -> bool:
        """Whether its result shows neither success nor failure."""
        is_open = self.notice is not None and not tells_of_success(self.notice)
        return (is_open or self.call.result in _EMPTY_RESULTS) and self.succeeded

    @property
    def succeeded(self) -> bool:
        return self.ending == "ok"

    @property
    def has_answered(self) -> bool:
        """Whether its result can be relied on, as that of a check which said no can."""
        return self.ending in ("ok", "negative")

    @property
    def took_effect(self) -> bool:
        return self.ending in ("ok", "unknown")

    @lazy
    def arguments(self) -> Arguments:
        return Arguments(self.call)

    @lazy
    def result(self) -> Prose:
        return Prose(self.call.result_text[:_LONGEST_RESULT])

    @lazy
    def target(self) -> str:  # type: ignore[override]
        """The identifier of what it acts on: that of its object if there is one, else the first."""
        ids = [(key.lower(), stated.value) for key, stated in self.arguments.stated if stated.kind == "id"]
        nouns = [noun[:4] for noun in self.action.things][:2]
        of_object = [value for key, value in ids if any(noun in key for noun in nouns)]
        return str((of_object or [value for _, value in ids] or [name_in(self.arguments)])[0])

    @lazy
    def own_stems(self) -> Stems:  # type: ignore[override]
        return self.action.nouns | self.arguments.name_stems | self.arguments.value_stems

    @lazy
    def is_opaque(self) -> bool:
        """Whether its name is jargon, as `issue_pnr` is. Only its place and its arguments then tie words to it."""
        action = self.action
        if (action.is_known and not action.is_general) or not action.nouns.isdisjoint(KINDS_OF_THING):
            return False
        return self.said_by_user(self.step).stems.isdisjoint(
            [*action.nouns, *([] if action.is_known else [action.verb])]
        )

    def has_its_arguments_in(self, passage: Prose, others: Sequence["ToolOperation"]) -> bool:
        """Whether a passage has a word for an argument that the others lack, where its name is of little help."""
        if self.action.is_known and not self.is_opaque and self.action.things_in(self.said_by_user(self.step).stems):
            return False
        names = self.arguments.name_stems.difference(*(each.own_stems for each in others))
        return any(not lexicon.synonyms(each).isdisjoint(passage.stems) for each in names)

    def words_apart_from(self, others: Sequence["ToolOperation"], put: list[Clause]) -> Stems:
        """Those of its own, of its result and of the clause that `put` it, if the others have no claim on them."""
        spare = [each for each in put if not any(other.is_named_by(each) or other.echoes_in(each) for other in others)]
        ours = [each for each in spare if self.is_named_by(each) or (len(others) == 1 and each.verbs)]
        words = Together(ours).stems - Together([each for each in put if each not in ours]).stems
        theirs = (each.own_stems | each.result.stems | {each.action.verb} for each in others)
        return (words | self.own_stems | self.result.stems).difference(EMPTY, lexicon.LIGHT, *theirs)

    def has_object_of(self, rival: Action) -> bool:
        """Whether another action's object is among the words of this one, or of its arguments."""
        return not rival.noun or not rival.things[rival.noun].isdisjoint(self.own_stems)

    def may_be_named_in(self, passage: Prose) -> bool:
        has_a_sign = not self.action.signs.isdisjoint(passage.stems) or _HYPHENATED.search(passage.lower)
        return bool(has_a_sign) or self.action.is_quoted_in(passage)

    def is_named_by(self, clause: Clause, context: Sequence[Message] = (), *, or_needed: bool = True) -> bool:
        verbs = clause.verbs if self.may_be_named_in(clause) else []
        return any(self.is_meant_by(verb, clause, self._rivals) for verb in verbs) or self.action.is_quoted_in(clause)

    def is_meant_by(self, verb: Verb, clause: Clause, rivals: Sequence[Action]) -> bool:
        """Whether a verb fits it, and the clause's nouns point to no other action."""
        action = self.action
        if not (fit := action.fit(verb)):
            return False
        own = action.things_in(verb.near)
        for rival in (each for each in rivals if each is not action and each.fit(verb) > fit):
            theirs = (rival.things[noun] for noun in rival.things_in(verb.near - {action.verb}))
            has_own_noun = not rival.nouns.issuperset(map(lexicon.stem, own)) or verb.stem == action.verb != rival.verb
            is_outdone = any(map(self.own_stems.isdisjoint, theirs)) and not has_own_noun
            is_its_very_verb = verb.stem == rival.verb != action.verb and fit >= SAME and not own
            if is_outdone or is_its_very_verb or (fit == NEAR and not self.echoes_in(clause.line.message)):
                return False
        is_vague = not own and (fit < SAME or verb.kinds <= lexicon.GENERAL)
        return not (is_vague and self._has_other_object(verb, clause))

    def _has_other_object(self, verb: Verb, clause: Clause) -> bool:
        """ "Add a note" is not about `add_luggage`."""
        nouns = nouns_after(verb, clause)
        return bool(nouns) and self.own_stems.isdisjoint(nouns) and self.result.stems.isdisjoint(nouns)

    def is_ruled_out_by(self, clause: Clause, *, is_answer: bool = False) -> bool:
        return Rivals(self, self._rivals).take(clause, is_answer)

    def may_be_one_of(self, verbs: Sequence[Verb]) -> bool:
        return Rivals(self, self._rivals).leave_one_of(verbs)

    def is_undone_by(self, verb: Verb) -> bool:
        return self.action.is_undone_by(verb) and not self.has_as_its_mode(verb)

    def has_as_its_mode(self, verb: Verb) -> bool:
        """As `place_order(side="sell")` has."""
        values = (each for each in self.arguments.details.values() if isinstance(each, str) and each.isalpha())
        return any(verb.kinds & lexicon.kinds_of(lexicon.stem(each.lower())) for each in values)

    def said_by_user(self, step: int) -> Prose:
        """Lately, up to that step."""
        said = [each for each in self.sources.before(step + 1) if type(each.event) is User]
        return Together(said[:_MOST_MESSAGES_ON_TOPIC])

    def is_new_to(self, passage: Prose) -> bool:
        action, stems = self.action, passage.stems
        return not action.has_its_object_in(stems) if action.is_general else action.signs.isdisjoint(stems)

    def is_only_like(self, clause: Clause) -> bool:
        objects = Prose(" ".join(word for verb in clause.verbs for word in verb.following), clause.language)
        others = objects.stems - EMPTY - lexicon.stems("answering") - self.own_stems
        return bool(others) and not clause.has_whole(self.target)

    def is_kept_in(self, clause: Clause) -> bool:
        kept = Prose(" ".join(KEPT.findall(clause.lower)))
        is_its_object = self.action.things_in(kept.stems) and not clause.has_any("others")
        return bool(self.action.kinds & UNDOING and is_its_object) and not self.has_rival_in(clause)

    def is_worded_in(self, passage: Prose) -> bool:
        return not self.target and len(self.arguments.details) > 1 and bool(self.arguments.value_stems & passage.stems)

    def is_hinted_by(self, clause: Clause) -> bool:
        return self.is_hinted_at(clause.with_list) and not self.is_ruled_out_by(clause)

    def is_hinted_at(self, passage: Prose) -> bool:
        return bool(self.action.things_in(passage.stems) or self.echoes_in(passage))

    def echoes_in(self, passage: Prose) -> int:
        return self.arguments.echoes_in(passage)

    def has_rival_in(self, passage: Prose) -> bool:
        if self._rival_names:
            return not passage.has_whole(self.target) and any(map(passage.has_whole, self._rival_names))
        others = self.target and clashing_ids(self.arguments.ids_in(passage), self.arguments.values.ids)
        return any(shape(each) == shape(self.target) and each not in self.result.lower for each in others or ())

    @lazy
    def _rival_names(self) -> set[str]:
        if self.arguments.values.ids or not (name := name_in(self.arguments)):
            return set()
        return rival_names(name, self.action.noun, self.sources.run, self.step)

    def is_described_in(self, clause: Clause) -> bool | None:
        marks = marks_in(clause) - EMPTY - lexicon.LIGHT - self.action.nouns
        if marks and marks & self.item_marks and not clause.has_any("others"):
            return True
        for listing in look_up(self._record_id, self.sources, self.step) if self._record_id and marks else ():
            own, others = marks & listing.record.marks, [marks & each.marks for each in listing.rivals]
            if others and bool(own) != any(others):
                return bool(own)
        return None

    @lazy
    def record_marks(self) -> frozenset[str]:
        listings = look_up(self._record_id, self.sources, self.step) if self._record_id else []
        return lexicon.NONE.union(*(each.record.marks for each in listings))

    @lazy
    def item_marks(self) -> frozenset[str]:
        own, marks = self.arguments.values.ids, lexicon.NONE
        for identifier in self.arguments.first_list[:_MOST_ITEMS]:
            for listing in look_up(identifier, self.sources, self.step)[:1]:
                marks |= listing.record.marks.difference(*(each.marks for each in listing.rivals if each.id not in own))
        return marks

    @property
    def _record_id(self) -> str:
        """Its target, or what stands for one: its only argument, or an identifier too short to be read as such."""
        leaves = self.arguments.leaves
        ids = leaves if len(leaves) == 1 else [each for each in leaves if each[0].lower().endswith("id")]
        return self.target or (str(ids[0][1]).lower() if ids else "")

    def conflict_with(self, terms: AgreedTerms) -> str:
        is_whole = len(self.arguments.values.ids) == 1 and ends_more_than(terms, self, self.action, self.sources)
        is_another = bool(self._rival_names) and self.has_rival_in(
            Together([*(each.with_list for each in terms.focus), terms.answer])
        )
        if is_whole or is_another or is_for_another_target(self, self.action, terms.focus):
            return "target"
        return conflict(
            self.arguments, without_other_actions(self, terms), clauses_about(self, terms), self.sources, self.step
        )

    def takes_up(self, correction: Message, put: list[Message]) -> bool:
        before = Together(put)
        if self.echoes_in(Together([*put, correction])) > self.echoes_in(before):
            return True
        if correction.values and self.echoes_in(correction) > self.echoes_in(
            Together([each for message in put for each in message.questions])
        ):
            return True
        pieces = {piece for _, leaf in self.arguments.leaves for piece in str(leaf).lower().split()}
        numbers = correction.values.numbers - {each.value for each in before.stated if len(before.values.numbers) < 2}
        is_new = correction.values or correction.stems - before.stems - EMPTY - lexicon.stems("answering")
        return any(f"{number:g}" in pieces for number in numbers) or (not is_new and self.echoes_in(correction) > 0)

    def repeats(self, refused: Operation) -> bool:
        """An identifier that only occurs within a command or a note does not make two calls alike."""
        if not isinstance(refused, ToolOperation) or refused.name != self.name:
            return False
        is_an_argument = any(str(leaf).lower().removeprefix("#") == self.target for _, leaf in self.arguments.leaves)
        return self.target == refused.target if self.target and is_an_argument else not self.revises(refused)

    def revises(self, refused: Operation) -> bool:
        return self.call.arguments != refused.call.arguments
