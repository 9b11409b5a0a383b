"""Finds keys, tokens and passwords. Every report uses this, so it imports little and compiles only what it needs."""

import re
from collections.abc import Iterator
from functools import cache

MASK = "[secret]"

# Tokens that their issuers mark with a prefix. A report may have cut one short, so the lengths are well under the true.
_ISSUED = {
    "sk-": r"(?=[\w-]{0,60}[0-9A-Z])[\w-]{16,}",  # OpenAI, Anthropic and their imitators
    "sk_": r"(?:live|test)_\w{8,}",  # Stripe
    "rk_": r"(?:live|test)_\w{8,}",
    "whsec_": r"[\w+/=]{16,}",
    **dict.fromkeys(("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"), r"\w{12,}"),
    **dict.fromkeys(("glpat-", "glrt-", "gldt-"), r"[\w-]{12,}(?:\.\w+){0,2}"),
    **dict.fromkeys(("AKIA", "ASIA"), r"[A-Z0-9]{16}\b|(?=[A-Z]*[0-9])[A-Z0-9]{8,15}(?=…)"),  # AWS
    **dict.fromkeys(("AIza", "GOCSPX-", "ya29."), r"[\w-]{16,}(?:\.[\w-]{16,})*"),  # Google
    "xox": r"[abeprs]-[\w-]{10,}",  # Slack
    "xapp-": r"[0-9]-[\w-]{10,}",
    "hooks.slack.com/": r"(?:services|workflows|triggers)/[\w/]{16,}",
    "discord.com/api/webhooks/": r"[\w/-]{24,}",
    # Hugging Face, npm, Groq, xAI, Replicate, DigitalOcean, Shopify and Linear
    **dict.fromkeys(("hf_", "npm_", "gsk_", "xai-", "r8_", "dop_v1_", "shpat_", "lin_api_"), r"[A-Za-z0-9]{24,}"),
    "pypi-": r"AgE[\w-]{16,}",
    "SG.": r"[\w-]{16,}\.[\w-]{8,}",  # SendGrid
    "hvs.": r"[\w-]{20,}",  # Vault
    "AGE-SECRET-KEY-": r"\w{16,}",
    "eyJ": r"[\w-]{8,2000}(?:\.[\w-]{8,}(?:\.[\w-]*)?|…)",  # A JSON Web Token
}
_KEY_NAMES = (
    r"secret|token|credentials?|(?:api|access|account|auth|secret|private|signing|encryption|license|master)[_ -]?key"
)
_BARE = r"[^\s\"'`,;&|()<>{}\[\]\\]"
# A secret that is known by what stands before it, under the words of which the text must have one.
_INTRODUCED = {
    ("private key",): r"private key(?: block)?-----(?:\s|\\+[nr]){0,20}(?P<secret>[\w+/](?:[\w+/=\s\\:,]|-(?!-)){15,})",
    ("://",): r"://[^\s:/@\"']{0,100}:(?P<secret>[^\s/\"'\\]{1,200})@(?=[\w\[])",
    ("bearer ",): r"bearer (?P<random>[\w.~+/=-]{8,})",
    ("authorization",): r"authorization\\?[\"']? ?[:=] ?\\?[\"']?(?:basic|token|bot) (?P<secret>[\w.~+/=-]{8,})",
    ("cookie",): r"cookie\\?[\"']?: ?\\?[\"']?[\w.-]{1,60}=(?P<random>[^\s\"'\\;]{8,})",
    ("curl ",): r" (?:-u|--user)[ =]?[\"']?[\w.@-]{1,100}:(?P<secret>(?![0-9]+\b)[^\s\"'\\]{3,})",
    ("mysql", "sshpass"): r"(?:mysql\w{0,5} [^\n|;&]{0,200}?(?<= )-p|sshpass -p ?)[\"']?(?P<secret>[^\s\"'\\]{3,})",
    ("sig=", "signature=", "key="): r"[?&](?:sig|key|(?:x-amz-|x-goog-)?signature)=(?P<random>[\w%.~+/=-]{16,})",
    # In a command or a URL these signs end a value, but in a sentence they are part of it.
    ("password", "passphrase"): rf"pass(?:word|phrase)(?: is:?|:) (?P<random>{_BARE}{{1,99}}+(?:[&;|,]{_BARE}++)+)",
    ("passw", "passphrase", "passcode", "_pass", "_pwd", "secret", "token", "credential", "key"): (
        rf"(?:(?P<password>pass(?:word|wd|phrase|code)|_pass|_pwd)|{_KEY_NAMES})"
        r"(?P<link>\\?[\"']? ?(?::=|=>|[:=]) {0,3}| is:? | )"
        r"(?:\\?(?P<quote>[\"'`])(?P<quoted>[^\n\"'`\\]{3,400})(?=\\?(?P=quote)|…|$)"
        rf"|(?P<bare>{_BARE}{{3,400}}+)(?![(\[]))"
    ),
}
_BY_HINT = [(hint, pattern) for hints, pattern in _INTRODUCED.items() for hint in hints]
_NO_SECRET = (
    r"(?i)[$<{%\[=].*|[~.]{0,2}/[\w.-]+/.*|https?://.*|(.)\1*|.*(?:\*\*\*|\.\.\.|xxxx|redacted).*|your[ _-].*"
    r"|none|null|true|false|undefined|string|required|(?:self|this|process|os|config|settings|args|env|secrets)\..*"
)
_SHORTEST_PASSWORD = 6
_SHORTEST_KEY = 12

