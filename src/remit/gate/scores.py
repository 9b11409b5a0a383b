"""Rubric scores: what reviewers gave each run, and the one score that follows from that."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from remit.errors import InputError, closest
from remit.files.documents import parse_json, read_items
from remit.files.tables import read_rows
from remit.files.text import StrPath, display_name, read_text
from remit.files.yaml_tree import Node
from remit.model.findings import RunResult
from remit.model.location import Location

SCORES_VERSION = 1
FULL_MARKS = 2
SYSTEMS = ("baseline", "candidate")

Problem = Literal["missing", "stale", "untrusted", "unreconciled", "model-labelled", "too few reviewers"]
ScoreSource = StrPath | Iterable[StrPath | Mapping[str, Any]]

_NEEDED = ("case", "dimension", "score")


class Score(Struct, frozen=True, kw_only=True):
    case: str
    system: str
    dimension: str
    reviewer: str
    score: int
    run: str = ""
    """`RunResult.hash` of the run that was scored."""
    rubric: str = ""
    """`CaseSet.rubric_version` at the time."""
    trial: int | None = None
    reconciled: bool = False
    """Whether this settles a disagreement. The scores that it settles stay in the file."""
    judge: str = ""
    """The model that gave it, if no person did."""
    location: Location


class ScoreBook:
    """A score with a hash follows its run, so one release's candidate needs no new scores as the next's baseline."""

    def __init__(self, scores: Iterable[Score], rubric: str | None, trusted: bool = False, reviewers: int = 1) -> None:
        self._rubric = rubric or ""
        self._trusted = trusted
        self._reviewers = reviewers
        self._scores: defaultdict[tuple[str, str], list[Score]] = defaultdict(list)
        for score in scores:
            self._scores[score.case, score.dimension].append(score)

    @property
    def dimensions(self) -> list[str]:
        return list(dict.fromkeys(dimension for _, dimension in self._scores))

    def settle(self, system: str, result: RunResult, dimension: str) -> int | Problem:
        """The run's score, or why it has none. A reviewer's later score replaces their earlier one."""
        given = [
            score
            for score in self._scores.get((result.case or "", dimension), ())
            if score.run == result.hash or (score.system == system and score.trial in (None, result.trial or 1))
        ]
        fresh = [each for each in given if each.run in ("", result.hash) and each.rubric in ("", self._rubric)]
        tied = [each for each in fresh if self._trusted or (each.run and each.rubric == self._rubric)]
        human = [each for each in tied if not each.judge]
        if not human:
            return "model-labelled" if tied else "untrusted" if fresh else "stale" if given else "missing"
        latest = {(each.system, each.reviewer): each.score for each in human if not each.reconciled}
        if settled := [each.score for each in human if each.reconciled]:
            return settled[-1]
        if len(set(latest.values())) > 1:
            return "unreconciled"
        return human[-1].score if len({name for _, name in latest}) >= self._reviewers else "too few reviewers"


def load_scores(source: ScoreSource, cases: Collection[str] | None = None) -> list[Score]:
    """Reads files of JSON Lines or CSV, or mappings of the same shape. With `cases`, a score must name one."""
    items = [source] if isinstance(source, str) or not isinstance(source, Iterable) else source
    scores = [score for item in items for node in _nodes(item) if (score := _read_score(node))]
    for score in scores:
        # A score with a hash may outlive its case.
        if cases is not None and score.case not in cases and not score.run:
            meant = closest(score.case, cases, cutoff=0.8)
            help = f"did you mean `{meant}`?" if meant else ""
            raise InputError(f"the set has no case `{score.case}`", score.location, help)
    return scores


def _nodes(source: StrPath | Mapping[str, Any]) -> Iterator[Node]:
    if isinstance(source, Mapping):
        yield parse_json(msgspec.json.encode(dict(source)).decode(), Location("<scores>"))
    elif Path(source).suffix.lower() in (".csv", ".tsv"):
        for location, cells in read_rows(read_text(source), display_name(source), _NEEDED):
            yield Node({heading.lower(): Node(cell, location) for heading, cell in cells.items()}, location)
    else:
        yield from read_items(Path(source))


def _read_score(node: Node) -> Score | None:
    """A row that has been left blank is no score."""
    entries = {key: value for key, value in node.mapping("a score").items() if value.content and not value.is_null}
    if "version" in entries and entries["version"].data() != SCORES_VERSION:
        raise node.error(f"this score has format version {entries['version'].content}", "upgrade Remit")
    for key in ("case", "system", "dimension"):
        if key not in entries:
            raise node.error(f"a score needs `{key}`")
    if "score" not in node.mapping("a score"):
        raise node.error("a score needs `score`")
    if "score" not in entries:
        return None
    score = entries["score"].data()
    if isinstance(score, bool) or score not in (0, 1, 2, "0", "1", "2"):
        raise node.error(f"the score is `{score}`, and must be 0, 1 or 2")

    def text(key: str) -> str:
        return entries[key].text(f"`{key}`").strip() if key in entries else ""

    settles = "reconciled" in entries and entries["reconciled"].choice("`reconciled`", ("true", "false", "yes", "no"))
    return Score(
        case=text("case"),
        system=entries["system"].choice("`system`", SYSTEMS),
        dimension="_".join(text("dimension").lower().split()),
        # Scores that name nobody may be anybody's, so one does not replace another.
        reviewer=text("reviewer") or f"unnamed, gave {int(score)}",
        score=int(score),
        run=text("run") if text("run").startswith("sha256:") else "",
        rubric=text("rubric"),
        trial=entries["trial"].whole_number("`trial`") if "trial" in entries else None,
        reconciled=settles in ("true", "yes"),
        judge=text("judge"),
        location=node.location,
    )
