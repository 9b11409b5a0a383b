"""`--diff`: shares a repository's real changes out among the runs that are to answer for them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from remit.core.files.repository import Repository
from remit.core.files.text import StrPath
from remit.core.run import Run
from remit.effects.changes import ChangeAttribution, Diff, FileChange
from remit.rules.contract.contract import Contract
from remit.rules.contract.loading import DEFAULT_CONTRACT
from remit.rules.decisions.tracing import effect_history


def share_out(
    repository: Repository, runs: list[Run], contract: Contract | None, inputs: Iterable[StrPath]
) -> list[Diff]:
    """A change goes to the last run that names it, else to the last that could have made it, else to the last run.

    The logs, and an untracked contract or other input, are not the agent's work.
    """
    root, paths = str(repository.root), list(repository.changes)
    logs = {run.file for run in runs} | {event.file for run in runs for event in run.events}
    given = {
        Path(path).resolve() for path in (*logs, *inputs, DEFAULT_CONTRACT, contract and contract.location.file) if path
    }
    shares = [Diff(repository.base, root, paths, []) for _ in runs]
    accounts = [
        ChangeAttribution(run, effect_history(contract, run, root), share)
        for run, share in zip(runs, shares, strict=True)
    ]
    latest_first = list(zip(accounts, shares, strict=True))[::-1]
    for path, letter in sorted(repository.changes.items()) if runs else ():
        if letter != "?" or repository.root / path not in given:
            change = FileChange(
                path, letter == "D", letter in "A?", partial(repository.texts, path), path in repository.maybe_filtered
            )
            owners = [share for account, share in latest_first if account.names(change)]
            owners = owners or [share for account, share in latest_first if account.could_have_made(change)]
            (owners or shares[-1:])[0].changes.append(change)
    return shares
