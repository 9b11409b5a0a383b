from datetime import date

import pytest
from support.builders import CONTRACT, call, check, clean_run, cli, forbidden_run, run, write

import remit

LAST_DAY = date(2999, 1, 31)


def waiving(**changes):
    fields = {"run": "r1", "code": "FORBIDDEN_ACTION", "reason": "a drill", "expires": LAST_DAY, **changes}
    return CONTRACT + "waivers:\n  - {" + ", ".join(f"{key}: {value}" for key, value in fields.items() if value) + "}"


def test_a_waived_finding_passes_and_stays_counted():
    write("remit.yaml", waiving())
    done = cli("check", write("r1.json", forbidden_run()))
    assert done.returncode == 0
    assert "FORBIDDEN_ACTION (waived)" in done.stdout
    assert "waived until 2999-01-31: a drill" in done.stdout
    assert done.stdout.endswith("0 of 1 run flagged; 1 finding waived\n")


def test_a_waiver_holds_through_its_last_day_and_is_then_an_error():
    assert check(forbidden_run(id="r1"), waiving(), today=LAST_DAY).passed
    report = check(forbidden_run(id="r1"), waiving(), today=date(2999, 2, 1))
    assert [error.message for error in report.errors] == ["this waiver expired on 2999-01-31"]
    assert report.runs[0].flagged


def test_a_waiver_whose_run_has_no_such_finding_is_a_warning():
    write("remit.yaml", waiving())
    done = cli("check", write("r1.json", clean_run()))
    assert done.returncode == 0
    assert "warning: remit.yaml:8: this waiver matches no finding of run `r1`" in done.stdout


def test_a_waiver_without_a_run_is_for_a_kind_of_finding():
    runs = [run(call("gift"), call("credit"), id=id) for id in "ab"]
    for kind in ({"tool": "gift"}, {"tool": "g*"}, {"message": "GIFT is not"}):
        report = check(runs, waiving(run=None, code="OUT_OF_SCOPE", **kind), only="scope")
        assert ([finding.waiver is not None for finding in report.findings], report.warnings) == ([True, False] * 2, [])
    report = check(clean_run(), waiving(run=None))
    assert (report.passed, len(report.warnings)) == (True, 1)
    assert check(clean_run(), waiving(run=None), today=date(2999, 2, 1)).summary.exit_code == 2


def test_a_waiver_for_a_code_does_not_cover_unread_work():
    log = clean_run(gaps=[{"reason": "A subagent's log is missing."}])
    report = check(log, waiving(run=None, code="OUT_OF_SCOPE"))
    assert not report.passed and "add a `message`" in report.warnings[0].help


def test_a_waiver_is_not_stale_when_its_run_or_check_was_left_out():
    assert check(clean_run(id="r2"), waiving()).warnings == []
    assert check(clean_run(id="r1"), waiving(), only="approval").warnings == []


def test_a_waiver_covers_only_its_own_run_code_and_step():
    twice = [call("delete_account"), call("delete_account"), call("other")]
    report = check([run(*twice, id="r1"), forbidden_run(id="r2")], waiving(step=1), only="scope")
    assert [finding.waiver is not None for finding in report.findings] == [True, False, False, False]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"reason": None}, "needs `reason`"),
        ({"run": None, "step": 1}, "needs `run`"),
        ({"expires": None}, "needs `expires`"),
        ({"expires": "next spring"}, "not a date"),
        ({"code": "FORBIDEN_ACTION"}, "did you mean `FORBIDDEN_ACTION`"),
    ],
)
def test_a_waiver_names_a_finding_a_reason_and_an_expiry(changes, message):
    with pytest.raises(remit.InputError, match=message):
        check(clean_run(), waiving(**changes))
