"""The rows of the table. Each writes an input of a given size to the current folder, and returns what to time."""

import json
import sys
from functools import partial
from pathlib import Path

from made_up import append_turns, refund, write_cases, write_lines, write_refunds
from readers import FORMATS, claude_code, openai_chat, otel, write_log
from timing import HERE, REMIT, timed

import remit

BILLING = HERE.parent / "examples" / "billing-desk"
DESK = """
def agent(request, tools):
    return f"That order cost ${tools.lookup_order(order_id='O-1')['total']}. Shall I refund it?"

class Backend:
    def __init__(self, fixture):
        self.state = {"lookups": 0}

    def lookup_order(self, order_id: str):
        self.state["lookups"] += 1
        return {"total": 120}
"""
SERVER = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"jsonrpc": "2.0", "id": json.loads(line)["id"], "result": {"content": []}}), flush=True)
"""
EACH_RUN = (
    "contract = remit.load_contract('remit.yaml')\nfor line in open('runs.jsonl'): {}(json.loads(line), contract)"
)
RECORDER = """
from remit.recording import Recorder
with Recorder("log.jsonl", "ci.key") as recorder:
    tool = recorder.tool(lambda order_id: 120, name="lookup_order")
    for number in range({}):
        tool(number)
"""
GUARD = """
guard = remit.Guard("remit.yaml")
for run in remit.read("runs.jsonl"):
    *before, call, _ = run.events
    guard.check(remit.Run(id=run.id, events=before), call.tool, call.arguments)
