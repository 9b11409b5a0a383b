"""Compares a model's scores with people's, and decides whether they agree well enough to count in a gate."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from remit.core.files.config import Format, Key
from remit.core.files.yaml_tree import Node
from remit.core.wording import count
from remit.release.scores.agreement import exact_kappa, tabulate
from remit.release.scores.score import Score, by_run, consensus


class JudgeRecord(Struct, kw_only=True):
    """The results of one model, with one prompt, on one dimension."""

    model: str
    prompt: str
    dimension: str
    scored: int = 0
    compared: list[tuple[Score, int]] = []
    """Pairs of the model's score and the reviewers' final score, for each run that has both."""

    @property
    def kappa(self) -> Fraction | None:
        return exact_kappa(tabulate((given.score, theirs) for given, theirs in self.compared))

    @property
    def conflicts(self) -> list[tuple[Score, int]]:
        """Each is a `GRADER_DISAGREEMENT`."""
        return [(given, theirs) for given, theirs in self.compared if given.score != theirs]


def _read_kappa(node: Node, key: str) -> Fraction:
    if not 0 < node.number(f"`{key}`") <= 1:
        raise node.error(f"`{key}` must be above 0, which is chance, and at most 1")
    return Fraction(node.text(f"`{key}`"))


_KAPPA = Format(_read_kappa, {"type": "number", "exclusiveMinimum": 0, "maximum": 1})


class JudgeFloor(Struct, frozen=True):
    """`judge` in gate.yaml."""

    min_kappa: Annotated[Fraction, Key("Its least agreement with people.", _KAPPA)]
    min_cases: Annotated[int, Key("On how many cases that must be measured.")] = 30

    def rejection_reason(self, record: JudgeRecord) -> str | None:
        # Trials of one case are not independent, so count cases instead of runs.
        if (cases := len({given.case for given, _ in record.compared})) < self.min_cases:
            return f"people have settled its runs of {count(cases, 'case')}, and the gate asks for {self.min_cases}"
        if (kappa := record.kappa) is None:
            return "it and people always gave the same single score, so their kappa is undefined"
        if kappa < self.min_kappa:
            return f"its kappa with people is {float(kappa):.3f}, under the floor of {float(self.min_kappa):g}"
        return None


def judge_records(scores: Sequence[Score], reviewers: int = 1) -> list[JudgeRecord]:
    records: dict[tuple[str, str, str], JudgeRecord] = {}
    for given in by_run(scores) if any(score.judge for score in scores) else ():
        settled = consensus(given, reviewers)
        latest = {(each.judge, each.prompt, each.dimension): each for each in given if each.judge}
        for key, score in latest.items():
            record = records.setdefault(key, JudgeRecord(model=key[0], prompt=key[1], dimension=key[2]))
            record.scored += 1
            if isinstance(settled, int):
                record.compared.append((score, settled))
    return list(records.values())
