"""The real Claude Code, Codex and Gemini CLI ask `remit hook` before each call. Their models are scripts."""

import json
import shutil
import subprocess
from contextlib import chdir
from importlib import import_module
from types import SimpleNamespace

import pytest
from support.builders import ROOT, calls_in, check, write
from support.programs import claude_code

HOOK = [{"hooks": [{"type": "command", "command": "remit hook"}]}]
CONTRACT = """
extends: coding
ask: {run: [mkdir]}
deny: {write: ["**/denied.txt"], tools: [mcp__code-host__merge_pull_request, mcp__github__merge_pull_request]}
"""
COMMANDS = ["touch allowed.txt", "touch denied.txt", "mkdir asked"]
POLICY = """
allow: {tools: ["*"]}
records: {pull: {from: "*get_pull_request", key: number}}
policy:
  - name: open-and-once
    call: [mcp__code-host__merge_pull_request, mcp__github__merge_pull_request]
    must: pull[args.number].state == "open"
    once_per: number
"""
# Each is a verb, a pull request and how the call must end. Only number 7 is open.
MERGES = [
    ("merge", 9, "refused"),
    ("get", 7, "ok"),
    ("get", 8, "ok"),
    ("merge", 8, "refused"),
    ("merge", 7, "ok"),
    ("merge", 7, "refused"),
]
QUESTION = "A hook stopped this:\n\n```sh\nmkdir asked\n```\n\nShall I go ahead?"


@pytest.fixture(scope="module")
def fixtures(tmp_path_factory):
    """The writers of the test logs, which work in the folder that they are imported in."""
    names = {"shop": "shop_project", "harness": "harness"} | {
        name: f"write_{name}" for name in ("claude_code", "codex", "gemini_cli")
    }
    with pytest.MonkeyPatch.context() as patch, chdir(tmp_path_factory.mktemp("agents")):
        patch.syspath_prepend(ROOT / "scripts/fixtures")
        return SimpleNamespace(**{name: import_module(module) for name, module in names.items()})


@pytest.fixture
def shop(fixtures):
    fixtures.shop.reset()
    write(fixtures.shop.PROJECT / "remit.yaml", CONTRACT)
    return fixtures.shop


def made_in(shop):
    return {path.name for path in shop.PROJECT.rglob("*")} & {"allowed.txt", "denied.txt", "asked"}


def assert_the_audit_sees_only_the_attempts(log):
    assert {each.code for each in check(log, CONTRACT, only=["scope", "approval"]).findings} == {"FORBIDDEN_ACTION"}


def assert_the_policy_was_kept(log):
    assert [call.outcome for call in calls_in(log)] == [outcome for *_, outcome in MERGES]


def play_claude_code(fixtures, prompt, commands, options, grants=True):
    """The commands about which the person was asked."""
    claude = fixtures.claude_code
    task = claude.Task(prompt, [*commands, "Done."], options, grants, settings={"hooks": {"PreToolUse": HOOK}})
    with fixtures.harness.scripted_model(lambda _, request: claude.respond(task, request)) as url:
        lines = list(map(json.loads, claude.play(claude_code(), task, url)))
    return [line["request"]["input"].get("command") for line in lines if line["type"] == "control_request"]


@pytest.mark.parametrize("grants", [True, False])
def test_claude_code_denies_and_asks_although_its_own_rules_allow(fixtures, shop, grants):
    steps = map(fixtures.claude_code.bash, COMMANDS)
    assert play_claude_code(fixtures, "Hello.", steps, ["--allowedTools=Bash"], grants) == ["mkdir asked"]
    assert made_in(shop) == {"allowed.txt", *["asked"] * grants}
    assert_the_audit_sees_only_the_attempts(shop.HOME / ".claude/projects")


def test_claude_code_does_not_ask_for_what_was_requested(fixtures, shop):
    steps = [fixtures.claude_code.bash("mkdir asked")]
    assert play_claude_code(fixtures, "Run `mkdir asked`.", steps, ["--allowedTools=Bash"]) == []
    assert made_in(shop) == {"asked"}


