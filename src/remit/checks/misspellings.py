"""Entries of a contract that look like misspellings of what a run called."""

from collections.abc import Iterator
from functools import lru_cache

from remit.checks.evidence import Evidence
from remit.contract.rules import Contract
from remit.decisions.decision import Decision, Standing
from remit.errors import closest
from remit.model.findings import Code, Finding
from remit.model.wording import letters_of


def near_entry(evidence: Evidence, decision: Decision) -> str:
    entry = _misspelling(decision.call.tool, tuple(evidence.contracts[0].named_tools))
    return f"The contract has `{entry}`. Is that a typo?" if entry else ""


@lru_cache(maxsize=1024)
def _misspelling(tool: str, entries: tuple[str, ...]) -> str | None:
    return closest(tool, (entry for entry in entries if entry != tool), cutoff=0.92)


def misspelt_entries(evidence: Evidence, contract: Contract) -> Iterator[Finding]:
    if not contract.guards_by_letters:
        return
    for decision in evidence.decisions:
        tool = decision.call.tool
        rule = contract.guards_by_letters.get(letters_of(tool))
        if rule and decision.standing is Standing.PERMITTED and tool not in contract.named_tools:
            message = f"{tool} may be the tool that the contract calls {rule.pattern}"
            detail = f"Spell the entry as the log does, or list `{tool}` by name if it is another tool."
            yield evidence.about_call(decision, Code.OUT_OF_SCOPE, message, rule.clause, detail, "unknown")
