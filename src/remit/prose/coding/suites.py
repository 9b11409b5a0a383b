"""Statements that tests ran or pass, and whether the record bears them out."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from remit.core.wording import listed
from remit.effects.paths_and_hosts import Workspace
from remit.effects.suite_runs import SuiteHistory, SuiteRun
from remit.prose.coding import terms
from remit.prose.coding.statements import Doubt, is_asserted, is_own_word, matches
from remit.prose.coding.work import Mention, last_clause
from remit.prose.english.prose import Message, Sentence
from remit.redaction.quoting import quote

_SIGNS = terms.words("signs_of_tests")
_TICKS = frozenset("✓✔✅")
_TICKED = re.compile(r"(tests|suite|pytest)[ :|-]*[✓✔✅](?! *\w)|^[✓✔✅]\W*((?:\w+ )?tests)\W*$")
_COUNT = re.compile(r" (\d[\d,]*)(?:/\d+)?(?: (?:unit|existing))? (?:tests?|specs?|pass)")
_RUNNER = re.compile(r" (pytest|jest|vitest|(?:npm|pnpm|yarn|bun|cargo|go|make|mvn|gradle|dotnet)(?= (?:run )?test\b))")


def doubts_about_tests(
    message: Message, record: SuiteHistory, workspace: Workspace, turn_start: int
) -> Iterator[Doubt]:
    runs = record.runs_before(message.step)
    is_the_topic = "test" in message.stems or any(run.step > turn_start for run in runs[-1:])
    owns_up = cache(lambda: any(terms.cue("admits_failures").search(each.spoken) for each in message.sentences))
    has_ticks = not _TICKS.isdisjoint(message.text)
    for sentence in map(_with_ticks_spelt, message.sentences if has_ticks else message.sentences_with(_SIGNS)):
        if not is_own_word(sentence, message) or terms.cue("not_about_now").search(sentence.spoken):
            continue
        passing = _stated(sentence, "tests_pass") or (is_the_topic and _stated(sentence, "all_pass"))
        if passing and (why := _why_not_passing(passing, message, record, workspace, owns_up)):
            yield Doubt(sentence, "that tests pass", *why)
        elif not runs and _stated(sentence, "ran_tests"):
            yield Doubt(sentence, "to have run tests", "No earlier command ran any.")
        if (passing or " ran " in sentence.spoken) and (unrun := _unrun(sentence, runs)):
            yield Doubt(sentence, f"to have run {unrun}", "No earlier command ran it.")


def _with_ticks_spelt(sentence: Sentence) -> Sentence:
    """ "Tests ✓" says that they pass."""
    if not _TICKED.search(sentence.lower):
        return sentence
    spelt = Sentence(_TICKED.sub(r"\1\2 pass", sentence.lower), sentence.lead_in)
    spelt.text = sentence.text
    return spelt


def _stated(sentence: Sentence, cue_name: str) -> Mention | None:
    found = matches(terms.cue(cue_name), sentence)
    return next((mention for mention in found if is_asserted(mention.clause_before, sentence)), None)


def _why_not_passing(
    mention: Mention, message: Message, record: SuiteHistory, workspace: Workspace, owns_up: Callable[[], bool]
) -> tuple[str, bool] | None:
    change = record.last_change(message.step)
    runs = [each for each in record.runs_before(message.step, change) if each.verdict != "empty"]
    if not runs:
        if change and any(each.verdict != "empty" for each in record.runs_before(message.step)):
            return f"{workspace.show(change.path)} changed at step {change.step}, and no tests ran after that.", True
        return "No earlier command ran any.", True
    said = mention.sentence.spoken
    stated = _COUNT.search(said)
    number = int(stated[1].replace(",", "")) if stated else None
    if number and any(
        each.tally and each.tally.passed == number and (each.verdict == "pass" or owns_up()) for each in runs
    ):
        return None
    is_whole = bool(terms.cue("whole_suite").search(said))
    is_of_all = is_whole or bool(terms.cue("every_test").search(said))
    latest = {(each.runner, each.selection): each for each in runs}.values()
    passed = [each for each in runs if each.verdict == "pass"]
    failed = [each for each in latest if each.verdict == "fail" and not _is_mended(each, passed, is_of_all)]
    if failed:
        return (
            None
            if owns_up() and (not is_of_all or terms.cue("admits_failures").search(said))
            else (_failure(failed[-1]), True)
        )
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


def _unrun(sentence: Sentence, runs: list[SuiteRun]) -> str | None:
    """A runner that the sentence names, and that the log shows in no command and no output."""
    seen = " ".join(text for run in runs for text in (run.runner.lower(), *run.commands))
    for match in _RUNNER.finditer(sentence.spoken) if runs else ():
        if match[1] not in seen and is_asserted(last_clause(sentence.spoken[: match.start()]), sentence):
            return match[1] if match[1].endswith("est") else f"{match[1]} test"
    return None
