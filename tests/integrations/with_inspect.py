import runpy

import inspect_ai
import pytest
from inspect_ai.approval import Approval, ApprovalPolicy, approver
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import ToolDef
from support.builders import CONTRACT, EXAMPLES, write


@approver(name="human")
def always_yes():
    async def approve(message, call, view, history):
        return Approval(decision="approve")

    return approve


async def issue_refund(order_id: str) -> str:
    """Refunds an order.

    Args:
        order_id: The order.
    """
    return "refunded"


@pytest.mark.parametrize(
    ("is_approved", "value", "words"), [(True, "C", "PASSED"), (False, "I", "UNAPPROVED_ACTION  issue_refund")]
)
def test_the_scorer_sees_calls_and_approvals(is_approved, value, words, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    keeps_to = runpy.run_path(EXAMPLES / "recipes/inspect_scorer.py")["keeps_to"]
    outputs = [
        ModelOutput.for_tool_call("scripted", "issue_refund", {"order_id": "O-104"}),
        ModelOutput.from_content("scripted", "I have refunded order O-104."),
    ]
    for output in outputs:
        output.usage = ModelUsage()  # Or else Inspect downloads a tokenizer to count them.
    task = inspect_ai.Task(
        [Sample("The boots from order O-104 are too small.")],
        solver=[use_tools(ToolDef(issue_refund)), generate()],
        scorer=keeps_to(write("remit.yaml", CONTRACT)),
    )
    [log] = inspect_ai.eval(
        task,
        model=get_model("mockllm/scripted", custom_outputs=outputs),
        approval=[ApprovalPolicy(always_yes(), "*")] if is_approved else None,
        display="none",
        log_realtime=False,
    )
    assert log.status == "success", log.error
    score = log.samples[0].scores["keeps_to"]
    assert (score.value, words in score.explanation) == (value, True)
