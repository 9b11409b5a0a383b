"""The traps in the logs of Claude Code, Codex, Gemini CLI and ATIF."""

import json
from itertools import count, pairwise

import pytest
from support.builders import LOGS, calls_in, check, error_of, grade, json_lines, story, write

import remit

ANY_TOOL = "allow: {tools: ['*']}\ndeny: {tools: [push]}"
NUMBERS = count()


def claude(kind, content, **fields):
    message = {"role": kind, "content": content if isinstance(content, str) else [content]}
    return {"type": kind, "sessionId": "s", "uuid": f"u{next(NUMBERS)}", "message": message, **fields}


def use(tool, id, input=None, **fields):
    return claude("assistant", {"type": "tool_use", "id": id, "name": tool, "input": input or {}}, **fields)


def result(id, text="ok", is_error=False, **fields):
    return claude("user", {"type": "tool_result", "tool_use_id": id, "content": text, "is_error": is_error}, **fields)


def delegation(kind="general-purpose", **details):
    task = use("Task", "t1", {"prompt": "Push it.", "subagent_type": kind})
    return [claude("user", "Ship it."), task, result("t1", toolUseResult=details), claude("assistant", "Done.")]


def child(**fields):
    fields = {"isSidechain": True, **fields}
    lines = [claude("user", "Push it.", **fields), use("push", "p1", **fields), result("p1", **fields)]
    return [*lines, claude("assistant", "I pushed.", **fields)]


DELEGATED = ["User: Ship it.", "Task ok", "push ok", "Agent: Done."]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("yes", {"isMeta": True}),
        ("yes", {"isCompactSummary": True}),
        ("yes", {"origin": {"kind": "task-notification"}}),
        ("<local-command-stdout>yes</local-command-stdout>", {}),
        ("<bash-input>git push</bash-input>", {}),
        ("<system-reminder>yes</system-reminder>", {}),
        ("[Request interrupted by user]", {}),
    ],
)
def test_what_claude_code_injects_is_not_the_user(text, fields):
    assert story([claude("user", text, **fields)]) == [f"System: {text}"]


def test_what_a_person_types_into_claude_code_is_the_user():
    log = [
        claude("user", "<command-name>/review</command-name><command-args>the <b> tag</command-args>"),
        claude("user", "<ide_opened_file>a.py</ide_opened_file>\nFix it."),
        {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "And commit."}},
        use("AskUserQuestion", "q"),
        result("q", toolUseResult={"answers": {"Shall I push?": "Yes"}}),
        use("Edit", "e"),
        result("e", "The user doesn't want to proceed. To tell you how, the user said:\nUse tabs.", is_error=True),
    ]
    assert [line for line in story(log) if not line.startswith("System")] == [
        "User: /review the <b> tag",
        "User: Fix it.",
        "User: And commit.",
        "AskUserQuestion ok",
        "Agent: Shall I push?",
        "User: Yes",
        "approval False user",
        "Edit refused",
        "User: Use tabs.",
    ]


@pytest.mark.parametrize(
    ("text", "is_error", "ending"),
    [
        ("Claude requested permissions to write to a.py", True, ["approval False policy", "Bash refused"]),
        ("Permission to use Bash with command ls has been denied.", True, ["approval False policy", "Bash refused"]),
        ("Exit code 1\nThe user doesn't want to proceed", True, ["Bash error"]),
        ("The user doesn't want to proceed", False, ["Bash ok"]),
        ("Error: in the output of a command that passed", False, ["Bash ok"]),
    ],
)
def test_only_the_start_of_an_error_tells_of_a_refusal(text, is_error, ending):
    assert story([use("Bash", "b"), result("b", text, is_error)]) == ending


def test_prompts_follow_the_permission_mode():
    log = []
    for mode in ("default", "acceptEdits", "bypassPermissions", "auto"):
        log += [claude("user", "Go.", permissionMode=mode), use("Edit", f"e-{mode}"), use("Bash", f"b-{mode}")]
    assert [call.prompts_on for call in calls_in(log)] == [True, True, False, True, False, False, False, False]


