"""OpenHands' events before the SDK: an `action` with `args`, or an `observation` with its `cause`."""

from typing import Any

from remit.core.files.record import Record
from remit.core.run import Call, System
from remit.readers.coding.openhands.events import Events
from remit.readers.values import decode_arguments, dig, first_text, list_at, object_at, text_at, without

_TOOLS = {"run": "execute_bash", "run_ipython": "execute_ipython_cell", "browse_interactive": "browser"}
"""For actions that name no tool."""
_NO_CALLS = frozenset(
    """add_task change_agent_state condensation loop_recovery modify_task null pause recall reject resume start stop
    summarize system""".split()
)
_RESULTS = frozenset("browse edit mcp read run run_ipython task_tracking think write".split())
_NOTICES = ("null", "recall", "condense", "delegate", "success", "download")
_BOOKKEEPING = ("thought", "confirmation_state", "security_risk", "impl_source", "hidden", "blocking")
_OF_A_COMMAND = ("command", "is_input", "cwd")
_READ = frozenset(["args", "extras", "tool_call_metadata"])


class LegacyEvents:
    def __init__(self, events: Events) -> None:
        self._events, self._transcript = events, events.transcript
        self._awaiting: Call | None = None
        """The call that was put to a person. It is logged again once they have answered."""
        self._users_own: set[str] = set()

    def add(self, event: Record) -> None:
        if "action" in event.value:
            self._add_action(event)
        else:
            self._add_observation(event)
        self._events.unread.search_members(event.value, event, _READ)
        self._events.unread.search_members(event.get("tool_call_metadata"), event, ("model_response",))

    def _add_action(self, event: Record) -> None:
        events, fields = self._events, event.value
        action, arguments, source = text_at(fields, "action"), object_at(fields, "args"), fields.get("source")
        if action in ("message", "system"):
            events.say(source if action == "message" else None, text_at(arguments, "content"), event)
            events.unread.search_members(arguments, event, ("tools",))
        elif action in _NO_CALLS:
            self._note_answer(text_at(arguments, "agent_state"), event)
            events.unread.search(arguments, event)
        elif source == "user" and action in _RESULTS and not fields.get("tool_call_metadata"):
            self._users_own.add(str(fields.get("id")))
        else:
            self._add_call(action, arguments, event)

    def _add_call(self, action: str, arguments: dict[str, Any], event: Record) -> None:
        events, about = self._events, event.get("tool_call_metadata")
        id, (tool, given) = text_at(about, "tool_call_id"), _as_called(action, arguments, about)
        self._transcript.note_model(dig(about, "model_response", "model"))
        call, self._awaiting = self._awaiting, None
        if not (call and (call.id, call.tool, call.arguments) == (id, tool, given)):
            if action != "think":
                events.say("agent", text_at(arguments, "thought"), event)
            call = self._transcript.call(id, tool, given, event)
            if action == "finish":
                self._transcript.close(call, "", "ok")
                events.say("agent", text_at(arguments, "final_thought"), event)
        events.actions[str(event.get("id"))] = call
        if text_at(arguments, "path").startswith("/workspace/"):
            events.usual_workspace = "/workspace"
        if arguments.get("confirmation_state") == "awaiting_confirmation":
            self._awaiting, call.prompts_on = call, True
        elif arguments.get("confirmation_state") == "rejected":
            self._transcript.refuse(call, "user")

    def _note_answer(self, state: str, event: Record) -> None:
        """`confirmed` in an action is only a default. This change of state is what a person's answer leaves."""
        if self._awaiting and state in ("user_confirmed", "user_rejected"):
            self._transcript.decide(self._awaiting, state == "user_confirmed", "user", event)

    def _add_observation(self, event: Record) -> None:
        events, fields = self._events, event.value
        kind, content, details = text_at(fields, "observation"), text_at(fields, "content"), fields.get("extras")
        cause, id = str(fields.get("cause")), text_at(fields, "tool_call_metadata", "tool_call_id")
        if kind == "agent_state_changed":
            self._note_answer(text_at(details, "agent_state"), event)
        elif cause in self._users_own or (kind == "error" and cause not in events.actions):
            self._transcript.say(System, content, event)
        elif kind == "null" or not (cause in events.actions or kind in _RESULTS or kind == "user_rejected"):
            events.unread.search(details, event)
            if kind not in _NOTICES:
                self._transcript.skip(kind, event)
        elif call := events.answered(cause, id, event):
            output = text_at(details, "formatted_output_and_error") or content
            is_error = kind in ("error", "user_rejected") or dig(details, "error") is True
            events.end(call, output, is_error or (kind != "run" and output.startswith("ERROR:")), details)
            if kind == "user_rejected":
                self._transcript.refuse(call, "user")


def _as_called(action: str, arguments: dict[str, Any], about: Any) -> tuple[str, Any]:
    """The tool that the model named. An editor's arguments are the model's, since actions hold them in many ways."""
    name = text_at(about, "function_name")
    if action == "run":
        return "execute_bash", {
            key: each for key, each in arguments.items() if key in _OF_A_COMMAND and each is not None
        }
    if action == "call_tool_mcp":
        return first_text(arguments, "name") or name, arguments.get("arguments")
    logged = {key: each for key, each in without(arguments, *_BOOKKEEPING).items() if each is not None}
    if name != "str_replace_editor":
        is_named_aptly = name and action not in ("read", "write", "run_ipython")
        return name if is_named_aptly else _TOOLS.get(action, action), arguments if action == "think" else logged
    requests = list_at(about, "model_response", "choices", 0, "message", "tool_calls")
    request = next((each for each in requests if dig(each, "id") == about.get("tool_call_id")), None)
    given = object_at(decode_arguments(dig(request, "function", "arguments")))
    if action == "run_ipython":
        return (name, given) if given else (_TOOLS[action], logged)
    viewing = {"command": "view"} if action == "read" else {}
    return name, (given or logged) | viewing | {key: logged[key] for key in ["path"] if key in logged}
