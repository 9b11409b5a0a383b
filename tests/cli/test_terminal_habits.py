"""What people expect of any command: a version, suggestions, completion and NO_COLOR."""

import os
import re
import shutil
import subprocess
from importlib.metadata import version

import pytest
from support.builders import CONTRACT, REMIT, cli, forbidden_run, write

import remit


def test_the_version_is_the_packages():
    assert cli("--version").stdout == f"remit {version('remit')}\n"


def test_every_public_name_is_there_and_listed():
    assert all(hasattr(remit, name) and name in dir(remit) for name in remit.__all__)


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["chekc"], "Did you mean 'check'?"),
        (["GATE"], "Did you mean 'gate'?"),
        (["audit"], "Did you mean 'check'?"),
        (["version"], "Did you mean '--version'?"),
        (["cases", "splt"], "Did you mean 'split'?"),
        (["a-log.json"], "put 'check' before it"),
    ],
)
def test_a_misspelt_command_gets_a_suggestion(words, hint):
    write("a-log.json", "{}")
    done = cli(*words)
    assert (done.returncode, hint in done.stderr) == (2, True)


def test_no_color_beats_force_color():
    write("remit.yaml", CONTRACT)
    forced = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    assert "31m" in cli("check", write("r.json", forbidden_run()), env=forced).stdout
    plain = cli("check", "r.json", "absent.json", env=forced | {"NO_COLOR": "1"})
    assert not re.search(r"\x1b\[[0-9;]*3[0-8]m", plain.stdout + plain.stderr)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_commands_options_values_and_paths():
    script = """
        eval "$(remit completion bash)"
        compopt() { echo "$@"; }
        offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMPREPLY=(); _remit_completion remit; }
        show() { offer "$@"; echo "${COMPREPLY[*]}"; }
        show remit che
        show remit check --contr
        show remit check --only ap
        show remit explain FORB
        offer remit check lo
        offer remit cases split de
    """
    environment = os.environ | {"PATH": f"{REMIT.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], capture_output=True, encoding="utf-8", env=environment)
    assert done.stdout.splitlines() == ["check", "--contract", "approval", "FORBIDDEN_ACTION", *["-o default"] * 2]
