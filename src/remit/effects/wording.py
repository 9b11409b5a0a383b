"""How effects are written in messages and in output."""

from remit.effects.effect import UNKNOWN, Effect
from remit.effects.paths_and_hosts import Workspace
from remit.redaction.quoting import shorten

_VERBS = {"read": "reading", "write": "writing", "delete": "deleting", "net": "contacting"}
_WEAKENINGS = {
    "skip": "skipping {}",
    "stop": "ending the run of the tests early",
    "test": "removing {}",
    "assertion": "removing an assertion from {}",
    "looser": "loosening an assertion of {}",
    "file": "removing the tests",
}


def target_of(effect: Effect, workspace: Workspace) -> str:
    """A `?` stands for what the log does not show."""
    return workspace.show(effect.target) if effect.has_a_path else effect.target.replace(UNKNOWN, "?")


def describe(effect: Effect, workspace: Workspace) -> str:
    target = target_of(effect, workspace)
    if effect.kind == "run":
        first_line = target.partition("\n")[0]
        return f"`{shorten(first_line, 60)}`" if effect.is_known else "a command"
    if effect.kind == "weaken":
        kind, _, name = effect.note.partition(" ")
        return f"{_WEAKENINGS[kind].format(shorten(name, 60) or 'a test')} in {target}"
    return f"{_VERBS[effect.kind]} {shorten(target, 120) if target != '?' else 'an unknown target'}"


def is_informative(effect: Effect) -> bool:
    """False for the `run` of a plain utility, which adds nothing to its other effects."""
    return not (effect.kind == "run" and effect.launch and effect.launch.is_plain)
