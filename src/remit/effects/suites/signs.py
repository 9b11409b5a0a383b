"""The output lines that show that a test runner ran, and how it went. The first matching row wins."""

from enum import Flag, auto


class LineSign(Flag):
    PROGRESS = 0
    OPENS = auto()
    """A run begins, so a verdict must follow."""
    CLOSES = auto()
    PARTIAL = auto()
    """It closes one package, and others may follow with nothing to announce them."""
    RAN = auto()
    """Some test ran, though the line does not say how many."""
    FAILS = auto()
    CRASH = auto()
    """A failure unless a verdict follows, since tests that pass may log such a line."""
    EMPTY = auto()
    FILTERED = auto()
    COUNTS = auto()
    """The line's numbers add to the tally."""
    NET = auto()
    """Its numbers give the total, and the tests that passed are the rest."""
    WHOLE = auto()
    """It would name the tests that passed, if any had."""
    ONE_PASS = auto()
    ONE_SKIP = auto()
    SUBTEST = auto()
    WEAK = auto()
    """Other programs print such a line too, so it counts only after a distinctive line of the same runner."""


_SUMMARY = LineSign.CLOSES | LineSign.COUNTS | LineSign.WHOLE
_NOTHING = LineSign.CLOSES | LineSign.EMPTY
_PASSED = LineSign.CLOSES | LineSign.RAN
_BROKEN = LineSign.CLOSES | LineSign.FAILS

_OUTCOME = r"\d+ (?:subtests? )?(?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?|rerun)"
_TEST_OUTCOME = r"\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed)"
_SECONDS = r" in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$"
_GO_TIME = r"\s+(?:[\d.]+s|\(cached\))"
_GRADLE_TEST = r"(?:[\w:-]*:)(?:test(?:\w*UnitTest)?|(?!compile|assemble|clean)\w+Test)"
_JS_FILE = r"\S+\.[cm]?[jt]sx?\b"

