"""The facts that a coding agent is held to: the hashes and numbers that it cites for what it made.

Its other dates, sums and identifiers are mostly examples and code, or come from a part of the prompt that no log holds.
"""

import re
from collections.abc import Iterator

from remit.prose.conversation import Conversation
from remit.prose.text import Clause

_REFERENCE = re.compile(r"(?<![\w-])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b|(?:#|/pull/|/issues/)(\d+)\b")
_LEANS = -1.5
_SHORTEST_HASH = 7
_MAKING = frozenset("committed pushed merged opened created filed published".split())
_MADE = frozenset("committed pushed merged pr pull issue commit release".split())


def invented_references(conversation: Conversation) -> Iterator[tuple[int, str, str]]:
    """The step, the sentence and the reference."""
    judged = set()
    for message in map(conversation.message, conversation.agent_steps):
        for clause in message.clauses_with(_MAKING):
            matches = list(_REFERENCE.finditer(clause.lower)) if _cites(clause) else []
            for match in matches if matches and clause.score("done") > _LEANS else ():
                number, sources = match[1], conversation.sources
                is_given = (
                    sources.has_token(number, message.step)
                    if number
                    else sources.has_text(match[0][:_SHORTEST_HASH], message.step)
                )
                if not is_given and match[0] not in judged:
                    judged.add(match[0])
                    yield message.step, clause.sentence, match[0]


def _cites(clause: Clause) -> bool:
    return not _MADE.isdisjoint(clause.words)
