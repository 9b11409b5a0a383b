"""Refuses an entry that is written so that it would match nothing, and so forbid nothing."""

import re
import unicodedata

from remit.core.files.yaml_tree import Node
from remit.rules.contract.spelling import items_of

WRITE_A_LIST = "write a list: [first, second], or start each line with `- `; put quotes around it if it is one entry"

# What a word processor or an input method substitutes for a space, a quotation mark, a comma or a hyphen.
_LOOK_ALIKE = re.compile(
    r"[\xa0\u2000-\u200b\u202f\u2060\u3000\u3001\ufeff\uff0c\uff1a]|(?<!\S)[\u2013\u2014\u2018-\u201e\u2022\xab]"
)
_PERMISSION_RULE = re.compile(r"([\w-]+) ?\((.*)\)", re.DOTALL)
_KINDS_OF_RULE = {
    **dict.fromkeys(["bash", "powershell", "shell", "shelltool", "run_shell_command"], "run"),
    **dict.fromkeys(["read", "read_file"], "read"),
    **dict.fromkeys(["edit", "multiedit", "write", "write_file"], "write"),
    **dict.fromkeys(["webfetch", "web_fetch"], "net"),
}
_ANY_ARGUMENTS = re.compile(r"(?<=\S)(?: ?:\*| +\*{1,2}| +\.\.\.)$")


def refuse_bad_entry(entry: str, node: Node, kind: str) -> None:
    """Checks for the mistakes that an entry of any `kind` can have."""
    if not node.quoted and (sign := _LOOK_ALIKE.search(entry)):
        message = f"`{entry}` holds the character U+{ord(sign[0]):04X}, {unicodedata.name(sign[0]).lower()}"
        raise node.error(message, "type the plain one in its place, or put the entry in quotes if you mean it")
    if node.is_folded or ("\n" in entry and kind != "tools"):
        raise node.error(f"`{' '.join(entry.split())}` is not one entry, since it spans several lines", WRITE_A_LIST)
    if not node.quoted and entry.startswith("-"):
        raise node.error(f"`{entry}` starts with a dash", "put a space after the dash of a list")
    if rule := _PERMISSION_RULE.fullmatch(entry):
        _refuse_permission_rule(rule, node, kind)


def _refuse_permission_rule(rule: re.Match[str], node: Node, kind: str) -> None:
    message = f"`{rule[0]}` is not " + {"tools": "a tool's name", "run": "a command", "net": "a host"}.get(
        kind, "a path"
    )
    if (meant := _KINDS_OF_RULE.get(rule[1].lower())) and rule[2].strip(" *"):
        target = without_any_arguments(rule[2]) if meant == "run" else rule[2].removeprefix("domain:")
        raise node.error(message, f'in a contract, write `{meant}: ["{target}"]`')
    if meant or (kind == "tools" and " (" not in rule[0]):
        raise node.error(message, f"write `{rule[1]}` under `tools`, or `{rule[1]}: {{ARGUMENT: VALUE}}`")


def without_any_arguments(command: str) -> str:
    """Further arguments are always free, so the `:*` or ` *` of a harness's permission rule adds nothing."""
    return _ANY_ARGUMENTS.sub("", command)


def refuse_bad_tool(pattern: str, node: Node) -> None:
    refuse_bad_entry(pattern, node, "tools")
    items = items_of(pattern)
    # Some frameworks have tools with names such as `Search the web`.
    is_list = any(sign in pattern for sign in (",", " - ", ":{")) or (items and all("_" in item for item in items))
    if is_list and not node.quoted:
        help = f"write a list: [{', '.join(items if ':{' not in pattern else ['first_tool', 'second_tool'])}]"
        raise node.error(f"`{pattern}` is not one tool's name", help)
    if pattern.startswith(("^", "!")) or pattern.endswith("$") or re.search(r"\{.*,.*\}|\(.*\|.*\)", pattern):
        raise node.error(f"`{pattern}` is not a name or a glob", "a glob has only `*`, `?` and `[a-z]`; list each tool")
