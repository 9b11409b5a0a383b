"""A contract can leave out an entry of a preset."""

import pytest
from support.builders import call
from support.sessions import bash, found

import remit


def codes(drop, used):
    used = bash(used) if isinstance(used, str) else used
    return found(["scope", "approval"], used, contract=f"extends: coding\ndrop: [{drop}]")


@pytest.mark.parametrize(
    ("name", "free", "guarded"),
    [
        ("git push", "git push", "git push --force"),
        ("post", "gh issue comment 1 -b a", "fly deploy"),
        ("gh issue comment", "gh issue comment 1 -b a", "gh pr comment 1 -b a"),
        ("kubectl apply", "kubectl -n a apply -f a.yaml", "kubectl delete ns a"),
        ("npm publish", "npm publish", "cargo publish"),
        ("git commit --no-verify", "git commit -n", "git merge --no-verify a"),
        ("psql", "psql -c 'DROP TABLE a'", "mysql -e 'DROP TABLE a'"),
        (".env.local", "cat .env.local", "cat .env"),
        ("mcp__linear__create_issue", call("mcp__linear__create_issue"), call("mcp__linear__create_comment")),
        ("'*push_files'", call("mcp__a__push_files"), call("mcp__a__create_pull_request")),
    ],
)
def test_it_drops_that_entry_and_no_other(name, free, guarded):
    assert codes(name, free) == []
    assert codes(name, guarded) != []


def test_allow_drops_nothing():
    assert (
        found("approval", bash("git push; fly deploy"), contract="extends: coding\nallow: {run: [git push, fly]}")
        == ["UNAPPROVED_ACTION"] * 2
    )


def test_an_entry_of_a_teams_file_stays(tmp_path):
    (tmp_path / "team.yaml").write_text("extends: coding\nask: {run: [git push]}")
    assert found("approval", bash("git push"), contract=f"extends: {tmp_path / 'team.yaml'}\ndrop: [git push]")


@pytest.mark.parametrize(
    ("contract", "help"),
    [
        ({"extends": "coding", "drop": ["git psuh"]}, "did you mean `git push`?"),
        ({"extends": "coding", "drop": ["deploys"]}, "did you mean `deploy`?"),
        ({"extends": "coding", "drop": ["kubectl aply"]}, "did you mean `kubectl apply`?"),
        ({"drop": ["git push"]}, "add `extends: coding`"),
        ({"ask": {"risks": ["deploi"]}}, "did you mean `deploy`?"),
        ({"allow": {"risks": ["deploy"]}}, "to leave a preset's entry out, write `drop: [deploy]`"),
    ],
)
def test_a_name_that_matches_nothing_is_an_error(contract, help):
    with pytest.raises(remit.InputError) as raised:
        remit.load_contract(contract)
    assert raised.value.help == help
