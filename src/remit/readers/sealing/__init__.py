"""Tamper-evident logs: their lines, keys, writing and verification."""

OPENING = b'{"remit_log":'
"""How every line starts."""

_BYTES_LOOKED_AT = 4096


def is_recorded(start: bytes) -> bool:
    """Whether a file that starts with these bytes is a recorded log, even if its first line is damaged."""
    return start.startswith(OPENING) or b"\n" + OPENING in start[:_BYTES_LOOKED_AT]
