"""Logs that show whether they were changed: their lines, keys, writing and verification."""

_OPENING = b'{"remit_log":'
_BYTES_LOOKED_AT = 4096


def is_recorded(start: bytes) -> bool:
    """Whether a file that starts with these bytes is a recorded log, even if its first line is damaged."""
    return start.startswith(_OPENING) or b"\n" + _OPENING in start[:_BYTES_LOOKED_AT]
