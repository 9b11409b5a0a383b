"""Keys and recorded logs, and what someone without the key could do to them."""

import hashlib
from pathlib import Path

from remit.sealing.keys import SigningKey, write_keys
from remit.sealing.writer import LogWriter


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
