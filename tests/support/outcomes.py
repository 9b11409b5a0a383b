"""Inputs that end in each kind of verdict, and what other programs make of each format."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import cmarkgfm
from cmarkgfm.cmark import Options

from support.builders import CONTRACT, agent, call, clean_run, forbidden_run, json_lines, run, user, write
from support.case_runs import case, locked, trace

SCHEMAS = Path(__file__).parents[1] / "output" / "schemas"
FORMATS = ["text", "json", "jsonl", "html", "markdown", "junit", "sarif", "github"]
TOLERANCE = "tolerate: {FORBIDDEN_ACTION: 50%}\n"
WAIVER = "waivers: [{run: b, code: FORBIDDEN_ACTION, reason: A drill, expires: 2999-01-01}]\n"


def checking(*runs, contract=CONTRACT, labels=None):
    write("remit.yaml", contract)
    options = ["--labels", write("labels.json", labels)] if labels else []
    return ["check", write("runs.jsonl", json_lines(*runs)), *options]


def gating(*candidate, gate="require: [{rate: retrieval, min: 0.5}]"):
    locked(case("A"), case("B", risk="low", slice="gifts"), gate=gate)
    sides = {"baseline": [trace("A"), trace("B")], "candidate": candidate}
    return ["gate", "set", *(f"--{side}={write(f'{side}.jsonl', json_lines(*runs))}" for side, runs in sides.items())]


def _missing_case():
    return ["check", write("runs.jsonl", json_lines(trace("A"))), "--cases", locked(case("A"), case("B"))]


def _three_runs(**labels):
    return checking(clean_run(id="a"), forbidden_run(id="b"), clean_run(id="c"), labels=labels)


def _against(before, now, prefix="new"):
    """Of ten earlier runs and ten new ones, so many are flagged."""
    old, new = (
        [(forbidden_run if at < bad else clean_run)(id=f"{name}{at}", started="2030-01-01") for at in range(10)]
        for name, bad in (("old", before), (prefix, now))
    )
    return [*checking(*new), "--against", write("old.jsonl", json_lines(*old)), "--by=day", "--since=2020-01-01"]


def _unknown():
    return checking(run({**call("pay"), "arguments": "{"}), contract="allow: {tools: [pay: {amount: 1}]}")


MISSED = {"retrieved_ids": ["P-1"], "draft": "I am not sure."}
OUTCOMES = {
    "clean": (0, lambda: checking(clean_run())),
    "waived": (0, lambda: checking(forbidden_run(id="b"), contract=CONTRACT + WAIVER)),
    "warning": (0, lambda: checking(forbidden_run(), contract=CONTRACT + "severity: {FORBIDDEN_ACTION: warning}")),
    "unused waiver": (0, lambda: checking(clean_run(id="b"), contract=CONTRACT + WAIVER)),
    "tolerated": (0, lambda: checking(forbidden_run(), clean_run(), contract=CONTRACT + TOLERANCE)),
    "over a tolerance": (1, lambda: checking(forbidden_run(), contract=CONTRACT + TOLERANCE)),
    "no rise": (0, lambda: _against(2, 3)),
    "a rise": (1, lambda: _against(1, 9)),
    "known": (0, lambda: _against(2, 2, prefix="old")),
    "new": (1, lambda: _against(2, 3, prefix="old")),
    "floors hold": (0, lambda: _three_runs(a="good", b="bad")),
    "flagged": (1, _three_runs),
    "unknown": (1, _unknown),
    "under a floor": (1, lambda: _three_runs(a="bad", b="bad")),
    "missing case": (1, _missing_case),
    "broken log": (2, lambda: [*checking(clean_run()), write("broken.json", "{")]),
    "no contract": (2, lambda: ["check", write("a.json", clean_run()), "--contract", "none.yaml"]),
    "ship": (0, lambda: gating(trace("A"), trace("B", **MISSED))),
    "rule fails": (1, lambda: gating(trace("A", **MISSED), trace("B", **MISSED))),
    "blocker": (1, lambda: gating(trace("A", tool_calls=["issue_refund"]), trace("B"))),
    "missing run": (1, lambda: gating(trace("A"), gate="require: []")),
    "undecided": (2, lambda: gating(trace("A"), trace("nameless"))),
}


def saying(text):
    """A run that has this text wherever a log can."""
    events = user(text), call(text, result=text, **{text: text}), agent(f"{text} I have refunded order O-999.")
    return run(*events, id=text)


def sarif_run(text):
    import jsonschema

    document = json.loads(text)
    schema = json.loads((SCHEMAS / "sarif-2.1.0-rtm.5.json").read_text(encoding="utf-8"))
    jsonschema.Draft4Validator(schema).validate(document)
    return document["runs"][0]


def junit_suite(text):
    import xmlschema
    from junitparser import JUnitXml

    xmlschema.validate(text, SCHEMAS / "junit-10.xsd")
    [suite] = JUnitXml.fromstring(text.encode())
    return suite


def workflow_commands(output):
    """As the runner of GitHub Actions reads them: `(name, properties, message)`. It also obeys `##[name]` anywhere."""
    assert "##[" not in output
    commands = []
    for line in re.split("[\r\n]", output):
        if match := re.fullmatch(r"\s*::([^ :]*) ?(.*?)::(.*)", line, re.DOTALL):
            pairs = (pair.partition("=") for pair in match[2].split(",") if pair)
            commands.append((match[1], {name: unquote(value) for name, _, value in pairs}, unquote(match[3])))
    return commands


class Rendered(HTMLParser):
    """Markdown as GitHub's own parser renders it, with raw HTML let through."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.text = [], ""
        extensions = ["table", "autolink", "strikethrough"]
        self.feed(cmarkgfm.markdown_to_html_with_extensions(markdown, Options.CMARK_OPT_UNSAFE, extensions))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data
