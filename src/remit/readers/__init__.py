"""Turns logs into runs. Each format has its own module, and is detected from the content.

The names here are also what another package needs in order to add a reader.
"""

from remit.core.files.record import Record
from remit.readers.logs import Input, Logs, read_runs
from remit.readers.reader import DocumentReader, Reading, SeriesReader
from remit.readers.transcript import Transcript

__all__ = ["DocumentReader", "Input", "Logs", "Reading", "Record", "SeriesReader", "Transcript", "read_runs"]
