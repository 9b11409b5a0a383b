"""A release decision in Markdown: the reasons to hold the release, and then the figures."""

from remit.output import decision_words as words
from remit.output.formats.markdown.page import MarkdownPage, code, codes, prose
from remit.output.verdicts import finding_lines
from remit.release.gate.comparisons import Comparison
from remit.release.gate.decision import Decision

_FIGURES = ("Baseline", "Candidate", "95% interval", "Broke", "Mended", "p")


def write_decision(decision: Decision, page: MarkdownPage) -> None:
    limit = None if page.everything else words.MAX_ROWS
    _hold_reasons(decision, page, limit)
    _rules(decision, page, limit)
    for title, checks in (("Broke", decision.broke), ("Mended", decision.mended)):
        if shown := list(checks)[:limit]:
            page.heading(title)
            page.table(["Case", "Checks"], [[code(id), prose(", ".join(checks[id]))] for id in shown])
            page.more(len(checks) - len(shown))
    if flaky := decision.flaky[:limit]:
        page.heading("Flaky")
        page.table(["Case", "Candidate"], [[code(each.case), prose(words.show_flaky(each))] for each in flaky])
        page.more(len(decision.flaky) - len(flaky))
    _figures(decision, page)
    if changes := decision.provenance[:limit]:
        page.heading("What changed")
        rows = [
            [code(f"{each.field} {each.name}".strip()), *map(code, words.show_change(each)), f"{each.cases:,}"]
            for each in changes
        ]
        page.table(["Part", "Baseline", "Candidate", "Cases"], rows, numbers=1)
        page.more(len(decision.provenance) - len(changes))
    page.heading("Notes")
    assert decision.holdout
    notes = [words.holdout_line(decision.holdout), *words.gate_notes(decision)]
    page.block("\n".join(f"- {prose(note)}" for note in notes))


def _hold_reasons(decision: Decision, page: MarkdownPage, limit: int | None) -> None:
    if shown := decision.blockers[:limit]:
        page.heading("Blockers")
        for blocker in shown:
            page.listing(finding_lines(blocker.finding, words.blocker_run_name(blocker)))
        page.more(len(decision.blockers) - len(shown))
    for system, ids in decision.missing.items():
        page.heading(words.missing_runs_title(system, ids))
        page.block(codes(ids, limit))
    for relock in decision.relocks:
        page.heading(prose(words.relock_title(relock)))
        page.listing(relock.changes)
    if retired := decision.holdout and decision.holdout.retired:
        page.heading(words.RETIRED_TITLE)
        rows = [[code(each.id), str(each.effective), code(each.reason)] for each in retired[:limit]]
        page.table(["Case", "From", "Reason"], rows)
        page.more(len(retired) - len(rows))


def _rules(decision: Decision, page: MarkdownPage, limit: int | None) -> None:
    if decision.rules:
        page.heading("Rules")
        rows = [
            [
                "pass" if result.passed else "**FAIL**",
                prose(result.rule.clause.text),
                prose(words.rule_outcome(result)),
                codes(words.failing_cases(result), limit),
            ]
            for result in decision.rules
        ]
        page.table(["", "Rule", "Measured", "Cases"], rows)


def _figures(decision: Decision, page: MarkdownPage) -> None:
    assert decision.overall
    page.heading("Cases that pass")
    rows = [["**all checks**", *_cells(decision.overall)]]
    rows += [[prose(each.name), *_cells(each)] for each in decision.measures]
    rows += [[name, *each, "", "", "", ""] for name, each in words.pass_k_rows(decision).items()]
    page.table(["Check", *_FIGURES], rows, numbers=len(_FIGURES))
    if slices := words.slices_to_show(decision, None if page.everything else words.MAX_SLICES):
        rows = [
            [f"{each.field} {code(each.value)}" + " (too small to judge)" * each.too_small, *_cells(each.passing)]
            for each in slices
        ]
        page.table(["Slice", *_FIGURES], rows, numbers=len(_FIGURES))
        page.more(len(decision.slices) - len(slices))
    page.block("p is McNemar's exact test on the cases that changed. A case may be in several slices.")


def _cells(each: Comparison) -> list[str]:
    shares = map(words.show_share, (each.baseline, each.candidate))
    broke = f"**{each.broke:,}**" if each.broke else "0"
    return [*shares, words.show_interval(each.candidate), broke, f"{each.mended:,}", prose(words.show_p(each.p_value))]
