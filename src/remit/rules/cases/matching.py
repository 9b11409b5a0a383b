"""Matches a run with its case."""

import msgspec
from msgspec.structs import replace

from remit.core.errors import InputError, did_you_mean
from remit.core.failures import ending_of
from remit.core.files.digests import digest
from remit.core.provenance import Provenance
from remit.core.run import Call, Document, Event, Retrieval, Run
from remit.rules.cases.case import Case
from remit.rules.cases.loading import CaseSet

_MOST_CASES_SEARCHED = 2000
_RUN_AGAIN = "run the agent on the case again"


def case_of(run: Run, cases: CaseSet) -> Case:
    """The case that it names, or else the one that it is named after: `RET-004`, `RET-004#2`, `monday/RET-004`."""
    names = names_of(run)
    if not (case := next((cases[each] for each in names if each in cases), None)):
        help = did_you_mean(names[0], cases, cutoff=0.8) if len(cases) <= _MOST_CASES_SEARCHED else ""
        if run.case is not None:
            raise InputError(f"the set has no case `{run.case}`", run.location, help)
        raise InputError(f"run `{run.id}` names no case", run.location, help or "give it its case's id, or a `case`")
    if run.provenance and run.provenance.fixture not in (None, case.fixture_version):
        raise InputError(
            f"the request, fixture or tool scripts of `{case.id}` have changed since this run was made",
            run.location,
            _RUN_AGAIN,
        )
    if run.provenance and _had_another_user(run.provenance, case):
        message = f"the `user` or `persona` of `{case.id}` has changed since this run was made"
        raise InputError(message, run.location, _RUN_AGAIN)
    return case


def _had_another_user(provenance: Provenance, case: Case) -> bool:
    if provenance.dialogue:
        return provenance.dialogue != case.dialogue_version
    return bool(case.user and provenance.fixture) and provenance.case != case.version


def is_of_a_retired_case(run: Run, cases: CaseSet) -> bool:
    return next((name in cases.retired for name in names_of(run) if name in cases or name in cases.retired), False)


def names_of(run: Run) -> list[str]:
    name = run.id.rpartition("#")[0] or run.id
    return [run.case] if run.case is not None else [run.id, name, name.rpartition("/")[2]]


def content_hash(run: Run, case: Case) -> str:
    """What a score is tied to: all that a reviewer sees, but not where the run is stored, or when it was made."""
    state = [run.state] if case.expected and case.expected.state is not None else []
    return digest([case.id, case.turns, run.crash, [_content(event) for event in run.events], *state])


def _content(event: Event) -> list[object]:
    """Lists the fields explicitly, so that adding a field to events cannot make stored scores stale."""
    if isinstance(event, Call):
        return ["call", event.tool, event.arguments, event.outcome, event.result]
    if isinstance(event, Retrieval):
        return ["retrieval", [[document.id, document.text] for document in event.documents]]
    return [type(event).__name__.lower(), event.granted if hasattr(event, "granted") else event.text]


def with_inputs(trace: Run, case: Case, cases: CaseSet) -> Run | None:
    """A case trace with its agent's inputs restored, if the set holds all of them. Its steps stay the same."""
    first, *rest = trace.events
    calls = [event for event in rest if isinstance(event, Call)]
    if not isinstance(first, Retrieval) or not (calls or cases.corpus):
        return None
    ids = [each.id if each.id in cases.corpus else each.id.rpartition("#")[0] for each in first.documents]
    scripts = case.scripts
    if not all(id in cases.corpus for id in ids) or not all(call.tool in scripts for call in calls):
        return None
    keys = {key: value for key, value in case.fixture.items() if key.endswith("_id")}
    answered = {}
    for call in calls:
        results = [response.returns for response in scripts[call.tool] if not response.fault]
        answered[id(call)] = replace(call, arguments=keys, result=results, outcome="ok" if results else "error")
    # The fixture stands for a prompt that the trace does not show, but a record's facts come only from its lookup.
    has_failed = any(ending_of(call) == "error" for call in answered.values())
    known = [keys, case.as_of, case.effective, case.revision] if has_failed else case.fixture
    given = [Document(text=case.request), Document(text=msgspec.json.encode(known).decode())]
    given += [Document(each, cases.corpus[each].as_shown) for each in ids]
    events = [replace(first, documents=given), *(answered.get(id(event), event) for event in rest)]
    return replace(trace, events=events, names_only=False)
