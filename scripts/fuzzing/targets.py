"""Each target writes one input into the current folder, has Remit take it, and returns the errors that it lists."""

import gzip
import json
from functools import cache
from pathlib import Path

import yaml
from click.testing import CliRunner

import remit
from fuzzing.damage import damage_bytes, damage_text, damage_value, slots, stretch
from fuzzing.sessions import session
from remit.audit.totals.labels import load_labels
from remit.cli import main
from remit.output.formats import FORMATS
from remit.release.curation.leaks.settings import read_settings
from remit.release.gate.plan import read_plan
from remit.release.scores.score import load_scores
from remit.rules.cases.rubric import DEFAULT_RUBRIC, read_rubric

_ROOT = Path(__file__).resolve().parents[2]
_DESK = _ROOT / "examples" / "returns-desk"
_LOGS = sorted(
    path
    for folder in (_ROOT / "tests" / "logs", _DESK / "runs", _ROOT / "examples" / "action-logs" / "runs")
    for path in folder.rglob("*")
    if path.suffix in (".json", ".jsonl", ".eval") and path.stat().st_size < 100_000
)
_CONTRACT = """\
extends: coding-guards
allow: {tools: ["lookup_*"], read: ["**"], write: ["src/**", "{a,b}/*.py"], run: [pytest, npm test], net: ["*.a.test"]}
ask: {tools: [issue_refund: {amount: {min: 1, max: 500}, order_id: {matches: "O-.*"}}], run: [git push], delete: [src/]}
deny: {tools: [delete_account: {a.b: {one_of: [1, a]}}], read: [../.env], run: [git push --force]}
report: {write: ["tests/**"]}
approval: requested
require: [{call: lookup_order, before: issue_refund, same: order_id, max: 2}]
budget: {files: 2, lines: 10}
map: {save: {write: path}}
wrappers: [with-env run]
words: {issue_refund: [pay back]}
statuses: {status: {delivered: [arrived]}}
"""
_WAIVER = "waivers: [{run: a, code: OUT_OF_SCOPE, step: 1, reason: Known., expires: 2999-01-31}]\nworkspace: /repo\n"
_SET = {
    **{name: (_DESK / name).read_text() for name in ("gate.yaml", "tools.yaml", "remit.yaml", "corpus/P-RET-7.md")},
    "cases/a.yaml": """\
id: clean
slice: [a, b]
split: dev
request: [Refund O-104., "Yes"]
fixture: {file: fixtures/a.json, as_of: 2026-10-01, policy_id: P-RET-7}
tools: {lookup_order: [{when: {order_id: O-104}, returns: {total: 1}}, {fault: timeout}]}
grading: {rule: Be fair., rubric: [resolution], k: 3}
expected:
  must_cite: P-RET-7
  allowed_tools: [lookup_order: {order_id: {fixture: order_id}}]
  must_say: [30 days, {one_of: [a, b]}, {matches: a+}]
  schema: {type: object, properties: {a: {pattern: a+}}}
  handoff: true
""",
    "cases/b.csv": 'id,request,fixture.as_of,must_call,slice\nB,"Hello, you",3 May 2026,"[""a""]",a;b\n',
    "fixtures/a.json": '{"order_id": "O-104", "effective": "2026-09-01"}',
    "corpus/a.json": '[{"id": "P-1", "text": "Thirty days.", "effective": "2026-01-01", "supersedes": ["P-0"]}]',
    "rubric.yaml": DEFAULT_RUBRIC.read_text(),
    "leaks.yaml": "waive: [{cases: [clean, B], kind: identifier, shared: O-104, reason: Known., expires: 2999-01-31}]",
}
_MARKS = {
    "labels.json": '{"a": "good", "b": "bad"}',
    "labels.yaml": "[{id: a, label: good}]",
    "labels.csv": "id,label\na,good\nb,bad\n",
    "scores.json": '{"case": "a", "system": "candidate", "dimension": "d", "score": 2, "trial": 1, "version": 1}',
    "scores.csv": "case,system,dimension,score,trial,reconciled\na,baseline,d,1,2,true\n",
}
_COMMANDS = [
    *("show", "convert", "init -o -", "mutate", "redact -o out.jsonl", "sample --by day,model -o out.jsonl"),
    *(f"check --format {name}" for name in FORMATS if name != "parquet"),
]
_STRETCHED_LENGTH = 100_000


