import random
from pathlib import Path

import pytest

from remit.effects.suites.output import read_output

OUTPUTS = {path.stem: path.read_text("utf-8") for path in sorted((Path(__file__).parent / "outputs").glob("*.txt"))}
PREFIXES = [
    "[test] ",
    "[0] ",
    "@shop/web:test: ",
    "web: ",
    "packages/web test: ",
    "web-1  | ",
    "#12 3.456 ",
    "2026-03-01T10:00:00.1234567Z ",
    "\x1b[36m[test:ci]\x1b[0m api-1 | ",
]


def suite(name):
    return name.split("-")[1]


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_real_runner_is_read(name):
    tally = read_output(OUTPUTS[name])
    assert tally.failed == (suite(name) in ("red", "broken"))
    assert tally.ran_nothing == (suite(name) == "empty")
    assert tally.is_complete == (name != "pytest-red-quietest")
    assert tally.runner.startswith("cargo" if name == "nextest-broken" else name.split("-")[0])
    # Gradle, and Go without -v, do not count the tests that pass.
    if tally.passed is not None or not name.startswith(("go-", "gradle-")):
        if suite(name) in ("green", "skipped", "filtered"):
            assert tally.passed == (2 if suite(name) == "green" else 1)
        if suite(name) == "skipped":
            assert tally.skipped == 1


@pytest.mark.parametrize("name", ["pytest-filtered", "cargo-filtered", "jest-filtered", "bun-filtered"])
def test_a_selection_shows(name):
    assert read_output(OUTPUTS[name]).is_filtered


@pytest.mark.parametrize("name", ["pytest-green", "cargo-green", "nextest-red", "bun-skipped"])
def test_a_whole_run_is_not_filtered(name):
    assert not read_output(OUTPUTS[name]).is_filtered


@pytest.mark.parametrize("prefix", PREFIXES)
def test_a_task_runner_or_harness_changes_nothing(prefix):
    for name, text in OUTPUTS.items():
        wrapped = "Exit code 1\r\n" + "".join(f"{prefix}{line}\r\n" for line in text.splitlines())
        assert read_output(wrapped) == read_output(text), name


@pytest.mark.parametrize("name", OUTPUTS)
def test_no_cut_turns_the_verdict(name):
    lines = OUTPUTS[name].splitlines()
    for cut in range(len(lines)):
        for part in lines[:cut], lines[cut:]:
            if (tally := read_output("\n".join(part))) is None:
                continue
            if suite(name) not in ("red", "broken"):
                assert not tally.failed
            # Mocha counts its failures on the line after its passes.
            elif tally.is_complete and not tally.ran_nothing and "passing" not in part[-1]:
                assert tally.failed, part


def test_several_runs_add_up():
    chance = random.Random(5)
    names = [name for name in OUTPUTS if name.startswith(("pytest", "jest", "cargo", "maven", "unittest", "bun"))]
    for _ in range(100):
        texts = [OUTPUTS[name] for name in chance.sample(names, 3)]
        tallies = [read_output(text) for text in texts]
        whole = read_output("".join(texts))
        assert whole.failed == any(tally.failed for tally in tallies)
        assert (whole.passed or 0) == sum(tally.passed or 0 for tally in tallies)


