import sys

import click

from remit.cli.shared import AsLogs, exit_on, log_options, set_errors_aside
from remit.errors import InputError
from remit.readers import native, read_runs


@click.command()
@click.argument("paths", metavar="LOG...", nargs=-1, required=True)
@log_options
def convert(paths: tuple[str, ...], logs: AsLogs) -> None:
    """Print logs in Remit's own format, one run to a line."""
    errors: list[InputError] = []
    for run in set_errors_aside(read_runs(logs(paths), whole=True), errors):
        sys.stdout.buffer.write(native.write(run) + b"\n")
    exit_on(errors)
