"""Accessors for the loosely typed values of a log. Calls are parsed strictly; these are for everything else."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

import msgspec

from remit.core.files.layout import Key
from remit.core.files.record import Record
from remit.core.files.repeated_keys import repeated_key_in
from remit.core.files.times import compact_time
from remit.core.run import Arguments

NAMES_A_CALL = re.compile(
    r"tool.?(call|use|invocation|result|return)|^tool-|^parts$|function.?(call|response)|_call", re.IGNORECASE
)

_OPENS_JSON = re.compile(r'\s*[\[{"]')
_NOT_SAID = ("thinking", "reasoning", "redacted_thinking")
_YEAR_5000 = 1e11

_decode = msgspec.json.Decoder().decode


def decoded(value: Any, place: Record | None = None) -> Any:
    """The JSON inside a string, however often it was encoded. Anything else stays as it is.

    Give the `place` of text that may hold calls. A repeated key is then an error there.
    """
    while isinstance(text := value, str) and _OPENS_JSON.match(text):
        try:
            value = _decode(text)
        except (ValueError, RecursionError):
            break
        if place and (repeat := repeated_key_in(text.encode(), place.holding(value))):
            raise place.error(repeat.message, repeat.help)
    return value


def decode_arguments(logged: Any) -> Arguments:
    """Arguments as an object, however often they were encoded, or as text when they do not parse."""
    value = logged
    while isinstance(value, str):
        try:
            if type(value := _decode(value.strip() or "{}")) is dict:
                return value
        except (ValueError, RecursionError):
            break
    if isinstance(value, dict) or logged is None:
        return value  # type: ignore[no-any-return]
    return {} if value is None else as_text(logged)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def dig(value: Any, *path: Key) -> Any:
    """What lies at the end of a path of keys and indexes, or `None`."""
    for key in path:
        if isinstance(value, dict):
            value = value.get(key)
        elif isinstance(value, list) and isinstance(key, int) and -len(value) <= key < len(value):
            value = value[key]
        else:
            return None
    return value


def text_at(value: Any, *path: Key) -> str:
    # This and the next two are called several times for each record, nearly always with one key.
    found = value.get(path[0]) if type(value) is dict and len(path) == 1 else dig(value, *path)
    return found if isinstance(found, str) else ""


def list_at(value: Any, *path: Key) -> list[Any]:
    found = value.get(path[0]) if type(value) is dict and len(path) == 1 else dig(value, *path)
    return found if isinstance(found, list) else []


def object_at(value: Any, *path: Key) -> dict[str, Any]:
    found = value.get(path[0]) if type(value) is dict and len(path) == 1 else dig(value, *path)
    return found if isinstance(found, dict) else {}


def first_of(value: Any, *keys: str) -> Any:
    """The first of these members that is not null. It serves where one thing has several spellings."""
    if isinstance(value, dict):
        for key in keys:
            if (found := value.get(key)) is not None:
                return found
    return None


def first_text(value: Any, *keys: str) -> str:
    if isinstance(value, dict):
        for key in keys:
            if (found := value.get(key)) and isinstance(found, str):
                return found
    return ""


def without(value: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: member for key, member in value.items() if key not in keys}


def text_of(content: Any) -> str:
    """A message's text, whether its content is a string or parts. A model's reasoning is left out."""
    if content is None or isinstance(content, str):
        return content or ""
    parts = content if isinstance(content, list) else [content]
    said = (part for part in parts if dig(part, "type") not in _NOT_SAID and not dig(part, "thought"))
    return "\n".join(
        filter(None, (part if isinstance(part, str) else first_text(part, "text", "refusal") for part in said))
    )


def seconds_of(time: Any) -> float | None:
    """Seconds since 1970, from ISO text or from a count of seconds, milli-, micro- or nanoseconds."""
    if time is None:
        return None
    try:
        if isinstance(time, str) and not time.replace(".", "").isdigit():
            moment = datetime.fromisoformat(time)
            return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
        count = float(time)
    except (TypeError, ValueError, OverflowError):
        return None
    if compact := compact_time(count):
        return compact
    for unit in (1, 1e3, 1e6, 1e9):
        if 0 <= count / unit < _YEAR_5000:
            return count / unit
    return None


def iso_time(time: Any) -> str | None:
    if time is None or (isinstance(time, str) and not time.replace(".", "").isdigit()):
        return time
    seconds = seconds_of(time)
    if not seconds:
        return None
    moment = datetime.fromtimestamp(seconds, UTC)
    is_a_day = str(time) == f"{moment.year}{moment.month:02}{moment.day:02}"
    return moment.date().isoformat() if is_a_day else moment.isoformat(timespec="milliseconds")


def refuse_unknown_calls(names: Iterable[str], record: Record) -> None:
    """Raises if one of these unknown keys or types looks like a call. Skipping it would let the run pass."""
    for name in names:
        if NAMES_A_CALL.search(name):
            raise record.error(
                f"this holds `{name}`, which looks like a call, but not like one of this format",
                "check `--input-format`, or convert the log to Remit's own format",
            )


def filled_keys(value: Mapping[str, Any]) -> list[str]:
    """The keys whose values are non-empty lists or objects, and so could hold a call."""
    return [key for key, member in value.items() if member and isinstance(member, list | dict)]
