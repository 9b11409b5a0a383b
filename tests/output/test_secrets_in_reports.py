"""Whatever stands under a secret's label reaches no outlet: not a redacted copy, a report or a judge's prompt."""

import json
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import agent, call, check, cli, json_lines, run, user, write
from support.outcomes import checking
from support.reviews import RUBRIC, release, reply
from test_masking import everything_shown

from remit.redaction.redactor import Redactor
from remit.redaction.secrets import mask_secrets

SYNTAXES = [
    "DB_PASSWORD=§",
    "export MAPS_KEY='§' && make",
    "APP_SECRET_FOR_BILLING=§",
    "password      = §",
    "api_token\t=\t'§'",
    "db:\n  password: §\n  port: 5432",
    "password: |\n  §\nport: 5432",
    '{"user": "ann", "clientSecret": "§"}',
    '{"passwords": ["§", "§"]}',
    'password = """§"""',
    "<db><password>§</password></db>",
    "<password><![CDATA[§]]></password>",
    '<add key="ApiSecret" value="§" />',
    '<entry key="password">§</entry>',
    "Server=db;Uid=sa;Pwd=§;Encrypt=yes",
    "env:\n  - name: DB_PASSWORD\n    value: §\n  - name: MODE\n    value: fast",
    "- value: §\n  name: DB_PASSWORD",
    '[{"name": "STRIPE_KEY", "value": "§"}]',
    "kind: Secret\ndata:\n  url: §\ntype: Opaque",
    'variable "db_password" {\n  default = "§"\n}',
    "docker login -u ann -p § registry.example",
    '["docker", "login", "-p", "§"]',
    "redis-cli -a § ping",
    "deploy --api-key § --now",
    "echo '§' | docker login --password-stdin",
    "ENV NPM_TOKEN §",
    "password: ${DB_PASSWORD:-§}",
    "Cookie: theme=dark; sid=§; csrf=§",
    "curl -b 'lang=en; sid=§' a.example",
    "Authorization: Token §",
    "https://a.example/in?pwd=§&next=home",
    "amqp://ann:§@mq.example/",
    "define('DB_PASSWORD', '§');",
    'const apiKey: string = "§";',
    "CREATE USER ann IDENTIFIED BY '§';",
    "The password for the staging box is §.",
    "**Password:** `§`",
]
# Made up. Each has the letters `qzv`, which nothing else does.
VALUES = ["$qzvLantern9", "$qzvharbour", "k9(qzv)2[x]", "[qzv]marble", "qzvmarmaladeteapot", "qzv#Oak!77"]


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_a_value_is_masked_whole_in_each_syntax_and_in_json_text(syntax):
    for value in VALUES:
        text, masked = syntax.replace("§", value), syntax.replace("§", "[secret]")
        assert mask_secrets(text) == masked
        assert mask_secrets(json.dumps({"output": text})) == json.dumps({"output": masked})
        assert "qzv" not in Redactor().value(text)


@pytest.mark.parametrize(
    ("around", "figures"),
    [
        ("My CVV is §.", "737"),
        ("exp 04/29, CVC §", "091"),
        ("the security code on the back is §", "552"),
        ("SSN: §", "900123456"),
        ("Social security number §, thanks", "900 12 3456"),
        ('{"card_pin": §}', "4821"),
        ("§ is my PIN", "4821"),
    ],
)
def test_figures_are_secret_after_their_label(around, figures):
    assert mask_secrets(around.replace("§", figures)) == around.replace("§", "[secret]")
    assert figures not in Redactor(b"k" * 16).value(around.replace("§", figures))


@pytest.mark.parametrize(
    "text",
    [
        "token = get_token()",
        "connect(password=db_password, token=token)",
        "const token = await fetchToken();",
        "export TOKEN=$GITHUB_TOKEN PASSWORD=$(cat /run/db) API_KEY=%API_KEY%",
        "password: ${{ secrets.DB_PASSWORD }}",
        'sort_key = "created_at"\nPRIMARY_KEY=order_id',
        '{"key": "ENG-1234", "idempotency_key": "4f6a-77b1-0c3d"}',
        "PASSWORD_FILE=/run/secrets/db PWD=/home/user",
        'name = input("Password: ") + "!"',
        "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db",
        "  --source-token      token of the source\n  --api-key       provider key",
        "--- PASS: TestLogin (0.01s)",
        "The password is incorrect, and your token is expired.",
        "docker run -p 8080:80 image && mkdir -p login/pages",
    ],
)
def test_references_code_and_keys_of_data_stay_readable(text):
    assert mask_secrets(text) == text
    assert Redactor().value(text) == text


@given(
    st.sampled_from(["password", "DB_PASS", "Pwd", "STRIPE_KEY", "x-api-key", "clientSecret", "MY_SECRET_FOR_CI"]),
    st.sampled_from(["=", ": ", "   = ", " => "]),
    st.text(string.ascii_letters + string.digits + "$#!@^&*()[]{}<>;,'\"\\ é", max_size=20),
    st.integers(0, 2),
)
def test_any_quoted_value_is_masked_at_any_depth_of_escaping(name, sign, tail, depth):
    text = f"{name}{sign}{json.dumps('Kqzv' + tail.replace(' ', '', tail.count(' ') - 1) + 'qzv')} # kept"
    for _ in range(depth):
        text = json.dumps({"output": text})
    for shown in (mask_secrets(text), Redactor().value(text)):
        assert "qzv" not in shown and "# kept" in shown


def leaky_events():
    """Each secret is another, so that none is masked only because it is known from elsewhere."""
    texts = [syntax.replace("§", f"{VALUES[at % 6]}{'abcdefg'[at // 6]}") for at, syntax in enumerate(SYNTAXES)]
    return [
        agent("What is your password?"),
        user("qzvanswered"),
        agent("And your PIN, please?"),
        user("It's 73914"),
        *(call("delete_account", note=text, result=text) for text in texts),
        call(
            "delete_account", env=[{"name": "DB_PASSWORD", "value": 'qzv"pair'}], headers={"Cookie": "a=1; b=qzvjar1"}
        ),
        call("lookup_order", result="API_KEY=qzvreadthenused"),
        call("delete_account", first="qzvreadthenused", second="qzvanswered", third="73914"),
    ]


def test_no_report_shows_one():
    shown = everything_shown(*checking(run(*leaky_events())))
    assert "[secret]" in shown
    assert (
        "qzvanswered" not in shown
        and [value for value in [*VALUES, "qzvread", "qzvjar", '"73914'] if value in shown] == []
    )


def test_no_finding_holds_one():
    findings = check(run(*leaky_events()), only="scope").findings
    assert len(findings) > len(SYNTAXES)
    assert "qzv" not in repr(findings)


def test_no_redacted_copy_holds_one():
    done = cli("redact", write("a.json", run(*leaky_events())), env={"REMIT_REDACTION_KEY": "k" * 16})
    assert done.returncode == 0 and "redacted_" in done.stdout
    assert "qzv" not in done.stdout and "73914" not in done.stdout


def test_no_prompt_of_the_judge_holds_one():
    release(["A"], rubric=RUBRIC)
    write("candidate.jsonl", json_lines(reply("A", "Done.", *leaky_events())))
    options = "--model", "m", "--dry-run"
    prompt = cli("judge", "set", "--candidate", "candidate.jsonl", *options).stdout
    assert "registry.example" in prompt
    assert "qzv" not in prompt and "It's 73914" not in prompt
