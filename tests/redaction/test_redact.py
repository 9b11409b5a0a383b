"""`remit redact`: the copy that it writes, the verdicts that it guards, and pruning."""

import gzip
import json
import re
import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from support.builders import (
    CONTRACT,
    EXAMPLES,
    ROOT,
    agent,
    call,
    check,
    clean_run,
    cli,
    cli_json,
    json_lines,
    message,
    run,
    user,
    write,
)

import remit
from remit.audit.sampling import retention
from remit.core.files.writers import OpenWriters
from remit.readers.logs import find_files
from remit.redaction.redactor import Redactor

KEY = "a key for the tests alone"
RECORD = {
    "first_name": "Noor",
    "last_name": "Haddad",
    "email": "noor@example.com",
    "last_four": "4242",
    "allergy": "peanuts",
    "delivered": "2030-01-02",
    "total": 120,
}


def conversation(id, closing="I refunded $120 to your card ending in 4242, and wrote to noor@example.com."):
    return run(
        user("This is Noor Haddad. Order O-104 came broken."),
        call("lookup_order", order_id="O-104", result=json.dumps(RECORD)),
        agent("Thanks, Noor. Shall I refund $120 for O-104?"),
        user("Yes."),
        call("issue_refund", order_id="O-104", amount=120),
        agent(closing),
        id=id,
    )


def redact(*arguments, **options):
    return cli("redact", *arguments, **{"env": {"REMIT_REDACTION_KEY": KEY}, **options})


def verdicts(log, contract=CONTRACT):
    return {result.id: result.checks for result in check(log, contract).runs}


def test_the_copy_is_private_and_graded_alike():
    runs = [conversation("good"), conversation("bad", "I refunded $120, and wrote to noor.h@example.org.")]
    before = verdicts(write("private/runs.jsonl", json_lines(*runs)))
    assert (before["good"]["facts"], before["bad"]["facts"]) == ("pass", "fail")
    done = redact("private", "-o", "copy.jsonl")
    assert (done.returncode, done.stdout) == (0, "")
    assert "Redaction cannot find a name that nothing asks for" in done.stderr
    assert done.stderr.endswith("No verdict changed.\n")
    assert verdicts("copy.jsonl") == before
    assert not re.search("(?i)noor|haddad|example|4242|private", Path("copy.jsonl").read_text())
    assert stat.S_IMODE(Path("copy.jsonl").stat().st_mode) == 0o600


@pytest.mark.parametrize("name", ["returns-desk", "action-logs"])
def test_the_examples_keep_their_verdicts(name):
    file = EXAMPLES / name / "remit.yaml"
    contract = file.read_text() if file.exists() else None
    before = verdicts(EXAMPLES / name / "runs", contract)
    assert redact(EXAMPLES / name / "runs", "-o", "copy.jsonl.gz").returncode == 0
    assert gzip.decompress(Path("copy.jsonl.gz").read_bytes()).count(b"\n") == len(before) > 0
    assert verdicts("copy.jsonl.gz", contract) == before


def test_a_key_repeats_the_stand_ins_and_none_does_not():
    log, key = write("run.json", conversation("r")), write("key", f"\ufeff{KEY}\r\n")
    assert redact(log).stdout == cli("redact", log, "--key-file", key).stdout
    assert cli("redact", log).stdout != cli("redact", log).stdout
    assert "could be guessed" in redact(log, env={"REMIT_REDACTION_KEY": ""}).stderr


def test_without_a_contract_it_says_what_it_could_not_compare():
    done = redact(write("run.json", conversation("r")))
    assert done.returncode == 0
    assert "need `--contract`" in done.stderr


MAILS = run(*(call("mail", to=to) for to in ("ann@corp.example.org", "desk@example.net")), agent("I mailed both."))


def test_what_the_contract_names_is_kept():
    rules = "[mail: {to: {matches: '.+@corp\\.example\\.org'}}, mail: {to: desk@example.net}]"
    write("remit.yaml", f"allow: {{tools: {rules}}}")
    done = redact(write("run.json", MAILS))
    assert done.returncode == 0
    assert re.search(r'"(?!ann)\w+@corp\.example\.org".*"desk@example\.net"', done.stdout)


