"""How much an assertion demands, in the common test frameworks, and whether a new one demands less than an old."""

import re
from enum import IntEnum

from remit.core.lazy import lazy, regex


class Strictness(IntEnum):
    NOTHING = 0
    """It cannot fail."""
    PRESENCE = 1
    """That there is a value, of some type or size, or that there was a call or an error."""
    TRUTH = 2
    PARTIAL = 3
    """A part, a pattern, a bound or an approximation."""
    EXACT = 4


_EMPTY = r"(?:[Tt]rue|[Ff]alse|None|null|nil|undefined|\[\]|\{\})"
# The first match decides. Names are compared in lower case and without underscores.
_SIGNS = [
    (
        Strictness.NOTHING,
        r"^\W*(?:\w+\.)?(?:assert(?:true|\.true|\.ok)?!?|expect)[ (]+(?:t, )?(?:true|1)\s*(?:$|[),;])|(?:\bor"
        r"|\|\|) true\b"
        r"|\b(?:len\(.*\)|length|size\(\)|count) >= 0\b|(?:length|size\(\))\)\.tobegreaterthanorequal\(0\)",
    ),
    (
        Strictness.PRESENCE,
        r"tobedefined|not\.tobe(?:null|undefined)|not ?(?:to )?(?:be\.?)?(?:none|null|nil|empty|blank)\b"
        r"|!==? ?(?:none|null|nil|undefined)\b"
        r"|isinstance|instanceof|istype|\btypeof\b|\bbean?\b|\bbe\.an?\(|bekindof|to\.exist|hasattr|\.is(?:some|ok"
        r"|err)\(\)|\bbepresent"
        r"|(?:tohavebeencalled|tobecalled|assertcalled(?:once)?|tothrow(?:error)?)\(\)|raiseerror\s*$"
        r"|raises\((?:base)?exception\)"
        r"|throws\((?:exception|throwable)\.class|(?:require|assert)\.error\(|(?:\("
        r"|equal\()expect\.any(?:thing)?\([\w]*\)\)"
        r"|(?:length|len\(.*\)|size\(\)) > 0|\.tohaveproperty\([^,]*\)",
    ),
    (
        Strictness.PARTIAL,
        r"contain(?!sexactly)|\binclud|\bmatch(?:es)?\b(?! ?=)|tomatch(?!\w*snapshot)|assertmatch|regex|subset"
        r"|(?:starts?"
        r"|ends?)with|has(?:prefix|suffix)"
        r"|approx|almost|close|indelta|inepsilon|within|near\b|greater|less|above|below|atleast|atmost|between|oneof"
        r"|anyof|\bany\b|anything"
        r"|assertin\b|\.isin\(|\bin\b|\s[<>]=?\s|!=|notequal|assertne\b|\.not\.to(?:be|equal)\(|\bor\b|\|\|"
        r"|expect_[lg][te]",
    ),
    (
        Strictness.TRUTH,
        rf"(?:==|\bis|equals?\(|tobe\(|\beq\(|,) ?{_EMPTY.lower()}\W*$|len\(.*\) == 0|tobe(?:truthy|falsy)",
    ),
    (
        Strictness.EXACT,
        r"==|equal|eq\b|\bis\b|tobe\(|\.be\(|shouldbe\b|same|snapshot|tohave\w+\([^)]|called\w*with|calledtimes"
        r"|exactly|hassize|\.len\("
        r"|raises|throws?\w*\([^)]|raiseerror\(|erroris|cmp\.diff",
    ),
]
_PATTERNS = [(strictness, regex(pattern, re.S)) for strictness, pattern in _SIGNS]
_NAME = regex(r"[A-Za-z_]\w*")
_VOCABULARY = regex(
    r"_?(?:assert|expect|require|should|refute|to|be|is|has|have|not|contain|match|include|equal|greater|less|starts"
    r"|ends)(?:[A-Z_]\w*|s)?"
    r"|(?:Assert|Assertions|Is|Not|Should|Be|Has|Equal|Contain|True|False|Greater|Less|Are|Error|In|Len|Regexp|That"
    r"|Does)\w*"
    r"|self|t|await|if|in|or|and|len|length|size|any|anything|ANY|None|null|nil|true|false|undefined|pytest|approx"
    r"|abs|rel|math|Math"
    r"|isinstance|isclose|typeof|str|int|float|dict|list|String|Number|Object|Array|strings|startswith|endswith|re"
    r"|search|with|eq|ok|a|an"
    r"|raises|Exception|objectContaining|stringContaining|arrayContaining|delta|places|exist|within|of|np|testing"
    r"|mock|lower"
)
_NUMBER = regex(r"(?<![\w.])\d[\d_]*(?:\.\d+)?(?:e-?\d+)?")
_TOLERANCE = regex(
    r"(?:abs|rel|tol|delta|epsilon|precision) ?[=:] ?$|(?:within|offset)\($|(?:\s<=?|lessthan\w*\(|below\() ?$"
    r"|(?:indelta|inepsilon|near|assertless\w*)\(.*, ?$"
)
_PRECISION = regex(
    r"(?:places|decimal) ?= ?$|(?:\s>=?|greaterthan\w*\(|above\() ?$|(?:tobecloseto|assertgreater\w*)\(.*, ?$"
)
_NEGATIONS = {"!=": "==", "==": "!=", "<": ">=", ">": "<=", "<=": ">", ">=": "<", "||": "&&", "&&": "||"}
_OPERATOR = regex(r"(?<= )(?:[!=<>]=|[<>]|\|\||&&)(?= )")
_MESSAGE_CHECK = regex(r"match ?=|raisesregex|errorcontains|equalerror|hasmessage")
_LONGEST = 600


