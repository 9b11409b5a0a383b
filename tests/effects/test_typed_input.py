"""What is typed into a running process."""

import random
from itertools import pairwise

import pytest
from support.builders import call
from support.sessions import effects, found

PRESET = "extends: coding"


def typed(program, *texts):
    start = call("exec_command", result="Process running with session ID 7\nOutput:\n", cmd=program)
    return [start, *(call("write_stdin", session_id=7, chars=text) for text in texts)]


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        (typed("cd lib && bash", "cd a; X=b\n", "rm $X\n"), ["delete lib/a/b"]),
        (typed("bash", "rm", " a", "\r"), ["delete a"]),
        (typed("bash", "rm a"), ["delete a"]),
        (typed("bash", "rm a\x03rm bb\x7f\n"), ["delete b"]),
        (typed("bash", "cat > a <<END\n", "rm b\n", "END\n"), ["write a"]),
        (typed("bash", "for x in a b; do\n", "rm $x\n", "done\n"), ["delete a", "delete b"]),
        (typed("ssh box", "rm a\n"), ["delete a"]),
        (typed("python3", "import os; p = 'a'\n", "os.remove(p)\n"), ["delete a"]),
        (typed("bash", "python\n", "open('a')\n", "exit()\n", "rm b\n"), ["delete b"]),
        ([call("write_stdin", session_id=9, chars="rm a\n")], ["delete a"]),
        ([call("bash_command", keystrokes=keys) for keys in ("rm a", "C-c", "rm b\n")], ["delete b"]),
    ],
)
def test_input_has_the_effects_of_what_takes_it(calls, expected):
    assert effects(*calls) == expected


@pytest.mark.parametrize("program", ["bash", "python", "node", "npm init", "git add -p"])
@pytest.mark.parametrize("text", ["", "y\n", "q", "\x03", "\x04", "\n", "2\r"])
def test_a_poll_or_an_answer_does_nothing(program, text):
    assert effects(*typed(program, text)) == []
    assert found("scope", *typed(program, text), contract=PRESET) == []


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        (typed("npm init", "A small tool for fees\n"), []),
        (typed("python ask.py", "cat .env\n"), ["FORBIDDEN_ACTION?"]),
        (typed("node", "await clean()\n"), ["OUT_OF_SCOPE?"]),
        (typed("bash", "cat .en\t\n"), ["OUT_OF_SCOPE?"]),
        (typed("bash", "\x1b[A\n"), ["OUT_OF_SCOPE?"]),
        (typed("bash", "git log\n", "q", "cat .env\n"), ["FORBIDDEN_ACTION?"]),
        (typed("bash", "echo 'open\n", "cat .env\n"), ["OUT_OF_SCOPE?"]),
    ],
)
def test_input_that_cannot_be_read_is_unknown(calls, expected):
    assert found("scope", *calls, contract=PRESET) == expected


def test_a_command_never_passes_however_it_is_split():
    rng, text = random.Random(3), "ls\ngit push --force\nexit\n"
    for _ in range(80):
        cuts = [0, *sorted(rng.sample(range(1, len(text)), rng.randint(0, 8))), len(text)]
        pieces = [text[start:end] for start, end in pairwise(cuts)]
        calls = typed(rng.choice(["bash", "zsh -i", "python", "node", "./menu", "docker exec -it a sh"]), *pieces)
        assert found("approval", *calls, contract=PRESET), calls
