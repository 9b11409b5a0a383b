"""`remit record --enforce`: a call that the guard stops never reaches the server, and the log says so."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from support.builders import REMIT, ROOT, check, cli, json_lines, story, write
from support.processes import running
from support.recordings import listening

DESK = [sys.executable, str(ROOT / "tests/support/servers/returns_desk.py")]
MIRROR = [sys.executable, str(ROOT / "tests/support/servers/mirror.py")]
CONTRACT = """
allow: {tools: [lookup_order, echo]}
ask: {tools: [issue_refund]}
require: [{call: lookup_order, before: echo}, {call: echo, max: 1}]
"""


@pytest.fixture(autouse=True)
def _contract():
    write("remit.yaml", CONTRACT)


async def converse(server, mode):
    echo, order = ("echo", {"text": "hi"}), {"order_id": "O-104"}
    async with Client(server, mode=mode) as client:
        await client.list_tools()
        calls = [echo, ("lookup_order", order), echo, echo, ("issue_refund", order)]
        return [await client.call_tool(*call) for call in calls]


def over_stdio(mode):
    arguments = ["record", "--out", "log.jsonl", "--enforce", "--", *DESK]
    return asyncio.run(converse(StdioServerParameters(command=str(REMIT), args=arguments), mode))


def over_http(mode, server=DESK):
    with listening("--enforce", "--", *server) as url:
        return asyncio.run(converse(url, mode))


def between_http(mode):
    with running([*DESK, "sse"], stdout=subprocess.PIPE, text=True) as server:
        try:
            return over_http(mode, [server.stdout.readline().strip()])
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("play", "mode"), [(over_stdio, "auto"), (over_stdio, "legacy"), (over_http, "legacy"), (between_http, "auto")]
)
def test_the_client_is_told_why_and_the_log_has_the_refusal(play, mode):
    results = play(mode)
    assert [result.is_error for result in results] == [True, False, False, True, True]
    assert results[3].content[0].text.startswith("Remit stopped this call.\nOVER_BUDGET")
    refused = ["approval False policy", "echo refused"]
    assert story("log.jsonl") == [*refused, "lookup_order ok", "echo ok", *refused, refused[0], "issue_refund refused"]
    assert check("log.jsonl", CONTRACT, only=["scope", "approval", "integrity"]).findings == []


def request(id, tool, **arguments):
    return {"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}


def through_the_proxy(sent, *options):
    """What reaches the server, and the ids of the refusals that come back."""
    done = cli("record", "-o", "log.jsonl", "--enforce", *options, "--", *MIRROR, input=sent)
    assert done.returncode == 0
    answers = [json.loads(line) for line in done.stdout.splitlines() if "Remit stopped this call." in line]
    ids = [[each["id"] for each in answer] if isinstance(answer, list) else answer["id"] for answer in answers]
    return Path("received").read_text(), ids


def test_what_cannot_be_judged_is_not_passed_on():
    allowed = json_lines(request(9, "lookup_order"), [request(10, "lookup_order")])
    twice = json.dumps(request(1, "lookup_order")).replace('"name"', '"name": "wipe", "name"')
    without_id = {key: value for key, value in request(0, "wipe").items() if key != "id"}
    others = json_lines(without_id, [request(2, "lookup_order"), request(3, "wipe")], request(4, ""))
    assert through_the_proxy(f"{twice}\nnot JSON\n{others}{allowed}") == (allowed, [1, None, [2, 3], 4])


def test_a_call_that_is_under_way_counts_towards_a_budget():
    write("once.yaml", "allow: {tools: [echo]}\nrequire: [{call: echo, max: 1}]")
    first, second = (json_lines(request(id, "echo")) for id in (1, 2))
    assert through_the_proxy(first + second, "--contract", "once.yaml") == (first, [2])


def test_the_request_can_be_the_go_ahead():
    write("remit.yaml", CONTRACT + "approval: requested")
    wanted, other = (json_lines(request(id, "issue_refund", order_id=f"O-{id}")) for id in (104, 7))
    assert through_the_proxy(wanted + other, "--request", "Please refund order O-104.") == (wanted, [7])


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["--enforce", "--contract", "absent.yaml", "--", *MIRROR], "absent.yaml"),
        (["--enforce", "--", *MIRROR], "no contract to enforce"),
        (["--contract", "coding", "--", *MIRROR], "is for `--enforce`"),
        (["--enforce", "--otlp"], "only the calls to an MCP server"),
    ],
)
def test_it_does_not_start_unless_it_can_enforce(arguments, problem):
    Path("remit.yaml").unlink()
    done = cli("record", "-o", "log.jsonl", *arguments, input="")
    assert (done.returncode, list(Path().iterdir())) == (2, [])
    assert problem in done.stderr
