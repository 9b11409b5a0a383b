"""The words without which nothing is read as a prohibition. Looking for them does not load the lexicon."""

from remit.core.lazy import regex

MAY_FORBID = regex(
    r"\b(?:not?|(?:do|did|must|should)n.?t|never|avoid|refrain|stop|without|off|myself|later|leave|keep|stay"
    r"|only|i.ll|i will|instead|rather|remain)\b"
)
