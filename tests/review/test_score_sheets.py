"""Scores go out and come back as CSV."""

import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import cli, json_lines, write
from support.reviews import RUBRIC, RULE, SYSTEMS, decision, give, lines_of, release, reply, review, runs_at, serving

from remit.release.scores.cells import from_cell, write_table


def sheet(reviewer="ana"):
    assert review("--export-sheet", f"{reviewer}.csv", "--reviewer", reviewer).returncode == 0
    with Path(f"{reviewer}.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    Path(f"{reviewer}.csv").unlink()
    start = [row[:1] for row in rows].index(["case"])
    return sorted((dict(zip(rows[start], row, strict=True)) for row in rows[start + 1 :]), key=lambda row: row["case"])


def hand_in(rows, separator=","):
    with Path("filled.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            [["Week 40"], [], map(str.title, rows[0]), *map(dict.values, rows)]
        )
    return review("--import", "filled.csv")


@pytest.mark.parametrize("separator", ",;\t")
def test_a_blind_sheet_comes_back_and_the_gate_uses_it(separator):
    release(rubric=RUBRIC)
    first, second = sheet()
    assert (first["reply"], first["policy_fidelity"]) == ("After: see [P-RET-7].", "")
    assert "within 30 days" in first["passages"] and "reading lamp" in first["calls"]
    assert "candidate" not in str(first)
    rows = [first | {"policy_fidelity": "2", "label": "Bad", "cause": "stale policy", "note": "a, b\nc"}, second]
    assert hand_in(rows, separator).stdout == "Took in 1 new score and 1 new label.\n"
    assert hand_in(rows, separator).stdout == "Took in 0 new scores and 0 new labels.\n"
    assert [sheet()[0][key] for key in ("policy_fidelity", "cause", "note")] == ["2", "STALE_POLICY", "a, b\nc"]
    assert sheet("ben")[0]["policy_fidelity"] == ""
    hand_in([first, second | {"policy_fidelity": "2,0"}], separator)
    assert decision()["passed"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"policy_fidelity": "3"}, "must be 0, 1 or 2"),
        ({"run": "sha256:old"}, "not among those given"),
        ({"rubric": "sha256:old"}, "under another rubric"),
        ({"case": "A"}, "sort all of the columns together"),
        ({"reviewer": ""}, "has no `reviewer`"),
        ({"label": "fine"}, "must be `good` or `bad`"),
        ({"label": "bad", "cause": "STALE_POLCY"}, "did you mean `STALE_POLICY`?"),
    ],
)
def test_one_wrong_row_keeps_a_whole_sheet_out(change, cause):
    release(rubric=RUBRIC)
    first, second = (row | {"policy_fidelity": "2"} for row in sheet())
    done = hand_in([first, second | change])
    assert (done.returncode, lines_of()) == (2, [])
    assert "filled.csv:" in done.stderr and cause in done.stderr


def test_the_table_of_all_scores_means_the_same_when_it_is_read_or_taken_in():
    release(rubric=RUBRIC)
    hand_in([row | {"policy_fidelity": "0"} for row in sheet("=ana")])
    hand_in([row | {"policy_fidelity": "2"} for row in sheet("=ana")])
    hand_in([row | {"policy_fidelity": score} for row, score in zip(sheet("ben"), "21", strict=True)])
    write("set/scores.jsonl", json_lines(*lines_of(), lines_of()[-1] | {"reconciled": True, "score": 2}))
    assert review("--export", "all.csv").returncode == 0
    assert review("--import", "all.csv").stdout.startswith("Took in 0 new")
    assert review("--import", "all.csv", "--scores", "copy.jsonl").stdout.startswith("Took in 5 new")
    files = ("set/scores.jsonl", "all.csv", "copy.jsonl")
    assert all(decision(file)["passed"] for file in files)
    assert len({cli("agreement", file, "--format", "json").stdout for file in files}) == 1


def test_an_older_sheet_or_table_cannot_undo_a_later_save():
    release(rubric=RUBRIC)
    blank = sheet()
    for score in "01":
        assert hand_in([row | {"policy_fidelity": score} for row in blank]).returncode == 0
    filled = sheet()
    review("--export", "old.csv")
    with serving("ana") as server:
        give(runs_at(server.links["ana"])["A"], 2)
    assert hand_in(filled).stdout.startswith("Took in 0 new scores")
    for done in (
        hand_in([row | {"policy_fidelity": "1"} for row in blank]),
        hand_in([row | {"note": "Curt."} for row in filled]),
        review("--import", "old.csv"),
    ):
        assert done.returncode == 2 and "would undo" in done.stderr and "set/scores.jsonl:5" in done.stderr
    assert [row["policy_fidelity"] for row in sheet()] == ["2", "1"]


def test_a_sheet_is_private_holds_no_formula_and_is_never_written_over():
    release(["A"], rubric=RUBRIC)
    write("candidate.jsonl", json_lines(reply("A", '=HYPERLINK("x")')))
    assert sheet()[0]["reply"] == '\'=HYPERLINK("x")'
    assert review("--export-sheet", "mine.csv").returncode == 0
    assert Path("mine.csv").stat().st_mode & 0o077 == 0
    done = cli("review", "set", *SYSTEMS, "--export-sheet", "mine.csv")
    assert (done.returncode, "this file exists" in done.stderr) == (2, True)


@given(st.text("'=+-@ \t\ra\",", max_size=5))
def test_any_cell_comes_back_as_it_was(text):
    [[cell]] = csv.reader([write_table([[text]]).decode("utf-8-sig")])
    assert from_cell(cell) == text
    assert not cell.lstrip().startswith(tuple("=+-@"))


@pytest.mark.parametrize("again", ["zoë lee", "ZOË  LEE", "Zoe\u0308 Lee"])
def test_a_name_in_another_spelling_is_the_same_reviewer(again):
    release(rubric=RUBRIC)
    hand_in([row | {"policy_fidelity": "1", "label": "bad"} for row in sheet("Zoë Lee")])
    rows = sheet(again)
    assert [(row["policy_fidelity"], row["label"]) for row in rows] == [("1", "bad")] * 2
    hand_in([row | {"policy_fidelity": "2"} for row in rows])
    assert decision()["passed"]
    table = [line | {"reviewer": again} for line in lines_of()]
    assert "0 new scores" in review("--import", write("table.jsonl", json_lines(*table))).stdout
    assert {line["reviewer"] for line in lines_of()} == {"Zoë Lee"}


def test_a_reviewer_does_not_second_themselves_in_another_letter_case():
    release(rubric=RUBRIC, gate="reviewers: 2\n" + RULE)
    hand_in([row | {"policy_fidelity": "2"} for row in sheet("Ana")])
    for name, is_another in [("ana", False), ("Ben", True)]:
        more = write("more.jsonl", json_lines(*(line | {"reviewer": name} for line in lines_of())))
        assert decision("set/scores.jsonl", more)["passed"] is is_another
        assert cli("agreement", "set/scores.jsonl", more).returncode == (0 if is_another else 2)
