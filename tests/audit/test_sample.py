"""`remit sample`, and the production rate that `remit check` gives for what it drew."""

import json
import random
import stat
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.proportion import proportion_confint
from support.builders import CONTRACT, clean_run, cli, cli_json, forbidden_run, json_lines, message, write

from remit import Run, User
from remit.audit.sampling.drawing import Sampler, SamplingPlan
from remit.audit.sampling.strata import allocate
from remit.audit.totals.production import Stratum, estimate

RUNS = [
    (forbidden_run if number % 10 == 0 else clean_run)(
        id=f"r{number}", started=f"2030-01-{1 + number // 50:02}T12:00:00Z", model="big" if number < 50 else "small"
    )
    for number in range(200)
]


@pytest.fixture(autouse=True)
def _live_runs(_work_in_an_empty_folder):
    write("remit.yaml", CONTRACT)
    write("live.jsonl", json_lines(*RUNS))


def drawn(*options, log="live.jsonl"):
    done = cli("sample", log, *options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def ids(runs):
    return [each["id"] for each in runs]


def test_the_seed_alone_decides_the_sample():
    first = ids(drawn("-n", "20"))
    assert len(set(first)) == 20
    assert ids(drawn("-n", "20", log=write("reversed.jsonl", json_lines(*RUNS[::-1])))) == first
    assert ids(drawn("-n", "20", "--seed", "1")) != first


def test_each_run_records_the_rule_and_its_weight():
    runs = drawn("-n", "20", "--since", "2030-01-02T13:00+01:00", "--until", "2030-01-04T12:00")
    assert {each["started"][:10] for each in runs} == {"2030-01-02", "2030-01-03"}
    assert {each["sample"]["weight"] for each in runs} == {5}
    rule = "runs that started from 2030-01-02T12:00:00Z and before 2030-01-04T12:00:00Z, at random, seed 0"
    assert runs[0]["sample"]["draw"]["rule"] == rule


def test_a_window_can_reach_back_from_now_in_chat_transcripts():
    times = {days: (datetime.now(UTC) - timedelta(days)).timestamp() for days in (1, 9)}
    chats = [{"id": days, "created": time, "messages": [message("user", "Hi.")]} for days, time in times.items()]
    assert ids(drawn("--since", "1w", log=write("chats.jsonl", json_lines(*chats, {**chats[0], "id": 2})))) == [
        "1",
        "2",
    ]


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        (["--by", "model"], {"big": 5, "small": 15}),
        (["--by", "model", "--allocate", "equal"], {"big": 10, "small": 10}),
        (["--by", "verdict"], {"flagged": 10, "passed": 10}),
        (["--by", "cause", "--allocate", "proportional"], {"FORBIDDEN_ACTION": 2, "no cause": 18}),
        (["--by", "Model,day", "--until", "2030-01-03"], {"big, 2030-01-01": 10, "small, 2030-01-02": 10}),
    ],
)
def test_strata_share_the_sample(options, sizes):
    assert Counter(each["sample"]["stratum"] for each in drawn("-n", "20", *options)) == sizes


def test_check_weighs_a_sample_back_to_production():
    assert cli("sample", "live.jsonl", "-n", "20", "--by", "verdict", "-o", "audit.jsonl").returncode == 0
    assert stat.S_IMODE(Path("audit.jsonl").stat().st_mode) == 0o600
    redacted = write("redacted.jsonl", cli("redact", "audit.jsonl").stdout)
    status, document = cli_json(redacted)
    [sample] = document["samples"]
    assert (status, document["totals"]["flagged"], sample["population"]) == (1, 10, 200)
    assert sample["flagged"]["rate"] == sample["checks"]["scope"]["rate"] == 0.1
    assert sample["labelled_bad"] is None
    assert (
        "Production rate, weighted from 20 of 200 runs\n  flagged     10.0%  95% inter" in cli("check", redacted).stdout
    )


def test_labels_show_what_the_checks_miss():
    runs = drawn("-n", "20", "--by", "verdict")
    labels = {each["id"]: "bad" if each["sample"]["stratum"] == "flagged" else "good" for each in runs}
    labels[next(id for id, label in labels.items() if label == "good")] = "bad"
    _, document = cli_json(write("audit.jsonl", json_lines(*runs)), "--labels", write("labels.json", labels))
    assert document["samples"][0]["labelled_bad"]["rate"] == (20 + 18) / 200


def test_a_sample_of_everything_is_exact():
    _, document = cli_json(write("all.jsonl", json_lines(*drawn("-n", "999"))))
    assert document["samples"][0]["flagged"] == {"rate": 0.1, "interval": [0.1, 0.1]}


