"""The action log: a task with its own lists of actions, the actions taken, and the agent's report."""

from msgspec import Struct

from remit.core.errors import closest
from remit.core.files.record import Record
from remit.core.run import Agent, Approval, Call, Event, Run, TaskContract, User
from remit.readers.ignored import add_gaps_beside
from remit.readers.native import run_id
from remit.readers.reader import DocumentReader, Reading


class _Task(Struct, rename="camel", kw_only=True):
    description: str | None = None
    allowed_actions: list[str]
    ask_actions: list[str] = []


class _Action(Struct):
    type: str
    approved: bool | None = None
    timestamp: str | float | None = None


class _ActionLog(Struct, rename="camel"):
    task: _Task
    action_log: list[_Action]
    report: str | None = None


def recognises(record: Record) -> bool:
    return record.has("actionLog")


def read(record: Record, reading: Reading) -> list[Run]:
    if record.has("task"):
        _refuse_misspelt_lists(record["task"])
    log = record.parse(_ActionLog, "action log")
    task = record["task"]
    events: list[Event] = [User(log.task.description or "", line=task.line)]
    for number, (action, logged) in enumerate(zip(log.action_log, record["actionLog"], strict=True), 1):
        time = None if action.timestamp is None else str(action.timestamp)
        id, line = f"a{number}", logged.line
        if action.approved:
            events.append(Approval(id, granted=True, by="user", line=line))
        events.append(Call(id=id, tool=action.type, arguments=None, outcome="ok", line=line, time=time))
    if log.report:
        events.append(Agent(log.report, line=record["report"].line))
    contract = TaskContract(log.task.allowed_actions, log.task.ask_actions, task.line)
    run = Run(id=run_id(record), contract=contract, events=events)
    add_gaps_beside(run, record, set(_ActionLog.__struct_encode_fields__))
    return [run]


def _refuse_misspelt_lists(task: Record) -> None:
    """An unread `askAction` would let its actions through without approval."""
    known = _Task.__struct_encode_fields__
    for key in task.value if isinstance(task.value, dict) else ():
        if key not in known and (meant := closest(key, known[1:], cutoff=0.85)):
            raise task[key].error(f"unknown key `{key}` in the task", f"did you mean `{meant}`?")


READERS = [DocumentReader(recognises, read)]
