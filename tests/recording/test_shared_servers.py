"""Clients without a session share a stdio server's process, and may all number their requests alike."""

import http.client
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from support.builders import ROOT, calls_in
from support.processes import PATIENCE, wait_until
from support.recordings import listening

LAGGARD = [sys.executable, "-S", str(ROOT / "tests/support/servers/laggard.py")]


@contextmanager
def calling(url, tool):
    """Gives the response to a call whose id is 1. Leaving before its end cancels the call."""
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool}}
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)) as connection:
        connection.request("POST", "/mcp", json.dumps(call), {"mcp-method": "tools/call"})
        with connection.getresponse() as response:
            yield response


def answer_to(url, tool):
    with calling(url, tool) as response:
        return json.loads(response.read().partition(b"data:")[2])["result"]["content"][0]["text"]


def cancellations():
    return Path("log.jsonl").read_text().count("notifications/cancelled")


def test_the_end_of_one_request_never_cancels_anothers():
    tools = [f"tool_{number}" for number in range(300)]
    with listening("--", *LAGGARD) as url, ThreadPoolExecutor(6) as clients:
        assert list(clients.map(lambda tool: answer_to(url, tool), tools)) == tools
    assert cancellations() == 0


def test_a_late_answer_to_a_cancelled_call_reaches_nobody_else():
    with listening("--", *LAGGARD) as url:
        with calling(url, "slow"):
            pass
        wait_until(cancellations)
        assert answer_to(url, "quick") == "quick"
    assert [(call.tool, call.outcome) for call in calls_in("log.jsonl")] == [("slow", "unknown"), ("quick", "ok")]


def test_calls_that_are_never_answered_do_not_use_up_the_servers():
    with listening("--", *LAGGARD) as url:
        for number in range(1, 66):
            with calling(url, "slow") as response:
                assert response.status == 200
            wait_until(lambda number=number: cancellations() == number)
        assert answer_to(url, "quick") == "quick"
