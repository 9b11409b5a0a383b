import sys

import click

from remit.cli.cases.shared import folder_argument, print_json, today
from remit.cli.shared import format_option
from remit.output.commands.leaks import describe_leaks, write_leaks, write_unchecked
from remit.output.screen import Screen
from remit.release.curation.leaks.search import find_leaks
from remit.rules.cases.loading import load_cases


@click.command()
@folder_argument
@click.option("--model", "models", metavar="MODEL", multiple=True, help="A folder, a Hugging Face name, or `none`.")
@click.option("--offline", is_flag=True, help="Use the model only if it is on this machine already.")
@format_option
def leaks(folder: str, models: tuple[str, ...], offline: bool, output_format: str) -> None:
    """Find holdout cases that another case, or the corpus, gives away.

    Paraphrases need the extra `leaks`, whose models are downloaded on first use (570 MB). No text leaves this machine.
    Exits 1 on a leak, and 2 when there is no holdout or the download fails.
    """
    report = find_leaks(load_cases(folder), today(), models, download=not offline)
    if output_format == "json":
        print_json(describe_leaks(report))
        write_unchecked(report.unchecked, Screen(sys.stderr))
    else:
        write_leaks(report, Screen(sys.stdout))
    sys.exit(report.exit_code)
