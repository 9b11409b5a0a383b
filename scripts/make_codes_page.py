"""Prints docs/codes.md, from the catalogue that `remit explain` reads."""

from textwrap import fill

from remit.checks.catalogue import CATALOGUE
from remit.checks.registry import CHECK_OF_CODE

print("<!-- Made by `python scripts/make_codes_page.py > docs/codes.md`. -->\n\n# Codes\n")
print("Each finding has one of these codes. `remit explain CODE` prints the same text.")
for code, entry in CATALOGUE.items():
    source = f"From the `{CHECK_OF_CODE[code]}` check." if code in CHECK_OF_CODE else ""
    paragraphs = [
        f"## {code}",
        f"{entry.summary} {source}".strip(),
        entry.meaning,
        f"**Example.** {entry.example}",
        f"**What to do.** {entry.remedy}",
    ]
    for paragraph in paragraphs:
        print(f"\n{fill(paragraph, 120, break_on_hyphens=False)}")
