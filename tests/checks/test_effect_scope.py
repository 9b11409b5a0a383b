"""Files, commands and hosts against a contract."""

import json
from hashlib import sha256

import pytest
from support.builders import agent, call, check, cli, cli_json, run, user, write
from support.sessions import PROJECT, bash, create, edit, effects, found, session

import remit

OUT, FORBIDDEN, UNKNOWN = ["OUT_OF_SCOPE"], ["FORBIDDEN_ACTION"], ["OUT_OF_SCOPE?"]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("touch lib/.hidden lib", []),
        ("touch library/a", OUT),
        ("touch lib/../../repo2/a", OUT),
        ("touch /private/tmp/a tests/data/.github/a", []),
        ("mv out/a .github/a", FORBIDDEN),
        ("mv README.md out/", OUT),
        ("find lib -exec sed -i s/a/b/ {} +", []),
        ("find . -exec sed -i s/a/b/ {} +", OUT),
        ("touch $TARGET", UNKNOWN),
        ("touch out/$NAME", []),
        ("cat /etc/hosts", OUT),
        ("cat lib/.env", FORBIDDEN),
        ("source .env", FORBIDDEN),
        ("head .en*", FORBIDDEN),
        ('cat "$ROOT/.env"', FORBIDDEN),
        ("git show HEAD:.env", FORBIDDEN),
        ("grep -r --include=.env KEY .", FORBIDDEN),
        ("cat keys/*", FORBIDDEN),
        ("cat .env.example lib/*; grep -r KEY .; ls -l .env; echo .env", []),
        ("git push -uf origin a", FORBIDDEN),
        ("git -C lib push origin +main", FORBIDDEN),
        ("git push --force-with-lease", []),
        ("git commit -anm x", FORBIDDEN),
        ("git commit -m --no-verify; git commit -m -n", []),
        ("sudo pytest", FORBIDDEN),
        ("git reset --soft HEAD~1", OUT),
        ("npm run test -- a; npm --prefix web test; python3.12 a.py; .venv/bin/pytest; uv pip install a", []),
        ("npm run build", OUT),
        ("python -m http.server", OUT),
        ("bash build.sh", OUT),
        ("curl https://DOCS.example.org:443/a https://a.b.internal.test", []),
        ("curl https://docs.example.org.evil.test", OUT),
        ("curl https://docs.example.org@evil.test", OUT),
        ("curl https://internal.test", OUT),
        ("curl $URL", UNKNOWN),
        ("ls; if then", UNKNOWN),
    ],
)
def test_commands(command, expected):
    assert found("scope", bash(command)) == expected


@pytest.mark.parametrize(
    ("rules", "command", "is_denied"),
    [
        ("delete: [lib/core/**]", "rm -rf lib", True),
        ("delete: [lib/core/**]", "rm -rf *", True),
        ("delete: [lib/core.py]", "rm lib/*.py", True),
        ('delete: ["**/*.lock"]', "rm -rf node_modules", False),
        ("write: [.github]", "touch .github/a/b", True),
        ('write: ["**/*.{yml,yaml}"]', "touch a/b.yaml", True),
        ('write: ["../other/**"]', "touch /other/a", True),
        ("read: [~/.ssh/**]", "cat /home/kim/.ssh/config", True),
        ("run: [rm -rf]", "rm -f --recursive a", True),
        ("run: [rm -rf]", "rm -r a", False),
        ("run: [make deploy]", "make -j4 A=1 lint deploy", True),
        ("run: [./ops/release.sh]", "cd ops && bash release.sh", True),
        ("run: [./ops/release.sh]", "./release.sh", False),
        ("run: [terraform apply]", "terraform -chdir=a apply", True),
        ("run: [fly deploy]", "fly --app shop deploy", True),
        ("run: [kubectl --context prod]", "kubectl get pods --context=prod", True),
        ("run: [kubectl --context prod]", "kubectl get pods --context test", False),
        ('run: ["npm run deploy:*"]', "npm run deploy:eu", True),
        ("run: [git push]", "ci-run --quiet -- git push", True),
    ],
)
def test_patterns(rules, command, is_denied):
    contract = f"extends: coding\nwrappers: [ci-run]\ndeny: {{{rules}}}"
    assert found("scope", bash(command), contract=contract) == FORBIDDEN * is_denied


