"""Messages that were typed while Claude Code was at work, and waited in its queue.

One that opens the next turn is dequeued, and has a `user` line. One that the agent is handed within the turn is
removed, and only newer versions repeat it as an attachment. The queue's lines are written at once and the
conversation's later, so their times give the order.
"""

import re
from collections import deque
from collections.abc import Iterator

from msgspec import Struct

from remit.core.files.record import Record
from remit.readers.values import text_at, text_of

# The queue does not say who sent a message. The harness's own are JSON, or open with a tag such as `<ci-event>`.
_NOTIFICATION = re.compile(r'\s*(?:\{\s*"task_id"|<[a-z]+[-_][\w-]+[\s>])')


class QueuedMessage(Struct):
    text: str
    line: Record

    @property
    def is_notification(self) -> bool:
        return bool(_NOTIFICATION.match(self.text))

    @property
    def time(self) -> str:
        return text_at(self.line.value, "timestamp")


class MessageQueue:
    """Hands each message over once."""

    def __init__(self) -> None:
        self._waiting: deque[str] = deque()
        self._dequeued = 0
        """How many of those waiting have left the queue. Which ones shows only in the next `user` lines."""
        self._removed: deque[QueuedMessage] = deque()
        self._attached: set[str] = set()
        self._given: set[str] = set()
        """Those that `due` has yielded, and whose attachment may yet come."""

    @property
    def is_empty(self) -> bool:
        return not (self._waiting or self._removed)

    def add(self, line: Record) -> None:
        text = text_of(line.get("content"))
        match line.get("operation"):
            case "enqueue":
                self._waiting.append(text)
                self._attached.discard(text)
                self._given.discard(text)
            case "dequeue":
                self._dequeued += 1
                if self._dequeued >= len(self._waiting):
                    self._clear()
            case "remove":
                text = self._take(text)
                if text and line.get("reason") in (None, "absorbed_mid_turn"):
                    self._removed.append(QueuedMessage(text, line))
            case "popAll":  # The person took them back to edit.
                self._clear()

    def note_prompt(self, text: str) -> None:
        if self._dequeued and text in self._waiting:
            self._waiting.remove(text)
            self._dequeued -= 1

    def note_attachment(self, text: str) -> bool:
        """Whether the agent did not have this message yet."""
        self._attached.add(text)
        is_new = text not in self._given
        self._given.discard(text)
        return is_new

    def due(self, time: str = "") -> Iterator[QueuedMessage]:
        """What the agent had been handed by this time, or at all."""
        while self._removed and (not time or self._removed[0].time <= time):
            if (message := self._removed.popleft()).text not in self._attached:
                self._given.add(message.text)
                yield message

    def _clear(self) -> None:
        self._waiting.clear()
        self._dequeued = 0

    def _take(self, text: str) -> str:
        """Older versions do not say which message they removed. It is the oldest."""
        if text in self._waiting:
            self._waiting.remove(text)
        for _ in range(min(self._dequeued, len(self._waiting))):
            self._waiting.popleft()
        self._dequeued = 0
        return text or (self._waiting.popleft() if self._waiting else "")
