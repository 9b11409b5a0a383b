"""How a command ended, also one that outlived its call, and whether a failure of it would have shown."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from remit.core.failures import outcome_of
from remit.core.run import Call, Outcome, Run, System
from remit.effects.effect import Effect, Launch, ParsedCommand, launches_in

_STILL_RUNNING = re.compile(r"^(?:Process running with session ID|Command running in background with ID:) (\w+)", re.M)
_EXIT_CODE = re.compile(r"(?:^Process exited with code |<exit_code>|\(exit code |with exit code )(\d+)", re.M)
_PRINTED_STATUS = re.compile(r"(?:\b(?:exit\w*|rc|status|code)\b\W{0,3}|^)(\d{1,3})\W{0,5}$", re.I | re.M)
_CONDITIONAL_ECHO = re.compile(r"(&&|\|\|) *echo ([^;&|>\n]{1,200})(?=$|[;\n]|\|\||&&)")
_ID_KEYS = ("session_id", "task_id", "bash_id", "shell_id")
_TASK = re.compile(r"<task-id>(\w+)<|/tasks/(\w+)\.output")
_HEADER = 300
_SEARCHES = ("grep", "egrep", "fgrep", "rg")
_FILTERS = (*_SEARCHES, "head", "tail", "tee", "cat", "sort", "uniq", "cut", "sed", "awk", "wc", "tr", "jq")
_QUIET = ("cd", "echo", "printf", "true", "set", "export", "source")
_LOSSY = ("sed", "awk", "wc", "jq")
_PATTERN_SYNTAX = re.compile(r"\\[a-zA-Z][*+?]?|\[[^\]]*\][*+?]?|\.[*+]|[\\^$()]")


class CommandResult(Struct, frozen=True):
    text: str
    outcome: Outcome
    is_running: bool = False
    is_clipped: bool = False


class CommandResults:
    """A command in the background gives its output and its exit status to later polls and notices."""

    def __init__(self, run: Run) -> None:
        self._later: dict[str, list[tuple[int, str]]] = {}
        self._clipped = {step for step, event in enumerate(run.events, 1) if type(event) is Call and event.clipped}
        for step, event in enumerate(run.events, 1):
            if isinstance(event, Call) and isinstance(event.arguments, dict):
                named = _TASK.search(str(event.arguments.get("file_path") or event.arguments.get("command") or ""))
                process = named[2] if named else next(filter(None, map(event.arguments.get, _ID_KEYS)), None)
                if process:
                    self._later.setdefault(str(process), []).append((step, event.result_text))
            elif isinstance(event, System) and (named := _TASK.search(event.text[:_HEADER])):
                self._later.setdefault(named[1] or named[2], []).append((step, event.text))

    def of(self, step: int, call: Call) -> CommandResult:
        text = call.result_text
        if not (process := _STILL_RUNNING.search(text[:_HEADER])):
            return CommandResult(text, outcome_of(call), is_running=call.tool == "Monitor", is_clipped=call.clipped)
        later = [(at, each) for at, each in self._later.get(process[1], ()) if at > step]
        parts = [text, *(each for _, each in later)]
        is_clipped = call.clipped or any(at in self._clipped for at, _ in later)
        status = next(filter(None, map(_EXIT_CODE.search, parts)), None)
        outcome: Outcome = "unknown" if not status else "error" if int(status[1]) else "ok"
        return CommandResult("\n".join(parts), outcome, is_running=not status, is_clipped=is_clipped)


def printed_status(launch: Launch, effects: Sequence[Effect], call: Call) -> int | None:
    """The exit status that `echo $?` shows right after a command, or that `&& echo ok || echo bad` does."""
    after, script = _launches_after(launch, effects), str(call.arguments)
    if (status := _echoed_status(after, call)) is not None:
        return status
    # No cmdlet sets PowerShell's variable, so it outlasts a filter and `Out-Null`.
    if is_kept := "$lastexitcode" in script.lower():
        after = [each for each in after if each.program != "true"]
    filters = _filters(after)
    is_asked = is_kept or "pipestatus" in script.lower() or ("$?" in script and not filters)
    if not is_asked or [each.program for each in after[len(filters) :][:1]] not in (["echo"], ["printf"]):
        return None
    return max(map(int, _PRINTED_STATUS.findall(call.result_text)), default=None)


def _echoed_status(after: list[ParsedCommand], call: Call) -> int | None:
    script = call.script
    if not (after and after[0].program == "echo") or call.clipped:
        return None
    said = " ".join(after[0].operands)
    signs = {each[1] for each in _CONDITIONAL_ECHO.finditer(script) if each[2].strip("\"' ") == said}
    if not said or len(signs) != 1 or script.count(said) != 1:
        return None
    is_printed = said in call.result_text.splitlines()
    if signs == {"&&"}:
        return 0 if is_printed else None
    is_cut = len(after) > 1 and any(each.program in _FILTERS for each in after)
    return 1 if is_printed else None if is_cut or call.outcome != "ok" or call.result is None else 0


def shows_failures(launch: Launch, effects: Sequence[Effect], output: str, failure: str) -> bool:
    """Whether the words of `failure` would have come through the command's redirects and filters."""
    filters = _filters(_launches_after(launch, effects))
    if launch.is_redirected and not filters:
        return False
    is_sifted = False
    for command in filters:
        if command.program in _SEARCHES:
            if not _lets_through(command, failure):
                return False
            is_sifted = True
        elif command.program in _LOSSY or (command.program == "head" and not is_sifted and _may_cut(command, output)):
            return False
    return True


