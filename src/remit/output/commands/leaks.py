"""The result of `remit cases leaks`, for a terminal and as JSON."""

from collections import Counter
from typing import TYPE_CHECKING

from remit.core.wording import count, listed
from remit.redaction.quoting import quote
from remit.release.curation.leaks.leak import Leak, LeakReport

if TYPE_CHECKING:
    from remit.output.screen import Screen

_MAX_SHOWN_PER_KIND = 30


def describe_leaks(report: LeakReport) -> dict[str, object]:
    return {
        "passed": report.exit_code == 0,
        "leaks": list(map(_describe, report.leaks)),
        "waived": [_describe(leak) | {"reason": leak.waiver} for leak in report.waived],
        "holdout": report.holdout,
        "others": report.others,
        "models": report.models,
        "not_checked": [{"kind": "paraphrase", "reason": report.unchecked}] if report.unchecked else [],
    }


def _describe(leak: Leak) -> dict[str, object]:
    details = {"shared": leak.shared, "similarity": leak.similarity, "source": leak.source and str(leak.source)}
    given = {key: value for key, value in details.items() if value}
    return {"cases": leak.ids, "kind": leak.kind, "message": leak.message, **given}


def write_leaks(report: LeakReport, screen: "Screen") -> None:
    kinds: Counter[str] = Counter()
    for leak in report.leaks:
        kinds[leak.kind] += 1
        if kinds[leak.kind] <= _MAX_SHOWN_PER_KIND:
            _write_leak(leak, screen)
    if hidden := sum(max(number - _MAX_SHOWN_PER_KIND, 0) for number in kinds.values()):
        screen.line(f"... and {count(hidden, 'more leak')}, which `--format json` lists.")
    if report.leaks:
        advice = "Give two cases of one incident the same `group`, and `remit cases expose` the one in the holdout."
        screen.paragraph(f"{advice} If it is not a real leak, waive it in leaks.yaml.", style="dim")
    for location in report.unused_waivers:
        screen.line((f"{location}: this waiver matches no leak.", "dim"))
    write_unchecked(report.unchecked, screen)
    screen.verdict(report.exit_code, _reason(report, kinds))


def write_unchecked(reason: str, screen: "Screen") -> None:
    if reason:
        screen.paragraph(f"Paraphrases were not checked: {reason}.", style="yellow")


def _write_leak(leak: Leak, screen: "Screen") -> None:
    screen.line((leak.kind, "bold red"), "  ", (leak.message, "bold"))
    rows = [(f"{case.location}, {case.split or 'no split'}", quote(case.user_text)) for case in leak.cases]
    screen.citations([(str(leak.source), "in the corpus"), *rows] if leak.source else rows, "  ")
    screen.line()


def _reason(report: LeakReport, kinds: Counter[str]) -> str:
    among = f"{count(report.holdout, 'holdout case')} and {count(report.others, 'other')}"
    waived = f"; {len(report.waived):,} waived" if report.waived else ""
    if report.leaks:
        found = listed(f"{number:,} {kind}" for kind, number in kinds.items())
        return f"{count(len(report.leaks), 'leak')} among {among}: {found}{waived}"
    if not report.holdout:
        return "no case is in the holdout; `remit cases split` makes one"
    if report.is_incomplete:
        return "the search is incomplete; `--model FOLDER` or `--model none` needs no download"
    return f"no leak found among {among}{waived}"
