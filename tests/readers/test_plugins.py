"""Another package adds a reader through an entry point."""

import subprocess
import sys

import pytest
from support.builders import CONTRACT, ROOT, clean_run, cli, cli_json, write

PACKAGE = ROOT / "tests" / "support" / "plugin"
TICKET = {"ticket": "Close my account.", "actions": [{"name": "delete_account", "response": "Error: locked"}]}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    install = ["pip", "install", "--quiet", "--no-index", "--no-build-isolation", "--target", folder, PACKAGE]
    subprocess.run([sys.executable, "-m", *install], check=True)
    return {"PYTHONPATH": str(folder)}


def test_an_installed_reader_is_detected_named_and_listed(site):
    write("remit.yaml", CONTRACT)
    log = write("ticket.json", TICKET)
    for options in ([], ["--input-format", "tickets"]):
        status, document = cli_json(log, *options, env=site)
        assert (status, [(each["code"], each["line"]) for each in document["runs"][0]["findings"]]) == (
            1,
            [("FORBIDDEN_ACTION", 4)],
        )
    assert cli("convert", log).returncode == 2
    assert "tickets" in cli("convert", write("other.json", {"a": 1}), env=site).stderr
    crashed = cli("convert", "other.json", "--input-format", "tickets", env=site)
    assert (crashed.returncode, "other.json:1: a reader crashed" in crashed.stderr) == (2, True)


def test_a_reader_that_cannot_be_loaded_stops_only_the_logs_that_need_it(site):
    write("shadow/remit_tickets.py", "import a_missing_package")
    env = {"PYTHONPATH": f"shadow:{site['PYTHONPATH']}"}
    done = cli("convert", write("run.json", clean_run()), write("ticket.json", TICKET), env=env)
    assert (done.returncode, len(done.stdout.splitlines())) == (2, 1)
    assert "the reader `tickets` cannot be loaded" in done.stderr


def test_the_common_formats_import_no_other_reader():
    script = "import sys, remit; list(remit.read([{'role': 'user', 'content': 'Hi'}])); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert [
        name
        for name in modules
        if name.startswith(("remit.readers.traces", "duckdb", "sqlite3"))
        or (name.startswith("remit.readers.coding") and name.count(".") > 3)
    ] == []
