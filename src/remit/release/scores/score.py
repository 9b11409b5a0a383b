"""Reads rubric scores, and finds the reviewers' consensus on each run."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from remit.core.errors import InputError, did_you_mean
from remit.core.files.documents import parse_json, read_items
from remit.core.files.tables import read_rows
from remit.core.files.text import StrPath, display_name, read_text
from remit.core.files.yaml_tree import Node
from remit.core.location import Location
from remit.release.scores.cells import from_cell
from remit.release.scores.reviewers import ReviewerNames

SCORES_VERSION = 1
FULL_MARKS = 2
SYSTEMS = ("baseline", "candidate")
UNNAMED = "unnamed, gave "

ScoreProblem = Literal["missing", "stale", "untrusted", "unreconciled", "model-labelled", "too few reviewers"]
ScoreSource = StrPath | Iterable[StrPath | Mapping[str, Any]]

_NEEDED = ("case", "dimension", "score")
_POINTS = re.compile("([012])(?:[.,]0{1,2})?")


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
    prompt: str = ""
    """The hash of that model's prompt."""
    note: str = ""
    sheet: str = ""
    """The `revision` of the sheet's row that it was imported from."""
    at: str = ""
    location: Location


def opinions(scores: Iterable[Score]) -> dict[str, Score]:
    """Each reviewer's independent score of one run. A reviewer's later score replaces their earlier one."""
    return {each.reviewer: each for each in scores if not (each.judge or each.reconciled)}


def settlement(scores: Sequence[Score]) -> Score | None:
    return next((each for each in reversed(scores) if each.reconciled and not each.judge), None)


def consensus(scores: Sequence[Score], reviewers: int = 1) -> int | ScoreProblem:
    """The reviewers' final score of one run on one dimension. A majority does not resolve a disagreement."""
    if settled := settlement(scores):
        return settled.score
    given = [each.score for each in opinions(scores).values()]
    if len(set(given)) > 1:
        return "unreconciled"
    return "missing" if not given else given[0] if len(given) >= reviewers else "too few reviewers"


def by_run(scores: Sequence[Score]) -> list[list[Score]]:
    """Groups scores by run and dimension. A score without a hash joins a hashed group if only one run matches."""
    hashes: defaultdict[tuple[str, str, int | None], set[str]] = defaultdict(set)
    for score in scores:
        if score.run:
            hashes[score.case, score.system, None].add(score.run)
            hashes[score.case, score.system, score.trial or 1].add(score.run)
    groups = defaultdict(list)
    for score in scores:
        meant = hashes.get((score.case, score.system, score.trial), set())
        run = score.run or (next(iter(meant)) if len(meant) == 1 else (score.system, score.trial or 1))
        groups[score.case, run, score.dimension].append(score)
    return list(groups.values())


def load_scores(source: ScoreSource, cases: Collection[str] | None = None) -> list[Score]:
    """Reads files of JSON Lines or CSV, or mappings of the same shape. With `cases`, a score must name one."""
    items = [source] if isinstance(source, str) or not isinstance(source, Iterable) else source
    reviewer_names = ReviewerNames()
    scores = [
        reviewer_names.normalised(score) for item in items for node in _nodes(item) if (score := read_score(node))
    ]
    for score in scores:
        # A score with a hash may outlive its case.
        if cases is not None and score.case not in cases and not score.run:
            help = did_you_mean(score.case, cases, cutoff=0.8)
            raise InputError(f"the set has no case `{score.case}`", score.location, help)
    return scores


def _nodes(source: StrPath | Mapping[str, Any]) -> Iterator[Node]:
    if isinstance(source, Mapping):
        yield parse_json(msgspec.json.encode(dict(source)).decode(), Location("<scores>"))
    elif Path(source).suffix.lower() in (".csv", ".tsv"):
        for location, cells in read_rows(read_text(source), display_name(source), _NEEDED):
            yield Node({heading.lower(): Node(from_cell(cell), location) for heading, cell in cells.items()}, location)
    else:
        yield from read_items(Path(source))


def read_points(written: object, location: Location | None = None) -> int:
    """A spreadsheet may save a 2 as `2.0` or `2,0`."""
    if not (points := _POINTS.fullmatch(str(written))):
        raise InputError(f"the score is `{written}`, and must be 0, 1 or 2", location)
    return int(points[1])


def filled_fields(node: Node, noun: str, version: int, required: Sequence[str]) -> dict[str, Node]:
    """The non-empty fields of a score or a label. Raises on another format version, or a missing field."""
    entries = {key: value for key, value in node.mapping(f"a {noun}").items() if value.content and not value.is_null}
    if "version" in entries and entries["version"].data() != version:
        raise node.error(f"this {noun} has format version {entries['version'].content}", "upgrade Remit")
    if missing := [key for key in required if key not in entries]:
        raise node.error(f"a {noun} needs `{missing[0]}`")
    return entries


def read_score(node: Node) -> Score | None:
    """Returns `None` for a row whose score was left blank."""
    entries = filled_fields(node, "score", SCORES_VERSION, ("case", "system", "dimension"))
    if "score" not in node.mapping("a score"):
        raise node.error("a score needs `score`")
    if "score" not in entries:
        return None
    score = read_points(entries["score"].data(), node.location)

    def text(key: str) -> str:
        return entries[key].text(f"`{key}`").strip() if key in entries else ""

    settles = "reconciled" in entries and entries["reconciled"].choice("`reconciled`", ("true", "false", "yes", "no"))
    return Score(
        case=text("case"),
        at=text("at"),
        system=entries["system"].choice("`system`", SYSTEMS),
        dimension="_".join(text("dimension").lower().split()),
        # Anonymous scores may come from different people, so one must not replace another.
        reviewer=text("reviewer") or f"{UNNAMED}{score}",
        score=score,
        run=text("run") if text("run").startswith("sha256:") else "",
        rubric=text("rubric"),
        trial=entries["trial"].whole_number("`trial`") if "trial" in entries else None,
        reconciled=settles in ("true", "yes"),
        judge=text("judge"),
        prompt=text("prompt"),
        note=text("note"),
        sheet=text("sheet"),
        location=node.location,
    )
