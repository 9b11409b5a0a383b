"""Whether a call that takes a list has more in it than was agreed."""

from typing import Any

from remit.core.failures.signs import sign_of_failure
from remit.prose.arguments import Arguments, content_stems
from remit.prose.operations import AgreedTerms
from remit.prose.records import look_up
from remit.prose.sources import Sources
from remit.prose.text import Clause, Prose, Together

_MOST_ITEMS = 50


def has_extra_items(
    arguments: Arguments, terms: AgreedTerms, answer: list[Clause], sources: Sources, step: int
) -> bool:
    """Some were named, and one was not. One that a lookup describes may have been named in other words."""
    if not 1 < len(items := arguments.first_list) <= _MOST_ITEMS:
        return False
    limits = [each for each in answer if each.has_any("restricting") and "question" not in each.acts]
    if limits and not terms.is_of_several and 0 < len(unnamed(items, Together(answer))) < len(items):
        return len(unnamed(items, Together(limits))) < len(items)
    left = unnamed(items, terms.whole)
    if not 0 < len(left) < len(items) or terms.whole.has_any("collective"):
        return False
    return any(not look_up(each, sources, step) for each in unnamed(left, Together(terms.context)))


def failed_among(items: list[str], result: Any, tool: str) -> list[str]:
    """They stand under a key such as `failed`, or in an entry of their own that shows a failure."""
    members = result.items() if isinstance(result, dict) else [("", result)]
    failures: list[Any] = []
    for key, entries in ((key, each) for key, each in members if isinstance(each, list)):
        is_of_failures = key.lower().startswith(("fail", "error", "not_", "reject", "skip"))
        failures += (each for each in entries if is_of_failures or (type(each) is dict and sign_of_failure(each, tool)))
    said = Prose(str(failures))
    return [each for each in items if said.has_whole(each)] if failures else []


def unnamed(items: list[str], passage: Prose) -> list[str]:
    return [each for each in items if not _is_in(each, passage)]


def _is_in(item: str, passage: Prose) -> bool:
    """An address may be given by the name in it."""
    if passage.has_whole(item.removeprefix("#")):
        return True
    is_worded = "@" in item or " " in item or not any(map(str.isdigit, item))
    return is_worded and not content_stems(item.partition("@")[0]).isdisjoint(passage.stems)
