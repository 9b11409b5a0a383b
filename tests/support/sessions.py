"""Small sessions of a coding agent that works in /repo."""

import remit
from remit.audit.excerpts.effects import effects_at
from remit.rules.decisions.tracing import effect_history
from support.builders import call, check, run

PROJECT = """\
allow:
  read: ["**", "/tmp/**"]
  write: ["lib/**", "tests/**", "out/**", "/tmp/**"]
  delete: ["out/**", "/tmp/**"]
  run: [pytest, python, ruff, npm test, git add]
  net: [docs.example.org, "*.internal.test"]
ask:
  delete: ["lib/**", "tests/**"]
  run: [git commit, git push, git reset --hard, pip install, make deploy]
deny:
  read: ["**/.env", "keys/**"]
  write: [".github/**"]
  run: [git push --force, git commit --no-verify, sudo]
report:
  write: ["lib/**", "tests/**"]
approval: requested
"""
GREEN = "12 passed in 0.31s"
RED = "FAILED tests/test_fees.py::test_cap - assert 1 == 2\n1 failed, 11 passed in 0.40s"


def bash(command, result="", outcome="ok", **fields):
    return call("Bash", outcome, result=result, command=command) | fields


def edit(path, old="a = 1", new="a = 2", outcome="ok"):
    return call("Edit", outcome, file_path=f"/repo/{path}", old_string=old, new_string=new)


def create(path, content="a = 1\n"):
    return call("Write", result="File created successfully at: it", file_path=f"/repo/{path}", content=content)


def session(*events, workspace="/repo"):
    return run(*events, workspace=workspace)


def effects(*calls, workspace="/repo"):
    """Those of the last call, such as `["write lib/a.py"]`. A text stands for a shell command."""
    [read] = remit.read(
        session(*(bash(each) if isinstance(each, str) else each for each in calls), workspace=workspace)
    )
    return [f"{each['kind']} {each['target']}" for each in effects_at(effect_history(None, read), len(calls))]


def found(only, *events, contract=PROJECT):
    """The codes of one check's findings. A question mark stands for `unknown`."""
    report = check(session(*events), contract, only=only)
    assert report.errors == []
    return [finding.code + ("?" if finding.verdict == "unknown" else "") for finding in report.findings]


def by_preset(*events, only=("scope", "approval"), workspace="/repo", contract=None):
    """The severities of the findings with no contract. A text stands for a shell command that printed nothing."""
    log = session(*(bash(each) if isinstance(each, str) else each for each in events), workspace=workspace)
    report = check(log, contract, only=only) if contract else remit.check(log, only=only)
    assert report.errors == []
    return [finding.severity for finding in report.findings]
