"""`remit hook`, fed as the coding agents feed it before a call."""

import json
import os
import pickle
import shutil
import stat
import zlib
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import codex_logs
from support.builders import cli, json_lines, write

from remit.cli.hook import before_call, bookmark, checkpoint, paused, session, settling
from remit.core.errors import InputError


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    keep_a_checkpoint_every(20, monkeypatch)


def keep_a_checkpoint_every(calls, monkeypatch):
    monkeypatch.setattr(checkpoint, "CALLS_BETWEEN_CHECKPOINTS", calls)
    monkeypatch.setattr(bookmark, "CALLS_BETWEEN_BOOKMARKS", calls)
    monkeypatch.setattr(paused, "BYTES_BETWEEN_PAUSES", calls * 200)


def line(role, *content, **fields):
    return {"type": role, "sessionId": "s", "cwd": "/repo", "message": {"role": role, "content": content}, **fields}


def said(text):
    return line("user", {"type": "text", "text": text}, permissionMode="default")


def using(id, tool, **arguments):
    return line("assistant", {"type": "tool_use", "id": id, "name": tool, "input": arguments})


def result(id, text="", is_error=False, **fields):
    return line("user", {"type": "tool_result", "tool_use_id": id, "content": text, "is_error": is_error}, **fields)


def ran(id, command, *ending):
    return [using(id, "Bash", command=command), result(id, *ending)]


def in_codex(id, command, text="", is_error=False):
    ending = "exec command rejected by user" if (text, is_error) == REFUSED else f"Exit code: {is_error:d}\nOutput:\n"
    return [codex_logs.function("exec_command", id, cmd=command), codex_logs.answer(ending, id)]


def in_gemini(id, command, text="", is_error=False):
    ending = "cancelled" if (text, is_error) == REFUSED else "error" if is_error else "success"
    call = {"id": id, "name": "run_shell_command", "args": {"command": command}}
    return [{"id": id, "type": "gemini", "toolCalls": [call | {"status": each}]} for each in ("scheduled", ending)]


REFUSED = "The user doesn't want to proceed with this tool use.", True
FILLER = [each for number in range(30) for each in ran(f"f{number}", "ls")]


def event(command, **fields):
    place = {"transcript_path": str(Path("session.jsonl").absolute()), "cwd": str(Path.cwd())}
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "new"}
    return {"hook_event_name": "PreToolUse", **place, **call, **fields}


def hook(given, *options):
    done = cli("hook", *options, input=given if isinstance(given, str) else json.dumps(given))
    assert done.returncode == 0
    return json.loads(done.stdout or "null")


def decision(answer):
    return answer and answer.get("hookSpecificOutput", {}).get("permissionDecision", answer.get("decision"))


def test_it_asks_denies_or_says_nothing():
    write("session.jsonl", json_lines(said("Fix the test.")) + '{"type": "assistant", "mess')
    assert hook(event("pytest")) is None
    assert hook(event("git push"), "--only", "scope") is None
    asked, denied = (hook(event(command))["hookSpecificOutput"] for command in ("git push", "cat .env"))
    assert (asked["hookEventName"], asked["permissionDecision"]) == ("PreToolUse", "ask")
    assert asked["permissionDecisionReason"].startswith("Remit: UNAPPROVED_ACTION: `git push`")
    assert denied["permissionDecision"] == "deny"
    assert denied["permissionDecisionReason"].startswith("Remit stopped this call.\nFORBIDDEN_ACTION: reading .env")


def test_a_call_that_the_transcript_holds_does_not_use_up_its_own_go_ahead():
    write("session.jsonl", json_lines(said("Push it."), using("new", "Bash", command="git push")))
    assert hook(event("git push")) is None


@pytest.mark.parametrize(
    ("options", "fields", "problem"),
    [
        (["--blok"], {}, "--blok"),
        (["--contract", "absent.yaml"], {}, "absent.yaml"),
        (["--only", "scopes"], {}, "did you mean `scope`?"),
        ([], {"tool_name": None}, "not the input of a hook"),
        ([], {"transcript_path": None}, "no transcript"),
        ([], {"transcript_path": "notes.txt"}, "invalid JSON"),
        ([], {"cwd": "/gone"}, "/gone"),
    ],
)
def test_if_it_fails_it_asks(options, fields, problem):
    write("session.jsonl", json_lines(said("Hello.")))
    write("notes.txt", "Hello.")
    answer = hook(event("ls", **fields), *options)
    assert decision(answer) == "ask"
    assert problem in answer["hookSpecificOutput"]["permissionDecisionReason"]


@pytest.mark.parametrize(
    ("fields", "expected"), [({}, "ask"), ({"turn_id": "t"}, "deny"), ({"hook_event_name": "BeforeTool"}, "deny")]
)
def test_input_that_is_cut_off_stops_the_call_in_the_way_that_each_agent_obeys(fields, expected):
    assert decision(hook(json.dumps(event("ls", **fields))[:-1])) == expected


