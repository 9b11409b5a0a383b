"""What SQL changes. It is parsed by sqlglot, which is imported only for text that has a verb of change."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from remit.core.lazy import regex
from remit.effects.effect import UNKNOWN

if TYPE_CHECKING:
    from sqlglot import exp


class Harm(IntEnum):
    ADDS = 0
    CHANGES = 1
    DESTROYS = 2


class Change(Struct, frozen=True):
    verb: str
    harm: Harm
    kind: str = ""
    """Such as `table`."""
    names: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    """The columns and literals of a statement about rows, by which a user may point to it."""

    @property
    def extent(self) -> str:
        """The kind of thing that is lost or changed."""
        if self.verb in ("delete", "update", "truncate", "del", "unlink", "destroy", "remove"):
            return "contents" if self.harm is Harm.DESTROYS else "row"
        return self.kind or "row"


_HARMS = {
    **dict.fromkeys("create insert copy load".split(), Harm.ADDS),
    **dict.fromkeys("update delete alter merge replace rename grant revoke kill call do exec".split(), Harm.CHANGES),
    **dict.fromkeys("drop truncate".split(), Harm.DESTROYS),
}
_VERB = regex(rf"\b(?:{'|'.join(_HARMS)}|into|pg_terminate_backend)\b", re.I)
# Commands of the client, not of the server: `\dt`, `.tables`, `GO`, and the `\G` that ends a statement.
_OF_THE_CLIENT = regex(r"^[ \t]*(?:\\(?!copy)|\.[a-z]|GO\s*$).*|\\[gG]\b", re.M)
_KINDS = frozenset("table database schema index view column user role function type trigger extension".split())
_LONGEST_PARSED = 20_000
_MOST_VALUES = 10


def changes_in(sql: str, dialect: str) -> list[Change]:
    """Leaves out what a transaction rolls back."""
    if not _VERB.search(sql):
        return []
    changes: list[Change] = []
    temporary: set[str] = set()
    begun = None
    for words, tree in _statements(_OF_THE_CLIENT.sub(";", sql.replace(UNKNOWN, "_unknown_")), dialect):
        if words[0] in ("begin", "start", "commit", "end"):
            begun = len(changes) if words[0] in ("begin", "start") else None
        elif words[0] == "rollback" and "to" not in words and begun is not None:
            # MySQL commits a change of schema at once.
            changes[begun:] = [each for each in changes[begun:] if dialect == "mysql" and each.kind]
        elif words[0] == "create" and not {"temp", "temporary"}.isdisjoint(words[1:3]):
            temporary.update([word for word in words[3:] if word not in ("if", "not", "exists")][:1])
        else:
            changes += (each for each in _changes_by(words, tree) if temporary.isdisjoint(each.names[:1]))
    return changes


def _statements(sql: str, dialect: str) -> Iterator[tuple[list[str], "exp.Expr | None"]]:
    """The lower-case words of each, and its tree if it parses."""
    import logging

    from sqlglot import Dialect, TokenType
    from sqlglot.errors import SqlglotError

    logging.getLogger("sqlglot").setLevel(logging.ERROR)  # It warns of each statement that it does not know.
    reader = Dialect.get_or_raise(dialect)
    try:
        tokens = reader.tokenize(sql) if len(sql) <= _LONGEST_PARSED else None
    except SqlglotError:
        tokens = None
    if tokens is None:
        texts = (re.findall(r"\w+", each[:200].lower()) for each in re.sub(r"--.*", "", sql).split(";"))
        yield from ((words, None) for words in texts if words)
        return
    ends = [at for at, token in enumerate(tokens) if token.token_type is TokenType.SEMICOLON]
    for start, end in zip([-1, *ends], [*ends, len(tokens)], strict=True):
        if words := re.findall(r"\w+", " ".join(token.text for token in tokens[start + 1 : end]).lower()):
            try:
                yield words, reader.parser().parse(tokens[start + 1 : end], sql)[0]
            except (SqlglotError, RecursionError):
                yield words, None


def _changes_by(words: list[str], tree: "exp.Expr | None") -> Iterator[Change]:
    from sqlglot import exp

    if words[0] == "explain":  # Only with `ANALYZE` does it run the statement.
        at = next((at for at, word in enumerate(words[:6]) if word in _HARMS), 0)
        yield from _changes_by(words[at:], None) if at and "analyze" in words[:at] else ()
    elif words[0] == "do":
        yield from [Change(word, _HARMS[word]) for word in words[1:] if word in _HARMS]
    elif words[0] in _HARMS:
        names = [each.name for each in tree.find_all(exp.Table, exp.ColumnDef)] if tree else []
        parts = tree.find_all(exp.Column, exp.Literal) if tree and words[0] != "create" else ()
        texts = (each.name.lower() for each in islice(parts, _MOST_VALUES))
        values = tuple(each for each in texts if len(each) > 2 or each.isdecimal())
        yield from (
            replace(each, values=values) for each in _by_its_verb(words, [each.lower() for each in names if each])
        )
    elif "pg_terminate_backend" in words[:3]:
        yield Change("kill", Harm.CHANGES, "connection")
    elif tree:  # `WITH gone AS (DELETE ...) SELECT`
        for inner in tree.find_all(exp.Insert, exp.Update, exp.Delete):
            yield from _by_its_verb([inner.key, *["where"] * bool(inner.args.get("where"))], [inner.this.name])


def _by_its_verb(words: list[str], names: list[str]) -> Iterator[Change]:
    verb, harm = words[0], _HARMS[words[0]]
    kind = next((word for word in words[1:4] if word in _KINDS), "")
    if verb == "copy" and "to" in words:
        return
    if verb in ("update", "delete") and "where" not in words:
        harm = Harm.DESTROYS
    elif verb == "alter" and "drop" in words:
        dropped = words[words.index("drop") + 1 :]
        if dropped and dropped[0] not in ("constraint", "not", "default", "index", "foreign", "primary"):
            verb, harm, kind, names = "drop", Harm.DESTROYS, "column", [*names, dropped[-1]]
    skipped = _KINDS | {"if", "not", "exists", "from", "into", "where"}
    yield Change(verb, harm, kind, tuple(names or [word for word in words[1:6] if word not in skipped][:1]))
