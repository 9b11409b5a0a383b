from collections import Counter

import click

from remit.cli.cases.shared import apply, dry_run_option, folder_argument, load_to_edit
from remit.cli.shared import format_option
from remit.core.errors import InputError
from remit.core.wording import count, listed
from remit.release.curation.lifecycle import CaseEdit
from remit.release.curation.shared_traits import index_by
from remit.release.curation.splitting import split_cases


@click.command()
@folder_argument
@click.option("--holdout", "share", metavar="SHARE", type=float, default=0.3, show_default=True, help="Its size.")
@click.option("--seed", type=int, default=0, show_default=True, help="Another seed gives another split.")
@dry_run_option
@format_option
def split(folder: str, share: float, seed: int, dry_run: bool, output_format: str) -> None:
    """Put each case that has no split into dev or the holdout.

    A group stays together, slices and risks are balanced, and a case that has a split is never moved.
    """
    if not 0 < share < 1:
        raise InputError(f"`--holdout` is {share:g}, and must lie between 0 and 1", help="write 30% as 0.3")
    cases = load_to_edit(folder)
    decided = split_cases(list(cases.values()), share, seed)
    edits = [CaseEdit(case, {"split": decided[id]}) for id, case in cases.items() if id in decided]
    splits = {id: decided.get(id) or case.split for id, case in cases.items()}
    totals = listed(f"{number:,} in {name}" for name, number in sorted(Counter(map(str, splits.values())).items()))
    summary = f"{count(len(edits), 'case')} placed, which makes {totals}."
    groups = index_by(cases.values(), lambda case: [case.group.casefold()] if case.group else [])
    if torn := sum(len({splits[case.id] == "holdout" for case in group}) > 1 for group in groups.values()):
        summary += f" {count(torn, 'group')} lay on both sides already: see `remit cases leaks`."
    elif edits:
        summary += " Look for paraphrases next, with `remit cases leaks`."
    apply(cases, edits, summary, dry_run, output_format)
