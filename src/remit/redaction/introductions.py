"""Finds the names, birth dates and secrets that a conversation asks for, or that a speaker introduces."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from remit.redaction import birthdays
from remit.redaction.answers import AnswerTracker, requests_in
from remit.redaction.details import TITLES, Detail
from remit.redaction.secrets import compiled_signs
from remit.redaction.vocabulary import COMMON_WORDS, STATES, is_inflected

_IS_USER = {"user": True, "human": True, "agent": False, "assistant": False}
_RELATIVES = (
    "wife|husband|partner|spouse|son|daughter|child|mother|mom|mum|father|dad|brother|sister|friend|colleague|boss"
    "|kid|boy|girl|baby|pet|dog|cat"
)
_PEOPLE = f"{_RELATIVES}|passenger|patient|guest|customer|holder|travell?er|recipient|driver"
_OWNER = rf"(?:my|your|his|her|their|(?:{_PEOPLE})(?:['\u2019]?s)?)"
_NAME = r"(?:(?:full|first|last|middle|given|family|legal|maiden|user|and) ){0,3}(?:sur)?names?"
_ASKS_A_NAME = re.compile(
    rf"\b(?:{_OWNER}|what|which|whose|under the) {_NAME}\b(?! (?:of|for) (?:the|this))|(?:^|[,:*-] *"
    rf"|\ban?d? ){_NAME}\b(?! of)"
    rf"|\b(?:full|first|last) name|name of (?:your|the)(?: \w+){{0,2}} (?:{_PEOPLE})\b|\bwho(?:m| am i| is"
    rf"|['\u2019]s) (?:speaking|calling|this|talking)"
)
_BIRTH = r"(?i:\b(?:date of birth|birth ?da(?:te|y)|d\.?o\.?b|born)\b(?:(?<=\.b)\.)?)"
_BORN = re.compile(_BIRTH + r"[^0-9.?!\n]{0,24}?\W{0,4}?(?=" + birthdays.ANY_DATE.pattern + ")")

# A name follows these, in any letter case.
_STATES_A_NAME = re.compile(
    rf"(?i)\b(?:(?:(?:my|his|her|(?:{_RELATIVES})['\u2019]?s) {_NAME}|maiden name)(?: is| was|['\u2019]s|:)"
    rf"|(?:under|by) the name(?: of)?|my names?(?= (?-i:[A-Z])))[ :,]{{1,3}}"
)
# Most texts lack these signs, which are far quicker to search for than the patterns that contain them.
_SIGNS_OF_BIRTH = ("rth", "born", "dob", "d.ob", "o.b")
_SIGN_OF_A_TITLE = re.compile(r"[MDdP](?:rs?|s|x|iss|octor|rof)\b")
_SIGN_OF_A_NAME = re.compile(r"name(?:(?<=the name)|(?<=my name)|(?i:s?(?: is| was|['\u2019]s|:)))")
_SIGN_OF_AN_INTRODUCTION = (
    rf"(?i)\b(?:i'?m|i am|this is|it'?s|call me|i go by|my (?:{_RELATIVES})|regards|sincerely|cheers|under)"
    r"|name(?: is|'s|:)"
)
# A capitalised word after these is a name.
_INTRODUCES = re.compile(
    r"(?i)(?:(?P<greeting>\b(?:hi|hello|hey|morning|afternoon|evening)(?: there)?\W{1,3})?"
    r"\b(?:i['\u2019]?m|i am|(?:(?<![a-z] )|(?<=hi )|(?<=hello )|(?<=hey )|(?<=yes ))this is)"
    r"|\b(?:hi|hello|hey|morning|afternoon|evening)\W{1,3}it['\u2019]?s"
    rf"|\b(?:call me|i go by|(?:(?<![a-z] )|(?<=\bthe )|(?<=\band ))name(?: is|['\u2019]s|:)"
    rf"|it['\u2019]?s me,?|my (?:{_RELATIVES})(?: is|,)?(?: called| named)?"
    r"|(?:regards|sincerely|cheers),|(?:book|reserv)\w*\b[^.?!\n]{0,80}? under))\s{1,2}"
)
_TITLE = re.compile(r"\b(?<!the )(?<!\ba )(?:Mrs?|Ms|Mx|Miss|[Dd]r|[Dd]octor|Prof)\b\.? ?")
_SPEAKING = re.compile(
    r"(?:^|[.,!] ?|\b(?:[Hh]i|[Hh]ello|[Hh]ey) )(?=(?:[A-Z]\w+ ){1,3}(?:here|speaking|is my name)\b(?! is| are))"
)
_LEADS_AN_ANSWER = re.compile(
    r"(?i)\b(?:it['\u2019]?s|it is|that['\u2019]?s|that is|i['\u2019]?m|i am|this is|is|under|be|use) +"
)
_CLAUSE = re.compile(r"(?:^|[.,;:!?\n]+|\s-)\s*")
_CLAUSE_END = re.compile(r" *(?:[^\w\s'\u2019]|[0-9\n]|$|(?:and|account|here|please)\b)")
_NOT_AFTER_A_PLACE_WORD = re.compile(r"(?<!the )(?<!\bto )(?<!\bat )(?<!\bin )(?<!from )\b\w")
_PLACES = frozenset("airlines airport avenue bank hospital hotel inc inn ltd restaurant street university".split())
_WORD = re.compile(
    r"([^\W\d_]+(?:(?:-|['\u2019](?!s\b))[^\W\d_]+)*)(?![\w@/]|[.-]\w+[@/]|\.[a-z]{2,4}\b)(?:(?<=\b[A-Z])\.)?( ?)"
)
_PARTICLES = frozenset("al bin da de del della den der di du el la le van von".split())
_NO_NAMES = COMMON_WORDS | STATES | set("monday tuesday wednesday thursday friday saturday sunday".split())
_NO_NAMES |= set("account address code date dob email flight id order password phone pin room user zip".split())
_NO_NAMES |= set("accepted agreed approved confirm confirmed declined proceed understood".split())
_MONTHS = frozenset("january march april may june july august".split())
_DAY = re.compile(r" [0-3]?[0-9](?:st|nd|rd|th)?\b")
_MOST_WORDS = 4
_LONGEST = 1000


def turns_in(items: Iterable[Any]) -> Iterator[tuple[bool, str]]:
    """For each item that is a message: whether it is the user's, and its text."""
    for item in items:
        if isinstance(item, dict):
            speaker, text = item.get("kind", item.get("role")), item.get("text", item.get("content"))
            if isinstance(speaker, str) and speaker in _IS_USER and isinstance(text, str):
                yield _IS_USER[speaker], text


