"""`--diff`: assigns each change in a repository to the run that is responsible for it."""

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


class RepositoryChanges(Repository):
    def assign(self, runs: list[Run], contract: Contract | None, inputs: Iterable[StrPath]) -> list[Diff]:
        """A change goes to the last run that names it, else the last that could have made it, else the last run.

        The logs, and an untracked contract or other input, are not the agent's work.
        """
        root, paths = str(self.root), list(self.changes)
        logs = {run.file for run in runs} | {event.file for run in runs for event in run.events}
        given = {
            Path(path).resolve()
            for path in (*logs, *inputs, DEFAULT_CONTRACT, contract and contract.location.file)
            if path
        }
        diffs = [Diff(self.base, root, paths, []) for _ in runs]
        accounts = [
            ChangeAttribution(run, effect_history(contract, run, root), diff)
            for run, diff in zip(runs, diffs, strict=True)
        ]
        latest_first = list(zip(accounts, diffs, strict=True))[::-1]
        for path, letter in sorted(self.changes.items()) if runs else ():
            if letter != "?" or self.root / path not in given:
                change = FileChange(
                    path, letter == "D", letter in "A?", partial(self.texts, path), path in self.maybe_filtered
                )
                owners = [diff for account, diff in latest_first if account.names(change)]
                owners = owners or [diff for account, diff in latest_first if account.could_have_made(change)]
                (owners or diffs[-1:])[0].changes.append(change)
        return diffs
