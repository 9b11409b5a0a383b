"""Quotes a log's text, values and calls in messages, shortened so that no cut exposes a secret."""

import msgspec

from remit.core.run import Call
from remit.core.wording import cut
from remit.redaction.secrets import mask_secrets

_LOOKAHEAD = 500


def shorten(text: str, width: int) -> str:
    """A text that is too long has its secrets masked first, since the cut may hide what marks one."""
    return text if len(text) <= width else cut(mask_secrets(cut(text, width + _LOOKAHEAD)), width)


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
