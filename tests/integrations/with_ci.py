import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.action import ACTION, STEPS, run_step
from support.builders import EXAMPLES, ROOT, write


@pytest.mark.parametrize(
    ("schema", "file"),
    [("github-actions", ROOT / "action.yml"), ("gitlab-ci", EXAMPLES / "ci/gitlab-ci.yml")],
    ids=["github", "gitlab"],
)
def test_the_file_fits_its_hosts_schema(schema, file):
    subprocess.run(["check-jsonschema", "--builtin-schema", f"vendor.{schema}", file], check=True)


def test_actionlint_finds_nothing():
    """It checks an action's inputs where a workflow uses it, and scripts only as the steps of a workflow."""
    assert shutil.which("shellcheck"), "actionlint would leave the scripts unchecked"
    subprocess.run(["git", "init", "--quiet"], check=True)
    shutil.copy(ROOT / "action.yml", ".")
    example = (EXAMPLES / "ci/github.yml").read_text(encoding="utf-8")
    write(".github/workflows/example.yml", example.replace("OWNER/remit@COMMIT", "./"))
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": list(STEPS.values())}
    write(".github/workflows/steps.yml", yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}}))
    subprocess.run(["actionlint"], check=True)


def test_the_action_installs_itself_with_an_extra_and_runs_nothing_of_the_repositorys():
    for module in ("venv", "pip"):
        write(f"{module}.py", "open('ran', 'w')")
    installed = run_step("install", {"python.outputs.python-path": sys.executable}, extras="redact")
    assert installed.returncode == 0, installed.stderr
    remit = installed.outputs["remit"]
    session = str(EXAMPLES / "coding-agent/session.jsonl")
    assert run_step("grade", {"install.outputs.remit": remit}, runs=session).outputs["exit-code"] == "1"
    subprocess.run([remit, "redact", session], check=True)
    assert not Path("ran").exists()
