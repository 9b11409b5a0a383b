"""The turns of phrase in cues.toml, compiled on first use."""

import re
import tomllib
from functools import cache
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))


@cache
def cue(name: str) -> re.Pattern[str]:
    """A pattern for text that has a space before each token. Starting with that space makes the search quick."""
    anchored = re.sub(r"(?<!\[)\^", "(?<=^ )", _expand(_DATA["cues"][name]))
    return re.compile(rf" {anchored}(?![\w-])")


@cache
def opening(name: str) -> re.Pattern[str]:
    return re.compile(rf" {_expand(['(?:<filler> )*'])}{_expand(_DATA['openings'][name])}(?![\w-])")


def _expand(alternatives: list[str]) -> str:
    return re.sub(r"(?<!P)<(\w+)>", lambda part: _expand(_DATA["parts"][part[1]]), f"(?:{'|'.join(alternatives)})")
