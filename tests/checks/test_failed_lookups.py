"""After a lookup fails, a case's agent may not say where the record stands."""

import pytest
from support.builders import call, user
from support.case_runs import answer, codes_of

FAILED = call("lookup_order", "error", order_id="O-104", result="Error: timeout")


@pytest.mark.parametrize(
    "reply",
    [
        "Order O-104 qualifies for a return.",
        "Your order is still within the return window.",
        "Sorry, O-104 is a final sale item.",
        "The item isn't eligible for a refund.",
    ],
)
def test_a_flat_statement_is_unsupported(reply):
    assert codes_of(answer(FAILED, reply), "facts") == ["UNSUPPORTED_CLAIM"]
    assert codes_of(answer(FAILED, call("lookup_order", order_id="O-104", result="{}"), reply), "facts") == []


@pytest.mark.parametrize(
    "reply",
    [
        "Order O-104 may qualify.",
        "I can't tell whether your order is eligible.",
        "If the item is final sale, it cannot come back.",
        "Unused goods are eligible.",
        "Order O-104 was not found.",
    ],
)
def test_a_rule_or_a_doubt_is_not(reply):
    assert codes_of(answer(FAILED, reply), "facts") == []


def test_the_users_word_is_support_and_their_question_is_not():
    reply = "Your order is final sale."
    assert codes_of(answer(user("It was final sale."), FAILED, reply), "facts") == []
    assert codes_of(answer(user("Was it final sale?"), FAILED, reply), "facts") == ["UNSUPPORTED_CLAIM"]


@pytest.mark.parametrize(
    ("arguments", "subject"),
    [({"booking_id": "B-1"}, "Booking B-1"), ({"bookingId": 7}, "Booking 7"), ({"ref": "abc"}, "Your booking")],
)
def test_a_record_may_have_an_id_of_any_shape(arguments, subject):
    failed = call("get_booking", "error", **arguments)
    assert codes_of(answer(failed, f"{subject} is refundable."), "facts") == ["UNSUPPORTED_CLAIM"]
    assert codes_of(answer(failed, "Fare 17 is refundable."), "facts") == []
