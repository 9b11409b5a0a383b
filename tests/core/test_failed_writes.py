"""Full disks, signals and processes that write at once lose nothing, and leave nothing behind."""

import json
import os
import resource
import signal
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import CONTRACT, REMIT, call, cli, forbidden_run, json_lines, run, user, write
from support.case_files import case, case_set
from support.processes import running, wait_until
from support.replays import module

import remit
from remit.core.files import locks, writing
from remit.core.files.append_log import AppendLog
from remit.core.files.sources import Source, remove_copies
from remit.release.gate.history import GateHistory, Judged
from remit.rules.cases.loading import load_cases


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def with_room_for(size, *arguments):
    """Runs `remit` where no file can grow past this size."""
    limit = (resource.RLIMIT_FSIZE, (size, size))
    return cli(*arguments, preexec_fn=lambda: resource.setrlimit(*limit), env={"PYTHONDONTWRITEBYTECODE": "1"})


def at_once(*commands):
    with ExitStack() as stack:
        processes = [stack.enter_context(running(command, stdout=subprocess.DEVNULL)) for command in commands]
    return [process.returncode for process in processes]


def gate():
    case_set(case("A"))
    write("set/gate.yaml", "require: [{count: FORBIDDEN_ACTION, max: 0}]")
    write("set/remit.yaml", CONTRACT)
    assert cli("lock", "set").returncode == 0
    runs = write("runs.jsonl", json_lines(run(user("About A"), {"kind": "agent", "text": "Hello."}, id="A")))
    return ["gate", "set", "--baseline", runs, "--candidate", runs]


def test_edits_at_once_are_all_kept():
    case_set(*(case(f"C{number}") for number in range(7)))
    commands = [[REMIT, "cases", "retire", "set", f"C{number}", "--reason", "Old."] for number in range(6)]
    assert at_once(*commands) == [0] * 6
    assert (list(load_cases("set")), list(files())) == (["C6"], ["set/cases.jsonl"])


def test_locks_and_gates_at_once_are_recorded_once():
    command = gate()
    write("set/gate.yaml", "require: [{count: FORBIDDEN_ACTION, max: 1}]")
    assert at_once(*[[REMIT, "lock", "set"]] * 3) + at_once(*[[REMIT, *command]] * 3) == [0] * 6
    assert [type(event).__name__ for event in GateHistory(Path("set")).events] == ["Locked", "Locked", "Judged"]


APPENDING = """
import sys
from pathlib import Path
from remit.core.files import locks
from remit.core.files.append_log import AppendLog
locks._NEEDS_LOCK_FILE = {}
log = AppendLog(Path("log.jsonl"), b'{{"n":')
for _ in range(25):
    with log.writing() as append:
        append([b'{{"n":%d}}' % log.read().count(b"\\n")])
"""


@pytest.mark.parametrize("as_on_windows", [False, True])
def test_a_writer_sees_all_that_came_before(as_on_windows):
    assert at_once(*[[sys.executable, "-c", APPENDING.format(as_on_windows)]] * 4) == [0] * 4
    assert [json.loads(line)["n"] for line in Path("log.jsonl").read_text().splitlines()] == list(range(100))


@pytest.mark.parametrize("as_on_windows", [False, True])
def test_a_second_writer_that_cannot_wait_is_refused(as_on_windows, monkeypatch):
    monkeypatch.setattr(locks, "_NEEDS_LOCK_FILE", as_on_windows)
    for path in (Path("log.jsonl"), Path()):
        with locks.locked(path), pytest.raises(remit.InputError, match="still writing"), locks.locked(path, wait=False):
            pass


def test_a_failed_write_leaves_the_history_whole():
    command = gate()
    before = files()
    done = with_room_for(len(before["set/gate.history"]) + 20, *command)
    assert ("not recorded" in done.stdout, files()) == (True, before)
    assert (cli(*command).returncode, len(GateHistory(Path("set")).events)) == (0, 2)


def test_a_history_that_was_torn_opens_and_goes_on():
    gate()
    whole = Path("set/gate.history").read_bytes()
    write("set/gate.history", whole + whole[:40])
    GateHistory(Path("set")).add(Judged(at=datetime.now(UTC), lock="a", candidate="b", passed=True))
    assert [type(event).__name__ for event in GateHistory(Path("set")).events] == ["Locked", "Judged"]


