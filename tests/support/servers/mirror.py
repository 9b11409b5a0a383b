"""Keeps every line that it is sent in `received`, and sends it back. It is quick to start."""

import sys

with open("received", "ab", buffering=0) as received:  # noqa: PTH123
    for line in sys.stdin.buffer:
        received.write(line)
        sys.stdout.buffer.write(line)
        sys.stdout.flush()
