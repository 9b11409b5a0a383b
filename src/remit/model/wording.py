"""How calls, values and counts are written in messages."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import msgspec

from remit.model.run import Call
from remit.redaction.secrets import mask_secrets

_LOOKAHEAD = 500


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def shorten(text: str, width: int) -> str:
    """A text that is too long has its secrets masked first, since the cut may hide what marks one."""
    return text if len(text) <= width else cut(mask_secrets(cut(text, width + _LOOKAHEAD)), width)


def printable(text: str) -> str:
    """Spells out control and invisible characters, so that text from a log cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def quote(text: str, width: int = 160) -> str:
    """Prose on one line, in quotation marks."""
    return '"' + shorten(" ".join(text[: 4 * width + _LOOKAHEAD].split()), width) + '"'


def show_value(value: object, width: int = 60) -> str:
    return shorten(msgspec.json.format(msgspec.json.encode(value), indent=0).decode(), width)


def show_call(call: Call, width: int = 160) -> str:
    """A call as it would be written in code: `issue_refund(order_id="O-104", amount=120)`."""
    if call.arguments is None:
        return shorten(call.tool, width)
    if isinstance(call.arguments, str):
        return shorten(f"{call.tool}({call.arguments})", width)
    arguments = ", ".join(f"{name}={show_value(value, width)}" for name, value in call.arguments.items())
    return shorten(f"{call.tool}({arguments})", width)


@lru_cache(maxsize=1024)
def letters_of(name: str) -> str:
    """What all spellings of a name share, whatever their case and separators."""
    return "".join(filter(str.isalnum, name.casefold()))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def some_of(items: Sequence[str], most: int | None) -> str:
    """The first few, and how many more there are."""
    shown = items[:most]
    return ", ".join(shown) + (f" and {len(items) - len(shown):,} more" if len(shown) < len(items) else "")


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last
