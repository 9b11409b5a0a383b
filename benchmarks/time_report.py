"""Prints the CPU time that Chromium's main thread takes over an HTML report.

Usage: python benchmarks/time_report.py REPORT.html
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright


def busy_seconds(tools):
    metrics = tools.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "TaskDuration")


report = Path(sys.argv[1]).resolve()
with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    tools = page.context.new_cdp_session(page)
    page.goto(report.parent.as_uri())
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    actions = {
        "open the page": lambda: page.goto(report.as_uri()),
        "search": lambda: page.get_by_role("searchbox").fill("refund"),
        "go to the last run": lambda: page.locator("#list").press("End"),
    }
    before = 0  # A new page starts the count again.
    for name, action in actions.items():
        action()
        page.wait_for_timeout(3000)
        print(f"{name:20}{1000 * ((now := busy_seconds(tools)) - before):6.0f} ms")
        before = now
