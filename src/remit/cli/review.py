import getpass
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from remit.cli.shared import LogsFactory, contract_option, exit_on, log_options
from remit.core.errors import InputError, how_to_install
from remit.core.files.text import display_name, read_text
from remit.core.files.writing import OutputKind, output_file
from remit.core.location import Location
from remit.core.wording import count, some_of
from remit.output.screen import Screen
from remit.release.scores.reviewers import ReviewerNames, reviewer_key
from remit.review import sheets
from remit.review.queue import ReviewQueue
from remit.review.store import ReviewStore, labels_file, open_score_file
from remit.rules.cases.rubric import DEFAULT_RUBRIC

_MAX_IDS = 5
_QUEUE_OPTIONS: list[Callable[[Any], Any]] = [
    click.argument("folder", metavar="[DIR]", required=False),
    click.option("--baseline", metavar="RUNS", multiple=True, help="The runs of the system in use."),
    click.option("--candidate", "--runs", metavar="RUNS", multiple=True, help="The runs of the one to replace it."),
    click.option("--split", "splits", metavar="NAME", multiple=True, help="Only the cases of this split."),
    click.option("--sample", metavar="N", type=click.IntRange(1), help="Only this many runs, half of them passes."),
    click.option("--dimension", "dimensions", metavar="NAME", multiple=True, help="Only this dimension of the rubric."),
    click.option("--trust-names", is_flag=True, help="Match what version 0.1 scored by a run's id, if not by hash."),
    contract_option,
]


