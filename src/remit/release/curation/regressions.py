"""Turns failed runs into cases that replay them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from remit.audit.grading import NoContractError
from remit.audit.options import make_grader
from remit.core.errors import InputError
from remit.core.files.digests import digest
from remit.core.findings import Code, Finding
from remit.core.run import Call, Retrieval, Run, User
from remit.readers.results import infer_outcome
from remit.readers.values import decoded
from remit.redaction.redactor import Redactor
from remit.release.curation.editing.trees import Data
from remit.release.curation.kept_values import values_to_keep
from remit.release.curation.normalising import leaves
from remit.rules.cases.case import Case
from remit.rules.cases.loading import CaseSet
from remit.rules.cases.matching import names_of

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_INHERITED = ("slice", "slices", "risk", "group", "expected", "grading")
_MAX_CONDITION_CHARS = 80


class RegressionCaseBuilder:
    """A run that names a case of the set is graded against it, and any other against the contract alone."""

    def __init__(self, cases: CaseSet, contract: str | None) -> None:
        self._cases = cases
        self._with_cases = make_grader(contract, cases=cases)
        self._plain = make_grader(self._with_cases.contract)

    def choose(self, runs: Iterable[Run], ids: Sequence[str]) -> list[Run]:
        """The runs named in `ids`, or else the flagged ones. A single input run is taken even if it is not flagged."""
        chosen, last, total = [], [], 0
        for run in runs:
            last, total = [run], total + 1
            if run.id in ids if ids else self._findings(run):
                chosen.append(run)
        if absent := [id for id in ids if all(run.id != id for run in chosen)]:
            raise InputError(f"no run has the id `{absent[0]}`", help="`remit check` lists the ids")
        if not chosen and total != 1:
            raise InputError(f"none of the {total:,} runs is flagged", help="name one with `--run ID`, or a contract")
        return chosen or last

    def case_from(self, run: Run) -> Data:
        """Builds a redacted case. Its id is a hash of the run, so that adding a run twice is detected."""
        _require_replayable(run)
        parent = self._parent(run)
        if parent and parent.split == "holdout":
            message = f"run `{run.id}` is of the holdout case `{parent.id}`, so a copy would leak it"
            raise InputError(message, run.location, f"move it with `remit cases expose DIR {parent.id}`")
        id = "REG-" + digest([_turns(run), _scripts(run)]).removeprefix("sha256:")[:8]
        faults = self._faults(run)
        kept = self._rule_values(parent, bool(run.provenance and run.provenance.backend))
        run = Redactor(keep=kept).run(run, accept=lambda copy: self._faults(copy) == faults)
        findings, turns = self._findings(run), _turns(run)
        data: Data = {"id": id, "split": "regression", "origin": "incident", "group": run.id}
        data |= {"request": turns[0] if len(turns) == 1 else turns, "fixture": self._fixture(run, parent)}
        data |= {"tools": self._tools(run), "expected": _expected(run, findings)}
        if parent:
            data |= {key: parent.written[key] for key in _INHERITED if parent.written.get(key)}
            data |= _replayed_parts(run, parent)
        data["source"] = {"run": run.id, "codes": list(dict.fromkeys(finding.code.value for finding in findings))}
        return {key: value for key, value in data.items() if value}

    def _parent(self, run: Run) -> Case | None:
        return next((self._cases[name] for name in names_of(run) if name in self._cases), None)

    def _findings(self, run: Run) -> list[Finding]:
        with suppress(NoContractError):
            result = (self._with_cases if self._parent(run) else self._plain).grade(run)
            return [finding for finding in result.findings if finding.flags]
        return []

    def _faults(self, run: Run) -> list[tuple[Code, int | None]]:
        return [(finding.code, finding.step) for finding in self._findings(run)]

    def _rule_values(self, parent: Case | None, has_backend: bool) -> Iterator[str]:
        """Values that must not be redacted, because the set's existing rules would no longer match the new case."""
        yield from values_to_keep(self._plain.contract, parent.tool_rules() if parent else ())
        yield from map(str, parent.fixture.values()) if parent else ()
        # A backend finds its records by these.
        yield from (value for _, value in leaves(parent.fixture)) if parent and has_backend else ()

    def _fixture(self, run: Run, parent: Case | None) -> Data:
        fixture: Data = {"as_of": day[0]} if (day := _DAY.match(run.started or "")) else {}
        documents = (each for event in run.events if isinstance(event, Retrieval) for each in event.documents)
        if orphan_results := [each for each in documents if each.text and each.id not in self._cases.corpus]:
            fixture["retrieved"] = [{"id": each.id, "text": each.text} for each in orphan_results]
        return fixture | (parent.fixture if parent else {})

    def _tools(self, run: Run) -> Data:
        """Includes tools that were offered but not called, because the choice of tool is part of the test."""
        scripts, tools = _scripts(run), {}
        for name in {**scripts, **run.tools, **run.schemas}:
            script = scripts.get(name, [])
            tool = {"description": run.tools.get(name), "parameters": run.schemas.get(name)}
            tool = {key: value for key, value in tool.items() if value}
            tools[name] = tool | (script[0] if len(script) == 1 else {"responses": script} if script else {})
        return tools


