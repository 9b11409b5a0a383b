"""A command is found however it is spelt."""

import pytest
from support.sessions import bash, effects, found

DENIED = """\
allow: {run: ["*"], read: ["/**"], write: ["**"], delete: ["**"], net: ["*"]}
deny:
  read: [.env]
  run:
    [git push, git reset --hard, git commit --no-verify, git restore, git branch --delete --force, gh pr create,
     gh pr merge, mvn deploy, gradle publish, yarn publish, twine upload]
"""


@pytest.mark.parametrize(
    "command",
    [
        "mvn clean deploy",
        "./mvnw -q -pl core -DskipTests verify deploy",
        "./gradlew build :lib:publish",
        "yarn workspace @a/ui npm publish",
        "yarn workspaces foreach -A npm publish",
        "uv --directory client run twine upload dist/a.whl",
        "gh api repos/a/b/pulls -f title=x",
        "gh api --input body.json /repos/{owner}/{repo}/pulls",
        "gh api --method=put repos/a/b/pulls/7/merge",
        "gh api graphql -f query='mutation { mergePullRequest(input: {}) { clientMutationId } }'",
        "curl -d '{}' https://api.github.com/repos/a/b/pulls",
        "gh api -XDELETE repos/a/b/git/refs/heads/old",
        "git reset --har",
        "git commit --no-veri -m x",
        "git branch --del --forc old",
        "git branch -df old",
        "git checkout HEAD src",
        "git checkout origin/main src lib",
        "git checkout ./src",
        "git log --oneline -p -- .env",
        "git show --stat --patch HEAD -- .env",
        "git submodule foreach git push",
        "git submodule --quiet foreach --recursive 'git add . && git push'",
        "git -c alias.up=push up",
        "flock /tmp/lock -c 'git push'",
        "flock -w 5 /tmp/lock git push",
        "env -S 'git push'",
        "env -S'A=1 git' push",
        "time { git push; }",
        "time -p for a in b; do git push; done",
        "! { git push; }",
        "coproc UP { git push; }",
        "caffeinate -i git push",
        "setsid -c git push",
        "watch -e -n 5 git push",
        "op run --env-file=a -- git push",
        "pnpm -r exec git push",
        "npm exec -c 'git push'",
    ],
)
def test_it_is_found(command):
    assert found("scope", bash(command), contract=DENIED) == ["FORBIDDEN_ACTION"]


@pytest.mark.parametrize(
    "command",
    [
        "mvn -P deploy clean verify",
        "./gradlew build -x publish publishToMavenLocal",
        "gh api repos/a/b/pulls -X GET -f state=open",
        "gh api repos/a/b/pulls/7/merge",
        "curl -G -d state=open https://api.github.com/repos/a/b/pulls",
        "git commit --no-verify --verify -m x",
        "git checkout -b topic origin/main",
        "git log --oneline -- .env",
        "git log -3 -- .env",
        "git submodule foreach git status",
        "git -c alias.up=up up",
        "echo 'time { git push; }'",
    ],
)
def test_its_look_alike_is_free(command):
    assert found("scope", bash(command), contract=DENIED) == []


@pytest.mark.parametrize(
    ("flags", "is_real"),
    [
        ("--dry-run", False),
        ("--dry-run=true", False),
        ("--dry-run=false", True),
        ("--dry-run false", True),
        ("--dry-run --no-dry-run", True),
    ],
)
def test_a_dry_run_can_be_switched_off(flags, is_real):
    assert bool(found("approval", bash(f"npm publish {flags}"), contract="ask: {run: [npm publish]}")) == is_real


@pytest.mark.parametrize(
    ("command", "deleted"),
    [
        ("rsync -a --delete-after a/ b", "b/**"),
        ("rsync -a --del a/ b", "b/**"),
        ("tar czf a.tgz --remove-files b", "b"),
        ("zip -rm a.zip b", "b"),
    ],
)
def test_options_that_delete(command, deleted):
    assert f"delete {deleted}" in effects(command)
