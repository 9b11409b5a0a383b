import sys
from typing import Any

import click

from remit.cli.shared import (
    LogsFactory,
    collect_garbage_seldom,
    contract_option,
    jobs_option,
    log_options,
    report_options,
)
from remit.core.errors import InputError
from remit.output.reports import Reports
from remit.release.gate.decision import Decision, decide


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--baseline", metavar="RUNS", multiple=True, required=True, help="The runs of the system in use.")
@click.option("--candidate", metavar="RUNS", multiple=True, required=True, help="The runs of the one to replace it.")
@click.option("--scores", metavar="FILE", multiple=True, help="Rubric scores, as JSON Lines or CSV.")
@click.option("--trust-scores", is_flag=True, help="Accept scores that lack the hashes of their run and rubric.")
@contract_option
@click.option("--key", metavar="NAME.pub", help="The public key that must have signed the runs.")
@click.option("--no-record", is_flag=True, help="Do not note in gate.history that this candidate was judged.")
@jobs_option
@report_options
@log_options
def gate(
    folder: str,
    baseline: tuple[str, ...],
    candidate: tuple[str, ...],
    no_record: bool,
    reports: Reports,
    logs: LogsFactory,
    **options: Any,
) -> None:
    """Decide a release: SHIP or HOLD.

    DIR is a case set that `remit lock` has frozen. RUNS is a file, a folder or a quoted glob.

    Exits 0 to ship, 1 to hold, and 2 when nothing could be decided.
    """
    collect_garbage_seldom()
    try:
        reports.open([folder, *baseline, *candidate, *options["scores"], options["contract"], options["key"]])
        options.update(baseline=logs(baseline), candidate=logs(candidate), record=not no_record)
        decision = decide(folder, timelines=reports.needs_timelines, **options)
    except InputError as error:
        decision = Decision(errors=[error])
    reports.write_gate(decision)
    sys.exit(decision.exit_code)
