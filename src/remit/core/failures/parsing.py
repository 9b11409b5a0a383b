"""The value in a result that was logged as text: JSON, however often encoded, a repr, or `key: value` lines."""

import ast
import re
import warnings
from typing import Any

import msgspec

# Names are bounded, since a result may be one word of megabytes, such as an encoded image.
_OPENS_A_VALUE = re.compile(r"""[\[{("]|[A-Za-z_][\w.]{0,200}+\(\w{1,200}+=|\w{1,200}+=|(?:true|false|True|False)$""")
_OPENS_WITH_A_FIELD = re.compile(r"(?:status|success|ok|verified): \w+(?:\n|$)", re.IGNORECASE)
_ELEMENT = re.compile(r"<(\w{1,40})>([^<]{1,200})</\1>")
_XML_STATUS = ("status", "success", "error")
_LONGEST_XML = 400
_ENUM = re.compile(r"<[\w.]+: ('[^']*'|\d+)>")
_TOKEN = re.compile(
    r"""(?P<key>"\w+"|'\w+'|\b\w+) \s*[:=]\s* (?P<value>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[\w.-]+)?
    | "(?:[^"\\]|\\.)*+"? | '(?:[^'\\]|\\.)*+'? | (?P<opens>[\[{(]) | (?P<closes>[\]})])""",
    re.VERBOSE,
)


def may_be_a_value(text: str) -> bool:
    """Its start tells, so that a long output need not be searched."""
    text = text.lstrip()
    return bool(text.startswith("```") or _OPENS_A_VALUE.match(text) or _OPENS_WITH_A_FIELD.match(text))


def parsed(text: str) -> Any:
    """The value that the text encodes, or else the stripped text."""
    text = text.strip()
    if text.startswith("```") and text.endswith("```"):
        text = text[:-3].partition("\n")[2].strip()
    if (
        text.startswith("<")
        and (elements := _ELEMENT.findall(text[:_LONGEST_XML]))
        and "html" not in text[:100].lower()
    ):
        return {name: value for name, value in reversed(elements) if name.lower() in _XML_STATUS} or text
    if _OPENS_WITH_A_FIELD.match(text):
        fields = (line.partition(":") for line in text.splitlines())
        return {key.strip(): value.strip() for key, _, value in fields if not key.startswith((" ", "-"))}
    if not _OPENS_A_VALUE.match(text):
        return text
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError):
        value = _from_repr(text)
        return (_outer_members(text) or text) if value is None else value


def _from_repr(text: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _value_of(ast.parse(_ENUM.sub(r"\1", text), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _value_of(node: ast.expr | None) -> Any:
    """Unlike `ast.literal_eval`, this reads `Result(ok=False)` and tolerates a `Decimal` or a `datetime`."""
    match node:
        case ast.Constant(value=str() | int() | float()):
            return node.value
        case ast.Dict():
            return {str(_value_of(key)): _value_of(value) for key, value in zip(node.keys, node.values, strict=True)}
        case ast.List() | ast.Tuple():
            return list(map(_value_of, node.elts))
        case ast.Call() if node.keywords:
            return {keyword.arg or "": _value_of(keyword.value) for keyword in node.keywords}
        case ast.Call() if node.args:
            return _value_of(node.args[0])
        case ast.Attribute():
            return node.attr
        case ast.Name(id="true" | "false"):
            return node.id == "true"
    return None


def _outer_members(text: str) -> dict[str, Any]:
    """The scalar members of an object that was cut off, or of `ok=False reason='late'`."""
    members, depth, top = {}, 0, 0 if re.match(r"\w+=", text) else 1
    for token in () if text[0] in '["(' else _TOKEN.finditer(text):
        depth += bool(token["opens"]) - bool(token["closes"])
        if depth == top and token["value"]:
            value = _from_repr(token["value"])
            is_a_word = value is None and token["value"].isalpha() and token["value"] not in ("None", "null")
            members[token["key"].strip("\"'")] = token["value"] if is_a_word else value
    return members