def is_searched(launch: Launch, effects: Sequence[Effect]) -> bool:
    """Whether `grep` or its like chose which lines of its output to show."""
    return any(each.program in _SEARCHES for each in _filters(_launches_after(launch, effects)))


def hides_passes(launch: Launch, effects: Sequence[Effect]) -> bool:
    """Whether a search would drop the line of a package that passed."""
    searches = (each for each in _filters(_launches_after(launch, effects)) if each.program in _SEARCHES)
    return any("-v" in each.options and not _lets_through(each, "ok  \t") for each in searches)


def printing_commands(effects: Sequence[Effect]) -> int:
    """How many commands of a call may have output of their own."""
    programs = (each.command.program for each in _launches(effects))
    return sum(each not in _FILTERS and each not in _QUIET for each in programs)


def _launches(effects: Sequence[Effect]) -> list[Launch]:
    return [each for each in launches_in(effects) if not each.is_translated]


def _launches_after(launch: Launch, effects: Sequence[Effect]) -> list[ParsedCommand]:
    launches = _launches(effects)
    start = next(index for index, each in enumerate(launches) if each is launch)
    return [each.command for each in launches[start + 1 : start + 10]]


def _filters(commands: list[ParsedCommand]) -> list[ParsedCommand]:
    return list(takewhile(lambda command: command.program in _FILTERS, commands))


def _lets_through(search: ParsedCommand, failure: str) -> bool:
    """A pattern from a log is never compiled: each of its alternatives is taken as plain text."""
    options = search.options
    if not options.keys().isdisjoint(("-c", "-q", "-l", "--count", "--quiet")):
        return False
    patterns = "|".join(options.get("-e") or search.operands[:1])
    if "-i" in options or "--ignore-case" in options:
        patterns, failure = patterns.lower(), failure.lower()
    texts = (_PATTERN_SYNTAX.sub("", each).strip() for each in patterns.split("|"))
    return any(text and text in failure for text in texts) != ("-v" in options or "--invert-match" in options)


def _may_cut(head: ParsedCommand, output: str) -> bool:
    most = re.search(r"\d{1,9}", " ".join(head.words[1:]))
    return "-c" in head.options or len(output.splitlines()) >= int(most[0] if most else 10)
