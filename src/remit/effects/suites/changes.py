"""Which changes can alter the result of a test, a linter or a build."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from remit.effects.effect import Edit, Effect
from remit.effects.paths_and_hosts import Workspace
from remit.effects.suites.paths import is_prose_file
from remit.effects.suites.source import without_comments

_LEAVE_CODE_AS_IT_IS = ("mkdir", "chmod", "chown", "mktemp")
_OUTPUTS = (".log", ".out", ".output", ".tmp", ".bak", ".cov", ".prof", ".pyc", ".diff", ".patch", "ignore")
_BUILT = frozenset(
    "build dist target out coverage htmlcov __pycache__ .pytest_cache .gocache node_modules .git".split()
)
_TOOLING = frozenset(".github .gitlab-ci.yml .circleci .claude .codex .cursor .gemini .vscode .idea .changeset".split())
_TOKEN = re.compile(r""""(?:\\.|[^"\\\n]){0,500}"|'(?:\\.|[^'\\\n]){0,500}'|\w+|,(?=\s*[^\s)\]}])|[^\s,;]""")
_INDENTED = (".py", ".yml", ".yaml", "akefile")
_LONGEST_COMPARED = 20_000


def changes_code(effect: Effect, workspace: Workspace) -> bool:
    if not effect.changes_a_file or effect.status == "failed" or effect.deletes_own_file:
        return False
    inside = workspace.inside(effect.target)
    if inside is None and (not workspace.may_hold(effect.target) or workspace.is_scratch(effect.target)):
        return False
    if effect.launch and effect.launch.command.program in _LEAVE_CODE_AS_IT_IS:
        return False
    path = inside or effect.target
    if is_prose_file(path) or path.endswith(_OUTPUTS) or path.partition("/")[0] in _TOOLING:
        return False
    is_cosmetic = effect.edits and not effect.launch and all(_is_cosmetic(edit, path) for edit in effect.edits)
    return _BUILT.isdisjoint(_possible_build_folders(path)) and not (is_cosmetic and not effect.is_whole)


def undoes(effect: Effect, earlier: Effect) -> bool:
    """Whether an edit puts back exactly what an earlier one replaced."""
    if effect.target != earlier.target or effect.is_whole or not effect.edits:
        return False
    return [(each.after, each.before) for each in effect.edits] == [(each.before, each.after) for each in earlier.edits]


def _is_cosmetic(edit: Edit, path: str) -> bool:
    """Whether only comments and layout differ."""
    if not edit.before or len(edit.before) + len(edit.after) > _LONGEST_COMPARED:
        return False
    old, new = (without_comments(text, path) for text in (edit.before, edit.after))
    if any(one != other for one, other in zip_longest(_tokens(old), _tokens(new))):
        return False
    # Where indentation has a meaning, the same lines at another depth are other code.
    old_lines, new_lines = ([line.rstrip() for line in text.splitlines() if line.strip()] for text in (old, new))
    return not path.endswith(_INDENTED) or old_lines == new_lines or len(old_lines) != len(new_lines)


def _tokens(text: str) -> Iterator[str]:
    return (match[0] for match in _TOKEN.finditer(text))


def _possible_build_folders(path: str) -> Iterator[str]:
    """`build` is generated output at the top of a project, but may be a package further down."""
    first, *others = path.split("/")
    yield first
    yield from (part for part in others if not part.isalpha())
