"""What a search of a folder reads, what it says that it passed over, and which logs are refused by name."""

import bz2
import gzip
import lzma
from importlib import import_module
from pathlib import Path

import pytest
from support.builders import (
    CONTRACT,
    check,
    clean_run,
    cli,
    cli_json,
    error_of,
    forbidden_run,
    json_lines,
    write,
)

from remit.core.files.archives import zstd

PACKERS = {"gz": gzip.compress, "zst": zstd.compress, "bz2": bz2.compress, "xz": lzma.compress}
TEXT = [{"type": "text", "text": "Done."}]


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_compressed_log_is_found(suffix):
    write("logs/a.jsonl", json_lines(clean_run()))
    write(f"logs/b.jsonl.{suffix}", PACKERS[suffix](json_lines(forbidden_run()).encode()))
    assert [(run.id, run.flagged) for run in check("logs").runs] == [("a", False), ("b", True)]


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:12] + b"\xff" * 40])
def test_damaged_data_is_one_error(suffix, damage):
    packed = PACKERS[suffix](json_lines(clean_run()).encode())
    assert "data is damaged or cut off" in error_of(write(f"a.jsonl.{suffix}", damage(packed)))


@pytest.mark.parametrize(("suffix", "module"), [("zst", zstd.__name__), ("xz", "lzma"), ("bz2", "bz2")])
def test_what_is_written_under_such_a_name_is_compressed(suffix, module):
    assert cli("redact", write("a.json", clean_run()), "-o", f"b.jsonl.{suffix}").returncode == 0
    assert b"lookup_order" in import_module(module).decompress(Path(f"b.jsonl.{suffix}").read_bytes())


def test_workers_read_a_large_compressed_file_as_one_process_does():
    runs = [forbidden_run(id=f"r{n}", model=f"{hash(str(n))}" * 40) for n in range(20_000)]
    log = write("a.jsonl.zst", zstd.compress(json_lines(*runs).encode(), -50))
    assert check(log, only="scope", jobs=2).runs == check(log, only="scope", jobs=1).runs


def test_what_looks_like_a_log_and_was_not_read_is_named():
    write("remit.yaml", CONTRACT)
    write("logs/good.json", clean_run())
    for name in (".draft.json", ".claude/a.jsonl", "old.jsonl.1", "run.log", "runs.db"):
        write(f"logs/{name}", json_lines(forbidden_run()))
    for name, content in {"new.jsonl": "", "blank.json": "\n", "none.jsonl.gz": gzip.compress(b"")}.items():
        write(f"logs/{name}", content)
    for name in ("README.md", "server.log", ".git/a.json", "tool-results/a.json"):
        write(f"logs/{name}", "Started.")
    status, report = cli_json("logs")
    assert status == 0
    assert {Path(each["file"]).name: each["reason"] for each in report["passed_over"]} == {
        **dict.fromkeys([".claude", ".draft.json"], "hidden"),
        **dict.fromkeys(["new.jsonl", "blank.json", "none.jsonl.gz"], "empty"),
        **dict.fromkeys(["old.jsonl.1", "run.log"], "unknown suffix"),
        "runs.db": "database",
    }
    shown = cli("check", "logs").stdout
    assert "Passed over 8 files" in shown
    assert "old.jsonl.1  unknown suffix" in shown


def test_a_file_that_is_also_named_is_read_and_not_passed_over():
    write("logs/good.json", clean_run())
    report = check(["logs", write("logs/run.log", forbidden_run())])
    assert (len(report.runs), report.summary.passed_over) == (2, [])


def test_a_folder_without_a_run_does_not_pass():
    write("logs/new.jsonl", "")
    assert "no logs here; passed over logs/new.jsonl (empty)" in error_of("logs")
    assert "no runs in it" in error_of("logs/new.jsonl")


@pytest.mark.parametrize("content", [json_lines(*[{"level": "info"}] * 5), [{"n": 1}] * 50, "{'n': 1}\n" * 50])
def test_a_file_that_is_no_log_gives_one_error(content):
    assert error_of(write("other.jsonl", content)).startswith("other.jsonl:")
