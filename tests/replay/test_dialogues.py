"""A user who answers what the agent asks: by a case's entries, by code, or through a model."""

import json
import socket
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import calling, cli, cli_json, message, tool_call, write
from support.replays import (
    LOOKUP,
    case_set,
    corpus,
    module,
    one_run,
    replayed,
    run_command,
    run_out_of_time_when_stuck,
)

import remit
from remit import replay

ENTRIES = [{"when": "shall I", "say": "Yes."}, {"when": "which order", "say": "O-1"}]


def asking(*questions):
    return lambda request, tools: questions[min(len(request.history) // 2, len(questions) - 1)]


def said(run):
    return [event.text for event in run.events if isinstance(event, remit.User)]


def test_entries_answer_in_the_order_of_the_questions():
    run = one_run(asking("WHICH **order** is it?", "Shall I refund it?", "Done."), user=ENTRIES)
    assert (said(run), run.open_question) == (["C1", "O-1", "Yes."], None)


@pytest.mark.parametrize(
    ("when", "reply", "fits"),
    [
        ("order", "I have reordered it.", False),
        ({"one_of": ["which one", "order number"]}, "Your order number?", True),
        ({"matches": r"\$\d+\?"}, "Refund $40?", True),
        ("which order", {"text": "Which\norder?"}, True),
        ("text", {"text": "Hello."}, False),
    ],
)
def test_when_is_read_as_must_say_is(when, reply, fits):
    assert said(one_run(asking(reply), user=[{"when": when, "say": "This"}])) == ["C1", "This"][: 1 + fits]


def test_entries_come_between_the_turns_of_the_request():
    agent = asking("Which order?", "It has shipped.", "Shall I?", "Done.")
    assert said(one_run(agent, request=["Where?", "Cancel"], user=ENTRIES)) == ["Where?", "O-1", "Cancel", "Yes."]


@given(*[st.lists(st.sampled_from(["red", "green", "blue"]), min_size=1, max_size=6)] * 2)
def test_each_entry_answers_once_at_most_and_the_first_that_fits_does(whens, replies):
    run = one_run(asking(*replies), user=[{"when": when, "say": f"{when} {n}"} for n, when in enumerate(whens)])
    answers = {word: [f"{word} {n}" for n, when in enumerate(whens) if when == word] for word in replies}
    *answered, last = [event.text for event in run.events if isinstance(event, remit.Agent)]
    assert said(run)[1:] == [answers[reply].pop(0) for reply in answered]
    assert not answers[last]


@pytest.mark.parametrize(
    ("reply", "question"),
    [
        ("I found it. Why are you returning it? Thanks.", "Why are you returning it?"),
        ("Please give me your email address.", "Please give me your email address."),
        ("I have refunded it. Is there anything else I can help with?", None),
        ("I have refunded it. If you need more help, please let me know.", None),
        ("I have refunded it. Let me know if you have more questions.", None),
        ("Which order is it? If you are unsure, give me your email address.", "Which order is it?"),
        ("If you want the refund, please reply yes.", "If you want the refund, please reply yes."),
        ("I have refunded it.", None),
    ],
)
def test_the_run_says_which_question_was_left_open(reply, question):
    assert one_run(asking(reply), user=ENTRIES).open_question == question
    assert one_run(asking(reply)).open_question is None


def test_an_open_question_is_shown_wherever_it_explains_a_failure():
    case_set(
        *(
            {"user": ENTRIES, "tools": LOOKUP, "expected": {key: "lookup_order"}}
            for key in ("must_call", "must_not_call")
        )
    )
    module("def agent(request, tools): return 'What is your name?'")
    assert "did not answer:\n  C1  What is your name?" in run_command("--agent", "agent:agent").stdout
    assert "What is your name?" in run_command("--agent", "agent:agent", "--resume").stdout
    [finding] = cli_json("runs.jsonl", "--cases", "set")[1]["runs"][0]["findings"]
    assert finding["detail"].endswith('The user had no answer to "What is your name?"')
    assert "The user had no answer to this" in cli("show", "runs.jsonl", "--run=C1").stdout
    write("set/gate.yaml", "require: []")
    remit.lock("set")
    notes = remit.decide("set", baseline="runs.jsonl", candidate="runs.jsonl").notes
    assert "In 1 flagged case (C1), the user had no answer to the candidate's last question." in notes
    assert "In 1 passing case (C2), the user had no answer to the candidate's last question." in notes


def test_messages_hold_the_calls_and_history_does_not():
    seen = []

    def agent(request, tools):
        seen.append(json.loads(json.dumps([request.messages, request.history])))
        request.messages[0]["content"] = "changed"
        tools.lookup_order(order_id="O-1")
        tools.search("shipping")
        with pytest.raises(replay.ToolError):
            tools.wipe()
        return "Which order?"

    corpus()
    one_run(agent, user=ENTRIES, tools=LOOKUP)
    assert seen[0] == [[message("user", "C1")], []]
    messages, history = seen[1]
    assert history == [message("user", "C1"), message("assistant", "Which order?")]
    assert messages[2] == message("tool", '{"order_id":"O-1","total":120}', tool_call_id="c1")
    assert "Shipping is free." in messages[4]["content"]
    [read] = remit.read([{"messages": messages}])
    steps = [
        (each.tool, each.arguments, each.outcome) if isinstance(each, remit.Call) else each.text for each in read.events
    ]
    assert steps == [
        "C1",
        ("lookup_order", {"order_id": "O-1"}, "ok"),
        ("search", {"query": "shipping"}, "ok"),
        ("wipe", {}, "error"),
        "Which order?",
        "O-1",
    ]


def test_a_command_holds_a_dialogue():
    case_set({"user": ENTRIES})
    module("""
        import json, os
        messages = json.load(open(os.environ["REMIT_TURN"]))["messages"]
        print("Which order?" if len(messages) == 1 else "Got " + messages[-1]["content"])
    """)
    assert replayed("--command", f"{sys.executable} agent.py")["C1"].events[-1].text == "Got O-1"


def test_an_endpoint_holds_a_dialogue(server):
    lookup = calling(tool_call("lookup_order", "a"))
    server.script = [lookup, message("assistant", "Which order?"), message("assistant", "Done.")]
    run = one_run(replay.Endpoint(server.url), {"model": "m1"}, user=ENTRIES, tools=LOOKUP)
    assert said(run) == ["C1", "O-1"]
    assert [each["role"] for each in server.requests[-1]["messages"]] == "user assistant tool assistant user".split()


def test_a_function_plays_the_user_in_a_process_of_its_own():
    case_set({"user": ENTRIES, "fixture": {"order": "O-7"}, "expected": {"must_say": "x"}})
    module("import os\ndef agent(request, tools): return f'Which order? {os.getpid()}'")
    user = """
        import os
        async def user(reply, case):
            assert "expected" not in case and not reply.endswith(f" {os.getpid()}")
            assert reply.messages[-1] == {"role": "assistant", "content": reply}
            return case["fixture"]["order"] if len(reply.history) == 1 else None
    """
    run = replayed("--agent", "agent:agent", "--user", f"{module(user, 'person.py')}:user")["C1"]
    assert (said(run), run.provenance.user.partition("@")[0]) == (["C1", "O-7"], "person.py:user")


def test_a_conversation_that_does_not_end_fails_its_case():
    run = one_run(asking("And?"), {"user": lambda reply: "More", "max_turns": 4})
    assert (len(said(run)), run.crash) == (4, "the conversation had not ended after 4 turns")
    ends_in_time = one_run(asking("And?"), {"user": lambda reply: "More" * (len(reply.history) < 7), "max_turns": 4})
    assert (len(said(ends_in_time)), ends_in_time.crash) == (4, None)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("return case['nothing']", "the user function raised KeyError: 'nothing' (person.py:4)"),
        ("os._exit(3)", "the user function exited with status 3"),
        ("return 7", "the user function returned a value of type int"),
    ],
)
def test_a_user_that_fails_stops_the_replay_and_blames_no_agent(body, problem):
    case_set(count=2)
    module("def agent(request, tools): return 'Hello.'")
    module(f"import os\ndef user(reply, case):\n  if case['id'] == 'C2':\n    {body}", "person.py")
    done = run_command("--agent", "agent:agent", "--user", "person:user", "-j", "1")
    assert done.returncode == 2
    assert f"set/cases.jsonl:2: in run `C2`, {problem}" in done.stderr
    assert [run.id for run in remit.read("runs.jsonl")] == ["C1"]


