"""The turns of phrase in cues.toml, compiled on first use."""

import re
import tomllib
from functools import cache
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))


@cache
def cue(name: str) -> re.Pattern[str]:
    """A pattern for text that has a space before each token. Starting with that space makes the search quick."""
    return compile_cue(_DATA["cues"][name], {})


def compile_cue(alternatives: list[str], more_parts: dict[str, list[str]], then: str = r"(?![\w-])") -> re.Pattern[str]:
    anchored = re.sub(r"(?<!\[)\^", "(?<=^ )", _expand(alternatives, _DATA["parts"] | more_parts))
    return re.compile(f" {anchored}{then}")


@cache
def opening(name: str) -> re.Pattern[str]:
    return re.compile(rf" {_expand(['(?:<filler> )*'])}{_expand(_DATA['openings'][name])}(?![\w-])")


def _expand(alternatives: list[str], parts: dict[str, list[str]] = _DATA["parts"]) -> str:
    return re.sub(r"(?<!P)<(\w+)>", lambda part: _expand(parts[part[1]], parts), f"(?:{'|'.join(alternatives)})")
