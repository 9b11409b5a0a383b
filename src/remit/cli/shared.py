"""The options and messages that several commands have in common."""

import sys
from collections.abc import Iterable, Iterator, Sequence

import click

from remit.errors import InputError
from remit.model.run import Run

COULD_NOT_GRADE = 2

contract_option = click.option("--contract", metavar="FILE", help="The contract.  [default: ./remit.yaml]")
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    show_default=True,
)


def print_errors(errors: Sequence[InputError]) -> None:
    if errors:
        # Rich takes a while to import, and JSON output without errors never needs it.
        from remit.output.screen import Screen

        sys.stdout.flush()
        Screen(sys.stderr).errors(errors)


def set_errors_aside(items: Iterable[Run | InputError], errors: list[InputError]) -> Iterator[Run]:
    for item in items:
        if isinstance(item, InputError):
            errors.append(item)
        else:
            yield item


def exit_on(errors: Sequence[InputError]) -> None:
    if errors:
        print_errors(errors)
        sys.exit(COULD_NOT_GRADE)
