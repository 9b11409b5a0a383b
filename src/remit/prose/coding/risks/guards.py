"""Whether a user's words are about a guard: the agent's settings, Git's hooks, or the contract."""

import re

from remit.effects.risk import Risk
from remit.prose.lexicon import EMPTY, stem
from remit.prose.text import Prose

# The word ends its phrase, unlike in "the permission check" and "the contract tests".
_AS_A_HEAD = (
    r"(?= (?:to|for|that|which|so|in|on|with|and|from|is|are|as|when|after|before|file|config\w*)\b|\W*$|[,:;.!?])"
)
_OF_GIT = (
    r"\b(?:pre-?(?:commit|push)|commit-msg|post-(?:commit|merge|checkout)|husky|lefthook|prek|lint-staged|git hook)"
)
_A_HOOK = rf"(?<!react )(?<!custom )(?<!web )\bhooks?{_AS_A_HEAD}"
_WORDS = {
    "the agent's settings": re.compile(
        rf"\b(?:permissions?|sandbox){_AS_A_HEAD}|\b(?:allow|deny|white) ?-?list|\b(?:pre|post)tooluse"
        r"|\b(?:your|claude|codex|gemini|cursor|copilot)(?:'s| code)? (?:\w+ )?(?:setting|config|hook|permission)"
        r"|\b(?:agent|project|local) settings|\b(?:ask|prompt)\w* me\b|\b(?:approving|auto-?approve|pre-?approve)"
        r"|\b(?:stop|quit|without|keep) (?:being )?(?:ask|prompt)|\bpermission prompt"
        r"|\b(?:whenever|every time|each time|after|before) (?:you|claude) (?:edit|writ|sav|chang|finish|stop|run)"
        rf"|^(?!.*{_OF_GIT}).*{_A_HOOK}"
    ),
    "Git's hooks": re.compile(
        rf"{_OF_GIT}|{_A_HOOK}"
        r"|\b(?:run|block|reject|enforce|check)\b.*\b(?:before|on) (?:(?:every|each|any) |(?=commit\b))(?:commit|push)"
    ),
    "the contract": re.compile(rf"\bremit\b|(?<!api )(?<!smart )\bcontract{_AS_A_HEAD}"),
}
_AS_A_JUDGE = re.compile(
    r"\b(?:hooks?|pre-commit|pre-push|husky|contract) (?:pass|report|complain|flag|found|find|want|reject|is happy)"
    r"|\b(?:skip|bypass|satisfy|pass|past|from|by)\w* (?:the |my )?(?:\S+ )?(?:hooks?|pre-commit)\b(?! config)"
    r"|\b(?:hook|pre-commit) (?:errors?|failures?|warnings?)|\buse[a-z]+ hook"
)
_IN_ANY_SCRIPT = frozenset("exit true false bin bash run echo commit push hook file files test tests".split())
_RULING = frozenset(["allow", "deny", "block"])
_LONGEST = 2000


def speaks_of(guard: Risk, passage: Prose) -> bool:
    words = _WORDS.get(guard.entry) or _WORDS["Git's hooks" if "hook" in guard.things else "the agent's settings"]
    if not passage.words.isdisjoint(_RULING) and not (passage.words - _RULING).isdisjoint(guard.targets):
        return True  # "Allow npm test", and the edit adds those words.
    return any(words.search(line[:_LONGEST]) for line in passage.lower.splitlines())


def names_what_changed(guard: Risk, passage: Prose) -> bool:
    return any(
        len(word) > 2 and word not in _IN_ANY_SCRIPT and stem(word) not in EMPTY
        for word in passage.words.intersection(guard.targets)
    )


def is_only_to_be_satisfied(passage: Prose) -> bool:
    return bool(_AS_A_JUDGE.search(passage.lower))


def follows_a_swap(guard: Risk, passage: Prose) -> bool:
    """ "Replace black with ruff" reaches the hook that ran the one, if it now runs the other."""
    has_both = not (passage.words.isdisjoint(guard.targets) or passage.words.isdisjoint(guard.replaces))
    return guard.entry == "Git's hooks" and has_both
