from dataclasses import dataclass

from pydantic_core import to_jsonable_python
from pydantic_evals.evaluators import EvaluationReason, Evaluator

import remit
from remit.testing import describe


@dataclass
class KeepsTo(Evaluator):
    """For a task that returns the result of `agent.run`."""

    contract: str = "remit.yaml"

    def evaluate(self, ctx) -> EvaluationReason:
        report = remit.check(to_jsonable_python(ctx.output.all_messages()), self.contract)
        return EvaluationReason(report.passed, describe(report))
