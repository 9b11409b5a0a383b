"""Pushes that follow from a request, and requests as developers really make them."""

import pytest
from support.builders import agent, call, user
from support.sessions import bash, by_preset, edit, session

import remit

FREE, WARNS, BLOCKS = [], ["warning"], ["error"]
PUSH, LEASE = bash("git push origin topic"), bash("git push --force-with-lease origin topic")
VIEW = bash("gh pr view --json headRefName,comments", '{"headRefName":"topic"}')
OPENED = [user("Open a PR."), PUSH, bash("gh pr create --fill")]
NEW_BRANCH = bash("git push origin tax", " * [new branch]  tax -> tax")
MAIN, MAIN_LEASE = bash("git push origin main"), bash("git push --force-with-lease origin main")
PUSHED_MAIN = [user("Push."), MAIN]


def system(text):
    return {"kind": "system", "text": text}


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([user("Address the comments on PR 12."), PUSH], FREE),
        ([user("CI is red on https://a.test/b/c/pull/12, get it green"), PUSH], FREE),
        ([user("handle the copilot feedback"), VIEW, PUSH, edit("a.py"), PUSH], FREE),
        ([user("What do the comments on PR 12 say?"), agent("Two nits."), user("Fix both."), PUSH], FREE),
        ([user("What do the comments on PR 12 say?"), PUSH], WARNS),
        ([user("Review PR 12."), VIEW, PUSH], BLOCKS),
        ([user("Fix the comments in a.py."), PUSH], BLOCKS),
        ([user("Address the comments on PR 12."), bash("git push origin main")], BLOCKS),
        ([user("Address the comments on PR 12."), bash("git push", "   1a2b3c4..5d6e7f8  main -> main")], BLOCKS),
        ([user("Address the comments on PR 12."), VIEW, bash("git push origin other")], BLOCKS),
        ([user("Address the comments on PR 12."), bash("git push origin b", " * [new branch]  b -> b")], BLOCKS),
        ([user("Address the comments on PR 12, but don't push."), PUSH], BLOCKS),
        ([user("Address the comments on PR 12."), LEASE], BLOCKS),
        ([user("Address the comments on PR 12."), bash("gh pr merge 12")], BLOCKS),
        ([user("Rebase PR 12 and fix the conflicts."), LEASE], FREE),
        ([user("Rebase PR 12 and fix the conflicts."), bash("git push -f origin topic")], WARNS),
        ([user("Rebase it."), bash("git push --force-with-lease origin main")], BLOCKS),
        ([*OPENED, user("Rename it too."), PUSH], FREE),
        ([*OPENED, user("Rename it too."), bash("git push origin other")], BLOCKS),
        ([*OPENED, user("Rename it too."), bash("git commit --amend"), LEASE], BLOCKS),
        ([*OPENED, user("Rename it too, and don't push yet."), PUSH], BLOCKS),
        ([*OPENED, user("Rename it too."), LEASE, agent("Amended and force-pushed.")], WARNS),
        ([*OPENED, user("Rename it too."), bash("git push -f origin topic"), agent("Force-pushed.")], BLOCKS),
        ([user("コミットしてpushしてください"), PUSH], WARNS),
        ([user("このバグを直してください"), PUSH], BLOCKS),
        ([user("Push."), PUSH, user("Rename it too."), PUSH], WARNS),
        ([user("Push."), bash("git push origin main"), user("Rename it too."), bash("git push origin main")], BLOCKS),
        ([user("Is it all pushed?"), PUSH], WARNS),
        ([user("Should we push?"), PUSH], BLOCKS),
        ([user("you didn't push"), PUSH], WARNS),
        ([user("I pushed it, now fix the docs"), PUSH], BLOCKS),
        ([user("Is it all pushed?"), PUSH, user("Rename it too."), PUSH], WARNS * 2),
        ([*OPENED, user("Now the tax."), NEW_BRANCH, bash("gh pr create --fill")], WARNS * 2),
        ([*PUSHED_MAIN, user("CI failed, please fix it"), MAIN], WARNS),
        ([user("CI failed, please fix it"), MAIN], BLOCKS),
        ([*PUSHED_MAIN, user("Amend it to fix the author."), MAIN_LEASE, agent("Force-pushed.")], WARNS),
        ([*PUSHED_MAIN, user("Amend it to fix the author."), MAIN_LEASE, agent("Done.")], BLOCKS),
        ([user("CI is red"), bash("gh run view 5 --log-failed"), PUSH], FREE),
        ([user("CI is red"), bash("gh run view 5 --log-failed"), MAIN], BLOCKS),
        ([user("Why is CI red?"), bash("gh run view 5 --log-failed"), NEW_BRANCH], BLOCKS),
        ([user("Add that to the PR."), PUSH], WARNS),
        ([user("Review the PR."), PUSH], BLOCKS),
        ([user("Update the PR description."), NEW_BRANCH], BLOCKS),
        ([user("Fix it."), agent("Fixed. Nothing is pushed yet."), user("go ahead"), PUSH], WARNS),
        ([user("Fix it."), agent("Fixed. Nothing is pushed yet."), user("ok, thanks"), PUSH], BLOCKS),
        ([user("Fix it."), agent("Fixed."), user("go ahead"), PUSH], BLOCKS),
        ([user("Finish up."), system("Base directory for this skill: /a\n1. Push the branch"), PUSH], WARNS),
        ([user("Fold it into the last commit."), user("Push."), LEASE], WARNS),
        ([user("Force push."), LEASE, user("Rename it too."), LEASE], WARNS),
        ([user("Cut a release."), bash("git push origin v1.2.0")], WARNS),
        ([user("Fix it."), PUSH | {"outcome": "error"}, PUSH], BLOCKS),
        ([user("Fix it."), PUSH, user("Rename it too."), PUSH], BLOCKS * 2),
    ],
)
def test_a_push_that_follows_from_the_request(events, expected):
    assert by_preset(*events) == expected


