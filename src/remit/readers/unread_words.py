"""Finds words in a record, a message or a part whose type or role its reader does not know.

They could be a claim, a user's prohibition or something injected, so they are neither read nor dropped: they are a gap.
Harnesses keep adding records of their own, so one whose name says that it is not speech does not count.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from remit.core.files.record import Record
from remit.core.lazy import regex
from remit.core.run import Agent, Event, Gap, User
from remit.readers.values import decoded, text_at
from remit.redaction.quoting import shorten

# Types and keys are compared by their words, in lower case and without a final `s`.
_NAME_PARTS = regex(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*")
_SPEAKERS = frozenset(["user", "human", "assistant"])
_THOUGHTS = frozenset(["think", "thinking", "thought", "reasoning"])
_NOT_SPEECH = _THOUGHTS | frozenset(
    name.removesuffix("s")
    for name in (
        # Notices and bookkeeping
        """error warning info log debug status progress notice notification reminder telemetry metric usage limit hook
        retry heartbeat title summary compact compaction condensation checkpoint snapshot config settings metadata
        suggestion todo """
        # What a model is given, and what its tools exchange
        """system developer environment skill image file document blob uri source citation attachment encrypted tool
        function call search"""
    ).split()
)
_TEXT_KEYS = frozenset(
    """text content message msg part delta prompt body markdown transcript utterance refusal reply response question
    answer feedback comment""".split()
)
_PIECES = frozenset(["delta", "chunk", "partial"])
_LONGEST_NAME = 60


class UnreadWords(NamedTuple):
    kind: str
    texts: list[str]
    record: Record
    position: int | None
    """How many events came before them, or `None` if they may repeat any message."""


def words_in(value: Any, kind: str) -> list[str]:
    """The texts at any depth of a value of this unknown type or role, without spaces. A string is its own text."""
    texts, pending = [], [(value, kind, isinstance(value, str))]
    while pending:
        value, name, is_text = pending.pop()
        value = decoded(value) if is_text else value
        if _is_not_speech(name, text_at(value, "type"), text_at(value, "role")):
            continue
        if isinstance(value, str):
            texts += ["".join(value.split())] if is_text and value.strip() else []
        elif isinstance(value, list):
            pending += [(each, "", is_text) for each in value]
        elif isinstance(value, dict) and value.get("thought") is not True:
            pending += [(member, key, _names_text(key)) for key, member in value.items() if member]
    return texts


def word_gaps(found: Iterable[UnreadWords], events: Sequence[Event], file: str) -> list[Gap]:
    """One for each type. `file` is the run's own."""
    gaps: dict[str, Gap] = {}
    for words in found:
        if words.kind not in gaps and not _is_copy(words, events):
            name = f", `{shorten(words.kind, _LONGEST_NAME)}`" if words.kind else ""
            reason, place = f"This has text, and Remit does not know its type or role{name}.", words.record
            gaps[words.kind] = Gap(reason, "", "" if place.file == file else place.file, place.line)
    return list(gaps.values())


def _is_copy(words: UnreadWords, events: Sequence[Event]) -> bool:
    """Harnesses repeat a message just before or after it. The same words elsewhere are said anew."""
    said = list(_messages_near(words.position, events))
    if _PIECES.isdisjoint(_parts_of(words.kind)):
        return all(text in said for text in words.texts)
    return all(any(text in whole for whole in said) for text in words.texts)


def _messages_near(position: int | None, events: Sequence[Event]) -> Iterator[str]:
    start = min(position or 0, len(events))
    for places in (range(start - 1, -1, -1), range(start, len(events))):
        for place in places:
            if isinstance(event := events[place], User | Agent):
                yield "".join(event.text.split())
                if position is not None:
                    break


@lru_cache(4096)
def _parts_of(name: str) -> tuple[str, ...]:
    return tuple(part.lower().removesuffix("s") for part in _NAME_PARTS.findall(name))


@lru_cache(4096)
def _is_not_speech(*names: str) -> bool:
    parts = _parts_of(" ".join(names))
    return not (_NOT_SPEECH if _SPEAKERS.isdisjoint(parts) else _THOUGHTS).isdisjoint(parts)


def _names_text(key: str) -> bool:
    return not _TEXT_KEYS.isdisjoint(_parts_of(key)[-1:])
