"""The examples of docs/review.md work."""

import shlex
from pathlib import Path

from support.builders import cli, json_lines, write
from support.case_runs import score
from support.pages import blocks
from support.reviews import RUBRIC, give, release, runs_at, serving

from remit.rules.cases.rubric import read_rubric


def words_of(line):
    return ["set" + word[4:] if word.startswith("desk") else word for word in shlex.split(line, comments=True)[1:]]


def test_the_commands_of_a_review_run():
    release(["A"], rubric=RUBRIC)
    write("candidate.jsonl", Path("baseline.jsonl").read_text(encoding="utf-8"))
    scoring, _, sheets, _ = (block.splitlines() for block in blocks("docs/review.md", "sh"))
    with serving(options=words_of(scoring[0])[1:]) as server:
        for name in "ab":
            give(runs_at(server.links[name])["A"], 2)
    for line in scoring[1:] + sheets:
        done = cli(*words_of(line))
        assert done.returncode == 0, line + done.stderr


def test_the_rubric_and_the_gate_load():
    rubric, gate = blocks("docs/review.md", "yaml")
    release(gate=gate, rubric=rubric)
    assert list(read_rubric(Path("set/rubric.yaml"))) == ["policy_fidelity", "tone"]


def test_the_table_of_agreement_is_real():
    given = {"a": "2222222222221111100000222222222222221100", "b": "2222222222211111200000222222222222221101"}
    scores = [
        score(f"RET-{number:03}", int(value), reviewer=name)
        for name, values in given.items()
        for number, value in enumerate(values, 1)
    ]
    scores.append(score("RET-012", 1, reconciled=True))
    [shown] = blocks("docs/review.md", "text")
    assert cli("agreement", write("scores.jsonl", json_lines(*scores))).stdout.startswith(shown)
