"""The default output of `remit gate`: the figures, the reasons to hold the release, and then the decision."""

from collections.abc import Sequence

from remit.core.wording import count, some_of
from remit.output import decision_words as words
from remit.output.screen import Piece, Screen
from remit.output.terminal import write_finding, write_passed_over
from remit.output.verdicts import contract_line
from remit.redaction.quoting import shorten
from remit.release.gate.comparisons import Comparison, FlakyCase
from remit.release.gate.decision import Decision
from remit.release.gate.holdout import HoldoutUsage
from remit.release.gate.provenance import ProvenanceChange
from remit.release.gate.rules import RuleResult

_HEADINGS = ("baseline", "candidate", "95% interval", "broke", "mended", "p")


def write_decision(decision: Decision, screen: Screen, everything: bool = False) -> None:
    if decision.errors:
        screen.aside(contract_line(decision))
        screen.verdict(2, words.gate_reason(decision))
        return
    limit = None if everything else words.MAX_ROWS
    _provenance(decision.provenance, screen)
    _measures(decision, screen)
    _slices(decision, screen, None if everything else words.MAX_SLICES)
    _changed("Mended", decision.mended, decision, screen, limit)
    _changed("Broke", decision.broke, decision, screen, limit)
    _flaky(decision.flaky, screen, limit)
    _rules(decision.rules, screen, limit)
    _hold_reasons(decision, screen, limit)
    _holdout_usage(decision.holdout, screen, limit)
    if decision.passed_over:
        write_passed_over(decision.passed_over, screen, everything)
    _notes(decision, screen)
    screen.aside(contract_line(decision))
    screen.line((decision.verdict, "bold green" if decision.passed else "bold red"), "  ", words.gate_reason(decision))


def _section(title: str, screen: Screen, aside: str = "", style: str = "bold") -> None:
    screen.line((title, style), (f"  {aside}" if aside else "", "dim"))


def _table(rows: Sequence[Sequence[Piece]], screen: Screen, hidden: int = 0) -> None:
    screen.table(rows, "  ")
    screen.end_list(hidden)


def _dim(*headings: str) -> list[Piece]:
    return [(heading, "dim") for heading in headings]


def _provenance(changes: list[ProvenanceChange], screen: Screen) -> None:
    if changes:
        _section("What changed", screen)
        rows = [_dim("", "baseline", "candidate", "cases")]
        for each in changes:
            name = (shorten(f"{each.field} {each.name}", 50), "bold yellow" if each.field == "permission" else "")
            rows.append([name, *words.show_change(each), f"{each.cases:,}"])
        _table(rows, screen)


def _measures(decision: Decision, screen: Screen) -> None:
    assert decision.overall
    _section("Cases that pass", screen, "p is McNemar's exact test on the cases that changed")
    rows = [_dim("", *_HEADINGS), [("all checks", "bold"), *_cells(decision.overall)]]
    rows += [[shorten(each.name, 40), *_cells(each)] for each in decision.measures]
    rows += [[name, *each, "", "", "", ""] for name, each in words.pass_k_rows(decision).items()]
    _table(rows, screen)


def _slices(decision: Decision, screen: Screen, limit: int | None) -> None:
    if not decision.slices:
        return
    _section("Slices", screen, "a case may be in several")
    kept = words.slices_to_show(decision, limit)
    rows = [_dim("", *_HEADINGS, "")]
    for each in kept:
        mark = ("too small to judge" if each.too_small else "", "yellow")
        rows.append([shorten(f"{each.field} {each.value}", 40), *_cells(each.passing), mark])
    _table(rows, screen, len(decision.slices) - len(kept))


def _cells(comparison: Comparison) -> list[Piece]:
    return [
        words.show_share(comparison.baseline),
        words.show_share(comparison.candidate),
        words.show_interval(comparison.candidate),
        (f"{comparison.broke:,}", "bold red" if comparison.broke else ""),
        (f"{comparison.mended:,}", "green" if comparison.mended else ""),
        words.show_p(comparison.p_value),
    ]


def _changed(title: str, checks: dict[str, list[str]], decision: Decision, screen: Screen, limit: int | None) -> None:
    if not checks:
        return
    change = "now passes" if title == "Mended" else "no longer passes"
    if decision.systems[-1].trials > 1:
        change = f"passes {'more' if title == 'Mended' else 'fewer'} of its trials"
    _section(title, screen, f"{count(len(checks), 'case')} in which a check {change}")
    graded_cases = sorted(
        (decision.systems[-1].by_case[id] for id in checks), key=lambda each: each.case.risk != "critical"
    )
    rows: list[list[Piece]] = []
    for graded in graded_cases[:limit]:
        case, causes = graded.case, dict.fromkeys(result.cause for result in graded.results if result.cause)
        what = "no run" if not graded.trials else "crashed" if graded.crashed else ", ".join(checks[case.id])
        tags = shorten(", ".join(filter(None, (case.risk, *case.slices))), 44)
        now = ("still " if title == "Mended" else "") + ", ".join(causes) if causes else ""
        rows.append([shorten(case.id, 40), (tags, "dim"), what, (now, "red")])
    _table(rows, screen, len(graded_cases) - len(rows))


def _flaky(cases: list[FlakyCase], screen: Screen, limit: int | None) -> None:
    if cases:
        _section("Flaky", screen, f"{count(len(cases), 'case')} in which only some trials pass")
        rows = [[shorten(each.case, 40), words.show_flaky(each)] for each in cases[:limit]]
        _table(rows, screen, len(cases) - len(rows))


def _rules(results: list[RuleResult], screen: Screen, limit: int | None) -> None:
    if results:
        _section("Rules", screen)
    for result in results:
        screen.line("  ", ("pass", "green") if result.passed else ("FAIL", "bold red"), "  ", result.rule.clause.text)
        screen.paragraph(words.rule_figures(result), " " * 8, "dim")
        for reason in result.reasons:
            screen.paragraph(reason, " " * 8, "red")
        if against := words.failing_cases(result):
            screen.paragraph(f"cases: {some_of(against, limit)}", " " * 8)
    if results:
        screen.line()


def _hold_reasons(decision: Decision, screen: Screen, limit: int | None) -> None:
    if decision.blockers:
        _section("Blockers", screen, "these hold the release whatever the rules say", "bold red")
    for blocker in decision.blockers[:limit]:
        write_finding(words.blocker_run_name(blocker), blocker.finding, screen, "  ")
    if hidden := len(decision.blockers) - len(decision.blockers[:limit]):
        screen.end_list(hidden)
    for system, ids in decision.missing.items():
        _section(words.missing_runs_title(system, ids), screen, style="bold red")
        screen.paragraph(some_of(ids, limit), "  ")
        screen.line()


def _holdout_usage(usage: HoldoutUsage | None, screen: Screen, limit: int | None) -> None:
    assert usage
    if usage.retired:
        _section(words.RETIRED_TITLE, screen, style="bold yellow")
        rows = [[each.id, str(each.effective), shorten(each.reason, 80)] for each in usage.retired[:limit]]
        _table(rows, screen, len(usage.retired) - len(rows))
    screen.line((words.holdout_line(usage), "bold yellow" if usage.is_overdue else "dim"))


def _notes(decision: Decision, screen: Screen) -> None:
    for relock in decision.relocks:
        _section(words.relock_title(relock), screen, style="bold yellow")
        for change in relock.changes:
            screen.paragraph(change, "  ")
        screen.line()
    for note in words.gate_notes(decision):
        screen.paragraph(note, style="dim")
    screen.line()
