"""Comments and strings in a fragment of source code, in any of the common languages."""

import re

from remit.core.lazy import regex

# Each alternative opens with a fixed character, so that a search skips all others at once.
_LONG_STRING = r"""''{2}.*?'{3}|""{2}.*?"{3}|`[^`]*`"""
_STRING = _LONG_STRING + r"""|'(?:\\.|[^'\\\n]){0,500}'|"(?:\\.|[^"\\\n]){0,500}["]"""
_SLASHES = r"/(?<!\S/)\*.*?(?:\*/|\Z)|//[^\n]*"
_HASH = r"#(?<!\S#)(?!\[)[^\n]*"
_ANY = regex(f"{_STRING}|{_SLASHES}|{_HASH}", re.DOTALL)
_WITH_HASH, _WITH_SLASHES = (regex(f"{_STRING}|{each}", re.DOTALL) for each in (_HASH, _SLASHES))
_COMMENTS = ("/", "#")
_HASH_LANGUAGES = (".py", ".rb", ".sh", ".toml", ".yml", ".yaml", ".ex", ".exs", "akefile")


def blanked(text: str) -> str:
    """Comments and the insides of strings become blanks, so that offsets stay as they are."""
    return _ANY.sub(_blank, text)


def without_comments(text: str, path: str) -> str:
    pattern = _WITH_HASH if path.endswith(_HASH_LANGUAGES) else _WITH_SLASHES
    return pattern.sub(lambda match: "" if match[0].startswith(_COMMENTS) else match[0], text)


def _blank(match: re.Match[str]) -> str:
    text = match[0]
    blank = "\n".join([" " * len(line) for line in text.split("\n")]) if "\n" in text else " " * len(text)
    return blank if text.startswith(_COMMENTS) else text[0] + blank[1:-1] + text[-1]
