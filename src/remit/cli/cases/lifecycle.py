import sys
from collections.abc import Sequence
from datetime import date
from typing import Any

import click

from remit.cli.cases.shared import apply, dry_run_option, folder_argument, load_to_edit, print_json, today
from remit.cli.shared import format_option
from remit.core.errors import InputError
from remit.core.files.dates import read_date
from remit.core.files.yaml_tree import Node, parse_yaml
from remit.core.location import Location
from remit.core.wording import count
from remit.output.screen import Screen
from remit.redaction.quoting import quote
from remit.release.curation import lifecycle
from remit.rules.cases.case import Case
from remit.rules.cases.loading import CaseSet

_ids_argument = click.argument("ids", metavar="[ID]...", nargs=-1)
_policy_option = click.option(
    "--policy", metavar="PASSAGE", help="Take the cases whose key depends on it. Without a reason, only list them."
)
_reason_option = click.option("--reason", metavar="TEXT", default="", help="Why. It is recorded in each case.")
_effective_option = click.option("--effective", metavar="DATE", help="From when.  [default: today]")


@click.command()
@folder_argument
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--reason", metavar="TEXT", default="inspected", show_default=True, help="How they were exposed.")
@click.option(
    "--replace-with", "rule", metavar="RULE", default=lifecycle.REPLACEMENT_RULE, help="What must replace them."
)
@dry_run_option
@format_option
def expose(folder: str, ids: tuple[str, ...], reason: str, rule: str, dry_run: bool, output_format: str) -> None:
    """Move holdout cases that someone has looked at, with their groups, into regression."""
    cases = load_to_edit(folder)
    edits = lifecycle.expose(cases, lifecycle.select(cases, ids), today(), _needed(reason), rule)
    left = sum(case.split == "holdout" for case in cases.values()) - sum("exposed" in edit.fields for edit in edits)
    summary = f"{count(len(edits), 'case')} moved to regression, which leaves {left:,} in the holdout."
    advice = " Give each replacement `replaces: ID`, and lock the set again." if edits else ""
    apply(cases, edits, summary + advice, dry_run, output_format)


@click.command()
@folder_argument
@_ids_argument
@_policy_option
@_reason_option
@_effective_option
@dry_run_option
@format_option
def retire(
    folder: str,
    ids: tuple[str, ...],
    policy: str | None,
    reason: str,
    effective: str | None,
    dry_run: bool,
    output_format: str,
) -> None:
    """Take cases out of the set from a date on. They stay in their file, with the reason."""
    cases = load_to_edit(folder)
    chosen = _chosen(cases, ids, policy)
    if policy and not reason:
        return _list_dependents(chosen, policy, output_format)
    day = _day(effective)
    if len(chosen) == len(cases):
        raise InputError("this would retire every case of the set", help="add their successors first")
    edits = lifecycle.retire(chosen, day, _needed(reason))
    return apply(cases, edits, f"{count(len(edits), 'case')} retired from {day} on.", dry_run, output_format)


@click.command()
@folder_argument
@_ids_argument
@_policy_option
@click.option("--set", "settings", metavar="FIELD=VALUE", multiple=True, help="Such as expected.must_cite=P-RET-8.")
@_reason_option
@_effective_option
@dry_run_option
@format_option
def revise(
    folder: str,
    ids: tuple[str, ...],
    policy: str | None,
    settings: tuple[str, ...],
    reason: str,
    effective: str | None,
    dry_run: bool,
    output_format: str,
) -> None:
    """Change cases and record why. Without `--set`, it records a change that was made by hand."""
    cases = load_to_edit(folder)
    chosen = _chosen(cases, ids, policy)
    if policy and not reason and not settings:
        return _list_dependents(chosen, policy, output_format)
    day, values = _day(effective), dict(map(_read_setting, settings))
    if values and day > today():
        raise InputError(f"`--set` changes a case now, and not on {day}", help="retire it then, and add its successor")
    edits = lifecycle.revise(chosen, day, _needed(reason), values)
    return apply(cases, edits, f"{count(len(edits), 'case')} revised. Lock the set again.", dry_run, output_format)


def _chosen(cases: CaseSet, ids: Sequence[str], policy: str | None) -> list[Case]:
    if bool(ids) == bool(policy):
        raise click.UsageError("Name either the cases, or a passage with --policy.")
    return lifecycle.dependents(cases, policy) if policy else lifecycle.select(cases, ids)


def _needed(reason: str) -> str:
    if not reason.strip():
        raise InputError("a change to a case set needs a reason", help="give one with `--reason TEXT`")
    return reason.strip()


def _day(text: str | None) -> date:
    return today() if text is None else read_date(Node(text, Location("--effective"), quoted=True), "the date")


def _read_setting(setting: str) -> tuple[str, Any]:
    """A value in brackets or quotes is YAML. Any other is one number, word or sentence, whatever marks it has."""
    field, _, text = (part.strip() for part in setting.partition("="))
    if not (all(field.split(".")) and text):
        raise InputError(f"`--set {setting}` is not FIELD=VALUE", help="write it as `--set expected.must_cite=P-8`")
    node = parse_yaml(text, "--set") if text[0] in "[{\"'" else Node(text, Location("--set"))
    return field, node.data(exact=True)


def _list_dependents(cases: list[Case], policy: str, output_format: str) -> None:
    """The requests of the holdout are not shown, since reading them would expose it."""
    if output_format == "json":
        found = [{"id": case.id, "split": case.split, "source": str(case.location)} for case in cases]
        return print_json({"policy": policy, "cases": found})
    screen = Screen(sys.stdout)
    requests = ("" if case.split == "holdout" else quote(case.request, 50) for case in cases)
    rows = zip(cases, requests, strict=True)
    screen.table([[(str(case.location), "cyan"), case.id, case.split or "", request] for case, request in rows])
    advice = " Nothing was changed, since no `--reason` was given." if cases else ""
    return screen.line(f"{policy} is in the answer key of {count(len(cases), 'case')}.{advice}")
