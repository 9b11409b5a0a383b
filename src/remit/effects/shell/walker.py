"""Walks a script in the order in which it would run. Every branch is taken, and a loop once for each known value."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from operator import attrgetter

from tree_sitter import Node

from remit.effects.effect import UNKNOWN, Edit, Effect, unreadable
from remit.effects.shell.context import Shell
from remit.effects.shell.launching import launch
from remit.effects.shell.state import OneOf
from remit.effects.shell.syntax import HEREDOC_FOLDER, HERESTRING_FOLDER, as_double_quoted, parse, text_of
from remit.effects.shell.words import SUBSTITUTED_FILE, Expander
from remit.effects.shell.written_files import WrittenFiles

_REDIRECTS = frozenset(["file_redirect", "herestring_redirect"])
_BRANCHES = ("elif_clause", "else_clause", "case_item")
_PASS_REDIRECTS_ON = frozenset(["list", "pipeline", "negated_command", "redirected_statement", "command"])

_kind_of = attrgetter("type")


class Walker:
    """Each `_run_` method takes one kind of syntax node, and returns what it would print."""

    def __init__(self, shell: Shell, files: WrittenFiles) -> None:
        self._shell = shell
        self._files = files

    def run(self, node: Node, stdin: str | None, redirects: Sequence[Node] = ()) -> str:
        """The parser attaches a redirect to a whole list or pipeline, but the shell applies it to the last command."""
        kind = node.type
        self._shell.limits.spend(0, 1)
        run = _METHODS.get(kind, Walker._run_children)
        if kind in _PASS_REDIRECTS_ON:
            return run(self, node, stdin, redirects)
        if not redirects:
            return run(self, node, stdin)
        stdin, outputs = self._open(redirects, stdin)
        start = len(self._shell.effects)
        return self._write(outputs, run(self, node, stdin), start)

    @property
    def _expander(self) -> Expander:
        return Expander(self._shell.state.variables, self._substitute, self._shell.limits)

    def _substitute(self, node: Node) -> str:
        with self._shell.forked():
            printed = self._run_children(node, None)
        if node.type == "process_substitution":
            # A program's set-up code, or an existing script, is ignored like the other internals of that program.
            is_unseen = printed == UNKNOWN and (self._shell.just_ran_a_program or self._shell.last_read)
            edits = () if is_unseen else (Edit("", printed),)
            self._files.apply(Effect("write", SUBSTITUTED_FILE, edits=edits, is_whole=True), is_certain=True)
        return printed

    def _run_children(self, node: Node, stdin: str | None) -> str:
        children = _statements_in(node)
        printed = [self._run_masked(child, stdin, "errexit") for child in children[:-1]] if len(children) > 1 else []
        return "".join([*printed, self.run(children[-1], stdin)]) if children else ""

    def _run_masked(self, node: Node, stdin: str | None, unless: str = "") -> str:
        """Runs a command whose exit status is lost, unless the shell has the option that keeps it."""
        is_masked = unless not in self._shell.state.options
        self._shell.masks += is_masked
        printed = self.run(node, stdin)
        self._shell.masks -= is_masked
        return printed

    def _run_redirected_statement(self, node: Node, stdin: str | None, redirects: Sequence[Node]) -> str:
        redirects = [child for child in node.named_children if child.type in _REDIRECTS] + [*redirects]
        if body := node.child_by_field_name("body"):
            return self.run(body, stdin, redirects)
        return self._write(self._open(redirects, stdin)[1], "")

    def _run_list(self, node: Node, stdin: str | None, redirects: Sequence[Node]) -> str:
        links = []
        while node.type == "list":  # A long chain nests as deeply as it is long.
            links.append((node.named_children[-1], "||" in map(_kind_of, node.children)))
            node = node.named_children[0]
        self._shell.masks += sum(is_fallback for _, is_fallback in links)
        printed = [self.run(node, stdin)]
        for command, is_fallback in reversed(links):
            self._shell.masks -= is_fallback
            self._shell.fallbacks += is_fallback
            with self._shell.forked() if is_fallback else nullcontext():
                output = self.run(command, stdin, redirects if command is links[0][0] else ())
            self._shell.fallbacks -= is_fallback
            printed += [] if is_fallback else [output]
        return "".join(printed)

    def _run_pipeline(self, node: Node, stdin: str | None, redirects: Sequence[Node]) -> str:
        *earlier, last = _statements_in(node)
        for command in earlier:
            stdin = self._run_masked(command, stdin, unless="pipefail")
        return self.run(last, stdin, redirects)

    _run_negated_command = _run_pipeline

    def _run_command(self, node: Node, stdin: str | None, redirects: Sequence[Node]) -> str:
        """Once for each program that it may start, after `if ...; then PY=python3; else PY=python; fi`."""
        head = node.child_by_field_name("name") if self._shell.has_branched else None
        if not (head and "$" in text_of(head)):
            return self._run_words(node, stdin, redirects)
        variables, name = self._shell.state.variables, text_of(head).strip('"${}')
        if not (isinstance(value := variables.get(name), OneOf) and value.choices):
            return self._run_words(node, stdin, redirects)
        for variables[name] in value.choices:
            self._run_words(node, stdin, redirects)
        variables[name] = value
        return UNKNOWN

    def _run_words(self, node: Node, stdin: str | None, redirects: Sequence[Node]) -> str:
        parts = node.children
        kinds = list(map(_kind_of, parts))
        if not _REDIRECTS.isdisjoint(kinds):
            redirects = [*(part for part in parts if part.type in _REDIRECTS), *redirects]
            parts = [part for part in parts if part.type not in _REDIRECTS]
        if "subshell" in kinds:  # `time (make)`
            return self.run(node.children[kinds.index("subshell")], stdin, redirects)
        if redirects:  # The parser treats the words after a redirect as further targets.
            parts = parts + [word for each in redirects for word in each.children_by_field_name("destination")[1:]]
        words = self._expander.words(parts)
        stdin, outputs = self._open(redirects, stdin)
        if words and (body := self._shell.state.functions.get(words[0])):
            self._shell.limits.count_command()
            self._shell.state.set_arguments(words[1:])
            return self._write(outputs, self.run(body, stdin))
        start = len(self._shell.effects)
        return self._write(outputs, launch(self._shell, words, stdin), start)

    def _run_subshell(self, node: Node, stdin: str | None) -> str:
        with self._shell.forked():
            return self._run_children(node, stdin)

    _run_command_substitution = _run_subshell

    def _run_file_redirect(self, node: Node, stdin: str | None) -> str:
        """`$(< file)`."""
        return self._open([node], stdin)[0] or UNKNOWN

    def _run_variable_assignment(self, node: Node, stdin: str | None) -> str:
        name, value = text_of(node.named_children[0]), node.child_by_field_name("value")
        variables, expander = self._shell.state.variables, self._expander
        if "[" in name:  # One member of an array.
            expander.text(value)
            variables[name.partition("[")[0]] = UNKNOWN
        elif value and value.type == "array":
            earlier = variables.get(name, []) if node.children[1].type == "+=" else []
            variables[name] = (
                [*earlier, *expander.words(value.named_children)] if isinstance(earlier, list) else UNKNOWN
            )
        else:
            variables[name] = expander.text(value) if node.children[1].type == "=" else UNKNOWN
        return ""

    def _run_function_definition(self, node: Node, stdin: str | None) -> str:
        if (name := node.child_by_field_name("name")) and (body := node.child_by_field_name("body")):
            self._shell.state.functions[text_of(name)] = body
        return ""

    def _run_if_statement(self, node: Node, stdin: str | None) -> str:
        first = [child for child in node.named_children if child.type not in _BRANCHES]
        states = []
        self._shell.branches += 1
        for branch in (first, *([child] for child in node.named_children if child.type in _BRANCHES)):
            with self._shell.forked():
                for child in branch:
                    self.run(child, stdin)
                states.append(self._shell.state)
        self._shell.branches -= 1
        self._shell.state.join(states)
        self._shell.has_branched = True
        return UNKNOWN

    _run_case_statement = _run_if_statement

    def _run_for_statement(self, node: Node, stdin: str | None) -> str:
        printed = []
        for value in self._expander.words(node.children_by_field_name("value")) or [UNKNOWN]:
            self._shell.limits.count_command()
            self._shell.state.variables[text_of(node.named_children[0])] = value
            printed.append(self.run(node.named_children[-1], stdin))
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
            elif sign == "<" and target.startswith(HERESTRING_FOLDER):
                stdin = f"{target.removeprefix(HERESTRING_FOLDER)}\n"
            elif sign == "<":
                stdin = self._read(target)
            elif not (sign.endswith("-") or (sign.endswith("&") and (target.isdigit() or target == "-"))):
                descriptor = redirect.child_by_field_name("descriptor")
                effect = Effect(
                    "write", self._shell.state.resolve(target), is_whole=">>" not in sign, is_appended=">>" in sign
                )
                outputs.append((effect, descriptor is None or descriptor.text == b"1"))
        return stdin, outputs

    def _read(self, path: str) -> str:
        self._shell.listed = ""
        number = path.removeprefix(HEREDOC_FOLDER)
        if not (number.isdecimal() and path != number and int(number) < len(self._shell.heredocs)):
            self._shell.note(Effect("read", self._shell.state.resolve(path)))
            return self._shell.text_of(path)
        heredoc = self._shell.heredocs[int(number)]
        self._shell.limits.spend(len(heredoc.text))
        if not (heredoc.expands and ("$" in heredoc.text or "`" in heredoc.text)):
            return heredoc.text
        root = parse(f"body={as_double_quoted(heredoc.text)}", self._shell.heredocs, self._shell.limits)
        if root.has_error:
            self._shell.note(unreadable("A substitution in a here-document does not parse."))
        return self._expander.text(root.children[0].child_by_field_name("value"))

    def _write(self, outputs: list[tuple[Effect, bool]], printed: str, start: int | None = None) -> str:
        """`start` is the index of the first effect of the commands that printed."""
        if not outputs:
            return printed
        self._shell.limits.spend(len(printed) * len(outputs))
        takes_it_all = any(takes_output for _, takes_output in outputs)
        if start is not None and takes_it_all:
            for started in filter(None, (each.launch for each in self._shell.effects[start:])):
                started.is_redirected = True
        for effect, takes_output in outputs:
            if takes_output and UNKNOWN not in printed[:1]:
                effect.edits = (Edit("", printed),)
            self._shell.note(effect)
            if takes_output and printed.startswith(UNKNOWN):
                self._shell.note_unknown_text(effect, printed, is_certain=True)
        return "" if takes_it_all else printed


_METHODS: dict[str, Callable[..., str]] = {
    name.removeprefix("_run_"): method for name, method in vars(Walker).items() if name.startswith("_run_")
}


def _statements_in(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]
