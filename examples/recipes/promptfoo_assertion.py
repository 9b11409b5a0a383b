import remit
from remit.testing import describe


def get_assert(output, context):
    """For a provider that returns the whole conversation as `metadata.messages`."""
    messages = context["providerResponse"]["metadata"]["messages"]
    # Given text, `remit.check` would take it for a path.
    report = remit.check({"messages": messages}, context["config"]["contract"])
    return {"pass": report.passed, "score": float(report.passed), "reason": describe(report)}
