"""Takes the JSON or Markdown wrapping off a message."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from remit.core.lazy import regex

_FILE_LINK = re.compile(
    r"\[([^\[\]\n]{1,300})\]\(<?(?!\w+://|mailto:|#)([^()<>\n#]{1,500}?)(?::\d+|#L[\dLC-]+){0,2}>?\)"
)
_FENCED_JSON = regex(r"```(?:json)?\s*([\[{].*[\]}])\s*```", re.DOTALL)
_PRIVATE_THOUGHT = regex(r"<(think|thinking)>.*?(?:</\1>|\Z)", re.DOTALL)
_DASH_IN_A_RANGE = regex(r"\u2013(?<=[0-9].)(?=[0-9])")
_PLAIN_FORMS = {"\u2019": "'", "\u201c": '"', "\u201d": '"', "\u2011": "-", "\u00a0": " ", "\u202f": " "}


def plain_text(logged: str) -> str:
    text = logged.strip()
    if "<think" in text:
        text = _PRIVATE_THOUGHT.sub("", text).strip()
    if text.startswith(("{", "[", "```")):
        text = _unwrap_json(text)
    if not text.isascii():
        for typeset, plain in _PLAIN_FORMS.items():
            text = text.replace(typeset, plain)
        text = _DASH_IN_A_RANGE.sub("-", text)
    if "*" in text:
        text = text.replace("\n* ", "\n- ").replace("*", "")
    if "](" in text:
        text = _FILE_LINK.sub(_as_path, text)
    return text.replace("`", "")


def _as_path(link: re.Match[str]) -> str:
    """`[a.py](/repo/src/a.py:12)` is the end of its path, which tells it from another file of that name."""
    label, parts = link[1], link[2].replace("\\", "/").strip("/").split("/")[-3:]
    path = "/".join(part for part in parts if not part.endswith(":") and " " not in part)
    return path if parts[-1] in label and " " not in link[2] else f"{label} ({path})"


def _unwrap_json(text: str) -> str:
    fenced = _FENCED_JSON.fullmatch(text)
    try:
        return "\n".join(_lines(msgspec.json.decode(fenced[1] if fenced else text), ""))
    except (ValueError, RecursionError):
        # A model's JSON is often broken, and its prose still counts.
        return text.replace("\\n", "\n").replace('\\"', "'").replace('"', " ") if text.startswith("{") else text


def _lines(value: Any, key: str) -> Iterator[str]:
    """Prose stands by itself, and any other value follows its key. `"done": true` only marks the end of a turn."""
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _lines(member, name)
    elif isinstance(value, list):
        for member in value:
            yield from _lines(member, key)
    elif isinstance(value, str) and (value.count(" ") > 2 or value.endswith((".", "!", "?"))):
        yield value
    elif value is False:
        yield f"- not {key.replace('_', ' ')}"
    elif value is not None and not (value is True and key in ("done", "final", "complete", "finished")):
        yield f"- {key.replace('_', ' ')}: {value}"
