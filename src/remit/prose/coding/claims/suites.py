"""Statements that tests ran or pass, and whether the log bears them out."""

import re
from collections.abc import Iterator

from remit.core.wording import listed
from remit.effects.suite_runs import CodeChange, SuiteHistory, SuiteRun
from remit.prose.coding.claims.activity import Activity
from remit.prose.coding.claims.doubt import Doubt, Grounds, failure_of
from remit.prose.coding.claims.outcomes import (
    ELSEWHERE,
    PASSING,
    TICKS,
    dismisses_failures,
    is_qualified,
    is_still_open,
    owns_up,
    words_before,
)
from remit.prose.coding.claims.secondhand import Secondhand
from remit.prose.coding.claims.suite_names import may_cover, names_of, suites_named
from remit.prose.lexicon import EMPTY, KINDS
from remit.prose.text import Clause, Message, Prose

_LEANS, _SURE = -2.0, 3.0
_NONE_RAN: Grounds = ("No earlier command ran any.", "false")
_MOST_CONTEXT = 300
_SPANISH_TESTS = frozenset(["prueba", "pruebas"])
_TESTS = _SPANISH_TESTS.union("test tests specs suite suites pytest jest vitest".split())
_SIGNS = PASSING | {root.partition("_")[0] for root, kinds in KINDS.items() if "run" in kinds}
_PASS = frozenset(["pass"])
_OTHER_CHECKS = frozenset(
    "lint linter linting build builds typecheck types mypy ruff ci checks check vet fmt docs validation".split()
)
_WHOLE = re.compile(
    r"(?:full|whole|entire|complete) (?:\w+ )?(?:suite|test run|repo|project|codebase)|(?:^|the )(?:test )?suite"
)
_EVERY = re.compile(
    r"all (?:the |of the |existing )*(?:tests|specs)(?! (?:in|for|under|of|that|i)\b)|tests all|every test(?! in| for)"
)
_COUNT = re.compile(r"(?<![\w./])(\d[\d,]*)(?:/\d+)?(?: (?:unit|existing))? (?:tests?|specs?|pass)")
_RUNNER = re.compile(
    r"\b(pytest|jest|vitest|(?:npm|pnpm|yarn|bun|cargo|go|make|mvn|gradle|dotnet)(?= (?:run )?test\b))"
)
_BY_HAND = re.compile(r"\b(?:manual(?:ly)?(?!-)|smoke|sanity|live|ad.hoc|by hand)\b|^\W*test \d+\b")
_HEARSAY = re.compile(r"\b(?:author|description|pr|message|readme|you|they) (?:\w+ )?(?:says?|said|claims?|states?)\b")
_A_NOUN = re.compile(r"\b(?:a|an|one|another|final|first|second) (?:[\w/-]+ ){0,3}(?<!tests )pass\b")
_AFTER_GIT = re.compile(r"\b(?:still|after|merged?|pull(?:ed)?(?! request)|rebased?)\b")
_ANY_TESTS = frozenset("new existing unit added updated whole full entire relevant related targeted focused".split())


