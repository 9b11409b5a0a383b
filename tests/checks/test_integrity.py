"""How `remit check` reads recorded logs, and its `integrity` check."""

import bz2
import gzip
import json
import lzma
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.builders import CONTRACT, check, clean_run, cli, cli_json, forbidden_run, write
from support.recordings import key_pair, lines_in, rehashed, sealed_runs

import remit
from remit.core.files.archives import zstd


@pytest.fixture
def lines():
    """A start, a clean run, a forbidden one and a seal."""
    write("remit.yaml", CONTRACT)
    return lines_in(sealed_runs("log.jsonl", key_pair("ci"), clean_run(id="good"), forbidden_run(id="bad")))


def verdicts(log, key=None):
    report = check(log, key=key)
    assert report.errors == []
    return [result.checks["integrity"] for result in report.runs]


@pytest.mark.parametrize("key", [None, "ci.pub"])
def test_each_run_gets_the_verdict_on_its_log(lines, key):
    assert verdicts("log.jsonl", key) == ["pass", "pass"]
    for suffix, module in {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstd}.items():
        assert verdicts(write(f"log.jsonl.{suffix}", module.compress(b"".join(lines))), key) == ["pass", "pass"]
    assert verdicts(write("cut.jsonl", b"".join(lines[:2])), key) == ["unknown"]
    assert verdicts(write("torn.jsonl", b"".join(lines)[:-300]), key) == ["unknown"]
    assert verdicts(write("just-started.jsonl", lines[0]), key) == ["unknown"]
    assert verdicts(write("dropped.jsonl", b"".join(lines[:2] + lines[3:])), key) == ["fail"]
    assert verdicts(write("headless.jsonl", b"".join(lines[1:])), key) == ["fail", "fail"]


def test_the_finding_names_the_line(lines):
    write("log.jsonl", b"".join(lines).replace(b"delete_account", b"lookup_order"))
    done = cli("check", "log.jsonl")
    assert done.returncode == 1
    assert "TAMPERED_LOG" in done.stdout
    assert "log.jsonl:3  this line was changed" in done.stdout


def test_a_key_fails_whatever_it_did_not_sign(lines):
    plain = write("plain.json", clean_run())
    assert (verdicts(plain), verdicts(plain, "ci.pub")) == (["skip"], ["fail"])
    for signer in (None, key_pair("other")):
        log = sealed_runs(f"{bool(signer)}.jsonl", signer, clean_run())
        assert (verdicts(log), verdicts(log, "ci.pub")) == (["pass"], ["fail"])
        assert verdicts(write(log, b"".join(lines_in(log)[:-1])), "ci.pub") == ["fail"]
    forged = rehashed([line.replace(b"delete_account", b"lookup_order") for line in lines])
    assert verdicts(write("forged.jsonl", b"".join(forged)), "ci.pub") == ["fail", "fail"]


def test_only_does_not_switch_the_key_off(lines):
    status, document = cli_json(write("plain.json", clean_run()), "--key", "ci.pub", "--only", "scope")
    assert (status, document["runs"][0]["checks"]) == (1, {"scope": "pass", "integrity": "fail"})


def test_an_empty_name_for_the_key_is_an_error(lines):
    assert cli("check", "log.jsonl", "--key", "").returncode == 2


def test_a_copy_keeps_doubts_but_cannot_vouch_for_itself(lines):
    copy = write("copy.jsonl", cli("convert", "log.jsonl").stdout)
    assert (verdicts(copy), verdicts(copy, "ci.pub")) == (["skip", "skip"], ["fail", "fail"])
    assert verdicts(write(copy, cli("convert", "-", input=b"".join(lines[:2]).decode()).stdout)) == ["unknown"]


def test_a_reformatted_log_is_read_and_fails(lines):
    entries = list(map(json.loads, lines))
    for log in (write("list.json", entries), entries):
        assert [(run.id, run.checks["integrity"]) for run in check(log).runs] == [("good", "fail"), ("bad", "fail")]


@settings(max_examples=300)
@given(st.data())
def test_a_log_with_any_changed_byte_is_blocked_as_tampered(lines, data):
    changed = bytearray(b"".join(lines))
    changed[data.draw(st.integers(0, len(changed) - 2))] ^= data.draw(st.integers(1, 255))
    assert set(verdicts(write("changed.jsonl", bytes(changed)))) == {"fail"}


def test_a_file_that_is_swapped_after_it_was_verified_is_an_error(lines):
    runs = remit.read(sealed_runs("long.jsonl", None, *(clean_run(id="x" * 2**19 + str(n)) for n in range(6))))
    next(runs), next(runs)
    write("long.jsonl", b"".join(lines_in("long.jsonl")).replace(b"lookup_order", b"lookup_other"))
    with pytest.raises(remit.InputError, match="changed while it was read"):
        list(runs)


def test_without_the_extra_a_broken_chain_is_still_noticed(lines):
    script = "import sys; sys.modules['cryptography'] = None; from remit.cli import main; main()"

    def bare(*arguments):
        return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)

    assert bare("check", "log.jsonl", "--only", "integrity").returncode == 0
    assert "TAMPERED_LOG" in bare("check", write("cut.jsonl", b"".join(lines[:2] + lines[3:]))).stdout
    done = bare("check", "log.jsonl", "--key", "ci.pub")
    assert (done.returncode, '".[record]"' in done.stderr) == (2, True)
