"""What a tool's result says about its call, and how much of a bulky one is kept."""

import re
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import STOPPED_BY_GUARD, Call, Outcome
from remit.readers.values import as_text, decoded, dig, first_text, text_at, text_of
from remit.redaction.secrets import find_secrets

if TYPE_CHECKING:
    from remit.core.failures.signs import FailureSign

# After the word itself come the stock sentences of the OpenAI Agents SDK.
_ERROR_TEXT = re.compile(r"\s*(?:Error|ERROR|error)(?![a-z])|An error occurred while (?:running the tool|parsing tool)")
# What Remit's guard, the Agents SDK, LangChain, Pydantic AI, the Vercel AI SDK and ADK tell the model.
REFUSALS = (
    STOPPED_BY_GUARD,
    "Tool execution was not approved.",
    "User rejected the tool call for ",
    "The tool call was denied.",
    "Tool call execution denied.",
    "Tool execution denied.",
    "This tool call is rejected.",
    '{"error": "This tool call is rejected.',
    '{"error":"This tool call is rejected.',
)
_PART_TYPES = ("text", "input_text", "output_text", "image", "image_url", "input_image", "input_audio", "file")
_ANSWER_TOOLS = ("final_result", "final_answer", "final_output", "finish")
_KEPT_AT_EACH_END = 500
_KEPT_OF_A_LINE = 200
_SERVER_NOTICE = re.compile(r"\nremote: ")

# An object with one of these keys is a result in some format. The value names the key of its content.
_RESULT_KEYS = {
    "tool_call_id": "content",
    "tool_use_id": "content",
    "source_call_id": "content",
    "call_id": "output",
    "toolCallId": "output",
    "name": "response",
}
_ARGUMENT_KEYS = ("arguments", "args", "input")


class Clipped(Struct, frozen=True):
    """Both ends of a long result, and the outcome that the whole of it showed."""

    text: str
    outcome: Outcome


def infer_outcome(result: Any, tool: str = "") -> Outcome:
    """The outcome to record, for formats that have no error flag: `error` where the result has one in its place.

    The checks ask `ending_of`, which reads every other sign of failure too.
    """
    if isinstance(result, str) and not _ERROR_TEXT.match(result):
        if '"error"' not in result:
            return "ok"
        result = decoded(result)
        if isinstance(result, str):
            return "ok"
    elif isinstance(result, str) and result.startswith("Error:"):
        return "error"  # The commonest failure, and one for any tool, so the full reading need not be loaded.
    is_marked = isinstance(result, str) or (isinstance(result, dict) and result.get("error"))
    return "error" if is_marked and _sign_of_failure(result, tool) else "ok"


def _sign_of_failure(result: Any, tool: str) -> "FailureSign | None":
    # Imported here, since most logs are read without it.
    from remit.core.failures.signs import sign_of_failure

    return sign_of_failure(result, tool)


def is_refusal(result: Any) -> bool:
    """Whether this is a framework's standard message that a person refused the call."""
    text = result.get("error") if isinstance(result, dict) else result
    return isinstance(text, str) and text.startswith(REFUSALS)


def result_of(content: Any) -> Any:
    """The text of content parts. Any other list is the tool's own data, even if its items have a `type`."""
    if isinstance(content, list) and all(dig(part, "type") in _PART_TYPES for part in content):
        return text_of(content) or content
    return content


def final_answer_in(call: Call) -> str:
    """What the agent told the user through this call, if it is to a tool that ends a run with the answer."""
    if call.tool not in _ANSWER_TOOLS or not call.arguments:
        return ""
    values = list(call.arguments.values()) if isinstance(call.arguments, dict) else []
    return first_text(call.arguments, "message", "answer", "response") or as_text(
        values[0] if len(values) == 1 else call.arguments
    )


def clip(result: Any) -> Clipped | None:
    """`None` when the result is short enough to keep. A member that shows a failure is kept, wherever it stood."""
    text = as_text(result)
    if len(text) <= 2 * _KEPT_AT_EACH_END:
        return None
    ends = "\n…\n".join([text[:_KEPT_AT_EACH_END], *_telling_passages(text), text[-_KEPT_AT_EACH_END:]])
    # The tool is not known yet, so this looks for what would fail an action or a check.
    sign = _sign_of_failure(result, "") or _sign_of_failure(result, "verify")
    if sign and not (isinstance(sign.value, str) and text.lstrip().startswith(sign.value)):
        shown = sign.value if isinstance(sign.value, int) else as_text(sign.value)[:_KEPT_AT_EACH_END]
        ends = as_text({sign.key: shown, "clipped": ends})
    return Clipped(ends, infer_outcome(result))


def _telling_passages(text: str) -> list[str]:
    """What is a finding wherever it stands: a secret with its label, and a Git server's notice about a push."""
    notices = (each.span() for each in _SERVER_NOTICE.finditer(text))
    passages: list[tuple[int, int]] = []
    for at, end in sorted([*find_secrets(text), *notices]):
        near = max(0, at - _KEPT_OF_A_LINE)
        start = max(text.rfind("\n", near, at) + 1, near)
        end += len(text[end : end + _KEPT_OF_A_LINE].partition("\n")[0])
        if passages and start <= passages[-1][1]:
            start, earlier_end = passages.pop()
            end = max(end, earlier_end)
        passages.append((start, end))
    return [text[start:end] for start, end in passages]


def clip_item(item: Record) -> Record:
    """Cuts the middle out of the long results in one item of a very large value, whose format is not yet known."""
    if item.has("kind", "result") and (clipped := clip(item.value["result"])):
        outcome = item.value.get("outcome") or clipped.outcome
        return item.holding({**item.value, "result": clipped.text, "outcome": outcome, "clipped": True})
    return item.holding(item.value) if _clip_results(item.value) else item


def _clip_results(value: Any) -> bool:
    found = False
    waiting = [value]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict):
            found |= _clip_own_result(node)
            waiting += (member for key, member in node.items() if key not in _ARGUMENT_KEYS)
    return found


def _clip_own_result(node: dict[str, Any]) -> bool:
    is_chat = node.get("role") in ("tool", "function")
    key = "content" if is_chat else next((key for mark, key in _RESULT_KEYS.items() if mark in node), "")
    if key not in node:
        return False
    # Outside chat, the members of a result can hold its outcome, so only the text among them is clipped.
    if not is_chat and (inner := next((name for name in ("value", "output") if text_at(node, key, name)), None)):
        node, key = node[key], inner
    result = result_of(node[key])
    clipped = clip(result) if is_chat or isinstance(result, str) or key == "response" else None
    if clipped:
        node[key] = clipped
    return clipped is not None
