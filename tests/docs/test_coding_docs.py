import shlex

from support.builders import ROOT, cli, write
from support.pages import blocks

import remit
from remit.effects.shell.program_specs import _DATA

GUIDE = "docs/guides/audit-a-coding-agent.md"


def test_the_guide_runs():
    checked, shown, drafted = (cli(*shlex.split(block)[1:], cwd=ROOT) for block in blocks(GUIDE, "sh"))
    headings = [line for line in checked.stdout.splitlines() if "_" in line[:12] and line[0].isupper()]
    assert headings == blocks(GUIDE, "text")[0].splitlines()
    assert "write  src/fees.py" in shown.stdout
    assert remit.load_contract(write("remit.yaml", drafted.stdout)).effects


def test_the_contract_loads():
    assert remit.load_contract(write("remit.yaml", blocks("docs/coding.md", "yaml")[0])).map


def test_every_utility_and_wrapper_is_listed():
    page = (ROOT / "docs/shell.md").read_text(encoding="utf-8")
    names = ", ".join([*_DATA["utilities"], *_DATA["wrappers"]]).split(", ")
    assert [name for name in names if f"`{name}`" not in page] == ["git"]