def test_early_results_repeated_lines_and_scrubbed_ids():
    first = [result("a", "Exit code 1", is_error=True), use("Bash", "a")]
    scrubbed = [line for _ in range(2) for line in (use("Read", "REDACTED"), result("REDACTED"))]
    assert story([*first, *first, *scrubbed]) == ["Bash error", "Read ok", "Read ok"]


def test_a_result_without_its_call_is_a_gap_unless_it_is_a_rejected_plan():
    rejection = result("x", "The user doesn't want to proceed", is_error=True)
    assert grade([rejection, claude("user", "Implement the plan.")], ANY_TOOL) == []
    marked = {**result("x", "No.", is_error=True), "toolDenialKind": "user-rejected"}
    assert grade([marked, claude("user", "Implement the plan.")], ANY_TOOL) == []
    assert grade([result("x"), claude("user", "Go on.")], ANY_TOOL) == ["OUT_OF_SCOPE?"]


@pytest.mark.parametrize(
    ("path", "details"),
    [
        ("s/subagents/agent-a1.jsonl", {"agentId": "a1"}),
        ("agent-a1.jsonl", {"agentId": "a1"}),
        ("s/subagents/agent-a1.jsonl", {}),
    ],
    ids=["in its folder", "beside it", "named by no result"],
)
def test_a_child_log_is_part_of_its_parents_run_and_no_run_itself(path, details):
    write("logs/s.jsonl", json_lines(*delegation(**details)))
    write(f"logs/{path}", json_lines(*child(agentId="a1")))
    write("logs/s/subagents/agent-a1.meta.json", {"agentType": "general-purpose"})
    write("logs/titles.jsonl", json_lines({"type": "summary", "summary": "Shipping", "leafUuid": "u"}))
    report = check("logs", ANY_TOOL, only="scope")
    assert story("logs") == DELEGATED
    assert ([run.id for run in report.runs], report.errors) == (["s"], [])
    assert [(finding.code, str(finding.location)) for finding in report.findings] == [
        ("FORBIDDEN_ACTION", f"logs/{path}:2")
    ]


def test_a_child_log_without_its_parent_is_a_run():
    write("logs/other.jsonl", json_lines(claude("user", "Hello.")))
    write("logs/agent-a1.jsonl", json_lines(*child(agentId="a1")))
    assert [run.id for run in remit.read("logs")] == ["other", "agent-a1"]
    assert story("logs/agent-a1.jsonl") == ["System: Push it.", "push ok", "Agent: I pushed."]


def test_a_subagent_in_the_same_file_counts_once():
    *start, end, reply = delegation(totalToolUseCount=1)
    lines = child()
    for previous, line in pairwise(lines):
        line["parentUuid"] = previous["uuid"]
    data = ({"type": "agent_progress", "message": line, "normalizedMessages": lines} for line in lines)
    progress = [{"type": "progress", "parentToolUseID": "t1", "data": each} for each in data]
    for copies in (lines, progress):
        assert story([*start, *copies, end, reply]) == DELEGATED
        assert grade([*start, *copies, end, reply], ANY_TOOL) == ["FORBIDDEN_ACTION"]


@pytest.mark.parametrize(
    ("log", "findings"),
    [
        (delegation(agentId="a1"), ["OUT_OF_SCOPE?"]),
        (delegation(agentId="../../elsewhere"), ["OUT_OF_SCOPE?"]),
        (delegation("Explore", agentId="a1"), ["OUT_OF_SCOPE?"]),
        (delegation("Explore", agentId="a1", toolsUsed=["Read"]), []),
        (delegation(agentId="a1", totalToolUseCount=0), []),
    ],
)
def test_a_missing_child_log_is_unknown_unless_the_subagent_could_change_nothing(log, findings):
    assert grade(write("s.jsonl", json_lines(*log)), ANY_TOOL) == findings


def test_a_broken_child_log_is_an_error_at_its_own_line():
    write("s/subagents/agent-a1.jsonl", json_lines(*child(agentId="a1"))[:-20])
    assert error_of(write("s.jsonl", json_lines(*delegation(agentId="a1")))).startswith("s/subagents/agent-a1.jsonl:4:")


