"""Every link in the documentation leads somewhere, and the README leads to every page."""

import re

import pytest
from support.builders import ROOT
from support.pages import headings

README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/**/*.md"))


def links_of(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    for address in re.findall(r'(?:\]\(|src=")([^)"\s]+)[)"]', prose):
        path, _, anchor = address.partition("#")
        if "://" not in path:
            yield (page.parent / path).resolve() if path else page, anchor


def exists(path, anchor):
    if not anchor or not path.exists():
        return path.exists()
    return any(name == anchor for name, _, _ in headings(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("page", [README, ROOT / "CHANGELOG.md", *MANUAL], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    assert [link for link in links_of(page) if not exists(*link)] == []


def test_the_readme_links_to_every_page():
    assert set(MANUAL) - {path for path, _ in links_of(README)} == set()
