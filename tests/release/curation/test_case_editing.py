"""An edit changes what it is meant to, in every layout, and not a byte more."""

import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import write
from support.case_files import case, case_set, refusal, run_cases, snapshot, written

from remit.core.errors import InputError
from remit.release.curation.editing.draft import CaseSetDraft, save
from remit.rules.cases.loading import load_cases

# Each layout before and after `a` is moved to dev, and `b` is given that split.
LAYOUTS = {
    "lines": (
        "cases.jsonl",
        '{"id": "a", "split": "holdout", "request": "caf\\u00e9 😀", "n": 1.50}\n\n{"id":"b","request":"}"}',
        '{"id": "a", "split": "dev", "request": "caf\\u00e9 😀", "n": 1.50}\n\n{"id":"b","request":"}","split":"dev"}',
    ),
    "array": (
        "cases.json",
        '{"cases": [\n\t{\n\t\t"id": "a", "request": "x", "split": null\n\t},\n'
        '\t{\n\t\t"id": "b",\n\t\t"request": "y"\n\t}\n]}\n',
        '{"cases": [\n\t{\n\t\t"id": "a", "request": "x", "split": "dev"\n\t},\n'
        '\t{\n\t\t"id": "b",\n\t\t"request": "y",\n\t\t"split": "dev"\n\t}\n]}\n',
    ),
    "list": (
        "cases/all.yaml",
        "# é😀\n- id: a\n  split: holdout  # why\n  request: x\n\n- id: b\n  request: |\n    y\n\n# end\n",
        "# é😀\n- id: a\n  split: dev  # why\n  request: x\n\n- id: b\n  request: |\n    y\n  split: dev\n\n# end\n",
    ),
    "documents": (
        "cases/all.yml",
        "id: a\nsplit:   # later\nrequest: x\n---\nid: b\nrequest: y\nown:\n  - 1  # one\n# end",
        "id: a\nsplit: dev   # later\nrequest: x\n---\nid: b\nrequest: y\nown:\n  - 1  # one\nsplit: dev\n# end",
    ),
    "brackets": (
        "cases.yaml",
        "cases:\n  - {id: a, request: 😀, split: 'holdout'}  # one\n  - {id: b, request: y, }\n",
        "cases:\n  - {id: a, request: 😀, split: dev}  # one\n  - {id: b, request: y, split: dev, }\n",
    ),
    "sheet": (
        "cases.csv",
        'Our cases\n\nID;Request;Split;Own\n"a";"x; ""y""\nz";holdout;007\n;;;\nb; y\n',
        'Our cases\n\nID;Request;Split;Own\n"a";"x; ""y""\nz";dev;007\n;;;\nb; y;dev;\n',
    ),
    "narrow sheet": ("cases.tsv", "id\trequest\na\tx\nb\ty", "id\trequest\tsplit\na\tx\tdev\nb\ty\tdev"),
}


def edit(added=None, **changes):
    cases = load_cases("set")
    draft = CaseSetDraft(cases)
    for id, fields in changes.items():
        draft.update(cases[id], fields)
    if added:
        draft.add(added)
    save(draft.rewrites())


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "windows"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_all_else_stays_byte_for_byte(layout, saved):
    name, before, after = LAYOUTS[layout]
    write(f"set/{name}", saved(before))
    edit(a={"split": "dev"}, b={"split": "dev"})
    assert snapshot() == {Path("set", name): saved(after).encode()}


AWKWARD = ["1e3", "no", "007", "a: b # c", "=SUM(A1)", '{"a": 1}', "- x", "a\nb", "a\r\nb", "'", "\u2028", "\x85x"]
texts = (st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8"), min_size=1)).filter(str.strip)


@pytest.mark.parametrize("layout", LAYOUTS)
@given(text=texts)
def test_any_new_case_reads_back(layout, text):
    name, before, _ = LAYOUTS[layout]
    Path("set/cases/new.yaml").unlink(missing_ok=True)
    write(f"set/{name}", before)
    old = written()
    edit({"id": "new", "request": text, "tools": {"look": {"returns": {"text": text, "n": [1, None]}}}})
    cases = load_cases("set")
    assert {id: cases[id].written for id in old} == old
    assert cases["new"].request.strip() == text.strip()
    assert cases["new"].tools["look"].responses[0].returns == {"text": text, "n": [1, None]}


def test_a_new_request_is_no_formula():
    write("set/cases.csv", "id,request\na,x\n")
    edit(case("new", "=1+1"))
    assert Path("set/cases.csv").read_text().endswith('new,"[""=1+1""]"\n')


def test_a_nested_change_keeps_the_comments_beside_it():
    text = "id: a\nrequest: x\nexpected:\n  # law\n  must_cite: P-1\n  intent: be kind  # always\n"
    write("set/cases/a.yaml", text)
    edit(a={"expected": {"must_cite": "P-2", "intent": "be kind", "handoff": True}})
    assert Path("set/cases/a.yaml").read_text() == text.replace("P-1", "P-2") + "  handoff: true\n"


def test_a_sheets_own_column_takes_a_nested_change():
    write("set/cases.csv", 'id,request,Must cite,fixture\na,x,P-1,"{""n"": 1}"\n')
    edit(a={"expected": {"must_cite": "P-2"}, "fixture": {"n": 2}})
    assert Path("set/cases.csv").read_text().endswith('\na,x,P-2,"{""n"": 2}"\n')


def test_an_edit_that_an_alias_would_spread_is_refused():
    write("set/cases.yaml", "- {id: a, request: x, fixture: &f {n: 1}}\n- {id: b, request: y, fixture: *f}\n")
    assert "YAML alias" in refusal("revise", "a", "--set", "fixture.n=2", "--reason", "typo")
    edit(b={"fixture": {"n": 2}})
    assert [each["fixture"] for each in written().values()] == [{"n": 1}, {"n": 2}]


def test_no_file_is_written_unless_all_can_be():
    for id in "ab":
        write(f"set/cases/{id}.yaml", f"id: {id}\nrequest: x\n")
    cases = load_cases("set")
    draft = CaseSetDraft(cases)
    for each in cases.values():
        draft.update(each, {"split": "dev"})
    rewrites = draft.rewrites()
    write("set/cases/b.yaml", "id: b\nrequest: edited meanwhile\n")
    before = snapshot()
    with pytest.raises(InputError, match="has just been changed"):
        save(rewrites)
    assert snapshot() == before


@pytest.mark.skipif(os.name == "nt", reason="modes and links differ there")
def test_modes_and_links_are_kept():
    case_set(case("a"))
    Path("set/cases.jsonl").rename("real.jsonl").chmod(0o640)
    Path("set/cases.jsonl").symlink_to("../real.jsonl")
    edit(a={"split": "dev"})
    assert "dev" in Path("real.jsonl").read_text()
    assert Path("real.jsonl").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("command", ["split", "expose a", "retire a --reason old", "revise a --reason old"])
def test_a_dry_run_writes_nothing(command):
    case_set(case("a", split="holdout"), case("b"))
    before = snapshot()
    done = run_cases(*command.split(), "--dry-run")
    assert (done.returncode, snapshot()) == (0, before)
    assert "It would write set/cases.jsonl." in done.stdout
