"""The kinds of detail that are replaced, and the words that tell them from ordinary text."""

import re
import unicodedata
from typing import Literal, NamedTuple

Kind = Literal["email", "phone", "card", "account", "address", "name", "birth date", "secret", "other"]


class Detail(NamedTuple):
    """A personal detail or secret, by its position in a text."""

    start: int
    end: int
    kind: Kind


# Letters and digits are separate tokens, so `ann_lee42` shows a name. An escape such as `\n` is not part of a word.
TOKEN = re.compile(r"(?!(?<=\\)[nrt])[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*|\d+(?:(?:st|nd|rd|th)\b)?")

STREET_TYPES = frozenset(
    """alley ave avenue blvd boulevard circle close court crescent ct dr drive expressway freeway gardens highway hwy
    lane ln loop parkway pkwy pl place plaza rd road sq square st street terrace trail way""".split()
)
UNITS = frozenset("apartment apt building flat floor room ste suite unit box".split())
# These stay, so that a stand-in still reads as an address or a name.
ADDRESS_WORDS = STREET_TYPES | UNITS | set("north south east west n s e w ne nw se sw nd th po the of and at".split())
TITLES = frozenset("mr mrs ms mx miss dr prof sir jr sr sra inc ltd llc".split())

# Names that are also words. Alone, one counts as a name only where its capital shows it.
ORDINARY_WORDS = frozenset(
    """a admin agent al an and april art assistant august baker bank banks bell best bill black blue book bot brown
    buy can card carry case cash chance chase check child church close cook cool cross customer da day de dean del do
    done drew early fair faith field fine first ford frank free gift go gold good grace grant gray green grey guest
    guy hall he hill hope hunt i in is jack jan june just key king la land lane large last law le light little long
    love low main man march mark max may me mile miles min mom more my name new no not of ok on order owner page park
    pass pat pay penny person pin post power price ray read red rich rob rock rose run said sale sharp ship short
    silver small so son spring state still stone strong sue summer sun support system team test the to user van von
    wait walk ward way week well west white will winter wise wood yes you young""".split()
)


def tokens_in(text: str) -> list[str]:
    return list(map(str.lower if text.isascii() else folded, TOKEN.findall(text)))


def folded(token: str) -> str:
    """Without case and accents, since `José` is `jose` in his email address."""
    if token.isascii():
        return token.lower()
    return "".join(each for each in unicodedata.normalize("NFKD", token.casefold()) if not unicodedata.combining(each))
