"""Codex."""

from remit.readers.coding_agent import CodingAgent, LogFormat

AGENT = CodingAgent(
    title="Codex",
    formats={"codex": LogFormat("rollout"), "codex-exec": LogFormat("exec")},
    homes=("$CODEX_HOME", "~/.codex"),
    logs=("sessions/**/rollout-*.jsonl*", "archived_sessions/**/rollout-*.jsonl*"),
    own_files=r"\.codex[^/]*/(?: (?:history | session_index)\.jsonl | \w+_\d+\.sqlite )",
    own_places=r"\.codex[^/]*/(?: (?:cache | memories | pets | plugins | skills | vendor_imports)/.+ | [^/]+ )\.json",
)