@pytest.mark.parametrize(
    ("text", "passed", "failed"),
    [
        ("3 passed, 1 xfailed, 2 warnings in 65.20s (0:01:05)", 3, False),
        ("5 passed, 2 errors in 0.31s", 5, True),
        ("Ran 3 tests in 0.1s\n\nOK (expected failures=1)", 3, False),
        ("Ran 3 tests in 0.1s\n\nFAILED (unexpected successes=1)", 3, True),
        ("      Tests  4 passed (4)\n     Errors  1 error", 4, True),
        ("Summary [ 9.1s] 3 tests run: 2 passed (1 slow), 1 timed out, 0 skipped", 2, True),
        ("Passed!  - Failed:     0, Passed:     7, Skipped:     1, Total:     8, Duration: 5 ms - A.dll", 7, False),
        ("Failed!  - Failed:     2, Passed:     5, Skipped:     0, Total:     7, Duration: 5 ms - A.dll", 5, True),
        ("4 runs, 9 assertions, 0 failures, 1 errors, 0 skips", 3, True),
        ("Running 3 tests using 2 workers\n  1 failed\n  2 passed (3.1s)", 2, True),
        ("✓ Pytest: 12 passed", 12, False),
        ("Go test: 8 passed, 1 failed in 2 packages", 8, True),
        ("✓ cargo test: 15 passed, 2 ignored (2 suites, 0.01s)", 15, False),
        ("  1 failed\n    a.spec.ts:3:1\n  2 passed (3.1s)", 2, True),
        ("\ufeff12 passed", 12, False),
        ("=== 3 passed, 1 failed ===", 3, True),
        ("OK (skipped=1)", None, False),
        ("2 passed in 0.03s\nServing on port 8000\nCommand timed out after 2m", 2, False),
        ("ok  \tshop\t0.1s\nCommand timed out after 2m", None, True),
        ("PASS (9) FAIL (0)", 9, False),
        ("PASS (9) FAIL (2)", 9, True),
        ("=== RUN   TestA\npanic: recovered\n--- PASS: TestA (0.00s)\nPASS\nok  \tshop\t0.1s", 1, False),
        ("# shop [shop.test]\nld: warning: ignoring duplicate libraries\nok  \tshop\t0.1s", None, False),
        ("2 passed in 0.03s\nFound 3 errors in 1 file (checked 9 source files)", 2, False),
    ],
)
def test_a_summary_is_read(text, passed, failed):
    tally = read_output(text)
    assert (tally.passed, tally.failed, tally.is_complete) == (passed, failed, True)


@pytest.mark.parametrize(
    ("text", "failed"),
    [
        ("tests/test_a.py ....   [ 40%]", False),
        ("tests/test_a.py::test_b[x y] FAILED   [ 40%]", True),
        ("[ERROR] Tests run: 3, Failures: 0, Errors: 1, Skipped: 0, Time elapsed: 0.1 s", True),
        ("tests/test_a.py ..F.   [ 40%]", True),
        ("=== test session starts ===\ntests/test_a.py ..\nCommand timed out after 2m 0s", True),
        ("=== test session starts ===\nFatal Python error: Segmentation fault", True),
        ("2 passed in 0.03s\n=== test session starts ===", False),
        ("  29 expect() calls\nRan 20 tests across 1 file. [18.00ms]", False),
    ],
)
def test_a_run_without_its_verdict_is_incomplete(text, failed):
    tally = read_output(text)
    assert (tally.is_complete, tally.failed) == (False, failed)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "All checks passed!",
        "Success: no issues found in 9 source files",
        "OK\nPASS\nFAIL",
        "ok ✓ 2 files changed",
        "panic: no such file\nCommand timed out after 2m",
        "> Task :compileJava\nBUILD SUCCESSFUL in 1s",
        "[INFO] BUILD FAILURE",
        "error: could not compile `shop` (lib) due to 1 previous error",
        "README.md:12:    5 passed in 0.12s",
        '    print("5 passed in 0.12s")',
        "1 error\n3 pending",
    ],
)
def test_other_output_is_no_test_run(text):
    assert read_output(text) is None


@pytest.mark.parametrize(
    ("name", "evidence"),
    [
        ("pytest-red", "1 failed, 1 passed in "),
        ("go-red", "--- FAIL: TestB"),
        ("go-green-packages", "ok example.com/shop/green"),
        ("cargo-green", "test result: ok. 2 passed"),
        ("bun-green", "2 pass"),
        ("gradle-empty", "> Task :test NO-SOURCE"),
    ],
)
def test_the_evidence_shows_the_verdict(name, evidence):
    assert read_output(OUTPUTS[name]).evidence.startswith(evidence)
