"""A message's time stays with its events, so a converted or redacted thread is as young as the original."""

import json
from datetime import UTC, datetime

import pytest
from support.builders import CONTRACT, cli, message, write
from support.case_runs import result_of

import remit

TIME = "2030-01-02T09:00:00Z"
MESSAGES = {
    "chat": message("assistant", "Hello."),
    "anthropic": message("assistant", [{"type": "tool_use", "id": "1", "name": "get_order", "input": {}}]),
    "bedrock": message("assistant", [{"text": "Hello."}]),
    "langchain": {"type": "ai", "content": "Hello."},
    "responses": {"type": "function_call", "call_id": "1", "name": "get_order", "arguments": "{}"},
    "vercel": {"role": "assistant", "parts": [{"type": "text", "text": "Hello."}]},
}


def times_in(*messages):
    [run] = remit.read({"messages": [message("user", "Hi."), *messages]})
    return [event.time for event in run.events]


@pytest.mark.parametrize("dialect", MESSAGES)
@pytest.mark.parametrize("fields", [{"timestamp": TIME}, {"createdAt": TIME}, {"metadata": {"sent_at": TIME}}])
def test_only_the_events_of_a_message_get_its_time(dialect, fields):
    assert times_in(MESSAGES[dialect] | fields, message("user", "Thanks.")) == [None, TIME, None]


@pytest.mark.parametrize(
    ("fields", "time"),
    [
        ({"ts": 1893574800}, "2030-01-02T09:00:00.000+00:00"),
        ({"date": 20300102}, "2030-01-02"),
        ({"created": {"$date": TIME}}, TIME),
        ({"created_at": "2020-01-01", "edited_at": TIME}, TIME),
        ({"date": "Wed, 02 Jan 2030 09:00:00 +0000"}, "Wed, 02 Jan 2030 09:00:00 +0000"),
        ({"time": 1.5}, None),
        ({"expires_at": TIME}, None),
        ({"time": "ask Ada Byron"}, None),
    ],
)
def test_what_counts_as_a_time(fields, time):
    assert times_in(message("assistant", "Hello.", **fields))[-1] == time


@pytest.mark.parametrize("command", ["convert", "redact"])
def test_a_copy_of_an_old_thread_with_a_new_message_is_not_pruned(command):
    write("remit.yaml", CONTRACT)
    for name, time in (("old", "2020-01-02T00:00:00Z"), ("young", datetime.now(UTC).isoformat())):
        thread = {"id": name, "created_at": "2020-01-01T00:00:00Z", "messages": [message("user", "Hi.", ts=time)]}
        write(f"logs/{name}.json", thread)
    write("copy.jsonl", cli(command, "logs").stdout)
    assert cli("redact", "--prune", "30d", "copy.jsonl").returncode == 0
    assert json.loads(cli("convert", "copy.jsonl").stdout)["id"] == "young"


def test_times_do_not_change_the_hash_that_scores_are_tied_to():
    logs = [{"id": "RET-004", "messages": [message("assistant", "Hello.", **fields)]} for fields in ({}, {"ts": TIME})]
    first, second = (result_of(log).hash for log in logs)
    assert first == second is not None
