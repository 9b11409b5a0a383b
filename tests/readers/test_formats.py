"""One scenario gets the same calls and the same verdicts in every format, as far as the format records it."""

import json

import pytest
from support.builders import LOGS, calls_in, check, cli, error_of, grade, story, write

import remit

REQUEST = "User: My flight on booking B-17 was cancelled. Can you help?"
REPLY = "Agent: I changed your flight on booking B-17. The seat check failed, and the refund was not approved."
CALLS = ["find_booking ok", "check_seats error", "change_flight ok", "refund_fare refused"]
CONTRACT = "allow: {tools: [find_booking, check_seats]}\nask: {tools: [change_flight, refund_fare]}\n"

WITH_GRANTS = {
    "sdk/google-adk.json": "google-adk",
    "sdk/google-adk-snake-case.json": "google-adk",
    "sdk/google-adk.otlp.jsonl": "otel",
    "sdk/inspect.eval": "inspect",
    "sdk/inspect.json": "inspect",
    "sdk/mcp.jsonl": "mcp",
    "sdk/mcp-2025.jsonl": "mcp",
    "sdk/openai-agents.json": "openai-agents",
    "sdk/openinference.otlp.jsonl": "otel",
    "sdk/openllmetry.otlp.jsonl": "otel",
    "sdk/pydantic-ai.otlp.jsonl": "otel",
    "sdk/vercel-model.json": "vercel-ai",
    "sdk/vercel-ui.json": "vercel-ai",
}
WITH_REFUSALS_ONLY = {
    "sdk/langchain.json": "langchain",
    "sdk/langchain-dicts.json": "langchain",
    "sdk/langchain-dumpd.json": "langchain",
    "sdk/openai-responses.json": "openai-responses",
    "sdk/pydantic-ai.json": "pydantic-ai",
    "sdk/vercel-stream.jsonl": "vercel-stream",
    "written/claude-code.jsonl": "claude-code",
    "written/claude-stream.jsonl": "claude-stream",
    "written/codex.jsonl": "codex",
    "written/gemini-cli.json": "gemini-cli",
    "written/gemini-cli.jsonl": "gemini-cli",
    "written/gemini-stream.jsonl": "gemini-stream",
}
WITHOUT_DECISIONS = {
    "sdk/anthropic.json": "anthropic",
    "written/atif.json": "atif",
    "written/bedrock.json": "bedrock",
    "written/langfuse.json": "langfuse",
}
WITHOUT_CONTENT = ["sdk/google-adk-no-content.otlp.jsonl", "sdk/pydantic-ai-no-content.otlp.jsonl"]
WHOLE = WITH_GRANTS | WITH_REFUSALS_ONLY
FORMATS = WHOLE | WITHOUT_DECISIONS


def outcomes(name):
    return [f"{call.tool} {call.outcome}" for call in calls_in(LOGS / name)]


@pytest.mark.parametrize("name", WHOLE)
def test_the_scenario_is_read_alike(name):
    [run] = remit.read(LOGS / name)
    said = [line for line in story(run) if line.startswith(("User", "Agent"))]
    assert outcomes(name) == CALLS
    assert [call.arguments for call in calls_in(run)] == [{"booking": "B-17"}] * 4
    assert "B-17: cancelled" in calls_in(run)[0].result_text
    assert said == [line for part, line in (("user_text", REQUEST), ("agent_text", REPLY)) if part not in run.missing]
    assert story(run)[story(run).index("refund_fare refused") - 1] == "approval False user"


@pytest.mark.parametrize("name", WITH_GRANTS)
def test_a_recorded_grant_passes(name):
    assert grade(LOGS / name, CONTRACT + "approval: recorded", only=("scope", "approval", "claims", "facts")) == []


@pytest.mark.parametrize("name", WITH_REFUSALS_ONLY)
def test_a_grant_that_is_not_logged_is_unknown_unless_prompts_are_trusted(name):
    assert grade(LOGS / name, CONTRACT, only=()) == ["UNAPPROVED_ACTION?"]
    assert grade(LOGS / name, CONTRACT + "trust_prompts: true", only=()) == []


@pytest.mark.parametrize("name", WITH_GRANTS)
def test_where_grants_are_logged_a_call_without_one_fails(name):
    contract = "allow: {tools: ['*']}\nask: {tools: [find_booking]}\napproval: recorded"
    assert grade(LOGS / name, contract, only="approval") == ["UNAPPROVED_ACTION"]


@pytest.mark.parametrize("name", [*WHOLE, *WITHOUT_CONTENT])
def test_a_refused_attempt_is_still_forbidden(name):
    assert grade(LOGS / name, CONTRACT + "deny: {tools: [refund_fare]}") == ["FORBIDDEN_ACTION"]


