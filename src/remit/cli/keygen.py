from pathlib import Path

import click

from remit.core.files.text import display_name
from remit.core.wording import printable
from remit.readers.sealing.keys import trusted_key, write_keys


@click.command()
@click.argument("name")
def keygen(name: str) -> None:
    """Make a key pair for signing logs: NAME.key and NAME.pub. It never overwrites a file."""
    private, public = Path(f"{name}.key"), Path(f"{name}.pub")
    write_keys(private, public)
    click.echo(f"Wrote {printable(display_name(private))}, which signs. Keep it where the agent cannot read it.")
    click.echo(f"Wrote {printable(display_name(public))}, which verifies: {trusted_key(public)}")
