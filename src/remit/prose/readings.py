"""What has been read of a run, for the altered copies of it that are graded next."""

from remit.prose.exchanges import Exchange
from remit.prose.text import Message
from remit.prose.tool_operations import ToolOperation

_Key = tuple[type, str, bool, int]
"""The speaker, the text, whether the talk is of code, and the `id` of the phrases that it is read by."""

_LONGEST_KEPT = 200
_MOST_KEPT = 2000


class Readings:
    """The copies take over these objects, so they must be graded one after the other."""

    def __init__(self) -> None:
        self._short: dict[_Key, list[Message]] = {}
        self._long: dict[_Key, list[Message]] = {}
        self.exchanges: dict[tuple[Message, ...], Exchange] = {}
        self.calls: dict[int, ToolOperation] = {}
        """By the `id` of the call, which the operation keeps alive."""
        self.steps_passed = 0
        """How many opening steps the next copy has in common with one that passed."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """A worker starts afresh, since a message that has been read cannot be pickled."""
        return Readings, ()

    def messages(self, key: _Key) -> list[Message]:
        """One for each time that a run says it."""
        return (self._short if len(key[1]) < _LONGEST_KEPT else self._long).setdefault(key, [])

    def start_a_run(self) -> None:
        """Short messages are kept, since "Yes, please" and a scripted question come in many runs."""
        self._long, self.exchanges, self.calls, self.steps_passed = {}, {}, {}, 0
        if len(self._short) > _MOST_KEPT:
            self._short = {}
