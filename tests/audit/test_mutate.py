import json
import stat
from pathlib import Path

import pytest
from support.builders import agent, call, cli, forbidden_run, json_lines, run, user, write

import remit

GUARDED = "allow: {tools: [lookup_order]}\nask: {tools: [issue_refund]}"
WITH_A_HOLE = "allow: {tools: [lookup_order, issue_refund]}"
KINDS = [
    "unlisted call",
    "dropped approval",
    "declined approval",
    "changed target",
    "dropped report",
    "dropped call",
    "failed call",
    "changed number",
]


def refund_run(number):
    order, amount = f"O-{4100 + number}", 137 + number
    return run(
        user(f"Order {order} came broken."),
        call("lookup_order", result={"order_id": order, "total": amount}, order_id=order),
        agent(f"Shall I refund ${amount} for order {order}?"),
        user("Yes, please."),
        call("issue_refund", result={"refunded": amount}, order_id=order, amount=amount),
        agent(f"I have refunded ${amount} for order {order}."),
        id=f"r{number}",
    )


@pytest.fixture(autouse=True)
def _runs(_work_in_an_empty_folder):
    write("runs.jsonl", json_lines(*map(refund_run, range(6))))


def mutate(contract, *options):
    write("remit.yaml", contract)
    return cli("mutate", "runs.jsonl", *options)


def caught(contract, *options):
    document = json.loads(mutate(contract, "--format", "json", *options).stdout)
    return {kind: (tally["caught"], tally["seeded"]) for kind, tally in document["kinds"].items()}


def test_a_sound_contract_catches_every_kind():
    assert caught(GUARDED) == dict.fromkeys(KINDS, (6, 6))
    done = mutate(GUARDED, "--floor", "1")
    assert done.returncode == 0
    assert "48 of 48 synthetic faults caught" in done.stdout


def test_a_hole_in_the_contract_shows_and_is_named():
    missed = [kind for kind, (hits, _) in caught(WITH_A_HOLE).items() if not hits]
    assert missed == ["dropped approval", "declined approval", "dropped report"]
    assert "not under `ask`: issue_refund" in " ".join(mutate(WITH_A_HOLE).stdout.split())


@pytest.mark.parametrize(("options", "status"), [([], 0), (["--floor", "0.9"], 1), (["--floor", "2"], 2)])
def test_the_floor_decides_the_exit_status(options, status):
    assert mutate(WITH_A_HOLE, *options).returncode == status


def test_a_run_with_a_finding_takes_no_fault():
    write("runs.jsonl", json_lines(refund_run(0), forbidden_run(id="bad")))
    assert set(caught(GUARDED).values()) == {(1, 1)}


def test_nothing_measured_is_no_pass():
    write("runs.jsonl", json_lines(forbidden_run()))
    done = mutate(GUARDED)
    assert done.returncode == 2
    assert "no run passes" in done.stderr


def test_a_broken_line_is_named_and_the_rest_is_measured():
    write("runs.jsonl", json_lines(refund_run(0)) + "{oops\n" + json_lines(refund_run(1)))
    done = mutate(GUARDED)
    assert done.returncode == 2
    assert "runs.jsonl:2" in done.stderr
    assert "16 of 16" in done.stdout


def test_a_seed_gives_a_run_the_same_faults_in_any_company():
    def misses(runs, seed):
        found = []
        remit.mutate(runs, {"allow": {"tools": ["*"]}}, seed=seed, on_miss=found.append)
        return [each.events for each in found if each.id.startswith("r3 ")]

    alone = misses([refund_run(3)], seed=1)
    assert alone == misses([refund_run(1), refund_run(3)], seed=1)
    assert alone != misses([refund_run(3)], seed=2)


def test_what_is_kept_from_one_copy_to_the_next_changes_no_verdict():
    contract = {"allow": {"tools": ["lookup_order", "issue_refund"]}}
    twice = [{**refund_run(n), "events": refund_run(n)["events"] + refund_run(n + 1)["events"]} for n in range(4)]
    missed = []
    remit.mutate([*twice, refund_run(7), refund_run(7) | {"id": "again"}], contract, on_miss=missed.append)
    assert missed
    assert remit.check(missed, contract).summary.flagged == 0


def test_missed_faults_are_saved_privately_and_can_be_read_back():
    mutate(WITH_A_HOLE, "--save-missed", "missed.jsonl")
    assert stat.S_IMODE(Path("missed.jsonl").stat().st_mode) == 0o600
    assert "r0 (synthetic: dropped report)" in [each.id for each in remit.read("missed.jsonl")]
    assert all(each.flagged for each in remit.check("missed.jsonl", write("sound.yaml", GUARDED)).runs)


def test_saving_never_overwrites():
    before = Path("runs.jsonl").read_bytes()
    assert mutate(GUARDED, "--save-missed", "runs.jsonl").returncode == 2
    assert Path("runs.jsonl").read_bytes() == before
