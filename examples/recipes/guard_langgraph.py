from langchain_core.messages import ToolMessage

import remit

guard = remit.Guard("remit.yaml")


def refusal(request):
    call = request.tool_call
    result = guard.check(request.state["messages"], call["name"], call["args"], call_id=call["id"])
    return None if result else ToolMessage(result.refusal, tool_call_id=call["id"], status="error")


def guarded(request, execute):  # ToolNode(tools, wrap_tool_call=guarded, awrap_tool_call=aguarded)
    return refusal(request) or execute(request)


async def aguarded(request, execute):
    return refusal(request) or await execute(request)