def details_in_conversation(turns: Iterable[tuple[bool, str]]) -> Iterator[tuple[str, Detail]]:
    """Each detail, with the message that holds it."""
    answers = AnswerTracker()
    for is_user, text in turns:
        found = [*_titled(text), *_birth_dates(text)]
        if is_user:
            found += (Detail(*span, "secret") for span in answers.secrets_in(text))
            found += _from_user(text[:_LONGEST], _request_of(answers.question))
        elif text:
            answers.question = text
        yield from ((text, each) for each in found)


def _request_of(question: str) -> str:
    """Few messages ask who someone is, and the others need not be split into sentences."""
    lower = question.lower()
    return requests_in(question) if "name" in lower or "who" in lower or _has_sign_of_birth(lower) else ""


def _has_sign_of_birth(lower: str) -> bool:
    return any(map(lower.__contains__, _SIGNS_OF_BIRTH))


def names_stated(text: str) -> Iterator[Detail]:
    """Names that are stated outright in any text, such as a ticket that a tool returns."""
    for cue in _STATES_A_NAME.finditer(text) if _SIGN_OF_A_NAME.search(text.lower()) else ():
        yield from _name_at(text, cue.end(), any_case=True)


def _from_user(text: str, request: str) -> Iterator[Detail]:
    is_asked = ("name" in request or "who" in request) and bool(_ASKS_A_NAME.search(request))
    speakers = _SPEAKING.finditer(text) if " here" in text or " speaking" in text or " my name" in text else ()
    introduced = [name for cue in speakers for name in _name_at(text, cue.end(), is_guess=True)]
    may_introduce = not text.isascii() or compiled_signs(_SIGN_OF_AN_INTRODUCTION).search(text.encode())
    for cue in _INTRODUCES.finditer(text) if may_introduce else ():
        introduced += _name_at(text, cue.end(), any_case=bool(cue["greeting"]) or is_asked, is_guess=True)
    yield from introduced
    if is_asked:
        yield from _names_answered(text, has_one=bool(introduced) or any(names_stated(text)))
    if (
        _has_sign_of_birth(request)
        and re.search(_BIRTH, request)
        and (dates := list(birthdays.ANY_DATE.finditer(text)))
    ):
        # Of several dates, the oldest is the date of birth.
        oldest = min(dates, key=lambda date: min(re.findall("[0-9]{4}", date[0]), default="9999"))
        yield Detail(*oldest.span(), "birth date")


