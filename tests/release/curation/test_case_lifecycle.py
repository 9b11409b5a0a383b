"""`remit cases expose`, `retire` and `revise`."""

from datetime import date

import pytest
from support.builders import CONTRACT, clean_run, cli_json, forbidden_run, json_lines, write
from support.case_files import case, case_set, cases_json, refusal, run_cases, written

from remit.rules.cases.loading import load_cases


@pytest.fixture(autouse=True)
def _a_set():
    case_set(
        case("a", split="holdout", group="g", expected={"must_cite": "P-1"}),
        case("b", split="holdout", group="G", expected={"must_cite": "P-12"}),
        case("c", split="holdout", fixture={"policy_id": "P-1#2"}),
        case("d", split="dev", expected={"intent": "Explain P-1."}),
    )


def test_exposing_moves_the_group_and_asks_for_replacements():
    assert run_cases("expose", "a", "--reason", "debugged", "--replace-with", "one from May").returncode == 0
    cases = written()
    assert [each["split"] for each in cases.values()] == ["regression", "regression", "holdout", "dev"]
    assert (cases["b"]["exposed"]["reason"], cases["b"]["exposed"]["replace_with"]) == ("debugged", "one from May")
    assert cases_json("expose", "a")[1]["cases"] == []
    case_set(*cases.values(), case("e", split="holdout", replaces="a"), case("f", split="dev", replaces="b"))
    assert cases_json("coverage")[1]["unreplaced"] == [{"case": "b", "replace_with": "one from May"}]


def test_a_retired_case_leaves_the_set_on_its_day():
    version = load_cases("set")["a"].version
    assert run_cases("retire", "a", "--reason", "policy withdrawn", "--effective", "1 March 2999").returncode == 0
    assert load_cases("set", date(2999, 2, 28))["a"].version == version
    later = load_cases("set", date(2999, 3, 1))
    assert ("a" in later, later.retired["a"].reason) == (False, "policy withdrawn")


def test_a_retired_case_needs_no_run_and_its_old_runs_are_passed_over():
    case_set(case("a"), case("b"))
    write("set/remit.yaml", CONTRACT)
    run_cases("retire", "b", "--reason", "obsolete")
    for runs in ([clean_run(id="a")], [clean_run(id="a"), forbidden_run(id="b")]):
        status, document = cli_json(write("runs.jsonl", json_lines(*runs)), "--cases", "set", "--only", "scope")
        assert (status, [run["id"] for run in document["runs"]]) == (0, ["a"])
    assert "`b` was retired on" in refusal("retire", "b", "--reason", "again")


def test_a_policy_lists_its_cases_and_changes_none_without_a_reason():
    write("set/corpus/all.yaml", "- {id: P-2, text: new, supersedes: P-1}")
    before = written()
    for passage in ("P-1", "P-2"):
        assert [each["id"] for each in cases_json("retire", "--policy", passage)[1]["cases"]] == ["a", "c", "d"]
    assert "About a" not in run_cases("revise", "--policy", "P-1").stdout
    assert written() == before
    run_cases("retire", "--policy", "P-1", "--reason", "replaced by P-2")
    assert list(written()) == ["b"]


@pytest.mark.parametrize("sheet", [False, True])
def test_each_revision_is_recorded_with_what_it_replaced(sheet):
    if sheet:
        load_cases("set").files[0].unlink()
        write("set/cases.csv", "id,request,must_cite\na,x,P-1\n")
    run_cases("revise", "a", "--set", "expected.must_cite=P-2", "--reason", "new policy", "--effective", "2026-09-01")
    run_cases("revise", "a", "--set", "request=Note: order #4?", "--reason", "clearer")
    revised = written()["a"]
    assert (load_cases("set")["a"].controlling, revised["request"]) == (("P-2",), "Note: order #4?")
    first, second = revised["revised"]
    assert first["was"]["expected.must_cite"] in ("P-1", ["P-1"])
    assert (first["effective"], first["reason"], second["reason"]) == ("2026-09-01", "new policy", "clearer")


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("expose d", "cases.jsonl:4: `d` is not in the holdout"),
        ("expose a A1", "no case `A1`"),
        ("retire a", "needs a reason"),
        ("retire --reason x", "Name either the cases"),
        ("retire a b c d --reason x", "every case"),
        ("retire a --reason x --effective 01/02/2030", "could be 2030-01-02 or 2030-02-01"),
        ("retire --policy P-13", "did you mean `P-1"),
        ("revise a --reason x --set split=dev", "cannot change `split`"),
        ("revise a --reason x --set expected.must_site=P-2", "did you mean `must_cite`?"),
        ("revise a --reason x --set risk", "is not FIELD=VALUE"),
        ("revise a --reason x --set risk=low --effective 2999-01-01", "changes a case now"),
    ],
)
def test_a_wrong_command_changes_nothing(command, error):
    assert error in refusal(*command.split())
