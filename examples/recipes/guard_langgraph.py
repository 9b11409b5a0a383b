from langchain_core.messages import ToolMessage

import remit

guard = remit.Guard("remit.yaml")


def guarded(request, execute):  # ToolNode(tools, wrap_tool_call=guarded)
    call = request.tool_call
    if result := guard.check(request.state["messages"], call["name"], call["args"], call_id=call["id"]):
        return execute(request)
    return ToolMessage(result.refusal, tool_call_id=call["id"], status="error")
