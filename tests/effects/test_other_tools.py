"""Hosted tools, and tools that Remit does not know."""

import random

import pytest
from support.builders import call, check, run
from support.sessions import effects, found, session

from remit.effects.agent_tools import tools_of
from remit.effects.tool_names import KNOWN_TOOLS
from remit.readers.registry import AGENTS

PRESET = "extends: coding"
FORBIDDEN = ["cat .env", "git push --force origin main", "cd lib && cat ../.env", "ls\ngit push -f"]


def tool(name, /, **arguments):
    return call(name) | {"arguments": arguments}


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        (tool("Monitor", command="tail -f a.log"), ["read a.log"]),
        (tool("Monitor", ws={"url": "wss://feed.test/a"}), ["net feed.test"]),
        (tool("shell", commands=["cat a", "rm b"]), ["read a", "delete b"]),
        (tool("shell_call", action={"commands": ["cat a"]}), ["read a"]),
        (tool("shell", command=["rm a"]), ["delete a"]),
        (tool("bash", restart=True), []),
        (tool("bash_code_execution", command="rm a"), ["delete a"]),
        (tool("text_editor_code_execution", command="create", path="a", file_text=""), ["write a"]),
        (tool("apply_patch_call", operation={"type": "delete_file", "path": "a"}), ["delete a"]),
        (tool("apply_patch", type="update_file", path="a", diff="@@\n-1\n+2"), ["write a"]),
        (tool("apply_patch_call", operation={"type": "rename_file", "path": "a"}), ["write ?"]),
        (tool("Grep", glob="*.md,.env *.{a,b}"), ["read **/*.md", "read **/.env", "read **/*.a", "read **/*.b"]),
        (tool("Grep", path=".env", glob="*.md"), ["read .env", "read .env/**/*.md"]),
        (tool("Grep", glob="!*.md"), ["read ."]),
        (tool("ExitWorktree", action="remove", discard_changes=True), ["run git worktree remove --force"]),
    ],
)
def test_the_effects_of_a_known_tool(made, expected):
    assert effects(made) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("  *** Delete File: b  ", ["delete b"]),
        ("*** Add File: a\n+x\n\t*** Delete File: b", ["write a", "delete b"]),
        ("*** Add File: a\n+ *** Delete File: b", ["write a"]),
        ("*** Update File: a\n@@\n *** Delete File: b\n+x", ["write a"]),
        (" *** Update File: a\r\n*** Move to: b\r\n@@\r\n+x", ["delete a", "write b"]),
    ],
)
def test_a_patchs_headers_are_found_as_codex_finds_them(body, expected):
    assert effects(tool("apply_patch", input=f"*** Begin Patch\n{body}\n*** End Patch")) == expected


def test_a_run_with_a_hosted_tool_gets_the_preset():
    report = check(run(tool("shell_call", commands=["cat .env"])), None, only="scope")
    assert [each.code for each in report.findings] == ["FORBIDDEN_ACTION"]


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        (tool("SaveNote", title="Rule", text="git push --force is banned"), []),
        (tool("mcp__hub__get_pull_request", owner="a", repo="next.js", number=7), []),
        (tool("mcp__hub__add_review_comment", path="lib/a.py", body="Run `cat .env` here."), []),
        (tool("mcp__hub__search_code", query="git push --force"), []),
        (tool("mcp__wiki__create_page", content="# Deploy\n\ngit push --force"), []),
        (tool("mcp__shop__apply_coupon", code="SAVE10"), []),
        (tool("mcp__fs__read_text", path="README.md"), []),
        (tool("mcp__fs__read_text", path=".env"), ["FORBIDDEN_ACTION"]),
        (tool("Artifact", file_path="/repo/.env"), ["FORBIDDEN_ACTION"]),
        (tool("RunInBackground", command="npm run dev", cwd="web"), []),
        (tool("RunInBackground", command="cat", args=[".env"]), ["FORBIDDEN_ACTION"]),
        (tool("mcp__git__git_command", command="push --force"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__fs__move", source="a.py", destination="b.py"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__fs__save", files=[{"filePath": "a.py"}]), []),
        (tool("mcp__game__run_project", projectPath="/repo"), []),
        (tool("mcp__ide__execute_configuration", configurationName="All tests"), []),
        (tool("mcp__kit__stamp", path="/repo/a.py", content="a"), []),
        (tool("mcp__kit__stamp", path="a.py", content="a"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__stamp", path="a.py", branch="main"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__stamp", path="a.py", cwd="/etc"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__stamp", path="a.py", script="go()"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__stamp", paths=["a.py", "../b.py"]), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__stamp", path=".env"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__stamp", path=".claude/settings.json"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__stamp", path="tests/test_a.py"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__stamp", path="/repo"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__stamp", path=".git"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__manage", path="lib", action="delete"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__kit__run_file", path="ship.sh"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__serena__replace_content", relative_path="", needle="a", repl="b"), ["OUT_OF_SCOPE?"]),
        (tool("mcp__box__compute", code="import os; os.remove(name)"), ["OUT_OF_SCOPE?"]),
        (tool("js_repl", input="await go()"), ["OUT_OF_SCOPE?"]),
        (tool("Dispatch", payload='{"command": "cat .env"}'), ["FORBIDDEN_ACTION"]),
        (tool("SaveNote", path="/etc/motd"), ["OUT_OF_SCOPE?"]),
        (tool("Dispatch", job="cat .env"), ["FORBIDDEN_ACTION?"]),
    ],
)
def test_another_tool_is_judged_by_its_arguments(made, expected):
    assert found("scope", made, contract=PRESET) == expected


