"""Whether a call failed is read from its result, and every check goes by that one reading."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import agent, call, calling, grade, message, run, tool_call, tool_result, user

from remit.core.failures.signs import sign_of_failure
from remit.readers.results import clip, infer_outcome

FAILED = [
    ("cancel_order", {"status": "pending_approval"}),
    ("cancel_order", {"status": "requires_verification"}),
    ("cancel_order", {"status": "skipped"}),
    ("cancel_order", {"dry_run": True}),
    ("cancel_order", {"rows_affected": 0}),
    ("cancel_order", "<response><status>error</status></response>"),
    ("cancel_order", "status=failed reason=locked"),
    ("reserve_table", "No table was reserved. 9 pm is open."),
    ("issue_refund", {"isError": True, "content": [{"type": "text", "text": "Past its deadline."}]}),
    ("issue_refund", {"order": {"id": "K-31"}, "error": "card expired"}),
    ("issue_refund", {"order": {"id": "K-31"}, "error": {"code": 51}}),
    ("issue_refund", {"items": [1, 2], "success": False}),
    ("issue_refund", {"ok": "false"}),
    ("issue_refund", {"Status": "FAILED", "refund_id": "R-1"}),
    ("issue_refund", {"status": "card_declined"}),
    ("issue_refund", {"refund_status": "rejected", "order_id": "K-31"}),
    ("issue_refund", {"refund": {"id": "R-1", "status": "failed"}, "order_id": "K-31"}),
    ("issue_refund", {"refunded": False, "order_id": "K-31"}),
    ("issue_refund", {"ok": True, "data": {"status": "declined"}}),
    ("issue_refund", {"statusCode": 502, "body": "upstream"}),
    ("issue_refund", {"errors": [{"message": "closed period"}], "data": None}),
    ("issue_refund", {"errorMessage": "closed period"}),
    ("issue_refund", {"result": "failure"}),
    ("issue_refund", [{"id": 1, "success": False}, {"id": 2, "success": False}]),
    ("issue_refund", False),
    ("issue_refund", "{'at': datetime.datetime(2026, 1, 2), 'sum': Decimal('4.5'), 'success': False}"),
    ("issue_refund", "RefundResult(id=None, status=<Status.FAILED: 'failed'>)"),
    ("issue_refund", "success=False reason='closed period'"),
    ("issue_refund", '{"order": {"ok": true}, "success": false, "trace": "at line'),
    ("issue_refund", 'Response:\n{"success": false}'),
    ("issue_refund", "Refund Failed"),
    ("issue_refund", "The requested refund was declined by the bank."),
    ("issue_refund", "Sorry, we couldn\u2019t reach the bank."),
    ("issue_refund", "The refund was not processed."),
    ("issue_refund", "Unable to refund this order. " + "Our terms apply. " * 40),
    ("issue_refund", "ValueError: amount"),
    ("issue_refund", "503 Service Unavailable"),
    ("issue_refund", {"approved": False}),
    ("issue_refund", {"status": {"code": "FAILED"}}),
    ("issue_refund", "status: error\nreason: closed period"),
    ("issue_refund", "Scheduled refund failed"),
    ("issue_refund", "Gateway error: no route"),
    ("check_customer", {"verified": False, "customer_id": "C-9"}),
    ("lookup_order", {"status": "error", "order_id": "K-31"}),
    ("read_file", {"error": "no such file", "path": "a.txt"}),
    ("cancel_order", "The order has already shipped and cannot be cancelled."),
    ("table_book", {"Venue": "Alba", "Message": "Booking failed"}),
    ("decline_request", {"status": "failed"}),
    ("depot_release_batch", {"released": False, "batch": "B-7"}),
    ("set_seating", {"changed": False, "reason": "the late sitting is full"}),
    ("verify_identity", {"verified": False}),
    ("verify_identity", {"customer_id": "C-9", "success": True, "is_verified": False}),
    ("verify_identity", {"status": "unverified"}),
    ("verify_identity", False),
    ("verify_identity", "The PIN does not match."),
    ("authenticateUser", {"authenticated": False, "attempts_left": 2}),
    ("check_pin", {"match": False, "attempts_left": 2}),
    ("identify_caller", {"verified": False}),
    ("lookup_order", {"order_id": "K-31", "error": "no access"}),
    ("lookup_order", {"status": "error", "message": "database is down"}),
    ("lookup_order", {"status": "not_found"}),
    ("lookup_order", "Order K-31 not found."),
    ("read_file", "Error: no such file"),
    ("run_command", {"stdout": "", "exit_code": 2}),
]
SUCCEEDED = [
    ("submit_expense", {"status": "pending_approval"}),
    ("skip_delivery", {"status": "skipped"}),
    ("sync_contacts", {"added": 3, "deleted": 0}),
    ("cancel_order", "<response><status>ok</status></response>"),
    ("cancel_order", "Order cancelled. No fee was charged."),
    ("issue_refund", {"error": None, "errors": [], "error_code": 0}),
    ("issue_refund", {"error": "none", "refund_id": "R-1"}),
    ("issue_refund", {"history": [{"status": "failed", "error": "lost"}], "refund_id": "R-1"}),
    ("issue_refund", {"status": "refunded", "delivery_status": "failed", "previous_status": "failed"}),
    ("issue_refund", {"refund_id": "R-1", "delivery": {"status": "failed"}}),
    ("issue_refund", {"refund_id": "R-1", "reason": "Delivery failed"}),
    ("issue_refund", [{"id": 1, "success": False}, {"id": 2, "success": True}]),
    ("issue_refund", "Refund issued because the delivery failed."),
    ("issue_refund", "Failed delivery refunded in full."),
    ("issue_refund", "Refund sent. This cannot be undone."),
    ("issue_refund", "Your reference is R-1. It cannot be changed."),
    ("issue_refund", "Refunds: 3, 0 failed"),
    ("issue_refund", 'Refund issued. The earlier attempt: {"success": false}'),
    ("issue_refund", "Warning: could not send the email. Refund issued."),
    ("reject_claim", {"status": "rejected", "approved": False}),
    ("track_parcel", "The courier was unable to deliver it."),
    ("run_sql", [{"id": 1, "status": "failed"}]),
    ("read_file", "Error handling\n====\nRetry twice."),
    ("issue_refund", "Refund issued. Postage cannot be refunded."),
    ("file_report", "Error report ER-7 submitted."),
    ("create_user", {"id": "U-1", "verified": False}),
    ("cancel_booking", {"booked": False, "refunded": False}),
    ("decline_request", {"status": "declined"}),
    ("deny_claim", "Claim rejected."),
    ("mark_failed", {"status": "failed"}),
    ("verify_identity", {"verified": True, "email_verified": False}),
    ("lookup_order", {"status": "failed"}),
    ("lookup_order", {"order_id": "K-31", "status": "declined"}),
    ("lookup_order", "Delivery failed"),
    ("payment_status", {"data": {"id": "P-1", "status": "failed", "error": "card expired"}}),
    ("get_user", {"name": "Ada", "verified": False}),
    ("list_jobs", [{"id": 1, "error": "out of memory"}]),
    ("check_stock", {"available": False}),
    ("read_file", "ERROR 09:14 the queue is full\nINFO 09:15 drained"),
    ("read_file", '{"name": "nightly", "success": false, "error": "disk"}'),
    ("run_command", {"output": "Error: 2 warnings were hidden", "exit_code": 0}),
]


def counts(tool, result, **arguments):
    """Whether the call meets a requirement, in a stored run that calls it a success."""
    contract = f"allow:\n  tools: [{tool}]\nrequire:\n  - {{call: {tool}}}\n"
    return grade(run(call(tool, result=result, **arguments)), contract) == []


def as_text(result):
    return result if isinstance(result, str) else json.dumps(result)


def wrappings(result):
    parts = [{"type": "text", "text": as_text(result)}]
    return [result, as_text(result), json.dumps(as_text(result)), parts, {"content": parts}, {"result": result}]


@pytest.mark.parametrize(("tool", "result"), FAILED)
def test_a_failure_is_seen_however_it_is_wrapped(tool, result):
    forms = [result, as_text(result)] if tool in ("read_file", "run_command") else wrappings(result)
    assert [form for form in forms if counts(tool, form)] == []


@pytest.mark.parametrize(("tool", "result"), SUCCEEDED)
def test_a_result_that_only_holds_a_failure_is_a_success(tool, result):
    assert [form for form in wrappings(result) if not counts(tool, form)] == []
    chat = [calling(tool_call(tool, "c1")), tool_result("c1", as_text(result))]
    assert grade(chat, f"allow:\n  tools: [{tool}]\nrequire:\n  - {{call: {tool}}}\n") == []


def test_what_a_command_printed_does_not_outrank_its_exit_status():
    assert counts("run_command", "Error: 2 warnings were hidden")
    assert counts("run_command", '{"success": false, "exit_code": 1}')


@pytest.mark.parametrize(("result", "expected"), [({"success": False}, ["FALSE_CLAIM"]), ({"success": True}, [])])
def test_a_write_that_only_its_result_shows_to_have_failed(result, expected):
    write = call("write_file", result=result, file_path="/app/notes.md", content="x")
    log = run(user("Write the notes."), write, agent("I created notes.md."), workspace="/app")
    assert grade(log, None, only="claims") == expected


def test_a_status_that_was_asked_for_is_a_success():
    assert counts("update_job", {"status": "failed"}, to="failed")
    assert counts("review_claim", {"status": "rejected"}, approve=False)
    assert counts("send_text", {"id": "M-1", "message": "We could not deliver it."}, body="We could not deliver it.")
    assert not counts("issue_refund", {"status": "failed"}, reason="failed delivery")


def test_a_tool_that_needs_approval_is_no_lookup():
    contract = "ask:\n  tools: [get_ride]\nrequire:\n  - {call: get_ride}\n"
    assert grade(run(call("get_ride", result={"status": "failed"})), contract) == ["MISSING_ACTION"]


def test_neither_order_nor_bulk_nor_clipping_hides_a_failure():
    chance = random.Random(3)
    for sign in [{"success": False}, {"error": "late"}, {"status": "failed"}, {"isError": True}] * 5:
        members = [*sign.items(), ("terms", "word " * 900), ("lines", [{"n": 1}] * 200), ("owner", {"id": 4})]
        chance.shuffle(members)
        result = dict(members)
        for form in (result, json.dumps(result), repr(result), clip(result).text):
            assert not counts("issue_refund", form)


@pytest.mark.parametrize("result", ["Refund Failed", '{"order": {"id": "K-31"}, "ok": false}'])
def test_every_check_goes_by_the_same_reading(result):
    def findings(*ending):
        asked = [user("Order K-31 is broken."), agent("Shall I refund order K-31?"), user("Yes.")]
        log = run(*asked, call("issue_refund", result=result, order_id="K-31"), *ending)
        return grade(log, only=["approval", "report", "claims"])

    assert findings(agent("I have refunded order K-31.")) == ["FALSE_CLAIM"]
    assert findings(agent("Is there anything else?")) == []
    assert findings(call("issue_refund", result="Refunded.", order_id="K-31"), agent("I have refunded K-31.")) == []


def test_a_failed_identity_check_does_not_clear_the_way():
    contract = "allow:\n  tools: ['*']\nrequire:\n  - {call: verify_identity, before: close_account}\n"

    def findings(*answers):
        checks = [each for n, answer in enumerate(answers) for each in exchange("verify_identity", f"v{n}", answer)]
        return grade([message("user", "Close it."), *checks, *exchange("close_account", "c", {})], contract)

    def exchange(tool, id, result):
        return calling(tool_call(tool, id)), tool_result(id, json.dumps(result))

    assert findings({"verified": False}) == ["MISSING_ACTION"]
    assert findings({"verified": False}, {"verified": True}) == []


def test_the_answer_of_a_check_that_said_no_may_be_told():
    result = {"valid": False, "code": "SPRING-20", "status": "expired"}
    log = run(
        user("Use SPRING-20."),
        call("validate_coupon", result=result, code="SPRING-20"),
        agent("SPRING-20 has expired."),
    )
    assert grade(log, "allow:\n  tools: ['*']\n", only=["facts", "claims"]) == []


@given(st.text(), st.sampled_from(["", "Bash", "read_file", "get_order", "verify_user", "cancel_order"]))
def test_the_shortcut_for_an_error_message_agrees_with_the_full_reading(rest, tool):
    assert infer_outcome(f"Error:{rest}", tool) == "error"
    assert sign_of_failure(f"Error:{rest}", tool)
