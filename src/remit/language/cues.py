"""The turns of phrase in cues.toml, compiled on first use."""

import re
import tomllib
from functools import cache
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))


@cache
def cue(name: str) -> re.Pattern[str]:
    """A pattern for text that has a space before each token. Starting with a literal makes the search quick."""
    alternatives = "|".join(_DATA["cues"][name])
    expanded = re.sub(r"(?<!P)<(\w+)>", lambda part: f"(?:{'|'.join(_DATA['parts'][part[1]])})", alternatives)
    at_start = re.sub(r"(?<!\[)\^", "(?<=^ )", expanded)
    return re.compile(rf" (?:{at_start})(?![\w-])")
