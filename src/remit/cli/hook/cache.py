"""Where the hook keeps what it knows of a session."""

import os
from pathlib import Path

from remit.core.files.digests import digest


def cache_file(kind: str, session: str) -> Path:
    """Raises `RuntimeError` for a user without a home."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "remit" / kind / digest(session).partition(":")[2]
