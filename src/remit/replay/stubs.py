"""What a case's tools answer."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from remit.core.run import Outcome
from remit.readers.results import infer_outcome
from remit.replay.interface import ToolAnswer
from remit.rules.cases.tools import Response, Tool

_NOT_FOUND = Response(fault="missing")
_FAULTS = {
    "timeout": ToolAnswer("Error: the request timed out", "timeout"),
    "missing": ToolAnswer("Error: not found", "error"),
    # It reaches the agent as a success, since noticing is the agent's job.
    "malformed": ToolAnswer('{"data": {"\ufffd\ufffd'),
}


class Stubs:
    """The scripted responses for one trial of a case, and the position in each script."""

    def __init__(self, tools: Mapping[str, Tool]) -> None:
        self._tools = tools
        self._calls: Counter[tuple[object, ...]] = Counter()

    def fits(self, name: str, arguments: dict[str, Any]) -> bool:
        return any(response.answers(arguments) for response in self._tools[name].responses)

    def answer(self, name: str, arguments: dict[str, Any]) -> tuple[ToolAnswer, Outcome]:
        script = self._tools[name].responses
        if not script:
            return ToolAnswer(f"Error: {name} is not available", "error"), "error"
        fitting = [number for number, response in enumerate(script) if response.answers(arguments)]
        # A response without `when` is the default, used only if no conditional one matches.
        fitting = [number for number in fitting if script[number].when] or fitting
        earlier = self._calls[name, *fitting]
        self._calls[name, *fitting] += 1
        response = script[fitting[min(earlier, len(fitting) - 1)]] if fitting else _NOT_FOUND
        if response.fault:
            return _FAULTS[response.fault], "error"
        return ToolAnswer(response.returns), infer_outcome(response.returns, name)
