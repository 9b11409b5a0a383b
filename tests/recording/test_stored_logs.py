"""Signed logs that version 0.1.0 recorded from MCP, spans and Python, with a waiver and the result that it gave."""

import json
import shutil
from pathlib import Path

import pytest
from support.builders import cli, cli_json

STORED = Path(__file__).with_name("version-1")
OPTIONS = ("logs", "--only", "scope,approval", "--key", "ci.pub")


@pytest.fixture(autouse=True)
def _stored():
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


def with_keys_of(old, new):
    """The new value, without the keys that were added since."""
    if isinstance(old, dict):
        return {key: with_keys_of(value, new[key]) for key, value in old.items()}
    return [with_keys_of(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def test_each_is_sealed():
    done = cli("verify", *sorted(Path("logs").iterdir()), "--key", "ci.pub")
    assert (done.returncode, done.stdout.count("SEALED")) == (0, 3)


def test_the_result_has_all_that_it_had():
    old = json.loads(Path("result.json").read_bytes())
    status, new = cli_json(*OPTIONS)
    assert (status, with_keys_of(old, new)) == (1, old)


def test_the_stored_result_excuses_what_it_knew():
    assert cli("check", *OPTIONS, "--against", "result.json").returncode == 0
