import sys
from typing import Any

import click

from remit.audit.pipeline import Audit
from remit.audit.times import read_window
from remit.audit.totals.groups import GROUPINGS
from remit.audit.totals.summary import Summary
from remit.checks.registry import CHECK_NAMES
from remit.cli.shared import (
    COULD_NOT_GRADE,
    LogsFactory,
    cases_option,
    collect_garbage_seldom,
    contract_option,
    jobs_option,
    log_options,
    names_in,
    report_options,
    window_options,
)
from remit.core.errors import InputError
from remit.core.files.text import display_name
from remit.core.wording import count, printable
from remit.output.progress import with_progress
from remit.output.reports import Reports


@click.command()
@click.argument("paths", metavar="RUNS...", nargs=-1)
@click.option("--runs", "more_paths", metavar="PATH", multiple=True, help="Another way to name runs.")
@click.option("--local", is_flag=True, help="Also grade the logs that coding agents keep on this machine.")
@contract_option
@cases_option
@click.option("--split", metavar="NAME", multiple=True, help="Only the cases of this split need a run.")
@click.option("--check", "checks", metavar="FILE.py[:NAME]", multiple=True, help="Also run your own checks.")
@click.option(
    "--only",
    metavar="CHECK",
    multiple=True,
    help=f"Run only these checks: {', '.join(CHECK_NAMES)}.",
)
@click.option(
    "--against", metavar="OLD", multiple=True, help="Earlier logs or a JSON result. Only what got worse blocks."
)
@window_options
@click.option("--by", metavar="WHAT", multiple=True, help=f"Show the share flagged by: {', '.join(GROUPINGS)}.")
@click.option("--labels", metavar="FILE", help="Which runs are good and which bad, as JSON, YAML or CSV.")
@click.option("--labelled-only", is_flag=True, help="Leave out the runs that have no label.")
@click.option("--recall-floor", metavar="X", help="The share of bad runs that must be flagged.  [default: 0.9]")
@click.option("--precision-floor", metavar="X", help="The share of flagged runs that must be bad.  [default: 0.9]")
@click.option("--key", metavar="NAME.pub", help="The public key that must have signed the logs.")
@click.option("--diff", metavar="BASE", help="Compare the logs with this repository's changes since a commit.")
@jobs_option
@click.option("--cluster", metavar="ADDRESS", help="Grade on the workers of this Dask scheduler.")
@report_options
@log_options
def check(
    paths: tuple[str, ...],
    more_paths: tuple[str, ...],
    local: bool,
    against: tuple[str, ...],
    contract: str | None,
    reports: Reports,
    logs: LogsFactory,
    **options: Any,
) -> None:
    """Grade runs against a contract, and against their cases.

    RUNS are files, folders, globs, URLs such as s3://bucket/runs, or - for standard input.

    Exits 0 when the runs pass, 1 when the build is blocked, and 2 when something could not be graded.
    """
    options.update(split=names_in(options["split"]), only=names_in(options["only"]), by=names_in(options["by"]))
    named = {"--contract": contract, "--cases": options["cases"]}
    show_options = [word for option, path in named.items() if path for word in (option, display_name(path))]
    try:
        inputs = [*paths, *more_paths, *against, contract, options["cases"], options["labels"], options["key"]]
        reports.open(inputs, show_options, options["by"])
        paths += _local_logs(options["since"]) if local else ()
        if not paths + more_paths:
            raise InputError(
                "no runs were named", help="give files, folders or globs, - for standard input, or --local"
            )
        options["against"] = logs(against) if against else None
        audit = Audit(
            logs(paths + more_paths), contract, timelines=reports.needs_timelines, file_times=local, **options
        )
    except InputError as error:
        reports.write_check([], Summary(errors=[error]))
        sys.exit(COULD_NOT_GRADE)
    collect_garbage_seldom()
    # The other formats stream to the terminal, where a progress line would garble them.
    is_in_use = sys.stdout.isatty() and click.get_current_context().params["output_format"] not in (None, "text")
    reports.write_check(audit if is_in_use else with_progress(audit, lambda: audit.progress), audit.summary)
    sys.exit(audit.summary.exit_code)


def _local_logs(since: str | None) -> tuple[str, ...]:
    """Says which it found, on standard error, since standard output may be a document."""
    from remit.readers.local import find_local_logs

    found = find_local_logs(read_window(since, None).since)
    for agent, home, files, unread, empty in found:
        others = [f"{len(unread):,} in a format that Remit does not read"] if unread else []
        others += [count(len(empty), "empty file")] if empty else []
        left_out = f", and left out {' and '.join(others)}" if others else ""
        click.echo(printable(f"Found {count(len(files), 'log')} of {agent} in {home}{left_out}"), err=True)
    return tuple(str(file) for each in found for file in each.files)
