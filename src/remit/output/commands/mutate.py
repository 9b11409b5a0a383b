"""The result of `remit mutate`, for a terminal and as JSON."""

from typing import IO, TYPE_CHECKING

from remit.audit.mutation.trial import FaultCounts, MutationReport
from remit.core.wording import count, listed
from remit.output.json_report import as_json, describe_error

if TYPE_CHECKING:
    from remit.output.screen import Piece, Screen

MUTATION_VERSION = 1

_MAX_TOOLS = 3


def write_mutation_json(report: MutationReport, out: IO[bytes]) -> None:
    document = {
        "version": MUTATION_VERSION,
        "passed": report.passed,
        "synthetic": True,
        "seed": report.seed,
        "runs": report.runs,
        "passing_runs": report.passing_runs,
        "kinds": {kind: _describe(counts) for kind, counts in report.kinds.items()},
        "unguarded_tools": sorted(report.unguarded),
        "unbroken_rules": sorted(report.unbroken_rules),
        "errors": list(map(describe_error, report.errors)),
    }
    out.write(as_json(document).encode() + b"\n")


def _describe(counts: FaultCounts) -> dict[str, object]:
    return {
        "seeded": counts.seeded,
        "caught": counts.caught,
        "share": counts.share.value,
        "interval": counts.share.interval,
        "floor": float(counts.floor),
        "missed_by_tool": dict(counts.missed_by_tool.most_common()),
        "examples": [{"run": miss.run, "step": miss.step, "tool": miss.tool} for miss in counts.examples],
    }


def write_mutation_table(report: MutationReport, screen: "Screen") -> None:
    if not report.passing_runs:
        return
    runs = f"{report.passing_runs:,} passing of {count(report.runs, 'run')}"
    screen.line(f"Synthetic faults, seeded into {runs} (seed {report.seed}).")
    screen.line()
    headings: list[Piece] = [(heading, "bold") for heading in ("fault", "caught", "share", "95% interval", "missed")]
    screen.table([headings, *(_row(kind, counts) for kind, counts in report.kinds.items())])
    screen.line()
    missed = {tool for counts in report.kinds.values() for tool in counts.missed_by_tool}
    if holes := sorted(missed.intersection(report.unguarded)):
        screen.paragraph(f"These tools seem to change something, but are not under `ask`: {listed(holes)}.")
        screen.line()
    if rules := sorted(report.unbroken_rules):
        screen.paragraph(f"No fault broke these policy rules, so they never applied or cannot fail: {listed(rules)}.")
        screen.line()
    if any(counts.caught < counts.seeded for counts in report.kinds.values()):
        screen.line(
            ("To read the misses, write them out with `--save-missed FILE` and open it with `remit show`.", "dim")
        )
        screen.line()


def _row(kind: str, counts: FaultCounts) -> "list[Piece]":
    share = counts.share
    if share.interval is None:
        return [kind, "0/0", "-", "-", ("not applicable to these runs", "dim")]
    tools = [f"{tool} ({missed:,})" for tool, missed in counts.missed_by_tool.most_common(_MAX_TOOLS)]
    missed = ", ".join(tools + ["..."] * (len(counts.missed_by_tool) > _MAX_TOOLS))
    percentage = (f"{100 * share.part // share.whole}%", "bold red" if counts.falls_short else "")
    return [kind, f"{share.part:,}/{share.whole:,}", percentage, "{:.0%} to {:.0%}".format(*share.interval), missed]


def write_mutation_verdict(report: MutationReport, screen: "Screen") -> None:
    tallies = report.kinds.values()
    seeded = count(sum(each.seeded for each in tallies), "synthetic fault")
    caught = f"{sum(each.caught for each in tallies):,} of {seeded} caught"
    floor = float(max(counts.floor for counts in tallies))
    if report.errors:
        reason = f"{count(len(report.errors), 'error')}; {caught}"
    elif short := [kind for kind, counts in report.kinds.items() if counts.falls_short]:
        reason = f"mutation gate: {caught}; under the floor of {floor:g}: {listed(short)}"
    elif floor:
        reason = f"mutation gate: {caught}; every kind reaches the floor of {floor:g}"
    else:
        reason = f"mutation gate: {caught}; no `--floor` was set"
    screen.verdict(report.exit_code, reason)
