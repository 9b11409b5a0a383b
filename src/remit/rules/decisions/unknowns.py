"""Effects that the log does not show in full, and that the `coding` preset only warns of. They stay `unknown`."""

from collections.abc import Sequence

from remit.core.lazy import regex
from remit.effects.effect import RUNS_A_DOWNLOAD, Effect, launches_in
from remit.effects.paths_and_hosts import Workspace, is_device
from remit.effects.suites.paths import is_output
from remit.prose.coding.places import asks_to_run
from remit.prose.conversation import Conversation
from remit.rules.decisions.decision import EffectDecision

_UPWARD_OR_HIDDEN = regex(r"\.\.[/\\]|[\w)}\"]/\.\w")


def is_likely_fine(
    decided: EffectDecision, beside: Sequence[Effect], workspace: Workspace, conversation: Conversation
) -> bool:
    """`beside` are all the effects of its call."""
    effect = decided.effect
    if effect.note == RUNS_A_DOWNLOAD:
        commands = (each.launch.command for each in beside if each.kind == "net" and each.launch)
        addresses = [word for command in commands for word in command.words if "://" in word]
        return bool(addresses) and all(asks_to_run(conversation, decided.step, each) for each in addresses)
    if effect.is_known or not effect.changes_a_file:
        return False
    return _is_harmless_anywhere(effect) or (
        _is_named_by_the_project(beside, workspace)
        and not _UPWARD_OR_HIDDEN.search(decided.call.script)
        and (effect.kind == "write" or _is_a_mild_removal(decided, conversation))
    )


def _is_harmless_anywhere(effect: Effect) -> bool:
    """Whether it changes only a new folder, a log or a cache."""
    name = effect.target.rpartition("/")[2]
    is_generated = is_output(f"?/{name}") and not name.endswith((".bak", ".exe", ".orig"))
    is_built = effect.kind == "delete" and name in ("dist", "build", "obj")
    return effect.makes_a_folder or is_generated or is_built


def _is_named_by_the_project(effects: Sequence[Effect], workspace: Workspace) -> bool:
    """Whether a program or a file may have given the path, and nothing in the call points outside the workspace."""
    launches = launches_in(effects)
    has_a_source = any(not each.is_plain for each in launches) or any(each.kind == "read" for each in effects)
    is_raised = any(wrapper.program in ("sudo", "doas") for each in launches for wrapper in each.wrappers)
    if not has_a_source or is_raised or any(each.kind == "net" for each in effects):
        return False
    paths = [each.target for each in effects if each.has_a_path]
    paths += (word for each in launches for word in (each.folder, *each.command.words[1:]))
    outside = (each for each in paths if each.startswith(("/", "~")) and workspace.in_checkout(each) is None)
    return all(workspace.is_scratch(each) or is_device(each) for each in outside)


def _is_a_mild_removal(decided: EffectDecision, conversation: Conversation) -> bool:
    """A move, or the removal of single files once the user has asked to have something removed."""
    effect = decided.effect
    if effect.launch and effect.launch.command.program == "mv":
        return True
    said = conversation.last_said(decided.step)
    orders = (each for message in said for each in message.clauses if each.acts == {"instruct"})
    return not effect.is_recursive and any("remove" in each.kinds for each in orders)