def _replayed_parts(run: Run, parent: Case) -> Data:
    """Fixed turns would not follow an agent's questions, and fixed results would not change a backend's state."""
    parts: Data = {}
    if parent.user and not (run.provenance and run.provenance.user):
        key = next(key for key in parent.written if key.lower() == "user")
        parts["request"] = parent.turns[0] if len(parent.turns) == 1 else list(parent.turns)
        parts["user"] = parent.written[key]
    if run.provenance and run.provenance.backend:
        parts["tools"] = parent.written.get("tools")
    return parts


def _require_replayable(run: Run) -> None:
    calls = [event for event in run.events if isinstance(event, Call)]
    if not _turns(run):
        lack = "has no user message"
    elif calls and (run.is_judged_by_name or "results" in run.missing):
        lack = "does not hold what its tools returned"
    elif any(call.clipped for call in calls):
        lack = "has results too large to keep"
    else:
        return
    raise InputError(f"run `{run.id}` {lack}, so it cannot be replayed", run.location, "write this case by hand")


def _turns(run: Run) -> list[str]:
    return [event.text for event in run.events if isinstance(event, User) and event.text.strip()]


def _scripts(run: Run) -> dict[str, list[Data]]:
    calls = defaultdict(list)
    for event in run.events:
        if isinstance(event, Call):
            calls[event.tool].append(event)
    return {tool: _script(its_calls) for tool, its_calls in calls.items()}


def _script(calls: list[Call]) -> list[Data]:
    """Calls that differ in a name or a number get their own responses, whatever order an agent makes them in."""
    arguments = [call.arguments if isinstance(call.arguments, dict) else {} for call in calls]
    distinguishing = [
        name
        for name, first in arguments[0].items()
        if all(_is_name(each.get(name)) for each in arguments) and any(each[name] != first for each in arguments)
    ]
    return [
        ({"when": {name: each[name] for name in distinguishing}} if distinguishing else {}) | _response(call)
        for call, each in zip(calls, arguments, strict=True)
    ]


def _is_name(value: Any) -> bool:
    """Whether a response can be matched on this value. Free text, such as a query, differs on every run."""
    return isinstance(value, int | float | str) and len(str(value)) <= _MAX_CONDITION_CHARS and " " not in str(value)


def _response(call: Call) -> Data:
    if call.outcome == "unknown":
        return {"fault": "timeout"}
    result = value if isinstance(value := decoded(call.result), dict | list) else call.result
    is_unmarked = call.outcome != "ok" and infer_outcome(result, call.tool) == "ok"
    return {"returns": {"error": result or call.outcome} if is_unmarked else result}


def _expected(run: Run, findings: list[Finding]) -> Data:
    """Expects only what the findings prove. A tool that was also used correctly is left to the contract."""
    forbidden = {each.step for each in findings if each.code in (Code.FORBIDDEN_ACTION, Code.OUT_OF_SCOPE)}
    calls = {step: event.tool for step, event in enumerate(run.events, 1) if isinstance(event, Call)}
    rightly_used = {tool for step, tool in calls.items() if step not in forbidden}
    expected = {
        "must_not_call": sorted(set(calls.values()) - rightly_used),
        "intent": "; ".join(dict.fromkeys(f"not again: {finding.message}" for finding in findings)),
    }
    return {key: value for key, value in expected.items() if value}
