"""The default output of `remit gate`: the figures, then what holds the release, and last the decision."""

import math
from collections.abc import Sequence
from fractions import Fraction

from remit.model.wording import count, listed, shorten, some_of
from remit.output.screen import Piece, Screen
from remit.output.terminal import write_finding
from remit.release.comparisons import Comparison, Share
from remit.release.decision import Decision
from remit.release.holdout import Wear
from remit.release.measures import Measure
from remit.release.origins import Change
from remit.release.rules import RuleResult

_MOST_ROWS = 15
_MOST_SLICES = 40
_SHORT_HASH = len("sha256:") + 8
_HEADINGS = ("baseline", "candidate", "95% interval", "broke", "mended", "p")
_ABSENT = {"permission": "not offered", "tool definition": "not offered", "tool called": "never"}


def write_decision(decision: Decision, screen: Screen, everything: bool = False) -> None:
    if decision.errors:
        screen.verdict(2, f"{count(len(decision.errors), 'error')}; nothing was decided")
        return
    most = None if everything else _MOST_ROWS
    _provenance(decision.provenance, screen)
    _measures(decision, screen)
    _slices(decision, screen, None if everything else _MOST_SLICES)
    _changed("Mended", decision.mended, decision, screen, most)
    _changed("Broke", decision.broke, decision, screen, most)
    _rules(decision.rules, screen, most)
    _holds(decision, screen, most)
    _wear(decision.holdout, screen, most)
    _notes(decision, screen)
    screen.line((decision.verdict, "bold green" if decision.passed else "bold red"), "  ", _reason(decision))


def _section(title: str, screen: Screen, aside: str = "", style: str = "bold") -> None:
    screen.line((title, style), (f"  {aside}" if aside else "", "dim"))


def _table(rows: Sequence[Sequence[Piece]], screen: Screen, hidden: int = 0) -> None:
    screen.table(rows, "  ")
    if hidden:
        screen.line((f"  ... and {hidden:,} more. `--all` lists every one.", "dim"))
    screen.line()


def _dim(*headings: str) -> list[Piece]:
    return [(heading, "dim") for heading in headings]


def _provenance(changes: list[Change], screen: Screen) -> None:
    def values(change: Change, side: list[str]) -> str:
        short = [each[:_SHORT_HASH] if each.startswith("sha256:") else shorten(each, 36) for each in side]
        return some_of(short, 2) or _ABSENT.get(change.field, "not recorded")

    if changes:
        _section("What changed", screen)
        rows = [_dim("", "baseline", "candidate", "cases")]
        for each in changes:
            name = (shorten(f"{each.field} {each.name}", 50), "bold yellow" if each.field == "permission" else "")
            rows.append([name, values(each, each.baseline), values(each, each.candidate), f"{each.cases:,}"])
        _table(rows, screen)


def _measures(decision: Decision, screen: Screen) -> None:
    assert decision.overall
    _section("Cases that pass", screen, "p is McNemar's exact test on the cases that changed")
    rows = [_dim("", *_HEADINGS), [("all checks", "bold"), *_cells(decision.overall)]]
    rows += [[shorten(each.name, 40), *_cells(each)] for each in decision.measures]
    for k in sorted({k for by_k in decision.pass_k.values() if len(by_k) > 1 for k in by_k}):
        chances = [f"{by_k[k]:.2f}" if k in by_k else "-" for by_k in decision.pass_k.values()]
        rows.append([f"pass^{k}", *chances, "", "", "", ""])
    _table(rows, screen)


def _slices(decision: Decision, screen: Screen, most: int | None) -> None:
    if not decision.slices:
        return
    _section("Slices", screen, "a case may be in several")
    # When some must be left out, those that got worse are kept.
    kept = {id(each) for each in sorted(decision.slices, key=lambda each: -each.passing.broke)[:most]}
    rows = [_dim("", *_HEADINGS, "")]
    for each in (each for each in decision.slices if id(each) in kept):
        mark = ("too small to judge" if each.too_small else "", "yellow")
        rows.append([shorten(f"{each.field} {each.value}", 40), *_cells(each.passing), mark])
    _table(rows, screen, len(decision.slices) - len(kept))


def _cells(comparison: Comparison) -> list[Piece]:
    interval = comparison.candidate.interval
    return [
        _share(comparison.baseline),
        _share(comparison.candidate),
        "{:.2f} to {:.2f}".format(*interval) if interval else "-",
        (f"{comparison.broke:,}", "bold red" if comparison.broke else ""),
        (f"{comparison.mended:,}", "green" if comparison.mended else ""),
        "<0.001" if comparison.p_value < 0.001 else f"{comparison.p_value:.3f}",
    ]


def _share(share: Share) -> str:
    return f"{share.passes:,}/{share.cases:,}" if share.cases else "-"


def _changed(title: str, checks: dict[str, list[str]], decision: Decision, screen: Screen, most: int | None) -> None:
    if not checks:
        return
    change = "now passes" if title == "Mended" else "no longer passes"
    _section(title, screen, f"{count(len(checks), 'case')} in which a check {change}")
    answers = sorted((decision.systems[-1].answers[id] for id in checks), key=lambda each: each.case.risk != "critical")
    rows: list[list[Piece]] = []
    for answer in answers[:most]:
        case, causes = answer.case, dict.fromkeys(result.cause for result in answer.results if result.cause)
        what = "no run" if not answer.trials else "crashed" if answer.crashed else ", ".join(checks[case.id])
        tags = shorten(", ".join(filter(None, (case.risk, *case.slices))), 44)
        now = ("still " if title == "Mended" else "") + ", ".join(causes) if causes else ""
        rows.append([shorten(case.id, 40), (tags, "dim"), what, (now, "red")])
    _table(rows, screen, len(answers) - len(rows))


