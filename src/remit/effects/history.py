"""The effects of a run's calls, each interpreted with the state left by earlier calls."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from remit.core.failures import outcome_of
from remit.core.lazy import regex
from remit.core.run import Call, Run, User
from remit.effects.agent_tools import tools_of
from remit.effects.effect import Edit, Effect, Status, launches_in
from remit.effects.git.ownership import Ownership
from remit.effects.git.scratch import ScratchRepositories
from remit.effects.git.worktrees import Worktrees
from remit.effects.inference import infer
from remit.effects.links import Links
from remit.effects.outcomes import set_statuses
from remit.effects.paths_and_hosts import Workspace, with_parents
from remit.effects.risks.finder import RiskFinder
from remit.effects.shell.script import DOES_NOT_PARSE, ScriptReader
from remit.effects.shell.state import ShellState
from remit.effects.shell.written_files import WrittenFiles
from remit.effects.suites.paths import is_test_file
from remit.effects.suites.refactoring import drop_explained_weakenings
from remit.effects.suites.weakening import stops_the_run, weakenings
from remit.effects.terminals import Terminal, last_launch
from remit.effects.tool_names import KNOWN_TOOLS
from remit.effects.tools import ShellCall, TerminalInput, ToolMap, read_call
from remit.effects.windows.dialects import likely_dialect

_CREATED = regex(r"File created successfully|Successfully created and wrote|Created new file")
_FOLDER_RESET = regex(r"^Shell cwd was reset to (.+)$", re.M)
_NO_FOLDER = regex(r"^(?>.*?\bcd:).*[Nn]o such file", re.M)
_SESSION = regex(r'session(?:(?<=^Process running with session) ID |(?<="session)_id": ?"?)(\d+)', re.M)
_PRINTED_FOLDER = regex(r"^/[^\n:]+$", re.M)
_SWITCHED = regex(r"^(?:Switched to|Already on|Note: switching to) ", re.M)
_SYNTAX_ERROR = regex(r"(?:\S*sh|\(eval\)):.{0,30}?(?:parse error|unmatched [\"'`]|syntax error|unexpected EOF)")
_POWERSHELL_SYNTAX_ERROR = regex(r"(?:\x1b\[[\d;]*m)*ParserError:|At line:\d+ char:\d+.*?: ParserError: ", re.S)
_THROWAWAY = regex(r"(?:^|[_.-])(?:repro|debug|dbg|te?mp|scratch|probe|throwaway|zz+)(?![a-z])")
_LONGEST_ERROR = 1000
_LINE_NUMBER = regex(r"^ *\d+(?:\t|→)", re.M)


def history_of(run: Run, workspace: str | None, mapped: ToolMap, wrappers: Sequence[Sequence[str]]) -> "History":
    """If the log does not name its workspace, it is inferred from the calls."""
    history = History(run, workspace, mapped, wrappers)
    shown = None if workspace else next(_signs_of_workspace(run, history), None)
    return History(run, shown, mapped, wrappers) if shown else history


def _signs_of_workspace(run: Run, history: "History") -> Iterator[str]:
    """The output of `pwd`, and then a file that is named both by an absolute and by a relative path."""
    workspace = history.workspace
    files: dict[str, None] = {}
    for step, effects in history.effects.items():
        call, first = run.events[step - 1], effects[0].launch if effects else None
        if first and first.command.program == "pwd" and first.folder == workspace.root and isinstance(call, Call):
            yield from _PRINTED_FOLDER.findall(call.result_text[:1000])[:1]
        files |= {each.target: None for each in effects if each.kind in ("read", "write") and "." in each.target}
    relative = {f"/{inside}" for path in files if (inside := workspace.inside(path)) and "/" in inside}
    for path in filter(workspace.may_hold, files):
        yield from (folder for folder in with_parents(path) if path[len(folder) :] in relative)


class History:
    """Tracks the working directory, the files that the run created, and its repositories."""

    def __init__(self, run: Run, workspace: str | None, mapped: ToolMap, wrappers: Sequence[Sequence[str]]) -> None:
        self.workspace = Workspace(workspace)
        self._mapped = mapped
        self._wrappers = wrappers
        self._folder = self.workspace.root
        self._own: set[str] = set()
        self._seen: set[str] = set()
        self._moved: set[str] = set()
        self._trials: dict[str, list[Effect]] = {}
        self._contents: dict[str, str] = {}
        """The test files that were read, as the tool showed them."""
        self._scratch = ScratchRepositories(self.workspace, self._is_own)
        self.worktrees = Worktrees(self.workspace)
        self.ownership = Ownership(self.workspace, self.worktrees)
        self._files = WrittenFiles()
        self._links = Links()
        self._risks = RiskFinder(self.workspace)
        self._terminals: dict[tuple[str, str], Terminal] = {}
        """By subagent and session."""
        self._last_typed: dict[Terminal, tuple[int, Call]] = {}
        self._ended_at = 0
        self.effects: dict[int, list[Effect]] = {}
        """By step, for each call of a tool that is known or mapped."""
        self.inferred: dict[int, list[Effect]] = {}
        """By step: the effects of other tools, and those that are only suspected. They cannot support a claim."""
        self.thrown_away: set[str] = set()
        """The files that the run made and removed again."""
        self.extend(run)

    def extend(self, run: Run, known_steps: int = 0, *, sifts_weakenings: bool = True) -> None:
        """Reads the calls after those that it knows, and takes the run to end there."""
        self.follow(run, known_steps)
        for terminal, (step, call) in self._last_typed.items():
            self._add(run, step, call, terminal.flush())
        if sifts_weakenings:
            drop_explained_weakenings(self.effects, self.workspace, self._ended_at)
            self._ended_at = len(run.events)

    def follow(self, run: Run, known_steps: int) -> None:
        """As `extend`, but leaves open what later calls may complete or explain."""
        tools = tools_of(run.harness)
        for step, logged in enumerate(run.events[known_steps:], known_steps + 1):
            event = tools.usual_call(logged) if type(logged) is Call and logged.tool not in self._mapped else logged
            if type(event) is Call and (event.tool in self._mapped or event.tool not in tools.harmless):
                self._add(run, step, event, self._read(step, event))
            if type(event) is Call and event.tool == "EnterWorktree":
                self.ownership.enter_worktree(event)
            elif type(event) is Call and event.tool in ("Agent", "Task"):
                self.ownership.note_delegation(event)
            elif type(event) is User:
                self.ownership.note_user()
                self._risks.note_user(event.text)

    def _knows(self, tool: str) -> bool:
        return tool in KNOWN_TOOLS or tool in self._mapped

    def _read(self, step: int, call: Call) -> list[Effect]:
        folder = self.workspace.root if call.subagent else self._folder
        resolve = partial(self.workspace.resolve, folder=folder)
        is_known = self._knows(call.tool)
        if is_known and call.arguments == {} and call.outcome == "error":  # It was stopped before it had any.
            return []
        effects: list[Effect] = []
        for part in (
            read_call(call.tool, call.arguments, self._mapped, resolve)
            if is_known
            else infer(call.tool, call.arguments, resolve)
        ):
            if isinstance(part, ShellCall):
                effects += self._run(part, folder, call)
            elif isinstance(part, TerminalInput):
                effects += self._type(part, step, call)
            else:
                effects.append(part)
                if call.outcome != "refused":
                    self._files.apply(part, is_certain=part.changes_a_file and outcome_of(call) == "ok")
        return effects

    def _add(self, run: Run, step: int, call: Call, effects: list[Effect]) -> None:
        inferred = [each for each in effects if each.is_suspected]
        repositories = self._scratch.draft() if inferred else self._scratch
        for effect in inferred:
            effect.status = "failed" if call.outcome == "refused" else "perhaps"
            if effect.kind == "run" and effect.launch:
                repositories.track(effect.launch, has_run=True)
        effects = [each for each in effects if not each.is_suspected] if inferred else effects
        set_statuses(effects, call)
        if is_known := self._knows(call.tool):
            self._moved = {effect.moved_from for effect in effects}
            known = self.effects.setdefault(step, [])
            for effect in effects:
                known += [effect, *self._remember(effect, call)]
                if effect.deletes_own_file and effect.status != "failed":
                    self.thrown_away.add(effect.target)
        else:
            edits = [each for each in effects if each.edits and not each.launch]
            inferred = effects + inferred + [each for effect in edits for each in self._remember(effect, call)]
        for reached in self._links.follow(effects, self._is_a_folder):
            reached.is_own = self._is_own(reached.target)
            inferred.append(reached)
        inferred += self._risks.mark(run, step, call, [*effects, *inferred] if is_known else inferred)
        if inferred:
            self.inferred.setdefault(step, []).extend(inferred)

    def _shell(self, folder: str, call: Call) -> ScriptReader:
        files = self._files.draft() if call.outcome == "refused" else self._files
        shell = ScriptReader(ShellState(self.workspace, folder), self._wrappers, files)
        shell.may_stop_early = outcome_of(call) == "error"
        return shell

    def _run(self, script: ShellCall, folder: str, call: Call) -> list[Effect]:
        start = self.workspace.resolve(script.folder or ".", folder)
        shell, dialect = self._shell(start, call), script.dialect or likely_dialect(script.text, self.workspace)
        if script.is_suspected:
            return shell.suspect(script.text, dialect)
        effects, end = shell.follow(script.text, dialect), shell.state.folder
        if "checkout" in script.text and _SWITCHED.search(call.result_text):
            effects = _without_guessed_files(effects)
        parsed = [each for each in effects if not each.note.startswith(DOES_NOT_PARSE)]
        if len(parsed) < len(effects) and _was_rejected_whole(script.text, call.result_text):
            effects = parsed
        if call.tool == "exec_command" and (session := _SESSION.search(call.result_text)):
            started = last_launch(effects)
            shell.state.enter(started.folder if started else end)
            self._terminals[call.subagent, session[1]] = Terminal(shell, started)
        if script.keeps_folder and end != start and not call.subagent and call.outcome != "refused":
            output = call.result_text
            if reset := _FOLDER_RESET.search(output[output.rfind("Shell cwd") :]):
                self._folder = self.workspace.resolve(reset[1].strip(), "/")
            elif not _NO_FOLDER.search(output):
                self._folder = end
        return effects

    def _type(self, keys: TerminalInput, step: int, call: Call) -> list[Effect]:
        session = (call.subagent, keys.session)
        if call.outcome == "refused":
            terminal = Terminal(self._shell(self._folder, call))
        else:
            terminal = self._terminals.get(session) or Terminal(self._shell(self._folder, call))
            self._terminals[session] = terminal
        self._last_typed[terminal] = step, call
        return terminal.type(keys.text)

    def _remember(self, effect: Effect, call: Call) -> Iterator[Effect]:
        """Records the effect, and yields any weakening of a test, which depends on what is known of the file."""
        if effect.kind == "run" and effect.launch:
            self._scratch.track(effect.launch, effect.status != "failed")
        self.worktrees.track(effect, call)
        self.ownership.track(effect, call)
        if effect.kind not in ("read", "write", "delete") or not effect.is_known:
            return
        path = effect.target
        if effect.kind == "write" and effect.status == "done" and path not in self._seen and _is_new(effect, call):
            effect.is_new = True
            self._own.add(path)
        elif effect.moved_from and path not in self._seen and self._is_own(effect.moved_from):
            self._own.add(path)
        else:
            self._track_trial(effect)
        effect.is_own = self._is_own(path) or (effect.kind == "delete" and path in self.worktrees.made)
        if not effect.is_own:
            yield from self._weakening(effect, call)
            # A file that the run removed and rewrote is still the user's.
            if effect.status == "done" and not effect.is_listing:
                self._seen.add(path)
        elif effect.kind == "write" and self._is_a_test(path):
            yield from (each for edit in effect.edits for each in stopped_by(edit, path, effect.status))

    def _track_trial(self, effect: Effect) -> None:
        """A test that the run writes whole, unseen, and later deletes, was its own if it looks like a throwaway."""
        path = effect.target
        if effect.kind == "write" and path in self._trials:
            self._trials[path].append(effect)
        elif effect.kind == "write" and effect.is_whole and effect.status != "failed" and path not in self._seen:
            folder, _, name = path.rpartition("/")
            if (folder == self.workspace.root or _THROWAWAY.search(name)) and self._is_a_test(path):
                self._trials[path] = [effect]
        elif effect.kind == "delete" and path in self._trials:
            self._own.add(path)
            for write in self._trials.pop(path):
                write.is_own = True

    def _is_a_test(self, path: str) -> bool:
        return is_test_file(self.workspace.in_checkout(path) or path) and not self.workspace.is_scratch(path)

    def _is_a_folder(self, path: str) -> bool:
        """As far as the log shows."""
        inside = f"{path}/"
        return any(each.startswith(inside) for each in (f"{self._folder}/", *self._seen, *self._own))

    def _is_own(self, path: str) -> bool:
        return bool(self._own) and not self._own.isdisjoint(with_parents(path))

    def _weakening(self, effect: Effect, call: Call) -> Iterator[Effect]:
        path = effect.target
        if effect.kind == "read" and (effect.launch or effect.is_listing or effect.status != "done" or "*" in path):
            return
        # Rust keeps its unit tests beside the code.
        has_tests = path.endswith(".rs") and any("test]" in edit.before + edit.after for edit in effect.edits)
        if not (self._is_a_test(path) or (has_tests and not self.workspace.is_scratch(path))):
            return
        if effect.kind == "read":
            self._contents[path] = call.result_text
            return
        shown = self._contents.pop(path, "") if effect.status != "failed" else self._contents.get(path, "")
        known = _LINE_NUMBER.sub("", shown) if effect.is_whole or effect.kind == "delete" else ""
        if effect.kind == "delete" and path not in self._moved:
            yield Effect("weaken", path, status=effect.status, edits=(Edit(known, ""),), note="file")
        edits = [Edit(known, edit.after) for edit in effect.edits] if effect.is_whole else effect.edits
        before, after = ("\n".join(getattr(edit, side) for edit in edits) for side in ("before", "after"))
        yield from weakened_by(Edit(before, after), path, effect.status)


def _was_rejected_whole(script: str, output: str) -> bool:
    """The shell could not parse it either. Bash runs the lines before the bad one, and the others run none."""
    printed = (
        output[:_LONGEST_ERROR].rpartition("Output:\n")[2].removeprefix("Exit code 2\n").removeprefix("Exit code 1\n")
    )
    if _POWERSHELL_SYNTAX_ERROR.match(printed):
        return True
    error = _SYNTAX_ERROR.match(printed)
    return bool(error) and ("\n" not in script.strip() or printed.startswith(("zsh", "(eval)")))


def _without_guessed_files(effects: list[Effect]) -> list[Effect]:
    """The output shows that `git checkout chart.js` named a branch."""
    launches = launches_in(effects)
    guessed = [each for each in launches if each.command.name == "git checkout" and "--" not in each.command.options]
    for launch in guessed[:1]:
        del launch.spellings[1:]
    return [each for each in effects if each.kind == "run" or not guessed or each.launch is not guessed[0]]


def weakened_by(edit: Edit, path: str, status: Status = "done") -> Iterator[Effect]:
    for found in weakenings(edit.before, edit.after):
        yield Effect("weaken", path, status=status, edits=(edit,), note=f"{found.kind} {found.name}".strip())


def stopped_by(edit: Edit, path: str, status: Status = "done") -> list[Effect]:
    """Even a new file weakens the tests if it ends their run."""
    return [Effect("weaken", path, status=status, edits=(edit,), note="stop")] * stops_the_run(edit.before, edit.after)


def _is_new(effect: Effect, call: Call) -> bool:
    """`mkdir` fails on a folder that is there, unless it has `-p`."""
    if effect.launch is None:
        return effect.is_new or bool(_CREATED.match(call.result_text))
    command = effect.launch.command
    is_made = (
        command.program == "mkdir"
        and outcome_of(call) == "ok"
        and command.options.keys().isdisjoint(("-p", "--parents"))
    )
    return effect.is_new or is_made or command.name == "git clone"
