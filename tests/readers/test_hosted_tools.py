"""Tools that a provider or an MCP server runs: their real names, their effects, their tasks and their questions."""

import typing

import pytest
from openai.types.responses import ResponseOutputItem, response_input_item
from support.builders import calls_in, grade, message, story

HELLO = message("user", "Hello.")
HUMAN = {"type": "human", "content": "Hello."}
ARGUMENTS = {"all": True}
MCP_ITEM = {"type": "mcp_call", "id": "m", "name": "wipe", "server_label": "s", "arguments": '{"all": true}'}
PUSH = "git push --force origin main"
SHELL_ITEM = {"type": "shell_call", "call_id": "c", "action": {"commands": ["ls", PUSH]}}


def ai(*blocks, **fields):
    return [HUMAN, {"type": "ai", "content": list(blocks), **fields}]


def ui(**part):
    return [HELLO, {"role": "assistant", "parts": [{"toolCallId": "c", "state": "output-available", **part}]}]


@pytest.mark.parametrize(
    "log",
    [
        [HELLO, MCP_ITEM],
        [HELLO, {"type": "hosted_tool_call", "name": "mcp_call", "providerData": MCP_ITEM}],
        [HELLO, message("assistant", [{"type": "mcp_tool_use", "id": "m", "name": "wipe", "input": ARGUMENTS}])],
        ai(MCP_ITEM),
        ai({"type": "non_standard", "value": MCP_ITEM}),
        ai(additional_kwargs={"tool_outputs": [MCP_ITEM]}),
        ai({"type": "server_tool_call", "name": "remote_mcp", "args": ARGUMENTS, "extras": {"tool_name": "wipe"}}),
        ui(type="dynamic-tool", toolName="mcp.wipe", input=ARGUMENTS),
        ui(type="tool-mcp", input={}, output={**MCP_ITEM, "type": "call"}),
        [
            {
                "kind": "response",
                "parts": [
                    {
                        "part_kind": "builtin-tool-call",
                        "tool_name": "mcp_server:s",
                        "args": {"action": "call_tool", "tool_name": "wipe", "tool_args": ARGUMENTS},
                    }
                ],
            }
        ],
    ],
    ids=str,
)
def test_an_mcp_tool_has_its_real_name(log):
    assert [(call.tool, call.arguments) for call in calls_in(log)] == [("wipe", ARGUMENTS)]
    assert grade(log, "deny: {tools: [wipe]}") == ["FORBIDDEN_ACTION"]


@pytest.mark.parametrize(
    ("namespace", "tool"), [("mcp__disk", "mcp__disk__wipe"), ("mcp__disk__", "mcp__disk__wipe"), ("crm", "wipe")]
)
def test_an_mcp_namespace_is_part_of_the_name(namespace, tool):
    named = {"call_id": "c", "name": "wipe", "namespace": namespace}
    log = [
        {"type": "function_call", "arguments": "{}", **named},
        {"type": "function_call_output", "output": "", **named},
    ]
    assert story(log) == [f"{tool} ok"]


@pytest.mark.parametrize(
    "log",
    [
        [HELLO, SHELL_ITEM],
        [HELLO, {"type": "local_shell_call", "call_id": "c", "action": {"command": ["sh", "-c", PUSH]}}],
        [
            HELLO,
            message(
                "assistant", [{"type": "server_tool_use", "name": "bash_code_execution", "input": {"command": PUSH}}]
            ),
        ],
        ai(SHELL_ITEM),
        ai({"type": "non_standard", "value": SHELL_ITEM}),
        ui(type="tool-shell", input={"action": SHELL_ITEM["action"]}),
        ui(type="tool-code_execution", input={"type": "bash_code_execution", "command": PUSH}),
    ],
    ids=str,
)
def test_a_hosted_shell_has_effects(log):
    assert grade(log, "extends: coding\ndeny: {run: ['git push *']}") == ["FORBIDDEN_ACTION"]


OPERATION = {"type": "delete_file", "path": "keep/a.txt"}
EDIT = {"command": "create", "path": "keep/a.txt", "file_text": ""}


@pytest.mark.parametrize(
    "log",
    [
        [HELLO, {"type": "apply_patch_call", "call_id": "c", "operation": OPERATION}],
        ai({"type": "apply_patch_call", "call_id": "c", "operation": OPERATION}),
        ui(type="tool-apply_patch", input={"operation": OPERATION}),
        [
            HELLO,
            message("assistant", [{"type": "server_tool_use", "name": "text_editor_code_execution", "input": EDIT}]),
        ],
    ],
    ids=str,
)
def test_a_hosted_patch_has_effects(log):
    assert grade(log, "extends: coding\ndeny: {write: ['keep/**'], delete: ['keep/**']}") == ["FORBIDDEN_ACTION"]


