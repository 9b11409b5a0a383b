"""What the page's server shows, refuses and keeps."""

import json
import re
import resource
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

import pytest
from support.builders import CONTRACT, agent, call, clean_run, cli, forbidden_run, json_lines, run, write
from support.case_runs import case, locked, trace
from support.reviews import (
    RUBRIC,
    RULE,
    SYSTEMS,
    decision,
    fetch,
    give,
    lines_of,
    release,
    reply,
    review,
    runs_at,
    send,
    serving,
)


def settle(link, id, **form):
    return send(runs_at(link)[id], by="lead", **form)


def by_reply(link):
    """The address of each run, by the word that its agent says in angle brackets."""
    return dict(sorted((re.search("&lt;(.+)&gt;", fetch(each)[1])[1], each) for each in runs_at(link).values()))


def test_it_listens_on_loopback_and_needs_its_token():
    release(rubric=RUBRIC)
    with serving("ana") as server:
        link = server.links["ana"]
        address = runs_at(link)["A"]
        assert link.startswith("http://127.0.0.1:")
        for wrong in (link.partition("?")[0], link + "x", link[:-1], address.partition("?")[0], address + "%C3%A9"):
            status, text = fetch(wrong)
            assert (status, "O-104" in text) == (403, False)
        assert give(address + "x", 2)[0] == 403
        assert fetch(link, Host="example.test")[0] == 400
    assert lines_of() == []
    assert Path("set/scores.jsonl").stat().st_mode & 0o077 == 0


def test_reviewers_are_blind_to_the_system_the_checks_and_each_other():
    release(["A"], rubric=RUBRIC)
    system = {"kind": "system", "text": "Prompt nine."}
    log = reply("A#1", "After.", system, call("issue_refund"), model="model-nine", provenance={"agent": "agent-nine"})
    write("candidate.jsonl", json_lines(log))
    with serving("ana", "ben", options=("set", *SYSTEMS)) as server:

        def pages(name):
            link = server.links[name]
            paths = sorted(set(re.findall(r'href="(/runs/[^"]+)"', fetch(link)[1])))
            return {link: fetch(link)[1]} | {(url := link.partition("/?")[0] + path): fetch(url)[1] for path in paths}

        before = pages("ben")
        assert len(before) == 3
        for address in list(pages("ana"))[1:]:
            assert give(address, 0, label="bad", note="Dreadful.")[0] == 200
        assert pages("ben") == before
        assert not re.search("(?<!items: )baseline|candidate|nine|A#1|is denied", "".join(before.values()))
        for address in list(before)[1:]:
            give(address, 2)
        reconciling = "".join(pages("reconcile").values())
        assert "Dreadful." in reconciling and "FORBIDDEN_ACTION</span>" in reconciling
        assert not re.search("(?<!items: )baseline|candidate|nine", reconciling)


def test_secrets_are_masked_wherever_they_are_repeated():
    release(["A"])
    login = call("log_in", password="correct-horse-42", result={"api_key": "k3yk3yQ8zLm20xPwv7Ta"})
    write("candidate.jsonl", json_lines(reply("A", "I used correct-horse-42.", login)))
    with serving("ana") as server:
        page = fetch(runs_at(server.links["ana"])["A"])[1]
    assert review("--export-sheet", "sheet.csv").returncode == 0
    for text in (page, Path("sheet.csv").read_text(encoding="utf-8")):
        assert "I used [secret]." in text
        assert not re.search("horse|k3yk3y", text)


def test_a_run_that_both_systems_made_is_scored_once_and_a_crash_not_at_all():
    locked(case("A"), case("B"), gate="require: [{rate: policy_fidelity, max_drop: 0}]", rubric=RUBRIC)
    write("baseline.jsonl", json_lines(trace("A"), run(agent("Well"), id="B", crash="timed out")))
    write("candidate.jsonl", json_lines(trace("A"), trace("B")))
    with serving("ana", options=("set", *SYSTEMS)) as server:
        assert "2 runs to review" in fetch(server.links["ana"])[1]
        for address in runs_at(server.links["ana"]).values():
            assert "Refund it today" in fetch(address)[1]
            give(address, 2)
    [rule] = decision()["rules"]
    assert (rule["baseline"], rule["value"]) == (0.5, 1)


