"""Nothing that a reviewer or a judge is shown tells a baseline from a candidate."""

from pathlib import Path

import pytest
from support.builders import agent, cli, run, user, write
from support.reviews import SYSTEMS


@pytest.mark.parametrize(("runs", "is_shown"), [(SYSTEMS, False), (("--runs", "candidate.jsonl"), True)])
def test_two_systems_instructions_are_hidden_without_a_case_set_too(runs, is_shown):
    for system, reply in (("baseline", "Hello."), ("candidate", "Good day.")):
        write(f"{system}.jsonl", run({"kind": "system", "text": f"Be brief, {system}."}, user("Hi."), agent(reply)))
    cli("review", *runs, "--reviewer", "a", "--export-sheet", "sheet.csv")
    for shown in (Path("sheet.csv").read_text(encoding="utf-8"), cli("judge", *runs, "--model=m", "--dry-run").stdout):
        assert "Good day." in shown
        assert ("Be brief" in shown) is is_shown
