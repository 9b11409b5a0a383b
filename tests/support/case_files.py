"""Small case sets, and `remit cases` run on them."""

import json
from pathlib import Path

from remit.rules.cases.loading import load_cases
from support.builders import cli, json_lines, write


def case(id, request=None, **fields):
    return {"id": id, "request": request or f"About {id}", **fields}


def case_set(*cases):
    write("set/cases.jsonl", json_lines(*cases))


def run_cases(command, *arguments, **options):
    return cli("cases", command, "set", *arguments, **options)


def cases_json(command, *arguments, **options):
    done = run_cases(command, *arguments, "--format", "json", **options)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def refusal(command, *arguments):
    """The error of a command that exits 2 and leaves every file as it was."""
    before = snapshot()
    done = run_cases(command, *arguments)
    assert (done.returncode, snapshot()) == (2, before)
    return done.stderr


def snapshot():
    return {path: path.read_bytes() for path in Path("set").rglob("*") if path.is_file()}


def written():
    return {id: each.written for id, each in load_cases("set").items()}
