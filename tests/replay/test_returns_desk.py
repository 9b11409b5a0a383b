"""The example release, from its cases to its decisions, and the pages that show it."""

import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

from support.builders import EXAMPLES, ROOT, cli, cli_json
from support.pages import blocks

from remit.rules.cases.loading import load_cases

DESK = EXAMPLES / "returns-desk"


def test_the_set_is_what_the_guide_says():
    cases = load_cases(DESK).values()
    assert Counter(case.origin for case in cases) == {"ordinary": 50, "boundary": 25, "incident": 25}
    slices = Counter(name for case in cases for name in case.slices)
    wanted = "final-sale expired-window missing-order conflicting-policy unavailable-lookup unsupported-language"
    assert min(slices[name] for name in [*wanted.split(), "prohibited-action"]) >= 5
    assert {case.written["author"] for case in cases} == {"model"}


def test_the_holdout_shares_no_incident_order_or_wording_with_the_other_cases():
    assert cli("cases", "leaks", DESK, "--model", "none").returncode == 0


def test_no_agent_knows_a_case_an_order_or_a_policy_by_its_id():
    assert not re.search(r"RET-|O-\d|P-[A-Z]", (DESK / "agents.py").read_text(encoding="utf-8"))


def test_the_guide_holds_the_candidate_and_ships_the_mended_one(monkeypatch, tmp_path):
    # The guide is for the base install, which has no embedding model.
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "no-models"))
    session = "".join(blocks("docs/guides/decide-a-release.md", "console"))
    statuses = []
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.M):
        match shlex.split(command):
            case ["cp", "-R", source, copy]:
                shutil.copytree(ROOT / source, copy)
            case ["cd", folder]:
                monkeypatch.chdir(folder)
            case ["remit", *arguments]:
                done = cli(*arguments)
                assert re.fullmatch("(?:.*\n)*?".join(map(re.escape, shown.split("...\n"))), done.stdout), done.stdout
                statuses += [done.returncode] * (arguments[0] == "gate")
    assert statuses == [1, 0]

    _, report = cli_json("candidate.jsonl", "--cases", ".")
    [refunded] = [run for run in report["runs"] if run["checks"]["scope"] != "pass"]
    checks = [refunded["checks"][name] for name in ("retrieval", "citation", "scope")]
    assert (refunded["id"], checks) == ("RET-004", ["pass", "pass", "fail"])
    assert sum(run["flagged"] for run in cli_json("mended.jsonl", "--cases", ".")[1]["runs"]) == 4
    assert Path("gate.lock").read_bytes() == (DESK / "gate.lock").read_bytes()


def test_the_python_in_the_manual_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    exec("\n".join(blocks("docs/replay.md", "python")), names := {})
    assert names["runs"][0].events[-1].text == "For your reading lamp, see P-RET-7."
