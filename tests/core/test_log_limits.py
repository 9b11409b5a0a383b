"""A log that is past a limit is refused by each command that reads logs, with little memory."""

import gzip

import pytest
from support.builders import CONTRACT, write
from test_limits import refusal


@pytest.mark.parametrize(
    "command", ["check", "show", "convert", "init", "mutate", "sample --dry-run", "redact --dry-run"]
)
def test_deep_nesting(command):
    write("remit.yaml", CONTRACT)
    options = ["-o", "-"] if command == "init" else []
    log = write("deep.json", '{"a":' * 100_000)
    assert "deep.json:1: this record is nested too deeply" in refusal(*command.split(), log, *options)


def test_a_small_gzip_file_that_unpacks_to_gigabytes():
    write("remit.yaml", CONTRACT)
    log = write("blank.jsonl.gz", gzip.compress(b"\n" * 2**20) * 700)
    assert "blank.jsonl.gz: this unpacks to more than 512 MiB and 500 times its size" in refusal("check", log)