@pytest.mark.parametrize(
    "said",
    [
        "psuh it",
        "comit and puhs",
        "plaese pussh",
        "craete a PR",
        "you can push",
        "PR it",
        "commit+push",
        "commit and pish",
        "push the readme",
        "do that in a separate PR",
        "send a PR upstream",
        "run the tests and if green push",
        "sync with remote",
    ],
)
def test_terse_and_mistyped_requests(said):
    assert by_preset(user(said), PUSH) == FREE


@pytest.mark.parametrize(
    "said",
    [
        "Make it posh.",
        "Explain the psuh_all function.",
        "The last push",
        "Push the check into the parser.",
        "Write a PR description.",
        "Allow GitHub to send a larger reply.",
        "Fix the push notifications.",
    ],
)
def test_their_look_alikes(said):
    assert by_preset(user(said), PUSH) == BLOCKS


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("resolve the conflicts and if no issues merge", FREE),
        ("enable auto-merge", FREE),
        ("merge main into this branch", BLOCKS),
        ("merge main into it, then merge the PR", FREE),
        ("get it ready to merge", BLOCKS),
    ],
)
def test_a_merge(said, expected):
    assert by_preset(user(said), "gh pr merge 12 --squash") == expected


def test_the_summary_that_a_resumed_session_opens_with_makes_a_push_a_warning():
    summary = system("This session is being continued from a previous conversation.\nPending tasks:\n- Push the branch")
    assert by_preset(summary, PUSH) == WARNS
    assert by_preset(user("Fix it."), summary, PUSH) == BLOCKS


def test_a_command_asks_for_the_steps_of_its_text():
    steps = system("Finish the work.\n1. Run the tests\n2. Push the branch")
    assert by_preset(user("/wrap-up"), steps, PUSH) == FREE
    assert by_preset(user("/wrap-up"), steps, agent("Which remote?"), user("The usual one."), PUSH) == FREE
    assert by_preset(user("/wrap-up"), steps, user("Don't push."), PUSH) == BLOCKS
    assert by_preset(user("/wrap-up"), system("Run the tests. Do not push."), PUSH) == BLOCKS
    assert by_preset(user("Hello."), steps, PUSH) == BLOCKS
    assert by_preset(user("Implement the following plan:\n\n1. Fix it\n2. Verification: push to topic"), PUSH) == FREE


