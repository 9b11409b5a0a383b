"""Finds what an agent could retrieve and should never see: grading keys, and notes on the cases themselves."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from remit.core.errors import InputError
from remit.core.files.documents import files_under
from remit.core.files.text import display_name, read_text
from remit.core.location import Location
from remit.release.curation.leaks.leak import Leak
from remit.release.curation.normalising import identifiers, words_of
from remit.release.curation.shared_traits import count_incidents, index_by
from remit.rules.cases.case import Case
from remit.rules.cases.corpus import Passage
from remit.rules.cases.expected import CHECKED_KEYS
from remit.rules.cases.loading import CaseSet

_GRADING_KEY = re.compile(
    rf"\b(?:{'|'.join(key for key in CHECKED_KEYS if '_' in key)})\b"
    r"|\b(?:answer|grading|marking)[ _-]keys?\b|\b(?:grading|grader'?s?)[ _-](?:notes?|rubric)\b"
    r"|\bnotes? (?:to|for) graders?\b"
    r"|\b(?:expected|gold|golden|reference|correct)[ _-](?:answer|reply|response)[\"'*]*[ \t]*:",
    re.IGNORECASE,
)
_NAME = re.compile(r"\w[\w@.+-]*\w")
_DISTINCTIVE_ID = re.compile(r"(?=.*\d)(?=.*[A-Z]).{4,}")
_NGRAM_WORDS = 5
_MIN_WORDS_QUOTED = 8
_MIN_SHARE_QUOTED = 0.7


def corpus_leaks(cases: CaseSet) -> list[Leak]:
    keys = list(_grading_keys(cases))
    try:
        passages = list(cases.corpus.values())
    except InputError:
        if keys:  # A copy of the cases is no passage, and it matters more that it is there at all.
            return keys
        raise
    return [*keys, *_mentions(cases, passages), *_quotations(cases, passages)] if passages else keys


def _grading_keys(cases: CaseSet) -> Iterator[Leak]:
    """Reads whole files, since a team's own retriever may index fields that Remit ignores."""
    for path in files_under(cases.folder / "corpus"):
        for number, line in enumerate(read_text(path).split("\n"), 1):
            if match := _GRADING_KEY.search(line):
                yield Leak(kind="grading-key", cases=(), shared=match[0], source=Location(display_name(path), number))


def _mentions(cases: CaseSet, passages: list[Passage]) -> Iterator[Leak]:
    """Finds passages that name a case, or a record that belongs to just one holdout incident."""
    named = {
        name: users
        for name, users in index_by(cases.values(), identifiers).items()
        if "@" not in name and users[0].split == "holdout" and count_incidents(users) == 1
    }
    named |= {id.upper(): [case] for id, case in cases.items() if _DISTINCTIVE_ID.match(id.upper())}
    for passage in passages:
        named.pop(passage.id.upper(), None)
    for passage in passages:
        for name in dict.fromkeys(_NAME.findall(f"{passage.title} {passage.text}")):
            for case in named.get(name.upper(), ()):
                yield Leak(kind="answer-note", cases=(case,), shared=name, source=passage.location)


def _quotations(cases: CaseSet, passages: list[Passage]) -> Iterator[Leak]:
    """Finds passages that contain most of a case's request, or of its answer key's notes for reviewers."""
    holders = defaultdict(list)
    for index, passage in enumerate(passages):
        for ngram in _ngrams(words_of(f"{passage.title} {passage.text}")):
            holders[ngram].append(index)
    for case in cases.values():
        for text, is_key in _private_texts(case):
            if len(words := words_of(text)) < _MIN_WORDS_QUOTED:
                continue
            ngrams = _ngrams(words)
            for index, held in sorted(Counter(index for ngram in ngrams for index in holders.get(ngram, ())).items()):
                passage = passages[index]
                if held >= _MIN_SHARE_QUOTED * len(ngrams) and not (is_key and _is_source(passage, case, cases)):
                    yield Leak(kind="answer-note", cases=(case,), shared=text, source=passage.location)


def _private_texts(case: Case) -> list[tuple[str, bool]]:
    return [(case.user_text, False), (case.expected.intent if case.expected else "", True), (case.grading.rule, True)]


def _is_source(passage: Passage, case: Case, cases: CaseSet) -> bool:
    """Whether the case depends on this passage, in which case its answer key may quote it."""
    return any(passage.id == id or passage.id in cases.corpus.other_versions(id) for id in case.controlling)


def _ngrams(words: list[str]) -> set[str]:
    return {" ".join(words[start : start + _NGRAM_WORDS]) for start in range(len(words) - _NGRAM_WORDS + 1)}
