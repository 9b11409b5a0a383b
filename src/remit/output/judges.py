"""A judge's agreement with people, as the JSON of the gate, the judge and `remit agreement` gives it."""

from typing import Any

from remit.gate.judges import JudgeRecord
from remit.model.findings import Code


def describe_judge(record: JudgeRecord) -> dict[str, Any]:
    return {
        "model": record.model,
        "prompt": record.prompt,
        "dimension": record.dimension,
        "labelled": "model-labelled",
        "scored": record.scored,
        "compared": len(record.compared),
        "kappa": None if record.kappa is None else float(record.kappa),
        "disagreements": [
            {
                "code": Code.GRADER_DISAGREEMENT,
                "case": given.case,
                "system": given.system,
                "run": given.run or None,
                "model_score": given.score,
                "score": theirs,
                "reason": given.note,
            }
            for given, theirs in record.conflicts
        ],
    }
