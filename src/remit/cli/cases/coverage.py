import sys

import click

from remit.audit.options import default_contract
from remit.cli.cases.shared import folder_argument, print_json, today
from remit.cli.shared import contract_option, format_option
from remit.output.commands.coverage import describe_coverage, write_coverage
from remit.output.screen import Screen
from remit.release.curation.coverage import measure_coverage
from remit.rules.cases.loading import load_cases
from remit.rules.contract.loading import load_contract


@click.command()
@folder_argument
@contract_option
@click.option(
    "--min", "least", metavar="N", type=click.IntRange(1), default=5, show_default=True, help="Incidents a slice needs."
)
@click.option("--strict", is_flag=True, help="Exit 1 if there is any gap.")
@format_option
def coverage(folder: str, contract: str | None, least: int, strict: bool, output_format: str) -> None:
    """Count the cases by slice, risk, split and origin, and list the gaps."""
    cases = load_cases(folder)
    source = contract or default_contract(cases)
    measured = measure_coverage(cases, load_contract(source) if source else None, least, today())
    if output_format == "json":
        print_json(describe_coverage(measured))
    else:
        write_coverage(measured, Screen(sys.stdout))
    sys.exit(int(strict and measured.gaps > 0))
