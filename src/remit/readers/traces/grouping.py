"""Gathers the spans of a file into traces, and makes runs of those."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from remit.core.errors import InputError
from remit.core.files.record import Record
from remit.core.location import Location
from remit.core.run import Run
from remit.readers.reader import Reading, SeriesReader, records_in
from remit.readers.traces.assembly import assemble
from remit.readers.traces.sessions import join_turns
from remit.readers.traces.spans import Span
from remit.readers.traces.trace import Trace

Container = Callable[[Record], Iterator[Span]]
Index = Callable[[Record], Iterable[str]]

LARGEST_FILE_HELD = 2 * 2**20


def trace_reader(
    recognises: Callable[[Record], bool], spans_in: Container, traces_in: Index | None = None
) -> SeriesReader:
    """`traces_in` is a faster way to get each span's trace id without parsing the span."""

    def read(records: Iterator[Record], reading: Reading) -> Iterator[Run | InputError]:
        index = traces_in or (lambda record: (span.trace for span in spans_in(record)))
        return runs_of(_traces(records, spans_in, index, reading), reading)

    return SeriesReader(recognises, read)


def runs_of(traces: Iterable[list[Span]], reading: Reading) -> Iterator[Run | InputError]:
    has_runs = False
    for trace in join_turns(map(Trace, traces), reading):
        try:
            run = assemble(trace, reading)
        except InputError as error:
            has_runs = True
            yield error
        else:
            # Many traces in a real file hold no agent work, such as those with only HTTP spans.
            if run:
                has_runs = True
                yield run
    if not has_runs:
        help = "Remit knows the GenAI, OpenInference, OpenLLMetry, Langfuse and Vercel AI attributes"
        yield InputError("no span in it describes a model or a tool", Location(reading.file), help)


def _traces(records: Iterator[Record], spans_in: Container, traces_in: Index, reading: Reading) -> Iterator[list[Span]]:
    """Nothing marks the end of a trace. So a long file is read once ahead, to count the spans of each."""
    first_two = list(islice(records, 2))
    sizes: Counter[str] = Counter()
    if len(first_two) == 2 and reading.path and reading.path.stat().st_size > LARGEST_FILE_HELD:
        sizes = Counter(chain.from_iterable(map(traces_in, records_in(reading.path, is_preview=True))))
    yield from by_trace((span for record in chain(first_two, records) for span in spans_in(record)), sizes)


def by_trace(spans: Iterable[Span], sizes: Counter[str]) -> Iterator[list[Span]]:
    """A trace whose size is known comes as soon as it is whole, and any other at the end."""
    held: defaultdict[str, list[Span]] = defaultdict(list)
    for span in spans:
        held[span.trace].append(span)
        if len(held[span.trace]) == sizes[span.trace]:
            yield held.pop(span.trace)
    yield from held.values()
