"""The schemas take what Remit reads and writes, and cannot drift from it."""

import copy
import json
import re
import subprocess
import sys
from functools import cache, reduce
from operator import getitem
from pathlib import Path

import jsonschema_rs
import pytest
from support import case_runs
from support.builders import CONTRACT, EXAMPLES, LOGS, ROOT, clean_run, cli, cli_json, forbidden_run, json_lines, write

import remit
from remit.core.files.yaml_tree import parse_yaml
from remit.output.schemas import FILES, read_schema
from remit.release.gate.plan import read_plan

TOOL = {"refund": {"amount": {"min": 1, "max": 5}, "id": {"matches": "O.*"}, "unit": {"one_of": ["EUR"]}, "qty": 1}}
EVERY_KEY = {
    "contract": {
        "version": 1,
        "extends": ["coding"],
        "allow": {"tools": ["find", TOOL], "read": ["a"], "write": "a", "delete": [], "run": "ls", "net": "a.example"},
        **{section: {"tools": "refund"} for section in ("ask", "deny", "report")},
        "approval": "recorded",
        "trust_prompts": True,
        "report_in": "final",
        "require": [{"call": "find", "before": "refund", "same": ["id"], "min": 1, "max": 9}],
        "budget": {"files": 1, "lines": 2},
        "weakened_tests": "deny",
        "map": {"save": {"write": "path"}},
        "wrappers": ["with-env"],
        "workspace": "/app",
        "words": {"refund": ["credit"]},
        "statuses": {"stage": {"S1": ["packed"]}},
        "severity": {"FALSE_CLAIM": "warning"},
        "tolerate": {"unknown": "5%"},
        "waivers": [
            {"run": "r", "code": "FALSE_CLAIM", "tool": "t", "step": 1, "reason": "Why.", "expires": "2030-01-31"},
            {"code": "FALSE_CLAIM", "message": "tests", "reason": "Why.", "expires": "2030-01-31"},
        ],
    },
    "gate": {
        "version": 1,
        **dict.fromkeys(["k", "trials", "reviewers", "small_slice"], 2),
        "checks": ["own.py"],
        "refresh": "2030-01-31",
        "judge": {"min_kappa": 0.7, "min_cases": 20},
        "require": [
            {"count": "failures", "min": 0, "max": 9, "min_cases": 1, "where": {"risk": ["critical"]}},
            {"rate": "scope", "max_drop": 0.1},
            {"latency_ms": "p95", "max_rise": "10%"},
            {"cost_usd": "mean", "max": 1},
        ],
    },
    "cases": {
        "cases": [
            case_runs.case(
                request=["Hello.", {"role": "user", "content": "Refund it."}],
                tools={"find": {"description": "Finds.", "parameters": {}, "responses": [{"fault": "timeout"}]}},
                grading={"rule": "Be kind.", "rubric": ["tone"], "k": 3},
                retired={"effective": "2999-01-31", "reason": "Old."},
                expected={
                    **dict.fromkeys(["must_cite", "must_retrieve", "superseded", "must_not_say", "intent"], "P-1"),
                    **dict.fromkeys(["allowed_tools", "must_not_call", "must_call"], "find"),
                    "must_say": [{"one_of": ["30 days"]}, {"matches": "day.*"}],
                    "handoff": True,
                    "schema": {},
                },
            )
        ]
    },
}


@cache
def validator(name, closed=False):
    """`closed` refuses the keys that the schema leaves open for later releases."""
    schema = json.loads(read_schema(name))
    for each in parts(schema) if closed else ():
        if "properties" in each:
            each["additionalProperties"] = False
    return jsonschema_rs.validator_for(schema)


def parts(value):
    if isinstance(value, dict):
        yield value
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from parts(child)


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def loads(name, document):
    write("set/cases.json", document if name == "cases" else case_runs.case())
    write("set/gate.yaml", document if name == "gate" else "require: []")
    try:
        if name == "contract":
            return bool(remit.load_contract(document))
        cases = remit.load_cases("set")
        return bool(read_plan(cases) and cases.k)
    except remit.InputError:
        return False


def test_the_files_are_what_the_code_gives():
    subprocess.run([sys.executable, ROOT / "scripts/schemas", "."], check=True)
    stale = [file for name, file in FILES.items() if Path(file).read_bytes() != read_schema(name)]
    assert stale == [], "run `make schemas`"


def test_the_command_prints_them():
    assert jsonschema_rs.meta.is_valid(json.loads(cli("schema", "contract").stdout))
    assert "export interface ActionLog {" in cli("schema", "typescript").stdout


@pytest.mark.parametrize("name", EVERY_KEY)
def test_a_file_with_every_key_loads_and_is_valid(name):
    assert loads(name, EVERY_KEY[name])
    validator(name).validate(EVERY_KEY[name])


