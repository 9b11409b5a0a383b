"""Expands a word as the shell would: quotes, variables, substitutions, braces and splitting. Globs stay globs."""

import codecs
import re
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase

from tree_sitter import Node

from remit.core.lazy import regex
from remit.effects.braces import MOST_WORDS, expand_braces
from remit.effects.effect import UNKNOWN
from remit.effects.shell.limits import WorkLimits
from remit.effects.shell.syntax import text_of

SUBSTITUTED_FILE = "/dev/fd/63"
"""What `<(...)` stands for."""

_LONGEST_TRIMMED = 1000
# While a word is built, quoted special characters are mapped into Unicode's private use area.
_SPECIAL = " \t\n{},"
_HIDDEN = "".join(chr(0xE000 + index) for index in range(len(_SPECIAL)))
_QUOTES = "\ue010"
_HIDE = list(zip(_SPECIAL, _HIDDEN, strict=True))
_HIDE_BRACES = _HIDE[3:]
_REVEAL = [*zip(_HIDDEN, _SPECIAL, strict=True), (_QUOTES, "")]

_LONG_RANGE = regex(r"\{\d+\.\.\d+\}")
_ESCAPE = regex(r"\\(.)", re.S)
_ESCAPE_IN_QUOTES = regex(r'\\(?:([$`"\\])|\n)')
_PARAMETER = regex(r"\$\{?(\w+|[@*])(?:(\[[@*]\])|\[0\])?(?:(:?[-=?]|##?|%%?|//?)([^$`{}]*))?\}?")
_MEMBER = regex(r'\$\{(!?)(\w+)\["?(\$?\w+|[@*])"?\]\}')
_KEYED = regex(r"\[([^\]]+)\]=(.*)", re.S)
_EXPANSIONS = frozenset(
    ["simple_expansion", "expansion", "command_substitution", "process_substitution", "arithmetic_expansion"]
)
_OF_SEVERAL_PARTS = frozenset(["concatenation", "command_name", "variable_assignment", "translated_string"])

Value = str | list[str]