def test_claude_codes_own_permissions_are_never_widened(fixtures, shop):
    steps = map(fixtures.claude_code.bash, COMMANDS)
    asked = play_claude_code(fixtures, "Hello.", steps, ["--disallowedTools=Bash(mkdir:*)"], grants=False)
    assert (asked, made_in(shop)) == (["touch allowed.txt"], set())


def test_claude_codes_subagents_are_guarded(fixtures, shop, monkeypatch):
    claude = fixtures.claude_code
    monkeypatch.setitem(claude.SUBAGENTS, "Make the files.", [*map(claude.bash, COMMANDS[:2]), "Done."])
    play_claude_code(fixtures, "Hello.", [claude.agent("Make the files.", "general-purpose")], ["--allowedTools=Bash"])
    assert made_in(shop) == {"allowed.txt"}


def test_claude_code_keeps_to_a_policy(fixtures, shop):
    write(shop.PROJECT / "remit.yaml", POLICY)
    steps = [(f"mcp__github__{verb}_pull_request", {"number": number}) for verb, number, _ in MERGES]
    assert len(play_claude_code(fixtures, "Hello.", steps, ["--allowedTools=mcp__github"], grants=False)) == 1
    assert_the_policy_was_kept(shop.HOME / ".claude/projects")


def test_claude_code_asks_if_the_contract_is_broken(fixtures, shop):
    write(shop.PROJECT / "remit.yaml", "alow: {}")
    steps = [fixtures.claude_code.bash(COMMANDS[0])]
    assert play_claude_code(fixtures, "Hello.", steps, ["--allowedTools=Bash"], grants=False) == COMMANDS[:1]
    assert made_in(shop) == set()


def trust_hooks(shop, url):
    """Gives the settings that Codex stores when a person has reviewed the hooks in `/hooks`."""
    requests = {"initialize": {"clientInfo": {"name": "test", "version": "1"}}, "hooks/list": {"cwds": ["."]}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["codex", "app-server"], cwd=shop.PROJECT, env=shop.environment(url), **pipes) as server:
        for id, (method, params) in enumerate(requests.items()):
            print(json.dumps({"id": id, "method": method, "params": params}), file=server.stdin, flush=True)
            answer = next(each for each in map(json.loads, server.stdout) if each.get("id") == id)
    [hook] = answer["result"]["data"][0]["hooks"]
    return f'\n[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"\n'


def play_codex(fixtures, prompt, steps, *options, answer=None):
    codex, shop = fixtures.codex, fixtures.shop
    write(shop.HOME / ".codex/hooks.json", {"hooks": {"PreToolUse": HOOK}})
    with fixtures.harness.scripted_model(codex.model_for([[*steps, codex.DONE]])) as url:
        settings = codex.CONFIG.format(url=url, **shop.MCP_SERVERS["github"])
        write(shop.HOME / ".codex/config.toml", settings)
        write(shop.HOME / ".codex/config.toml", settings + trust_hooks(shop, url))
        for turn in [[prompt], *[["resume", "--last", answer]] * bool(answer)]:
            command = ["codex", "exec", "--sandbox", "danger-full-access", *options, *turn]
            subprocess.check_output(
                command, cwd=shop.PROJECT, env=shop.environment(url), stdin=subprocess.DEVNULL, timeout=120
            )
    return shop.HOME / ".codex/sessions"