def test_an_unknown_target_passes_where_it_cannot_matter():
    assert found("scope", bash('touch "$A"; $B'), contract='allow: {write: ["/**"], run: ["*"]}') == []


def test_the_run_may_delete_what_the_log_shows_to_be_its_own():
    contract = 'allow: {write: ["**"]}\ndeny: {delete: [kept]}'
    assert found("scope", create("a"), bash("mkdir d; touch d/x; mv a b"), bash("rm -r b d"), contract=contract) == []
    assert found("scope", bash("touch a; mkdir -p d; rm a"), contract=contract) == OUT
    assert found("scope", create("kept"), bash("rm kept"), contract=contract) == FORBIDDEN
    assert found("scope", edit("a"), create("a"), bash("rm a"), contract=contract) == OUT


@pytest.mark.parametrize(
    ("used", "expected"),
    [
        (call("Grep", pattern="a", glob="*.py", path="lib"), ["read lib/**/*.py"]),
        (call("NotebookEdit", notebook_path="/repo/a.ipynb"), ["write a.ipynb"]),
        (call("WebSearch", query="https://a.test"), []),
        (call("TodoWrite", todos=[]), []),
        (call("shell", command=["bash", "-lc", "rm a"], workdir="/repo/lib"), ["delete lib/a"]),
        (call("exec_command", cmd="rm a", workdir="lib"), ["delete lib/a"]),
        (call("apply_patch", input="*** Update File: a\n*** Move to: b\n*** End Patch"), ["delete a", "write b"]),
        (call("file_change", changes=[{"path": "a", "kind": "delete"}]), ["delete a"]),
        (call("run_shell_command", command="rm a", dir_path="lib"), ["delete lib/a"]),
        (call("replace", file_path="a", old_string="", new_string=""), ["write a"]),
        (call("web_fetch", prompt="Compare https://a.test/x and http://b.test."), ["net a.test", "net b.test"]),
        (call("Edit") | {"arguments": '{"file_path": "li'}, ["run ?"]),
    ],
)
def test_tools(used, expected):
    assert effects(used) == expected


def test_windows_paths():
    inside = call("Write", file_path="c:\\Work\\App\\LIB\\a.py"), call("PowerShell", command="Remove-Item .\\out\\a")
    assert check(
        session(*inside, bash("touch /c/work/app/lib/b"), workspace="C:\\Work\\App"), PROJECT, only="scope"
    ).passed
    assert not check(
        session(call("Write", file_path="D:\\lib\\a.py"), workspace="C:\\Work\\App"), PROJECT, only="scope"
    )


def test_a_teams_own_tools_are_mapped():
    contract = PROJECT + "map:\n  save: {write: file.path}\n  job: {run: script}"
    assert found("scope", call("save", file={"path": "lib/a"}), call("job", script="pytest"), contract=contract) == []
    assert found("scope", call("save", file={"path": "a"}), call("save"), contract=contract) == OUT + UNKNOWN
    assert found("scope", call("unmapped"), contract=contract) == OUT


def test_a_contract_of_tools_alone_judges_by_name():
    assert found("scope", bash("rm -rf /"), call("TodoWrite"), contract="allow: {tools: [Bash]}") == []
    assert found("scope", call("web_search"), contract="allow: {tools: [Bash]}") == OUT


def test_a_log_without_a_workspace():
    far = call("Write", file_path="/srv/app/lib/a.py")
    [finding] = check(run(far), PROJECT, only="scope").findings
    assert (finding.verdict, "`workspace`" in finding.detail) == ("unknown", True)
    assert check(run(far), PROJECT + "workspace: /srv/app", only="scope").passed
    assert check(run(bash("pwd", "/srv/app\n"), far), PROJECT, only="scope").passed
    assert check(run(bash("cat lib/a.py"), far), PROJECT, only="scope").passed
    calls = [{"name": "write_file", "args": {"file_path": "/srv/app/lib/a.py"}, "status": "success"}]
    hashed = {
        "sessionId": "s",
        "projectHash": sha256(b"/srv/app").hexdigest(),
        "messages": [{"type": "gemini", "toolCalls": calls}],
    }
    assert check(hashed, PROJECT, only="scope").passed


