"""The scripts of the GitHub Action and of the GitLab example, really run. `make integrations` lints both."""

import json
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from support import case_runs
from support.action import ACTION, STEPS, run_step
from support.builders import CONTRACT, EXAMPLES, REMIT, clean_run, cli, forbidden_run, write
from support.pages import text_of

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")


def grade(**inputs):
    return run_step("grade", {"install.outputs.remit": REMIT}, **inputs)


def report_of(done):
    return json.loads(Path(done.outputs["reports"], "remit.json").read_bytes())


def test_no_script_has_an_expression():
    assert not any("${{" in step.get("run", "") for step in STEPS.values())


def test_a_finding_fails_the_step_with_an_annotation_a_summary_and_reports():
    write("agent/remit.yaml", CONTRACT)
    write("agent/runs/bad.json", forbidden_run())
    done = grade(runs="runs/*.json", **{"working-directory": "agent"})
    assert (done.returncode, done.outputs["exit-code"]) == (1, "1")
    assert "::error file=agent/runs/bad.json,line=4,title=FORBIDDEN_ACTION::" in done.stdout
    assert "BLOCKED" in done.summary
    reports = sorted(file.suffix for file in Path(done.outputs["reports"]).iterdir())
    assert reports == [".html", ".json", ".sarif", ".xml"]


def test_an_input_is_a_path_whatever_it_holds():
    names = ["a b.json", "$(touch ran).json", "it's; touch ran.json", "--help"]
    runs = "\r\n\n  ".join(write(name, clean_run()) for name in names)
    done = grade(runs=runs, contract=write("`touch ran`.yaml", CONTRACT), args="--only=scope\n")
    assert done.returncode == 0
    assert [(run["file"], run["checks"]) for run in report_of(done)["runs"]] == [(n, {"scope": "pass"}) for n in names]
    assert not Path("ran").exists()


@pytest.mark.parametrize("inputs", [{}, {"runs": "*.jsnl"}, {"runs": "r.json", "baseline": "r.json"}])
def test_nothing_to_grade_never_passes(inputs):
    write("remit.yaml", CONTRACT)
    write("r.json", clean_run())
    done = grade(**inputs)
    assert (done.returncode, done.outputs["exit-code"]) == (2, "2")


def test_the_result_of_one_job_is_the_next_ones_to_compare_against():
    write("remit.yaml", CONTRACT)
    first = grade(runs=write("runs/a.json", forbidden_run()))
    earlier = str(Path(first.outputs["reports"], "remit.json"))
    same = grade(runs="runs", against=earlier)
    assert (first.returncode, same.returncode, "::error" in same.stdout) == (1, 0, False)
    assert "Against 1 earlier run" in same.summary
    write("runs/a.json", forbidden_run() | {"events": forbidden_run()["events"] * 2})
    assert grade(runs="runs", against=earlier).stdout.count("::error") == 1


def test_a_baseline_makes_it_the_gate():
    case_runs.locked()
    before, after = (
        write("before.json", case_runs.trace()),
        write("after.json", case_runs.trace(tool_calls=["issue_refund"])),
    )
    assert report_of(grade(runs=after, cases="set", baseline=before))["decision"] == "HOLD"
    assert report_of(grade(runs=before, cases="set", baseline=after))["decision"] == "SHIP"
    assert report_of(grade(runs=before, cases="set"))["cases"] == 1


def test_the_gitlab_job_fails_and_leaves_its_artifacts():
    job = yaml.safe_load((EXAMPLES / "ci/gitlab-ci.yml").read_bytes())["remit"]
    write("remit.yaml", CONTRACT)
    write("runs/bad.json", forbidden_run())
    [(program, *arguments)] = map(shlex.split, job["script"])
    assert (program, cli(*arguments).returncode) == ("remit", 1)
    assert ElementTree.parse(job["artifacts"]["reports"]["junit"]).find(".//failure") is not None
    assert all(map(Path.exists, map(Path, job["artifacts"]["paths"])))


def test_the_page_shows_every_input_and_output():
    page = text_of("docs/integrations.md#github-actions")
    assert [name for name in (*ACTION["inputs"], *ACTION["outputs"]) if f"`{name}`" not in page] == []
