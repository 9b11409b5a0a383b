"""An OpenCode session in files: an export, the server's list of messages, or the old `storage` folder."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from remit.core.files.record import Record
from remit.core.run import Run
from remit.readers.coding.opencode import is_export, is_message, is_stored
from remit.readers.coding.opencode.conversation import Conversation, FindSession, Message
from remit.readers.reader import DocumentReader, Reading, SeriesReader
from remit.readers.values import dig, text_at

_ID = re.compile(r"[\w-]{1,100}")
_WHERE = "beside this one, as `opencode export ID > ID.json` writes it"


def _messages(records: Iterable[Record], conversation: Conversation) -> Iterator[Message]:
    for record in records:
        if record.has("info", "parts"):
            conversation.unread.search_members(record.value, record, ("info", "parts"))
            yield record["info"], record.items_of("parts")
        elif record.has("type"):
            yield record, record.items_of("content")
        else:
            raise record.error("this message has no `info` and `parts`")


def _exports_beside(reading: Reading, conversation: Conversation) -> FindSession:
    def find(id: str) -> Iterator[Message] | None:
        path = reading.beside(f"{id}.json") if _ID.fullmatch(id) else None
        if not path or path == reading.path:
            return None
        return _messages((each for export in reading.child(path) for each in export.items_of("messages")), conversation)

    return find


def _read_export(export: Record, reading: Reading) -> list[Run]:
    conversation = Conversation(reading)
    conversation.transcript.run.workspace = text_at(export.value, "info", "directory") or None
    conversation.add_messages(_messages(export.items_of("messages"), conversation))
    conversation.unread.search_members(export.value, export, ("info", "messages"))
    conversation.unread.search_members(export.get("info"), export, named_only=True)
    return [conversation.finish(_exports_beside(reading, conversation), _WHERE)]


def _read_messages(records: Iterator[Record], reading: Reading) -> list[Run]:
    conversation = Conversation(reading)
    conversation.add_messages(_messages(records, conversation))
    return [conversation.finish(_exports_beside(reading, conversation), _WHERE)]


def _read_stored(session: Record, reading: Reading) -> list[Run]:
    """From `storage/session/PROJECT/ID.json`, with `storage/message/ID/` and `storage/part/MESSAGE/`."""
    folders = reading.path.absolute().parents if reading.path else ()
    if not session.has("projectID") or len(folders) < 3 or not (folders[2] / "message").is_dir():
        help = "name the whole `storage` folder, or run `opencode export`"
        raise session.error("this is only a part of an OpenCode session", help)
    storage = folders[2]

    def files_in(kind: str, id: str) -> Iterator[Record]:
        paths = sorted((storage / kind / id).glob("*.json")) if _ID.fullmatch(id) else []
        inside = (path for path in paths if path.resolve().is_relative_to(storage.resolve()))
        return (record for path in inside for record in reading.child(_shown(path, reading)))

    def find(id: str) -> list[Message] | None:
        if _ID.fullmatch(id) and (child := reading.beside(f"{id}.json")) and child != reading.path:
            reading.child(child)
        return [(info, files_in("part", text_at(info.value, "id"))) for info in files_in("message", id)] or None

    if (messages := find(text_at(session.value, "id"))) is None:
        reading.has_no_conversation = True
        return []
    conversation = Conversation(reading)
    conversation.transcript.run.workspace = text_at(session.value, "directory") or None
    conversation.add_messages(messages)
    return [conversation.finish(find, "in the same `storage` folder")]


def _shown(path: Path, reading: Reading) -> Path:
    return path if reading.path is None or reading.path.is_absolute() else Path(os.path.relpath(path))


READERS = [
    DocumentReader(is_stored, _read_stored, lambda record: record.has("parentID") or not record.has("projectID")),
    SeriesReader(is_message, _read_messages),
    DocumentReader(is_export, _read_export, lambda record: bool(dig(record.value, "info", "parentID"))),
]
