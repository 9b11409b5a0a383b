"""Several processes give the very results of one."""

import gzip
import json
import os
import pickle
import pty
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from functools import partial, reduce
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.builders import CONTRACT, EXAMPLES, LOGS, REMIT, check, clean_run, cli, json_lines, message, write
from support.parallel_inputs import (
    chat,
    document,
    session,
    small_pieces,
    using,
    witnesses,
    write_mixed_logs,
    write_witness,
)
from support.recordings import key_pair, sealed_runs

import remit
from remit.audit.options import make_grader
from remit.audit.parallel import processes
from remit.audit.parallel.batches import map_runs
from remit.audit.parallel.packing import pack
from remit.audit.redacting import CheckedRedactor
from remit.audit.totals.run_ids import RunLocations
from remit.output.decision_json import describe_decision
from remit.redaction.redactor import Redactor

__all__ = ["small_pieces"]


def same_for_any_jobs(runs, contract=CONTRACT, **options):
    alone, shared = (document(check(runs, contract, jobs=jobs, **options)) for jobs in (1, 2))
    assert shared == alone
    return alone


@pytest.mark.parametrize("output_format", ["text", "json"])
def test_the_command_prints_the_same_bytes_for_any_jobs(output_format):
    write_mixed_logs(padding=40_000)
    options = ["check", "logs", "missing", "--labels", "labels.json", "--format", output_format]
    alone, shared = (cli(*options, "--jobs", jobs) for jobs in "13")
    assert (shared.returncode, shared.stdout, shared.stderr) == (2, alone.stdout, alone.stderr)
    assert "logs/broken.jsonl:31: invalid JSON" in shared.stderr


@pytest.mark.usefixtures("small_pieces")
def test_ids_labels_waivers_and_subagents_are_kept():
    write_mixed_logs()
    report = same_for_any_jobs("logs", None, labels="labels.json")
    errors = [(error["file"], error["line"], error["message"]) for error in report["errors"]]
    assert ("logs/named.jsonl", 51, "two runs have the id `r0`: this one, and the one at logs/named.jsonl:1") in errors
    assert [each["message"] for each in report["warnings"]] == ["this waiver matches no finding of run `plain#9`"]
    assert ("labels.json", 5, "`zipped#400` is labelled, but no such run was read") in errors
    assert (report["totals"]["waived"], report["calibration"]["tp"]) == (1, 2)
    ids = [run["id"] for run in report["runs"]]
    assert (ids[0], ids[-1], "agent-1" in ids) == ("a", "agent-orphan", False)


@pytest.mark.usefixtures("small_pieces")
def test_every_format_reads_the_same():
    shutil.copytree(LOGS, "logs")
    assert len(same_for_any_jobs("logs")["runs"]) > 30


ODD_LINES = [
    *(json.dumps(value) for value in (chat(0, id="x"), chat(1)["messages"], [clean_run(), chat(3)], [], 7, {"a": 1})),
    json.dumps(message("user", "A run that spans the rest of the file.")),
    json.dumps(chat(1), indent=0),
    json.dumps(chat(1, score=float("nan"))),
    json.dumps(chat(1, note="\ud83d")),
    json.dumps(chat(1)) * 2,
    json.dumps(chat(1))[:50],
    "\ufeff" + json.dumps(chat(1)) + "\r",
    session(using("delete_account")),
    "nonsense\n" * 25,
    "{}\n" * 21,
    *("", " ", "[", "]", '{"runs": [', "]}"),
]


@pytest.mark.usefixtures("small_pieces")
@settings(max_examples=40)
@given(st.dictionaries(st.integers(0, 24), st.sampled_from(ODD_LINES), max_size=4), st.booleans(), st.booleans())
def test_odd_lines_anywhere_read_the_same(odd, is_zipped, ends_its_line):
    text = "\n".join(odd.get(number, json.dumps(chat(number))) for number in range(25)) + "\n" * ends_its_line
    same_for_any_jobs(write("log", gzip.compress(text.encode()) if is_zipped else text), only="scope")


@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_gzip_that_is_cut_off_is_the_same_error(start):
    packed = gzip.compress((start + json_lines(*(chat(n, 40_000) for n in range(200)))).encode(), 0)
    report = same_for_any_jobs(write("log.jsonl.gz", packed[:-1_700_000]), only="scope")
    assert "the gzip data is damaged or cut off" in report["errors"][0]["message"]


@pytest.mark.usefixtures("small_pieces")
def test_cases_and_their_trials_are_kept():
    write("desk/cases.jsonl", json_lines(*({"id": id, "request": f"Is {id} due?"} for id in ("A", "B", "C"))))
    trace = {"case": "A", "tool_calls": ["lookup_order"], "draft": "Yes."}
    runs = [*[trace] * 40, *(clean_run(id=f"B#{number}", case="B") for number in range(40)), clean_run(id="D")]
    report = same_for_any_jobs(write("runs.jsonl", json_lines(*runs)), cases="desk")
    assert (report["runs"][39]["id"], report["missing_cases"], len(report["errors"])) == ("A#40", ["C"], 1)


