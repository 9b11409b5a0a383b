"""Secrets are masked, and the code and prose that only speak of them are not."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from remit.redaction.secrets import mask_secrets

# Made up, and joined here so that no scanner takes this file for a leak.
RANDOM = "Zx81Kq0PfT3mVb7YwL2nRc9HdJ4sGe6AuW5o"
PREFIXES = (
    "sk- sk-ant-api03- sk-proj- sk_live_ whsec_ ghp_ github_pat_ glpat- AIza xoxb- hf_ npm_ pypi-AgE hvs.".split()
)
TOKENS = [
    *(prefix + RANDOM for prefix in PREFIXES),
    "AKIA" + RANDOM[:16].upper(),
    f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}",
    f"SG.{RANDOM}.{RANDOM}",
]


@pytest.mark.parametrize("token", TOKENS, ids=lambda token: token[:8])
@pytest.mark.parametrize("around", ["{}", "use {}, then", '{{"a": "one\\n{}"}}', "f('{}')", "é {}\n"])
def test_an_issued_token_is_masked_anywhere(token, around):
    assert mask_secrets(around.format(token)) == around.format("[secret]")


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        ("export DB_PASSWORD={} && make", "swordfish"),
        ("PGPASSWORD={} psql", "abc"),
        ('{{"password": "{}", "user": "ann"}}', "correct horse battery"),
        ('"{{\\"api_key\\": \\"{}\\"}}"', RANDOM),
        ('login(password="{}")', "letmein"),
        ("aws_secret_access_key = {}", "wJ/" + RANDOM),
        ("X-Api-Key: {}", RANDOM),
        ("clientSecret: '{}'", RANDOM),
        ("My password is {}.", "hunter22"),
        ("My password is {}, thanks", "Tr0ub4dor&3"),
        ("Password: {}.", "p&ss;w0rd"),
        ("login?password={}&user=ann", "hunter22"),
        ("deploy --token {} --now", RANDOM),
        ("deploy --password {}", "letmein"),
        ("postgres://app:{}@db.internal/shop", "p@ss"),
        ("redis://:{}@cache:6379", "letmein"),
        ("curl -H 'Authorization: Bearer {}' x", RANDOM),
        ("Authorization: Basic {}", "YW5uOnNlY3JldA=="),
        ("Cookie: session={}; theme=dark", RANDOM),
        ("curl -u ann:{} https://example.com", "letmein"),
        ("mysql -u root -p{} shop", "letmein"),
        ("https://example.com/a?sig={}&b=1", RANDOM),
        ("https://example.com/a?access_token={}&b=1", RANDOM),
        ("-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----", f"{RANDOM}\n{RANDOM}=="),
        ("-----BEGIN PRIVATE KEY-----\\n{}\\n-----END PRIVATE KEY-----", f"{RANDOM}\\n{RANDOM}"),
        ("-----BEGIN OPENSSH PRIVATE KEY-----\n{}", RANDOM),
        ('login(password="{}', "cut short…"),
    ],
)
def test_a_secret_is_known_by_what_introduces_it(around, secret):
    assert mask_secrets(around.format(secret)) == around.format("[secret]")


@pytest.mark.parametrize(
    "text",
    [
        "max_tokens=4096, input_tokens: 123456789012",
        "token = lexer.next_token2()",
        "def login(password: str, token: Token | None = None):",
        "password = self.password1",
        'api_key = os.environ["OPENAI_API_KEY"]',
        'export API_KEY="$API_KEY" PASSWORD=${DB_PASSWORD}',
        "Authorization: Bearer <your-token>",
        "The bearer instrument was lost, and your password is required.",
        "Reset your password before Friday.",
        "private_key: ~/.ssh/id_ed25519",
        "pip install sk-learn-extensions-for-everyone risk-assessment-2030-Q1-summary",
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 in order #W2378156",
        "https://example.com:8080/a@b git@example.com:team/repo.git",
        "mkdir -pv build && docker run -u 1000:1000 image",
    ],
)
def test_other_text_is_left_alone(text):
    assert mask_secrets(text) == text


@given(st.lists(st.sampled_from([*TOKENS[:3], "password=", "token: ", '"', "\\", "\n", " ", "://", "@", "a1"])))
def test_masking_twice_changes_nothing_more(parts):
    masked = mask_secrets(" ".join(parts))
    assert RANDOM not in masked
    assert mask_secrets(masked) == masked


def test_masking_loads_no_detector():
    code = "import sys, remit.redaction.secrets; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    loaded = [name for name in loaded if name.startswith(("remit.redaction.", "phonenumbers", "stdnum"))]
    assert loaded == ["remit.redaction.secrets"]


def test_a_pass_over_some_data_is_no_password():
    assert mask_secrets("Pre-pass: count the rows") == "Pre-pass: count the rows"
    assert mask_secrets("db-pass: swordfish\npre-pass: sw0rdfish") == "db-pass: [secret]\npre-pass: [secret]"
