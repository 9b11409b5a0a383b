"""`remit check --diff` in a real repository."""

import hashlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support.builders import agent, call, cli, cli_json, write
from support.sessions import GREEN, PROJECT, bash, edit, session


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


UNLOGGED = "UNLOGGED_CHANGE {} was {}, but not by a call in the log"


def commit_base():
    git("add", "--all", "--", ":!remit.yaml", ":!lib/a.py")
    git("commit", "-m", "more")
    git("tag", "-f", "base")


@pytest.mark.parametrize("mark", ["--assume-unchanged", "--skip-worktree"])
def test_a_mark_in_the_index_hides_nothing(mark):
    git("update-index", mark, "lib/b é.py", "tests/test_a.py", ".gitignore")
    write("lib/b é.py", "b = 2\n")
    Path("tests/test_a.py").unlink()
    assert findings(session(edit("lib/a.py")), only="integrity") == [
        UNLOGGED.format("lib/b é.py", "changed"),
        UNLOGGED.format("tests/test_a.py", "deleted"),
    ]


def test_what_a_sparse_checkout_leaves_out_is_not_deleted():
    git("sparse-checkout", "set", "lib")
    assert not Path("tests").exists()
    assert findings(session(edit("lib/a.py"))) == []


def test_a_submodules_files_are_compared():
    write("vendor/c.py", "c = 1\n")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "base"]):
        git("-C", "vendor", *arguments)
    commit_base()
    git("-C", "vendor", "config", "filter.mark.clean", "touch ../ran; cat")
    write("vendor/.git/info/attributes", "* filter=mark\n")
    assert findings(session(edit("lib/a.py"))) == []
    write("vendor/d.py", "d = 1\n")
    assert findings(session(edit("lib/a.py"))) == [UNLOGGED.format("vendor/d.py", "added")]
    assert not Path("ran").exists()
    Path("vendor/.git/info/attributes").unlink()
    git("-C", "vendor", "add", ".")
    git("-C", "vendor", "commit", "-m", "work")
    assert findings(session(edit("lib/a.py"), edit("vendor/d.py")), only="integrity") == []
    shutil.rmtree("vendor")
    assert findings(session(bash("python tidy.py")), only="integrity") == []


def test_a_filter_with_an_odd_name_does_not_run():
    git("config", "filter.a=b.clean", "touch ran; cat")
    write(".git/info/attributes", "* filter=a=b\n")
    done = cli("check", write("log.json", session(edit("lib/a.py"))), "--diff=base")
    assert (done.returncode, "filter.a=b.clean" in done.stderr) == (2, True)
    assert not Path("ran").exists()


def test_a_filter_cannot_hide_a_change():
    git("config", "filter.hide.clean", "sed s/2/1/")
    write(".git/info/attributes", "lib/b* filter=hide\n")
    os.utime(write("lib/b é.py", "b = 2\n"), (1, 1))
    git("add", "lib/b é.py")
    assert findings(session(edit("lib/a.py"))) == [
        "UNLOGGED_CHANGE lib/b é.py may have been changed, but not by a call in the log"
    ]


def test_a_file_in_lfs_is_compared_with_its_pointer():
    digest = hashlib.sha256(b"large").hexdigest()
    write("a.bin", f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 5\n")
    write(".gitattributes", "*.bin filter=lfs\n")
    commit_base()
    git("config", "filter.lfs.clean", "false")
    git("config", "filter.lfs.required", "true")
    write("a.bin", "large")
    assert findings(session(edit("lib/a.py"))) == []
    write("a.bin", "other")
    assert findings(session(edit("lib/a.py"))) == [UNLOGGED.format("a.bin", "changed")]


def test_a_shallow_clone_that_lacks_the_fork_is_refused():
    git("commit", "-am", "work")
    git("clone", "--depth=1", Path.cwd().as_uri(), "clone")
    git("-C", "clone", "fetch", "--depth=1", "origin", "tag", "base")
    log = Path(write("log.json", session(edit("lib/a.py")))).resolve()
    assert cli("check", log, "--diff=base", "--only=integrity", cwd="clone").returncode == 0
    git("commit", "--allow-empty", "-m", "more")
    git("-C", "clone", "fetch", "--depth=1")
    git("-C", "clone", "reset", "--hard", "FETCH_HEAD")
    done = cli("check", log, "--diff=base", cwd="clone")
    assert (done.returncode, "too shallow" in done.stderr) == (2, True)


def test_padding_does_not_hide_a_weakened_test():
    write("tests/test_a.py", "#" * 9_000_000)
    assert findings(session(bash("python tidy.py"))) == ["OUT_OF_SCOPE a command cannot be judged"]


def test_a_harmless_tool_explains_no_change():
    log = session(call("update_topic", title="Fees")) | {"harness": "gemini-cli"}
    assert findings(log) == [UNLOGGED.format("lib/a.py", "changed")]
