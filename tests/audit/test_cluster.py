"""`--cluster` on a real Dask scheduler with two workers on loopback, and logs at URLs."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import fsspec
import pytest
from distributed import Client
from support.builders import CONTRACT, LOGS, check, cli, json_lines, write
from support.parallel_inputs import chat, document, small_pieces, witnesses, write_mixed_logs, write_witness

import remit
from remit.audit.parallel import cluster

__all__ = ["small_pieces"]


@contextmanager
def running(folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def dask_cluster(folder, size):
    """Its address and its workers, whose folder is not the test's."""
    with ExitStack() as stack:
        stack.enter_context(running(folder, "scheduler", "--port", "0"))
        worker = partial(running, folder, "worker", "--no-nanny", "--nthreads", "2", "--local-directory", ".")
        workers = [stack.enter_context(worker()) for _ in range(size)]
        with Client(scheduler_file=str(folder / "scheduler.json"), timeout=120, set_as_default=False) as client:
            if size:
                client.wait_for_workers(size, timeout=120)
            address = client.scheduler.address
        yield address, workers


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("cluster"), 2) as (address, _):
        yield address


def test_the_command_prints_what_it_does_alone(address):
    write_mixed_logs(padding=150_000)
    options = ["check", "logs", "--labels", "labels.json", "--format", "json"]
    alone, shared = cli(*options, "--jobs", "1"), cli(*options, "--cluster", address)
    assert (shared.returncode, shared.stdout, shared.stderr) == (2, alone.stdout, alone.stderr)


@pytest.mark.usefixtures("small_pieces")
@pytest.mark.parametrize("as_url", [False, True], ids=["paths", "URLs"])
def test_pieces_of_every_kind_of_file_are_graded_there(address, as_url):
    write_mixed_logs()
    logs = Path("logs").absolute().as_uri() if as_url else "logs"
    assert document(check(logs, None, cluster=address)) == document(check(logs, None, jobs=1))
    assert document(check(logs, None, jobs=2)) == document(check(logs, None, jobs=1))
    seen = witnesses(check([f"{logs}/plain.jsonl", f"{logs}/*.gz"], checks=write_witness(), cluster=address))
    assert seen
    assert os.getpid() not in seen


@pytest.mark.usefixtures("small_pieces")
def test_a_worker_that_is_killed_midway_changes_nothing(tmp_path_factory):
    write("remit.yaml", CONTRACT)
    log = write("log.jsonl", json_lines(*map(chat, range(600))))
    with dask_cluster(tmp_path_factory.mktemp("cluster"), 2) as (address, workers):
        audit, results = remit.Audit(log, checks=write_witness(), cluster=address), []
        for result in audit:
            results.append(result)
            if len(results) == 200:
                [victim] = [worker for worker in workers if worker.pid in witnesses(remit.Report([result], None))]
                victim.kill()
    assert witnesses(remit.Report(results[-100:], None)) == {worker.pid for worker in workers} - {victim.pid}
    alone = remit.check(log, checks="witness.py")
    for finding in (*alone.findings, *(finding for result in results for finding in result.findings)):
        finding.message = "" if finding.check == "process" else finding.message
    assert document(remit.Report(results, audit.summary)) == document(alone)


def test_a_cluster_that_cannot_grade_never_passes(address, tmp_path_factory, monkeypatch):
    log = write("log.json", chat(1))
    [error] = check(log, checks=lambda run, case: None, cluster=address).errors
    assert error.message.startswith("a check cannot be sent to the cluster")
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 1)
    with dask_cluster(tmp_path_factory.mktemp("cluster"), 0) as (deserted, _):
        assert "has had no workers" in check(log, cluster=deserted).errors[0].message
    monkeypatch.setattr(cluster, "VERSION", "0.0.1")
    assert "and this is 0.0.1" in check(log, cluster=address).errors[0].message


def test_an_address_without_a_scheduler_is_an_error(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        [error] = check(write("log.json", chat(1)), cluster=f"127.0.0.1:{unused.getsockname()[1]}").errors
    assert error.message.startswith("cannot reach a Dask scheduler")


@pytest.fixture
def store():
    memory = fsspec.filesystem("memory")
    memory.pipe({"/b/runs/.hidden.json": b"{", "/b/runs/notes.txt": b"{"})
    yield memory
    memory.rm("/b", recursive=True)


def test_a_url_may_name_a_file_a_folder_or_a_glob(store):
    store.pipe({f"/b/runs/{day}/log.jsonl": json_lines(chat(1), chat(3)).encode() for day in ("mon", "tue")})
    report = check("memory://b/runs", only="scope")
    assert [run.id for run in report.runs] == ["mon/log#1", "mon/log#2", "tue/log#1", "tue/log#2"]
    assert (str(report.findings[0].location), report.errors) == ("memory:///b/runs/mon/log.jsonl:2", [])
    assert len(check("memory://b/*/t*/*.jsonl").runs) == len(check("memory://b/runs/mon/log.jsonl").runs) == 2


def test_an_archive_at_a_url_is_read(store):
    store.pipe("/b/runs/inspect.eval", (LOGS / "sdk/inspect.eval").read_bytes())
    assert [run.id for run in remit.read("memory://b")] == [run.id for run in remit.read(LOGS / "sdk/inspect.eval")]


@pytest.mark.parametrize(
    ("url", "problem"),
    [("memory://b/none", "no such file"), ("memory://b/*.x", "no logs here"), ("nothing://b", "cannot read it")],
)
def test_a_url_that_holds_no_log_is_an_error(store, url, problem):
    assert str(check(url).errors[0]).startswith(f"{url}: {problem}")


def test_what_signs_a_url_is_not_shown(store):
    store.pipe("/me:hunter2@b/log.json", json_lines(chat(3)).encode())
    report = check(["memory://me:hunter2@b/log.json", "nothing://b/log.json?signature=hunter2"])
    store.rm("/me:hunter2@b/log.json")
    assert (len(report.runs), len(report.errors)) == (1, 1)
    assert "hunter2" not in str(document(report))
