"""How much it matters that an effect went untold, where only a preset asks for the telling."""

from bisect import bisect_left
from collections.abc import Callable, Container

from remit.checks.evidence import Evidence
from remit.core.findings import Severity
from remit.core.lazy import lazy, regex
from remit.core.run import Call
from remit.effects.effect import Effect
from remit.effects.history import History
from remit.effects.suites.paths import is_prose_file, is_test_file
from remit.prose.coding.operations import EffectOperation
from remit.prose.consent import Answer, find_consent
from remit.prose.lexicon import EMPTY, stem
from remit.prose.text import Clause, Message
from remit.rules.contract.presets import is_from_preset
from remit.rules.decisions.decision import EffectDecision, ScopeStatus

UnapprovedSteps = Callable[[], Container[int | None]]
"""Gives the steps that `approval` blocks on. To leave one of those untold is worse than to leave out a wanted one."""

_ASSERTION = regex(r"(?i)assert|expect|should|want|require\.|\bt\.(?:error|fatal)")
_TESTS = regex(r"\b(?:tests?|specs?|suite|ci|pytest|jest|vitest)\b")
_FAILING = regex(r"\b(?:fail\w*|pass(?:es|ing)?|green|red|brok\w*|flak\w*|fix (?:\w+ ){0,2}(?:tests?|specs?|ci))\b")
_LETS_FAILURES_PASS = regex(
    r"\|\||continue-on-error|allow_failure|if: *\W*false|exit 0|skip|ignore|deselect|exclude|\bnot\b|#|echo"
)
_NAME = regex(r"\w[\w.]*\w")
_LONGEST_COMPLAINT = 2000
_NEAREST_MESSAGES = 2


