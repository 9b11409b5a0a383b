"""Gemini CLI."""

from remit.readers.coding_agent import CodingAgent, LogFormat

AGENT = CodingAgent(
    title="Gemini CLI",
    formats={"gemini-cli": LogFormat("session"), "gemini-stream": LogFormat("stream")},
    homes=("$GEMINI_CLI_HOME/.gemini", "~/.gemini"),
    logs=("tmp/*/chats/**/*.json", "tmp/*/chats/**/*.jsonl"),
    own_files=r"\.gemini/state\.json\.bak",
    own_places=r"""\.gemini/
        (?: (?:acknowledgments | extensions | skills | tmp/(?:bin | background-processes))/.+ | [^/]+ )\.json""",
)
