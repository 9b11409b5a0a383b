"""Distinguishes a secret from other labelled values: a reference, a placeholder, code or a word."""

import re
from typing import Literal

from remit.redaction.labels import Label, label_of, words_of
from remit.redaction.vocabulary import COMMON_WORDS, STATES, WORDS_OF_CODE, is_inflected

Syntax = Literal["literal", "setting", "code", "prose"]
"""A `literal` is quoted. A `setting` is unquoted where no expression is possible, as after `PASSWORD=`."""

_PLACEHOLDER = re.compile(
    r"\$\{[A-Za-z_{].*|\$\([a-z<].*|\$\([A-Z_]+\)|\$(?:[A-Z]{1,4}|[A-Z]+(?:KEY|PASS|PAT|(?=[/:]))|[A-Z0-9]*_[A-Z0-9_]*|[0-9@*]|env:\w+)(?:[/:$].*)?"
    r"|\{\{.*|\{%.*|<%.*|#\{.*\}|\{[A-Za-z_.]*(?:\[.*\]|\(.*\))?\}|%[A-Z_]+%|%(?:\(\w+\))?[srvq]"
    r"|<[A-Za-z _.|/-]+>|<[a-z0-9]+[_ (][\w ():-]+>"
    r"|[A-Z]:[\\/].*|/(?:home|tmp|var|etc|usr|opt)/.*"
    r"|<(?:your|the|my|insert)\b.*|[~.]{0,2}/[a-z_.-][\w.-]*/[\w./-]*|[~.]{1,2}/[\w./-]+|/(?:Users/.*|[a-z]+)"
    r"|(?i:https?://.*|op://.*|arn:aws.*|.*(?:\*\*\*|\.\.\.|xxxx|redacted).*|your[ _-].*"
    r"|\[(?:secret|hidden|filtered)\].*"
    r"|none|null|nil|true|false|undefined|string|required|n/a)|(\D)\1*|\W{0,3}"
)
_VARIABLE = re.compile(r"[$@:*&]([A-Za-z_]+)[0-9]?(?:->.*)?")
_NAME = r"[A-Za-z_$][A-Za-z_]*+(?:[0-9]{1,3}(?![a-z])[A-Za-z_]*+)?"
_PATH = re.compile(rf"[!&*]?{_NAME}(?:(?:\??\.|::|->){_NAME})*+")
_ROOTS = frozenset(
    """args cfg conf config context ctx data env form local options opts os params process props req request res
    response result secrets self settings state this user var""".split()
)
_PLAIN = re.compile(r"(?:(?:[A-Z]?[a-z]{1,13}+|[A-Z]{1,11}+(?![A-Z]))(?![a-z])[ _.:/-]*+)++[0-9]{0,2}")
_WORD = re.compile(r"[A-Za-z][a-z]*(?:['\u2019-][a-z]+)*|[A-Z]+")
_DIGITS = {"pin": re.compile(r"[0-9]{3,10}|[0-9]{2,4}[ -][0-9]{2,4}"), "ssn": re.compile(r"(?:[0-9][ .-]?){4,9}")}
_SHORTEST_KEY = 6
_SHORTEST_RANDOM = 16


def is_placeholder(value: str) -> bool:
    """Such as `$TOKEN`, `<your key>` or the path of a file."""
    if variable := _VARIABLE.fullmatch(value):
        words = words_of(variable[1])
        # `$db_password` is a variable, and `$uperSecret` a password.
        is_named = label_of(variable[1]) and (len(words) == 1 or "_" in value or words[0] in WORDS_OF_CODE)
        if (value[0] == "$" and (is_named or WORDS_OF_CODE.issuperset(words))) or variable[1] in WORDS_OF_CODE:
            return True
    return bool(_PLACEHOLDER.fullmatch(value))


def is_secret(value: str, label: Label, syntax: Syntax = "literal", name: str = "", after: str = "") -> bool:
    """`name` is the label as it is written, and `after` the text that follows the value."""
    if label in _DIGITS:
        return bool(_DIGITS[label].fullmatch(value))
    if is_placeholder(value) or len(value) < (
        3 if label == "password" else 4 if syntax == "setting" else _SHORTEST_KEY
    ):
        return False
    if syntax == "code" and _is_code(value, label, name, after):
        return False
    if label == "unlikely":
        return " " not in value and _is_random(value)
    if label == "maybe":
        return " " not in value and not _is_plain(value) and (len(value) > 11 or not value.isdigit())
    if syntax == "prose":
        return _is_secret_in_prose(value, label, after)
    if syntax == "literal":
        return not _is_a_sentence(value, label)
    return value.lower() not in STATES and (syntax == "setting" or value.lower() not in COMMON_WORDS)


