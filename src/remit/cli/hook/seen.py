"""Remembers which findings of a session have been shown, so that each turn brings only its own."""

from collections import Counter
from contextlib import suppress

from remit.cli.hook.cache import cache_file
from remit.core.errors import InputError
from remit.core.files.digests import digest
from remit.core.files.writing import write_atomically
from remit.core.findings import Finding


def take_unseen(session: str, findings: list[Finding]) -> list[Finding]:
    """Only hashes are kept, in the user's cache. Where that cannot be used, findings are shown again."""
    marks = _fingerprints(findings)
    seen: list[str] = []
    with suppress(OSError, RuntimeError, InputError):
        file = cache_file("hook", session)
        seen = file.read_text("ascii", "replace").split() if file.exists() else []
        if new := sorted(marks.keys() - seen):
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            write_atomically(file, "\n".join([*seen, *new]).encode("ascii", "replace"))
    shown = set(seen)
    return [finding for mark, finding in marks.items() if mark not in shown]


def _fingerprints(findings: list[Finding]) -> dict[str, Finding]:
    """Steps shift when a subagent's log arrives, so a finding is known by its words and by how often they have come."""
    repeats: Counter[tuple[str, ...]] = Counter()
    marks = {}
    for finding in findings:
        words = finding.code, finding.verdict, finding.message, finding.evidence
        repeats[words] += 1
        marks[digest([words, repeats[words]])] = finding
    return marks
