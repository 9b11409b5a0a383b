"""Finds keys, tokens and passwords. Every report uses this, so it imports little and compiles only what it needs."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

MASK = "[secret]"

# Tokens with an issuer's prefix. A report may have truncated one, so the minimum lengths are well below the real.
_PREFIXED_TOKENS = {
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
# The word that makes a name a label, and the rest of that name. `pin` counts in `card_pin`, and not in `shipping`.
_SHORT = "pw|pin|psk|t?otp|ssn|cv[cv]|csc|sig|salt|creds"
_LABEL = (
    r"(?:(?i:pass(?: ?(?:word|wd|phrase|code)s?)?|pwd|secrets?|token|key|api_?keys|credentials?|auth(?:orization)?"
    r"|cookies?|phpsessid|jsessionid|mnemonic|signature|seed[ _]phrase|social[ _]security(?: number)?"
    r"|(?:security|verification|recovery|backup|2fa|mfa|one.time)[ _]?codes?)"
    rf"|(?:\b|_|\\[nt])(?i:{_SHORT})|Pin|PIN|Pw|Otp|Ssn|SSN|Cv[cv]|Salt)(?:[A-Z0-9_.-][\w.-]*|\b)"
)
# What `positional` needs in order to find anything.
_POSITION = (
    r"(?i:private key|bearer |identified (?:by|with)|[0-9] is (?:my|the) )|://[^\s/@]*(?::[^\s@]*)?@|auth ?= ?\(|Auth\("
    r"|(?:login|mysql|mariadb|sshpass|mongo|mosquitto_|(?:redis|valkey)-cli|sqlcmd|zip|bcp|ldap|htpasswd|curl)"
    r"(?:[^\n]|\\\n)*[\s\x22'](?:-[pPawub]|-\wb|--(?:proxy-)?user|--cookie|AUTH)"
    r"|kind: Secret|password-stdin|sudo -S|--with-token|secret set |type=\S{0,4}password"
)
_PREFIX = r"(?:\b|_|\\\w)(?:" + "|".join(map(re.escape, _PREFIXED_TOKENS)) + ")"
# The punctuation between a label and its value, as URLs, HTML and JSON escape it.
_ENCODED = r"(?:%|%25|\\u00)(?:3[ADad]|2[027])|&(?:amp;)?(?:quot|apos|lt|equals|#[0-9]{2,3}|#x[0-9A-Fa-f]{2});"
_SIGNS = (_PREFIX, _POSITION, _LABEL, _ENCODED)

_compiled = cache(re.compile)


def mask_secrets(text: str) -> str:
    """The text with `[secret]` for each secret. Mask before you shorten: a cut may hide what marks a secret."""
    return masked(text, find_secrets(text))


def masked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], MASK]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def find_secrets(text: str) -> Iterator[tuple[int, int]]:
    """Where each secret starts and ends. They may overlap."""
    data = text.encode("ascii", "replace")  # One byte per character keeps the offsets.
    if compiled_signs(*_SIGNS).search(data):
        spans = list(_find_plain(text, data))
        yield from spans
        if compiled_signs(_ENCODED).search(data):
            yield from sorted(set(_find_encoded(text)).difference(spans))


def may_hold_secrets(texts: Iterable[str]) -> bool:
    """Most texts have no sign of a secret, which RE2 shows in one pass."""
    return bool(compiled_signs(*_SIGNS).search(b"\n".join([text.encode("ascii", "replace") for text in texts])))


def is_issued_token(value: str) -> bool:
    """Whether it starts as the tokens of a known issuer do."""
    return value.startswith(tuple(_PREFIXED_TOKENS))


def _find_encoded(text: str) -> Iterator[tuple[int, int]]:
    from remit.redaction.encodings import UnescapedText

    decoded = UnescapedText(text)
    for start, end in _find_plain(decoded.text, decoded.text.encode("ascii", "replace")):
        yield decoded.source_offset(start), decoded.source_offset(end)


def _find_plain(text: str, data: bytes) -> Iterator[tuple[int, int]]:
    from remit.redaction.labelled import under_label
    from remit.redaction.positional import by_position

    if prefixes := _signs_in(data, _PREFIX):
        yield from _prefixed_tokens(text, prefixes)
    if signs := _signs_in(data, _POSITION):
        yield from by_position(text, signs.lower())
    done = 0
    for name in compiled_signs(_LABEL).finditer(data):
        start, end = name.span()
        if start >= done:
            for span in under_label(text, start, end):
                done = max(done, span[1])
                yield span


def _signs_in(data: bytes, pattern: str) -> str:
    """The matched fragments, which select the slower patterns to try on the whole text."""
    return b"\n".join({sign[0] for sign in compiled_signs(pattern).finditer(data)}).decode()


def _prefixed_tokens(text: str, prefixes: str) -> Iterator[tuple[int, int]]:
    for prefix in [prefix for prefix in _PREFIXED_TOKENS if prefix in prefixes]:
        for match in _compiled(f"{re.escape(prefix)}(?:{_PREFIXED_TOKENS[prefix]})", re.ASCII).finditer(text):
            start = match.start()
            # A backslash two places back is the `\n` of a text that is JSON.
            if not text[start - 1 : start].isalnum() or text[start - 2 : start - 1] == "\\":
                yield match.span()


@cache
def compiled_signs(*patterns: str) -> re.Pattern[bytes]:
    import re2

    pattern: re.Pattern[bytes] = re2.compile("|".join(patterns).encode())
    return pattern