def test_a_changed_verdict_is_shown_and_can_be_mended():
    write("remit.yaml", "allow: {tools: [mail: {to: {matches: '.+[.](org|net)'}}]}")
    done = redact(write("run.json", MAILS))
    assert done.returncode == 1
    assert "run.json:1  scope: pass, and now fail" in done.stderr
    assert "ann@" not in done.stdout
    assert redact("run.json", "--keep", "example.org", "--keep", "example.net").returncode == 0


def test_a_stand_in_does_not_come_to_support_an_invented_amount():
    address = {"address1": "418 Juniper Street"}
    number = Redactor(KEY.encode()).value(address)["address1"].split()[0]
    log = write("run.json", run(call("lookup_order", result=address), agent(f"Your balance is ${number}.")))
    assert verdicts(log)["run"]["facts"] == "fail"
    done = redact(log, "-o", "copy.jsonl")
    assert "In 1 run, figures were drawn again" in done.stderr
    assert verdicts("copy.jsonl")["run"]["facts"] == "fail"


@pytest.mark.parametrize(
    ("asked", "answer", "arguments"),
    [
        ("I will use 1596. Shall I refund the order?", "Yes.", {"amount": 40, "pin": "1596"}),
        ("Shall I refund the order?", "Please refund it. I also need to have my son Mark added.", {"name": "Mark"}),
    ],
)
def test_a_go_ahead_holds_with_any_stand_in(asked, answer, arguments):
    refund = call("issue_refund", **arguments)
    log = write("run.json", run(user("My PIN is 1596."), agent(asked), user(answer), refund, agent("It is refunded.")))
    assert verdicts(log)["run"]["approval"] == "pass"
    done = redact(log)
    assert (done.returncode, "drawn again" in done.stderr) == (0, False)


def result_of(done):
    return json.loads(json.loads(done.stdout)["events"][1]["result"])


def test_fields_are_dropped_or_replaced_by_name():
    done = redact(write("run.json", conversation("r")), "--drop", "Delivered,firstName", "--field", "allergy")
    assert list(result_of(done)) == ["last_name", "email", "last_four", "allergy", "total"]
    assert not re.search("peanuts|Noor", done.stdout)


@pytest.mark.parametrize(("closing", "needed"), [("", []), (" It came on January 2.", ["delivered"])])
def test_unused_fields_are_dropped_as_far_as_the_findings_allow(closing, needed):
    write("remit.yaml", CONTRACT)
    done = redact(write("run.json", conversation("r", "I refunded $120." + closing)), "--drop-unused")
    assert done.returncode == 0
    assert [key for key in result_of(done) if key != "last_four"] == ["first_name", "last_name", *needed, "total"]


def test_an_unreadable_log_leaves_the_old_copy():
    write("runs.jsonl", json_lines(conversation("r")) + "{broken\n")
    old = redact("-", input=json_lines(conversation("old"))).stdout
    done = redact("runs.jsonl", "-o", write("copy.jsonl", old))
    assert (done.returncode, Path("copy.jsonl").read_text()) == (2, old)
    assert "runs.jsonl:2" in done.stderr
    assert sorted(path.name for path in Path().iterdir()) == ["copy.jsonl", "runs.jsonl"]


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["-o", "runs/run.json"], "among the logs that are read"),
        (["-o", "no/copy.jsonl"], "no/copy.jsonl: cannot write it"),
        (["--key-file", "no.key"], "no.key: cannot read it"),
        (["--prune", "2030-01-01"], "no period"),
        (["--prune", "90d", "-o", "copy.jsonl"], "writes no copy"),
    ],
)
def test_a_wrong_option_changes_nothing(options, problem):
    before = Path(write("runs/run.json", conversation("r"))).read_bytes()
    done = redact("runs", *options)
    assert (done.returncode, Path("runs/run.json").read_bytes()) == (2, before)
    assert problem in done.stderr


def test_a_dry_run_writes_nothing():
    done = redact(write("run.json", conversation("r")), "-o", "copy.jsonl", "--dry-run")
    assert "Would replace" in done.stderr
    assert not Path("copy.jsonl").exists()


