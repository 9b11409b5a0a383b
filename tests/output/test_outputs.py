"""`--output`: which file gets which format, and what happens when one cannot be written."""

import json
import stat
import tracemalloc
from pathlib import Path

import pyarrow
import pytest
from click.testing import CliRunner
from pyarrow import parquet
from support.builders import EXAMPLES, ROOT, call, clean_run, cli, cli_json, forbidden_run, run, write
from support.outcomes import FORMATS, OUTCOMES, checking

from remit.cli import main
from remit.core.files.own_reports import is_report
from remit.output import spool

OPENINGS = {
    "a.txt": "run ",
    "a.json": '{"version":1',
    "a.HTML": "<!doctype html>",
    "a.md": "## ",
    "a.xml": "<?xml",
    "a.sarif": '{"version":"2.1.0"',
    "a.sarif.json": '{"version":"2.1.0"',
    "day=1.md": "## ",
}


def test_one_run_writes_several_private_files_and_still_prints():
    arguments = checking(forbidden_run())
    done = cli(*arguments, *(f"-o{name}" for name in OPENINGS))
    assert (done.returncode, done.stdout) == (1, cli(*arguments).stdout)
    for name, opening in OPENINGS.items():
        assert Path(name).read_text(encoding="utf-8").startswith(opening)
        assert stat.S_IMODE(Path(name).stat().st_mode) == 0o600
    assert {path.name for path in Path().iterdir()} == {"remit.yaml", "runs.jsonl", *OPENINGS}


@pytest.mark.parametrize(
    ("options", "printed", "files"),
    [
        ("--format sarif -o out.json", "run ", {"out.json": '{"version":"2.1.0"'}),
        ("--format json -o JUnit=out.txt", '{"version":1', {"out.txt": "<?xml"}),
        ("--format json -o a.md -o a.xml", '{"version":1', {"a.md": "## ", "a.xml": "<?xml"}),
        ("--format markdown -o -", "## ", {}),
        ("-o markdown=/dev/stdout -o html=/dev/null", "## ", {}),
    ],
)
def test_which_format_goes_where(options, printed, files):
    assert cli(*checking(clean_run()), *options.split()).stdout.startswith(printed)
    assert {name: Path(name).read_text(encoding="utf-8")[: len(start)] for name, start in files.items()} == files


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o report.pdf", "report.pdf: its extension is not that of a report format"),
        ("-o junt=a.xml", "did you mean `junit`?"),
        ("-o json", "names no file"),
        ("-o html=", "names no file"),
        ("-o a.md -o json=./a.md", "named by two"),
        ("--format json -o markdown=-", "cannot have both json and markdown"),
        ("-o absent/a.html", "absent/a.html: cannot write it"),
        ("-o json=.", "cannot write it"),
        ("-o json=runs.jsonl", "would overwrite this input"),
    ],
)
def test_a_wrong_output_is_an_error(options, message):
    done = cli(*checking(clean_run()), *options.split())
    assert done.returncode == 2
    assert message in done.stderr
    assert {path.name for path in Path().iterdir()} == {"remit.yaml", "runs.jsonl"}


@pytest.mark.parametrize("runs", ["logs", "logs/*.json"])
def test_a_log_is_never_overwritten_but_an_older_report_is(runs):
    checking(clean_run())
    log = Path(write("logs/a.json", forbidden_run()))
    before = log.read_bytes()
    assert (cli("check", runs, "-o", log).returncode, log.read_bytes()) == (2, before)
    cli("check", "runs.jsonl", "-o", "logs/a.html")
    assert cli("check", runs, "-o", "logs/a.html").returncode == 1
    assert "BLOCKED" in Path("logs/a.html").read_text(encoding="utf-8")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("runs", [1, 500])
def test_a_full_disk_is_told_in_the_other_reports(runs):
    status, document = cli_json(*checking(*[clean_run()] * runs)[1:], "-o", "json=/dev/full")
    assert (status, document["passed"], len(document["runs"])) == (2, False, runs)
    assert [error["file"] for error in document["errors"]] == ["/dev/full"]


def test_a_gate_whose_report_cannot_be_written_records_no_decision():
    arguments = OUTCOMES["ship"][1]()
    history = Path("set/gate.history").read_bytes()
    done = cli(*arguments, "-o", "absent/a.html", "-o", "a.json")
    assert (done.returncode, Path("set/gate.history").read_bytes()) == (2, history)
    assert json.loads(Path("a.json").read_bytes())["passed"] is False


def test_a_link_is_followed():
    Path("link.md").symlink_to(write("kept/report.md", ""))
    cli(*checking(clean_run()), "-o", "link.md")
    assert Path("link.md").is_symlink()
    assert "PASSED" in Path("kept/report.md").read_text(encoding="utf-8")


def test_memory_does_not_grow_with_the_reports(monkeypatch):
    monkeypatch.setattr(spool, "_IN_MEMORY", 2**14)
    monkeypatch.setattr(spool, "_CHUNK", 2**14)
    flagged = run(*(call(f"tool_{number}", "error", note="x" * 150) for number in range(10)))

    def peak(runs):
        arguments = [*checking(*[flagged] * runs), "--only=scope", *(f"-o{name}={name}.out" for name in FORMATS)]
        tracemalloc.start()
        try:
            assert CliRunner().invoke(main, arguments).exit_code == 1
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    _, few, many = peak(1), peak(50), peak(300)
    assert many - few < Path("junit.out").stat().st_size / 2


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_every_report_that_could_be_taken_for_a_log_is_known_as_a_report(outcome):
    names = ["out/a.json", "out/a.jsonl", "out/a.sarif.json", "out/a.parquet"]
    arguments = OUTCOMES[outcome][1]()
    Path("out").mkdir()
    cli(*arguments, *(f"--output={name}" for name in names))
    assert [name for name in names if not is_report(Path(name))] == []


def test_no_log_is_taken_for_a_report():
    logs = [path for folder in (EXAMPLES, ROOT / "tests/logs") for path in folder.rglob("*.json*")]
    logs += map(Path, [write("a.json", '{"version":1,"runs":[\n{"id":"a","events":[]}]}'), write("a.parquet", "PAR1")])
    parquet.write_table(pyarrow.table({"remit": ['{"version":1,"id":"a"}']}), "b.parquet")
    assert len(logs) > 10
    assert not any(map(is_report, [*logs, Path("b.parquet"), Path("absent.json")]))


@pytest.mark.parametrize("runs", ["logs", "logs/*"])
def test_reports_among_the_runs_are_not_read_as_logs(runs):
    checking(clean_run())
    log = Path(write("logs/run.json", clean_run()))
    outputs = [f"--output=logs/report.{end}" for end in ("json", "jsonl", "sarif.json", "parquet")]
    assert [cli("check", runs, *outputs).returncode for _ in range(2)] == [0, 0]
    assert cli("check", "logs/report.json").returncode == 2
    log.unlink()
    assert "no logs here" in cli("check", runs).stderr
