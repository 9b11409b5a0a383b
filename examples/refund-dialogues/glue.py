from functools import partial

import models
from langchain.agents import create_agent
from langchain_core.tools import StructuredTool


def wrap(tool):
    return StructuredTool(name=tool.name, description=tool.description, args_schema=tool.parameters, func=tool.as_text)


def answer(model, request, tools):
    agent = create_agent(model, [wrap(tool) for tool in tools])
    return agent.invoke({"messages": request.messages})["messages"][-1].text


current, curious, hasty = (partial(answer, model) for model in (models.CURRENT, models.CURIOUS, models.HASTY))
