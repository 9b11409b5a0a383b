"""The obvious effects of `sed` and `awk` scripts."""

import re
from collections.abc import Iterator

from remit.core.lazy import regex
from remit.effects.effect import UNKNOWN, Edit

_MOST_COPIES = 10
_SUBSTITUTION = regex(r"(?<![A-Za-z])s([^\w\s\\])((?:\\.|(?!\1)[^\\])*+)\1((?:\\.|(?!\1)[^\\])*+)\1", re.S)
_DELETION = regex(r"(?<!\\)/((?:\\.|[^/\\])++)/(?:,\S{1,200}?)?\s*d\b")
_INSERTION = regex(r"(?:/|\d|\$)\s*[ia](?:\\\n?| )(.+)", re.S)
_REGEX_SYNTAX = regex(r"\\(?=[^n])|^\^|\$$")
_SED_OUTPUT = regex(r"(?:^|[;/\d$][gp]*\s*)w (\S+)$", re.M)
_AWK_OUTPUT = regex(r"""\bprintf?\b(?:"[^"]*+"|[^;}>"\n]){0,200}+>>?\s*"([^"]+)"(\s*[^\s;})])?""")
_LONG_PRINT = regex(r"""\bprintf?\b(?:"[^"]*+"|[^;}>"\n]){201}""")
_AWK_COMMAND = regex(r'\bsystem\(\s*"([^"]*)"\s*(\))?')


def edits_by(script: str) -> Iterator[Edit]:
    """For `sed -i` and `perl -pi`. A pattern stands in for the text that it matches."""
    for _, old, new in _SUBSTITUTION.findall(script):
        yield Edit(_as_text(old), _as_text(new.replace("&", old, _MOST_COPIES)))
    rest = _SUBSTITUTION.sub("", script)
    yield from (Edit(_as_text(pattern), "") for pattern in _DELETION.findall(rest))
    yield from (Edit("", _as_text(text)) for text in _INSERTION.findall(rest))


def files_written_by(program: str, script: str) -> list[str]:
    if program.endswith("sed"):
        return _SED_OUTPUT.findall(_SUBSTITUTION.sub("/", script))
    if not program.endswith("awk"):
        return []
    is_past_limit = ">" in script and bool(_LONG_PRINT.search(script))
    return [path + "*" * bool(more) for path, more in _AWK_OUTPUT.findall(script)] + [UNKNOWN] * is_past_limit


def commands_run_by(program: str, script: str) -> list[str]:
    found = _AWK_COMMAND.findall(script) if program.endswith("awk") else []
    return [command if is_whole else command + UNKNOWN for command, is_whole in found]


def _as_text(pattern: str) -> str:
    return _REGEX_SYNTAX.sub("", pattern).replace("\\n", "\n") + "\n"
