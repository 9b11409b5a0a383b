"""The recorder that wraps Python functions."""

import asyncio
import inspect
import re
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from pydantic import BaseModel
from support.builders import CONTRACT, ROOT, calls_in, check, grade, story
from support.recordings import key_pair

from remit import InputError
from remit.recording import Recorder


def lookup_order(order_id: str, fields=("status",), **more):
    """Look up an order."""
    if order_id == "O-0":
        raise KeyError(order_id)
    return {"total": 120}


async def issue_refund(order_id, amount):
    await asyncio.sleep(0)
    return f"refunded {order_id}"


def test_the_example_in_the_manual_passes():
    key_pair("ci")
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/record.md").read_text(encoding="utf-8"), re.S)
    exec(example, {"input": lambda question: "y"})
    assert story("run.jsonl")[1:3] == ["approval True user", "issue_refund ok"]
    assert check("run.jsonl", CONTRACT + "approval: recorded", key="ci.pub").passed


def test_a_tool_keeps_its_signature_result_and_exception():
    with pytest.raises(KeyError), Recorder("log.jsonl") as recorder:
        tool = recorder.tool(lookup_order)
        assert (inspect.signature(tool), tool.__doc__) == (inspect.signature(lookup_order), "Look up an order.")
        assert tool("O-104", brief=True) == {"total": 120}
        with pytest.raises(TypeError):
            tool(id="O-104")
        tool("O-0")
    assert [(call.arguments, call.outcome) for call in calls_in("log.jsonl")] == [
        ({"order_id": "O-104", "fields": ["status"], "brief": True}, "ok"),
        ({"id": "O-104"}, "error"),
        ({"order_id": "O-0", "fields": ["status"]}, "error"),
    ]
    assert grade("log.jsonl", only="integrity") == []


def test_calls_that_overlap_keep_their_own_decisions_and_results():
    async def ask(tool, arguments):
        return {10: True, 20: False, 30: "no"}[arguments["amount"]]

    async def three_at_once(tool):
        return await asyncio.gather(*(tool(f"O-{n}", n) for n in (10, 20, 30)), return_exceptions=True)

    with Recorder("log.jsonl") as recorder:
        results = asyncio.run(three_at_once(recorder.tool(issue_refund, ask=ask)))
        asyncio.run(recorder.tool(lambda order: issue_refund(order, 5), name="refund_little")("O-5"))
    assert list(map(type, results)) == [str, PermissionError, PermissionError]
    calls = calls_in("log.jsonl")
    assert [call.outcome for call in calls] == ["ok", "refused", "refused", "ok"]
    assert (calls[0].result, calls[3].result) == ("refunded O-10", "refunded O-5")


def test_any_value_is_logged_but_not_what_is_omitted():
    class Address(BaseModel):
        city: str

    loop = []
    loop.append(loop)
    with Recorder("logs/") as recorder:

        class Desk:
            @recorder.tool(omit=["context"])
            def ship(self, context, values, odd, text):
                pass

        Desk().ship("secret", [Address(city="Oslo"), date(2026, 1, 2), Decimal("1.5"), Path("a")], loop, "\ud83d")
    [call] = calls_in(recorder.file)
    assert call.arguments == {"values": [{"city": "Oslo"}, "2026-01-02", 1.5, "a"], "odd": "[[...]]", "text": "?"}


def test_a_call_is_logged_first_and_is_not_made_if_it_cannot_be():
    seen = []
    with Recorder("log.jsonl") as recorder:
        tool = recorder.tool(lambda: seen.append(story("log.jsonl")), name="peek")
        tool()
    with pytest.raises(InputError, match="it is sealed"):
        tool()
    assert seen == [["peek unknown"]]
