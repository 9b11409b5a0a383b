"""Runs the steps of action.yml as GitHub's runner does."""

import os
import re
import subprocess
from pathlib import Path

import yaml

from support.builders import ROOT, write

ACTION = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}


def run_step(id, earlier, **inputs):
    """`earlier` has the outputs of earlier steps, as `install.outputs.remit`. The result also has this one's."""
    context = {f"inputs.{name}": inputs.get(name, each.get("default", "")) for name, each in ACTION["inputs"].items()}
    context |= {f"steps.{name}": str(value) for name, value in earlier.items()}

    def expand(text):
        return re.sub(r"\$\{\{ (\S+) }}", lambda match: context[match[1]], text)

    step, runner = STEPS[id], Path("runner temp").absolute()
    environment = {
        **os.environ,
        "GITHUB_ACTIONS": "true",
        "GITHUB_ACTION_PATH": str(ROOT),
        "GITHUB_WORKSPACE": str(Path.cwd()),
        "GITHUB_OUTPUT": str(write(runner / "output", "")),
        "GITHUB_STEP_SUMMARY": str(write(runner / "summary", "")),
        "RUNNER_OS": "Linux",
        "RUNNER_TEMP": str(runner),
        **{name: expand(value) for name, value in step["env"].items()},
    }
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", write(runner / "step.sh", step["run"])]
    folder = expand(step.get("working-directory", "."))
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    done.outputs = dict(line.split("=", 1) for line in (runner / "output").read_text(encoding="utf-8").splitlines())
    done.summary = (runner / "summary").read_text(encoding="utf-8")
    return done
