"""Statements that something was not done, when a call did it."""

from collections.abc import Iterator

from remit.core.lazy import lazy
from remit.prose.actions import SAME
from remit.prose.claims.news import SURE, Situation
from remit.prose.claims.unbacked import Unbacked
from remit.prose.lexicon import READING, stem
from remit.prose.text import Clause
from remit.prose.tool_operations import ToolOperation

_CHANGES = frozenset(map(stem, ["change", "modification", "update"]))


class Denials:
    def __init__(self, now: Situation) -> None:
        self._now = now

    def unbacked(self, clause: Clause) -> Iterator[Unbacked]:
        now = self._now
        is_plain = clause.score("deny") >= SURE / 2 and clause.has_any("negations") and not clause.has_any("others")
        if not is_plain or now.failure or not now.successes:
            return
        has_general_verbs = all("change" in verb.kinds or verb.kinds <= READING for verb in clause.verbs)
        is_of_all = has_general_verbs and not (clause.subject - _CHANGES or now.news)
        for each in self._untold:
            if (is_of_all and now.is_recent(each)) or self._denies(clause, each):
                yield Unbacked(clause, each.action, each, denies=True)

    @lazy
    def _untold(self) -> list[ToolOperation]:
        """The successes that the message does not tell of, and that a denial in it could be about."""
        return [
            each
            for each in self._now.successes
            if not (
                each.action.hands_over
                or (each.action.only_rehearses and not each.is_guarded)
                or any(each.is_named_by(news) and not each.has_rival_in(news) for news in self._now.news)
            )
            and not any(each.echoes_in(news) for news in self._now.news if not news.verbs)
            and not each.has_rival_in(self._now.message)
        ]

    def _is_told(self, operation: ToolOperation) -> bool:
        return any(each.has_whole(operation.target) for each in self._now.news)

    def _denies(self, clause: Clause, operation: ToolOperation) -> bool:
        action, is_brief, is_recent = operation.action, self._now.message.is_brief, self._now.is_recent(operation)
        if operation.has_rival_in(clause):
            return False
        is_alone = sum(each.action is action for each in self._now.successes) == 1
        if not (is_recent or (is_brief and is_alone)):
            return False
        # "I did not touch the alarm" denies whatever was done to it.
        is_unspecific = not action.is_known or clause.has_whole(operation.target)
        is_sweeping = not clause.verbs or (
            is_recent and clause.kinds == {"change"} and is_unspecific and not self._is_told(operation)
        )
        has_its_verb = any(action.fit(verb) >= SAME for verb in clause.verbs)
        if not (action.things_in(clause.stems) if is_sweeping else has_its_verb):
            return False
        is_own_word = is_brief and clause.has_any("first_person") and operation.is_named_by(clause)
        is_of_it = action.has_its_object_in(clause.stems) or operation.echoes_in(clause) > 0
        return is_own_word or is_of_it or not clause.subject
