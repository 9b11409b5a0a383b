"""`--prune` deletes all of what has expired, and nothing else."""

import json
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

import pytest
from support.builders import LOGS, call, cli, json_lines, message, run, user, write
from support.processes import running, wait_until

import remit
from remit.audit.sampling import retention
from remit.core.files import writers
from remit.core.files.writers import OpenWriters
from remit.readers.logs import find_files

NOW = datetime(2030, 1, 2, 20, tzinfo=UTC)
OLD = "2020-01-01T00:00:00Z"
ID = "0f8fad5b-d9cb-469f-a165-70867728950e"


def scan_files(*paths, cutoff=NOW - timedelta(hours=1)):
    errors = []
    stores = retention.scan_files(find_files(paths, remit.Logs(paths)), cutoff, errors)
    assert errors == []
    return stores


def thread(created=OLD, **fields):
    return {"created_at": created, "messages": [message("user", "Hi."), message("assistant", "Hello.", **fields)]}


def left():
    return sorted(path.as_posix() for path in Path().rglob("*"))


SPELLINGS = [
    NOW.isoformat(),
    "2030-01-02 12:00:00",  # The same moment in California.
    "2030-01-02",
    "20300102",
    20300102,
    203001022000,
    20300102200000,
    "20300102T200000Z",
    NOW.timestamp(),
    int(NOW.timestamp() * 1000),
    str(int(NOW.timestamp() * 1e9)),
    format_datetime(NOW),
    "January 2, 2030",
    "1/2/2030 8:00 PM",
    "yesterday",
]


@pytest.mark.parametrize("time", SPELLINGS)
def test_a_run_is_as_young_as_its_latest_time(time):
    logs = [thread(time), thread(timestamp=time), thread(metadata={"createdAt": time}), thread() | {"updated_at": time}]
    logs += [thread(created_at={"$date": time}), run({**user("Hi."), "time": str(time)}, started=OLD)]
    [store] = scan_files(write("runs.jsonl", json_lines(*logs, thread())))
    assert (store.kept, store.expired) == ([1, 2, 3, 4, 5, 6], [7])


@pytest.mark.parametrize("time", [0, 12.5, 2030, 47485])
def test_a_small_number_is_no_moment_in_1970(time):
    [store] = scan_files(write("run.json", thread(time)))
    assert (store.expired, store.undated) == ([], 1)


def test_dates_that_are_not_the_runs_own_do_not_keep_it():
    booked = run(call("book", result={"created_at": NOW.isoformat()}, date="2031-05-01"), started=OLD)
    logs = [booked, thread(expires_at="2040-01-01", response_time="1.2s"), thread(20200101), thread("1 March 2020")]
    [store] = scan_files(write("runs.jsonl", json_lines(*logs)))
    assert store.expired == [1, 2, 3, 4]


def test_a_late_time_in_a_list_of_threads_keeps_the_file():
    now = datetime.now(UTC).isoformat()
    write("threads.json", [thread(), thread(timestamp=now)])
    assert "1 expired run cannot be taken out" in cli("redact", "threads.json", "--prune", "30d").stderr
    assert left() == ["threads.json"]


def test_every_sdks_dated_log_expires_in_the_end():
    for path in [*(LOGS / "sdk").glob("*.*"), *(LOGS / "written").glob("*.*")]:
        stores = retention.scan_files(find_files([path], remit.Logs(path)), datetime(2100, 1, 1, tzinfo=UTC), [])
        for store in stores:
            assert not (store.kept and all(time for _, time in store.runs)), path


def claude_line(text, time=OLD, **fields):
    return {
        "type": "user",
        "sessionId": ID,
        "uuid": text,
        "timestamp": time,
        "message": message("user", text),
        **fields,
    }


def claude_session(name, subagent_time=OLD):
    write(f"store/{name}.jsonl", json_lines(claude_line("Hi.")))
    child = claude_line("Look.", subagent_time, isSidechain=True, agentId="a1")
    write(f"store/{name}/subagents/agent-a1.jsonl", json_lines(child))
    write(f"store/{name}/subagents/agent-a1.meta.json", {"agentType": "Explore"})
    write(f"store/{name}/tool-results/toolu_1.txt", "A customer's address.")
    write(f"store/{name}/notes/plan.md", "A plan.")


