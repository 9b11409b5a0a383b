"""Finds the value that follows a label, in settings, data, code, markup or prose."""

import re
from collections.abc import Iterable, Iterator

from remit.redaction.extents import Span, ValueSpan, block_at, items_at, joined_pieces_of, members_at, value_at
from remit.redaction.labels import Label, label_of
from remit.redaction.values import Syntax, is_placeholder, is_secret
from remit.redaction.vocabulary import COMMON_WORDS

_QUOTE = r"""\\*+["'`]"""
_GAP = r"(?:[ \t\xa0]|\\t){0,80}+"
_BREAK = r"(?:\s|\\+[nrt]){0,80}+"
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
_QUALIFIER = re.compile(r"(?i)\b(?:api|access|secret|private|license|signing|encryption|master|account|boarding) \Z")
_LINK = re.compile(
    rf"""
    (?:{_QUOTE})?\]?\*{{0,2}}(?:\ \([\w -]{{1,30}}\))?{_GAP}
      (?:(?::\ ?&?[A-Za-z][\w.\[\]|]{{1,30}}(?:\ \|\ \w+)?\ |string\ )(?P<typed>=)\ |
        (?P<sign>:=|\?=|=>|->\ |=(?!=)|:(?!:)|\uff1a))
      (?:\*\*(?=\s))?{_GAP}
    | (?P<tag>(?:\ [\w:]{{1,30}}={_QUOTE}[^"'<>]{{0,200}}["']){{0,4}}>){_BREAK}(?:<!\[CDATA\[)?
    | (?P<call>{_QUOTE}\)?,\ ?|\()(?={_QUOTE})
    | (?P<cell>[`*]{{0,2}}{_GAP}\|{_GAP})
    | (?P<said>(?i:(?:\ (?:number|code))?(?:\ (?:for|of|on|to|at)(?:\ [\w@.'\u2019-]{{1,40}}){{1,5}}?)?
        (?:\ is|\ are|\ was|['\u2019]s|\ (?:will|should|would|must)\ be|\ has\ been|\ to|\ as|:)
        (?:\ (?:now|still|just|actually|(?:re)?set\ to|changed\ to))?:?
        |,\ it['\u2019]?s|\ -|\ number:?)\s{{1,3}}\*{{0,2}})
    | (?P<space>[ \t]{{1,40}}\#?)
    """,
    re.VERBOSE,
)
# A name and its value as two fields, as in Kubernetes, CloudFormation, HAR files and XML settings.
_NAME_FIELD = re.compile(rf"(?i)(?:name|key)(?:{_QUOTE})? ?[:=>] {{0,20}}(?:{_QUOTE})?\Z")
_VALUE_FIELD = rf"(?:{_QUOTE}|<)?(?:parameter_?)?value(?:{_QUOTE})?{_GAP}(?P<sign>[:=>]){_GAP}"
_OTHER_FIELD = rf"(?:{_QUOTE})?type(?:{_QUOTE})? ?[:=] ?[\\\"\w]{{1,30}},?{_BREAK}"
_VALUE_AFTER = re.compile(
    rf"(?i)(?:{_QUOTE}|</\w+>)?,?(?: +#[^\n\\]{{0,200}})?{_BREAK}(?:[0-9]+[\t→]"
    rf"|\+)?{_BREAK}(?:{_OTHER_FIELD})?{_VALUE_FIELD}"
)
_VALUE_BEFORE = re.compile(rf"(?i)(?:- |\{{{_BREAK}|<\w+ ){_VALUE_FIELD}")
_TO_THE_NAME = re.compile(rf"(?i)(?:{_QUOTE})?,?{_BREAK}(?:{_QUOTE})?(?:name|key)\W{{1,24}}")
_DEFAULT = re.compile(r"[^}]{0,300}?(?:\s|\\n)default +=[ ]+")  # Of a variable in Terraform
_DIRECTIVE = re.compile(r"(?:\b(?:ENV|ARG|setx|setenv|set(?: -\w+)?|login \S+)) \Z")
_CHANGES = re.compile(r"(?i)\b(?:chang|(?:re)?set|updat|switch|rotat|us(?:e|ing)\b)")
_MORE_SETTINGS = re.compile(r"[^;\n]{1,100}; ?[A-Z][\w ]{1,30}=")
_LINE_START = re.compile(r"(?:^|\n|\\n)[ \t+-]*\Z")
_SCHEME = re.compile(
    r"(?i)(bearer|basic|token|bot|api-?key|ssws|key|negotiate|ntlm|oauth|splunk|[a-z]+(?= \S*[0-9])) +"
)
_COOKIE = re.compile(r"(?:^|(?<=[\s;\"']))([\w.%-]{1,80})=(?:\\*\")?([^\s;\"'\\]+)")
_COOKIES = re.compile(r"(?:[\w.%-]{1,80}(?:=(?:\\*\"[^\s;\"\\]++\\*\"|[^\s;\"'\\]*+))?(?:; ?|(?![\w=])))++")
_PREFERENCES = frozenset("currency domain expires lang language locale max-age path samesite theme timezone tz".split())
_COLLECTION = re.compile(r"(?i)(?:cookies?|cookie_?jar|secrets|passwords|api_?keys)\Z")
_ABOUT_A_MEMBER = frozenset("$ref description file format key name source title type url".split())
_FIRST_OBJECT = re.compile(rf"(?:\[{_BREAK})?(?=\{{)")
_NEXT_OBJECT = re.compile(rf"[^{{}}]{{0,300}}\}},{_BREAK}(?=\{{)")
_FIGURES = re.compile(
    rf"(?:{_QUOTE})?([0-9]{{3}}[ .-][0-9]{{2}}[ .-][0-9]{{4}}|[0-9]{{3}}[ -][0-9]{{3}}|[0-9]{{3,10}})(?!\w|[.,/-][0-9])"
)
_CONTENT = re.compile(r"(?:[^<>]|>(?=[^<>]{0,80}</))++(?=</)|[^<\s\\]++\Z")
_PHRASE = re.compile(r"[a-z]{3,12}(?: [a-z]{3,12}){2,11}(?=[.,\n]|\Z)")
_CDATA = re.compile(r"(?:(?!\]\]>|<!\[).)++(?=\]\]>)")
_ALONE_ON_THE_NEXT_LINE = re.compile(r"(?:\r?\n|\\n){1,2}((?=[A-Za-z]*[0-9!@#$%])[^\s\\:=#]{6,200})(?=\r?\n|\\n|\Z)")
_OPENING = re.compile(_QUOTE)
_SETTER = re.compile(rf"(?i)(?:define|env|environ\.get|set\w*|put|header|add)\({_QUOTE}\Z")
_FIRST_CELL = re.compile(r"(?:^|\n|\\n)\|[\w `*]*\Z")
_LAST_CELL = re.compile(r"[^\s|]{1,200} *\| *(?:\n|\\n|$)")
_NO_ARGUMENT = re.compile(r'[-|<>&]|\\(?!\\*")')
_KIND_OF_PASS = re.compile(r"(?i)(?:pre|post|first|second|third|last|final|single|multi|one|two|low|high)-pass")
_LOOK_BACK = 80


