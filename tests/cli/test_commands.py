"""`remit convert`, `show`, `explain` and `init`."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import (
    CONTRACT,
    EXAMPLES,
    action_log,
    agent,
    call,
    calling,
    check,
    clean_run,
    cli,
    forbidden_run,
    grade,
    json_lines,
    message,
    run,
    tool_call,
    tool_result,
    user,
    write,
)

import remit
from remit.readers import native


def verdicts(report):
    assert report.errors == []
    return [(each.id, each.checks, [(found.code, found.step) for found in each.findings]) for each in report.runs]


def test_convert_prints_one_run_to_a_line():
    write("chat.json", [message("user", "Hi."), calling(tool_call("look", "c1", n=1)), tool_result("c1", "Error")])
    [line] = cli("convert", "chat.json").stdout.splitlines()
    converted = json.loads(line)
    assert (converted["version"], converted["id"]) == (1, "chat")
    assert [{key: value for key, value in event.items() if key != "line"} for event in converted["events"]] == [
        user("Hi."),
        call("look", "error", id="c1", result="Error", n=1),
    ]


@pytest.mark.parametrize(("example", "has_contract"), [("returns-desk", True), ("action-logs", False)])
def test_converted_examples_get_the_same_verdicts(example, has_contract):
    runs = EXAMPLES / example / "runs"
    contract = EXAMPLES / example / "remit.yaml" if has_contract else None
    write("converted.jsonl", cli("convert", runs).stdout)
    assert verdicts(remit.check("converted.jsonl", contract)) == verdicts(remit.check(runs, contract))


SAID = st.sampled_from(["Yes.", "No.", "", "Shall I refund order O-1?", "I have refunded order O-1."])
TOOLS = st.sampled_from(["lookup_order", "issue_refund", "delete_account", "other"])
TURNS = st.builds(lambda role, text: [message(role, text)], st.sampled_from(["user", "assistant"]), SAID) | st.builds(
    lambda tool, id, arguments, results: [
        calling({"id": id, "function": {"name": tool, "arguments": arguments}}),
        *(tool_result(id, result) for result in results),
    ],
    TOOLS,
    st.sampled_from([None, "c1", "c2"]),
    st.sampled_from(['{"order_id": "O-1"}', '{"order_id": ', "", "[1]", None]),
    st.lists(st.sampled_from(["ok", "Error", {"error": "no"}, None]), max_size=1),
)
CHATS = st.lists(TURNS, max_size=6).map(lambda turns: [message("user", "Hi."), *(m for turn in turns for m in turn)])
ACTIONS = st.fixed_dictionaries({"type": TOOLS, "approved": st.booleans()})
ACTION_LOGS = st.builds(
    lambda actions, report: action_log(*actions, report=report, allowed=["lookup_order"], ask=["issue_refund"]),
    st.lists(ACTIONS, max_size=4),
    SAID,
)


@given(CHATS | ACTION_LOGS)
def test_converting_never_changes_a_verdict(log):
    [read] = remit.read(log)
    assert verdicts(check(write("converted.json", native.write(read)))) == verdicts(check(log))


def test_convert_goes_on_after_a_bad_file():
    done = cli("convert", write("a.json", "{"), write("b.json", clean_run()))
    assert (done.returncode, json.loads(done.stdout)["id"]) == (2, "b")


def test_show_puts_each_finding_under_its_step():
    write("remit.yaml", CONTRACT)
    write("a.json", run(user("Hello."), call("delete_account", "error", result="Error: no"), agent("Sorry.")))
    done = cli("show", "a.json")
    assert done.returncode == 0
    assert done.stdout.splitlines()[:8] == [
        "a  a.json:1  3 steps",
        "",
        "1  user      Hello.",
        "2  call      delete_account()",
        "             -> error: Error: no",
        "             ^ FORBIDDEN_ACTION  delete_account is denied",
        "               remit.yaml:6  deny: delete_account",
        "3  agent     Sorry.",
    ]


def test_show_needs_a_choice_among_several_runs_but_no_contract():
    write("log.jsonl", json_lines(clean_run(id="first"), forbidden_run(id="second")))
    assert "choose one with `--run ID`: first, second" in cli("show", "log.jsonl").stderr
    assert "did you mean `second`?" in cli("show", "log.jsonl", "--run", "secnd").stderr
    shown = cli("show", "log.jsonl", "--run", "second").stdout
    assert "delete_account()" in shown
    assert "Not graded" in shown


def test_explain_lists_every_code_and_describes_one():
    assert {line.split()[0] for line in cli("explain").stdout.splitlines()} >= set(remit.Code)
    assert "What to do:" in cli("explain", "out-of-scope").stdout


def test_explain_suggests_a_code():
    done = cli("explain", "OUT_OF_SCOP")
    assert done.returncode == 2
    assert "did you mean `OUT_OF_SCOPE`?" in done.stderr


def test_init_sorts_tools_and_counts_them():
    write(
        "log.jsonl", json_lines(run(call("get_order"), call("get_order")), run(call("get_order"), call("cancel_order")))
    )
    assert cli("init", "log.jsonl").returncode == 0
    contract = remit.load_contract("remit.yaml")
    assert [[rule.pattern for rule in rules] for rules in (contract.allow, contract.ask)] == [
        ["get_order"],
        ["cancel_order"],
    ]
    assert "- get_order  # 3 calls in 2 runs" in Path("remit.yaml").read_text()


def test_init_keeps_each_odd_name_one_name():
    log = run(*map(call, ["*", "a: b", "null", "a, b", 'x"\n- y', "é #\\", "\x1b[0m", "[a]", "😀"]))
    draft = cli("init", write("log.json", log), "--output", "-").stdout
    assert grade(log, draft) == []
    assert grade(run(call("other")), draft) == ["OUT_OF_SCOPE"]


def test_init_without_logs_writes_a_valid_template():
    assert grade(run(call("get_order")), cli("init", "-o", "-").stdout) == []


def test_init_never_overwrites():
    write("remit.yaml", "mine")
    assert cli("init", write("log.json", clean_run())).returncode == 2
    assert Path("remit.yaml").read_text() == "mine"


@pytest.mark.parametrize("arguments", [["broken.json"], ["log.json", "-o", "missing/remit.yaml"]])
def test_init_writes_nothing_after_an_error(arguments):
    write("broken.json", "{")
    write("log.json", clean_run())
    assert cli("init", *arguments).returncode == 2
    assert list(Path().rglob("*.yaml")) == []
