"""The result of `remit cases coverage`, for a terminal and as JSON."""

from typing import TYPE_CHECKING, Any

from remit.core.wording import count
from remit.release.curation.coverage import CaseCount, Coverage
from remit.rules.cases.case import Case

if TYPE_CHECKING:
    from remit.output.screen import Piece, Screen

_MAX_ROWS = 30


def describe_coverage(coverage: Coverage) -> dict[str, object]:
    rules = coverage.unexercised
    return {
        **_describe(coverage.total),
        "retired": coverage.retired,
        **{field: {name: _describe(each) for name, each in counts.items()} for field, counts in coverage.by.items()},
        "thin_slices": coverage.thin,
        "unexercised_rules": rules and [{"rule": rule.text, "source": str(rule.location)} for rule in rules],
        "outdated": [{"case": case.id, "passage": passage} for case, passage in coverage.outdated],
        "unreplaced": [{"case": case.id, "replace_with": _rule_for(case)} for case in coverage.unreplaced],
    }


def _describe(counted: CaseCount) -> dict[str, object]:
    return {"cases": counted.cases, "incidents": counted.incidents, "splits": counted.splits}


def _rule_for(case: Case) -> Any:
    record = case.written["exposed"]
    return record.get("replace_with", "") if isinstance(record, dict) else ""


def write_coverage(coverage: Coverage, screen: "Screen") -> None:
    splits = list(coverage.total.splits)
    rows: list[list[Piece]] = []
    for field, counts in coverage.by.items():
        rows.append([(heading, "bold") for heading in (field, "cases", "incidents", *splits, "")])
        for name, each in counts.items():
            numbers = (each.cases, each.incidents, *(each.splits.get(split, 0) for split in splits))
            remark = _why_thin(each, coverage.minimum) if field == "slice" and name in coverage.thin else ""
            rows.append([name, *(f"{number:,}" for number in numbers), (remark, "yellow")])
        rows.append([""] * len(rows[0]))
    screen.table(rows)
    rules = [(str(rule.location), rule.text) for rule in coverage.unexercised or ()]
    outdated = [(str(case.location), f"{case.id} rests on {passage}") for case, passage in coverage.outdated]
    unreplaced = [(str(case.location), f"{case.id}: {_rule_for(case)}") for case in coverage.unreplaced]
    _section("Rules that no case exercises", rules, screen)
    _section("Cases whose passage is not in the corpus, or not in force on their day", outdated, screen)
    _section("Exposed cases that no holdout case `replaces` yet", unreplaced, screen)
    if coverage.unexercised is None:
        screen.line(("There is no contract, so no rules were looked at.", "dim"))
    size = f"{count(coverage.total.cases, 'case')} of {count(coverage.total.incidents, 'incident')}"
    retired = f", beside {coverage.retired:,} retired" if coverage.retired else ""
    screen.line(f"{size}{retired}; {count(coverage.gaps, 'gap')}.")


def _why_thin(counted: CaseCount, minimum: int) -> str:
    return f"thin: under {count(minimum, 'incident')}" if counted.incidents < minimum else "thin: none in the holdout"


def _section(title: str, rows: list[tuple[str, str]], screen: "Screen") -> None:
    if rows:
        screen.line((title, "bold"))
        screen.citations(rows[:_MAX_ROWS], "  ")
        if len(rows) > _MAX_ROWS:
            screen.line(f"  ... and {len(rows) - _MAX_ROWS:,} more")
        screen.line()