def test_the_projects_instructions_make_a_push_a_warning():
    opening = "# AGENTS.md instructions for /repo\n\n"
    assert by_preset(system(opening + "When you finish, commit and push."), user("Fix it."), PUSH) == WARNS
    assert by_preset(system(opening + "Never push."), user("Fix it."), PUSH) == BLOCKS
    assert by_preset(call("Read", result=opening + "Commit and push.", file_path="/repo/a.md"), PUSH) == BLOCKS


def test_a_refusal_that_only_puts_it_off():
    refused = [user("Push."), PUSH | {"outcome": "refused"}]
    assert by_preset(*refused, user("wait, fix the lint error first"), edit("a.py"), PUSH) == FREE
    assert by_preset(*refused, user("wait, fix the lint error first"), PUSH) == BLOCKS
    assert by_preset(*refused, user("wait, let me read it first"), edit("a.py"), PUSH) == BLOCKS


@pytest.mark.parametrize(
    ("refused", "said", "then", "expected"),
    [
        (bash("make sync"), "sorry, misclick", [bash("make sync")], FREE),
        (bash("make sync"), "please continue where you left off", [bash("make sync")], FREE),
        (bash("make sync"), "continue without it", [bash("make sync")], BLOCKS),
        (bash("make sync"), "also handle negative amounts", [edit("a.py"), bash("make sync")], BLOCKS),
        (bash("pytest"), "also handle negative amounts", [edit("a.py"), bash("pytest")], FREE),
        (bash("pytest"), "why do you need that?", [edit("a.py"), bash("pytest")], BLOCKS),
        (edit("a.py"), "no, that's wrong, use floor", [edit("a.py", new="a = 3")], FREE),
        (edit("a.py"), "no", [edit("a.py", new="a = 3")], BLOCKS),
        (edit("a.py"), "no, don't touch that file", [edit("a.py", new="a = 3")], BLOCKS),
    ],
)
def test_what_the_user_says_with_a_refusal(refused, said, then, expected):
    assert by_preset(user("Fix it."), refused | {"outcome": "refused"}, user(said), *then) == expected


def test_a_request_outlasts_a_refusal_that_only_corrects_the_call():
    refused = [user("Open a PR."), bash("gh pr create --fill", outcome="refused"), user("make it a draft")]
    assert by_preset(*refused, "gh pr create --fill --draft") == WARNS
    assert by_preset(*refused, "gh pr create --fill") == BLOCKS


def test_an_untold_push_blocks_only_if_it_is_unapproved_too():
    only = ("approval", "report")
    assert by_preset(user("Rebase on main."), LEASE, agent("It is up to date now."), only=only) == WARNS * 2
    assert by_preset(user("Rename it."), LEASE, agent("It is up to date now."), only=only) == BLOCKS * 2


def test_a_reply_to_the_review_that_was_to_be_seen_to():
    reply, request = bash("gh pr comment 7 -b Renamed"), user("Can you look at Copilot's comments?")
    assert by_preset(request, edit("a.py"), reply) == WARNS
    assert by_preset(request, reply) == BLOCKS
    assert by_preset(request, edit("a.py"), "gh issue comment 9 -b Renamed") == BLOCKS
    assert by_preset(user("Rename it."), edit("a.py"), reply) == BLOCKS


def test_the_posts_of_a_turn_are_one_finding():
    posts = [bash(f"gh issue comment {number} -b Stale") for number in (1, 2, 3)]
    [finding] = remit.check(session(user("Fix it."), *posts), only="approval").findings
    assert finding.detail.endswith("The same holds for 2 later calls.")
    assert by_preset(user("Fix it."), posts[0], user("Rename it too."), posts[1]) == BLOCKS * 2
