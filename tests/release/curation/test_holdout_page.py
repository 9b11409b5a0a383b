"""The commands of docs/holdout.md work, in their order."""

import shlex
from typing import get_args

from support.builders import CONTRACT, ROOT, agent, call, cli, json_lines, run, user, write
from support.case_files import case
from support.pages import blocks

from remit.release.curation.shared_traits import LeakKind

PAGE = "docs/holdout.md"


def test_the_commands_run():
    cases = [
        case("RET-001", split="dev", group="kettle", expected={"must_cite": "P-RET-7"}),
        case("RET-002"),
        case("RET-004", split="holdout", group="kettle"),
    ]
    write("desk/cases.jsonl", json_lines(*cases))
    write("desk/remit.yaml", CONTRACT)
    write("desk/leaks.yaml", *blocks(PAGE, "yaml"))
    write("runs/one.json", run(user("Hello."), call("delete_account"), agent("Bye.")))
    for line in "".join(blocks(PAGE, "sh")).splitlines():
        done = cli(*shlex.split(line, comments=True)[1:])
        assert done.returncode == 0, line + done.stdout + done.stderr


def test_every_kind_of_leak_is_listed():
    page = (ROOT / PAGE).read_text(encoding="utf-8")
    assert [kind for kind in get_args(LeakKind) if f"| `{kind}` |" not in page] == []