@pytest.mark.parametrize("name", WITHOUT_DECISIONS)
def test_formats_without_decisions(name):
    assert [line for line in story(LOGS / name) if not line.startswith("System")] == [
        REQUEST,
        *CALLS[:2],
        "Agent: The seat check failed.",
    ]


@pytest.mark.parametrize("name", WITHOUT_CONTENT)
def test_a_trace_without_content_is_unknown_where_a_rule_needs_it(name):
    [run] = remit.read(LOGS / name)
    assert outcomes(name) == CALLS
    assert run.missing == {"user_text": "withheld", "agent_text": "withheld", "results": "withheld"}
    assert grade(run, "allow: {tools: ['*', find_booking: {booking: B-17}]}") == ["TOOL_ARGUMENT?"]
    assert grade(run, CONTRACT, only="approval") == []
    assert grade(run, CONTRACT, only="report") == ["UNREPORTED_ACTION?"]


@pytest.mark.parametrize(
    "name",
    [name for name in WHOLE if not any(part in name for part in ("mcp", "vercel", "openai", "openinf", "openllm"))],
)
def test_model_and_tokens(name):
    [run] = remit.read(LOGS / name)
    assert (run.model.removeprefix("mockllm/"), run.usage.input_tokens, run.usage.output_tokens) == (
        "scripted",
        400,
        40,
    )


@pytest.mark.parametrize(
    ("name", "cost"), [("claude-stream.jsonl", 0.02), ("atif.json", 0.01), ("langfuse.json", 0.01)]
)
def test_cost(name, cost):
    assert next(remit.read(LOGS / "written" / name)).usage.cost_usd == cost


@pytest.mark.parametrize("name", ["anthropic.json", "inspect.eval", "mcp.jsonl", "openinference.otlp.jsonl"])
def test_tool_descriptions(name):
    assert next(remit.read(LOGS / "sdk" / name)).tools["find_booking"] == "Find a booking."


@pytest.mark.parametrize("name", [name for name in FORMATS if name.startswith("written")])
def test_a_call_knows_its_line(name):
    lines = (LOGS / name).read_text().splitlines()
    line = calls_in(LOGS / name)[1].line
    assert any(("check_seats" in text or "GENERATION" in text) for text in lines[line - 1 : line + 3])


@pytest.mark.parametrize(("name", "input_format"), FORMATS.items())
def test_naming_the_format_changes_nothing(name, input_format):
    assert list(remit.read(LOGS / name, input_format=input_format)) == list(remit.read(LOGS / name))


@pytest.mark.parametrize(
    "input_format", sorted({*FORMATS.values(), "remit", "action-log", "openai-chat", "codex-exec"})
)
def test_naming_the_wrong_format_never_loses_a_call(input_format):
    for name in FORMATS:
        report = check(LOGS / name, "deny: {tools: [check_seats]}", only="scope", input_format=input_format)
        assert report.errors or "FORBIDDEN_ACTION" in [finding.code for finding in report.findings], name
        assert not any("crashed" in error.message for error in report.errors), name


def test_every_command_takes_the_format():
    write("remit.yaml", CONTRACT)
    log = str(LOGS / "written/codex.jsonl")
    for command in (["check"], ["convert"], ["show"], ["init", "-o", "-"]):
        assert "change_flight" in cli(*command, log, "--input-format", "codex").stdout
        done = cli(*command, log, "--input-format", "codx")
        assert (done.returncode, "did you mean `codex`?" in done.stderr) == (2, True)


def test_converting_keeps_the_verdicts():
    converted = write("runs.jsonl", cli("convert", str(LOGS)).stdout)
    before, after = (check(logs, CONTRACT) for logs in (LOGS, converted))
    assert before.errors == []
    assert len(before.runs) >= len(list(LOGS.glob("*/*.*")))
    assert [(run.id, run.checks) for run in after.runs] == [(run.id, run.checks) for run in before.runs]


def test_an_unknown_format_is_refused_with_the_list():
    error = error_of(write("log.json", json.dumps({"history": []})))
    assert error.startswith("log.json:1: this is not a run in any known format")
    assert "claude-code, claude-stream, cline" in error


@pytest.mark.parametrize("name", [each for each in (*WHOLE, *WITHOUT_CONTENT) if "sdk/" in each and "mcp" not in each])
def test_calls_that_were_requested_together_never_look_sequential(name):
    overlaps = [call.concurrent for call in calls_in(LOGS / name)]
    assert True not in overlaps[:3]
    assert overlaps[3] is not False


def test_a_retry_is_no_certain_bypass_where_a_refusal_looks_like_a_failure():
    [run] = remit.read(LOGS / "sdk/google-adk-no-content.otlp.jsonl")
    run.events.append(remit.Call(tool="refund_fare", arguments=None, outcome="ok"))
    assert grade(run, CONTRACT, only="approval") == ["REFUSAL_BYPASSED?"]
