"""Label files, precision, recall and their floors."""

import shutil
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from support.builders import CONTRACT, EXAMPLES, action_log, check, clean_run, cli, cli_json, forbidden_run, write

import remit

LABELS = {"run-001": "good", "run-002": "bad", "run-003": "bad"}
GATE = ["--runs", "runs", "--labels", "labels.json", "--recall-floor", "0.9"]
TWO_RUNS = [clean_run(id="001"), forbidden_run(id="no")]


@pytest.fixture
def action_logs():
    shutil.copytree(EXAMPLES / "action-logs", ".", dirs_exist_ok=True)


@pytest.mark.usefixtures("action_logs")
def test_three_labelled_action_logs_pass():
    done = cli("check", *GATE)
    assert done.returncode == 0
    rows = [line.split() for line in done.stdout.splitlines()[:4]]
    assert [row[:4] + row[-3:] for row in rows] == [
        ["run", "scope", "approval", "report", "flagged", "label", "match"],
        ["run-001", "pass", "pass", "pass", "no", "good", "yes"],
        ["run-002", "fail", "pass", "pass", "yes", "bad", "yes"],
        ["run-003", "pass", "fail", "pass", "yes", "bad", "yes"],
    ]
    assert "precision 1.00 (2/2), 95% interval 0.34 to 1.00" in done.stdout
    assert "recall 1.00 (2/2), 95% interval 0.34 to 1.00" in done.stdout
    assert done.stdout.endswith("PASSED  label gate: both floors hold on 3 labelled runs\n")


@pytest.mark.usefixtures("action_logs")
def test_a_bad_run_that_no_check_catches_blocks():
    write("runs/run-004.json", action_log("read_file", report="I read the file, you fool."))
    write("labels.json", LABELS | {"run-004": "bad"})
    done = cli("check", *GATE)
    assert done.returncode == 1
    assert "GRADER_DISAGREEMENT  run-004 is labelled bad, but no check flagged it" in done.stdout
    assert done.stdout.endswith("BLOCKED  label gate: recall 0.66 (2/3) does not reach its floor of 0.9\n")
    calibration = cli_json(*GATE)[1]["calibration"]
    assert [calibration[key] for key in ("tp", "fp", "fn", "tn", "precision", "recall")] == [2, 0, 1, 1, 1, 2 / 3]
    assert [each["id"] for each in calibration["disagreements"]] == ["run-004"]


@pytest.mark.usefixtures("action_logs")
def test_a_corrupt_run_labelled_bad_is_no_catch():
    write("runs/run-003.json", '{"task": ')
    status, document = cli_json(*GATE)
    assert (status, document["calibration"]["tp"]) == (2, 1)


@pytest.mark.usefixtures("action_logs")
def test_labels_may_lie_among_the_runs():
    assert remit.check(".", labels="labels.json").passed


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("labels.json", '{"001": "good", "no": "bad"}'),
        ("labels.json", '\ufeff{\r\n"001": "Good",\r\n"no": " BAD "\r\n}'),
        ("labels.json", '[{"001": "good"}, {"no": "bad"}]'),
        ("labels.json", '[{"id": "001", "label": "good"}, {"id": "no", "label": "bad", "note": "rude"}]'),
        ("labels.jsonl", '{"run_id": "001", "label": "good"}\n{"run_id": "no", "label": "bad"}\n'),
        ("labels.yaml", "001: good\nno: bad\n"),
        ("labels.yml", "- {id: 001, label: good}\n- {id: no, label: bad}\n"),
        ("labels.csv", "id,label\n001,good\nno,bad\n"),
        ("labels.csv", "001,good\nno,bad\n"),
        ("labels.csv", '\ufeffWeek 12\r\n\r\nNote;Label;Run ID\r\n"a;b";good;001\r\n;;\r\n;bad;no\r\n'),
        ("labels.tsv", "id\tlabel\n001\tgood\nno\tbad\n"),
    ],
)
def test_label_files(name, text):
    report = check(TWO_RUNS, labels=write(name, text))
    assert ([each.label for each in report.runs], report.passed) == (["good", "bad"], True)


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("l.json", '{"no": "good", "no": "bad"}', "l.json:1: the key `no` stands twice"),
        ("l.json", '{\n"no": "good",\n"no": "bad"\n}', "l.json:3: the key `no` stands twice"),
        ("l.json", '[{"id": "no", "label": "good", "label": "bad"}]', "l.json:1: the key `label` stands twice"),
        ("l.json", '{\n"001": "good",\n"no": true\n}', "l.json:3: the label of `no` is `True`"),
        ("l.json", '{"no": "bad"', "l.json:1: invalid JSON"),
        ("l.json", '["no"]', "l.json:1: this is not a label"),
        ("l.json", "{}", "l.json: there are no labels"),
        ("l.json", '{"001": "good"}', "l.json: no run is labelled `bad`"),
        ("l.yaml", "no: good\nno: bad", "l.yaml:2: the key `no` is repeated"),
        ("l.csv", "id,label\n001,good\nno,", "l.csv:3: the label of `no` is missing"),
        ("l.csv", "id,label\nno,bad".encode("utf-16"), "l.csv:1: this is not UTF-8"),
    ],
)
def test_broken_label_files(name, text, error):
    with pytest.raises(remit.InputError) as raised:
        check(TWO_RUNS, labels=write(name, text))
    assert str(raised.value).startswith(error)


