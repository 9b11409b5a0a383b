"""Claude Code."""

from remit.readers.coding_agent import CodingAgent, LogFormat

AGENT = CodingAgent(
    title="Claude Code",
    formats={"claude-code": LogFormat("session"), "claude-stream": LogFormat("stream")},
    homes=("$CLAUDE_CONFIG_DIR", "~/.claude"),
    logs=("projects/*/**/*.jsonl",),
    own_files=r"""subagents/(?: workflows/[^/]+/journal\.jsonl | model-calls/[^/]+\.record )
        | \.claude[^/]*/(?: history\.jsonl | backups/\.claude\.json\.backup\.\d+ )""",
    own_places=r"""(?:
        \.claude[^/]*/(?: backups | cache | chrome | daemon | ide | jobs | local | plugins | sessions | skills | statsig
                        | tasks | teams | telemetry | themes | todos | usage-data )/.+
        | \.claude[^/]*/[^/]+
        | workflows/wf_[\w-]+
        | projects/[^/]+/(?: bridge-pointer | [0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/(?:remote-agents/)?[^/]+ )
        )\.json""",
)
