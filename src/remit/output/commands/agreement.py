"""`remit agreement`, as text and as JSON."""

from typing import IO, Any

from remit.core.findings import RESULT_VERSION
from remit.core.wording import count, listed
from remit.output.json_report import as_json
from remit.output.judges import describe_judge, write_judges
from remit.output.screen import Piece, Screen
from remit.redaction.quoting import shorten
from remit.release.scores.agreement import kappa, raw_agreement
from remit.review.agreement import Agreement, DimensionAgreement, Dispute, Estimate

_MAX_DISPUTES = 20
_HEADINGS = ("dimension", "runs", "agreement", "kappa", "weighted kappa", "alpha")


def write_agreement_json(agreement: Agreement, weights: str, out: IO[bytes]) -> None:
    document = {
        "version": RESULT_VERSION,
        "weights": weights,
        "dimensions": {name: _dimension(each) for name, each in agreement.dimensions.items()},
        "judges": list(map(describe_judge, agreement.judges)),
        "stale": agreement.stale,
    }
    out.write(as_json(document).encode() + b"\n")


def _dimension(dimension: DimensionAgreement) -> dict[str, Any]:
    described: dict[str, Any] = {"runs": dimension.runs, "scored_once": dimension.scored_once}
    for name, estimate in dimension.estimates.items():
        described |= {name: estimate.value, f"{name}_interval": estimate.interval}
    return described | {
        "reviewers": dimension.reviewers,
        "pairs": [
            {"reviewers": pair, "runs": sum(table), "agreement": raw_agreement(table), "kappa": kappa(table)}
            for pair, table in dimension.pairs.items()
        ],
        "disputes": list(map(_dispute, dimension.disputes)),
    }


def _dispute(dispute: Dispute) -> dict[str, Any]:
    about = dispute.about
    run = {"case": about.case, "system": about.system, "trial": about.trial, "run": about.run or None}
    return run | {"scores": dispute.scores, "reconciled": dispute.settled}


def write_agreement(agreement: Agreement, weights: str, screen: Screen, everything: bool) -> None:
    if dimensions := {name: each for name, each in agreement.dimensions.items() if each.runs}:
        reviewers = sorted({name for each in dimensions.values() for name in each.reviewers})
        screen.line((f"Agreement of {listed(reviewers)}", "bold"), (f"  95% intervals; {weights} weights", "dim"))
        rows: list[list[Piece]] = [[(heading, "dim") for heading in _HEADINGS]]
        for name, each in dimensions.items():
            rows.append([shorten(name, 40), f"{each.runs:,}", *map(_cell, each.estimates.values())])
        screen.table(rows, "  ")
        screen.line()
        _disputes(dimensions, screen, None if everything else _MAX_DISPUTES)
    write_judges(agreement.judges, screen, everything)
    for name, each in agreement.dimensions.items():
        if each.runs and each.estimates["kappa"].value is None:
            screen.paragraph(f"All scores of {name} are the same, so its agreement cannot be told from chance.")
        if each.scored_once:
            screen.paragraph(f"On {name}, only one person scored {count(each.scored_once, 'run')}.", style="dim")
    if agreement.stale:
        screen.paragraph(f"Left out: {count(agreement.stale, 'score')} given under another rubric.", style="dim")


def _cell(estimate: Estimate) -> str:
    if estimate.value is None or estimate.interval is None:
        return "undefined"
    return "{:.2f} ({:.2f} to {:.2f})".format(estimate.value, *estimate.interval)


def _disputes(dimensions: dict[str, DimensionAgreement], screen: Screen, limit: int | None) -> None:
    disputes = [(name, each) for name, dimension in dimensions.items() for each in dimension.disputes]
    if not disputes:
        return
    disputes.sort(key=lambda entry: (entry[1].settled is not None, entry[1].about.case))
    unsettled = sum(each.settled is None for _, each in disputes)
    screen.line(("In dispute", "bold"), (f"  {len(disputes):,}, of which {unsettled:,} unreconciled", "dim"))
    rows: list[list[Piece]] = [
        [
            shorten(each.about.case, 40),
            each.about.system + (f" #{each.about.trial}" if each.about.trial else ""),
            shorten(name, 40),
            ", ".join(f"{reviewer} {score}" for reviewer, score in each.scores.items()),
            ("unreconciled", "yellow") if each.settled is None else (f"reconciled as {each.settled}", "dim"),
        ]
        for name, each in disputes[:limit]
    ]
    screen.table(rows, "  ")
    screen.end_list(len(disputes) - len(rows))
