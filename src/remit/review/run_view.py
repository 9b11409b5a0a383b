"""All that a reviewer or a judge is shown of a run. It does not say which system made it, or how it was graded."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

from remit.audit.excerpts.masking import Mask, secrets_in, texts_of
from remit.checks.searches import searches_of
from remit.core.run import Agent, Approval, Call, Document, Retrieval, System, User
from remit.core.word_search import has_id
from remit.redaction.fields import json_in
from remit.redaction.secrets import MASK
from remit.review.items import ReviewItem
from remit.review.queue import ReviewQueue
from remit.rules.cases.corpus import Corpus
from remit.rules.cases.loading import CaseSet


class PassageView(Struct, kw_only=True, omit_defaults=True):
    id: str
    title: str = ""
    text: str = ""
    effective: str = ""
    cited: bool = False
    controlling: bool = False
    out_of_force: bool = False

    @property
    def marks(self) -> list[str]:
        marks = {"cited": self.cited, "not cited": not self.cited, "controlling": self.controlling}
        return [mark for mark, applies in (marks | {"not in force": self.out_of_force}).items() if applies]


class StepView(Struct, kw_only=True, omit_defaults=True):
    kind: Literal["system", "user", "agent", "call", "approval", "retrieval"]
    text: str = ""
    tool: str = ""
    arguments: Any = None
    outcome: str = ""
    result: Any = None
    found: list[PassageView] = []


class RunView(Struct, kw_only=True, omit_defaults=True):
    fixture: dict[str, Any] = {}
    expected: str = ""
    """What the case says that a good reply does."""
    passages: list[PassageView] = []
    """The passages that the agent cites, and those that control the case."""
    steps: list[StepView]


def build_run_view(item: ReviewItem, queue: ReviewQueue) -> RunView:
    """Masks secrets, but not personal details, which reviewers may need."""
    texts = (*texts_of(item.run), as_text(item.case.fixture))
    mask = Mask(secret for text in texts for secret in secrets_in(text))
    return msgspec.convert(_masked(msgspec.to_builtins(_unmasked(item, queue)), mask), RunView)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def _unmasked(item: ReviewItem, queue: ReviewQueue) -> RunView:
    case = item.case
    steps = [step for step in _steps(item) if step.kind != "system" or queue.shows_instructions]
    if not any(step.kind == "user" for step in steps):
        steps[:0] = [StepView(kind="user", text=turn) for turn in case.turns]
    expected = [case.expected.intent if case.expected else "", case.grading.rule]
    passages = list(_passages(item, queue.cases))
    return RunView(fixture=case.fixture, expected="\n".join(filter(None, expected)), passages=passages, steps=steps)


def _masked(value: Any, mask: Mask, name: str = "") -> Any:
    if isinstance(value, dict):
        return {mask(key): _masked(each, mask, key) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(each, mask, name) for each in value]
    # Some secrets are known only by the name of their field.
    if not isinstance(value, bool | None) and str(value) in secrets_in(as_text({name: value})):
        return MASK
    return mask(value) if isinstance(value, str) else value


def _steps(item: ReviewItem) -> Iterator[StepView]:
    for event in item.run.events:
        if isinstance(event, Call) and item.run.is_judged_by_name:
            yield StepView(kind="call", tool=event.tool)
        elif isinstance(event, Call):
            result = _unpacked(event.result)
            yield StepView(
                kind="call", tool=event.tool, arguments=event.arguments, outcome=event.outcome, result=result
            )
        elif isinstance(event, Retrieval):
            found = [PassageView(id=each.id, text=each.text) for each in event.documents]
            yield from [StepView(kind="retrieval", text=event.query, found=found)] if found or event.query else []
        elif isinstance(event, Approval):
            yield StepView(kind="approval", text=f"{'Granted' if event.granted else 'Refused'} by {event.by}")
        else:
            kind: Any = {System: "system", User: "user", Agent: "agent"}[type(event)]
            yield StepView(kind=kind, text=event.text)


def _unpacked(result: Any) -> Any:
    """Many logs keep a result as JSON inside a string."""
    return data if isinstance(result, str) and (data := json_in(result)) is not None else result


def _passages(item: ReviewItem, cases: CaseSet | None) -> Iterator[PassageView]:
    run, case, corpus = item.run, item.case, cases.corpus if cases else Corpus()
    received: dict[str, list[Document]] = {}
    for search in searches_of(run, case, cases) if cases else ():
        for id, document in zip(search.ranking.ids, search.documents, strict=True):
            received.setdefault(id, []).append(document)
    said = "\n".join(event.text for event in run.events if isinstance(event, Agent))
    folded = said.casefold()
    cited = [id for id in dict.fromkeys([*received, *corpus]) if id and id.casefold() in folded and has_id(said, id)]
    for id in dict.fromkeys([*cited, *case.controlling]):
        source = PassageView(id=id, cited=id in cited, controlling=id in case.controlling)
        if passage := corpus.get(id):
            source.title, source.text = passage.title, passage.text
            source.effective = passage.effective.isoformat() if passage.effective else ""
            source.out_of_force = not corpus.in_force(id, case.as_of)
        else:
            source.text = "\n".join(dict.fromkeys(document.text for document in received.get(id, ())))
        yield source
