"""rubric.yaml, and the default one."""

from pathlib import Path

import pytest
from support.builders import cli, write
from support.case_runs import case_set

import remit
from remit.rules.cases.rubric import read_rubric


def test_the_default_rubric_never_changes_unnoticed():
    """A change to it makes stale every score that users gave under it."""
    assert (
        remit.load_cases(case_set()).rubric_version
        == "sha256:ae3ee70d4401332fadcdacb89ed3725b9a14f26638a5d5efc21ac1653216680f"
    )


def test_a_copy_of_the_default_rubric_keeps_its_scores():
    default = remit.load_cases(case_set()).rubric_version
    write("set/rubric.yaml", "# Ours.\n" + cli("review", "--print-rubric").stdout)
    cases = remit.load_cases("set")
    assert cases.rubric_version == default
    assert cases.dimensions == ["policy_fidelity", "resolution", "uncertainty_and_handoff"]


def test_a_dimension_without_anchors_gets_the_common_scale():
    rubric = read_rubric(Path(write("rubric.yaml", "dimensions: {Tone: Is it kind?, b: {0: No, 1: Half, 2: Yes}}")))
    assert rubric["tone"].anchors[1] == "Partly right, but missing a material qualification."
    assert rubric["b"].anchors == ("No", "Half", "Yes")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs `dimensions`"),
        ("dimension: {a: b}", "did you mean `dimensions`?"),
        ("dimensions: [tone]", "must be a mapping"),
        ("dimensions: {policy fidelity: Is it?}", "use one word"),
        ("dimensions: {a: b, A: c}", "is repeated"),
        ("dimensions: {a: {question: b, 0: c, 2: d}}", "does not say what 1 means"),
        ("dimensions: {a: {question: b, 3: c}}", "unknown key `3`"),
        ("dimensions: {a: }", "must be text"),
    ],
)
def test_a_wrong_rubric_is_refused(text, cause):
    with pytest.raises(remit.InputError) as raised:
        read_rubric(Path(write("rubric.yaml", text)))
    assert str(raised.value).startswith("rubric.yaml:1: ")
    assert cause in str(raised.value)