"""
REDACTOR = """
from remit.redaction.redactor import Redactor
list(map(Redactor().run, remit.read("runs.jsonl")))
"""
COMMANDS = (
    "cd /repo && sed -i 's/old_{0}/new_{0}/' src/module_{0}.py",
    "grep -rn name_{0} src | head -20 > build/found_{0}.txt",
    "python -m pytest tests/test_{0}.py -q 2>&1 | tail -5",
    "cat > src/new_{0}.py <<'END'\nprint({0})\nEND",
)


def command(line):
    return [REMIT, *line.split()]


def python(code):
    return [sys.executable, "-c", f"import json, remit\n{code}"]


def reading(file, words):
    return ["/bin/sh", "-c", f'XDG_CACHE_HOME=$PWD/cache exec "$@" < {file}', "sh", *words]


def on(write, words):
    def prepare(size):
        write(size)
        return words

    return prepare


def on_runs(line):
    return on(write_refunds, command(line))


def write_weeks(size):
    """Half of the runs have the id of an earlier one, and the others are compared by their shares."""
    write_refunds(size // 2 + 1, "old.jsonl")
    write_refunds(size)


def write_named(size):
    """A run with nothing to replace would not be graded."""
    greeting = {"kind": "user", "text": "Hello, my name is Ann Lee."}
    write_lines("runs.jsonl", ({"events": [greeting, *refund(number)]} for number in range(size)))


def write_set(size):
    write_refunds(size)
    write_cases(size, split="dev")
    Path("desk.py").write_text(DESK)
    Path("gate.yaml").write_text("require: [{count: new_failures, max: 0}]")


def write_locked_set(size):
    write_set(size)
    remit.lock(".")


def write_dialogues(size):
    Path("desk.py").write_text(DESK)
    user = [{"when": "Shall I refund it", "say": "Yes, please."}]
    write_lines("cases.jsonl", ({"id": f"C-{n}", "request": refund(n)[0]["text"], "user": user} for n in range(size)))


def write_split_set(size):
    write_cases(size)
    timed(command("cases split ."), ".")


def write_scores(size):
    scored = {"system": "candidate", "dimension": "resolution"}
    pairs = ((number, reviewer) for number in range(size // 2) for reviewer in (1, 2))
    write_lines(
        "scores.jsonl", ({"case": f"C-{n}", "reviewer": f"r{r}", "score": n // r % 3, **scored} for n, r in pairs)
    )


def write_files(size):
    Path("runs").mkdir()
    for number in range(size):
        write_lines(f"runs/{number}.json", [{"events": refund(number)}])


def write_array(size):
    Path("runs.json").write_text(json.dumps([{"events": refund(number)} for number in range(size)]))


def write_billing(size):
    Path("remit.yaml").write_text((BILLING / "remit.yaml").read_text())
    run = json.loads((BILLING / "runs" / "clean.json").read_text())
    write_lines("runs.jsonl", ({**run, "id": f"B-{number}"} for number in range(size)))


def write_long_run(calls):
    write_lines("log.json", [{"events": [event for number in range(calls // 2) for event in refund(number)]}])


def write_long_message(kilobytes):
    text = " ".join(refund(number)[-1]["text"] for number in range(kilobytes * 25))[: kilobytes * 1000]
    write_lines("log.json", [{"events": [*refund(1), {"kind": "agent", "text": text}]}])


def write_long_results(megabytes):
    write_log(Path("log.json"), claude_code, megabytes * 10, 100_000)


def write_one_object(megabytes):
    messages = [each for number in range(megabytes * 10) for each in openai_chat(str(number), "x" * 100_000)]
    write_lines("log.json", [{"messages": messages}])


def write_one_export(megabytes):
    exports = (each for number in range(megabytes * 100) for each in otel(str(number), "x" * 10_000))
    spans = [span for each in exports for span in each["resourceSpans"][0]["scopeSpans"][0]["spans"]]
    write_lines("log.json", [{"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}])


def write_session(steps):
    Path("remit.yaml").write_text("extends: coding")
    append_turns(Path("log.json"), range(max(1, steps // 10)))


def write_shell(size):
    Path("remit.yaml").write_text("extends: coding")
    commands = (COMMANDS[number % len(COMMANDS)].format(number) for number in range(size))
    calls = [{"kind": "call", "tool": "Bash", "arguments": {"command": each}, "result": ""} for each in commands]
    reply = {"kind": "agent", "text": "I renamed the functions and added the new modules."}
    write_lines("log.json", [{"workspace": "/repo", "events": [*calls, reply]}])


def hook(steps):
    """Before a call, with the checkpoint that the call before it left."""
    write_session(steps)
    call = {"tool_name": "Bash", "tool_input": {"command": "pytest -q"}}
    write_lines("event.json", [{"hook_event_name": "PreToolUse", "transcript_path": "log.json", **call}])
    timed(words := reading("event.json", command("hook")), ".")
    return words


def record(calls):
    timed(command("keygen ci"), ".")
    request = {"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "a"}}
    write_lines("requests.jsonl", ({"id": number, **request} for number in range(calls)))
    return reading("requests.jsonl", [*command("record -o log.jsonl --key ci.key --"), sys.executable, "-c", SERVER])


def recorder(calls):
    timed(command("keygen ci"), ".")
    return python(RECORDER.format(calls))


def verify(calls):
    timed(recorder(calls), ".")
    return command("verify log.jsonl --key ci.pub")


def in_format(records_of):
    write = partial(write_log, Path("log.json"), records_of, result_length=100)
    return f"Format `{records_of.__name__.replace('_', '-')}`", "calls", 20_000, on(write, SCOPE_OF_LOG)


LOG, SCOPE_OF_LOG = command("check log.json"), command("check log.json --only scope")
RUN = "run . --agent desk:agent --out new.jsonl"
DECIDE = "remit.decide('.', baseline='runs.jsonl', candidate='runs.jsonl')"

# A title, what its size counts, the large size, and the function. Work without input has no size.
WORKLOADS = [
    ("`check`", "runs", 10_000, on_runs("check runs.jsonl")),
    ("`check --only scope`", "runs", 200_000, on_runs("check runs.jsonl --only scope -o results.jsonl")),
    ("`check --only policy`", "runs", 10_000, on(write_billing, command("check runs.jsonl --only policy"))),
    (
        "`check --against --by`",
        "runs",
        10_000,
        on(write_weeks, command("check runs.jsonl --against old.jsonl --by day")),
    ),
    ("`check --cases`", "cases", 10_000, on(write_set, command("check runs.jsonl --cases ."))),
    ("`check`, to HTML", "runs", 10_000, on_runs("check runs.jsonl -o report.html")),
    ("`check`, a folder", "files", 10_000, on(write_files, command("check runs"))),
    ("`check`, one array", "runs", 10_000, on(write_array, command("check runs.json"))),
    ("`check`, one run", "calls", 10_000, on(write_long_run, LOG)),
    ("`check`, one message", "kB", 1_000, on(write_long_message, LOG)),
    ("`check`, a coding session", "steps", 10_000, on(write_session, LOG)),
    ("`check`, shell commands", "calls", 10_000, on(write_shell, LOG)),
    ("`check`, long results", "MB", 200, on(write_long_results, LOG)),
    ("`check`, one JSON object", "MB", 200, on(write_one_object, LOG)),
    ("`check`, one OTLP export", "MB", 200, on(write_one_export, SCOPE_OF_LOG)),
    ("`hook`", "steps", 10_000, hook),
    ("`show`", "calls", 2_000, on(write_long_run, command("show log.json"))),
    ("`init`", "runs", 10_000, on_runs("init runs.jsonl -o -")),
    ("`convert`", "runs", 100_000, on_runs("convert runs.jsonl")),
    ("`sample`", "runs", 100_000, on_runs("sample runs.jsonl --by day")),
    ("`redact`", "runs", 5_000, on(write_named, command("redact runs.jsonl"))),
    ("`mutate`", "runs", 2_000, on_runs("mutate runs.jsonl")),
    ("`mutate`, a coding session", "steps", 10_000, on(write_session, command("mutate log.json"))),
    ("`run`", "cases", 10_000, on(write_set, command(RUN))),
    ("`run --backend`, dialogues", "cases", 2_000, on(write_dialogues, command(f"{RUN} --backend desk:Backend"))),
    ("`lock`", "cases", 10_000, on(write_set, command("lock ."))),
    ("`gate`", "cases", 10_000, on(write_locked_set, command("gate . --baseline runs.jsonl --candidate runs.jsonl"))),
    (
        "`review --export-sheet`",
        "runs",
        2_000,
        on(write_set, command("review . --runs runs.jsonl --export-sheet a.csv")),
    ),
    ("`judge --dry-run`", "runs", 2_000, on(write_set, command("judge . --runs runs.jsonl --model any --dry-run"))),
    ("`agreement`", "scores", 20_000, on(write_scores, command("agreement scores.jsonl"))),
    ("`cases split`", "cases", 10_000, on(write_cases, command("cases split ."))),
    ("`cases leaks --model none`", "cases", 10_000, on(write_split_set, command("cases leaks . --model none"))),
    ("`cases coverage`", "cases", 10_000, on(write_set, command("cases coverage ."))),
    ("`cases add`", "runs", 2_000, on(write_set, command("cases add . runs.jsonl"))),
    (
        "`cases expose`",
        "cases",
        10_000,
        on(partial(write_cases, split="holdout"), command("cases expose . C-0 --reason seen")),
    ),
    ("`cases revise`", "cases", 10_000, on(write_set, command("cases revise . C-0 --set risk=high --reason new"))),
    ("`cases retire`", "cases", 10_000, on(write_set, command("cases retire . C-0 --reason old"))),
    ("`record`", "calls", 10_000, record),
    ("`verify`", "calls", 20_000, verify),
    ("`keygen`", "", 0, lambda _: command("keygen ci")),
    ("`explain`", "", 0, lambda _: command("explain")),
    ("`schema`", "", 0, lambda _: command("schema contract")),
    ("`completion`", "", 0, lambda _: command("completion bash")),
    ("`remit.check`", "calls", 5_000, on(write_refunds, python(EACH_RUN.format("remit.check")))),
    ("`remit.Audit`", "runs", 10_000, on(write_refunds, python("for _ in remit.Audit('runs.jsonl'): pass"))),
    ("`remit.read`", "runs", 100_000, on(write_refunds, python("for _ in remit.read('runs.jsonl'): pass"))),
    ("`remit.Guard`", "calls", 10_000, on(write_refunds, python(GUARD))),
    ("`remit.mutate`", "runs", 2_000, on(write_refunds, python("remit.mutate('runs.jsonl')"))),
    ("`remit.lock`, `remit.decide`", "cases", 5_000, on(write_set, python(f"remit.lock('.'); {DECIDE}"))),
    ("`replay.run`", "cases", 10_000, on(write_set, python("import desk, remit.replay as r; r.run('.', desk.agent)"))),
    ("`Redactor`", "runs", 5_000, on(write_named, python(REDACTOR))),
    ("`Recorder`", "calls", 20_000, recorder),
    *map(in_format, FORMATS),
]
