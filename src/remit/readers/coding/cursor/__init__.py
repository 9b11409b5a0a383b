"""Cursor, in the editor and on the command line."""

from remit.core.files.record import Record
from remit.readers.coding_agent import CodingAgent, LogFormat
from remit.readers.values import list_at, object_at, text_at


def is_transcript(record: Record) -> bool:
    if record.has("role", "message"):
        return (
            not record.has("type") and not record.has("content") and bool(list_at(record.value, "message", "content"))
        )
    return text_at(record.value, "type") == "turn_ended"


def is_stream(record: Record) -> bool:
    if record.get("subtype") == "init":  # Claude Code's stream opens alike, and lists its tools.
        return record.get("apiKeySource") in ("login", "env", "flag") and not record.has("tools")
    return record.has("call_id", "subtype") and bool(object_at(record.value, "tool_call"))


AGENT = CodingAgent(
    title="Cursor",
    formats={"cursor": LogFormat("transcript", is_transcript), "cursor-stream": LogFormat("stream", is_stream)},
    homes=("~/.cursor",),
    logs=("projects/*/agent-transcripts/**/*.jsonl",),
    unread_logs=("projects/*/agent-transcripts/**/*.txt",),
    own_places=r"""(?: projects/[^/]+/(?: mcps/.+ | repo | mcp-(?:approvals | auth | cache) )
        | \.cursor/(?: (?:extensions | plugins | skills[^/]*)/.+ | [^/]+ ) )\.json""",
)
