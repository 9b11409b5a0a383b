"""Translates a PowerShell script to Bash. A value that only running it would give becomes an unset variable."""

import re
from collections.abc import Iterator
from itertools import pairwise

import tree_sitter_pwsh
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from remit.effects.windows import bash
from remit.effects.windows.bash import UNSET, ScriptSyntaxError, Word
from remit.effects.windows.cmdlets import Argument, Piped, command, passed_on
from remit.effects.windows.dialects import WINDOWS_SHELLS, program_name
from remit.effects.windows.methods import method
from remit.effects.windows.trees import Source, Spend

_POWERSHELL = Language(tree_sitter_pwsh.language())
_FUNCTIONS = Query(_POWERSHELL, "(function_statement) @it")
_ARGUMENTS = Query(_POWERSHELL, "(command_elements (_) @it)")
_PARAMETERS = Query(_POWERSHELL, "(script_parameter (variable) @it)")
# A program's `--`, `-`, `--name=`, `stash@{0}`, `@scope/name` and `repos/{owner}`.
_MISREAD = re.compile(
    rb"(?<=[ \t])(?:--%?(?=\s)|-(?=[ \t]*(?:$|[;|)]))|-[-\w.]{1,80}=|@(?=[\w-]{1,80}/))|(?<=\w)@\{\w*\}|(?<=/)\{\w+\}",
    re.M,
)
# PowerShell takes typographic dashes and quotes for plain ones.
_PLAIN = str.maketrans("\u2013\u2014\u2015\u2018\u2019\u201a\u201b\u201c\u201d\u201e", "---''''\"\"\"")
_IN_BACKGROUND = re.compile(r"(?<=[^\s&]) +&$")
# The grammar wants a new line after `param()`, and between the clauses of a `switch`.
_NEEDS_A_BREAK = re.compile(
    r"""\bparam ?\((?:[^()]|\([^()]{0,200}\)){0,500}\)|\}(?= *(?:default|\d+|'[^']{0,80}'|"[^"]{0,80}") *\{)""", re.I
)
# In `$(pwd)/x`, the rest is an argument of its own.
_AFTER_A_SUBEXPRESSION = re.compile(r"\)([/\\]\w)")
_ADDED_TO = re.compile(r"(\$[\w:]+)\.(?:try)?add\(")
_NUMBER = re.compile(r"[-+]?[\d.]+\w*")
_TIGHT_REDIRECT = re.compile(r"[1-6*]?>>?+(?=[^\s&])")
_RANGE = re.compile(r"\d+\.\.\S+")
_PIECE = re.compile(r"""\$\{([^}]*)\}|\$((?:\w+:(?=\w))?\w+)|`(.)|("")""", re.S)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "", "\n": ""}
_AUTOMATIC = {
    "null": Word("''"),
    "true": bash.literal("true"),
    "false": bash.literal("false"),
    "home": Word('"${HOME}"'),
    "pwd": Word('"${PWD}"'),
    "args": Word('"$@"'),
    "profile": Word('"${HOME}"/Documents/PowerShell/Microsoft.PowerShell_profile.ps1'),
    "psitem": Word('"${ps__}"'),
    "psscriptroot": Word('"$(dirname "$0")"'),
}
_SAME_PATH = ("fullname", "path", "providerpath", "pspath", "source")
_LOOPS = ("foreach-object", "foreach", "%")
_WHERE = ("where-object", "where", "?")
_MATCHES = re.compile(r"""\{\s*\$_ -(not)?match (['"])([^'"$]*\$?)\2\s*\}""", re.I)
_BRANCHING = ("if_statement", "switch_statement", "while_statement", "for_statement", "do_statement", "catch_clause")
_BLOCKS = ("statement_block", "script_block_expression")
_REDIRECTS = ("redirection", "redirections", "merging_redirection_operator")
_PUNCTUATION = ("comment", "command_argument_sep", "empty_statement")


def translate(script: str, spend: Spend) -> str:
    script = _IN_BACKGROUND.sub("", script.translate(_PLAIN))
    try:
        source = _parse(script)
    except ScriptSyntaxError:
        source = _parse(_AFTER_A_SUBEXPRESSION.sub(r") \1", _NEEDS_A_BREAK.sub("\\g<0>\n", script)))
    return bash.sequence(_Translator(source, spend).statements(source.root))


