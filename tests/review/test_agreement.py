"""`remit agreement`, against scikit-learn, statsmodels and krippendorff."""

import json
import random
from itertools import combinations
from statistics import mean

import krippendorff
import pytest
from sklearn.metrics import accuracy_score, cohen_kappa_score
from statsmodels.stats.inter_rater import cohens_kappa, to_table
from support.builders import cli, json_lines, write
from support.case_runs import score

from remit.release.scores.agreement import linear
from remit.release.scores.score import load_scores
from remit.review.agreement import measure_agreement


def simulated(seed, reviewers=2, cases=40, skipped=0.0, scale=(0, 1, 2, 2)):
    """Each reviewer's scores, with `None` where they gave none."""
    chance = random.Random(seed)
    truths = chance.choices(scale, k=cases)

    def seen(truth):
        return None if chance.random() < skipped else truth if chance.random() < 0.7 else chance.choice(scale)

    return [list(map(seen, truths)) for _ in range(reviewers)]


def as_scores(table):
    cells = ((name, case, value) for name, row in zip("abcdef", table, strict=False) for case, value in enumerate(row))
    return [score(f"C{case}", value, reviewer=name) for name, case, value in cells if value is not None]


def estimates(table, *distance):
    return measure_agreement(load_scores(as_scores(table)), *distance).dimensions["policy_fidelity"].estimates


def measured(scores, *options):
    done = cli("agreement", write("scores.jsonl", json_lines(*scores)), "--format", "json", *options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def their_alpha(table):
    data = [[float("nan") if value is None else value for value in row] for row in table]
    return krippendorff.alpha(data, level_of_measurement="ordinal", value_domain=[0, 1, 2])


@pytest.mark.parametrize("seed", range(6))
def test_two_reviewers(seed):
    table = simulated(seed, scale=(0, 2) if seed == 5 else (0, 1, 2, 2))
    assert {name: each.value for name, each in estimates(table).items()} == pytest.approx(
        {
            "agreement": accuracy_score(*table),
            "kappa": cohen_kappa_score(*table),
            "weighted_kappa": cohen_kappa_score(*table, labels=[0, 1, 2], weights="quadratic"),
            "alpha": their_alpha(table),
        }
    )
    theirs = cohen_kappa_score(*table, labels=[0, 1, 2], weights="linear")
    assert estimates(table, linear)["weighted_kappa"].value == pytest.approx(theirs)


def test_more_reviewers_and_gaps():
    whole, gappy = simulated(1, reviewers=4), simulated(2, reviewers=4, skipped=0.3)
    theirs = mean(cohen_kappa_score(*pair) for pair in combinations(whole, 2))
    assert estimates(whole)["kappa"].value == pytest.approx(theirs)
    assert estimates(gappy)["alpha"].value == pytest.approx(their_alpha(gappy))


def test_on_many_cases_the_interval_is_the_asymptotic_one():
    table = simulated(3, cases=1000)
    theirs = cohens_kappa(to_table(list(zip(*table, strict=True)))[0])
    assert estimates(table)["kappa"].interval == pytest.approx((theirs.kappa_low, theirs.kappa_upp), abs=0.005)


def test_a_few_cases_without_a_quarrel_prove_little():
    low, high = estimates([[0, 1, 2, 2, 2]] * 2)["kappa"].interval
    assert low < 0.6 and high == 1


def test_runs_of_one_case_are_not_counted_as_independent():
    once = as_scores(simulated(4))
    thrice = [each | {"trial": trial} for each in once for trial in (1, 2, 3)]
    one, three = (measured(scores)["dimensions"]["policy_fidelity"] for scores in (once, thrice))
    assert (one["runs"], three["runs"]) == (40, 120)
    assert three["kappa_interval"] == pytest.approx(one["kappa_interval"], abs=0.03)


def test_only_each_reviewers_own_latest_score_of_the_same_run_is_compared():
    tied = {"run": "sha256:1", "rubric": "sha256:new"}
    document = measured(
        [
            score("A", 0, reviewer="b", run="sha256:1", rubric="sha256:old"),
            score("A", 0, **tied),
            score("A", 2, **tied),
            score("A", 1, reviewer="b"),
            score("A", 2, reviewer="b", reconciled=True, **tied),
            score("A", 0, reviewer="m", judge="m", **tied),
            score("B", 2),
            score("B", 0, reviewer="b", system="baseline"),
        ]
    )
    dimension = document["dimensions"]["policy_fidelity"]
    assert (dimension["runs"], dimension["scored_once"], dimension["agreement"], document["stale"]) == (1, 2, 0, 1)
    [dispute] = dimension["disputes"]
    assert (dispute["case"], dispute["scores"], dispute["reconciled"]) == ("A", {"a": 2, "b": 1}, 2)
    assert document["judges"][0]["disagreements"][0]["code"] == "GRADER_DISAGREEMENT"


def test_the_order_of_lines_changes_nothing():
    scores = as_scores(simulated(5, reviewers=3, skipped=0.2))
    first, second = (measured(each)["dimensions"]["policy_fidelity"] for each in (scores, scores[::-1]))
    assert first | {"disputes": None} == second | {"disputes": None}


def test_agreement_on_a_single_score_is_undefined():
    dimension = measured(as_scores([[2, 2]] * 2))["dimensions"]["policy_fidelity"]
    assert [dimension[key] for key in ("agreement", "kappa", "kappa_interval", "alpha")] == [1, None, None, None]
    assert "cannot be told from chance" in cli("agreement", "scores.jsonl").stdout


@pytest.mark.parametrize(
    ("scores", "cause"),
    [([], "scores.jsonl"), ([score()], "no run was scored twice"), ([score(reviewer=None)], "needs a `reviewer`")],
)
def test_nothing_to_compare_is_an_error(scores, cause):
    done = cli("agreement", write("scores.jsonl", json_lines(*scores)))
    assert (done.returncode, cause in done.stderr) == (2, True)
