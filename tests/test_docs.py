"""The examples in the documentation work."""

import json
import re

import pytest
from builders import CONTRACT, ROOT, check, cli, cli_json, forbidden_run, write

import remit
from remit.readers.registry import FORMATS


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)
    assert found
    return found


@pytest.mark.parametrize("text", blocks("docs/contract.md", "yaml"), ids=lambda text: text.split(":")[0])
def test_contracts_load(text):
    contract = remit.load_contract(write("remit.yaml", text))
    assert contract.allow or contract.require or contract.waivers


@pytest.mark.parametrize("text", blocks("docs/logs.md", "json"), ids=lambda _: "")
def test_logs_pass(text):
    assert check(write("log.json", text), "allow: {tools: ['*']}").passed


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
    page = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    assert [name for name in FORMATS if f"`{name}`" not in page] == []


def test_the_sample_reader_is_the_one_that_is_tested():
    assert blocks("docs/readers.md", "python") == [(ROOT / "tests/plugin/remit_tickets.py").read_text(encoding="utf-8")]
