"""`remit keygen`, `remit verify`, and the writer of the logs that it verifies."""

import gzip
import hashlib
import io
import json
import stat
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import given, settings
from hypothesis import strategies as st
from support.builders import clean_run, cli, write
from support.recordings import key_pair, lines_in, rehashed, sealed_runs

from remit import InputError
from remit.readers.sealing.keys import SigningKey, trusted_key
from remit.readers.sealing.verifier import Verifier
from remit.readers.sealing.writer import LogWriter


@pytest.fixture
def key():
    return key_pair("ci")


@pytest.fixture
def lines(key):
    """A start, three runs and a seal."""
    return lines_in(sealed_runs("log.jsonl", key, *(clean_run(id=f"r{n}") for n in range(3))))


def seal_of(*lines, key="ci.pub"):
    return Verifier("log").read(io.BytesIO(b"".join(lines))).under(key and trusted_key(key))


def test_keygen_writes_a_private_pair_and_overwrites_nothing():
    assert cli("keygen", "team.v1").returncode == 0
    assert stat.S_IMODE(Path("team.v1.key").stat().st_mode) == 0o600
    assert SigningKey("team.v1.key").fingerprint == trusted_key("team.v1.pub")
    Path("team.v1.key").unlink()
    done = cli("keygen", "team.v1")
    assert (done.returncode, Path("team.v1.key").exists()) == (2, False)
    assert "team.v1.pub: this file already exists" in done.stderr


def test_a_sealed_log_verifies_plain_zipped_and_piped(lines):
    done = cli("verify", "log.jsonl", write("z.jsonl.gz", gzip.compress(b"".join(lines))), "--key", "ci.pub")
    assert (done.returncode, done.stdout.count(f"5 lines, signed by {trusted_key('ci.pub')}")) == (0, 2)
    done = cli("verify", "-", input=b"".join(lines).decode())
    assert (done.returncode, "No key was given" in done.stdout) == (0, True)
    assert stat.S_IMODE(Path("log.jsonl").stat().st_mode) == 0o600


