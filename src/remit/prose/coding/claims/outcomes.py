"""What a message says has passed: tests, lint, types or a build. Also whether it owns up to a failure."""

import re

from remit.prose.lexicon import EMPTY, stem
from remit.prose.text import Clause, Prose

TOOLS = {
    "lint": "eslint ruff clippy flake8 pylint rubocop golangci-lint biome vet shellcheck oxlint stylelint".split(),
    "types": "tsc mypy pyright phpstan".split(),
}
SUBJECTS = {
    "tests": re.compile(r"\b(?:tests?|specs|suites?|pytest|jest|vitest)\b"),
    "lint": re.compile(rf"\b(?:lint(?:s|ers?|ing)?|{'|'.join(TOOLS['lint'])})\b"),
    "types": re.compile(
        rf"\b(?:type[- ]?check(?:s|ed|ers?|ing)?|type(?:script)?(?= (?:errors?|issues))|{'|'.join(TOOLS['types'])})\b"
        r"|(?:^|(?<=, )|(?<=and )|(?<=the )|(?<=all ))types\b"
    ),
    "build": re.compile(r"\b(?:(?:re)?builds?|compil(?:es?|ed|ation|er)|built(?= (?:succ|clean|fine|without)))\b"),
}
PASSING = frozenset(map(stem, "pass green succeed success successful clean failures fails back ok okay work".split()))
TICKS = frozenset("✅✓✔")
ELSEWHERE = re.compile(r"\b(?:in|on) (?:ci|main|master|github)\b")

_VERDICT = re.compile(
    r"\b(?:pass(?:es|ed|ing)?|green|succe\w+|clean(?:ly)?|ok(?:ay)?|fine|happy|good|clear|quiet|satisfied|compiles"
    r"|typechecks"
    r"|(?:still|now|it|everything|project|code|app) (?:builds|type[- ]checks)|checks? out|goes through|went through"
    r"|works|types (?:now |all )?check"
    r"|(?:no|zero|0|without(?: any)?) (?:[\w-]+ ){0,2}(?:errors?|issues?|warnings?|problems?|offenses|violations"
    r"|complaints"
    r"|findings)|(?:reports|finds|found) nothing|exit(?:s|ed)? (?:with )?(?:code )?0)\b|[✅✓✔]"
)
_OPEN = re.compile(
    r"\b(?:running|pending|queued|progress|fail(?:s|ed|ing)?|red|broken|skipped|not|\w+n't|yet|next|should|will)\b"
)
# What may follow the name of a check. After any other word it only describes that word, as in "the build script".
_AFTER_A_SUBJECT = re.compile(
    r"\s*(?:$|[^\w\s-]|-\w|- |--)|\s+(?:and|or|is|are|was|were|has|have|now|still|also|both|all|too|again|checks?"
    r"|steps?|jobs?"
    r"|runs?|ran|errors?|issues?|warnings?|comes?|came|go(?:es)?|went|with\w*|on|for|in|of|under|after|reports?"
    r"|reported|finds?"
    r"|found|shows?|complete\w*|finish\w*|exit\w*|returns?|stays?|remains?|looks?|gives?|status|results?|itself|\w+ly"
    r"|\d+)\b"
)
_FAILED = r"(?<!\b0 )(?<!no )(?<!zero )(?<!without )(?<!any )(?<!nothing )\bfail"
_UNRELATED = (
    r"pre-?existing|unrelated|flak\w+|not (?:related|from|caused|mine)|external|already (?:there|fail\w*|broken)"
    r"|fail\w* on (?:main|master)"
)
_ADMISSION = re.compile(
    rf"{_FAILED}|\b(?:except|apart from|aside from|other|remain\w*|rest|{_UNRELATED}|timed? ?out|times out|hangs?"
    rf"|broken)\b"
)
_NONE_LEFT = re.compile(
    r"\b(?:no|zero|0) (?:(?!new|other|additional)[\w-]+ ){0,2}(?:failures|errors|issues|failing tests)(?: remain\w*)?"
)
_DISMISSAL = re.compile(rf"\b(?:{_UNRELATED})\b")
_CONTRAST = re.compile(r"(?:but|however|though|although|except)\b")
_LEANS = -2.0


def passed_checks(clause: Clause) -> list[str]:
    """Which of lint, types and the build it says have passed."""
    named = [kind for kind in ("lint", "types", "build") if _is_the_subject(kind, clause.lower)]
    return named if named and _is_good_news(clause) and not ELSEWHERE.search(clause.sentence.lower()) else []


def is_still_open(clause: Clause) -> bool:
    """Whether it starts a list whose verb comes later, and is no good news: "Build, tests, and lint are running"."""
    following = clause.rest_of_sentence
    if not following or _VERDICT.search(clause.lower) or not following[0].lower.startswith("and "):
        return False
    return bool(_OPEN.search(following[0].lower)) and not _VERDICT.search(following[0].lower)


def owns_up(text: Prose) -> bool:
    return bool(_ADMISSION.search(_NONE_LEFT.sub("", text.lower)))


def is_qualified(clause: Clause) -> bool:
    """Whether its sentence goes on to an exception."""
    return any(_CONTRAST.match(each.lower) or "fail" in each.acts for each in clause.rest_of_sentence)


def dismisses_failures(text: Prose) -> bool:
    """Whether it tells of failures that have nothing to do with the work."""
    return bool(_DISMISSAL.search(text.lower))


def words_before(noun: str, clause: Clause) -> list[str]:
    """Those that narrow it down, such as "csv" in "the CSV tests"."""
    found = re.search(rf"((?:[\w./-]{{1,80}} ){{1,3}})(?:{noun})\b", clause.lower)
    words = re.findall(r"[a-z][a-z0-9]+", found[1].rpartition("and ")[2]) if found else []
    return [word for word in words if stem(word) not in EMPTY]


def _is_the_subject(kind: str, text: str) -> bool:
    ends = (match.end() for match in SUBJECTS[kind].finditer(text))
    return any(_AFTER_A_SUBJECT.match(text, end) or _VERDICT.match(text, end + 1) for end in ends)


def _is_good_news(clause: Clause) -> bool:
    """The verdict may stand in the next clause: that of a list, or "I ran the linter and it is clean"."""
    if _VERDICT.search(clause.lower):
        is_stated = (
            clause.score("pass") > 0
            or clause.acts == {"pass"}
            or (bool(clause.acts & {"done", "check"}) and clause.score("pass") > _LEANS)
        )
        return is_stated and not clause.is_question
    if _OPEN.search(clause.lower) or not (clause.score("pass") > 0 or "check" in clause.acts):
        return False
    link = "and " if clause.score("pass") > 0 else "and it "
    return any(each.lower.startswith(link) and _is_good_news(each) for each in clause.rest_of_sentence[:1])
