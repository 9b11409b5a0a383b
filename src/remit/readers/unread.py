"""Finds calls in the parts of a log that its reader does not understand. Missing one would let the run pass.

A call is recognised by its shape, in any vendor's spelling: a name with arguments, a call type, a command or a patch.
Tool definitions, schemas, settings and the calls that a test expects have similar shapes, and do not count.
"""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from remit.core.lazy import regex
from remit.readers.values import decoded, dig, first_text

# Keys are compared in lower case and without `_` and `-`.
_TOOL_KEYS = ("toolname", "functionname", "tool", "function", "recipientname")
_NAME_KEYS = ("name", "action", "method", "recipient")
_ARGUMENT_KEYS = (
    *("arguments", "args", "argumentsjson", "argsjson", "inputjson", "rawinput", "rawargs", "actioninput"),
    *("toolinput", "toolargs", "toolarguments", "toolparams", "toolparameters", "toolkwargs", "functionargs"),
    "functionarguments",
)
_LOOSE_ARGUMENT_KEYS = ("input", "inputs", "parameters", "params", "kwargs")
"""Models, data sets and experiments have these too."""
_RESULT_KEYS = ("output", "result", "observation")
_CALL_ID_KEYS = ("callid", "toolcallid", "tooluseid")
_ID_KEYS = (*_CALL_ID_KEYS, "id")
_COMMAND_KEYS = ("command", "commands", "cmd", "commandline", "argv", "script")
_PATCH_KEYS = ("patch", "diff", "unifieddiff")
_SCHEMA_KEYS = ("inputschema", "parametersjsonschema", "argsschema", "$schema")

_CALL_KEYS = frozenset(
    (*_TOOL_KEYS, *_NAME_KEYS, *_ARGUMENT_KEYS, *_LOOSE_ARGUMENT_KEYS, *_COMMAND_KEYS, *_PATCH_KEYS, "operation")
)
_OPENINGS = frozenset('{["* \t\r\n')
"""How JSON or a patch inside a string can begin."""

_CALL_TYPE = regex(
    r"(?:tool|function|mcp|shell|patch|computer|search|interpreter)(?:call|use|invocation|request)s?$"
    r"|^tools(?:used|called)$"
)
_RESULT_TYPE = regex(r"(?:call_(?:output|result|response)|tool[_-](?:result|return))$")
_EXPECTED = regex(
    r"expected|(?<!p)reference|^gold|groundtruth|example|fewshot|evaluationcriteria|rewardinfo|^targets?$"
)
_THOUGHTS = ("thinking", "reasoning", "reasoningcontent")
_OFFERED = regex(r"(?:tools|functions|prompts)$")
_DEFINITIONS = regex(r"schema$|declarations$|definitions$|^(?:toolchoice|toolconfig|responseformat|mcpservers)$")
_SETTINGS = regex(r"(?:meta|metadata|config|configuration|settings|options|env|environment|info|tags|git)$")
_DESCRIBED = regex(r"(?:model|llm|prompt|dataset|experiment|case|scorer|metric|evaluator|agent|template)s?$")
_PATCH = regex(r"^(?:\*\*\* (?:Begin Patch|(?:Add|Update|Delete) File:)|diff --git |@@|[+-])", re.MULTILINE)
_IDENTIFIER = regex(r"[A-Za-z_][\w.:-]*")
_WHOLE_PATCH = regex(r"\s*\*\*\* Begin Patch")
_CUT_OFF_CALL = regex(r'[\s\[]*\{.*?"(?:tool_?calls?|tool_use|function_?call|arguments)\\*"', re.I | re.DOTALL)


class UnreadCall(NamedTuple):
    """Something shaped like a call. Any part of it may be missing."""

    tool: str = ""
    arguments: Any = None
    id: str = ""
    has_call_id: bool = False
    """Whether the id is certainly a call's, and not that of a record or an item."""


def holds_call(value: Any) -> bool:
    """Whether this JSON value holds a call at any depth, also as JSON inside a string."""
    return next(calls_in(value), None) is not None


def may_hold_call(fields: dict[str, Any], read: Container[str] = ()) -> bool:
    """A quick first look at the fields that were not `read`. It rules out nearly all metadata."""
    pending = []
    for key, member in fields.items():
        if member is not None and key not in read:
            if _is_call_key(key):
                return True
            if member:
                pending.append(member)
    for value in pending:
        if (kind := type(value)) is str:
            if value[:1] in _OPENINGS:
                return True
        elif kind is list:
            pending += value
        elif kind is dict:
            for key, member in value.items():
                # A count of tokens is called `input` too.
                if member is not None and type(member) is not int and _is_call_key(key):
                    return True
                pending.append(member)
    return False


def calls_beside(fields: dict[str, Any], read: Container[str]) -> Iterator[tuple[str, UnreadCall]]:
    """The calls in the members of a run's object that were not `read`, each with its key.

    A run also has a name, inputs and a command, so its members together count as a call only if they clearly are one.
    """
    if not may_hold_call(fields, read):
        return
    rest = {key: member for key, member in fields.items() if key not in read}
    for key, member in rest.items():
        yield from ((key, call) for call in calls_in(member, key))
    plain = {_plain(key): member for key, member in rest.items()}
    if (first_text(plain, *_TOOL_KEYS) or "arguments" in plain) and (call := _named_call(plain, "", is_setting=True)):
        yield next(key for key in rest if _plain(key) in _CALL_KEYS), call


