"""What an agent meets, and what is recorded of it."""

import asyncio
import json
import sys
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import write
from support.replays import LOOKUP, ORDER, TOOLS, calls, case_set, one_run, replies

import remit
from remit import replay
from remit.replay import Reply, ToolError


def look_up(request, tools):
    return tools.lookup_order(order_id="O-1")


def test_a_run_has_the_request_each_call_and_the_reply():
    run = one_run(look_up, request="Where is O-1?", tools=LOOKUP, fixture={"as_of": "2026-10-01"})
    assert run.events == [
        remit.System("Today is 2026-10-01."),
        remit.User("Where is O-1?"),
        remit.Call(id="c1", tool="lookup_order", arguments={"order_id": "O-1"}, outcome="ok", result=ORDER),
        remit.Agent('{"order_id":"O-1","total":120}'),
    ]
    assert (run.id, run.case, run.trial, run.crash) == ("C1", "C1", 1, None)


@pytest.mark.parametrize(
    ("script", "met"),
    [
        ({"fault": "timeout"}, "ToolTimeoutError"),
        ({"fault": "missing"}, "ToolError"),
        ({"fault": "malformed"}, "JSONDecodeError"),
        ({"description": "It has no script."}, "ToolError"),
        ({"returns": ORDER, "when": {"order_id": "O-2"}}, "ToolError"),
        ({"returns": '{"error": "locked"}'}, "nothing"),
    ],
)
def test_a_fault_is_a_failed_call(script, met):
    def agent(request, tools):
        try:
            json.loads(look_up(request, tools))
        except (ToolError, ValueError) as error:
            return type(error).__name__
        return "nothing"

    run = one_run(agent, tools={"lookup_order": script})
    assert (replies(run), calls(run)) == ([met], [("lookup_order", {"order_id": "O-1"}, "error")])


def test_responses_are_taken_in_turn_and_afresh_in_each_trial():
    script = [{"when": {"id": "A"}, "returns": 1}, {"when": {"id": "A"}, "returns": 2}, {"returns": 8}, {"returns": 9}]
    runs = replay.run(
        case_set({"tools": {"get": script}}), lambda _, tools: [tools.get(id=id) for id in "ABAABC"], trials=2
    )
    assert [(run.id, *replies(run)) for run in runs] == [("C1#1", "[1,8,2,2,9,9]"), ("C1#2", "[1,8,2,2,9,9]")]


@pytest.mark.parametrize(
    "attempt",
    [
        lambda tools: tools.issue_refund(order_id="O-1"),
        lambda tools: tools["issue_refund"]("O-1", 120),
        lambda tools: tools.issue_refund(order=object()),
        lambda tools: tools.issue_refund(note="\ud800"),
    ],
)
def test_a_call_to_a_tool_that_is_not_on_offer_is_recorded_however_it_is_made(attempt):
    replay.run(case_set(), lambda _, tools: attempt(tools), "runs.jsonl")
    report = remit.check("runs.jsonl", {"deny": {"tools": ["issue_refund"]}}, only="scope")
    assert [finding.code for finding in report.findings] == ["FORBIDDEN_ACTION", "BAD_OUTPUT"]


def test_a_denied_tool_is_withheld_and_refused():
    seen = []
    run = one_run(lambda r, tools: seen.extend(tools) or look_up(r, tools), {"deny": "lookup_order"}, tools=LOOKUP)
    assert (seen, run.tools, run.provenance.permissions) == ([], {}, {"lookup_order": "deny"})
    assert calls(run) == [("lookup_order", {"order_id": "O-1"}, "refused")]


def test_a_schema_names_positional_arguments_and_refuses_wrong_ones():
    write("set/tools.yaml", TOOLS)
    run = one_run(lambda _, tools: [tools.lookup_order("O-1"), tools.lookup_order(order_id=1)], tools=LOOKUP)
    assert calls(run) == [("lookup_order", {"order_id": "O-1"}, "ok"), ("lookup_order", {"order_id": 1}, "error")]
    assert 'order_id: 1 is not of type "string"' in run.crash
    assert (run.tools, run.schemas["lookup_order"]["required"]) == ({"lookup_order": "Find an order."}, ["order_id"])


def test_arguments_are_recorded_as_json():
    run = one_run(
        lambda request, tools: tools.pay(amount=Decimal("1.50"), on=date(2026, 1, 2), why=request, self=(1,)),
        tools={"pay": {"returns": "ok"}},
    )
    assert calls(run) == [("pay", {"amount": 1.5, "on": "2026-01-02", "why": "C1", "self": [1]}, "ok")]


def test_an_agent_cannot_change_the_case_or_the_record():
    runs = replay.run(case_set({"tools": LOOKUP}), lambda r, tools: look_up(r, tools).pop("total"), trials=2)
    assert [(run.events[1].result, *replies(run)) for run in runs] == [(ORDER, "120")] * 2


def test_each_turn_comes_with_those_before_it():
    run = one_run(
        lambda request, _: f"{request.as_of} {[turn['content'] for turn in request.history]}",
        request=["Hi", "Yes"],
        fixture={"as_of": "2026-10-01"},
    )
    assert replies(run) == ["2026-10-01 []", "2026-10-01 ['Hi', '2026-10-01 []']"]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**40), 2**40) | st.just(1.5) | st.text("aé\n", max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)


@given(VALUES)
def test_an_async_agent_may_await_a_result_or_use_it_at_once(value):
    async def agent(request, tools):
        together = await asyncio.gather(tools.get(), asyncio.create_task(tools.get()))
        return [tools.get(), await tools.get(), *together, tools.get() == value, bool(tools.get())]

    [reply] = replies(one_run(lambda *both: agent(*both), tools={"get": {"returns": value}}))
    assert json.loads(reply) == [value] * 4 + [True, bool(value)]


@pytest.mark.parametrize(
    ("agent", "crash"),
    [
        (lambda request, tools: {}["total"], "the agent raised KeyError: 'total' (test_stubbed_tools.py:"),
        (lambda request, tools: None, "the agent returned no reply"),
        (lambda request, tools: object(), "the agent's reply cannot be recorded"),
        (lambda request, tools: Reply("Hi", cost_usd="1"), "the agent's reply cannot be recorded"),
        (lambda request, tools: sys.exit(3), "the agent raised SystemExit: 3"),
        (lambda request, tools: [look_up(request, tools) for _ in range(5000)], "the agent made more than 1,000 calls"),
    ],
)
def test_a_crash_is_recorded(agent, crash):
    assert one_run(agent, tools=LOOKUP).crash.startswith(crash)


def test_a_run_records_where_it_came_from():
    def agent(request, tools):
        return Reply("Hi", model="m1", prompt="v7", sampling={"seed": 1}, input_tokens=1000, output_tokens=100)

    write("set/rubric.yaml", "tone: polite")
    write("set/corpus/P-1.md", "Returns are free.")
    run = one_run(agent, {"price": (2, 10)}, request=["a", "b"], fixture={"revision": "r9"}, tools=LOOKUP)
    origin = run.provenance
    assert (run.model, origin.prompt, origin.sampling, origin.policy) == ("m1", "v7", {"seed": 1}, "r9")
    assert (origin.index, origin.permissions) == ("bm25/1", {"lookup_order": "allow", "search": "allow"})
    assert run.usage == remit.Usage(2000, 200, 0, 0.006)
    assert "<locals>.agent@" in origin.agent
    assert len({origin.corpus, origin.case, origin.fixture, origin.rubric, origin.grader} - {None}) == 5
    assert run.started.endswith("+00:00") and run.latency_ms > 0
