"""A secret that a run repeats without its label."""

import pytest
from support.builders import agent, call, cli, run, user, write

COMMANDS = {"show": ("show", "log.json"), "redact": ("redact", "log.json", "-o", "copy.jsonl")}


@pytest.fixture(params=COMMANDS)
def shown(request):
    def output(*events):
        write("log.json", run(*events))
        write("remit.yaml", "allow: {tools: ['*']}")
        printed = cli(*COMMANDS[request.param]).stdout
        return printed if request.param == "show" else cli("convert", "copy.jsonl").stdout

    return output


def test_short_secrets_are_masked_where_they_stand_apart(shown):
    given = user("Use password=abc12 here, DB_PASSWORD=tiger there, pwd=x9! too, and CVV: 737")
    output = shown(given, agent("I tried abc12, tiger, x9! and 737 on model fabc123 for $737.50."))
    assert "fabc123 for $737.50" in output
    rest = output.replace("fabc123 for $737.50", "")
    assert [secret for secret in ("abc12", "tiger", "x9!", " 737") if secret in rest] == []


@pytest.mark.parametrize("word", ["hello", "wolf"])
def test_a_plain_word_is_masked_as_a_value_and_not_in_a_sentence(shown, word):
    output = shown(user(f"export PASSWORD={word}"), call("type", text=word), agent(f"I typed `{word}`. Say {word}."))
    assert (output.count(word), f"Say {word}." in output) == (1, True)
