"""`remit run --agent`: workers, time limits, and what the command says."""

import asyncio
import os
import pty
import runpy
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support.builders import REMIT, write
from support.processes import PATIENCE, running, wait_until
from support.replays import (
    LOOKUP,
    calls,
    case_set,
    corpus,
    has_ended,
    module,
    one_run,
    replayed,
    replies,
    run_command,
    run_out_of_time_when_stuck,
)

from remit import replay

AGENT = ("--agent", "agent:agent")


@pytest.mark.parametrize(("kind", "wait"), [("def", ""), ("async def", ""), ("async def", "await")])
def test_a_function_in_the_current_folder(kind, wait):
    case_set({"tools": LOOKUP})
    module(f"""
        {kind} agent(request, tools):
            print("thinking")
            order = {wait} tools.lookup_order(order_id="O-1")
            return f"{{request}} cost {{order['total']}} €."
    """)
    write("queue.py", "raise ImportError('this is not the standard library')")
    done = run_command(*AGENT, env={"LC_ALL": "C"})
    assert (done.returncode, done.stdout, done.stderr) == (0, "Wrote 1 run to runs.jsonl.\n", "thinking\n")
    assert "C1 cost 120 €." in Path("runs.jsonl").read_text(encoding="utf-8")
    assert Path("runs.jsonl").stat().st_mode & 0o777 == 0o600


def test_a_function_in_a_file_elsewhere():
    case_set()
    module("WORD = 'Hello'", "app/words.py")
    module("from words import WORD\nclass Desk:\n  answer = staticmethod(lambda request, tools: WORD)", "app/desk.py")
    assert replies(replayed("--agent", "app/desk.py:Desk.answer")["C1"]) == ["Hello"]


def test_the_agents_process_holds_no_case_and_needs_no_extra():
    corpus()
    case_set({"expected": {"must_say": "swordfish"}, "fixture": {"policy_id": "P-NEW"}})
    module("""
        import gc, sys
        def agent(request, tools):
            tools.search("returns")
            kinds = {type(each).__name__ for each in gc.get_objects()} & {"Case", "Expected", "CaseSet"}
            return [sorted(vars(request)), [*kinds], [*sys.modules.keys() & {"numpy", "mcp", "openai"}]]
    """)
    assert replies(replayed(*AGENT)["C1"]) == ['[["as_of","history","messages","trial"],[],[]]']


STUCK = """
    import os, pathlib, re, signal, subprocess, sys
    def agent(request, tools):
        tools.lookup_order(order_id="O-1")
        if request == "exit":
            os._exit(3)
        if request in ("spin", "backtrack"):
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            child = subprocess.Popen(["sleep", "600"])
            pathlib.Path("child.pid").write_text(str(child.pid))
            pathlib.Path("pid").write_text(str(os.getpid()))
            pathlib.Path("pid").rename("agent.pid")
            pathlib.Path("stuck").touch()
            while True:
                re.match("(a+)+b", "a" * (99 if request == "backtrack" else 2))
        return "Done."
"""


def test_an_agent_that_is_stuck_or_dies_fails_its_case_alone_and_its_calls_are_kept(monkeypatch):
    case_set(*({"request": request, "tools": LOOKUP} for request in ("backtrack", "exit", "fine")))
    module(STUCK)
    run_out_of_time_when_stuck(monkeypatch)
    assert [len(calls(run)) for run in replay.run("set", "agent:agent", "runs.jsonl")] == [1, 1, 1]
    wait_until(lambda: has_ended("agent.pid") and has_ended("child.pid"))
    assert run_command(*AGENT, "--resume").stdout.endswith(
        "Wrote 3 runs to runs.jsonl.\n"
        "2 of them did not finish, and will fail:\n"
        "  C1  the agent ran out of time after 120 s\n"
        "  C2  the agent exited with status 3\n"
    )