def test_the_python_example_runs(capsys):
    [code] = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/redact.md").read_text(), re.M | re.S)
    exec(code, {})
    assert re.fullmatch(r"Thanks, (?!Noor)\w+\.\nexport DB_PASSWORD=\[secret]\n", capsys.readouterr().out)


def ago(days):
    return (datetime.now(UTC) - timedelta(days)).isoformat()


OLD, NEW = clean_run(started=ago(100)), clean_run(started=ago(1))


def test_pruning_deletes_only_what_has_expired():
    resumed = run(user("Hi."), {**agent("Hello."), "time": ago(1)}, started=ago(100))
    kept = json_lines({**NEW, "ours": [1.50]}, resumed, clean_run()).replace("\n", " \r\n") + "\n"
    chat = {"created_at": ago(100), "messages": [message("user", "Hi.")]}
    write("store/mixed.jsonl", "\ufeff" + json_lines(OLD) + kept + json_lines(chat))
    write("store/packed.jsonl.gz", gzip.compress(json_lines(OLD, NEW).encode()))
    write("store/old.json", OLD)
    Path("store/mixed.jsonl").chmod(0o640)
    before = {path: path.read_bytes() for path in Path("store").iterdir()}
    assert "Would delete 4 runs" in redact("store", "--prune", "90d", "--dry-run").stdout
    assert {path: path.read_bytes() for path in Path("store").iterdir()} == before
    done = redact("store", "--prune", "90 days")
    assert done.returncode == 0
    assert "Kept 1 run whose age the log does not show" in done.stdout
    assert sorted(path.name for path in Path("store").iterdir()) == ["mixed.jsonl", "packed.jsonl.gz"]
    assert Path("store/mixed.jsonl").read_bytes() == kept.encode()
    assert stat.S_IMODE(Path("store/mixed.jsonl").stat().st_mode) == 0o640
    assert gzip.decompress(Path("store/packed.jsonl.gz").read_bytes()).decode() == json_lines(NEW)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (json.dumps([OLD, NEW]), "cannot be taken out"),
        (f"[{json.dumps(OLD)},\n{json.dumps(NEW)}]", "cannot be taken out"),
        (json_lines(OLD) + "{broken\n", "runs.json:2"),
    ],
    ids=["array", "array on lines", "broken"],
)
def test_pruning_leaves_a_file_that_it_cannot_be_sure_of(content, problem):
    done = redact(write("runs.json", content), "--prune", "90d")
    assert (done.returncode, Path("runs.json").read_text()) == (2, content)
    assert problem in done.stderr


def test_pruning_leaves_a_run_whose_other_file_is_broken():
    def trajectory(id, days, **fields):
        step = {"source": "agent", "message": "Hello.", "timestamp": ago(days)}
        return {"schema_version": "ATIF-v1.7", "session_id": id, "agent": {"name": "a"}, "steps": [step], **fields}

    content = json_lines(trajectory("old", 100), trajectory("new", 1, continued_trajectory_ref="more.json"))
    write("more.json", '{"steps": [')
    done = redact(write("runs.jsonl", content), "--prune", "90d")
    assert (done.returncode, Path("runs.jsonl").read_text()) == (2, content)


def test_pruning_deletes_an_archive_once_all_its_runs_have_expired():
    paths = (write("old.eval", (ROOT / "tests/logs/sdk/inspect.eval").read_bytes()),)
    [store] = retention.scan_files(find_files(paths, remit.Logs(paths)), datetime(2100, 1, 1, tzinfo=UTC), [])
    assert (len(store.expired), store.kept) == (len(list(remit.read(paths))), [])
    retention.prune(store, False, OpenWriters())
    assert not Path("old.eval").exists()


def test_pruning_never_deletes_a_database():
    with closing(sqlite3.connect("runs.db")) as database, database:
        database.execute("CREATE TABLE runs AS SELECT ? AS run", [json.dumps(OLD)])
    assert "cannot be deleted from SQLite" in redact("runs.db", "--prune", "90d").stderr
    assert Path("runs.db").exists()


