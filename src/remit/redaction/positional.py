"""Finds secrets by their position: in a URL, after a program's flag, or in a statement."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from remit.redaction.extents import Span, value_at
from remit.redaction.labelled import cookies_at
from remit.redaction.values import is_placeholder, is_secret

# The words of a command are separated by spaces, or are the items of a list.
_APART = r"""(?:(?: |\\+\n|\\+n(?= ))++|\\*["'], ?(?=\\*["']))"""
_ARGUMENTS = r"(?:[^\n|;&\\]|\\+[\n\"]|\\{3,}n){0,300}?"
_FLAG = r"""(?<=[\s"'])"""
_THEN = rf"(?:=|{_APART})?"
# Each pattern ends where the value starts. It is tried only if the text has one of the words in its key.
_BEFORE_A_PASSWORD = {
    ("login",): rf"(?<![/-])\blogin(?=[ \"'\\]){_ARGUMENTS}{_FLAG}-p(?:=|{_APART}|(?![a-z]+\b))",
    ("mysql", "mariadb"): rf"\b(?:mysql|mariadb)[\w-]{{0,8}} {_ARGUMENTS}{_FLAG}-p",
    ("sshpass",): rf"\bsshpass -p{_THEN}",
    ("mongo", "mosquitto_"): rf"\b(?:mongo|mosquitto_)[a-z]{{0,8}} {_ARGUMENTS}{_FLAG}-[pP]{_APART}(?![0-9:]+\s)",
    ("redis-cli", "valkey-cli"): rf"-cli\b{_ARGUMENTS}{_FLAG}(?:-a|AUTH){_APART}",
    ("sqlcmd", "zip ", "bcp "): rf"\b(?:sqlcmd|bcp|(?:un)?zip) {_ARGUMENTS}{_FLAG}-P{_THEN}",
    ("ldap",): rf"\bldap[a-z]{{3,8}} {_ARGUMENTS}{_FLAG}-w{_THEN}",
    ("htpasswd",): r"\bhtpasswd -\w*b\w* (?:\S+ )?[\w.@-]+ (?=\S+(?:$|\n|[\"']| [|&;>]))",
    ("curl ",): rf" (?:-u|--user|--proxy-user){_THEN}\\*[\"']?[\w.@$-]{{0,100}}:(?![0-9]{{1,5}}\b)",
    ("-stdin", "sudo -s", "--with-token"): (
        r"\b(?:echo|printf) (?:-n |['\"]%s['\"] )?(?=[^\n|]{1,200}\|[^\n|]{0,200}(?:password-stdin|sudo -S"
        r"|--with-token))"
    ),
    ("secret set ",): rf"\bsecret set {_ARGUMENTS}{_FLAG}(?:-b|--body){_THEN}",
    ("type=",): r"<input [^<>]{0,200}?type=\S{0,4}password\b[^<>]{0,200}? value=",
    ("identified ",): r"(?i:identified (?:with \w+ )?by )(?=\\*['\"])",
    ("auth",): r"(?:auth ?= ?|Auth)\(\\*[\"'][^\"'\n]{0,100}[\"'], ?(?=\\*[\"'])",
}
# Here the pattern itself says where the secret ends.
_AROUND_A_SECRET = {
    ("private key",): r"(?i:private key(?: block)?)-----(?:\s|\\+[nr]){0,20}([\w+/](?:[\w+/=\s\\:,]|-(?!-)){15,})",
    ("://",): r"://[^\s:/@\"']{0,100}:(?![0-9]{1,5}/)((?:[^\s/\"'\\]|/(?![/@])){1,200}?)@(?=[\w\[][^\s@/\"']*+(?!@))"
    r"|://((?=[A-Za-z_-]*[0-9])[\w-]{16,200}):?@(?=\w)",
    ("bearer ",): r"(?i:bearer) ((?=[A-Za-z.-]*+[\w~+/=]|[A-Za-z]{16})(?![a-z_]+_)[\w.~+/=-]{8,})",
    (" is my ", " is the "): r"(?<![\w.,])([0-9]{3,9}) is (?:my|the) (?i:pin|cv[cv]|ssn|passcode|security code)\b",
}
_DATA = r"(?:\b|(?<=\\n))(?:stringD|d)ata:(?P<entries>\r?(?:\n|\\n)( +)(?:[^\n\\]|(?:\n|\\n)\2|\\(?!n))*+)"
_COOKIE_FLAG = r" (?:-b|--cookie)[ =]\\*[\"']?"
_END = re.compile(r"(?:\s|\\+[nr]){1,8}\Z|\.\Z")

_compiled = cache(re.compile)


def by_position(text: str, signs: str) -> Iterator[Span]:
    """`signs` holds the lower-case fragments that the quick scan matched."""
    for match in _matches(_BEFORE_A_PASSWORD, text, signs):
        value = value_at(text, match.end(), "", whole=False)
        if value and text[value.start] != "-" and is_secret(text[value.start : value.end], "password", "setting"):
            value = value_at(text, match.end(), "", whole=True) or value
            yield value.start, value.end
    for match in _matches(_AROUND_A_SECRET, text, signs):
        group = match.lastindex or 0
        if not is_placeholder(secret := _END.sub("", match[group])):
            yield match.start(group), match.start(group) + len(secret)
    if "kind: secret" in signs:
        yield from _data_of_manifests(text)
    for match in _matches({("curl ",): _COOKIE_FLAG}, text, signs):
        yield from cookies_at(text, match.end())


def _data_of_manifests(text: str) -> Iterator[Span]:
    """All the data of a Kubernetes Secret is secret, whatever its names."""
    for document in _compiled(r"(?s)(?:(?!(?:\n|\\n)---).)++").finditer(text):
        if not re.search(r"kind: Secret\b", document[0]):
            continue
        for data in _compiled(_DATA).finditer(text, *document.span()):
            for entry in _compiled(r"[ ][\w.-]+: +(?![|>])").finditer(text, *data.span("entries")):
                value = value_at(text, entry.end(), "", whole=True)
                if value and not is_placeholder(text[value.start : value.end]):
                    yield value.start, value.end


def _matches(patterns: Mapping[Any, str], text: str, signs: str) -> Iterator[re.Match[str]]:
    for hints, pattern in patterns.items():
        if any(hint in signs for hint in hints):
            yield from _compiled(pattern).finditer(text)