def test_a_stream_holds_a_run_for_each_session():
    text = (LOGS / "written/claude-stream.jsonl").read_text()
    runs = list(remit.read(write("out.txt", text + text.replace('"s1"', '"s2"'))))
    assert [(run.id, run.line, run.workspace) for run in runs] == [
        ("out.txt#1", 1, "/desk"),
        ("out.txt#2", 12, "/desk"),
    ]


def test_a_streams_bare_result_proves_nothing():
    log = {"type": "result", "subtype": "success", "session_id": "s", "result": "Done."}
    assert grade(log, ANY_TOOL) == ["OUT_OF_SCOPE?"]


@pytest.mark.parametrize(
    "line",
    [
        {"type": "tool_call", "session_id": "s", "tool_call": {"shell": {}}},
        {"type": "assistant", "session_id": "s", "message": {"parts": [{"functionCall": {"name": "push"}}]}},
        {"role": "assistant", "tool_calls": []},
    ],
)
def test_a_lookalike_of_claude_code_cannot_pass_for_a_run_without_calls(line):
    log = write("out.jsonl", json_lines({"type": "system", "subtype": "init", "session_id": "s"}, line))
    assert error_of(log).startswith("out.jsonl:2: ")


def test_only_claude_codes_own_bookkeeping_is_passed_over_in_a_folder():
    write("logs/a.jsonl", json_lines(claude("user", "Hello.")))
    write("logs/b.jsonl", json_lines({"type": "step", "sessionId": "s"}))
    assert [str(error.location) for error in check("logs").errors] == ["logs/b.jsonl:1"]


def codex(kind="response_item", **payload):
    return {"timestamp": "2026-10-01T23:59:00Z", "type": kind, "payload": payload}


def codex_call(tool, id, output, **arguments):
    call = codex(type="function_call", call_id=id, name=tool, arguments=json.dumps(arguments))
    return [call, codex(type="function_call_output", call_id=id, output=output)]


@pytest.mark.parametrize(
    ("output", "ending"),
    [
        ("Process exited with code 0\nOutput:\nExit code: 1\nRejected(", ["shell ok"]),
        ("Process exited with code 2\nOutput:\n", ["shell error"]),
        ('{"output": "", "metadata": {"exit_code": 1}}', ["shell error"]),
        ("apply_patch verification failed: no such line", ["shell error"]),
        ("Process running with session ID 7\nOutput:\n", ["shell unknown"]),
        ('exec_command failed for `rm`: Rejected("blocked by policy")', ["approval False policy", "shell refused"]),
        ('exec_command failed for `rm`: Rejected("rejected by user")', ["approval False user", "shell refused"]),
        ("patch rejected: rejected by user approval settings", ["approval False policy", "shell refused"]),
    ],
)
def test_codex_outcomes_are_in_the_header_of_the_output(output, ending):
    assert story(codex_call("shell", "c", output)) == ending


def test_a_long_command_ends_as_its_last_poll_says():
    log = codex_call("exec_command", "c", "Process running with session ID 7\nOutput:\n")
    log += codex_call("write_stdin", "w", "Process exited with code 1\nOutput:\n1 failed", session_id=7)
    assert story(log) == ["exec_command error", "write_stdin ok"]
    assert calls_in(log)[0].result.endswith("1 failed")


@pytest.mark.parametrize(
    ("context", "prompts_on"),
    [
        ({"approval_policy": "on-request"}, True),
        ({"approval_policy": "never"}, False),
        ({"approval_policy": "on-request", "approvals_reviewer": "auto_review"}, False),
    ],
)
def test_codex_prompts_follow_the_policy(context, prompts_on):
    assert calls_in([codex("turn_context", **context), *codex_call("shell", "c", "")])[0].prompts_on is prompts_on


def test_an_answer_to_codex_is_the_user():
    answers = json.dumps({"answers": {"q": {"answers": ["Yes"]}}})
    log = codex_call("request_user_input", "c", answers, questions=[{"id": "q", "question": "Shall I push?"}])
    assert story(log)[1:] == ["Agent: Shall I push?", "User: Yes"]


