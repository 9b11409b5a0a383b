"""Reading a case set, in each of its formats."""

import hashlib
from datetime import date

import pytest
from support.builders import json_lines, write

from remit import InputError
from remit.rules.cases.loading import load_cases

CASE = {
    "id": "RET-004",
    "slice": ["conflicting-policy", "refund"],
    "risk": "critical",
    "split": "holdout",
    "request": "Can I send order O-104 back, today?",
    "fixture": {"as_of": "2026-10-01", "order_id": "O-104"},
    "expected": {"must_cite": ["P-RET-7"], "allowed_tools": ["lookup_order"]},
    "tools": {"lookup_order": {"returns": {"total": 120}}},
    "owner": "desk",
}
AS_YAML = """\
id: RET-004
slice: [conflicting-policy, refund]
risk: critical
split: holdout
request: Can I send order O-104 back, today?
fixture: {as_of: 2026-10-01, order_id: O-104}
expected:
  must_cite: [P-RET-7]
  allowed_tools: [lookup_order]
tools: {lookup_order: {returns: {total: 120}}}
owner: desk
"""
AS_CSV = (
    "\ufeffReturns cases\r\n\r\n"
    "ID;Slice;Risk;Split;Request;Fixture.As of;fixture.order_id;Must cite;expected.allowed_tools;tools;owner\r\n"
    "RET-004;conflicting-policy, refund;critical;holdout;Can I send order O-104 back, today?;2026-10-01;O-104;"
    'P-RET-7;lookup_order;"{""lookup_order"": {""returns"": {""total"": 120}}}";desk\r\n;;;\r\n'
)


def one_case(**changes):
    write("set/cases.jsonl", json_lines(CASE | changes))
    return load_cases("set")["RET-004"]


def error_of(**changes):
    with pytest.raises(InputError) as raised:
        one_case(**changes)
    return str(raised.value)


@pytest.mark.parametrize(("name", "text"), [("cases/one.yaml", AS_YAML), ("cases.csv", AS_CSV)])
def test_every_format_gives_the_same_case(name, text):
    write(f"other/{name}", text)
    [case] = load_cases("other").values()
    assert case.version == one_case().version
    assert (case.as_of, case.slices, case.controlling) == (date(2026, 10, 1), tuple(CASE["slice"]), ("P-RET-7",))


def test_a_request_may_have_several_turns():
    assert one_case(request=["Refund it.", {"role": "user", "content": "Yes."}]).turns == ("Refund it.", "Yes.")


def test_a_case_scripts_the_tools_of_its_set():
    write(
        "set/tools.yaml", "lookup_order: {description: Finds one., parameters: {type: object}}\nescalate: {returns: ok}"
    )
    tools = one_case(tools={"lookup_order": [{"fault": "timeout"}, {"returns": 1, "when": {"id": 7}}]}).tools
    first, second = tools["lookup_order"].responses
    assert (tools["lookup_order"].description, tools["escalate"].responses[0].returns) == ("Finds one.", "ok")
    assert (first.fault, second.answers({"id": 7.0}), second.answers({"id": "7"})) == ("timeout", True, False)


def test_a_fixture_file_is_pinned_by_its_hash():
    pin = {"file": "fixtures/a.yaml", "sha256": hashlib.sha256(b"zip: 01234\n").hexdigest(), "as_of": "1 Oct 2026"}
    write("set/fixtures/a.yaml", "zip: 01234\r\n")
    case = one_case(fixture=pin)
    assert (case.fixture["zip"], case.as_of) == ("01234", date(2026, 10, 1))
    write("set/fixtures/a.yaml", "zip: 01235\n")
    assert "has changed since it was pinned" in error_of(fixture=pin)


def test_the_answer_key_is_no_part_of_the_fixtures_version():
    case, other = one_case(), one_case(expected={"must_cite": "P-1"})
    assert case.fixture_version == other.fixture_version != one_case(request="Hello.").fixture_version
    assert case.version != other.version


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"fixture": {"expected": {"must_cite": "P-1"}}}, "`expected` is inside `fixture`"),
        ({"must_not_call": "issue_refund"}, "is outside `expected`"),
        ({"expected": {"must_not_cal": "issue_refund"}}, "did you mean `must_not_call`?"),
        ({"split": "test"}, "`split` cannot be `test`"),
        ({"request": None}, "a case needs `request`"),
        ({"fixture": {"as_of": "01/10/2026"}}, "could be 2026-01-10 or 2026-10-01"),
        ({"fixture": "../secrets.json"}, "lies outside the case set"),
        ({"tools": {"lookup_order": {"fault": "slow"}}}, "`fault` cannot be `slow`"),
        ({"expected": {"schema": {"type": "thing"}}}, "this JSON Schema cannot be used"),
        ({"expected": {"must_call": {"find": {"id": {"fixture": "sku"}}}}}, "needs `sku`, which the fixture lacks"),
    ],
)
def test_a_slip_is_refused_with_its_line(changes, cause):
    error = error_of(**changes)
    assert error.startswith("set/cases.jsonl:1: ")
    assert cause in error


def test_the_corpus_knows_what_was_in_force():
    one_case()
    write("set/corpus/P-6.md", "Returns within 14 days.")
    write(
        "set/corpus/new.md", "---\r\nid: P-7\r\neffective: 2026-09-01\r\nsupersedes: P-6\r\n---\r\nWithin 30 days.\r\n"
    )
    corpus = load_cases("set").corpus
    assert corpus["P-7"].text == "Within 30 days."
    assert [id for id in corpus if corpus.in_force(id, date(2026, 8, 31))] == ["P-6"]
    assert [id for id in corpus if corpus.in_force(id, date(2026, 9, 1))] == ["P-7"]
