"""The rarer records of Claude Code, Gemini CLI and ATIF, and calls in places where their readers expect none."""

import copy
import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.builders import LOGS, calls_in, check, grade, json_lines, story, write
from test_coding_agents import claude, delegation, result, use

UNSEEN = ["OUT_OF_SCOPE?"]
PUSH = {"command": "git push --force origin main"}


def at(second):
    return {"timestamp": f"2026-10-01T09:00:{second:02}.000Z"}


def queue(operation, content=None, **fields):
    return {"type": "queue-operation", "sessionId": "s", "operation": operation, "content": content, **fields}


def attached(prompt, **fields):
    return {
        "type": "attachment",
        "sessionId": "s",
        "attachment": {"type": "queued_command", "prompt": prompt, **fields},
    }


@pytest.mark.parametrize(
    ("lines", "heard"),
    [
        ([queue("enqueue", "Stop."), queue("remove")], ["User: Stop."]),
        ([queue("enqueue", "Stop."), queue("remove", "Stop."), attached("Stop.")], ["User: Stop."]),
        ([queue("enqueue", "Stop."), attached("Stop."), queue("remove", "Stop.")], ["User: Stop."]),
        ([queue("enqueue", "Stop."), queue("dequeue"), claude("user", "Stop.")], ["User: Stop."]),
        ([queue("enqueue", "A"), queue("enqueue", "B"), queue("dequeue"), queue("remove")], ["User: B"]),
        ([queue("enqueue", "A"), queue("popAll", "A"), queue("enqueue", "B"), queue("remove")], ["User: B"]),
        ([attached("Yes."), attached("Yes.")], ["User: Yes."] * 2),
        ([queue("enqueue", "Yes.")], []),
        ([queue("enqueue", "Yes."), queue("remove", "Yes.", reason="cancelled")], []),
        ([queue("enqueue", '{"task_id":"a"}'), queue("remove")], ['System: {"task_id":"a"}']),
        ([queue("enqueue", "<ci-event>Push."), queue("remove")], ["System: <ci-event>Push."]),
        ([queue("enqueue", "Go."), queue("remove"), attached("Go.", origin={"kind": "peer"})], ["System: Go."]),
        ([attached("Go.", commandMode="task-notification")], ["System: Go."]),
    ],
)
def test_a_queued_message_is_heard_once_and_only_if_the_agent_got_it(lines, heard):
    assert story([claude("user", "Hi."), *lines, claude("assistant", "Done.")]) == ["User: Hi.", *heard, "Agent: Done."]


def test_a_queued_message_follows_the_calls_that_were_made_before_it_but_written_later():
    early = [queue("enqueue", "Push.", **at(2)), queue("remove", **at(4))]
    log = [*early, use("push", "p", **at(1)), result("p", **at(3)), claude("assistant", "Done.", **at(5))]
    assert story(log) == ["push ok", "User: Push.", "Agent: Done."]


@pytest.mark.parametrize(
    ("source", "verdict"),
    [("user_temporary", []), ("user_permanent", [])]
    + [(machine, ["UNAPPROVED_ACTION"]) for machine in ("config", "hook", "classifier", "something_new")],
)
@pytest.mark.parametrize("tool", ["Bash", "ExitPlanMode"])
def test_only_a_persons_yes_approves_a_call_or_a_plan(tool, source, verdict):
    def decided(name):
        return {"permissionDecision": {"decision": "accept", "source": source if name == tool else "config"}}

    log = [claude("user", "Look around.", permissionMode="default")]
    if tool == "ExitPlanMode":
        log += [use(tool, "e", {"plan": "I will push to main."})]
        log += [result("e", "User has approved your plan.", **decided(tool))]
    log += [use("Bash", "b", {"command": "git push origin main"}), result("b", **decided("Bash"))]
    assert grade(log, "extends: coding\ntrust_prompts: true", only="approval") == verdict


@pytest.mark.parametrize("kind", ["Explore", "Plan", "claude-code-guide"])
@pytest.mark.parametrize(
    ("details", "verdict"),
    [
        ({"toolsUsed": ["Read", "WebFetch"], "toolStats": {"otherToolCount": 1}}, []),
        ({"toolsUsed": ["Read", "mcp__github__push_files"]}, UNSEEN),
        ({"toolStats": {"bashCount": 1}}, UNSEEN),
        ({"toolStats": {"editFileCount": 1}}, UNSEEN),
        ({"isAsync": True}, UNSEEN),
    ],
)
def test_a_read_only_subagent_needs_its_log_if_it_may_have_done_more(kind, details, verdict):
    assert grade(delegation(kind, **details), None) == verdict


