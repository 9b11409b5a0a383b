import click

from remit.cli.cases.add import add
from remit.cli.cases.coverage import coverage
from remit.cli.cases.leaks import leaks
from remit.cli.cases.lifecycle import expose, retire, revise
from remit.cli.cases.split import split


@click.group(commands=[split, leaks, expose, add, retire, revise, coverage])
def cases() -> None:
    """Maintain a case set: split it, find its leaks, and add, expose, revise or retire cases."""