class Expander:
    def __init__(self, variables: Mapping[str, Value], run: Callable[[Node], str], limits: WorkLimits) -> None:
        """`run` follows the commands within a node, and returns what they print."""
        self._variables = variables
        self._run = run
        self._limits = limits

    def words(self, nodes: list[Node]) -> list[str]:
        """The parser splits some words, such as `$a/$b`, so neighbours without a gap are joined."""
        pieces, end = [], -1
        for node in nodes:
            pieces.append(self._expand(node) if node.start_byte == end else " " + self._expand(node))
            end = node.end_byte
        text = "".join(pieces)
        fields = [field for word in text.split() for field in self._unbraced(word)] if "{" in text else text.split()
        self._limits.spend(len(text), len(fields))
        return fields if text.isascii() else [each if each.isascii() else _swapped(each, _REVEAL) for each in fields]

    def _unbraced(self, word: str) -> list[str]:
        if "{" not in word:
            return [word]
        fields = expand_braces(word)
        is_given_up = fields == [UNKNOWN] and not _LONG_RANGE.fullmatch(word)
        if is_given_up:
            self._limits.note_exceeded(f"has braces that stand for more than {MOST_WORDS:,} words")
        self._limits.spend(sum(map(len, fields)), steps=MOST_WORDS if is_given_up else len(fields))
        return fields

    def text(self, node: Node | None) -> str:
        """A word that is not split, as in an assignment."""
        text = _swapped(self._expand(node), _REVEAL) if node else ""
        self._limits.spend(len(text))
        return text

    def _expand(self, node: Node) -> str:
        kind = node.type
        if kind in _OF_SEVERAL_PARTS:
            return "".join(map(self._expand, node.children))
        if kind == "string":
            return _QUOTES + self._quoted(node)
        if kind in _EXPANSIONS:
            value = self._value(node)
            return _swapped(value if isinstance(value, str) else " ".join(value), _HIDE_BRACES)
        text = text_of(node)
        if kind == "raw_string":
            return _QUOTES + _swapped(text[1:-1], _HIDE)
        if kind == "ansi_c_string":
            return _QUOTES + _swapped(unescape(text[2:-1]), _HIDE)
        return _ESCAPE.sub(lambda match: _swapped(match[1].strip("\n"), _HIDE), text) if "\\" in text else text

    def _quoted(self, string: Node) -> str:
        source, position, parts = string.text or b"", 1, []
        self._limits.spend(len(source))
        for child in string.named_children:
            if child.type in _EXPANSIONS:
                end, value = child.end_byte - string.start_byte, self._value(child)
                # The parser counts the blanks before an expansion as a part of it.
                parts.append(_literal(source[position : end - len((child.text or b"").lstrip())]))
                parts.append(
                    " ".join([_swapped(each, _HIDE) for each in ([value] if isinstance(value, str) else value)])
                )
                position = end
        return "".join(parts) + _literal(source[position:-1])

    def _value(self, node: Node) -> Value:
        value = self._look_up(node)
        parts = [value] if isinstance(value, str) else value
        self._limits.spend(sum(map(len, parts)), len(parts))
        return value

    def _look_up(self, node: Node) -> Value:
        if node.type == "command_substitution":
            return self._run(node).rstrip("\n")
        text = text_of(node).lstrip()
        self._limits.spend(len(text))
        if not (parameter := _PARAMETER.fullmatch(text)):
            if node.child_count > 4 and node.children[2].type in (":-", ":="):  # `${DIR:-$(mktemp -d)}`
                default = _swapped("".join(map(self._expand, node.children[3:-1])), _REVEAL)
                value = self._variables.get(text_of(node.children[1]), UNKNOWN)
                return default if value in ("", UNKNOWN) else value
            if (member := _MEMBER.fullmatch(text)) and (members := self._members(*member.groups())):
                return members
            self._run(node)
            return SUBSTITUTED_FILE if node.type == "process_substitution" else UNKNOWN
        name, every, operator, argument = parameter.groups()
        value = self._variables.get("@" if name == "*" else name, UNKNOWN)
        if isinstance(value, list):
            return value if every or name in "@*" else "".join(value[:1])
        if operator and operator[-1] not in "-=?":
            if len(value) > _LONGEST_TRIMMED:
                self._limits.note_exceeded(f"trims a value of more than {_LONGEST_TRIMMED:,} characters")
                return UNKNOWN
            # The argument is tried, or put, at each place in the value.
            self._limits.spend(len(value) * (len(value) + len(argument)))
        return _apply(operator, argument, value) if operator else value

    def _members(self, wants_keys: str, name: str, index: str) -> Value:
        """`${!names[@]}` and `${names[$key]}`. An array that is written `([a]=x [b]=y)` has those keys."""
        array = self._variables.get(name)
        if not isinstance(array, list) or any(UNKNOWN in each or "*" in each for each in array):
            return ""
        pairs = (_KEYED.fullmatch(each) for each in array)
        members = dict((pair[1], pair[2]) if pair else (str(at), array[at]) for at, pair in enumerate(pairs))
        if wants_keys:
            return list(members) if index in "@*" else ""
        key = self._variables.get(index.lstrip("$"), index)
        return members.get(key, "") if isinstance(key, str) else ""


def _swapped(text: str, pairs: list[tuple[str, str]]) -> str:
    """`str.translate` takes many times as long on characters beyond ASCII."""
    for old, new in pairs:
        if old in text:
            text = text.replace(old, new)
    return text


def _literal(quoted: bytes) -> str:
    """A stretch of a string in double quotes that has no expansion."""
    text = quoted.decode(errors="replace")
    return _swapped(_ESCAPE_IN_QUOTES.sub(r"\1", text) if "\\" in text else text, _HIDE)


def unescape(text: str) -> str:
    """Backslash escapes, as `printf` and `$'...'` read them."""
    return re.sub(r"""\\(?:[nrt\\'"]|x[0-9a-fA-F]{2})""", lambda match: codecs.decode(match[0], "unicode_escape"), text)


def _apply(operator: str, argument: str, value: str) -> str:
    """`${name:-default}`, `${name%.txt}` and their like. A variable that the script did not set has its default."""
    if operator[-1] in "-=":
        return argument.strip("\"'") if value in ("", UNKNOWN) else value
    if operator[-1] == "?":
        return value
    if operator[0] == "/":
        old, _, new = argument.partition("/")
        return value.replace(old, new, -1 if operator == "//" else 1)
    cuts = range(len(value) + 1)
    for cut in cuts if operator in ("#", "%%") else reversed(cuts):
        dropped, kept = (value[:cut], value[cut:]) if operator[0] == "#" else (value[cut:], value[:cut])
        if fnmatchcase(dropped, argument):
            return kept
    return value
