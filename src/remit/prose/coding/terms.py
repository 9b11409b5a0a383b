"""The acts and cues of terms.toml, compiled on first use."""

import re
import tomllib
from functools import cache
from pathlib import Path

from remit.effects.effect import Command
from remit.prose.english.cues import compile_cue
from remit.prose.english.lexicon import Stems, stem

_DATA = tomllib.loads(Path(__file__).with_name("terms.toml").read_text(encoding="utf-8"))
_ACTS = _DATA["acts"]
_COMMANDS = sorted(
    ((command.split(), name) for name, act in _ACTS.items() for command in act.get("commands", ())),
    key=lambda pair: -len(pair[0]),
)


def act_of(command: Command) -> str | None:
    """The act of the longest entry that the command fits."""
    said = [command.program, *command.operands]
    for words, name in _COMMANDS:
        start = [word for word in words if not word.startswith("-")]
        if said[: len(start)] == start and command.options.keys() >= set(words[len(start) :]):
            return str(name)
    return None


@cache
def cue(name: str) -> re.Pattern[str]:
    return compile_cue(_DATA["cues"][name], _DATA["parts"])


@cache
def ending(name: str) -> re.Pattern[str]:
    """A cue that a text must end with."""
    return compile_cue(_DATA["cues"][name], _DATA["parts"], then="$")


@cache
def of_act(act: str, key: str) -> re.Pattern[str]:
    return compile_cue(_ACTS[act].get(key, ["(?!)"]), _DATA["parts"])


@cache
def objects_of(act: str) -> Stems:
    return frozenset(map(stem, _ACTS[act].get("objects", "").split()))


@cache
def claimed_acts() -> list[str]:
    """Those that are held to the log."""
    return [name for name, act in _ACTS.items() if "claimed" in act]


def noun_of(act: str) -> str:
    return str(_ACTS[act]["noun"])


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(_DATA["words"][name].split())


@cache
def needing(act: str) -> tuple[str, ...]:
    """The acts that cannot be done without this one."""
    return tuple(name for name, other in _ACTS.items() if act in other.get("needs", ()))
