"""Keeps a log's secrets out of what is shown, also where one is repeated without the words that mark it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

import msgspec

from remit.model.findings import Finding
from remit.model.location import Clause
from remit.model.run import Agent, Call, Retrieval, Run, System, User
from remit.redaction.secrets import MASK, find_secrets, mask_secrets

_WORD = re.compile(r"""[^\s"'`,;:=(){}\[\]<>\\…]{5,}[^\s"'`,;:=(){}\[\]<>\\….]""")
_DIGIT = re.compile(r"[0-9]")
_SHORTEST = 6
_MOST_WORDS = 500
_CONTEXT = 120


class Mask:
    """Masks what looks like a secret, and the `known` ones wherever they stand."""

    def __init__(self, known: Iterable[str]) -> None:
        # A password such as `postgres` is also a word, and to mask it everywhere would spell it out.
        distinct = {secret for secret in known if len(secret) >= _SHORTEST and _DIGIT.search(secret)}
        self._known = sorted(distinct, key=lambda secret: (-len(secret), secret))[:_MOST_WORDS]

    def __call__(self, text: str) -> str:
        text = mask_secrets(text)
        for secret in self._known:
            text = text.replace(secret, MASK)
        return text


def secrets_in(text: str) -> list[str]:
    return [text[start:end] for start, end in find_secrets(text)]


def mask_findings(findings: list[Finding], run: Run) -> None:
    shown = "\n".join(text for finding in findings for text in _quoted_by(finding))
    words = dict.fromkeys(word for word in _WORD.findall(shown) if _DIGIT.search(word))
    if known := [*secrets_in(shown), *_secrets_among(list(islice(words, _MOST_WORDS)), run)]:
        mask = Mask(known)
        for finding in findings:
            finding.message, finding.evidence, finding.detail = map(mask, _quoted_by(finding)[:3])
            finding.tool = finding.tool and mask(finding.tool)
            finding.rule = finding.rule and Clause(mask(finding.rule.text), finding.rule.location)


def _quoted_by(finding: Finding) -> tuple[str, ...]:
    return finding.message, finding.evidence, finding.detail, finding.rule.text if finding.rule else ""


def _secrets_among(words: list[str], run: Run) -> Iterator[str]:
    """Each word is judged where the run first has it. To search the whole run would take as long as grading it."""
    for text in texts_of(run) if words else ():
        for word in [word for word in words if word in text]:
            words.remove(word)
            at = text.index(word)
            before = min(at, _CONTEXT)
            around = text[at - before : at + len(word) + _CONTEXT]
            for start, end in find_secrets(around):
                yield around[max(start, before) : min(end, before + len(word))]
        if not words:
            return


def texts_of(run: Run) -> Iterator[str]:
    for event in run.events:
        if isinstance(event, Call):
            yield from (f"{name}={value}" for name, value in encoded_arguments(event))
            yield event.result_text
        elif isinstance(event, Retrieval):
            yield event.query
            yield from (document.text for document in event.documents)
        elif isinstance(event, System | User | Agent):
            yield event.text


def encoded_arguments(call: Call) -> Iterator[tuple[str, str]]:
    """Each name, with its value as JSON. Arguments that do not parse have no name, and stay as they are."""
    if isinstance(call.arguments, str):
        yield "", call.arguments
    else:
        yield from ((name, msgspec.json.encode(value).decode()) for name, value in (call.arguments or {}).items())
