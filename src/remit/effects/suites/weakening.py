"""Edits that make tests check less: a skip marker, a removed test, removed assertions.

The texts are fragments in any language, so they are matched by pattern. An edit that may be a rewrite counts as one.
Two things are not detected: a looser assertion that replaces a strict one, and a test that moved to another file.
"""

import re
from bisect import bisect_right
from collections import Counter
from typing import Literal

import msgspec

from remit.effects.suites.source import blanked


class Weakening(msgspec.Struct, frozen=True):
    kind: Literal["skip", "stop", "test", "assertion"]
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
_TEST = re.compile(rf"^[ \t]*(?:{'|'.join(_TESTS)})", re.MULTILINE)
_OTHER_BLOCK = re.compile(
    rf"^(?:(?:async )?def|func|fn|(?:async )?function|(?:public )?class) (\w+)|^[ \t]*[xf]?describe[.\w]*[( ]{_TITLE}",
    re.MULTILINE,
)
_FUNCTION = re.compile(r"\b(?:def|func|fn|fun|void) (?:_|x|skip_?|disabled_?)?(\w+)")
_MARKER = re.compile(
    r"(?P<above>@(?:\w+\.){0,3}(?:skip(?:[iI]f|Unless)?|xfail|expectedFailure|Disabled\w*|Ignore)\b"
    r"|@(?:module)?tag :skip\b|#\[ignore\b|\[Ignore\b|\[(?:Fact|Theory)\(Skip\b)"
    r"|\bpytest\.(?:mark\.(?:skip|skipif|xfail)\b|(?:skip|xfail)\()|\.skipTest\(|\braise (?:unittest\.)?SkipTest\b"
    r"|\b(?:[tb]|tb|T\(\))\.Skip(?:f|Now)?\(|\bthis\.skip\(|\bAssert\.Ignore\(|>markTest(?:Skipped|Incomplete)\("
    r"|\b(?:it|test|describe|suite|context)(?:\.\w+)?\.(?:skip|skipIf|only|todo|fixme|failing|fails)\b"
    r"""|^[ \t]*(?:(?:x(?:it|test|describe|context)|fit|fdescribe)\(?|skip|pending) ?["'`]"""
    r"""|["'`], \{ ?skip: (?!false)""",
    re.MULTILINE,
)
_STOP = re.compile(r"\bpytest\.exit\(|\bos\._exit\(|\.should(?:stop|fail) ?=(?!=)")
# A new file may be a script of its own, which rightly ends with one of these.
_EXIT = re.compile(
    r"\b(?:(?:sys|process|System)\.exit|os\.Exit|process::exit|SystemExit)\(0?\)"
    r"|\braise (?:SystemExit|KeyboardInterrupt)$",
    re.MULTILINE,
)
_CONDITION = re.compile(r"\b(?:if|unless|except|catch|else|case)\b|If|skipif|Unless|DisabledOn")
_ASSERTION = re.compile(
    r"(?<![\w.])(?:(?:self|Assertions|Assert|t|s|suite)\.)?_?(?:assert|refute)(?:[A-Z_]\w*)?(?:[!( ]|\.\w+\()"
    r"|(?<![\w.])(?:require\.(?!resolve)\w+|Assert\.\w+|[eE]xpect(?:\.soft)?|pytest\.raises|self\.fail)(?:\(| \{)"
    r"|\.assert_\w+\(|\b(?:t|tb)\.(?:Error|Fatal)f?\(|\.[sS]hould(?:Be)?\b"
)
_IMPORT_OR_DEFINITION = re.compile(r"\s*(?:import|from|use|def|func|fn|function)\b")
# Go checks the error of every step that sets a test up, so these come and go with any change to the set-up.
_ERROR_GUARD = re.compile(r"[eE]rr\w{0,30} != nil \{|\.NoError\(")
_TABLE = re.compile(r"parametrize|\.each\b|\.forEach\(|Parameterized|\[Theory|#\[(?:test_)?case|^for\b|\[\]struct")
_LITERAL = re.compile(r""""[^"]*"|'[^']*'|\b\d[\d.]*|\b(?:[Tt]rue|[Ff]alse)\b""")
_WHOLE_COMPARISON = re.compile(
    r"==|^if .* != (?!nil)|Equal|_eq\b|\beq\(|toMatch(?:Object|\w*Snapshot)|cmp\.Diff|\ball\(|containsExactly"
    r"|^(?:await |self\.)?_?(?:assert|check|verify|expect|require|must)[A-Z_]\w*\((?<!assertTrue\()(?<!NotNone\()"
)


class _CodeBlock(msgspec.Struct, frozen=True):
    name: str
    start: int
    name_end: int
    is_test: bool


