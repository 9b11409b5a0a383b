"""The file of runs: going on after a kill, never mixing two agents, and signing."""

import errno
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support.builders import REMIT, clean_run, cli, json_lines, write
from support.processes import running, wait_until
from support.replays import LOOKUP, case_set, corpus, module, replayed, replies, run_command

import remit
from remit import replay

AGENT = ("--agent", "agent:agent", "-j", "1")
HALTING = """
    import pathlib, time
    def agent(request, tools):
        with open("asked", "a") as asked:
            print(request, file=asked)
        if request == "C3" and not pathlib.Path("halted").exists():
            pathlib.Path("halted").touch()
            time.sleep(600)
        return "Hello."
"""
OUT = Path("runs.jsonl")


def hello(request, tools):
    return "Hello."


def drop_the_last_run():
    OUT.write_bytes(b"".join(OUT.read_bytes().splitlines(keepends=True)[:-1]))


@pytest.mark.parametrize("key", [(), ("--key", "ci.key")])
def test_a_killed_replay_resumes_and_loses_no_finished_case(key):
    case_set(count=4)
    module(HALTING)
    cli("keygen", "ci")
    with running([REMIT, "run", "set", "--out", OUT, *AGENT, *key]) as process:
        wait_until(Path("halted").exists)
        rival = run_command(*AGENT, *key, "--fresh")
        process.kill()
    assert "another process is still writing" in rival.stderr
    assert cli("verify", OUT, "--key", "ci.pub").returncode != 0
    assert run_command(*AGENT, *key).stdout.startswith("Resuming: 2 of 4 runs are in runs.jsonl.\nWrote 4 runs")
    assert Path("asked").read_text().split() == ["C1", "C2", "C3", "C3", "C4"]
    assert [run.id for run in remit.read(OUT)] == ["C1", "C2", "C3", "C4"]
    assert (cli("verify", OUT, "--key", "ci.pub").returncode == 0) == bool(key)


@given(st.integers(0, 3), st.integers(-300, 15))
@example(1, -1)
@example(3, -1)
def test_a_file_that_is_cut_anywhere_is_made_whole(lines, more):
    replay.run(case_set(count=3), hello, OUT, resume=False)
    whole = OUT.read_bytes()
    cut = whole[: max(sum(map(len, whole.splitlines(keepends=True)[:lines])) + more, 0)]
    OUT.write_bytes(cut)
    assert [run.id for run in replay.run("set", hello, OUT, resume=True)] == ["C1", "C2", "C3"]
    assert OUT.read_bytes().startswith(cut[: cut.rfind(b"\n") + 1])
    assert OUT.read_bytes().count(b"\n") == 3


def last_first(request, tools):
    """C1 ends only when C2 is in the file."""
    if request == "C1":
        wait_until(lambda: b'"C2"' in OUT.read_bytes())
    return "Hello."


def test_a_finished_file_is_in_the_order_of_the_cases_and_keeps_its_permissions():
    OUT.touch(0o640)
    replay.run(case_set(count=3), last_first, OUT, concurrency=3)
    assert [run.id for run in remit.read(OUT)] == ["C1", "C2", "C3"]
    assert (OUT.stat().st_mode & 0o777, sorted(map(str, Path().iterdir()))) == (0o640, ["runs.jsonl", "set"])


def test_a_resumed_file_is_put_in_order_too():
    replay.run(case_set(count=3), hello, OUT)
    _, second, third = OUT.read_bytes().splitlines(keepends=True)
    OUT.write_bytes(third + second + b'{"vers')
    replay.run("set", hello, OUT)
    assert [run.id for run in remit.read(OUT)] == ["C1", "C2", "C3"]
    assert OUT.read_bytes().endswith(second + third)


def test_no_run_is_lost_when_the_ordered_copy_cannot_be_written(monkeypatch):
    def full_disk(staged):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("remit.core.files.writing.StagedFile.sync", full_disk)
    replay.run(case_set(count=2), last_first, OUT, concurrency=2)
    assert [run.id for run in remit.read(OUT)] == ["C2", "C1"]
    assert sorted(map(str, Path().iterdir())) == ["runs.jsonl", "set"]


def test_a_finished_file_is_set_aside_so_that_no_run_is_stale():
    case_set()
    module("def agent(request, tools): return open('prompt').read()")
    write("prompt", "First")
    replayed(*AGENT)
    before = OUT.read_bytes()
    write("prompt", "Second")
    assert run_command(*AGENT).stdout.startswith("Moved the earlier runs to runs.jsonl.old-1.\n")
    assert [replies(run) for run in remit.read(OUT)] == [["Second"]]
    assert "runs.jsonl.old-2" in run_command(*AGENT).stdout
    assert Path("runs.jsonl.old-1").read_bytes() == before


def test_runs_can_go_to_standard_output():
    case_set()
    module("def agent(request, tools): print('thinking'); return 'Hello.'")
    with OUT.open("w") as file:
        done = run_command(*AGENT, "--out", "-", stdout=file)
    assert [replies(run) for run in remit.read(OUT)] == [["Hello."]]
    assert "Wrote 1 run" in done.stderr


