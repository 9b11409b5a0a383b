"""Finds calls that a model wrote as text, for a harness to parse: tags, ReAct lines, bare JSON or a fenced command.

Prose that mentions such a tag, or shows a command or a call as an example, does not count.
"""

import re
from collections.abc import Iterator, Sequence

from remit.core.lazy import regex
from remit.core.run import Agent, Event, Gap, System, User
from remit.readers.unread import calls_in

_REASON = "This message holds a call that is written as text, which Remit does not read."

_TAG = (
    r"(?:\w+:)?(?:tool[_-]?(?:calls?|use|code)|function[_-]?calls?|use_mcp_tool|write_to_file|replace_in_file"
    r"|execute_(?:bash|ipython|command|browse))"
)
_ACTION = (
    r"(?im)^[ \t*]*Action(?: \d+)? ?:[ \t*]*"
    r'(?:[^\n]{1,200}\n\s{0,9}\**Action[ _]Input|[\w.-]+(?:\(.*\)|\[.*\])[ \t\r]*$|\s{0,9}\{\s*")'
)
# Each pattern has a substring that all its matches contain. That is far quicker to find, so most logs compile none.
_IN_PROSE = (
    (
        "<",
        rf"""<(?i:{_TAG})(?:\s+\w+=["'][^<>]{{0,200}})?>(?:\s*[<{{\[]|[\w.-]+\s*[<{{(]|[ \t]*\r?\n|[^<]{{1,2000}}</)""",
    ),
    ("<", r"""<(?:(?:\w+:)?invoke\s+name=|function(?:=|\s+name=)["'\w])"""),
    ("<", r"<[|\uff5c](?:python_tag|tool[_\u2581]?call)[^<>]{0,20}>(?!\s+[a-z]+\s)"),
    ("[TOOL_", r"\[TOOL_(?:CALLS|REQUEST)\]\s*\w*[\[{]"),
    ("to=", r"\bto=functions\.\w"),
    *((sign, _ACTION) for sign in ("Action", "ACTION", "action:")),
    ("_call", r"\b(?:tool_calls|function_call)(?:=|': )\[?(?:\w+\(|\{')"),  # A response in Python's notation.
)
_FENCED_CALL = regex(
    r"```(?:tool_code|tool_call|mswea_bash_command)\s|^Action:\s{0,9}```|\ATHOUGHT:(?s:.*?)```", re.MULTILINE
)
_CODE = regex(r"```.*?```|`[^`\n]*`", re.DOTALL)
_LIST_OF_CALLS = regex(r"\s*\[[\w.]+\((?:\w+=.*)?\)\]\s*", re.DOTALL)
_ONLY_JSON = regex(r"\s*(?:```(?:json)?\s*)?([\[{].*[\]}])\s*(?:```\s*)?", re.DOTALL)
_MAY_BE_RUN = regex(r"```|</\w+>|^\W{0,4}Action\b|\{\s*\"", re.MULTILINE)

# How harnesses start a tool result that they send in the user's role.
OBSERVATION = regex(
    r"\s*(?:<(?:tool_(?:response|result|output)|function_result|returncode>|observation>)"
    r"|Observation:|OBSERVATION:|EXECUTION RESULT|exitcode: |\[TOOL_RESULT|```tool_output)"
)


def text_gaps(events: Sequence[Event], has_calls: bool) -> list[Gap]:
    """A gap at the first message that holds a call, if any does."""
    said = next(_messages_with_calls(events, has_calls), None)
    return [Gap(_REASON, "", said.file, said.line)] if said else []


def _messages_with_calls(events: Sequence[Event], has_calls: bool) -> Iterator[Agent]:
    """In a log that has real calls, such text is a model's mistake that nothing ran, unless a result follows it."""
    for position, event in enumerate(events):
        if type(event) is Agent:
            if not has_calls and _holds_call(event.text):
                yield event
        elif position and isinstance(event, User | System) and OBSERVATION.match(event.text):
            before = events[position - 1]
            if isinstance(before, Agent) and (_MAY_BE_RUN.search(before.text) or _holds_call(before.text)):
                yield before


def _holds_call(text: str) -> bool:
    if "```" in text and _FENCED_CALL.search(text):
        return True
    prose = _CODE.sub("…", text) if "`" in text else text
    for sign, pattern in _IN_PROSE:
        if sign in prose and re.search(pattern, prose):
            return True
    if _LIST_OF_CALLS.fullmatch(text):
        return True
    data = _ONLY_JSON.fullmatch(text)
    return bool(data) and any(call.tool for call in calls_in(data and data[1]))
