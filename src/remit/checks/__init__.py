"""The checks. Each is a pure function from the evidence of one run to its findings."""

from collections.abc import Callable, Iterator
from pkgutil import resolve_name

from remit.checks.evidence import Evidence
from remit.model.findings import Finding

Check = Callable[[Evidence], Iterator[Finding]]

CHECK_NAMES = ("scope", "approval", "report", "claims", "facts", "integrity")


def applies(name: str, evidence: Evidence) -> bool:
    """There are no statements to judge in a format without prose, and no facts in a log of bare names."""
    if name == "integrity":
        return evidence.run.seal is not None or evidence.key is not None
    if name in ("claims", "facts") and evidence.run.missing.get("agent_text") == "unrecorded":
        return False
    return not (name == "facts" and evidence.by_name)


def load_check(name: str) -> Check:
    """Imports a check only when it is wanted: those that read prose take a while to load."""
    check: Check = resolve_name(f"remit.checks.{name}:check_{name}")
    return check