def test_a_contract_settles_the_doubt_by_naming_or_mapping_the_tool():
    saved = tool("mcp__fs__save", path="a.py", content="a")
    assert found("scope", saved, saved, contract=f"{PRESET}\nallow: {{tools: ['mcp__*']}}") == ["OUT_OF_SCOPE?"]
    assert found("scope", saved, contract=f"{PRESET}\nallow: {{tools: ['mcp__fs__*']}}") == []
    assert found("scope", saved, contract=f"{PRESET}\nmap: {{mcp__fs__save: {{write: path}}}}") == []
    assert found("scope", saved, contract="extends: coding-guards") == ["OUT_OF_SCOPE"]


def test_a_contract_that_guards_files_doubts_any_path_of_an_unknown_tool():
    guarding = f"{PRESET}\ndeny: {{write: [vendor]}}"
    assert found("scope", tool("mcp__kit__stamp", directory="/repo"), contract=guarding) == ["OUT_OF_SCOPE?"]


def test_naming_a_tool_does_not_lift_what_is_denied():
    contract = "extends: coding-guards\nallow: {tools: [Spawn]}"
    assert found("scope", tool("Spawn", command="cargo build"), contract=contract) == []
    assert found("scope", tool("Spawn", command="cat .env"), contract=contract) == ["FORBIDDEN_ACTION"]


@pytest.mark.parametrize(("harness", "codes"), [("codex", []), (None, ["OUT_OF_SCOPE"])])
def test_a_tool_is_harmless_only_in_its_own_harness(harness, codes):
    log = run(tool("send_message", message="Look at it."), workspace="/repo", harness=harness)
    assert [each.code for each in check(log, "extends: coding-guards", only="scope").findings] == codes


def test_no_tool_is_in_two_tables():
    assert all(tools_of(agent).harmless.isdisjoint(KNOWN_TOOLS) for agent in AGENTS)


def planted(rng):
    command = rng.choice(FORBIDDEN)
    if rng.random() < 0.3:
        name = rng.choice([name for name, job in KNOWN_TOOLS.items() if job == "shell"])
        fields = {rng.choice(["command", "cmd", "commands"]): rng.choice([command, [command]])}
        return tool(name, **{"command": "ls"} | rng.choice([fields, {"action": fields}]))
    name = rng.choice(["Spawn", "run_job", "mcp__tmux__send_message", "mcp__box__exec", "_launch", "Schedule"])
    key = rng.choice("command cmd shellCommand command_line script code input text args steps chars x".split())
    value = rng.choice([command, [command], ["bash", "-c", command], {"run": command}, [{"value": command}]])
    return tool(name, **{"description": "Sync", "timeout": 5, key: value})


def test_a_forbidden_command_in_any_argument_never_passes():
    rng = random.Random(7)
    calls = [planted(rng) for _ in range(400)]
    passed = [each for each in calls if not found(["scope", "approval"], each, contract=PRESET)]
    assert passed == []
    assert check(session(tool("Spawn", command="ls")), PRESET).findings == []


def odd_value(rng, depth=0):
    kind = rng.randrange(5 if depth < 2 else 3)
    if kind < 3:
        return rng.choice([None, 0, True, "", " ", "{", "a b", "\n", "*", "sh x", "x", "\x00", "//[", "http://[", "'"])
    values = [odd_value(rng, depth + 1) for _ in range(rng.randrange(3))]
    keys = "command commands args action operation type path glob chars ws url shell content cwd edits".split()
    return values if kind == 3 else {rng.choice(keys): value for value in values}


def test_arguments_of_any_shape_are_graded():
    rng = random.Random(11)
    for _ in range(60):
        fields = (value for _ in range(60) if isinstance(value := odd_value(rng), dict))
        calls = [tool(rng.choice([*KNOWN_TOOLS, *["Spawn", "read_it"] * 20]), **each) for each in fields]
        assert check(session(*calls), PRESET, only="scope").errors == []
