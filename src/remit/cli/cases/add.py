import re
import sys

import click

from remit.audit.pipeline import read
from remit.cli.cases.shared import (
    dry_run_option,
    folder_argument,
    load_to_edit,
    print_json,
    say_what_was_written,
    write,
)
from remit.cli.shared import LogsFactory, contract_option, format_option, log_options
from remit.core.errors import InputError
from remit.core.wording import count, listed
from remit.output.screen import Screen
from remit.release.curation.editing.draft import CaseSetDraft
from remit.release.curation.editing.trees import Data, as_yaml
from remit.release.curation.regressions import RegressionCaseBuilder

# An id may become the name of a file.
_ID = re.compile(r"\w[\w.-]{0,99}")


@click.command()
@folder_argument
@click.argument("paths", metavar="RUNS...", nargs=-1, required=True)
@click.option("--run", "run_ids", metavar="ID", multiple=True, help="Take this run, whether or not it is flagged.")
@click.option("--id", metavar="ID", help="The new case's id.  [default: REG- and a hash of the run]")
@click.option("--slice", "slices", metavar="NAME", multiple=True, help="Its slice.")
@click.option("--risk", metavar="LEVEL", help="Its risk.")
@click.option("--group", metavar="NAME", help="Its incident.  [default: the run's id]")
@contract_option
@dry_run_option
@format_option
@log_options
def add(
    logs: LogsFactory,
    folder: str,
    paths: tuple[str, ...],
    run_ids: tuple[str, ...],
    id: str | None,
    slices: tuple[str, ...],
    risk: str | None,
    group: str | None,
    contract: str | None,
    dry_run: bool,
    output_format: str,
) -> None:
    """Turn flagged runs into redacted regression cases, whose tools answer as they did in the run."""
    cases = load_to_edit(folder)
    regressions = RegressionCaseBuilder(cases, contract)
    runs = regressions.choose(read(logs(paths)), run_ids)
    if id is not None:
        if len(runs) > 1:
            raise InputError(f"`--id` names one case, and there are {len(runs):,} runs", help="add `--run ID`")
        if id in cases or id in cases.retired or not _ID.fullmatch(id):
            raise InputError(f"`{id}` cannot be a new case's id", help="use a free one, of letters, digits, - and _")
    given = {"id": id, "slice": slices[0] if len(slices) == 1 else list(slices), "risk": risk, "group": group}
    made: list[Data] = [
        regressions.case_from(run) | {key: value for key, value in given.items() if value} for run in runs
    ]
    by_id = {data["id"]: data for data in made}
    known = [each for each in by_id if each in cases or each in cases.retired]
    new = [data for each, data in by_id.items() if each not in known]
    draft = CaseSetDraft(cases)
    for data in new:
        draft.add(data)
    files = write(draft, dry_run)
    if output_format == "json":
        print_json({"dry_run": dry_run, "files": files, "cases": new, "already_there": known})
        return
    screen = Screen(sys.stdout)
    for data in new:
        _show(data, dry_run, cases.file("remit") is not None, screen)
    if known:
        screen.paragraph(f"Already in the set: {listed(known)}.")
    if new:
        screen.paragraph(f"{count(len(new), 'case')} added. Redaction cannot find everything: read before you commit.")
    say_what_was_written(files, dry_run, screen)


def _show(data: Data, in_full: bool, has_contract: bool, screen: Screen) -> None:
    codes = data["source"]["codes"]
    screen.line((data["id"], "cyan"), f"  from run {data['source']['run']}", f": {listed(codes)}" if codes else "")
    for line in as_yaml(data).splitlines() if in_full else ():
        screen.line("    ", line)
    if not codes:
        screen.line("  ", ("No check flags this run, so say under `expected` what went wrong.", "yellow"))
    elif not has_contract:
        screen.line("  ", ("The set has no remit.yaml, so see that `expected` alone catches the fault.", "yellow"))
