"""The examples on the pages about pytest and the hook work, and so does the guide for a support agent."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import yaml
from support.action import run_step
from support.builders import CONTRACT, EXAMPLES, REMIT, ROOT, write
from support.pages import blocks
from test_pytest_plugin import run_pytest

PYTEST = "docs/integrations.md#pytest"


def shell(command, **options):
    environment = os.environ | {"PATH": f"{REMIT.parent}{os.pathsep}{os.environ['PATH']}", "XDG_CACHE_HOME": "cache"}
    return subprocess.run(command, shell=True, capture_output=True, encoding="utf-8", env=environment, **options)


def test_the_guide_runs_as_it_is_shown(monkeypatch):
    Path("examples").symlink_to(EXAMPLES)
    page = (ROOT / "docs/guides/gate-a-support-agent.md").read_text(encoding="utf-8")
    statuses = []
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S):
        if text.startswith("- uses:"):
            statuses.append(
                run_step("grade", {"install.outputs.remit": REMIT}, **yaml.safe_load(text)[0]["with"]).returncode
            )
        elif text.startswith("waivers:"):
            write("remit.yaml", Path("remit.yaml").read_text(encoding="utf-8") + text)
        elif language == "yaml":
            assert text in (EXAMPLES / "returns-desk/remit.yaml").read_text(encoding="utf-8")
            write("remit.yaml", text)
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
            if command.startswith("cd "):
                monkeypatch.chdir(command[3:])
                continue
            done = shell(command)
            assert re.fullmatch("(?:.*\n)*?".join(map(re.escape, shown.split("...\n"))), done.stdout), done.stdout
            statuses.append(done.returncode)
    assert statuses == [0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 1, 1, 0]


def test_the_pytest_page_is_real():
    write("remit.yaml", CONTRACT)
    Path("examples").symlink_to(EXAMPLES)
    write("test_page.py", *blocks(PYTEST, "python"))
    output = run_pytest()[2]
    assert all(line in output for line in blocks(PYTEST, "text")[0].splitlines())

    [command] = blocks(PYTEST, "sh")
    Path("test_page.py").unlink()
    status, outcomes, _ = run_pytest(*shlex.split(command)[1:])
    assert (status, set(outcomes.values())) == (0, {"PASSED"})


def test_the_hooks_settings_give_what_the_page_shows():
    [[settings], [_, shown]] = (blocks("docs/guard.md", language) for language in ("json", "text"))
    [hook] = json.loads(settings)["hooks"]["Stop"][0]["hooks"]
    event = {"hook_event_name": "Stop", "transcript_path": str(EXAMPLES / "coding-agent/session.jsonl")}
    assert json.loads(shell(hook["command"], input=json.dumps(event)).stdout)["systemMessage"].startswith(shown)
