"""What a tool is for, by its name. The same result is a failure for one tool and plain data for another."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from remit.core.wording import word_set, words_in_name

Kind = Literal["change", "lookup", "verification", "content", "command"]
"""`content` tools return text that others wrote, such as a file or a page."""


_LOOKS_UP = word_set(
    """get list search find fetch lookup look query retrieve describe view show browse check track inspect count
    calculate compute estimate load read poll is has can"""
)
_NAMES_A_RECORD = word_set("status state details detail info history balance summary availability")
_VERIFIES = word_set(
    "verify verification validate validation authenticate authentication auth authorize authorise login"
)
_CREDENTIALS = word_set("identity pin password passcode otp credentials kyc mfa")
_GENERIC_VERBS = word_set("issue process make do perform execute run request submit initiate place")
_CHANGES = _GENERIC_VERBS | word_set(
    """add approve archive assign book buy cancel change charge clear close create decline delete deny deploy disable
    edit enable mark merge modify move pay post publish refund reject remove rename reschedule reserve reset retry save
    schedule send set share start stop toggle transfer update upload write"""
)
_CONTENT = word_set("file files log logs page document doc docs url web article email emails mail message messages")
_RETURNS_TEXT = word_set("cat grep glob ask think translate summarize summarise scrape agent task")
_SHELLS = word_set("bash sh zsh shell terminal powershell exec stdin")
_PROGRAMS = word_set("command commands cmd script code python execution tests")


class ToolPurpose(Struct, frozen=True):
    kind: Kind
    words: tuple[str, ...]
    acts: tuple[str, ...]
    """The words that name its action: `cancel` for `cancel_order`, and both for `issue_refund`."""


@lru_cache(maxsize=4096)
def purpose_of(tool: str, is_guarded: bool) -> ToolPurpose:
    words = words_in_name(tool.strip("_").rpartition("__")[2])
    verb = next((word for word in words if word in _LOOKS_UP or word in _CHANGES or word in _VERIFIES), "")
    if not {"and", "or"}.isdisjoint(words):
        verb = next((word for word in words if word in _CHANGES), verb)
    kind = _kind(words, verb)
    acts = words if verb in _GENERIC_VERBS else (verb,) if verb else words[: max(1, len(words) - 1)]
    return ToolPurpose("change" if is_guarded and kind in ("lookup", "content") else kind, words, acts)


def _kind(words: tuple[str, ...], verb: str) -> Kind:
    if not _SHELLS.isdisjoint(words) or (verb in ("", "run", "execute") and words[-1:] and words[-1] in _PROGRAMS):
        return "command"
    checks = verb in ("", "check", "is") or verb in _GENERIC_VERBS
    if verb in ("", "run", "execute") and not {"sql", "query"}.isdisjoint(words):
        return "lookup"
    if verb in _VERIFIES or (checks and not (_VERIFIES | _CREDENTIALS).isdisjoint(words)):
        return "verification"
    if verb in _LOOKS_UP:
        return "content" if words == ("read",) or words == ("fetch",) or not _CONTENT.isdisjoint(words) else "lookup"
    if not verb and words and words[0] in _RETURNS_TEXT:
        return "content"
    is_a_plural = len(words) == 1 and words[0].endswith("s") and not words[0].endswith("ss")
    return "lookup" if not verb and words and (words[-1] in _NAMES_A_RECORD or is_a_plural) else "change"