_compiled = cache(re.compile)


def mask_secrets(text: str) -> str:
    """The text with `[secret]` for each secret. Mask before you shorten: a cut may hide what marks a secret."""
    parts, done = [], 0
    for start, end in sorted(find_secrets(text)):
        if start >= done:
            parts += [text[done:start], MASK]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def find_secrets(text: str) -> Iterator[tuple[int, int]]:
    """Where each secret starts and ends. They may overlap."""
    if not _any_sign().search(text.encode("ascii", "replace")):
        return
    for prefix in [prefix for prefix in _ISSUED if prefix in text]:
        for match in _compiled(f"{re.escape(prefix)}(?:{_ISSUED[prefix]})", re.ASCII).finditer(text):
            start = match.start()
            # A backslash two places back is the `\n` of a text that is JSON.
            if not text[start - 1 : start].isalnum() or text[start - 2 : start - 1] == "\\":
                yield match.span()
    lower = text.lower()
    for pattern in dict.fromkeys([pattern for hint, pattern in _BY_HINT if hint in lower]):
        yield from _introduced(_compiled(pattern, re.IGNORECASE), text)


@cache
def _any_sign() -> re.Pattern[bytes]:
    """Most texts have no prefix and no hint, which RE2 finds out in one pass."""
    import re2

    signs = "|".join(map(re2.escape, [*_ISSUED, *(hint for hint, _ in _BY_HINT)]))
    pattern: re.Pattern[bytes] = re2.compile(f"(?i){signs}".encode())
    return pattern


def is_placeholder(value: str) -> bool:
    """Such as `$TOKEN`, `<your key>` or the path of a file."""
    return bool(_compiled(_NO_SECRET).fullmatch(value))


def looks_random(value: str, shortest: int = _SHORTEST_KEY) -> bool:
    if len(value) < shortest or " " in value or not any(map(str.isalpha, value)):
        return False
    return any(map(str.isdigit, value)) or len(_compiled("[a-z][A-Z]").findall(value)) > 4


def _introduced(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    at = 0
    while match := pattern.search(text, at):
        group = match.lastgroup or ""
        start = match.start(group)
        value = _compiled(r"(?:\s|\\+[nr]){1,8}$|[.:]\Z").sub("", match[group]) if group != "quoted" else match[group]
        is_secret = not is_placeholder(value) and _is_secret(match, value)
        if is_secret:
            yield start, start + len(value)
        # What was taken for a value may introduce the real one: `token: secret=...`.
        at = match.end() if is_secret else start


def _is_secret(match: re.Match[str], value: str) -> bool:
    """Code and prose also speak of tokens and passwords, so a value must look like one, or be plainly assigned."""
    if match.lastgroup in ("secret", "random"):
        return match.lastgroup == "secret" or looks_random(value, 8)
    name = match.string[max(0, match.start() - 20) : match.start("link")].rpartition(" ")[2]
    link, is_option = match["link"], name.startswith("--")
    if link == " " and not is_option:
        return False
    if not match["password"]:
        return looks_random(value)
    if match["quoted"] or (is_option and value[0] != "-") or (link == "=" and name.isupper()):
        return True
    return len(value) >= _SHORTEST_PASSWORD and not value.replace("_", "").replace(".", "").replace("-", "").isalpha()
