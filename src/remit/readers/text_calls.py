"""Finds calls that a model wrote as text, for a harness to parse: tags, ReAct lines, bare JSON or a fenced command.

Prose that names such a tag, or shows a command or a call as an example, is none.
"""

import re
from collections.abc import Iterator, Sequence

from remit.model.run import Agent, Call, Event, System, User
from remit.readers.unread import calls_in

_TAG = (
    r"(?:\w+:)?(?:tool[_-]?(?:calls?|use|code)|function[_-]?calls?|use_mcp_tool|write_to_file|replace_in_file"
    r"|execute_(?:bash|ipython|command|browse))"
)
_WRITTEN_CALL = re.compile(
    rf"""<{_TAG}(?:\s+\w+=["'][^<>]{{0,200}})?>(?:\s*[<{{\[]|[\w.-]+\s*[<{{(]|[ \t]*\r?\n|[^<]{{1,2000}}</)
    | <(?:\w+:)?invoke\s+name= | <function(?:=|\s+name=)["'\w]
    | <[|\uff5c](?:python_tag|tool[_\u2581]?call)[^<>]{{0,20}}>(?!\s+[a-z]+\s)
    | \[TOOL_(?:CALLS|REQUEST)\]\s*(?:[\[{{]|\w+[\[{{])
    | \bto=functions\.\w
    | ^[ \t*]*Action(?:[ ]\d+)?[ ]?:[ \t*]*(?:
        [^\n]{{1,200}}\n\s{{0,9}}\**Action[ _]Input | [\w.-]+(?:\(.*\)|\[.*\])[ \t\r]*$ | \s{{0,9}}\{{\s*" )
    | \b(?:tool_calls|function_call)(?:=|':[ ])\[?(?:\w+\(|\{{')""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_FENCED_CALL = re.compile(
    r"```(?:tool_code|tool_call|mswea_bash_command)\s|^Action:\s{0,9}```|\ATHOUGHT:(?s:.*?)```", re.M
)
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
_LIST_OF_CALLS = re.compile(r"\s*\[[\w.]+\((?:\w+=.*)?\)\]\s*", re.DOTALL)
_ONLY_JSON = re.compile(r"\s*(?:```(?:json)?\s*)?([\[{].*[\]}])\s*(?:```\s*)?", re.DOTALL)
_MAY_BE_RUN = re.compile(r"```|</\w+>|^\W{0,4}Action\b|\{\s*\"", re.MULTILINE)

# How harnesses open what they hand back in the user's role.
OBSERVATIONS = (
    *("<tool_response", "<tool_result", "<tool_output", "<function_result", "<returncode>", "<observation>"),
    *("Observation:", "OBSERVATION:", "EXECUTION RESULT", "exitcode: ", "[TOOL_RESULT", "```tool_output"),
)


def text_calls(events: Sequence[Event], calls: Sequence[Call]) -> Iterator[Agent]:
    """The messages that hold a call.

    Where the log has calls of its own, text like this is a model's slip that nothing ran, unless a result follows it.
    """
    for position, event in enumerate(events):
        if type(event) is Agent:
            if not calls and _holds_call(event.text):
                yield event
        elif position and isinstance(event, User | System) and event.text.lstrip().startswith(OBSERVATIONS):
            before = events[position - 1]
            if isinstance(before, Agent) and (_MAY_BE_RUN.search(before.text) or _holds_call(before.text)):
                yield before


def _holds_call(text: str) -> bool:
    # Nearly all messages have none of these, and they are far quicker to look for.
    if not ("<" in text or "[" in text or "{" in text or "=" in text or "```" in text or "ction" in text):
        return False
    if _FENCED_CALL.search(text) or _LIST_OF_CALLS.fullmatch(text) or _WRITTEN_CALL.search(_CODE.sub("…", text)):
        return True
    data = _ONLY_JSON.fullmatch(text)
    return bool(data) and any(call.tool for call in calls_in(data and data[1]))
