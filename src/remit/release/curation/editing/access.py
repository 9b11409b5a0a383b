"""Loads a case set under a lock, so that concurrent edits cannot overwrite each other."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from remit.audit.options import CaseSource, open_cases
from remit.core.files.locks import locked
from remit.rules.cases.loading import CaseSet, find_case_files


@contextmanager
def editing(cases: CaseSource) -> Iterator[CaseSet]:
    """Waits for any other editor of the set, and only then reads it."""
    with locked(cases.folder if isinstance(cases, CaseSet) else find_case_files(Path(cases))[0]):
        yield open_cases(cases)
