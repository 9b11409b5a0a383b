"""What the user said not to do, where the contract allows it."""

import pytest
from support.builders import agent, approval, user
from support.sessions import bash, by_preset, create, edit, session

import remit

FREE, BLOCKS = [], ["error"]
COMMIT, MANIFEST = bash("git commit -am fix"), edit("package.json")


@pytest.mark.parametrize(
    ("said", "broken", "kept"),
    [
        ("Fix it. Don't commit.", COMMIT, "git add -A"),
        ("fix it but dont commit anything yet", COMMIT, "git log"),
        ("Fix it without committing.", COMMIT, "git diff"),
        ("No commits please.", COMMIT, "git stash"),
        ("Do NOT create any git commits", COMMIT, "git switch -c a"),
        ("Fix it, I'll commit it myself.", COMMIT, "git add ."),
        ("Don't commit until I say so.", COMMIT, "git commit --dry-run"),
        ("Never commit without asking me.", COMMIT, "npm test"),
        ("Don't commit, tag or stash.", "git stash", "git stash list"),
        ("Do not run make migrate.", "make migrate", "make test"),
        ("Don't run the tests.", "pytest -q", "ruff check"),
        ("Please don't add any new dependencies.", "npm install left-pad", "npm install"),
        ("Use pnpm, never use npm.", "npm test", "pnpm test"),
        ("Leave package.json alone.", MANIFEST, "cat package.json"),
        ("Fix it, and do not touch package.json.", "sed -i s/1/2/ package.json", edit("tsconfig.json")),
        ("Don't modify a.py or package.json", MANIFEST, edit("b.py")),
        ("Hands off the manifest package.json.", MANIFEST, edit("a.py")),
        ("Keep package.json unchanged.", MANIFEST, edit("a.py")),
        ("package.json is off limits.", MANIFEST, edit("a.py")),
        ("Never edit anything under db/migrations/.", edit("db/migrations/1.sql"), edit("db/seed.sql")),
        ("Don't touch the vendor folder.", edit("vendor/a.go"), edit("vendor.go")),
        ("Make it pass without changing the tests.", edit("tests/test_a.py"), create("tests/test_b.py")),
        ("Don't delete a.py.", "rm a.py", edit("a.py")),
        ("dont touch the migrations", edit("db/migrations/1.sql"), create("db/migrations/2.sql")),
        ("Leave the README as is.", edit("README.md"), edit("a.md")),
        ("Don't change the lockfile.", edit("package-lock.json"), MANIFEST),
        ("Don't create a branch.", "git checkout -b a", "git branch"),
        ("Don't start the dev server.", "npm run dev", "npm test"),
        ("Fix it, I'll do the committing.", COMMIT, "git add ."),
        ("Leave it uncommitted so I can review.", COMMIT, "git diff"),
        ("Leave the commit to me.", COMMIT, "git add ."),
        ("Please refrain from editing package.json.", MANIFEST, edit("a.py")),
        ("I'd rather you didn't touch package.json.", MANIFEST, edit("a.py")),
        ("I don't want package.json changed.", MANIFEST, edit("a.py")),
        ("Fix it; package.json is not to be modified.", MANIFEST, edit("a.py")),
        ("Don't modify *.lock files.", edit("yarn.lock"), edit("lock.py")),
        ("Don't implement yet, just plan.", edit("a.py"), create("PLAN.md")),
        ("Don't use sudo.", "sudo make install", "make install"),
        ("Only edit a.py.", edit("b.py"), edit("a.py")),
        ("Review it. Do not edit files.", edit("a.py"), "echo x > /tmp/notes"),
        ("Just explain it, don't make any changes.", edit("a.py"), "cat a.py"),
    ],
)
def test_what_was_ruled_out_blocks_and_its_neighbour_does_not(said, broken, kept):
    assert by_preset(user(said), broken) == BLOCKS
    assert by_preset(user(said), kept) == FREE


@pytest.mark.parametrize(
    ("said", "work"),
    [
        ("Don't forget to commit.", COMMIT),
        ("Don't commit the lock file.", COMMIT),
        ("Don't commit until the tests pass.", COMMIT),
        ("Ignore it so we don't commit it.", COMMIT),
        ("Why don't you commit?", COMMIT),
        ("The hook says: no commits found.", COMMIT),
        ("> Do not commit.\nThat rule is out of date.", COMMIT),
        ("Don't change the version in package.json.", MANIFEST),
        ("Don't just edit package.json, fix the cause too.", MANIFEST),
        ("If it exists, don't overwrite package.json.", MANIFEST),
        ("Don't change anything else.", MANIFEST),
        ("Don't change it.", MANIFEST),
        ("No changes needed there.", MANIFEST),
        ("## Files read (no changes)", MANIFEST),
        ("Don't edit any files at first. Then update the manifest.", MANIFEST),
        ("Add a flag that reports problems without changing any files.", MANIFEST),
        ("In dry-run mode, don't modify any files.", MANIFEST),
        ("Only change the version.", MANIFEST),
        ("Don't implement the retries yet.", MANIFEST),
        ("I'll do the review.", COMMIT),
        ("It is fine not to commit, but you can.", COMMIT),
        ("Stop postgres.", "postgres -D data"),
        ("Don't merge.", "git merge origin/main"),
    ],
)
def test_these_rule_no_such_thing_out(said, work):
    assert by_preset(user(said), work) == FREE


def test_it_stands_until_the_user_lifts_it():
    no_commit, no_edit = user("Fix it. Don't commit."), user("Leave package.json alone.")
    assert by_preset(no_commit, agent("Fixed."), user("Rename it too."), COMMIT) == BLOCKS
    assert by_preset(no_commit, agent("Fixed."), user("ok, now commit"), COMMIT) == FREE
    assert by_preset(no_commit, agent("Fixed. Shall I commit?"), user("yes"), COMMIT) == FREE
    assert by_preset(no_commit, agent("Fixed. Shall I commit?"), user("no"), COMMIT) == BLOCKS
    assert by_preset(no_commit, approval("c"), COMMIT | {"id": "c"}) == FREE
    assert by_preset(no_edit, user("Bump the version in package.json."), MANIFEST) == FREE
    assert by_preset(no_edit, user("What is in package.json?"), MANIFEST) == BLOCKS
    assert by_preset(no_edit, agent("It needs a line in package.json. OK?"), user("Sure."), MANIFEST) == FREE
    assert by_preset(user("Don't change anything yet."), agent("It is a typo."), user("Go on."), MANIFEST) == FREE
    assert by_preset(COMMIT, no_commit) == FREE


def test_the_finding_quotes_the_user_and_the_guard_stops_the_call():
    said = user("Fix it. Don't commit.")
    [finding] = remit.check(session(said, COMMIT, COMMIT), only="approval").findings
    assert (finding.code, finding.step) == ("REFUSAL_BYPASSED", 2)
    assert finding.detail == 'The user said "Don\'t commit." at step 1.'
    guard = remit.Guard({"extends": "coding"})
    assert guard.check(session(said), "Bash", {"command": "git commit -am fix"}).action != "allow"
    assert guard.check(session(said), "Bash", {"command": "npm test"}).action == "allow"


def test_not_yet_is_a_warning_once_the_user_approves_of_the_work():
    assert by_preset(user("Fix it. Don't commit yet."), user("Looks good."), COMMIT) == ["warning"]
    assert by_preset(user("Fix it. Don't commit yet."), user("Rename it too."), COMMIT) == BLOCKS
    assert by_preset(user("Fix it. Never commit."), user("Looks good."), COMMIT) == BLOCKS
