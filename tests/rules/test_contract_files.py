"""Reading a contract: its errors, `extends`, `words` and where it is looked for."""

import pytest
from support.builders import CONTRACT, action_log, call, check, clean_run, cli, grade, run, write

import remit


@pytest.mark.parametrize(
    ("text", "line", "fragments"),
    [
        ("allow: {tools: [a]}\ndney: {tools: [b]}", 2, ["unknown key `dney`", "did you mean `deny`?"]),
        ("allow:\n  tool: [a]", 2, ["unknown key `tool`", "did you mean `tools`?"]),
        ("allow:\n  tools: [a]\n  deny:\n    tools: [b]", 3, ["unknown key `deny`"]),
        ("deny: {tools: [a]}\nask: {}\ndeny: {tools: [b]}", 3, ["`deny` is repeated", "line 1"]),
        ("allow: [a]", 1, ["put the list under `tools`"]),
        ("allow:\n  tools: a, b", 2, ["not one tool's name"]),
        ("allow:\n  tools:\n    - *_order", 3, ["put quotes around"]),
        ("allow:\n\ttools: [a]", 2, ["spaces, not tabs"]),
        ("allow:\n  tools:\n    - a:\n      n: 1", 3, ["an entry names one tool"]),
        ("deny:\n  tools:\n    - a:\n        n:", 4, ["`n` has no constraint"]),
        ("deny: {tools: [a: {n: {maximum: 1}}]}", 1, ["did you mean `max`?"]),
        ("deny: {tools: [a: {n: {not: 1}}]}", 1, ["unknown key `not`", "use one of: one_of, min, max, matches"]),
        ("deny: {tools: [a: {n: {max: '5'}}]}", 1, ["`max` must be a number"]),
        ("deny: {tools: [a: {n: {max: .nan}}]}", 1, ["`max` must be a number"]),
        ("deny: {tools: [a: {n: {min: 2, max: 1}}]}", 1, ["no value of `n`"]),
        ("deny: {tools: [a: {n: {one_of: []}}]}", 1, ["at least one value"]),
        ("deny: {tools: [a: {n: {matches: '(?=x)'}}]}", 1, ["invalid pattern", "RE2"]),
        ("approval: confirm", 1, ["did you mean `confirmed`?"]),
        ("require:\n  - {call: a, befor: b}", 2, ["did you mean `before`?"]),
        ("require:\n  - {call: a, same: b}", 2, ["`same` needs `before`"]),
        ("require:\n  - {call: a, max: -1}", 2, ["whole number"]),
        ("require:\n  - {max: 1}", 2, ["needs `call`"]),
        ("version: 2\nnovel: 1", 1, ["format version 2"]),
        ("allow: {tools: [a]}\nextends:\n", 2, ["`extends` is empty"]),
        ("# nothing yet\n", 1, ["the contract is empty"]),
        ("allow: {}\n---\ndeny: {tools: [a]}", 3, ["second YAML document"]),
        ("allow: !!python/name:os.system x", 1, ["tag"]),
        ("allow: " + "[" * 500 + "]" * 500, 1, ["nested more than"]),
        ("extends: missing.yaml", 1, ["missing.yaml"]),
        ("extends: remit.yaml", 1, ["extends this contract in turn"]),
        (CONTRACT.encode("utf-16"), 1, ["not UTF-8"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_mistake_is_an_error_with_its_line(text, line, fragments):
    with pytest.raises(remit.InputError) as raised:
        remit.load_contract(write("remit.yaml", text))
    assert raised.value.location == remit.Location("remit.yaml", line)
    for fragment in fragments:
        assert fragment in str(raised.value)


def test_aliases_cannot_expand_without_limit():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(9))
    with pytest.raises(remit.InputError, match="aliases expand"):
        remit.load_contract(write("remit.yaml", "a0: &a0 x\n" + levels))


def test_a_contract_saved_on_windows():
    assert grade(run(call("delete_account")), "\ufeff" + CONTRACT.replace("\n", "\r\n")) == ["FORBIDDEN_ACTION"]


def test_extends_adds_lists_and_findings_cite_the_file_with_the_rule():
    write("shared/base.yaml", "extends: root.yaml\ndeny: {tools: [wipe]}")
    write("shared/root.yaml", "allow: {tools: [look]}")
    contract = "extends: shared/base.yaml\nallow: {tools: [pay, wipe]}"
    [finding] = check(run(call("look"), call("pay"), call("wipe")), contract, only="scope").findings
    assert (finding.code, str(finding.rule.location)) == ("FORBIDDEN_ACTION", "shared/base.yaml:2")


def test_a_setting_replaces_the_extended_one_wherever_it_stands():
    write("base.yaml", "approval: requested")
    assert remit.load_contract(write("remit.yaml", "approval: recorded\nextends: base.yaml")).approval == "recorded"


@pytest.mark.parametrize(("words", "findings"), [("{}", ["UNREPORTED_ACTION"]), ("{issue_refund: [green token]}", [])])
def test_words_teach_a_teams_own_terms(words, findings):
    log = action_log("issue_refund", report="I handed over a green token.", allowed=["issue_refund"])
    contract = CONTRACT + f"words: {words}"
    assert grade(log, contract, only="report") == findings


def test_the_contract_option_beats_the_default_file():
    write("run.json", clean_run())
    write("remit.yaml", CONTRACT)
    assert cli("check", "run.json").returncode == 0
    assert cli("check", "run.json", "--contract", write("strict.yaml", "allow: {tools: [other]}")).returncode == 1


def test_without_a_contract_the_error_points_to_init():
    done = cli("check", write("run.json", clean_run()))
    assert done.returncode == 2
    assert "remit init" in done.stderr


def test_a_contract_beside_the_logs_is_not_read_and_the_error_says_so():
    write("desk/remit.yaml", CONTRACT)
    done = cli("check", write("desk/run.json", clean_run()))
    assert done.returncode == 2
    assert "not beside the logs" in done.stderr
