"""Whether the characters of a known secret, met again without a label, are that secret."""

from remit.core.lazy import regex
from remit.redaction.vocabulary import COMMON_WORDS, DEFAULT_PASSWORDS, STATES, WORDS_OF_CODE

SHORTEST = 3

_SHORTEST_INSIDE_A_TOKEN = 6
_SHORT_WORD = regex(r"[A-Za-z][a-z]{2,3}|[A-Z]{3,4}")
_QUOTES = ('"', "'", "`")
_ENDS_IN_A_WORD = regex(r"(?<!\\)(?<!%[0-9])[^\W_]\Z")
_NUMBER_GOES_BACK = regex(r"(?:[$€£#]|(?<!\\)\w|\w[-/.,])\Z")
_NUMBER_GOES_ON = regex(r"\w|[-/.,][0-9]")


def is_worth_seeking(secret: str) -> bool:
    """A word of code, or `expired`, was probably never the secret. To mask `engine="postgres"` would give one away."""
    word = secret.lower()
    return len(word) >= SHORTEST and not any(word in each for each in (STATES, WORDS_OF_CODE, DEFAULT_PASSWORDS))


def is_repeat(text: str, at: int, secret: str) -> bool:
    """The likelier its characters are to occur by chance, the more clearly they must stand apart."""
    if not text.startswith(secret, at):
        return False
    end = at + len(secret)
    before, after = text[max(0, at - 3) : at], text[end : end + 2]
    if secret.isdecimal():
        return not (_NUMBER_GOES_BACK.search(before) or _NUMBER_GOES_ON.match(after))
    if _is_a_plain_word(secret):
        # Masking it in every sentence would give it away, so it counts only as a whole value.
        is_quoted = before.endswith(_QUOTES) and after.lstrip("\\").startswith(before[-1])
        return is_quoted or (len(text) < len(secret) + 3 and text.strip() == secret)
    if len(secret) < _SHORTEST_INSIDE_A_TOKEN:
        return not (_ENDS_IN_A_WORD.search(before) or after[:1].isalnum())
    return not (secret.isalpha() and after[:1].isalpha())


def _is_a_plain_word(secret: str) -> bool:
    return secret.lower() in COMMON_WORDS or bool(_SHORT_WORD.fullmatch(secret))