def _is_plain(value: str) -> bool:
    return bool(_PLAIN.fullmatch(value)) and not (
        len(value) > 11 and min(map(len, words_of(value))) < 3 < _case_changes(value)
    )


def _case_changes(value: str) -> int:
    return len(re.findall("[a-z][A-Z]", value))


def _is_random(value: str) -> bool:
    """True of base64 and hex, and false of paths, slugs and UUIDs."""
    longest = max(re.split(r"[-_./: ]", value), key=len)
    is_mixed = _case_changes(longest) > 2 or sum(map(str.isdigit, longest)) > 3
    return len(longest) >= _SHORTEST_RANDOM and is_mixed and not longest.isdigit() and not _is_plain(value)


def _is_a_sentence(value: str, label: Label) -> bool:
    """Detects text such as a schema's description, which mentions the secret as a passphrase would not."""
    words = value.lower().rstrip(".:").split()
    return len(words) > 2 and (label != "password" or ("password" in words and not re.search("[0-9]$", value)))


def _is_secret_in_prose(value: str, label: Label, after: str) -> bool:
    """In "the password is ...", a plain word is the password only if it ends the clause and is not a state."""
    if " " in value:
        return not any(word in COMMON_WORDS - {"correct"} or is_inflected(word) for word in value.split())
    if not _WORD.fullmatch(value):
        return any(map(str.isalnum, value)) and not (len(value) < _SHORTEST_KEY and re.match(r" [a-z]{3,}s\b", after))
    word = value.lower()
    if word in STATES or word in COMMON_WORDS or word in WORDS_OF_CODE or is_inflected(word) or "'" in word:
        return False
    if label != "password":
        return value.isalpha() and not _is_plain(value)
    return not re.match(r" (?!and\b|but\b|if\b|so\b|for\b|please\b|thanks\b)\w", after)


def _is_code(value: str, label: Label, name: str, after: str) -> bool:
    if value[0] in "([{" and not re.search(r"[])}]\w", value) and not re.fullmatch(r".\w*[0-9]\w*.", value):
        return True
    path = _PATH.match(value)
    if not path:
        return False
    rest, words = value[path.end() :], words_of(path[0])
    is_dotted = bool(re.search(r"\.|::|->", path[0]))
    if rest[:1] in ("(", "[", "<", "{"):
        return _is_a_call(path[0], rest, after)
    if rest not in ("", "?", "!") or not words or not (is_dotted or _is_plain(path[0].strip("_$!&*"))):
        return False
    if is_dotted:
        return (
            words[0] in _ROOTS or words[-1] in WORDS_OF_CODE or bool(label_of(path[0])) or after[:1] in (",", ")", ";")
        )
    if WORDS_OF_CODE.issuperset(words) and not rest:
        return True
    if rest or any(map(str.isdigit, value)):
        return False
    is_compound = len(words) > 1
    if after[:1] == ")" or re.match(r"[,;][ \t]*(?:$|\r?\n|\\n|\w+ ?[:=])| }| (?:[|?+=]|or\b|if\b|as\b)", after):
        return is_compound or label != "password" or after[0] != ","
    repeats_label = words[-1:] == words_of(name)[-1:] != ["password"] and not value[0].isupper()
    return is_compound and bool(label_of(value)) and (value.isupper() or repeats_label)


def _is_a_call(callee: str, rest: str, after: str) -> bool:
    """`get_token()` and `tokens[0]` are, and `Summer(2024)` and `k9(Lm)2x` are not."""
    if re.search(r"[])}>][\w#$%@^]", rest):
        return False
    words = words_of(callee)
    is_open = not re.search(r"[])}>]", rest) and after[:1] in (" ", "\n", "\r", '"', "'", "`", "\\", "…", "")
    is_known = "_" in callee or "." in callee or ":" in callee or not WORDS_OF_CODE.isdisjoint(words[:1])
    is_camel = len(words) > 1 and callee.isalpha() and not re.match(r".[0-9]", rest)
    return is_open or is_known or is_camel or rest.startswith("()")
