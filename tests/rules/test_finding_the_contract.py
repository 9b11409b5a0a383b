"""Which contract is used when none is named, and how reports name it."""

import json
from pathlib import Path

import pytest
from support.builders import CONTRACT, action_log, call, clean_run, cli, cli_json, forbidden_run, run, write

import remit

CODING_RUN = run(call("Bash", command="ls"), workspace="/repo")


@pytest.fixture
def subfolder(monkeypatch):
    Path("repo/a/b").mkdir(parents=True)
    monkeypatch.chdir("repo/a/b")


def used(log=CODING_RUN):
    return remit.check(log, only="scope").summary.contract


@pytest.mark.parametrize("name", ["remit.yaml", "remit.yml"])
@pytest.mark.usefixtures("subfolder")
def test_the_nearest_contract_in_the_repository_is_used(name):
    write("../../.git", "gitdir: elsewhere")
    write(f"../../{name}", CONTRACT)
    status, document = cli_json(write("run.json", forbidden_run()))
    assert (status, document["contract"]) == (1, f"../../{name}")
    write(f"../{name}", CONTRACT)
    assert used() == f"../{name}"


@pytest.mark.usefixtures("subfolder")
def test_no_contract_is_taken_from_outside_the_repository():
    write("../../remit.yaml", CONTRACT)
    assert used() == "<coding>"
    write("../.git/HEAD", "")
    assert used() == "<coding>"


@pytest.mark.parametrize(
    "name", [".remit.yaml", "remit.yaml.txt", "remit.ymal", "remti.yaml", "remit.json", ".remitrc"]
)
def test_a_contract_under_a_near_name_is_refused(name):
    write(name, {"deny": {"run": ["ls"]}} if name.endswith("json") else CONTRACT)
    with pytest.raises(remit.InputError, match=f"^{name}:1: .*\n.*rename it to remit.yaml"):
        used()


def test_other_files_are_not_taken_for_a_contract():
    for name in ("remit.prod.yaml", "remit.yaml.bak", "strict.yaml"):
        write(name, CONTRACT)
    cli("check", write("run.json", CODING_RUN), "--output", "remit.json")
    assert used() == "<coding>"


def test_two_contracts_in_one_folder_are_refused():
    write("remit.yaml", CONTRACT)
    write("remit.yml", CONTRACT)
    with pytest.raises(remit.InputError, match="keep one"):
        used()


@pytest.mark.parametrize("name", ["text", "json", "jsonl", "html", "markdown", "junit", "sarif", "github"])
def test_every_format_names_the_contract(name):
    write("set/cases.yaml", "- {id: A, request: Hello}")
    write("set/gate.yaml", "require: [{count: failures, max: 0}]")
    options = ["--contract", write("strict.yaml", CONTRACT), "--format", name]
    log = write("run.json", clean_run(id="A"))
    remit.lock("set", "strict.yaml")
    assert "strict.yaml" in cli("check", log, *options).stdout
    assert "strict.yaml" in cli("gate", "set", "--baseline", log, "--candidate", log, *options).stdout


def test_a_report_says_when_there_was_no_contract_file():
    assert "Contract: the coding preset\n" in cli("check", write("a.json", CODING_RUN)).stdout
    assert "Contract: none" in cli("check", write("b.json", action_log("read_file", report="I read it."))).stdout


@pytest.mark.usefixtures("subfolder")
def test_a_set_that_was_locked_without_a_contract_inherits_none():
    write("set/cases.yaml", "- {id: A, request: Hello, expected: {must_call: lookup_order}}")
    write("set/gate.yaml", "require: [{count: failures, max: 0}]")
    remit.lock("set")
    write("../.git/HEAD", "")
    write("../remit.yaml", CONTRACT)
    arguments = ["gate", "set", "--baseline", write("a.json", clean_run(id="A")), "--candidate", "a.json"]
    decision = json.loads(cli(*arguments, "--format", "json").stdout)
    assert (decision["errors"], decision["contract"]) == ([], None)
    remit.lock("set")
    assert json.loads(cli(*arguments, "--format", "json").stdout)["contract"] == "../remit.yaml"
