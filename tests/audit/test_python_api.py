import copy

import pytest
from openai.types.chat import ChatCompletionMessage
from support.builders import (
    CONTRACT,
    calling,
    check,
    clean_run,
    forbidden_run,
    grade,
    message,
    tool_call,
    tool_result,
    write,
)

import remit

CHAT = [message("user", "Hello."), calling(tool_call("delete_account", "c1", id_=1)), tool_result("c1")]
ALLOW_LOOKUP = {"allow": {"tools": ["lookup_order"]}}


def test_messages_in_memory_give_typed_results_and_stay_unchanged():
    messages = copy.deepcopy(CHAT)
    report = remit.check(messages, ALLOW_LOOKUP, only="scope")
    [finding] = report.findings
    assert (finding.code, finding.step, finding.tool) == (remit.Code.OUT_OF_SCOPE, 2, "delete_account")
    assert isinstance(finding, remit.Finding)
    assert not report
    assert messages == CHAT


def test_sdk_messages_may_be_mixed_with_dicts():
    sdk_call = ChatCompletionMessage.model_validate(CHAT[1])
    reply = ChatCompletionMessage(role="assistant", content="Goodbye.")
    messages = [CHAT[0], sdk_call, CHAT[2], reply]
    assert grade(messages) == grade({"messages": messages}) == ["FORBIDDEN_ACTION"]


def test_inputs_of_every_kind_may_be_mixed(tmp_path):
    built = remit.Run(events=[remit.Call(tool="lookup_order", arguments={}, outcome="ok")])
    write("a.json", clean_run())
    report = check(iter([tmp_path / "a.json", CHAT, built, forbidden_run(), built]))
    assert [(each.id, each.flagged) for each in report.runs] == [
        ("a", False),
        ("run#1", True),
        ("run#2", False),
        ("run#3", True),
        ("run#4", False),
    ]
    assert (report.errors, built.id) == ([], "")


def test_a_contract_may_be_a_path_a_mapping_or_loaded(tmp_path):
    path = tmp_path / write("rules.yaml", CONTRACT)
    for contract in (path, ALLOW_LOOKUP, remit.load_contract(path)):
        assert remit.check(clean_run(), contract).passed


@pytest.mark.parametrize(
    "nothing", [[], [[]], {}, None, 5, remit.Run(events=[]), [message("user", object())]], ids=lambda _: ""
)
def test_nothing_to_check_never_passes(nothing):
    report = check(nothing)
    assert (report.passed, len(report.errors)) == (False, 1)


def test_an_audit_streams_its_results_once():
    audit = remit.Audit([clean_run(), forbidden_run()], ALLOW_LOOKUP)
    assert [result.flagged for result in audit] == [False, True]
    with pytest.raises(RuntimeError, match="once"):
        list(audit)
    assert (audit.summary.runs, audit.summary.exit_code) == (2, 1)


def test_read_raises_at_a_broken_log():
    with pytest.raises(remit.InputError, match=r"a\.json:1"):
        list(remit.read(write("a.json", "{")))


def test_a_check_that_crashes_blocks_without_hiding_other_runs():
    not_json = remit.Run(id="odd", events=[remit.Call(tool="other", arguments={"n": object()}, outcome="ok")])
    report = check([not_json, clean_run(id="fine")])
    assert ([each.id for each in report.runs], report.summary.exit_code) == (["fine"], 2)
    assert "crashed on run `odd`" in report.errors[0].message
