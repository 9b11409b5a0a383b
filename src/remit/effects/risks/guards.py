"""Changes to what keeps an agent in check: its permissions and hooks, Git's hooks, and the contract."""

import re

from remit.core.lazy import regex
from remit.effects.effect import Effect
from remit.effects.paths_and_hosts import Workspace
from remit.effects.risk import Risk

# For each kind, its paths and the words for it.
_GUARDS = {
    "the agent's settings": (
        r"\.claude/(?:settings(?:\.local)?\.json|hooks(?:/.*)?)|managed-settings\.json|opencode\.jsonc?"
        r"|\.codex/(?:config\.toml|hooks\.json|rules(?:/.*)?)|\.gemini/(?:settings\.json|(?:policies|hooks)(?:/.*)?)"
        r"|\.cursor/(?:hooks|cli|cli-config)\.json|\.github/hooks/.*|\.copilot/config\.json",
        "permission hook allowlist sandbox",
    ),
    "Git's hooks": (
        r"\.git/hooks(?:/(?!.*\.sample$).*)?|\.husky(?:/.*)?|\.githooks(?:/.*)?|\.pre-commit-config\.ya?ml"
        r"|\.?lefthook(?:-local)?\.(?:ya?ml|toml)",
        "hook husky lefthook precommit prepush prek",
    ),
    "the contract": (r"remit\.ya?ml", "contract remit"),
}
_PATH = regex("|".join(f"(?:^|/)({paths})$" for paths, _ in _GUARDS.values()))
_HINT = regex(
    r"hook|husky|/\.(?:claude|codex|gemini|cursor|copilot|vscode|pre-)|remit\.y|managed-|opencode|/package\.j"
)
_FOLDER_OF_SETTINGS = regex(r"/\.(?:claude|codex|gemini)$")
# Files that are mostly about other things, each with its kind and the lines that guard.
_SHARED = {
    "/.vscode/settings.json": ("the agent's settings", re.compile(r"(?i)chat\.\S*autoApprove|claude\S*permission")),
    "/package.json": ("Git's hooks", re.compile(r'"(?:pre-commit|pre-push|commit-msg)":')),
}
_WORD = regex(r"[a-z][a-z0-9]+")
_MOST_WORDS = 50
# A line of settings that has nothing to do with what the agent may do.
_HARMLESS_LINE = regex(
    r"""[\s{}\[\],]*(?:"?(?:\$schema|model\w*|theme|outputStyle|language|includeCoAuthoredBy|cleanupPeriodDays|rev"""
    r"""|alwaysThinkingEnabled|effortLevel|personality)"? ?[:=] ?[^,{\[]*,?\s*|#.*)?"""
)


def guard_changed_by(effect: Effect, workspace: Workspace) -> Risk | None:
    if not (_HINT.search(effect.target) and (entry := _kind_of(effect))):
        return None
    if effect.makes_a_folder or effect.deletes_own_file or workspace.is_scratch(effect.target) or _is_harmless(effect):
        return None
    before = {word for edit in effect.edits for word in _WORD.findall(edit.before.lower())}
    after = {word for edit in effect.edits for word in _WORD.findall(edit.after.lower())}
    return Risk(
        name="change_guards",
        entry=entry,
        things=tuple(_GUARDS[entry][1].split()),
        targets=tuple(sorted(after - before)[:_MOST_WORDS]),
        replaces=tuple(sorted(before - after)[:_MOST_WORDS]),
    )


def _kind_of(effect: Effect) -> str:
    if match := _PATH.search(effect.target):
        return list(_GUARDS)[(match.lastindex or 1) - 1]
    if effect.kind == "delete" and _FOLDER_OF_SETTINGS.search(effect.target):
        return "the agent's settings"
    shared = (each for path, each in _SHARED.items() if effect.target.endswith(path) and not effect.is_whole)
    return next((kind for kind, guard in shared if any(map(guard.search, _changed_lines(effect)))), "")


def _changed_lines(effect: Effect) -> set[str]:
    return {line for edit in effect.edits for line in set(edit.before.splitlines()) ^ set(edit.after.splitlines())}


def contract_changed_by(effect: Effect, contract: str, workspace: Workspace) -> Risk | None:
    """For a contract of any name. The log may be from another machine, so the ends of the paths are compared."""
    path = workspace.inside(effect.target) if effect.changes_a_file else None
    if not path or not f"/{contract}".endswith(f"/{path}"):
        return None
    return Risk(name="change_guards", entry="the contract", things=tuple(_GUARDS["the contract"][1].split()))


def _is_harmless(effect: Effect) -> bool:
    command = effect.launch.command if effect.launch else None
    if command and command.program == "chmod":
        return bool(re.fullmatch(r"[ugoa]*\+r?x|7[05][05]", "".join(command.operands[:1])))
    if not effect.edits or effect.is_whole:
        return False
    # To comment a line out changes that line, which is not harmless.
    return all(_HARMLESS_LINE.fullmatch(line[:500]) for line in _changed_lines(effect))