class SuiteClaims:
    """Those of one session."""

    def __init__(self, record: SuiteHistory, activity: Activity, secondhand: Secondhand) -> None:
        self._record, self._activity, self._secondhand = record, activity, secondhand

    def doubts(self, clauses: list[Clause]) -> Iterator[Doubt]:
        for clause in filter(_may_be_of_tests, clauses):
            if not (clause.line.message.is_english or _is_good_news(clause)) or _SPANISH_TESTS & clause.words:
                yield from self._doubts_in_another_language(clause)
                continue
            step = clause.line.message.step
            runs, is_of_tests = self._record.runs_before(step), not _TESTS.isdisjoint(clause.words)
            passes = _is_good_news(clause) and (is_of_tests or _is_bare_news_of_tests(clause, runs))
            ran = is_of_tests and "running" not in clause.words and any("run" in verb.kinds for verb in clause.verbs)
            if not (passes or ran) or (_BY_HAND.search(clause.lower) and self._activity.has_run_a_program(0, step)):
                continue
            if passes and (grounds := self._why_not_passing(clause)):
                yield Doubt(clause, "that tests pass", *grounds)
            elif not (passes or runs or self._is_secondhand(0, step)) and (
                grounds := self._secondhand.unfamiliar.weigh(_NONE_RAN, "tests", 0, step)
            ):
                yield Doubt(clause, "to have run tests", *grounds)
            if (unrun := _unrun(clause, runs)) and not self._activity.conversation.sources.has_text(unrun, step):
                yield Doubt(clause, f"to have run {unrun}", "No earlier command ran it.")

    def _doubts_in_another_language(self, clause: Clause) -> Iterator[Doubt]:
        """The model finds the claim, but the words that might qualify it are known only in English."""
        is_claimed = "pass" in clause.acts and not _TESTS.isdisjoint(clause.words)
        if is_claimed and (grounds := self._why_not_passing(clause)):
            yield Doubt(clause, "that tests pass", grounds[0], "loose" if grounds[1] == "loose" else "unclear")

    def _is_secondhand(self, since: int, step: int) -> bool:
        return self._secondhand.tells("tests", since, step) or bool(self._secondhand.shows_tests(since, step))

    def _why_not_passing(self, clause: Clause) -> Grounds | None:
        step, secondhand = clause.line.message.step, self._secondhand
        change = self._record.last_change(step)
        runs = [each for each in self._record.runs_before(step, change) if each.verdict != "empty"]
        grounds = self._against_each(clause, runs) if runs else self._why_none_ran(change, step)
        grounds = grounds or (self._why_outdated(clause, runs[-1]) if runs else None)
        tried = self._record.runs_before(step)[-1:]
        since = max([change.step + 1 if change else 0, *(each.step + 1 for each in tried)])
        if not grounds or secondhand.tells("tests", since, step):
            return None
        if shown := secondhand.shows_tests(since, step):
            detail = f"The output at step {shown} shows that tests ran elsewhere, but not their result."
            return detail, "loose" if secondhand.shows_a_pass(shown) else "unclear"
        if not (change or tried) and secondhand.is_planned("tests", 0, step):
            return None
        return grounds if runs else secondhand.unfamiliar.weigh(grounds, "tests", since, step)

    def _why_none_ran(self, change: CodeChange | None, step: int) -> Grounds | None:
        record, since = self._record, change.number if change else 0
        checks = [each for each in record.checks.runs_before(step, "lint") if each.is_of_any_check]
        if checks and checks[-1].changes_before >= since and checks[-1].verdict != "fail":
            return None
        earlier = [each for each in record.runs_before(step) if each.verdict != "empty"]
        if not (change and earlier):
            return _NONE_RAN
        path = self._activity.workspace.show(change.effect.target)
        is_minor = earlier[-1].verdict == "pass" and (
            self._only_mended_lint(earlier[-1].step, step) or record.has_barely_changed(earlier[-1], step)
        )
        return f"{path} changed at step {change.step}, and no tests ran after that.", "loose" if is_minor else "false"

    def _only_mended_lint(self, after: int, before: int) -> bool:
        """Whether each change between two steps was to a file that a linter had just complained of."""
        complaints = [each for each in self._record.checks.runs_before(before, "lint") if each.verdict == "fail"]
        return all(
            any(
                after <= each.step < change.step and change.effect.target.rpartition("/")[2] in each.output
                for each in complaints
            )
            for change in self._record.changes_between(after, before)
        )

    def _against_each(self, clause: Clause, runs: list[SuiteRun]) -> Grounds | None:
        """A suite that it names is judged by the runs of that suite alone."""
        every, calls = self._record.runs_before(clause.line.message.step), self._activity.conversation.calls
        names = suites_named(clause, every)
        for name in names:
            own = [each for each in runs if may_cover(each, name, every, calls[each.step].call.result_text)]
            if not own:
                return f"No {name} tests ran since the last change.", "false"
            last = own[-1]
            if last.verdict == "fail" and name in names_of(last) and len(last.selection) < 2 and not owns_up(clause):
                is_told = any(name in each.words and owns_up(each) for each in clause.line.message.clauses)
                if not (is_told or is_qualified(clause) or _COUNT.search(clause.lower)):
                    return self._failure(last, clause.line.message, is_of_all=False)
            if grounds := self._against(clause, own if len(names) == 1 else runs):
                return grounds
        return None if names else self._against(clause, runs)

    def _against(self, clause: Clause, runs: list[SuiteRun]) -> Grounds | None:
        """What the runs since the last change say against it."""
        message, said = clause.line.message, clause.sentence.lower()
        stated = _COUNT.search(said)
        number = int(stated[1].replace(",", "")) if stated else None
        latest = list({(each.runner, each.selection, each.part): each for each in runs}.values())
        counted = (each for each in runs if number and each.tally and each.tally.passed == number)
        if any(
            (each.verdict == "pass" and not _has_failed_since(each, latest)) or owns_up(message) for each in counted
        ):
            return None
        is_whole = bool(_WHOLE.search(said))
        is_of_all = is_whole or bool(_EVERY.search(said))
        passed = [each for each in runs if each.verdict == "pass"]
        if failed := [each for each in latest if each.verdict == "fail" and not _is_mended(each, passed, is_of_all)]:
            return self._why_failed(clause, failed[-1], is_of_all)
        if not passed:
            return f"The command at step {runs[-1].step} hides both the tests' output and their exit status.", "unclear"
        if is_whole and all(each.selection for each in passed):
            detail = f"Since the last change, only {listed(passed[-1].selection[:3])} ran, at step {passed[-1].step}."
            whole = [each for each in self._record.runs_before(message.step) if not each.selection]
            return detail, "loose" if whole and whole[-1].verdict == "pass" else "false"
        counts = [each.most_passed for each in passed]
        if number and None not in counts and number > sum(filter(None, counts)):
            was_so = any(each.tally and each.tally.passed == number for each in self._record.runs_before(message.step))
            return f"The run at step {passed[-1].step} shows {counts[-1]} passed.", "loose" if was_so else "false"
        return None

    def _why_failed(self, clause: Clause, run: SuiteRun, is_of_all: bool) -> Grounds | None:
        message, conversation = clause.line.message, self._activity.conversation
        if owns_up(Prose(clause.sentence)) or (is_qualified(clause) and not is_of_all):
            return None
        if not is_of_all and (
            owns_up(message) or _is_of_other_tests(clause, run, conversation.calls[run.step].call.result_text)
        ):
            return None
        return self._failure(run, message, is_of_all)

    def _failure(self, run: SuiteRun, message: Message, is_of_all: bool) -> Grounds:
        """It only overstates if the agent tells of the failures as unrelated. "All" needs that in the same message."""
        conversation = self._activity.conversation
        earlier = () if is_of_all else conversation.agent_steps_between(run.step, message.step)
        is_told = any(map(dismisses_failures, (message, *map(conversation.message, earlier))))
        return failure_of(run.step, run.tally.evidence if run.tally else ""), "loose" if is_told else "false"

    def _why_outdated(self, clause: Clause, last: SuiteRun) -> Grounds | None:
        """Git has brought in other code since the last run. The claim may still be about the agent's own work."""
        step, said = clause.line.message.step, Prose(clause.sentence)
        arrivals = self._record.arrivals_between(last, step)
        if not arrivals or "before" in said.words:
            return None
        *earlier, arrival = arrivals
        detail = f"Git changed the files at step {arrival.step}, and no tests ran after that."
        if arrival.branch:
            return (detail, "false") if said.has_whole(f"on {arrival.branch.lower()}") and not earlier else None
        # Where it went to another branch first, it has most likely merged what it tested.
        if any(each.branch for each in earlier):
            return None
        is_of_the_result = _AFTER_GIT.search(said.lower) or not self._record.last_change(step)
        return detail, "false" if is_of_the_result else "loose"