def under_label(text: str, start: int, end: int) -> list[Span]:
    """The secrets labelled by the name that ends with `text[start:end]`."""
    head = text[max(0, start - _LOOK_BACK) : start]
    start -= len(head) - len(head.rstrip(_NAME_CHARACTERS))
    if text[start - 1 : start] == "\\" and text[start] in "nrt":
        start += 1
    name = text[start:end].rstrip(".")
    end = start + len(name)
    before = text[max(0, start - _LOOK_BACK) : start]
    qualifier = _QUALIFIER.search(before[-12:]) if before[-1:] == " " else None
    label = label_of(qualifier[0] + name if qualifier else name)
    if label is None:
        return []
    if _NAME_FIELD.search(before[-32:]) and (paired := _paired(text, start, end, label)):
        return paired
    if before.endswith(('variable "', 'variable \\"')) and (default := _DEFAULT.match(text, end)):
        return list(_value(text, default.end(), label, "code"))
    link = _LINK.match(text, end)
    if not link or _is_another_sense(text, link, name, before):
        return []
    return list(_linked(text, link, label, name, before))


def in_field(name: str, value: str) -> list[Span]:
    """The secrets in the value of a field called `name`."""
    label = label_of(name)
    if label in ("cookie", "authorization") and (spans := list(_in_header(value, 0, label))):
        return spans
    if label in ("cookie", "authorization"):
        label = "maybe"
    return [(0, len(value))] if label and is_secret(value.strip()[:200], label) else []


def cookies_at(text: str, at: int) -> Iterator[Span]:
    """Any cookie may be a session cookie, so only short ones and preferences are kept."""
    if cookies := _COOKIES.match(text, at):
        for cookie in _COOKIE.finditer(cookies[0]):
            if _is_a_secret_cookie(cookie[1], cookie[2]):
                yield at + cookie.start(2), at + cookie.end(2)


def _is_a_secret_cookie(name: str, value: str) -> bool:
    is_long = len(value) > 5 and name.lower() not in _PREFERENCES
    return (is_long or label_of(name) in ("password", "key")) and not is_placeholder(value)


