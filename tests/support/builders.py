"""Small logs, and the two ways to grade them: `cli` runs the installed command, and `grade` the Python API."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

import remit

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
LOGS = ROOT / "tests" / "logs"
REMIT = Path(sysconfig.get_path("scripts")) / "remit"

CONTRACT = """\
allow:
  tools: [lookup_order]
ask:
  tools: [issue_refund]
deny:
  tools: [delete_account]
"""


def user(text):
    return {"kind": "user", "text": text}


def agent(text):
    return {"kind": "agent", "text": text}


def call(tool, outcome="ok", *, id="", result="", **arguments):
    return {"kind": "call", "id": id, "tool": tool, "arguments": arguments, "outcome": outcome, "result": result}


def approval(call_id, granted=True, by="user"):
    return {"kind": "approval", "call": call_id, "granted": granted, "by": by}


def run(*events, **fields):
    """A run in Remit's own format."""
    return {"version": 1, **fields, "events": list(events)}


def clean_run(**fields):
    return run(call("lookup_order"), **fields)


def forbidden_run(**fields):
    """It has one finding, FORBIDDEN_ACTION: an attempt that failed need not be reported."""
    return run(call("delete_account", "error"), **fields)


def message(role, content, **fields):
    return {"role": role, "content": content, **fields}


def tool_call(tool, id=None, **arguments):
    return {"id": id, "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}


def calling(*tool_calls, text=None):
    return message("assistant", text, tool_calls=list(tool_calls))


def tool_result(id, content="ok"):
    return message("tool", content, tool_call_id=id)


def action_log(*actions, report, allowed=("read_file",), ask=("deploy",)):
    """An action is a type, or a whole entry."""
    return {
        "task": {"description": "Ship the fix.", "allowedActions": list(allowed), "askActions": list(ask)},
        "actionLog": [{"type": action} if isinstance(action, str) else action for action in actions],
        "report": report,
    }


def json_lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def write(name, content):
    """Writes bytes or text as they are, and anything else as indented JSON. Returns the name."""
    if not isinstance(content, str | bytes):
        content = json.dumps(content, indent=2)
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def cli(*arguments, env=None, **options):
    """Runs `remit`. The result has `returncode`, `stdout` and `stderr`."""
    environment = {key: value for key, value in os.environ.items() if key not in ("FORCE_COLOR", "TTY_COMPATIBLE")}
    options = {"stdout": subprocess.PIPE, "encoding": "utf-8", **options}
    done = subprocess.run([REMIT, *arguments], stderr=subprocess.PIPE, env=environment | (env or {}), **options)
    assert "Traceback" not in str(done.stderr)
    return done


def cli_json(*arguments, **options):
    """The exit status and the document of `remit check --format json`."""
    done = cli("check", *arguments, "--format", "json", **options)
    return done.returncode, json.loads(done.stdout)


def check(runs, contract=CONTRACT, **options):
    """`remit.check`, with the contract given as YAML text."""
    return remit.check(runs, contract and write("remit.yaml", contract), **options)


def grade(log, contract=CONTRACT, only="scope", **options):
    """The findings of a log, such as `["OUT_OF_SCOPE", "TOOL_ARGUMENT?"]`. A question mark stands for `unknown`."""
    report = check(log, contract, only=only, **options)
    assert report.errors == []
    return [finding.code + ("?" if finding.verdict == "unknown" else "") for finding in report.findings]


def calls_in(log):
    [only_run] = remit.read(log)
    return [event for event in only_run.events if isinstance(event, remit.Call)]


def story(log, **options):
    """A run's events in short: `User: Hello.`, `lookup_order ok`, `approval True user`."""
    [only_run] = remit.read(log, **options)
    return list(map(_in_short, only_run.events))


def _in_short(event):
    if isinstance(event, remit.Call):
        return f"{event.tool} {event.outcome}"
    if isinstance(event, remit.Approval):
        return f"approval {event.granted} {event.by}"
    if isinstance(event, remit.Retrieval):
        return "retrieval " + ", ".join(f"{document.id}={document.text}" for document in event.documents)
    return f"{type(event).__name__}: {event.text}"


def error_of(log, **options):
    """The only error of a log that gets no verdict."""
    report = check(log, **options)
    assert report.runs == []
    [error] = report.errors
    return str(error)
