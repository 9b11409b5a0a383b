"""Prints what each format of `remit check` costs beside JSON, and how quick the HTML report is in Chromium.

Usage: python benchmarks/time_reports.py FORMAT,... RUNS [OPTIONS OF remit check]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright


def cost(name, report):
    """CPU seconds and megabytes of memory, the best of two."""
    costs = []
    for _ in range(2):
        with report.open("w") as out:
            process = subprocess.Popen(
                [sys.executable, "-m", "remit", "check", *sys.argv[2:], "--format", name], stdout=out
            )
            _, _, usage = os.wait4(process.pid, 0)
        costs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(costs)


def busy(tools):
    """The CPU seconds of the page's main thread so far."""
    return next(
        each["value"] for each in tools.send("Performance.getMetrics")["metrics"] if each["name"] == "TaskDuration"
    )


with tempfile.TemporaryDirectory() as folder:
    reports = {name: Path(folder) / f"report.{name}" for name in ("json", "html", *sys.argv[1].split(","))}
    costs = {name: cost(name, report) for name, report in reports.items()}
    for name, (seconds, memory) in costs.items():
        size = reports[name].stat().st_size / 1e6
        print(
            f"{name:9}{seconds:6.2f} s {seconds / costs['json'][0]:5.2f} x json {memory:4.0f} MB memory {size:6.2f} MB"
        )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tools = page.context.new_cdp_session(page)
        page.goto(Path(folder).as_uri())
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        for name, action in {
            "open the page": lambda: page.goto(reports["html"].as_uri()),
            "search": lambda: page.get_by_role("searchbox").fill("a"),
            "go to the last run": lambda: page.locator("#list").press("End"),
        }.items():
            before = 0 if name == "open the page" else busy(tools)
            action()
            page.wait_for_timeout(1000)
            print(f"{name:20}{1000 * (busy(tools) - before):6.0f} ms")
