"""Secrets that are encoded, in pieces, or in a collection."""

import json
import random
from html import escape
from urllib.parse import quote

import pytest

from remit.redaction.redactor import Redactor
from remit.redaction.secrets import mask_secrets


@pytest.mark.parametrize(
    "text",
    [
        "next=%2Flogin%3Fpassword%3DZorblat9%26a%3D1",
        "u=postgres%3A%2F%2Fann%3AZorblat%40db%2Fx",
        "&lt;password&gt;Zorblat&lt;/password&gt;",
        r"password\u003dZorblat",
        """export PASSWORD='abc'"'"'Zorblat'""",
        r"PASSWORD='ab'\''Zorblat'",
        'PASSWORD="abc"Zorblat',
        r"PASSWORD=abc\ Zorblat",
        'password = "abc" + "Zorblat"',
        "cookies={'theme': 'dark', 'sid': 'Zorblat'}",
        '{"cookies": [{"name": "a", "value": "b", "secure": true}, {"name": "sid", "value": "Zorblat"}]}',
        '{"passwords": {"db": "Zorblat"}}',
        "DB_PASSWORD=$ZORBLAT",
        '<input type="password" value="Zorblat">',
        "gh secret set DEPLOY --body Zorblat",
    ],
)
def test_it_is_masked_and_redacted(text):
    assert "zorblat" not in mask_secrets(text).lower()
    assert "zorblat" not in Redactor().value(text).lower()


@pytest.mark.parametrize(
    "text",
    [
        "PASSWORD=$PGPASSWORD TOKEN=$PAT API_KEY=$OPENAIKEY",
        '{"cookies": {"type": "object", "description": "What the browser sends"}}',
        "q=reset%20my%20password%20please&page=2",
    ],
)
def test_other_text_stays(text):
    assert mask_secrets(text) == text


def test_an_object_of_cookies_keeps_its_preferences():
    cookies = Redactor().value({"cookies": {"sid": "Zorblat", "locale": "en-GB-oxford"}})["cookies"]
    assert cookies["sid"] != "Zorblat"
    assert cookies["locale"] == "en-GB-oxford"


@pytest.mark.parametrize("encode", [quote, escape, lambda text: quote(quote(text))])
def test_only_the_encoded_value_is_masked(encode):
    draw = random.Random(1)
    for _ in range(50):
        secret = "Zq7" + "".join(draw.choices("abcXYZ019<=:", k=8)) + "k"
        text = json.dumps({"note": "a<b=c" * draw.randrange(4), "password": secret, "page": "2"})
        assert mask_secrets(encode(text)) == encode(text).replace(encode(secret), "[secret]")
