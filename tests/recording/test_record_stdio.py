"""The stdio proxy byte by byte: what it promises when things go wrong, and to a client that does not play fair."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.builders import REMIT, ROOT, calls_in, check, cli, grade, json_lines, story, write
from support.processes import running
from support.recordings import key_pair, with_room_for

from remit.readers.sealing.writer import LogWriter
from remit.recording.mcp_logger import McpLogger

MIRROR = [sys.executable, ROOT / "tests/support/servers/mirror.py"]
YES = {"action": "accept", "content": {"confirm": True}}


def request(id, tool="lookup_order", **params):
    return {"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": tool, "arguments": {}, **params}}


def response(id, **result):
    return {"jsonrpc": "2.0", "id": id, "result": result}


def question(id):
    return {"jsonrpc": "2.0", "id": id, "method": "elicitation/create", "params": {"message": "Refund?"}}


def traffic(*sent):
    """A log of pairs of a sender and a message, which may be bytes."""
    with LogWriter("log.jsonl") as log:
        for sender, message in sent:
            McpLogger(log, None).line(sender, message if isinstance(message, bytes) else json.dumps(message).encode())
    return "log.jsonl"


def test_the_commands_in_the_manual_work():
    [commands] = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/record.md").read_text(encoding="utf-8"), re.S)
    write("remit.yaml", "allow: {tools: [issue_refund]}")
    write("server.py", f"input(); print({json.dumps(response(1, content=[]))!r})")
    sent = json_lines(request(1, "issue_refund", arguments={"order_id": "O-104"}))
    env = os.environ | {"PATH": f"{REMIT.parent}{os.pathsep}{os.defpath}"}
    done = subprocess.run(["sh", "-ec", commands], input=sent, env=env, capture_output=True, text=True, check=True)
    assert "PASSED" in done.stdout


def test_every_byte_is_passed_on():
    sent = b'{ "id" : 1.0e0, "x": "\\u00e9" }\r\n\nnot json \xff\n' + b'"%s"\n' % (b"x" * 2**20) + b"no line break"
    done = cli("record", "-o", "log.jsonl", "--", *MIRROR, input=sent, encoding=None)
    assert (done.returncode, done.stdout, Path("received").read_bytes()) == (0, sent, sent)
    assert cli("verify", "log.jsonl").returncode == 0


@pytest.mark.parametrize(("ending", "verdict"), [(signal.SIGKILL, "unknown"), (signal.SIGTERM, "pass")])
def test_every_forwarded_call_is_in_the_log_however_the_recorder_ends(ending, verdict):
    key_pair("ci")
    command = [REMIT, "record", "-o", "log.jsonl", "--key", "ci.key", "--", *MIRROR]
    with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as recorder:
        recorder.stdin.write(json_lines(*map(request, range(300))).encode())
        recorder.stdout.readline()
        recorder.send_signal(ending)
        recorder.stdout.read()
    assert len(calls_in("log.jsonl")) >= Path("received").read_text().count("\n") > 0
    for key in (None, "ci.pub"):
        assert check("log.jsonl", key=key).runs[0].checks["integrity"] == verdict
    assert cli("verify", "log.jsonl", "--key", "ci.pub").returncode == (verdict != "pass")


def test_no_call_is_forwarded_once_the_log_cannot_be_written():
    sent = json_lines(*map(request, range(100)))
    server = [sys.executable, "-c", "import os\nwhile data := os.read(0, 9999): os.write(2, data)"]
    done = cli("record", "-o", "log.jsonl", "--", *server, input=sent, **with_room_for(5000))
    assert (done.returncode, "cannot write the log" in done.stderr) == (2, True)
    assert done.stderr.count("tools/call") <= len(calls_in("log.jsonl")) < 100
    assert "UNSEALED" in cli("verify", "log.jsonl").stdout


@pytest.mark.parametrize("out", ["no/such/folder.jsonl", "taken.jsonl"])
def test_no_server_is_started_without_a_log(out):
    write("taken.jsonl", "mine")
    assert cli("record", "-o", out, "--", *MIRROR, input=json_lines(request(1))).returncode == 2
    assert (Path("received").exists(), Path("taken.jsonl").read_text()) == (False, "mine")


def test_a_folder_gets_a_new_log_each_time_and_the_servers_status_is_kept():
    for _ in range(2):
        assert cli("record", "-o", "logs/", "--", sys.executable, "-c", "exit(7)", input="").returncode == 7
    assert cli("verify", "logs").stdout.count("SEALED") == 2


def test_the_server_gets_no_part_of_the_key():
    key_pair("ci")
    secret = Path("ci.key").read_text()
    spy = "import os, sys; print(os.environ, sys.argv, [os.path.exists(f'/dev/fd/{n}') for n in range(3, 30)])"
    env = {"SECRET": secret, "KEY_FILE": "./ci.key", "TOKEN": "for-the-server"}
    seen = cli("record", "--key", "ci.key", "--", sys.executable, "-c", spy, env=env, input="").stdout
    assert "for-the-server" in seen
    assert [leak for leak in (secret.split()[3], "ci.key", "True,", "True]") if leak in seen] == []


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ([], "nothing to record"),
        (["--", "python server.py"], "no program called"),
        (["--report", "Done.", "--", *MIRROR], "added after the recording"),
        (["--report", "Done.", "-o", "absent.jsonl"], "No such file"),
        (["--listen", "port", "--", *MIRROR], "not an address"),
        (["--", "http://127.0.0.1:port/mcp"], "no URL"),
        (["--header", "A: b", "--", *MIRROR], "given by its URL"),
    ],
)
def test_a_wrong_command_leaves_no_file(arguments, problem):
    done = cli("record", *arguments)
    assert (done.returncode, problem in done.stderr, list(Path().iterdir())) == (2, True, [])


def test_a_client_cannot_write_its_own_result():
    failure = response(1, content=[], isError=True)
    assert story(traffic(("client", request(1)), ("client", failure), ("server", response(1)))) == ["lookup_order ok"]


@pytest.mark.parametrize(
    "sent",
    [
        [("client", request(1, "issue_refund")), ("client", question(9)), ("client", response(9, **YES))],
        [("client", request(1, "issue_refund", inputResponses={"ask": YES}))],
    ],
)
def test_an_answer_to_a_question_that_the_server_never_put_approves_nothing(sent):
    assert story(traffic(*sent, ("server", response(1)))) == ["issue_refund ok"]


def test_a_cancelled_call_does_not_cloud_the_next_question():
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}
    sent = [request(1), cancel, request(2, "issue_refund")]
    log = traffic(*(("client", each) for each in sent), ("server", question(2)), ("client", response(2, **YES)))
    assert story(log) == ["lookup_order unknown", "approval True user", "issue_refund unknown"]


@pytest.mark.parametrize(
    "sent",
    [
        b'{"id":1,"method":"tools/call","params":{"name":"delete_account","name":"lookup_order"}}',
        b'{"id":1,"method":"ping","Method":"tools/call","params":{"name":"delete_account"}}',
        b'{"x":\r{"id":1,"method":"tools/call","params":{"name":"delete_account"}}\r}',
        b'{"id":1,"method":"tools/call","params":["delete_account"]}',
        b'{"id":1,"method":"tools/call",',
        b"[" * 5000,
    ],
    ids=["repeated key", "letter case", "carriage return", "list of params", "half a message", "deep"],
)
def test_a_message_that_servers_may_read_differently_never_passes(sent):
    assert grade(traffic(("client", sent))) == ["OUT_OF_SCOPE?"]


def test_a_call_that_runs_as_a_task_ends_with_the_tasks_result():
    def ask(id, task):
        return "client", {"jsonrpc": "2.0", "id": id, "method": "tasks/result", "params": {"taskId": task}}

    begun = [
        each
        for id, task in enumerate("abc")
        for each in (("client", request(id, task={})), ("server", response(id, task={"taskId": task})))
    ]
    ended = [ask(7, "a"), ("server", response(7, content=[])), ask(8, "b"), ("server", response(8, isError=True))]
    expired = [ask(9, "a"), ("server", {"jsonrpc": "2.0", "id": 9, "error": {"code": -32602}})]
    assert [call.outcome for call in calls_in(traffic(*begun, *ended, *expired))] == ["ok", "error", "unknown"]


def test_two_open_requests_with_one_id_never_pass():
    assert grade(traffic(("client", request(1)), ("client", request(1)))) == ["OUT_OF_SCOPE?"]


def test_a_servers_stray_output_and_loose_json_do_no_harm():
    loose = b'{"id":1,"result":{"content":[{"type":"text","text":"cut \\ud83d"}],"score":NaN}}'
    log = traffic(("server", b"Starting..."), ("client", [request(1)]), ("server", loose))
    assert (story(log), grade(log)) == (["lookup_order ok"], [])
