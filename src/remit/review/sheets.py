"""Scores as CSV: a table of all that stand, or a blind sheet for one reviewer. Both can come back in."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from remit.core.errors import InputError, closest
from remit.core.files.tables import read_rows, split_at_header
from remit.core.files.text import display_name, read_text
from remit.core.location import Location
from remit.core.wording import letters_of, some_of
from remit.release.scores.cells import from_cell, write_table
from remit.release.scores.reviewers import identity
from remit.release.scores.score import SCORES_VERSION, UNNAMED, Score, load_scores, read_points
from remit.review.entry_file import Line
from remit.review.labels import agreed_label, assess
from remit.review.queue import Item
from remit.review.run_view import Dossier, Step, as_text, dossier_of
from remit.review.store import Batch, Desk, Opinion

_FIELDS = "case system trial dimension reviewer score reconciled judge prompt note run rubric".split()
_EVIDENCE = ("request", "fixture", "expected", "passages", "calls", "reply")
_TYPED = ("label", "cause", "tags", "note")
_TIES = ("reviewer", "run", "rubric")
_MOST_IDS = 8


def table_of(scores: Sequence[Score]) -> bytes:
    """`remit gate` and `remit agreement` read it as it is."""
    lines = map(_as_line, _standing(scores).values())
    return write_table([_FIELDS, *([str(line.get(field, "")) for field in _FIELDS] for line in lines)])


def sheet_for(desk: Desk, reviewer: str) -> bytes:
    """A row for each run, with what this reviewer has said so far. The rubric stands above the header."""
    queue = desk.queue
    names = [
        name for name in queue.rubric if any(queue.rubric[name] in item.dimensions for item in queue.items.values())
    ]
    rows: list[Sequence[object]] = [
        [name, each.question, *(f"{score}: {anchor}" for score, anchor in enumerate(each.anchors))]
        for name, each in queue.rubric.items()
        if name in names
    ]
    rows += [[], ["case", *_EVIDENCE, *map(_heading, names), *_TYPED, *_TIES]]
    for item in queue.shuffled_for(reviewer):
        own = desk.opinion(item, reviewer)
        scores = [own.scores.get(name, "") if queue.rubric[name] in item.dimensions else "n/a" for name in names]
        said = [own.assessment.label, own.assessment.cause, ", ".join(own.assessment.tags), own.assessment.note]
        evidence = _evidence(dossier_of(item, queue))
        rows.append([item.case.id, *evidence, *scores, *said, reviewer, item.hash, queue.rubric_version])
    return write_table(rows)


def labels_of(desk: Desk, as_table: bool) -> tuple[bytes, int]:
    """What `remit check --labels` reads, and how many labels it holds."""
    agreed = [(id, agreed_label(desk.labellings(item))) for item in desk.queue.items.values() for id in item.ids]
    if disputed := [id for id, each in agreed if each is None]:
        message = f"reviewers disagree on the label or the cause of {some_of(disputed, _MOST_IDS)}"
        raise InputError(message, Location(desk.labels.name), "reconcile them on the page")
    if not (labelled := [(id, each) for id, each in agreed if each and each.label]):
        raise InputError("none of these runs has a label", Location(desk.labels.name))
    if as_table:
        rows = ([id, each.label, each.cause, ", ".join(each.tags)] for id, each in labelled)
        return write_table([["id", "label", "cause", "tags"], *rows]), len(labelled)
    lines = [{"id": id, "label": each.label, "cause": each.cause or None, "tags": each.tags} for id, each in labelled]
    return msgspec.json.Encoder().encode_lines(lines), len(labelled)


def take_in(desk: Desk, path: Path) -> Batch:
    """Adds what is new in a table or a sheet. If any row is wrong, nothing is added."""
    text, name = read_text(path), display_name(path)
    is_table = path.suffix.lower() not in (".csv", ".tsv") or "dimension" in _headings(text, name)
    with desk.saving() as batch:
        if is_table:
            batch.scores += _news_in(desk, load_scores(path, desk.queue.cases))
            return batch
        places: dict[tuple[str, str], Location] = {}
        for location, cells in read_rows(text, name, ["case", *_TIES]):
            row = {letters_of(heading): from_cell(cell) for heading, cell in cells.items()}
            try:
                if len(row) < len(cells):
                    raise InputError("two columns have the same heading")
                if (first := places.setdefault((row["run"], identity(row["reviewer"])), location)) is not location:
                    raise InputError(f"this row is for the same run and reviewer as line {first.line}")
                _take_row(desk, batch, row)
            except InputError as error:
                raise InputError(error.message, location, error.help) from None
    return batch


def _headings(text: str, name: str) -> list[str]:
    _, (_, headings), _ = split_at_header(text, name, ["case"])
    return list(map(letters_of, headings))


def _heading(dimension: str) -> str:
    """A dimension may be called `reply`, or `note`."""
    return f"score_{dimension}" if dimension in ("case", "dimension", *_EVIDENCE, *_TYPED, *_TIES) else dimension


def _take_row(desk: Desk, batch: Batch, row: dict[str, str]) -> None:
    rubric = {letters_of(_heading(name)): name for name in desk.queue.rubric}
    for heading in row.keys() - rubric.keys():
        if meant := closest(heading, rubric.keys() - row.keys(), cutoff=0.8):
            raise InputError(f"the rubric has no dimension `{heading}`", help=f"did you mean `{rubric[meant]}`?")
    cells = {name: row[heading] for heading, name in rubric.items() if row.get(heading, "").lower() not in ("", "n/a")}
    typed = {key: row[key] for key in _TYPED if row.get(key)}
    if row["rubric"] != desk.queue.rubric_version and row["run"]:
        raise InputError("this row was made under another rubric", help="export a new sheet")
    if not (cells or typed):
        return
    item = _item_of(desk, row)
    if extra := [name for name in cells if desk.queue.rubric[name] not in item.dimensions]:
        raise InputError(f"`{extra[0]}` is not scored for `{item.case.id}`")
    assessment = assess(**typed) if typed else desk.opinion(item, row["reviewer"]).assessment
    desk.score(batch, item, row["reviewer"], Opinion({n: read_points(cell) for n, cell in cells.items()}, assessment))


def _item_of(desk: Desk, row: dict[str, str]) -> Item:
    if lacking := [key for key in _TIES if not row[key]]:
        raise InputError(f"this row has no `{lacking[0]}`")
    if row["run"] not in desk.queue.items:
        help = "name the runs that the sheet was made from; if they have changed since, export a new one"
        raise InputError(f"the run of `{row['case']}` in this row is not among those given", help=help)
    item = desk.queue.items[row["run"]]
    # A spreadsheet may respell an id, but not into that of another case.
    if row["case"] != item.case.id and row["case"] in (desk.queue.cases or ()):
        message = f"this row is for `{row['case']}`, but its `run` is one of `{item.case.id}`"
        raise InputError(message, help="sort all of the columns together")
    return item


def _news_in(desk: Desk, scores: list[Score]) -> Iterator[Line]:
    known = _standing(desk.scores.entries)
    for key, score in _standing(list(map(desk.roster.respelt, scores))).items():
        if key not in known or known[key].score != score.score:
            yield _as_line(score)


def _standing(scores: Sequence[Score]) -> dict[tuple[Any, ...], Score]:
    """Without those that a later one replaces. Their order is kept, since the last settlement counts."""
    standing: dict[tuple[Any, ...], Score] = {}
    for each in scores:
        who = None if each.reconciled else (each.reviewer, each.judge, each.prompt)
        key = (each.case, each.run or (each.system, each.trial), each.rubric, each.dimension, who)
        standing.pop(key, None)
        standing[key] = each
    return standing


def _as_line(score: Score) -> Line:
    values = {field: getattr(score, field) for field in _FIELDS}
    values["reviewer"] = "" if score.reviewer.startswith(UNNAMED) else score.reviewer
    return {"version": SCORES_VERSION} | {field: value for field, value in values.items() if value or field == "score"}


def _evidence(dossier: Dossier) -> list[str]:
    def said_by(*kinds: str) -> str:
        return "\n\n".join(
            (f"[{number}] " if is_long else "") + _in_words(step)
            for number, step in enumerate(dossier.steps, 1)
            if step.kind in kinds
        )

    # Steps are numbered where their order cannot be told from their columns.
    is_long = sum(step.kind in ("user", "agent") for step in dossier.steps) > 2
    passages = [f"{each.id} ({', '.join(each.marks)}): {each.text}".removesuffix(": ") for each in dossier.passages]
    fixture = as_text(dossier.fixture) if dossier.fixture else ""
    calls = said_by("call", "retrieval", "approval")
    return [
        said_by("system", "user"),
        fixture,
        dossier.expected,
        "\n\n".join(passages),
        calls,
        said_by("agent"),
    ]


def _in_words(step: Step) -> str:
    if step.kind == "retrieval":
        return f"retrieved {', '.join(each.id for each in step.found)}"
    if step.kind != "call" or not step.outcome:
        return step.text or step.tool
    return f"{step.tool} {as_text(step.arguments)} -> {step.outcome}: {as_text(step.result)}"
