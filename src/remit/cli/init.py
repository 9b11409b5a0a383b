import os

import click

from remit.cli.shared import LogsFactory, exit_on, log_options, read_logs
from remit.core.errors import InputError
from remit.core.files.text import display_name
from remit.core.files.writing import NEW_FILE, output_file
from remit.core.location import Location
from remit.core.wording import count, printable
from remit.rules.contract.loading import DEFAULT_CONTRACT


@click.command()
@click.argument("paths", metavar="[RUNS]...", nargs=-1)
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    default=str(DEFAULT_CONTRACT),
    show_default=True,
    help="Where to write it, or - to print it.",
)
@log_options
def init(paths: tuple[str, ...], output: str, logs: LogsFactory) -> None:
    """Draft a contract from logs. It never overwrites a file."""
    from remit.rules.drafting.draft import ContractDraft

    place = Location(display_name(output))
    if output != "-" and os.path.lexists(output):
        raise InputError(
            "this file already exists", place, "name another with `--output FILE`, or print with `--output -`"
        )
    errors: list[InputError] = []
    draft = ContractDraft(read_logs(logs(paths), errors))
    exit_on(errors)
    if output == "-":
        click.echo(draft.text(), nl=False)
        return
    with output_file(output, NEW_FILE, private=False) as file:
        file.write(draft.text().encode())
    tools = f": {count(len(draft.allow), 'tool')} under allow and {len(draft.ask)} under ask"
    is_of_tools = draft.runs and not draft.effects
    click.echo(f"Wrote {printable(place.file)}{tools if is_of_tools else ''}. Read it, then run `remit check`.")
