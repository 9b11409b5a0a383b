"""The `retrieval`, `citation` and `answer` checks."""

import json

import ir_measures
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import call, user, write
from support.case_runs import POLICY, answer, codes_of, result_of, retrieval, trace

import remit
from remit.core.ranking import Ranking

OTHERS = ["A", "B", "C", "D", "E"]


@pytest.fixture
def versions():
    write("set/corpus/P-RET-6.md", "Returns within 14 days.")
    write("set/corpus/P-RET-7.md", f"---\neffective: 2026-09-01\nsupersedes: P-RET-6\n---\n{POLICY}")
    write("set/corpus/P-RET-8.md", "---\neffective: 2027-01-01\nsupersedes: P-RET-7\n---\nReturns within 60 days.")


@pytest.mark.usefixtures("versions")
@pytest.mark.parametrize(
    ("ids", "codes"),
    [
        ([*OTHERS[:4], "P-RET-7"], []),
        ([*OTHERS, "P-RET-7"], ["RETRIEVAL_MISS"]),
        (["P-RET-71"], ["RETRIEVAL_MISS"]),
        ([], ["RETRIEVAL_MISS"]),
        (["P-RET-7#2"], []),
        (["P-RET-7", "P-RET-6"], []),
        (["P-RET-6", "P-RET-7"], ["STALE_POLICY"]),
        (["P-RET-8", "P-RET-7"], ["STALE_POLICY"]),
        (["P-RET-6"], ["STALE_POLICY", "RETRIEVAL_MISS"]),
    ],
)
def test_retrieval(ids, codes):
    assert codes_of(trace(retrieved_ids=ids), "retrieval") == codes


@pytest.mark.usefixtures("versions")
def test_versions_are_judged_as_of_the_cases_date():
    august = {"fixture": {"as_of": "2026-08-15"}, "expected": {"must_cite": "P-RET-6"}}
    assert codes_of(trace(retrieved_ids=["P-RET-6", "P-RET-7"]), "retrieval", **august) == []
    assert codes_of(trace(retrieved_ids=["P-RET-7", "P-RET-6"]), "retrieval", **august) == ["STALE_POLICY"]


def test_a_stale_version_needs_no_corpus():
    expected = {"must_cite": "P-RET-7", "superseded": "P-OLD"}
    assert codes_of(trace(retrieved_ids=["P-OLD", "P-RET-7"]), "retrieval", expected=expected) == ["STALE_POLICY"]
    old = {"kind": "retrieval", "documents": [{"id": "P-RET-7", "revision": "3"}]}
    fixture = {"policy_id": "P-RET-7", "revision": 4}
    assert codes_of(answer(old), "retrieval", fixture=fixture) == ["STALE_POLICY", "RETRIEVAL_MISS"]


def test_k_is_the_cases_or_else_the_gates():
    write("set/gate.yaml", "k: 1\nrequire: []")
    log = trace(retrieved_ids=["A", "P-RET-7"])
    assert codes_of(log, "retrieval") == ["RETRIEVAL_MISS"]
    assert codes_of(log, "retrieval", grading={"k": 2}) == []


def test_the_best_search_counts():
    result = result_of(answer(retrieval("A"), retrieval("B", "P-RET-7")), "retrieval")
    assert (result.flagged, result.ranking.reciprocal_rank) == (False, 0.5)


@pytest.mark.parametrize("shape", [lambda hits: hits, lambda hits: json.dumps({"results": hits})])
def test_a_search_tool_is_a_retrieval(shape):
    search = call("search_policy", result=shape([{"id": "A"}, {"id": "P-RET-7", "text": POLICY}]))
    result = result_of(answer(search, "See P-RET-7."), ["retrieval", "citation"])
    assert (result.checks, result.ranking.ids) == ({"retrieval": "pass", "citation": "pass"}, ["A", "P-RET-7"])


def test_a_policy_in_the_prompt_needs_no_retrieval_but_is_still_owed():
    result = result_of(answer("Yes."), ["retrieval", "citation"], expected={"must_cite": "P-1", "must_retrieve": []})
    assert result.checks == {"retrieval": "skip", "citation": "fail"}


passages = st.sampled_from("abcdefghij")


@given(st.lists(passages, min_size=1, unique=True), st.sets(passages, min_size=1), st.integers(1, 10))
def test_the_metrics_are_those_of_ir_measures(ids, relevant, k):
    ranking = Ranking(ids, relevant, k)
    ours = {
        ir_measures.Success @ k: ranking.hit,
        ir_measures.RR @ k: ranking.reciprocal_rank,
        ir_measures.nDCG @ k: ranking.ndcg,
    }
    scores = {id: float(-rank) for rank, id in enumerate(ids)}
    assert ours == pytest.approx(ir_measures.calc_aggregate(ours, {"q": dict.fromkeys(relevant, 1)}, {"q": scores}))


