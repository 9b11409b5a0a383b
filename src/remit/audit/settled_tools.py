"""Where `scope` is the only check, the names of a run's tools often settle it, and the rest need not be read."""

from remit.audit.grading import Grader
from remit.core.run import Call, Run
from remit.effects.tool_names import is_coding
from remit.rules.contract.contract import Contract

_MOST_TOOLS = 10_000


class SettledTools(dict[str, bool]):
    """Whether a tool is in scope whatever its arguments, its result and the other steps."""

    def __init__(self, grader: Grader, contract: Contract) -> None:
        self._grader, self._contract = grader, contract

    def __missing__(self, tool: str) -> bool:
        if len(self) >= _MOST_TOOLS:
            return False
        run = Run(events=[Call(tool=tool, arguments=None, outcome="unknown")])
        is_constrained = any(rule.constraints and rule.names(tool) for rule in self._contract.guards)
        self[tool] = not (is_constrained or is_coding(run) or self._grader.grade(run).findings)
        return self[tool]


def settled_tools(grader: Grader) -> SettledTools | None:
    """`None` if a verdict or a report may depend on more than one call at a time."""
    contract = grader.contract
    if list(grader.checks) != ["scope"] or grader.cases is not None or grader.keeps_timelines:
        return None
    return SettledTools(grader, contract) if contract and not (contract.require or contract.effects) else None
