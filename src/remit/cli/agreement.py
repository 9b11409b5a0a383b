import sys

import click

from remit.cli.shared import format_option
from remit.core.errors import InputError
from remit.core.location import Location
from remit.output.commands.agreement import write_agreement, write_agreement_json
from remit.output.screen import Screen
from remit.release.scores.agreement import linear, quadratic
from remit.release.scores.score import load_scores
from remit.review.agreement import measure_agreement

_WEIGHTS = {"quadratic": quadratic, "linear": linear}


@click.command()
@click.argument("files", metavar="SCORES...", nargs=-1, required=True)
@click.option(
    "--weights",
    type=click.Choice(list(_WEIGHTS), case_sensitive=False),
    default="quadratic",
    show_default=True,
    help="The weights of the weighted kappa.",
)
@format_option
@click.option("--all", "everything", is_flag=True, help="List every dispute, however many there are.")
def agreement(files: tuple[str, ...], weights: str, output_format: str, everything: bool) -> None:
    """Measure how far reviewers agree with each other, and a judge with them.

    SCORES is JSON Lines or CSV. Exits 2 when no run was scored twice.
    """
    measured = measure_agreement(load_scores(files), _WEIGHTS[weights])
    if not measured.is_measured:
        help = (
            "two reviewers must score the same runs under one rubric; a judge's grades need people's scores beside them"
        )
        raise InputError("no run was scored twice, so there is no agreement to measure", Location(files[0]), help)
    if output_format == "json":
        write_agreement_json(measured, weights, sys.stdout.buffer)
    else:
        write_agreement(measured, weights, Screen(sys.stdout), everything)
