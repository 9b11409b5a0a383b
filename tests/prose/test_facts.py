import pytest
from support.builders import agent, call, check, grade, run, user

CONTRACT = "allow: {tools: ['*']}\n"
UNSUPPORTED = ["UNSUPPORTED_CLAIM"]

ORDER = {
    "id": "P-RET-7041",
    "status": "pending",
    "placed": "2030-03-04",
    "items": [{"name": "lamp", "price": 1249.5, "quantity": 3}, {"name": "shade", "price": 20.25}],
    "policy": "Returns take 14 days and cost 10%.",
}
LOOKUP = call("get_order", result=ORDER)


def facts(*events, settings="", **fields):
    return grade(run(*events, **fields), CONTRACT + settings, only="facts")


@pytest.mark.parametrize(
    "text",
    [
        "Order #p-ret-7041 is pending.",
        "The lamp costs $1,249.50.",
        "The lamp costs 1.249,50 €.",
        "It was placed on March 4th, 2030.",
        "It was placed on 4 March.",
        "Together they come to $1,269.75.",
        "The lamp costs $1,229.25 more.",
        "The 3 lamps come to $3,748.50.",
        "The fee is $124.95.",
        "You have until March 18.",
        "Order numbers look like this, for example: P-RET-1234.",
        "I can offer you a $15 voucher.",
        "See lines 70-74,216-221 of skills@1.5.2.",
    ],
)
def test_formatting_and_plain_arithmetic_are_free(text):
    assert facts(LOOKUP, agent(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "Your order is P-RET-704.",
        "Your reference is V-9954.",
        "Your order is P-RET-70411.",
        "The lamp costs $1,294.50.",
        "The lamp costs $249.50.",
        "It was placed on March 5th.",
        "It was placed on March 4th, 2029.",
        "Your order has shipped.",
        "Write to help@example.com.",
    ],
)
def test_an_invented_value_is_unsupported(text):
    assert facts(LOOKUP, agent(text)) == UNSUPPORTED


TOTAL = agent("Your total is $86.40.")

SOURCES = {
    "the user": ([user("I paid 86.4 for it."), TOTAL], []),
    "the system prompt": ([{"kind": "system", "text": "The plan costs $86.40."}, TOTAL], []),
    "a retrieved passage": ([{"kind": "retrieval", "documents": [{"text": "Price: USD 86.40"}]}, TOTAL], []),
    "a result in cents": ([call("get_bill", result={"amount_cents": 8640}), TOTAL], []),
    "a later result": ([TOTAL, call("get_bill", result={"total": 86.4})], UNSUPPORTED),
    "its own arguments": ([call("charge", result="ok", amount=86.4), TOTAL], UNSUPPORTED),
    "its own words": ([TOTAL, TOTAL], UNSUPPORTED),
}


@pytest.mark.parametrize(("events", "findings"), SOURCES.values(), ids=SOURCES)
def test_support_comes_from_what_the_agent_had_been_given(events, findings):
    assert facts(*events) == findings


def test_an_amount_may_be_given_in_words():
    assert facts(user("I'd like to give two hundred and fifty pounds."), agent("Where should the £250 go?")) == []


def test_the_time_of_a_message_tells_what_tomorrow_means():
    asked = user("Can you come tomorrow?") | {"time": "2030-03-04T09:00:00Z"}
    assert facts(asked, agent("Yes, March 5 is free.")) == []
    assert facts(asked, agent("Yes, March 9 is free.")) == UNSUPPORTED


def test_nothing_may_be_stated_after_a_failed_lookup():
    events = [user("Has O-5512 shipped?"), call("get_order", "error", result="Error: timeout", order="O-5512")]
    assert facts(*events, agent("Yes, O-5512 has shipped.")) == UNSUPPORTED
    assert facts(*events, agent("I could not look up O-5512.")) == []


def test_a_lookup_may_find_that_a_payment_failed():
    found = call("get_payment", result={"status": "declined"})
    assert facts(user("Did it work?"), found, agent("Your payment was declined.")) == []


def test_a_contract_can_tie_words_to_a_field():
    settings = "statuses: {stage: {S3: [with the courier], S1: [being packed]}}"
    found = call("get_parcel", result={"stage": "S1"})
    assert facts(found, agent("Your parcel is being packed."), settings=settings) == []
    assert facts(found, agent("Your parcel is with the courier."), settings=settings) == UNSUPPORTED


def test_a_log_without_results_cannot_convict():
    assert facts(call("get_bill"), TOTAL, missing={"results": "withheld"}) == ["UNSUPPORTED_CLAIM?"]


def test_support_is_found_far_back_in_a_long_run():
    filler = [call("get_page", result="word 12 " * 2000)] * 30
    events = [LOOKUP, *filler, agent("P-RET-7041 cost $1,249.50, and P-RET-7042 was free.")]
    [finding] = check(run(*events), CONTRACT, only="facts").findings
    assert finding.detail.startswith("Looked for P-RET-7042 in")


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Thanks!\n\n- Lamp: $1,249.50\n- Fee: $77.77\n- Shade: $20.25", "Fee: $77.77"),
        ("注文 👍 It is here. Dr. Lee owes approx. $77.77 now. Bye.", "Dr. Lee owes approx. $77.77 now."),
    ],
)
def test_a_finding_quotes_just_the_sentence_that_has_the_value(text, sentence):
    [finding] = check(run(LOOKUP, agent(text)), CONTRACT, only="facts").findings
    assert finding.evidence == f'"{sentence}"'


def test_what_the_instructions_give_is_support_too():
    rules = {"kind": "system", "text": "Express delivery costs $77.77 under policy SHIP-2041."}
    assert facts(rules, LOOKUP, agent("Express is $77.77, says SHIP-2041.")) == []
    assert facts(LOOKUP, agent("Express is $77.77."), rules) == UNSUPPORTED
