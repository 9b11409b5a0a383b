"""Parses a script with tree-sitter.

Its grammar fails on much that may follow a here-document on the same line, so each here-document is extracted and
replaced with a redirect from a placeholder file.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

import tree_sitter_bash
from msgspec import Struct
from tree_sitter import Language, Node, Parser

from remit.effects.shell.limits import PastLimitError, WorkLimits

HEREDOC_FOLDER = "/dev/heredoc/"
HERESTRING_FOLDER = "/dev/herestring/"

_BASH = Language(tree_sitter_bash.language())
_MOST_ROUNDS = 50
_OPENING = re.compile(rb"""<<(-?)[ \t]*((?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s;&|<>()'"\\])+)""")
_BEFORE_A_COMPOUND = re.compile(
    rb"(?<![^\s;&|(])(?:time(?:[ \t]+-p)?|coproc(?:[ \t]+\w+(?=[ \t]+\{))?|!)"
    rb"(?=[ \t]+(?:[{!]|if|for|while|until|case)\s)"
)
# What the grammar fails on, and a spelling with the same effects: `2>&1 <<< x`, `3<> x` and `!(x)`.
_RESPELLINGS = [
    (re.compile(rb"<<<[ \t]*"), b"<" + HERESTRING_FOLDER.encode()),
    (re.compile(rb"<>"), b">>"),
    (re.compile(rb"(?<=[ /.])[!@+?]\([\w.*|-]+\)"), b"*"),
    # Zsh's `*.ts(N)`, `=(ls)`, `x &!`, `${(f)"$(ls)"}` and `${(U)x}`. An `e` or a `+` among the flags would run code.
    (re.compile(rb"(?<=[\w*/])\((?:[.N/@D^]|[oO][mLn]|[mL][hkm]?[+-]\d+|\[[\d,-]+\]){1,6}\)(?![^\s;)])"), b""),
    (re.compile(rb"(?<=\s)=\("), b"<("),
    (re.compile(rb"&[!|](?=\s|$)"), b"&"),
    (re.compile(rb'\$\{\([f@]+\)"(\$\([^()]*\))"\}'), rb"\1"),
    (re.compile(rb"\$\{\([^()e$`]{1,20}\)\w+\}"), b"${zsh_expansion}"),
]
_TEXTS = ("string", "string_content", "raw_string", "ansi_c_string", "comment")
_LINE_END = re.compile(rb"(?<!\\)(?<!\\\r)\n")
_REST_OF_LINE = re.compile(rb"(?:[^\n\\]|\\.)*+\n?", re.S)
_QUOTE_OUTSIDE_SUBSTITUTION = re.compile(r'(\$\([^()]*\)|`[^`]*`|\\[^"])|\\?"', re.S)


class Heredoc(Struct, frozen=True):
    text: str
    expands: bool
    is_closed: bool


def parse(script: str, heredocs: list[Heredoc], limits: WorkLimits) -> Node:
    """Appends to `heredocs`. The one at index N is read from the file N in `HEREDOC_FOLDER`."""
    source, parser = script.encode(errors="replace"), Parser(_BASH)
    # The parser needs kilobytes for each stage of a pipeline.
    limits.spend(len(source), steps=source.count(b"|"))
    root = parser.parse(source).root_node
    for _ in range(_MOST_ROUNDS):
        if ends := _missed_line_ends(root, source):
            source = b";".join(source[start:end] for start, end in pairwise([0, *ends, len(source)]))
            limits.spend(len(source), steps=len(ends))
            root = parser.parse(source).root_node
            continue
        # After an error, the parser may have taken a body for commands.
        most = 1 if root.has_error else None
        if b"<<" not in source or not (openings := list(islice(_openings(root, source), most))):
            break
        source = _lift(source, openings, heredocs)
        limits.spend(len(source), steps=len(openings))
        root = parser.parse(source).root_node
    else:
        limits.note_exceeded(f"has more than {_MOST_ROUNDS} here-documents that are hard to parse")
    if (b"time " in source or b"! " in source or b"coproc" in source) and (plain := _without_prefixes(root, source)):
        root = parser.parse(plain).root_node
    return _respelt(root, source, parser) if root.has_error else root


def _respelt(root: Node, source: bytes, parser: Parser) -> Node:
    """The script is left as it is unless this mends all of it."""
    matches = ((each, text) for pattern, text in _RESPELLINGS for each in pattern.finditer(source))
    found = sorted((*each.span(), each.expand(text)) for each, text in matches)
    pieces, position = [], 0
    for start, end, text in found[:_MOST_ROUNDS]:
        token = root.descendant_for_byte_range(start, start + 1)
        if token and token.type not in _TEXTS and start >= position:
            pieces += [source[position:start], text]
            position = end
    mended = parser.parse(b"".join([*pieces, source[position:]])).root_node if pieces else root
    return root if mended.has_error else mended


def _without_prefixes(root: Node, source: bytes) -> bytes | None:
    """The grammar takes `time { ...; }` and `! for ...` for simple commands. `None` if there is no such command."""

    def blanked(prefix: re.Match[bytes]) -> bytes:
        token = root.descendant_for_byte_range(prefix.start(), prefix.start() + 1)
        is_text = token is None or token.type not in ("word", "!")
        return prefix[0] if is_text else b" " * len(prefix[0])

    plain = _BEFORE_A_COMPOUND.sub(blanked, source)
    return plain if plain != source else None


def is_unfinished(script: str) -> bool:
    """Whether a shell may wait for more lines before it runs these."""
    heredocs: list[Heredoc] = []
    try:
        has_error = parse(script, heredocs, WorkLimits()).has_error
    except PastLimitError:
        return False
    return has_error or script.endswith("\\\n") or not all(each.is_closed for each in heredocs)


def as_double_quoted(body: str) -> str:
    """The body of a here-document expands like a double-quoted string, except for its quotation marks."""
    escaped = _QUOTE_OUTSIDE_SUBSTITUTION.sub(lambda match: match[1] or match[0][:-1] * 2 + '\\"', body)
    return f'"{escaped}"'


def text_of(node: Node) -> str:
    return (node.text or b"").decode("utf-8", "replace")


def _missed_line_ends(root: Node, source: bytes) -> list[int]:
    """After `a | b | c`, the grammar takes the next lines for arguments of `c` if one of them has a redirect."""
    if b"\n" not in source or source.count(b"|") < 2 or root.has_error:
        return []
    around = (root.descendant_for_byte_range(each.start(), each.end()) for each in _LINE_END.finditer(source))
    commands = {node for node in around if node and node.type == "command"}
    words = (pairwise(child for child in node.children if child.type != "comment") for node in commands)
    return sorted(
        left.end_byte
        for pairs in words
        for left, right in pairs
        if _LINE_END.search(source, left.end_byte, right.start_byte)
    )


def _openings(root: Node, source: bytes) -> Iterator[re.Match[bytes]]:
    for candidate in _OPENING.finditer(source):
        token = root.descendant_for_byte_range(candidate.start(), candidate.start() + 2)
        parent = token.parent if token and token.type in ("<<", "<<-") else None
        is_a_string = b"<<<" in source[max(0, candidate.start() - 1) : candidate.start() + 3]
        if parent and parent.type != "binary_expression" and not is_a_string:
            yield candidate


def _lift(source: bytes, openings: list[re.Match[bytes]], heredocs: list[Heredoc]) -> bytes:
    pieces, position = [], 0
    for opening in openings:
        if opening.start() < position:
            continue
        start = _end_of(_REST_OF_LINE.match(source, opening.end()))
        delimiter = re.sub(rb"""['"\\]""", b"", opening[2])
        indent = rb"\t*" if opening[1] else b""
        closing = re.compile(rb"^%s%s(?:\r?\n|\Z|(?=\)))" % (indent, re.escape(delimiter)), re.M).search(source, start)
        body = source[start : closing.start() if closing else None]
        redirect = f"<{HEREDOC_FOLDER}{len(heredocs)} ".encode()
        pieces += [source[position : opening.start()], redirect, source[opening.end() : start]]
        body = re.sub(rb"(?m)^\t+", b"", body) if indent else body
        heredocs.append(Heredoc(body.decode(errors="replace"), delimiter == opening[2], is_closed=bool(closing)))
        position = _end_of(closing) or len(source)
    return b"".join([*pieces, source[position:]])


def _end_of(match: re.Match[bytes] | None) -> int:
    return match.end() if match else 0
