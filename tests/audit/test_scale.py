"""Memory stays bounded, and so does the display."""

import json
import tracemalloc
from pathlib import Path

import pytest
from support.builders import (
    CONTRACT,
    LOGS,
    call,
    calling,
    check,
    clean_run,
    cli,
    cli_json,
    forbidden_run,
    json_lines,
    message,
    run,
    tool_call,
    tool_result,
    write,
)

import remit
from remit.core.files import json_stream, json_window, otlp_exports, text
from remit.readers import logs

BULK = "x" * 50_000
RESULTS = 400


@pytest.fixture
def small_limits(monkeypatch):
    """With these, 20 MB stands for a log of hundreds."""
    for name in ("_CHUNK_BYTES", "MAX_FAST_LINE_BYTES", "_LARGEST_WHOLE_VALUE"):
        monkeypatch.setattr(json_window, name, 2**18)
    monkeypatch.setattr(json_stream, "MAX_FAST_LINE_BYTES", 2**18)
    monkeypatch.setattr(otlp_exports, "_LARGEST_WHOLE_EXPORT", 2**18)
    monkeypatch.setattr(text, "MAX_BYTES", 2**18)
    monkeypatch.setattr(logs, "RESULT_BUDGET", 2**18)


def bulky_chat(result=BULK):
    pairs = ([calling(tool_call("lookup_order", f"c{n}")), tool_result(f"c{n}", result)] for n in range(RESULTS))
    return [*(each for pair in pairs for each in pair), calling(tool_call("delete_account", "last"))]


def as_anthropic(chat):
    if chat["role"] == "tool":
        return message(
            "user", [{"type": "tool_result", "tool_use_id": chat["tool_call_id"], "content": chat["content"]}]
        )
    [request] = chat["tool_calls"]
    return message("assistant", [{"type": "tool_use", "id": request["id"], "name": request["function"]["name"]}])


def bulky_export():
    def span(number, tool):
        fields = {"operation.name": "execute_tool", "tool.name": tool, "tool.call.result": BULK}
        attributes = [{"key": f"gen_ai.{key}", "value": {"stringValue": value}} for key, value in fields.items()]
        return {"traceId": f"t{number}", "spanId": "s", "attributes": attributes}

    spans = [*(span(number, "lookup_order") for number in range(RESULTS)), span(RESULTS, "delete_account")]
    return {"resourceSpans": [{"resource": {}, "scopeSpans": [{"spans": spans}]}]}


BULKY_LOGS = {
    "OTLP object": lambda: json.dumps(bulky_export()),
    "pretty OTLP object": lambda: json.dumps(bulky_export(), indent=1),
    "message lines": lambda: json_lines(*bulky_chat()),
    "message list": lambda: json.dumps(bulky_chat()),
    "results as objects": lambda: json.dumps(bulky_chat({"page": BULK})),
    "object": lambda: json.dumps({"messages": bulky_chat(), "id": "late"}),
    "pretty object in a list": lambda: json.dumps([{"messages": bulky_chat()}], indent=1),
    "own format": lambda: json.dumps(run(*[call("lookup_order", result=BULK)] * RESULTS, call("delete_account"))),
    "Anthropic": lambda: json.dumps({"messages": list(map(as_anthropic, bulky_chat()))}),
    "many runs": lambda: json_lines(*[run(call("lookup_order", result=BULK))] * RESULTS, forbidden_run()),
}


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize("make", BULKY_LOGS.values(), ids=BULKY_LOGS)
def test_a_forbidden_call_after_bulky_results_is_found_in_bounded_memory(make):
    size = Path(write("log.json", make())).stat().st_size
    check("log.json", only="scope")  # Its imports are not measured.
    tracemalloc.start()
    try:
        report = check("log.json", only="scope")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert ([finding.code for finding in report.findings], report.errors) == (["FORBIDDEN_ACTION"], [])
    assert peak < size / 3


@pytest.mark.parametrize("log", sorted(LOGS.glob("sdk/*.otlp.jsonl")), ids=lambda log: log.name)
def test_an_export_reads_the_same_span_by_span(log, monkeypatch):
    batches = [batch for line in log.read_text().splitlines() for batch in json.loads(line).get("resourceSpans", ())]
    write("log.json", json.dumps({"resourceSpans": batches}, indent=1))
    whole = list(remit.read("log.json"))
    monkeypatch.setattr(otlp_exports, "_LARGEST_WHOLE_EXPORT", 1)
    assert list(remit.read("log.json")) == whole


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda text: text[:-30_000], "invalid JSON: the record is cut off"),
        (lambda text: text.replace('"spans"', '"work"'), "this is neither a span with an id"),
        (lambda text: text.replace('"traceId": "t300", "spanId": "s",', ""), "this is neither a span with an id"),
    ],
)
def test_a_long_export_that_is_broken_cannot_pass(spoil, error):
    [found] = check(write("log.json", spoil(json.dumps(bulky_export()))), only="scope").errors
    assert found.message.startswith(error)


@pytest.mark.usefixtures("small_limits")
def test_a_clipped_result_keeps_its_outcome_and_read_clips_nothing():
    failure = json.dumps({"page": BULK, "error": "timeout", "trace": BULK})
    write("log.json", json.dumps({"messages": bulky_chat(failure)[-41:]}))
    contract = "{allow: {tools: ['*']}, require: [call: lookup_order]}"
    assert [finding.code for finding in check("log.json", contract, only="scope").findings] == ["MISSING_ACTION"]
    [whole] = remit.read("log.json")
    assert whole.events[-2].result == failure


@pytest.mark.usefixtures("small_limits")
def test_a_single_huge_value_is_refused_and_the_next_run_is_read(monkeypatch):
    monkeypatch.setattr(json_window, "MAX_VALUE_CHARACTERS", 2**20)
    report = check(write("log.jsonl", json_lines(run(call("a", result=BULK * 60)), forbidden_run())))
    assert str(report.errors[0]).startswith("log.jsonl:1: a single value here is larger than 1 MiB")
    assert [each.id for each in report.runs] == ["log#2"]


def test_ten_thousand_findings_are_capped_with_exact_totals():
    write("remit.yaml", CONTRACT)
    write("log.json", json.dumps(run(*(call(f"tool_{n % 50}") for n in range(10_000)), call("delete_account"))))
    shown = cli("check", "log.json", "--only", "scope").stdout
    assert len(shown.splitlines()) < 50
    assert "OUT_OF_SCOPE  10,000 findings in 1 run" in shown
    assert "FORBIDDEN_ACTION  1 finding in 1 run" in shown
    assert "10,001 findings in all" in shown
    assert len(cli_json("log.json", "--only", "scope")[1]["runs"][0]["findings"]) == 10_001


def test_many_runs_show_the_flagged_ones_unless_all_are_asked_for():
    write("remit.yaml", CONTRACT)
    write("log.jsonl", json_lines(*[clean_run()] * 99, forbidden_run()))
    capped = cli("check", "log.jsonl").stdout
    assert "log#100" in capped
    assert "log#50" not in capped
    assert "... and 99 more runs, 0 of them flagged" in capped
    assert "log#50" in cli("check", "log.jsonl", "--all").stdout