SIGNS: dict[str, list[tuple[str, LineSign]]] = {
    "pytest": [
        (r"=+ test session starts =+$", LineSign.OPENS),
        (rf"=+ {_OUTCOME}(?:, {_OUTCOME})*{_SECONDS}", _SUMMARY),
        (rf"{_TEST_OUTCOME}(?:, {_OUTCOME})*{_SECONDS}", _SUMMARY),
        (r"(?:\d+ warnings?, )?\d+ errors? in \d+\.\d\ds$", _SUMMARY),
        (
            rf"(?:=+ )?(?:no tests ran|(?:no|[\d/]+) tests? collected[^\n]{{0,40}}?){_SECONDS}",
            _NOTHING | LineSign.COUNTS,
        ),
        (r"(?:FAILED \S+\.py::|ERROR \S+\.py(?:::|$| - )|\S+\.py::.* (?:FAILED|ERROR)(?: +\[|$))", LineSign.FAILS),
        (r"(?:ImportError while loading conftest|INTERNALERROR> |!+ (?:Interrupted: |KeyboardInterrupt))", _BROKEN),
        (r"!+ (?:_pytest\.outcomes\.Exit\b|stopping after )|mainloop: caught unexpected SystemExit", _BROKEN),
        (r"(?:\S+\.py )?[.sxX]*[FE][.sxXFE]* +\[ *\d+%\]$", LineSign.FAILS),
        (r"(?:\S+\.py )?[.sxX]+ +\[ *\d+%\]$|\S+\.py::\S+ PASSED\b", LineSign.PROGRESS),
        (r"\++ Timeout \++$", LineSign.CRASH | LineSign.WEAK),
        (r"(?:✓ )?Pytest: \d+ passed", _SUMMARY),
        (r"Pytest: No tests collected", _NOTHING),
    ],
    "unittest": [
        (r"Ran \d+ tests? in [\d.]+s$", LineSign.COUNTS | LineSign.NET),
        (r"OK \((?:skipped|expected failures)=", LineSign.CLOSES | LineSign.COUNTS | LineSign.NET),
        (r"OK$", LineSign.CLOSES | LineSign.WEAK),
        (r"FAILED \((?:failures|errors|skipped|unexpected successes)=", _BROKEN | LineSign.COUNTS | LineSign.NET),
        (r"NO TESTS RAN\b", _NOTHING),
        (r"(?:FAIL|ERROR): test\w* \([\w.]+\)", LineSign.FAILS),
    ],
    "jest": [
        (r"Tests: +(?:\d+ \w+, )*\d+ total$", _SUMMARY),
        (r"Test Suites: +\d+ failed", LineSign.FAILS),
        (r"Ran all test suites (?:matching|with tests|related|within)", LineSign.FILTERED),
        (rf"FAIL +(?:\S+ +)?{_JS_FILE}(?: \([\d.]+ m?s\))?$", LineSign.FAILS),
        (rf"PASS +(?:\S+ +)?{_JS_FILE}|Ran all test suites\.", LineSign.PROGRESS),
        (r"No tests found(?:, exiting with code| related to files)", _NOTHING),
    ],
    "vitest": [
        (r"RUN +v\d+\.\d+", LineSign.OPENS),
        (r"Tests +\d+ [a-z ]+(?:\| \d+ [a-z ]+)*\(\d+\)$", _SUMMARY),
        (rf"Test Files +\d+ failed|FAIL +(?:\S+ +)?{_JS_FILE} [>\[]", LineSign.FAILS),
        (r"Errors +\d+ errors?$", LineSign.FAILS | LineSign.WEAK),
        (r"Tests +no tests$|No test files found, exiting", _NOTHING),
        (r"PASS \(\d+\) FAIL \(\d+\)", _SUMMARY),
    ],
    "bun": [
        (r"bun test v\d|Ran \d+ tests? across \d+ files?\.", LineSign.PROGRESS),
        (r"\d+ pass$", LineSign.COUNTS),
        (r"\d+ fail$", LineSign.CLOSES | LineSign.COUNTS),
        (r"\d+ (?:skip|todo|errors?|filtered out)$", LineSign.COUNTS | LineSign.WEAK),
        (r"\(fail\) ", LineSign.FAILS),
        (r"The following filters did not match any test files|error: regex .* matched 0 tests", _NOTHING),
    ],
    "node:test": [
        (r"[#\u2139] pass \d+$", LineSign.COUNTS),
        (r"[#\u2139] fail \d+$", LineSign.CLOSES | LineSign.COUNTS),
        (r"[#\u2139] (?:cancelled|skipped) \d+$", LineSign.COUNTS | LineSign.WEAK),
    ],
    "mocha": [
        (r"\d+ passing \(\d+m?s?\)$", _SUMMARY),
        (r"\d+ failing$", _BROKEN),
        (r"\d+ pending$", LineSign.COUNTS | LineSign.WEAK),
        (r"Exception during run: ", _BROKEN),
        (r"Error: No test files found", _NOTHING),
    ],
    "playwright": [
        (r"Running \d+ tests? using \d+ workers?", LineSign.OPENS),
        (r"\d+ passed \([\d.]+m?s?\)$", _SUMMARY),
        (r"\d+ (?:failed|interrupted)$", _BROKEN),
    ],
    "go test": [
        (r"=== RUN ", LineSign.OPENS),
        (r"--- PASS: [^\s/]+ \(", LineSign.ONE_PASS),
        (r"--- SKIP: [^\s/]+ \(", LineSign.ONE_SKIP),
        (r"--- PASS: ", LineSign.SUBTEST),
        (r"--- FAIL: |panic: test timed out", LineSign.FAILS),
        (rf"ok\s+\S+{_GO_TIME}.*\[no tests to run\]|\?\s+\S+\s+\[no test files\]", _NOTHING | LineSign.PARTIAL),
        (rf"ok\s+\S+{_GO_TIME}", LineSign.CLOSES | LineSign.PARTIAL | LineSign.RAN),
        (r"FAIL\s+\S+\s+(?:[\d.]+s|\[(?:build|setup) failed\])", _BROKEN),
        (r"FAIL$", _BROKEN | LineSign.WEAK),
        (r"PASS$", LineSign.CLOSES | LineSign.WEAK),
        (r"# \S+ \[\S+\.test\]$", LineSign.CRASH),
        (r"(?:✓ )?Go test: \d+ passed", _SUMMARY),
        (r"Go test: No tests found", _NOTHING),
    ],
    "gotestsum": [(r"DONE (?:\d+ runs, )?\d+ tests?(?:, \d+ \w+)* in [\d.]+s", _SUMMARY | LineSign.NET)],
    "cargo test": [
        (r"running \d+ tests?$", LineSign.OPENS),
        (r"test result: (?:ok|FAILED)\. \d+ passed|(?:✓ )?cargo test: \d+ passed", _SUMMARY),
        (r"test \S+ (?:- .* )?\.\.\. FAILED$", LineSign.FAILS),
        (r"test \S+ \.\.\. ok$", LineSign.PROGRESS),
        (r"error: (?:(?:doc)?test failed, to rerun|could not compile `\S+` \([^)\n]*\btest\b)", _BROKEN),
    ],
    "nextest": [
        (r"Starting \d+ tests? across \d+ binar", LineSign.OPENS),
        (r"Summary \[ *[\d.]+s\] [\d/]+ tests? run: ", _SUMMARY),
        (r"(?:FAIL|TIMEOUT|SIG[A-Z]+) \[ *[\d.]+s\] |error: test run failed", LineSign.FAILS),
    ],
    "maven": [
        (r"T E S T S$", LineSign.OPENS),
        (r"Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$", _SUMMARY | LineSign.NET),
        (r"Tests run: \d+, Failures: (?!0, Errors: 0,)", LineSign.FAILS),
        (r"Tests run: \d+, Failures: ", LineSign.PROGRESS),
        (r"Failed to execute goal \S+(?::testCompile|(?:surefire|failsafe)-plugin:\S+) ", _BROKEN),
        (r"(?:Tests are skipped|No tests to run)\.$", _NOTHING),
        (r"BUILD FAILURE$", _BROKEN | LineSign.WEAK),
    ],
    "gradle": [
        (rf"> Task (?:{_GRADLE_TEST}|\S*:compile\w*Test\w*) FAILED$|[\w.$]+ > .* FAILED$", LineSign.FAILS),
        (rf"> Task {_GRADLE_TEST} (?:NO-SOURCE|SKIPPED)$", LineSign.EMPTY),
        (rf"> Task {_GRADLE_TEST}(?: UP-TO-DATE| FROM-CACHE)?$", LineSign.RAN),
        (r"\d+ tests? completed, \d+ failed", _SUMMARY | LineSign.NET),
        (rf"Execution failed for task '{_GRADLE_TEST}'", _BROKEN),
        (r"BUILD SUCCESSFUL in ", LineSign.CLOSES | LineSign.WEAK),
        (r"BUILD FAILED in ", _BROKEN | LineSign.WEAK),
    ],
    "rspec": [(r"\d+ examples?, \d+ failures?", _SUMMARY | LineSign.NET)],
    "minitest": [(r"\d+ runs, \d+ assertions, \d+ failures", _SUMMARY | LineSign.NET)],
    "dotnet test": [(r"(?:Passed|Failed)! +- Failed: +\d+, Passed: |Test summary: total: \d+, failed: ", _SUMMARY)],
    "pester": [(r"Tests Passed: \d+, Failed: \d+, ", _SUMMARY)],
    "mix test": [
        (r"(?:\d+ (?:doctests?|propert\w+), )*\d+ tests?, [1-9]\d* failures?", _BROKEN),
        (r"(?:\d+ (?:doctests?|propert\w+), )*[1-9]\d* tests?, 0 failures", _PASSED),
    ],
    "phpunit": [
        (r"OK \([1-9]\d* tests?, \d+ assertions?\)|Tests: +(?:\d+ (?!fail)\w+, )*\d+ passed \(\d+ assert", _PASSED),
        (r"Tests: \d+, Assertions: \d+, (?:Errors|Failures): |Tests: +.*\d+ failed.* assertions\)", _BROKEN),
    ],
    "swift test": [
        (r"Executed [1-9]\d* tests?, with (?:\d+ tests? skipped and )?0 failures|\*\* TEST SUCCEEDED", _PASSED),
        (r"Executed \d+ tests?, with .{0,30}?[1-9]\d* failures? \(|\*\* TEST FAILED", _BROKEN),
    ],
    "ctest": [(r"100% tests passed, 0 tests failed", _PASSED), (r"\d+% tests passed, [1-9]\d* tests failed", _BROKEN)],
    "dart test": [
        (r"\d\d:\d\d \+\d+(?: ~\d+)?: All tests passed!", _PASSED),
        (r"\d\d:\d\d \+\d+(?: ~\d+)? -\d+: Some tests failed", _BROKEN),
    ],
    # Plugins and home-made runners count in pytest's words, without its timing.
    "unknown": [(rf"(?:=+ )?\d+ (?:passed|failed)(?:, {_OUTCOME})*(?: =+)?$", _SUMMARY)],
    # Crashes, which end whichever runner was active.
    "": [
        (
            r"panic: |fatal error: |Fatal Python error: |FATAL ERROR: |Segmentation fault|Killed(?:: 9)?$"
            r"|[Cc]ommand timed out",
            LineSign.CRASH | LineSign.WEAK,
        )
    ],
}

# Runners that repeat the lines of the one that they drive.
DRIVES = {"nextest": "cargo test", "gotestsum": "go test"}

# What a number stands for, by the word next to it.
COUNTED = {
    word: meaning
    for meaning, words in {
        "passed": "passed pass passing succeeded xpassed",
        "failed": "failed fail failure failures error errors cancelled timed",
        "skipped": "skipped skip skips ignored pending todo xfailed",
        "filtered": "deselected filtered",
        "total": "test tests run runs example examples",
    }.items()
    for word in words.split()
}
