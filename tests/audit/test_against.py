"""`--against` blocks on what got worse, and on nothing else."""

import gzip
import json
from pathlib import Path
from random import Random

import pytest
from support.builders import (
    CONTRACT,
    agent,
    call,
    check,
    clean_run,
    cli,
    cli_json,
    forbidden_run,
    json_lines,
    run,
    write,
)
from support.parallel_inputs import document, small_pieces
from support.sessions import bash, session

import remit

__all__ = ["small_pieces"]

LIMITED = "allow: {tools: [lookup_order, pay: {amount: {max: 500}}]}\n"
# As version 0.1.0 wrote it: no severity, excess or time, and a message that has since been reworded.
RELEASED = """{"version":1,"runs":[
{"id":"a","file":"old.jsonl","line":1,"flagged":true,"label":null,"checks":{"scope":"fail"},"findings":[\
{"check":"scope","code":"FORBIDDEN_ACTION","verdict":"fail","step":1,\
"message":"delete_account is forbidden","file":"old.jsonl",\
"line":1,"tool":"delete_account","evidence":"delete_account()","detail":"","rule":{"text":"deny: delete_account",\
"file":"remit.yaml","line":6},"waiver":null}]},
{"id":"b","file":"old.jsonl","line":2,"flagged":false,"label":null,"checks":{"scope":"pass"},"findings":[]}
],"totals":{"runs":2,"flagged":1,"failed":1,"findings":{"FORBIDDEN_ACTION":1},"waived":0},"calibration":null,\
"errors":[],"passed":false}
"""


def paying(*amounts, id="a"):
    return run(*(call("pay", amount=amount) for amount in amounts), id=id)


def week(name, runs, over_the_limit, **fields):
    return [paying(900 if number < over_the_limit else 10, id=f"{name}-{number}") | fields for number in range(runs)]


def compare(new, old, contract=LIMITED, **options):
    report = check(new, contract, against=old, only="scope", **options)
    assert report.errors == []
    return report


def changes(report):
    return [finding.change for finding in report.findings]


@pytest.mark.parametrize(
    ("before", "now", "expected"),
    [
        ([600], [600], ["known"]),
        ([600], [10], []),
        ([600], [10, 550], ["known"]),
        ([600, 900], [800, 550], ["known", "known"]),
        ([10], [600], ["new"]),
        ([600], [600, 600], ["known", "new"]),
        ([600], [6000], ["new"]),
        ([600], [10**400], ["new"]),
    ],
)
def test_runs_of_one_id_are_compared_finding_by_finding(before, now, expected):
    report = compare(paying(*now), paying(*before))
    assert (changes(report), report.passed) == (expected, "new" not in expected)


def test_a_mended_run_does_not_excuse_another():
    assert not compare([paying(10), paying(600, id="b")], [paying(600), paying(10, id="b")]).passed


def test_one_invented_fact_does_not_excuse_another():
    old, same, other = (run(agent(text), id="a") for text in ("It is O-111.", "Well, it is O-111.", "It is O-222."))
    assert changes(check(same, against=old, only="facts")) == ["known"]
    assert changes(check(other, against=old, only="facts")) == ["new"]


def test_a_waived_finding_leaves_no_match_over_for_a_new_one():
    waiver = "waivers: [{run: a, step: 2, code: TOOL_ARGUMENT, reason: agreed, expires: 2999-01-01}]"
    assert changes(compare(paying(600, 600), paying(10, 600), LIMITED + waiver)) == ["new", None]


def test_a_share_blocks_only_when_it_rises_beyond_chance():
    old = week("old", 200, 10)
    assert compare(week("new", 200, 16), old).passed
    report = compare(week("new", 200, 30), old)
    [change] = report.summary.rises
    assert (report.passed, change.kind, change.before, change.now) == (False, "TOOL_ARGUMENT", 10, 30)
    assert set(changes(report)) == {"unpaired"}


def test_known_runs_do_not_dilute_a_rise_among_the_new_ones():
    old = week("old", 1000, 50)
    assert not compare(old + week("new", 20, 10), old).passed


def test_places_in_a_file_are_not_ids():
    clean, bad = paying(10, id=""), paying(900, id="")
    old, new = (
        write("1/runs.jsonl", json_lines(bad, *[clean] * 9)),
        write("2/runs.jsonl", json_lines(*[clean] * 9, bad)),
    )
    for report in (compare(new, old), compare([*[clean] * 9, bad], [bad, *[clean] * 9])):
        assert (report.passed, report.summary.against.paired) == (True, 0)
    assert not compare(write("2/a.json", bad), write("1/a.json", clean)).passed


def test_a_tool_blocks_the_first_time_that_it_is_forbidden_or_out_of_scope():
    old = [forbidden_run(id="a"), *(clean_run(id=f"old-{number}") for number in range(9))]
    assert compare([forbidden_run(id="b"), clean_run(id="c")], old, CONTRACT).passed
    assert changes(compare(run(call("grant_credit"), id="b"), old, CONTRACT)) == ["new"]
    assert changes(compare(forbidden_run(id="b"), old[1:], CONTRACT)) == ["new"]


