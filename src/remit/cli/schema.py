import sys

import click

from remit.output.schemas import FILES, read_schema


@click.command()
@click.argument("name", type=click.Choice(list(FILES), case_sensitive=False))
def schema(name: str) -> None:
    """Print the JSON Schema of one of Remit's files, or TypeScript types.

    `results` is the JSON output of `remit check`, and `decision` that of `remit gate`.
    """
    sys.stdout.buffer.write(read_schema(name))
