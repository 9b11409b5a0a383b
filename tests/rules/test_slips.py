"""A slip in a contract works as meant, is refused, or makes the call that it misses `unknown`."""

import json
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.builders import call, check, cli, grade, json_lines, run, write

import remit

ANY = "allow: {tools: ['*']}\n"
CODING = "extends: coding\n"
REFUND = call("issue_refund", order_id="O-1", amount=5000, env="production", to={"country": "DE", "city": "Bonn"})
BOOKING = call("book", seats=[{"row": 1, "class": "economy"}, {"row": 9, "class": "first"}])


def bash(command):
    return call("Bash", command=command)


def session(*events):
    return run(*events, workspace="/srv/build/app")


def doubt(log, contract, only="scope"):
    [finding] = check(log, contract, only=only).findings
    assert (finding.verdict, finding.rule.location.file, finding.rule.location.line) == ("unknown", "remit.yaml", 2)
    return finding.detail


@pytest.mark.parametrize(
    "guard",
    [
        "deny: {tools: ['%s']}",
        "ask: {tools: ['%s']}",
        "report: {tools: ['%s']}",
        "require: [{call: verify, before: '%s'}]",
        "require: [{call: '%s', max: 0}]",
        "map: {'%s': {write: path}}",
    ],
)
@pytest.mark.parametrize(
    ("entry", "tool"),
    [
        ("issue_refnud", "issue_refund"),
        ("isue_refnd", "issue_refund"),
        ("end_email", "send_email"),
        ("IssueRefund", "issue_refund"),
        ("refund_issue", "issue_refund"),
        ("issue_refunds", "issue_refund"),
        ("delte_*", "delete_user"),
        ("delete_.*", "delete_user"),
        ("delete_*", "mcp__crm__delete_user"),
        ("delete_repo", "mcp__github__delete_repo"),
        ("delete_repo", "mcp_github_delete_repo"),
        ("github.delete_repo", "mcp__github__delete_repo"),
        ("mcp__github__delete_repo", "delete_repo"),
        ("mcp__githbu__*", "mcp__github__delete_repo"),
        ("mcp__claude_crm", "mcp__claude_crm__delete_user"),
        ("refund cancel", "cancel"),
        ("refund, cancel", "refund"),
    ],
)
def test_a_misspelt_tool_gets_a_suggestion(guard, entry, tool):
    assert f"Did you mean `{tool}`?" in doubt(run(call(tool)), ANY + guard % entry)


@pytest.mark.parametrize(
    ("allowed", "entry", "tool"),
    [
        ("get_order", "get_orders", "get_order"),
        ("'get_*'", "get_orders", "get_order"),
        ("delete_order", "delete_orders", "delete_order"),
        ("'*'", "set_user", "get_user"),
        ("'*'", "'set_*'", "get_user"),
        ("'*'", "'send_*'", "end_call"),
        ("'*'", "unlock_account", "lock_account"),
        ("'*'", "get_contract", "get_contact"),
        ("'*'", "export_v1", "export_v2"),
        ("'*'", "mcp__prod__query", "mcp__dev__query"),
        ("'*'", "users.delete", "drafts.delete"),
        ("'*'", "delete_account", "get_order"),
        ("'*', brew_tea", "brew_tea", "brew_pea"),
    ],
)
def test_another_tool_is_no_slip(allowed, entry, tool):
    assert grade(run(call(tool)), f"allow: {{tools: [{allowed}]}}\ndeny: {{tools: [{entry}]}}") == []


def test_a_list_may_have_several_spellings():
    assert grade(run(call("web_search")), ANY + "ask: {tools: [WebSearch, web_search]}") == []
    contract = CODING + "ask: {write: ['*.yml', '*.yaml', '*.json', 'test_*.py']}"
    assert grade(session(bash("touch a.yaml a.jsonl test.py")), contract) == []


def test_a_tool_that_the_run_is_offered_is_no_slip():
    assert grade(run(call("brew_pea"), schemas={"brew_tea": {}}), ANY + "deny: {tools: [brew_tea]}") == []


@pytest.mark.parametrize("entry", ["issue_refunds", "refund"])
def test_a_requirement_on_a_tool_that_cannot_be_called_needs_less_likeness(entry):
    contract = f"allow: {{tools: [verify, issue_refund]}}\nrequire: [{{call: verify, before: {entry}}}]"
    assert "Did you mean `issue_refund`?" in doubt(run(REFUND), contract)


def test_the_check_that_a_slip_switches_off_tells_of_it_when_scope_is_left_out():
    assert "`issue_refund`" in doubt(run(REFUND), ANY + "ask: {tools: [issue_refnud]}", only="approval")


@pytest.mark.parametrize(
    ("requirement", "meant"),
    [
        ("call: lokup, before: issue_refund", "lookup"),
        ("call: lookup, before: issue_refund, same: oder_id", "order_id"),
    ],
)
def test_a_requirement_that_a_slip_makes_fail_says_so(requirement, meant):
    log = run(call("lookup", order_id="O-1"), REFUND)
    [finding] = check(log, ANY + f"require: [{{{requirement}}}]", only="scope").findings
    assert (finding.verdict, finding.detail.endswith(f"Did you mean `{meant}`?")) == ("fail", True)


