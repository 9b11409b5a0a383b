"""Keys and recorded logs, and what someone without the key could do to them."""

import hashlib
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from remit.readers.sealing.keys import SigningKey, write_keys
from remit.readers.sealing.writer import LogWriter
from support.builders import REMIT
from support.processes import PATIENCE, running


def key_pair(name):
    write_keys(Path(f"{name}.key"), Path(f"{name}.pub"))
    return SigningKey(f"{name}.key")


def sealed_runs(name, key, *runs):
    with LogWriter(name, key) as log:
        for run in runs:
            log.append("run", run)
    return name


def lines_in(name):
    return Path(name).read_bytes().splitlines(keepends=True)


def rehashed(lines):
    """The same lines, with hashes that fit."""
    previous, forged = b"", []
    for line in lines:
        body = line.rpartition(b',"hash":')[0]
        previous = hashlib.sha256(previous + body).hexdigest().encode()
        forged.append(body + b',"hash":"' + previous + b'"}\n')
    return forged


@contextmanager
def listening(*arguments, status=0, **options):
    """Runs `remit record` on a free port and gives its URL. Then it stops it, as a service manager would."""
    command = [REMIT, "record", "--out", "log.jsonl", "--listen", "0", *arguments]
    with running(command, stderr=subprocess.PIPE, text=True, **options) as recorder:
        try:
            yield next(line for line in recorder.stderr if "listening on" in line).split()[-1]
            if status:
                recorder.wait(PATIENCE)  # It fails by itself.
        finally:
            recorder.terminate()
        assert "Traceback" not in recorder.stderr.read()
    assert recorder.returncode == status


def with_room_for(size):
    """Options for a process whose files cannot grow past this size, as on a full disk."""
    import resource

    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # Python would keep a cut-off .pyc file.
    }