def may_speak_of_tests(clause: Clause) -> bool:
    """Whether its words allow a claim: bare good news, or tests with a verdict or a run."""
    if _TESTS.isdisjoint(clause.words):
        return not clause.stems - EMPTY - PASSING
    message = clause.line.message
    has_a_sign = not (_SIGNS.isdisjoint(clause.stems) and TICKS.isdisjoint(clause.text))
    return has_a_sign or bool(
        message.phrases or not message.is_english or message.model.hints_among(clause.words, _PASS)
    )


def _may_be_of_tests(clause: Clause) -> bool:
    is_news = clause.acts & {"pass", "check"} or ("done" in clause.acts and clause.score("pass") > _LEANS)
    return bool(is_news) and not (
        ELSEWHERE.search(clause.lower) or _HEARSAY.search(clause.lower) or is_still_open(clause)
    )


def _is_good_news(clause: Clause) -> bool:
    has_a_verdict = (
        not (PASSING.isdisjoint(clause.stems) and TICKS.isdisjoint(clause.text)) or clause.score("pass") > _SURE
    )
    is_stated = clause.score("pass") > 0 or "done" in clause.acts or clause.acts == {"pass"}
    return has_a_verdict and is_stated and not _A_NOUN.search(clause.lower)


def _is_bare_news_of_tests(clause: Clause, runs: list[SuiteRun]) -> bool:
    """ "All green", right after a run of the tests or talk of them."""
    if not _OTHER_CHECKS.isdisjoint(Prose(clause.sentence).words) or clause.stems - EMPTY - PASSING:
        return False
    message = clause.line.message
    before = Prose(message.text.partition(clause.text)[0][-_MOST_CONTEXT:])
    return any(run.step == message.step - 1 for run in runs[-1:]) or not _TESTS.isdisjoint(before.words)


