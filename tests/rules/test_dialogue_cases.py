"""`user`, `persona` and `expected.state`: in each form of file, under a lock, and in the upkeep of a set."""

import json

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support.builders import cli, json_lines, write

import remit
from remit import replay

CASE = """\
id: A
request: Refund my lamp
persona: You bought a lamp in order O-104.
user:
  - {when: which order, say: O-104}
  - {when: {one_of: [shall I, may I]}, say: "Yes, please."}
  - {when: {matches: "[0-9]+ days"}, say: "007"}
expected:
  state: {orders: {O-104: {total: 12.5, code: "01"}}, refunds: [1, 2]}
"""
ENTRIES = json.dumps(yaml.safe_load(CASE)["user"]).replace('"', '""')
SHEETS = [
    "id,request,persona,user,expected.state\n"
    f'A,Refund my lamp,You bought a lamp in order O-104.,"{ENTRIES}",'
    '"{""orders"": {""O-104"": {""total"": 12.5, ""code"": ""01""}}, ""refunds"": [1, 2]}"',
    "ID;Request;Persona;user.10.when.matches;user.10.say;User 1 when;User 1 say;user.2.when.one_of;user.2.say;"
    "user.3.when;user.3.say;Expected.State.orders.O-104.total;expected.state.orders.O-104.code;expected.state.refunds\n"
    "A;Refund my lamp;You bought a lamp in order O-104.;[0-9]+ days;007;which order;O-104;"
    '"[""shall I"", ""may I""]";Yes, please.;;;12.5;01;[1, 2]',
]


def meaning(path):
    case = remit.load_cases(path)["A"]
    return case.dialogue_version, case.expected.state


