"""One script of Codex's code mode: the calls that it makes, and its output."""

import re
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Call
from remit.effects.agent_tools import tools_of
from remit.effects.tool_names import PLANNING_TOOLS
from remit.readers.coding.codex.events import CodexAction
from remit.readers.coding.codex.javascript.state import ToolCall
from remit.readers.coding.codex.javascript.values import UNKNOWN, is_complete
from remit.readers.coding.codex.matching import Key, UnmatchedActions, is_computed, key_of
from remit.readers.coding.codex.names import name_in_script
from remit.readers.results import Clipped
from remit.readers.values import as_text, dig, text_of

_HEADER = re.compile(r"Script (completed|failed|terminated|running with cell ID (\S+))\n(?:.*\n)??Output:\n?")
_HARMLESS = (PLANNING_TOOLS | tools_of("codex").harmless) - {"write_stdin"}
_ERROR = "Script error:\n"
_DEFAULT_WAIT_MS = 10_000
_UNTIMED_MS = 250
"""A command's start-up time, which its logged duration leaves out."""
_DEFAULT_OUTPUT_TOKENS = 10_000


class ScriptCall(Struct, eq=False):
    """A call that a script makes, or may make."""

    tool: str
    arguments: Any
    key: Key | None
    """`None` if what it does is computed."""
    is_certain: bool
    may_repeat: bool
    action: CodexAction | None = None
    call: Call | None = None

    @property
    def outlived_its_call(self) -> bool:
        """Whether its command may still have been running when the script continued."""
        wait = dig(self.arguments, "yield_time_ms")
        wait = wait if isinstance(wait, int) else _DEFAULT_WAIT_MS
        if self.action is None or not self.action.session:
            return False
        return bool(dig(self.arguments, "tty")) or self.action.seconds * 1000 + _UNTIMED_MS >= wait


class CodeModeScript:
    def __init__(self, id: str, source: str, record: Record, time: str | None) -> None:
        self.id, self.source, self.record, self.time = id, source, record, time
        self.attempts: list[ScriptCall] = []
        self.is_valid = True
        self.catches_errors = False
        self.state = "running"
        self.cell = ""
        """The id by which `wait` gets the rest of its output."""
        self.printed: list[str] = []
        self.error = ""
        self.has_actions = False
        self.computes_calls = False
        self.is_linked = False
        self.unlogged = 0
        """How many calls were added from its text alone."""
        self.added: set[tuple[str, Key | None]] = set()
        self.gaps: set[str] = set()

    def add_output(self, output: Any) -> None:
        output = output.text if isinstance(output, Clipped) else output
        parts = [text_of(part) for part in output] if isinstance(output, list) else [text_of(output) or as_text(output)]
        header = _HEADER.match(parts[0]) if parts else None
        if header is None:  # The script's own `notify`, or an interruption.
            self.printed += parts
            return
        self.state, self.cell = header[1].partition(" ")[0], header[2] or ""
        *printed, last = [parts[0][header.end() :], *parts[1:]]
        if self.state == "failed" and _ERROR in last:
            last, _, self.error = last.rpartition(_ERROR)
        self.printed += filter(None, [*printed, last])

    def release(self) -> None:
        """Frees its outputs once its calls have them, since a large run keeps only their ends."""
        self.printed = []
        for attempt in self.attempts:
            if attempt.action:
                attempt.action.record, attempt.action.result = self.record, None

    def follow(self, actions: UnmatchedActions, folder: str, stored: dict[str, Any]) -> None:
        """Finds its calls, and claims their actions. Their results decide the branches that depend on them."""
        from remit.readers.coding.codex.javascript.statements import follow  # Older logs need no parser.

        def answer(call: ToolCall) -> Any:
            attempt = _attempt(call, folder)
            attempt.action = actions.claim(attempt.key) if attempt.key else None
            self.attempts.append(attempt)
            self.computes_calls |= attempt.key is None
            self.has_actions |= attempt.action is not None
            return _result_of(attempt)

        found = follow(self.source, answer, stored)
        self.is_valid, self.catches_errors = found.is_valid, found.catches_errors
        if not self.is_valid and self.error.startswith("SyntaxError") and not self.has_actions:
            self.attempts, self.is_valid = [], True  # None of it ran.


def _attempt(call: ToolCall, folder: str) -> ScriptCall:
    tool, arguments = name_in_script(call.tool), call.argument
    if arguments is not UNKNOWN and not isinstance(arguments, dict):
        arguments = {} if arguments is None else {"input": arguments}
    if tool not in _HARMLESS and is_computed(tool, arguments):
        return ScriptCall(tool, None, None, call.is_certain, call.may_repeat)
    known = {} if arguments is UNKNOWN else {key: value for key, value in arguments.items() if is_complete(value)}
    return ScriptCall(tool, known, key_of(tool, known, folder), call.is_certain, call.may_repeat)


def _result_of(attempt: ScriptCall) -> Any:
    action = attempt.action
    if action is None or action.tool != "exec_command" or action.exit_code is None or attempt.outlived_its_call:
        return UNKNOWN
    tokens = dig(attempt.arguments, "max_output_tokens")
    is_whole = len(action.result) < (tokens if isinstance(tokens, int) else _DEFAULT_OUTPUT_TOKENS)
    others = dict.fromkeys(("chunk_id", "wall_time_seconds", "original_token_count"), UNKNOWN)
    return others | {"exit_code": action.exit_code, "output": action.result if is_whole else UNKNOWN}
