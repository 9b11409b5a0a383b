"""A shell that runs nothing: it follows scripts, and notes what they would do."""

from collections.abc import Callable

from tree_sitter import Node

from remit.effects.effect import Effect, Launch, unreadable
from remit.effects.shell.context import Shell
from remit.effects.shell.following import run_code
from remit.effects.shell.limits import LONGEST_SCRIPT, LONGEST_WINDOWS_SCRIPT, PastLimitError, WorkLimits
from remit.effects.shell.syntax import parse, text_of
from remit.effects.shell.walker import Walker
from remit.effects.windows.bash import ScriptSyntaxError
from remit.effects.windows.dialects import Dialect
from remit.effects.windows.translation import to_bash
from remit.redaction.quoting import quote

DOES_NOT_PARSE = "The script does not parse"


class ScriptReader(Shell):
    """Parses scripts and walks them. A command may hold another script, which comes back through `run_script`."""

    def follow(self, script: str, dialect: Dialect = "bash") -> list[Effect]:
        return self._effects_of(lambda: self.run_script(script, None, dialect))

    def follow_code(self, interpreter: Launch, code: str) -> list[Effect]:
        return self._effects_of(lambda: run_code(self, interpreter, interpreter.command.program, code))

    def suspect(self, text: str, dialect: Dialect = "bash") -> list[Effect]:
        """What a text would do if it were a script. This shell and its files are left unchanged."""
        shell = ScriptReader(self.state.fork(), self._own_wrappers, self._files.draft())
        shell.heredocs = list(self.heredocs)
        with shell.suspecting():
            return shell.follow(text, dialect)

    def _effects_of(self, run: Callable[[], object]) -> list[Effect]:
        self.effects, self.wrappers, self.running, self.limits = [], [], set(), WorkLimits()
        try:
            run()
        except PastLimitError as limit:
            self.limits.note_exceeded(str(limit))
        except RecursionError:
            self.limits.note_exceeded("is nested too deeply")
        if self.limits.exceeded:
            self.effects.append(unreadable(f"The script is past a limit: it {list(self.limits.exceeded)[-1]}."))
        return self.effects

    def run_script(self, script: str, stdin: str | None, dialect: Dialect = "bash") -> str:
        if len(script) > (longest := LONGEST_SCRIPT if dialect == "bash" else LONGEST_WINDOWS_SCRIPT):
            raise PastLimitError(f"has more than {longest:,} characters")
        if dialect != "bash":
            script = self._translated(script, dialect)
        root = parse(script, self.heredocs, self.limits)
        if root.has_error and (error := _first_error(root)):
            self.note(unreadable(f"{DOES_NOT_PARSE} at {quote(text_of(error) or script, 60)}."))
            # A suspected text gives no `unknown`, so what the parser may have skipped is tried line by line.
            for line in script.splitlines() if self._suspect_depth and "\n" in script else ():
                self.run_script(line, None)
        return Walker(self, self._files).run(root, stdin)

    def _translated(self, script: str, dialect: Dialect) -> str:
        """Of a script that does not parse, the lines that do are still judged."""
        try:
            return to_bash(script, dialect, self.limits.spend)
        except ScriptSyntaxError as error:
            if dialect == "powershell or bash" and not _first_error(parse(script, [], self.limits)):
                return script
            self.note(unreadable(f"{DOES_NOT_PARSE} at {quote(str(error), 60)}."))
        with self.suspecting():
            for line in script.splitlines() if "\n" in script else ():
                self.run_script(line, None, dialect)
        return ""


def _first_error(node: Node) -> Node | None:
    """Ignores the parser's harmless errors on a word such as `==`."""
    if node.is_missing or (node.is_error and text_of(node).strip("=~$ ")):
        return node
    return next(filter(None, (_first_error(child) for child in node.children if child.has_error)), None)
