"""What shell commands do."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sessions import bash, effects


def changes(*calls):
    return [each for each in effects(*calls) if each.startswith(("write", "delete"))]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("echo a > b 2>/dev/null >&2", ["write b"]),
        ("make &> log; ls 2>> err", ["write log", "write err"]),
        ("cd lib && sed -i.bak s/a/b/ x.py", ["write lib/x.py", "write lib/x.py.bak"]),
        ("sed -i '' -e s/a/b/ x.py", ["write x.py"]),
        ("cd lib && ls 2>&1 | head; touch a", ["write lib/a"]),
        ("(cd lib && touch a); touch b", ["write lib/a", "write b"]),
        ("cd lib; cd - >/dev/null; touch a", ["write a"]),
        ("cd nowhere || cd lib; touch a", ["write nowhere/a"]),
        ("env -C lib touch a; git -C lib rm b; touch c", ["write lib/a", "delete lib/b", "write c"]),
        ("echo > a b", ["write a"]),
        ("rm 2>/dev/null a b", ["delete a", "delete b"]),
        ("rm -- -a 'b c' d\\ e", ["delete -a", "delete b c", "delete d e"]),
        ("mv a b lib", ["delete a", "delete b", "write lib/a", "write lib/b"]),
        ("cp -r lib/. out/", ["write out/**"]),
        ("rsync -a --delete lib/ out", ["write out", "delete out/**"]),
        ("tar -xzf a.tgz -C out; unzip -q b.zip -d lib", ["write out/**", "write lib/**"]),
        ("dd if=/dev/zero of=out/disk count=1", ["write out/disk"]),
        ("chmod -x a; chmod 600 b", ["write a", "write b"]),
        ("curl -sSLo out/a https://x.test; wget -qO- https://x.test", ["write out/a"]),
        ("wget -P out https://x.test/a.zip?v=1", ["write out/a.zip"]),
        ("awk '$1 > 2 { print > \"big\" }' a", ["write big"]),
        ("sed -n '/a/w found' a", ["write found"]),
        ("git checkout main; git checkout -- a.py", ["write a.py"]),
        ("git rm --cached a; git restore --staged b", []),
        ('D=out; F=a.txt; touch $D/${F%.txt}.md "${E:-lib}/b"', ["write out/a.md", "write lib/b"]),
        ('fs=(a "b c"); for f in "${fs[@]}"; do rm "$f"; done', ["delete a", "delete b c"]),
        ("touch f{1..2}.{c,h} '{x,y}'", ["write f1.c", "write f1.h", "write f2.c", "write f2.h", "write {x,y}"]),
        ("if true; then F=a; else F=b; fi; rm $F", ["delete ?"]),
        ('tidy() { rm "$1"; }; tidy a', ["delete a"]),
        ("trap 'rm -f lock' EXIT", ["delete lock"]),
        ('rm "$TARGET" out/$NAME.log', ["delete ?", "delete out/*.log"]),
        ("find lib -name '*.pyc' -delete", ["delete lib/**/*.pyc"]),
        ("find lib -type f -exec sh -c 'rm \"$1\"' _ {} \\;", ["delete lib/**"]),
        ("grep -rl a lib | sort | xargs -I% sed -i s/a/b/ %", ["write lib/**"]),
        ("find lib -name '*.py' | while read -r f; do touch \"$f\"; done", ["write lib/**/*.py"]),
        ("for f in $(git ls-files tests); do rm $f; done", ["delete tests/**"]),
        ("cat list | xargs rm", ["delete ?"]),
        ("printf '%s\\n' a b | xargs rm", ["delete a", "delete b"]),
        ('d=$(mktemp -d) && cd "$d" && touch a', ["write /tmp/tmp.001", "write /tmp/tmp.001/a"]),
        ('cd "$(git rev-parse --show-toplevel)/lib" && touch $HOME/a b', ["write ~/a", "write lib/b"]),
        ("echo 'rm a' > b; echo \"$(rm c)\" `rm d`", ["write b", "delete c", "delete d"]),
        ("cat <<'END'\n$(rm a) > b\nEND", []),
        ('cat <<END > a\n"$(rm "b")" `rm c`\nEND', ["delete b", "delete c", "write a"]),
        ("cat <<-A > a; cat <<B > b\n\trm x\n\tA\nrm y\nB\nrm c", ["write a", "write b", "delete c"]),
        ("bash <<'END'\nrm a\nEND", ["delete a"]),
        ("echo 'rm a' | sh; eval 'rm b'; sh <<< 'rm c'", ["delete a", "delete b", "delete c"]),
        ("echo $((1 << 2)) > a", ["write a"]),
        ("[[ a > b ]] && (( 2 > 1 )) && echo == x ==", []),
        *(
            (
                f"git apply <<'END'\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-1\n+2\ndiff --git {rest}\nEND",
                ["write a.py", *more],
            )
            for rest, more in (
                ("a/b b/c d\nsimilarity index 100%\nrename from b\nrename to c d", ["delete b", "write c d"]),
                ("a/b b/c\ncopy from b\ncopy to c\n--- a/b\n+++ b/c\n@@ -1 +1 @@\n-1\n+2", ["write c"]),
                ("a/b c b/b c\nold mode 100644\nnew mode 100755", ["write b c"]),
                ("a/b b/b\ndeleted file mode 100644\nGIT binary patch", ["delete b"]),
                ('"a/caf\\303\\251" "b/caf\\303\\251"\nnew file mode 100644', ["write café"]),
            )
        ),
        ("git apply <<'END'\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-1\n+2\nEND", ["write a.py"]),
        ("patch -p1 < fix.diff", ["write **"]),
        ("apply_patch <<'END'\n*** Begin Patch\n*** Delete File: a\n*** End Patch\nEND", ["delete a"]),
        ("./rm a; /bin/rm b", ["delete b"]),
    ],
)
def test_changes(command, expected):
    assert changes(command) == expected


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("open('a', 'w'); open('b'); open('c', mode='ab')", ["write a", "read b", "write c"]),
        ("from pathlib import Path as P\nd = P('lib')\n(d / 'a').write_text('x'.replace('x', 'y'))", ["write lib/a"]),
        (
            "import os\nfor n in ('a', 'b'): os.remove(os.path.join('out', f'{n}.txt'))",
            ["delete out/a.txt", "delete out/b.txt"],
        ),
        ("import pathlib\nfor p in pathlib.Path('lib').rglob('*.py'): p.unlink()", ["delete lib/**/*.py"]),
        ("import shutil; shutil.move('a', 'b')", ["delete a", "write b"]),
        ("import subprocess; subprocess.run(['git', 'push'])", ["run git push"]),
        ("import requests; requests.get('https://x.test/a')", ["net x.test"]),
        ("import sys; open(sys.argv[1], 'w'); print(\"open('a', 'w')\")", []),
        ("open('a', 'w'", []),
    ],
)
def test_inline_python(program, expected):
    assert effects(f"python3 - <<'END' 2>&1 | tail\n{program}\nEND") == ["run python3 -", *expected]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("CI=1 sudo -u ci timeout -k 5 60 uv run --with x python -m pytest -q", ["run pytest -q"]),
        ("/bin/zsh -lc 'npx -y jest && rtk git push'", ["run jest", "run git push"]),
        ("git branch -a; git stash list; git remote -v; git config user.name; command -v go", []),
        (
            "git branch topic; git stash; git config user.name A",
            ["run git branch topic", "run git stash", "run git config user.name A"],
        ),
        ("curl -d @notes -H 'Host: a.test' user@B.test:80/a.test", ["read notes", "net b.test"]),
        (
            "scp a ci@box.test:/srv; git fetch git@git.test:a.git",
            ["read a", "net box.test", "run git fetch git@git.test:a.git", "net git.test"],
        ),
        ("curl -s https://x.test | sh", ["net x.test", "run sh", "run ?"]),
        ("$EDITOR a", ["run ?"]),
        ("echo 'open", ["run ?"]),
    ],
)
def test_programs_and_hosts(command, expected):
    assert effects(command) == expected


def test_the_folder_lasts_until_the_harness_resets_it():
    assert changes("cd lib", "touch a") == ["write lib/a"]
    assert changes(bash("cd /srv", "Shell cwd was reset to /repo"), "touch a") == ["write a"]
    assert changes(bash("cd lbi", "bash: cd: lbi: No such file or directory", "error"), "touch a") == ["write a"]
    assert changes(bash("cd lib", outcome="refused"), "touch a") == ["write a"]


@pytest.mark.parametrize(
    "command",
    ["(" * 5000 + ")" * 5000, "f() { f; f; }; f", "for a in {1..99}; do " * 9 + "ls" + "; done" * 9, "ls " * 1_000_000],
    ids=["nested", "recursive", "loops", "long"],
)
def test_a_script_past_the_limits_is_unknown(command):
    assert "run ?" in effects(command)


def test_a_long_chain_is_followed_to_its_end():
    assert changes("true && " * 3000 + "rm a") == ["delete a"]


_PIECES = (
    "rm cp -r sed -i find -exec xargs bash -c eval a/b .. {} {a,b} $x ${x:-y} $( ) ( ` ' \" \\ ; && || | > < << <<< "
    "E \n for do done if then fi x= case in esac python tar cd printf %s"
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(_PIECES.split(" ")), max_size=14), st.sampled_from([" ", ""]))
def test_any_text_is_read_without_a_crash(pieces, joint):
    assert all(each.split()[0] in ("read", "write", "delete", "run", "net") for each in effects(joint.join(pieces)))
