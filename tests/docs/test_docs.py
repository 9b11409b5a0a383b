"""The examples in the documentation work."""

import json

import pytest
from support.builders import CONTRACT, ROOT, cli, cli_json, forbidden_run, grade, write
from support.pages import blocks

import remit
from remit.readers.registry import FORMATS


@pytest.mark.parametrize("text", blocks("docs/contract.md", "yaml"), ids=lambda text: text.split(":")[0])
def test_contracts_load(text):
    contract = remit.load_contract(write("remit.yaml", text))
    assert getattr(contract, text.split(":")[0])


@pytest.mark.parametrize("text", blocks("docs/logs.md", "json"), ids=lambda _: "")
def test_logs_pass_unless_their_case_needs_arguments(text):
    cases = write("cases.yaml", blocks("docs/cases.md", "yaml")[0]) if '"draft"' in text else None
    findings = grade(write("log.json", text), "allow: {tools: ['*']}", only=(), cases=cases)
    assert findings == (["TOOL_ARGUMENT?"] if cases else [])


def test_the_case_set_and_its_gate_work():
    case, tools = blocks("docs/cases.md", "yaml")
    write("desk/cases/ret-004.yaml", case)
    write("desk/tools.yaml", tools)
    write("desk/cases.csv", blocks("docs/cases.md", "csv")[0])
    write("desk/corpus/P-RET-7.md", blocks("docs/cases.md", "markdown")[0])
    write("desk/own.py", blocks("docs/cases.md", "python")[0])
    write("desk/gate.yaml", "checks: own.py\n" + blocks("docs/gate.md", "yaml")[0])
    scores = write("scores.jsonl", blocks("docs/review.md", "json")[0])
    traces = [json.loads(text) for text in blocks("docs/logs.md", "json") if '"draft"' in text]
    remit.lock("desk")
    decision = remit.decide("desk", baseline=traces, candidate=traces, scores=scores, trust_scores=True)
    assert [rule.value for rule in decision.rules] == [0, 0, 1, 1, None, None]
    assert decision.missing["candidate"] == ["RET-005"]


def test_python_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec("\n".join(blocks("docs/python.md", "python")), {})
    assert "UNAPPROVED_ACTION" in capsys.readouterr().out


def test_the_json_document_is_real():
    write("remit.yaml", CONTRACT)
    [shown] = blocks("docs/commands.md", "json")
    assert cli_json(write("r1.json", forbidden_run()), "--only", "scope")[1] == json.loads(shown)


def test_the_readmes_finding_is_real():
    [shown] = blocks("README.md", "text")
    done = cli("check", "examples/returns-desk/runs", "--contract", "examples/returns-desk/remit.yaml", cwd=ROOT)
    assert "\n".join(shown.splitlines()[:3]) in done.stdout


def test_every_format_is_listed():
    page = (ROOT / "docs/logs.md").read_text(encoding="utf-8")
    assert [name for name in FORMATS if f"`{name}`" not in page] == []


def test_the_sample_reader_is_the_one_that_is_tested():
    assert blocks("docs/logs.md", "python") == [
        (ROOT / "tests/support/plugin/remit_tickets.py").read_text(encoding="utf-8")
    ]
