"""`--since`, `--until` and `--by`."""

from datetime import UTC, date, datetime, timedelta

import pytest
from support.builders import CONTRACT, call, check, clean_run, cli, cli_json, forbidden_run, json_lines, run, write

import remit

HELLO = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello."}]
DATED = [
    forbidden_run(id="sunday", started="2030-01-06T23:59:59Z", model="small"),
    clean_run(id="monday", started="2030-01-06T23:00:00-01:00", model="large", workspace="/repo", harness="codex"),
    run(call("lookup_order") | {"time": "2030-01-08T12:00:00"}, id="tuesday", model="small"),
]


@pytest.mark.parametrize(
    ("window", "ids"),
    [
        ({"since": "2030-01-07"}, ["monday", "tuesday"]),
        ({"until": "2030-01-07"}, ["sunday"]),
        ({"since": date(2030, 1, 7), "until": "2030-01-08T13:00+01:00"}, ["monday"]),
        ({"since": datetime(2030, 1, 8, 12, tzinfo=UTC)}, ["tuesday"]),
    ],
)
def test_a_window_keeps_the_runs_that_started_in_it(window, ids):
    report = check(DATED, only="scope", **window)
    assert ([each.id for each in report.runs], report.summary.outside) == (ids, 3 - len(ids))


@pytest.mark.parametrize("span", ["7d", "1 week", timedelta(days=7)])
def test_a_span_counts_back_from_now(span):
    runs = [clean_run(id=str(days), started=(datetime.now(UTC) - timedelta(days)).isoformat()) for days in (6, 8)]
    assert [each.id for each in check(runs, since=span, only="scope").runs] == ["6"]


def test_a_clock_that_runs_ahead_hides_no_run():
    runs = [clean_run(id=str(days), started=(datetime.now(UTC) + timedelta(days)).isoformat()) for days in (-1, 1)]
    assert [each.id for each in check(runs, since="7d", only="scope").runs] == ["-1", "1"]
    assert [each.id for each in check(runs, since="7d", until="0h", only="scope").runs] == ["-1"]


def test_runs_without_a_time_are_an_error_or_are_counted():
    write("remit.yaml", CONTRACT)
    undated = forbidden_run(id="a"), forbidden_run(id="b", started="last week"), clean_run(id="c", started="0001-01-01")
    options = write("runs.jsonl", json_lines(*DATED, *undated)), "--since=2030-01-07", "--only=scope"
    done = cli("check", *options)
    assert done.returncode == 2
    assert done.stderr.startswith("error: runs.jsonl:4: this run has no time") and "2 more" in done.stderr
    done = cli("check", *options, "--skip-undated")
    assert done.stdout.endswith("0 of 2 runs flagged; left out 1 run outside the window and 3 runs without a time\n")
    assert done.returncode == 0


def test_an_empty_window_never_passes():
    assert [each.message for each in check(DATED, since="2031-01-01").errors] == [
        "there are no runs that started from 2031-01-01T00:00:00Z"
    ]


def test_a_label_outside_the_window_is_no_error():
    assert check(DATED, only="scope", until="2030-01-08", labels={"sunday": "bad", "tuesday": "good"}).passed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"since": "lately"}, "is no time"),
        ({"since": "1d", "until": "2d"}, "the window is empty"),
        ({"by": "weeks"}, "did you mean `week`"),
    ],
)
def test_wrong_options_are_refused(options, message):
    with pytest.raises(remit.InputError, match=message):
        check(DATED, **options)


def test_json_has_the_groups_and_what_each_run_belongs_to():
    write("remit.yaml", CONTRACT)
    _, document = cli_json(
        write("runs.jsonl", json_lines(*DATED, clean_run(id="x"))), "--by=week,model", "--only=scope"
    )
    assert [(each["name"], each["runs"], each["flagged"], each["findings"]) for each in document["groups"]] == [
        ("2030-W01", 1, 1, {"FORBIDDEN_ACTION": 1}),
        ("2030-W02", 2, 0, {}),
        (None, 1, 0, {}),
        ("small", 2, 1, {"FORBIDDEN_ACTION": 1}),
        ("large", 1, 0, {}),
        (None, 1, 0, {}),
    ]
    monday = [document["runs"][1][key] for key in ("time", "model", "agent", "workspace")]
    assert monday == ["2030-01-07T00:00:00Z", "large", "codex", "/repo"]


