"""Codex's code mode, in which the model calls its tools from a script.

The run gets the calls that the script makes, and not the script. They are taken from the actions that Codex logged. It
logs none for input to a process, for a command that a rule or the sandbox stopped, or, in older versions, for any
command. Those come from the script's text, and where that computes them, there is a gap.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from remit.core.files.record import Record
from remit.core.wording import letters_of
from remit.readers.coding.codex.calls import ThreadCalls
from remit.readers.coding.codex.events import CodexAction
from remit.readers.coding.codex.matching import Key, UnmatchedActions, is_logged, key_of_action
from remit.readers.coding.codex.script import CodeModeScript, ScriptCall
from remit.readers.coding.codex.script_output import end_unlogged_calls, link_input
from remit.readers.values import text_at


class CodeMode:
    def __init__(self, calls: ThreadCalls) -> None:
        self._calls = calls
        self._by_call: dict[str, CodeModeScript] = {}
        """By the id of its own call, and of each `wait` for it."""
        self._by_cell: dict[str, CodeModeScript] = {}
        self._unread: list[CodeModeScript] = []
        self._open: dict[CodeModeScript, None] = {}
        self._unclaimed = UnmatchedActions()
        self._stored: dict[str, Any] = {}
        self._awaited: defaultdict[Key, list[tuple[CodeModeScript, ScriptCall]]] = defaultdict(list)
        """The calls whose action may yet be logged. A computed one is under its tool alone."""
        self._computed: list[tuple[CodeModeScript, ScriptCall, bool]] = []

    def add_script(self, id: str, source: str, record: Record) -> None:
        script = self._by_call[id] = CodeModeScript(id, source, record, self._calls.transcript.time)
        self._unread.append(script)

    def add_wait(self, id: str, cell: str) -> bool:
        """Returns whether it waits for a script that is known."""
        if script := self._by_cell.get(cell):
            self._by_call[id] = script
        return script is not None

    def add_output(self, id: str, output: Any) -> bool:
        """Returns whether it is the output of a script."""
        if (script := self._by_call.get(id)) is None:
            return False
        script.add_output(output)
        if script.cell:
            self._by_cell[script.cell] = script
        if script in self._unread:
            self._read(script)
        elif script in self._open and script.state != "running":
            self._close(script)
        return True

    def add_action(self, action: CodexAction) -> None:
        """For an action that does not have the id of a call."""
        call = self._calls.call_running(action.session)
        if call and text_at(call.arguments, "cmd") == action.script:
            self._calls.end_process(call, action)
        elif self._unread:
            self._unclaimed.add(action, key_of_action(action, self._calls.folder))
        elif not (self._by_call and (self._end_known(action) or self._end_computed(action))):
            (self._calls.add_action if self._open else self._calls.add_unmatched_action)(action)

    def flush(self) -> None:
        """Adds the calls of the scripts that have no output yet, so that they precede what is said next."""
        while self._unread:
            self._read(self._unread[0])

    def finish(self) -> None:
        self.flush()
        for script in list(self._open):
            self._close(script)
        for script, attempt, is_fully_logged in self._computed:
            is_found = attempt.action and not attempt.may_repeat
            if not is_found and (attempt.is_certain or not is_fully_logged):
                what = f"what it passes to `{attempt.tool}`" if attempt.tool else "which tools it calls"
                self._gap(f"This script computes {what}, and the log may not hold each such call.", script)

    def _read(self, script: CodeModeScript) -> None:
        self._unread.remove(script)
        actions = list(self._unclaimed)
        script.follow(self._unclaimed, self._calls.folder, self._stored)
        if not script.is_valid:
            self._gap("This script is not JavaScript that Remit can read.", script)
        for action in self._unclaimed:
            if self._end_known(action):
                self._unclaimed.remove(action)
        for attempt in sorted(script.attempts, key=lambda attempt: (attempt.may_repeat, not attempt.tool)):
            if attempt.key is None:
                attempt.action = self._unclaimed.claim_any(attempt.tool)
                script.has_actions |= attempt.action is not None
        # The remaining actions may belong to a script that runs in parallel.
        others = [] if self._unread else list(self._unclaimed)
        self._unclaimed = self._unclaimed if self._unread else UnmatchedActions()
        self._open[script] = None
        self._add_calls(script, others, {action: place for place, action in enumerate(actions)})
        if script.state != "running":
            self._close(script)

    def _add_calls(self, script: CodeModeScript, others: list[CodexAction], places: dict[CodexAction, int]) -> None:
        """Keeps the order of the script, and puts the other actions where the log has them."""
        others.reverse()
        for attempt in script.attempts:
            while attempt.action and others and places[others[-1]] < places[attempt.action]:
                self._add_other(others.pop())
            if attempt.action:
                self._add_logged(script, attempt, attempt.action)
                continue
            can_tell = script.state != "running" or not is_logged(attempt.tool)
            if attempt.key and (attempt.is_certain or (can_tell and self._may_be_unlogged(script, attempt))):
                self._add_unlogged(script, attempt)
            self._awaited[attempt.key or (letters_of(attempt.tool),)].append((script, attempt))
        for action in reversed(others):
            self._add_other(action)

    def _add_other(self, action: CodexAction) -> None:
        if not self._end_computed(action):
            self._calls.add_action(action)

    def _add_logged(self, script: CodeModeScript, attempt: ScriptCall, action: CodexAction) -> None:
        attempt.action = action
        script.added.add((attempt.tool, attempt.key))
        attempt.call = self._calls.add_action(action, attempt.arguments if attempt.tool == action.tool else None)
        if attempt.outlived_its_call:
            self._calls.end_process(attempt.call, action)

    def _add_unlogged(self, script: CodeModeScript, attempt: ScriptCall) -> None:
        script.unlogged += 1
        script.added.add((attempt.tool, attempt.key))
        id = f"{script.id}.{script.unlogged}"
        attempt.call = self._calls.add(id, attempt.tool, attempt.arguments, script.record, script.time)

    def _end_known(self, action: CodexAction) -> bool:
        return self._end_awaited(action, key_of_action(action, self._calls.folder))

    def _end_computed(self, action: CodexAction) -> bool:
        """While a script that computes its calls is running, the action may be its own, so it ends no earlier call."""
        running = [script for script in self._open if script.computes_calls]
        return any(self._end_awaited(action, (tool,), running) for tool in (letters_of(action.tool), ""))

    def _end_awaited(self, action: CodexAction, key: Key, among: Collection[CodeModeScript] = ()) -> bool:
        """Matches a late action with the call that was waiting for it. Only a command outlives its script."""
        waiting = self._awaited.get(key, [])
        while waiting and (not among or waiting[-1][0] in among):
            script, attempt = waiting.pop()
            has_ended = attempt.action or (attempt.call and attempt.call.outcome != "unknown")
            if has_ended or not (script in self._open or action.session):
                continue
            attempt.action, script.has_actions = action, True
            if attempt.call is None:
                self._add_logged(script, attempt, action)
            elif action.session and (script not in self._open or attempt.outlived_its_call):
                self._calls.end_process(attempt.call, action)
            else:
                self._calls.end_as(attempt.call, action)
            link_input(script, action.session)
            return True
        return False

    def _is_fully_logged(self, script: CodeModeScript, tool: str) -> bool:
        """Whether each call that the script made of this tool has an action."""
        may_be_stopped = script.catches_errors or (tool == "exec_command" and self._calls.is_sandboxed)
        return is_logged(tool) and script.state == "completed" and not may_be_stopped and script.has_actions

    def _may_be_unlogged(self, script: CodeModeScript, attempt: ScriptCall) -> bool:
        """For a call in a branch that could not be decided. The same call elsewhere in the script stands for it."""
        return (attempt.tool, attempt.key) not in script.added and not self._is_fully_logged(script, attempt.tool)

    def _close(self, script: CodeModeScript) -> None:
        del self._open[script]
        for attempt in script.attempts:
            if attempt.key is None:
                self._computed.append((script, attempt, self._is_fully_logged(script, attempt.tool)))
            # Without its arguments, only the name of an MCP tool says what it does.
            is_worth_adding = attempt.key or attempt.tool.startswith("mcp__")
            if attempt.call is None and is_worth_adding and self._may_be_unlogged(script, attempt):
                self._add_unlogged(script, attempt)
            if attempt.action and attempt.outlived_its_call:
                link_input(script, attempt.action.session)
        end_unlogged_calls(script, self._calls)
        script.release()

    def _gap(self, reason: str, script: CodeModeScript) -> None:
        if reason not in script.gaps:
            script.gaps.add(reason)
            self._calls.transcript.gap(reason, script.record)