def test_a_user_that_hangs_stops_the_replay(monkeypatch):
    run_out_of_time_when_stuck(monkeypatch)
    module("import time\ndef user(reply):\n  open('stuck', 'w').close()\n  time.sleep(600)", "person.py")
    with pytest.raises(remit.InputError, match="the user function did not answer within 120 s"):
        one_run(asking("Hello."), {"user": "person:user"})


def test_a_model_that_hangs_stops_the_replay():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        user = replay.UserModel(f"http://127.0.0.1:{silent.getsockname()[1]}/v1", "u1")
        with pytest.raises(remit.InputError, match="the user's model did not answer within 1 s"):
            one_run(asking("Why?"), {"user": user, "timeout": 1}, persona="Ada")


def test_a_model_plays_the_persona_and_sees_nothing_else(server):
    persona = {"persona": "You bought {lamp} O-1.", "fixture": {"hidden": 1}, "expected": {"intent": "hidden"}}
    case_set(persona | {"tools": LOOKUP, "user": ENTRIES}, {"user": ENTRIES})
    module("def agent(request, tools): return 'Which order?' if 'lookup_order' not in tools else f'{len(request)}?'")
    server.script = [message("assistant", "<think>Hm.</think> It is O-1"), message("assistant", "Yes. [END]")]
    runs = replayed(
        "--agent", "agent:agent", "--user-endpoint", server.url, "--user-model", "u1", "--user-sampling", "seed=1",
        "--user-api-key-env", "USER_KEY", env={"USER_KEY": "secret-2"},
    )  # fmt: skip
    assert [said(run) for run in runs.values()] == [["C1", "It is O-1", "Yes."], ["C2", "O-1"]]
    assert [run.provenance.user for run in runs.values()] == [f"u1@{server.url} seed=1", None]
    assert runs["C1"].usage is None
    _, sent = server.requests
    assert (sent["model"], sent["seed"], sent["key"]) == ("u1", 1, "Bearer secret-2")
    assert "You bought {lamp} O-1." in sent["messages"][0]["content"] and "hidden" not in json.dumps(sent)
    assert sent["messages"][2:] == [
        message("assistant", "C1"),
        message("user", "2?"),
        message("assistant", "It is O-1"),
        message("user", "9?"),
    ]


