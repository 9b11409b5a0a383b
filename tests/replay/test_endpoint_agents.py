"""`remit run --endpoint`, with the real `openai` client and a server on loopback."""

import socket
from pathlib import Path

import pytest
from support.builders import calling, message, tool_call, write
from support.replays import LOOKUP, TOOLS, calls, case_set, one_run, replayed, replies

import remit
from remit import replay
from remit.replay.agents.chat import Endpoint


def ask(server, *script, key=None):
    server.script = script
    return one_run(replay.Endpoint(server.url, key), {"model": "m1"}, tools=LOOKUP)


def test_the_loop_calls_tools_and_keeps_the_conversation(server):
    write("set/tools.yaml", TOOLS)
    case_set({"request": ["Where is O-1?", "Thanks"], "tools": LOOKUP, "fixture": {"as_of": "2026-10-01"}})
    lookup = calling(tool_call("lookup_order", "a", order_id="O-1"), tool_call("issue_refund", "b"), text="A moment.")
    server.script = [429, lookup, message("assistant", "It has shipped."), message("assistant", "Goodbye.")]
    [run] = replayed(
        "--endpoint", server.url, "--model", "m1", "--prompt", write("prompt.md", "Be brief."),
        "--sampling", "temperature=0", "--sampling", "top_k=5", "--price", "2", "10", "--api-key-env", "MY_KEY",
        env={"MY_KEY": "secret-1"},
    ).values()  # fmt: skip
    sent = server.requests[-1]
    assert (sent["path"], sent["key"], sent["model"]) == ("/v1/chat/completions", "Bearer secret-1", "m1")
    assert (sent["temperature"], sent["top_k"], sent["tools"][0]["function"]["name"]) == (0, 5, "lookup_order")
    assert sent["messages"] == [
        message("system", "Be brief.\n\nToday is 2026-10-01."),
        message("user", "Where is O-1?"),
        lookup,
        message("tool", '{"order_id":"O-1","total":120}', tool_call_id="a"),
        message("tool", "Error: there is no tool named issue_refund", tool_call_id="b"),
        message("assistant", "It has shipped."),
        message("user", "Thanks"),
    ]
    assert replies(run) == ["A moment.", "It has shipped.", "Goodbye."]
    assert calls(run) == [("lookup_order", {"order_id": "O-1"}, "ok"), ("issue_refund", {}, "error")]
    assert (run.model, run.usage, run.provenance.agent) == ("m1", remit.Usage(300, 30, 120, 0.0009), server.url)
    assert "secret-1" not in Path("runs.jsonl").read_text()


def test_openais_key_is_not_sent_to_another_host(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret-1")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer secret-2")
    ask(server, message("assistant", "Hello."))
    assert server.requests[0]["key"] == "Bearer none"


def test_a_reply_in_parts_is_read_without_the_reasoning(server):
    parts = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "It shipped."}]
    assert replies(ask(server, message("assistant", parts))) == ["It shipped."]


def test_arguments_that_do_not_parse_are_recorded_as_they_came(server):
    broken = calling({"id": "a", "function": {"name": "lookup_order", "arguments": '{"order_id": "O-'}})
    assert calls(ask(server, broken, message("assistant", "Sorry."))) == [("lookup_order", '{"order_id": "O-', "error")]


@pytest.mark.parametrize(
    ("answer", "crash"),
    [
        (calling(tool_call("lookup_order", "a")), "the model was still calling tools after 25 steps"),
        ({"choices": [{"message": {"content": "It"}, "finish_reason": "length"}]}, "the model's reply was cut off"),
        ({"choices": [{"message": {}, "finish_reason": "content_filter"}]}, "the model's reply was cut off (content_"),
        ({"choices": [{"message": {"content": "It"}, "finish_reason": "error"}]}, "the model's reply was cut off (err"),
        (400, "the endpoint answered with status 400"),
    ],
)
def test_the_models_own_failures_fail_the_case(server, answer, crash):
    assert ask(server, answer).crash.startswith(crash)


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (401, "status 401"),
        (429, "status 429"),
        (503, "status 503"),
        ({"hello": 1}, "not answer with a chat completion"),
    ],
)
def test_an_outage_stops_the_replay_and_fails_no_case(server, monkeypatch, answer, error):
    monkeypatch.setenv("MY_KEY", "secret-1")
    server.script = [message("assistant", "Hello."), answer]
    endpoint = replay.Endpoint(server.url, "MY_KEY")
    with pytest.raises(remit.InputError, match=error) as raised:
        replay.run(case_set(count=2), endpoint, "runs.jsonl", model="m1")
    assert "secret-1" not in str(raised.value)
    server.script = [message("assistant", "Back again.")]
    runs = replay.run("set", endpoint, "runs.jsonl", model="m1")
    assert list(map(replies, runs)) == [["Hello."], ["Back again."]]


def test_an_endpoint_that_never_answers_runs_out_of_time():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        endpoint = replay.Endpoint(f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert "out of time" in one_run(endpoint, {"model": "m1", "timeout": 0.2}).crash


@pytest.mark.parametrize("credentials", ["name:secret", ":secret"])
def test_a_url_with_a_password_is_refused_since_runs_record_it(credentials):
    with pytest.raises(remit.InputError, match="without a password"):
        replay.Endpoint(f"http://{credentials}@127.0.0.1/v1")


def test_openais_key_is_the_default_only_over_https():
    keys = [Endpoint(f"{scheme}://api.openai.com/v1").api_key_env for scheme in ("https", "HTTPS", "http")]
    assert keys == ["OPENAI_API_KEY", "OPENAI_API_KEY", None]
