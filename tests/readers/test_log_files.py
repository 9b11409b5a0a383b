"""Finding logs, naming their runs, and reading each way of laying out JSON."""

import gc
import gzip
import json
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import (
    CONTRACT,
    call,
    check,
    clean_run,
    cli,
    cli_json,
    forbidden_run,
    json_lines,
    message,
    run,
    user,
    write,
)

import remit
from remit.core.files import json_stream, json_window
from remit.readers import read_runs


def ids(*names):
    return [each.id for each in remit.read(names)]


def test_files_folders_and_globs_name_each_file_once():
    for name in ("logs/a.json", "logs/deep/b.jsonl", "logs/.hidden.json", "logs/notes.txt"):
        write(name, clean_run())
    write("logs/c.json.gz", gzip.compress(json_lines(clean_run()).encode()))
    assert ids("logs") == ["a", "c", "b"]
    assert ids("logs/**/*.jsonl") == ["b"]
    assert ids("logs/a.json", "logs/*.json", "./logs") == ["a", "c", "b"]


def test_the_format_is_told_from_the_content():
    assert ids(write("run[1].txt", gzip.compress(json_lines(clean_run(id=7)).encode()))) == ["7"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzipped"])
def test_standard_input(pack):
    write("remit.yaml", CONTRACT)
    status, document = cli_json("-", input=pack(json_lines(clean_run(), forbidden_run()).encode()), encoding=None)
    assert status == 1
    assert [(each["id"], each["flagged"]) for each in document["runs"]] == [("stdin#1", False), ("stdin#2", True)]


def test_namesakes_in_two_folders_are_two_results():
    report = check([write("a/run.json", forbidden_run()), write("b/run.json", clean_run())])
    assert [(each.id, each.flagged) for each in report.runs] == [("a/run", True), ("b/run", False)]


def test_two_runs_with_one_id_are_an_error_that_names_both():
    write("remit.yaml", CONTRACT)
    done = cli("check", write("a.json", clean_run(id="r1")), write("b.json", clean_run(id="r1")))
    assert done.returncode == 2
    assert "b.json:1: two runs have the id `r1`: this one, and the one at a.json:1" in done.stderr


@pytest.mark.parametrize("name", ["runs/*.jsnl", "missing.json", "empty"])
def test_a_name_that_stands_for_nothing_is_an_error(name):
    write("remit.yaml", CONTRACT)
    write("runs/a.json", clean_run())
    Path("empty").mkdir()
    done = cli("check", "runs", name)
    assert done.returncode == 2
    assert f"error: {name}: no " in done.stderr


@pytest.mark.parametrize("layout", [json.dumps, lambda log: json.dumps(log, indent=1), lambda log: json_lines(*log)])
def test_a_list_of_messages_is_one_run(layout):
    [read] = remit.read(write("chat.json", layout([message("user", "Hello."), message("assistant", "Hi.")])))
    assert (read.id, [event.text for event in read.events]) == ("chat", ["Hello.", "Hi."])


def test_what_python_and_cut_off_emoji_leave_in_a_log():
    log = json.dumps(run(call("a", score=float("nan"), note="cut \ud83d")), indent=1)
    [read] = remit.read(write("run.json", log))
    assert read.events[0].arguments == {"score": "NaN", "note": "cut ?"}


LAYOUTS = {
    "lines": lambda dump, runs: "\n".join(map(dump, runs)),
    "windows lines": lambda dump, runs: "\ufeff" + "".join(dump(each) + "\r\n\r\n" for each in runs),
    "array": lambda dump, runs: dump(runs),
    "pretty array": lambda dump, runs: dump(runs, indent=2),
    "flush-left array": lambda dump, runs: dump(runs, indent=0),
    "pretty objects": lambda dump, runs: "\n".join(dump(each, indent="\t") for each in runs),
}
TEXTS = st.text(st.sampled_from('a é😀"\\\n\u2028[]{},:'), max_size=12)
VALUES = TEXTS | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.booleans() | st.none()
EVENTS = st.builds(user, TEXTS) | st.builds(call, st.just("a"), n=VALUES)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@given(
    events=st.lists(st.lists(EVENTS, min_size=1, max_size=3), min_size=1, max_size=3),
    escaped=st.booleans(),
    zipped=st.booleans(),
    chunk=st.integers(1, 200),
    largest_whole=st.sampled_from([1, 100, 2**20]),
)
def test_every_layout_gives_the_same_runs_and_true_lines(layout, events, escaped, zipped, chunk, largest_whole):
    runs = [run(*each, id=1000 + number) for number, each in enumerate(events)]
    text = layout(lambda value, **options: json.dumps(value, ensure_ascii=escaped, **options), runs)
    write("log", gzip.compress(text.encode()) if zipped else text)
    # Tiny buffers put an edge inside every kind of token.
    sizes = {"_CHUNK_BYTES": chunk, "MAX_FAST_LINE_BYTES": chunk, "_LARGEST_WHOLE_VALUE": largest_whole}
    with mock.patch.multiple(json_window, **sizes), mock.patch.object(json_stream, "MAX_FAST_LINE_BYTES", chunk):
        read = list(remit.read("log"))

    def content(runs):
        return [
            (each.id, [getattr(e, "text", None) or getattr(e, "arguments", "") for e in each.events]) for each in runs
        ]

    assert content(read) == content(remit.read(runs))
    starts = [text.rfind("{", 0, index) for index in range(len(text)) if text.startswith('"kind"', index)]
    assert [event.line for each in read for event in each.events] == [text.count("\n", 0, at) + 1 for at in starts]


def test_a_line_that_just_fills_the_buffer_counts_once(monkeypatch):
    first, second = (json.dumps(run(user("Hello"), id=name)) for name in "ab")
    monkeypatch.setattr(json_stream, "MAX_FAST_LINE_BYTES", len(first))
    assert [each.events[0].line for each in remit.read(write("log", f"{first}\n{second}\n"))] == [1, 2]


@pytest.mark.parametrize("is_enabled", [True, False])
@pytest.mark.parametrize("content", [run(user("Hello")), '{"events": ['], ids=["whole", "broken"])
def test_reading_leaves_the_garbage_collector_as_it_was(content, is_enabled):
    (gc.enable if is_enabled else gc.disable)()
    try:
        assert {gc.isenabled() for _ in read_runs(write("log.json", content))} == {is_enabled}
    finally:
        gc.enable()