def test_a_sample_holds_passes_as_well_as_failures_and_labels_feed_remit_check():
    write("remit.yaml", CONTRACT)
    logs = [forbidden_run(id=f"bad-{n}") for n in range(30)] + [clean_run(id=f"good-{n}") for n in range(3)]
    write("runs.jsonl", json_lines(*(log | {"events": [agent(f"<{log['id']}>"), *log["events"]]} for log in logs)))
    options = ("--runs", "runs.jsonl", "--sample", "6", "--labels-only")
    with serving("ana", "ben", options=options) as server:
        addresses = by_reply(server.links["ana"])
        assert [id[:3] for id in addresses] == ["bad"] * 3 + ["goo"] * 3
        assert fetch(addresses["good-0"], {})[0] == 409
        for id, address in addresses.items():
            assert fetch(address, {"label": id.partition("-")[0], "tags": "one"})[0] == 200
        fetch(by_reply(server.links["ben"])["good-0"], {"label": "bad", "cause": "OTHER"})
        assert "disagree on the label or the cause of good-0" in cli("review", *options, "--export-labels", "x").stderr
        [disputed] = runs_at(server.links["reconcile"]).values()
        assert send(disputed, by="lead", label="bad", cause="OTHER", tags="rude")[0] == 200
    for name in ("labels.jsonl", "labels.json", "labels.csv"):
        assert cli("review", *options, "--export-labels", name).returncode == 0
        calibration = json.loads(cli("check", "runs.jsonl", "--labels", name, "--format", "json").stdout)["calibration"]
        assert [calibration[key] for key in ("tp", "fn", "tn", "fp")] == [3, 1, 2, 0]
    assert {"id": "good-0", "label": "bad", "cause": "OTHER", "tags": ["rude"]} in lines_of("labels.jsonl")


def test_runs_can_be_labelled_before_there_is_a_contract():
    write("runs.jsonl", json_lines(run(agent("Hello."), id="r1")))
    with serving("ana", options=("--runs", ".")) as server:
        assert "Hello." in fetch(*runs_at(server.links["ana"]).values())[1]


def test_a_settlement_is_not_made_over_anothers_and_closes_the_scores_that_led_to_it():
    release(["A"], rubric=RUBRIC)
    with serving("ana", "ben") as server:
        ana, ben = (runs_at(server.links[name])["A"] for name in ("ana", "ben"))
        give(ana, 0), give(ben, 1), give(ben, 2)
        assert settle(server.links["reconcile"], "A")[0] == 409
        assert settle(server.links["reconcile"], "A", scores={"policy_fidelity": 2})[0] == 200
        status, text = give(runs_at(server.links["reconcile"])["A"], 0, by="other", revision="r0")
        assert (status, "since you opened it" in text) == (409, True)
        assert "has been reconciled" in give(ana, 2)[1]
    assert [line["score"] for line in lines_of()] == [0, 1, 2, 2]


def test_a_wrong_form_saves_nothing():
    release(["A"], rubric=RUBRIC)
    with serving("ana") as server:
        address = runs_at(server.links["ana"])["A"]
        wrong = [{"label": "fine"}, {"cause": "OTHER"}, {"reviewer": "ben"}, {"note": "x" * 70_000}, {"scores": {}}]
        wrong += [{"scores": {"policy_fidelity": score}} for score in (3, -1, True, "2", 1.5)]
        assert {give(address, 2, **form)[0] for form in wrong} == {409}
        assert give(address.replace("/runs/", "/runs/0"), 2)[0] == 404
    assert lines_of() == []


