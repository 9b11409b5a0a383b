"""Passages as people save them, and schemas that would never finish."""

from datetime import date

import pytest
from support.builders import call, grade, run, write

import remit


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_front_matter_in_any_letter_case_and_line_ending(newline):
    write("cases.yaml", "id: A\nrequest: Hello.")
    write("corpus/P-1.md", "---\nEffective: 2026-09-01\n---\nThirty days.\n".replace("\n", newline))
    passage = remit.load_cases(".").corpus["P-1"]
    assert (passage.effective, passage.text) == (date(2026, 9, 1), "Thirty days.")


def test_a_schema_whose_references_multiply_is_not_used():
    steps = {f"d{n}": {"anyOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)}
    schema = {"$defs": {**steps, "d40": {"type": "string"}}, "$ref": "#/$defs/d0"}
    assert grade(run(call("lookup_order"), schemas={"lookup_order": schema})) == ["TOOL_ARGUMENT?"]


def test_a_field_of_a_fixture_keeps_the_digits_of_a_version():
    write("cases.csv", "id,request,fixture.version,fixture.total\nA,Hello.,1.10,1.10\n")
    assert remit.load_cases(".")["A"].fixture == {"version": "1.10", "total": 1.1}
