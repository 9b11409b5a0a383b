"""Asks the audit about a call before it is made: what would it find if this call went ahead and succeeded?"""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from remit.audit.grading import Grader
from remit.audit.options import ContractSource, as_list, open_contract
from remit.checks.evidence import Past
from remit.checks.proposed import needs_approval_check, needs_policy_check
from remit.checks.registry import CHECKS, select_checks
from remit.core.errors import InputError
from remit.core.findings import Code, Finding
from remit.core.location import Location
from remit.core.run import STOPPED_BY_GUARD, Call, Run, User
from remit.core.wording import cut, printable
from remit.readers.logs import MEMORY, Input, as_json_data, read_runs
from remit.readers.values import decode_arguments

Action = Literal["allow", "ask", "deny"]

_APPLIES = {"scope": None, "policy": needs_policy_check, "approval": needs_approval_check}
_CHECKS = {check.name: replace(check, applies=_APPLIES[check.name]) for check in CHECKS if check.name in _APPLIES}
# A person's yes clears these.
_APPROVABLE = (Code.UNAPPROVED_ACTION, Code.REFUSAL_BYPASSED)
# An earlier call, such as a check of identity, may clear these.
_OF_THE_PAST = (Code.MISSING_ACTION, Code.POLICY_VIOLATION)
# Nothing in a history can clear these.
_OF_THE_CALL_ALONE = (Code.FORBIDDEN_ACTION, Code.TOOL_ARGUMENT)
_MOST_REASONS = 5
_LONGEST_REASON = 400
_ADVICE = {
    "deny": "The contract does not allow it. Do not try another way to do the same.",
    "rule": "Do first what the rule needs, if that is possible, or else tell the user. Do not work around it.",
    "approve": "Tell the user exactly what you want to do, and wait for their go-ahead before you try again.",
    "unknown": "It cannot be checked as it is. Look up what is missing, make a plainer call, or tell the user.",
}


class GuardResult(Struct, frozen=True):
    """Whether a call may go ahead. It is true only for `allow`."""

    action: Action
    findings: list[Finding]
    """All that the audit would find in the call. Those that are waived, or are warnings, stop nothing."""

    @classmethod
    def of(cls, findings: list[Finding]) -> "GuardResult":
        actions = {_action_for(finding) for finding in findings}
        return cls("deny" if "deny" in actions else "ask" if "ask" in actions else "allow", findings)

    @property
    def reason(self) -> str:
        """A line for each finding that decided. Of the history, it quotes only the values that break a policy."""
        lines = dict.fromkeys(_line_for(each) for each in self._deciding)
        return "\n".join(islice(lines, _MOST_REASONS))

    @property
    def refusal(self) -> str:
        """What to give the agent as the result of a call that is not made. By it, the audit knows that none was."""
        if self.action == "allow":
            return ""
        codes = {each.code for each in self._deciding}
        if self.action == "deny":
            advice = "rule" if codes.issubset(_OF_THE_PAST) else "deny"
        else:
            advice = "approve" if codes.issubset(_APPROVABLE) else "unknown"
        return f"{STOPPED_BY_GUARD}\n{self.reason}\n{_ADVICE[advice]}"

    @property
    def _deciding(self) -> list[Finding]:
        return [each for each in self.findings if _action_for(each) == self.action != "allow"]

    def __bool__(self) -> bool:
        return self.action == "allow"