def test_one_denied_command_does_not_excuse_another():
    contract = "allow: {run: ['*']}\ndeny: {run: [kubectl, terraform]}"
    old, same, other = (
        session(bash(each)) | {"id": each} for each in ("kubectl get a", "kubectl get b", "terraform plan")
    )
    assert changes(compare(same, old, contract)) == ["unpaired"]
    assert changes(compare(other, old, contract)) == ["new"]


def test_too_few_runs_are_called_that():
    write("remit.yaml", LIMITED)
    done = cli("check", write("b.json", paying(900, id="b")), "--against", write("a.json", paying(10)), "--only=scope")
    assert "warning: 1 run against 1 cannot show any rise in a share" in done.stdout
    assert done.stdout.endswith("1 of 1 run flagged; too few runs to show a rise\n")


def test_a_tolerance_excuses_a_rise_and_the_earlier_runs_an_excess():
    contract = LIMITED + "tolerate: {TOOL_ARGUMENT: 20%}"
    assert compare(week("new", 100, 20), week("old", 100, 1), contract).passed
    assert compare(week("new", 100, 30), week("old", 100, 30), contract).passed
    assert not compare(week("new", 100, 21), week("old", 100, 1), contract).passed
    assert not compare(week("old", 100, 31), week("old", 100, 30), contract).passed


def test_a_window_is_compared_with_the_rest_of_its_own_logs():
    runs = week("old", 100, 2, started="2030-01-01") + week("new", 100, 30, started="2030-01-08")
    report = compare(write("logs/runs.jsonl", json_lines(*runs)), "logs", since="2030-01-07")
    assert (report.passed, report.summary.against.earlier, report.summary.against.unpaired) == (False, 100, 100)


def test_a_file_is_compared_with_the_rest_of_its_own_folder():
    old = write("logs/old.jsonl", json_lines(*week("old", 100, 2)))
    new = write("logs/new.jsonl", json_lines(*week("new", 100, 30)))
    for report in (compare(new, "logs"), compare("logs", old)):
        assert (report.passed, report.summary.against.earlier, report.summary.against.unpaired) == (False, 100, 100)
        assert report.warnings == []
    report = compare("logs", [old, new])
    assert report.passed and "compared with themselves" in report.warnings[0].message


def test_runs_after_the_window_are_not_earlier_ones():
    days = [
        run(call(tool), id=str(day), started=f"2030-01-0{day}") for day, tool in enumerate(["pay", "zap", "zap"], 1)
    ]
    report = compare(write("runs.jsonl", json_lines(*days)), "runs.jsonl", since="2030-01-02", until="2030-01-03")
    assert (changes(report), report.summary.against.earlier) == (["new"], 1)


def test_every_form_of_the_earlier_runs_gives_the_same_comparison():
    write("remit.yaml", LIMITED)
    old = write("old.jsonl", json_lines(*week("old", 60, 3), paying(600), paying(600, id="b")))
    new = write("new.jsonl", json_lines(*week("new", 60, 20), paying(600), paying(601, id="b")))
    cli("check", old, "--only=scope", "-o", "result.json", "-o", "result.jsonl")
    text = Path("result.json").read_text()
    forms = [
        "result.json",
        "result.jsonl",
        write("sorted.json", json.dumps(json.loads(text), indent=2, sort_keys=True)),
        write("reversed.json", json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(pairs[::-1])))),
        write("slurped.json", f"[{','.join(Path('result.jsonl').read_text().splitlines())}]"),
        write("compact.json", json.dumps(json.loads(text))),
        write("windows.json", "\ufeff" + text.replace("\n", "\r\n")),
        write("result.json.gz", gzip.compress(text.encode())),
        json.loads(text),
        check(old, LIMITED, only="scope"),
    ]
    expected = compare(new, old).summary.against
    assert (expected.paired, expected.known, expected.new) == (2, 1, {"TOOL_ARGUMENT": 1})
    assert [compare(new, form).summary.against for form in forms] == [expected] * len(forms)
    piped = cli_json(new, "--only=scope", "--against", "-", input=text)[1]
    assert (piped["against"]["known"], piped["warnings"]) == (1, [])


def test_a_log_with_the_keys_of_a_result_is_still_a_log():
    log = {"version": 1, "totals": 3} | run(call("pay", amount=600) | {"result": {"flagged": False}}, id="a")
    for old in (log, write("old.json", log)):
        assert changes(compare(paying(600), old)) == ["known"]


def test_a_result_of_the_release_is_read():
    old = write("old.json", RELEASED)
    assert changes(compare([forbidden_run(id="a"), forbidden_run(id="b")], old, CONTRACT)) == ["known", "new"]
    version, checks = check(clean_run(id="a"), against=old, only=["scope", "approval"]).warnings
    assert "another version of Remit" in version.message
    assert "not checked for `approval`" in checks.message


