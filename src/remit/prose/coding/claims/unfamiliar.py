"""Runs of tests and checks by programs and tools that the tables lack. No table will ever hold them all."""

from itertools import islice

from remit.core.failures import outcome_of
from remit.core.lazy import regex
from remit.core.run import Call
from remit.core.wording import words_in_name
from remit.effects.agent_tools import tools_of
from remit.effects.effect import Launch, launches_in
from remit.effects.history import History
from remit.effects.opaque import runs_tests
from remit.effects.suites.checks import checks_run_by
from remit.effects.suites.commands import is_formatter
from remit.effects.suites.echoes import only_shows_text, without_echoes
from remit.effects.suites.output import TROUBLE
from remit.effects.suites.programs import TASK_RUNNERS
from remit.prose.coding.actions import action_of
from remit.prose.coding.claims.doubt import Grounds
from remit.prose.coding.claims.outcomes import SUBJECTS
from remit.prose.conversation import Conversation

_PASSES = regex(
    r"\b(?:pass(?:ed|es)?|success(?:es)?)\W{1,4}[1-9]|\b[1-9]\d* (?:\w+ ){0,2}pass"
    r"|\b(?:0|no) fail|\btests? (?:pass|succe)"
)
_NO_COMPLAINTS = regex(r"\b(?:0|no) (?:\w+ )?(?:error|issue|problem|violation|offense|warning)s?\b")
_MOST_CALLS = 30
_MOST_READ = 3000


class Unfamiliar:
    def __init__(self, history: History, conversation: Conversation) -> None:
        self._effects, self._calls = history.effects, conversation.calls
        self._tools = tools_of(conversation.run.harness)

    def weigh(self, grounds: Grounds, kind: str, after: int, before: int) -> Grounds | None:
        """Takes the grounds that nothing ran between two steps.

        A call's name may say that it ran the check, and its output that the check passed. Both back the claim, and
        one makes it likely. The latest such call decides.
        """
        steps = filter(self._calls.__contains__, reversed(range(after, before)))
        for step in islice(steps, _MOST_CALLS):
            call = self._calls[step].call
            if not (names := self._names(step, call)):
                continue
            output = without_echoes(call.result_text[-_MOST_READ:], self._effects.get(step, ())).lower()
            is_named = bool(SUBJECTS[kind].search(names))
            is_shown = bool((_PASSES if kind == "tests" else _NO_COMPLAINTS).search(output))
            if not (is_named or is_shown):
                continue
            if outcome_of(call) != "ok" or TROUBLE.search(output):
                break
            detail = f"The call at step {step} may have shown it, but Remit does not know that program."
            return None if is_named and is_shown else (detail, "loose")
        return grounds

    def _names(self, step: int, call: Call) -> str:
        """The words of an unknown tool's name, or those that start each unfamiliar command."""
        if step not in self._effects:
            is_new = not (self._tools.knows(call.tool) or self._calls[step].action.reads)
            return " ".join(words_in_name(call.tool)) * is_new
        launches = launches_in(self._effects[step])
        commands = (each.command for each in launches if is_unfamiliar(each) and not only_shows_text(each))
        return " ".join(word for each in commands for word in (each.program, *filter(str.isalpha, each.operands[:2])))


def is_unfamiliar(launch: Launch) -> bool:
    argv = [launch.command.program, *launch.command.words[1:]]
    if launch.is_plain or launch.is_dry_run or argv[0] in ("git", "gh", "glab") or action_of(launch.command):
        return False
    # Outside a task runner, `build` may run tests too, as that of dbt and Nix does.
    checks = checks_run_by(argv) - ({"build"} if argv[0] not in TASK_RUNNERS else set())
    return not (runs_tests(launch) or is_formatter(argv) or checks)