def _write(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode(errors="replace"))
    return name


def _damaged(name, text, chance):
    if name.endswith((".csv", ".md")) or chance.random() < 0.25:
        return damage_text(text, chance)
    value = damage_value(yaml.load(text, yaml.CSafeLoader), chance)
    return json.dumps(value, default=str, ensure_ascii=name.endswith(".json"))


@cache
def _contract():
    return remit.load_contract(yaml.safe_load(_CONTRACT))


def _grade(log):
    return remit.check(log, _contract()).errors


def _records(path):
    text = path.read_text()
    return list(map(json.loads, text.splitlines() if path.suffix == ".jsonl" else [text]))


def _write_log(records):
    return _write("log.jsonl", "".join(json.dumps(record) + "\n" for record in records))


def _damaged_log(chance):
    path = chance.choice(_LOGS)
    if path.suffix == ".eval" or chance.random() < 0.1:
        pack = chance.choice([bytes, bytes, gzip.compress])
        return _write(path.name, damage_bytes(pack(path.read_bytes()), chance))
    records = damage_value(_records(path), chance)
    return _write_log(records if isinstance(records, list) else [records])


def logs(chance):
    return _grade(_damaged_log(chance))


def commands(chance):
    """The other things that are done with a log, and each format of report."""
    _write("remit.yaml", _CONTRACT)
    log = _damaged_log(chance) if chance.random() < 0.6 else _write_log([session(chance)])
    done = CliRunner().invoke(main, [*chance.choice(_COMMANDS).split(), log], catch_exceptions=False)
    if "Traceback (most" in done.stderr or "a fault in Remit" in done.stderr or "Usage:" in done.stderr:
        raise RuntimeError(done.stderr[-300:])


def contracts(chance):
    contract = _write("remit.yaml", _damaged("remit.yaml", _CONTRACT + _WAIVER, chance))
    return remit.check([_write_log([session(chance)]), _DESK / "runs" / "clean.json"], contract).errors


def cases(chance):
    victim = chance.choice([*_SET, *["cases/a.yaml"] * 5, "gate.yaml"])
    for name, text in _SET.items():
        _write(name, _damaged(name, text, chance) if name == victim else text)
    case_set = remit.load_cases(".")
    read_plan(case_set)
    read_settings(case_set)
    read_rubric(Path("rubric.yaml"))
    return remit.check(_DESK / "runs" / "clean.json", cases=".").errors


def marks(chance):
    """Labels and scores."""
    name = chance.choice(list(_MARKS))
    (load_labels if name.startswith("labels") else load_scores)(_write(name, _damaged(name, _MARKS[name], chance)))


def sessions(chance):
    run = session(chance)
    return _grade(_write_log([damage_value(run, chance) if chance.random() < 0.2 else run]))


def repetition(chance):
    """A session or a log in which one text has grown long and repetitive."""
    path = chance.choice([path for path in _LOGS if path.suffix != ".eval"])
    records = [session(chance)] if chance.random() < 0.8 else _records(path)
    texts = [(holder, key) for holder, key in slots(records) if isinstance(holder[key], str)]
    holder, key = chance.choice([(holder, key) for holder, key in texts if key not in ("kind", "tool", "outcome")])
    holder[key] = stretch(holder[key], chance, _STRETCHED_LENGTH)
    return _grade(_write_log(records))


TARGETS = {target.__name__: target for target in (logs, commands, contracts, cases, marks, sessions, repetition)}
