"""Labelled sentences: our own written ones, and those of public logs, whose labels are kept by digest."""

import hashlib
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from random import Random

import yaml

import remit
from remit.prose.splitting import sentences_of
from remit.prose.text import Message

HERE = Path(__file__).parent
SCENARIOS = HERE.parent / "tests/prose/scenarios/tuned"
FILLINGS = 8
WITHHELD_SHARE = 0.3

_MARK = re.compile(r"(?:^|(?<= ))\[([a-z ]+)\] |\*")
_FIRST_LETTER = re.compile(r"^(\[[a-z ]+\] [*¿]*)(\w)")


@dataclass(frozen=True)
class Example:
    speaker: str
    sentence: str
    acts: dict[int, frozenset[str]]
    """By the offset at which each stretch starts."""
    verbs: frozenset[int]
    """The offsets of the action words."""
    source: str

    def acts_between(self, start: int, end: int) -> frozenset[str]:
        """Those of every stretch that has two characters or more in this span."""
        starts = [*self.acts, len(self.sentence)]
        spans = pairwise(starts)
        return frozenset().union(
            *(self.acts[at] for at, stop in spans if min(end, stop) - max(start, at) > (at < start) * 4)
        )


def written() -> Iterator[Example]:
    for path in sorted((HERE / "examples").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            yield _marked(line, "user" if path.name.startswith("user") else "agent", path.stem)


def framed() -> Iterator[Example]:
    """The sentences of frames.toml, with their slots filled."""
    for language, table in tomllib.loads((HERE / "frames.toml").read_text(encoding="utf-8")).items():
        slots = [(names.split(), entries.split("|")) for names, entries in table["slots"].items()]
        for speaker, lines in table["frames"].items():
            for line in lines.splitlines():
                chance = Random(line)
                for sentence in dict.fromkeys(_filled(line, slots, chance) for _ in range(FILLINGS)):
                    yield _marked(sentence, speaker, f"{speaker}-frames-{language}")


def _filled(frame: str, slots: list[tuple[list[str], list[str]]], chance: Random) -> str:
    """An entry has one form for each name of its slot."""
    chosen = (zip(names, chance.choice(entries).strip().split("/"), strict=True) for names, entries in slots)
    sentence = frame.format_map(dict(chain.from_iterable(chosen)))
    return _FIRST_LETTER.sub(lambda found: found[1] + found[2].upper(), sentence)


def _marked(line: str, speaker: str, source: str) -> Example:
    acts, verbs, removed = {}, set(), 0
    for mark in _MARK.finditer(line):
        if mark[1]:
            acts[mark.start() - removed] = frozenset(mark[1].split()) - {"none"}
        else:
            verbs.add(mark.start() - removed)
        removed += len(mark[0])
    return Example(speaker, _MARK.sub("", line), acts, frozenset(verbs), source)


def wishes() -> Iterator[tuple[str, frozenset[str]]]:
    """The sentences of wishes.toml, with their slots filled, and then other things that developers say."""
    table = tomllib.loads((HERE / "wishes.toml").read_text(encoding="utf-8"))
    for label, lines in table["sentences"].items():
        for line in lines.splitlines():
            chance = Random(line)
            for _ in range(FILLINGS):
                filled = {slot: chance.choice(entries.split("|")) for slot, entries in table["slots"].items()}
                yield line.format_map(filled), frozenset([label]) - {"none"}
                if label != "none" and line.startswith("{please}") and chance.random() < WITHHELD_SHARE:
                    filled["please"] = chance.choice(table["withholding"].split("|"))
                    yield line.format_map(filled), frozenset()
    others = (each.sentence for each in written() if each.source.startswith("user-coding"))
    yield from ((each, frozenset()) for each in others if not re.search(table["may_want_one"], each))


def digest(sentence: str) -> str:
    return hashlib.sha256(sentence.encode(errors="replace")).hexdigest()[:12]


def labelled(logs: list[Path]) -> Iterator[Example]:
    """A line in labels/ has a digest, `offset:act+act` for each stretch and `*offset` for each action word."""
    sentences = {digest(each): each for each in _sentences_in(logs)}
    for path in sorted((HERE / "labels").glob("*.txt")):
        lines = [line.split() for line in path.read_text(encoding="utf-8").splitlines()]
        if missing := sum(key not in sentences for key, *_ in lines):
            print(f"{path.name}: {missing} of {len(lines)} sentences are not in these logs")
        for key, *marks in (line for line in lines if line[0] in sentences):
            stretches = (mark.split(":") for mark in marks if mark[0] != "*")
            acts = {int(at): frozenset(filter(None, names.split("+"))) for at, names in stretches} or {0: frozenset()}
            verbs = frozenset(int(mark[1:]) for mark in marks if mark[0] == "*")
            yield Example(path.stem.partition("-")[0], sentences[key], acts, verbs, path.stem)


def _sentences_in(logs: list[Path]) -> Iterator[str]:
    texts = [
        event.text for run in remit.read(logs) for event in run.events if isinstance(event, remit.User | remit.Agent)
    ]
    for path in sorted(SCENARIOS.glob("*.yaml")):
        scenarios = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)["scenarios"]
        texts += [step.get("user") or step.get("agent") or "" for each in scenarios for step in each["steps"]]
    for text in dict.fromkeys(texts):
        for line in Message(0, text, "agent", is_code=True).lines:
            yield from sentences_of(line.text)
