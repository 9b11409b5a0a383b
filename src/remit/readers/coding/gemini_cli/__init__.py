"""Gemini CLI."""

from remit.core.files.record import Record
from remit.readers.coding_agent import CodingAgent, LogFormat


def is_session(record: Record) -> bool:
    return record.has("sessionId", "projectHash")


AGENT = CodingAgent(
    title="Gemini CLI",
    formats={"gemini-cli": LogFormat("session", is_session), "gemini-stream": LogFormat("stream")},
    homes=("$GEMINI_CLI_HOME/.gemini", "~/.gemini"),
    logs=("tmp/*/chats/**/*.json", "tmp/*/chats/**/*.jsonl"),
    own_files=r"\.gemini/state\.json\.bak",
    own_places=r"""\.gemini/
        (?: (?:acknowledgments | extensions | skills | tmp/(?:bin | background-processes))/.+ | [^/]+ )\.json""",
)
