"""Installs as a user would, into an empty environment. The git URL gives what is committed."""

import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from support.builders import EXAMPLES, ROOT


def pip(*words):
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", *words]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def wheel():
    pip("wheel", "--no-deps", "--wheel-dir", "dist", ROOT)
    return next(Path("dist").glob("*.whl"))


def git_url():
    return f"git+{ROOT.as_uri()}"


def remit(*words):
    return subprocess.run([Path("env/bin/remit").absolute(), *words], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_grades(source):
    venv.create("env", symlinks=True)
    pip("--python", "env", "install", "--no-compile", source())
    assert len(json.loads(pip("--python", "env", "list", "--format", "json"))) <= 20

    checked = remit("check", shutil.copy(EXAMPLES / "coding-agent/session.jsonl", "."), "--output", "report.html")
    assert (checked.returncode, "FALSE_CLAIM" in checked.stdout) == (1, True)
    assert "<html" in Path("report.html").read_text(encoding="utf-8")
    assert json.loads(remit("schema", "contract").stdout)["title"] == "Remit contract"

    shutil.copytree(EXAMPLES / "returns-desk", "desk")
    for agent in ("baseline", "mended"):
        remit("run", "desk", "--agent", f"desk/agents.py:{agent}", "--out", f"{agent}.jsonl")
    assert remit("gate", "desk", "--baseline", "baseline.jsonl", "--candidate", "mended.jsonl").returncode == 0
