"""A slip in a case or in a gate's `where` stops with its line and a suggestion."""

import pytest
from support.builders import agent, run, write

import remit

TOOLS = "issue_refund: {parameters: {properties: {amount: {type: number}}}}\nget_order: {returns: 1}"


def load(fields):
    write("set/tools.yaml", TOOLS)
    write("set/cases.yaml", f"- id: A\n  request: Hello\n  {fields}\n")
    return remit.load_cases("set")


@pytest.mark.parametrize(
    ("fields", "help"),
    [
        ("expected: {must_not_call: issue_refnud}", "`issue_refund`"),
        ("expected: {must_not_call: issue_refunds}", "`issue_refund`"),
        ("expected: {must_not_call: [issue_refund: {amout: 5}]}", "`amount`"),
        ("must_not_cal: issue_refund", "`must_not_call`"),
        ("mustNotCall: issue_refund", "`must_not_call`"),
        ("forbidden_tools: issue_refund", "`must_not_call`"),
        ("expectations: {must_not_call: issue_refund}", "`expected`"),
        ("rsik: critical", "`risk`"),
        ("tools: {get_ordr: {fault: timeout}}", "`get_order`"),
        ("expected: {schema: {properties: {a: {minimun: 1}}}}", "`minimum`"),
        ("tools: {issue_refund: {when: {amuont: 5}, fault: timeout}}", "`amount`"),
        ("expected: {must_not_say: sorry\n    refunded}", "write a list"),
    ],
)
def test_a_slip_in_a_case(fields, help):
    with pytest.raises(remit.InputError, match=r"^set/cases.yaml:3: ") as raised:
        load(fields)
    assert help in raised.value.help


@pytest.mark.parametrize(
    "fields",
    [
        "expected: {must_not_call: [delete_account, get_orders, issue_refund: {skip_review: true}]}",
        "superseded_by: B\n  scheme: gold\n  must_have: yes\n  must_call_note: Ask Kim\n  disk: 4",
        "expected: {schema: {properties: {typo: {type: string}, item: {title: Item}}}}",
    ],
)
def test_a_teams_own_names_are_no_slips(fields):
    assert list(load(fields)) == ["A"]


@pytest.mark.parametrize("heading", ["must_not_cal", "Must not calls", "MustNotCall", "musnt_call"])
def test_a_misspelt_heading(heading):
    write("cases.csv", f"id,request,owner,{heading}\nA,Hello,Support,issue_refund\n")
    with pytest.raises(remit.InputError, match=r"^cases.csv:1: .*\n.*did you mean `must_(not_)?call`"):
        remit.load_cases("cases.csv")


def test_several_phrases_in_one_cell():
    write("cases.csv", "id,request,must_not_say\nA,Hello,sorry; refunded\n")
    with pytest.raises(remit.InputError, match=r"^cases.csv:2: .*one phrase"):
        remit.load_cases("cases.csv")


def test_a_forbidden_phrase_that_was_typed_with_a_full_stop():
    report = remit.check(run(agent("I refunded it."), id="A"), cases=load("expected: {must_not_say: I refunded.}"))
    assert report.runs[0].checks["answer"] == "fail"


def test_a_file_of_cases_that_would_be_left_out():
    write("set/cases/a.yaml", "{id: A, request: Hello}")
    write("set/cases/b.yaml.txt", "{id: B, request: Hello}")
    with pytest.raises(remit.InputError, match=r"b.yaml.txt: .*\n.*end it in .yaml"):
        remit.load_cases("set")


def lock(rule, fields="risk: low"):
    write("set/remit.yaml", "allow: {tools: [get_order]}")
    write("set/gate.yaml", f"require:\n  - {{{rule}}}")
    cases = "- {id: A-1, request: Hello, risk: critical, slice: returns, tier: gold}\n- {id: A-2, request: Bye, %s}"
    write("set/cases.yaml", cases % fields)
    return remit.lock("set")


@pytest.mark.parametrize(
    ("where", "fields", "place", "meant"),
    [
        ("risk: [critcal, low]", "risk: low", "gate", "critical"),
        ("id: [A-1, A-3]", "risk: low", "gate", "a-2"),
        ("teir: gold", "risk: low", "gate", "tier"),
        ("risk: critical", "risk: critcal", "cases", "critical"),
        ("tier: gold", "teir: gold", "cases", "tier"),
        ("slice: returns", "slice: 'returns, gifts'", "cases", "[returns, gifts]"),
    ],
)
def test_a_slip_that_would_leave_a_case_out_of_a_rule(where, fields, place, meant):
    with pytest.raises(remit.InputError, match=rf"^set/{place}.yaml:2: ") as raised:
        lock(f"count: failures, max: 0, where: {{{where}}}", fields)
    assert f"did you mean `{meant}`?" in raised.value.help


def test_a_value_that_no_case_has_yet_is_no_slip():
    assert lock("count: failures, max: 0, where: {risk: [critical, high]}").written


def test_a_misspelt_dimension_in_a_case():
    with pytest.raises(remit.InputError, match=r"cases.yaml:2: .*`tnoe`\n.*`tone`"):
        lock("rate: tone, min: 0.9", "grading: {rubric: [tnoe]}")
