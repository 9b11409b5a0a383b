"""The built-in functions and methods with which scripts commonly put a call together."""

import json
from typing import Any

from remit.readers.coding.codex.javascript.regexes import Regex
from remit.readers.coding.codex.javascript.state import InterpreterState, Jump
from remit.readers.coding.codex.javascript.values import (
    UNKNOWN,
    Array,
    Function,
    Global,
    Object,
    as_json,
    current,
    from_json,
    is_complete,
    joined,
    member_of,
    string_of,
    truth_of,
)

# These neither change nor keep their arguments.
_PURE_FUNCTIONS = frozenset(
    """text notify content image audio generatedImage console.log String Number Boolean JSON.stringify Object.keys
    Array.isArray""".split()
)
_CATCH_ERRORS = ("Promise.allSettled", "Promise.any", "Promise.race", "as_settled", "stream_settled")
_LONGEST_TEXT = 1_000_000


def call_global(state: InterpreterState, path: str, arguments: list[Any]) -> Any:
    state.catches_errors |= path in _CATCH_ERRORS
    first = current(arguments[0]) if arguments else None
    match path.split("."), arguments:
        case ["tools", tool], _:
            return state.call_tool(tool, first)
        case ["exit"], _:
            raise Jump("exit")
        case ["store"], [str(key), value]:
            state.stored[key] = UNKNOWN if state.branch_depth else as_json(value, state.spend)
            return None
        case ["store"], _:
            state.stored.clear()
        case ["load"], [str(key)]:
            return from_json(state.stored.get(key, UNKNOWN))
        case ["Promise", "all" | "resolve"] | ["Object", "freeze"], [value]:
            return value
        case ["Promise", "allSettled"], _ if isinstance(first, Array):
            return Array(Object(status=UNKNOWN, reason=UNKNOWN, value=each) for each in first)
        case _, [_, *others] if (not others or path == "Boolean") and (
            converted := _convert(state, path, first)
        ) is not UNKNOWN:
            return converted
    return UNKNOWN if path in _PURE_FUNCTIONS else state.escape(Global(path), *arguments)


def _convert(state: InterpreterState, path: str, value: Any) -> Any:
    match path:
        case "String":
            return string_of(value)
        case "Boolean" if (truth := truth_of(value)) is not None:
            return truth
        case "JSON.stringify" if value is not None and is_complete(plain := as_json(value, state.spend)):
            return json.dumps(plain, ensure_ascii=False, separators=(",", ":"))
        case "Object.keys" if isinstance(value, Object):
            return Array(value)
        case "Object.values" if isinstance(value, Object):
            return Array(value.values())
        case "Object.entries" if isinstance(value, Object):
            return Array(map(Array, value.items()))
    return UNKNOWN


def call_method(state: InterpreterState, owner: Any, name: str, arguments: list[Any]) -> Any:
    owner = current(owner)
    match name, arguments:
        case "test", [str(text)] if isinstance(owner, Regex):
            return owner.test(text)
        case "then", [callback]:
            return state.invoke(callback, [owner])
        case "catch" | "then", [*_, handler]:
            state.catches_errors = True
            if name == "then":
                state.escape(state.invoke(arguments[0], [owner]))
            return state.escape(owner, handler)
        case "call", [_, *rest] if isinstance(owner, Function | Global):
            return state.invoke(owner, rest)
        case "bind", [_] if isinstance(owner, Function | Global):
            return owner
    if isinstance(owner, Global | Object):
        return state.invoke(state.read_member(owner, name), arguments)
    if isinstance(owner, Array):
        return _call_array_method(state, owner, name, arguments)
    result = _call_string_method(owner, name, arguments) if isinstance(owner, str) else UNKNOWN
    return state.escape(owner, *arguments) if result is UNKNOWN else result


def _call_array_method(state: InterpreterState, array: Array, name: str, arguments: list[Any]) -> Any:
    state.spend(len(array) // 100)
    match name, arguments:
        case "map" | "forEach" | "flatMap" | "filter", [callback]:
            items = list(array)
            results = [state.invoke(callback, [each, index, array]) for index, each in enumerate(items)]
            return _collect(state, name, items, results) if array.is_known else state.escape(*results)
        case "join", [] | [str()]:
            separator = arguments[0] if arguments else ","
            size = sum(len(separator) + len(each if isinstance(each, str) else "") for each in array)
            return joined(array, separator) if size < _LONGEST_TEXT else UNKNOWN
        case "push", _ if state.can_change(array):
            array += arguments
            return len(array)
        case "concat", _:
            return _flattened(state, [array, *arguments])
        case "entries", []:
            return Array(map(Array, enumerate(array)))
        case "slice", [] | [int()] | [int(), int()]:
            return Array(array[slice(*[*arguments, None, None][:2])])
        case "at", [int(index)]:
            return member_of(array, str(index if index >= 0 else len(array) + index))
        case "includes" | "indexOf", _:
            return UNKNOWN
    return state.escape(array, *arguments)


def _collect(state: InterpreterState, method: str, items: list[Any], results: list[Any]) -> Any:
    if method == "filter":
        kept = list(map(truth_of, results))
        if None in kept:
            return state.escape(*items)
        return Array(item for item, is_kept in zip(items, kept, strict=True) if is_kept)
    return _flattened(state, results) if method == "flatMap" else Array(results)


def _flattened(state: InterpreterState, parts: list[Any]) -> Any:
    if any(current(part) is UNKNOWN for part in parts):
        return state.escape(*parts)
    state.spend(sum(len(part) for part in parts if isinstance(part, Array)))
    return Array(each for part in parts for each in (part if isinstance(part, Array) else [part]))


def _call_string_method(text: str, name: str, arguments: list[Any]) -> Any:
    match name, arguments:
        case "trim", []:
            return text.strip()
        case "split", [str(separator)] if separator:
            return Array(text.split(separator))
        case "split", [Regex() as separator]:
            return separator.split(text)
        case "includes", [str(part)]:
            return part in text
        case "startsWith", [str(part)]:
            return text.startswith(part)
        case "endsWith", [str(part)]:
            return text.endswith(part)
        # In a replacement, `$` starts a pattern.
        case "replace" | "replaceAll", [str(old), str(new)] if old and "$" not in new:
            is_short = len(text) + text.count(old) * len(new) < _LONGEST_TEXT
            return text.replace(old, new, 1 if name == "replace" else -1) if is_short else UNKNOWN
    return UNKNOWN