@pytest.mark.parametrize(
    ("name", "kept"), [(ID, []), ("mine", ["store/mine", "store/mine/notes", "store/mine/notes/plan.md"])]
)
def test_a_sessions_side_folders_go_with_it(name, kept):
    claude_session(name)
    before = left()
    assert (cli("redact", "store", "--prune", "30d", "--dry-run").returncode, left()) == (0, before)
    assert (cli("redact", "store", "--prune", "30d").returncode, left()) == (0, ["store", *kept])


def test_a_session_stays_while_its_subagent_is_young():
    claude_session(ID, NOW.isoformat())
    assert [store.expired for store in scan_files("store")] == [[]]


def test_a_folder_that_only_shares_a_logs_name_stays():
    write("store/run.json", thread())
    write("store/run/tool-results/mine.txt", "Mine.")
    cli("redact", "store", "--prune", "30d")
    assert left() == ["store", "store/run", "store/run/tool-results", "store/run/tool-results/mine.txt"]


def test_a_linked_side_folder_is_not_followed():
    claude_session(ID)
    shutil.move(f"store/{ID}", "elsewhere")
    Path(f"store/{ID}").symlink_to("../elsewhere")
    cli("redact", f"store/{ID}.jsonl", "--prune", "30d")
    assert Path("elsewhere/tool-results/toolu_1.txt").exists()


def test_a_gemini_sessions_tool_outputs_go_with_it():
    said = {"id": "1", "timestamp": OLD, "type": "user", "content": "Hi."}
    write("p/chats/session-1.json", {"sessionId": ID, "projectHash": "p", "startTime": OLD, "messages": [said]})
    write(f"p/tool-outputs/session-{ID}/shell_1.txt", "Output.")
    write("p/tool-outputs/session-other/shell_1.txt", "Output.")
    assert cli("redact", "p/chats", "--prune", "30d").returncode == 0
    assert [path.as_posix() for path in Path().rglob("*.*")] == ["p/tool-outputs/session-other/shell_1.txt"]


@pytest.mark.parametrize("runs", [[thread()], [thread(), thread(None)]], ids=["whole", "mixed"])
def test_what_an_open_writer_adds_later_is_kept(runs):
    with Path(write("runs.jsonl", json_lines(*runs))).open("a") as writer:
        done = cli("redact", "runs.jsonl", "--prune", "30d")
        writer.write(json_lines(thread("later")))
    assert (done.returncode, "has it open for writing" in done.stderr) == (2, True)
    assert Path("runs.jsonl").read_text() == json_lines(*runs, thread("later"))
    with Path("runs.jsonl").open():
        assert cli("redact", "runs.jsonl", "--prune", "30d").returncode == 0


def test_writers_are_found_where_the_system_has_no_leases(monkeypatch):
    monkeypatch.setattr(writers, "has_writer", lambda path: None)
    idle, busy = Path(write("idle", "")), Path("busy")
    script = "import sys; file = open('busy', 'a'); sys.stdin.read()"
    with running([sys.executable, "-c", script], stdin=subprocess.PIPE) as process:
        wait_until(busy.exists)
        assert (OpenWriters().is_being_written(busy), OpenWriters().is_being_written(idle)) == (True, False)
        process.stdin.close()


@pytest.mark.parametrize("kept", [[], [thread(None)]], ids=["whole", "mixed"])
def test_a_line_that_comes_just_after_the_last_look_is_kept(kept, monkeypatch):
    [store] = scan_files(write("runs.jsonl", json_lines(thread(), *kept)))
    looks, require_idle = [], retention._require_idle

    def then_append(*arguments):
        looks.append(require_idle(*arguments))
        if len(looks) == 2:
            with Path("runs.jsonl").open("a") as file:
                file.write(json.dumps(thread("late")) + "\n")

    monkeypatch.setattr(retention, "_require_idle", then_append)
    retention.prune(store, False, OpenWriters())
    assert Path("runs.jsonl").read_text() == json_lines(*kept, thread("late"))


def test_a_compact_date_is_that_day_in_a_sample_too():
    write("runs.jsonl", json_lines(thread(20300102), thread("20300102"), thread()))
    assert "Drew 2 of 2" in cli("sample", "runs.jsonl", "--since", "2030-01-02").stderr
