"""Processes that a test talks to. None of them can outlast it, or keep it waiting for ever."""

import subprocess
import time
from contextlib import contextmanager

PATIENCE = 120


@contextmanager
def running(command, **options):
    """`with Popen(...)`, except that a test which fails does not then wait for the process."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
            process.wait(PATIENCE)
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
