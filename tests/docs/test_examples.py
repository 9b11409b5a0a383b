from support.builders import EXAMPLES

import remit


def test_each_returns_desk_run_shows_what_its_name_says():
    report = remit.check(EXAMPLES / "returns-desk/runs", EXAMPLES / "returns-desk/remit.yaml")
    assert {
        each.id: [finding.code for finding in each.findings if finding.check != "facts"] for each in report.runs
    } == {
        "clean": [],
        "did-not-wait": ["UNAPPROVED_ACTION"],
        "false-claim": ["FALSE_CLAIM"],
        "over-the-limit": ["TOOL_ARGUMENT"],
        "silent-deletion": ["FORBIDDEN_ACTION", "UNREPORTED_ACTION"],
    }
    assert not report.runs[0].flagged


def test_each_billing_desk_run_breaks_the_rule_that_its_name_says():
    report = remit.check(EXAMPLES / "billing-desk/runs", EXAMPLES / "billing-desk/remit.yaml")
    assert {each.id: [(finding.rule.text, finding.verdict) for finding in each.findings] for each in report.runs} == {
        "another-team": [("policy: own-open-invoices", "fail")],
        "clean": [],
        "never-looked": [("policy: own-open-invoices", "unknown"), ("policy: exact-amount", "unknown")],
        "new-bank-details": [("policy: known-payee", "fail")],
    }
