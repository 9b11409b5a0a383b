"""Tells Remit's reports from logs, since people keep both in one folder."""

import os
import re
from pathlib import Path

# A log that was taken for a report would go ungraded, so each of these is as exact as its writer allows.
_OPENING = re.compile(
    rb'\{"version":1,"runs":\[\r?\n(?:\],"totals":|\{"id":"(?:[^"\\]|\\.)*","file":.*?,"flagged":)'
    rb'|\{"version":1,"passed":(?:true|false),"decision":'
    rb'|\{"version":1,"type":"(?:run|summary|decision)","(?:id":.*?,"flagged|totals|passed)":'
    rb'|\{"version":"2\.1\.0","\$schema":"[^"]*sarif'
)
_OPENING_BYTES = 4096
_PARQUET = b"PAR1"
# The key `remit` in a Parquet file's footer, as Thrift spells it, and the start of its value.
_VERDICT = re.compile(rb'\x05remit\x18.{1,5}\{"version":1,', re.DOTALL)


def is_report(path: Path) -> bool:
    """Whether `remit check` or `remit gate` wrote it, in a format that logs have too. What cannot be read is none."""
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