def _parse(script: str) -> Source:
    """The grammar takes `>out.txt` for a word, so the script is parsed again with a gap after such a sign."""
    source = Source(script, Parser(_POWERSHELL), _MISREAD)
    arguments = _captured(_ARGUMENTS, source.root) if "<" in script or ">" in script else []
    starts = {each: source.text_of(each, end=each.start_byte + 4) for each in arguments}
    if reserved := next((each for each, start in starts.items() if start[:1] == "<" and each.type != "comment"), None):
        raise ScriptSyntaxError(source.text_of(reserved))
    signs = ((each, _TIGHT_REDIRECT.match(start)) for each, start in starts.items())
    gaps = [each.start_byte + sign.end() for each, sign in signs if sign]
    pieces = (source.text_of(source.root, start, end) for start, end in pairwise([0, *gaps, source.root.end_byte]))
    return Source(" ".join(pieces), Parser(_POWERSHELL), _MISREAD) if gaps else source


def _captured(query: Query, node: Node) -> list[Node]:
    return sorted(QueryCursor(query).captures(node).get("it", []), key=lambda each: each.start_byte)


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type not in _PUNCTUATION]


def _innermost(node: Node) -> Node:
    """The grammar wraps a value in a node for each level of precedence."""
    while node.child_count == 1 and node.children[0].is_named and node.type not in ("command", "pipeline"):
        node = node.children[0]
    return node


def _sole(node: Node) -> Node:
    """The value of a pipeline that has just one."""
    node = _innermost(node)
    return _sole(node.children[0]) if node.type == "pipeline" and node.child_count == 1 else node


def _first(node: Node, kind: str) -> Node | None:
    return next((child for child in node.children if child.type == kind), None)


