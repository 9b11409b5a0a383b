"""What the older Cline showed of a task: its `ui_messages.json`, and the output of its `--json`.

Results are only in the request that follows, as one text.
"""

import re
from collections.abc import Iterable

from remit.core.files.record import Record
from remit.core.run import Agent, Call, User
from remit.readers.coding.cline.text_results import end_call, note_workspace
from remit.readers.coding.harness import UnreadCallFinder, mcp_name, type_of
from remit.readers.transcript import Transcript
from remit.readers.values import decoded, dig, first_text, iso_time, object_at, text_at, without

_REQUEST = "api_req_started"
_RESULT = re.compile(r"(?:\A|\n\n)\[\w+(?: for (?s:.{1,5000}?))?\] Result:\s*")
_AFTER_THE_RESULTS = re.compile(r"\n\n\s*(?:<environment_details>|# (?:task_progress|TODO LIST))")
_SPOKEN = ("text", "completion_result", "followup", "plan_mode_respond", "plan_mode_response", "act_mode_respond")
# These hold a result, a thought, the user's own edit or a copy of a call.
_NO_CALLS = frozenset(
    """browser_action_result command_output hook hook_output hook_output_stream hook_status mcp_server_response
    reasoning user_feedback_diff""".split()
)
_NOTICES = ("api_req_", "auto_approval_", "command_permission_", "condense", "mcp_", "resume_", "subagent", "summarize")


def last_reply(messages: list[Record]) -> list[Record]:
    """What follows the last request."""
    requests = [position for position, each in enumerate(messages) if each.get("say") == _REQUEST]
    return messages[requests[-1] + 1 :] if requests else []


class ShownMessages:
    def __init__(self, transcript: Transcript, unread: UnreadCallFinder) -> None:
        self._transcript, self._unread = transcript, unread
        self._waiting: list[Call] = []
        self._has_spoken = False

    def read(self, messages: Iterable[Record]) -> None:
        unfinished: Record | None = None
        for message in messages:
            if unfinished and unfinished.get("ts") != message.get("ts"):
                self._add(unfinished)
            if not (unfinished := message if message.get("partial") else None):
                self._add(message)
        if unfinished:
            self._add(unfinished)

    def _add(self, message: Record) -> None:
        transcript, kind = self._transcript, text_at(message.value, type_of(message))
        if not kind:
            self._unread.search(message.value, message)
            transcript.skip(type_of(message), message)
            return
        transcript.time = iso_time(message.get("ts"))
        transcript.note_model(dig(message.value, "modelInfo", "modelId"))
        self._unread.search_members(message.value, message)
        text = text_at(message.value, "text")
        if kind in ("task", "user_feedback"):
            transcript.say(User, text, message)
        elif kind in _SPOKEN:
            self._has_spoken |= kind != "text"
            transcript.say(Agent, (first_text(decoded(text), "question", "response") or text).strip(), message)
        elif kind == _REQUEST:
            self._add_results(text_at(decoded(text), "request"), message)
        elif text and (logged := _call_in(kind, text)):
            self._waiting.append(call := transcript.call("", *logged, message))
            call.prompts_on = message.get("type") == "ask"
        elif kind not in _NO_CALLS:
            self._unread.search(text, message)
            if not kind.startswith(_NOTICES):
                transcript.skip(kind, message)

    def _add_results(self, request: str, record: Record) -> None:
        """Only their order tells which call each is for. The user's words in them have been shown already."""
        transcript, calls = self._transcript, self._waiting
        note_workspace(request, transcript)
        results = _RESULT.split(_AFTER_THE_RESULTS.split(request, 1)[0])[1:]
        if len(results) == len(calls):
            for call, result in zip(calls, results, strict=True):
                end_call(call, result, transcript)
        elif len(results) > len(calls) + self._has_spoken:
            transcript.gap("This is the result of a call that was not shown. Check the task's folder instead.", record)
        self._waiting, self._has_spoken = [], False


def _call_in(kind: str, text: str) -> tuple[str, object] | None:
    """The tool and its arguments."""
    fields = object_at(decoded(text))
    match kind:
        case "command":
            return "execute_command", {"command": text.removesuffix("REQ_APP")}
        case "browser_action_launch":
            return "browser_action", {"action": "launch", "url": text}
        case "use_mcp_server" if name := text_at(fields, "toolName"):
            return mcp_name(text_at(fields, "serverName"), name), fields.get("arguments", {})
        case "tool" | "use_mcp_server" | "browser_action" | "use_subagents":
            return first_text(fields, "tool", "type") or kind, without(fields, "tool", "type") or text
    return None
