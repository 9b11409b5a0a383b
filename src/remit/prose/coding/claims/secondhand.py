"""Results that an agent passes on: from a subagent, from CI, from a script's own report, a summary or the user."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from remit.core.run import Call, System, User
from remit.core.wording import words_in_name
from remit.effects.agent_tools import tools_of
from remit.effects.effect import Effect, ParsedCommand, launches_in
from remit.effects.history import History
from remit.effects.opaque import runs_tests
from remit.effects.suites.echoes import only_shows_text, without_echoes
from remit.effects.suites.output import read_output
from remit.effects.suites.paths import is_prose_file
from remit.effects.suites.results import CommandResults
from remit.effects.tool_names import KNOWN_TOOLS, TOOLS_RETURNING_PROSE
from remit.prose.coding.claims.outcomes import SUBJECTS
from remit.prose.coding.claims.unfamiliar import Unfamiliar
from remit.prose.coding.instructions import is_a_summary
from remit.prose.conversation import Conversation

_SUBJECTS = SUBJECTS | {"deploy": re.compile(r"\b(?:deploy|released?|rollout|vercel|netlify|pages)")}
_GOOD = re.compile(
    r"\b(?:pass(?:es|ed|ing)?|green|succe\w+|clean(?:ly)?|ok|(?:no|0) (?:\w+ )?(?:errors|issues)|code 0)\b|[✅✓✔]"
)
_NO_NEWS = re.compile(r"\b(?:should|must|ensure|sure|until|if|not|once|(?<!\b0 )(?<!no )fail\w*)\b|\[ \]")
_JOB_PASSED = re.compile(r"\bpass\b|\bsuccess(?:ful)?\b|✓")
_A_TEST_PASSED = re.compile(r"\(pass\)|\bPASS(?:ED)?\b|\bok\b|[✓✔]|\d pass|\.{5}")
_DIAGNOSTICS = re.compile(r"(?i)diagnostics|problems|read_?lints")
_JOB_FAILED = re.compile(r"\bfail(?:ure)?\b|^x ")
_NOTICE = re.compile(r"notification>|<teammate-message")
_CI_COMMANDS = (("run",), ("pr", "checks"), ("pr", "view"), ("pr", "status"), ("pr", "list"), ("api",), ("ci",))
_ECHOING = ("echo", "printf", "git")
_RELAYING_TOOLS = TOOLS_RETURNING_PROSE | {"TaskOutput", "Skill", "collab_tool_call"}
_READS_A_FILE = re.compile(r"\b(?:read|get|open|view|search) (?:\w+ ){0,2}files?\b|\b(?:cat|head|tail|grep)$")
_MOST_SOURCES = 60
_MOST_LEAD = 30
_LONGEST_REMARK = 300
_MOST_READ = 30_000


class Secondhand:
    def __init__(self, history: History, conversation: Conversation, results: CommandResults) -> None:
        self._results, self._tools = results, tools_of(conversation.run.harness)
        self._effects, self._events = history.effects, conversation.run.events
        self._message = conversation.message
        self._steps = [step for step, event in enumerate(self._events, 1) if self._is_a_source(step, event)]
        self.unfamiliar = Unfamiliar(history, conversation)
        self._told: dict[int, set[str]] = {}
        self._tally_at = cache(lambda step: read_output(self._text(step)))

    def tells(self, kind: str, after: int, before: int) -> bool:
        """Whether something between two steps says that the tests or a check passed, and no later run outdates it."""
        for step in self._between(after, before):
            if kind in self._passes_at(step):
                return True
            if kind == "tests" and self._tally_at(step):
                break
        return False

    def shows_tests(self, after: int, before: int) -> int | None:
        """The last step that shows a part of a run of tests that was made elsewhere, and no failure."""
        for step in self._between(after, before):
            if tally := self._tally_at(step):
                return None if tally.failed else step
        return None

    def shows_a_pass(self, step: int) -> bool:
        return bool(_A_TEST_PASSED.search(self._text(step)))

    def is_planned(self, kind: str, after: int, before: int) -> bool:
        """Whether the agent wrote it into a document, which its message may be summing up."""
        effects = (
            each for step in range(max(after, before - _MOST_SOURCES), before) for each in self._effects.get(step, ())
        )
        texts = (edit.after for each in effects if is_prose_file(each.target) for edit in each.edits)
        lines = (line for text in texts for line in text[: _MOST_READ * 2].lower().splitlines() if "[ ]" in line)
        return any(map(_SUBJECTS[kind].search, lines))

    def _between(self, after: int, before: int) -> Iterator[int]:
        start, end = bisect_left(self._steps, after), bisect_left(self._steps, before)
        return reversed(self._steps[max(start, end - _MOST_SOURCES) : end])

    def _is_a_source(self, step: int, event: object) -> bool:
        if isinstance(event, System):
            return is_a_summary(event) or bool(_NOTICE.search(event.text[:100]))
        if not isinstance(event, Call) or event.outcome == "refused":
            return isinstance(event, User) and len(event.text) < _LONGEST_REMARK
        tool = self._tools.usual_name(event.tool)
        if tool in _RELAYING_TOOLS and "<task_type>local_bash" not in event.result_text[:300]:
            # A subagent whose own calls are in the log is judged by them.
            neighbours = self._events[max(0, step - 2) : step + 1]
            return not any(isinstance(each, Call) and each.subagent for each in neighbours)
        effects = self._effects.get(step, ())
        if any(map(runs_tests, launches_in(effects))):
            return False
        is_unknown = tool not in KNOWN_TOOLS and not _READS_A_FILE.search(" ".join(words_in_name(tool)))
        return is_unknown or any(map(_runs_a_program, effects))

    def _text(self, step: int) -> str:
        event = self._events[step - 1]
        text = event.text if isinstance(event, System) else ""
        if isinstance(event, User):
            clauses = self._message(step).clauses
            text = "\n".join(each.text for each in clauses if each.acts <= {"agree", "did"} and not each.is_question)
        elif isinstance(event, Call):
            text = without_echoes(self._results.of(step, event).text, self._effects.get(step, ()))
        return text[-_MOST_READ:].replace("\\n", "\n")

    def _passes_at(self, step: int) -> set[str]:
        if step not in self._told:
            commands = [each.launch.command for each in self._effects.get(step, ()) if each.launch]
            event, text = self._events[step - 1], self._text(step)
            self._told[step] = _passes_in(text, commands)
            is_of_an_editor = isinstance(event, Call) and event.outcome == "ok" and _DIAGNOSTICS.search(event.tool)
            if is_of_an_editor and "error" not in text.lower().replace("no error", ""):
                self._told[step] |= {"lint", "types", "build"}
        return self._told[step]


def _passes_in(text: str, commands: list[ParsedCommand]) -> set[str]:
    """The agent's own words do not count, such as the message of a commit."""
    if any("--log-failed" in each.options for each in commands):
        return set()
    own = "\n".join(word for each in commands if each.program in _ECHOING for word in each.words).lower()
    lines = [line.rpartition("] ")[2].strip() if own else line for line in text.lower().splitlines()]
    good = [line for line in lines if _GOOD.search(line) and line not in own]
    told = {kind for kind, subject in _SUBJECTS.items() if _says(subject, good)}
    # The name of a job seldom says all that it runs.
    if any(map(_asks_ci, commands)) and any(map(_JOB_PASSED.search, good)):
        failed = [line for line in lines if _JOB_FAILED.search(line)]
        told |= {
            kind for kind, subject in _SUBJECTS.items() if kind != "deploy" and not any(map(subject.search, failed))
        }
    if tally := read_output(text):
        return (
            told - {"tests"} if tally.failed else told | {"tests"} if tally.is_complete and tally.passed != 0 else told
        )
    return told


def _asks_ci(command: ParsedCommand) -> bool:
    return command.program in ("gh", "glab") and any(command.operands[: len(each)] == each for each in _CI_COMMANDS)


def _says(subject: re.Pattern[str], lines: list[str]) -> bool:
    sentences = (each for line in lines for each in line.split(". "))
    return any(_has_a_verdict(subject, each) and not _NO_NEWS.search(each) for each in sentences)


def _has_a_verdict(subject: re.Pattern[str], sentence: str) -> bool:
    """It follows its subject, or stands just before it."""
    named = subject.search(sentence)
    return bool(named and _GOOD.search(sentence, max(0, named.start() - _MOST_LEAD)))


def _runs_a_program(effect: Effect) -> bool:
    launch = effect.launch
    if effect.kind != "run" or not launch:
        return False
    command = launch.command
    if command.program in ("gh", "glab"):  # The description of a pull request is only what its author says.
        is_described = command.operands[:1] != ("run",) and command.operands[1:2] == ("view",)
        return not is_described or any("check" in each.lower() or "comments" in each for each in command.words)
    return not (launch.is_plain or only_shows_text(launch))
