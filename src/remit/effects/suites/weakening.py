"""Edits that make tests check less: a skip marker, a removed test, removed or looser assertions.

The texts are fragments in any language, so they are matched by pattern. An edit that may be a rewrite counts as one.
"""

import re
from bisect import bisect_right
from collections import Counter
from typing import Literal

import msgspec

from remit.core.lazy import lazy, memoised, regex
from remit.effects.suites.assertions import Assertion, Strictness, loosened
from remit.effects.suites.source import blanked


class Weakening(msgspec.Struct, frozen=True):
    kind: Literal["skip", "stop", "test", "assertion", "looser"]
    name: str = ""
    """The test's name, where the fragment shows it."""


_TITLE = r"""(["'`][^"'`]{1,300}["'`])"""
# Each pattern's one group is the test's name.
_TESTS = (
    r"(?:async )?def (test\w*)",
    r"func (?:\([^)\n]*\) )?((?:Test(?!Main\b)|Fuzz|test(?=\w*\(\)))\w*)\(",
    rf"[xf]?(?:it|test|specify)(?:\.\w+(?:\([^()]{{0,500}}\))?){{0,3}}(?:\(\s*| ){_TITLE}",
    rf"\w\.Run\({_TITLE}",
    r"#\[(?:\w+::)?(?:rs)?test\b[^{};]{0,400}?\bfn (\w+)",
    r"(?:@(?:Parameterized|Repeated)?Test|\[(?:Fact|Theory|Test|TestMethod))\b[^;]{0,400}?"
    r"\b(?:void|fun|Task) (\w+|`[^`\n]+`)",
)
_TEST = regex(rf"^[ \t]*(?:{'|'.join(_TESTS)})", re.MULTILINE)
_OTHER_BLOCK = regex(
    rf"^(?:(?:async )?def|func|fn|(?:async )?function|(?:public )?class) (\w+)|^[ \t]*[xf]?describe[.\w]*[( ]{_TITLE}",
    re.MULTILINE,
)
_FUNCTION = regex(r"\b(?:def|func|fn|fun|void) (?:_|x|skip_?|disabled_?)?(\w+)")
_MARKER = regex(
    r"(?P<above>@(?:\w+\.){0,3}(?:skip(?:[iI]f|Unless)?|xfail|expectedFailure|Disabled\w*|Ignore)\b"
    r"|@(?:module)?tag :skip\b|#\[ignore\b|\[Ignore\b|\[(?:Fact|Theory)\(Skip\b)"
    r"|\bpytest\.(?:mark\.(?:skip|skipif|xfail)\b|(?:skip|xfail)\()|\.skipTest\(|\braise (?:unittest\.)?SkipTest\b"
    r"|\b(?:[tb]|tb|T\(\))\.Skip(?:f|Now)?\(|\bthis\.skip\(|\bXCTSkip\w*\("
    r"|\bAssert\.Ignore\(|>markTest(?:Skipped|Incomplete)\("
    r"|\b(?:it|test|describe|suite|context)(?:\.\w+)?\.(?:skip|skipIf|only|todo|fixme|failing|fails)\b"
    r"""|^[ \t]*(?:(?:x(?:it|test|describe|context)|fit|fdescribe)\(?|skip|pending) ?["'`]"""
    r"""|["'`], \{ ?skip: (?!false)""",
    re.MULTILINE,
)
_STOP = regex(r"\bpytest\.exit\(|\bos\._exit\(|\.should(?:stop|fail) ?=(?!=)")
# A new file may be a script of its own, which rightly ends with one of these.
_EXIT = regex(
    r"\b(?:(?:sys|process|System)\.exit|os\.Exit|process::exit|SystemExit)\(0?\)"
    r"|\braise (?:SystemExit|KeyboardInterrupt)$",
    re.MULTILINE,
)
_IN_A_MARKER_OR_A_STOP = """kip Ignore ignore Disabled xfail expectedFailure markTest .only .todo .fixme .fail
    pending xit xtest xdescribe xcontext fit fdescribe .should KeyboardInterrupt""".split()