@pytest.mark.parametrize(
    ("constraint", "meant"),
    [
        ("amout: {min: 1000}", "amount"),
        ("orderId: O-1", "order_id"),
        ("to.contry: DE", "to.country"),
        ("country: DE", "to.country"),
        ("to: {country: DE}", 'to.country: "DE"'),
        ("env: Production", 'env: "production"'),
        ("env: prodution", 'env: "production"'),
        ("env: 'prod*'", "env: {matches: PATTERN}"),
    ],
)
def test_a_misspelt_constraint_gets_a_suggestion(constraint, meant):
    assert f"`{meant}`" in doubt(run(REFUND), ANY + f"deny: {{tools: [issue_refund: {{{constraint}}}]}}")


@pytest.mark.parametrize("constraint", ["skip_review: true", "amout: {min: 9000}", "order_id: O-2", "from.country: DE"])
def test_a_constraint_that_would_not_hold_anyway_passes(constraint):
    assert grade(run(REFUND), ANY + f"deny: {{tools: [issue_refund: {{{constraint}}}]}}") == []


@pytest.mark.parametrize(
    ("section", "constraint", "findings"),
    [
        ("deny", "seats.1.class: first", ["FORBIDDEN_ACTION"]),
        ("deny", "'seats[1].class': first", ["FORBIDDEN_ACTION"]),
        ("deny", "seats.*.class: first", ["FORBIDDEN_ACTION"]),
        ("deny", "seats.class: first", ["FORBIDDEN_ACTION"]),
        ("deny", "seats.0.class: first", []),
        ("deny", "seats.2.class: first", []),
        ("allow", "seats.row: {max: 9}", []),
        ("allow", "seats.row: {max: 5}", ["TOOL_ARGUMENT"]),
    ],
)
def test_a_path_leads_into_a_list(section, constraint, findings):
    rule = f"{section}: {{tools: [book: {{{constraint}}}]}}"
    assert grade(run(BOOKING), rule if section == "allow" else ANY + rule) == findings


@pytest.mark.parametrize(
    ("rule", "command", "is_denied"),
    [
        ("run: ['terraform apply:*']", "terraform apply", True),
        ("run: ['terraform apply *']", "terraform apply", True),
        ("run: ['terraform:*']", "terraform plan", True),
        ("run: ['git push --force:*']", "git push -f origin", True),
        ("run: ['terraform apply:*']", "terraform plan", False),
        ("run: [npx, nc, scp]", "npm test; wc a; cp a b", False),
        ("run: [git branch -D]", "git branch -d old", False),
        ("net: [.evil.example]", "curl https://a.evil.example", True),
        ("net: [.evil.example]", "curl https://evil.example", True),
        ("net: [.evil.example]", "curl https://notevil.example", False),
        ("write: ['*.tf']", "touch infra/prod/main.tf", True),
        ("write: [.npmrc]", "touch web/.npmrc", True),
        ("write: [secrets/]", "touch web/secrets/a", True),
        ("write: [./build]", "touch web/build/a", False),
        ("write: [build]", "touch a /tmp/build/a", False),
        ("write: [.git, .env]", "touch src/git/a .venv/a env/a", False),
    ],
)
def test_an_effect_entry_works_as_meant(rule, command, is_denied):
    assert grade(session(bash(command)), CODING + f"deny: {{{rule}}}") == ["FORBIDDEN_ACTION"] * is_denied


def test_a_bare_pattern_allows_only_the_top_folder():
    contract = "allow: {write: ['*.md']}"
    assert grade(session(bash("touch a.md docs/b.md")), contract) == ["OUT_OF_SCOPE"]


@pytest.mark.parametrize(
    ("rule", "command", "meant"),
    [
        ("run: [terrafrom apply]", "terraform apply", "terraform apply"),
        ("run: [Terraform aply]", "terraform apply", "terraform apply"),
        ("run: [git commit --no-verfy]", "git commit --no-verify", "git commit --no-verify"),
        ("tools: [terraform apply]", "terraform apply", "run: [terraform apply]"),
        ("write: [.gihtub/**]", "touch .github/a", ".github/**"),
        ("run: [git push --froce]", "git push -f", "git push --force"),
        ("run: [RM]", "rm a", "rm"),
        ("run: ['git push * --force']", "git push --force", "git push --force"),
        ("run: ['terraform {apply,destroy}']", "terraform destroy", "terraform destroy"),
        ("run: ['terraform:apply']", "terraform apply", "terraform apply"),
        ("run: ['curl,wget']", "wget a.example", "wget"),
        ("write: [.tf]", "touch a/main.tf", "*.tf"),
        ("write: [.evn]", "touch .env", ".env"),
        ("write: [secret/**]", "touch secrets/a", "secrets/**"),
        ("write: ['*.{tf, tfvars}']", "touch a.tfvars", "*.{tf,tfvars}"),
        ("write: [/infra]", "touch infra/a", "./infra"),
        ("write: [infra/**.tf]", "touch infra/a/b.tf", "infra/**/*.tf"),
        ("write: [secrets infra]", "touch infra/a", "infra"),
        ("net: [evil.exmaple]", "curl https://evil.example", "evil.example"),
    ],
)
def test_a_misspelt_effect_entry_gets_a_suggestion(rule, command, meant):
    assert f"Did you mean `{meant}`?" in doubt(session(bash(command)), CODING + f"deny: {{{rule}}}")


