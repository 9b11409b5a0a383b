"""Exports and imports scores as CSV: a table of all current scores, or a blind sheet for one reviewer."""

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
from remit.release.scores.reviewers import reviewer_key
from remit.release.scores.score import SCORES_VERSION, UNNAMED, Score, load_scores, read_points
from remit.review.entry_file import Line
from remit.review.labels import agreed_label, parse_assessment
from remit.review.queue import ReviewItem
from remit.review.run_view import RunView, StepView, as_text, build_run_view
from remit.review.store import Opinion, ReviewStore, WriteBatch

_FIELDS = "case system trial dimension reviewer score reconciled judge prompt note run rubric".split()
_EVIDENCE_COLUMNS = ("request", "fixture", "expected", "passages", "calls", "reply")
_LABEL_COLUMNS = ("label", "cause", "tags", "note")
_ID_COLUMNS = ("reviewer", "run", "rubric")
_MAX_IDS = 8


def export_table(scores: Sequence[Score]) -> bytes:
    """The current scores, in a form that `remit gate` and `remit agreement` read directly."""
    lines = map(_as_line, _latest(scores).values())
    return write_table([_FIELDS, *([str(line.get(field, "")) for field in _FIELDS] for line in lines)])


def export_sheet(store: ReviewStore, reviewer: str) -> bytes:
    """A row for each run, with this reviewer's answers so far. The rubric is above the header."""
    queue = store.queue
    names = [
        name for name in queue.rubric if any(queue.rubric[name] in item.dimensions for item in queue.items.values())
    ]
    rows: list[Sequence[object]] = [
        [name, each.question, *(f"{score}: {anchor}" for score, anchor in enumerate(each.anchors))]
        for name, each in queue.rubric.items()
        if name in names
    ]
    rows += [[], ["case", *_EVIDENCE_COLUMNS, *map(_heading, names), *_LABEL_COLUMNS, *_ID_COLUMNS]]
    for item in queue.shuffled_for(reviewer):
        own = store.opinion(item, reviewer)
        scores = [own.scores.get(name, "") if queue.rubric[name] in item.dimensions else "n/a" for name in names]
        said = [own.assessment.label, own.assessment.cause, ", ".join(own.assessment.tags), own.assessment.note]
        evidence = _evidence(build_run_view(item, queue))
        rows.append([item.case.id, *evidence, *scores, *said, reviewer, item.hash, queue.rubric_version])
    return write_table(rows)


def export_labels(store: ReviewStore, as_table: bool) -> tuple[bytes, int]:
    """What `remit check --labels` reads, and how many labels it holds."""
    agreed = [(id, agreed_label(store.label_records(item))) for item in store.queue.items.values() for id in item.ids]
    if disputed := [id for id, each in agreed if each is None]:
        message = f"reviewers disagree on the label or the cause of {some_of(disputed, _MAX_IDS)}"
        raise InputError(message, Location(store.labels.name), "reconcile them on the page")
    if not (labelled := [(id, each) for id, each in agreed if each and each.label]):
        raise InputError("none of these runs has a label", Location(store.labels.name))
    if as_table:
        rows = ([id, each.label, each.cause, ", ".join(each.tags)] for id, each in labelled)
        return write_table([["id", "label", "cause", "tags"], *rows]), len(labelled)
    lines = [{"id": id, "label": each.label, "cause": each.cause or None, "tags": each.tags} for id, each in labelled]
    return msgspec.json.Encoder().encode_lines(lines), len(labelled)


def import_scores(store: ReviewStore, path: Path) -> WriteBatch:
    """Adds what is new in a table or a sheet. If any row is wrong, nothing is added."""
    text, name = read_text(path), display_name(path)
    is_table = path.suffix.lower() not in (".csv", ".tsv") or "dimension" in _headings(text, name)
    with store.saving() as batch:
        if is_table:
            batch.scores += _new_lines(store, load_scores(path, store.queue.cases))
            return batch
        places: dict[tuple[str, str], Location] = {}
        for location, cells in read_rows(text, name, ["case", *_ID_COLUMNS]):
            row = {letters_of(heading): from_cell(cell) for heading, cell in cells.items()}
            try:
                if len(row) < len(cells):
                    raise InputError("two columns have the same heading")
                if (first := places.setdefault((row["run"], reviewer_key(row["reviewer"])), location)) is not location:
                    raise InputError(f"this row is for the same run and reviewer as line {first.line}")
                _import_row(store, batch, row)
            except InputError as error:
                raise InputError(error.message, location, error.help) from None
    return batch


def _headings(text: str, name: str) -> list[str]:
    _, (_, headings), _ = split_at_header(text, name, ["case"])
    return list(map(letters_of, headings))


