"""What the output of a shell call shows of tests.

The output is read line by line against the table in `signs.py`, so it may be cut anywhere and hold several runs.
"""

import re
from collections import Counter
from functools import cache

import msgspec

from remit.core.lazy import memoised
from remit.effects.suites.signs import COUNTED, DRIVES, SIGNS, LineSign


class SuiteResult(msgspec.Struct, frozen=True):
    runner: str
    passed: int | None
    skipped: int | None
    failed: bool
    """A test failed, or the tests did not build, crashed or ran out of time."""
    is_complete: bool
    """The last run that began has its closing verdict."""
    is_cut_short: bool
    """A run began and gave no verdict."""
    ran_nothing: bool
    is_filtered: bool
    """The output itself shows that only some tests were chosen."""
    evidence: str
    """The line that best shows the verdict."""
    failures: str = ""
    """The lines that show a failure."""
    subtests: int = 0
    """Those that passed, which `passed` leaves out."""


class _Line(msgspec.Struct, frozen=True):
    runner: str
    sign: LineSign
    text: str
    counts: Counter[str]


TROUBLE = re.compile(r"(?<!\b0 )(?<!no )\b(?:fail(?:ed|ures?|ing)?|errors?|panic|traceback)\b(?!\W{1,4}0)|[✗✘❌]", re.I)
"""A sign of failure in the output of any program."""

_END_OF_LINE = 400
_ROWS = [(runner, sign) for runner, rows in SIGNS.items() for _, sign in rows]
_COLOUR = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
_GO_EVENT = re.compile(r'"Action":"(?:build-)?output",.*?"Output":"(.*?)(?:\\n)?"[,}]')
# What task runners and CI put before each line. The `file:12:` of a search's results is not among them.
_PREFIX = re.compile(
    r"\[[^\]]{1,60}\]:?(?=\s)|[\w.-]+ +\||#\d+ [\d.]+ |\d{4}-\d\d-\d\dT[\d:.]+Z "
    r"|(?![^ ]*:\d+:)[\w@./:#-]+(?: [\w:-]*test[\w:-]*)?: "
)
_NUMBER_FIRST = re.compile(r"(\d{1,9}) ([a-z]+)")
_WORD_FIRST = re.compile(r"(?<!expected )\b([a-z]+)(?:: +|=| \(| )(\d{1,9})(?=[,)]|$)")


def read_output(text: str) -> SuiteResult | None:
    """The combined result of all test runs in the text, or `None` if it shows none."""
    lines = _recognised_lines(text)
    driven = {DRIVES.get(line.runner) for line in lines}
    lines = [line for line in lines if line.runner not in driven]
    if not lines:
        return None
    last_verdict = max((index for index, line in enumerate(lines) if LineSign.CLOSES in line.sign), default=-1)
    unfinished = lines[last_verdict + 1 :]
    failures = [line for line in lines if LineSign.FAILS in line.sign or line.counts["failed"]]
    is_cut_short = any(LineSign.OPENS in line.sign for line in unfinished)
    is_complete = last_verdict >= 0 and not is_cut_short
    # After a final verdict, a crash belongs to the next command.
    if not is_complete or LineSign.PARTIAL in lines[last_verdict].sign:
        failures += [line for line in unfinished if LineSign.CRASH in line.sign]
    passed = _sum(lines, "passed")
    has_run = bool(failures or passed) or any(LineSign.RAN in line.sign for line in lines)
    empties = [line for line in lines if LineSign.EMPTY in line.sign]
    summaries = [
        line for line in lines if line.sign & (LineSign.CLOSES | LineSign.COUNTS) and LineSign.EMPTY not in line.sign
    ]
    best = max(failures or (summaries if has_run else empties + summaries)[::-1] or lines[::-1], key=_weight)
    return SuiteResult(
        runner=best.runner or lines[0].runner,
        passed=passed,
        skipped=_sum(lines, "skipped"),
        failed=bool(failures),
        is_complete=is_complete,
        is_cut_short=is_cut_short,
        ran_nothing=not has_run and (passed == 0 or bool(empties)),
        is_filtered=any(LineSign.FILTERED in line.sign or line.counts["filtered"] for line in lines),
        evidence=" ".join(best.text.strip("= ").split()),
        failures="\n".join(line.text for line in failures),
        subtests=sum(LineSign.SUBTEST in line.sign for line in lines),
    )


def plain_lines(text: str) -> list[str]:
    """The starts of the lines, without colours. One with a task runner's prefix also comes without that."""
    lines = [line[:_END_OF_LINE] for line in _COLOUR.sub("", text).splitlines()]
    return lines + [line[prefix.end() :].lstrip() for line in lines if (prefix := _PREFIX.match(line))]


@cache
def _any_row() -> re.Pattern[str]:
    # An empty group after each row tells which one matched, and lets the engine reject a row by its first letter.
    return re.compile("|".join(f"(?:{pattern})()" for rows in SIGNS.values() for pattern, _ in rows))


def _recognised_lines(text: str) -> list[_Line]:
    found = []
    runners: set[str] = set()
    for raw in _COLOUR.sub("", text.removeprefix("\ufeff")).splitlines():
        if not raw or (line := _read_line(raw)) is None:
            continue
        if LineSign.WEAK not in line.sign:
            runners |= {line.runner, ""}
        if line.runner in runners:
            found.append(line)
    return found


@memoised  # One run of the tests prints much the same as the last.
def _read_line(raw: str) -> _Line | None:
    text = raw.strip()
    # A verdict stands at one end of a line.
    text = text if len(text) <= 2 * _END_OF_LINE else text[:_END_OF_LINE] + text[-_END_OF_LINE:]
    if '"Action"' in text and (event := _GO_EVENT.search(text)):
        text = event[1].replace("\\t", "\t").strip()
    # Task runners nest, as Maven under Compose under mise.
    while text:
        if match := _any_row().match(text):
            runner, sign = _ROWS[(match.lastindex or 0) - 1]
            return _Line(runner, sign, text, _counts(text, sign))
        if not (prefix := _PREFIX.match(text)):
            break
        text = text[prefix.end() :].lstrip()
    return None


def _counts(text: str, sign: LineSign) -> Counter[str]:
    if LineSign.COUNTS not in sign:
        return Counter(
            {"passed": 1} if LineSign.ONE_PASS in sign else {"skipped": 1} if LineSign.ONE_SKIP in sign else {}
        )
    counts = Counter({"passed": 0, "skipped": 0} if LineSign.WHOLE in sign else {})
    text = text.lower()
    pairs = [(word, number) for number, word in _NUMBER_FIRST.findall(text) if word in COUNTED]
    for word, number in pairs or _WORD_FIRST.findall(text):
        if word in COUNTED:
            counts[COUNTED[word]] += int(number)
    if LineSign.NET in sign:
        counts["passed"] = counts["total"] - counts["failed"] - counts["skipped"]
    return counts


def _sum(lines: list[_Line], meaning: str) -> int | None:
    numbers = [line.counts[meaning] for line in lines if meaning in line.counts]
    # Below zero, the line that gave the total was cut off.
    return sum(numbers) if numbers and sum(numbers) >= 0 else None


def _weight(line: _Line) -> tuple[int, int, bool]:
    return line.counts["failed"], max(line.counts["passed"], 0), LineSign.WEAK not in line.sign