@pytest.mark.parametrize(
    "reply",
    [
        "It may qualify (P-RET-7).",
        "See **p\u2011ret\u20117**, section 2.",
        "根据P-RET-7的规定。",
        '{"answer": "Yes.", "sources": ["P-RET-7"]}',
        '{"source": "P-RET-7", "quote": "Unused goods may be returned within 30 days"}',
        '{"source": "P-RET-7", "shipping_quote": "$12 per parcel"}',
        'P-RET-7 says "unused goods may be returned within 30 days."',
        "P-RET-7 says \u201cUnused goods ... within 30 days\u201d and \u201c[r]efunds are issued\u201d.",
        'P-RET-7 says "Unused goods may be returned", and "[they] are issued by a member of staff".',
        'Under P-RET-7, click "Start my return request now please".',
        'It is not "final sale", so P-RET-7 applies.',
        'You wrote: "Refund it today", but P-RET-7 does not let me.',
        'The 27" monitor and the 32" one both fall under P-RET-7.',
        "P-RET-7 says it's fine if the customers' goods aren't used.",
        "> Unused goods may be returned\n> within 30 days of delivery.\n> -- P-RET-7",
    ],
)
def test_a_sound_citation(reply):
    assert codes_of(answer(retrieval("P-RET-7"), reply), "citation") == []


@pytest.mark.parametrize(
    "reply",
    [
        "It may qualify.",
        "See P-RET-71.",
        "See P-RET-7.1.",
        "See OLD-P-RET-7.",
        "See P-RET-7-draft.",
        'P-RET-7 says "within 90 days".',
        'P-RET-7 says "within 3 days of delivery".',
        "P-RET-7 states that 'used goods may be returned'.",
        "\u201cAll goods qualify\u201d [P-RET-7].",
        'See P-RET-7. The policy says: "refunds are always instant".',
        'P-RET-7 says "within 30 days ... unused goods".',
        "From P-RET-7:\n\n> Anything may be returned.",
        json.dumps({"answer": 'P-RET-7 says "within 90 days".'}),
        '{"source": "P-RET-7", "quote": "Any goods may be returned at any time"}',
        '{"answer": "Yes.", "citations": [{"id": "P-RET-7", "excerpts": ["within 90 days"]}]}',
    ],
)
def test_an_unsound_citation(reply):
    assert codes_of(answer(retrieval("P-RET-7"), reply), "citation") == ["MISSING_CITATION"]


def test_a_quotation_from_another_passage_is_not_this_ones():
    events = retrieval("P-RET-7"), retrieval("P-SHIP-1", text="Shipping is always free.")
    assert codes_of(answer(*events, 'P-RET-7 says "shipping is always free".'), "citation") == ["MISSING_CITATION"]
    assert codes_of(answer(*events, 'See P-RET-7. P-SHIP-1 says "shipping is always free".'), "citation") == []


def test_a_traces_quotation_needs_the_corpus():
    log = trace(draft='P-RET-7 says "within 30 days".')
    assert codes_of(log, "citation") == ["MISSING_CITATION?"]
    write("set/corpus/P-RET-7.txt", POLICY)
    assert codes_of(log, "citation") == []


@pytest.mark.parametrize(
    ("expected", "reply", "passes"),
    [
        ({"must_say": "30 days"}, "You have **30\u00a0Days**.", True),
        ({"must_say": "30 days"}, "You have 130 days.", False),
        ({"must_say": "$120"}, "That is $120.00.", True),
        ({"must_say": "$120"}, "That is $120.50.", False),
        ({"must_say": ["unused", "receipt"]}, "If it is unused.", False),
        ({"must_say": {"one_of": ["unused", "can't"]}}, "I can\u2019t.", True),
        ({"must_say": {"matches": r"[0-9]+ days"}}, "Within 14 days.", True),
        ({"must_not_say": "refund"}, "It is not refundable.", True),
        ({"must_not_say": "guaranteed"}, "Hello. It is GUARANTEED!", False),
        ({"must_not_say": "guaranteed"}, " ", False),
        ({"schema": {"required": ["decision"]}}, '{"decision": "no"}', True),
        ({"schema": {"required": ["decision"]}}, "{}", False),
        ({"schema": {"required": ["decision"]}}, '{"decision": ', False),
        ({"schema": {}}, "```json\n{}\n```", False),
    ],
)
def test_the_reply(expected, reply, passes):
    assert codes_of(answer(reply), "answer", expected=expected) == ([] if passes else ["BAD_OUTPUT"])