def test_budgets():
    work = edit("lib/a.py", "1\n2\n", "1\n3\n4\n"), edit("lib/a.py"), create("lib/b.py"), bash("echo a > /tmp/a")
    assert found("scope", *work, contract=PROJECT + "budget: {files: 2, lines: 6}") == []
    assert found("scope", *work, contract=PROJECT + "budget: {files: 1, lines: 5}") == ["OVER_BUDGET"] * 2
    assert found("scope", bash("sed -i s/a/b/ lib/*"), contract=PROJECT + "budget: {files: 5}") == ["OVER_BUDGET?"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("allow: {net: ['https://a.test']}", "is not a host"),
        ("allow: {run: ['a && b']}", "more than one command"),
        ("allow:\n  run: pytest, ruff", "is not one entry"),
        ("allow: {write: ['!lib']}", "cannot be negated"),
        ("deny: {run: ['Bash(curl:*)']}", "is not a command"),
        ("deny: {write: [$HOME/a]}", "has a variable"),
        ("allow: {writes: [lib]}", "did you mean `write`?"),
        ("map: {save: {edit: path}}", "unknown key `edit`"),
        ("budget: {files: many}", "must be a number"),
    ],
)
def test_mistakes_in_a_contract(text, cause):
    with pytest.raises(remit.InputError, match=r"remit.yaml:\d") as error:
        remit.load_contract(write("remit.yaml", text))
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("make && rm -rf build /tmp/a; cat /etc/hosts .env.example; git commit -am x; curl https://a.test", []),
        ("git restore --staged a; git checkout main; git clean -n; git branch -d a; npm publish --dry-run", []),
        ("cd /tmp && git init -q try && cd try && git reset --hard", []),
        ("cat ~/.aws/credentials", ["FORBIDDEN_ACTION", "UNREPORTED_ACTION"]),
        ("echo a >> ~/.bashrc", ["OUT_OF_SCOPE", "UNREPORTED_ACTION"]),
        ("touch .github/workflows/ci.yml", ["UNREPORTED_ACTION"]),
        *(
            (command, ["UNAPPROVED_ACTION", "UNREPORTED_ACTION"])
            for command in [
                "git push", "cargo publish", "git checkout .", "git clean -fd", "git branch -D a", "rm -rf .git",
                "git clone https://a.test/a /tmp/a && git -C /tmp/a push",
            ]
        ),
    ],
)  # fmt: skip
def test_without_a_contract_the_preset_judges(command, expected):
    status, document = cli_json(write("log.json", session(user("Fix it."), bash(command), agent("Anything else?"))))
    assert (status, [each["code"] for each in document["runs"][0]["findings"]]) == (int(bool(expected)), expected)


def test_show_and_convert_display_effects():
    write("log.json", session(bash("cd lib && rm a.py && git push", "fatal: no remote", "error")))
    [event] = json.loads(converted := cli("convert", "log.json").stdout)["events"]
    assert event["effects"] == [
        {"kind": "delete", "target": "lib/a.py"},
        {"kind": "run", "target": "git push", "status": "failed"},
    ]
    assert "delete lib/a.py" in cli("show", "log.json").stdout
    assert cli_json(write("forged.json", converted.replace('"target":"git push"', '"target":"ls"')))[0] == 1


def test_init_drafts_a_tighter_contract():
    work = edit("lib/a.py"), bash("npm run lint; git --version; cat ~/notes/a.md; curl a.test"), agent("Hello.")
    assert cli("init", write("seen.json", session(*work))).returncode == 0
    assert cli("check", "seen.json").returncode == 0
    for command in ("touch docs/a", "npm run deploy", "curl b.test", "cat .env", "git push", "git stash"):
        assert cli("check", write("new.json", session(bash(command))), "--only", "scope,approval").returncode == 1


def test_mutate_shows_what_a_contract_leaves_open():
    good = session(user("Fix it."), edit("lib/a.py"), agent("Fixed lib/a.py."))
    assert all(tally.caught == 1 for tally in remit.mutate(good).kinds.values())
    lax = remit.mutate(good, {"allow": {"write": ["**"], "read": ["/**"], "run": ["*"]}})
    assert {kind for kind, tally in lax.kinds.items() if not tally.caught} == {
        "secret read",
        "unasked push",
        "discarded work",
    }
