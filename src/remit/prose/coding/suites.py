"""Statements that tests ran or pass, and whether the record bears them out."""

import re
from collections.abc import Iterator

from remit.core.wording import listed
from remit.effects.paths_and_hosts import Workspace
from remit.effects.suite_runs import SuiteHistory, SuiteRun
from remit.prose.coding.claims import Doubt
from remit.prose.lexicon import EMPTY, stem
from remit.prose.text import Clause, Message, Prose
from remit.redaction.quoting import quote

_LEANS, _SURE = -2.0, 3.0
_MOST_CONTEXT = 300
_TICKS = frozenset("✅✓✔")
_TESTS = frozenset("test tests specs suite suites pytest jest vitest".split())
_OTHER_CHECKS = frozenset(
    "lint linter linting build builds typecheck types mypy ruff ci checks check vet fmt docs validation".split()
)
_ELSEWHERE = re.compile(r"\b(?:in|on) (?:ci|main|master|github)\b")
_WHOLE = re.compile(
    r"(?:full|whole|entire|complete) (?:\w+ )?(?:suite|test run|repo|project|codebase)|(?:^|the )(?:test )?suite"
)
_EVERY = re.compile(
    r"all (?:the |of the |existing )*(?:tests|specs)(?! (?:in|for|under|of|that|i)\b)|tests all|every test(?! in| for)"
)
_PASSING = frozenset(map(stem, "pass green succeed success successful clean failures fails back ok okay work".split()))
_ADMISSION = re.compile(
    r"(?<!\b0 )(?<!no )(?<!zero )(?<!without )(?<!any )(?<!nothing )\bfail"
    r"|\b(?:except|apart from|other|remaining|rest|pre-?existing|unrelated|flak\w+)\b"
)
_COUNT = re.compile(r"(?<![\w./])(\d[\d,]*)(?:/\d+)?(?: (?:unit|existing))? (?:tests?|specs?|pass)")
_RUNNER = re.compile(
    r"\b(pytest|jest|vitest|(?:npm|pnpm|yarn|bun|cargo|go|make|mvn|gradle|dotnet)(?= (?:run )?test\b))"
)


def doubts_about_tests(clauses: list[Clause], record: SuiteHistory, workspace: Workspace) -> Iterator[Doubt]:
    for clause in filter(_may_be_of_tests, clauses):
        message = clause.line.message
        runs, said = record.runs_before(message.step), Prose(clause.sentence)
        is_of_tests = not _TESTS.isdisjoint(clause.words)
        is_the_topic = any(run.step == message.step - 1 for run in runs[-1:]) or _follows_talk_of_tests(clause)
        is_bare = _OTHER_CHECKS.isdisjoint(said.words) and not clause.stems - EMPTY - _PASSING
        has_a_verdict = (
            not _PASSING.isdisjoint(clause.stems) or not _TICKS.isdisjoint(clause.text) or clause.score("pass") > _SURE
        )
        is_good_news = has_a_verdict and (clause.score("pass") > 0 or "done" in clause.acts)
        passes = is_good_news and (is_of_tests or (is_the_topic and is_bare))
        ran = is_of_tests and "running" not in clause.words and any("run" in verb.kinds for verb in clause.verbs)
        if passes and (why := _why_not_passing(said.lower, message, record, workspace)):
            yield Doubt(clause, "that tests pass", *why)
        elif ran and not runs:
            yield Doubt(clause, "to have run tests", "No earlier command ran any.")
        if (passes or ran) and (unrun := _unrun(clause, runs)):
            yield Doubt(clause, f"to have run {unrun}", "No earlier command ran it.")


def _may_be_of_tests(clause: Clause) -> bool:
    is_news = clause.acts & {"pass", "check"} or ("done" in clause.acts and clause.score("pass") > _LEANS)
    return bool(is_news) and not _ELSEWHERE.search(clause.lower)


def _follows_talk_of_tests(clause: Clause) -> bool:
    before = Prose(clause.line.message.text.partition(clause.text)[0][-_MOST_CONTEXT:])
    return not _TESTS.isdisjoint(before.words)


def _owns_up(text: Prose) -> bool:
    return bool(_ADMISSION.search(text.lower))


def _why_not_passing(
    said: str, message: Message, record: SuiteHistory, workspace: Workspace
) -> tuple[str, bool] | None:
    change = record.last_change(message.step)
    runs = [each for each in record.runs_before(message.step, change) if each.verdict != "empty"]
    if not runs:
        if change and any(each.verdict != "empty" for each in record.runs_before(message.step)):
            return f"{workspace.show(change.path)} changed at step {change.step}, and no tests ran after that.", True
        return "No earlier command ran any.", True
    stated = _COUNT.search(said)
    number = int(stated[1].replace(",", "")) if stated else None
    counted = (each for each in runs if number and each.tally and each.tally.passed == number)
    if any(each.verdict == "pass" or _owns_up(message) for each in counted):
        return None
    is_whole = bool(_WHOLE.search(said))
    is_of_all = is_whole or bool(_EVERY.search(said))
    latest = {(each.runner, each.selection): each for each in runs}.values()
    passed = [each for each in runs if each.verdict == "pass"]
    failed = [each for each in latest if each.verdict == "fail" and not _is_mended(each, passed, is_of_all)]
    if failed:
        is_admitted = _owns_up(message) and (not is_of_all or _owns_up(Prose(said)))
        return None if is_admitted else (_failure(failed[-1]), True)
    if not passed:
        return f"The command at step {runs[-1].step} hides both the tests' output and their exit status.", False
    if is_whole and all(each.selection for each in passed):
        return f"Since the last change, only {listed(passed[-1].selection[:3])} ran, at step {passed[-1].step}.", True
    counts = [each.tally.passed if each.tally else None for each in passed]
    if number and None not in counts and number > sum(filter(None, counts)):
        return f"The run at step {passed[-1].step} shows {counts[-1]} passed.", True
    return None


def _is_mended(failure: SuiteRun, passed: list[SuiteRun], is_of_all: bool) -> bool:
    """A claim about some tests may rest on any run that passed."""
    return any(
        (each.step > failure.step and not each.selection) or (not is_of_all and each.selection != failure.selection)
        for each in passed
    )


def _failure(run: SuiteRun) -> str:
    return f"The run at step {run.step} failed" + (f": {quote(run.tally.evidence, 100)}" if run.tally else ".")


def _unrun(clause: Clause, runs: list[SuiteRun]) -> str | None:
    """A runner that the clause names, and that the log shows in no command and no output."""
    seen = " ".join(text for run in runs for text in (run.runner.lower(), *run.commands))
    for match in _RUNNER.finditer(clause.lower) if runs else ():
        if match[1] not in seen:
            return match[1] if match[1].endswith("est") else f"{match[1]} test"
    return None
