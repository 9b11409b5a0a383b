"""A judge's agreement with reviewers, as `remit gate`, `remit judge` and `remit agreement` report it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from remit.core.findings import Code
from remit.core.wording import count
from remit.redaction.quoting import shorten
from remit.release.scores.judges import JudgeRecord

if TYPE_CHECKING:
    from remit.output.screen import Piece, Screen

_MAX_CONFLICTS = 10
_SHORT_HASH = slice(len("sha256:"), len("sha256:") + 8)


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


def write_judges(records: Sequence[JudgeRecord], screen: "Screen", everything: bool) -> None:
    if not records:
        return
    screen.line(("Model-labelled scores beside people's", "bold"))
    headings = ("model", "prompt", "dimension", "scored", "compared", "agree", "kappa")
    rows: list[list[Piece]] = [[(heading, "dim") for heading in headings]]
    for each in records:
        numbers = [
            f"{number:,}" for number in (each.scored, len(each.compared), len(each.compared) - len(each.conflicts))
        ]
        kappa = "undefined" if each.kappa is None else f"{float(each.kappa):.2f}"
        rows.append([shorten(each.model, 36), each.prompt[_SHORT_HASH], shorten(each.dimension, 40), *numbers, kappa])
    screen.table(rows, "  ")
    screen.line()
    conflicts = [conflict for record in records for conflict in record.conflicts]
    shown = conflicts if everything else conflicts[:_MAX_CONFLICTS]
    for given, theirs in shown:
        what = f"{given.case} ({given.system}), {given.dimension}: {given.judge} gave {given.score}, people {theirs}"
        screen.line((Code.GRADER_DISAGREEMENT, "bold magenta"), f"  {what}")
    if hidden := len(conflicts) - len(shown):
        screen.line((f"... and {count(hidden, 'more disagreement')}. `--all` lists every one.", "dim"))
    if shown:
        screen.line()