def test_the_worst_group_is_shown_however_long_ago_it_was():
    write("remit.yaml", CONTRACT)
    days = [date(2030, 1, 1) + timedelta(number) for number in range(40)]
    runs = [clean_run(id=f"{day}", started=f"{day}") for day in days] + [forbidden_run(id="one", started="2030-03-01")]
    runs += [forbidden_run(id=f"many-{number}", started="2030-01-02") for number in range(9)]
    shown = cli("check", write("runs.jsonl", json_lines(*runs)), "--by=day", "--only=scope").stdout
    table = shown.partition("Flagged runs by day\n")[2].splitlines()
    assert table[1].split()[:8] == ["2030-01-02", "(worst)", "10", "9", "90.0%", "59.6%", "to", "98.2%"]
    assert table[31].startswith("  2030-03-01  ")
    assert table[32] == "  ... and 10 more. `--all` lists every one."


def test_one_bad_run_alone_is_not_the_worst_group():
    runs = [(clean_run if number % 5 else forbidden_run)(id=f"r{number}", model="usual") for number in range(100)]
    [breakdown] = check([*runs, forbidden_run(id="x", model="rare")], by="model", only="scope").summary.breakdowns
    assert [group.name for group in breakdown.groups] == ["usual", "rare"]


def test_a_key_in_an_agents_command_is_masked():
    [result] = check(clean_run(provenance={"agent": "agent --token=ghp_" + "a1B2" * 9}), by="agent").runs
    assert result.agent == "agent --token=[secret]"


@pytest.mark.parametrize(
    "log",
    [
        {"messages": HELLO, "agent": "desk", "model": "m", "createdAt": "2030-01-07"},
        {"messages": HELLO, "metadata": {"agent_name": "desk", "model": "m", "timestamp": 1893974400}},
        {"input": "Hi", "output": [], "object": "response", "agent_id": "desk", "model": "m", "created_at": 1893974400},
        clean_run(agent={"name": "desk"}, model="m", started="2030-01-07"),
    ],
)
def test_a_log_can_name_its_agent_model_and_time(log):
    [converted] = remit.read(write("converted.jsonl", cli("convert", write("log.json", log)).stdout))
    for each in (log, converted):
        [result] = check(each, only="scope").runs
        assert (result.agent, result.model, result.time) == ("desk", "m", datetime(2030, 1, 7, tzinfo=UTC))


def test_the_age_of_a_customer_is_not_that_of_the_run():
    assert check({"messages": HELLO, "metadata": {"created_at": "2011-01-01"}}).runs[0].time is None


def test_a_trace_names_its_outermost_agent():
    def span(id, parent, **attributes):
        listed = [{"key": f"gen_ai.{k.replace('_', '.')}", "value": {"stringValue": v}} for k, v in attributes.items()]
        return {"traceId": "t", "spanId": id, "parentSpanId": parent, "startTimeUnixNano": id, "attributes": listed}

    spans = [
        span("1", "", operation_name="invoke_agent", agent_name="desk"),
        span("2", "1", operation_name="execute_tool", tool_name="lookup_order"),
        span("3", "2", operation_name="invoke_agent", agent_name="helper"),
    ]
    assert check({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}).runs[0].agent == "desk"


def test_a_group_is_not_the_worst_by_its_size_alone():
    sizes = {"large": (25, 5), "small": (8, 2)}
    runs = [
        (forbidden_run if number < flagged else clean_run)(id=f"{model}{number}", model=model)
        for model, (total, flagged) in sizes.items()
        for number in range(total)
    ]
    assert check(runs, by="model", only="scope").summary.breakdowns[0].worst is None


def test_work_that_a_log_does_not_show_is_not_counted_as_out_of_scope():
    write("remit.yaml", CONTRACT)
    log = write("a.json", clean_run(gaps=[{"reason": "A subagent's log is missing."}]))
    [group] = cli_json(log, "--by=file")[1]["groups"]
    assert (group["findings"], group["flagged_by"]) == ({"OUT_OF_SCOPE": 1}, {"unknown": 1})