@pytest.mark.parametrize("ending", ["[END]", "**[end]**."])
def test_a_model_ends_the_conversation(server, ending):
    server.script = [message("assistant", ending)]
    assert said(one_run(asking("Done."), {"user": replay.UserModel(server.url, "u1")}, persona="Ada")) == ["C1"]


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (400, "failed: .* answered with status 400"),
        (401, "(?s)status 401.*--user-api-key-env"),
        (message("assistant", ""), "sent an empty message"),
        ({"choices": [{"message": {"content": "It"}, "finish_reason": "length"}]}, "was cut off"),
    ],
)
def test_a_model_that_fails_stops_the_replay(server, answer, problem):
    server.script = [answer]
    with pytest.raises(remit.InputError, match=problem):
        one_run(asking("Why?"), {"user": replay.UserModel(server.url, "u1")}, persona="Ada")


@pytest.mark.parametrize(
    ("case", "options", "problem"),
    [
        ({"user": ["O-1", "Yes"]}, "", "cases.jsonl:1: each entry of `user` needs `when` and `say`"),
        ({}, "--user-endpoint URL --user-model u", "no case has a `persona`"),
        ({"persnoa": "Ada"}, "--user-endpoint URL --user-model u", "cases.jsonl:1: `C1` has `persnoa`"),
        ({"persona": {"name": "Ada"}}, "--user-endpoint URL --user-model u", "cases.jsonl:1: `persona` must be text"),
        ({}, "--user-endpoint URL", "add `--user-model NAME`"),
        ({}, "--user-model u", "add `--user-endpoint URL`"),
        ({}, "--user agent:agent --user-endpoint URL", "name one user"),
        ({}, "--user agent:nobody", "cannot load the user `agent:nobody`"),
    ],
)
def test_a_mistake_is_refused_before_any_run(server, case, options, problem):
    case_set(case)
    module("def agent(request, tools): return 'Hello.'")
    done = run_command("--agent", "agent:agent", *options.replace("URL", server.url).split())
    assert (done.returncode, problem in done.stderr, server.requests) == (2, True, [])


def test_what_is_left_unplayed_is_named():
    replaying = replay.Replay(case_set({"user": "Yes."}, {"persona": "Ada"}), asking("Hello."))
    assert replaying.warnings == [
        "set/cases.jsonl:1: in 1 case (C1), `user` has no `when` and `say`, so it answers nothing.",
        "Nobody plays the `persona` of 1 case (C2). Add `--user-endpoint` or `--user`.",
    ]


def test_runs_with_another_user_are_not_resumed():
    replay.run(case_set(count=2), agent := asking("Hello."), "runs.jsonl", only="C1")
    with pytest.raises(remit.InputError, match="was run with another user"):
        replay.run("set", agent, "runs.jsonl", user=lambda reply: None)


def test_a_mistake_that_only_a_replay_can_tell_gets_its_own_line():
    write("cases.yaml", "id: a\nrequest: Hi.\nuser: [{if: which order, then: O-104}]\n")
    with pytest.raises(remit.InputError, match=r"cases\.yaml:3: each entry of `user` needs"):
        replay.run("cases.yaml", asking("Hello."))
