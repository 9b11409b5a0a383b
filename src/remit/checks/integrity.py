"""Is the log as its recorder wrote it, and does it account for the real changes?"""

from collections.abc import Iterator

from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.core.location import Location


def check_integrity(evidence: Evidence) -> Iterator[Finding]:
    yield from _tampering(evidence)
    for change in evidence.account.unlogged if evidence.account else ():
        how = "deleted" if change.is_deletion else "added" if change.is_new else "changed"
        was = "may have been" if change.may_be_filtered else "was"
        yield Finding(
            code=Code.UNLOGGED_CHANGE,
            verdict="unknown" if change.may_be_filtered else "fail",
            message=f"{change.path} {was} {how}, but not by a call in the log",
            location=evidence.run.location,
            evidence=change.path,
            detail="No call names it, and none ran a program that could have done it."
            + " Only its Git filter could tell, and Remit runs none." * change.may_be_filtered,
        )


def _tampering(evidence: Evidence) -> Iterator[Finding]:
    run, key = evidence.run, evidence.key
    if run.seal is None:
        if key is not None:
            detail = "A key was given, so only a log that `remit record` or `remit run` signed with it can pass."
            yield Finding(code=Code.TAMPERED_LOG, message="the log is not signed", location=run.location, detail=detail)
        return
    seal = run.seal.under(key)
    if seal.state == "sealed":
        return
    is_broken = seal.state == "broken"
    yield Finding(
        code=Code.TAMPERED_LOG,
        verdict="fail" if is_broken else "unknown",
        message="the log cannot be trusted" if is_broken else "the log is unsealed",
        location=Location(run.file, seal.line),
        evidence=seal.problem,
        detail="" if is_broken else "The recorder was killed, or the end was cut off. The log cannot tell which.",
    )