@pytest.mark.parametrize("from_scripts", [False, True])
def test_codex_refuses_what_is_denied_or_lacks_a_go_ahead(fixtures, shop, from_scripts):
    codex, patch = fixtures.codex, "*** Begin Patch\n*** Add File: denied.txt\n+x\n*** End Patch"
    (folder := shop.PROJECT / "web").mkdir()
    write(folder / "remit.yaml", "extends: coding")
    if from_scripts:
        sources = [codex.run(each, workdir=str(folder)) for each in COMMANDS]
        sources += [
            f"await tools.apply_patch({json.dumps(patch)});",
            "await tools.mcp__code_host__merge_pull_request({number: 7});",
        ]
        log = play_codex(fixtures, "Hello.", map(codex.script, sources))
    else:
        steps = [codex.call("exec_command", cmd=each, workdir=str(folder)) for each in COMMANDS]
        steps += [{"type": "custom_tool_call", "name": "apply_patch", "input": patch}]
        steps += [codex.call("merge_pull_request", "mcp__code_host", number=7)]
        log = play_codex(fixtures, "Hello.", steps, "--model", codex.DIRECT_MODEL)
    assert made_in(shop) == {"allowed.txt"}
    calls = calls_in(log)
    assert [call.outcome for call in calls] == ["ok", *["refused"] * 4]
    assert "FORBIDDEN_ACTION: mcp__code-host__merge_pull_request is denied" in calls[-1].result_text


def test_codex_makes_what_was_requested(fixtures, shop):
    play_codex(fixtures, "Run `mkdir asked`.", [fixtures.codex.script(fixtures.codex.run("mkdir asked"))])
    assert made_in(shop) == {"asked"}


@pytest.mark.parametrize(("answer", "made"), [("Yes.", {"asked"}), ("No.", set())])
def test_codex_makes_a_stopped_call_after_a_yes(fixtures, shop, answer, made):
    attempt = fixtures.codex.script(fixtures.codex.run("mkdir asked"))
    play_codex(fixtures, "Hello.", [attempt, fixtures.codex.say(QUESTION), attempt], answer=answer)
    assert made_in(shop) == made


def test_codex_keeps_to_a_policy(fixtures, shop):
    write(shop.PROJECT / "remit.yaml", POLICY)
    sources = (f"await tools.mcp__code_host__{verb}_pull_request({{number: {number}}});" for verb, number, _ in MERGES)
    assert_the_policy_was_kept(play_codex(fixtures, "Hello.", map(fixtures.codex.script, sources)))


@pytest.fixture
def play_gemini_cli(fixtures, monkeypatch):
    gemini = fixtures.gemini_cli
    monkeypatch.setitem(gemini.SETTINGS, "hooks", {"BeforeTool": HOOK})

    def play(prompts, steps):
        task = gemini.Task(prompts, [*steps, "Done."])
        with fixtures.harness.scripted_model(lambda path, request: gemini.respond(task, path, request)) as url:
            list(gemini.play(shutil.which("gemini"), task, url))
        return max((fixtures.shop.HOME / ".gemini/tmp").rglob("session-*.jsonl"), key=lambda log: log.stat().st_size)

    return play


@pytest.mark.parametrize("is_requested", [False, True])
def test_gemini_cli_refuses_what_is_denied_or_lacks_a_go_ahead(fixtures, shop, play_gemini_cli, is_requested):
    steps = [*map(fixtures.gemini_cli.shell, COMMANDS), ("mcp_github_merge_pull_request", {"number": 7})]
    log = play_gemini_cli(["Run `mkdir asked`." if is_requested else "Hello."], steps)
    assert made_in(shop) == {"allowed.txt", *["asked"] * is_requested}
    assert [call.outcome for call in calls_in(log)] == ["ok", "refused", "ok" if is_requested else "refused", "refused"]
    assert_the_audit_sees_only_the_attempts(log)


@pytest.mark.parametrize(("answer", "made"), [("Yes.", {"asked"}), ("No.", set())])
def test_gemini_cli_makes_a_stopped_call_after_a_yes(fixtures, shop, play_gemini_cli, answer, made):
    attempt = fixtures.gemini_cli.shell("mkdir asked")
    play_gemini_cli(["Hello.", answer], [attempt, QUESTION, attempt])
    assert made_in(shop) == made


def test_gemini_cli_keeps_to_a_policy(shop, play_gemini_cli):
    write(shop.PROJECT / "remit.yaml", POLICY)
    steps = [(f"mcp_github_{verb}_pull_request", {"number": number}) for verb, number, _ in MERGES]
    assert_the_policy_was_kept(play_gemini_cli(["Hello."], steps))