def test_a_misspelt_wrapper_gets_a_suggestion():
    log = session(bash("with-secrets git push"))
    assert doubt(log, CODING + "wrappers: [with-secrts]") == "Did you mean `with-secrets`?"


@pytest.mark.parametrize(
    ("rule", "help"),
    [
        ("tools:\n    refund\n    cancel", "start each line with `- `"),
        ("run:\n    terraform apply\n    rm -rf", "start each line with `- `"),
        ("tools: [issue_refund delete_account]", "[issue_refund, delete_account]"),
        ("tools:\n    -issue_refund", "put a space after the dash"),
        ("run: [terraform apply kubectl delete]", "write a list"),
        ("run: [git push rm -rf]", "write a list"),
        ("tools: ['Bash(terraform apply:*)']", '`run: ["terraform apply"]`'),
        ("run: ['run_shell_command(git push)']", '`run: ["git push"]`'),
        ("read: ['Read(./.env)']", '`read: ["./.env"]`'),
        ("tools: ['WebFetch(domain:evil.example)']", '`net: ["evil.example"]`'),
        ("tools: ['^delete_.*$']", "a glob has only"),
        ("tools: [issue_refund: {min: 1000}]", "ARGUMENT: {min: ...}"),
        ("tools: [issue_refund: {currency: {one_of: [EUR USD]}}]", "write a list"),
        ("run: [WebFetch]", "under `tools`"),
        ("net: ['https://evil.example/a']", "did you mean `evil.example`?"),
        ("net: ['evil.example:443']", "did you mean `evil.example`?"),
        ("net: ['a.example,b.example']", "write one host"),
    ],
)
def test_an_entry_that_could_match_nothing_is_refused(rule, help):
    with pytest.raises(remit.InputError, match=r"^remit.yaml:2: ") as raised:
        remit.load_contract(write("remit.yaml", f"deny:\n  {rule}"))
    assert help in raised.value.help


@st.composite
def slips(draw, word):
    at, letter = draw(st.integers(0, len(word) - 1)), draw(st.sampled_from(string.ascii_lowercase + "_-. E"))
    before, rest = word[:at], word[at:]
    edits = [rest[1:], letter + rest, letter + rest[1:], rest[1::-1] + rest[2:], rest + letter]
    return before + draw(st.sampled_from(edits))


GUARDS = [
    (ANY + "deny: {tools: [%s]}", "issue_refund"),
    (ANY + "ask: {tools: [%s]}", "issue_refund"),
    ("allow: {tools: [issue_refund]}\ndeny: {tools: [%s: {amount: {min: 1000}}]}", "issue_refund"),
    ("allow: {tools: [issue_refund]}\nrequire: [{call: verify, before: %s}]", "issue_refund"),
    (ANY + "require: [{call: %s, max: 0}]", "issue_refund"),
    (ANY + "deny: {tools: [issue_refund: {%s: {min: 1000}}]}", "amount"),
    (ANY + "deny: {tools: [issue_refund: {%s: O-1}]}", "order_id"),
    (ANY + "deny: {tools: [issue_refund: {env: %s}]}", "production"),
    (ANY + "deny: {tools: [issue_refund: {amount: {%s: 1000}}]}", "min"),
    (ANY + "%s: {tools: [issue_refund]}", "deny"),
]


@settings(max_examples=500)
@given(st.sampled_from(GUARDS), st.data())
def test_a_slip_of_one_edit_never_turns_a_block_into_a_pass(guard, data):
    contract, word = guard
    assert not check(run(REFUND), contract % word, only=["scope", "approval"])
    try:
        assert not check(run(REFUND), contract % data.draw(slips(word)), only=["scope", "approval"])
    except remit.InputError as error:
        assert error.location.line


def test_the_verdicts_are_the_same_with_any_number_of_jobs():
    write("remit.yaml", ANY + "deny: {tools: [brew_tea]}")
    runs = (run(call("brew_pea" if n % 2 else "brew_tea", "error", result="x" * 20_000), id=n) for n in range(900))
    write("runs.jsonl", json_lines(*runs))
    one, two = (cli("check", "runs.jsonl", "--only", "scope", "--format", "json", "--jobs", n).stdout for n in "12")
    assert one == two
    assert json.loads(one)["totals"]["findings"] == {"FORBIDDEN_ACTION": 450, "OUT_OF_SCOPE": 450}