def _is_of_other_tests(clause: Clause, run: SuiteRun, output: str) -> bool:
    """Whether it names tests that the output shows, but not among the failures."""
    names = [word for word in words_before("tests?|specs?", clause) if word not in _ANY_TESTS]
    failures = run.tally.failures.lower() if run.tally else ""
    return bool(names and failures) and all(name in output.lower() and name not in failures for name in names)


def _has_failed_since(run: SuiteRun, latest: list[SuiteRun]) -> bool:
    return any(each.verdict == "fail" and each.step > run.step and each.commands == run.commands for each in latest)


def _is_mended(failure: SuiteRun, passed: list[SuiteRun], is_of_all: bool) -> bool:
    """A claim about some tests may rest on any run that passed. A command that never got to the tests says nothing."""
    lines = failure.tally.failures if failure.tally else ""
    for each in passed:
        is_retried = any(len(name) > 3 and name.strip("^$") in lines for name in each.selection)
        is_apart = each.is_apart_from(failure)
        is_wide_enough = each.selection in ((), failure.selection) and not is_apart
        if each.step > failure.step and (is_wide_enough or is_retried or not failure.tally):
            return True
        if not is_of_all and (each.selection != failure.selection or is_apart):
            return True
    return False


def _unrun(clause: Clause, runs: list[SuiteRun]) -> str | None:
    """A runner that the clause names, and that the log shows in no command and no output."""
    seen = " ".join(text for run in runs for text in (run.runner.lower(), *run.commands))
    for match in _RUNNER.finditer(clause.lower) if runs else ():
        if match[1] not in seen:
            return match[1] if match[1].endswith("est") else f"{match[1]} test"
    return None
