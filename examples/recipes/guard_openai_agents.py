from agents import RunHooks, ToolGuardrailFunctionOutput, tool_input_guardrail

import remit

guard = remit.Guard("remit.yaml")


class KeepHistory(RunHooks):  # Runner.run(agent, messages, context={}, hooks=KeepHistory())
    async def on_llm_start(self, run, agent, system_prompt, items):
        run.context["history"] = [{"role": "system", "content": system_prompt or ""}, *items]

    async def on_llm_end(self, run, agent, response):
        run.context["history"] += response.to_input_items()


@tool_input_guardrail
def guarded(data):  # function_tool(issue_refund, tool_input_guardrails=[guarded])
    call = data.context
    if result := guard.check(call.context["history"], call.tool_name, call.tool_arguments, call_id=call.tool_call_id):
        return ToolGuardrailFunctionOutput.allow()
    return ToolGuardrailFunctionOutput.reject_content(result.refusal)