def _heading(dimension: str) -> str:
    """Prefixes a dimension whose name, such as `reply` or `note`, is also that of a fixed column."""
    return (
        f"score_{dimension}"
        if dimension in ("case", "dimension", *_EVIDENCE_COLUMNS, *_LABEL_COLUMNS, *_ID_COLUMNS)
        else dimension
    )


def _import_row(store: ReviewStore, batch: WriteBatch, row: dict[str, str]) -> None:
    rubric = {letters_of(_heading(name)): name for name in store.queue.rubric}
    for heading in row.keys() - rubric.keys():
        if meant := closest(heading, rubric.keys() - row.keys(), cutoff=0.8):
            raise InputError(f"the rubric has no dimension `{heading}`", help=f"did you mean `{rubric[meant]}`?")
    cells = {name: row[heading] for heading, name in rubric.items() if row.get(heading, "").lower() not in ("", "n/a")}
    typed = {key: row[key] for key in _LABEL_COLUMNS if row.get(key)}
    if row["rubric"] != store.queue.rubric_version and row["run"]:
        raise InputError("this row was made under another rubric", help="export a new sheet")
    if not (cells or typed):
        return
    item = _item_of(store, row)
    if extra := [name for name in cells if store.queue.rubric[name] not in item.dimensions]:
        raise InputError(f"`{extra[0]}` is not scored for `{item.case.id}`")
    assessment = parse_assessment(**typed) if typed else store.opinion(item, row["reviewer"]).assessment
    store.score(batch, item, row["reviewer"], Opinion({n: read_points(cell) for n, cell in cells.items()}, assessment))


def _item_of(store: ReviewStore, row: dict[str, str]) -> ReviewItem:
    if missing := [key for key in _ID_COLUMNS if not row[key]]:
        raise InputError(f"this row has no `{missing[0]}`")
    if row["run"] not in store.queue.items:
        help = "name the runs that the sheet was made from; if they have changed since, export a new one"
        raise InputError(f"the run of `{row['case']}` in this row is not among those given", help=help)
    item = store.queue.items[row["run"]]
    # A spreadsheet may reformat an id, so a mismatch is an error only if it is another case's id.
    if row["case"] != item.case.id and row["case"] in (store.queue.cases or ()):
        message = f"this row is for `{row['case']}`, but its `run` is one of `{item.case.id}`"
        raise InputError(message, help="sort all of the columns together")
    return item


def _new_lines(store: ReviewStore, scores: list[Score]) -> Iterator[Line]:
    known = _latest(store.scores.entries)
    for key, score in _latest(list(map(store.reviewer_names.normalised, scores))).items():
        if key not in known or known[key].score != score.score:
            yield _as_line(score)


def _latest(scores: Sequence[Score]) -> dict[tuple[Any, ...], Score]:
    """Drops the scores that a later one replaces. Keeps the order, because the last reconciliation counts."""
    latest: dict[tuple[Any, ...], Score] = {}
    for each in scores:
        who = None if each.reconciled else (each.reviewer, each.judge, each.prompt)
        key = (each.case, each.run or (each.system, each.trial), each.rubric, each.dimension, who)
        latest.pop(key, None)
        latest[key] = each
    return latest


def _as_line(score: Score) -> Line:
    values = {field: getattr(score, field) for field in _FIELDS}
    values["reviewer"] = "" if score.reviewer.startswith(UNNAMED) else score.reviewer
    return {"version": SCORES_VERSION} | {field: value for field, value in values.items() if value or field == "score"}


def _evidence(view: RunView) -> list[str]:
    def said_by(*kinds: str) -> str:
        return "\n\n".join(
            (f"[{number}] " if is_long else "") + _describe_step(step)
            for number, step in enumerate(view.steps, 1)
            if step.kind in kinds
        )

    # Steps are numbered where their order cannot be told from their columns.
    is_long = sum(step.kind in ("user", "agent") for step in view.steps) > 2
    passages = [f"{each.id} ({', '.join(each.marks)}): {each.text}".removesuffix(": ") for each in view.passages]
    fixture = as_text(view.fixture) if view.fixture else ""
    calls = said_by("call", "retrieval", "approval")
    return [
        said_by("system", "user"),
        fixture,
        view.expected,
        "\n\n".join(passages),
        calls,
        said_by("agent"),
    ]


def _describe_step(step: StepView) -> str:
    if step.kind == "retrieval":
        return f"retrieved {', '.join(each.id for each in step.found)}"
    if step.kind != "call" or not step.outcome:
        return step.text or step.tool
    return f"{step.tool} {as_text(step.arguments)} -> {step.outcome}: {as_text(step.result)}"