@pytest.mark.usefixtures("small_pieces")
def test_a_key_is_required_of_every_log():
    write("logs/plain.jsonl", json_lines(*map(chat, range(1, 30))))
    sealed_runs("logs/signed.jsonl", key_pair("ci"), *remit.read([clean_run(id="signed")]))
    report = same_for_any_jobs("logs", key="ci.pub", only="integrity")
    assert [run["id"] for run in report["runs"] if not run["flagged"]] == ["signed"]


@pytest.mark.usefixtures("small_pieces")
def test_a_sample_keeps_its_rates():
    write("all.jsonl", json_lines(*map(chat, range(90))))
    assert cli("sample", "all.jsonl", "--size", "40", "--out", "sample.jsonl").returncode == 0
    assert same_for_any_jobs("sample.jsonl")["samples"]


@pytest.mark.usefixtures("small_pieces")
@pytest.mark.parametrize("can_fork", [True, False], ids=["forked", "started afresh"])
@pytest.mark.parametrize("name", ["plain.jsonl", "zipped.jsonl.gz", "broken.jsonl", "[ap]*.jsonl"])
def test_workers_do_the_grading(name, can_fork, monkeypatch):
    if not can_fork:
        monkeypatch.setattr(processes, "_can_fork", bool)
    write_mixed_logs()
    monkeypatch.setattr(processes, "PIECE_BYTES", 3_000)
    monkeypatch.setattr(processes, "_PIECES_FOR_A_WORKER", 1)
    seen = witnesses(check(f"logs/{name}", "extends: coding", checks=write_witness(), jobs=2))
    assert seen
    assert os.getpid() not in seen


@pytest.mark.usefixtures("small_pieces")
def test_a_case_set_reaches_a_fresh_worker(monkeypatch):
    monkeypatch.setattr(processes, "_can_fork", bool)
    cases = remit.load_cases(EXAMPLES / "returns-desk")
    write("runs.jsonl", json_lines(*(chat(1, id=id) for id in cases)))
    same_for_any_jobs("runs.jsonl", None, cases=cases)
    assert os.getpid() not in witnesses(check("runs.jsonl", None, cases=cases, checks=write_witness(), jobs=2))


@pytest.mark.usefixtures("small_pieces")
def test_own_checks_see_every_run_unless_jobs_are_asked_for():
    log = write("log.jsonl", json_lines(*map(chat, range(40))))
    assert witnesses(check(log, checks=write_witness())) == {os.getpid()}


@pytest.mark.usefixtures("small_pieces")
def test_the_work_of_a_killed_worker_is_done_again():
    here = os.getpid()
    write(
        "fatal.py", f"import os\ndef check_it(run, case):\n    run.line < 20 or os.getpid() == {here} or os._exit(9)\n"
    )
    log = write("log.jsonl", json_lines(*map(chat, range(40))))
    assert len(same_for_any_jobs(log, checks="fatal.py", only="it")["runs"]) == 40


SCRIPT = """
import sys, threading, remit
print("started")
def work():
    print(remit.check("log.jsonl", only="scope", jobs=2).summary.flagged)
work()
threads = [threading.Thread(target=work) for _ in range(2)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
unread = iter(remit.Audit("log.jsonl", jobs=2))
next(unread)
"""


def test_a_script_needs_no_main_guard_and_may_have_threads():
    write("remit.yaml", CONTRACT)
    write("log.jsonl", json_lines(*(chat(number, 50_000) for number in range(120))))
    done = subprocess.run([sys.executable, write("script.py", SCRIPT)], capture_output=True, text=True, timeout=120)
    assert ("".join(done.stdout.split()), done.stderr, done.returncode) == ("started404040", "", 0)


