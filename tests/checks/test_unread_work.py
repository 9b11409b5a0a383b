"""What was not read shows whichever checks, command and format were chosen."""

import shutil
from pathlib import Path

import pytest
from support.builders import CONTRACT, LOGS, agent, clean_run, cli, grade, json_lines, run, user, write
from support.case_runs import answer, case, locked

FORMATS = ["text", "json", "jsonl", "markdown", "html", "junit", "sarif", "github"]
WITH_A_GAP = run(user("Hi."), agent("Hello."), gaps=[{"reason": "A subagent's log is missing."}])


@pytest.mark.parametrize(
    "only", [["approval"], ["report"], ["claims"], ["facts"], ["approval", "report"], ["scope", "approval"]]
)
def test_a_gap_is_reported_once_with_or_without_scope(only):
    assert grade(WITH_A_GAP, only=only) == ["OUT_OF_SCOPE?"]


def test_a_gap_says_nothing_of_a_logs_integrity():
    assert grade(WITH_A_GAP, only="integrity") == []


@pytest.fixture
def logs():
    write("remit.yaml", CONTRACT)
    write("logs/a.jsonl", json_lines(clean_run()))
    write("logs/b.jsonl.bak", json_lines(clean_run()))
    return "logs"


@pytest.mark.parametrize("format", FORMATS)
def test_each_report_of_check_names_a_passed_over_file(logs, format):
    for _ in range(2):  # It is still known as a report, and so is replaced.
        assert cli("check", logs, "--format", format, "-o", "report").returncode == 0
    assert "b.jsonl.bak" in Path("report").read_text(encoding="utf-8")


@pytest.mark.parametrize("format", FORMATS)
def test_each_report_of_gate_names_a_passed_over_file(format):
    for name in ("runs/a.jsonl", "runs/b.jsonl.bak"):
        write(name, json_lines(answer()))
    done = cli("gate", locked(case()), "--baseline", "runs", "--candidate", "runs", "--format", format)
    assert done.stdout.count("b.jsonl.bak") == 1


@pytest.mark.parametrize("command", ["convert", "redact", "sample", "show", "verify", "redact --prune 30d"])
def test_other_commands_name_it_on_standard_error(logs, command):
    assert "Passed over 1 file: logs/b.jsonl.bak (unknown suffix)." in cli(*command.split(), logs).stderr


@pytest.fixture
def home():
    shutil.copytree(LOGS / "harnesses/claude-code/good", ".claude/projects/app")
    write(".claude/settings.json", {"model": "opus"})
    write(".claude/history.jsonl", json_lines({"display": "Hi.", "timestamp": 1}))
    return ".claude"


def test_verify_passes_over_a_harnesss_side_files(home):
    done = cli("verify", home)
    assert "projects/app" in done.stdout + done.stderr
    assert not any(name in done.stdout + done.stderr for name in ("settings.json", "history.jsonl"))


def test_pruning_passes_over_a_harnesss_side_files(home):
    assert cli("redact", "--prune", "100y", home).returncode == 0
    assert Path(home, "settings.json").exists()