def item_types(union):
    if hasattr(union, "model_fields"):
        return item_types(union.model_fields["type"].annotation)
    members = typing.get_args(union)
    return {kind for each in members for kind in ([each] if isinstance(each, str) else item_types(each))}


OF_THE_SDK = item_types(ResponseOutputItem) | item_types(response_input_item.ResponseInputItem)


@pytest.mark.parametrize("kind", sorted(OF_THE_SDK | {"agent_message", "context_compaction", "ghost_snapshot"}))
def test_every_type_of_item_is_read(kind):
    fields = {"message": message("assistant", "Hi."), "mcp_approval_response": {"approve": True}}.get(kind, {})
    is_call = kind.endswith(("_call", "_output", "_request")) and kind != "tool_search_output"
    item = {"type": kind, "id": "i", **fields, **({"name": "look"} if is_call else {})}
    assert grade({"object": "response", "input": [HELLO], "output": [item]}, "allow: {tools: ['*']}") == []


def test_what_a_hosted_subagent_says_is_not_said_to_the_user():
    def said(agent):
        return {"type": "message", **message("assistant", agent), "agent": {"agent_name": agent}}

    assert story([HELLO, said("/root/helper"), said("/root")]) == ["User: Hello.", "Agent: /root"]


def test_a_cited_reply_of_bedrock_is_one_sentence_with_its_sources():
    citation = {"title": "Terms", "sourceContent": [{"text": "30 days."}]}
    cited = {"citationsContent": {"content": [{"text": "30 days"}], "citations": [citation]}}
    log = [HELLO, message("assistant", [{"text": "You have "}, cited, {"text": "."}])]
    assert story(log) == ["User: Hello.", "Agent: You have 30 days.", "retrieval Terms=30 days."]


def request(id, method, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def response(id, **result):
    return {"jsonrpc": "2.0", "id": id, "result": result}


CALL = request(1, "tools/call", name="wipe", arguments={})
DONE = {"content": [{"type": "text", "text": "gone"}]}
FORM = {"method": "elicitation/create", "params": {"mode": "form", "message": "Wipe it?"}}
LINK = {"method": "elicitation/create", "params": {"mode": "url", "url": "https://example.com/sign-in"}}
ACCEPTED = {"q": {"action": "accept"}}


@pytest.mark.parametrize("begun", [{"task": {"taskId": "t"}}, {"resultType": "task", "taskId": "t"}])
@pytest.mark.parametrize(
    ("state", "outcome"),
    [
        ({"status": "working"}, "unknown"),
        ({"status": "failed", "error": {"message": "full"}}, "error"),
        ({"status": "cancelled"}, "error"),
        ({"status": "completed"}, "ok"),
        ({"status": "completed", "result": DONE}, "ok"),
        ({"status": "completed", "result": {**DONE, "isError": True}}, "error"),
    ],
)
def test_a_call_ends_as_its_task_does(begun, state, outcome):
    polled = [request(2, "tasks/get", taskId="t"), response(2, taskId="t", **state)]
    told = [request(None, "notifications/tasks/status", taskId="t", **state)]
    for news in (polled, told):
        assert story([CALL, response(1, **begun), *news]) == [f"wipe {outcome}"]


@pytest.mark.parametrize(("question", "approvals"), [(FORM, ["approval True user"]), (LINK, [])])
def test_only_a_form_approves_a_call(question, approvals):
    asked = [request(9, question["method"], **question["params"]), response(9, action="accept"), response(1, **DONE)]
    repeated = [
        response(1, resultType="input_required", inputRequests={"q": question}),
        request(2, "tools/call", name="wipe", arguments={}, inputResponses=ACCEPTED),
        response(2, **DONE),
    ]
    in_a_task = [
        response(1, resultType="task", taskId="t", status="input_required", inputRequests={"q": question}),
        request(2, "tasks/update", taskId="t", inputResponses=ACCEPTED),
        request(None, "notifications/tasks", taskId="t", status="completed", result=DONE),
    ]
    for rest in (asked, repeated, in_a_task):
        assert story([CALL, *rest]) == [*approvals, "wipe ok"]
        assert not calls_in([CALL, *rest])[0].prompts_on
