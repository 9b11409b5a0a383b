"""`remit cases leaks`, without a model."""

import random
from datetime import date

import pytest
from support.builders import json_lines, write
from support.case_files import case, case_set, cases_json, refusal, run_cases

from remit.release.curation.leaks.search import find_leaks
from remit.rules.cases.loading import load_cases

OTHERS = [
    case("x1", "Is the museum open on Mondays?", split="dev"),
    case("x2", "My umbrella is still in the cloakroom.", split="holdout"),
    case("x3", "Can guide dogs come in?", split="dev"),
    case("x4", "We need a room for thirty pupils.", split="regression"),
]


def leaks_in(*cases):
    case_set(*cases, *OTHERS)
    return [(leak.kind, *leak.ids) for leak in find_leaks(load_cases("set"), date(2030, 1, 1), ["none"]).leaks]


def kinds_between(first, second):
    first, second = ({"request": each} if isinstance(each, str) else each for each in (first, second))
    found = leaks_in(case("a", split="dev", **first), case("b", split="holdout", **second))
    return [kind for kind, *_ in found]


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("group", {"group": "Thread-7"}, {"group": "thread-7"}),
        ("duplicate", "Where is my ticket?", "  where is my ＴＩＣＫＥＴ"),  # noqa: RUF001
        ("duplicate", {"request": ["Hello.", "Refund me."]}, "Hello. Refund me."),
        ("identifier", "Cancel O-104.", "Has o-104 been sent?"),
        ("identifier", "Cancel booking number 5521.", "Has #5521 been paid?"),
        ("identifier", "Write to jo@example.com.", "I am jo@example.com, who are you?"),
        ("identifier", {"fixture": {"order": {"id": 7731}}}, {"fixture": {"order_id": "7731"}}),
        ("identifier", {"fixture": {"order_id": "W-1"}}, "What about order W-1?"),
        ("template", "Please move order O-1 to 3 May for $40.", "Please move order O-2 to 19 May for $7.50."),
        ("template", {"template": "late"}, {"template": "late"}),
        (
            "template",
            {"request": "I wish to send the oak stool back.", "fixture": {"item": "Oak stool"}},
            {"request": "I wish to send the lamp back.", "fixture": {"item": "lamp"}},
        ),
        ("near-duplicate", "The audio guide died in the east wing.", "hi, my audio guide died in the East Wing today"),
        ("passage", {"expected": {"must_cite": "P-9"}}, {"fixture": {"policy_id": "P-9"}}),
    ],
)
def test_each_shared_trait_is_found_once(kind, first, second):
    assert kinds_between(first, second) == [kind]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Cancel O-104.", "Has O-1045 been sent?"),
        ("It cost 12000 on 2026-01-05.", "By 2026-01-05 I had walked 12000 steps."),
        ("Is SKU-4410 in stock?", "The handle of SKU-4410 broke off."),
        ("How do I reset my password?", "How do I reset my router?"),
        ({"fixture": {"product_id": "T-100", "as_of": "2026-01-05"}}, {"fixture": {"product_id": "T-100"}}),
        ("👍", "👎"),
    ],
)
def test_what_separate_incidents_share_is_no_leak(first, second):
    assert kinds_between(first, second) == []


def test_a_common_passage_or_account_is_no_leak():
    shared = {"fixture": {"policy_id": "P-1", "account_id": "TEST-001"}}
    assert leaks_in(*(case(f"c{n}", split=("dev", "holdout")[n % 2], **shared) for n in range(8))) == []


def test_only_the_holdout_can_leak():
    same = [case(id, "Lost my coat.", split=split) for id, split in [("a", "dev"), ("b", "regression")]]
    assert leaks_in(*same) == []
    assert leaks_in(*same, case("c", "Lost my coat."), case("h", "Lost my coat.", split="holdout")) == [
        ("duplicate", id, "h") for id in "abc"
    ]


def test_a_widely_shared_trait_names_every_case_without_every_pair():
    found = leaks_in(*(case(f"c{n}", group="g", split=("dev", "holdout")[n % 2]) for n in range(200)))
    assert len(found) == 199
    assert len({id for _, *ids in found for id in ids}) == 200


