"""Finds the run that a stored score or label refers to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from remit.audit.times import end_of
from remit.core.run import Run
from remit.readers import Logs, read_runs
from remit.readers.values import seconds_of
from remit.review.items import ReviewItem, RunReference, named_hash

_SESSION_ID = re.compile("[0-9a-f]{8}")
_PLAIN_FORMATS = ("openai-chat", "anthropic", "google-adk")
"""What version 0.1 took the logs of Cline, Cursor, mini-swe-agent and OpenCode for."""


class ItemIndex:
    """Goes by a line's hash, and knows two things about the lines of version 0.1.

    That version hashed a run without a case together with its id, so such a hash is tried with the id on its line. It
    also read less of a coding session, which is therefore known by its id, or by its hash as a plain list of messages.
    """

    def __init__(self, items: Iterable[ReviewItem], by_case: bool) -> None:
        self._by_hash = {item.hash: item for item in items}
        self._by_id: defaultdict[str, list[ReviewItem]] = defaultdict(list)
        self._by_position: defaultdict[str, list[ReviewItem]] = defaultdict(list)
        self._plain_runs: dict[str, list[Run]] = {}
        for item in () if by_case else self._by_hash.values():
            is_named_after_file = _stem_of(item.run.id) in item.run.file
            for id in item.ids:
                self._by_id[id].append(item)
                if is_named_after_file:
                    self._by_position[_split(id)[1]].append(item)

    def find(self, reference: RunReference, at: str = "") -> ReviewItem | None:
        """`at` is when the line was written."""
        if reference.hash in self._by_hash or not reference.covers_id:
            return self._by_hash.get(reference.hash)
        if found := next(self._matches(reference, at), None):
            self._by_hash[reference.hash] = found
        return found

    def namesake(self, reference: RunReference) -> ReviewItem | None:
        """The only run with the id on a line of version 0.1. It may be another run than the one that was scored."""
        namesakes = self._by_id.get(reference.case, [])
        return namesakes[0] if reference.covers_id and len(namesakes) == 1 else None

    def _matches(self, reference: RunReference, at: str) -> Iterator[ReviewItem]:
        id = reference.case
        items = list(chain(self._by_id.get(id, ()), self._by_position.get(_split(id)[1], ())))
        yield from (item for item in items if named_hash(item.run, id) == reference.hash)
        if (namesake := self.namesake(reference)) and _is_session_over_by(namesake.run, at):
            yield namesake
        for item in items:
            # Read plainly, many sessions are alike, so the name must fit too.
            may_be_it = item.run.harness and (id in item.ids or _stem_of(id) == Path(item.run.file).stem)
            if may_be_it and any(named_hash(run, id) == reference.hash for run in self._read_plainly(item.run)):
                yield item

    def _read_plainly(self, session: Run) -> list[Run]:
        file = session.file
        if file not in self._plain_runs:
            logs = [Logs(file, input_format=name) for name in _PLAIN_FORMATS if Path(file).is_file()]
            self._plain_runs[file] = [run for log in logs for run in read_runs(log) if isinstance(run, Run)]
        return [run for run in self._plain_runs[file] if run.line == session.line]


def _is_session_over_by(run: Run, at: str) -> bool:
    """A harness gives each session an id of its own, and only adds to its log. So it has not changed since."""
    if not (run.harness and _SESSION_ID.search(run.id) and (end := end_of(run))):
        return False
    return end.timestamp() <= (seconds_of(at) or 0)


def _stem_of(id: str) -> str:
    return _split(id)[0].rpartition("/")[2]


def _split(id: str) -> tuple[str, str]:
    """A run without an id is named `FILE#POSITION`, or `FILE` alone. Renaming the file keeps the position."""
    title, mark, position = id.rpartition("#")
    return (title, position) if mark else (id, "")
