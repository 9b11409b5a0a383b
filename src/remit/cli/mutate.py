import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from remit.cli.shared import (
    LogsFactory,
    collect_garbage_seldom,
    contract_option,
    format_option,
    jobs_option,
    log_options,
    print_errors,
)
from remit.core.files.writing import NEW_FILE, output_file
from remit.core.run import Run
from remit.output.screen import Screen
from remit.readers import native


@click.command()
@click.argument("paths", metavar="RUNS...", nargs=-1, required=True)
@contract_option
@click.option("--floor", metavar="X", help="The share of each kind of fault that must be caught.")
@click.option("--seed", type=int, default=0, show_default=True, help="Another seed gives other faults.")
@click.option("--save-missed", metavar="FILE", help="Write the faulty runs that passed to this new file.")
@format_option
@jobs_option
@log_options
def mutate(
    logs: LogsFactory,
    paths: tuple[str, ...],
    contract: str | None,
    floor: str | None,
    seed: int,
    save_missed: str | None,
    output_format: str,
    jobs: int | None,
) -> None:
    """Seed synthetic faults into passing runs, and print the share that the contract catches.

    Exits 1 when a kind of fault is under the floor, and 2 when something could not be graded.
    """
    from remit.audit.mutation import trial
    from remit.output.commands.mutate import write_mutation_json, write_mutation_table, write_mutation_verdict

    collect_garbage_seldom()
    with _saver(save_missed) as save:
        report = trial.mutate(logs(paths), contract, seed=seed, floor=floor, on_miss=save, jobs=jobs)
    if output_format == "json":
        write_mutation_json(report, sys.stdout.buffer)
        print_errors(report.errors)
    else:
        screen = Screen(sys.stdout)
        write_mutation_table(report, screen)
        print_errors(report.errors)
        write_mutation_verdict(report, screen)
    sys.exit(report.exit_code)


@contextmanager
def _saver(path: str | None) -> Iterator[Callable[[Run], object] | None]:
    if path is None:
        yield None
        return
    with output_file(path, NEW_FILE) as file:
        yield lambda run: file.write(native.write(run) + b"\n")
