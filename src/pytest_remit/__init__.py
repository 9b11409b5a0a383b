"""Remit's pytest plugin. Every session loads it, so it stands outside `remit` and imports that only when it is used."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from remit import Report

WARNINGS = pytest.StashKey[list[str]]()
"""What the running test has to show. Python's own warnings would not do, since `-W error` makes them block."""


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("remit", "checking agents with Remit")
    group.addoption("--remit-contract", metavar="FILE", help="The contract. Default: remit.yaml in the set or rootdir.")
    group.addoption("--remit-cases", metavar="DIR", help="Collect this case set, with a test for each case.")
    group.addoption("--remit-runs", metavar="RUNS", action="append", help="Grade the cases on these stored runs.")
    group.addoption("--remit-agent", metavar="MODULE:FUNCTION", help="Replay each case against this agent.")
    group.addoption("--remit-backend", metavar="MODULE:CLASS", help="Answer its tools with this class.")
    group.addoption("--remit-user", metavar="MODULE:FUNCTION", help="Play its user with this function.")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[WARNINGS] = []
    cases, runs, agent = (config.getoption(f"remit_{name}") for name in ("cases", "runs", "agent"))
    if cases is None and runs is None and agent is None:
        return
    if not cases or bool(runs) == bool(agent):
        raise pytest.UsageError("a case set needs --remit-cases DIR, and one of --remit-runs and --remit-agent")
    from pytest_remit.cases import CaseTests

    config.pluginmanager.register(CaseTests(config, cases, runs, agent, _contract(config)), "remit-cases")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    """The warnings travel in the test's report, and so reach the summary from another process too."""
    outcome = yield
    if texts := list(filter(None, item.config.stash[WARNINGS])):
        outcome.get_result().remit_warnings = "\n\n".join(texts)
    item.config.stash[WARNINGS].clear()


def pytest_terminal_summary(terminalreporter: Any) -> None:
    reports = [each for group in terminalreporter.stats.values() for each in group if hasattr(each, "remit_warnings")]
    if reports:
        terminalreporter.section("remit warnings", yellow=True)
    for report in reports:
        terminalreporter.line(f"{report.nodeid}\n{report.remit_warnings}\n")


@pytest.fixture(scope="session")
def assert_remit(pytestconfig: pytest.Config) -> "Callable[..., Report]":
    """`assert_remit(runs)` fails the test, with the findings, unless the runs keep to the contract."""
    from remit.testing import assert_passes, describe_warnings

    def assert_remit(runs: Any, contract: Any = None, **options: Any) -> "Report":
        __tracebackhide__ = True
        if contract is None:
            contract = _contract(pytestconfig, has_cases=options.get("cases") is not None)
        report = assert_passes(runs, contract, **options)
        pytestconfig.stash[WARNINGS].append(describe_warnings(report.runs, report.warnings))
        return report

    return assert_remit


def _contract(config: pytest.Config, has_cases: bool = True) -> Path | None:
    """It does not depend on the current folder, which tests often change. A case set brings its own."""
    named: str | None = config.getoption("remit_contract")
    if named:
        return config.invocation_params.dir / named
    from remit.rules.contract.discovery import find_contract

    return None if has_cases else find_contract(config.rootpath)
