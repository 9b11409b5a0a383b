import sys

import click

from remit.cli.shared import exit_on, set_errors_aside
from remit.errors import InputError
from remit.readers import native, read_runs


@click.command()
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
def convert(logs: tuple[str, ...]) -> None:
    """Print logs in Remit's own format, one run to a line."""
    errors: list[InputError] = []
    for run in set_errors_aside(read_runs(logs, whole=True), errors):
        sys.stdout.buffer.write(native.write(run) + b"\n")
    exit_on(errors)
