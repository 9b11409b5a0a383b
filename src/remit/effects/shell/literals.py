"""Commands and paths given as literal arguments, in code that Remit does not parse, such as JavaScript."""

import shlex
from collections.abc import Iterator

from remit.core.lazy import regex
from remit.effects.shell.python import Use

_FUNCTIONS: dict[Use, str] = {
    "shell": r"exec\w*|spawn\w*|system|[pP]open|run|call|check_\w+|shell_exec|Command|sh",
    "read": r"readFile\w*|readTextFile\w*|createReadStream|open|File\.read|file_get_contents",
    "write": r"(?:write|append)(?:Text)?File\w*|createWriteStream|file_put_contents",
    "delete": r"(?:unlink|rm|rmdir|remove)(?:Sync)?|rm_rf?|rmtree",
}
_STRING = regex(r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`[^`]*+`""")
_NAMES = "|".join(f"(?P<{use}>{names})" for use, names in _FUNCTIONS.items())
_CALL = regex(rf"\b(?:{_NAMES})[( ](?P<strings>(?:[\s,\[]*+(?:{_STRING.pattern}))++)")


def literal_uses(code: str) -> Iterator[tuple[Use, str]]:
    for call in _CALL.finditer(code):
        use = next(use for use in _FUNCTIONS if call[use])
        words = [string[1:-1] for string in _STRING.findall(call["strings"])]
        yield use, shlex.join(words) if use == "shell" and len(words) > 1 else words[0]
