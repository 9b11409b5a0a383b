"""Headless Chromium and Firefox, for the tests of pages.

A test takes the fixture `open_page`, and then runs once in each. `-k chromium` chooses one.
"""

import os
import shutil
from pathlib import Path

import pytest

# Playwright cannot drive every release of Firefox, so one that is not the ESR has to be named.
_PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr",)}

# Playwright can neither set Firefox's colour scheme nor turn its scripts off.
only_in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True, scope="module")


@pytest.fixture(scope="module", params=_PROGRAMS)
def browser(request):
    """Playwright runs an event loop in this thread, which would disturb later tests if it outlived the module."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    name = request.param
    program = os.environ.get(name.upper()) or next(filter(None, map(shutil.which, _PROGRAMS[name])), None)
    if not program:
        # In CI a missing browser is a failure, so that these tests cannot go unrun without anyone noticing.
        stop = pytest.fail if os.environ.get("REMIT_REQUIRE_BROWSER") else pytest.skip
        stop(f"needs a browser: put `{_PROGRAMS[name][0]}` on PATH, or name its program in {name.upper()}")
    with sync_playwright() as playwright:
        if name == "chromium":
            browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
        else:
            # This channel drives an unpatched Firefox, over WebDriver BiDi.
            browser = playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        yield browser
        browser.close()


def cut_off(page):
    """The text of what is wider than the window, or than a box that hides or scrolls the rest of it.

    A preview is meant to be cut: a click shows all of it.
    """
    return page.evaluate("""() => [document.documentElement, ...document.body.querySelectorAll("*")]
        .filter((each) => each === document.documentElement || getComputedStyle(each).overflowX !== "visible")
        .filter((each) => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1)
        .filter((each) => !each.matches("input, select, textarea, svg, .preview"))
        .map((each) => each.innerText.slice(0, 80))""")


def listed(page):
    """The ids in a report's list."""
    return page.locator("#list [role=option] b")


@pytest.fixture
def report(open_page):
    """Runs a command, and opens its HTML report."""
    from click.testing import CliRunner

    from remit.cli import main

    def report(arguments, fragment="", **options):
        CliRunner().invoke(main, [*arguments, "--output", "report.html"], catch_exceptions=False)
        return open_page(Path("report.html").absolute().as_uri() + fragment, **options)

    return report


@pytest.fixture
def open_page(browser):
    """Opens a URL as a new user would, with the options of Playwright's `new_context`, such as `color_scheme`.

    The test fails if a script raises, if the page breaks its content security policy, or if it asks for anything from
    another site.
    """
    contexts, faults = [], []

    def open_page(url, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}, **options})
        contexts.append(context)
        own = (url if url.startswith("file:") else "/".join(url.split("/")[:3]) + "/").partition("#")[0]
        context.on("request", lambda sent: sent.url.startswith((own, "data:", "blob:")) or faults.append(sent.url))
        context.on("weberror", lambda raised: faults.append(raised.error.stack))
        context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
