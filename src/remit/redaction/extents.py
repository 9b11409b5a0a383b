"""Where a value ends: in quotes at any depth of escaping, bare, as a YAML block or as a list."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from remit.redaction.vocabulary import COMMON_WORDS

Span = tuple[int, int]


class ValueSpan(NamedTuple):
    start: int
    end: int
    is_quoted: bool


_OPENING = re.compile(r"""(?:[bfru@](?=\\*["']))?(\\{0,7})("\1"\1"|'{3}|["'`“\u2018])""")
_CLOSERS = {"“": "”", "\u2018": "\u2019"}
# The quote in `input("Password: ")` opens nothing.
_AFTER_A_STRING = re.compile(r"[)\]}]*(?:[,;:]?(?:\s|\\n|$)|,\\*[\"']|\.\w+\()|\+[A-Za-z][\w.]*[+),(]")
# A quote within a word is part of it. So is a backslash, unless it is the escape of JSON text.
_CHARACTER = r"""[^\s"'`\\]|(?<=\w)['"`](?=\w)|(?<=\w)\\{1,2}[ ](?=\w)|\\++(?![nrt"'\s]|$)"""
_BARE = re.compile(rf"(?:(?!&&|\|\||</|[,;&]\w+[=:])(?:{_CHARACTER}))++")
_UNTIL = {
    "&": re.compile(rf"(?:(?![&<])(?:{_CHARACTER}))++"),
    ";": re.compile(rf"\{{[^}}\n]++\}}(?=[;\s\"']|$)|(?:(?!;)(?:{_CHARACTER}| ))++(?=;)|(?:(?!;)(?:{_CHARACTER}))++"),
}
_MORE_WORDS = re.compile(r"(?: [^\W_][^\s\"'\\:=(]*+){1,23}+(?=[ \t]*(?:\r?\n|\\[nr]|$| #))")
_NEWLINE = r"(?:\r?\n|(?:\\+r)?\\+n)"
_BLOCK = re.compile(rf"(?P<scalar>[|>][+-]?)? *{_NEWLINE}(?P<indent> +)(?=\S)")
_LINE = re.compile(r"(?:[^\r\n\\]|\\++(?![nr]))*+")
_ITEM = re.compile(r"""\\*["']?(?:\[|,)(?:\s|\\+n){0,80}(?=\\*["'])""")
_MEMBER = re.compile(r"""\\*["']?[{,](?:\s|\\+n){0,80}\\*["']?([\w.%-]{1,80})\\*["']? ?: ?(?=\\*["'])""")
# What joins a closing quote to more of the same value: nothing, `+`, or a quote that the shell treats as text.
_JOINT = re.compile(r"""\\*["'](?:\\*"'\\*"(?=')|\\+'(?=')| ?\+ ?(?=\\*["'])|(?=\w|\\*["'][\w$!@#%]))""")
_WINDOW = 200


def value_at(text: str, at: int, until: str, whole: bool) -> ValueSpan | None:
    """`until` is what ends a bare value: `&` in a URL, `;` in a connection string, a newline, or else a space."""
    limit = len(text) if whole else at + _WINDOW
    if opening := _OPENING.match(text, at):
        start = opening.end()
        if len(opening[2]) == 1 and _AFTER_A_STRING.match(text, start):
            return None
        inner = _inside(len(opening[1]), opening[2]).match(text, start, limit)
        return ValueSpan(start, inner.end(), True) if inner else None
    bare = _UNTIL.get(until, _BARE).match(text, at, limit)
    if not bare:
        return None
    more = _MORE_WORDS.match(text, bare.end(), limit) if until == "\n" else None
    if more and sum(word in COMMON_WORDS for word in more[0].lower().split()) * 3 <= more[0].count(" "):
        return ValueSpan(at, more.end(), False)
    return ValueSpan(at, at + len(_trimmed(bare[0])), False)


def block_at(text: str, at: int, before: str) -> list[Span]:
    """The lines of a YAML block, or a value alone on the next line. `before` is the text before its key."""
    block = _BLOCK.match(text, at)
    if not block or len(block["indent"]) <= len(before) - len(before.rstrip(" ")):
        return []
    following = re.compile(rf"{_NEWLINE}{block['indent']}")
    lines: list[Span] = []
    start: re.Match[str] | None = block
    while start and (line := _LINE.match(text, start.end())):
        if not block["scalar"] and not re.fullmatch(r"(?:- )?[^\s:(]+", line[0]):
            break
        lines.append((line.start() + 2 * line[0].startswith("- "), line.end()))
        start = following.match(text, line.end())
    return lines


def items_at(text: str, at: int) -> list[Span]:
    """The strings of a list."""
    items: list[Span] = []
    while (item := _ITEM.match(text, at)) and (items or text[at] == "["):
        if not (value := value_at(text, item.end(), "", whole=True)):
            break
        items.append((value.start, at := value.end))
    return items


def members_at(text: str, at: int) -> Iterator[tuple[str, Span]]:
    """The names and strings of an object, as far as it holds only strings."""
    if text[at : at + 1] == "{":
        while (member := _MEMBER.match(text, at)) and (value := value_at(text, member.end(), "", whole=True)):
            yield member[1], (value.start, at := value.end)


def joined_pieces_of(text: str, value: ValueSpan) -> Iterator[Span]:
    """The further pieces of a value that a shell or a program joins, as in `"ab"cd` and `"ab" + "cd"`."""
    piece: ValueSpan | None = value
    while piece and piece.is_quoted and (joint := _JOINT.match(text, piece.end)):
        if joint[0].lstrip("\\")[0] != text[piece.start - 1]:  # The piece was cut off, not closed.
            return
        if piece := value_at(text, joint.end(), "", whole=True):
            yield piece.start, piece.end


@lru_cache(64)
def _inside(escapes: int, quote: str) -> re.Pattern[str]:
    """A string ends at a quote that is escaped as often as its first, or else where the line or the text is cut off."""
    closer = _CLOSERS.get(quote, quote)
    if len(quote) > 1:
        return re.compile(rf"(?s)(?:(?!\\{{{escapes}}}{re.escape(closer)}).)++")
    if escapes:
        return re.compile(rf"(?:[^\\\n{closer}]|\\{{{escapes + 1},}}+{closer}|\\++(?!{closer}))++")
    return re.compile(rf"(?:[^\\\n{closer}]|\\.|{closer}{closer}(?=\w))++")


def _trimmed(bare: str) -> str:
    """Without the punctuation of the sentence, or the brackets of what encloses it."""
    surplus = {closer: bare.count(closer) - bare.count(opener) for opener, closer in ("()", "[]", "{}", "<>")}
    end = len(bare) - 2 * bare.endswith("**")
    while end and (bare[end - 1] in ".,;:?" or surplus.get(bare[end - 1], 0) > 0):
        surplus[bare[end - 1]] = surplus.get(bare[end - 1], 0) - 1
        end -= 1
    return bare[:end]
