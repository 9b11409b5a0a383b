"""Headless Chromium, for the tests of pages.

A test module asks for it with `pytestmark = needs_browser`, and takes the fixture `open_page`.
"""

import os
import shutil

import pytest

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")

# In CI a missing browser is a failure, so that these tests cannot go unrun without anyone noticing.
needs_browser = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("REMIT_REQUIRE_BROWSER"),
    reason="needs a browser: put `chromium` on PATH, or name Chrome's program in CHROMIUM",
)


@pytest.fixture(scope="module")
def chromium():
    """Playwright runs an event loop in this thread, which would disturb later tests if it outlived the module."""
    from playwright.sync_api import sync_playwright

    assert CHROMIUM, "`chromium` is not on PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """Opens a URL as a new user would, with the options of Playwright's `new_context`, such as `color_scheme`.

    The test fails if a script raises, if the page breaks its content security policy, or if it asks for anything from
    another site.
    """
    contexts, faults = [], []

    def open_page(url, **options):
        context = chromium.new_context(**{"viewport": {"width": 1280, "height": 900}, **options})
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
