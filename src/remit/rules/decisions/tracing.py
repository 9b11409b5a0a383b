"""Reads a run's calls for their effects, as a contract says to."""

from typing import TYPE_CHECKING

from remit.core.run import Run
from remit.effects.tool_names import is_coding
from remit.rules.contract.contract import Contract

if TYPE_CHECKING:
    from remit.effects.history import History


def effect_history_if_needed(contract: Contract | None, run: Run) -> "History | None":
    """Only for a coding agent, or under a contract that lists effects."""
    has_effects = is_coding(run) or (contract and contract.effects and not run.is_judged_by_name)
    return effect_history(contract, run) if has_effects else None


def effect_history(contract: Contract | None, run: Run, default_workspace: str | None = None) -> "History":
    # Imported here, since it loads a parser for the shell.
    from remit.effects.history import history_of

    if not contract:
        return history_of(run, run.workspace or default_workspace, {}, ())
    return history_of(run, run.workspace or contract.workspace or default_workspace, contract.map, contract.wrappers)
