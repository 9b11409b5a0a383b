"""SWE-agent. It writes into the folder in which it is run, so it has no home."""

from remit.core.files.record import Record
from remit.readers.coding_agent import CodingAgent, LogFormat
from remit.readers.values import object_at


def is_trajectory(record: Record) -> bool:
    if record.has("attempts"):
        return {"trajectory", "history"} <= object_at(record.value, "attempts", 0).keys()
    if not (record.has("trajectory") or record.has("history")) or record.has("messages"):
        return False
    step, message = (object_at(record.value, key, 0).keys() for key in ("trajectory", "history"))
    return {"action", "observation"} <= step or {"role", "agent"} <= message


AGENT = CodingAgent(
    title="SWE-agent",
    formats={"swe-agent": LogFormat("trajectory", is_trajectory)},
    own_places=r"(?: preds\.json | all_preds\.jsonl )",
)
