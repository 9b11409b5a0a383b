"""Whether a call that succeeded backs a verb that is told as done."""

from collections.abc import Sequence

from remit.core.lazy import regex
from remit.prose.actions import SAME, Action
from remit.prose.claims.news import Situation
from remit.prose.lexicon import FOLLOWING_ON, GENERAL, NONE, kinds_of, stem
from remit.prose.sources import numbers_in
from remit.prose.text import Clause
from remit.prose.tool_operations import ToolOperation
from remit.prose.verbs import Verb

_ENTRY = regex(r'(?:type|kind)": ?"([a-z]{4,12})"|(?:amount|difference|total)": ?(-)[0-9]|difference": ?[1-9]')
"""In a record: a transaction of some type, money going back, or more to pay."""
_MONEY = frozenset(["pay", "refund"])
_LONGEST_NOTICE = 300


class Backing:
    def __init__(self, verb: Verb, clause: Clause, named: list[Action], now: Situation) -> None:
        """`named` are the actions that the verb fits best."""
        self._verb, self._clause, self._named, self._now = verb, clause, named, now

    def is_given_by(self, operation: ToolOperation, actions: Sequence[Action]) -> bool:
        """A call backs its own action, what its result announces, and what is only another way to tell it."""
        verb, named, now = self._verb, self._named, self._now
        action, is_recent = operation.action, now.is_recent(operation)
        if action in named or action.only_rehearses:
            return action in named
        if operation.is_opaque and not any(each.is_object_of(verb) for each in named):
            return not self.is_a_sum_out_of_nowhere
        if self.comes_with(operation):
            return True
        if is_recent and self._is_in_its_notice(operation):
            return True
        return self._is_another_way_to_tell(operation, actions) or (is_recent and now.was_put_as(operation, verb))

    def _is_another_way_to_tell(self, operation: ToolOperation, actions: Sequence[Action]) -> bool:
        verb, clause, named = self._verb, self._clause, self._named
        action, is_recent = operation.action, self._now.is_recent(operation)
        if self._spells_out_another(operation):
            return False
        if is_recent and (self._has_its_details(operation) or self._can_only_be_its_report(operation)):
            return True
        fit = action.fit(verb)
        near = verb.near - {verb.stem} if fit >= SAME else verb.near
        is_of_another = all(each.has_its_object_in(near) and not operation.has_object_of(each) for each in named)
        if action.is_general and not (is_recent or operation.own_stems & clause.stems):
            is_of_another = is_of_another or any(each.things_in(verb.near) for each in actions)
        if fit:
            return not is_of_another or (action.has_its_object_in(verb.near) and fit >= SAME)
        if not is_recent or is_of_another or clause.has_any("first_person") or any(map(action.fit, clause.verbs)):
            return False
        has_its_values = operation.echoes_in(clause) > clause.has_whole(operation.target)
        return has_its_values or action.has_its_object_in(verb.near) or not clause.has_any("news")

    @property
    def is_a_sum_out_of_nowhere(self) -> bool:
        """ "I have also refunded $25", and no call of this turn or earlier has that verb or that amount."""
        verb, clause, successes = self._verb, self._clause, self._now.successes
        if not (verb.is_specific and clause.has_any("first_person") and len(clause.verbs) == 1):
            return False
        amounts = {round(each * 100) for each in clause.values.amounts}
        shown = (f"{each.call.arguments} {each.result.text}" for each in successes)
        is_known = any(verb.stem in each.result.stems for each in successes)
        return bool(amounts) and not is_known and all(amounts.isdisjoint(numbers_in(each)) for each in shown)

    def comes_with(self, operation: ToolOperation) -> bool:
        """A new status comes with any call, and a charge or a refund with one that says how to pay, or shows it."""
        if self._verb.kinds <= GENERAL and "status" in self._clause.words and self._now.is_recent(operation):
            return not self._clause.has_any("first_person")
        if not (following := self._verb.kinds & FOLLOWING_ON):
            return False
        is_of_money = following & _MONEY and not self._clause.has_any("first_person")
        if is_of_money and "payment" in operation.arguments.name_stems:
            return True
        entries = _ENTRY.findall(operation.result.lower)
        words = {word or ("refund" if is_negative else "pay") for word, is_negative in entries}
        return not following.isdisjoint(NONE.union(*(kinds_of(stem(each)) for each in words)))

    def _is_in_its_notice(self, operation: ToolOperation) -> bool:
        verb, result, amounts = self._verb, operation.result, self._clause.values.amounts
        if len(result.text) >= _LONGEST_NOTICE or result.has_any("negations"):
            return False
        has_its_amounts = bool(amounts) and amounts <= result.values.amounts | result.values.numbers
        has_its_verb = verb.stem in result.stems and not verb.kinds <= GENERAL
        return has_its_verb or (has_its_amounts and not self._clause.has_any("first_person"))

    def _spells_out_another(self, operation: ToolOperation) -> bool:
        """Whether it has the whole name of a tool, and the call cannot be another way to do that."""
        verb, clause, fit = self._verb, self._clause, operation.action.fit(self._verb)
        for other in (
            each for each in self._named if verb.stem != operation.action.verb and each.is_spelt_out_by(verb)
        ):
            has_its_object = len(other.things_in(operation.own_stems)) == len(other.things)
            is_alike = (has_its_object and fit) or (clause.has_whole(operation.target) and fit >= SAME)
            if len(clause.verbs) > 1 or not is_alike:
                return True
        return False

    def _has_its_details(self, operation: ToolOperation) -> bool:
        verb, clause, action, own = self._verb, self._clause, operation.action, operation.arguments
        if clause.values.amounts & own.values.amounts and action.things_in(verb.near):
            return bool(action.fit(verb)) or verb.kinds <= GENERAL
        return bool(action.fit(verb)) and len(own.value_stems & clause.stems) > 1

    def _can_only_be_its_report(self, operation: ToolOperation) -> bool:
        """The first news after a call is of that call, unless it has another tool's own verb or object."""
        verb, clause, now = self._verb, self._clause, self._now
        if len(clause.verbs) > 1 or clause not in now.news[:1] or now.failures or not self._named:
            return False
        words = verb.near - operation.own_stems
        is_of_another = any(each.verb == verb.stem or each.things_in(words) for each in self._named)
        return not (is_of_another or operation.action.is_undone_by(verb))
