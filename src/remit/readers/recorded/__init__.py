"""Recorded logs. Each run gets the log's seal, and the readers of MCP, spans and Remit's own format do the rest."""

from collections.abc import Callable, Iterator
from io import BytesIO
from typing import IO

from remit.core.errors import InputError
from remit.core.files.record import Record
from remit.core.location import Location
from remit.core.run import Agent, Gap, Run, User
from remit.readers.formats import EMPTY_RUN, guarded_runs
from remit.readers.reader import Reading, SeriesReader
from remit.readers.recorded.contents import CONTENTS
from remit.readers.recorded.log import RecordedLog
from remit.readers.sealing.lines import REPORT, REQUEST, RESUME, SEAL, START


def read_recorded(stream: IO[bytes], reading: Reading) -> Iterator[Run | InputError]:
    """The seal comes last and every run needs it, so the log is read twice. A pipe is held in memory for that."""
    return _read(RecordedLog(stream if reading.path else BytesIO(stream.read()), reading.file), reading)


def _read(log: RecordedLog, reading: Reading) -> Iterator[Run | InputError]:
    items = _runs_in(log, reading)
    if log.seal.state != "sealed":
        items = _with_a_verdict(items, log)
    for item in items:
        if isinstance(item, Run):
            item.seal = log.seal
        yield item


def _runs_in(log: RecordedLog, reading: Reading) -> Iterator[Run | InputError]:
    known = {START, RESUME, SEAL, REQUEST, REPORT}.union(*CONTENTS)
    for kind, first in log.kinds.items():
        if kind not in known:
            yield first.error(f"unknown kind of entry `{kind}`", "upgrade Remit")
    readers = [read for kinds, read in CONTENTS.items() if not log.kinds.keys().isdisjoint(kinds)]
    for read in readers or ([_no_calls] if log.words else []):
        yield from guarded_runs(_with_words(read), log, Record(None, reading.file, 1), reading)


Content = Callable[[RecordedLog, Reading], Iterator[Run | InputError]]


def _no_calls(log: RecordedLog, reading: Reading) -> Iterator[Run]:
    yield Run(events=[], missing={"user_text": "unrecorded", "agent_text": "unrecorded"})


def _with_words(read: Content) -> Content:
    """The request comes first and the report last, whenever they were added."""

    def read_with_words(log: RecordedLog, reading: Reading) -> Iterator[Run | InputError]:
        for run in read(log, reading):
            if isinstance(run, Run):
                said = {(type(event), event.text) for event in run.events if isinstance(event, User | Agent)}
                new = [event for event in log.words if (type(event), event.text) not in said]
                run.events[:0] = [event for event in new if isinstance(event, User)]
                run.events += [event for event in new if isinstance(event, Agent)]
                for event in log.words:
                    run.missing.pop("user_text" if isinstance(event, User) else "agent_text", None)
            yield run

    return read_with_words


def _with_a_verdict(items: Iterator[Run | InputError], log: RecordedLog) -> Iterator[Run | InputError]:
    """An unsealed or broken log always yields a run to carry that finding. Unreadable parts become gaps in it."""
    last = None
    gaps = [Gap("This line cannot be read.", line=line) for line in log.unreadable]
    for item in items:
        if isinstance(item, Run):
            if last:
                yield last
            last = item
        elif log.seal.state == "broken":
            gaps.append(Gap(f"This cannot be read: {item.message}.", line=(item.location or Location("")).line))
        elif item.message != EMPTY_RUN:
            yield item
    last = last or Run(file=log.file, line=1, events=[])
    last.gaps += gaps
    yield last


def _read_rewritten(records: Iterator[Record], reading: Reading) -> Iterator[Run | InputError]:
    """Entries that were reformatted or moved out of their file cannot be verified."""
    return _read(RecordedLog.rewritten(list(records), reading.file), reading)


READERS = [SeriesReader(lambda record: record.has("remit_log", "kind"), _read_rewritten)]
