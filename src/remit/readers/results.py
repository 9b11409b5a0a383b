"""What a tool's result says about its call, and how much of a bulky one is kept."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from remit.model.run import Outcome

_ERROR_TEXT = re.compile(r"\s*(?:Error|ERROR|error)(?![a-z])")
_KEPT_AT_EACH_END = 500


class Clipped(Struct, frozen=True):
    """Both ends of a long result, and the outcome that the whole of it showed."""

    text: str
    outcome: Outcome


def infer_outcome(result: Any) -> Outcome:
    """How a call ended, for formats that have no error flag."""
    if isinstance(result, str):
        if _ERROR_TEXT.match(result):
            return "error"
        if '"error"' not in result:
            return "ok"
        try:
            result = msgspec.json.decode(result)
        except (ValueError, RecursionError):
            return "ok"
    return "error" if isinstance(result, dict) and result.get("error") else "ok"


def as_text(result: Any) -> str:
    return result if isinstance(result, str) else msgspec.json.encode(result).decode()


def clip(result: Any) -> Clipped | None:
    """`None` when the result is short enough to keep."""
    text = as_text(result)
    if len(text) <= 2 * _KEPT_AT_EACH_END:
        return None
    return Clipped(f"{text[:_KEPT_AT_EACH_END]}\n…\n{text[-_KEPT_AT_EACH_END:]}", infer_outcome(result))
