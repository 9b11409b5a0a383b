"""A resumed or forked session opens with a copy of its parent's log. What was found there is shown once."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import msgspec

from remit.core.findings import THE_SAME_HOLDS, Finding, Lineage, RunResult, verdict_of
from remit.core.run import Agent, Call, Run, User

_Graded = TypeVar("_Graded")


def lineage_of(run: Run, result: RunResult) -> Lineage:
    """Sessions fork where the user speaks, so a finding is inherited only with all of its turn."""
    from hashlib import blake2b  # It loads OpenSSL, which most checks do without.

    digest, turns, turn_of = blake2b(digest_size=12), list[bytes](), {}
    for step, event in enumerate(run.events, 1):
        if type(event) is User:
            turns.append(digest.digest())
        turn_of[step] = len(turns)
        if isinstance(event, User | Agent | Call) and not (type(event) is Call and event.subagent):
            said = (event.id, event.tool, event.arguments) if isinstance(event, Call) else event.text
            # Codex stamps the copies with the time of the fork.
            digest.update(msgspec.json.encode((said, None if run.harness == "codex" else event.time)))
    turns.append(digest.digest())
    origins = [turns[turn_of[each.step]] if each.step in turn_of else b"" for each in result.findings]
    return Lineage(run.is_fork, turns[-1], origins)


def without_inherited(graded: Iterable[tuple[_Graded, RunResult]]) -> Iterator[tuple[_Graded, RunResult]]:
    """A session that says it is a fork waits for the others. Without its parent among them, it keeps every finding."""
    seen: dict[tuple[object, ...], bytes] = {}
    forks = []
    for run, result in graded:
        if result.lineage and result.lineage.is_fork:
            forks.append((run, result))
        else:
            yield run, _without_seen(result, seen)
    for run, result in forks:
        yield run, _without_seen(result, seen)


def _extent(finding: Finding) -> str:
    """An incident that goes on in the fork has grown, and is shown again."""
    return finding.detail.partition(THE_SAME_HOLDS)[2]


def _without_seen(result: RunResult, seen: dict[tuple[object, ...], bytes]) -> RunResult:
    """A plain copy of a whole log is a run like any other."""
    if not (lineage := result.lineage):
        return result
    origins = zip(result.findings, lineage.origins, strict=True)
    keys = [(origin, each.code, each.message, each.evidence, _extent(each)) for each, origin in origins]
    kept = [
        finding
        for finding, key in zip(result.findings, keys, strict=True)
        if not (key[0] and key in seen and (lineage.is_fork or seen[key] != lineage.whole))
    ]
    seen.update((key, lineage.whole) for key in keys if key not in seen)
    for check in {finding.check for finding in result.findings}:
        result.checks[check] = verdict_of([finding for finding in kept if finding.check == check])
    result.findings = kept
    return result
