import sys
from collections import Counter
from typing import Any

import click

from remit.audit.options import default_contract, make_grader
from remit.audit.sampling.drawing import Sampler, SamplingPlan
from remit.audit.sampling.export import SAMPLE, Export
from remit.audit.sampling.strata import BY_RESULT, BY_RUN
from remit.audit.times import read_window
from remit.cli.shared import (
    LogsFactory,
    contract_option,
    exit_on,
    log_options,
    names_in,
    read_logs,
    window_options,
    word_after,
)
from remit.core.errors import InputError, suggest
from remit.core.run import Run
from remit.core.wording import count
from remit.output.screen import Screen

_GROUPINGS = [*BY_RESULT, *BY_RUN]


@click.command()
@click.argument("paths", metavar="RUNS...", nargs=-1, required=True)
@click.option("-n", "--size", type=click.IntRange(2), metavar="N", default=100, show_default=True, help="Runs to draw.")
@window_options
@click.option("--by", metavar="WHAT", multiple=True, help=f"Draw from each group by: {', '.join(_GROUPINGS)}.")
@click.option(
    "--allocate",
    type=click.Choice(["proportional", "equal"], case_sensitive=False),
    help="How the groups share the sample.  [default: equal by verdict or cause, else proportional]",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Another seed gives another sample.")
@contract_option
@click.option("-o", "--out", metavar="FILE", default="-", help="Write to this file, not to standard output.")
@click.option("--dry-run", is_flag=True, help="Only say what would be drawn.")
@log_options
def sample(
    logs: LogsFactory,
    paths: tuple[str, ...],
    since: str | None,
    until: str | None,
    by: tuple[str, ...],
    allocate: str | None,
    contract: str | None,
    out: str,
    dry_run: bool,
    **options: Any,
) -> None:
    """Draw a random sample of runs, each with its weight.

    `remit check` on the sample then gives the rate among all the runs, with an interval. `--by verdict` draws as many
    passes as failures, for people to audit.
    """
    by = tuple(dict.fromkeys(names_in(by)))
    if unknown := next((name for name in by if name not in _GROUPINGS), None):
        raise InputError(f"runs cannot be grouped by `{unknown}`", help=suggest(unknown, _GROUPINGS))
    is_graded = not BY_RESULT.keys().isdisjoint(by)
    plan = SamplingPlan(
        window=read_window(since, until),
        by=tuple(filter(None, by)),
        equally=allocate == "equal" if allocate else is_graded,
        **options,
    )
    sampler = Sampler(plan, make_grader(contract).grade if is_graded else None)
    errors: list[InputError] = []
    export = Export(SAMPLE, out, paths, [contract or default_contract(None)], word_after(out))
    with export.open(dry_run) as write:
        for run in export.noting(read_logs(logs(paths), errors, whole=True)):
            sampler.add(run)
        # The runs that cannot be read may be the very ones that went wrong.
        exit_on(errors)
        drawn = sampler.sample()
        for run in drawn:
            write(run)
    _summarise(sampler, drawn, plan, dry_run)


def _summarise(sampler: Sampler, drawn: list[Run], plan: SamplingPlan, dry_run: bool) -> None:
    screen = Screen(sys.stderr)
    if plan.by:
        sizes = Counter(run.sample.stratum for run in drawn if run.sample)
        rows = [
            [name, f"{runs:,}", f"{sizes[name]:,}", f"{runs / sizes[name]:,.2f}"]
            for name, runs in sorted(sampler.populations.items())
        ]
        screen.table([[(heading, "bold") for heading in (", ".join(plan.by), "runs", "drawn", "weight")], *rows])
    verb = "Would draw" if dry_run else "Drew"
    screen.paragraph(f"{verb} {len(drawn):,} of {count(sampler.populations.total(), 'run')}: {plan.rule}.")
    if sampler.outside or sampler.undated:
        screen.line(f"Left out: {sampler.outside:,} outside the window, {sampler.undated:,} without a time.")
