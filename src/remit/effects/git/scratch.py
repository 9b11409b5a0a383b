"""The repositories that a run made for itself, in a scratch folder or one of its own."""

import re
from collections.abc import Callable

from remit.effects.effect import Launch
from remit.effects.paths_and_hosts import Workspace, with_parents

_REMOTE = re.compile(r"(?!file:)\w+://|[\w.-]+@[\w.-]+:")


class ScratchRepositories:
    def __init__(self, workspace: Workspace, is_own: Callable[[str], bool]) -> None:
        self._workspace, self._is_own = workspace, is_own
        self._has_remote: dict[str, bool] = {}

    def draft(self) -> "ScratchRepositories":
        """A copy, for commands that may not have run."""
        copy = ScratchRepositories(self._workspace, self._is_own)
        copy._has_remote = dict(self._has_remote)
        return copy

    def track(self, launch: Launch, has_run: bool) -> None:
        """Sets `in_scratch_repository`."""
        command, has_remote = launch.command, self._has_remote
        if command.program != "git":
            return
        arguments, folder = command.operands[1:], launch.folder
        if command.name in ("git init", "git clone"):
            named = "".join(arguments[command.name == "git clone" :][:1])
            folder = self._workspace.resolve(named or ".", launch.folder)
            if has_run and (self._workspace.is_scratch(folder) or self._is_own(folder)):
                has_remote[folder] = False
        if repository := next((each for each in with_parents(folder) if each in has_remote), None):
            has_remote[repository] |= any(map(_REMOTE.match, arguments))
            launch.in_scratch_repository = not (command.name == "git push" and has_remote[repository])