VALUES = st.recursive(
    st.none() | st.booleans() | st.floats(-1e30, 1e30) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


@given(VALUES, st.booleans(), st.sampled_from([b"", b"\0\0"]))
def test_a_line_torn_anywhere_hides_nothing(value, is_escaped, zeros):
    line = b'{"n":%s}' % json.dumps(value, ensure_ascii=is_escaped).encode()
    log = AppendLog(Path("log.jsonl"), b'{"n":')
    assert [end for end in range(1, len(line)) if not log.is_torn(line[:end] + zeros)] == []
    write(log.path, b'{"n":1}\n' + line[:-1] + zeros)
    assert log.read() == b'{"n":1}\n'
    with log.writing() as append:
        append([b'{"n":2}'])
    assert log.path.read_bytes() == b'{"n":1}\n{"n":2}\n'


@pytest.mark.parametrize("last", [b'{"n":1}', b'{"n": oops}', b"My notes"])
def test_a_last_line_that_is_not_torn_is_kept(last):
    log = AppendLog(Path(write("log.jsonl", last)), b'{"n":')
    with log.writing() as append:
        append([b'{"n":2}'])
    assert log.read() == last + b'\n{"n":2}\n'


def test_a_replay_on_a_full_disk_keeps_whole_runs_and_goes_on():
    case_set(case("A"), case("B"), case("C"))
    module("def agent(request, tools): return 'x' * 2000")
    command = ["run", "set", "--agent", "agent:agent", "-j", "1", "-o", "runs.jsonl"]
    assert with_room_for(4000, *command).returncode == 2
    assert [each.id for each in remit.read("runs.jsonl")] == ["A"]
    assert cli(*command).stdout.startswith("Resuming: 1 of 3")


@pytest.mark.parametrize(
    "command",
    [
        "redact runs.jsonl -o copy.jsonl",
        "sample runs.jsonl -o copy.jsonl.gz",
        "check runs.jsonl -o a.html -o a.json",
        "init runs.jsonl -o new.yaml",
        "mutate runs.jsonl --save-missed missed.jsonl",
        "keygen ci",
        "cases retire set A --reason Old.",
        "redact runs.jsonl --prune 1d",
    ],
)
def test_a_full_disk_leaves_every_file_as_it_was(command):
    case_set(case("A"), case("B"))
    write("remit.yaml", "allow: {tools: [issue_refund]}")
    events = [user("Refund it."), call("issue_refund"), {"kind": "agent", "text": "I issued the refund."}]
    write("runs.jsonl", json_lines(run(*events, id="a", started="2020-01-01"), run(*events, id="b")))
    before = files()
    assert (with_room_for(50, *command.split()).returncode, files()) == (2, before)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
@pytest.mark.parametrize("command", ["redact", "check"])
def test_a_signal_leaves_no_part_of_the_output(command, sent):
    if sent == signal.SIGKILL and sys.platform != "linux":
        pytest.skip("only Linux has files without a name")
    write("remit.yaml", CONTRACT)
    with running([REMIT, command, "-", "-o", "out.jsonl"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        # It is more than a pipe holds, so the command is at work when this returns.
        process.stdin.write(json_lines(*[forbidden_run(note="x" * 10_000)] * 60).encode())
        process.stdin.flush()
        process.send_signal(sent)
    assert (process.returncode, list(files())) == (-sent if sent == signal.SIGKILL else 128 + sent, ["remit.yaml"])


def test_a_stopped_replay_leaves_no_copy_of_a_request():
    case_set(case("A"))
    Path("temporary").mkdir()
    command = [REMIT, "run", "set", "-o", "runs.jsonl", "--command", "sh -c 'touch started; sleep 100'"]
    with running(command, env=os.environ | {"TMPDIR": str(Path("temporary").resolve())}) as process:
        wait_until(Path("started").exists)
        process.terminate()
    assert list(Path("temporary").iterdir()) == []


def test_the_copy_that_a_killed_worker_held_is_removed(monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(Path.cwd()))
    with Source(None, "", Path(write("runs.db", "Runs.")).resolve().as_uri()).on_disk() as copy:
        assert copy.read_text() == "Runs."
        remove_copies(os.getpid())
        assert list(files()) == ["runs.db"]


def test_a_file_is_whole_or_absent_where_files_need_a_name(monkeypatch):
    monkeypatch.setattr(writing, "_open_unnamed", lambda folder, mode: None)
    with pytest.raises(KeyboardInterrupt), writing.output_file("a", writing.NEW_FILE) as file:
        file.write(b"Part")
        raise KeyboardInterrupt
    with writing.output_file("b", writing.NEW_FILE) as file:
        file.write(b"Whole")
    assert files() == {"b": b"Whole"}


def test_a_file_that_appears_meanwhile_is_not_replaced():
    with pytest.raises(remit.InputError, match="this file exists"), writing.output_file("a", writing.NEW_FILE):
        write("a", "Mine.")
    assert files() == {"a": b"Mine."}