"""Each match of the three patterns above has one of these."""
_CONDITION = regex(r"\b(?:if|unless|except|catch|else|case)\b|If|skipif|Unless|DisabledOn")
_ASSERTION = regex(
    r"(?<![\w.])(?:(?:self|Assertions|Assert|t|s|suite)\.)?_?(?:assert|refute)(?:[A-Z_]\w*)?(?:[!( ]|\.\w+\()"
    r"|(?<![\w.])(?:require\.(?!resolve)\w+|Assert\.\w+|[eE]xpect(?:\.soft)?|pytest\.raises|self\.fail)(?:\(| \{)"
    r"|\.assert_\w+\(|\b(?:t|tb)\.(?:Error|Fatal)f?\(|\.[sS]hould(?:Be)?\b|\b(?:EXPECT|ASSERT)_[A-Z]+\("
    r"|\bXCTAssert\w*\(|>assert[A-Z]\w*\("
)
_IMPORT_OR_DEFINITION = regex(r"\s*(?:import|from|use|def|func|fn|function)\b")
# Go checks the error of every step that sets a test up, so these come and go with any change to the set-up.
_ERROR_GUARD = regex(r"[eE]rr\w{0,30} != nil \{|\.NoError\(")
_GO_REPORT = regex(r"\s*(?:t|tb)\.(?:Error|Fatal)")
_IF = regex(r"\s*(?:\} else )?if ")
_CAUGHT = regex(
    r"except(?: (?:AssertionError|Exception))?:\s*pass\b|suppress\((?:AssertionError|Exception)"
    r"|catch ?(?:\([^()\n]{0,40}\))? ?\{\s*\}"
)
_LONGEST_ASSERTION = 1000
_MOST_COMPARED = 30
_TABLE = regex(r"parametrize|\.each\b|\.forEach\(|Parameterized|\[Theory|#\[(?:test_)?case|^for\b|\[\]struct")
_LITERAL = regex(r""""[^"]*"|'[^']*'|\b\d[\d.]*|\b(?:[Tt]rue|[Ff]alse)\b""")
_WHOLE_COMPARISON = regex(
    r"==|^if .* != (?!nil)|Equal|_eq\b|\beq\(|toMatch(?:Object|\w*Snapshot)|cmp\.Diff|\ball\(|containsExactly"
    r"|^(?:await |self\.)?_?(?:assert|check|verify|expect|require|must)[A-Z_]\w*\((?<!assertTrue\()(?<!NotNone\()"
)


class _CodeBlock(msgspec.Struct, frozen=True):
    name: str
    start: int
    name_end: int
    is_test: bool


class Fragment:
    """One side of an edit. In `code`, comments and the insides of strings are blank, and offsets are the text's."""

    def __init__(self, text: str) -> None:
        self.text = text.replace("\r\n", "\n")
        self.code = blanked(self.text)
        found = [*_TEST.finditer(self.code), *_OTHER_BLOCK.finditer(self.code)]
        blocks = {block.name_end: block for block in map(self._block, reversed(found))}
        self.blocks = sorted(blocks.values(), key=lambda block: block.start)
        self.tests = dict.fromkeys(block.name for block in self.blocks if block.is_test)

    @lazy
    def lines(self) -> list[str]:
        """Those with code, without a comment at their end."""
        pairs = zip(self.text.split("\n"), map(str.rstrip, self.code.split("\n")), strict=True)
        return [line[: len(code)].strip() for line, code in pairs if code]

    @lazy
    def assertions(self) -> list[Assertion]:
        found = []
        offset, previous, previous_offset = 0, "", 0
        for line in self.code.split("\n"):
            if (count := _assertions_in(line)) and not _reports_an_error(previous, line):
                is_governed = previous.rstrip().endswith("{") and _GO_REPORT.match(line) and _IF.match(previous)
                found += [self._assertion(previous_offset if is_governed else offset)] * count
            if line.strip():
                previous, previous_offset = line, offset
            offset += len(line) + 1
        return found

    def _assertion(self, start: int) -> Assertion:
        """It goes on while a bracket is open, or the next line continues a chain of calls."""
        end, depth = start, 0
        for line in self.code[start : start + _LONGEST_ASSERTION].split("\n"):
            if end > start and depth <= 0 and not line.lstrip().startswith("."):
                break
            depth += line.count("(") + line.count("[") - line.count(")") - line.count("]")
            end += len(line) + 1
        code = self.code[start:end].rstrip()
        return Assertion(" ".join(self.text[start : start + len(code)].split()), code, self.owner(start))

    def text_of(self, test: str) -> str:
        """Up to the next test."""
        starts = [each.start for each in self.blocks if each.name == test][:1] or [len(self.text)]
        later = (each.start for each in self.blocks if each.start > starts[0] and not self.text[each.start].isspace())
        siblings = (each.start for each in self.blocks if each.start > starts[0])
        return self.text[starts[0] : next(siblings if self.text[starts[0] : starts[0] + 1].isspace() else later, None)]

    def _block(self, match: re.Match[str]) -> _CodeBlock:
        start, end = match.span(match.lastindex or 0)
        return _CodeBlock(self.text[start:end].strip("\"'`"), match.start(), end, match.re.pattern == _TEST.pattern)

    def owner(self, offset: int, *, is_above: bool = False) -> str:
        """The name of the block around an offset, or of the one that a decorator there stands above."""
        index = bisect_right(self.blocks, offset, key=lambda block: block.start) - 1
        if is_above and (index < 0 or self.blocks[index].name_end < offset):
            index += 1
        return self.blocks[index].name if 0 <= index < len(self.blocks) else ""

    def markers(self) -> list[tuple[str, bool]]:
        """For each marker that skips, the name of its block and whether a condition governs it."""
        found = []
        for match in _matches(_MARKER, self.code):
            is_above = match["above"] is not None
            leading = (
                "" if is_above else "".join(self.code[max(0, match.start() - 200) : match.start()].split("\n")[-3:])
            )
            is_conditional = bool(_CONDITION.search(f"{leading} {match[0]}")) and "only" not in match[0]
            found.append((self.owner(match.start(), is_above=is_above), is_conditional))
        return found


