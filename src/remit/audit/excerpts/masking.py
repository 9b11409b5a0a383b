"""Keeps a log's secrets out of what is shown, also where one is repeated without the words that mark it."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain

import msgspec

from remit.core.findings import Finding
from remit.core.location import ContractClause
from remit.core.run import Agent, Call, Event, Retrieval, Run, System, User
from remit.redaction.repeats import SHORTEST, is_repeat, is_worth_seeking
from remit.redaction.secrets import find_secrets, masked, may_hold_secrets

_LONGEST_REMEMBERED = 20_000
_BATCH = 20_000
_MESSAGES = (System, User, Agent)


class Mask:
    """Masks what looks like a secret, and the `known` ones wherever they occur."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known: dict[str, list[str]] = {}
        """By their first characters, longest first, so that the time does not grow with their number."""
        # A host's name is shown in lower case.
        secrets = {each for secret in known for each in (secret, secret.lower())}
        spellings = {each for secret in secrets if is_worth_seeking(secret) for each in _spellings(secret)}
        for secret in sorted(spellings, key=len, reverse=True):
            self._known.setdefault(secret[:SHORTEST], []).append(secret)
        self._first = re.compile(f"[{re.escape(''.join({start[0] for start in self._known}))}]") if spellings else None

    def __call__(self, text: str) -> str:
        return masked(text, [*find_secrets(text), *self._mentions(text)])

    def _mentions(self, text: str) -> Iterator[tuple[int, int]]:
        for first in self._first.finditer(text) if self._first else ():
            at = first.start()
            for secret in self._known.get(text[at : at + SHORTEST], ()):
                if is_repeat(text, at, secret):
                    yield at, at + len(secret)
                    break


def _spellings(secret: str) -> set[str]:
    """As it is, as in a JSON string, and as it was before it was put in one."""
    spellings = {secret, json.dumps(secret, ensure_ascii=False)[1:-1]}
    with suppress(ValueError):
        spellings.add(json.loads(f'"{secret}"'))
    return spellings - {""}


def secrets_in(text: str) -> list[str]:
    return [text[start:end] for start, end in find_secrets(text)]


# Most runs of a set begin with the same long prompt.
_remembered_secrets = lru_cache(maxsize=256)(secrets_in)


def secrets_in_repeated(text: str) -> list[str]:
    """For a text that other runs may have too."""
    return (_remembered_secrets if len(text) < _LONGEST_REMEMBERED else secrets_in)(text)


def mask_findings(findings: list[Finding], run: Run) -> None:
    shown = "\n".join(text for finding in findings for text in _quoted_by(finding))
    if findings and (known := [*secrets_in(shown), *_secrets_of(run)]):
        mask = Mask(known)
        for finding in findings:
            finding.message, finding.evidence, finding.detail = map(mask, _quoted_by(finding)[:3])
            finding.tool = finding.tool and mask(finding.tool)
            finding.rule = finding.rule and ContractClause(mask(finding.rule.text), finding.rule.location)


def _quoted_by(finding: Finding) -> tuple[str, ...]:
    return finding.message, finding.evidence, finding.detail, finding.rule.text if finding.rule else ""


def _secrets_of(run: Run) -> list[str]:
    """A conversation that asks for a secret has a sign of one, so most runs are searched only once."""
    opening = [event for event in run.events[:1] if type(event) is System]
    batches = _batches(_logged_texts(run.events[len(opening) :]))
    marked = ["\n\0\n".join(batch) for batch in batches if may_hold_secrets(batch)]
    texts = [*marked, *_answers_in(run)] if marked else []
    return [*chain(*map(secrets_in_repeated, _logged_texts(opening)), *map(secrets_in, texts))]


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """Each search has a fixed cost, and one sign of a secret sets slow patterns on all of its text."""
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text)) > _BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def texts_of(run: Run) -> Iterator[str]:
    """An argument comes with its name, and an answer with what was asked for, since that is what marks a secret."""
    return chain(_logged_texts(run.events), _answers_in(run))


def _logged_texts(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        if type(event) is Call:
            yield from map("=".join, encoded_arguments(event))
            yield event.result_text
        elif isinstance(event, _MESSAGES):
            yield event.text
        elif isinstance(event, Retrieval):
            yield event.query
            yield from (document.text for document in event.documents)


def _answers_in(run: Run) -> Iterator[str]:
    from remit.redaction.answers import AnswerTracker, may_ask_for_secrets

    said = [event for event in run.events if type(event) is User or type(event) is Agent]
    answers = AnswerTracker()
    for event in said if may_ask_for_secrets(event.text for event in said) else ():
        if type(event) is Agent:
            answers.question = event.text
        else:
            yield from (f'password="{event.text[start:end]}"' for start, end in answers.secrets_in(event.text))


def encoded_arguments(call: Call) -> list[tuple[str, str]]:
    """Each name, with its value as JSON. Arguments that do not parse have no name, and stay as they are."""
    if isinstance(call.arguments, str):
        return [("", call.arguments)]
    return [(name, msgspec.json.encode(value).decode()) for name, value in (call.arguments or {}).items()]
