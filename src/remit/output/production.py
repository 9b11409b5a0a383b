"""The production rates of a sample, in words and as JSON."""

from typing import TYPE_CHECKING, Any

from remit.audit.totals.production import Rate, Sample
from remit.core.wording import count, percent

if TYPE_CHECKING:
    from remit.output.screen import Screen


def write_sample(sample: Sample, screen: "Screen") -> None:
    title, rest = sample_heading(sample)
    screen.line((title, "bold" if sample.flagged else "bold yellow"), rest)
    if rows := sample_rows(sample):
        screen.table([[name, (value, "bold"), interval] for name, value, interval in rows], "  ")
    screen.paragraph(f"Rule: {sample.draw.rule}", "  ", "dim")
    screen.line()


def sample_heading(sample: Sample) -> tuple[str, str]:
    draw = sample.draw
    if sample.flagged:
        return "Production rate", f", weighted from {draw.size:,} of {count(draw.population, 'run')}"
    return "No production rate", f": the sample has {count(draw.size, 'run')}, and {sample.graded:,} of it were graded"


def sample_rows(sample: Sample) -> list[tuple[str, str, str]]:
    rates = {
        "flagged": sample.flagged,
        **{f"  by {check}": rate for check, rate in sample.flagged_by.items() if rate.value},
        "labelled bad": sample.bad,
    }
    return [(name, percent(rate.value), _interval(rate)) for name, rate in rates.items() if rate]


def describe_sample(sample: Sample) -> dict[str, Any]:
    return {
        "id": sample.draw.id,
        "rule": sample.draw.rule,
        "population": sample.draw.population,
        "size": sample.draw.size,
        "graded": sample.graded,
        "flagged": _describe(sample.flagged),
        "labelled_bad": _describe(sample.bad),
        "checks": {check: _describe(rate) for check, rate in sample.flagged_by.items()},
        "strata": {
            name: {"population": each.population, "size": each.size, "flagged": each.flagged}
            for name, each in sorted(sample.strata.items())
        },
    }


def _describe(rate: Rate | None) -> dict[str, Any] | None:
    return {"rate": rate.value, "interval": rate.interval} if rate else None


def _interval(rate: Rate) -> str:
    return "95% interval {} to {}".format(*map(percent, rate.interval))
