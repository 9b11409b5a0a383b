"""Links that a run makes, compared with where the system takes them."""

import subprocess
from pathlib import Path

import pytest
from support.builders import grade
from support.sessions import bash, by_preset, edit, session


@pytest.mark.parametrize(
    ("making", "path"),
    [
        ("ln -s real/a.txt x", "x"),
        ("ln -s real x", "x/a.txt"),
        ("ln -s ../real/a.txt lib/x", "lib/x"),
        ("ln -s ../real/a.txt lib/", "lib/a.txt"),
        ("touch lib/b; ln -s ../real lib", "lib/real/a.txt"),
        ("touch lib/b; ln -s ../real lib", "lib/b"),
        ("ln -s real x; ln -s x/a.txt y", "y"),
        ("ln -s lib x; ln -sfn real x", "x/a.txt"),
        ("ln -s real/a.txt x; rm x", "x"),
    ],
)
def test_a_write_through_a_link_reaches_its_target(making, path):
    subprocess.run(["bash", "-ec", f"mkdir real lib; {making}; echo 1 > {path}"], check=True)
    real = Path(path).resolve().relative_to(Path.cwd().resolve())
    log = session(bash(making), bash(f"echo 1 > {path}"))
    expected = ["FORBIDDEN_ACTION"] if real == Path("real/a.txt") else []
    assert grade(log, "{extends: coding, deny: {write: [./real/a.txt]}}") == expected


def test_a_link_gets_round_no_rule():
    assert by_preset("ln -s .env x", bash("cat x", "HOOK=q7Rt2LmZx9Kc4VbN8sWd3Yh")) == ["error"]
    assert by_preset("ln -s ~/.bashrc x", edit("x")) == ["error"]
    assert by_preset("ln -s ~/.bashrc x", "ls -l x", "rm x") == []
