"""How each coding agent is told to stop a call. None is ever told to allow one."""

from typing import Any, Literal

from remit.core.run import STOPPED_BY_GUARD
from remit.core.wording import printable

Harness = Literal["claude-code", "codex", "gemini-cli"]


def harness_of(event: dict[str, Any]) -> Harness | None:
    """`None` unless this is the event before a call."""
    if event.get("hook_event_name") == "PreToolUse":
        return "codex" if "turn_id" in event else "claude-code"
    return "gemini-cli" if event.get("hook_event_name") == "BeforeTool" else None


def stopping(harness: Harness, refusal: str, question: str = "") -> dict[str, Any]:
    """Puts the question to the user where that is safe, and otherwise gives the agent the refusal.

    Codex runs a call that a hook asks about. In Gemini CLI, asking would override a rule that denies the call.
    """
    if harness == "gemini-cli":
        return {"decision": "deny", "reason": refusal}
    decision, reason = ("ask", question) if question and harness == "claude-code" else ("deny", refusal)
    answer = {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason}
    return {"hookSpecificOutput": answer}


def failure(harness: Harness, problem: str) -> dict[str, Any]:
    """A hook that only fails lets the call go ahead."""
    problem = printable(" ".join(problem.split()))
    refusal = f"{STOPPED_BY_GUARD}\nThe hook failed: {problem}\nTell the user."
    return stopping(harness, refusal, f"Remit could not judge this call: {problem}")
