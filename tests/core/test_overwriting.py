"""A command replaces only its own kind of output."""

import json
import subprocess
from pathlib import Path

import pytest
from support.builders import CONTRACT, agent, call, cli, forbidden_run, json_lines, run, user, write
from support.replays import case_set, module

from remit.output.formats import FORMATS


def talk(id):
    return run(user("Where is it?"), call("lookup_order"), agent("On its way."), id=id)


def compact(*runs):
    return "".join(json.dumps(each, separators=(",", ":")) + "\n" for each in runs)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refused(*arguments):
    before, done = files(), cli(*arguments)
    assert (done.returncode, files()) == (2, before)
    return done.stderr


@pytest.fixture(autouse=True)
def _logs(_work_in_an_empty_folder):
    write("remit.yaml", CONTRACT)
    for name in "abc":
        write(f"runs/{name}.json", talk(name))


@pytest.mark.parametrize("command", ["redact", "sample", "check"])
@pytest.mark.parametrize("maker", [None, "compact", "convert", "redact", "sample"])
def test_a_glob_after_the_option_destroys_no_log(command, maker):
    for path in Path("runs").iterdir() if maker else ():
        write(path, compact(talk(path.stem)) if maker == "compact" else cli(maker, path).stdout)
    assert "runs/a.json: " in refused(command, "-o", "runs/a.json", "runs/b.json", "runs/c.json") or maker == "sample"


@pytest.mark.parametrize("command", ["redact", "sample"])
@pytest.mark.parametrize(
    "names",
    [
        ("runs/a.json", "runs/b.json"),
        ("all/1/a.json", "all/2/b.json"),
        ("all/a.json", "all/old/1/b.json"),
        ("all/1/a.json", "all/b.json"),
    ],
)
def test_a_glob_spares_an_earlier_output_among_plain_logs(command, names):
    write(names[0], cli(command, "runs/c.json").stdout)
    write(names[1], talk("b"))
    assert "put `-o FILE` after the logs" in refused(command, "-o", *names)


def test_a_glob_spares_a_redacted_copy_whose_runs_have_the_ids_of_the_next():
    for name in ("baseline.jsonl", "candidate.jsonl"):
        cli("redact", "runs", "-o", name)
    assert "first of the logs" in refused("redact", "-o", "baseline.jsonl", "candidate.jsonl")


@pytest.mark.parametrize("command", ["redact", "sample"])
@pytest.mark.parametrize("out", ["copy.jsonl", "copy.jsonl.gz"])
def test_runs_replace_the_commands_own_earlier_output(command, out):
    for ids in ("ab", "abc"):
        assert cli(command, "-o", out, write("log.jsonl", json_lines(*map(talk, ids)))).returncode == 0
    assert cli(command, write("log.jsonl", json_lines(talk("z"))), "-o", out).returncode == 0
    assert json.loads(cli("convert", out).stdout)["id"] == "z"


def test_a_copy_without_the_mark_is_replaced_only_by_the_same_runs():
    write("copy.jsonl", cli("redact", "runs").stdout.replace(',"redacted":true', ""))
    assert "is not a copy that `remit redact` wrote" in refused("redact", "runs/a.json", "-o", "copy.jsonl")
    assert cli("redact", "runs", "-o", "copy.jsonl").returncode == 0
    assert Path("copy.jsonl").read_text().count('"redacted":true') == 3


WRITERS = [
    "check runs -o json=FILE",
    "check runs -o text=FILE",
    "gate set --baseline runs --candidate runs -o markdown=FILE",
    "redact runs -o FILE",
    "redact runs --dry-run -o FILE",
    "sample runs -o FILE",
    "init runs -o FILE",
    "mutate runs --save-missed FILE",
    "record -o FILE -- cat",
    "record -o FILE --report Done.",
    "run set --agent agent:agent --fresh -o FILE",
    "review --runs runs --export-sheet FILE",
    "review --runs runs --export-sheet new.csv --scores FILE",
    "judge --runs runs --model m -o FILE",
]


@pytest.mark.parametrize("command", WRITERS)
def test_no_command_replaces_another_kind_of_file(command):
    case_set()
    module("def agent(request, tools): return 'Hello.'")
    write("remit.yaml", "extends: base.yaml")
    write("base.yaml", CONTRACT)
    Path("link.jsonl").symlink_to(write("set/corpus/P-1.md", "Returns take 30 days."))
    write("kept.jsonl", compact(talk("kept")).strip())
    for target in ("base.yaml", "link.jsonl", "kept.jsonl"):
        before = Path(target).read_bytes()
        done = cli(*command.replace("FILE", target).split(), stdin=subprocess.DEVNULL)
        assert (done.returncode, Path(target).read_bytes()) == (2, before)
        assert target in done.stderr


@pytest.mark.parametrize("log", [talk("a"), forbidden_run(), "{"], ids=["passed", "blocked", "error"])
def test_a_report_of_any_format_is_replaced(log):
    outputs = [f"-o{name}={name}.out" for name in FORMATS]
    cli("check", write("first.json", log), *outputs)
    assert cli("check", write("second.json", forbidden_run()), *outputs).returncode == 1
    assert b"second" in Path("text.out").read_bytes()


@pytest.mark.parametrize("command", ["redact runs -o", "sample runs -o", "check runs --format jsonl -o"])
def test_standard_output_is_added_to_and_never_replaced(command):
    with Path(write("all.txt", "Earlier.\n")).open("a") as file:
        assert cli(*command.split(), "/dev/stdout", stdout=file).returncode == 0
    assert Path("all.txt").read_text().startswith('Earlier.\n{"version":1')


def test_a_replay_to_standard_output_leaves_what_is_there():
    case_set()
    module("def agent(request, tools): return 'Hello.'")
    with Path("all.jsonl").open("a") as file:
        for _ in range(2):
            assert cli("run", "set", "--agent", "agent:agent", "-o", "-", stdout=file).returncode == 0
    assert [json.loads(line)["id"] for line in Path("all.jsonl").read_text().splitlines()] == ["C1", "C1"]


def test_a_copy_without_the_times_of_its_messages_is_replaced_when_its_runs_are_read_again():
    said = {"role": "user", "content": "Hi."}
    copy = cli("redact", write("log.json", {"id": "a", "messages": [said]})).stdout
    write("copy.jsonl", copy.replace(',"redacted":true', ""))
    write("log.json", {"id": "a", "messages": [{**said, "timestamp": "2030-01-02T09:00:00Z"}]})
    assert cli("redact", "log.json", "-o", "copy.jsonl").returncode == 0