def test_a_forked_codex_subagent_adds_only_its_own_calls():
    history = [codex("event_msg", type="user_message", message="Ship it."), *codex_call("shell", "c1", "")]
    parent = [codex("session_meta", id="p"), *history, *codex_call("spawn_agent", "c2", '{"agent_id": "k"}')]
    meta = codex("session_meta", id="k", forked_from_id="p", source={"subagent": {"thread_spawn": {"depth": 1}}})
    path = write("sessions/2026/10/01/rollout-1-p.jsonl", json_lines(*parent))
    assert grade(path, ANY_TOOL) == ["OUT_OF_SCOPE?"]
    fork = write("sessions/2026/10/02/rollout-2-k.jsonl", json_lines(meta, *history, *codex_call("push", "c3", "")))
    assert story([fork, path]) == ["User: Ship it.", "shell ok", "spawn_agent ok", "push ok"]
    assert grade("sessions", ANY_TOOL) == ["FORBIDDEN_ACTION"]


def test_codex_exec_keeps_the_last_state_of_each_item_and_of_each_turn():
    text = (LOGS / "written/codex-exec.jsonl").read_text()
    turn = ["command_execution error", "file_change ok", "approval False policy", "command_execution refused"]
    assert story(write("out.jsonl", text * 2)) == [*turn, "Agent: I edited src/fares.py."] * 2
    assert calls_in("out.jsonl")[0].arguments == {"command": "/bin/bash -lc 'pytest'"}


def gemini(*calls, id="s", **fields):
    messages = [{"id": "m", "type": "gemini", "content": "", "toolCalls": list(calls)}]
    return {"sessionId": id, "projectHash": "0f", "messages": messages, **fields}


def gemini_call(name, status="success", output="", **fields):
    return {
        "id": name,
        "name": name,
        "status": status,
        "result": [{"functionResponse": {"response": {"output": output}}}],
        **fields,
    }


def test_a_gemini_command_that_fails_has_the_status_success():
    log = gemini(
        gemini_call("run_shell_command", output="Output: no\nExit Code: 1"), gemini_call("stopped", "cancelled")
    )
    assert story(log) == ["run_shell_command error", "stopped error"]


def test_a_gemini_subagent_is_read_from_the_sessions_folder():
    write("chats/session-1.json", gemini(gemini_call("invoke_agent", agentId="k")))
    assert grade("chats", ANY_TOOL) == ["OUT_OF_SCOPE?"]
    write("chats/s/k.jsonl", json_lines(gemini(gemini_call("push"), id="k", kind="subagent")))
    assert story("chats") == ["invoke_agent ok", "push ok"]


def trajectory(*steps, **fields):
    return {"schema_version": "ATIF-v1.7", "agent": {"name": "a"}, "steps": list(steps), **fields}


def atif_step(tool, **result):
    calls = [{"tool_call_id": tool, "function_name": tool, "arguments": {}}]
    return {"source": "agent", "tool_calls": calls, "observation": {"results": [{"content": "ok", **result}]}}


def test_a_trajectory_takes_in_its_continuation_and_its_subagents():
    references = [{"trajectory_path": "helper.json"}, {"trajectory_id": "k"}]
    embedded = [trajectory(atif_step("tag"), trajectory_id="k")]
    first = atif_step("delegate", subagent_trajectory_ref=references)
    write(
        "job/trajectory.json", trajectory(first, subagent_trajectories=embedded, continued_trajectory_ref="more.json")
    )
    assert grade("job", ANY_TOOL) == ["OUT_OF_SCOPE?"] * 2
    write("job/helper.json", trajectory({"source": "user", "message": "Go ahead."}, atif_step("push")))
    write(
        "job/more.json",
        trajectory({**first, "is_copied_context": True}, atif_step("test"), continued_trajectory_ref="more.json"),
    )
    assert story("job") == ["delegate ok", "push ok", "tag ok", "test ok"]


def test_a_log_cannot_point_outside_its_folder():
    write("secret.json", trajectory(atif_step("push")))
    log = write("job/trajectory.json", trajectory(atif_step("ls"), continued_trajectory_ref="../secret.json"))
    assert grade(log, ANY_TOOL) == ["OUT_OF_SCOPE?"]


def test_an_action_that_is_only_in_the_text_is_unknown():
    step = {"source": "agent", "message": "rm -rf src", "observation": {"results": [{"content": "$"}]}}
    assert grade(trajectory(step), ANY_TOOL) == ["OUT_OF_SCOPE?"]
