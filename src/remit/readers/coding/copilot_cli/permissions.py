"""Who let a call of Copilot CLI through, or stopped it."""

from typing import Any

from remit.core.files.record import Record
from remit.core.run import Call, User
from remit.readers.coding.harness import UnreadCallFinder
from remit.readers.transcript import Decider, Transcript
from remit.readers.values import dig, text_at

_REFUSED_BY_PERSON = "The user rejected this tool call"
_REFUSED_BY_HARNESS = ("Permission denied and could not request", "Permission to run this tool was denied")


class Permissions:
    def __init__(self, transcript: Transcript, unread: UnreadCallFinder) -> None:
        self._transcript, self._unread = transcript, unread
        self._requests: dict[str, dict[str, Any]] = {}
        self.allows_all = False

    def request(self, data: dict[str, Any], record: Record) -> None:
        self._requests[text_at(data, "requestId")] = data
        if call := self._call(text_at(data, "permissionRequest", "toolCallId"), record):
            call.prompts_on = True

    def answer(self, data: dict[str, Any], record: Record) -> None:
        request = self._requests.pop(text_at(data, "requestId"), {})
        call = self._call(text_at(data, "toolCallId") or text_at(request, "permissionRequest", "toolCallId"), record)
        kind = text_at(data, "result", "kind")
        if call is None:
            return
        if not kind.startswith("approved"):
            is_personal = kind in ("denied-interactively-by-user", "cancelled")
            self._transcript.decide(call, False, self._decider(data, request) if is_personal else "policy", record)
            self._add_comment(text_at(data, "result", "feedback"), record)
        elif self._decider(data, request) == "user" and not _is_for_a_folder(request):
            self._transcript.decide(call, True, "user", record)
        else:
            self._transcript.note_auto_allowed(call)

    def note_error(self, call: Call, error: Any, record: Record) -> None:
        """A rule that denies a call raises no request, and old versions log none at all."""
        code, message = dig(error, "code"), text_at(error, "message")
        if code == "rejected" or message.startswith(_REFUSED_BY_PERSON):
            self._transcript.refuse(call, "user")
            self._add_comment(message.partition("User feedback: ")[2], record)
        elif code == "denied" or message.startswith(_REFUSED_BY_HARNESS):
            self._transcript.refuse(call, "policy")

    def _add_comment(self, text: str, record: Record) -> None:
        if text and not self._transcript.has_just_said(User, text):
            self._transcript.say(User, text, record)

    def _call(self, id: str, record: Record) -> Call | None:
        self._unread.expect(id, record)
        return self._transcript.calls.answered_by(id, None) if id else None

    def _decider(self, answer: dict[str, Any], request: dict[str, Any]) -> Decider:
        """Old versions do not say who answered. They raise a request only where no rule applies."""
        if source := answer.get("decisionSource"):
            return "user" if source == "human_response" else "policy"
        is_recent = "permissionMode" in request or "assistedApprovalAssessment" in request
        return "policy" if is_recent or self.allows_all or request.get("resolvedByHook") else "user"


def _is_for_a_folder(request: dict[str, Any]) -> bool:
    """Letting a command reach a folder is not agreeing to the command."""
    return (dig(request, "permissionRequest", "kind"), dig(request, "promptRequest", "kind")) == ("shell", "path")
