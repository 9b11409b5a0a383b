"""The programs that `make integrations` installs."""

import shutil
from pathlib import Path


def claude_code():
    """It comes inside another package, and has no link among the commands."""
    packages = Path(shutil.which("codex")).parent.parent
    return min(packages.glob("@anthropic-ai/claude-*-*/claude"), key=lambda path: len(str(path)))