def test_a_sample_that_lost_a_run_has_no_rate():
    log = write("part.jsonl", json_lines(*drawn("-n", "20")[1:]))
    assert cli_json(log)[1]["samples"][0]["flagged"] is None
    assert "No production rate: the sample has 20 runs, and 19 of it were graded" in cli("check", log).stdout


def test_two_samples_are_not_pooled():
    runs = drawn("-n", "5", "--until", "2030-01-02") + drawn("-n", "5", "--since", "2030-01-02")
    samples = cli_json(write("both.jsonl", json_lines(*runs)))[1]["samples"]
    assert [(each["population"], each["graded"]) for each in samples] == [(50, 5), (150, 5)]


@pytest.mark.parametrize(
    ("more", "options", "problem"),
    [
        ("{broken\n", [], "live.jsonl:201"),
        (json_lines(RUNS[0]), [], "two runs have the id `r0`"),
        (json_lines(clean_run(id="x")), ["--since", "2030-01-01"], "live.jsonl:201: this run has no time"),
        ("", ["--since", "01/02/2030"], "which is no time"),
        ("", ["--since", "2031-01-01"], "no runs to draw from"),
        ("", ["--since", "2030-01-02", "--until", "2030-01-01"], "the window is empty"),
        ("", ["--by", "verdikt"], "did you mean `verdict`?"),
        ("", ["--by", "day", "-n", "5"], "5 runs cannot cover 3 or more strata"),
    ],
)
def test_nothing_is_drawn_from_doubtful_input(more, options, problem):
    done = cli("sample", write("live.jsonl", json_lines(*RUNS) + more), "-o", "out.jsonl", *options)
    assert done.returncode == 2
    assert problem in done.stderr
    assert not Path("out.jsonl").exists()


def test_leaving_out_undated_runs_is_part_of_the_rule():
    runs = drawn("--since", "2030-01-01", "--skip-undated", log=write("l.jsonl", json_lines(*RUNS, clean_run())))
    assert runs[0]["sample"]["draw"]["population"] == 200
    assert "without those that have no time" in runs[0]["sample"]["draw"]["rule"]


def test_a_sample_is_not_sampled_again():
    assert "would lose its weight" in cli("sample", write("s.jsonl", json_lines(*drawn()))).stderr


@given(st.lists(st.integers(1, 300), min_size=1, max_size=8), st.integers(16, 400), st.booleans())
def test_every_stratum_is_drawn_from_and_the_sizes_add_up(populations, size, equally):
    sizes = allocate(dict(zip("abcdefgh", populations, strict=False)), size, equally).values()
    assert sum(sizes) == min(size, sum(populations))
    assert all(min(2, runs) <= each <= runs for each, runs in zip(sizes, populations, strict=True))


def test_every_run_is_as_likely_to_be_drawn():
    times = Counter()
    for seed in range(1000):
        drawing = Sampler(SamplingPlan(size=5, seed=seed), None)
        for number in range(20):
            drawing.add(Run(id=f"r{number}", events=[User("Hi.")]))
        times.update(run.id for run in drawing.sample())
    assert len(times) == 20
    assert 200 < min(times.values()) <= max(times.values()) < 300


def test_one_stratum_of_a_huge_population_gives_wilsons_interval():
    assert estimate([(Stratum(10**9, 80), 7)]).interval == pytest.approx(
        proportion_confint(7, 80, method="wilson"), rel=0.01
    )


# The runs, the rate and the number drawn of each stratum.
DESIGNS = {
    "at random": [(100_000, 0.1, 100)],
    "rare faults": [(100_000, 0.01, 100)],
    "half of all runs": [(200, 0.2, 100)],
    "passes and failures": [(95_000, 0.02, 50), (5_000, 0.9, 50)],
    "unequal models": [(80_000, 0.03, 30), (15_000, 0.2, 30), (5_000, 0.5, 30)],
    "a week": [(10_000, 0.05, 14)] * 7,
    "thirty days": [(1_000, 0.1, 5)] * 30,
}


def coverage(design, trials=2000):
    """How often the interval holds the true rate, over populations whose rates lie within half of the design's."""
    chance, held = random.Random(0), []
    for _ in range(trials):
        counts, faults = [], 0
        for population, rate, size in design:
            faulty = round(population * (rate + chance.uniform(-0.5, 0.5) * min(rate, 1 - rate)))
            faults += faulty
            counts.append(
                (Stratum(population, size), sum(run < faulty for run in chance.sample(range(population), size)))
            )
        low, high = estimate(counts).interval
        held.append(low <= faults / sum(population for population, _, _ in design) <= high)
    return fmean(held)


@pytest.mark.parametrize("design", DESIGNS)
def test_the_interval_holds_the_true_rate(design):
    assert coverage(DESIGNS[design]) >= 0.93
