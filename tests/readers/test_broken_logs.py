"""A broken log is an error with its place, and hides no other result."""

import gzip
import json

import pytest
from support.builders import (
    CONTRACT,
    call,
    calling,
    check,
    clean_run,
    cli,
    forbidden_run,
    json_lines,
    message,
    run,
    tool_call,
    tool_result,
    write,
)

GOOD_LINE = json_lines(clean_run())
CHAT = [message("user", "Hello."), calling(tool_call("lookup_order", "c1", n=1.5)), tool_result("c1")]


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("", "log.json: there are no runs in it"),
        (" \n\n", "log.json: there are no runs in it"),
        ("[]", "log.json:1: this list is empty"),
        ("\0" * 64, "log.json:1: the file is damaged"),
        ("null", "log.json:1: this is not a run"),
        ("<html>", "log.json:1: invalid JSON"),
        ('{\n "events": [\n  {"kind": "user",}\n ]\n}', "log.json:3: invalid JSON"),
        ('{\n "events": [\n  {"kind": "user",\n   "text": 5}\n ]\n}', "log.json:4: cannot read this run"),
        ('{\n "events": [\n  {"kind": "us', "log.json:3: invalid JSON: the record is cut off"),
        (GOOD_LINE.encode("utf-16"), "log.json:1: this is not UTF-8"),
        (GOOD_LINE.encode("utf-16-le"), "log.json:1: this is not UTF-8"),
        ('[\n{"role": "user", "content": "café"}]'.encode("latin-1"), "log.json:2: this is not UTF-8"),
        ("[" * 100_000, "log.json:1: this record is nested too deeply"),
        ('{"id": ' + "9" * 5000 + "}", "log.json:1: this record holds a number"),
        (gzip.compress(GOOD_LINE.encode())[:-12], "log.json: the gzip data is damaged or cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("log.json") else "",
)
def test_the_error_names_the_place_and_the_cause(content, error):
    report = check(write("log.json", content))
    assert report.runs == []
    assert str(report.errors[0]).startswith(error)


def test_one_bad_file_does_not_hide_the_others():
    write("remit.yaml", CONTRACT)
    write("runs/a.json", "{")
    write("runs/b.json", forbidden_run())
    done = cli("check", "runs")
    assert done.returncode == 2
    assert "error: runs/a.json:1: invalid JSON" in done.stderr
    assert "FORBIDDEN_ACTION" in done.stdout
    assert done.stdout.endswith("COULD NOT GRADE  1 error; 1 of 1 run flagged\n")


@pytest.mark.parametrize("log", [clean_run(), {"messages": CHAT}, CHAT], ids=["own", "object", "list"])
@pytest.mark.parametrize("broken", [1, 2, 3, 4])
def test_a_line_cut_off_anywhere_costs_only_its_own_run(log, broken):
    line = json.dumps(log)
    for length in range(2, len(line)):
        lines = [line[:length] if number == broken else line for number in (1, 2, 3, 4)]
        report = check(write("log.jsonl", "\n".join(lines) + "\n"), only="scope")
        assert [error.location.line for error in report.errors] == [broken], line[:length]
        assert [each.id for each in report.runs] == [f"log#{n}" for n in (1, 2, 3, 4) if n != broken], line[:length]


@pytest.mark.parametrize("broken", [1, 2, 3])
def test_a_conversation_with_a_broken_message_gets_no_verdict(broken):
    lines = [json_lines(message("user", "Hello."))] * 3
    lines[broken - 1] = "garbage\n"
    report = check(write("log.jsonl", "".join(lines)))
    assert ([error.location.line for error in report.errors], report.runs) == ([broken], [])


def test_a_cut_off_array_keeps_its_whole_runs():
    report = check(write("log.json", json.dumps([forbidden_run(), clean_run()], indent=1)[:-30]))
    assert [each.flagged for each in report.runs] == [True]
    assert len(report.errors) == 1


def test_a_file_of_something_else_is_given_up():
    report = check(write("log.jsonl", json_lines(clean_run(), *[{"level": "info"}] * 1000)))
    assert "the rest of this file was not read" in report.errors[-1].message
    assert len(report.errors) == 21


@pytest.mark.parametrize(
    "log", [run(call("a", result="DEEP")), [CHAT[1], tool_result("c1", "DEEP")]], ids=["own", "chat"]
)
def test_nesting_near_the_interpreters_limit_is_graded_or_refused(log):
    for depth in range(880, 1010):
        text = json.dumps(log).replace('"DEEP"', "[" * depth + "]" * depth)
        report = check(write("log.json", text), only="scope")
        assert report.runs or "nested too deeply" in report.errors[0].message