def calls_in(value: Any, key: str = "") -> Iterator[UnreadCall]:
    """The calls in a value, which stands under `key`. It does not look inside a call."""
    pending = [(value, _plain(key), False)]
    while pending:
        value, key, is_setting = pending.pop()
        if not value or _is_passed_over(key) or (is_setting and key == "task"):
            continue
        is_setting = is_setting or _holds_settings(key)
        if isinstance(value, str) and isinstance(value := decoded(value), str):
            if _CUT_OFF_CALL.match(value) or _WHOLE_PATCH.match(value):
                yield UnreadCall(arguments=value)
        elif isinstance(value, list):
            if _CALL_TYPE.search(key):
                yield from (UnreadCall(each) for each in value if isinstance(each, str) and _IDENTIFIER.fullmatch(each))
            pending += [(each, key, is_setting) for each in reversed(value)]
        elif isinstance(value, dict) and not _is_usual_definition(value):
            fields = {_plain(name): member for name, member in value.items()}
            if _is_definition(fields, key) or _is_result(fields):
                continue
            has_call_key = not _CALL_KEYS.isdisjoint(fields)
            if call := has_call_key and (_named_call(fields, key, is_setting) or (not is_setting and _command(fields))):
                yield call._replace(has_call_id=bool(call.id and first_text(fields, *_CALL_ID_KEYS)))
            else:
                pending += [(member, name, is_setting) for name, member in reversed(fields.items()) if member]


@lru_cache(4096)
def _plain(key: object) -> str:
    return str(key).lower().replace("_", "").replace("-", "")


@lru_cache(4096)
def _is_call_key(key: str) -> bool:
    return _plain(key) in _CALL_KEYS or bool(_CALL_TYPE.search(_plain(key)))


@lru_cache(4096)
def _is_passed_over(key: str) -> bool:
    return key in _THOUGHTS or bool(_EXPECTED.search(key) or _DEFINITIONS.search(key))


@lru_cache(4096)
def _holds_settings(key: str) -> bool:
    return bool(_SETTINGS.search(key) or _OFFERED.search(key))


def _is_usual_definition(value: dict[str, Any]) -> bool:
    """A request can offer hundreds of tools, so the usual definitions are recognised before any key is examined."""
    function = value.get("function")
    return "input_schema" in value or _is_schema((function if isinstance(function, dict) else value).get("parameters"))


def _is_definition(fields: dict[str, Any], key: str) -> bool:
    if not fields.keys().isdisjoint(_SCHEMA_KEYS) or _is_schema(fields):
        return True
    # A tool definition has a description, and neither an id nor a result.
    is_described = "description" in fields and ("parameters" in fields or bool(_OFFERED.search(key)))
    return is_described and not any(name in fields for name in (*_ID_KEYS, *_RESULT_KEYS, "arguments"))


def _is_result(fields: dict[str, Any]) -> bool:
    """What a tool returned is data, whatever its shape."""
    return fields.get("role") == "tool" or bool(_RESULT_TYPE.search(first_text(fields, "type", "partkind")))


def _is_schema(value: Any) -> bool:
    value = decoded(value)
    return isinstance(value, dict) and value.get("type") in ("object", "OBJECT") and "properties" in value


def _named_call(fields: dict[str, Any], key: str, is_setting: bool) -> UnreadCall | None:
    tool = first_text(fields, *_TOOL_KEYS)
    name, id = tool or first_text(fields, *_NAME_KEYS), first_text(fields, *_ID_KEYS)
    kind = first_text(fields, "type", "kind", "partkind")
    is_marked = bool(_CALL_TYPE.search(_plain(kind)) or _CALL_TYPE.search(key) or name.startswith("functions."))
    if not name:
        if "toolcallid" in fields and "input" in fields:  # The AI SDK's interface has the name in the type.
            return UnreadCall(kind.removeprefix("tool-") if kind.startswith("tool-") else "", fields["input"], id)
        is_hosted = is_marked and kind.endswith("_call") and ("action" in fields or "operation" in fields)
        return UnreadCall(kind, fields.get("action") or fields.get("operation"), id) if is_hosted else None
    if name == "tools/call" and isinstance(request := fields.get("params"), dict):
        return UnreadCall(first_text(request, "name"), request.get("arguments"))
    if name.isupper() and name == fields.get("method"):  # A request over HTTP.
        return None
    for each in _ARGUMENT_KEYS:
        # A server's settings have a name, a command and its `args`.
        if each in fields and not (is_setting and "command" in fields):
            return UnreadCall(name, fields[each], id)
    for each in _LOOSE_ARGUMENT_KEYS:
        if each in fields and (tool or is_marked or _is_loose_call(fields, each, key, is_setting)):
            return UnreadCall(name, fields[each], id)
    if tool and (arguments := dig(fields, "state", "input")) is not None:  # OpenCode's parts, whose ids can repeat.
        return UnreadCall(name, arguments)
    return UnreadCall(name, None, id) if is_marked or (tool and any(each in fields for each in _RESULT_KEYS)) else None


def _is_loose_call(fields: dict[str, Any], arguments: str, key: str, is_setting: bool) -> bool:
    is_described = is_setting or "method" in fields or "recipient" in fields or _DESCRIBED.search(key)
    return isinstance(decoded(fields[arguments]), dict) and not is_described


def _command(fields: dict[str, Any]) -> UnreadCall | None:
    for key in _COMMAND_KEYS:
        command = fields.get(key)
        words = command if isinstance(command, list) else [command]
        if any(words) and all(isinstance(word, str) for word in words):
            return UnreadCall(arguments={key: command}, id=first_text(fields, *_ID_KEYS))
    patch = first_text(fields, *_PATCH_KEYS)
    return UnreadCall(arguments={"patch": patch}, id=first_text(fields, *_ID_KEYS)) if _PATCH.search(patch) else None