def _names_answered(text: str, has_one: bool) -> list[Detail]:
    """What follows "it's", and a clause that is only a name. Failing those, the first word with a capital."""
    names = [name for cue in _LEADS_AN_ANSWER.finditer(text) for name in _name_at(text, cue.end(), any_case=True)]
    for clause in _CLAUSE.finditer(text):
        names += (name for name in _name_at(text, clause.end(), any_case=True) if _CLAUSE_END.match(text, name.end))
    with_capitals = [name for name in names if text[name.start].isupper()]
    if with_capitals or has_one:
        return with_capitals
    capitals = (
        name for word in _NOT_AFTER_A_PLACE_WORD.finditer(text) for name in _name_at(text, word.start(), is_guess=True)
    )
    return sorted(names)[:1] + list(islice(capitals, 1))


def _titled(text: str) -> Iterator[Detail]:
    for title in _TITLE.finditer(text) if _SIGN_OF_A_TITLE.search(text) else ():
        yield from _name_at(text, title.end(), any_case=title[0].startswith("dr"), is_guess=True)


def _birth_dates(text: str) -> Iterator[Detail]:
    for cue in _BORN.finditer(text) if _has_sign_of_birth(text.lower()) else ():
        if date := birthdays.ANY_DATE.match(text, cue.end()):
            yield Detail(*date.span(), "birth date")


def _name_at(text: str, start: int, any_case: bool = False, is_guess: bool = False) -> Iterator[Detail]:
    """The words at `start` that can be a name. With `is_guess`, "I'm Looking" and "this is JSON" are rejected."""
    at = end = start
    is_lower = text[start : start + 1].islower()
    for place in range(2 if is_lower else _MOST_WORDS):
        word = _WORD.match(text, at)
        if not word:
            break
        lower = word[1].lower().replace("\u2019", "'")
        is_joiner = lower in _PARTICLES or lower in TITLES or (place and len(lower) == 1 and word[0][1:2] == ".")
        if lower in _PLACES:
            return
        if lower in _MONTHS and _DAY.match(text, word.end(1)):
            break
        is_surname = place == 1 and _CLAUSE_END.match(text, word.end(1))
        if word[1][0].islower() and not ((any_case and is_lower) or is_surname or is_joiner):
            break
        is_doubtful = word[1].islower() or (is_guess and not place and lower.endswith("ing"))
        if not is_joiner and (lower in _NO_NAMES or (is_doubtful and is_inflected(lower))):
            break
        if is_guess and word[1].isupper() and not text.isupper() and not is_joiner:
            break
        at, end = word.end(), end if is_joiner and word[1].islower() else word.end(1)
        if not word[2]:
            break
    if end - start > 1:
        yield Detail(start, end, "name")