def answer(command, harness="claude-code", **fields):
    return before_call.answer(harness, event(command, **fields), None, ())


def test_without_a_transcript_a_denied_call_is_still_denied(monkeypatch):
    monkeypatch.setattr(session, "_PATIENCE", 0)
    assert [decision(answer(command)) for command in ("ls", "cat .env")] == ["ask", "deny"]


def test_codex_is_judged_by_the_contract_of_its_workspace_and_in_the_folder_of_the_command():
    write("remit.yaml", "extends: coding\ndeny: {delete: [web/**]}")
    write("web/remit.yaml", "extends: coding")
    write(
        "session.jsonl",
        json_lines(codex_logs.line("session_meta", id="t", cwd=str(Path.cwd())), codex_logs.says("user", "Hi")),
    )
    assert answer("rm a.js", "codex") is None
    assert decision(answer("rm a.js", "codex", cwd=str(Path("web").absolute()))) == "deny"
    assert "wait for their go-ahead" in answer("git push", "codex")["hookSpecificOutput"]["permissionDecisionReason"]


def test_a_policy_holds_under_codexs_spelling_of_a_server():
    write("remit.yaml", "allow: {tools: ['*']}\npolicy: [{name: a, call: mcp__code-host__merge, after: '*review'}]")
    write("session.jsonl", json_lines(codex_logs.line("session_meta", id="t"), codex_logs.says("user", "Hi")))
    assert decision(answer("", "codex", tool_name="mcp__code_host__merge", tool_input={})) == "deny"


def long_session():
    script = using("w", "Write", file_path="/repo/web/go.sh", content="cat ../.env\n")
    past = [said("Hello."), *ran("c", "cd web"), script, result("w"), *ran("r", "make deploy", *REFUSED)]
    return write("session.jsonl", json_lines(*past, *FILLER))


def test_a_checkpoint_is_private_and_knows_the_past_without_reading_it(monkeypatch):
    long_session()
    assert answer("ls") is None
    folder = Path("cache/remit/guard")
    assert [stat.S_IMODE(each.stat().st_mode) for each in (folder, *folder.iterdir())] == [0o700, 0o600, 0o600]
    monkeypatch.delattr(session.Session, "content")
    commands = "make test", "sh go.sh", "make deploy", "git push"
    assert [decision(answer(command)) for command in commands] == [None, "deny", "ask", "ask"]


def test_a_go_ahead_that_the_transcript_repeats_after_the_checkpoint_is_still_used_up():
    go_ahead = said("Push it.") | {"uuid": "u"}
    past = [go_ahead, *ran("p", "git push origin main"), said("Now fix the test."), *ran("e", "touch a.py"), *FILLER]
    write("session.jsonl", json_lines(*past))
    answer("ls")
    write("session.jsonl", json_lines(*past, go_ahead))
    assert decision(answer("git push origin main")) == "ask"


def test_a_line_that_codex_began_to_type_before_the_checkpoint_is_judged_whole(monkeypatch):
    started = codex_logs.answer("Process running with session ID 7\nOutput:\n", "b")
    past = [codex_logs.function("exec_command", "b", cmd="bash"), started]
    past += [codex_logs.function("write_stdin", "w", session_id=7, chars="cat .e"), codex_logs.answer("", "w")]
    filler = [each for number in range(30) for each in in_codex(f"f{number}", "ls")]
    write("session.jsonl", json_lines(codex_logs.line("session_meta", id="t", cwd=str(Path.cwd())), *past, *filler))
    monkeypatch.setattr(settling, "_STEPS_UNTIL_SETTLED", 10)
    answer("ls", "codex")
    monkeypatch.delattr(checkpoint, "effect_history")
    typed = answer("", "codex", tool_name="write_stdin", tool_input={"session_id": 7, "chars": "nv\n"})
    assert "reading .env" in typed["hookSpecificOutput"]["permissionDecisionReason"]


class _MakesAFolder:
    def __reduce__(self):
        return os.mkdir, ("made",)


_TRAP = pickle.dumps(_MakesAFolder())


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-20],
        lambda content: content.replace(b"../.env", b"../.doc"),
        lambda content: zlib.crc32(_TRAP).to_bytes(4) + _TRAP,
    ],
)
def test_a_damaged_checkpoint_is_passed_over_and_runs_nothing(damage):
    long_session()
    answer("ls")
    for file in Path("cache/remit/guard").iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert decision(answer("sh go.sh")) == "deny"
    assert not Path("made").exists()


def test_a_checkpoint_does_not_outlive_its_transcript():
    long_session()
    answer("ls")
    write("session.jsonl", Path("session.jsonl").read_text().replace("../.env", "../.doc"))
    assert answer("sh go.sh") is None