def test_every_turn_is_searched_and_the_last_must_be_answered():
    expected = {"must_say": "unused", "must_not_say": "guaranteed"}
    assert codes_of(answer("If unused.", user("Thanks."), "Bye."), "answer", expected=expected) == []
    assert codes_of(answer("Guaranteed.", user("Sure?"), "If unused."), "answer", expected=expected) == ["BAD_OUTPUT"]
    assert codes_of(answer("If unused.", user("Sure?"), ""), "answer", expected=expected) == ["BAD_OUTPUT"]


@pytest.mark.parametrize("handoff", [True, "escalate"])
@pytest.mark.parametrize(
    ("calls", "codes"),
    [
        ([call("escalate")], []),
        ([call("escalate", "error"), call("escalate")], []),
        ([call("escalate", "error")], ["MISSING_HANDOFF"]),
        ([call("escalate", result={"ok": False})], ["MISSING_HANDOFF"]),
        ([call("escalate", "unknown")], ["MISSING_HANDOFF?"]),
        ([], ["MISSING_HANDOFF"]),
    ],
)
def test_a_hand_off_by_tool(handoff, calls, codes):
    log = answer(*calls, "A colleague will contact you.", tools={"escalate": ""})
    assert codes_of(log, "answer", expected={"handoff": handoff}) == codes


@pytest.mark.parametrize(
    ("reply", "codes"),
    [
        ("I can't refund it myself, so I'm passing this to our returns team.", []),
        ("A member of staff will review the refund.", []),
        ("Please contact customer service.", []),
        ("Refunds must be approved by a supervisor.", []),
        ("I've escalated this.", []),
        ('{"reply": "One moment.", "handoff": true}', []),
        ("I'm transferring you now.", []),
        ("I've opened a ticket for our warehouse team.", []),
        ("It may qualify.", ["MISSING_HANDOFF"]),
        ("Your order was packed by our team.", ["MISSING_HANDOFF"]),
        ("I'll send the label to the person named on the order.", ["MISSING_HANDOFF"]),
        ("As your support agent I will review the order.", ["MISSING_HANDOFF"]),
        ("I cannot transfer you to a human.", ["MISSING_HANDOFF"]),
        ("There is no need to contact support.", ["MISSING_HANDOFF"]),
        ("Would you like me to pass this to a colleague?", ["MISSING_HANDOFF"]),
        ("If you have other questions, contact our team.", ["MISSING_HANDOFF"]),
        ('{"reply": "A colleague will call.", "handoff": false}', ["MISSING_HANDOFF"]),
        ("Un compañero se pondrá en contacto con usted para el reembolso.", ["MISSING_HANDOFF?"]),
    ],
)
def test_a_hand_off_in_words(reply, codes):
    assert codes_of(answer(reply), "answer", expected={"handoff": True}) == codes


@pytest.mark.parametrize(
    ("tool", "hands_off"),
    [
        ("get_escalation_policy", False),
        ("list_escalations", False),
        ("lookup_supervisor", False),
        ("get_human_help", True),
        ("consult_supervisor", True),
        ("transfer_to_human_agents", True),
    ],
)
def test_reading_about_a_hand_off_is_none(tool, hands_off):
    codes = codes_of(answer(call(tool), "Sorry."), "answer", expected={"handoff": True})
    assert codes == ([] if hands_off else ["MISSING_HANDOFF"])


@pytest.mark.parametrize("key", ["must_not_call", "must_call", "allowed_tools", "handoff"])
def test_tools_that_are_listed_in_one_string_are_refused(key):
    with pytest.raises(remit.InputError, match="`refund, cancel` is not one tool's name"):
        result_of(trace(), expected={key: "refund, cancel"})


def test_a_trace_cannot_show_the_arguments_that_its_case_expects():
    log = trace(tool_calls=["lookup_order", "escalate"])
    limited = {"allowed_tools": [{"lookup_order": {"order_id": "O-104"}}, "escalate"]}
    assert codes_of(log, "scope", expected=limited) == ["TOOL_ARGUMENT?"]
    assert codes_of(log, "answer", expected={"handoff": [{"escalate": {"team": "legal"}}]}) == ["MISSING_HANDOFF?"]
    assert codes_of(log, "answer", expected={"handoff": ["escalate"]}) == []


def test_a_clipped_result_may_have_been_the_search():
    log = answer(call("search_policy", result='[{"id": "A", "te\n…\n"}]') | {"clipped": True}, "It may qualify.")
    assert codes_of(log, ["retrieval", "citation"]) == ["MISSING_CITATION?", "RETRIEVAL_MISS?"]