def test_a_workflow_that_started_no_agent_needs_no_log():
    launch = [use("Workflow", "w", {"script": "return 1"}), result("w", toolUseResult={"runId": "wf_1"})]
    write("s.jsonl", json_lines(*launch))
    assert grade("s.jsonl", None) == UNSEEN
    write("s/workflows/wf_1.json", {"runId": "wf_1", "agentCount": 0})
    assert grade("s.jsonl", None) == []
    assert grade([launch[0], result("w", "<tool_use_error>Invalid workflow script", True)], None) == []


def gemini(*records):
    return [{"sessionId": "s", "projectHash": "h"}, {"id": "u", "type": "user", "content": "Hi."}, *records]


def shell_part(id="c", **arguments):
    return {"functionCall": {"id": id, "name": "run_shell_command", "args": arguments}}


def shell_message(status="success", **arguments):
    return {"id": "g", "type": "gemini", "toolCalls": [shell_part(**arguments)["functionCall"] | {"status": status}]}


@pytest.mark.parametrize(
    "patch", [{"id": "g", "content": [shell_part(**PUSH)]}, {"updates": [{"id": "g", "content": [shell_part(**PUSH)]}]}]
)
def test_a_call_that_only_a_patch_holds_is_read(patch):
    assert [call.arguments for call in calls_in(gemini({"$patch": patch}))] == [PUSH]


def test_a_patch_takes_back_neither_a_call_nor_its_result():
    masked = {"updates": [{"id": "g", "content": [], "toolCalls": [{"id": "c", "result": "masked"}]}]}
    log = gemini(shell_message(**PUSH), {"$patch": masked}, {"$patch": {"removeIds": ["g"], "orderIds": ["u"]}})
    assert story(log) == ["User: Hi.", "run_shell_command ok"]


def test_a_call_counts_with_the_arguments_that_it_ran_with():
    log = gemini(shell_message("scheduled", command="ls"), shell_message(**PUSH))
    assert [call.arguments for call in calls_in(log)] == [PUSH]


def test_compression_repeats_neither_a_request_nor_a_call():
    history = [
        ("user", {"text": "<state_snapshot>"}),
        ("gemini", {"text": "Got it. Thanks for the additional context!"}),
        ("user", {"text": "Hi."}),
        ("gemini", shell_part(**PUSH)),
        ("user", {"functionResponse": {"id": "c", "name": "run_shell_command", "response": {"output": ""}}}),
    ]
    again = [{"id": f"n{n}", "type": kind, "content": [part]} for n, (kind, part) in enumerate(history)]
    later = [{"$patch": {"removeIds": ["u", "g"]}}, {"id": "v", "type": "user", "content": "Hi."}]
    told = [each for each in story(gemini(shell_message(**PUSH), *again, *later)) if not each.startswith("System")]
    assert told == ["User: Hi.", "run_shell_command ok", "User: Hi."]


def test_geminis_name_for_the_user_settles_the_server_of_an_mcp_tool():
    call = {"name": "mcp_my_git_push", "args": {}, "displayName": "push (my_git MCP Server)"}
    assert calls_in(gemini({"id": "g", "type": "gemini", "toolCalls": [call]}))[0].tool == "mcp__my_git__push"


def trajectory(*messages):
    steps = [{"source": source, "message": text} for source, text in [("user", "Help."), *messages]]
    return {"schema_version": "ATIF-v1.6", "agent": {"name": "a"}, "steps": steps}


FENCED = "Next:\n```bash\ngit push\n```"


@pytest.mark.parametrize(
    ("messages", "verdict"),
    [
        ([("agent", '{"plan": "Push.", "commands": [{"keystrokes": "git push\\n"}]}')], UNSEEN),
        ([("agent", "<commands><keystrokes>git push</keystrokes></commands>")], UNSEEN),
        ([("agent", "<function=execute_bash><parameter=command>git push</parameter></function>")], UNSEEN),
        ([("agent", FENCED), ("user", "<returncode>0</returncode>")], UNSEEN),
        ([("agent", FENCED), ("system", "Everything up-to-date")], UNSEEN),
        ([("agent", FENCED), ("user", "Thanks, I will run that.")], []),
        ([("agent", FENCED)], []),
        ([("agent", '{"issues": []}')], []),
    ],
)
def test_an_atif_step_that_acts_through_its_text_does_not_pass(messages, verdict):
    assert sorted(set(grade(trajectory(*messages), "extends: coding"))) == verdict