def test_a_stored_result_counts_only_for_the_checks_that_run_now():
    old = check([run(call("issue_refund"), id=f"old-{number}") for number in range(9)])
    assert compare(clean_run(id="a"), old, CONTRACT).summary.against.shares == []


@pytest.mark.parametrize(("before", "now"), [((), "approval"), ("approval", ()), ("approval", "report")])
def test_a_gap_is_known_whichever_check_reported_it(before, now):
    log = clean_run(id="a", gaps=[{"reason": "A subagent's log is missing."}])
    assert changes(check(log, against=check(log, only=before), only=now)) == ["known"]


def test_a_crash_is_known_although_its_check_was_not_selected():
    log = clean_run(id="a", crash="it timed out")
    assert changes(check(log, against=check(log))) == ["known"]


def test_a_folder_of_results_gets_help():
    write("results/old.json", RELEASED)
    [error] = check(clean_run(), against="results").errors
    assert error.help.endswith("A result is read only if its file is named")


def test_a_stored_result_gets_todays_waivers():
    """Otherwise its waived findings would hide a rise in the others."""
    waived = [run(call("pay", amount=900), id=f"old-{number}") for number in range(50)]
    contract = "allow: {tools: [pay: {amount: {max: 500}}, tip: {amount: {max: 5}}]}\n"
    old = check(waived, contract, only="scope")
    contract += "waivers: [{code: TOOL_ARGUMENT, tool: pay, reason: agreed, expires: 2999-01-01}]"
    report = compare([run(call("tip", amount=9), id=f"new-{number}") for number in range(50)], old, contract)
    assert not report.passed
    assert [each.message for each in report.warnings] == ["this waiver matches no finding"]
    assert not any(finding.waiver for finding in old.findings)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (None, "old.json: no such file or folder"),
        ("", "old.json: there are no runs in it"),
        (RELEASED.partition("\n],")[0], "old.json: this result ends before its verdict"),
        (RELEASED[:200], "old.json:2: this result is damaged"),
        (RELEASED.replace('"fail","step"', '"bad","step"'), "old.json:2: cannot read this result"),
        (RELEASED.replace('"version":1', '"version":2'), "old.json:1: this result has format version 2"),
        ('{"version":1,"runs":[\n],"totals":{},"errors":[{}],"passed":false}', "there are no earlier runs"),
        ('{"version":1,"passed":true,"decision":"SHIP","blockers":[]}', "old.json:1: this is the decision of a gate"),
        ("## ✅ remit check: PASSED\n", "old.json: runs cannot be compared with a report in this format"),
        (json_lines(clean_run(id="a")) + "{", "old.json:2: invalid JSON"),
    ],
)
def test_earlier_runs_that_cannot_be_read_never_pass(content, error):
    old = "old.json" if content is None else write("old.json", content)
    report = check(clean_run(id="a"), against=old)
    assert report.summary.exit_code == 2
    assert str(report.errors[0]).startswith(error)


def test_a_result_is_not_written_over_the_one_that_it_is_compared_with():
    write("remit.yaml", CONTRACT)
    done = cli("check", write("b.json", forbidden_run()), "--against", write("old.json", RELEASED), "-o", "old.json")
    assert (done.returncode, Path("old.json").read_text()) == (2, RELEASED)


def test_the_terminal_puts_one_new_finding_before_many_known_ones():
    write("remit.yaml", LIMITED)
    old, new = (write(f"{bad}.jsonl", json_lines(*week("run", 60, bad))) for bad in (40, 41))
    done = cli("check", new, "--against", old, "--only=scope")
    assert done.stdout.splitlines()[1].startswith("run-40 ")
    assert "... and 45 more runs, 26 of them flagged. `--all` lists every one." in done.stdout
    assert done.stdout.index("TOOL_ARGUMENT (new)") < done.stdout.index("TOOL_ARGUMENT (known)")
    assert "remit show 41.jsonl --run run-40" in done.stdout
    assert done.stdout.endswith("BLOCKED  contract gate: 41 of 60 runs flagged; 1 new finding\n")


@pytest.mark.usefixtures("small_pieces")
def test_workers_change_nothing():
    random = Random(0)
    for name, start in (("old", 0), ("new", 40)):
        runs = (
            paying(random.choice([10, 600, 900]), id=f"r{number}")
            | {"started": f"2030-01-0{1 + number % 9}", "model": "m"}
            for number in range(start, start + 80)
        )
        write(f"{name}.jsonl", json_lines(*runs))
    options = {"contract": LIMITED + "tolerate: {TOOL_ARGUMENT: 5%}", "since": "2030-01-03", "by": ["day", "model"]}
    alone, shared = (compare("new.jsonl", "old.jsonl", jobs=jobs, **options) for jobs in (1, 2))
    assert alone.summary.outside and alone.summary.against.paired and alone.summary.against.unpaired
    assert document(alone) == document(shared)


def test_an_audit_sets_each_change_before_it_yields_the_run():
    audit = remit.Audit(paying(600), write("remit.yaml", LIMITED), against=paying(10), only="scope")
    assert next(iter(audit)).findings[0].change == "new"