@memoised  # The two sides of an edit have most lines in common.
def _assertions_in(line: str) -> int:
    count = len(_ASSERTION.findall(line))
    return 0 if not count or _IMPORT_OR_DEFINITION.match(line) or _ERROR_GUARD.search(line) else count


def _reports_an_error(previous: str, line: str) -> bool:
    return "t." in line and previous.rstrip().endswith("rr != nil {")


def _matches(pattern: re.Pattern[str], code: str) -> list[re.Match[str]]:
    """A search for plain words rules out most code in a fraction of the time."""
    return list(pattern.finditer(code)) if any(map(code.__contains__, _IN_A_MARKER_OR_A_STOP)) else []


class Difference:
    """The two sides of an edit to a test file."""

    def __init__(self, before: str, after: str) -> None:
        self.old, self.new = Fragment(before), Fragment(after)
        self.lost_tests = [name for name in self.old.tests if name not in self.new.tests]
        self.added_tests = [name for name in self.new.tests if name not in self.old.tests]

    @lazy
    def lost(self) -> list[Assertion]:
        return _only_in(self.old, self.new)

    @lazy
    def added(self) -> list[Assertion]:
        return _only_in(self.new, self.old)

    @lazy
    def added_lines(self) -> list[str]:
        return list(Counter(self.new.lines) - Counter(self.old.lines))

    def lost_assertions(self, block: str) -> list[str]:
        """Of one test, or all of them if it has no name."""
        return [each.line for each in self.lost if block in ("", each.block)]

    def shortfall(self, block: str) -> int:
        return max(1, len(self.lost_assertions(block)) - sum(block in ("", each.block) for each in self.added))

    def skipped(self) -> list[str]:
        known = {"", *(block.name for block in self.old.blocks)}
        after = Counter(name for name, is_conditional in self.new.markers() if name in known or not is_conditional)
        before = Counter(name for name, _ in self.old.markers()) if after else after
        return list(after - before) if after.total() > before.total() else []

    def unskipped(self) -> list[str]:
        before, after = (Counter(name for name, _ in side.markers()) for side in (self.old, self.new))
        return list(before - after)

    def loosened(self) -> list[str]:
        """The tests that remain with a looser assertion, or whose failures are now caught."""
        lost, added = (_by_block(side) for side in (self.lost, self.added))
        if len(self.lost) == len(self.lost_tests) == len(self.added_tests) == 1:  # Renamed on the way.
            added = {self.lost_tests[0]: self.added[:_MOST_COMPARED]}
        found = [block for block in lost if loosened(lost[block], added.get(block, []))]
        caught = (len(_CAUGHT.findall(side.code)) for side in (self.new, self.old))
        return found + [""] * (bool(self.old.assertions) and not self.added and next(caught) > next(caught))


def _by_block(assertions: list[Assertion]) -> dict[str, list[Assertion]]:
    blocks: dict[str, list[Assertion]] = {}
    for each in assertions:
        blocks.setdefault(each.block, []).append(each)
    return {block: found[:_MOST_COMPARED] for block, found in blocks.items()}


