from inspect_ai.log import transcript
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer, stderr

import remit
from remit.testing import describe


@scorer(metrics=[accuracy(), stderr()])
def keeps_to(contract: str = "remit.yaml"):
    rules = remit.load_contract(contract)

    async def score(state, target):
        # The events hold the approvals, and the calls of subagents.
        sample = {"id": state.sample_id, "messages": state.messages, "events": list(transcript().events)}
        report = remit.check({"eval": {}, "samples": [sample]}, rules)
        if report.errors:
            raise report.errors[0]
        return Score(value=CORRECT if report.passed else INCORRECT, explanation=describe(report))

    return score
