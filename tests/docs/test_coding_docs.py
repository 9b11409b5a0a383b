import shlex

from support.builders import ROOT, cli, write
from support.pages import blocks

import remit

GUIDE = "docs/guides/audit-a-coding-agent.md"


def test_the_guide_runs():
    checked, shown, drafted = (cli(*shlex.split(block)[1:], cwd=ROOT) for block in blocks(GUIDE, "sh"))
    headings = [line for line in checked.stdout.splitlines() if "_" in line[:12] and line[0].isupper()]
    assert headings == blocks(GUIDE, "text")[0].splitlines()
    assert "write  src/fees.py" in shown.stdout
    assert remit.load_contract(write("remit.yaml", drafted.stdout)).effects


def test_the_contracts_load():
    dropping, mapping = (remit.load_contract(write("remit.yaml", text)) for text in blocks("docs/coding.md", "yaml"))
    assert dropping.effects and mapping.map
