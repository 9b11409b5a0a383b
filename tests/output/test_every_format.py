"""What holds in every format: the exit status, valid documents, and a log's text staying text."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support.builders import clean_run, cli, cli_json, forbidden_run, write
from support.case_runs import trace
from support.outcomes import (
    FORMATS,
    OUTCOMES,
    Rendered,
    checking,
    gating,
    junit_suite,
    sarif_run,
    saying,
    workflow_commands,
)

from remit.cli import main
from remit.output import formats

EVERY_OUTPUT = [f"--output={name}={name}.out" for name in FORMATS]


def written():
    return {name: Path(f"{name}.out").read_text(encoding="utf-8") for name in FORMATS}


def test_these_tests_know_every_format_that_is_text():
    assert set(formats.FORMATS) == {*FORMATS, "parquet"}


@pytest.mark.parametrize(("status", "arguments"), OUTCOMES.values(), ids=OUTCOMES)
def test_every_format_agrees_with_the_exit_status(status, arguments):
    arguments = arguments()
    done = cli(*arguments, *EVERY_OUTPUT)
    reports = written()
    verdict, _, reason = done.stdout.splitlines()[-1].partition("  ")
    assert done.returncode == status
    assert reports["text"].endswith(f"{verdict}  {reason}\n")
    assert json.loads(reports["json"])["passed"] is (status == 0)
    assert f"<title>{verdict} · remit {arguments[0]}</title>" in reports["html"]
    assert Rendered(reports["markdown"]).text.splitlines()[0].endswith(verdict)

    suite = junit_suite(reports["junit"])
    assert (suite.failures > 0, suite.errors > 0) == (status == 1, status == 2)
    assert (suite.tests, suite.failures + suite.errors) == (len(list(suite)), sum(not test.is_passed for test in suite))

    sarif = sarif_run(reports["sarif"])
    [invocation] = sarif["invocations"]
    levels = {each["level"] for each in sarif["results"] + invocation["toolExecutionNotifications"]}
    assert ("error" in levels, invocation["executionSuccessful"]) == (status != 0, status != 2)
    contract = json.loads(reports["json"])["contract"]
    assert sarif["properties"] == {"passed": status == 0, "verdict": verdict, "reason": reason, "contract": contract}
    assert all(sarif["tool"]["driver"]["rules"][each["ruleIndex"]]["id"] == each["ruleId"] for each in sarif["results"])

    assert any(name == "error" for name, _, _ in workflow_commands(reports["github"])) is (status != 0)


@pytest.mark.parametrize("name", FORMATS)
def test_standard_output_has_the_same_bytes_as_a_file_under_any_locale(name):
    arguments = checking(saying("Zoë 李"))
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONHASHSEED": "1"}
    printed = cli(*arguments, "--format", name, env=plain)
    saved = cli(*arguments, "--format", name, "--output", "report", env={"FORCE_COLOR": "1"})
    assert (printed.returncode, saved.returncode) == (1, 1)
    assert printed.stdout == Path("report").read_text(encoding="utf-8")
    assert "Zoë 李" in printed.stdout


PIECES = [
    *"<b> </script> <!-- ]]> &amp; | \\| \\ ` `` ``` ~~~ * _ ~~ # [/x] [a](b) ![a](b) {0} % %0A".split(),
    *", : ' \" $ @ann".split(),
    *["::error::x", "::", "##[error]x", "##vso[task.x]", "##", "https://a.example", "www.a.example"],
    *[" ", "\n", "\r", "\t", "\x00", "\x1b[2J", "\x85", "\u2028", "\u202e", "\uffff", "x"],
]
TAGS_OF_A_REPORT = {"h2", "h3", "p", "pre", "code", "strong", "table", "thead", "tbody", "tr", "th", "td"}


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map(lambda pieces: "".join(pieces) + "x"))
@example("::error::x")
@example("x\n::error::x ##[error]x")
@example("<b>|`x`[/x] \\| ``` [a](b) www.a.example")
def test_text_from_a_log_is_never_markup_or_a_command(text):
    done = CliRunner().invoke(main, [*checking(saying(text)), *EVERY_OUTPUT])
    assert done.exit_code == 1, done.output
    reports = written()
    annotations = workflow_commands(reports.pop("github"))
    assert {(name, properties["file"]) for name, properties, _ in annotations} == {("error", "runs.jsonl")}
    for report in (*reports.values(), CliRunner().invoke(main, ["show", "runs.jsonl"]).output):
        assert workflow_commands(report) == []
        assert not {"\x00", "\x1b"} & set(report)
    assert json.loads(reports["json"])["runs"][0]["findings"][0]["tool"] == text
    assert sarif_run(reports["sarif"])["results"][0]["properties"]["tool"] == text
    assert reports["html"].count("</script>") == 3
    markdown, [test] = Rendered(reports["markdown"]), junit_suite(reports["junit"])
    assert set(markdown.tags) <= TAGS_OF_A_REPORT
    assert markdown.tags.count("td") == markdown.tags.count("th")
    if text.isprintable() and "##" not in text and "::" not in text:
        assert f"\n{text.lstrip()}\n" in markdown.text.replace("\n" + text, "\n" + text.lstrip())
        for shown in (markdown.text, test.result[0].text, annotations[0][2]):
            assert f"{text} is not in the contract" in shown


@pytest.mark.parametrize("name", ["markdown", "html"])
def test_a_sample_shows_its_production_rate(name):
    arguments = checking(*[forbidden_run()] * 2, *[clean_run()] * 18)
    cli("sample", arguments[1], "-n", "10", "--by", "verdict", "-o", "sample.jsonl")
    shown = cli("check", "sample.jsonl", "--format", name).stdout
    assert "weighted from 10 of 20 runs" in shown
    assert "10.0%" in shown


@pytest.mark.parametrize("name", ["text", "markdown", "html"])
def test_a_gate_tells_how_its_plan_and_holdout_have_changed(name):
    arguments = gating(trace("A"), trace("A"), trace("B"), trace("B"))
    cli(*arguments)
    write("set/gate.yaml", "require: []")
    cli("lock", "set")
    shown = cli(*arguments, "--format", name).stdout
    cli("cases", "retire", "set", "B", "--effective", "2020-01-01", "--reason", "No more gifts")
    shown += cli(*arguments, "--format", name).stdout
    for words in (
        "The plan was locked again",
        "Retired from the holdout",
        "No more gifts",
        "has been used for",
        "pass^2",
    ):
        assert words in shown


def test_workers_give_the_same_reports():
    """The log is large enough to be shared out."""
    arguments = checking(*(saying(f"run {number}") | {"padding": "x" * 100_000} for number in range(60)))
    reports = []
    for jobs in ("1", "2"):
        assert cli(*arguments, "--jobs", jobs, *EVERY_OUTPUT).returncode == 1
        reports.append(written())
    assert reports[0] == reports[1]


def test_errors_go_to_standard_error_beside_any_document():
    checking(forbidden_run())
    for name in FORMATS:
        assert cli("check", write("broken.json", "{"), "--format", name).stderr.startswith("error: broken.json")


def test_json_is_never_shortened():
    status, document = cli_json(*checking(*[forbidden_run()] * 200)[1:], "--output", "markdown=short.md")
    assert (status, len(document["runs"])) == (1, 200)