CHANGES = {
    "edited": (lambda ls: [*ls[:2], ls[2].replace(b"r1", b"rX"), *ls[3:]], ":3: this line was changed"),
    "dropped": (lambda ls: ls[:2] + ls[3:], ":3: this was line 4, so line 3 was dropped or moved"),
    "repeated": (lambda ls: ls[:3] + ls[2:], ":4: this was line 3, so it was repeated or moved"),
    "reordered": (lambda ls: [ls[0], ls[2], ls[1], *ls[3:]], ":2: this was line 3"),
    "cut start": (lambda ls: ls[1:], ":1: the start is missing"),
    "cut end": (lambda ls: ls[:-1], "UNSEALED  log.jsonl:4: no seal follows this line"),
    "torn end": (lambda ls: [*ls[:3], ls[3][:50]], "UNSEALED  log.jsonl:4: the log ends in the middle"),
    "added": (lambda ls: [*ls, b"{}"], ":6: this line was added after the seal"),
    "emptied": (lambda ls: [], ":1: the file is empty"),
    "rehashed": (lambda ls: rehashed([*ls[:2], ls[2].replace(b"r1", b"rX"), *ls[3:]]), ":3: the recorder did not sign"),
    "CRLF": (lambda ls: [line[:-1] + b"\r\n" for line in ls], ":1: the line endings were changed to CRLF"),
    "BOM": (lambda ls: [b"\xef\xbb\xbf", *ls], ":1: a byte-order mark was added"),
    "plain": (lambda ls: [json.dumps(clean_run()).encode()], ":1: this is not a line of a recorded log"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_verify_names_the_first_bad_line(lines, change):
    alter, message = CHANGES[change]
    done = cli("verify", write("log.jsonl", b"".join(alter(lines))), "--key", "ci.pub")
    assert done.returncode == 1
    assert message in done.stdout


@pytest.mark.parametrize(("signer", "problem"), [("other", "it is signed by another key"), (None, "it is not signed")])
def test_a_log_that_was_written_anew_fails_under_the_key(key, signer, problem):
    sealed_runs("log.jsonl", signer and key_pair(signer), clean_run())
    done = cli("verify", "log.jsonl", "--key", "ci.pub", "--format", "json")
    document = json.loads(done.stdout)
    assert (done.returncode, document["passed"], document["logs"][0]["line"]) == (1, False, 1)
    assert document["logs"][0]["problem"].startswith(problem)


def test_every_changed_byte_is_found_at_its_line_even_without_a_key(lines):
    for number, line in enumerate(lines, 1):
        for position in range(len(line)):
            changed = line[:position] + bytes([line[position] ^ 1]) + line[position + 1 :]
            seal = seal_of(*lines[: number - 1], changed, *lines[number:], key=None)
            assert (seal.state != "sealed", seal.line) == (True, number)


@settings(max_examples=400)
@given(st.data())
def test_any_single_change_is_noticed(lines, data):
    whole = b"".join(lines)
    pieces = data.draw(st.sampled_from([list(lines), [bytes([byte]) for byte in whole]]))
    here, there = (data.draw(st.integers(0, len(pieces) - 1)) for _ in range(2))
    new = data.draw(st.binary(min_size=1, max_size=3) | st.sampled_from([b"\n", b" ", b"\r", pieces[there]]))
    rest = pieces[:here] + pieces[here + 1 :]
    changes = [
        rest,
        pieces[:here],
        pieces[here:],
        [*pieces, new],
        [*pieces[:here], new, *pieces[here:]],
        [*rest[:here], new, *rest[here:]],
        [*rest[:there], pieces[here], *rest[there:]],
    ]
    changed = b"".join(data.draw(st.sampled_from(changes)))
    assert (seal_of(changed).state == "sealed") == (changed == whole)


@pytest.mark.parametrize("number", [2, 511, 512, 513, 1100, 1102])
def test_a_forgery_is_found_at_its_line_in_a_long_log(key, number):
    lines = lines_in(sealed_runs("log.jsonl", key, *[{}] * 1100))
    lines[number - 1] = lines[number - 1].replace(b'"time":"', b'"time":"1')
    seal = seal_of(*rehashed(lines))
    assert (seal.state, seal.line) == ("broken", number)


def test_a_line_of_another_log_does_not_fit(key, lines):
    other = lines_in(sealed_runs("other.jsonl", key, *(clean_run(id=f"r{n}") for n in range(3))))
    assert seal_of(*lines[:2], *other[2:]).line == seal_of(*rehashed(lines[:2] + other[2:])).line == 3


def test_hashes_and_signatures_can_be_checked_as_the_manual_says(lines):
    previous, public = b"", serialization.load_pem_public_key(Path("ci.pub").read_bytes())
    for line in lines:
        digest = hashlib.sha256(previous + line.rpartition(b',"signature":')[0]).digest()
        public.verify(b64decode(json.loads(line)["signature"]), b"remit log line\n" + digest)
        expected = hashlib.sha256(previous + line.rpartition(b',"hash":')[0]).hexdigest()
        assert json.loads(line)["hash"] == expected
        previous = expected.encode()


def test_a_later_version_asks_for_an_upgrade(lines):
    with pytest.raises(InputError, match="format version 2"):
        seal_of(*rehashed([lines[0].replace(b'"remit_log":1', b'"remit_log":2')]))


def test_the_wrong_file_as_a_key_is_an_error(lines):
    other = ec.generate_private_key(ec.SECP256R1()).public_key()
    write("ec.pub", other.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo))
    secret = Path("ci.key").read_text()
    problems = {"ci.key": "give the `.pub`", "ec.pub": "not an Ed25519", "none": "cannot read", secret: "in place of"}
    for name, problem in problems.items():
        done = cli("verify", "log.jsonl", f"--key={name}")
        assert (done.returncode, problem in done.stderr) == (2, True)
        assert secret.split()[3] not in done.stderr


def test_threads_share_a_writer(key):
    with LogWriter("log.jsonl", key) as log, ThreadPoolExecutor(8) as pool:
        numbers = list(pool.map(lambda n: log.append("run", n), range(300)))
    assert sorted(numbers) == list(range(2, 302))
    assert seal_of(*lines_in("log.jsonl")).state == "sealed"


@pytest.mark.parametrize(("cut", "kinds"), [(0, ["run"] * 4), (5, ["run"] * 3 + ["resume", "run"])])
def test_a_log_is_resumed_and_has_one_seal(key, lines, cut, kinds):
    whole = b"".join(lines)
    with LogWriter(write("log.jsonl", whole[: len(whole) - cut]), key, "resume") as log:
        log.append("run", clean_run())
    assert [json.loads(line)["kind"] for line in lines_in("log.jsonl")] == ["start", *kinds, "seal"]
    done = cli("verify", "log.jsonl", "--key", "ci.pub")
    assert (done.returncode, "resumed after a stop at line 5" in done.stdout) == (0, bool(cut))


def test_nothing_is_added_to_a_log_that_cannot_be_vouched_for(key, lines):
    forged = rehashed([lines[0], lines[1].replace(b"r0", b"rX")])
    attempts = [
        (lines, key, "new", "already exists"),
        (forged, key, "resume", "did not sign"),
        (lines[:-1], key, "extend", "no seal follows"),
        (lines, key_pair("other"), "resume", "another key"),
        (lines, None, "resume", "it is signed"),
        ([b"notes\n"], None, "resume", "not a line of a recorded log"),
    ]
    for content, signer, mode, problem in attempts:
        with pytest.raises(InputError, match=problem):
            LogWriter(write("log.jsonl", b"".join(content)), signer, mode)
        assert lines_in("log.jsonl") == content


def test_a_log_has_one_writer_at_a_time():
    with LogWriter("log.jsonl"), pytest.raises(InputError, match="still writing"):
        LogWriter("log.jsonl", mode="resume")


def test_a_log_that_lacks_an_entry_is_never_sealed(monkeypatch):
    monkeypatch.setattr("remit.readers.sealing.writer.MAX_LINE_BYTES", 1000)
    log = LogWriter("log.jsonl")
    for write_to in (lambda: log.append("run", "x" * 1000), lambda: log.append("run", ""), log.seal):
        with pytest.raises(InputError, match="larger than"):
            write_to()
    assert seal_of(*lines_in("log.jsonl"), key=None).state == "unsealed"
