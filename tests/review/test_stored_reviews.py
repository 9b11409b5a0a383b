"""Finished work is found again: after a rename, under another contract, and in the files of version 0.1."""

import json
import shutil
from pathlib import Path

import pytest
from support.builders import CONTRACT, agent, clean_run, cli, forbidden_run, json_lines, write
from support.pages import blocks
from support.reviews import fetch, lines_of, runs_at, send, serving

# Version 0.1 wrote these for monday.jsonl. On its third run, `a` changed to `bad` after it was settled as `good`.
STORED = Path(__file__).parent / "stored"
# It wrote these for logs that are read differently today.
SESSIONS = Path(__file__).parent / "stored-sessions"


def export(*options):
    Path("labels.jsonl").unlink(missing_ok=True)
    done = cli("review", *options, "--export-labels", "labels.jsonl")
    assert done.returncode == 0, done.stderr
    return {line["id"]: line["label"] for line in lines_of("labels.jsonl")}, done.stdout


@pytest.mark.parametrize("name", ["monday", "renamed"])
def test_what_version_0_1_stored_still_counts(name):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    options = ("--runs", str(Path("monday.jsonl").rename(f"{name}.jsonl")), "--dimension", "resolution")
    assert export(*options)[0] == {f"{name}#1": "good", f"{name}#2": "bad", f"{name}#3": "bad"}

    sheet = Path("sheet.csv").read_text(encoding="utf-8")
    write("sheet.csv", sheet.replace('"Parcel 1 left the depot.",""', '"Parcel 1 left the depot.","2"'))
    assert cli("review", *options, "--import", "sheet.csv").stdout.startswith("Took in 1 new score ")
    with serving("a", "b", options=(*options, "--sample", "3")) as server:
        assert "3 of 3 done" in fetch(server.links["a"])[1]
        [left] = (each for each in runs_at(server.links["b"]).values() if "parcel 2" in fetch(each)[1])
        assert send(left, scores={"resolution": 0})[0] == 200
    measured = json.loads(cli("agreement", "scores.jsonl", "--format", "json").stdout)["dimensions"]["resolution"]
    assert (measured["runs"], measured["agreement"]) == (3, 1)


@pytest.mark.parametrize(
    ("name", "at", "counts"),
    [("7f3a9c21-d4", "2999-01-01", True), ("7f3a9c21-d4", "2001-01-01", False), ("session", "2999-01-01", False)],
    ids=["as it was", "continued since", "a name that others have"],
)
def test_a_session_that_is_now_read_more_fully_keeps_its_label(name, at, counts):
    [log] = (STORED.parents[1] / "logs/harnesses/claude-code/queued-request/projects").glob("*/*.jsonl")
    shutil.copy(log, f"{name}.jsonl")
    label = {"case": name, "reviewer": "a", "label": "bad", "at": f"{at}T00:00:00Z", "run": "sha256:" + "0" * 64}
    write("scores.labels.jsonl", json_lines(label))
    done = cli("review", "--runs", f"{name}.jsonl", "--export-labels", "labels.jsonl")
    assert ("Wrote 1 label" if counts else "Not counted: the scores and labels of 1 run") in done.stdout


def test_a_sample_survives_a_rename_and_the_loss_of_its_contract_and_ends_in_a_pass():
    write("remit.yaml", CONTRACT)
    logs = [forbidden_run() if number < 4 else clean_run() for number in range(24)]
    write(
        "monday/a.jsonl",
        json_lines(*(log | {"id": "", "events": [agent(f"Run {n}."), *log["events"]]} for n, log in enumerate(logs))),
    )
    with serving("ana", options=("--runs", "monday", "--labels-only", "--sample", "6")) as server:
        for address in (sample := runs_at(server.links["ana"])).values():
            send(address, label="bad" if "delete_account" in fetch(address)[1] else "good")
    Path("runs").mkdir()
    Path("monday/a.jsonl").rename("runs/b.jsonl")
    Path("remit.yaml").rename("contract.yaml")
    with serving("ana", options=("--runs", "runs", "--labels-only", "--sample", "6")) as server:
        assert runs_at(server.links["ana"]).keys() == sample.keys()
        assert "6 of 6 done" in fetch(server.links["ana"])[1]
    assert sorted(export("--runs", "runs", "--sample", "2")[0].values()) == ["bad"] * 3 + ["good"] * 3

    Path("contract.yaml").rename("remit.yaml")
    for line in blocks("docs/review.md", "sh")[1].splitlines()[1:]:
        done = cli(*line.partition("#")[0].split()[1:])
        assert done.returncode == 0, done.stdout
    assert "both floors hold on 6 labelled runs" in done.stdout.lower()


def test_an_export_names_the_labels_that_it_leaves_out():
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    write("monday.jsonl", "".join(Path("monday.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)[:2]))
    labels, said = export("--runs", "monday.jsonl")
    assert (len(labels), "Left out: 1 labelled run that these logs do not hold (monday#3)." in said) == (2, True)


def test_a_log_that_now_has_a_reader_of_its_own_keeps_its_label():
    shutil.copytree(SESSIONS, ".", dirs_exist_ok=True)
    labels, said = export("--runs", "logs")
    assert labels == dict.fromkeys(["cline", "cursor", "opencode"], "bad")
    assert "Not counted: the scores and labels of 1 run whose hash has changed (codex)." in said


def test_a_label_does_not_pass_to_a_session_that_looked_the_same_to_version_0_1():
    shutil.copytree(SESSIONS, ".", dirs_exist_ok=True)
    Path("logs/cursor.jsonl").rename("logs/cursor-2.jsonl")
    assert "cursor-2" not in export("--runs", "logs")[0]


def test_a_stream_that_is_read_differently_stops_no_export_and_counts_once_its_name_is_trusted():
    shutil.copytree(SESSIONS, ".", dirs_exist_ok=True)
    options = ("--runs", "logs/codex.jsonl")
    labels, said = export(*options)
    assert (labels, "`--trust-names` counts them" in said) == ({}, True)
    assert export(*options, "--trust-names")[0] == {"codex": "bad"}

    assert "add `--trust-names`" in cli("review", "--runs", "logs", "--import", "sheet.csv").stderr
    done = cli("review", "--runs", "logs", "--import", "sheet.csv", "--trust-names")
    assert done.stdout == "Took in 0 new scores and 0 new labels.\n"


def test_a_name_under_which_two_runs_were_labelled_is_not_trusted():
    shutil.copytree(SESSIONS, ".", dirs_exist_ok=True)
    other = {"case": "codex", "reviewer": "a", "label": "good", "run": "sha256:" + "0" * 64}
    write("scores.labels.jsonl", json_lines(*lines_of("scores.labels.jsonl"), other))
    labels, said = export("--runs", "logs/codex.jsonl", "--trust-names")
    assert (labels, "More than one run" in said) == ({}, True)
