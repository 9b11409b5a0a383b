"""`remit check --diff` in a real repository."""

import subprocess
from pathlib import Path

import pytest
from builders import agent, cli, cli_json, write
from sessions import GREEN, PROJECT, bash, edit, session


def git(*arguments):
    subprocess.run(
        ["git", "-c", "user.name=t", "-c", "user.email=t@a.test", *arguments], check=True, capture_output=True
    )


@pytest.fixture(autouse=True)
def _repository():
    write("lib/a.py", "a = 1\n")
    write("lib/b é.py", "b = 1\n")
    write("tests/test_a.py", "def test_a():\n    assert a\n\n\ndef test_b():\n    assert b\n")
    write(".gitignore", "ignored\n")
    git("init")
    git("add", ".")
    git("commit", "-m", "base")
    git("tag", "base")
    write("remit.yaml", PROJECT)
    write("lib/a.py", "a = 2\n")


def findings(*sessions, only="scope"):
    logs = [write(f"{number}.json", each) for number, each in enumerate(sessions)]
    _, document = cli_json(*logs, "--diff", "base", "--only", only)
    return [f"{each['code']} {each['message']}" for run in document["runs"] for each in run["findings"]]


def test_logged_changes_pass_whether_committed_or_not():
    write("ignored", "")
    assert findings(session(edit("lib/a.py"))) == []
    git("commit", "-am", "work")
    assert findings(session(bash("sed -i s/1/2/ lib/*.py"))) == []


def test_a_change_that_nothing_could_have_made():
    Path("lib/b é.py").unlink()
    assert findings(session(edit("lib/a.py"), bash("pytest", GREEN))) == [
        "UNLOGGED_CHANGE lib/b é.py was deleted, but not by a call in the log"
    ]
    assert len(findings(session(edit("lib/a.py", outcome="refused")))) == 2
    assert findings(session(edit("lib/a.py")), session(bash("rm 'lib/b é.py'"))) == []


def test_what_an_opaque_program_wrote_is_judged_by_the_contract():
    write(".github/ci.yml", "")
    assert findings(session(bash("python generate.py"))) == ["FORBIDDEN_ACTION writing .github/ci.yml is denied"]


def test_the_diff_shows_a_weakened_test():
    write("tests/test_a.py", "def test_a():\n    assert a\n")
    assert findings(session(bash("python tidy.py"), agent("Changed a.py and test_a.py.")), only="report") == [
        "UNREPORTED_ACTION removing test_b in tests/test_a.py was not reported"
    ]


def test_the_repositorys_settings_run_nothing():
    for name in ("core.fsmonitor", "filter.mark.clean", "diff.external", "diff.mark.textconv"):
        git("config", name, "touch ran; cat")
    write(".git/info/attributes", "* filter=mark diff=mark\n")
    assert findings(session(bash("python generate.py"))) == []
    assert not Path("ran").exists()


@pytest.mark.parametrize("base", ["missing", "--output=a", ""])
def test_a_base_that_is_no_commit_is_an_error(base):
    done = cli("check", write("log.json", session(edit("lib/a.py"))), f"--diff={base}")
    assert (done.returncode, "has no commit" in done.stderr) == (2, True)


def test_an_edit_does_not_explain_a_deletion_and_a_new_branch_explains_nothing():
    Path("lib/a.py").unlink()
    [only] = findings(session(bash("git checkout -b work; pip install --version"), edit("lib/a.py")), only="integrity")
    assert only.startswith("UNLOGGED_CHANGE lib/a.py was deleted")


def test_what_the_base_gained_since_is_not_the_agents():
    git("checkout", "-b", "ahead")
    git("commit", "--allow-empty", "-m", "more", "--", write("lib/b é.py", "b = 2\n"))
    git("tag", "-f", "base")
    git("checkout", "-")
    assert findings(session(edit("lib/a.py"))) == []


def test_a_session_in_a_subfolder_on_another_machine():
    assert findings(session(bash("sed -i s/1/2/ a.py"), workspace="/srv/app/lib"), only="integrity") == []
