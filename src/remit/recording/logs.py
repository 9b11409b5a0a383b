"""Creates the log file of a recording, and parses the JSON that it receives."""

import os
import secrets
from datetime import UTC, datetime
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

from remit.core.errors import InputError
from remit.core.files.json_stream import read_json
from remit.core.files.record import Record
from remit.core.files.text import StrPath, display_name
from remit.core.location import Location
from remit.readers.sealing.keys import SigningKey
from remit.readers.sealing.writer import LogWriter


def new_log(out: StrPath, key: SigningKey | None) -> LogWriter:
    """If `out` is a folder, creates a uniquely named file in it: an MCP host always passes the same arguments."""
    path = Path(out)
    if os.fspath(out).endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 - it never raises
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot write the log: {error.strerror}", Location(display_name(out))) from None
        path /= f"remit-{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{secrets.token_hex(3)}.jsonl"
    return LogWriter(path, key)


def json_object(text: bytes, *, is_preview: bool = False) -> dict[str, Any]:
    """Uses the log reader, which accepts NaN and lone surrogates. Raises `ValueError` unless it is one object."""
    items = list(islice(read_json(BytesIO(text), "", is_preview=is_preview), 2))
    if len(items) != 1 or not isinstance(items[0], Record) or not items[0].has():
        raise ValueError("this is not one JSON object")
    return dict(items[0].value)