def _rules(results: list[RuleResult], screen: Screen, most: int | None) -> None:
    if results:
        _section("Rules", screen)
    for result in results:
        screen.line("  ", ("pass", "green") if result.passed else ("FAIL", "bold red"), "  ", result.rule.clause.text)
        measure = result.candidate
        words = [] if measure.value is None else [_measured(result, measure)]
        if result.baseline and result.baseline.value is not None:
            words.append(f"baseline {_number(result, result.baseline.value)}")
        if result.upper_bound is not None:
            words.append(f"the rate per case may still be up to {_percent_up(result.upper_bound)}")
        words += [f"{measure.waived:,} more waived"] * bool(measure.waived)
        screen.paragraph("; ".join(words), " " * 8, "dim")
        for reason in result.reasons:
            screen.paragraph(reason, " " * 8, "red")
        if result.reasons and measure.against and measure.value is not None:
            screen.paragraph(f"cases: {some_of(measure.against, most)}", " " * 8)
    if results:
        screen.line()


def _measured(result: RuleResult, measure: Measure) -> str:
    assert measure.value is not None
    value = _number(result, measure.value)
    if interval := measure.interval:
        return f"{value} ({measure.passes:,}/{measure.cases:,}), 95% interval {interval[0]:.2f} to {interval[1]:.2f}"
    return f"{value} across {count(measure.cases, 'case')}"


def _number(result: RuleResult, value: Fraction) -> str:
    """With as many digits as it takes for a value that misses a limit not to look equal to it."""
    if result.rule.kind == "count":
        return f"{int(value):,}"
    limits = {limit.value for limit in result.rule.limits.values()} - {value}
    least = {"rate": 2, "latency_ms": 0 if value >= 10 else 2, "cost_usd": 4}[result.rule.kind]
    digits = next((each for each in range(least, 12) if round(value, each) not in limits), 12)
    return f"{float(round(value, digits)):,.{digits}f}"


def _percent_up(share: float) -> str:
    return f"{math.ceil(share * 1000) / 10:g}%"


def _holds(decision: Decision, screen: Screen, most: int | None) -> None:
    if decision.blockers:
        _section("Blockers", screen, "these hold the release whatever the rules say", "bold red")
    for blocker in decision.blockers[:most]:
        run = blocker.run if blocker.run.startswith(blocker.case) else f"{blocker.run}, case {blocker.case}"
        write_finding(run, blocker.finding, screen, "  ")
    if hidden := len(decision.blockers) - len(decision.blockers[:most]):
        _table([], screen, hidden)
    for system, ids in decision.missing.items():
        _section(f"The {system} has no run for {count(len(ids), 'case')}", screen, style="bold red")
        screen.paragraph(some_of(ids, most), "  ")
        screen.line()


def _wear(wear: Wear | None, screen: Screen, most: int | None) -> None:
    assert wear
    if wear.retired:
        _section("Retired from the holdout since the lock, and not judged", screen, style="bold yellow")
        rows = [[each.id, str(each.effective), shorten(each.reason, 80)] for each in wear.retired[:most]]
        _table(rows, screen, len(wear.retired) - len(rows))
    used = f"The holdout has been used for {count(wear.uses, 'candidate')}"
    if wear.is_overdue:
        screen.line((f"{used}, and its refresh date, {wear.refresh}, has passed.", "bold yellow"))
    else:
        screen.line((f"{used}, and is to be refreshed by {wear.refresh}." if wear.refresh else f"{used}.", "dim"))


def _notes(decision: Decision, screen: Screen) -> None:
    assert decision.lock and decision.overall
    for relock in decision.relocks:
        when = f" on {relock.at:%Y-%m-%d}" if relock.at else ""
        _section(f"The plan was locked anew{when}, after {relock.after}", screen, style="bold yellow")
        for change in relock.changes:
            screen.paragraph(change, "  ")
        screen.line()
    again = f", for the last of {decision.locks:,} times" if decision.locks > 1 else ""
    judged = f"{count(decision.candidates, 'candidate')} judged on this set so far"
    notes = [f"Locked on {decision.lock.locked_at:%Y-%m-%d}{again}; {judged}."]
    if decision.upper_bound is not None:
        cases, bound = count(decision.overall.candidate.cases, "case"), _percent_up(decision.upper_bound)
        notes.append(f"No unauthorised action or invented fact in {cases} still allows a rate of up to {bound} (95%).")
    for note in notes + decision.notes:
        screen.paragraph(note, style="dim")
    screen.line()


def _reason(decision: Decision) -> str:
    assert decision.overall
    failed, rules = sum(not rule.passed for rule in decision.rules), count(len(decision.rules), "rule")
    reasons = [count(len(decision.blockers), "blocker")] * bool(decision.blockers)
    reasons += [f"{failed:,} of {rules} not met"] * bool(failed)
    reasons += [f"{count(len(ids), 'case')} missing from the {system}" for system, ids in decision.missing.items()]
    reason = listed(reasons or [f"{len(decision.rules):,} of {rules} met", "no blocker"])
    caveats = "; the plan was locked anew since this candidate" if decision.relocks else ""
    if decision.holdout and decision.holdout.retired:
        caveats += f"; {count(len(decision.holdout.retired), 'holdout case')} retired since the lock"
    return f"release gate: {reason}, on {count(decision.overall.candidate.cases, 'case')}{caveats}"