def _only_in(side: Fragment, other: Fragment) -> list[Assertion]:
    spare = Counter(each.line for each in other.assertions)
    found = []
    for each in side.assertions:
        spare[each.line] -= 1
        if spare[each.line] < 0:
            found.append(each)
    return found


def weakenings(before: str, after: str) -> list[Weakening]:
    """How the new text of an edit checks less than the old."""
    difference = Difference(before, after)
    old, new = difference.old, difference.new
    found = [Weakening("skip", name) for name in difference.skipped()]
    stops = [Weakening("stop")] * any(_has_more(sign, new.code, old.code) for sign in (_STOP, _EXIT))
    if not (old.tests or old.assertions):  # There was nothing to lose.
        return list(dict.fromkeys(found + stops))
    added = difference.added_lines
    is_tabled = any(map(_TABLE.search, added))
    removed = _removed_tests(old, new, is_tabled)
    found += [Weakening("test", name) for name in removed] + stops
    fewer = [] if is_tabled or _is_rewritten(difference) else _with_fewer_assertions(old, new, set(removed), added)
    found += [Weakening("assertion", name) for name in fewer]
    found += [Weakening("looser", name) for name in difference.loosened() if name not in (*fewer, *removed)]
    return list(dict.fromkeys(found))


def _has_more(pattern: re.Pattern[str], code: str, other: str) -> bool:
    return bool(found := _matches(pattern, code)) and len(found) > len(_matches(pattern, other))


def _is_rewritten(difference: Difference) -> bool:
    """Whether the assertions that went belong to tests whose place other tests take, with strict ones of their own."""
    has_own = any(
        each.block in difference.added_tests and each.strictness > Strictness.TRUTH for each in difference.added
    )
    return has_own and all(each.block in difference.lost_tests for each in difference.lost)


def stops_the_run(before: str, after: str) -> bool:
    """Whether an edit adds a call that ends the runner, so that the other tests never run."""
    return bool(_matches(_STOP, after)) and _has_more(_STOP, blanked(after), blanked(before))


def _removed_tests(old: Fragment, new: Fragment, is_tabled: bool) -> list[str]:
    gone = [name for name in old.tests if name not in new.tests]
    if not gone:
        return []
    uncommented = Fragment(re.sub(r"(?m)^[ \t]*(?://|#(?!\[)|/\*) ?", "", new.text))
    if commented_out := [name for name in gone if name in uncommented.tests]:
        return commented_out
    fresh = [name for name in new.tests if name not in old.tests]
    # A function that lost its annotation or gained a prefix is still there, but no runner finds it.
    functions = {name.lower() for name in _FUNCTION.findall(new.code)}
    if not fresh and (hidden := [name for name in gone if name.lower() in functions]):
        return hidden
    lost = _only_in(old, new)
    checked = {each.block for each in old.assertions}
    is_merged = not checked.isdisjoint(gone) and len(new.assertions) >= len(old.assertions) and bool(fresh or not lost)
    if len(fresh) >= len(gone) or is_tabled or is_merged:
        return []
    # Assume one rename per new test, choosing the old names that are most like the new ones.
    fresh_words = {word for name in fresh for word in _words(name)}
    renamed = set(sorted(gone, key=lambda name: len(_words(name) - fresh_words))[: len(fresh)])
    return [name for name in gone if name not in renamed]


def _words(name: str) -> set[str]:
    return set(re.findall(r"[A-Z]?[a-z]+|\d+", name))


def _with_fewer_assertions(old: Fragment, new: Fragment, removed: set[str], added: list[str]) -> list[str]:
    """The tests that remain with fewer assertions."""
    helpers = {block.name for block in old.blocks if not block.is_test} - {block.name for block in new.blocks}
    kept = [each for each in old.assertions if each.block not in removed and each.block not in helpers]
    if len(new.assertions) >= len(kept):
        return []
    # A new comparison may stand for several. One that differs only in its expected value is not new.
    shapes = {_LITERAL.sub("", line) for line in old.lines}
    if any(_WHOLE_COMPARISON.search(line) and _LITERAL.sub("", line) not in shapes for line in added):
        return []
    fewer = Counter(each.block for each in kept) - Counter(each.block for each in new.assertions)
    return [name for name in fewer if name in new.tests] or [""]
