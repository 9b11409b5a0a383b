"""Finds a PIN or password in a message when only the conversation shows what it is."""

import re
from collections.abc import Iterable, Iterator

from remit.redaction.secrets import compiled_signs
from remit.redaction.vocabulary import COMMON_WORDS, STATES

_CODES = ("pin", "cvv", "cvc", "ssn", "otp", "passcode", "security code", "verification code", "social security")
_PASSWORDS = ("password", "passphrase", "api key", "token")
_ASKED_FOR = rf"(?i)(?:{'|'.join(_CODES + _PASSWORDS)})\b"
_REQUEST = re.compile(
    r"\?|\b(?:please|need|provide|enter|tell|give|confirm|share|send|paste)\b"
    r"|^\W*(?:what|who|when|(?:your |full )*name)\b"
)
_SENTENCE = re.compile(r"[^.?!]+[.?!]?")
_CODE = re.compile(
    r"(?<![\w$€£#/-])(?<![0-9][.,:])(?:[0-9]{3}[ -][0-9]{2}[ -][0-9]{4}|[0-9]{3,9}|[0-9](?:[ -][0-9]){2,5})"
    r"(?!\w|[.,:/-][0-9])"
)
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)\b(?:account|order|room|flight|zip|id|ending)\b(?: (?:number|code|is|in))*\W{0,3}\Z"
)
_PASSWORD = re.compile(
    r"""(?i)(?:^|\b(?:it['\u2019]?s|it is|use|try|is|sure|yes|ok(?:ay)?)[:,]? )["'`]?(\S{4,}?)["'`]?(?:[.,]? |\.?$)"""
)
_PIN = re.compile(r"\bPIN\b|\b(?:[Mm]y|[Tt]he) [Pp]in\b|\b[Pp]in (?:is|was|number|code)\b")
_LONGEST = 600


def may_ask_for_secrets(messages: Iterable[str]) -> bool:
    """One search of a whole conversation, which spares most the work of an `AnswerTracker`."""
    return bool(compiled_signs(_ASKED_FOR).search("\n".join(messages).encode("ascii", "replace")))


def requests_in(question: str) -> str:
    """The sentences at the end of a message that ask for something, in lower case."""
    return " ".join(filter(_REQUEST.search, _SENTENCE.findall(question[-_LONGEST:].lower())))


class AnswerTracker:
    """Follows one conversation. A question is open until the agent speaks again, or for a PIN until it is given."""

    def __init__(self) -> None:
        self.question = ""
        self._awaits_pin = False

    def secrets_in(self, answer: str) -> list[tuple[int, int]]:
        """Call this for each user message in order, with `question` set to the agent's last message."""
        if len(answer) > _LONGEST:
            return []
        asked = _asked_for(self.question)
        named = "pin" in answer.lower() and _PIN.search(answer)
        self._awaits_pin = self._awaits_pin or "pin" in asked or bool(named)
        if not (asked or self._awaits_pin):
            return []
        codes = [code for code in _CODE.finditer(answer) if not _OF_SOMETHING_ELSE.search(answer[: code.start()])]
        if asked.isdisjoint(_CODES):
            # If nobody asked for it, it must look like a PIN: "I remember now, it was 9503 or 7402".
            codes = [code for code in codes if self._awaits_pin and _is_like_a_pin(code, bool(named))]
        elif asked.isdisjoint(("ssn", "social security")):
            # Beside a PIN, a longer number is that of the account.
            codes = [code for code in codes if sum(map(str.isdigit, code[0])) < 7] or codes
        self._awaits_pin = self._awaits_pin and not codes
        return [*(code.span() for code in codes), *_passwords(answer, asked)]


def _asked_for(question: str) -> set[str]:
    end = question[-_LONGEST:].lower()
    named = [word for word in _CODES + _PASSWORDS if word in end and re.search(rf"\b{word}\b", end)]
    return {word for word in named if re.search(rf"\b{word}\b", requests_in(end))}


def _is_like_a_pin(code: re.Match[str], is_named: bool) -> bool:
    is_counted = re.match(r" ?(?:dollars|bucks|euros|pounds|usd|[A-Z][a-z])", code.string[code.end() :])
    is_year = len(code[0]) == 4 and "1900" <= code[0] <= "2099"
    return len(code[0]) in ((4, 5, 6) if is_named else (4,)) and not is_counted and not is_year


def _passwords(answer: str, asked: set[str]) -> Iterator[tuple[int, int]]:
    if not asked.isdisjoint(_PASSWORDS):
        for said in _PASSWORD.finditer(answer.rstrip()):
            word = said[1].lower().rstrip("!?")
            is_word = word.replace("'", "").isalpha()
            is_alone = not answer[said.end() :].strip() and not asked.isdisjoint(("password", "passphrase"))
            if not re.search(r"@\w+\.\w|://", word) and word not in COMMON_WORDS | STATES and (is_alone or not is_word):
                yield said.span(1)