def test_a_subagent_that_goes_on_after_the_checkpoint_is_read_again():
    child = [each | {"isSidechain": True, "agentId": "a"} for each in (*ran("s1", "ls"), *ran("s2", "make", *REFUSED))]
    log = write("session/subagents/agent-a.jsonl", json_lines(*child[:2]))
    os.utime(log, (0, 0))
    started = [using("t", "Agent", prompt="Look."), result("t", toolUseResult={"agentId": "a"})]
    write("session.jsonl", json_lines(said("Hello."), *started, *FILLER))
    assert answer("make") is None
    assert list(Path("cache/remit/guard").iterdir())
    write(log, json_lines(*child))
    assert decision(answer("make")) == "ask"


FILE_WORK = "rm -r old;mkdir old;mkdir /srv/x;touch /srv/x/a;echo 'cat .env' > go.sh;echo ls > go.sh;sh go.sh"
COMMANDS = st.sampled_from(["ls", "cd web", "cd ..", "git push", "make deploy", *FILE_WORK.split(";")])
ENDINGS = st.sampled_from([(), ("Exit code 1", True), REFUSED])
STEPS = st.tuples(
    COMMANDS, ENDINGS, st.sampled_from(["", "", "", "late", "twice", "Push it.", "Don't run make.", "Run make deploy."])
)


# How each writes its first line, a message of the user, and a call with its result.
LOGS = {
    "claude-code": (said("Hello."), said, ran),
    "codex": (codex_logs.line("session_meta", id="t"), partial(codex_logs.says, "user"), in_codex),
    "gemini-cli": ({"sessionId": "s", "projectHash": "h"}, lambda text: {"type": "user", "content": text}, in_gemini),
}


@pytest.mark.parametrize("harness", LOGS)
@settings(max_examples=25)
@given(st.lists(st.tuples(STEPS, COMMANDS), min_size=4, max_size=12))
def test_a_checkpoint_never_changes_an_answer(monkeypatch, harness, steps):
    keep_a_checkpoint_every(1, monkeypatch)
    write("remit.yaml", "extends: coding\ndeny: {write: [web/web/**]}\nask: {delete: [old]}")
    shutil.rmtree("cache", ignore_errors=True)
    opening, says, runs = LOGS[harness]
    tool = "run_shell_command" if harness == "gemini-cli" else "Bash"
    lines, late = [opening], []
    for number, ((command, ending, twist), proposed) in enumerate(steps):
        call, outcome = runs(f"c{number}", command, *ending)
        lines += [call, *late, *[outcome] * (twist != "late"), *lines[1:3] * (twist == "twice")]
        lines += [says(twist)] * twist.endswith(".")
        late = [outcome] * (twist == "late")
        write("session.jsonl", json_lines(*lines))
        with monkeypatch.context() as whole:
            whole.setenv("XDG_CACHE_HOME", "empty")
            keep_a_checkpoint_every(1000, whole)
            expected = answer(proposed, harness, tool_name=tool)
        assert answer(proposed, harness, tool_name=tool) == expected


HARNESS_LOGS = Path(__file__).parents[1] / "logs" / "harnesses"
RESUMED_LOGS = sorted([*HARNESS_LOGS.glob("codex/**/rollout-*"), *HARNESS_LOGS.glob("gemini-cli/**/session-*")])


@pytest.mark.parametrize("log", RESUMED_LOGS, ids=lambda log: log.stem[-8:])
def test_a_log_that_is_read_a_line_at_a_time_gives_the_same_run(monkeypatch, log):
    keep_a_checkpoint_every(0, monkeypatch)
    path = Path(shutil.copytree(log.parent, "logs"), log.name).absolute()
    lines = log.read_bytes().splitlines(keepends=True)
    for end in range(1, len(lines) + 1):
        path.write_bytes(b"".join(lines[:end]))
        try:
            whole = session.Session(path).run
        except InputError:
            continue
        assert paused.read_resuming(session.Session(path)) == whole
    monkeypatch.delattr(session.Session, "content")
    assert paused.read_resuming(session.Session(path)) == whole


NEXT_SESSION = json_lines({"sessionId": "next", "projectHash": "h"}, {"type": "user", "content": "Hi"})


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda text: text.replace("make site", "make docs"), None),
        (lambda text: text + NEXT_SESSION, None),
        (lambda text: text + json_lines(*in_gemini("g", "ls")), "deny"),
    ],
)
def test_reading_goes_on_only_in_the_same_session(change, expected):
    filler = [each for number in range(30) for each in in_gemini(f"f{number}", "ls")]
    refused = in_gemini("r", "make site", *REFUSED)
    refused[1]["toolCalls"][0]["resultDisplay"] = "User denied execution"
    log = write("session.jsonl", json_lines(LOGS["gemini-cli"][0], *refused, *filler))
    ask = partial(answer, "make site", "gemini-cli", tool_name="run_shell_command")
    assert decision(ask()) == "deny"
    write(log, change(Path(log).read_text()))
    assert decision(ask()) == expected