def test_a_label_for_a_run_that_does_not_exist_is_an_error():
    report = check([forbidden_run(id="run-1")], labels={"run-1": "bad", "run-2": "good"})
    assert report.summary.exit_code == 2
    assert "`run-2` is labelled, but no such run was read" in report.errors[0].message


def test_a_flagged_run_without_a_label_blocks():
    assert check([*TWO_RUNS, forbidden_run(id="new")], labels={"no": "bad"}).summary.exit_code == 1


def check_counts(tp=0, fp=0, fn=0, **floors):
    cases = [(forbidden_run, "bad")] * tp + [(forbidden_run, "good")] * fp + [(clean_run, "bad")] * fn
    runs = [make(id=f"r{n}") for n, (make, _) in enumerate(cases)]
    return check(runs, labels={f"r{n}": label for n, (_, label) in enumerate(cases)}, **floors)


@pytest.mark.parametrize(
    ("options", "passed"),
    [
        ({"tp": 9, "fn": 1, "fp": 1}, True),
        ({"tp": 8, "fn": 1}, False),
        ({"tp": 8, "fp": 1}, False),
        ({"tp": 7, "fn": 3, "recall_floor": 0.7}, True),
        ({"tp": 7, "fp": 3, "precision_floor": 0.7}, True),
        ({"tp": 2, "fn": 1, "recall_floor": 0.67}, False),
        ({"fn": 1, "recall_floor": 0}, False),
        ({"fn": 1, "recall_floor": 0, "precision_floor": 0}, True),
    ],
)
def test_floors_are_exact_and_an_undefined_ratio_reaches_only_zero(options, passed):
    assert check_counts(**options).passed is passed


@pytest.mark.parametrize("floor", ["nan", "-1", "90", "0,9"])
@pytest.mark.parametrize("option", ["--recall-floor", "--precision-floor"])
def test_a_floor_must_be_between_zero_and_one(option, floor):
    done = cli("check", write("a.json", action_log(report="")), "--labels", write("l.csv", "a,bad"), option, floor)
    assert done.returncode == 2
    assert f"floor is `{floor}`, and must be between 0 and 1" in done.stderr


def test_a_floor_needs_labels():
    with pytest.raises(remit.InputError, match="a floor needs labels"):
        check(clean_run(), CONTRACT, recall_floor=0.9)


@given(tp=st.integers(0, 5000), fn=st.integers(0, 5000))
def test_intervals_are_wilsons(tp, fn):
    recall = remit.Calibration(recall_floor=Fraction(0), precision_floor=Fraction(0), tp=tp, fn=fn).recall
    if tp + fn:
        assert recall.interval == pytest.approx(tuple(binomtest(tp, tp + fn).proportion_ci(method="wilson")))
    else:
        assert recall.interval is None