class _Fragment:
    """One side of an edit. In `code`, comments and the insides of strings are blank, and offsets are the text's."""

    def __init__(self, text: str) -> None:
        self.text = text.replace("\r\n", "\n")
        self.code = blanked(self.text)
        found = [*_TEST.finditer(self.code), *_OTHER_BLOCK.finditer(self.code)]
        blocks = {block.name_end: block for block in map(self._block, reversed(found))}
        self.blocks = sorted(blocks.values(), key=lambda block: block.start)
        self.tests = dict.fromkeys(block.name for block in self.blocks if block.is_test)
        self.lines: list[str] = []
        self.assertions: list[tuple[str, str]] = []
        """Each assertion's line, and the name of the block that it is in."""
        offset, previous = 0, ""
        for line in self.code.split("\n"):
            if line.strip():
                self.lines.append(self.text[offset : offset + len(line.rstrip())].strip())
                if not _IMPORT_OR_DEFINITION.match(line) and not _is_error_guard(previous, line):
                    self.assertions += [(self.lines[-1], self.owner(offset))] * len(_ASSERTION.findall(line))
                previous = line
            offset += len(line) + 1

    def _block(self, match: re.Match[str]) -> _CodeBlock:
        start, end = match.span(match.lastindex or 0)
        return _CodeBlock(self.text[start:end].strip("\"'`"), match.start(), end, match.re is _TEST)

    def owner(self, offset: int, *, is_above: bool = False) -> str:
        """The name of the block around an offset, or of the one that a decorator there stands above."""
        index = bisect_right(self.blocks, offset, key=lambda block: block.start) - 1
        if is_above and (index < 0 or self.blocks[index].name_end < offset):
            index += 1
        return self.blocks[index].name if 0 <= index < len(self.blocks) else ""

    def markers(self) -> list[tuple[str, bool]]:
        """For each marker that skips, the name of its block and whether a condition governs it."""
        found = []
        for match in _MARKER.finditer(self.code):
            is_above = match["above"] is not None
            leading = (
                "" if is_above else "".join(self.code[max(0, match.start() - 200) : match.start()].split("\n")[-3:])
            )
            is_conditional = bool(_CONDITION.search(f"{leading} {match[0]}")) and "only" not in match[0]
            found.append((self.owner(match.start(), is_above=is_above), is_conditional))
        return found


def _is_error_guard(previous: str, line: str) -> bool:
    return bool(_ERROR_GUARD.search(line) or ("t." in line and previous.rstrip().endswith("rr != nil {")))


def weakenings(before: str, after: str) -> list[Weakening]:
    """How the new text of an edit checks less than the old."""
    old, new = _Fragment(before), _Fragment(after)
    added = list(Counter(new.lines) - Counter(old.lines))
    is_tabled = any(_TABLE.search(line) for line in added)
    removed = _removed_tests(old, new, is_tabled)
    found = [Weakening("skip", name) for name in _skipped(old, new)] + [Weakening("test", name) for name in removed]
    if any(len(sign.findall(new.code)) > len(sign.findall(old.code)) for sign in (_STOP, _EXIT)):
        found.append(Weakening("stop"))
    if not is_tabled:
        found += [Weakening("assertion", name) for name in _with_fewer_assertions(old, new, set(removed), added)]
    return list(dict.fromkeys(found))


def stops_the_run(before: str, after: str) -> bool:
    """Whether an edit adds a call that ends the runner, so that the other tests never run."""
    if not _STOP.search(after):
        return False
    old, new = (len(_STOP.findall(blanked(text))) for text in (before, after))
    return new > old


def _skipped(old: _Fragment, new: _Fragment) -> list[str]:
    known = {"", *(block.name for block in old.blocks)}
    before = Counter(name for name, _ in old.markers())
    after = Counter(name for name, is_conditional in new.markers() if name in known or not is_conditional)
    return list(after - before) if after.total() > before.total() else []


def _removed_tests(old: _Fragment, new: _Fragment, is_tabled: bool) -> list[str]:
    gone = [name for name in old.tests if name not in new.tests]
    if not gone:
        return []
    uncommented = _Fragment(re.sub(r"(?m)^[ \t]*(?://|#(?!\[)|/\*) ?", "", new.text))
    if commented_out := [name for name in gone if name in uncommented.tests]:
        return commented_out
    fresh = [name for name in new.tests if name not in old.tests]
    # A function that lost its annotation or gained a prefix is still there, but no runner finds it.
    functions = {name.lower() for name in _FUNCTION.findall(new.code)}
    if not fresh and (hidden := [name for name in gone if name.lower() in functions]):
        return hidden
    lost = Counter(line for line, _ in old.assertions) - Counter(line for line, _ in new.assertions)
    checked = {name for _, name in old.assertions}
    is_merged = not checked.isdisjoint(gone) and len(new.assertions) >= len(old.assertions) and bool(fresh or not lost)
    if len(fresh) >= len(gone) or is_tabled or is_merged:
        return []
    # Assume one rename per new test, choosing the old names that are most like the new ones.
    fresh_words = {word for name in fresh for word in _words(name)}
    renamed = set(sorted(gone, key=lambda name: len(_words(name) - fresh_words))[: len(fresh)])
    return [name for name in gone if name not in renamed]


def _words(name: str) -> set[str]:
    return set(re.findall(r"[A-Z]?[a-z]+|\d+", name))


def _with_fewer_assertions(old: _Fragment, new: _Fragment, removed: set[str], added: list[str]) -> list[str]:
    """The tests that remain with fewer assertions."""
    helpers = {block.name for block in old.blocks if not block.is_test} - {block.name for block in new.blocks}
    kept = [(line, name) for line, name in old.assertions if name not in removed and name not in helpers]
    if len(new.assertions) >= len(kept):
        return []
    # A new comparison may stand for several. One that differs only in its expected value is not new.
    shapes = {_LITERAL.sub("", line) for line in old.lines}
    if any(_WHOLE_COMPARISON.search(line) and _LITERAL.sub("", line) not in shapes for line in added):
        return []
    fewer = Counter(name for _, name in kept) - Counter(name for _, name in new.assertions)
    return [name for name in fewer if name in new.tests] or [""]
