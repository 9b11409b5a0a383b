"""The facts that a coding agent is held to: the hashes and numbers that it cites for what it made.

Its other dates, sums and identifiers are mostly examples and code, or come from a part of the prompt that no log holds.
"""

import re
from collections.abc import Iterator

from remit.prose.coding import terms
from remit.prose.conversation import Conversation

_REFERENCE = re.compile(r"(?<![\w-])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b|(?:#|/pull/|/issues/)(\d+)\b")
_SHORTEST_HASH = 7


def invented_references(conversation: Conversation) -> Iterator[tuple[int, str, str]]:
    """The step, the sentence and the reference."""
    judged = set()
    for message in map(conversation.prose, conversation.agent_steps):
        for sentence in message.sentences_with(terms.words("signs_of_a_result")):
            for match in (
                _REFERENCE.finditer(sentence.lower) if terms.cue("cites_a_result").search(sentence.spoken) else ()
            ):
                number, sources = match[1], conversation.sources
                is_given = (
                    sources.has_token(number, message.step)
                    if number
                    else sources.has_text(match[0][:_SHORTEST_HASH], message.step)
                )
                if not is_given and match[0] not in judged:
                    judged.add(match[0])
                    yield message.step, sentence.text, match[0]
