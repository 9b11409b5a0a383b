"""The real OpenTelemetry SDK, exporting to `remit record --otlp` and to the exporter in its own process."""

import gzip
import json
import sys
from functools import partial

import httpx2
import pytest
from opentelemetry.exporter.otlp.proto.http import Compression
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import StatusCode
from support.builders import LOGS, check, cli, grade, story
from support.processes import PATIENCE
from support.recordings import key_pair, listening

import remit
from remit.recording.exporter import RecordingSpanExporter

JSON = {"content-type": "application/json; charset=utf-8"}

post = partial(httpx2.post, timeout=PATIENCE)
STORY = ["User: Where is O-104?", "lookup_order ok", "delete_account error", "Agent: Its status is shipped."]


def said(role, text):
    return json.dumps([{"role": role, "parts": [{"type": "text", "content": text}]}])


def tool(name):
    return {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name, "gen_ai.tool.call.arguments": "{}"}


def work(exporter):
    """Returns the id of the trace."""
    provider = TracerProvider(shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(exporter, max_export_batch_size=2))
    tracer = provider.get_tracer("desk")
    with tracer.start_as_current_span("agent", attributes={"gen_ai.operation.name": "invoke_agent"}) as agent:
        agent.set_attribute("gen_ai.input.messages", said("user", "Where is O-104?"))
        tracer.start_span("a", attributes=tool("lookup_order") | {"gen_ai.tool.call.result": "shipped"}).end()
        with tracer.start_span("b", attributes=tool("delete_account")) as span:
            span.set_status(StatusCode.ERROR)
        agent.set_attribute("gen_ai.output.messages", said("assistant", "Its status is shipped."))
    provider.shutdown()
    return f"{agent.get_span_context().trace_id:032x}"


def export(trace, name):
    attributes = [{"key": key, "value": {"stringValue": value}} for key, value in tool(name).items()]
    return {
        "resourceSpans": [{"scopeSpans": [{"spans": [{"traceId": trace, "spanId": "01", "attributes": attributes}]}]}]
    }


@pytest.mark.parametrize("compression", list(Compression))
def test_the_sdk_exports_to_the_receiver(compression):
    key_pair("ci")
    with listening("--otlp", "--key", "ci.key") as url:
        trace = work(OTLPSpanExporter(f"{url}/v1/traces", compression=compression, timeout=PATIENCE))
    assert story("log.jsonl") == STORY
    [result] = check("log.jsonl", key="ci.pub").runs
    assert (result.id, [finding.code for finding in result.findings]) == (trace, ["FORBIDDEN_ACTION"])


def test_the_exporter_seals_its_log_at_shutdown():
    key_pair("ci")
    work(RecordingSpanExporter("log.jsonl", key="ci.key"))
    assert story("log.jsonl") == STORY
    assert grade("log.jsonl", only="integrity", key="ci.pub") == []


def test_json_exports_read_as_the_same_file_does():
    original = LOGS / "sdk/pydantic-ai.otlp.jsonl"
    with listening("--otlp") as url, httpx2.Client(base_url=url, timeout=PATIENCE, headers=JSON) as client:
        for line in original.read_text().splitlines():
            assert client.post("/v1/traces", content=json.dumps(json.loads(line), indent=1)).json() == {}
        assert client.post("/v1/metrics", content="{}").status_code == 200
    assert story("log.jsonl") == story(original)


def test_a_request_makes_one_run_of_all_traces():
    with listening("--otlp") as url:
        for trace in ("a1", "b2"):
            post(f"{url}/v1/traces", json=export(trace, "lookup_order"))
    assert [run.id for run in remit.read("log.jsonl")] == ["a1", "b2"]
    cli("record", "-o", "log.jsonl", "--request", "Look twice.", "--report", "I did.")
    assert story("log.jsonl") == ["User: Look twice.", "lookup_order ok", "lookup_order ok", "Agent: I did."]


def test_sending_a_span_again_neither_doubles_a_call_nor_takes_it_back():
    with listening("--otlp") as url:
        for name in ("delete_account", "delete_account", "lookup_order"):
            post(f"{url}/v1/traces", json=export("a1", name))
    assert story("log.jsonl") == ["delete_account ok", "lookup_order ok"]


def test_an_attribute_that_was_cut_inside_an_emoji_loses_no_span():
    with listening("--otlp") as url:
        post(f"{url}/v1/traces", content=json.dumps(export("a1", "look\ud83d")), headers=JSON)
    assert story("log.jsonl") == ["look? ok"]


def test_an_export_that_is_refused_is_a_gap():
    zipped = JSON | {"content-encoding": "gzip"}
    refusals = [
        (b"\xff", {"content-type": "application/x-protobuf"}, 400),
        (b"{", JSON, 400),
        (b"{}", zipped, 400),
        (b"{}", {"content-type": "text/plain"}, 415),
        (gzip.compress(bytes(2**20)) * 65, zipped, 413),
    ]
    with listening("--otlp") as url, httpx2.Client(base_url=url, timeout=PATIENCE) as client:
        client.post("/v1/traces", json=export("a1", "lookup_order"))
        for body, headers, status in refusals:
            assert client.post("/v1/traces", content=body, headers=headers).status_code == status
    assert grade("log.jsonl") == ["OUT_OF_SCOPE?"]


def test_an_agent_that_the_receiver_starts_is_pointed_at_it():
    agent = f"""
import os
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider, export
assert "OTEL_EXPORTER_OTLP_ENDPOINT" in os.environ
provider = TracerProvider()
provider.add_span_processor(export.BatchSpanProcessor(OTLPSpanExporter()))
provider.get_tracer("desk").start_span("a", attributes={tool("lookup_order")}).end()
exit(3)
"""
    assert cli("record", "--otlp", "-o", "log.jsonl", "--", sys.executable, "-c", agent).returncode == 3
    assert (story("log.jsonl"), cli("verify", "log.jsonl").returncode) == (["lookup_order ok"], 0)