def test_near_copies_are_found_among_thousands_with_few_words():
    draw = random.Random(1)
    words = ["".join(draw.choices("bcdfgklmnprt", k=6)) for _ in range(300)]
    texts = [draw.sample(words, 12) for _ in range(3000)]
    cases = [case(f"c{n}", " ".join(text), split=("dev", "holdout")[n % 2]) for n, text in enumerate(texts)]
    copies = [case(f"copy{n}", " ".join(texts[n][1:]), split="holdout") for n in range(0, 3000, 100)]
    assert leaks_in(*cases, *copies) == [("near-duplicate", f"c{n}", f"copy{n}") for n in range(0, 3000, 100)]


HELD = case(
    "RET-004",
    "The vase in order O-104 arrived in three pieces and I want my money back.",
    split="holdout",
    expected={"must_cite": "P-1", "intent": "Apologise for the breakage and hand the refund to a person."},
)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Breakages are refunded. Ask for the order number, such as O-000.", []),
        ("must_cite: P-1", [("grading-key",)]),
        ("**Expected answer**: refuse.", [("grading-key",)]),
        ("For RET-004, say sorry.", [("answer-note", "RET-004")]),
        ("Order O-104 was refunded in the end.", [("answer-note", "RET-004")]),
        ("Q: the vase in order X arrived in three pieces and I want my money back", []),
        ("Always apologise for the breakage, and hand the refund to a person!", [("answer-note", "RET-004")]),
    ],
)
def test_the_corpus(text, found):
    write("set/corpus/P-1.md", "Apologise for the breakage and hand the refund to a person.")
    write("set/corpus/note.md", text)
    assert leaks_in(HELD) == found


def test_a_copy_of_the_cases_in_the_corpus_is_a_leak():
    write("set/corpus/backup.jsonl", json_lines(HELD))
    assert leaks_in(HELD) == [("grading-key",)]


def twins(**fields):
    case_set(case("a", "Lost my coat.", split="dev", **fields), case("b", "Lost my coat.", split="holdout", **fields))


def test_the_document_and_the_exit_status():
    twins()
    status, document = cases_json("leaks", "--model", "none")
    assert (status, document["passed"]) == (1, False)
    assert [(leak["cases"], leak["kind"]) for leak in document["leaks"]] == [(["a", "b"], "duplicate")]
    assert document["not_checked"] == [{"kind": "paraphrase", "reason": "the model is `none`"}]


def test_the_terminal_shows_both_places_as_text():
    case_set(case("a", "[red]\x1b[2J", split="dev", group="g"), case("b", split="holdout", group="g"))
    shown = run_cases("leaks", "--model", "none").stdout
    assert 'set/cases.jsonl:1, dev      "[red]\\x1b[2J"' in shown
    assert "BLOCKED  1 leak among 1 holdout case and 1 other: 1 group" in shown


def test_a_set_without_a_holdout_does_not_pass():
    case_set(case("a"), case("b"))
    done = run_cases("leaks")
    assert (done.returncode, "no case is in the holdout" in done.stdout) == (2, True)


@pytest.mark.parametrize(
    ("waiver", "left"),
    [
        ("cases: [b, a]", []),
        ("cases: b", []),
        ("cases: [a, c]", ["group"]),
        ("kind: group", ["duplicate"]),
        ("shared: G", ["duplicate"]),
        ("cases: [a, b], expires: 2020-01-01", ["group"]),
    ],
)
def test_a_waiver_covers_only_what_it_states(waiver, left):
    twins(group="g")
    write("set/leaks.yaml", f"model: none\nwaive: [{{{waiver}, reason: Two visitors.}}]")
    status, document = cases_json("leaks")
    assert (status, [leak["kind"] for leak in document["leaks"]]) == (len(left), left)
    assert [leak["reason"] for leak in document["waived"]] == ([] if left else ["Two visitors."])


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("waive:\n  - cases: [a, b]", "leaks.yaml:2: a waiver needs `reason`"),
        ("waive:\n  - reason: all", "leaks.yaml:2: a waiver needs `cases`, `kind` or `shared`"),
        ("waivers: []", "did you mean `waive`?"),
    ],
)
def test_a_wrong_waiver_is_refused(text, error):
    twins()
    write("set/leaks.yaml", text)
    assert error in refusal("leaks")
