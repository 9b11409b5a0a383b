"""Messages that were typed while Claude Code was working, and waited in its queue.

A message that opens the next turn is dequeued, and has a `user` line. One delivered within the turn is removed, and
only newer versions repeat it as an attachment. Queue lines are written at once and conversation lines later, so the
timestamps give the order.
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
    """Delivers each message once."""

    def __init__(self) -> None:
        self._waiting: deque[str] = deque()
        self._dequeued = 0
        """How many waiting messages were dequeued. Only the next `user` lines show which."""
        self._removed: deque[QueuedMessage] = deque()
        self._attached: set[str] = set()
        self._given: set[str] = set()
        """The messages that `due` has yielded, whose attachment may still follow."""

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
        """The messages delivered to the agent by this time, or all of them without a time."""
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