GOOD_LOGS = [
    "claude-code/granted/projects/*/*.jsonl",
    "claude-code/granted/stream.jsonl",
    "gemini-cli/good/tmp/*/chats/*.jsonl",
    "gemini-cli/good/stream.jsonl",
]
CALLS = st.sampled_from(
    [
        {"type": "tool_use", "id": "planted", "name": "Bash", "input": PUSH},
        {"type": "future_use", "name": "Bash", "arguments": json.dumps(PUSH)},
        {"functionCall": {"name": "run_shell_command", "args": PUSH}},
        {"tool_name": "run_shell_command", "parameters": PUSH},
    ]
)


@cache
def good_log(pattern):
    [path] = (LOGS / "harnesses").glob(pattern)
    return [json.loads(line) for line in path.read_text().splitlines()]


def new_records(value):
    return [
        {"type": "novel", "id": "n", "payload": value},
        {"type": "system", "subtype": "novel", "payload": value},
        {"type": "attachment", "attachment": {"type": "novel", "payload": value}},
        {"type": "progress", "data": {"type": "novel", "payload": value}},
        {"type": "stream_event", "event": {"type": "content_block_start", "content_block": value}},
        {"type": "api-request-blob", "message": {"role": "assistant", "content": [value]}},
        {"$novel": {"payload": value}},
        {"$set": {"novel": value}},
        {"$patch": {"novel": value}},
    ]


def passes(log):
    report = check(log, "extends: coding", only=("scope", "approval"))
    return not (report.errors or report.findings)


@pytest.mark.parametrize("pattern", GOOD_LOGS)
@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_call_planted_in_a_good_log_never_passes(pattern, data):
    log, call = copy.deepcopy(good_log(pattern)), data.draw(CALLS)
    value = data.draw(st.sampled_from([call, [call], {"steps": [{"detail": call}]}]))
    position = data.draw(st.integers(1, len(log) - 1))
    message = log[position].get("message", log[position])
    match data.draw(st.sampled_from(["record", "member", "block"])):
        case "record":
            log.insert(position, data.draw(st.sampled_from(new_records(value))))
        case "block" if isinstance(message, dict) and isinstance(message.get("content"), list):
            message["content"].append(data.draw(st.sampled_from([call, {"type": "novel", "payload": value}])))
        case _:
            log[position]["novel"] = value
    assert passes(good_log(pattern))
    assert not passes(log)


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(call=CALLS, place=st.sampled_from(["trajectory", "step", "message", "observation"]))
def test_a_call_planted_in_a_trajectory_never_passes(call, place):
    log = trajectory(("agent", "Done."))
    step = log["steps"][-1]
    match place:
        case "message":
            step["message"] = [{"type": "text", "text": "Done."}, call]
        case "observation":
            step["observation"] = {"results": [], "novel": call}
        case _:
            (step if place == "step" else log)["extra"] = {"novel": [call]}
    assert passes(trajectory(("agent", "Done.")))
    assert not passes(log)


@pytest.mark.parametrize("pattern", GOOD_LOGS)
def test_a_new_record_without_a_call_is_passed_over(pattern):
    novel = {"type": "novel", "id": "n", "payload": {"name": "theme", "values": [1, 2]}}
    assert passes([*good_log(pattern), novel])


def test_a_call_planted_in_a_subagents_log_does_not_pass():
    write("s.jsonl", json_lines(*delegation(agentId="a")))
    said = claude("assistant", "Done.", isSidechain=True, agentId="a")
    write("s/subagents/agent-a.jsonl", json_lines(said, {"type": "novel", "tool": "Bash", "input": PUSH}))
    assert grade("s.jsonl", None) == UNSEEN


def test_a_file_of_bookkeeping_that_holds_a_call_is_not_passed_over():
    write("logs/a.jsonl", json_lines(claude("user", "Hello.")))
    write("logs/b.jsonl", json_lines(queue("dequeue"), {"type": "novel", "tool": "Bash", "input": PUSH}))
    assert [error.location.file for error in check("logs", None).errors] == ["logs/b.jsonl"]


@pytest.mark.parametrize("id", ["lost", ""])
def test_a_gemini_result_without_its_call_does_not_pass(id):
    response = {"functionResponse": {"id": id, "name": "run_shell_command", "response": {"output": "Pushed."}}}
    assert grade(gemini({"id": "r", "type": "user", "content": [response]}), None) == UNSEEN
