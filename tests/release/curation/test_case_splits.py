"""`remit cases split` and `remit cases coverage`."""

import random
from collections import Counter

import pytest
from support.builders import CONTRACT, write
from support.case_files import case, case_set, cases_json, refusal, run_cases, snapshot, written

from remit.release.curation.splitting import split_cases
from remit.rules.cases.loading import load_cases


def drawn(seed, incidents=120):
    draw = random.Random(seed)
    for number in range(incidents):
        tags = {"slice": draw.choice("aaabbc"), "risk": draw.choice(["low", "low", "critical"]), "group": f"g{number}"}
        for turn in range(draw.choice([1, 1, 2, 4])):
            yield case(f"c{number}-{turn}", f"Where is my order number {1000 + 10 * number + turn}?", **tags)


def splits_of(cases, share=0.3, seed=0):
    case_set(*cases)
    return split_cases(list(load_cases("set").values()), share, seed)


@pytest.mark.parametrize("seed", range(8))
def test_groups_stay_whole_and_strata_are_balanced(seed):
    cases = list(drawn(seed))
    splits = splits_of(cases, seed=seed)
    assert len({(each["group"], splits[each["id"]]) for each in cases}) == 120
    for field in ("slice", "risk"):
        held = Counter(each[field] for each in cases if splits[each["id"]] == "holdout")
        for value, total in Counter(each[field] for each in cases).items():
            assert abs(held[value] - 0.3 * total) <= 2


def test_only_the_seed_decides():
    cases = list(drawn(0))
    assert splits_of(cases) == splits_of(cases[::-1]) != splits_of(cases, seed=1)


def test_adding_cases_moves_none_and_keeps_the_share():
    case_set(*drawn(0, 40))
    run_cases("split")
    for size in range(41, 61):
        old = written()
        new = [each for each in drawn(0, size) if each["id"] not in old]
        splits = splits_of([*old.values(), *new], seed=size)
        assert splits.keys() == {each["id"] for each in new}
        case_set(*old.values(), *(each | {"split": splits[each["id"]]} for each in new))
    counts = Counter(each["split"] for each in written().values())
    assert counts["holdout"] / counts.total() == pytest.approx(0.3, abs=0.04)


def test_a_second_run_changes_nothing():
    case_set(*drawn(0, 10))
    assert cases_json("split")[1]["files"] == ["set/cases.jsonl"]
    before = snapshot()
    assert (cases_json("split", "--seed", "9")[1]["cases"], snapshot()) == ([], before)


@pytest.mark.parametrize(
    ("taken", "joined"), [(["holdout"], "holdout"), (["regression"], "regression"), (["holdout", "dev"], "dev")]
)
def test_a_new_case_joins_its_group(taken, joined):
    old = [case(split, group="g", split=split) for split in taken]
    assert splits_of([*old, case("new", group="g")]) == {"new": joined}


def test_cases_without_a_group_are_joined_by_what_they_share():
    cases = [case(f"{verb}{n}", f"{verb} O-{100 + n}") for n in range(20) for verb in ("Cancel", "Track")]
    splits = splits_of(cases, 0.5)
    assert all(splits[f"Cancel{n}"] == splits[f"Track{n}"] for n in range(20))
    assert Counter(splits.values()) == {"dev": 20, "holdout": 20}


@pytest.mark.parametrize("share", ["0", "30", "nan"])
def test_a_share_lies_between_0_and_1(share):
    case_set(case("a"))
    assert "between 0 and 1" in refusal("split", "--holdout", share)


def test_coverage_counts_and_finds_the_gaps():
    case_set(
        case("a", slice=["late", "lost"], risk="critical", split="dev", group="g", origin="incident"),
        case("b", slice="late", split="holdout", expected={"must_not_call": "delete_*", "must_cite": "P-1"}),
        case("c", slice="lost", split="dev", group="g", tools={"lookup_order": {"returns": 1}}),
    )
    write("set/remit.yaml", CONTRACT)
    write("set/tools.yaml", "issue_refund: {returns: ok}")
    write("set/corpus/all.yaml", "- {id: P-1, text: old}\n- {id: P-2, text: new, supersedes: P-1}")
    status, document = cases_json("coverage", "--min", "2")
    assert (status, document["cases"], document["incidents"]) == (0, 3, 2)
    assert document["slice"]["lost"] == {"cases": 2, "incidents": 1, "splits": {"dev": 2}}
    origins = {"ordinary": 0, "boundary": 0, "incident": 1, "counterfactual": 0, "(none)": 2}
    assert {name: each["cases"] for name, each in document["origin"].items()} == origins
    assert document["thin_slices"] == ["lost"]
    assert document["unexercised_rules"] == [{"rule": "ask: issue_refund", "source": "set/remit.yaml:4"}]
    assert document["outdated"] == [{"case": "b", "passage": "P-1"}]
    done = run_cases("coverage", "--min", "1", "--strict")
    assert (done.returncode, "thin: none in the holdout" in done.stdout) == (1, True)
