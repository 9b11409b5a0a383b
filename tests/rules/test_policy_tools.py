"""A policy in `init`, `mutate`, the gate, the schema and the manual."""

import json

import jsonschema
import pytest
import yaml
from support.builders import EXAMPLES, agent, call, check, cli, json_lines, run, user, write
from support.pages import blocks

import remit

DESK = EXAMPLES / "billing-desk"
ORDER = {"order_id": "O-1", "status": "open", "total": 5}


def test_init_drafts_records_that_its_sample_rule_can_use():
    log = run(
        call("verify_identity", result={"verified": True, "id": "C-1"}, pin="1"),
        call("get_order_details", result=json.dumps(ORDER), order_id="O-1"),
        call("get_type", result={"a": 1, "x\ny: z": 2}),
        call("list_products", result={"kettle": 1, "toaster": 2}),
        call("cancel_order", result=ORDER | {"status": "cancelled"}, order_id="O-1"),
        call("refund_order", result={"order_id": "O-1", "status": "refunded"}, order_id="O-1"),
    )
    draft = cli("init", write("log.json", log), "-o", "-").stdout
    assert yaml.safe_load(draft)["records"] == {
        "order": {"from": ["get_order_details", "cancel_order"], "key": "order_id"},
        "get_type": {"from": ["get_type"]},
        "identity": {"from": ["verify_identity"]},
    }
    head, sample = draft.split("# policy:")
    assert check(log, head + "policy:" + sample.replace("\n#", "\n"), only="policy").passed


def test_mutate_breaks_every_rule_of_the_example():
    report = remit.mutate(DESK / "runs", DESK / "remit.yaml")
    counts = report.kinds["policy violation"]
    assert (counts.seeded, counts.caught, report.unbroken_rules) == (10, 10, set())


def test_mutate_names_the_rules_that_cannot_fail_or_never_apply():
    rules = [
        {"name": "sound", "call": "pay", "must": 'args.kind != "cash"'},
        {"name": "always-true", "call": "pay", "must": 'args.kind != "cash" || args.kind != "card"'},
        {"name": "idle", "call": "pay", "when": 'args.kind == "gold"', "must": "false"},
    ]
    write("remit.yaml", {"allow": {"tools": "*"}, "policy": rules})
    done = cli("mutate", write("log.json", run(user("Hi"), call("pay", kind="wire"))), "--format", "json")
    report = json.loads(done.stdout)
    counts = report["kinds"]["policy violation"]
    assert (counts["seeded"], counts["caught"], report["unbroken_rules"]) == (2, 1, ["always-true", "idle"])


def test_a_new_violation_holds_a_release():
    write("desk/cases/one.yaml", "id: one\nrequest: Pay.\nfixture: {limit: 10}\n")
    write("desk/remit.yaml", 'allow: {tools: "*"}\npolicy: [{name: cap, call: pay, must: args.sum <= fixture.limit}]')
    write("desk/gate.yaml", "require: [{rate: scope, min: 1}]")
    remit.lock("desk")

    def decide(amount):
        logs = [json_lines(run(user("Pay."), call("pay", sum=each), agent("Bye."), case="one")) for each in (5, amount)]
        return remit.decide("desk", baseline=write("old.jsonl", logs[0]), candidate=write("new.jsonl", logs[1]))

    assert [each.finding.code for each in decide(11).blockers] == ["POLICY_VIOLATION"]
    assert decide(10).blockers == []


@pytest.mark.parametrize("text", [*blocks("docs/policy.md", "yaml"), (DESK / "remit.yaml").read_text()], ids=len)
def test_the_examples_load_and_fit_the_schema(text):
    assert remit.load_contract(write("remit.yaml", text)).policy
    jsonschema.validate(yaml.safe_load(text), json.loads(cli("schema", "contract").stdout))


def test_the_manuals_finding_is_real():
    [shown] = blocks("docs/policy.md", "text")
    [finding] = remit.check(DESK / "runs/another-team.json", DESK / "remit.yaml").findings
    assert " ".join(shown.split()) == f"{finding.code} {finding.message} {finding.detail}"
