import sys

import click

from remit.audit import Audit
from remit.checks import CASE_CHECK_NAMES, CHECK_NAMES
from remit.cli.shared import AsLogs, cases_option, contract_option, format_option, log_options, print_errors
from remit.errors import InputError
from remit.files.text import display_name
from remit.gate.summary import Summary
from remit.output.json_report import write_json


@click.command()
@click.argument("paths", metavar="RUNS...", nargs=-1)
@click.option("--runs", "more_paths", metavar="PATH", multiple=True, help="Another way to name runs.")
@contract_option
@cases_option
@click.option("--split", metavar="NAME", multiple=True, help="Only the cases of this split need a run.")
@click.option("--check", "checks", metavar="FILE.py[:NAME]", multiple=True, help="Also run checks of your own.")
@click.option(
    "--only",
    metavar="CHECK",
    multiple=True,
    help=f"Run only these checks: {', '.join(CHECK_NAMES + CASE_CHECK_NAMES)}.",
)
@click.option("--labels", metavar="FILE", help="Which runs are good and which bad, as JSON, YAML or CSV.")
@click.option("--recall-floor", metavar="X", help="The share of bad runs that must be flagged.  [default: 0.9]")
@click.option("--precision-floor", metavar="X", help="The share of flagged runs that must be bad.  [default: 0.9]")
@click.option("--key", metavar="NAME.pub", help="The public key that must have signed the logs.")
@click.option("--diff", metavar="BASE", help="Compare the logs with this repository's changes since a commit.")
@format_option
@click.option("--all", "everything", is_flag=True, help="List every run and finding, however many there are.")
@log_options
def check(
    paths: tuple[str, ...],
    more_paths: tuple[str, ...],
    contract: str | None,
    cases: str | None,
    split: tuple[str, ...],
    checks: tuple[str, ...],
    only: tuple[str, ...],
    labels: str | None,
    recall_floor: str | None,
    precision_floor: str | None,
    key: str | None,
    diff: str | None,
    output_format: str,
    everything: bool,
    logs: AsLogs,
) -> None:
    """Grade runs against a contract, and against their cases.

    RUNS are files, folders, globs, or - for standard input.

    Exits 0 when the runs pass, 1 when the build is blocked, and 2 when something could not be graded.
    """
    try:
        if not paths + more_paths:
            raise InputError("no runs were named", help="give files, folders or globs, or - for standard input")
        audit = Audit(
            logs(paths + more_paths),
            contract,
            cases=cases,
            split=[name.strip().lower() for names in split for name in names.split(",")],
            checks=checks,
            only=[name.strip().lower() for names in only for name in names.split(",")],
            labels=labels,
            recall_floor=recall_floor,
            precision_floor=precision_floor,
            key=key,
            diff=diff,
        )
    except InputError as error:
        if output_format == "json":
            write_json([], Summary(errors=[error]), sys.stdout.buffer)
        raise
    if output_format == "json":
        write_json(audit, audit.summary, sys.stdout.buffer)
        print_errors(audit.summary.errors)
    else:
        named = {"--contract": contract, "--cases": cases}
        _write_text(
            audit, everything, [word for key, path in named.items() if path for word in (key, display_name(path))]
        )
    sys.exit(audit.summary.exit_code)


def _write_text(audit: Audit, everything: bool, show_options: list[str]) -> None:
    from remit.output.screen import Screen
    from remit.output.terminal import write_terminal, write_verdict

    screen = Screen(sys.stdout)
    write_terminal(audit, audit.summary, audit.checks, screen, everything, show_options)
    print_errors(audit.summary.errors)
    write_verdict(audit.summary, screen)
