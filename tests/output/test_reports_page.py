"""docs/reports.md is true."""

import shlex
from pathlib import Path

from support.builders import EXAMPLES, ROOT, cli
from support.pages import blocks

from remit.output.formats import FORMATS


def test_its_commands_run():
    Path("examples").symlink_to(EXAMPLES)
    [commands] = blocks("docs/reports.md", "sh")
    assert [cli(*shlex.split(line)[1:]).returncode for line in commands.splitlines()] == [1, 1]
    assert Path("comment.txt").read_text(encoding="utf-8").startswith("## ❌ remit check: BLOCKED")


def test_it_lists_every_format_with_its_extensions():
    rows = (ROOT / "docs/reports.md").read_text(encoding="utf-8").splitlines()
    for name, each in FORMATS.items():
        row = next(row for row in rows if row.startswith((f"| `{name}`", f"| [`{name}`")))
        assert row.split("|")[2].strip() == ", ".join(f"`{extension}`" for extension in each.extensions)
