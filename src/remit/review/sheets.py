"""Exports and imports scores as CSV: a table of all current scores, or a blind sheet for one reviewer."""

import re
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
from remit.release.scores.score import SCORES_VERSION, UNNAMED, Score, load_scores, opinions, read_points
from remit.review.entry_file import Line
from remit.review.items import ReviewItem, RunReference
from remit.review.labels import LabelRecord, agreed_label, parse_assessment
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
    names = [name for name in queue.rubric if any(queue.rubric[name] in item.dimensions for item in queue.items)]
    rows: list[Sequence[object]] = [
        [name, each.question, *(f"{score}: {anchor}" for score, anchor in enumerate(each.anchors))]
        for name, each in queue.rubric.items()
        if name in names
    ]
    rows += [[], ["case", *_EVIDENCE_COLUMNS, *map(_heading, names), *_LABEL_COLUMNS, *_ID_COLUMNS, "revision"]]
    for item in queue.shuffled_for(reviewer):
        own = store.opinion(item, reviewer)
        scores = [own.scores.get(name, "") if queue.rubric[name] in item.dimensions else "n/a" for name in names]
        said = [own.assessment.label, own.assessment.cause, ", ".join(own.assessment.tags), own.assessment.note]
        evidence = _evidence(build_run_view(item, queue))
        rows.append([item.name, *evidence, *scores, *said, reviewer, item.hash, queue.rubric_version, own.revision])
    return write_table(rows)


def export_labels(store: ReviewStore, as_table: bool) -> tuple[bytes, int]:
    """What `remit check --labels` reads, and how many labels it holds."""
    agreed = [(id, agreed_label(store.label_records(item))) for item in store.queue.items for id in item.ids]
    if disputed := [id for id, each in agreed if each is None]:
        message = f"reviewers disagree on the label or the cause of {some_of(disputed, _MAX_IDS)}"
        raise InputError(message, Location(store.labels.name), "reconcile them on the page")
    labelled = [(id, each) for id, each in agreed if each and each.label]
    if not (labelled or store.queue.in_doubt):
        raise InputError("none of these runs has a label", Location(store.labels.name))
    if as_table:
        rows = ([id, each.label, each.cause, ", ".join(each.tags)] for id, each in labelled)
        return write_table([["id", "label", "cause", "tags"], *rows]), len(labelled)
    lines = [{"id": id, "label": each.label, "cause": each.cause or None, "tags": each.tags} for id, each in labelled]
    return msgspec.json.Encoder().encode_lines(lines), len(labelled)


def labels_left_out(store: ReviewStore) -> list[str]:
    """The ids under which runs were labelled that are not in the queue."""
    known = {hash for item in store.queue.items for hash in item.hashes}
    others = (each for each in store.labels.entries if each.assessment.label and each.run not in known)
    in_doubt = set(store.queue.in_doubt)
    return list({each.run: each.case for each in others if each.case not in in_doubt}.values())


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
        if dimension in ("case", "dimension", "revision", *_EVIDENCE_COLUMNS, *_LABEL_COLUMNS, *_ID_COLUMNS)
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
        raise InputError(f"`{extra[0]}` is not scored for `{item.name}`")
    assessment = parse_assessment(**typed) if typed else store.opinion(item, row["reviewer"]).assessment
    scores, revision = {name: read_points(cell) for name, cell in cells.items()}, row.get("revision", "")
    if Opinion(scores, parse_assessment(**typed)).revision == revision:
        return  # The row is as it was exported.
    opinion = Opinion(scores, assessment)
    if revision and (newer := _newer_save(store, item, row["reviewer"], opinion, revision)):
        message = f"this row would undo what {row['reviewer']} has saved since the sheet was made, at {newer}"
        raise InputError(message, help="delete the row, or export a new sheet")
    store.score(batch, item, row["reviewer"], opinion, **({"sheet": revision} if revision else {}))


def _newer_save(
    store: ReviewStore, item: ReviewItem, reviewer: str, opinion: Opinion, revision: str
) -> Location | None:
    """Where an answer stands that the row would replace unseen. A sheet may correct what it brought in itself."""
    reviewer = store.reviewer_names.spelling(reviewer)
    if store.opinion(item, reviewer).revision == revision:
        return None
    own = ((opinions(store.given(item, name)).get(reviewer), score) for name, score in opinion.scores.items())
    labels = [each for each in store.label_records(item) if each.reviewer == reviewer and not each.reconciled]
    replaced: list[Score | LabelRecord] = [given for given, score in own if given and given.score != score]
    replaced += [each for each in labels[-1:] if each.assessment != opinion.assessment]
    return next((each.location for each in replaced if each.sheet != revision), None)


def _item_of(store: ReviewStore, row: dict[str, str]) -> ReviewItem:
    if missing := [key for key in _ID_COLUMNS if not row[key]]:
        raise InputError(f"this row has no `{missing[0]}`")
    index, reference = store.queue.index, RunReference(row["case"], row["run"])
    namesake = index.namesake(reference)
    if not (item := index.find(reference) or (namesake if store.queue.trusts_names else None)):
        help = "name the runs that the sheet was made from; if they have changed since, export a new one"
        if namesake:
            help = "if its log is the same as when version 0.1 made the sheet, add `--trust-names`"
        raise InputError(f"the run of `{row['case']}` in this row is not among those given", help=help)
    if _is_another(row["case"], item, store):
        message = f"this row is for `{row['case']}`, but its `run` is that of `{item.name}`"
        raise InputError(message, help="sort all of the columns together")
    return item


def _is_another(name: str, item: ReviewItem, store: ReviewStore) -> bool:
    """A spreadsheet may reformat an id, so a mismatch counts only if it names another case or another run."""
    if name == item.case.id:
        return False
    if name in (store.queue.cases or ()):
        return True
    key = re.search(r"\b[Rr]un ([0-9a-f]{4,})$", name)
    return key is not None and not item.key.startswith(key[1])


def _new_lines(store: ReviewStore, scores: list[Score]) -> Iterator[Line]:
    known = _latest(store.scores.entries)
    ever = {(_subject(each), each.score) for each in store.scores.entries}
    for key, score in _latest(list(map(store.reviewer_names.normalised, scores))).items():
        if key in known and known[key].score == score.score:
            continue
        if (key, score.score) in ever:
            message = f"this row would undo the correction at {known[key].location}"
            raise InputError(
                message, score.location, "delete the row; to go back to this score, use the page or a sheet"
            )
        yield _as_line(score)


def _latest(scores: Sequence[Score]) -> dict[tuple[Any, ...], Score]:
    """Drops the scores that a later one replaces. Keeps the order, because the last reconciliation counts."""
    latest: dict[tuple[Any, ...], Score] = {}
    for each in scores:
        latest.pop(key := _subject(each), None)
        latest[key] = each
    return latest


def _subject(score: Score) -> tuple[Any, ...]:
    """A score replaces an earlier one with the same subject."""
    who = None if score.reconciled else (score.reviewer, score.judge, score.prompt)
    return score.case, score.run or (score.system, score.trial), score.rubric, score.dimension, who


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
