"""The events of the OpenHands SDK, which have a `kind`."""

from typing import Any

from remit.core.files.record import Record
from remit.core.run import Call, System, User
from remit.readers.coding.openhands.events import Events
from remit.readers.results import Clipped
from remit.readers.values import dig, first_of, first_text, object_at, text_at, text_of

_READ = frozenset("action chat_replay critic_result llm_message observation tool_call tools validation_errors".split())
_STOCK_REFUSALS = ("", "User rejected the action", "User rejected the action.")
_FOREIGN = "Another agent made this call, and only its own log shows what the call did."


def add_event(event: Record, events: Events) -> None:
    transcript, fields = events.transcript, event.value
    match fields["kind"]:
        case "ActionEvent":
            _add_action(event, events)
        case "ObservationEvent" | "UserRejectObservation" | "AgentErrorEvent":
            if call := events.answered(fields.get("action_id"), text_at(fields, "tool_call_id"), event):
                _end_call(call, event, events)
        case "MessageEvent":
            events.say(fields.get("source"), transcript.text_of(dig(fields, "llm_message", "content"), event), event)
            events.unread.search(fields.get("llm_message"), event)
        case "AskUserAnswerEvent":
            transcript.say(User, first_text(fields, "text", "option_label"), event)
        case "SystemPromptEvent":
            transcript.say(System, text_of(fields.get("system_prompt")), event)
        case "ConversationStateUpdateEvent":
            note_state(fields.get("value") if fields.get("key") == "full_state" else None, events)
            return
        case "ACPToolCallEvent":
            transcript.gap(_FOREIGN, event)
        case "HookExecutionEvent" | "LLMCompletionLogEvent":  # These repeat a call in other words.
            return
        case _:
            events.unread.search(fields | {"id": ""}, event)
            transcript.skip(fields["kind"], event)
            return
    events.unread.search_members(fields, event, _READ)


def note_state(state: Any, events: Events) -> None:
    transcript = events.transcript
    transcript.run.workspace = transcript.run.workspace or text_at(state, "workspace", "working_dir") or None
    transcript.note_model(dig(state, "agent", "llm", "model"))
    if policy := text_at(state, "confirmation_policy", "kind"):
        # Under `ConfirmRisky`, the log does not show which calls were put to a person.
        transcript.prompts_on = {"AlwaysConfirm": True, "NeverConfirm": False}.get(policy)


def _add_action(event: Record, events: Events) -> None:
    fields, action = event.value, object_at(event.value, "action")
    events.say("agent", text_of(fields.get("thought")), event)
    arguments: Any = {key: each for key, each in action.items() if each is not None and key != "kind"}
    if action.get("kind") == "MCPToolAction":
        arguments = action.get("data", arguments)
    elif not action:  # The model's arguments were not valid.
        logged = fields.get("tool_call")
        arguments = first_of(dig(logged, "function") or logged, "arguments")
    call = events.transcript.call(text_at(fields, "tool_call_id"), text_at(fields, "tool_name"), arguments, event)
    events.actions[str(fields.get("id"))] = call
    events.unread.search_members(fields.get("tool_call"), event, ("function",))
    if call.tool in ("finish", "ask_user"):
        events.say("agent", first_text(call.arguments, "message", "question"), event)


def _end_call(call: Call, event: Record, events: Events) -> None:
    transcript, fields = events.transcript, event.value
    if fields["kind"] == "AgentErrorEvent":
        transcript.close(call, fields.get("error"), "error")
    elif fields["kind"] == "UserRejectObservation":
        reason, is_personal = text_at(fields, "rejection_reason"), fields.get("rejection_source") in (None, "user")
        transcript.close(call, reason, "error")
        transcript.refuse(call, "user" if is_personal else "policy")
        if is_personal and reason not in _STOCK_REFUSALS:
            transcript.say(User, reason, event)
    else:
        seen = fields.get("observation")
        content = first_of(seen, "content", "output", "message")
        output = text_at(seen, "error") or (content if isinstance(content, Clipped) else text_of(content))
        events.end(call, output, bool(dig(seen, "is_error") or dig(seen, "error")), seen)