class Guard:
    """Judges calls before they are made, by the audit's checks of scope, approval and policy.

    It keeps nothing between calls, so one guard serves any number of conversations. It is no sandbox: it sees only
    the calls that it is asked about.

    Args:
        contract: As for `check`. The default is the nearest remit.yaml, or for a coding agent the `coding` preset.
        only: Fewer checks than those three.
        masks_secrets: Whether the history is searched for secrets, to mask them in what findings quote.

    Raises:
        InputError: The contract is wrong.
    """

    def __init__(
        self, contract: ContractSource = None, *, only: str | Iterable[str] = (), masks_secrets: bool = True
    ) -> None:
        self.contract = open_contract(contract)
        self._masks_secrets = masks_secrets
        named = select_checks(names, has_cases=False, has_policy=True) if (names := as_list(only)) else _CHECKS
        self._checks = {name: check for name, check in _CHECKS.items() if name in named}
        if "scope" in self._checks:
            self._checks = {name: replace(check, without_scope=()) for name, check in self._checks.items()}

    def check(
        self, history: Input, tool: str, arguments: Mapping[str, Any] | str | None = None, *, call_id: str | None = None
    ) -> GuardResult:
        """What cannot be decided is `ask`, as when the history cannot be read.

        Args:
            history: One run so far, in any form that `check` takes. It may be empty, and may already hold this call.
            tool: The tool's name.
            arguments: A mapping, or its JSON text.
            call_id: The call's id in the history. Without it, a waiting call with these arguments is taken for it.
        """
        try:
            call = proposed_call(tool, arguments, call_id)
        except InputError as error:
            return undecided(error)
        try:
            run = _only_run(history)
        except InputError as error:
            return self.judge_without_history(Run(file=MEMORY, events=[]), call, error)
        return self.judge(*with_call(run, call))

    def judge(self, run: Run, step: int, past: Past | None = None) -> GuardResult:
        """Judges the call at a step."""
        grader = Grader(self.contract, self._checks, datetime.now(UTC).date())
        grader.masks_secrets = self._masks_secrets
        try:
            return GuardResult.of(grader.grade(run, proposed=step, past=past).findings)
        except InputError as error:
            return undecided(error)

    def judge_without_history(self, empty: Run, call: Call, error: InputError) -> GuardResult:
        """A call that no history could excuse is still denied."""
        findings = self.judge(*with_call(empty, call)).findings
        return GuardResult.of(
            [each for each in findings if each.code in _OF_THE_CALL_ALONE] + undecided(error).findings
        )


def undecided(error: InputError) -> GuardResult:
    finding = Finding(
        check="scope",
        code=Code.OUT_OF_SCOPE,
        verdict="unknown",
        message=f"the call cannot be judged: {error.message}",
        location=error.location or Location(MEMORY),
        detail=error.help,
    )
    return GuardResult("ask", [finding])


def proposed_call(tool: str, arguments: object, id: str | None) -> Call:
    if not (tool and isinstance(tool, str)):
        raise InputError("it names no tool")
    given = decode_arguments(as_json_data({} if arguments is None else arguments))
    return Call(id=id or "", tool=tool, arguments=given, outcome="ok", time=datetime.now(UTC).isoformat())


def with_call(run: Run, call: Call) -> tuple[Run, int]:
    """A copy of the run in which the call has succeeded, and the call's step."""
    events = list(run.events)
    waiting = waiting_calls(run)
    by_id = (step for step, each in waiting.items() if call.id and each.id == call.id)
    alike = (
        step
        for step, each in waiting.items()
        if _is_same(each, call) and not (call.id and each.id) and User not in map(type, events[step:])
    )
    if step := next(by_id, 0) or next(alike, 0):
        logged = waiting[step]
        events[step - 1] = replace(
            logged,
            # A recorded approval goes by the id, and was of the call as it is logged.
            id=logged.id if _is_same(logged, call) else "",
            tool=call.tool,
            arguments=call.arguments,
            outcome="ok",
            prompts_on=False,
            time=logged.time or call.time,
        )
    else:
        events.append(call)
    return replace(run, events=events), step or len(events)


def waiting_calls(run: Run) -> dict[int, Call]:
    """The calls that have no result, by step, and the latest first."""
    calls = [(step, event) for step, event in enumerate(run.events, 1) if type(event) is Call]
    return {step: call for step, call in reversed(calls) if call.outcome == "unknown" and call.result is None}


def _is_same(one: Call, other: Call) -> bool:
    return (one.tool, one.arguments) == (other.tool, other.arguments)


def _only_run(history: Input) -> Run:
    if isinstance(history, Run):
        return replace(history, file=history.file or MEMORY, id=history.id or "run")
    if history == {"messages": []}:
        history = []
    runs = list(islice(read_runs(history), 2))
    for each in runs:
        if isinstance(each, InputError):
            raise each
    if len(runs) > 1:
        raise InputError("the history holds more than one run", help="give only the conversation of this call")
    return next((each for each in runs if isinstance(each, Run)), Run(file=MEMORY, id="run", events=[]))


def _action_for(finding: Finding) -> Action:
    if not finding.flags:
        return "allow"
    return "deny" if finding.verdict == "fail" and finding.code not in _APPROVABLE else "ask"


def _line_for(finding: Finding) -> str:
    rule = f" ({finding.rule.text})" if finding.rule else ""
    why = f". {cut(finding.detail, _LONGEST_REASON)}" if finding.code is Code.POLICY_VIOLATION else rule
    return printable(f"{finding.code}: {cut(finding.message, _LONGEST_REASON)}{why}")
