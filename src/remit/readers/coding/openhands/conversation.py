"""An OpenHands conversation: a list of events, or a folder with a file for each."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from remit.core.files.json_stream import flatten
from remit.core.files.record import Record
from remit.core.files.text import display_name
from remit.core.run import Call, Run
from remit.readers.coding.openhands import is_event, key_of_events, sdk
from remit.readers.coding.openhands.events import Events
from remit.readers.coding.openhands.legacy import LegacyEvents
from remit.readers.coding.subagents import Subagent, add_subagents
from remit.readers.reader import DocumentReader, Reading, SeriesReader, records_in, settings_in
from remit.readers.values import as_text, dig, object_at, text_at, text_of

_EVENT_FILE = re.compile(r"(?:event-(\d{5,9})-[\w-]+|(\d{1,9}))\.json")
_MOST_LEVELS = 5


def _add_events(records: Iterable[Record], events: Events) -> None:
    legacy = LegacyEvents(events)
    for event in records:
        events.transcript.time = text_at(event.value, "timestamp") or None
        if text_at(event.value, "kind"):
            sdk.add_event(event, events)
        elif event.has("action") or event.has("observation"):
            legacy.add(event)
        else:
            raise event.error("this is no event of OpenHands, so it is not of the same format as the rest")


def _number_of(path: Path) -> int | None:
    """The event's place in its conversation, if the file is one of a folder of them."""
    name = _EVENT_FILE.fullmatch(path.name)
    return int(name[1] or name[2]) if name and (name[1] or path.absolute().parent.name == "events") else None


def _files_in(folder: Path, inside: Path) -> list[tuple[int, Path]]:
    """A link that leads out of the conversation is not followed."""
    found = ((_number_of(path), path) for path in folder.glob("*.json"))
    return sorted((n, path) for n, path in found if n is not None and path.resolve().is_relative_to(inside))


def _folder_events(folder: Path, inside: Path, reading: Reading, events: Events) -> Iterator[Record]:
    for expected, (number, path) in enumerate(files := _files_in(folder, inside)):
        records = list(records_in(path) if path == reading.path else reading.child(path))
        if not records:
            events.transcript.gap("The file of this event is empty.", Record(None, display_name(path)))
        elif number != (files[expected - 1][0] + 1 if expected else 0):
            events.transcript.gap("The file of an event before this one is missing.", records[0])
        yield from records


def _subagents(conversation: Path, inside: Path, reading: Reading, events: Events) -> Iterator[Subagent]:
    for level in range(1, _MOST_LEVELS):
        for folder in sorted(conversation.glob("subagents/*/" * level + "events")):
            records = list(_folder_events(folder, inside, reading, events))
            told = [
                text_of(dig(each.value, "llm_message", "content")) for each in records if each.get("source") == "user"
            ]
            yield Subagent(folder.parent.name, told, partial(_add_events, records, events))


def _prompts_in(call: Call) -> list[str]:
    """The older application logs a delegate's events among its own."""
    if call.tool == "task":
        return [text_at(call.arguments, "prompt")]
    return list(map(as_text, object_at(call.arguments, "tasks").values())) if call.tool == "delegate" else []


def _finish(events: Events, subagents: list[Subagent]) -> Run:
    add_subagents(events.transcript, subagents, _prompts_in, "in `subagents/`, beside the folder of events")
    events.transcript.run.workspace = events.transcript.run.workspace or events.usual_workspace
    return events.transcript.finish()


def _read_series(records: Iterator[Record], reading: Reading) -> list[Run]:
    events = Events(reading)
    if reading.path is None or _number_of(reading.path) is None:
        _add_events(records, events)
        return [_finish(events, [])]
    folder = reading.path.parent
    conversation = folder.parent if folder.name == "events" else folder / ".."
    inside = conversation.resolve()
    sdk.note_state(settings_in(state if (state := conversation / "base_state.json").is_file() else None), events)
    _add_events(_folder_events(folder, inside, reading, events), events)
    events.transcript.run.id = inside.name
    return [_finish(events, list(_subagents(conversation, inside, reading, events)))]


def _read_document(record: Record, reading: Reading) -> list[Run]:
    events = Events(reading)
    key = key_of_events(record) or "history"
    _add_events(flatten(record.items_of(key)), events)
    events.unread.search_members(record.value, record, (key, "instance", "metadata", "metrics", "test_result"))
    if record.get("next_page_id"):
        events.transcript.gap("This is one page of the events, and more follow it.", record)
    events.transcript.run.id = text_at(record.value, "instance_id")
    return [_finish(events, [])]


def _is_child(record: Record) -> bool:
    path = Path(record.file)
    number = _number_of(path)
    return number is not None and (number > 0 or "subagents" in path.parts[-4:-3])


READERS = [
    DocumentReader(lambda record: bool(key_of_events(record)), _read_document),
    SeriesReader(lambda record: is_event(record.value), _read_series, _is_child),
]
