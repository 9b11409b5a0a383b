"""What the `cases` commands have in common."""

import sys
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime

import click

from remit.core.files.text import display_name
from remit.core.wording import listed
from remit.output.json_report import as_json
from remit.output.screen import Screen
from remit.redaction.quoting import shorten
from remit.release.curation.editing.access import editing
from remit.release.curation.editing.draft import CaseSetDraft, save
from remit.release.curation.editing.trees import as_yaml
from remit.release.curation.lifecycle import CaseEdit
from remit.rules.cases.loading import CaseSet

OUTPUT_VERSION = 1

_MAX_SHOWN = 30

folder_argument = click.argument("folder", metavar="DIR")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")


def today() -> date:
    return datetime.now(UTC).date()


def print_json(document: Mapping[str, object]) -> None:
    sys.stdout.buffer.write(as_json({"version": OUTPUT_VERSION, **document}).encode() + b"\n")


def load_to_edit(folder: str) -> CaseSet:
    """No other process edits the set until this command ends."""
    return click.get_current_context().with_resource(editing(folder))


def write(draft: CaseSetDraft, dry_run: bool) -> list[str]:
    """The names of the files that change. A dry run still validates the edit."""
    rewrites = draft.rewrites()
    if not dry_run:
        save(rewrites)
    return [display_name(rewrite.path) for rewrite in rewrites]


def say_what_was_written(files: list[str], dry_run: bool, screen: Screen) -> None:
    if files:
        names = listed(files) if len(files) <= 3 else f"{len(files):,} files"
        screen.line(f"This was a dry run. It would write {names}." if dry_run else f"Wrote {names}.")


def apply(cases: CaseSet, edits: Sequence[CaseEdit], summary: str, dry_run: bool, output_format: str) -> None:
    draft = CaseSetDraft(cases)
    for edit in edits:
        draft.update(edit.case, edit.fields)
    files = write(draft, dry_run)
    if output_format == "json":
        changes = [{"id": edit.case.id, **edit.fields} for edit in edits]
        print_json({"dry_run": dry_run, "files": files, "cases": changes})
        return
    screen = Screen(sys.stdout)
    shown = edits if dry_run else edits[:_MAX_SHOWN]
    screen.table([[(edit.case.id, "cyan"), shorten(as_yaml(edit.fields, True)[1:-2], 400)] for edit in shown])
    if len(shown) < len(edits):
        screen.line(f"... and {len(edits) - len(shown):,} more")
    screen.paragraph(summary)
    say_what_was_written(files, dry_run, screen)