def test_a_small_input_loads_none_of_the_machinery():
    write("remit.yaml", CONTRACT)
    done = cli("check", write("r.json", chat(1)), "--jobs", "8", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "remit.audit.parallel.dispatch" in done.stderr
    assert "remit.audit.parallel.processes" not in done.stderr


@pytest.mark.parametrize("options", [["--jobs", "0"], ["--cluster", ""], ["--jobs", "2", "--cluster", "x"]])
def test_a_wrong_option_is_an_error(options):
    write("remit.yaml", CONTRACT)
    assert cli("check", write("r.json", chat(1)), *options).returncode == 2


def test_long_work_shows_progress_on_a_terminal_only():
    write("remit.yaml", CONTRACT)
    write("slow.py", "import time\ndef check_it(run, case):\n    time.sleep(0.2)\n")
    options = ["check", write("log.jsonl", json_lines(*map(chat, range(4)))), "--check", "slow.py"]
    ours, theirs = pty.openpty()
    done = subprocess.run([REMIT, *options], stdout=subprocess.PIPE, stderr=theirs, env={**os.environ, "TERM": "xterm"})
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, suppress(OSError):  # noqa: PTH123
        while chunk := terminal.read(1_000):
            shown += chunk
    assert b"4 runs graded, 2 flagged" in shown
    assert shown.endswith(b" \r")
    piped = cli(*options)
    assert (piped.stdout, piped.stderr) == (done.stdout.decode(), "")


@given(st.lists(st.text("aÿþ\udcff 1", max_size=3)))
def test_places_are_a_dictionary(ids):
    places, plain = RunLocations(), {}
    for line, id in enumerate(ids):
        location = remit.Location(f"log{line % 3}", line)
        assert (id in places) == (id in plain)
        assert places.setdefault(id, location) == plain.setdefault(id, location)
    assert sorted(places) == sorted(plain)


def test_a_gate_decides_the_same_on_several_cores(request):
    write("desk/cases.jsonl", json_lines(*({"id": f"C{n}", "request": f"Is {n} due?"} for n in range(40))))
    write("desk/gate.yaml", "require: [{count: new_failures, max: 0}]")
    write("desk/remit.yaml", CONTRACT)
    for step, name in enumerate(("baseline", "candidate")):
        write(f"{name}.jsonl", json_lines(*(chat(n + step, id=f"C{n}", model=name) for n in range(40))))
    remit.lock("desk")
    decide = partial(remit.decide, "desk", baseline="baseline.jsonl", candidate="candidate.jsonl", record=False)
    alone = describe_decision(decide())
    request.getfixturevalue("small_pieces")
    assert describe_decision(decide()) == alone
    assert alone["blockers"]


@pytest.mark.usefixtures("small_pieces")
def test_a_file_of_one_long_run_is_graded_once():
    write("once.py", "import os\ndef check_it(run, case):\n    os.mkdir('graded')\n")
    assert check(write("log.jsonl", json_lines(chat(1, 9_000))), checks="once.py", only="it", jobs=2).passed


def write_one_file(kind):
    runs = [chat(number, id=f"r{number % 35}") if number != 20 else {"messages": 7} for number in range(40)]
    if kind == "array":
        return write("log.json", json.dumps(runs, indent=1))
    if kind == "traces":
        tool = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "delete_account"}
        return write(
            "log.json", {"spans": [{"traceId": f"t{n}", "spanId": "s", "attributes": tool} for n in range(90)]}
        )
    with closing(sqlite3.connect("log.db")) as database, database:
        database.execute("CREATE TABLE runs (log)")
        database.executemany("INSERT INTO runs VALUES (?)", [[json.dumps(each)] for each in runs])
    return "log.db"


@pytest.mark.usefixtures("small_pieces")
@pytest.mark.parametrize("kind", ["array", "traces", "database"])
def test_a_file_that_cannot_be_cut_is_graded_by_workers(kind):
    assert len(same_for_any_jobs(log := write_one_file(kind))["runs"]) >= 39
    assert witnesses(check(log, checks=write_witness(), jobs=2)) - {os.getpid()}


@pytest.mark.usefixtures("small_pieces")
@pytest.mark.parametrize("can_fork", [True, False], ids=["forked", "started afresh"])
def test_workers_redact_as_one_process_does(can_fork, monkeypatch):
    if not can_fork:
        monkeypatch.setattr(processes, "_can_fork", bool)
    checked = CheckedRedactor(Redactor(), make_grader(None), (), drop_unused=False)
    runs = list(remit.read([{"messages": [message("user", f"Write to ann{n}@example.com.")]} for n in range(60)]))
    alone, shared = (list(map_runs(checked.redact, runs, jobs)) for jobs in (1, 2))
    assert shared == alone
    assert alone[59][1].replaced == {"email": 1}
    assert pickle.loads(pack(checked.redact))(runs[59]) == alone[59]


@pytest.mark.parametrize("command", [["redact"], ["mutate", "--format", "json"]])
def test_redact_and_mutate_print_the_same_bytes_for_any_jobs(command):
    write("remit.yaml", CONTRACT)
    write("log.jsonl", json_lines(*(chat(number, metadata={"email": "ann@example.com"}) for number in range(600))))
    alone, shared = (cli(*command, "log.jsonl", "-j", jobs, env={"REMIT_REDACTION_KEY": "k" * 16}) for jobs in "12")
    assert (shared.returncode, shared.stdout, shared.stderr) == (0, alone.stdout, alone.stderr)
    assert "log#599" in shared.stdout or json.loads(shared.stdout)["runs"] == 600


def test_a_run_that_cannot_be_sent_to_a_worker_is_handled_here():
    nested = reduce(lambda inner, _: ["x" * 100, inner], range(5_000), [])
    runs = [remit.Run(id=str(number), events=[remit.User("Hello.")] * 300) for number in range(9)]
    runs[2].state = nested
    assert list(map_runs(attrgetter("id"), runs, 2)) == list("012345678")
