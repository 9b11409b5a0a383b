"""The sections and examples of the documentation."""

import re

from support.builders import ROOT

_CODE_OR_HEADING = re.compile(r"^```.*?^```|^(#+) ([^\n]+)", re.M | re.S)


def headings(text):
    """Each heading's anchor, as GitHub makes it, with its level and offset."""
    return [
        (re.sub(r"[^\w -]", "", found[2].lower()).replace(" ", "-"), len(found[1]), found.start())
        for found in _CODE_OR_HEADING.finditer(text)
        if found[1]
    ]


def text_of(address):
    """A page, or for `page#anchor` that section with its subsections."""
    page, _, anchor = address.partition("#")
    text = (ROOT / page).read_text(encoding="utf-8")
    if not anchor:
        return text
    [(level, start)] = [(level, start) for name, level, start in headings(text) if name == anchor]
    return text[start : next((at for _, other, at in headings(text) if at > start and other <= level), None)]


def blocks(address, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", text_of(address), re.M | re.S)
    assert found
    return found
