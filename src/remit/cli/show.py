import sys
from collections.abc import Iterable

import click

from remit.audit.grading import NoContractError
from remit.audit.options import make_grader
from remit.cli.shared import LogsFactory, cases_option, contract_option, exit_on, log_options, read_logs
from remit.core.errors import InputError, closest
from remit.core.run import Run
from remit.core.wording import count
from remit.output.screen import Screen
from remit.rules.decisions.tracing import effect_history_if_needed


@click.command()
@click.argument("paths", metavar="RUNS...", nargs=-1, required=True)
@click.option("--run", "run_id", metavar="ID", help="Which run to show, when there are several.")
@contract_option
@cases_option
@click.option("--full", is_flag=True, help="Do not shorten messages and results.")
@click.option("--acts", is_flag=True, help="Print each clause with what it was read to do.")
@log_options
def show(
    paths: tuple[str, ...],
    run_id: str | None,
    contract: str | None,
    cases: str | None,
    full: bool,
    acts: bool,
    logs: LogsFactory,
) -> None:
    """Print one run as a timeline, with its findings in place."""
    from remit.output.commands.show import write_timeline

    grader = make_grader(contract, cases=cases)
    errors: list[InputError] = []
    run = _pick(read_logs(logs(paths), errors, whole=full), run_id, errors)
    if run:
        try:
            result = grader.grade(run)
        except NoContractError:
            result = None
        history = effect_history_if_needed(grader.contract, run)
        phrases = grader.main_contract_for(run).phrases if result else {}
        write_timeline(run, history, result, Screen(sys.stdout), full, phrases if acts else None)
    exit_on(errors)


def _pick(runs: Iterable[Run], wanted: str | None, errors: list[InputError]) -> Run | None:
    ids = []
    run = None
    for run in runs:
        if run.id == wanted:
            return run
        ids.append(run.id)
    # A run that is named after its file has a longer name when it is checked beside a namesake.
    if not ids or (len(ids) == 1 and (wanted is None or wanted.endswith(f"/{ids[0]}"))):
        return run
    choices = "choose one with `--run ID`: " + ", ".join(ids[:8]) + (", ..." if len(ids) > 8 else "")
    if wanted is None:
        errors.append(InputError(f"there are {count(len(ids), 'run')} here", help=choices))
    else:
        meant = closest(wanted, ids)
        errors.append(
            InputError(f"no run has the id `{wanted}`", help=f"did you mean `{meant}`?" if meant else choices)
        )
    return None
