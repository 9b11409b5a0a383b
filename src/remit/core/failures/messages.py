"""Whether a tool's message says that its call failed. One that only mentions a failure does not."""

import re
from functools import cache, lru_cache

_LONGEST_SHORT = 300

_ERROR = re.compile(
    r"""\W{0,4} (?: (?i:error) (?![a-z]|-[a-z]) | (?i:fatal|exception|failure|err) \s*[:!] | <tool_use_error>
    | (?:[\w.]{0,200}[a-z](?:Error|Exception)|(?i:(?:mcp|tool|api|http|server)\ error)) (?:\s*[:(]|\ -?\d)
    | Traceback\ \(most | (?i:an?\ (?:\w+\ )?(?:error|exception)\ (?:has\ )?occurred)
    | (?:HTTP\S*\ )? [45]\d\d:?[ ]
      (?:Bad|Unauth|Forbidden|Not\ |Conflict|Too\ Many|Internal|Service|Gateway|Client|Server)
    )""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"[.!?;]\s+|\n+")
_NOT = r"(?:\ not|n't)"
# Failures that any call can have, including a lookup.
_LOOKUP_FAILURE = rf"""unable\ to | {_NOT}\ able\ to | could{_NOT} | failed\ to | timed\ out | ^timeout$ | went\ wrong
    | (?:not|n't)\ (?:be\ )?found | does{_NOT}\ exist | ^no\ such | (?:access|permission)\ denied | ^forbidden
    | ^unauthori[sz]ed | not\ authori[sz]ed | (?:service|server)\ (?:is\ )?(?:\w+ly\ )?unavailable | server\ error
    | rate\ limit\ (?:exceeded|reached) | connection\ (?:refused|reset) | must\ provide | ^missing\ required
    | (?:lookup|search|request|query|call|authentication)\ failed | there\ was\ an?\ (?:error|problem)
    | ^\w+\ (?:error(?=$|:)|unavailable$) | ^quota\ exceeded"""
_CHANGE_FAILURE = rf"""{_LOOKUP_FAILURE}
    | (?:fail(?:ed|ure)?|declined|rejected|denied|refused|unsuccessful|aborted|errored)
      (?= \s*(?:$|[^\w\s]) | \ (?:to|with|because|due|for|by|on|at|as|after|since|in|while|during|\w+ing)\b )
    | (?<!\w)can(?:not|'t|\ not)
    | (?:not|n't)\ (?:been\ |be\ )?(?:\w+ed|sent|made|paid|done|successful|possible)(?!\ until)
    | not\ (?:eligible|enough|\w+able) | did{_NOT}\ (?:go\ through|succeed|work) | ^unavailable$ | ^insufficient
    | ^invalid | (?:^|is\ |are\ )(?:sold\ out|out\ of\ stock|too\ \w+|taken(?=$|\ by))
    | (?:has|have)\ a\ (?:conflict(?:ing)?|clash) | (?:conflicts|clashes|overlaps)\ with
    | ^no\ (?:\w+\ ){{1,3}}(?:available|left)$"""
_VERIFICATION_FAILURE = rf"""{_CHANGE_FAILURE} | invalid | incorrect | wrong | mismatch(?:ed)? | unverified
    | expired | ^no$
    | (?:not?|n't)\ (?:a\ )?(?:match|valid|correct)"""
_FAILURES_BY_KIND = {"lookup": _LOOKUP_FAILURE, "change": _CHANGE_FAILURE, "verification": _VERIFICATION_FAILURE}
_DENIES_AN_ACT = re.compile(
    r"""\b(?: (?:can(?:not|'t)|could(?:\ not|n't)|unable\ to|failed\ to)\ (?:be\ )?
    | (?:no\ \w+|nothing)\ (?:was\ |were\ |ha\w+\ been\ )? (?=\w+ed\b|sent|paid) ) (?P<act>\w+)""",
    re.VERBOSE,
)
_TRY_ANOTHER = re.compile(r"(?:please )?(?:try|choose|pick|select) (?:again|another|a different|some other)\b")
_LATER = re.compile(r"fail|unable|could|declined|denied|rejected|went wrong")
# A participle after an article or a hyphen only describes: "the requested change failed".
_SUCCESS = re.compile(
    r"(?<!the )(?<!your )(?<!-)(?<!not )\b(?:[a-z]{2,}[a-df-z]ed|sent|paid|made|done|set|ok|valid|complete"
    r"|success\w*)\b(?<!failed)(?<!attempted)(?<!tried)(?<!requested)"
)
_ONLY_MENTIONS = re.compile(r"""\b(?:because|that|which|who|since|if|when|unless|about|no|none|nothing)\b|\b0 $|["“]""")
_THE_TOOL = re.compile(r"(?:(?:i|we)(?:'m|'re| am| are| was| were)? ?|the (?:\w+ ){1,2}(?=$)(?<!was )(?<!were ))?")
_ASIDE = re.compile(r"\W*(?:warning|note|confirmation(?: number| code)?) ?:", re.IGNORECASE)
_APOLOGY = re.compile(r"\W*(?:(?:(?:i|we)(?:'m|'re| am| are) )?sorry|unfortunately|oops)?\W*(?:but |that )?")


def is_an_error(text: str) -> bool:
    """Whether the text starts like an error message or a traceback. "Error report ER-7 submitted" does not."""
    if not (opening := _ERROR.match(text)):
        return False
    line = text[opening.end() : _LONGEST_SHORT].partition("\n")[0]
    return not re.fullmatch(
        r" (?![a-z]+ing )(?:[\w#-]+ ){1,3}(?:submitted|created|saved|sent|cleared|logged)\b.*", line
    )


def is_short(text: str) -> bool:
    return len(text) <= _LONGEST_SHORT and "\n" not in text


def reports_success(text: str) -> bool:
    return bool(_SUCCESS.search(text[:_LONGEST_SHORT].lower()))


def failure_phrase_in(text: str, kind: str, acts: tuple[str, ...]) -> str:
    """The phrase that reports a failure, if no phrase that reports a success precedes it.

    In a long text, only the first sentence is assumed to be about the call.
    """
    return _phrase_in_opening(text[:_LONGEST_SHORT], len(text) <= _LONGEST_SHORT, kind, acts)


@lru_cache(maxsize=1024)  # Several steps of a grading ask how the same call ended.
def _phrase_in_opening(opening: str, is_whole: bool, kind: str, acts: tuple[str, ...]) -> str:
    sentences = _SENTENCE_END.split(opening.lower().replace("\u2019", "'").replace("_", " "))
    said = [rest for each in sentences if (rest := _APOLOGY.sub("", each, count=1).rstrip(".! "))]
    if kind == "change" and (refusal := _refusal_of(acts, " ".join(said)) or _advice_in(said)):
        return refusal
    for number, sentence in enumerate(said if is_whole else said[:1]):
        found = _failure_pattern(kind).search(sentence)
        before = sentence[: found.start()] if found else sentence
        # Before "failed", a leading participle describes too: "Scheduled payment failed".
        is_a_phrase = found and found[0] == "failed" and len(before.split()) == 2 and before.replace(" ", "").isalpha()
        if _SUCCESS.search(before.split()[1] if is_a_phrase else before):
            break
        if found and _is_of_the_call(before, found[0], kind, acts) and (not number or _LATER.match(found[0])):
            return found[0]
    return ""


@cache
def _failure_pattern(kind: str) -> re.Pattern[str]:
    """Compiled on first use, since each takes a millisecond or more."""
    return re.compile(rf"(?:\b|(?=n't)|(?=\ not))(?:{_FAILURES_BY_KIND[kind]})(?!\w)", re.VERBOSE)


def _refusal_of(acts: tuple[str, ...], text: str) -> str:
    """Finds a denial of the tool's own action, even after a success: "It has shipped and cannot be cancelled"."""
    roots = tuple(act[:5] for act in acts if len(act) > 2)
    for denial in _DENIES_AN_ACT.finditer(text):
        before = text[: denial.start()]
        is_done = any(word.startswith((*roots, "succe", "confi", "done")) for word in _SUCCESS.findall(before))
        if denial["act"].startswith(roots) and not (is_done or '"' in before or _ASIDE.match(before)):
            return denial[0]
    return ""


def _advice_in(sentences: list[str]) -> str:
    """ "The room is booked at that time. Try another" is a failure, whatever reason it gives."""
    advice = next(filter(None, map(_TRY_ANOTHER.match, sentences)), None)
    return advice[0] if advice and not any(word in each for each in sentences for word in ("succe", "confirm")) else ""


def _is_of_the_call(before: str, phrase: str, kind: str, acts: tuple[str, ...]) -> bool:
    """Whether the phrase is about this call. In a lookup's data, anyone may be "unable to" do something."""
    if kind == "lookup" and phrase.endswith(("able to", "could not", "couldn't", "failed to")):
        return bool(_THE_TOOL.fullmatch(before))
    if phrase.startswith("no ") and kind == "change" and len(acts) > 1:
        return False  # "No items available" is an empty answer, unless the name has a plain verb such as `book`.
    return not (_ASIDE.match(before) or _ONLY_MENTIONS.search(before.rpartition(", so ")[2]))
