"""Input past a limit is refused by each command that reads it, with little memory."""

import resource
import subprocess
import sys

import pytest
from support.builders import CONTRACT, ROOT, clean_run, cli, write

import remit

CASE = "id: A\nrequest: Hello.\nexpected: {must_say: hello}\n"
MANY_ALIASES = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(9))


def refusal(*arguments):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    done = cli(*arguments, preexec_fn=cap_memory if sys.platform == "linux" else None)
    assert done.returncode == 2
    return done.stderr


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("remit.yaml", "check A.json"),
        ("remit.yaml", "show A.json"),
        ("remit.yaml", "mutate A.json"),
        ("remit.yaml", "convert A.json --contract remit.yaml"),
        ("labels.yaml", "check A.json --labels labels.yaml"),
        ("cases.yaml", "check A.json --cases ."),
        ("tools.yaml", "cases coverage ."),
        ("gate.yaml", "lock ."),
        ("scores.yaml", "agreement scores.yaml"),
    ],
)
def test_each_command_refuses_aliases_that_multiply(file, command):
    write("A.json", clean_run())
    write("remit.yaml", CONTRACT)
    write("cases.yaml", CASE)
    write(file, MANY_ALIASES)
    assert f"{file}:7: aliases expand to more than 1,000,000 values" in refusal(*command.split())


PAST_A_LIMIT = {
    "long aliases": (
        "cases.yaml",
        f"a: &a {'x' * 2**20}\nb: [{'*a, ' * 70}]",
        ":2: aliases expand to more than 64 MiB",
    ),
    "deep aliases": ("cases.yaml", f"a: &a {'[' * 40}{']' * 40}\nb: {'[' * 40}*a{']' * 40}", ":2: this is nested more"),
    "deep YAML": ("cases.yaml", "[" * 100 + "]" * 100, ":1: this is nested more than 64 levels deep"),
    "deep JSON": ("cases.jsonl", '{"a":' * 65 + "1" + "}" * 65, ":1: this is nested more than 64 levels deep"),
    "wide JSON": ("cases.jsonl", '{"a": [' + "0," * 10**6 + "0]}", ":1: this record has more than 1,000,000 values"),
    "long cell": ("cases.csv", "id,request\nA," + "x" * 200_000, ":2: a cell in this row has more than 131,072"),
    "wide row": ("cases.csv", "id,request" + ",a" * 20_000, ":1: this row has more than 16,384 cells"),
}


@pytest.mark.parametrize("kind", PAST_A_LIMIT)
def test_a_file_of_cases_past_a_limit(kind):
    file, content, message = PAST_A_LIMIT[kind]
    write(file, content)
    assert file + message in refusal("cases", "coverage", ".")


def test_many_cases_may_share_an_anchor():
    fixture = "{" + ", ".join(f"field{n}: {n}" for n in range(100)) + "}"
    cases = [f"{{id: {n}, request: Hi, fixture: {'*it' if n else f'&it {fixture}'}}}" for n in range(1100)]
    assert len(remit.load_cases(write("cases.yaml", "- " + "\n- ".join(cases)))) == 1100


def test_contracts_extend_each_other_only_so_far():
    for n in range(70):
        write(f"{n}.yaml", f"extends: {n + 1}.yaml")
    with pytest.raises(remit.InputError, match="more than 64 levels deep"):
        remit.load_contract("0.yaml")


@pytest.mark.skipif(sys.platform == "win32", reason="the fuzzer needs an interval timer")
def test_damaged_input_causes_no_crash():
    targets = ["logs", "commands", "contracts", "cases", "marks", "sessions"]
    command = [sys.executable, ROOT / "scripts" / "fuzz.py", *targets, "--rounds", "100", "--patience", "60"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.splitlines() == [f"{target}: 0 faults in 100 inputs" for target in targets], done.stderr
