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
