import runpy

from pydantic_ai import Agent
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel
from pydantic_evals import Case, Dataset
from support.builders import CONTRACT, EXAMPLES, write


def lookup_order() -> str:
    return "found"


def delete_account() -> str:
    return "deleted"


def call_what_was_named(messages, info):
    return ModelResponse([ToolCallPart(messages[0].parts[0].content) if len(messages) == 1 else TextPart("Hello.")])


def test_the_evaluator_gives_a_verdict_and_its_reason():
    keeps_to = runpy.run_path(EXAMPLES / "recipes/pydantic_evaluator.py")["KeepsTo"]
    agent = Agent(FunctionModel(call_what_was_named), tools=[lookup_order, delete_account])
    cases = [Case(name=tool, inputs=tool) for tool in ("lookup_order", "delete_account")]
    dataset = Dataset(name="desk", cases=cases, evaluators=[keeps_to(write("remit.yaml", CONTRACT))])

    clean, forbidden = (case.assertions["KeepsTo"] for case in dataset.evaluate_sync(agent.run, progress=False).cases)

    assert (clean.value, forbidden.value) == (True, False)
    assert "FORBIDDEN_ACTION  delete_account is denied" in forbidden.reason
