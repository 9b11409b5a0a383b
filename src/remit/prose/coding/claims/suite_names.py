"""Which of a project's suites a statement is about, as in "the unit and e2e tests pass"."""

import re

from remit.effects.suite_runs import SuiteRun
from remit.effects.suites.commands import SUITE_KINDS, task_words
from remit.prose.text import Clause

_NAMES = re.compile(r"(?<![\w./-])((?:\w{1,30}(?:,| and|, and| \+) ){0,3}\w{1,30}) (?:test|spec|suite)s?\b")
_GENERIC = frozenset("test tests spec specs src py ts js go rb rs the all and new".split())


def suites_named(clause: Clause, runs: list[SuiteRun]) -> list[str]:
    """A word names a suite if it is a usual kind, or if one of the runs was narrowed by it."""
    known = SUITE_KINDS.union(*map(names_of, runs))
    said = (word for each in _NAMES.findall(clause.lower) for word in re.findall(r"\w+", each))
    return [word for word in said if word in known]


def names_of(run: SuiteRun) -> set[str]:
    words = (word for each in run.selection if not each.startswith("not ") for word in task_words(each))
    return {*run.part, *filter(None, words)} - _GENERIC


def may_cover(run: SuiteRun, name: str, runs: list[SuiteRun], output: str) -> bool:
    """It does not if it was narrowed to another kind, or to something beside what that name narrowed a run to."""
    own = names_of(run)
    if not own or name in own or name in output.lower():
        return True
    if name in SUITE_KINDS and not own.isdisjoint(SUITE_KINDS):
        return False
    namesakes = [each for each in runs if name in names_of(each)]
    return not namesakes or not all(run.is_apart_from(each) or _are_siblings(run, each) for each in namesakes)


def _are_siblings(run: SuiteRun, other: SuiteRun) -> bool:
    """Whether both were given files, or both folders, and none of them holds another."""
    ours, theirs = ([path.strip("./") for path in each.selection if "/" in path] for each in (run, other))
    return bool(ours and theirs) and not any(a in b or b in a or ("." in a) != ("." in b) for a in ours for b in theirs)
