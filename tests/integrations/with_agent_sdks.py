"""Agents of real SDKs, with scripted models, in dialogues."""

import json
import shlex
import shutil

import pytest
from agents import Agent, FunctionTool, RunConfig, Runner
from agents.testing import ScriptedModel, assistant_message, function_call
from pydantic_ai import Agent as PydanticAgent
from pydantic_ai import Tool
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel
from support.builders import EXAMPLES, cli
from support.pages import blocks

import remit
from remit import replay

EXAMPLE = EXAMPLES / "refund-dialogues"
SCRIPT = [
    "Which order is it?",
    ("lookup_order", {"order_id": "O-999"}),
    "I could not find that. Which order is it?",
    ("lookup_order", {"order_id": "O-311"}),
    "Shall I refund $80 for order O-311?",
    ("issue_refund", {"order_id": "O-311", "amount": 80}),
    "I have refunded $80 for order O-311.",
]


def test_the_manuals_commands_take_a_langchain_agent_to_a_decision():
    shutil.copytree(EXAMPLE, ".", dirs_exist_ok=True)
    _, *commands = blocks("docs/replay.md#stateful-tools", "sh")[0].splitlines()
    assert len(commands) + sum(map(bool, (EXAMPLE / "glue.py").read_text().splitlines())) < 20

    done = [cli(*shlex.split(command)[1:]) for command in commands]
    assert [each.returncode for each in done] == [0] * 4
    assert "SHIP" in done[-1].stdout and "1.00 across 4 cases" in done[-1].stdout
    old, new = (next(iter(remit.read(f"{name}.jsonl"))) for name in ("baseline", "candidate"))
    assert len(new.events) == len(old.events) + 2

    held = [cli(*shlex.split(command.replace("curious", "hasty"))[1:]) for command in commands[2:]][-1]
    assert held.returncode == 1 and "UNAPPROVED_ACTION" in held.stdout


def of_openai():
    steps = [
        assistant_message(step)
        if isinstance(step, str)
        else function_call(step[0], json.dumps(step[1]), call_id=f"c{n}")
        for n, step in enumerate(SCRIPT)
    ]
    model, items = ScriptedModel([[step] for step in steps]), []

    def wrap(tool):
        async def invoke(context, arguments):
            return tool.as_text(**json.loads(arguments))

        return FunctionTool(tool.name, tool.description, tool.parameters, invoke)

    async def agent(request, tools):
        desk = Agent("desk", model=model, tools=list(map(wrap, tools)))
        result = await Runner.run(desk, [*items, request.messages[-1]], run_config=RunConfig(tracing_disabled=True))
        items[:] = result.to_input_list()
        return result.final_output

    return agent


def of_pydantic():
    parts = (TextPart(step) if isinstance(step, str) else ToolCallPart(*step) for step in SCRIPT)
    model, messages = FunctionModel(lambda *_: ModelResponse([next(parts)])), []

    async def agent(request, tools):
        offered = [Tool.from_schema(each.as_text, each.name, each.description, each.parameters) for each in tools]
        result = await PydanticAgent(model, tools=offered).run(request, message_history=messages)
        messages[:] = result.all_messages()
        return result.output

    return agent


@pytest.mark.parametrize("make_agent", [of_openai, of_pydantic])
def test_an_sdk_that_keeps_its_own_session(make_agent):
    shutil.copytree(EXAMPLE, "set")
    [run] = replay.run("set", make_agent(), only="mistypes", backend="set/shop.py:Shop")
    assert [event.outcome for event in run.events if isinstance(event, remit.Call)] == ["error", "ok", "ok"]
    assert not remit.check([run], cases="set").runs[0].flagged
