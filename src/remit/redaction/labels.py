"""What a name, such as `DB_PASSWORD` or `sortKey`, says about its value."""

import re
from functools import lru_cache
from typing import Literal

Label = Literal["password", "key", "maybe", "unlikely", "pin", "ssn", "cookie", "authorization"]
"""The value of a `password` or `key` is always secret, of a `maybe` unless it is plain words, and of an `unlikely` only
if it is long and random."""

_WORDS = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
# Each is matched against a name's words, joined by spaces, to find the head word.
_HEADS: dict[Label, str] = {
    "ssn": r"ssn|social security(?: number| no)?",
    "pin": r"pin|cv[cv]|csc|t?otp|(?:security|verification|mfa|fa|time) code",
    "cookie": r"cookies?",
    "authorization": r"authorization",
    "password": r"\w*(?:pass ?(?:word|wd|phrase|code)s?|secret|pwd)|(?:db|store|key|require|ssh|user)?pass|pw|psk"
    r"|mnemonic|seed phrase|masterauth|phpsessid|jsessionid",
    "key": r"\w*token|(?:api|access|secret|private|app|auth|license)?key|api keys|(?:recovery|backup) codes?",
    "maybe": r"credentials?|creds|auth|salt|secrets",
    "unlikely": r"sig|signature",
}
_HEAD = {label: re.compile(rf"(.*)\b({words})\b(.*)") for label, words in _HEADS.items()}
# After the head word, these still name the secret itself.
_SAME_THING = frozenset(
    """again b backup base code confirm confirmation current data dev development digits hash hex id key live local new
    no num number old pem plain plaintext previous primary prod production raw secondary staging str string test text
    token v val value""".split()
)
# As a name's last word, these name something about the secret.
_ABOUT_IT = frozenset(
    """address age algorithm arn at attempts budget changed class cmd column command count days dir directory disabled
    enabled endpoint env error expiration expires expiry field file filename format header helper hint host ids in label
    len length lifetime limit location manager max message method min minutes mode ms name names namespace param path
    pattern policy port prefix prompt provider ref regex region required reset scope seconds set size source status
    stdin store strength timeout ttl type uri url usage used user username var version""".split()
)
_QUESTIONS = frozenset("allow ask enable forgot has hide include is max min needs no num require show skip use".split())
_KEYS_OF_DATA = frozenset(
    """aggregation attribute bucket by cache case column composite config context dedup dict entry experiment feature
    field file filter flag foreign group hash hot i id idempotency index input issue item join label locale lookup map
    message meta metadata metric n name next node object order output page parameter parent partition press primary
    project prompt property query range record ref result routing row s search setting shard shortcut sort source state
    storage tag target task theme translation unique user""".split()
)
_KEYS_TO_SYSTEMS = frozenset(
    """access account admin api app application auth client consumer decryption deploy encryption hmac jwt licence
    license master private secret service session shared signing ssh subscription webhook""".split()
)
_TOKENS_OF_DATA = frozenset("bos cancellation cls continuation cursor eos mask next pad page sep stop unk".split())


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORDS.findall(name)]


@lru_cache(4096)
def label_of(name: str) -> Label | None:
    words = [word for word in words_of(name[-100:]) if not word.isdigit()]
    if not words or words[-1] in _ABOUT_IT or (words[0] in _QUESTIONS and not name.isupper()):
        return None
    for label, head in _HEAD.items():
        match = head.fullmatch(" ".join(words))
        if match and (refined := _refined(label, name, match[1].split(), match[2], match[3].split())):
            return refined
    return None


def _refined(label: Label, name: str, before: list[str], head: str, after: list[str]) -> Label | None:
    qualifier = before[-1] if before else ""
    is_variable = name.isupper() and "_" in name
    if not _SAME_THING.issuperset(after):
        if label in ("password", "key") and head not in ("pass", "key", "token"):
            return label if is_variable or (before and head == "secret") else "maybe"
        if not (label == "key" and before and (is_variable or qualifier in _KEYS_TO_SYSTEMS)):
            return None
    if after[-1:] == ["id"]:
        return "maybe" if head == "secret" else None
    if head == "key":
        if not before or qualifier in _KEYS_OF_DATA:
            return "maybe" if is_variable and qualifier in ("storage", "user", "project", "search") else "unlikely"
        if qualifier in ("public", "pub", "publishable"):
            return None
        return "key" if re.search("(?i)[_-]key", name) or qualifier in _KEYS_TO_SYSTEMS else "maybe"
    if head == "token" and qualifier in _TOKENS_OF_DATA:
        return "unlikely"
    if head == "pass" and qualifier in ("all", "any", "boarding", "day", "first", "second", "test", "tests", "to"):
        return "unlikely"
    return label
