import sys

import click

from remit.checks.catalogue import CATALOGUE
from remit.checks.registry import CHECK_OF_CODE
from remit.core.errors import InputError, suggest
from remit.core.findings import Code
from remit.output.screen import Screen


@click.command()
@click.argument("code", required=False)
def explain(code: str | None) -> None:
    """Say what a finding's code means, or list all codes."""

    screen = Screen(sys.stdout)
    if code is None:
        screen.table([[(each, "bold"), CHECK_OF_CODE.get(each, ""), CATALOGUE[each].summary] for each in CATALOGUE])
        return
    name = code.upper().replace("-", "_")
    if name not in CATALOGUE:
        raise InputError(f"there is no code `{code}`", help=suggest(name, CATALOGUE))
    entry, check = CATALOGUE[Code(name)], CHECK_OF_CODE.get(Code(name))
    screen.line((name, "bold"), f"  (check: {check})" if check else "")
    for text in (entry.summary, entry.meaning, f"Example: {entry.example}", f"What to do: {entry.remedy}"):
        screen.line()
        screen.paragraph(text)
