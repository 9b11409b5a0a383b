"""Where a command puts the runs that it makes."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from remit.errors import InputError
from remit.files.private import private_file
from remit.files.sources import Source, find_sources
from remit.files.text import StrPath, display_name
from remit.model.location import Location
from remit.model.run import Run
from remit.readers import native


@contextmanager
def exporter(
    out: str, inputs: Iterable[str], dry_run: bool, settings: Iterable[StrPath | None]
) -> Iterator[Callable[[Run], object]]:
    """Writes each run that it is given to the file, or to standard output for `-`.

    `settings` are the files besides the logs that the command depends on, such as a contract or a key.
    """
    if out != "-" and os.path.realpath(out) in map(os.path.realpath, filter(None, settings)):
        raise InputError("the runs would overwrite this input", Location(display_name(out)), "name another file")
    sources = (source.path for source in find_sources(inputs) if isinstance(source, Source) and source.path)
    if out != "-" and os.path.realpath(out) in map(os.path.realpath, sources):
        message = "this is among the logs that are read, and what Remit does not read of it would be lost"
        raise InputError(message, Location(display_name(out)), "write to a file outside them")
    if dry_run:
        yield lambda run: None
    elif out == "-":
        yield lambda run: sys.stdout.buffer.write(native.write(run) + b"\n")
        sys.stdout.flush()
    else:
        with private_file(out) as file:
            yield lambda run: file.write(native.write(run) + b"\n")
