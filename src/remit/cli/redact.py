import os
import sys
from datetime import UTC, datetime

import click

from remit.audit.options import default_contract, make_grader
from remit.audit.parallel.batches import map_runs
from remit.audit.parallel.dispatch import most_workers
from remit.audit.redacting import CheckedRedactor, RedactionTotals
from remit.audit.sampling import retention
from remit.audit.sampling.export import REDACTED_COPY, Export
from remit.audit.times import period_before, show_moment
from remit.cli.shared import (
    LogsFactory,
    cases_option,
    collect_garbage_seldom,
    contract_option,
    exit_on,
    jobs_option,
    listed_in,
    log_options,
    print_passed_over,
    read_logs,
    word_after,
)
from remit.core.errors import InputError
from remit.core.files.text import read_bytes, without_bom
from remit.core.files.writers import OpenWriters
from remit.core.wording import count
from remit.output.commands.redact import write_redaction
from remit.output.screen import Screen
from remit.readers import Logs
from remit.readers.logs import find_files
from remit.redaction.redactor import Redactor
from remit.release.curation.kept_values import values_to_keep

KEY_VARIABLE = "REMIT_REDACTION_KEY"


@click.command()
@click.argument("paths", metavar="RUNS...", nargs=-1, required=True)
@click.option("-o", "--out", metavar="FILE", help="Write to this file, not to standard output.")
@contract_option
@cases_option
@click.option(
    "--key-file",
    metavar="FILE",
    help=f"A secret that gives the same stand-ins each time.  [default: ${KEY_VARIABLE}, or a random one]",
)
@click.option("--keep", metavar="TEXT", multiple=True, help="Leave this value as it is, or this domain in addresses.")
@click.option("--field", "fields", metavar="NAME", multiple=True, help="Also replace the values of this field.")
@click.option("--drop", metavar="NAME", multiple=True, help="Leave this field out of arguments, results and state.")
@click.option("--drop-unused", is_flag=True, help="Leave out the text fields of results that no check needs.")
@click.option("--prune", metavar="PERIOD", help="Do not redact, but DELETE the stored runs older than this: 90d.")
@click.option("--dry-run", is_flag=True, help="Only say what would be done.")
@jobs_option
@log_options
def redact(
    logs: LogsFactory,
    paths: tuple[str, ...],
    out: str | None,
    contract: str | None,
    cases: str | None,
    key_file: str | None,
    keep: tuple[str, ...],
    fields: tuple[str, ...],
    drop: tuple[str, ...],
    drop_unused: bool,
    prune: str | None,
    dry_run: bool,
    jobs: int | None,
) -> None:
    """Copy runs, with stand-ins for personal details and secrets.

    It replaces email addresses, phone, card and account numbers, street addresses, secrets, and the names and dates of
    birth that stand in fields or that the conversation asks for or introduces. It cannot find indirect identification.

    Each changed run is graded before and after. Exits 1 when a verdict changed, and 2 when something could not be read.
    """
    if prune is not None:
        if any((out, contract, cases, key_file, keep, fields, drop, drop_unused)):
            raise InputError("`--prune` deletes runs, and writes no copy", help="prune and redact in two commands")
        _prune(paths, logs(paths), prune, dry_run)
        return
    workers, grader = most_workers(jobs), make_grader(contract, cases=cases)
    redactor = Redactor(_key(key_file), keep=[*keep, *values_to_keep(grader.contract)], fields=listed_in(fields))
    checked, totals = CheckedRedactor(redactor, grader, listed_in(drop), drop_unused), RedactionTotals()
    own_files = grader.cases.own_files() if grader.cases else []
    settings = [key_file, contract or default_contract(grader.cases), *own_files]
    settings += map(grader.cases.file, ("gate", "rubric", "tools")) if grader.cases else ()
    export = Export(REDACTED_COPY, out or "-", paths, settings, word_after(out))
    unread: list[InputError] = []
    failed: list[InputError] = []
    collect_garbage_seldom()
    with export.open(dry_run) as write:
        runs = export.noting(read_logs(logs(paths), unread, exclude=own_files, whole=True))
        for result in map_runs(checked.redact, runs, workers):
            if isinstance(result, InputError):
                failed.append(result)
            else:
                write(result[0])
                totals.add(result[1])
        exit_on(unread + failed)
    write_redaction(totals, dry_run, Screen(sys.stderr))
    sys.exit(1 if totals.changes else 0)


def _key(file: str | None) -> bytes | None:
    if file is not None:
        return without_bom(read_bytes(file)).strip()
    return os.fsencode(os.environ[KEY_VARIABLE]).strip() if KEY_VARIABLE in os.environ else None


def _prune(paths: tuple[str, ...], logs: Logs, period: str, dry_run: bool) -> None:
    cutoff = period_before(datetime.now(UTC).replace(microsecond=0), period, "--prune")
    errors: list[InputError] = []
    files = find_files(paths, logs)
    print_passed_over(files.passed_over)
    screen, stores, deleted = Screen(sys.stdout), retention.scan_files(files, cutoff, errors), 0
    writers = OpenWriters()
    for store in (store for store in stores if store.expired):
        try:
            retention.prune(store, dry_run, writers)
        except InputError as error:
            errors.append(error)
        else:
            deleted += len(store.expired)
            part = f"{len(store.expired):,} of {count(len(store.expired + store.kept), 'run')}"
            screen.line((store.source.name, "cyan"), "  ", part if store.kept else f"the whole file, {part}")
    verb = "Would delete" if dry_run else "Deleted"
    screen.line(f"{verb} {count(deleted, 'run')} that ended before {show_moment(cutoff)}.")
    if undated := sum(store.undated for store in stores):
        screen.line((f"Kept {count(undated, 'run')} whose age the log does not show.", "yellow"))
    exit_on(errors)
