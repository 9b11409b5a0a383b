"""Tools that keep state: `remit run --backend`."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace
from typing import get_type_hints

import pytest
from support.builders import calling, cli, message, tool_call, write
from support.pages import blocks
from support.replays import calls, case_set, corpus, module, one_run, replayed, run_command, run_out_of_time_when_stuck

import remit
from remit import replay

SHOP = """\
import os
from remit.replay import ToolError, ToolTimeoutError

class Shop:
    def __init__(self, fixture):
        self.state = fixture
        fixture["refunds"] = []

    def refund(self, order: str, amount: float = 5):
        "Pays an order back."
        if order not in self.state["orders"]:
            raise ToolError(f"there is no order {order}")
        self.state["refunds"].append([order, amount])
        return self.state["refunds"]

    async def wait(self):
        raise ToolTimeoutError

    def _helper(self): ...
"""
CASE = {"fixture": {"orders": ["O-1"]}, "expected": {"state": {"refunds": [["O-1", 5]]}}}
STATE = {"orders": ["O-1"], "refunds": [["O-1", 5]]}


@pytest.fixture
def shop():
    exec(SHOP, names := {})
    return names["Shop"]


def trying(*attempts):
    def agent(request, tools):
        results = []
        for name, arguments in attempts:
            try:
                results.append(tools[name](**arguments))
            except replay.ToolError as error:
                results.append(f"{type(error).__name__} {error}")
        return " | ".join(map(str, results))

    return agent


REFUND = ("refund", {"order": "O-1"})


def test_each_trial_has_an_object_of_its_own_outside_the_agents_process():
    case_set(CASE)
    module(SHOP, "shop.py")
    module("import sys\ndef agent(request, tools):\n  assert 'shop' not in sys.modules\n  return tools.refund('O-1')")
    runs = replayed("--agent", "agent:agent", "--backend", "shop:Shop", "--trials", "3", "-j", "2")
    assert [(run.crash, run.state) for run in runs.values()] == [(None, STATE)] * 3
    assert runs["C1#1"].provenance.backend.startswith("shop:Shop@")
    assert cli("check", "runs.jsonl", "--cases", "set", "--only", "answer").returncode == 0
    assert '"refunds": [["O-1", 5]]' in cli("show", "runs.jsonl", "--run", "C1#1").stdout


def test_a_command_reaches_the_backend_over_mcp(shop):
    module("""
        import asyncio, os
        from mcp import Client
        async def main():
            async with Client(os.environ["REMIT_MCP_URL"]) as client:
                print((await client.call_tool("refund", {"order": "O-1"})).content[0].text)
        asyncio.run(main())
    """)
    run = one_run(replay.Command([sys.executable, "agent.py"]), {"backend": shop}, **CASE)
    assert (run.state, run.events[-1].text) == (STATE, '[["O-1",5]]')


def test_a_model_is_told_of_the_methods(server, shop):
    server.script = [calling(tool_call("refund", "a", order="O-1")), message("assistant", "Done.")]
    assert one_run(replay.Endpoint(server.url), {"model": "m1", "backend": shop}, **CASE).state == STATE
    refund, wait = (each["function"] for each in server.requests[0]["tools"])
    assert (refund["description"], wait["name"]) == ("Pays an order back.", "wait")
    assert refund["parameters"]["properties"] == {"order": {"type": "string"}, "amount": {"type": "number"}}
    assert refund["parameters"]["required"] == ["order"]


def test_a_recorded_result_does_not_change_with_the_state(shop):
    run = one_run(trying(REFUND, REFUND), {"backend": shop}, **CASE)
    assert [len(event.result) for event in run.events if isinstance(event, remit.Call)] == [1, 2]
    [finding] = remit.check([run], cases="set", only=["answer"]).runs[0].findings
    assert finding.detail == 'state.refunds has 2 items, not 1: [["O-1", 5], ["O-1", 5]].'


@pytest.mark.parametrize(
    ("attempt", "told"),
    [
        (("refund", {"order": "O-2"}), "ToolError Error: there is no order O-2"),
        (("wait", {}), "ToolTimeoutError Error: the request timed out"),
        (("refund", {}), "ToolError Error: bad arguments"),
        (("refund", {"order": "O-1", "why": "late"}), "ToolError Error: bad arguments"),
        (("_helper", {}), "ToolError Error: there is no tool named _helper"),
    ],
)
@pytest.mark.parametrize("tools", ["{}", "refund: {parameters: {type: object, properties: {order: {type: string}}}}"])
def test_a_call_that_fails_is_the_agents_to_handle(shop, attempt, told, tools):
    write("set/tools.yaml", tools)
    run = one_run(trying(attempt), {"backend": shop}, **CASE)
    assert run.events[-1].text.startswith(told)
    assert ([outcome for *_, outcome in calls(run)], run.state["refunds"]) == (["error"], [])


def test_only_a_cases_own_response_outranks_a_method(shop):
    write("set/tools.yaml", "refund: {fault: missing}\nhours: {returns: nine to five}")
    tools = {"refund": {"when": {"amount": 9}, "fault": "timeout"}}
    agent = trying(("refund", {"order": "O-1", "amount": 9}), REFUND, ("hours", {}))
    assert [each for *_, each in calls(one_run(agent, {"backend": shop}, tools=tools, **CASE))] == ["error", "ok", "ok"]
    assert [each for *_, each in calls(one_run(agent, {"backend": shop}, **CASE))] == ["ok", "ok", "ok"]
    assert one_run(agent, {"backend": shop, "deny": "refund"}, **CASE).state["refunds"] == []


def test_a_database_takes_calls_from_many_threads():
    class Diary:
        def __init__(self, fixture):
            self._db = sqlite3.connect(":memory:")
            self._db.execute("create table days (day)")

        def diary_add(self, day: date):
            self._db.execute("insert into days values (?)", [day.day])

        def state(self):
            days = {day for (day,) in self._db.execute("select day from days")}
            self._db.close()
            return days

    def agent(request, tools):
        with ThreadPoolExecutor(4) as pool:
            return len(list(pool.map(lambda day: tools["diary.add"](day=f"2026-10-{day}"), range(10, 30))))

    run = one_run(agent, {"backend": Diary}, tools={"diary.add": {"description": "Adds a day."}})
    assert (run.state, list(run.tools)) == (list(range(10, 30)), ["diary.add"])


def test_amounts_may_be_decimals():
    class Till:
        def __init__(self, fixture):
            self.state = {"total": Decimal()}

        def pay(self, amount: Decimal):
            self.state["total"] += amount

    run = one_run(trying(("pay", {"amount": 0.1}), ("pay", {"amount": 0.2})), {"backend": Till})
    assert run.state == {"total": 0.3}


def test_the_state_that_a_crashed_agent_left_is_kept(shop):
    run = one_run(lambda request, tools: tools.refund("O-1") / 0, {"backend": shop}, **CASE)
    assert ("TypeError" in run.crash, run.state) == (True, STATE)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"Pays an order back."', "{}[order]", "the backend's `refund` raised KeyError: 'O-1' (shop.py:10)"),
        ('"Pays an order back."', "os._exit(3)", "the backend's `refund` exited with status 3"),
        ('"Pays an order back."', "return os", "the backend's `refund` gave what cannot be recorded"),
        ('fixture["refunds"] = []', "1 / 0", "the backend's constructor raised ZeroDivisionError"),
        ('"refunds"] = []', '"refunds"] = []; fixture["os"] = os', "the backend's `state` gave what cannot be"),
        ("self.state", "self.data", "the backend has no `state`"),
    ],
)
def test_a_backend_that_fails_stops_the_replay_even_if_the_agent_goes_on(old, new, problem):
    module(SHOP.replace(old, new), "shop.py")
    with pytest.raises(remit.InputError) as raised:
        one_run(trying(REFUND), {"backend": "shop:Shop", "out": "runs.jsonl"}, **CASE)
    assert str(raised.value).startswith(f"set/cases.jsonl:1: in run `C1`, {problem}")
    assert Path("runs.jsonl").read_text() == ""


def test_a_backend_that_hangs_stops_the_replay(monkeypatch):
    run_out_of_time_when_stuck(monkeypatch)
    module(
        SHOP.replace('"Pays an order back."', "open('stuck', 'w').close(); __import__('time').sleep(600)"), "shop.py"
    )
    with pytest.raises(remit.InputError, match="the backend's `refund` did not answer within 120 s"):
        one_run(trying(REFUND), {"backend": "shop:Shop"}, **CASE)


def test_the_time_of_the_user_and_the_backend_is_not_the_agents(monkeypatch):
    clock = SimpleNamespace(now=0)
    for name in ("clock", "pool"):
        monkeypatch.setattr(f"remit.replay.{name}.time", SimpleNamespace(monotonic=lambda: clock.now))

    def take(seconds):
        clock.now += seconds

    class Slow:
        def __init__(self, fixture):
            take(100)

        def work(self):
            take(100)

    run = one_run(lambda _, tools: [tools.work(), take(2)], {"backend": Slow, "user": lambda reply: take(100)})
    assert (run.crash, run.latency_ms) == (None, 2000)


@pytest.mark.parametrize(
    ("case", "backend", "problem"),
    [
        (CASE, None, "cases.jsonl:1: `C1` expects a `state`, and there is no backend"),
        ({"state": {"refunds": []}}, "shop:Shop", "cases.jsonl:1: `state` is outside `expected`"),
        ({"tools": {"refnud": {"description": "Pays."}}}, "shop:Shop", "did you mean `refnud`?"),
        ({"tools": {"refund": {"parameters": {"properties": {"id": {}}}}}}, "shop:Shop", "method does not take"),
        ({"tools": {"refund": {"parameters": {"properties": {"amount": {}}}}}}, "shop:Shop", "needs `order`"),
        ({}, "shop", "write it as MODULE:CLASS"),
        ({}, "agent:agent", "it is not a class"),
        ({}, "agent:Bare", "it must take the arguments (fixture)"),
    ],
)
def test_a_mistake_is_refused_before_any_run(case, backend, problem):
    case_set(case)
    module(SHOP, "shop.py")
    module("def agent(request, tools): return 'Hello.'\nclass Bare: ...")
    done = run_command("--agent", "agent:agent", *(["--backend", backend] if backend else []))
    assert (done.returncode, problem in done.stderr) == (2, True), done.stderr


def test_an_sdk_can_hand_a_model_the_result_or_the_error(shop):
    def agent(request, tools):
        return [get_type_hints(tools.refund), tools.refund.as_text("O-1"), tools.refund.as_text(order="O-2")]

    run = one_run(agent, {"backend": shop}, **CASE)
    assert json.loads(run.events[-1].text) == [{}, '[["O-1",5]]', "Error: there is no order O-2"]


def test_the_state_is_redacted_with_the_rest(shop):
    fixture = {"orders": [], "owner": {"email": "ada.byron@mail.test", "notes": "owes us"}}
    one_run(trying(), {"backend": shop, "out": "runs.jsonl"}, fixture=fixture)
    assert cli("redact", "runs.jsonl", "--drop", "notes", "-o", "safe.jsonl").returncode == 0
    [run] = remit.read("safe.jsonl")
    assert list(run.state["owner"]) == ["email"] and "ada.byron" not in run.state["owner"]["email"]


def test_the_manuals_case_user_and_backend_work_together():
    write("set/cases.yaml", blocks("docs/replay.md", "yaml")[0])
    module("\n".join(blocks("docs/replay.md", "python")[:-1]), "world.py")
    module("""
        def agent(request, tools):
            if request == "Yes.":
                return tools.issue_refund(request.history[2]["content"], 120)
            return "Shall I refund it?" if request.history else "Which order?"
    """)
    for user in (None, "world:user"):
        runs = replay.run("set", "agent:agent", user=user, backend="world:Shop")
        assert remit.check(runs, cases="set", only=["answer"]).passed
    options = [
        "--remit-cases=set",
        "--remit-agent=agent:agent",
        "--remit-backend=world:Shop",
        "--remit-user=world:user",
    ]
    done = subprocess.run([sys.executable, "-m", "pytest", *options], capture_output=True, text=True)
    assert "1 passed" in done.stdout, done.stdout


def test_a_method_cannot_take_the_place_of_the_corpus(shop):
    corpus()
    with pytest.raises(remit.InputError, match="--search-tool"):
        one_run(trying(), {"backend": shop, "search_tool": "refund"})
