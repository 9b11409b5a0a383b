"""What is fixed before a replay begins: the tools of each case, and the provenance of its runs."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from remit.core.run import Run, Usage
from remit.replay import search
from remit.replay.interface import ToolDefinition
from remit.rules.cases.case import Case
from remit.rules.cases.loading import CaseSet
from remit.rules.cases.tools import Tool

_ANY_ARGUMENTS = {"type": "object", "properties": {}, "additionalProperties": True}


def method_for(tool: str) -> str:
    """The backend's method for a tool: `orders_get` answers `orders.get` and `orders-get` too."""
    return re.sub(r"\W", "_", tool)


class ReplayPlan(Struct, kw_only=True):
    cases: CaseSet
    trials: int
    max_turns: int
    search_tool: str
    denied: frozenset[str]
    model: str | None
    prompt: str | None
    sampling: dict[str, Any] | None
    price: tuple[float, float] | None
    """Dollars for a million input tokens, and for a million output tokens."""
    instructions: str = ""
    """The system prompt, when it is Remit that sends it."""
    agent: str = ""
    index: str | None = None
    user: str | None = None
    plays_personas: bool = False
    """Whether `user` is a model, which plays only the cases that have a persona."""
    backend: str | None = None
    backend_tools: dict[str, ToolDefinition] = {}

    def has_player(self, case: Case) -> bool:
        return bool(self.user and (case.persona or not self.plays_personas))

    def searches(self, case: Case, name: str) -> bool:
        """Whether this call searches the corpus. A case's own script takes priority, so that it can inject a fault."""
        is_scripted = name in case.tools and case.tools[name].responses
        return name == self.search_tool and bool(self.cases.corpus) and not is_scripted

    def definitions(self, case: Case) -> dict[str, ToolDefinition]:
        offered = {name: self._definition(name, tool) for name, tool in case.tools.items()}
        if self.backend_tools:
            declared = set(map(method_for, offered))
            offered |= {name: each for name, each in self.backend_tools.items() if name not in declared}
        if self.cases.corpus:
            name, own = self.search_tool, case.tools.get(self.search_tool)
            if self.searches(case, name) or not (own and own.parameters):
                offered[name] = ToolDefinition(name, (own and own.description) or search.DESCRIPTION, search.PARAMETERS)
        return {name: definition for name, definition in offered.items() if name not in self.denied}

    def _definition(self, name: str, tool: Tool) -> ToolDefinition:
        """What the set leaves out comes from the backend's method."""
        method = self.backend_tools.get(method_for(name)) if self.backend_tools else None
        parameters = tool.parameters or (method.parameters if method else _ANY_ARGUMENTS)
        description = tool.description or (method.description if method else "")
        return ToolDefinition(name, description, {"type": "object", **parameters})

    def run_id(self, case: Case, trial: int) -> str:
        return case.id if self.trials == 1 else f"{case.id}#{trial}"

    def blank_run(self, case: Case, trial: int) -> Run:
        offered = self.definitions(case)
        provenance = self.cases.provenance(case)
        provenance.agent, provenance.index = self.agent, self.index
        provenance.user, provenance.backend = self.user if self.has_player(case) else None, self.backend
        provenance.prompt, provenance.sampling = self.prompt, self.sampling
        provenance.permissions = dict.fromkeys(offered, "allow") | dict.fromkeys(sorted(self.denied), "deny")
        return Run(
            id=self.run_id(case, trial),
            case=case.id,
            trial=trial,
            provenance=provenance,
            model=self.model,
            tools={name: each.description for name, each in offered.items()},
            schemas={name: each.parameters for name, each in offered.items() if each.parameters != _ANY_ARGUMENTS},
            events=[],
        )

    def priced(self, usage: Usage) -> Usage:
        if self.price is None or usage.cost_usd is not None:
            return usage
        return replace(usage, cost_usd=(usage.input_tokens * self.price[0] + usage.output_tokens * self.price[1]) / 1e6)
