"""`remit judge`, as text and as JSON."""

from collections import Counter
from collections.abc import Sequence
from typing import IO

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.findings import RESULT_VERSION
from remit.core.wording import count
from remit.output.json_report import as_json, describe_error
from remit.output.judges import describe_judge, write_judges
from remit.output.screen import Piece, Screen
from remit.redaction.quoting import shorten
from remit.release.scores.judges import JudgeRecord
from remit.review.judging.judge import Judge, JudgeFailure

_MAX_FAILURES = 8


class JudgeOutcome(Struct, kw_only=True):
    """The result of one `remit judge` command."""

    judge: Judge
    cached: int
    failures: list[JudgeFailure] = []
    errors: list[InputError] = []
    records: Sequence[JudgeRecord] = ()

    def tallies(self) -> dict[str, Counter[int | None]]:
        """How often each score was given on each dimension. `None` is no score."""
        tallies: dict[str, Counter[int | None]] = {}
        for task in self.judge.tasks:
            grade = self.judge.grade_of(task)
            tallies.setdefault(task.dimension.name, Counter())[grade.score if grade else None] += 1
        return tallies


def write_judge_outcome_json(outcome: JudgeOutcome, out: IO[bytes]) -> None:
    judge, missing = outcome.judge, len(outcome.judge.waiting())
    document = {
        "version": RESULT_VERSION,
        "labelled": "model-labelled",
        "model": judge.model,
        "prompt": judge.prompt.version,
        "cached": outcome.cached,
        "new": len(judge.tasks) - missing - outcome.cached,
        "missing": missing,
        "dimensions": {name: [tally[0], tally[1], tally[2]] for name, tally in outcome.tallies().items()},
        "failures": [
            {"case": each.task.item.case.id, "system": each.task.item.system}
            | {"dimension": each.task.dimension.name, "reason": each.reason}
            for each in outcome.failures
        ],
        "judges": list(map(describe_judge, outcome.records)),
        "errors": list(map(describe_error, outcome.errors)),
    }
    out.write(as_json(document).encode() + b"\n")


def write_judge_outcome(outcome: JudgeOutcome, screen: Screen, everything: bool) -> None:
    judge, missing = outcome.judge, len(outcome.judge.waiting())
    if missing < len(judge.tasks):
        screen.line((f"Model-labelled scores from {judge.model}", "bold"))
        rows: list[list[Piece]] = [[(heading, "dim") for heading in ("dimension", "0", "1", "2", "no score")]]
        rows += [[name, *(f"{tally[key]:,}" for key in (0, 1, 2, None))] for name, tally in outcome.tallies().items()]
        screen.table(rows, "  ")
        screen.line()
    write_judges(outcome.records, screen, everything)
    if shown := outcome.failures if everything else outcome.failures[:_MAX_FAILURES]:
        screen.line(("No score", "bold yellow"))
        about = ([shorten(each.task.item.case.id, 40), each.task.dimension.name, each.reason] for each in shown)
        screen.table(list(about), "  ")
        screen.end_list(len(outcome.failures) - len(shown))
    new = len(judge.tasks) - missing - outcome.cached
    screen.line(f"{count(new, 'new grade')} and {outcome.cached:,} cached in {judge.grades.name}; {missing:,} missing.")
