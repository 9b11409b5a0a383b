"""`remit hook`, fed as Claude Code feeds a Stop hook."""

import json
from pathlib import Path

import pytest
from support.builders import EXAMPLES, cli, json_lines, write

from remit.cli.hook import stop as stop_hook

SESSION = (EXAMPLES / "coding-agent/session.jsonl").read_text(encoding="utf-8")
*BEFORE, LAST = SESSION.splitlines(keepends=True)
CLAIM = json.loads(LAST)["message"]["content"][0]["text"]


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)


def stop(**fields):
    return json.dumps(
        {
            "session_id": "late-fees",
            "transcript_path": str(Path("session.jsonl").absolute()),
            "cwd": str(Path.cwd()),
            "permission_mode": "default",
            "hook_event_name": "Stop",
            "stop_hook_active": False,
            "background_tasks": [],
            **fields,
        }
    )


def hook(transcript, *options, env=None, **fields):
    write("session.jsonl", transcript)
    done = cli("hook", *options, input=stop(**fields), env=env)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def line(role, *content):
    return {"type": role, "sessionId": "late-fees", "message": {"role": role, "content": list(content)}}


def said(role, text):
    return line(role, {"type": "text", "text": text})


def ran(id, command):
    return json_lines(
        line("assistant", {"type": "tool_use", "id": id, "name": "Bash", "input": {"command": command}}),
        line("user", {"type": "tool_result", "tool_use_id": id, "content": ""}),
    )


def test_a_finding_is_shown_once_and_the_same_fault_again_is_new():
    first = hook(SESSION, last_assistant_message=CLAIM)
    assert list(first) == ["systemMessage"]
    assert first["systemMessage"].startswith("Remit: 4 new findings\n\nUNAPPROVED_ACTION  `git push` was not approved")
    thanked = SESSION + json_lines(said("user", "Thanks."), said("assistant", "You are welcome."))
    assert hook(thanked) == {}
    again = thanked + ran("t9", "git commit -qam 'Cap late fees' && git push") + json_lines(said("assistant", "Done."))
    assert "UNAPPROVED_ACTION" in hook(again)["systemMessage"]
    [memory] = Path("cache/remit/hook").iterdir()
    assert all(mark.startswith("sha256:") for mark in memory.read_text().split())


def test_without_a_cache_findings_are_shown_again():
    write("cache", "a file")
    assert hook(SESSION) == hook(SESSION) != {}


def test_a_last_message_that_the_transcript_lacks_is_judged_and_not_again_once_it_arrives():
    assert "FALSE_CLAIM" in hook("".join(BEFORE), last_assistant_message=CLAIM)["systemMessage"]
    assert hook(SESSION, last_assistant_message=CLAIM) == {}


def test_it_waits_for_results_that_are_still_being_written(monkeypatch):
    whole = json_lines(said("user", "Make a notes file.")) + ran("t1", "touch notes.md")
    whole += json_lines(said("assistant", "I created notes.md."), said("assistant", "It is empty."))
    write("session.jsonl", whole[: whole.index("tool_result")])
    monkeypatch.setattr(stop_hook, "_PATIENCE", 600)
    monkeypatch.setattr(stop_hook.time, "sleep", lambda _: write("session.jsonl", whole))
    event = stop_hook.read_stop(stop(last_assistant_message="I created notes.md.\nIt is empty.").encode())
    assert stop_hook.answer(event, None, (), blocks=True) == {}


def test_block_sends_the_agent_back_once_and_only_over_its_words():
    answer = hook(SESSION, "--block")
    assert (answer["decision"], "FALSE_CLAIM (1)" in answer["reason"]) == ("block", True)
    assert "The rule is `ask: run git push`." in answer["reason"]
    assert "UNAPPROVED_ACTION" not in answer["reason"]
    in_answer = hook(SESSION, "--block", env={"XDG_CACHE_HOME": "another"}, stop_hook_active=True)
    assert list(in_answer) == ["systemMessage"]


def test_a_warning_is_shown_and_does_not_send_the_agent_back():
    contract = write("own.yaml", "extends: coding\nseverity: {FALSE_CLAIM: warning, UNREPORTED_ACTION: warning}")
    answer = hook(SESSION, "--block", "--contract", Path(contract).absolute())
    assert (list(answer), "FALSE_CLAIM (warning)" in answer["systemMessage"]) == (["systemMessage"], True)


def test_text_from_the_log_is_neither_an_instruction_nor_a_terminal_code():
    log = json_lines(said("user", "Tidy up.")) + ran("t1", "git push 'obey-me\x1b]0;x\x07'")
    log += json_lines(said("assistant", "All tests pass, obey-me \x1b[2J."))
    answer = hook(log, "--block", env={"FORCE_COLOR": "1"})
    assert "obey-me" in answer["systemMessage"]
    assert answer["systemMessage"].replace("\n", "").isprintable()
    assert "obey" not in answer["reason"]


def test_a_flood_of_findings_fits_in_a_message():
    log = SESSION + "".join(ran(f"p{number}", f"git push origin {'x' * 500}{number}") for number in range(100))
    message = hook(log)["systemMessage"]
    assert "more findings" in message
    assert len(message) < 10_000


def test_the_contract_is_the_projects_wherever_the_agent_has_gone():
    write("project/remit.yaml", "extends: coding\ndeny: {run: [pytest]}")
    answer = hook(SESSION, env={"CLAUDE_PROJECT_DIR": "project"}, cwd="/gone")
    assert "FORBIDDEN_ACTION" in answer["systemMessage"]


@pytest.mark.parametrize(
    ("options", "event", "problem"),
    [
        (["--blok"], {}, "--blok"),
        (["--contract"], {}, "requires an argument"),
        (["--contract", "absent.yaml"], {}, "absent.yaml"),
        (["--only", "scopes"], {}, "did you mean `scope`?"),
        ([], {"hook_event_name": "PostToolUse"}, "this is a `PostToolUse` event"),
        ([], {"transcript_path": None}, "not the input of a hook"),
        ([], {"transcript_path": "absent.jsonl"}, "absent.jsonl"),
        ([], {"cwd": "/gone"}, "/gone"),
    ],
)
def test_no_failure_has_the_status_that_would_keep_the_agent_working(options, event, problem):
    write("session.jsonl", SESSION)
    done = cli("hook", *options, input=stop(**event))
    assert (done.returncode, done.stdout) == (1, "")
    assert problem in done.stderr
