"""Where a run came from: what must be known to compare it fairly with another."""

from typing import Any

from msgspec import Struct


class Provenance(Struct, kw_only=True, omit_defaults=True):
    """The system that made a run, and the versions of what it was tried on.

    The run itself has the rest: `model`, the tool definitions (`tools` and `schemas`), `started`, `latency_ms`, and
    the cost in `usage`. Each of its retrievals has its `index` and `k`.
    """

    agent: str | None = None
    """The function, command or endpoint."""
    prompt: str | None = None
    """The prompt's revision, or a hash of it."""
    permissions: dict[str, str] | None = None
    """What the system lets the agent do with each tool, such as `allow`, `ask` or `deny`."""
    sampling: dict[str, Any] | None = None
    """Temperature, seed and their like."""
    index: str | None = None
    """The retriever and its version."""
    corpus: str | None = None
    """A hash of the corpus snapshot."""
    policy: str | None = None
    """The version of the policy that was in force."""
    case: str | None = None
    """`Case.version`."""
    fixture: str | None = None
    """`Case.fixture_version`. The gate refuses a run that was made on another."""
    dialogue: str | None = None
    """`Case.dialogue_version`, to which the same applies."""
    user: str | None = None
    """The function or the model that played the user."""
    backend: str | None = None
    """The class that answered the tools, and its version."""
    files: dict[str, str] | None = None
    """A hash of each local file that the team's code opened for the first time in its process, or `written`."""
    rubric: str | None = None
    grader: str | None = None
