"""Langfuse's attributes, which its SDK sends and into which its exports are put."""

from remit.readers.metadata import read_documents, read_usage
from remit.readers.traces.spans import Span, SpanStep, under
from remit.readers.values import decoded, dig, first_of, text_at

PREFIXES = ("langfuse.",)


def describe(span: Span) -> SpanStep | None:
    fields = under(span.attributes, "langfuse.observation")
    given, returned = fields.get("input"), fields.get("output")
    match fields.get("type"):
        case "tool":
            return SpanStep("tool", given, returned)
        case "generation":
            usage = read_usage(decoded(fields.get("usage_details")), dig(decoded(fields.get("cost_details")), "total"))
            return SpanStep("model", given, returned, text_at(fields, "model.name"), usage=usage)
        case "retriever":
            found = decoded(returned)
            return SpanStep("retrieval", given, documents=read_documents(first_of(found, "documents") or found))
        case "agent" | "chain" | "span":
            return SpanStep("agent", given, returned)
    return None
