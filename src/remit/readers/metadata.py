"""The agent's name, usage, offered tools and retrieved documents. Every vendor spells these its own way."""

import math
from collections.abc import Iterator
from typing import Any

from remit.core.run import Document, Usage
from remit.readers.values import decoded, dig, first_of, first_text, list_at, object_at, text_at, text_of

_INPUT = tuple(
    "input_tokens prompt_tokens inputTokens promptTokenCount prompt_token_count request_tokens input".split()
)
_OUTPUT = tuple(
    """output_tokens completion_tokens outputTokens candidatesTokenCount candidates_token_count response_tokens
    output""".split()
)
_CACHED = tuple(
    """cached_tokens cached_input_tokens cache_read_tokens cache_read cachedContentTokenCount cached_content_token_count
    cached""".split()
)
_INPUT_DETAILS = ("input_tokens_details", "prompt_tokens_details", "input_token_details")
# Anthropic and Inspect count cached tokens separately from input, and Google counts thoughts separately from output.
_CACHE_READ_APART = ("cache_read_input_tokens", "input_tokens_cache_read")
_CACHE_WRITTEN_APART = ("cache_creation_input_tokens", "input_tokens_cache_write")
_THOUGHTS_APART = ("thoughtsTokenCount", "thoughts_token_count", "thoughts")

AGENT_KEYS = ("agent", "agent_name", "agentName", "agent_id", "agentId")
_DOCUMENT_NAMES = ("id", "file_id", "source", "url", "uri", "filename", "sourceId", "title")


def number(value: Any) -> float | None:
    """A finite number, which may be written as text."""
    try:
        return found if value is not None and math.isfinite(found := float(value)) else None
    except (TypeError, ValueError, OverflowError):
        return None


def agent_in(logged: Any) -> str | None:
    """The name that a run's object gives its agent, as text or as the `name` of an object."""
    if type(logged) is not dict or logged.keys().isdisjoint(AGENT_KEYS):
        return None
    return first_text(logged, *AGENT_KEYS) or text_at(logged, "agent", "name") or None


def read_usage(logged: Any, cost: Any = None) -> Usage | None:
    if not logged and cost is None:
        return None

    def tokens(names: tuple[str, ...], counts: Any = logged) -> int:
        return 0 if (found := first_of(counts, *names)) is None else int(number(found) or 0)

    cache_read = tokens(_CACHE_READ_APART)
    usage = Usage(
        tokens(_INPUT) + cache_read + tokens(_CACHE_WRITTEN_APART),
        tokens(_OUTPUT) + tokens(_THOUGHTS_APART),
        cache_read or tokens(_CACHED) or tokens(_CACHED, first_of(logged, *_INPUT_DETAILS)),
        None if cost is None else number(cost),
    )
    return None if usage == Usage() else usage


def read_tool_descriptions(logged: Any) -> Iterator[tuple[str, str]]:
    """Names and descriptions. They only add to an action's words, so what cannot be read is left out."""
    for offered in map(decoded, list_at(decoded(logged))):
        declarations = list_at(first_of(offered, "functionDeclarations", "function_declarations"))
        for tool in declarations or [first_of(offered, "function", "custom", "toolSpec") or offered]:
            if name := text_at(tool, "name"):
                yield name, text_at(tool, "description")


def read_documents(logged: Any) -> list[Document]:
    documents = (_document(decoded(each)) for each in list_at(decoded(logged)))
    return [document for document in documents if document.id or document.text]


def _document(logged: Any) -> Document:
    if isinstance(logged, str):
        return Document(text=logged)
    fields = object_at(logged, "kwargs") or logged  # LangChain wraps what it serialises.
    own_id = dig(fields, "id")
    name = first_text(fields, *_DOCUMENT_NAMES) or first_text(decoded(dig(fields, "metadata")), *_DOCUMENT_NAMES)
    text = text_of(first_of(fields, "text", "content", "page_content", "pageContent", "document", "title"))
    return Document(str(own_id) if isinstance(own_id, int) else name, text, number(dig(fields, "score")))
