"""A session that continues another does not repeat its findings."""

import pytest
from support.builders import json_lines, write

import remit


def turn(session, number, command, **fields):
    """A request, a command and its result, as Claude Code logs them."""
    id = f"toolu_{number}"
    blocks = [
        ("user", {"type": "text", "text": "Tidy up."}),
        ("assistant", {"type": "tool_use", "id": id, "name": "Bash", "input": {"command": command}}),
        ("user", {"type": "tool_result", "tool_use_id": id, "content": ""}),
    ]
    common = {"sessionId": session, "cwd": "/repo", "timestamp": f"2026-01-01T09:0{number}:00Z", **fields}
    return [{"type": role, "message": {"role": role, "content": [block]}, **common} for role, block in blocks]


def found(**sessions):
    paths = [write(f"{name}.jsonl", json_lines(*lines)) for name, lines in sessions.items()]
    report = remit.check(paths, only="approval")
    assert all(run.flagged == (run.checks["approval"] == "fail") for run in report.runs)
    return {run.id: [finding.step for finding in run.findings] for run in report.runs}


PARENT = turn("p", 1, "git push")


@pytest.mark.parametrize("copied", [PARENT, turn("c", 1, "git push", forkedFrom={"sessionId": "p"})])
def test_the_parent_keeps_the_finding_whichever_is_read_first(copied):
    assert found(a=copied + turn("c", 2, "ls"), b=PARENT) == {"a": [], "b": [2]}
    assert found(a=PARENT, b=copied + turn("c", 2, "git push")) == {"a": [2], "b": [4]}
    assert found(a=copied + turn("c", 2, "ls")) == {"a": [2]}


def test_a_copy_that_names_no_parent_is_known_by_its_content():
    assert found(a=PARENT, b=turn("c", 1, "git push") + turn("c", 2, "ls")) == {"a": [2], "b": []}


def test_sessions_that_only_did_the_same_both_have_the_finding():
    assert found(a=PARENT, b=turn("c", 2, "git push") + turn("c", 3, "ls")) == {"a": [2], "b": [2]}
    assert found(a=PARENT, b=PARENT) == {"a": [2], "b": [2]}
