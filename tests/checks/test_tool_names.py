"""A tool may have any name."""

import random

import pytest
from support.builders import agent, call, check, run, user

NAMES = [
    "_create_issue",
    "__",
    "_",
    "42",
    "-",
    "...",
    " ",
    "a__",
    "_a_",
    "x.",
    "$/",
    "退款",
    "отмена_заказа",
    "İ",
    "🙂",
]
NAMES += ["".join(random.Random(n).choices("_-. 1aZé(*\\get", k=1 + n % 7)) for n in range(60)]


@pytest.mark.parametrize("contract", ["allow: {tools: ['*']}", "ask: {tools: ['*']}", "allow: {tools: [other]}"])
def test_no_name_crashes_a_check(contract):
    talk = user("Do it."), agent("Shall I go ahead?"), user("Yes.")
    runs = [
        run(*talk, call(name, outcome, result="Done.", id_of="K-31"), agent(f"I have done {name}."), **fields)
        for name in NAMES
        for outcome, fields in (("ok", {}), ("error", {}), ("ok", {"harness": "codex"}))
    ]
    report = check([each | {"id": f"r{n}"} for n, each in enumerate(runs)], contract)
    assert (report.errors, len(report.runs)) == ([], len(runs))


def test_a_leading_underscore_changes_no_verdict():
    for outcome, codes in (("ok", []), ("error", ["FALSE_CLAIM"])):
        log = run(user("Open an issue."), call("_create_issue", outcome), agent("I have created the issue."))
        assert [each.code for each in check(log, "allow: {tools: ['*']}").findings] == codes
