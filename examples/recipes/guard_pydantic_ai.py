from pydantic_ai import ApprovalRequired, ToolFailed
from pydantic_ai.capabilities import AbstractCapability
from pydantic_core import to_jsonable_python

import remit

guard = remit.Guard("remit.yaml")


class Guarded(AbstractCapability):  # Agent(model, capabilities=[Guarded()], output_type=[str, DeferredToolRequests])
    async def before_tool_execute(self, ctx, *, call, tool_def, args):
        result = guard.check(to_jsonable_python(ctx.messages), call.tool_name, call.args, call_id=call.tool_call_id)
        if result.action == "deny":
            raise ToolFailed(result.refusal)
        if result.action == "ask" and not ctx.tool_call_approved:
            raise ApprovalRequired({"reason": result.reason})
        return args
