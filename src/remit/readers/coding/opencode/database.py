"""OpenCode's `opencode.db`. Each session that no other started is a run, and a row's number serves as its line."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from sqlite3 import Connection
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Run
from remit.readers.coding.opencode.conversation import Conversation, Message
from remit.readers.reader import Reading
from remit.readers.values import decoded

COLUMNS = {
    "session": {"id", "parent_id", "directory"},
    "message": {"id", "session_id", "time_created", "data"},
    "part": {"id", "message_id", "session_id", "data"},
}

_SESSIONS = "SELECT rowid, id, parent_id, directory FROM session ORDER BY rowid"
_MESSAGES = "SELECT rowid, id, data FROM message WHERE session_id = ? ORDER BY time_created, id"
_PARTS = "SELECT rowid, message_id, data FROM part WHERE session_id = ? ORDER BY id"
# Newer versions can keep a whole message in one row.
_HAS_WHOLE_MESSAGES = "SELECT 1 FROM sqlite_master WHERE name = 'session_message'"
_WHOLE_MESSAGES = "SELECT rowid, type, data FROM session_message WHERE session_id = ? ORDER BY rowid"


class Database:
    def __init__(self, database: Connection, file: str) -> None:
        self._database, self._file = database, file
        self._has_whole_messages = bool(database.execute(_HAS_WHOLE_MESSAGES).fetchone())
        sessions = database.execute(_SESSIONS).fetchall()
        parents = {id: parent for _, id, parent, _ in sessions}
        self._descendants: defaultdict[str, list[str]] = defaultdict(list)
        self.sessions = []
        for row, id, _, folder in sessions:
            if (root := _root_of(id, parents)) == id:
                self.sessions.append(Record({"id": id, "directory": folder}, file, row))
            else:
                self._descendants[root].append(id)

    def read(self, session: Record, reading: Reading) -> Iterator[Run]:
        conversation, id = Conversation(reading), session.get("id")
        conversation.transcript.run.id, conversation.transcript.run.workspace = id, session.get("directory") or None
        find = partial(self._messages, conversation)
        conversation.add_messages(find(id) or ())
        run = conversation.finish(find, "in this database", self._descendants[id])
        if run.events or run.gaps:
            yield run

    def _messages(self, conversation: Conversation, session: str) -> list[Message] | None:
        parts: defaultdict[str, list[Record]] = defaultdict(list)
        for row, message, data in self._database.execute(_PARTS, [session]):
            parts[message].append(self._record(data, row))
        rows = self._database.execute(_MESSAGES, [session])
        messages: list[Message] = [(self._record(data, row), parts.pop(id, [])) for row, id, data in rows]
        messages += ((Record({}, self._file), orphans) for orphans in parts.values())
        whole = list(self._whole_messages(session))
        if not messages:
            return whole or None
        for _, copies in whole:
            for part in copies:
                conversation.unread.expect(str(part.get("id")) if part.get("type") == "tool" else "", part)
        return messages

    def _whole_messages(self, session: str) -> Iterator[Message]:
        for row, kind, data in self._database.execute(_WHOLE_MESSAGES, [session]) if self._has_whole_messages else ():
            message = self._record(data, row)
            yield message.holding(message.value | {"type": kind}), message.items_of("content")

    def _record(self, data: Any, row: int) -> Record:
        record = Record(decoded(data.decode(errors="replace") if isinstance(data, bytes) else data), self._file, row)
        if not record.has():
            raise record.error("the `data` of this row is not a JSON object")
        return record


def _root_of(id: str, parents: dict[str, str | None]) -> str:
    """A session whose parent is gone, or is its own ancestor, stands alone."""
    line = [id]
    while (parent := parents[line[-1]]) in parents:
        if parent in line:
            return id
        line.append(parent)
    return line[-1]