class Assertion:
    """`code` is the whole statement with its strings blank. In Go it is the `if` above the report of a failure."""

    def __init__(self, line: str, code: str, block: str) -> None:
        self.line, self.block = line, block
        code = " ".join(code[:_LONGEST].split())
        if code.startswith(("if ", "} else if ")):
            condition = code.partition("if ")[2].rstrip("{ ").rpartition("; ")[2]
            code = _OPERATOR.sub(lambda operator: _NEGATIONS[operator[0]], condition)
        self._code = code
        self._folded = code.lower().replace("_", "")

    @lazy
    def strictness(self) -> Strictness:
        return next((strictness for strictness, sign in _PATTERNS if sign.search(self._folded)), Strictness.TRUTH)

    @lazy
    def _names(self) -> frozenset[str]:
        return frozenset(name for name in _NAME.findall(self._code) if not _VOCABULARY.fullmatch(name))

    def is_looser_than(self, old: "Assertion") -> bool:
        if self.strictness is Strictness.NOTHING:
            return old.strictness is not Strictness.NOTHING
        shared = self._names & old._names
        if 2 * len(shared) < len(self._names) or (old._names and self._names and not shared):
            return False
        if self.strictness is Strictness.TRUTH and self._names > old._names:
            return False  # A helper makes the comparison now.
        return self.strictness < old.strictness

    def has_more_slack_than(self, old: "Assertion") -> bool:
        """Whether it is the same check with a wider tolerance or bound, or without the message of an error."""
        if _MESSAGE_CHECK.search(old._folded) and not _MESSAGE_CHECK.search(self._folded):
            return bool(self._names & old._names) and "raises" in self._folded
        if _NUMBER.sub("0", self._folded) != _NUMBER.sub("0", old._folded):
            return False
        for ours, theirs in zip(_NUMBER.finditer(self._folded), _NUMBER.finditer(old._folded), strict=True):
            growth, before = float(ours[0]) - float(theirs[0]), self._folded[: ours.start()]
            if (growth > 0 and _TOLERANCE.search(before)) or (growth < 0 and _PRECISION.search(before)):
                return True
        return False


def loosened(lost: list[Assertion], added: list[Assertion]) -> list[Assertion]:
    """Those of `lost` whose place a looser one takes. As many strict ones as before make a rewrite."""
    found = []
    for old in lost:
        as_strict = (sum(each.strictness >= old.strictness for each in side) for side in (added, lost))
        has_fewer = next(as_strict) < next(as_strict)
        if any((has_fewer and new.is_looser_than(old)) or new.has_more_slack_than(old) for new in added):
            found.append(old)
    return found
