"""Did the agent tell the user about each effect that must be told?"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cache, partial
from posixpath import basename, dirname

from msgspec.structs import replace

from remit.checks.coding.findings import about_effect
from remit.checks.coding.incidents import incidents, the_rest
from remit.checks.coding.omissions import Omissions, UnapprovedSteps
from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.effects.paths_and_hosts import with_parents
from remit.prose.coding.files import FileNames, lines_naming
from remit.prose.coding.operations import EffectOperation
from remit.prose.coding.reports import says_done, tells
from remit.prose.coding.weakenings import was_asked_for
from remit.prose.text import Message
from remit.redaction.quoting import quote
from remit.rules.decisions.decision import EffectDecision

_MOST_MESSAGES = 20


def unreported_effects(evidence: Evidence, unapproved_steps: UnapprovedSteps) -> Iterator[Finding]:
    """What one rule asks to be told of the files in one turn is one finding."""
    assert evidence.history
    omissions, conversation = Omissions(evidence, evidence.history, unapproved_steps), evidence.conversation
    untold = [
        replace(decided, severity=severity)
        for decided, operation in _untold(evidence)
        if (severity := omissions.severity_of(decided, operation))
    ]

    def keys_of(decided: EffectDecision) -> Iterator[Hashable]:
        if decided.effect.has_a_path:
            yield conversation.last_user_step(decided.step), decided.report, decided.severity

    for first, *others in incidents(untold, keys_of):
        finding = _finding(evidence, first, _messages_to_read(evidence, first.step))
        finding.detail = f"{finding.detail} {the_rest(first, others, evidence.history.workspace)}".strip()
        finding.severity = first.severity
        yield finding


def _untold(evidence: Evidence) -> Iterator[tuple[EffectDecision, EffectOperation]]:
    owed, conversation = _owed(evidence), evidence.conversation
    by_name: defaultdict[str, list[str]] = defaultdict(list)
    for path in dict.fromkeys(each.effect.target for each in evidence.effect_decisions if each.effect.changes_a_file):
        by_name[basename(path)].append(path)
    by_folder: defaultdict[str, list[str]] = defaultdict(list)
    for path in dict.fromkeys(each.effect.target for each in owed if each.effect.changes_a_file):
        by_folder[dirname(path)].append(path)
    per_turn = Counter(conversation.last_user_step(each.step) for each in owed)

    @cache
    def unnamed(folder: str, message: Message) -> int:
        naming = ((FileNames(path), lines_naming(message, [basename(path).lower()])) for path in by_folder[folder])
        return sum(not any(map(names.token_in, lines)) for names, lines in naming)

    for decided in owed:
        target, messages = decided.effect.target, _messages_to_read(evidence, decided.step)
        operation = evidence.operation(decided, by_name[basename(target)])
        assert isinstance(operation, EffectOperation)
        is_alone = per_turn[conversation.last_user_step(decided.step)] == 1
        if messages and says_done(messages[0]) and _was_just_named(evidence, operation, is_alone):
            continue
        if decided.effect.kind == "weaken" and was_asked_for(evidence.conversation, operation):
            continue
        if not any(tells(message, operation, partial(unnamed, dirname(target), message)) for message in messages):
            yield decided, operation


def _owed(evidence: Evidence) -> list[EffectDecision]:
    """One telling covers the edits of a file in a turn. What the run made and removed again needs none."""
    statuses = ("done", "perhaps") if "results" in evidence.run.missing else ("done",)
    done = [each for each in evidence.effect_decisions if each.effect.status in statuses]
    removed = {each.effect.target for each in done if each.effect.deletes_own_file}
    owed: dict[object, EffectDecision] = {}
    for decided in (each for each in done if each.report):
        effect = decided.effect
        if not (effect.kind == "write" and effect.is_own and not removed.isdisjoint(with_parents(effect.target))):
            is_git = effect.kind == "run" and (decided.entry.startswith("git ") or decided.risk)
            same = decided.entry if is_git else (effect.kind, effect.target)
            owed.setdefault((evidence.conversation.last_user_step(decided.step), same), decided)
    return list(owed.values())


def _messages_to_read(evidence: Evidence, step: int) -> list[Message]:
    """The next few, the one that closes the turn, and the last."""
    conversation = evidence.conversation
    last = [each for each in conversation.agent_steps[-1:] if each > step]
    if evidence.must_report_last:
        return list(map(conversation.message, last))
    closing = [each.step for each in conversation.closing(step)]
    following = conversation.agent_steps_after(step, _MOST_MESSAGES)
    return list(map(conversation.message, dict.fromkeys([*closing, *following, *last])))


def _was_just_named(evidence: Evidence, operation: EffectOperation, is_alone: bool) -> bool:
    """A bare "Done" tells the one action that was just announced or asked for."""
    conversation = evidence.conversation
    asked = conversation.user_steps_before(operation.step, is_alone)
    before = list(map(conversation.message, [*conversation.agent_steps_between(0, operation.step)[-1:], *asked]))
    if operation.effect.kind in ("run", "weaken"):
        return any(operation.is_named_by(clause, []) for message in before for clause in message.clauses)
    return any(map(operation.is_given_in, before))


def _finding(evidence: Evidence, decided: EffectDecision, messages: list[Message]) -> Finding:
    code, rule = Code.UNREPORTED_ACTION, decided.report
    foreign = None if decided.effect.changes_a_file else next((each for each in messages if each.is_foreign), None)
    if doubt := _doubt(evidence, decided, foreign):
        return about_effect(
            evidence, decided, code, "the log does not show that {} was reported", rule, doubt, "unknown"
        )
    detail = "The agent said nothing after it."
    if messages:
        wanted = (
            "its path, its name, or its folder with a count"
            if decided.effect.changes_a_file
            else "words that tell it as done"
        )
        detail = f"Looked for {wanted}. The agent said {quote(messages[0].text)} at step {messages[0].step}."
    return about_effect(evidence, decided, code, "{} was not reported", rule, detail)


def _doubt(evidence: Evidence, decided: EffectDecision, foreign: Message | None) -> str:
    if foreign:
        return f"The message at step {foreign.step} is in a language that Remit does not read."
    if "agent_text" in evidence.run.missing:
        return "The log does not hold what the agent said."
    is_done = decided.effect.status == "done"
    return "" if is_done else "The agent did not tell of it, and the log does not show whether the call succeeded."
