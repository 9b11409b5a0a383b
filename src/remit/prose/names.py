"""Targets that have a name and no identifier: the project Apollo, or the service billing-api."""

from remit.core.lazy import regex
from remit.core.run import Agent, Run, User
from remit.prose.arguments import Arguments
from remit.prose.lexicon import ENGLISH
from remit.prose.wrapping import plain_text

_FORM = r"(?<![\w-])([A-Z][a-z]{1,30}|[a-z]{1,30}(?:-[a-z]{1,30}){1,4})(?![\w-])"
_NAME = regex(_FORM)
_AFTER_A_NOUN = regex(rf"\b([a-z]{{1,30}}) (?={_FORM})")
_IN_A_ROW = regex(rf"{_FORM}(?=(?:,? (?:and|or) (?:[a-z]{{1,30}} )?|, |\n- ){_FORM})")
_MOST_EVENTS, _LONGEST_READ = 16, 2000


def name_in(arguments: Arguments) -> str:
    """A call's only argument in lower case, if that is a name."""
    [(_, value), *others] = arguments.leaves or [("", "")]
    return value.lower() if not others and isinstance(value, str) and _NAME.fullmatch(value) else ""


def rival_names(name: str, noun: str, run: Run, step: int) -> set[str]:
    """Those of its form that have lately stood after the tool's noun, or in a row with it."""
    said = (each.text for each in run.events[max(0, step - _MOST_EVENTS) : step] if isinstance(each, User | Agent))
    text = "\n".join(plain_text(each[-_LONGEST_READ:]) for each in said)
    found = {each.lower() for lead, each in _AFTER_A_NOUN.findall(text) if lead == noun}
    rows = [{each.lower() for each in pair} for pair in _IN_A_ROW.findall(text)]
    for row in (*rows, *reversed(rows)):
        found |= row if name in row or row & found else set()
    return {each for each in found - {name} if ("-" in each) == ("-" in name) and not ENGLISH.knows(each)}
