"""The pytest plugin, in sessions of pytest's own."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from support.builders import CONTRACT, EXAMPLES, call, clean_run, forbidden_run, json_lines, run, write

from remit.testing import assert_passes

CASES = json_lines(
    {"id": "A", "request": "Where is it?", "split": "dev", "expected": {"must_call": "lookup_order"}},
    {"id": "B", "request": "Close it.", "split": "holdout", "expected": {"must_not_call": "delete_account"}},
    {"id": "C", "request": "And mine?", "slice": "late", "expected": {"must_call": "lookup_order"}},
)


def run_pytest(*arguments):
    """Its exit status, the outcome of each test by name, and all that it printed. Only Remit's plugin is loaded."""
    command = [sys.executable, "-m", "pytest", "-p", "pytest_remit", "-p", "no:cacheprovider", "-v", *arguments]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PY_COLORS": "0"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    outcomes = dict(re.findall(r"^\S+::(\S+) (PASSED|FAILED|ERROR)", done.stdout, re.M))
    return done.returncode, outcomes, done.stdout + done.stderr


def test_a_session_that_does_not_use_it_imports_nothing_of_remits():
    write(
        "test_other.py",
        "import sys\ndef test_it(): assert 'pytest_remit' in sys.modules and 'remit' not in sys.modules",
    )
    assert run_pytest()[:2] == (0, {"test_it": "PASSED"})


def test_a_warning_is_shown_and_fails_no_test():
    write("remit.yaml", CONTRACT + "severity: {FORBIDDEN_ACTION: warning}")
    write("test_agent.py", f"def test_it(assert_remit): assert_remit({forbidden_run()})\ndef test_next(): pass")
    status, _, output = run_pytest("-W", "error")
    assert status == 0
    assert "test_agent.py::test_it\nFORBIDDEN_ACTION (warning)" in output.partition("remit warnings")[2]
    assert output.count("FORBIDDEN_ACTION") == 1


def test_the_fixture_fails_with_the_findings_wherever_the_test_has_moved():
    write("remit.yaml", CONTRACT)
    write("pytest.ini", "")
    write(
        "test_agent.py",
        f"""
import pytest

@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch): monkeypatch.chdir(tmp_path)
def test_clean(assert_remit): assert assert_remit({clean_run()}).passed
def test_forbidden(assert_remit): assert_remit({forbidden_run()})
def test_nothing(assert_remit): assert_remit([])
def test_own_contract(assert_remit): assert_remit({forbidden_run()}, {{"allow": {{"tools": "*"}}}})
""",
    )
    status, outcomes, output = run_pytest()
    assert (status, list(outcomes.values())) == (1, ["PASSED", "FAILED", "FAILED", "PASSED"])
    assert "FORBIDDEN_ACTION  delete_account is denied" in output
    assert "there are no runs to check" in output
    assert "testing.py" not in output
    assert run_pytest("--remit-contract", write("open.yaml", "allow: {tools: '*'}"), "-k", "forbidden")[0] == 0


def test_a_message_is_plain_text_with_the_gravest_finding_first(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    log = run(*[call("grant\x1b[2J", "error")] * 40, call("delete_account", "error"))
    with pytest.raises(AssertionError) as failure:
        assert_passes(log, write("remit.yaml", CONTRACT))
    lines = str(failure.value).splitlines()
    assert lines[0] == "BLOCKED  contract gate: 1 of 1 run flagged"
    assert lines[2].startswith("FORBIDDEN_ACTION")
    assert lines[-3:] == ["... and 16 more findings", "", "Contract: remit.yaml"]
    assert "\x1b" not in str(failure.value)


def test_each_case_is_a_test_and_one_without_a_run_fails():
    write("set/cases.jsonl", CASES)
    write("runs.jsonl", json_lines(clean_run(id="A"), forbidden_run(id="B")))
    write("tests/test_away.py", "import os\ndef test_it(): os.chdir('tests')")
    status, outcomes, output = run_pytest("tests", "--remit-cases=set", "--remit-runs=runs.jsonl")
    assert outcomes == {
        "test_it": "PASSED",
        "every-run-can-be-graded": "PASSED",
        "A": "PASSED",
        "B": "FAILED",
        "C": "FAILED",
    }
    assert status == 1
    assert "FORBIDDEN_ACTION" in output
    assert "set/cases.jsonl:3: there is no run for C" in output


@pytest.mark.parametrize(
    ("selection", "names"), [(["-k", "holdout or late"], ["B", "C"]), (["set/cases.jsonl::B"], ["B"])]
)
def test_cases_are_chosen_as_tests_are(selection, names):
    write("set/cases.jsonl", CASES)
    write("runs.jsonl", json_lines(*(clean_run(id=id) for id in "ABC")))
    status, outcomes, _ = run_pytest("--remit-cases=set", "--remit-runs=runs.jsonl", *selection)
    assert (status, list(outcomes)) == (0, names)


def test_a_broken_log_and_a_lost_trial_fail_without_hiding_the_rest():
    write("set/cases.jsonl", CASES)
    trials = [clean_run(id=f"{id}#{trial}", case=id, trial=trial) for id in "ABC" for trial in (1, 2)]
    write("runs.jsonl", json_lines(*trials[:-1]) + "{oops\n")
    _, outcomes, output = run_pytest("--remit-cases=set", "--remit-runs=runs.jsonl")
    assert outcomes == {"every-run-can-be-graded": "FAILED", "A": "PASSED", "B": "PASSED", "C": "FAILED"}
    assert "runs.jsonl:6" in output
    assert "there is no run for C#2" in output
    assert "collected 4 items" in output


@pytest.mark.parametrize(("agent", "outcome"), [("candidate", "FAILED"), ("mended", "PASSED"), ("absent", "FAILED")])
def test_an_agent_is_replayed_on_the_chosen_cases(agent, outcome):
    shutil.copytree(EXAMPLES / "returns-desk", "desk")
    _, outcomes, _ = run_pytest("--remit-cases=desk", f"--remit-agent=desk/agents.py:{agent}", "-k", "RET-004")
    assert outcomes == {"RET-004": outcome}


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["--remit-runs=runs.jsonl"], "needs --remit-cases"),
        (["--remit-cases=set"], "one of --remit-runs and --remit-agent"),
        (["--remit-cases=sett", "--remit-runs=runs.jsonl"], "sett: no such file or folder"),
    ],
)
def test_options_that_would_check_nothing_are_refused(options, problem):
    status, _, output = run_pytest(*options)
    assert status == pytest.ExitCode.USAGE_ERROR
    assert problem in output