@pytest.mark.parametrize("runs", [[OLD], [OLD, NEW]], ids=["whole", "mixed"])
def test_pruning_loses_no_run_that_arrives_meanwhile(runs):
    paths = (write("runs.jsonl", json_lines(*runs)),)
    [store] = retention.scan_files(find_files(paths, remit.Logs(paths)), datetime.now(UTC) - timedelta(90), [])
    write("runs.jsonl", json_lines(*runs, NEW))
    with pytest.raises(remit.InputError, match="changed while"):
        retention.prune(store, False, OpenWriters())
    assert Path("runs.jsonl").read_text() == json_lines(*runs, NEW)


@pytest.mark.parametrize(
    "command",
    [
        "redact run.json -o remit.yaml",
        "redact run.json --contract other.yaml -o ./other.yaml",
        "redact run.json --key-file my.key -o my.key",
        "redact run.json --cases set -o set/cases.jsonl",
        "redact run.json --cases set -o set/gate.yaml",
        "sample run.json --by verdict -o remit.yaml",
        "sample run.json --contract other.yaml -o other.yaml",
    ],
)
def test_runs_are_not_written_over_another_input(command):
    write("run.json", conversation("r"))
    write("set/cases.jsonl", json_lines({"id": "r", "request": "Refund it."}))
    write("set/gate.yaml", "require: [{count: FORBIDDEN_ACTION, max: 0}]")
    write("my.key", KEY)
    write("remit.yaml", CONTRACT)
    write("other.yaml", CONTRACT)
    target = Path(command.split()[-1])
    before, done = target.read_bytes(), cli(*command.split())
    assert (done.returncode, target.read_bytes()) == (2, before)
    assert "would overwrite this input" in done.stderr


def test_the_run_of_a_retired_case_is_copied_too():
    retired = {"id": "old", "request": "Hello.", "retired": {"effective": "2020-01-01", "reason": "Gone."}}
    write("set/cases.jsonl", json_lines({"id": "r", "request": "Refund it."}, retired))
    write("remit.yaml", CONTRACT)
    done = redact(write("runs.jsonl", json_lines(conversation("r"), conversation("old"))), "--cases", "set")
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2)
    assert "noor@" not in done.stdout


@pytest.mark.parametrize("command", ["redact run.json", "cases add set run.json --format json"])
@pytest.mark.parametrize(
    ("rule", "kept"),
    [
        ("allow: {tools: [send: {to: {matches: '.+@shop[.]com'}}]}", "@shop.com"),
        ("report: {tools: [send: {to: desk@shop.com}]}", "desk@shop.com"),
        ("require: [{call: {send: {to: desk@shop.com}}, min: 1}]", "desk@shop.com"),
        ("allow: {tools: [send: {phone: 4155552671}]}", "4155552671"),
    ],
)
def test_both_commands_keep_what_any_rule_compares_with(command, rule, kept):
    write("remit.yaml", rule)
    write("set/cases.jsonl", json_lines({"id": "other", "request": "Hello."}))
    asked = user("Tell desk@shop.com, phone 4155552671, of noor@example.com.")
    write("run.json", run(asked, call("send", to="desk@shop.com", phone=4155552671)))
    done = cli(*command.split())
    assert (done.returncode, kept in done.stdout, "noor@" in done.stdout) == (0, True, False)


def test_the_names_of_a_samples_strata_are_redacted_and_its_rates_stay():
    write("remit.yaml", CONTRACT)
    for name in ("ann.lee", "bob.ray"):
        write(f"logs/{name}@example.com.jsonl", json_lines(*(conversation(f"{name[0]}{n}") for n in range(5))))
    cli("sample", "logs", "--by", "file", "-n", "4", "-o", "drawn.jsonl")
    redact("drawn.jsonl", "-o", "copy.jsonl")
    assert not re.search("ann.lee|bob.ray", Path("copy.jsonl").read_text())
    [before], [after] = (cli_json(name)[1]["samples"] for name in ("drawn.jsonl", "copy.jsonl"))
    assert before["flagged"] and after["flagged"] == before["flagged"]
