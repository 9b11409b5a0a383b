import random
from pathlib import Path

import bm25s
import pytest
from support.builders import json_lines, write
from support.replays import (
    calls,
    case_set,
    corpus,
    module,
    one_run,
    replayed,
    replies,
    run_command,
    run_out_of_time_when_stuck,
)

import remit
from remit import replay
from remit.replay.bm25 import terms


def retrievals(run):
    return [event for event in run.events if isinstance(event, remit.Retrieval)]


def found(run):
    return [[document.id for document in each.documents] for each in retrievals(run)]


def test_a_search_is_a_retrieval_and_no_call():
    corpus()
    run = one_run(lambda request, tools: tools.search("returned")[1]["text"])
    [search] = retrievals(run)
    assert (calls(run), replies(run)) == ([], ["A return takes 30 days at most."])
    assert (search.query, search.index, search.k) == ("returned", "bm25/1", 5)
    assert [(each.id, each.start, each.end, each.revision) for each in search.documents] == [
        ("P-OLD", 0, 21, None),
        ("P-NEW", 0, 31, "r2"),
    ]


@pytest.mark.parametrize(("day", "in_force"), [("2026-08-31", "P-OLD"), ("2026-09-01", "P-NEW")])
def test_in_force_goes_by_the_day_of_the_request(day, in_force):
    corpus()
    run = one_run(lambda _, tools: tools.search("returns", k=1, in_force=True), fixture={"as_of": day})
    assert found(run) == [[in_force]]


def test_the_search_tool_can_be_renamed_and_given_a_fault():
    corpus()
    cases = case_set({}, {"tools": {"search_policy": {"fault": "timeout"}}})
    good, bad = replay.run(cases, lambda _, tools: tools.search_policy("shipping"), search_tool="search_policy")
    assert found(good) == [["P-SHIP"]]
    assert calls(bad) == [("search_policy", {"query": "shipping"}, "error")]


def test_bm25_scores_as_bm25s_does():
    chance = random.Random(1)
    words = [f"w{n}" for n in range(60)]
    texts = [" ".join(chance.choices(words, range(60, 0, -1), k=chance.randint(3, 40))) for _ in range(80)]
    write("set/corpus/all.jsonl", json_lines(*({"id": str(n), "text": text} for n, text in enumerate(texts))))
    queries = [{"request": " ".join(chance.choices(words, k=4))} for _ in range(30)]
    reference = bm25s.BM25(k1=1.2, b=0.75, method="lucene")
    reference.index(list(map(terms, texts)), show_progress=False)
    for run in replay.run(case_set(*queries), lambda request, tools: tools.search(request, k=80)):
        [search] = retrievals(run)
        scores = reference.get_scores(terms(search.query))
        wanted = {str(n): score for n, score in enumerate(scores) if score}
        assert {each.id: each.score for each in search.documents} == pytest.approx(wanted, abs=1e-3)
        assert search.documents == sorted(search.documents, key=lambda each: -each.score)


RETRIEVER = """
    import pathlib, time

    class Index:
        version = "2026-10"

        def __init__(self, passages):
            self.passages = {each.id: each for each in passages}

        def __call__(self, query, k, as_of):
            if query == "hang":
                pathlib.Path("stuck").touch()
                time.sleep(600)
            return {
                "kinds": ["P-SHIP", ("P-OLD", 0.5), {"id": "P-NEW", "start": 2, "end": 8}, self.passages["P-OLD"]],
                "stray": ["P-9"],
            }[query]
"""


def test_a_teams_own_retriever(monkeypatch):
    corpus()
    case_set(*({"request": query} for query in ("hang", "broken", "stray", "kinds")))
    module(RETRIEVER, "index.py")
    module("def agent(request, tools): return tools.search(request)")
    run_out_of_time_when_stuck(monkeypatch)
    replay.run("set", "agent:agent", "runs.jsonl", retriever="index:Index")
    runs = replayed("--agent", "agent:agent", "--retriever", "index:Index", "--resume")
    assert [run.crash for run in runs.values()] == [
        "the agent ran out of time after 120 s",
        "the retriever raised KeyError: 'broken' (index.py:14)",
        "the retriever returned `P-9`, which is not in the corpus",
        None,
    ]
    [search] = retrievals(runs["C4"])
    assert search.index == runs["C4"].provenance.index == "index:Index@2026-10"
    assert [(each.text, each.score) for each in search.documents[1:3]] == [
        ("Returns take 60 days.", 0.5),
        ("return", None),
    ]


def test_a_retriever_can_be_passed_as_a_function():
    corpus()
    options = {"retriever": lambda passages: lambda query, k, as_of: reversed(passages)}
    assert found(one_run(lambda _, tools: tools.search("x", k=2), options)) == [["P-SHIP", "P-OLD"]]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def build(query, k): ...", "it must take the arguments (passages)"),
        ("def build(passages): return []", "it must return a function that takes the arguments (query, k, as_of)"),
        ("def build(passages): 1 / 0", "building its index raised ZeroDivisionError"),
    ],
)
def test_a_retriever_that_cannot_be_used(source, message):
    corpus()
    case_set()
    module(f"def agent(request, tools): ...\n{source}")
    done = run_command("--agent", "agent:agent", "--retriever", "agent:build")
    assert (done.returncode, Path("runs.jsonl").exists()) == (2, False)
    assert f"cannot load the retriever `agent:build`: {message}" in done.stderr