def test_the_time_limit_is_the_one_given():
    case_set()
    module("import time\ndef agent(request, tools): time.sleep(600)")
    assert replayed(*AGENT, "--timeout", "0.1")["C1"].crash == "the agent ran out of time after 0.1 s"


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_no_agent_outlives_the_replay(sent, status):
    case_set({"request": "spin", "tools": LOOKUP})
    module(STUCK)
    with running(
        [REMIT, "run", "set", *AGENT, "--out", "runs.jsonl"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_until(Path("agent.pid").exists)
        process.send_signal(sent)
    assert (process.returncode, Path("runs.jsonl").read_text()) == (status, "")
    wait_until(lambda: has_ended("agent.pid") and has_ended("child.pid"))


def test_an_agent_that_answers_after_the_replay_was_killed_ends_quietly():
    case_set()
    module("""
        import os, time
        def agent(request, tools):
            replay = os.getppid()
            os.kill(replay, 9)
            while os.getppid() == replay:
                time.sleep(0.001)
            return "Hello."
    """)
    done = run_command(*AGENT)
    assert (done.returncode, done.stderr) == (-9, "")


def test_cases_run_at_the_same_time():
    case_set(count=3)
    module("""
        import pathlib, time
        def agent(request, tools):
            pathlib.Path(f"{request}.here").touch()
            while len(list(pathlib.Path().glob("*.here"))) < 3:
                time.sleep(0.01)
            return "We met."
    """)
    assert [replies(run) for run in replayed(*AGENT, "-j", "3").values()] == [["We met."]] * 3


def test_an_agents_threads_share_its_tools_but_not_the_next_cases():
    case_set(*[{"tools": {"get": [{"when": {"n": n}, "returns": n} for n in range(20)]}}] * 2)
    module("""
        from concurrent.futures import ThreadPoolExecutor
        kept = []
        def agent(request, tools):
            kept.append(tools)
            return list(ThreadPoolExecutor(8).map(lambda n: kept[0].get(n=n), range(20)))
    """)
    first, second = replayed(*AGENT, "-j", "1").values()
    assert replies(first) == [str(list(range(20))).replace(" ", "")]
    assert second.crash == "the agent called get with the `tools` of an earlier case"


KEEPS_ITS_TOOLS = """
    kept = []
    def agent(request, tools):
        kept.append(tools)
        try:
            request == "C2" and kept[0].issue_refund(amount=5)
        except Exception:
            pass
        return "Hello."
"""
IN_THE_BACKGROUND = """
    import asyncio, threading
    def thread(request, tools):
        threading.Timer(0.05, tools.issue_refund).start()
        return "Hello."
    async def task(request, tools):
        async def later():
            await asyncio.sleep(0.05)
            tools.issue_refund()
        task.kept = asyncio.create_task(later())
        return "Hello."
    def crash(request, tools):
        thread(request, tools)
        raise KeyError
"""


def in_either_process(source, name, is_here):
    path = module(source)
    return runpy.run_path(str(path))[name] if is_here else f"agent:{name}"


@pytest.mark.parametrize("is_here", [True, False])
def test_a_call_with_the_tools_of_an_earlier_case_is_not_lost(is_here):
    _, second = replay.run(case_set(count=2), in_either_process(KEEPS_ITS_TOOLS, "agent", is_here))
    assert calls(second) == [("issue_refund", {"amount": 5}, "error")]
    assert "an earlier case" in second.crash


@pytest.mark.parametrize("is_here", [True, False])
@pytest.mark.parametrize("name", ["thread", "task", "crash"])
def test_a_call_in_the_background_is_not_lost(name, is_here, monkeypatch):
    monkeypatch.setattr("remit.replay.agents.function.SECONDS_TO_DRAIN", PATIENCE)
    patient = f"    import remit.replay.agents.function as harness; harness.SECONDS_TO_DRAIN = {PATIENCE}"
    cases = case_set(*[{"tools": {"issue_refund": {"returns": "ok"}}}] * 2)
    runs = replay.run(cases, in_either_process(patient + IN_THE_BACKGROUND, name, is_here))
    assert [calls(run) for run in runs] == [[("issue_refund", {}, "ok")]] * 2


def test_background_work_that_never_ends_fails_nothing():
    module("""
        import threading, time
        def agent(request, tools):
            threading.Thread(target=time.sleep, args=[600], daemon=True).start()
            return "Hello."
    """)
    run = one_run("agent:agent")
    assert (run.crash, replies(run), run.gaps) == (None, ["Hello."], [])


LEAVES_WORK = """
    import asyncio, threading, time
    from concurrent.futures import ThreadPoolExecutor
    pool, kept = ThreadPoolExecutor(1), []
    def timer(request, tools):
        threading.Timer(600, tools.issue_refund).start()
        return "Hello."
    def busy_pool(request, tools):
        pool.submit(lambda: time.sleep(600) or tools.issue_refund())
        return "Hello."
    async def task(request, tools):
        async def later():
            await asyncio.sleep(600)
            tools.issue_refund()
        kept.append(asyncio.create_task(later()))
        return "Hello."
    def idle_pool(request, tools):
        kept.append(tools)
        return pool.submit(lambda: tools.issue_refund()).result()
"""


@pytest.mark.parametrize(("name", "gaps"), [("timer", 1), ("busy_pool", 1), ("task", 1), ("idle_pool", 0)])
def test_work_that_may_call_after_the_case_is_a_gap(name, gaps):
    module(LEAVES_WORK)
    run = one_run(f"agent:{name}", tools={"issue_refund": {"returns": "ok"}})
    assert (run.crash, len(run.gaps)) == (None, gaps)


def test_a_function_in_this_process_is_cut_off_when_it_is_out_of_time(monkeypatch):
    run_out_of_time_when_stuck(monkeypatch)
    go_on, has_tried = threading.Event(), threading.Event()

    def agent(request, tools):
        Path("stuck").touch()
        go_on.wait()
        with pytest.raises(replay.ToolError, match="this case is over"):
            tools.lookup_order()
        has_tried.set()

    run = one_run(agent, tools=LOOKUP)
    go_on.set()
    assert has_tried.wait(PATIENCE)
    assert (run.crash, calls(run)) == ("the agent ran out of time after 120 s", [])


def test_an_async_function_is_cancelled_even_when_the_caller_has_a_loop(monkeypatch):
    run_out_of_time_when_stuck(monkeypatch)
    was_cancelled = threading.Event()

    async def agent(request, tools):
        try:
            Path("stuck").touch()
            await asyncio.sleep(600)
        finally:
            was_cancelled.set()

    async def notebook():
        return one_run(agent)

    assert "out of time" in asyncio.run(notebook()).crash
    assert was_cancelled.wait(PATIENCE)


def test_choosing_cases_and_stating_the_origin():
    case_set({"split": "dev"}, {"split": "holdout"}, {"split": "holdout"})
    module("def agent(request, tools): return request.trial")
    runs = replayed(
        *AGENT, "--split", "holdout", "--case", "C2", "--trials", "2", "--model", "m1", "--prompt-revision", "v3",
        "--sampling", "temperature=0.2", "--sampling", "effort=low",
    )  # fmt: skip
    assert {id: replies(run) for id, run in runs.items()} == {"C2#1": ["1"], "C2#2": ["2"]}
    origin = runs["C2#2"].provenance
    assert (runs["C2#2"].model, origin.prompt, origin.sampling) == ("m1", "v3", {"temperature": 0.2, "effort": "low"})


@pytest.mark.skipif(sys.platform != "linux", reason="it reads a terminal after the command has ended")
def test_a_terminal_gets_a_progress_bar():
    case_set(count=3)
    module("def agent(request, tools): return 'Hi'")
    ours, theirs = pty.openpty()
    subprocess.run([REMIT, "run", "set", *AGENT, "-o", "runs.jsonl"], stderr=theirs, env={"TERM": "xterm"}, check=True)
    shown = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"Replaying" in shown and b"0/3" in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name one agent"),
        ("--agent agent:agent --command cat", "name one agent"),
        ("--agent agent", "write it as MODULE:FUNCTION"),
        ("--agent agnet:agent", "No module named 'agnet'\n  help: modules are imported from the current folder"),
        ("--agent agent:agnet", "did you mean `agent`?"),
        ("--agent agent:alone", "it must take the arguments (request, tools)"),
        ("--agent broken:agent", "importing it raised KeyError: 'API_KEY' (broken.py:1)"),
        ("--agent agent:agent --timeout nan", "the time limit must be"),
        ("--agent agent:agent --trials 0", "the number of trials"),
        ("--agent agent:agent -j 0", "the concurrency must be"),
        ("--agent agent:agent --split holdout", "no case is in the split `holdout`"),
        ("--agent agent:agent --case c1", "did you mean `C1`?"),
        ("--agent agent:agent --deny lookup_orders", "did you mean `lookup_order`?"),
        ("--agent agent:agent --retriever agent:alone", "the case set has no passages"),
        ("--agent agent:agent --sampling hot", "write NAME=VALUE"),
        ("--agent agent:agent --out set", "set: cannot write it"),
        ("--agent agent:agent --prompt /dev/null", "this prompt is empty"),
        ("--command no-such-program", "there is no such program"),
        ("--endpoint localhost:1 --model m", "must be an HTTP URL"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(arguments, message):
    case_set({"tools": LOOKUP})
    module("def agent(request, tools): return 'Hi'\ndef alone(request): ...")
    module("{}['API_KEY']", "broken.py")
    done = run_command(*arguments.split())
    assert (done.returncode, Path("runs.jsonl").exists()) == (2, False)
    assert message in done.stderr