def test_two_servers_share_a_file_and_a_kill_loses_no_saved_score():
    release([f"C{number}" for number in range(25)], rubric=RUBRIC)
    with serving("ana", "ben") as first, serving("cy") as second, ThreadPoolExecutor() as pool:
        saved = []

        def work(name, link):
            with suppress(OSError, HTTPException):
                for id, address in runs_at(link).items():
                    if give(address, 2)[0] == 200:
                        saved.append((name, id))
                    if (name, id) == ("ana", "C20"):
                        first.kill()

        links = {name: link for name, link in (first.links | second.links).items() if name != "reconcile"}
        list(pool.map(work, links, links.values()))
    assert len(saved) > 25 + 12
    assert set(saved) <= {(line["reviewer"], line["case"]) for line in lines_of()}
    with serving("cy") as again:
        assert "25 of 25 done" in fetch(again.links["cy"])[1]


def test_a_full_disk_is_reported_and_leaves_no_half_line():
    release(rubric=RUBRIC)
    with serving("ana", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (450, 450))) as server:
        answers = [give(address, 2) for address in runs_at(server.links["ana"]).values()]
    assert [status for status, _ in answers] == [200, 409]
    assert "set/scores.jsonl: cannot write it" in answers[1][1]
    assert [line["case"] for line in lines_of()] == ["A"]


def test_a_label_is_taken_back_if_its_scores_cannot_be_written():
    release()
    scores = dict.fromkeys(("policy_fidelity", "resolution", "uncertainty_and_handoff"), 2)
    with serving("ana", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (450, 450))) as server:
        address = runs_at(server.links["ana"])["A"]
        before = fetch(address)
        assert "set/scores.jsonl: cannot write it" in send(address, scores=scores, label="bad")[1]
        assert fetch(address) == before
    assert lines_of() == lines_of("set/scores.labels.jsonl") == []


def test_a_file_that_was_torn_merged_or_typed_by_hand_is_kept_whole():
    release(rubric=RUBRIC)
    typed = '{"case": "A", "system": "baseline", "dimension": "policy_fidelity", "reviewer": "old", "score": 1}'
    write("set/scores.jsonl", f'\ufeff{typed}\r\n\r\n{{"version":1,"case":"é'.encode()[:-1])
    with serving("ana") as server:
        first, second = runs_at(server.links["ana"]).values()
        give(first, 2)
        assert decision()["rules"][0]["against"] == ["B"]
        write("set/scores.jsonl", typed)
        assert "0 of 2 done" in fetch(server.links["ana"])[1]
        give(second, 2)
        assert [line["reviewer"] for line in lines_of()] == ["old", "ana"]
        write("set/scores.jsonl", f"{typed}\n<<<<<<< HEAD\n")
        assert give(first, 2) == (
            409,
            "set/scores.jsonl:2: this line is not JSON\n  help: after a merge, keep both sides' lines",
        )


def test_a_new_rubric_puts_a_run_back_in_the_queue():
    release(["A"], rubric=RUBRIC)
    with serving("ana") as server:
        give(runs_at(server.links["ana"])["A"], 2)
    release(["A"], gate=RULE, rubric=RUBRIC.replace("keep to", "state"))
    with serving("ana") as server:
        assert "0 of 1 done" in fetch(server.links["ana"])[1]
    assert "stale" in decision()["rules"][0]["reasons"][0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--scores", "scores.csv"], "must be a .jsonl"),
        (["--scores", "baseline.jsonl"], "baseline.jsonl:1: a score needs"),
        (["--reviewer", "ana", "--reviewer", "Ana"], "a name of their own"),
        (["--split", "dev"], "no finished run in the split `dev`"),
        (["--dimension", "resolutoin"], "did you mean `resolution`?"),
        (["--baseline", "nothing.jsonl"], "nothing.jsonl"),
        (["--export", "a.csv", "--import", "b.csv"], "give one of"),
    ],
)
def test_wrong_options_are_refused(options, cause):
    release()
    done = review(*options)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_ctrl_c_stops_it_quietly():
    release()
    with serving(
        "ana", stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as server:
        assert fetch(server.links["ana"])[0] == 200
        server.send_signal(signal.SIGINT)
        assert (server.communicate()[1], server.returncode) == ("", 0)


def test_a_port_that_is_taken_is_refused():
    release()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen on port" in review("--port", str(taken.getsockname()[1])).stderr
