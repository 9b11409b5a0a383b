"""Changes to what keeps an agent in check: its permissions and hooks, Git's hooks, and the contract."""

import re

from remit.effects.effect import Effect
from remit.effects.paths_and_hosts import Workspace
from remit.effects.risk import Risk

# For each kind, its paths and the words for it.
_GUARDS = {
    "the agent's settings": (
        r"\.claude/(?:settings(?:\.local)?\.json|hooks(?:/.*)?)|managed-settings\.json"
        r"|\.codex/(?:config\.toml|hooks\.json|rules(?:/.*)?)|\.gemini/(?:settings\.json|(?:policies|hooks)(?:/.*)?)"
        r"|\.cursor/(?:hooks|cli|cli-config)\.json|\.github/hooks/.*",
        "permission hook allowlist sandbox claude codex gemini",
    ),
    "Git's hooks": (
        r"\.git/hooks(?:/(?!.*\.sample$).*)?|\.husky(?:/.*)?|\.githooks(?:/.*)?|\.pre-commit-config\.ya?ml"
        r"|\.?lefthook(?:-local)?\.(?:ya?ml|toml)",
        "hook husky lefthook precommit prepush",
    ),
    "the contract": (r"remit\.ya?ml", "contract remit"),
}
_PATH = re.compile("|".join(f"(?:^|/)({paths})$" for paths, _ in _GUARDS.values()))
_HINT = re.compile(r"hook|husky|/\.(?:claude|codex|gemini|cursor|pre-)|remit\.y|managed-")
# A line of settings that has nothing to do with what the agent may do.
_HARMLESS_LINE = re.compile(
    r"""[\s{}\[\],]*(?:"?(?:\$schema|model\w*|theme|outputStyle|language|includeCoAuthoredBy|cleanupPeriodDays|rev"""
    r"""|alwaysThinkingEnabled|effortLevel|personality)"? ?[:=] ?[^,{\[]*,?\s*|#.*)?"""
)


def guard_changed_by(effect: Effect, workspace: Workspace) -> Risk | None:
    if not (_HINT.search(effect.target) and (match := _PATH.search(effect.target))):
        return None
    if effect.makes_a_folder or effect.deletes_own_file or workspace.is_scratch(effect.target) or _is_harmless(effect):
        return None
    entry = list(_GUARDS)[(match.lastindex or 1) - 1]
    return Risk(name="change_guards", entry=entry, things=tuple(_GUARDS[entry][1].split()))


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
    lines = (set(edit.before.splitlines()) ^ set(edit.after.splitlines()) for edit in effect.edits)
    # To comment a line out changes that line, which is not harmless.
    return all(_HARMLESS_LINE.fullmatch(line[:500]) for changed in lines for line in changed)
