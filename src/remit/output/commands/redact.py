"""The summary that `remit redact` prints. It quotes nothing from a run."""

from remit.audit.redacting import RedactionTotals
from remit.core.wording import count
from remit.output.screen import Screen

_MAX_CHANGES = 20
_LIMITS = (
    "Redaction cannot find a name that nothing asks for or introduces, a detail that is spelt out or encoded, a secret "
    "without a known shape or label, or what the context reveals. Towns and most record ids stay. Read the copy before "
    "you share it."
)


def write_redaction(totals: RedactionTotals, dry_run: bool, screen: Screen) -> None:
    verb = "Would replace" if dry_run else "Replaced"
    screen.line((f"{verb} {count(totals.replaced.total(), 'mention')} in {count(totals.runs, 'run')}", "bold"))
    if totals.replaced:
        screen.table([[kind, f"{total:,}"] for kind, total in totals.replaced.most_common()], "  ")
    if totals.redrawn:
        screen.paragraph(f"In {count(totals.redrawn, 'run')}, figures were drawn again, since one changed a finding.")
    if totals.kept_whole:
        screen.paragraph(f"In {count(totals.kept_whole, 'run')}, no field was unused: dropping any changed a finding.")
    screen.paragraph(_LIMITS, style="dim")
    for change in totals.changes[:_MAX_CHANGES]:
        screen.line((str(change.location), "cyan"), f"  {change.check}: {change.before}, and now {change.after}")
    if totals.changes:
        help = "If a rule names a value that was replaced or dropped, leave it in with `--keep`."
        screen.line((f"{count(len(totals.changes), 'verdict')} changed. ", "bold red"), help)
    elif totals.lacks_contract:
        screen.line(("No verdict changed", "bold"), ", but `scope`, `approval` and `report` need `--contract` to tell.")
    else:
        screen.line(("No verdict changed.", "bold green"))
