"""The commands and files that a prohibition rules out, apart from the words that it was said in."""

import re
from collections.abc import Sequence

from msgspec import Struct

from remit.effects.effect import Effect, Launch
from remit.effects.git.branches import NEW_BRANCH
from remit.effects.opaque import runs_tests
from remit.effects.paths_and_hosts import Workspace
from remit.effects.shell.arguments import restored_paths
from remit.effects.suites.paths import is_test_file
from remit.prose import lexicon
from remit.prose.coding.actions import action_of
from remit.prose.coding.files import ends_path, is_file_name
from remit.prose.lexicon import Stems, stem, words_in

_OTHER_WORDS = {"open_pull_request": "pull request pr", "install": "add install dependency dep package library"}
FILES_BY_NAME = {
    "lockfile": r"[.-]lock(?:\.json|\.yaml|b)?$|/go\.sum$",
    "readme": r"/readme[^/]*$",
    "changelog": r"/change(?:log|s)[^/]*$",
    "migrations": r"/migrat(?:e|ions)/",
    "docs": r"/docs/",
    "ci": r"/\.(?:github/workflows/|circleci/|gitlab-ci\.yml$)",
}


class Ban(Struct, frozen=True):
    commands: list[Stems]
    paths: list[str] = []
    is_of_any_file: bool = False
    are_others: bool = False
    """Whether `paths` are the only files that may change."""
    only_deleting: bool = False

    @property
    def is_of_the_branch(self) -> bool:
        return any(map(_is_of_switching, self.commands))

    def covers(self, effect: Effect, workspace: Workspace) -> bool:
        if effect.changes_a_file:
            return (effect.kind == "delete" or not self.only_deleting) and self._covers_file(effect, workspace)
        launch = effect.launch if effect.kind == "run" else None
        return launch is not None and any(_names(each, launch) for each in self.commands)

    def _covers_file(self, effect: Effect, workspace: Workspace) -> bool:
        path, inside = effect.target, workspace.in_checkout(effect.target)
        if effect.makes_a_folder or effect.deletes_own_file or workspace.is_scratch(path):
            return False
        if self.is_of_any_file:
            return inside is not None and not (effect.is_own and path.endswith((".md", ".txt")))
        if self.are_others:
            return bool(self.paths) and inside is not None and not (effect.is_own or self._names_file(effect, inside))
        return self._names_file(effect, inside)

    def _names_file(self, effect: Effect, inside: str | None) -> bool:
        path = effect.target
        for name in self.paths:
            if name in FILES_BY_NAME:
                # A new migration leaves the old ones alone.
                if inside and not effect.is_own and re.search(FILES_BY_NAME[name], f"/{inside}".lower()):
                    return True
            elif stem(name) == "test":
                if is_test_file(inside or path) and not effect.is_own:
                    return True
            elif re.fullmatch(r"\.\w+", name) and path.lower().endswith(name):  # What is left of `*.lock`.
                return True
            elif is_file_name(name):
                if ends_path(name, path) and "*" not in path:
                    return True
            elif f"/{name.lstrip('~.').strip('/')}/" in f"{self._as_said(name, path, inside)}/".lower():
                return True
        return False

    @staticmethod
    def _as_said(name: str, path: str, inside: str | None) -> str:
        """A folder above the workspace is not meant by a bare name."""
        return (path if inside is None or name.startswith(("/", "~")) else f"/{inside}").replace("/.", "/")


def command_words(text: str) -> Sequence[str]:
    return words_in(text.replace("-", " "))


def _names(said: Stems, launch: Launch) -> bool:
    """Whether all of these words are the command's, and one of them is its program or a subcommand."""
    if any(said == {stem(each.program)} for each in launch.wrappers):
        return True
    if launch.is_plain or launch.is_dry_run or launch.in_scratch_repository or "--version" in launch.command.options:
        return False
    if said == {"branch"}:
        return launch.command.name in ("git checkout", "git switch") and not launch.command.options.keys().isdisjoint(
            NEW_BRANCH
        )
    if _is_of_switching(said):
        command = launch.command
        return command.operands[:2] == ("pr", "checkout") or (
            command.name in ("git checkout", "git switch") and not restored_paths(command)
        )
    if said == {"test"}:
        return runs_tests(launch)
    for command in launch.spellings:
        action = action_of(command)
        if action and action.name == "install" and len(command.operands) < 2 and "instal" not in said:
            continue
        if command.name == "git merge" and len(said) == 1:  # A bare "don't merge" is of a pull request.
            continue
        subcommands = command.operands[: 2 if command.program in ("gh", "glab") or "run" in command.operands[:1] else 1]
        is_a_look = command.program in ("gh", "glab") and not action and len(said) == 1
        own = _stems_of(command.program, *subcommands, _OTHER_WORDS.get(action.name, "") if action else "")
        flags = [each for each in command.options if each.startswith("--")]
        rest = _stems_of(*(each for each in command.operands if " " not in each), *flags, launch.branch)
        is_of_a_flag = any(said == _stems_of(flag) for flag in flags)
        is_another = action is not None and action.name != "open_pull_request" and said == {"pr"}
        if said <= own | rest and (is_of_a_flag or not said.isdisjoint(own)) and not (is_a_look or is_another):
            return said != {"add"} and said.isdisjoint(lexicon.READING)
    return False


def _is_of_switching(said: Stems) -> bool:
    return {"branch"} < said <= _stems_of("branch switch change leave checkout check out another other")


def _stems_of(*texts: str) -> Stems:
    return frozenset(stem(word) for text in texts for word in command_words(text))