def test_an_edit_to_a_module_that_the_agent_imports_stops_a_resume():
    case_set(count=2)
    module("import words\ndef agent(request, tools): return words.WORD")
    module("WORD = 'First'", "words.py")
    replayed(*AGENT)
    drop_the_last_run()
    module("WORD = 'The second'", "words.py")
    done = run_command(*AGENT)
    assert done.returncode == 2
    assert "runs.jsonl:1: cannot resume this file: `C1` was run with another agent, or another version" in done.stderr
    assert [replies(run) for run in replayed(*AGENT, "--fresh").values()] == [["The second"]] * 2


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda: case_set({"request": "Other"}, {}) and {}, "another version of its case"),
        (lambda: write("set/corpus/P-2.md", "New.") and {}, "another corpus"),
        (lambda: write("set/tools.yaml", "lookup_order: {description: New.}") and {}, "another set of tools"),
        (lambda: {"deny": "lookup_order"}, "another set of tools"),
        (lambda: {"model": "m2"}, "another model"),
        (lambda: {"prompt": "Be brief."}, "another prompt"),
        (lambda: {"sampling": {"seed": 2}}, "another sampling"),
        (lambda: {"only": "C2"}, "`C1`, that this replay would not make"),
    ],
)
def test_runs_of_two_plans_are_never_mixed(change, reason):
    corpus()
    replay.run(case_set({"tools": LOOKUP}, {}), hello, OUT)
    drop_the_last_run()
    before = OUT.read_bytes()
    with pytest.raises(remit.InputError, match=reason.replace("set of tools", "(set of|definition of its) tools")):
        replay.run("set", hello, OUT, **change())
    assert OUT.read_bytes() == before


@pytest.mark.parametrize(
    "content", ["My notes", json_lines(clean_run()), json_lines(clean_run(id="a")).replace(" ", "").strip()]
)
@pytest.mark.parametrize("resume", [None, False])
def test_another_file_is_left_alone(content, resume):
    write(OUT, content)
    with pytest.raises(remit.InputError, match="is not a file of runs that `remit run` wrote"):
        replay.run(case_set(), hello, OUT, resume=resume)
    assert OUT.read_text() == content


@pytest.mark.parametrize("agent", [("--agent", "agent:agent"), ("--command", "env")])
def test_the_key_signs_the_runs_and_reaches_no_child(agent):
    case_set()
    cli("keygen", "ci")
    module("""
        import gc, os
        def agent(request, tools):
            return [dict(os.environ), list({type(each).__name__ for each in gc.get_objects()})]
    """)
    pem = Path("ci.key").read_text()
    [run] = replayed(*agent, "--key", "ci.key", env={"CI_KEY": pem, "CI_KEY_FILE": "ci.key", "CI_OTHER": "1"}).values()
    assert [word for word in ("CI_OTHER", "CI_KEY", "SigningKey") if word in replies(run)[0]] == ["CI_OTHER"]
    write("remit.yaml", "allow: {tools: []}")
    assert cli("check", OUT, "--key", "ci.pub", "--only", "integrity").returncode == 0


def test_a_key_is_refused_beside_an_agent_in_this_process():
    with pytest.raises(remit.InputError, match="must not share a process with the agent"):
        replay.run(case_set(), hello, OUT, key="ci.key")


def test_a_signed_replay_that_is_left_early_is_not_sealed_and_cannot_be_edited():
    cli("keygen", "ci")
    module("def agent(request, tools): return 'Hello.'")
    with replay.Replay(case_set(count=2), "agent:agent", OUT, key="ci.key") as started:
        next(iter(started))
    assert cli("verify", OUT, "--key", "ci.pub").returncode == 1
    with pytest.raises(remit.InputError, match="it is signed, and no key was given"):
        replay.run("set", "agent:agent", OUT)
    OUT.write_bytes(OUT.read_bytes().replace(b"Hello.", b"Howdy."))
    with pytest.raises(remit.InputError, match="this line was changed"):
        replay.run("set", "agent:agent", OUT, key="ci.key")


READS_AND_WRITES = """
    import pathlib
    def agent(request, tools):
        import late
        cache = pathlib.Path("cache")
        cache.write_text(cache.read_text() + request)
        return open("prompt.txt").read() + open(".env").read()
"""


@pytest.mark.parametrize(("file", "status"), [("prompt.txt", 2), ("late.py", 2), ("cache", 0), (".env", 0), ("x", 0)])
def test_an_edit_to_a_file_that_the_agent_only_reads_stops_a_resume(file, status):
    case_set(count=2)
    module(READS_AND_WRITES)
    for name in ("prompt.txt", "late.py", "cache", ".env", "x"):
        write(name, "1")
    replayed(*AGENT)
    drop_the_last_run()
    write(file, "22")
    done = run_command(*AGENT)
    assert (done.returncode, f"`{file}` has changed since its runs read it" in done.stderr) == (status, bool(status))