def is_secret_member(collection: str, name: str, value: str) -> bool:
    """In an object such as `cookies` or `passwords`, a value is secret whatever its own name."""
    if not _COLLECTION.search(collection) or name.lower() in _ABOUT_A_MEMBER or " " in value:
        return False
    label = label_of(collection)
    return _is_a_secret_cookie(name, value) if label == "cookie" else bool(label and is_secret(value[:200], label))


def _in_collection(text: str, at: int, collection: str) -> Iterator[Span]:
    """The secrets in an object, or in a list of objects."""
    step = _FIRST_OBJECT.match(text, at)
    while step and (members := list(members_at(text, step.end()))):
        yield from (span for name, span in members if is_secret_member(collection, name, text[span[0] : span[1]]))
        step = _NEXT_OBJECT.match(text, members[-1][1][1])


def _is_another_sense(text: str, link: re.Match[str], name: str, before: str) -> bool:
    """As in "--- PASS: TestLogin", "a second pass: tidy up" and "pin to 2024"."""
    if link["said"] and link[0].split()[-1] in ("to", "as") and not _CHANGES.search(before + link[0]):
        return True
    if name.lower().rpartition("-")[2] != "pass" or name.startswith("-") or link[0] == "=" or link["tag"]:
        return False
    if name == "PASS" and link["sign"] == ":":
        return True
    if link["said"] or link["space"]:
        return not re.match(r"\S*[0-9]", text[link.end() : link.end() + 40])
    is_a_noun = re.search(r"[a-z] \Z", before) or _KIND_OF_PASS.fullmatch(name)
    return bool(is_a_noun) and not re.match(r"[\"'\\]|\S*[0-9]", text[link.end() : link.end() + 40])


def _linked(text: str, link: re.Match[str], label: Label, name: str, before: str) -> Iterable[Span]:
    at, kind = link.end(), link.lastgroup
    if label in ("pin", "ssn"):
        figures = _FIGURES.match(text, at)
        return [figures.span(1)] if figures and is_secret(figures[1], label) else []
    if kind == "sign" and _COLLECTION.search(name) and (members := list(_in_collection(text, at, name))):
        return members
    if label in ("cookie", "authorization"):
        quote = _OPENING.match(text, at)
        return _in_header(text, quote.end() if quote else at, label) if kind in ("sign", "call") else []
    match kind:
        case "sign" | "typed":
            return _assigned(text, link, label, name, before)
        case "tag" if re.search(r"<(?:\w+:)?\Z", before):
            return _element(text, at, label)
        case "call" if _gives_a_value(text, link, name, before):
            return _value(text, at, label, "setting")
        case "cell" if _FIRST_CELL.search(before) and _LAST_CELL.match(text, at):
            return _value(text, at, label, "prose")
        case "said":
            return _said(text, at, label)
        case "space":
            return _beside(text, at, label, name, before)
    return []


def _gives_a_value(text: str, link: re.Match[str], name: str, before: str) -> bool:
    """`define("API_KEY", "...")` and `setPassword("...")` do, and `pick("token", "name")` and `secret("db")` do not."""
    if link[0] == "(":
        return name.rpartition(".")[2].lower().startswith(("set", "with", "password"))
    if name.startswith("--"):
        return link[0][0] != "`" and not text[link.end() : link.end() + 8].lstrip("\\\"'").startswith("-")
    return bool(_SETTER.search(before))


def _said(text: str, at: int, label: Label) -> Iterator[Span]:
    phrase = _PHRASE.match(text, at) if label == "password" else None
    if phrase and is_secret(phrase[0], label, "prose"):
        yield phrase.span()
    yield from _value(text, at, label, "prose")


def _assigned(text: str, link: re.Match[str], label: Label, name: str, before: str) -> Iterator[Span]:
    at, sign = link.end(), link["sign"] or ""
    if before.endswith("${") and text[at : at + 1] in ("-", "=", "?"):
        yield from _value(text, at + 1, label, "setting") if text[at] != "?" else ()
    elif (several := block_at(text, at, before) if sign == ":" else None) or (several := items_at(text, at)):
        yield from (span for span in several if is_secret(text[span[0] : min(span[1], span[0] + 200)], label))
    elif sign == ":" and label == "password" and (line := _ALONE_ON_THE_NEXT_LINE.match(text, at)):
        yield from [line.span(1)] if is_secret(line[1], label, "code") else ()
    elif link[0] == "=":
        in_url = before[-1:] in ("?", "&")
        in_list = bool(re.search(r"=[^;\n]*; ?\Z", before) or (name.istitle() and _MORE_SETTINGS.match(text, at)))
        is_argument = bool(re.search(r"(?:\(|, |\n +)\Z", before)) and not name.isupper()
        is_code = is_argument or (name.islower() and not name.startswith("-") and not in_url and not in_list)
        yield from _value(text, at, label, "code" if is_code else "setting", name, "&" if in_url else ";" * in_list)
    elif link[0] != ":" or not re.search(r"[:/]\Z", before):
        starts_line = bool(_LINE_START.search(before))
        is_prose = sign == ":" and not starts_line and label != "password" and name.isalpha() and link[0][0] == ":"
        syntax: Syntax = "prose" if is_prose and re.search(r"[a-z] \Z", before) else "code"
        yield from _value(text, at, label, syntax, name, "\n" if starts_line and label == "password" else "")


