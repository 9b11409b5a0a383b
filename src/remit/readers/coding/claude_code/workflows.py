"""What Claude Code keeps beside the logs of a workflow's agents: a journal of who was started, and a summary."""

from pathlib import Path

from remit.core.files.record import Record
from remit.readers.coding.claude_code.subagents import Delegation
from remit.readers.coding.harness import note_missing_child
from remit.readers.reader import Reading
from remit.readers.transcript import Transcript
from remit.readers.values import dig, list_at, text_at


def note_workflow(workflow: Delegation, session_folder: Path, reading: Reading, transcript: Transcript) -> None:
    """Checks the logs against both files, so that a missing log is noticed even if others are present."""
    run = workflow.workflow_run
    logs = f"{session_folder.name}/subagents/workflows/{run}"
    journal = _records(f"{logs}/journal.jsonl", reading)
    summary = next(iter(_records(f"{session_folder.name}/workflows/{run}.json", reading)), None)
    progress = list_at(summary.value, "workflowProgress") if summary else []
    agents = {text_at(entry, "agentId") for entry in [*(line.value for line in journal), *progress]} - {""}
    if missing := sorted(agent for agent in agents if not reading.beside(f"{logs}/agent-{agent}.jsonl")):
        note_missing_child(workflow.call, transcript, f"in `{logs}/agent-{missing[0]}.jsonl`")
    # A workflow that is resumed shares the logs of its first call, and one may start no agent.
    workflow.has_log = workflow.has_log or bool(agents) or bool(summary and dig(summary.value, "agentCount") == 0)


def _records(name: str, reading: Reading) -> list[Record]:
    return list(reading.child(path)) if (path := reading.beside(name)) else []
