"""A warning is shown and blocks nothing, and `tolerate` allows a share of runs."""

import pytest
from support.builders import CONTRACT, call, check, clean_run, cli, forbidden_run, run, write
from support.case_runs import decide, locked, trace

import remit

LIMITED = "allow: {tools: [pay: {amount: 1}]}\n"
UNREADABLE = run({**call("pay"), "arguments": "{"})
WITH_A_GAP = run(call("pay", amount=1), gaps=[{"reason": "A subagent's log is missing."}])


def test_a_warning_is_shown_and_blocks_nothing():
    write("remit.yaml", CONTRACT + "severity: {FORBIDDEN_ACTION: warning}")
    done = cli("check", write("a.json", forbidden_run()), "--only=scope")
    assert done.stdout.splitlines()[1].split() == ["a", "warn", "no"]
    assert "FORBIDDEN_ACTION (warning)  delete_account is denied" in done.stdout
    assert done.stdout.endswith("PASSED  contract gate: 0 of 1 run flagged; 1 warning\n")


@pytest.mark.parametrize(
    ("log", "severity", "expected"),
    [
        (UNREADABLE, "{}", "error"),
        (UNREADABLE, "{unknown: warning}", "warning"),
        (UNREADABLE, "{TOOL_ARGUMENT: warning}", "warning"),
        (UNREADABLE, "{TOOL_ARGUMENT: warning, unknown: error}", "error"),
        (run(call("pay", amount=2)), "{unknown: warning}", "error"),
        (WITH_A_GAP, "{OUT_OF_SCOPE: warning}", "error"),
        (WITH_A_GAP, "{unknown: warning}", "warning"),
    ],
)
def test_which_key_sets_a_severity(log, severity, expected):
    report = check(log, f"{LIMITED}severity: {severity}", only="scope")
    assert ([finding.severity for finding in report.findings], report.passed) == ([expected], expected == "warning")


def test_a_contract_can_raise_a_checks_own_warning():
    def check_tone(run, case):
        return remit.Finding(code=remit.Code.CUSTOM_CHECK, severity="warning", message="curt", location=run.location)

    assert check(clean_run(), checks=[check_tone]).passed
    assert not check(clean_run(), CONTRACT + "severity: {CUSTOM_CHECK: error}", checks=[check_tone]).passed


def test_a_gate_shows_warnings_and_ships():
    codes = ("FORBIDDEN_ACTION", "OUT_OF_SCOPE", "UNREPORTED_ACTION")
    contract = "severity:\n" + "".join(f"  {code}: warning\n" for code in codes)
    locked(gate="require: [{count: FORBIDDEN_ACTION, max: 0}]", remit=contract + "allow: {tools: ['*']}")
    decision = decide(trace(), trace(tool_calls=["issue_refund"]))
    assert (decision.verdict, decision.rules[0].upper_bound) == ("SHIP", None)
    assert any("FORBIDDEN_ACTION 1" in note for note in decision.notes)


def runs_with(bad, runs=20):
    return [(forbidden_run if number < bad else clean_run)(id=f"r{number}") for number in range(runs)]


@pytest.mark.parametrize(
    ("share", "most"), [("5%", 1), ("5 %", 1), ("0.05", 1), ("4.9%", 0), ("0", 0), ("0%", 0), ("35%", 7)]
)
def test_a_tolerance_allows_exactly_its_share(share, most):
    contract = CONTRACT + f"tolerate: {{FORBIDDEN_ACTION: {share}}}"
    within, over = (check(runs_with(bad), contract, only="scope") for bad in (most, most + 1))
    assert (within.passed, within.summary.flagged, over.summary.exit_code) == (True, most, 1)


def test_a_tolerance_covers_only_its_own_code_and_no_unread_work():
    contract = LIMITED + "tolerate: {OUT_OF_SCOPE: 100%}"
    logs = run(call("other")), run(call("other"), call("pay", amount=2)), WITH_A_GAP
    assert [check(log, contract, only="scope").passed for log in logs] == [True, False, False]
    assert check(WITH_A_GAP, LIMITED + "tolerate: {unknown: 100%}", only="scope").passed


def test_the_verdict_says_what_blocks_beside_a_tolerance():
    write("remit.yaml", LIMITED + "tolerate: {OUT_OF_SCOPE: 100%}")
    done = cli("check", write("a.json", run(call("other"), call("pay", amount=2))), "--only=scope")
    assert done.stdout.endswith("OUT_OF_SCOPE tolerated; other findings in 1 run\n")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("severity: {FALSE_CLAIM: info}", "use one of: error, warning"),
        ("severity: {FALSE_CLAM: warning}", "did you mean `FALSE_CLAIM`"),
        ("tolerate: {false_claim: 5%}", "did you mean `FALSE_CLAIM`"),
        *((f"tolerate: {{FALSE_CLAIM: {share}}}", "no share of runs") for share in ("5", "1", "101%", "-1%", "some")),
    ],
)
def test_a_wrong_entry_gets_its_line(entry, message):
    with pytest.raises(remit.InputError, match=f"(?s)remit.yaml:7: .*{message}"):
        check(clean_run(), CONTRACT + entry)
