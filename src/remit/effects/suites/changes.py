"""Which changes can alter the result of a test, a linter or a build."""

import re
from collections.abc import Collection, Iterator
from itertools import zip_longest

from remit.effects.effect import Edit, Effect
from remit.effects.paths_and_hosts import Workspace
from remit.effects.suites.paths import BUILD_FOLDERS, is_output, is_prose_file, is_source_file
from remit.effects.suites.source import without_comments

_LEAVE_CODE_AS_IT_IS = ("mkdir", "chmod", "chown", "mktemp")
_BESIDE_THE_CODE = (".diff", ".patch", "ignore", ".example", ".sample", ".gitattributes", ".gitkeep")
_TOOLING = frozenset(
    ".git .github .gitlab-ci.yml .circleci .claude .codex .cursor .gemini .vscode .idea .changeset".split()
)
_TOKEN = re.compile(r""""(?:\\.|[^"\\\n]){0,500}"|'(?:\\.|[^'\\\n]){0,500}'|\w+|,(?=\s*[^\s)\]}])|[^\s,;]""")
_INDENTED = (".py", ".yml", ".yaml", "akefile")
_TRIMMINGS = re.compile(r".*\.(?:s?css|sass|less)|Dockerfile.*|mkdocs\.ya?ml|\.editorconfig|\.pre-commit-config\.yaml")
_SETTINGS = re.compile(r"^\.|conf|package|lock|\.(?:toml|ya?ml|ini|cfg|mod|xml|gradle|sql|html|vue|svelte|h|hpp)$|\*$")
_DOCSTRING = re.compile(r'^\s*""".*?"""', re.M | re.S)
_VERSION = re.compile(r"""["_]*version["_]* ?[:=] ?["']?\d[\w.+-]*["']?,?""")
_IMPORT = re.compile(r"(?:import|from \S+ import|use|using) ")
# The sources that a runner tests. Any other runner may test any.
_LANGUAGES = {
    **dict.fromkeys(("pytest", "unittest"), "py c cc cpp rs"),
    **dict.fromkeys(("jest", "vitest", "bun", "mocha", "node:test"), "js jsx mjs cjs ts tsx mts cts"),
    **dict.fromkeys(("cargo test", "nextest"), "rs c"),
    **dict.fromkeys(("maven", "gradle"), "java kt scala groovy"),
    **dict.fromkeys(("rspec", "minitest"), "rb"),
    "go test": "go c",
    "dotnet test": "cs",
}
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
    if is_prose_file(path) or is_output(path) or path.endswith(_BESIDE_THE_CODE) or path.partition("/")[0] in _TOOLING:
        return False
    if effect.kind == "delete" and path.rpartition("/")[2] in BUILD_FOLDERS:
        return False
    is_cosmetic = effect.edits and not effect.launch and all(_is_cosmetic(edit, path) for edit in effect.edits)
    return not (is_cosmetic and not effect.is_whole)


def is_peripheral(effect: Effect, runners: Collection[str]) -> bool:
    """Whether a change is unlikely to alter a test's result, though it may. `runners` tested another folder."""
    *folders, name = effect.target.split("/")
    suffix = name.rpartition(".")[2]
    if effect.kind == "delete":
        return not (effect.is_recursive or is_source_file(name) or _SETTINGS.search(name) or _is_among_tests(folders))
    if _TRIMMINGS.fullmatch(name) or folders[-1] == "docs":
        return True
    if runners and is_source_file(name) and all(suffix not in _LANGUAGES.get(each, suffix).split() for each in runners):
        return True
    return bool(effect.edits) and not (effect.launch or effect.is_whole) and all(map(_only_tidies, effect.edits))


def _is_among_tests(folders: list[str]) -> bool:
    return any("test" in each or "fixture" in each or "snapshot" in each for each in folders[-3:])


def _only_tidies(edit: Edit) -> bool:
    """It changes a version number or a docstring, or drops an import."""
    if len(edit.before) + len(edit.after) > _LONGEST_COMPARED:
        return False
    old, new = ({line.strip() for line in _DOCSTRING.sub("", text).splitlines()} for text in (edit.before, edit.after))
    changed = (old ^ new) - {""}
    drops_names = set(_TOKEN.findall(edit.after)) <= set(_TOKEN.findall(edit.before))
    if not changed:
        return _DOCSTRING.sub("", edit.before).split() == _DOCSTRING.sub("", edit.after).split() and '"""' in edit.after
    return all(map(_VERSION.fullmatch, changed)) or (drops_names and all(map(_IMPORT.match, changed)))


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