@pytest.mark.parametrize("sheet", SHEETS, ids=["json cells", "columns"])
def test_a_sheet_means_the_same_before_and_after_it_is_edited(sheet):
    assert meaning(write("sheet/cases.csv", sheet)) == meaning(write("set/cases.yaml", CASE))
    changes = ['user=[{when: why, say: "Late, again"}]', 'expected.state.orders.O-104.code="2"', "persona=You are Ada."]
    for folder in ("sheet", "set"):
        done = cli("cases", "revise", folder, "A", "--reason", "new", *(f"--set={each}" for each in changes))
        assert done.returncode == 0, done.stderr
    assert meaning("sheet") == meaning("set")
    assert remit.load_cases("sheet")["A"].user[0].say == "Late, again"


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        (", say: O-104", "", 5, "an entry of `user` needs `say`"),
        ("when: which order, ", "", 5, "an entry of `user` needs `when`"),
        ("say: O-104", "sya: O-104", 5, "did you mean `say`?"),
        ("say: O-104", "say: ", 5, "`say` must be text"),
        ("when: which order", "when: [which, what]", 5, "one_of"),
        ('"Yes, please."', "Yes, please.", 6, "put quotes around text that has a comma"),
        ("[0-9]+", "[0-9", 7, "invalid pattern"),
        ("user:", "users:", 4, "did you mean `user`?"),
        ("  state: {", "  stat: {", 9, "did you mean `state`?"),
        ("  state: {", "  state: paid\n  intent: {", 9, "`state` must be a mapping or a list"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(old, new, line, problem):
    with pytest.raises(remit.InputError) as raised:
        remit.load_cases(write("cases.yaml", CASE.replace(old, new)))
    assert (raised.value.location.line, problem in str(raised.value)) == (line, True), raised.value


@pytest.mark.parametrize("cell", ["1200,5", "1,200.5", "1.200,5", "1\xa0200,5"])
def test_an_amount_of_the_state_is_not_taken_for_text(cell):
    with pytest.raises(remit.InputError, match=r"cases.csv:2: .* would be read as text"):
        remit.load_cases(write("cases.csv", f"id;request;expected.state.total\nA;Hi;{cell}"))
    assert meaning(write("cases.csv", f'id;request;expected.state.total\nA;Hi;"""{cell}"""'))[1] == {"total": cell}


def test_the_schema_knows_the_fields():
    validator = jsonschema.Draft7Validator(json.loads(cli("schema", "cases").stdout))
    case = yaml.safe_load(CASE)
    changes = [{}, {"user": "ada", "state": "CA"}, {"user": [{"when": "why"}]}, {"expected": {"state": "paid"}}]
    assert [validator.is_valid(case | each) for each in changes] == [True, True, False, False]


@pytest.mark.parametrize(("old", "new"), [("may I", "can I"), ("please", "do"), ("a lamp", "a rug"), ("12.5", "13")])
def test_a_lock_covers_them(old, new):
    write("set/gate.yaml", "require: []")
    write("set/cases.yaml", CASE)
    remit.lock("set")
    write("set/cases.yaml", CASE.replace(old, new))
    with pytest.raises(remit.InputError, match="1 case changed in the holdout: A"):
        remit.decide("set", baseline=[], candidate=[])


class Shop:
    def __init__(self, fixture):
        self.state = {}

    def refund(self):
        self.state["refunded"] = True


def replayed():
    write("set/cases.yaml", CASE)
    return replay.run("set", lambda _, tools: tools.refund() or "Which order?", "runs.jsonl", backend=Shop)


def test_a_run_with_other_answers_is_refused():
    replayed()
    write("set/cases.yaml", CASE.replace("please", "do"))
    assert "the `user` or `persona` of `A` has changed" in remit.check("runs.jsonl", cases="set").errors[0].message


def test_a_regression_case_keeps_the_answers_and_leaves_the_tools_to_the_backend():
    replayed()
    assert cli("cases", "add", "set", "runs.jsonl", "--id", "B").returncode == 0
    old, new = remit.load_cases("set").values()
    assert (new.turns, new.scripts, new.expected.state) == (old.turns, {}, old.expected.state)
    assert [entry.say for entry in new.user] == [entry.say for entry in old.user]


@pytest.mark.parametrize(("answer", "leaks"), [("My kettle boils dry", 0), ("The lamp flickers at night", 1)])
def test_dialogues_that_only_open_alike_are_no_leak(answer, leaks):
    cases = [
        {"id": split, "split": split, "request": "Hello", "user": [{"when": "help", "say": say}]}
        for split, say in (("holdout", "The lamp flickers at night"), ("dev", answer))
    ]
    write("set/cases.jsonl", json_lines(*cases))
    assert cli("cases", "leaks", "set", "--model", "none").returncode == leaks


def compared(expected, state):
    write("cases.jsonl", json_lines({"id": "A", "request": "Hi", "expected": {"state": expected}}))
    run = {"id": "A", "state": state, "events": [{"kind": "agent", "text": "Hello."}]}
    [result] = remit.check([run], cases="cases.jsonl", only=["answer"]).runs
    return result.checks["answer"], " ".join(finding.detail for finding in result.findings)


@pytest.mark.parametrize(
    ("expected", "state", "difference"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1.0, "c": 2}], "d": 3}, ""),
        ({"a": 0.3}, {"a": 0.1 + 0.2}, ""),
        ({"a": 0.3}, {"a": 0.31}, "state.a is 0.31, not 0.3."),
        ({"a": 1, "b": 1}, {"a": True, "b": "1"}, 'state.a is true, not 1; state.b is "1", not 1.'),
        ({"a": {"b": None}}, {"a": {}}, "state.a.b is missing, and should be null."),
        ({"a": []}, {"a": [7]}, "state.a has 1 item, not 0: [7]."),
        ({"a": {}}, {"a": {"b": 1}}, 'state.a is {"b": 1}, not {}.'),
        ([1, 2], [2, 1], "state.0 is 2, not 1; state.1 is 1, not 2."),
    ],
)
def test_a_state_must_contain_what_is_expected(expected, state, difference):
    assert compared(expected, state) == ("fail" if difference else "pass", difference)


def test_a_run_without_a_state_does_not_pass():
    assert compared({"a": []}, None)[0] == "unknown"


def test_a_difference_shows_no_secret():
    assert "Zq8" not in compared({"password": "Zq8-old-2291"}, {"password": "Zq8-new-7714"})[1]


_LEAVES = st.none() | st.booleans() | st.integers(-5, 5) | st.text("ab", max_size=2)
_DATA = st.recursive(_LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xy"), inner))


@given(_DATA, _DATA)
def test_a_state_contains_itself_and_not_one_more_item(data, more):
    assert compared({"a": [data]}, {"a": [data], "b": more})[0] == "pass"
    assert compared({"a": [data]}, {"a": [data, more]})[0] == "fail"
