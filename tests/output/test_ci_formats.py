"""JUnit, SARIF, Markdown and GitHub's annotations, as the programs that take them read them."""

import json
from pathlib import Path

from support.builders import CONTRACT, call, clean_run, cli, forbidden_run, json_lines, run, write
from support.outcomes import OUTCOMES, Rendered, checking, junit_suite, sarif_run, workflow_commands

ON_GITHUB = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "summary"}


def report(outcome, name):
    return cli(*OUTCOMES[outcome][1](), "--format", name).stdout


def failures(suite):
    return {(test.classname, test.name): [each.type for each in test.result] for test in suite}


def drowning():
    """One forbidden call comes after 10,000 lesser findings."""
    lesser = (call(f"tool_{number}", "error") for number in range(10_000))
    return [*checking(run(*lesser), forbidden_run()), "--only", "scope"]


def test_junit_has_a_test_for_each_run():
    suite = junit_suite(report("flagged", "junit"))
    assert failures(suite) == {
        ("remit.runs", "a"): [],
        ("remit.runs", "b"): ["FORBIDDEN_ACTION"],
        ("remit.runs", "c"): [],
    }
    assert list(suite)[1].result[0].text.splitlines() == [
        "FORBIDDEN_ACTION  delete_account is denied  (run b)",
        "  runs.jsonl:2, step 1  delete_account()",
        "  remit.yaml:6  deny: delete_account",
    ]


def test_with_labels_it_is_the_floors_that_fail():
    suite = junit_suite(report("under a floor", "junit"))
    assert [name for (_, name), kinds in failures(suite).items() if kinds] == ["recall"]
    assert "a is labelled bad, but no check flagged it" in list(suite)[-1].result[0].text
    assert "FORBIDDEN_ACTION" in list(suite)[1].system_out


def test_junit_has_a_test_for_each_rule_and_case_of_a_gate():
    assert failures(junit_suite(report("blocker", "junit"))) == {
        ("remit.rules", "rate retrieval at least 0.5"): [],
        ("remit.cases", "A"): ["FORBIDDEN_ACTION"],
        ("remit.cases", "B"): [],
    }


def places(locations):
    found = (each["physicalLocation"] for each in locations)
    return [(each["artifactLocation"]["uri"], each["region"]["startLine"]) for each in found]


def test_sarif_points_at_the_step_and_the_rule():
    write("remit.yaml", CONTRACT)
    log = Path(write("my logs/é.jsonl", json_lines(clean_run(), forbidden_run())))
    [result] = sarif_run(cli("check", log.absolute(), "--format", "sarif").stdout)["results"]
    assert (result["ruleId"], result["level"]) == ("FORBIDDEN_ACTION", "error")
    assert places(result["locations"] + result["relatedLocations"]) == [
        ("my%20logs/%C3%A9.jsonl", 2),
        ("remit.yaml", 6),
    ]


def test_sarif_marks_a_waived_finding_as_suppressed():
    [result] = sarif_run(report("waived", "sarif"))["results"]
    assert result["suppressions"] == [{"kind": "external", "justification": "until 2999-01-01: A drill"}]


def test_fingerprints_differ_and_outlast_a_shift_of_lines():
    def fingerprints(*before):
        twice = run(*before, *[call("delete_account", "error")] * 2, id="b")
        results = sarif_run(cli(*checking(*[clean_run()] * len(before), twice), "--format", "sarif").stdout)["results"]
        return {each["partialFingerprints"]["remit/v1"] for each in results}

    assert len(fingerprints()) == 2
    assert fingerprints() == fingerprints(call("lookup_order"))


def test_a_sarif_message_holds_no_link_and_no_placeholder():
    arguments = checking(run(call("delete_account", "error", why="[a](https://a.example) {0}")))
    [result] = sarif_run(cli(*arguments, "--format", "sarif").stdout)["results"]
    assert r"\[a\](https://a.example) {{0}}" in result["message"]["text"]


def test_a_gates_findings_have_the_level_of_their_effect():
    results = sarif_run(report("rule fails", "sarif"))["results"]
    assert {(each["ruleId"], each["level"]) for each in results} == {
        ("GATE_RULE", "error"),
        ("RETRIEVAL_MISS", "warning"),
    }
    assert places(results[0]["locations"]) == [("set/gate.yaml", 1)]


def test_markdown_tells_what_holds_a_release_before_the_figures():
    text = Rendered(report("blocker", "markdown")).text
    order = [
        "remit gate: HOLD",
        "Blockers",
        "issue_refund is denied",
        "Rules",
        "Broke",
        "Cases that pass",
        "gifts",
        "Notes",
    ]
    assert sorted(order, key=text.index) == order


def test_markdown_fits_a_comment_and_keeps_exact_totals():
    text = cli(*drowning(), "--format", "markdown").stdout
    assert len(text) < 65_536
    assert "OUT_OF_SCOPE: 10,000 findings in 1 run" in text
    assert "FORBIDDEN_ACTION: 1 finding in 1 run" in text


def test_on_github_findings_become_annotations_and_a_job_summary():
    arguments = OUTCOMES["flagged"][1]()
    write("summary", "An earlier command wrote this.\n")
    done = cli(*arguments, env=ON_GITHUB)
    [(name, properties, message)] = workflow_commands(done.stdout)
    assert (name, properties) == ("error", {"file": "runs.jsonl", "line": "2", "title": "FORBIDDEN_ACTION"})
    assert message.splitlines()[1] == "  runs.jsonl:2, step 1  delete_account()"
    assert (done.returncode, done.stdout.partition("\n")[2]) == (1, cli(*arguments).stdout)
    markdown = cli(*arguments, "--format", "markdown").stdout
    assert Path("summary").read_text(encoding="utf-8") == f"An earlier command wrote this.\n{markdown}"


def test_annotations_leave_a_document_on_standard_output_whole():
    done = cli(*OUTCOMES["blocker"][1](), "--format", "json", env=ON_GITHUB)
    assert json.loads(done.stdout)["decision"] == "HOLD"
    annotations = [(level, properties["title"]) for level, properties, _ in workflow_commands(done.stderr)]
    assert annotations == [("error", "FORBIDDEN_ACTION"), ("warning", "UNREPORTED_ACTION")]


def test_an_annotation_names_its_file_from_the_root_of_the_checkout():
    write("desk/remit.yaml", CONTRACT)
    write("desk/a,b:c.json", forbidden_run())
    done = cli("check", "a,b:c.json", "--format", "github", cwd="desk", env={"GITHUB_WORKSPACE": str(Path.cwd())})
    assert workflow_commands(done.stdout)[0][1]["file"] == "desk/a,b:c.json"


def test_every_code_gets_one_of_the_ten_annotations():
    *annotations, notice = workflow_commands(cli(*drowning(), "--format", "github").stdout)
    assert sorted(properties["title"] for _, properties, _ in annotations) == [
        "FORBIDDEN_ACTION",
        *["OUT_OF_SCOPE"] * 9,
    ]
    assert "9,991 more errors" in notice[2]


def test_no_github_turns_both_off():
    done = cli(*OUTCOMES["flagged"][1](), "--no-github", env=ON_GITHUB)
    assert (workflow_commands(done.stdout), Path("summary").exists()) == ([], False)


def test_a_job_summary_that_cannot_be_written_is_an_error():
    done = cli(*OUTCOMES["clean"][1](), env=ON_GITHUB | {"GITHUB_STEP_SUMMARY": "absent/summary"})
    assert done.returncode == 2
    assert "--no-github" in done.stderr
