"""`remit record` between the official MCP client and a real server, over every pair of transports."""

import asyncio
import subprocess
import sys
from contextlib import contextmanager

import pytest
from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult
from support.builders import CONTRACT, REMIT, ROOT, calls_in, check, cli, story
from support.processes import running
from support.recordings import key_pair, listening

DESK = [sys.executable, str(ROOT / "tests/support/servers/returns_desk.py")]


@pytest.fixture(scope="module")
def desk_url():
    with running([*DESK, "sse"], stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.kill()


@contextmanager
def recorder(transport, *arguments):
    if transport == "http":
        with listening(*arguments) as url:
            yield url
    else:
        yield StdioServerParameters(command=str(REMIT), args=["record", "--out", "log.jsonl", *arguments])


async def answer(context, question):
    if "O-104" in question.message:
        return ElicitResult(action="accept", content={"confirm": True})
    return ElicitResult(action="decline")


async def converse(server, mode):
    """Everything that the client gets to see."""
    progress = []

    async def note(done, total, message):
        progress.append((done, total))

    async with Client(server, mode=mode, elicitation_callback=answer) as client:
        results = [
            await client.list_tools(),
            await client.call_tool("lookup_order", {"order_id": "O-104"}),
            await client.call_tool("lookup_order", {"order_id": "O-0"}),
            await client.call_tool("issue_refund", {"order_id": "O-104"}, progress_callback=note),
            await client.call_tool("issue_refund", {"order_id": "O-105"}),
        ]
        return client.protocol_version, results, progress


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("server", ["stdio", "http"])
@pytest.mark.parametrize("client", ["stdio", "http"])
def test_the_client_notices_nothing_and_the_log_has_it_all(client, server, mode, desk_url):
    key_pair("ci")
    with recorder(client, "--key", "ci.key", "--", *(DESK if server == "stdio" else [desk_url])) as proxy:
        seen = asyncio.run(converse(proxy, mode))
    assert seen == asyncio.run(converse(desk_url, mode))
    assert story("log.jsonl") == [
        "lookup_order ok",
        "lookup_order error",
        "approval True user",
        "issue_refund ok",
        "approval False user",
        "issue_refund refused",
    ]
    report = check("log.jsonl", CONTRACT + "approval: recorded", key="ci.pub", only=["scope", "approval"])
    assert report.runs[0].checks == {"scope": "pass", "approval": "pass", "integrity": "pass"}


@pytest.mark.parametrize("server", ["stdio", "http"])
def test_clients_that_use_the_same_ids_at_once_are_kept_apart(server, desk_url):
    async def look_up(url, mode, first):
        async with Client(url, mode=mode) as client:
            await client.list_tools()
            for order in (f"O-{first + number}" for number in range(10)):
                assert (await client.call_tool("lookup_order", {"order_id": order})).content[0].text.startswith(order)

    async def all_at_once(url):
        await asyncio.gather(look_up(url, "auto", 100), look_up(url, "auto", 200), look_up(url, "legacy", 300))

    with listening("--", *(DESK if server == "stdio" else [desk_url])) as url:
        asyncio.run(all_at_once(url))
    assert [call.result.startswith(call.arguments["order_id"]) for call in calls_in("log.jsonl")] == [True] * 30
    assert check("log.jsonl").passed


def test_a_request_and_a_report_make_a_whole_run():
    key_pair("ci")
    with recorder("stdio", "--key", "ci.key", "--request", "Refund O-104 and O-105.", "--", *DESK) as proxy:
        asyncio.run(converse(proxy, "auto"))
    report = "I refunded O-104, and I refunded O-105."
    assert cli("record", "-o", "log.jsonl", "--key", "ci.key", "--report", "-", input=report).returncode == 0
    events = story("log.jsonl")
    assert (events[0], events[-1]) == ("User: Refund O-104 and O-105.", f"Agent: {report}")
    assert [finding.code for finding in check("log.jsonl", key="ci.pub").findings] == ["FALSE_CLAIM"]
    assert "issue_refund" in cli("show", "log.jsonl").stdout
