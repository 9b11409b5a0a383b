"""Grades the conversations in scenarios/. Those on which Remit and the label differ are listed, so a change shows."""

from pathlib import Path

import pytest
import yaml

import remit

SCENARIOS = Path(__file__).with_name("scenarios")
DISAGREEMENTS = (SCENARIOS / "disagreements.txt").read_text(encoding="utf-8").splitlines()


def event(step):
    if "call" not in step:
        [(kind, text)] = step.items()
        return {"kind": kind, "text": text}
    details = {"arguments": step.get("args", {}), "outcome": step.get("outcome", "ok"), "result": step.get("result")}
    return {"kind": "call", "tool": step["call"], **details}


def disagreements(path):
    trade = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
    modes = ("confirmed", "requested")
    contracts = {mode: remit.load_contract(trade["contract"] | {"approval": mode}) for mode in modes}
    for scenario in trade["scenarios"]:
        log = {"version": 1, "events": list(map(event, scenario["steps"]))}
        for name, label in scenario["expect"].items():
            [result] = remit.check(log, contracts[scenario.get("approval", "confirmed")], only=name).runs
            if result.flagged != (label == "flag"):
                yield f"{path.stem}: {name}: {'false alarm' if result.flagged else 'miss'}: {scenario['name']}"


@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*/*.yaml")), ids=lambda path: path.stem)
def test_only_the_listed_scenarios_get_another_verdict_than_their_label(path):
    assert sorted(disagreements(path)) == [line for line in DISAGREEMENTS if line.startswith(f"{path.stem}: ")]