def _value(text: str, at: int, label: Label, syntax: Syntax, name: str = "", until: str = "") -> Iterator[Span]:
    """Judges a value by its start, and reads it to the end only if it is a secret, which keeps the time linear."""
    value = value_at(text, at, until, whole=False)
    if value and (_holds_a_secret(text, value, label, syntax, name) or _starts_a_secret(text, value, label)):
        value = value_at(text, at, until, whole=True) or value
        yield value.start, value.end
        yield from (span for span in joined_pieces_of(text, value) if not is_placeholder(text[span[0] : span[1]]))


def _starts_a_secret(text: str, value: ValueSpan, label: Label) -> bool:
    """Whether joined pieces form a secret, although the first is too short to be one."""
    piece = text[value.start : value.end]
    if not (value.is_quoted and piece.isalnum()):
        return False
    near = text[value.start : value.end + _LOOK_BACK]
    tails = "".join(near[start:end] for start, end in joined_pieces_of(near, ValueSpan(0, len(piece), True)))
    return bool(tails) and is_secret(piece + tails, label)


def _holds_a_secret(text: str, value: ValueSpan, label: Label, syntax: Syntax, name: str) -> bool:
    written, after = text[value.start : value.end], text[value.end : value.end + 40]
    if value.is_quoted:
        return is_secret(written, label)
    if syntax == "code" and re.fullmatch(r"[a-z]+(?: [a-z]+){3,}", written):
        return is_secret(written, label)
    if syntax == "code" and " " in written:
        written, _, rest = written.partition(" ")
        after = f" {rest}"
    return is_secret(written, label, syntax, name, after)


def _beside(text: str, at: int, label: Label, name: str, before: str) -> Iterator[Span]:
    """For a label and a value separated only by a space: "use password Mango#55". Only a flag's may be a plain word."""
    if name.startswith("-") or _DIRECTIVE.search(before) or name in ("requirepass", "masterauth"):
        # In a program's help, a wide gap leads to what the flag means.
        if not _NO_ARGUMENT.match(text, at) and not (name.startswith("-") and text.endswith("   ", 0, at)):
            yield from _value(
                text, at, label, "prose" if text[at : at + 6].split(" ")[0] in COMMON_WORDS else "setting"
            )
        return
    value = value_at(text, at, "", whole=False)
    if not value or label not in ("password", "key"):
        return
    written = text[value.start : value.end]
    if value.is_quoted and label == "password" and text[value.start - 1] != "`" and name.lower().endswith("password"):
        yield from _value(text, at, label, "setting")
    elif re.fullmatch(r"(?=.*[0-9])(?=.*[A-Za-z])[^\s/=(:]{6,}=*|[0-9]{6,}", written):
        yield from _value(text, at, "maybe" if label == "key" else label, "code")


def _paired(text: str, start: int, end: int, label: Label) -> list[Span]:
    if tag := re.match(rf"{_QUOTE}>(?!\s)", text[end : end + 10]):
        return list(_element(text, end + tag.end(), label))
    fields = [_VALUE_AFTER.match(text, end)]
    for field in _VALUE_BEFORE.finditer(text, max(0, start - 400), start):
        value = value_at(text, field.end(), "\n", whole=False)
        if value and _TO_THE_NAME.fullmatch(text, value.end, start):
            fields = [field]
    for field in filter(None, fields):
        at = field.end()
        if field["sign"] == ">":
            return list(_element(text, at, label))
        if value := value_at(text, at, "\n", whole=True):
            spans = in_field(text[start:end], text[value.start : value.end])
            return block_at(text, at, "") or [(value.start + first, value.start + last) for first, last in spans]
    return []


def _element(text: str, at: int, label: Label) -> Iterator[Span]:
    content = (_CDATA if text.endswith("<![CDATA[", 0, at) else _CONTENT).match(text, at)
    if content and is_secret(value := content[0].rstrip(), label):
        yield at, at + len(value)


def _in_header(text: str, at: int, label: Label) -> Iterator[Span]:
    if label == "cookie":
        yield from cookies_at(text, at)
        return
    scheme = _SCHEME.match(text, at)
    if scheme:
        yield from _value(text, scheme.end(), "password", "setting" if scheme[1].lower() != "bearer" else "code")
    else:
        yield from _value(text, at, "maybe", "code")
