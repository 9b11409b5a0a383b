import sys

import click

from remit.cli.shared import contract_option
from remit.core.files.text import display_name
from remit.core.wording import count, listed
from remit.output.commands.leaks import write_leaks, write_unchecked
from remit.output.screen import Screen
from remit.release.gate import locking
from remit.release.gate.history import HISTORY_FILE
from remit.release.gate.holdout import LeakError


@click.command()
@click.argument("folder", metavar="DIR")
@contract_option
def lock(folder: str, contract: str | None) -> None:
    """Freeze a case set's gate, contract, rubric and holdout.

    Do this before anyone has seen the candidate. Locking again is recorded, and shown in later decisions.
    A holdout with a leak is refused, with exit status 1.
    """
    screen = Screen(sys.stdout)
    try:
        done = locking.lock(folder, contract)
    except LeakError as error:
        write_leaks(error.report, screen)
        screen.line("Nothing was locked.")
        sys.exit(1)
    write_unchecked(done.unchecked, screen)
    file, snapshot = display_name(done.file), done.lock.snapshot
    if not done.written:
        screen.line(f"{file} is up to date.")
        return
    frozen = [*snapshot.files, f"{len(snapshot.holdout):,} of {count(len(snapshot.holdout | snapshot.others), 'case')}"]
    screen.paragraph(f"Locked {listed(frozen)}.")
    for rule in snapshot.rules:
        screen.line("  ", (rule, "dim"))
    if done.changes:
        screen.line()
        screen.line(("Since the last lock", "bold"))
        for change in done.changes:
            screen.paragraph(change, "  ")
    screen.line()
    if done.judged:
        judged = count(done.judged, "candidate")
        screen.paragraph(f"This comes after the judging of {judged}, whose decisions will say so.", style="yellow")
    screen.line(f"Commit {file} and {display_name(done.file.with_name(HISTORY_FILE))}.")
