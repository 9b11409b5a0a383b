"""Recognises Remit's own reports. They are not graded as logs, and a new report may replace only them."""

import os
import re
from pathlib import Path

from remit.core.lazy import regex

# A log mistaken for a report would go ungraded, so these patterns are as strict as possible.
_OPENING = regex(
    rb'\{"version":1,"runs":\[\r?\n(?:\],"totals":|\{"id":"(?:[^"\\]|\\.)*","file":.*?,"flagged":)'
    rb'|\{"version":1,"passed":(?:true|false),"decision":'
    rb'|\{"version":1,"type":"(?:run|summary|decision)","(?:id":.*?,"flagged|totals|passed)":'
    rb'|\{"version":"2\.1\.0","\$schema":"[^"]*sarif'
)
_OPENING_BYTES = 4096
_PARQUET = b"PAR1"
# The key `remit` in a Parquet file's footer, as Thrift spells it, and the start of its value.
_VERDICT = re.compile(rb'\x05remit\x18.{1,5}\{"version":1,', re.DOTALL)
# HTML, Markdown, JUnit and annotations are known by their start, and text by the verdict on its last line.
_OTHER_OPENING = regex(
    rb'<!doctype html>.*?<meta name="generator" content="remit '
    rb"|## \S+ remit (?:check|gate): "
    rb'|<\?xml [^>]*>\s*<testsuites name="remit (?:check|gate)"'
    rb"|::(?:error|warning) (?:file|title)=|::notice title=Remit::|Contract: [^\n]*\n\Z",
    re.DOTALL,
)
_LAST_LINE = re.compile(rb"^(?:PASSED|BLOCKED|COULD NOT GRADE|SHIP|HOLD)  \S.*\s*\Z", re.MULTILINE)
_COLOUR = re.compile(rb"\x1b\[[\d;]*m")
_ENDING_BYTES = 2**16


def is_report_in_any_format(path: Path) -> bool:
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES)
        file.seek(max(file.seek(0, os.SEEK_END) - _ENDING_BYTES, 0))
        ending = _COLOUR.sub(b"", file.read())
    return bool(_OTHER_OPENING.match(opening) or _LAST_LINE.search(ending)) or is_report(path)


def is_report(path: Path) -> bool:
    """Whether `remit check` or `remit gate` wrote it, in a format that logs also use. False if it is unreadable."""
    try:
        if not path.is_file():  # Reading a pipe would use it up.
            return False
        with path.open("rb", buffering=0) as file:
            opening = file.read(_OPENING_BYTES)
            if not opening.startswith(_PARQUET):
                return bool(_OPENING.match(opening))
            end = file.seek(-8, os.SEEK_END)
            size = int.from_bytes(file.read(4), "little")
            file.seek(end - size)
            return bool(_VERDICT.search(file.read(size)))
    except OSError:
        return False