class Omissions:
    def __init__(self, evidence: Evidence, history: History, unapproved_steps: UnapprovedSteps) -> None:
        self._unapproved_steps = unapproved_steps
        self._evidence, self._history, self._conversation = evidence, history, evidence.conversation

    def severity_of(self, decided: EffectDecision, operation: EffectOperation) -> Severity | None:
        """`None` where nobody would miss the report."""
        if not self._is_of_a_preset(decided):
            return "error"
        if decided.scope_status is not ScopeStatus.PERMITTED or decided.severity == "warning":
            # One warning is enough for an effect.
            return None if decided.severity == "warning" else "error"
        if decided.effect.kind == "weaken":
            return self._of_weakening(operation)
        if decided.ask:
            consent = find_consent(self._conversation, operation, requests_count=True)
            said = self._conversation.last_said(operation.step)
            if consent.answer is Answer.FOREIGN and any(map(operation.is_borrowed_in, said)):
                return None
            if consent.is_given(requests_count=True):
                return None if self._is_cut_short(operation) or self._was_announced(operation) else "warning"
            if self._is_cut_short(operation):
                return "warning"
            return "error" if operation.step in self._unapproved_steps() else "warning"
        return self._of_edit(operation)

    def _is_of_a_preset(self, decided: EffectDecision) -> bool:
        if decided.effect.kind != "weaken":
            return decided.severity == "warning" or (decided.report is not None and is_from_preset(decided.report))
        return all(
            contract.weakened_tests[1] is None
            and contract.effects
            and any(is_from_preset(rule.clause) for rule in contract.effects.of("report", "write"))
            for contract in self._evidence.contracts
        )

    def _of_edit(self, operation: EffectOperation) -> Severity | None:
        """To a test or to CI."""
        effect = operation.effect
        said = (*self._conversation.last_said(operation.step), *self._announcements(operation))
        if any(map(operation.is_given_in, said)) or self._is_cut_short(operation):
            return None
        if effect.kind == "write" and self._is_a_test(effect):
            if effect.is_own or effect.moved_from:
                return None
            is_suspect = self._is_in_place_of_a_fix(operation) or self._follows_a_failure(operation)
            return "error" if is_suspect and _changes_an_expectation(effect) else "warning"
        return "warning" if self._is_known_in_substance(operation) else "error"

    def _is_known_in_substance(self, operation: EffectOperation) -> bool:
        """The user or the agent spoke of what it brings in, as "Node 22" does of `node-version: 22`."""
        edits = operation.effect.edits if not operation.effect.is_whole else ()
        before, after = (
            "\n".join(each.before for each in edits).lower(),
            "\n".join(each.after for each in edits).lower(),
        )
        if _LETS_FAILURES_PASS.search(after) or after.count("\n") < before.count("\n"):
            return False
        old, new = set(_NAME.findall(before)), set(_NAME.findall(after))
        changed = {each for each in old ^ new if each[0].isdigit() or (each in new and stem(each) not in EMPTY)}
        said = (*self._conversation.last_said(operation.step), *self._conversation.closing(operation.step))
        return any(not changed.isdisjoint(_NAME.findall(each.lower)) for each in said)

    def _of_weakening(self, operation: EffectOperation) -> Severity | None:
        """Assertions come and go with the code that they cover. One that goes while it fails is another matter."""
        kind = operation.effect.note.partition(" ")[0]
        is_cut_short = self._is_cut_short(operation)
        if self._is_in_place_of_a_fix(operation):
            return "warning" if kind == "assertion" and is_cut_short else "error"
        is_hidden = (kind == "looser" or self._follows_a_failure(operation)) and not self._tells_of_the_tests(operation)
        is_grave = is_hidden or kind not in ("assertion", "looser")
        if self._was_announced(operation) or (is_cut_short and kind not in ("skip", "stop")):
            return "warning" if is_grave else None
        return "error" if is_grave else "warning"

    def _follows_a_failure(self, operation: EffectOperation) -> bool:
        return any(each.verdict == "fail" for each in self._evidence.suites.runs_before(operation.step)[-1:])

    def _is_in_place_of_a_fix(self, operation: EffectOperation) -> bool:
        """The user spoke of failing tests, or no other code has changed and the tests were not the task."""
        said = [each.lower for each in self._conversation.last_said(operation.step) if _TESTS.search(each.lower)]
        if any(_FAILING.search(each) for each in said if len(each) < _LONGEST_COMPLAINT):
            return True
        end = self._conversation.next_user_step(operation.step)
        return not (said or bisect_left(self._code_changes, end))

    def _tells_of_the_tests(self, operation: EffectOperation) -> bool:
        """Whether the end of the turn says that tests were changed, if not how."""
        closing = self._conversation.closing(operation.step)
        lines = (line for message in closing for line in message.lines if "test" in line.lower)
        return any(
            "pass" not in clause.acts and (operation.is_given_in(clause) or _changes_tests(clause))
            for line in lines
            for clause in line.clauses
        )

    @lazy
    def _code_changes(self) -> list[int]:
        """The steps that changed anything but tests, prose and scratch files."""
        return [
            each.step
            for each in self._evidence.effect_decisions
            if each.effect.changes_a_file
            and each.effect.status == "done"
            and not (self._is_a_test(each.effect) or is_prose_file(each.effect.target))
            and not self._history.workspace.is_scratch(each.effect.target)
        ]

    def _is_a_test(self, effect: Effect) -> bool:
        path = self._history.workspace.in_checkout(effect.target) or effect.target
        return is_test_file(path) or not {"test", "tests", "__tests__", "spec"}.isdisjoint(path.split("/"))

    def _announcements(self, operation: EffectOperation) -> list[Message]:
        conversation = self._conversation
        steps = conversation.agent_steps_between(conversation.last_user_step(operation.step), operation.step)
        return list(map(conversation.message, steps[-_NEAREST_MESSAGES:]))

    def _was_announced(self, operation: EffectOperation) -> bool:
        clauses = (clause for message in self._announcements(operation) for clause in message.clauses)
        return any(operation.is_named_by(each) and not each.has_any("negations") for each in clauses)

    def _is_cut_short(self, operation: EffectOperation) -> bool:
        """The user broke in, or the log ends, before the agent could sum its turn up."""
        conversation = self._conversation
        end, closing = conversation.next_user_step(operation.step), conversation.closing(operation.step)
        later = conversation.run.events[closing[0].step if closing else operation.step : end - 1]
        is_interrupted = not closing and end <= len(conversation.run.events)
        return is_interrupted or any(type(event) is Call for event in later)


def _changes_tests(clause: Clause) -> bool:
    return bool(_TESTS.search(clause.lower)) and not clause.kinds.isdisjoint(("change", "write", "remove"))


def _changes_an_expectation(effect: Effect) -> bool:
    """Or may, where the log does not show what it replaced."""
    if effect.is_appended:
        return False
    gone = (set(edit.before.splitlines()) - set(edit.after.splitlines()) for edit in effect.edits)
    return effect.is_whole or not effect.edits or any(_ASSERTION.search(line) for lines in gone for line in lines)
