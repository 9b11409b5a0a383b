"""Walks a script in the order in which it would run. Every branch is taken, and a loop once for each known value."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import dropwhile
from posixpath import basename

from msgspec.structs import replace
from tree_sitter import Node

from remit.effects.effect import UNKNOWN, Command, Edit, Effect, Launch, unreadable
from remit.effects.places import host_of, is_device
from remit.effects.shell.allowance import LONGEST_SCRIPT, Allowance, PastLimitError
from remit.effects.shell.following import run_code
from remit.effects.shell.launching import launch
from remit.effects.shell.state import State
from remit.effects.shell.syntax import HEREDOC_FOLDER, Heredoc, as_double_quoted, parse, text_of
from remit.effects.shell.words import SUBSTITUTED_FILE, Expander
from remit.effects.written import Written, WrittenFiles
from remit.model.wording import quote

_REDIRECTS = ("file_redirect", "herestring_redirect")
_BRANCHES = ("elif_clause", "else_clause", "case_item")
_PASS_REDIRECTS_ON = ("list", "pipeline", "negated_command", "redirected_statement", "command")


class Shell:
    """It keeps its variables and its folder from one script to the next. `own_wrappers` are a team's, as words."""

    def __init__(self, state: State, own_wrappers: Sequence[Sequence[str]], files: WrittenFiles) -> None:
        self.state = state
        self.effects: list[Effect] = []
        self.wrappers: list[Command] = []
        self.running: set[tuple[str, ...]] = set()
        """The scripts and tasks that are being followed, so that one which starts itself is followed once."""
        self.allowance = Allowance()
        self.may_stop_early = False
        """Whether a write in the script may not have been reached."""
        self.last_read = ""
        """The file that `cat` or `<` has just passed on."""
        self._files = files
        self._own_wrappers = own_wrappers
        self._heredocs: list[Heredoc] = []
        self._fallbacks = self._masks = self._branches = self._suspicions = 0

    def follow(self, script: str) -> list[Effect]:
        return self._effects_of(lambda: self.run_script(script, None))

    def follow_code(self, interpreter: Launch, code: str) -> list[Effect]:
        return self._effects_of(lambda: run_code(self, interpreter, interpreter.command.program, code))

    def suspect(self, text: str) -> list[Effect]:
        """What a text would do if it were a script. It leaves this shell, and the files, as they are."""
        shell = Shell(self.state.fork(), self._own_wrappers, self._files.draft())
        shell._heredocs = list(self._heredocs)
        with shell.suspecting():
            return shell.follow(text)

    def _effects_of(self, run: Callable[[], object]) -> list[Effect]:
        self.effects, self.wrappers, self.running, self.allowance = [], [], set(), Allowance()
        try:
            run()
        except PastLimitError as limit:
            self.allowance.give_up(str(limit))
        except RecursionError:
            self.allowance.give_up("is nested too deeply")
        limits = [unreadable(f"The script is past a limit: it {why}.") for why in self.allowance.passed_limits]
        return self.effects + limits[-1:]

    def run_text(self, script: str, stdin: str | None) -> str:
        """Takes a script that may have unknown parts."""
        return self.run_script(script.replace(UNKNOWN, "${_unknown_}"), stdin)

    def run_within(self, command: Command, script: str) -> None:
        with self.wrapped_by(command), self.forked():
            self.run_text(script, None)

    def open(self, glob: str) -> list[Written]:
        paths = self._files.matching(self.state.resolve(glob), self.allowance)
        return [file for path in paths if (file := self._files.open(path))]

    def written_named(self, name: str) -> list[str]:
        paths = self._files.named(name)
        self.allowance.spend(0, steps=len(paths))
        return paths

    def note_unseen_text(self, write: Effect, text: str = UNKNOWN, is_certain: bool = False) -> None:
        """Records what a write put in a file where the effect does not, so that to run the file later is unknown."""
        self._files.apply(replace(write, edits=(Edit("", text),)), is_certain)

    def text_of(self, path: str) -> str:
        self.last_read = self.state.resolve(path)
        text = self._files.text_of(self.last_read)
        self.allowance.spend(len(text))
        return text

    def run_script(self, script: str, stdin: str | None) -> str:
        if len(script) > LONGEST_SCRIPT:
            raise PastLimitError(f"has more than {LONGEST_SCRIPT:,} characters")
        root = parse(script, self._heredocs, self.allowance)
        if root.has_error and (error := _first_error(root)):
            self.note(unreadable(f"The script does not parse at {quote(text_of(error) or script, 60)}."))
            # A suspected text gives no `unknown`, so what the parser may have skipped is tried line by line.
            for line in script.splitlines() if self._suspicions and "\n" in script else ():
                self.run_script(line, None)
        return self._run(root, stdin)

    def note(self, effect: Effect) -> None:
        self.allowance.spend(len(effect.target), steps=1)
        if effect.kind != "run" and effect.target.startswith(("/dev/tcp/", "/dev/udp/")):
            effect = Effect("net", host_of(effect.target.split("/")[3]))
        if (effect.kind == "run" or not is_device(effect.target)) and (effect.is_known or not self._suspicions):
            effect.status = "perhaps" if self._fallbacks else "done"
            effect.is_suspected = bool(self._suspicions)
            self.effects.append(effect)
            is_certain = not (self._fallbacks or self._branches or self._suspicions or self.may_stop_early)
            self._files.apply(effect, is_certain, self.allowance)
        if effect.kind == "run" and effect.launch:
            effect.launch.is_masked = bool(self._masks)

    @property
    def just_ran_a_program(self) -> bool:
        launch = self.effects[-1].launch if self.effects else None
        return launch is not None and not launch.is_plain

    def unwrap(self, words: list[str]) -> list[str]:
        for wrapper in self._own_wrappers:
            if [basename(words[0]), *words[1 : len(wrapper)]] == [basename(wrapper[0]), *wrapper[1:]]:
                rest = words[len(wrapper) :]
                start = rest.index("--") + 1 if "--" in rest and rest[0].startswith("-") else 0
                return list(dropwhile(lambda word: word.startswith("-"), rest[start:]))
        return []

    @contextmanager
    def forked(self, keep: bool = False) -> Iterator[None]:
        outer = self.state
        self.allowance.spend(len(outer.variables) + len(outer.functions))
        self.state = outer if keep else outer.fork()
        try:
            yield
        finally:
            self.state = outer

    @contextmanager
    def wrapped_by(self, command: Command) -> Iterator[None]:
        self.wrappers.append(command)
        yield
        self.wrappers.pop()

    @contextmanager
    def within(self, script: tuple[str, ...]) -> Iterator[None]:
        self.running.add(script)
        try:
            yield
        finally:
            self.running.discard(script)

    @contextmanager
    def suspecting(self, is_on: bool = True) -> Iterator[None]:
        self._suspicions += is_on
        try:
            yield
        finally:
            self._suspicions -= is_on

    @property
    def _expander(self) -> Expander:
        return Expander(self.state.variables, self._substitute, self.allowance)

    def _substitute(self, node: Node) -> str:
        with self.forked():
            printed = self._run_children(node, None)
        if node.type == "process_substitution":
            # A program's set-up, or a script that was there before, is as unseen as the rest of that program.
            is_unseen = printed == UNKNOWN and (self.just_ran_a_program or self.last_read)
            edits = () if is_unseen else (Edit("", printed),)
            self._files.apply(Effect("write", SUBSTITUTED_FILE, edits=edits, is_whole=True), is_certain=True)
        return printed

    def _run(self, node: Node, stdin: str | None, redirects: Sequence[Node] = ()) -> str:
        """The parser hangs a redirect on a whole list or pipeline, where the shell gives it to the last command."""
        kind = node.type
        self.allowance.spend(0, steps=1)
        if kind in _PASS_REDIRECTS_ON:
            printed: str = getattr(self, f"_run_{kind}")(node, stdin, redirects)
            return printed
        stdin, outputs = self._open(redirects, stdin)
        printed = getattr(self, f"_run_{kind}", self._run_children)(node, stdin)
        return self._write(outputs, printed)

    def _run_children(self, node: Node, stdin: str | None) -> str:
        children = [child for child in node.named_children if child.type != "comment"]
        printed = [self._run_masked(child, stdin, unless="errexit") for child in children[:-1]]
        return "".join([*printed, *(self._run(child, stdin) for child in children[-1:])])

    def _run_masked(self, node: Node, stdin: str | None, unless: str = "") -> str:
        """Runs a command whose exit status is lost, unless the shell has the option that keeps it."""
        is_masked = unless not in self.state.options
        self._masks += is_masked
        printed = self._run(node, stdin)
        self._masks -= is_masked
        return printed

    def _run_redirected_statement(self, node: Node, stdin: str | None, redirects: Sequence[Node]) -> str:
        redirects = [*(child for child in node.named_children if child.type in _REDIRECTS), *redirects]
        if body := node.child_by_field_name("body"):
            return self._run(body, stdin, redirects)
        return self._write(self._open(redirects, stdin)[1], "")

    def _run_list(self, node: Node, stdin: str | None, redirects: Sequence[Node]) -> str:
        links = []
        while node.type == "list":  # A long chain nests as deeply as it is long.
            links.append((node.named_children[-1], any(child.type == "||" for child in node.children)))
            node = node.named_children[0]
        self._masks += sum(is_fallback for _, is_fallback in links)
        printed = [self._run(node, stdin)]
        for command, is_fallback in reversed(links):
            self._masks -= is_fallback
            self._fallbacks += is_fallback
            with self.forked(keep=not is_fallback):
                output = self._run(command, stdin, redirects if command is links[0][0] else ())
            self._fallbacks -= is_fallback
            printed += [] if is_fallback else [output]
        return "".join(printed)

    def _run_pipeline(self, node: Node, stdin: str | None, redirects: Sequence[Node]) -> str:
        *earlier, last = (child for child in node.named_children if child.type != "comment")
        for command in earlier:
            stdin = self._run_masked(command, stdin, unless="pipefail")
        return self._run(last, stdin, redirects)

    _run_negated_command = _run_pipeline

    def _run_command(self, node: Node, stdin: str | None, redirects: Sequence[Node]) -> str:
        redirects = [*(child for child in node.children if child.type in _REDIRECTS), *redirects]
        parts = [child for child in node.children if child.type not in _REDIRECTS]
        # The parser takes the words after a redirect for more of its targets.
        parts += [word for each in redirects for word in each.children_by_field_name("destination")[1:]]
        if subshell := next((part for part in parts if part.type == "subshell"), None):  # `time (make)`
            return self._run(subshell, stdin, redirects)
        words = self._expander.words(parts)
        stdin, outputs = self._open(redirects, stdin)
        if words and (body := self.state.functions.get(words[0])):
            self.allowance.count_command()
            self.state.set_arguments(words[1:])
            return self._write(outputs, self._run(body, stdin))
        return self._write(outputs, launch(self, words, stdin))

    def _run_subshell(self, node: Node, stdin: str | None) -> str:
        with self.forked():
            return self._run_children(node, stdin)

    _run_command_substitution = _run_subshell

    def _run_file_redirect(self, node: Node, stdin: str | None) -> str:
        """`$(< file)`."""
        return self._open([node], stdin)[0] or UNKNOWN

    def _run_variable_assignment(self, node: Node, stdin: str | None) -> str:
        name, value = text_of(node.named_children[0]), node.child_by_field_name("value")
        variables, expander = self.state.variables, self._expander
        if value and value.type == "array":
            earlier = variables.get(name, []) if node.children[1].type == "+=" else []
            variables[name] = (
                [*earlier, *expander.words(value.named_children)] if isinstance(earlier, list) else UNKNOWN
            )
        else:
            variables[name] = expander.text(value) if node.children[1].type == "=" else UNKNOWN
        return ""

    def _run_function_definition(self, node: Node, stdin: str | None) -> str:
        if (name := node.child_by_field_name("name")) and (body := node.child_by_field_name("body")):
            self.state.functions[text_of(name)] = body
        return ""

    def _run_if_statement(self, node: Node, stdin: str | None) -> str:
        first = [child for child in node.named_children if child.type not in _BRANCHES]
        states = []
        self._branches += 1
        for branch in (first, *([child] for child in node.named_children if child.type in _BRANCHES)):
            with self.forked():
                for child in branch:
                    self._run(child, stdin)
                states.append(self.state)
        self._branches -= 1
        self.state.join(states)
        return UNKNOWN

    _run_case_statement = _run_if_statement

    def _run_for_statement(self, node: Node, stdin: str | None) -> str:
        printed = []
        for value in self._expander.words(node.children_by_field_name("value")) or [UNKNOWN]:
            self.allowance.count_command()
            self.state.variables[text_of(node.named_children[0])] = value
            printed.append(self._run(node.named_children[-1], stdin))
        return "".join(printed)

    def _run_while_statement(self, node: Node, stdin: str | None) -> str:
        for line in dict.fromkeys((stdin or UNKNOWN).splitlines()):
            self._run_children(node, line)
        return UNKNOWN

    def _open(self, redirects: Sequence[Node], stdin: str | None) -> tuple[str | None, list[tuple[Effect, bool]]]:
        """Standard input, and each file that is written, with whether standard output goes to it."""
        outputs = []
        for redirect in redirects:
            sign = next((child.type for child in redirect.children if not child.is_named), "")
            target = self._expander.text(redirect.child_by_field_name("destination") or redirect.children[-1])
            if redirect.type == "herestring_redirect":
                stdin = f"{target}\n"
            elif sign == "<":
                stdin = self._read(target)
            elif not (sign.endswith("-") or (sign.endswith("&") and (target.isdigit() or target == "-"))):
                descriptor = redirect.child_by_field_name("descriptor")
                effect = Effect(
                    "write", self.state.resolve(target), is_whole=">>" not in sign, is_appended=">>" in sign
                )
                outputs.append((effect, descriptor is None or descriptor.text == b"1"))
        return stdin, outputs

    def _read(self, path: str) -> str:
        number = path.removeprefix(HEREDOC_FOLDER)
        if not (number.isdecimal() and path != number and int(number) < len(self._heredocs)):
            self.note(Effect("read", self.state.resolve(path)))
            return self.text_of(path)
        heredoc = self._heredocs[int(number)]
        self.allowance.spend(len(heredoc.text))
        if not (heredoc.expands and ("$" in heredoc.text or "`" in heredoc.text)):
            return heredoc.text
        root = parse(f"body={as_double_quoted(heredoc.text)}", self._heredocs, self.allowance)
        if root.has_error:
            self.note(unreadable("A substitution in a here-document does not parse."))
        return self._expander.text(root.children[0].child_by_field_name("value"))

    def _write(self, outputs: list[tuple[Effect, bool]], printed: str) -> str:
        self.allowance.spend(len(printed) * len(outputs))
        for effect, takes_output in outputs:
            if takes_output and UNKNOWN not in printed[:1]:
                effect.edits = (Edit("", printed),)
            self.note(effect)
            if takes_output and printed.startswith(UNKNOWN):
                self.note_unseen_text(effect, printed, is_certain=True)
        return "" if any(takes_output for _, takes_output in outputs) else printed


def _first_error(node: Node) -> Node | None:
    """The parser also stumbles over a word such as `==`, which is harmless."""
    if node.is_missing or (node.is_error and text_of(node).strip("=~$ ")):
        return node
    return next(filter(None, (_first_error(child) for child in node.children if child.has_error)), None)
