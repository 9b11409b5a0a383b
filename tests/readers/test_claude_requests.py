"""Claude Code 2.1.358 also logs each request to the model, and the start of each call."""

from support.builders import json_lines, story, write


def line(kind, **fields):
    return {"type": kind, "sessionId": "s1", **fields}


def said(role, content):
    return line(role, message={"role": role, "content": content})


def started(id, name, **arguments):
    return line("call-started", toolUseId=id, name=name, input=arguments)


def test_copies_are_passed_over_and_a_call_that_only_started_is_kept():
    session = json_lines(
        line("api-request-route", provider="customEndpoint"),
        started("t1", "Read", file_path="a.py"),
        said("user", "Read a.py."),
        said("user", "Read a.py.") | {"type": "api-request-blob", "hash": "e2c7"},
        line("api-request", id="f96e", params={"model": "m"}),
        line("tools-used", tools=["Read"]),
        said("assistant", [{"type": "tool_use", "id": "t1", "name": "Read", "input": {"file_path": "a.py"}}]),
        said("user", [{"type": "tool_result", "tool_use_id": "t1", "content": "x = 1"}]),
        started("t2", "Bash", command="git push"),
    )
    assert story(write("session.jsonl", session)) == ["User: Read a.py.", "Read ok", "Bash unknown"]
