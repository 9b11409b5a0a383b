"""A case set as tests: `cases/incidents.yaml::RET-004`."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from pytest_remit import WARNINGS
from remit import Case, InputError, Report, RunResult, check, load_cases, replay
from remit.testing import describe_findings, describe_warnings


class CaseTests:
    """The plugin that is registered once a set is named."""

    def __init__(
        self, config: pytest.Config, folder: str, runs: list[str] | None, agent: str | None, contract: Path | None
    ) -> None:
        try:
            self.cases = load_cases(folder)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        self.runs = runs
        self._warnings = config.stash[WARNINGS]
        self._agent, self._contract = agent, contract
        self._replay_options = {name: config.getoption(f"remit_{name}") for name in ("backend", "user")}
        self._start = config.invocation_params.dir
        self._files = [file.resolve() for file in self.cases.files]
        self._name_the_files(config)

    def _name_the_files(self, config: pytest.Config) -> None:
        """A set outside the paths being tested would pass unseen. Naming a file or a case of it narrows it."""
        named = [(self._start / argument.partition("::")[0]).resolve() for argument in config.args]
        if not any(path in self._files for path in named):
            config.args += map(str, self._files)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> "CaseFile | None":
        is_ours = file_path.resolve() in self._files
        return CaseFile.from_parent(parent, path=file_path, tests=self) if is_ours else None

    def cases_in(self, file: Path) -> list[Case]:
        names = {case.location.file for case in self.cases.values()}
        names = {name for name in names if (self._start / name).resolve() == file.resolve()}
        return [case for case in self.cases.values() if case.location.file in names]

    def is_first(self, file: Path) -> bool:
        return file.resolve() == self._files[0]

    def problems_of(self, case: Case) -> str:
        """Why the case fails. It is empty when the case passes."""
        report = self.stored if self.runs else self._grade(case)
        results = self._stored_by_case.get(case.id, []) if self.runs else report.runs
        findings = [(result.id, finding) for result in results if result.flagged for finding in result.findings]
        self._warnings.append(describe_warnings(each for each in results if not each.flagged))
        lacks = [id for id in report.summary.missing_cases if case.id in (id, id.rpartition("#")[0])]
        errors = [InputError(f"there is no run for {id}", case.location) for id in lacks]
        # The errors of stored runs have a test of their own, so that one broken log does not fail every case.
        errors += report.errors if lacks or not self.runs else []
        return describe_findings(findings, errors)

    @cached_property
    def stored(self) -> Report:
        return self._grade(None)

    @cached_property
    def _stored_by_case(self) -> dict[str | None, list[RunResult]]:
        results: dict[str | None, list[RunResult]] = {}
        for result in self.stored.runs:
            results.setdefault(result.case, []).append(result)
        return results

    def _grade(self, case: Case | None) -> Report:
        """Grades the stored runs, or replays one case. An earlier test may have left the folder that paths start in."""
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self._start)
            if case is None:
                return check(self.runs or [], self._contract, cases=self.cases)
            runs = replay.run(self.cases, self._agent or "", only=case.id, **self._replay_options)
            return check(runs, self._contract, cases=self.cases)


class CaseFile(pytest.File):
    def __init__(self, *, tests: CaseTests, **node: Any) -> None:
        super().__init__(**node)
        self.tests = tests

    def collect(self) -> Iterator["CaseItem"]:
        if self.tests.runs and self.tests.is_first(self.path):
            yield CaseItem.from_parent(self, name="every-run-can-be-graded", tests=self.tests, case=None)
        for case in self.tests.cases_in(self.path):
            item = CaseItem.from_parent(self, name=case.id, tests=self.tests, case=case)
            item.extra_keyword_matches.update(filter(None, (*case.slices, case.risk, case.split, case.group)))
            yield item


class CaseItem(pytest.Item):
    def __init__(self, *, tests: CaseTests, case: Case | None, **node: Any) -> None:
        super().__init__(**node)
        self._tests, self._case = tests, case

    def runtest(self) -> None:
        tests = self._tests
        try:
            problems = tests.problems_of(self._case) if self._case else describe_findings([], tests.stored.errors)
        except InputError as error:
            problems = describe_findings([], [error])
        if problems:
            pytest.fail(problems, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self._case.location.line - 1, 0) if self._case else 0, self.name
