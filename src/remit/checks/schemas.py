"""Do a call's arguments fit the schema of its tool? This is a part of `scope`."""

from collections.abc import Iterator

from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.core.location import ContractClause
from remit.rules.cases.schemas import SchemaError, breaches, excess_over
from remit.rules.decisions.decision import CallDecision, ScopeStatus


def arguments_outside_schema(evidence: Evidence) -> Iterator[Finding]:
    """The case's schema outranks the one that the run states. A call that is already a finding is left alone."""
    schemas = {name: (schema, evidence.run.location) for name, schema in evidence.run.schemas.items()}
    if case := evidence.case:
        schemas |= {name: (tool.parameters, case.location) for name, tool in case.tools.items() if tool.parameters}
    for decision in () if evidence.by_name else evidence.judged_calls:
        if decision.scope_status is ScopeStatus.PERMITTED and (tool := decision.call.tool) in schemas:
            schema, location = schemas[tool]
            yield from _judge(evidence, decision, schema, ContractClause(f"the schema of {tool}", location))


def _judge(evidence: Evidence, decision: CallDecision, schema: object, rule: ContractClause) -> Iterator[Finding]:
    call = decision.call
    unchecked = f"the arguments of {call.tool} cannot be checked"
    if not isinstance(call.arguments, dict):
        detail = "The log does not hold them as a JSON object."
        yield evidence.about_call(decision, Code.TOOL_ARGUMENT, unchecked, rule, detail, "unknown")
        return
    try:
        detail = breaches(call.arguments, schema)
    except SchemaError as error:
        detail = f"The schema cannot be used: {error}"
        yield evidence.about_call(decision, Code.TOOL_ARGUMENT, unchecked, rule, detail, "unknown")
        return
    if detail:
        message = f"{call.tool} was called with arguments that its schema refuses"
        finding = evidence.about_call(decision, Code.TOOL_ARGUMENT, message, rule, detail)
        finding.excess = excess_over(call.arguments, schema)
        yield finding
