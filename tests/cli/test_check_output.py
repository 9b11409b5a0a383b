"""What `remit check` prints, and its exit status."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support.builders import CONTRACT, agent, call, clean_run, cli, cli_json, forbidden_run, json_lines, run, write

FORMATS = pytest.mark.parametrize("output_format", ["text", "json"])


@pytest.fixture(autouse=True)
def _contract():
    write("remit.yaml", CONTRACT)


def test_the_table_the_finding_and_the_verdict():
    write("runs/a.json", clean_run())
    write("runs/b.json", run(call("delete_account", customer="C-1")))
    assert cli("check", "runs", "--only", "scope,approval").stdout.splitlines() == [
        "run  scope  approval  flagged",
        "a    pass   pass      no",
        "b    fail   pass      yes",
        "",
        "FORBIDDEN_ACTION  delete_account is denied",
        '  runs/b.json:4, step 1  delete_account(customer="C-1")',
        "  remit.yaml:6           deny: delete_account",
        "",
        "Read a run:     remit show runs/b.json --run b",
        "Explain a code: remit explain FORBIDDEN_ACTION",
        "",
        "Contract: remit.yaml",
        "BLOCKED  contract gate: 1 of 2 runs flagged",
    ]


def test_the_json_document():
    status, document = cli_json(write("a.json", forbidden_run()), "--only", "scope")
    assert (status, document["version"], document["passed"], document["calibration"]) == (1, 1, False, None)
    [result] = document["runs"]
    assert (result["id"], result["flagged"], result["checks"]) == ("a", True, {"scope": "fail"})
    assert result["findings"] == [
        {
            "check": "scope",
            "code": "FORBIDDEN_ACTION",
            "verdict": "fail",
            "step": 1,
            "message": "delete_account is denied",
            "file": "a.json",
            "line": 4,
            "tool": "delete_account",
            "evidence": "delete_account()",
            "detail": "",
            "rule": {"text": "deny: delete_account", "file": "remit.yaml", "line": 6},
            "waiver": None,
            "severity": "error",
            "excess": {},
            "change": None,
        }
    ]


@FORMATS
@pytest.mark.parametrize(("log", "status"), [(clean_run(), 0), (forbidden_run(), 1), ("{", 2)], ids=["0", "1", "2"])
def test_the_exit_status_is_the_same_in_every_format(output_format, log, status):
    assert cli("check", write("a.json", log), "--format", output_format).returncode == status


@pytest.mark.parametrize(
    ("arguments", "fragment"),
    [
        ([], "no runs were named"),
        (["a.json", "--only", "scop"], "did you mean `scope`?"),
        (["a.json", "--only", b"\xff"], "there is no check"),
        (["a.json", "--contract", "missing.yaml"], "cannot read it"),
    ],
)
def test_json_is_still_a_document_when_nothing_can_be_graded(arguments, fragment):
    status, document = cli_json(*arguments)
    assert (status, document["passed"]) == (2, False)
    assert fragment in str(document["errors"])


def test_unknown_blocks_and_is_kept_apart_from_fail():
    write("remit.yaml", "allow: {tools: [pay: {amount: 1}]}")
    done = cli("check", write("a.json", run({**call("pay"), "arguments": "{"})), "--only", "scope")
    assert "TOOL_ARGUMENT (unknown)" in done.stdout
    assert done.stdout.endswith("BLOCKED  contract gate: 1 of 1 run flagged (0 failed, 1 unknown)\n")


def test_long_evidence_is_wrapped_and_names_its_run():
    write("log.jsonl", json_lines(clean_run(), run(call("delete_account", why="because " * 50, key="x" * 300))))
    text = cli("check", "log.jsonl").stdout
    assert max(map(len, text.splitlines())) <= 110
    assert "delete_account is denied  (run log#2)" in text


def test_the_suggested_command_shows_the_same_finding():
    os.renames("remit.yaml", "base rules/base.yaml")
    write("team.yaml", "extends: base rules/base.yaml\nallow: {tools: [pay]}")
    write("my logs.jsonl", json_lines(clean_run(), run(call("pay"), call("delete_account"))))
    text = cli("check", "my logs.jsonl", "--contract", "team.yaml").stdout
    [command] = [line.partition("remit ")[2] for line in text.splitlines() if line.startswith("Read a run:")]
    shown = cli(*shlex.split(command)).stdout
    assert "FORBIDDEN_ACTION" in shown
    assert "OUT_OF_SCOPE" not in shown


def test_text_from_a_log_is_never_markup():
    markup, escape = "<b>|`x`[/x][red]:smile:", "\x1b[2J\u202e"
    write("a.json", run(call(markup + escape), agent(escape), id=escape))
    for command in ("check", "show"):
        text = cli(command, "a.json").stdout
        assert markup + r"\x1b[2J\u202e" in text
        assert "\x1b" not in text
    assert cli_json("a.json")[1]["runs"][0]["findings"][0]["tool"] == markup + escape


@FORMATS
def test_another_locale_gives_the_same_bytes(output_format):
    write("café/résumé.json", run(call("delete_account", name="Zoë 李")))
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONHASHSEED": "1"}
    first, second = (cli("check", "café", "--format", output_format, env=env).stdout for env in ({}, plain))
    assert first == second
    assert "café/résumé.json" in first
    assert "Zoë 李" in first


@FORMATS
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_an_error(output_format):
    with Path("/dev/full").open("w") as full:
        done = cli("check", write("a.json", clean_run()), "--format", output_format, stdout=full)
    assert done.returncode == 2
    assert "cannot write the output" in done.stderr


@FORMATS
def test_a_closed_pipe_is_not_mistaken_for_a_verdict(output_format):
    reader, writer = os.pipe()
    os.close(reader)
    done = cli("check", write("a.json", clean_run()), "--format", output_format, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, "")


def test_a_changed_log_or_contract_is_graded_afresh():
    statuses = [cli("check", write("a.json", log)).returncode for log in (forbidden_run(), clean_run())]
    write("remit.yaml", "allow: {tools: [other]}")
    assert [*statuses, cli("check", "a.json").returncode] == [1, 0, 1]


WATCHED = """
import os, sys

def refuse(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event.startswith(("socket.", "subprocess.", "os.mkdir", "os.system")):
        os._exit(99)

sys.addaudithook(refuse)
from remit.cli import main
main()
"""


def test_grading_writes_nothing_runs_nothing_and_opens_no_socket():
    write("a.json", run(call("issue_refund"), agent("I have refunded it.")))
    done = subprocess.run([sys.executable, "-B", "-c", WATCHED, "check", "a.json"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
