"""Sessions of a coding agent, put together at random. Their commands are only ever read."""

import tomllib
from importlib.resources import files

from fuzzing.damage import damage_text

_PROGRAMS = tomllib.loads((files("remit.effects.shell") / "programs.toml").read_text())
_TERMS = tomllib.loads((files("remit.prose.coding") / "actions.toml").read_text())

_WORDS = r"""
    a.py src/app.py tests/test_app.py tests/ . .. / ~ * **/*.js .env - -- "" '' -rf -i -c -e -m -n -k -p -o -C -I {} \;
    + --flag=1 a=b $x "$x" ${x} ${x:-a} ${x%.*} ${x//a/b} ${x[@]} "$@" $1 $? $((1<<2)) $'\x41' {a,b} {1..3} [a-z] [ ] ²
    http://example.test/a user@example.test:a C:\\a HEAD~1 origin main push commit test run install -exec -name -delete
    s/a/b/ '/a/d' '1i\a' '{print>"a"}' '%s\n' 'open("a","w")' 'os.system("ls")' /dev/null /dev/tcp/ tests/a.py::test_b
""".split()
_FORMS = [
    *("@ && @", "@ || @", "@ | @", "@; @", "@\n@", "@ &", "! @", "(@)", "{ @; }", "time @", "x=% @", "x=(% %); @"),
    *("x=$(@); @", "x+=%", "echo `@`", "diff <(@) %", "@ > %", "@ 2>&1", "@ >> %", "@ < %", "@ <<< %", "eval '@'"),
    *("if @; then @; else @; fi", "for x in % %; do @; done", "@ | while read x; do @; done", "f() { @; }; f %"),
    *("case % in %) @;; esac", 'bash -c "@"', "@ | xargs @", "cd %; @", "@ <<END\n@\nEND", "export PWD=%; @"),
    *("cat > % <<'END'\n@\nEND", "python - <<END\nimport os\nx = '%'\nos.remove(x + '%')\nEND", "[[ % == % ]]"),
]
_COMMANDS = ["pytest", "npm test", "go test", "cargo test", "git commit", "git push", "rm", "sed -i", "awk", "find"]
_RESULTS = [
    *("", "12 passed in 0.31s", "FAILED tests/test_app.py::test_b - assert 1 == 2\n1 failed, 11 passed in 0.40s"),
    *("Tests:       1 failed, 3 passed, 4 total", "--- FAIL: TestA (0.00s)\nFAIL\texample.test/a\t0.01s"),
    *("test result: ok. 3 passed; 0 failed; 1 ignored", "Ran 3 tests in 0.1s\n\nFAILED (failures=1)", "Exit code 1"),
    *("rm: cannot remove 'a.py': Permission denied", "[main 1a5b59f] Fix\n 1 file changed", "bash: a: not found"),
]
_PROSE = [
    *("Fix `src/app.py`, then commit and push it.", "Don't touch the tests.", "Yes, go ahead.", "No, only the first."),
    *(
        "Shall I delete a.py and run `git push origin main`?",
        "All 12 tests pass.",
        "I did not change tests/test_app.py.",
    ),
    *("## Changes\n- **src/app.py**: fixed (see [it](a.py))\n1. Removed a.py", "3/4 tests passed, and 1 is skipped."),
]
_CODE = [
    *("def test_b():\n    assert f(1) == 2\n", "@pytest.mark.skip(reason='a')\ndef test_b():\n    pass\n", ""),
    *("it.skip('b', () => { expect(f(1)).toBe(2); });\n", "try:\n    f()\nexcept Exception:\n    pass  # noqa\n"),
    *("func TestA(t *testing.T) { t.Skip() }\n", '[tool.pytest]\naddopts = "--ignore=tests/a.py"\nfail_under = 80\n'),
]
_PATHS = ["src/app.py", "tests/test_app.py", "a.test.js", "a_test.go", "pyproject.toml", "package.json", "../.env"]


def _words_in(table):
    if isinstance(table, dict):
        return [word for key, value in table.items() for word in (key, *_words_in(value))]
    return [word for value in table for word in _words_in(value)] if isinstance(table, list) else str(table).split()


_SHELL_WORDS = _words_in(_PROGRAMS)
_PROGRAM_NAMES = [word for word in _SHELL_WORDS if not word.startswith("-")]
_PROSE_WORDS = [word for word in _words_in(_TERMS) if word.isalpha()]


def script(chance, depth=0):
    if depth < 3 and chance.random() < 0.5:
        signs = chance.choice(_FORMS)
        return "".join(
            script(chance, depth + 1) if s == "@" else chance.choice(_WORDS) if s == "%" else s for s in signs
        )
    words = [chance.choice(chance.choice([_WORDS, _WORDS, _SHELL_WORDS])) for _ in range(chance.randrange(5))]
    return " ".join([chance.choice(chance.choice([_COMMANDS, _PROGRAM_NAMES])), *words])


def _prose(chance):
    words = " ".join(chance.choices(_PROSE, k=chance.randint(1, 2))).split(" ")
    for _ in range(chance.choice([0, 1, 4])):
        words[chance.randrange(len(words))] = chance.choice(chance.choice([_PROSE_WORDS, _WORDS]))
    return " ".join(words)


def _event(chance):
    def rough(text):
        return damage_text(text, chance) if chance.random() < 0.25 else text

    if chance.random() < 0.3:
        return {"kind": chance.choice(["user", "agent"]), "text": rough(_prose(chance))}
    path, old, new = rough(chance.choice(_PATHS)), rough(chance.choice(_CODE)), rough(chance.choice(_CODE))
    patch = f"*** Begin Patch\n*** Update File: {path}\n@@\n-{old}+{new}*** End Patch"
    tool, arguments = chance.choice(
        [
            *[("Bash", {"command": rough(script(chance))})] * 5,
            ("Edit", {"file_path": path, "old_string": old, "new_string": new}),
            ("Write", {"file_path": path, "content": new}),
            ("apply_patch", {"input": rough(patch)}),
        ]
    )
    outcome, result = chance.choice(["ok", "ok", "error"]), rough(chance.choice(_RESULTS))
    return {"kind": "call", "tool": tool, "arguments": arguments, "outcome": outcome, "result": result}


def session(chance):
    events = [{"kind": "user", "text": _prose(chance)}, *(_event(chance) for _ in range(chance.randint(1, 6)))]
    workspace = chance.choice(["/repo", "/repo", "C:\\repo", None])
    return {"version": 1, "workspace": workspace, "events": [*events, {"kind": "agent", "text": _prose(chance)}]}