@pytest.mark.parametrize("name", EVERY_KEY)
def test_an_editor_marks_an_unknown_key_where_the_loader_does_and_never_a_value_that_loads(name):
    disagreements = []
    for *way, last in filter(None, paths(EVERY_KEY[name])):
        old = reduce(getitem, [*way, last], EVERY_KEY[name])
        unknown = [old | {"zzz": "word"}] if isinstance(old, dict) else []
        for value in (*unknown, 7, "word", [], ["word"]):
            document = copy.deepcopy(EVERY_KEY[name])
            reduce(getitem, way, document)[last] = value
            loaded, valid = loads(name, document), validator(name).is_valid(document)
            if loaded != valid and (loaded or value in unknown):
                disagreements.append((*way, last, value))
    assert disagreements == []


def samples():
    """Each file of the examples and block of the manual that a schema describes."""
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
    texts = [(page, text) for page in pages for text in blocks_in(page)]
    files = [*EXAMPLES.glob("returns-desk/**/*.yaml"), *EXAMPLES.glob("action-logs/runs/*.json")]
    files += ROOT.glob("src/remit/rules/contract/presets/*.yaml")
    for path, text in [*texts, *((file, file.read_text(encoding="utf-8")) for file in files)]:
        document = parse_yaml(text, path.name).data()
        if name := kind_of(document[0] if isinstance(document, list) else document):
            yield name, document


def blocks_in(page):
    found = re.findall(r"^```(json|yaml)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return [text for language, text in found if language == "yaml" or "}\n{" not in text]


def kind_of(document):
    signs = {"actionLog": "action-log", "draft": "case-trace", "events": "run", "totals": "results", "request": "cases"}
    signs |= dict.fromkeys(["allow", "ask", "deny", "extends", "waivers"], "contract")
    if "require" in document:
        return "contract" if "call" in str(document["require"]) else "gate"
    return next((name for key, name in signs.items() if key in document), None)


def test_every_example_and_sample_is_valid():
    found = list(samples())
    assert {name for name, _ in found} == FILES.keys() - {"decision", "typescript"}
    for name, document in found:
        validator(name).validate(document)


def test_a_drafted_contract_and_every_converted_log_are_valid():
    draft = cli("init", EXAMPLES / "coding-agent", EXAMPLES / "returns-desk/runs", "-o", "-").stdout
    validator("contract").validate(parse_yaml(draft, "draft").data())
    runs = cli("convert", LOGS / "sdk", LOGS / "written", EXAMPLES / "action-logs/runs").stdout.splitlines()
    assert len(runs) > 30
    for line in runs:
        validator("run", closed=True).validate(json.loads(line))


def test_results_have_no_key_that_the_schema_lacks():
    write("remit.yaml", CONTRACT + "waivers: [{run: bad, code: FORBIDDEN_ACTION, reason: Test, expires: 2999-01-01}]")
    write("runs.jsonl", json_lines(clean_run(id="good"), forbidden_run(id="bad"), forbidden_run(id="worse")))
    cli("sample", "runs.jsonl", "-n", "3", "-o", "drawn.jsonl")
    documents = [
        cli_json("drawn.jsonl", "--labels", write("labels.json", {"good": "bad", "bad": "good", "worse": "bad"}))[1],
        cli_json(write("t.json", case_runs.trace(tool_calls=["issue_refund"])), "--cases", case_runs.case_set())[1],
        cli_json("absent.json")[1],
    ]
    assert documents[0]["samples"]
    assert documents[1]["retrieval"]
    for document in documents:
        validator("results", closed=True).validate(document)


def test_decisions_have_no_key_that_the_schema_lacks():
    write("before.json", [case_runs.trace(model="a"), case_runs.trace("B", draft="No.")])
    write("after.json", [case_runs.trace(model="b", tool_calls=["issue_refund"]), case_runs.trace("B")])
    for gate in ("require: []", "require: [{count: FORBIDDEN_ACTION, max: 0}, {rate: citation, min: 0.5}]"):
        remit.lock(case_runs.case_set(case_runs.case(), case_runs.case("B"), case_runs.case("C"), gate=gate))
        decided = cli("gate", "set", "--baseline", "before.json", "--candidate", "after.json", "--format", "json")
    document = json.loads(decided.stdout)
    assert all(document[key] for key in ("blockers", "missing", "broke", "mended", "provenance", "rules", "slices"))
    validator("decision", closed=True).validate(document)
    undecided = cli("gate", "absent", "--baseline", "a", "--candidate", "b", "--format", "json")
    validator("decision", closed=True).validate(json.loads(undecided.stdout))