class _Translator:
    def __init__(self, source: Source, spend: Spend) -> None:
        self._spend = spend
        self._text = source.text_of
        self._tables: set[str] = set()
        self._added_to = set(_ADDED_TO.findall(self._text(source.root).lower()))
        self._functions = {self._text(_parts(each)[0]).lower(): each for each in _captured(_FUNCTIONS, source.root)}

    def statements(self, node: Node) -> Iterator[str]:
        """All that can run within a node, in order."""
        kind = node.type
        self._spend(1, 0)
        if kind == "pipeline":
            yield self._pipeline(node)
        elif kind == "command":
            yield self._command(node, "nothing")
        elif kind == "assignment_expression":
            yield self._assignment(node)
        elif kind in ("invokation_expression", "invocation_expression"):
            yield self._method(node)
        elif kind == "foreach_statement":
            variable, *_, values, body = (each for each in _parts(node) if each.type != "foreach_parameter")
            words = " ".join(each.bash for each in self._words(values))
            yield f"for {self._name(variable)} in {words}; do {self._script(body)}; done"
        elif kind == "function_statement":
            yield self._function(node)
        elif kind in _BRANCHING:
            yield bash.one_of([self._script(child) for child in _parts(node)] or ["true"])
        elif kind != "script_parameter":
            yield from (each for child in _parts(node) for each in self.statements(child))

    def _script(self, node: Node) -> str:
        return bash.sequence(self.statements(node))

    def _pipeline(self, node: Node) -> str:
        chains = (
            self._text(each) if each.type == "pipeline_chain_tail" else self._chain(each) for each in _parts(node)
        )
        return " ".join(chains)

    def _chain(self, node: Node) -> str:
        stages: list[str] = []
        piped: Piped = "nothing"
        for part in _parts(node) if node.type == "pipeline_chain" else [node]:
            inner = _innermost(part)
            if part.type in _REDIRECTS:
                stages[-1] += self._redirect(part)
            elif inner.type == "pipeline_chain":
                stages.append(self._chain(inner))
            elif inner.type == "command":
                stages.append(self._command(inner, piped))
                piped = passed_on(bash.literal(self._text(_parts(inner)[0])), piped)
            elif inner.type == "assignment_expression":
                stages.append(self._assignment(inner))
            else:
                stages.append("printf '%s\\n' " + " ".join(each.bash for each in self._words(inner)))
            piped = "text" if piped == "nothing" else piped
        return " | ".join(stages)

    def _assignment(self, node: Node) -> str:
        target, operator, value = _parts(node)[0], _parts(node)[1], _parts(node)[-1]
        variable = _innermost(target)
        variable = _innermost(variable.named_children[-1]) if variable.type == "cast_expression" else variable
        name = self._name(variable) if variable.type in ("variable", "braced_variable") else "ps_unused"
        given = _sole(value)
        if given.type == "script_block_expression":
            # It counts here too, since it may be handed to something that calls it.
            block = f"ps_block_{given.start_byte}"
            return f"{block}() ( {self._unbound(given)} ); {block} {UNSET}; {name}={block}"
        words = self._words(value) if self._text(operator) in ("=", "+=") else [self._unknown(value)]
        if self._text(operator) == "+=":
            return f"{name}+=({' '.join(each.bash for each in words)}); {name}_keys+=({UNSET})"
        if variable.type in ("element_access", "member_access"):  # The table has one more key.
            name = f"{self._name(_innermost(_parts(variable)[0]))}_keys+=({UNSET}); {name}"
        elif given.type == "hash_literal_expression" or name in self._tables:
            entries = (each for body in _parts(given) for each in _parts(body) if each.type == "hash_entry")
            keys = [word for each in entries for word in self._words(_parts(each)[0])]
            self._tables.add(name)
            return f"{_assigned(f'{name}_keys', keys or [Word(UNSET)])}; {_assigned(name, words)}"
        return _assigned(name, words)

    def _function(self, node: Node) -> str:
        body = bash.sequence(each for child in _parts(node)[1:] for each in self.statements(child))
        return f"{self._function_name(node)}() {bash.group(body)}"

    def _function_name(self, node: Node) -> str:
        """A name like a cmdlet's is kept, for other scripts to call. Any other might hide a command of Bash."""
        name = self._text(_parts(node)[0])
        return name if bash.CMDLET.fullmatch(name) else f"ps_{bash.identifier(name.lower())}"

    def _call(self, function: Node, arguments: list[Argument]) -> str:
        """A parameter that the call leaves out is unknown."""
        values: dict[str, list[Word]] = {self._name(each): [] for each in _captured(_PARAMETERS, function)}
        operands, named = [], ""
        for argument in arguments:
            if argument.parameter:
                named = next((each for each in values if each.startswith(_bash_name(argument.parameter))), "")
            elif named:
                values[named], named = argument.words, ""
            else:
                operands.append(argument.words)
        for name in values:
            values[name] = values[name] or (operands.pop(0) if operands else [Word(UNSET)])
        rest = (word.bash for words in operands for word in words)
        bound = [_assigned(name, words) for name, words in values.items()]
        return f"( {bash.sequence([*bound, ' '.join([self._function_name(function), *rest])])} )"

    def _command(self, node: Node, piped: Piped) -> str:
        first, *others = _parts(node)
        operator = self._text(first) if first.type.endswith("_operator") else ""
        head = _innermost(others[0] if operator else first)
        elements = [child for each in others if each.type == "command_elements" for child in _parts(each)]
        redirects = "".join(self._redirect(each) for each in elements if _innermost(each).type in _REDIRECTS)
        elements = [each for each in elements if _innermost(each).type not in _REDIRECTS]
        if head.type in _BLOCKS:
            return bash.group(bash.sequence(map(self._script, [*elements, head]))) + redirects
        name = self._words(head)[0]
        alias = name.literal.lower()
        if alias in _LOOPS:
            return f"while read ps__; do {bash.sequence(map(self._for_each, elements))}; done{redirects}"
        if alias in _WHERE and piped == "text" and (test := _MATCHES.fullmatch(" ".join(map(self._text, elements)))):
            return f"grep -i {'-v ' * bool(test[1])}-e {bash.literal(test[3]).bash}{redirects}"
        if _RANGE.fullmatch(alias):
            return "true"
        if operator == "." and (not alias or alias.endswith(".ps1")):
            name, arguments = bash.literal("source"), [Argument([Word(name.path)]), *self._arguments(elements)]
        else:
            arguments = self._arguments(elements, has_script=program_name(alias) in WINDOWS_SHELLS)
        if alias in self._functions:
            return self._call(self._functions[alias], arguments) + redirects
        return command(name, arguments, piped) + redirects

    def _for_each(self, element: Node) -> str:
        """`ForEach-Object` takes blocks, or the name of a member."""
        if _innermost(element).type != "generic_token":
            return "; ".join(self.statements(element))
        name = self._text(element)
        if name.lower() in _SAME_PATH:
            return 'echo "$ps__"'
        # Any other may be a property.
        return method("", name, _AUTOMATIC["psitem"], []) or "true" if name.lower() in ("delete", "kill") else "true"

    def _arguments(self, elements: list[Node], has_script: bool = False) -> list[Argument]:
        """The grammar splits some words, so neighbours without a gap are joined."""
        arguments: list[Argument] = []
        for element, previous in zip(elements, [None, *elements], strict=False):
            gap = self._text(element, previous.end_byte, element.start_byte) if previous else " "
            is_a_script = has_script and _innermost(element).type in _BLOCKS
            words = [bash.literal(self._text(element)[1:-1])] if is_a_script else self._words(element)
            last = arguments[-1] if arguments else Argument([])
            if self._text(element).startswith("(") and not gap:
                arguments.append(Argument(words))
            elif not gap or (gap == ":" and not last.parameter):
                arguments[-1] = Argument(
                    [*last.words[:-1], bash.joined([last.words[-1], bash.literal(gap), *words[:1]]), *words[1:]]
                )
            elif element.type == "command_parameter":
                arguments.append(Argument(words, self._text(element).lstrip("-").lower()))
            else:
                arguments.append(Argument(words, is_attached=gap.startswith(":")))
        return arguments

    def _redirect(self, node: Node) -> str:
        node = _innermost(node)
        if node.type == "redirections":
            return "".join(map(self._redirect, _parts(node)))
        if node.type != "redirection":
            return ""
        operator, target = self._text(_parts(node)[0]), _parts(_parts(node)[-1]) or _parts(node)[-1:]
        path = bash.joined(word for each in target for word in self._words(each))
        is_discarded = path.bash == "''" or path.literal.lower() == "nul"
        return f" {operator.lstrip('*')} {'/dev/null' if is_discarded else path.path}"

    def _method(self, node: Node) -> str:
        owner, member, *given = _parts(node)
        lists = [each for listed in given for each in _parts(listed)]
        arguments = [self._words(each) for listed in lists for each in _parts(listed)]
        is_static = owner.type == "type_literal"
        target = Word(UNSET) if is_static else self._words(owner)[0]
        translation = method(self._text(owner) * is_static, self._text(member), target, [each[0] for each in arguments])
        words = [target, *(word for each in arguments for word in each)]
        return bash.as_typed(bash.literal("true"), [each for each in words if each.runs], translation or "true")

    def _words(self, node: Node) -> list[Word]:
        """One for each item of the value."""
        words = self._items(_innermost(node))
        self._spend(sum(len(each.bash) for each in words), 1)
        return words

    def _items(self, node: Node) -> list[Word]:
        kind, parts = node.type, _parts(node)
        if kind in (
            "array_literal_expression",
            "bareword_argument_list",
            "array_expression",
            "parenthesized_expression",
            "sub_expression",
        ):
            return [word for each in parts for word in self._words(each)] or [Word("''")]
        if kind == "pipeline_chain":
            return [bash.output_of(self._chain(node))]
        if kind in ("pipeline", "command", "statement_list"):
            only = _innermost(parts[0]) if kind != "command" and len(parts) == 1 else node
            is_run = only.type in ("command", "pipeline_chain", "assignment_expression") or only is node
            return [bash.output_of(self._script(node))] if is_run else self._words(only)
        if kind == "member_access" and self._text(parts[-1]).lower() in _SAME_PATH:
            return self._words(parts[0])
        if kind == "member_access" and self._text(parts[-1]).lower() == "name":
            return [bash.output_of(f"basename {each.path}") for each in self._words(parts[0])]
        if kind == "cast_expression":
            return self._words(parts[-1])
        return self._computed(node) or [self._word(node)]

    def _computed(self, node: Node) -> list[Word]:
        """Functions as values, the keys of a table, folders and joined lines."""
        kind, parts = node.type, _parts(node)
        member = self._text(parts[-1]).lower() if kind == "member_access" else ""
        if kind == "variable" and (name := self._text(node).lower()).startswith("$function:"):
            function = self._functions.get(name.partition(":")[2])
            # It may be called from anywhere, so what it does counts here. Its own body may hold this reference.
            is_called = function and not function.start_byte <= node.start_byte < function.end_byte
            call = self._call(function, [Argument([Word(UNSET)])]) if function and is_called else "true"
            return [bash.output_of(f"{call} >/dev/null; echo true")]
        if member == "keys" and (table := _innermost(parts[0])).type == "variable":
            may_grow = self._text(table).lower() in self._added_to
            return [Word(f'"${{{self._name(table)}_keys[@]}}"'), *[Word(UNSET)] * may_grow]
        if member in ("directoryname", "directory"):
            return [bash.output_of(f"dirname {each.path}") for each in self._words(parts[0])]
        if kind == "comparison_expression" and self._text(node, parts[0].end_byte).strip() == '-join "`n"':
            return [bash.output_of("printf '%s\\n' " + " ".join(each.bash for each in self._words(parts[0])))]
        return []

    def _unbound(self, block: Node) -> str:
        """The body of a block, whose parameters are unknown."""
        parameters = (f"{self._name(each)}={UNSET}" for each in _captured(_PARAMETERS, block))
        return bash.sequence([*parameters, self._script(block)])

    def _word(self, node: Node) -> Word:
        kind, text, parts = node.type, self._text(node), _parts(node)
        if kind == "variable" and text.startswith("@"):
            return _variable(text[1:])
        if kind.startswith("verbatim_"):
            return bash.literal(_body(text) if "here" in kind else text[1:-1].replace("''", "'"))
        if kind.startswith("expandable_") or kind in (
            "generic_token",
            "command_name",
            "variable",
            "braced_variable",
            "path_command_name",
            "path_command_name_token",
        ):
            return self._interpolated(node)
        if kind == "concatenated_command_argument" or (kind == "additive_expression" and _first(node, "+")):
            return bash.joined(word for each in parts for word in self._words(each))
        if kind in ("invokation_expression", "invocation_expression"):
            return bash.output_of(self._method(node))
        is_bare = not node.child_count or kind.endswith("_parameter") or _NUMBER.fullmatch(text)
        return bash.literal(text) if is_bare else self._unknown(node)

    def _unknown(self, node: Node) -> Word:
        nested = [each for child in _parts(node) for each in self.statements(child)]
        return Word(UNSET + (bash.output_of(bash.sequence(nested)).bash if nested else ""))

    def _interpolated(self, node: Node) -> Word:
        text = self._text(node)
        margin = (
            0
            if not node.type.startswith("expandable_") or node.type == "expandable_bareword"
            else 2
            if text.startswith("@")
            else 1
        )
        start, pieces = node.start_byte + margin, []
        for child in (each for each in node.named_children if each.type == "sub_expression"):
            pieces += [*self._pieces(self._text(node, start, child.start_byte), margin), *self._words(child)]
            start = child.end_byte
        rest = self._text(node, start, node.end_byte - margin)
        return bash.joined(
            [*pieces, *self._pieces(rest.removesuffix("\n").lstrip("\r\n") if margin == 2 else rest, margin)]
        )

    def _pieces(self, text: str, margin: int) -> Iterator[Word]:
        end = 0
        for piece in _PIECE.finditer(text):
            braced, name, escaped, quotes = piece.groups()
            yield bash.literal(text[end : piece.start()])
            if escaped or quotes:
                yield bash.literal(_ESCAPES.get(escaped, escaped) if escaped else '"' * margin)
            else:
                yield _variable(braced or name or "")
            end = piece.end()
        yield bash.literal(text[end:])

    def _name(self, variable: Node) -> str:
        return _bash_name(self._text(variable).strip("${}"))


def _assigned(name: str, words: list[Word]) -> str:
    return f"{name}={words[0].bash}" if len(words) == 1 else f"{name}=({' '.join(each.bash for each in words)})"


def _bash_name(name: str) -> str:
    scope, _, own = name.rpartition(":")
    return bash.identifier(own.upper() if scope.lower() == "env" else f"ps_{own.lower()}") or "_"


def _variable(name: str) -> Word:
    if name.lower().startswith("env:"):
        return bash.environment(name[4:])
    return _AUTOMATIC.get(name.lower()) or Word(f'"${{{_bash_name(name)}[@]}}"')


def _body(here_string: str) -> str:
    return here_string[2:-2].partition("\n")[2].removesuffix("\n").removesuffix("\r")
