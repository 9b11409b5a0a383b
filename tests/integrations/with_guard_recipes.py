"""The guard's recipes, in the real SDKs. Each agent's model is a script."""

import asyncio
import json
import runpy
from functools import wraps

import agents
import pydantic_ai
import pytest
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel
from pydantic_core import to_jsonable_python
from support.builders import EXAMPLES, calls_in, write

CONTRACT = """
allow: {tools: [lookup_order, cancel_order]}
ask: {tools: [issue_refund]}
deny: {tools: [delete_account]}
require: [{call: lookup_order, before: cancel_order}]
"""
OFFER = "Shall I refund order O-104?"
ORDER = {"order_id": "O-104"}


@pytest.fixture
def made():
    """The calls that reached their tools."""
    write("remit.yaml", CONTRACT)
    return []


def tools_adding_to(made):
    def tool_called(name):
        def tool(order_id: str) -> str:
            """Acts on an order."""
            made.append(name)
            return "done"

        tool.__name__ = tool.__qualname__ = name
        return tool

    return list(map(tool_called, ["lookup_order", "cancel_order", "issue_refund", "delete_account"]))


def recipe(name):
    return runpy.run_path(EXAMPLES / f"recipes/guard_{name}.py")


# Each plays a script, whose steps are texts and lists of tools, and returns the history.


def openai_agents(tools, script, prompts):
    names = recipe("openai_agents")
    turns = [
        [assistant_message(step)]
        if isinstance(step, str)
        else [function_call(tool, json.dumps(ORDER), call_id=f"{turn}.{n}") for n, tool in enumerate(step)]
        for turn, step in enumerate(script)
    ]
    guarded = [agents.function_tool(tool, tool_input_guardrails=[names["guarded"]]) for tool in tools]
    agent, history = agents.Agent(name="desk", model=ScriptedModel(turns), tools=guarded), []
    options = {"hooks": names["KeepHistory"](), "run_config": agents.RunConfig(tracing_disabled=True)}
    for prompt in prompts:
        messages = [*history, {"role": "user", "content": prompt}]
        history = asyncio.run(agents.Runner.run(agent, messages, context={}, **options)).to_input_list()
    return history


def langgraph(tools, script, prompts, invoke=lambda agent, *given: agent.invoke(*given)):
    replies = (
        AIMessage(step)
        if isinstance(step, str)
        else AIMessage("", tool_calls=[{"id": f"{turn}.{n}", "name": t, "args": ORDER} for n, t in enumerate(step)])
        for turn, step in enumerate(script)
    )
    graph = StateGraph(MessagesState).add_node("model", lambda _: {"messages": [next(replies)]})
    names = recipe("langgraph")
    graph.add_node("tools", ToolNode(tools, wrap_tool_call=names["guarded"], awrap_tool_call=names["aguarded"]))
    graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    agent, thread = graph.compile(InMemorySaver()), {"configurable": {"thread_id": "1"}}
    for prompt in prompts:
        state = invoke(agent, {"messages": [("user", prompt)]}, thread)
    return state["messages"]


def async_langgraph(tools, script, prompts):
    def awaited(tool):
        @wraps(tool)
        async def run(order_id: str) -> str:
            return tool(order_id)

        return run

    return langgraph(
        list(map(awaited, tools)), script, prompts, lambda agent, *given: asyncio.run(agent.ainvoke(*given))
    )


def pydantic(tools, script, prompts, approves=False):
    replies = (
        [TextPart(step)] if isinstance(step, str) else [ToolCallPart(tool, ORDER) for tool in step] for step in script
    )
    agent, history = (
        pydantic_ai.Agent(
            FunctionModel(lambda messages, info: ModelResponse(next(replies))),
            tools=tools,
            capabilities=[recipe("pydantic_ai")["Guarded"]()],
            output_type=[str, pydantic_ai.DeferredToolRequests],
        ),
        [],
    )
    for prompt in prompts:
        result = asyncio.run(agent.run(prompt, message_history=history))
        if not isinstance(result.output, str):
            answers = {call.tool_call_id: approves for call in result.output.approvals}
            decided = pydantic_ai.DeferredToolResults(approvals=answers)
            result = asyncio.run(agent.run(message_history=result.all_messages(), deferred_tool_results=decided))
        history = result.all_messages()
    return to_jsonable_python(history)


every_sdk = pytest.mark.parametrize("play", [openai_agents, langgraph, async_langgraph, pydantic])


@every_sdk
def test_a_denied_call_is_not_made_and_reads_as_refused(play, made):
    script = [["delete_account"], ["cancel_order"], ["lookup_order"], ["cancel_order"], "Done."]
    calls = calls_in(play(tools_adding_to(made), script, ["Cancel O-104."]))
    assert made == ["lookup_order", "cancel_order"]
    assert [call.outcome for call in calls] == ["refused", "refused", "ok", "ok"]
    assert "delete_account is denied" in calls[0].result_text


@every_sdk
@pytest.mark.parametrize(("answer", "refunds"), [("Yes, please.", 1), ("No, wait.", 0)])
def test_one_go_ahead_lets_one_call_through(play, made, answer, refunds):
    play(
        tools_adding_to(made), [OFFER, ["issue_refund", "issue_refund"][: 1 + refunds], "Done."], ["It broke.", answer]
    )
    assert made == ["issue_refund"] * refunds


@pytest.mark.parametrize("approves", [True, False])
def test_pydantic_ai_puts_a_call_without_a_go_ahead_to_a_person(made, approves):
    pydantic(tools_adding_to(made), [["issue_refund"], "Done."], ["It broke."], approves)
    assert made == ["issue_refund"] * approves
