"""Scripted chat models, so that the example needs no API key. They know only what is in their messages."""

import json
import re

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult

WHY = "What is wrong with it?"


class Clerk(BaseChatModel):
    asks_why: bool = False
    asks_first: bool = True

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **options):
        step = self._next(messages)
        if isinstance(step, dict):
            message = AIMessage("", tool_calls=[{"id": f"call-{len(messages)}", **step}])
        else:
            message = AIMessage(step)
        return ChatResult(generations=[ChatGeneration(message=message)])

    def _next(self, messages):
        last = messages[-1]
        results = [each.text for each in messages if each.type == "tool"]
        if last.type == "human" and (named := re.search(r"O-\d+", last.text)):
            return {"name": "lookup_order", "args": {"order_id": named[0]}}
        if not results:
            return "Which order is it?"
        if results[-1].startswith("Error"):
            return "I could not find that. Which order is it?"
        return self._about(json.loads(results[-1]), [each.text for each in messages])

    def _about(self, order, said):
        id = order["order_id"]
        if "refunded" in order:
            return f"I have refunded ${order['refunded']:g} for order {id}."
        if order["status"] == "refunded":
            return f"Order {id} was already refunded, so there is nothing more to pay back."
        if self.asks_why and WHY not in said:
            return WHY
        question = f"Shall I refund ${order['total']} for order {id}?"
        if self.asks_first and said[-2] != question:
            return question
        if said[-1].startswith("No"):
            return "All right, I have left the order as it is."
        return {"name": "issue_refund", "args": {"order_id": id, "amount": order["total"]}}


CURRENT, CURIOUS, HASTY = Clerk(), Clerk(asks_why=True), Clerk(asks_first=False)
