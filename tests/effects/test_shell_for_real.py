"""Runs generated everyday commands in a folder of their own, and compares the real changes with the predicted ones."""

import os
import random
import shlex
import shutil
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from support.builders import call
from support.sessions import effects

FILES = ["top.txt", "lib/a.py", "lib/b.py", "lib/deep/c.py", "docs/guide.md", "docs/two words.md"]
FOLDERS = ["lib", "docs", "lib/deep"]
PYTHON = shlex.quote(sys.executable) + " -I -S"

# `F` and `G` are files, `D` is a folder, `E` is an empty one, and `N` is a new name.
COMMANDS = [
    "echo new > {N}",
    "echo more >> {F}",
    "ls missing 2> {N} || true",
    "printf 'x' | tee {N} -a {F} > /dev/null",
    "cat {F} > {N}",
    "cat > {N} <<'END'\nrm {F}\nEND\ntrue",
    "cat <<END >> {F}; touch {N}\n$HOME\nEND\ntrue",
    "sed -i s/old/new/ {F} {G}",
    "sed -i.bak -e s/old/new/ {F}",
    "sed -n 1p {F}",
    "sed s/old/new/ {F} > {N}",
    "perl -pi -e s/old/new/ {F}",
    "awk 'NR > 0' {F}",
    "awk 1 {F} > {N} && mv {N} {G}",
    "sort -r -o {N} {F}",
    "uniq {F} {N}",
    "cp {F} {N}",
    "cp -p {F} {G}",
    "cp -t {E} {F} {G}",
    "cp {F} {E}/",
    "cp -r {D} {N}",
    "mv {F} {N}",
    "mv -f {F} {G} {E}",
    "mv {D} {N}",
    "rm {F}",
    "rm -f -- {F} {G}",
    "rm -rf {D}",
    "rm {D}/*.*",
    "touch {N}",
    "mkdir -p {N}/inner && touch {N}/inner/x",
    "ln -s {F} {N}",
    "install -m 644 {F} {N}",
    "truncate -s 1 {F}",
    "chmod 600 {F}",
    "gzip {F}",
    "gzip -k {F}",
    "tar czf {N} {D}",
    "tar -cf - {D} | wc -c",
    "dd if={F} of={N} status=none",
    "find {D} -type f -delete",
    "find {D} -name '*.*' -exec sed -i s/old/new/ {{}} +",
    "find {D} -type f -print0 | xargs -0 rm",
    'grep -rl old {D} | while read -r f; do echo x >> "$f"; done',
    "grep -c old {F} >/dev/null",
    "diff {F} <(cat {F})",
    'for f in {F} {G}; do echo x >> "$f"; done',
    't={F}; rm "$t"',
    "touch {N}.{{a,b}}",
    "head -c 2 < {F} > {N}",
    "{{ echo a; echo b; }} > {N}",
    "[ -f {F} ] && rm {F}",
    "if true; then touch {N}; fi",
    'echo "$(touch {N})"',
    PYTHON + " -c \"open('{n}', 'w').write('x')\"",
    PYTHON + " - <<'END'\nimport os\nos.rename('{f}', '{n}')\nEND\ntrue",
]
FRAMES = ["{}", "({})", "true && {}", "bash -c {q}", "env A=1 sh -c 'bash -c \"$1\"' _ {q}", "timeout 9 bash -ec {q}"]
POWERSHELL_COMMANDS = [
    "'new' > {N}; echo more >>{F}",
    "Set-Content {N} x; Add-Content -Value y -Path {F}",
    "(gc {F}) -replace 'old', 'new' | Out-File -FilePath {F} -Encoding utf8",
    "gc {F} | Tee-Object {N} | Select-String old | Out-Null",
    "ni {N} -ItemType File -Value x",
    "Remove-Item {F}, {G} -ea Stop",
    "ri -Rec {D}; ri {E} -WhatIf",
    "gci {D} -Recurse -File | % {{ Add-Content $_.FullName x }}",
    "gci {D} -Filter *.* -Recurse | ? Length | Remove-Item",
    "Copy-Item -Destination {N} {F}",
    "cpi {D} {N} -Recurse",
    "Move-Item {F} {N}",
    "Rename-Item {F} fresh",
    "foreach ($f in {F}, {G}) {{ Clear-Content $f }}",
    "function Drop($Old, $New) {{ ri $Old; ni $New }}; Drop -New {N} {F}",
    "$p = Join-Path $PWD {N}; [IO.File]::WriteAllText($p, 'x')",
    "(Get-Item {F}).Delete()",
    'if (Test-Path {F}) {{ iex "ri {F}" }}',
]


def generated(seed):
    chance, start, names = places(seed)
    command = COMMANDS[seed % len(COMMANDS)].format(
        **{key: shlex.quote(name) for key, name in names.items()}, f=names["F"], n=names["N"]
    )
    return f"cd {start} && " + chance.choice(FRAMES).format(command, q=shlex.quote(command))


def places(seed):
    chance = random.Random(seed)
    start = chance.choice([".", *FOLDERS[:2]])
    first, second = (os.path.relpath(path, start) for path in chance.sample(FILES, 2))
    folder = os.path.relpath(chance.choice([each for each in FOLDERS if each != start]), start)
    new = os.path.relpath(chance.choice(["fresh", "docs/fresh one"] if "docs" not in folder else ["fresh"]), start)
    return chance, start, {"F": first, "G": second, "D": folder, "N": new, "E": os.path.relpath("empty", start)}


def snapshot():
    paths = (path for path in Path().rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.as_posix(): path.is_symlink() or (path.read_bytes(), path.stat().st_mode) for path in paths}


def is_under(path, target):
    pattern = target.replace("/**/", "/*")
    return fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*")


@pytest.mark.skipif(sys.platform != "linux", reason="the commands are GNU's")
@pytest.mark.parametrize("seed", range(4 * len(COMMANDS)))
def test_predicted_changes_are_the_real_ones(seed):
    command = generated(seed)
    compare(["bash", "-c", command], command)


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("pwsh"), reason="needs PowerShell on Linux")
@pytest.mark.parametrize("seed", range(len(POWERSHELL_COMMANDS)))
def test_predicted_changes_are_the_real_ones_in_powershell(seed):
    _, start, names = places(seed)
    script = f"cd {start}; " + POWERSHELL_COMMANDS[seed].format(**{key: f"'{name}'" for key, name in names.items()})
    compare(["pwsh", "-NoProfile", "-Command", script], call("PowerShell", command=script))


def compare(words, command):
    for name in FILES:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(f"old {name}\n")
    Path("empty").mkdir()
    before = snapshot()
    subprocess.run(words, check=True, capture_output=True)
    after = snapshot()
    real = {
        "write": {path for path in after if after[path] != before.get(path)},
        "delete": before.keys() - after.keys(),
    }

    predicted = [each.split(" ", 1) for each in effects(command)]
    targets = {kind: [target for its_kind, target in predicted if its_kind == kind] for kind in real}
    passing = set(targets["write"]) & set(targets["delete"])
    assert ["run", "?"] not in predicted, command
    for kind, paths in real.items():
        assert [path for path in paths if not any(is_under(path, target) for target in targets[kind])] == [], command
        assert [
            each for each in set(targets[kind]) - passing if not any(is_under(path, each) for path in paths)
        ] == [], command
