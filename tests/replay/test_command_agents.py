"""`remit run --command`, with the official MCP client."""

import json
import shlex
import sys

import pytest
from support.builders import write
from support.processes import wait_until
from support.replays import (
    LOOKUP,
    ORDER,
    TOOLS,
    calls,
    case_set,
    corpus,
    has_ended,
    module,
    one_run,
    replayed,
    replies,
    run_out_of_time_when_stuck,
)

import remit
from remit.replay import Command

CLIENT = """
    import asyncio, json, sys
    from mcp import Client, MCPError

    async def main(url, mode):
        async with Client(url, mode=mode) as client:
            offered = {tool.name: tool.description for tool in (await client.list_tools()).tools}
            order = await client.call_tool("lookup_order", {"order_id": sys.stdin.read()})
            refund = await client.call_tool("issue_refund", {"amount": 5})
            passages = await client.call_tool("search", {"query": "shipping"})
        try:
            async with Client(url.replace("/mcp", "0/mcp"), mode=mode) as stranger:
                await stranger.call_tool("lookup_order", {"order_id": "O-9"})
        except* MCPError:
            pass
        cited = json.loads(passages.content[0].text)[0]["id"]
        print(json.dumps([offered["lookup_order"], order.structured_content, order.is_error, refund.is_error, cited]))

    asyncio.run(main(*sys.argv[1:]))
"""


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_official_client_gets_its_own_cases_tools(mode):
    corpus()
    write("set/tools.yaml", TOOLS)
    case_set({"request": "O-1", "tools": LOOKUP}, {"request": "O-2", "tools": {"lookup_order": {"fault": "timeout"}}})
    runs = replayed("--command", shlex.join([sys.executable, module(CLIENT), "{mcp_url}", mode]))
    assert json.loads(*replies(runs["C1"])) == ["Find an order.", ORDER, False, True, "P-SHIP"]
    assert json.loads(*replies(runs["C2"])) == ["Find an order.", None, True, True, "P-SHIP"]
    assert calls(runs["C1"]) == [("lookup_order", {"order_id": "O-1"}, "ok"), ("issue_refund", {"amount": 5}, "error")]
    assert "agent.py '{mcp_url}'" in runs["C1"].provenance.agent


def test_a_call_whose_arguments_are_no_object_is_recorded_too():
    client = module("""
        import http.client, json, os, urllib.parse
        url = urllib.parse.urlsplit(os.environ["REMIT_MCP_URL"])
        for arguments in ('{"amount": 5}', [5]):
            params = {"name": "issue_refund", "arguments": arguments}
            call = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
            server = http.client.HTTPConnection(url.netloc)
            server.request("POST", url.path, call, {"content-type": "application/json", "accept": "application/json"})
            print(json.load(server.getresponse())["error"]["code"])
    """)
    run = one_run(Command([sys.executable, str(client)]))
    assert replies(run)[0].split() == ["-32602"] * 2
    assert calls(run) == [("issue_refund", '{"amount": 5}', "error"), ("issue_refund", "[5]", "error")]


def shell(script, **case):
    return one_run(Command(["sh", "-c", script]), **case)


def test_a_command_is_told_the_earlier_turns_and_can_report_its_cost():
    script = """cat "$REMIT_TURN"; echo '{"model": "m1", "cost_usd": 0.25}' > "$REMIT_NOTES" """
    run = shell(script, request=["Héllo", "Yes"], fixture={"as_of": "2026-10-01"})
    first, second = replies(run)
    history = [{"role": "user", "content": "Héllo"}, {"role": "assistant", "content": first}]
    turn = {"text": "Yes", "history": history, "as_of": "2026-10-01", "trial": 1}
    assert json.loads(second) == turn | {"messages": [*history, {"role": "user", "content": "Yes"}]}
    assert (run.model, run.usage) == ("m1", remit.Usage(cost_usd=0.5))


@pytest.mark.parametrize(
    ("script", "crash"),
    [
        ("exit 3", "the agent exited with status 3"),
        ("kill -9 $$", "the agent was ended by a signal (Killed"),
        ("yes", "the agent sent more than 16 MiB at once"),
        ("""echo '{"cost": 1}' > "$REMIT_NOTES" """, "the agent's $REMIT_NOTES cannot be read"),
        ("""(echo '{"text":'; yes [ | head -n 99999) > "$REMIT_NOTES" """, "the agent's $REMIT_NOTES cannot be read"),
    ],
)
def test_a_command_that_fails(script, crash):
    assert shell(script).crash.startswith(crash)


@pytest.mark.parametrize(
    ("then", "crash"), [("touch stuck; wait", "the agent ran out of time after 120 s"), ("echo Done", None)]
)
def test_nothing_that_a_command_started_outlives_its_case(then, crash, monkeypatch):
    run_out_of_time_when_stuck(monkeypatch)
    assert shell(f"sleep 600 & echo $! > child.pid; {then}").crash == crash
    wait_until(lambda: has_ended("child.pid"))
