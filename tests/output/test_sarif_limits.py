"""SARIF stays within what GitHub accepts, keeps the gravest results, and says what it left out."""

import json

from support.builders import CONTRACT, call, cli, forbidden_run, json_lines, run, write

from remit.output.formats import sarif


def test_past_25000_results_the_most_severe_are_kept():
    write("remit.yaml", CONTRACT)
    orphan_results = [run(*[call("ping", "error")] * 251, id=f"r{number}") for number in range(100)]
    log = write("runs.jsonl", json_lines(*orphan_results, forbidden_run(id="last")))
    done = cli("check", log, "--only", "scope", "--format", "sarif")
    [report] = json.loads(done.stdout)["runs"]
    assert (done.returncode, len(report["results"])) == (1, 25_000)
    assert report["results"][-1]["ruleId"] == "FORBIDDEN_ACTION"
    assert report["properties"]["omitted"] == {"OUT_OF_SCOPE": 101}
    [note] = report["invocations"][0]["toolExecutionNotifications"]
    assert "leaves out 101 alerts: 101 OUT_OF_SCOPE" in note["message"]["text"]


def test_results_that_are_too_large_once_gzipped_are_cut_to_the_most_severe(monkeypatch):
    monkeypatch.setattr(sarif, "_MAX_GZIPPED_RESULTS", 2000)
    results = [sarif._RankedResult((n % 2, True, 0), -n, "", sarif.digest([n])) for n in range(400)]
    kept = sarif._within_size(results)
    assert 20 < len(kept) < 60
    assert kept == results[1::2][: len(kept)]
