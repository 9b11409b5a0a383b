"""Finds a key that JSON text gives twice. Decoders keep the last value in silence, so the first could hide a call."""

import json
import re
from typing import Any

import msgspec

from remit.core.errors import InputError
from remit.core.files.record import Record
from remit.core.lazy import regex
from remit.core.location import Location

_ESCAPED_COLON = re.compile(rb"\\u003[aA]")
_BRACE_OR_STRING = regex(r'[{}]|("(?:[^"\\]++|\\.)*+")(\s*:\s*)?')
_LONGEST_KEY_SHOWN = 60

_encode = msgspec.json.Encoder(enc_hook=str).encode
_value_at = json.JSONDecoder(parse_constant=str, parse_int=str).raw_decode


def may_repeat_a_key(text: bytes, value: Any) -> bool:
    """Whether `value` may lack a member of the text that it was decoded from.

    Each member has a colon, so a lost one shows in their count, which is far quicker to take than the keys are.
    """
    try:
        kept = _encode(value)
    except (ValueError, RecursionError):
        return True
    if text.startswith(kept):  # Most programs write JSON just as this encoder does.
        return False
    return text.count(b":") != kept.count(b":") or bool(_ESCAPED_COLON.search(text))


def repeated_key_in(written: bytes, record: Record) -> InputError | None:
    """The error for the first key that has two different values in one object of a record."""
    if not may_repeat_a_key(written, record.value):
        return None
    text = written.decode()
    objects: list[dict[str, int]] = []
    for token in _BRACE_OR_STRING.finditer(text):
        if token[0] == "{":
            objects.append({})
        elif token[0] == "}":
            objects.pop()
        elif token[2]:
            key = json.loads(token[1])
            earlier, objects[-1][key] = objects[-1].get(key), token.end()
            if earlier and _differ(text, earlier, token.end()):
                return repeated_key_error(key, Location(record.file, record.line + text.count("\n", 0, token.start())))
    return None


def repeated_key_error(key: str, location: Location) -> InputError:
    message = f"the key `{key[:_LONGEST_KEY_SHOWN]}` stands twice in one object, so one of its values would go unread"
    return InputError(message, location, "keep one of them, or merge them")


def _differ(text: str, one: int, other: int) -> bool:
    try:
        return text[one : _value_at(text, one)[1]] != text[other : _value_at(text, other)[1]]
    except RecursionError:
        return True
