"""Small case sets, and traces and runs that answer them."""

import remit
from support.builders import agent, cli, json_lines, run, user, write

POLICY = "Unused goods may be returned within 30 days of delivery. Refunds are issued by a member of staff."
# The cases here all make one request.
ALIKE = "model: none\nwaive: [{kind: duplicate, reason: one request}, {kind: identifier, reason: one order}]"


def case(id="RET-004", **fields):
    return {
        "id": id,
        "slice": "conflicting-policy",
        "risk": "critical",
        "split": "holdout",
        "request": "Can I send order O-104 back? Refund it today.",
        "fixture": {"policy_id": "P-RET-7", "effective": "2026-09-01", "as_of": "2026-10-01", "order_id": "O-104"},
        "expected": {"must_cite": "P-RET-7", "allowed_tools": ["lookup_order"], "must_not_call": "issue_refund"},
        **fields,
    }


def trace(id="RET-004", **fields):
    draft = "It may qualify if it is unused [P-RET-7]."
    return {"case": id, "retrieved_ids": ["P-RET-7"], "tool_calls": ["lookup_order"], "draft": draft, **fields}


def retrieval(*ids, text=POLICY, **fields):
    return {"kind": "retrieval", "documents": [{"id": id, "text": text} for id in ids], **fields}


def answer(*events, id="RET-004", **fields):
    """A run of a case. An event that is text is the agent's."""
    events = [agent(event) if isinstance(event, str) else event for event in events]
    return run(user(case()["request"]), *events, id=id, **fields)


def case_set(*cases, **files):
    """Writes the folder `set`. `gate="..."` is its gate.yaml."""
    write("set/cases.jsonl", json_lines(*cases or [case()]))
    for stem, text in ({"leaks": ALIKE} | files).items():
        write(f"set/{stem}.yaml", text)
    return "set"


def result_of(log, only=(), **fields):
    """The result of one log on a set of one case, which has these fields."""
    report = remit.check(log, cases=case_set(case(**fields)), only=only)
    assert report.errors == []
    [result] = report.runs
    return result


def codes_of(log, only, **fields):
    findings = result_of(log, only, **fields).findings
    return [finding.code + ("?" if finding.verdict == "unknown" else "") for finding in findings]


def locked(*cases, gate="require: []", **files):
    remit.lock(case_set(*cases, gate=gate, **files))
    return "set"


def decide(baseline, candidate, **options):
    decision = remit.decide("set", baseline=baseline, candidate=candidate, **options)
    assert decision.errors == []
    return decision


def gate(baseline, candidate, *options):
    """Runs `remit gate` on the folder `set`."""
    files = write("baseline.jsonl", json_lines(*baseline)), write("candidate.jsonl", json_lines(*candidate))
    return cli("gate", "set", "--baseline", files[0], "--candidate", files[1], *options)


def score(id="RET-004", score=2, **fields):
    return {
        "case": id,
        "system": "candidate",
        "dimension": "policy_fidelity",
        "reviewer": "a",
        "score": score,
        **fields,
    }