def queue_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that `open_queue` takes. `remit judge` has them too."""
    command = log_options(command)
    for option in reversed(_QUEUE_OPTIONS):
        command = option(command)
    return command


def open_queue(
    not_logs: Sequence[Path],
    folder: str | None,
    baseline: Sequence[str],
    candidate: Sequence[str],
    dimensions: Sequence[str],
    logs: LogsFactory,
    labels_only: bool = False,
    **options: Any,
) -> ReviewQueue:
    systems = {name: logs(paths) for name, paths in (("baseline", baseline), ("candidate", candidate)) if paths}
    if not systems:
        raise InputError("name the runs", help="use `DIR --baseline RUNS --candidate RUNS`, or `--runs RUNS` alone")
    queue = ReviewQueue(
        folder, systems, dimensions=[] if labels_only else dimensions or None, exclude=not_logs, **options
    )
    exit_on(queue.errors)
    return queue


@click.command()
@queue_options
@click.option("--reviewer", "reviewers", metavar="NAME", multiple=True, help="Repeat it for more.  [default: you]")
@click.option("--scores", metavar="FILE", help="Where the scores are kept.  [default: DIR/scores.jsonl]")
@click.option("--labels-only", is_flag=True, help="Ask for labels and causes, but for no scores.")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), default=0, help="[default: any free one]")
@click.option("--export", metavar="FILE.csv", help="Write all scores as a table, and stop.")
@click.option("--export-sheet", metavar="FILE.csv", help="Write a blind sheet for one reviewer to fill in, and stop.")
@click.option("--export-labels", metavar="FILE", help="Write the labels for `remit check --labels`, and stop.")
@click.option("--import", "source", metavar="FILE.csv", help="Import a table or a sheet, and stop.")
@click.option("--print-rubric", is_flag=True, help="Print the default rubric, to start your own from.")
def review(
    reviewers: tuple[str, ...],
    scores: str | None,
    port: int,
    export: str | None,
    export_sheet: str | None,
    export_labels: str | None,
    source: str | None,
    print_rubric: bool,
    **options: Any,
) -> None:
    """Score and label runs on a local page, blind to the system and to other reviewers.

    DIR is the case set. The page listens on loopback. Each reviewer gets a link, and one more link leads to the
    disagreements. A score is on the disk before the page says that it is saved.
    """
    if sum(map(bool, (export, export_sheet, export_labels, source, print_rubric))) > 1:
        raise InputError("give one of --export, --export-sheet, --export-labels, --import and --print-rubric")
    file, screen = Path(scores or Path(options["folder"] or "", "scores.jsonl")), Screen(sys.stdout)
    if print_rubric:
        sys.stdout.write(read_text(DEFAULT_RUBRIC))
        return
    if export:
        if not (given := open_score_file(file, ReviewerNames()).entries):
            raise InputError("there are no scores in it", Location(display_name(file)))
        _write(export, sheets.export_table(given), "the scores", screen)
        return
    if export_labels and options["baseline"] and options["candidate"]:
        raise InputError("labels go by a run's id, which two systems may share", help="name one system's runs")
    if export_labels or source:
        options["sample"] = None  # Finished work counts, whichever sample it was drawn in.
    store = ReviewStore(open_queue([file, labels_file(file)], **options), file)
    _warn_of_doubts(store.queue, screen)
    if source:
        added = sheets.import_scores(store, Path(source))
        screen.line(f"Took in {count(len(added.scores), 'new score')} and {count(len(added.labels), 'new label')}.")
    elif export_labels:
        _export_labels(store, export_labels, screen)
    elif export_sheet:
        name, *others = _names(reviewers)
        if others:
            raise InputError("a sheet is for one reviewer", help="export one for each")
        _write(
            export_sheet, sheets.export_sheet(store, name), f"{count(len(store.queue.items), 'run')} for {name}", screen
        )
    else:
        _serve(store, _names(reviewers), port, screen)


def _warn_of_doubts(queue: ReviewQueue, screen: Screen) -> None:
    if not queue.in_doubt:
        return
    runs = f"{count(len(queue.in_doubt), 'run')} whose hash has changed"
    screen.line((f"Not counted: the scores and labels of {runs}", "yellow"), f" ({some_of(queue.in_doubt, _MAX_IDS)}).")
    if queue.trusts_names:
        screen.line("More than one run was scored under each such id.")
    else:
        screen.line("Version 0.1 read some logs differently. If these are unchanged, `--trust-names` counts them.")


def _export_labels(store: ReviewStore, name: str, screen: Screen) -> None:
    content, labels = sheets.export_labels(store, as_table=name.lower().endswith(".csv"))
    _write(name, content, count(labels, "label"), screen)
    if others := sheets.labels_left_out(store):
        left_out = f"Left out: {count(len(others), 'labelled run')} that these logs do not hold"
        screen.line((left_out, "yellow"), f" ({some_of(others, _MAX_IDS)}).")
    if labels < sum(len(item.ids) for item in store.queue.items) + store.queue.crashed:
        screen.line("Some runs have no label. `remit check --labels FILE --labelled-only` leaves them out.")


def _names(reviewers: Sequence[str]) -> list[str]:
    names = [" ".join(name.split()) for name in reviewers]
    with suppress(KeyError, OSError):
        names = names or [getpass.getuser()]
    if not (names and all(names)) or len(set(map(reviewer_key, names))) < len(names):
        raise InputError("each reviewer needs a name of their own", help="give it with `--reviewer NAME`")
    return names


def _write(name: str, content: bytes, what: str, screen: Screen) -> None:
    """A sheet may hold hours of work that has not come back yet, so no file is overwritten."""
    with output_file(name, OutputKind("this same export", lambda path: path.read_bytes() == content)) as file:
        file.write(content)
    screen.line(f"Wrote {what} to {display_name(name)}.")


def _serve(store: ReviewStore, names: list[str], port: int, screen: Screen) -> None:
    if not (find_spec("starlette") and find_spec("uvicorn")):
        help = how_to_install("review") + "; `--export-sheet` works without it"
        raise InputError("the page needs the `review` extra", help=help)
    from remit.review.page.server import ReviewServer

    server, queue = ReviewServer(store, names, port), store.queue
    screen.line((f"{count(len(queue.items), 'run')} to review.", "bold"), f" Scores are kept in {store.scores.name}.")
    if queue.crashed:
        screen.line(f"Left out: {count(queue.crashed, 'run')} that did not finish, which a gate scores 0.")
    if queue.is_sampled and not any(item.result for item in queue.items):
        screen.line("There is no contract, so the sample does not favour flagged runs. Name one with `--contract`.")
    screen.line()
    screen.table(
        [[name, (link, "cyan")] for name, link in zip([*names, "to reconcile"], server.links, strict=True)], "  "
    )
    screen.line()
    screen.line(
        ("Give each reviewer only their own link. Ctrl-C stops the page, and loses nothing that was saved.", "dim")
    )
    sys.stdout.flush()
    with suppress(KeyboardInterrupt):
        server.serve()
