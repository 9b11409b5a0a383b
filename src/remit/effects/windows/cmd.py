"""Translates a command line or a batch file of cmd.exe to Bash."""

import re

import tree_sitter_batch
from msgspec.structs import replace
from tree_sitter import Language, Node, Parser

from remit.effects.windows import bash
from remit.effects.windows.bash import UNSET, Word
from remit.effects.windows.builtins import builtin
from remit.effects.windows.trees import Source, Spend

_BATCH = Language(tree_sitter_batch.language())
# The grammar knows only the `%%i` of batch files.
_LOOP_VARIABLE = re.compile(r"\bfor\b[^%\n]{1,80}(?<!%)%([a-z]) in\b", re.I)
_MISREAD = re.compile(rb"(?<![\w.\\/])\.{1,2}[\\/]|\bset(?=(?: \w+)? *(?:$|[|&>]))", re.I | re.M)
# What the grammar fails on, in a spelling that it knows.
_RESPELT = {
    re.compile(r'\bset ([A-Za-z_]\w*=[^"&|\n]*)(?=[&|])', re.I): r'set "\1"',
    re.compile(r"\bfor /d /r\b", re.I): "for /r",
    re.compile(r"\bcd(?=\.\.|\\)", re.I): "cd ",
    re.compile(r"\^\r?\n"): "",
}
_WORD = re.compile(r'(?:"[^"]*"?|\^.|[^\s"])+', re.S)
_PIECE = re.compile(
    r'%%(?:~[a-z]*)?([a-z])|%(~[a-z]*)?([\d*])|[%!]([A-Za-z_][\w()]*)(:[^%!]*)?[%!]|\^(.)|"', re.I | re.S
)
_OPERATORS = {"cond_exec": None, "command_sep": ";", "pipe_stmt": "|"}
_STATEMENTS = (
    *_OPERATORS,
    *"cmd call_stmt redirect_stmt parenthesized if_stmt for_stmt variable_assignment else_clause".split(),
)


def translate(script: str, spend: Spend) -> str:
    if script.startswith('""') and script.endswith('"'):
        script = script[1:-1]
    for name in set(_LOOP_VARIABLE.findall(script)):
        script = re.sub(rf"(?<!%)%(?=(?:~[a-z]*)?{name}\b(?!%))", "%%", script)
    for pattern, spelling in _RESPELT.items():
        script = pattern.sub(spelling, script)
    source = Source(script, Parser(_BATCH), _MISREAD)
    return _Translator(source, spend).statement(source.root) or "true"


class _Translator:
    def __init__(self, source: Source, spend: Spend) -> None:
        self._spend = spend
        self._text = source.text_of

    def statement(self, node: Node) -> str:
        kind = node.type
        self._spend(node.end_byte - node.start_byte, 1)
        if kind in ("cmd", "call_stmt"):
            return self._command(node)
        if kind == "variable_assignment":
            name, _, value = self._text(node).lstrip("@")[3:].strip().strip('"').partition("=")
            is_computed = name.startswith("/")
            variable = bash.identifier("".join(name.split()[-1:]).upper()) or "unused"
            return f"{variable}={UNSET if is_computed else _word(value).path}"
        if kind in _OPERATORS:
            signs = (child.type for child in node.children if child.type in ("&&", "||"))
            parts = [self.statement(child) or "true" for child in node.named_children if child.type != "comment"]
            return f" {_OPERATORS[kind] or next(signs, '&&')} ".join(parts)
        inner = [self.statement(child) for child in node.named_children if child.type in _STATEMENTS]
        if kind == "if_stmt":
            return bash.one_of([each or "true" for each in inner] or ["true"])
        if kind == "for_stmt":
            return self._loop(node, bash.sequence(inner))
        redirects = self._redirects(node)
        return bash.group(bash.sequence(inner)) + redirects if inner or redirects else ""

    def _command(self, node: Node) -> str:
        ends = (child.start_byte for child in node.named_children if child.type == "redirection")
        words = [_word(each) for each in _WORD.findall(self._text(node, end=next(ends, None)).lstrip("@"))]
        name, *arguments = words[node.type == "call_stmt" :] or [bash.literal("rem")]
        if name.literal.lower() in ("if", "for"):  # After `&&`, the grammar takes these for programs.
            is_inner = node.start_byte > 0
            return translate(self._text(node), self._spend) if is_inner else bash.not_understood(name.literal)
        if name.literal.startswith(":"):
            return ""
        if name.literal.lower().rstrip(".") == "echo":
            return " ".join(["echo", *(each.bash for each in arguments)]) + self._redirects(node)
        return builtin(name, arguments) + self._redirects(node)

    def _redirects(self, node: Node) -> str:
        found = ""
        for redirection in (child for child in node.named_children if child.type == "redirection"):
            parts = [child for child in redirection.named_children if child.type in ("redirect_op", "redirect_target")]
            for sign, target in zip(parts[::2], parts[1::2], strict=False):
                path = _word(self._text(target))
                found += f" {self._text(sign)} {'/dev/null' if path.literal.lower() == 'nul' else path.path}"
        return found

    def _loop(self, node: Node, body: str) -> str:
        parts = {child.type: self._text(child) for child in node.named_children}
        options, items = parts.get("for_options", "").lower(), parts.get("for_set", "").strip()
        if options.startswith("/f") and items[:1] in ("'", "`"):
            values = bash.output_of(translate(re.sub(r"\^(.)", r"\1", items[1:-1]), self._spend)).bash
        elif options.startswith(("/f", "/l")):
            values = UNSET + (bash.output_of(f"cat {_word(items).path}").bash if options.startswith("/f") else "")
        else:
            folder = f"{_word(options[2:].strip() or '.').path}/**/" if options.startswith("/r") else ""
            values = " ".join(folder + _word(each).path for each in _WORD.findall(items.replace(",", " ")))
        return f"for _{parts.get('for_variable', 'x')[-1]} in {values or UNSET}; do {body}; done"


def _word(text: str) -> Word:
    pieces, end = [], 0
    for piece in _PIECE.finditer(text):
        loop, modifiers, number, name, edit, escaped = piece.groups()
        pieces.append(bash.literal(text[end : piece.start()] + (escaped or "")))
        if loop:
            pieces.append(Word(f'"${{_{bash.identifier(loop)}}}"'))
        elif number:
            is_own_folder = number == "0" and modifiers == "~dp"
            pieces.append(Word('"$(dirname "$0")"/' if is_own_folder else f'"${number.replace("*", "@")}"'))
        elif name:
            pieces.append(Word(UNSET) if edit else bash.environment(name))
        end = piece.end()
    return replace(bash.joined([*pieces, bash.literal(text[end:])]), is_quoted=text.startswith('"'))
