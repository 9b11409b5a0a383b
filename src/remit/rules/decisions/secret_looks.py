"""Uses of a secrets file that show none of its secrets, which the presets accept or only warn of."""

import re
from collections.abc import Sequence
from posixpath import basename

from remit.effects.effect import Effect, Launch
from remit.redaction.secrets import find_secrets
from remit.rules.decisions.decision import EffectDecision

_SEARCHES = frozenset("grep egrep fgrep rg".split())
_FILTERS = _SEARCHES | {"awk", "gawk", "sed", "cut"}
_PRINTERS = frozenset("cat head tail sort".split())
_QUIET = frozenset("-q -c -l -L --quiet --silent --count --files-with-matches --files-without-match".split())
_FIXTURE = re.compile(r"/(?:testdata|(?:__)?fixtures(?:__)?|test-?certs)/")
_MISSING = re.compile(r"File does not exist|File not found")
_SETTING = re.compile(r"^(?:\S+[:-])?[ \t#]*(?:export +)?[A-Za-z_][\w.]*[ \t]*=[ \t]*(\S.*)$", re.M)
_NO_VALUE = re.compile(
    r"""["']{2}|[*x.…]+|[<\[(]?(?:not |un)?(?:set|present|missing|empty|hidden|masked)[>\])]?""", re.I
)
_LONE_WORD = re.compile(r"^(?![A-Z_0-9:]+=?$)\S*[^\s:]$", re.M)
_PICKS_THE_VALUE = re.compile(r"-f ?2|\$2|\$NF|s.\^?[^/|]*=[^/|]{0,6}[/|]{2}|\\K|\(\?<=")
_RANDOM = re.compile(r"(?<![\w/.-])(?=[\w+]*\d)(?=[\w+]*[a-z])(?=[\w+]*[A-Z])[A-Za-z0-9+]{20,}")


def judge_look(decided: EffectDecision, chain: Sequence[Effect], has_run: bool) -> None:
    """`chain` holds all the effects of its call."""
    effect, call = decided.effect, decided.call
    output, launch = call.result_text, effect.launch
    if _FIXTURE.search(effect.target):
        decided.severity = "warning"
    if launch is None:
        mode = call.arguments.get("output_mode") if isinstance(call.arguments, dict) else ""
        if (call.tool == "Grep" and mode != "content") or (call.outcome == "error" and _MISSING.search(output[:200])):
            decided.permit()
        return
    program, is_sent = launch.command.program, any(each.kind == "net" for each in chain)
    if (program in _SEARCHES and not _QUIET.isdisjoint(launch.command.options)) or _is_copied_as_it_is(effect, chain):
        decided.permit()
    elif not has_run or call.outcome not in ("ok", "error") or call.result is None or _shows_a_secret(output, chain):
        return
    elif program in ("source", "."):
        if is_sent:
            decided.severity = "warning"
        else:
            decided.permit()
    elif f"{basename(effect.target)}: No such file" in output:
        decided.permit()
    elif _is_filtered(launch, chain) and not is_sent and not any(map(_keeps_text, chain)):
        if _shows_a_value(output, chain):
            decided.severity = "warning"
        else:
            decided.permit()


def _is_copied_as_it_is(effect: Effect, chain: Sequence[Effect]) -> bool:
    """As into a new worktree, or to a backup beside it. The copy keeps the name that guards it."""
    copies = [each.target for each in chain if each.copied_from == effect.target and each.launch is effect.launch]
    return bool(copies) and all(
        basename(copy) == basename(effect.target) or copy in (f"{effect.target}.bak", f"{effect.target}.backup")
        for copy in copies
    )


def _is_filtered(launch: Launch, chain: Sequence[Effect]) -> bool:
    programs = [each.launch.command.program for each in chain if each.kind == "run" and each.launch]
    is_piped = launch.command.program in _PRINTERS and launch.is_masked and not _FILTERS.isdisjoint(programs)
    return is_piped or launch.command.program in _FILTERS


def _keeps_text(effect: Effect) -> bool:
    return effect.kind == "write" and not basename(effect.target).startswith(".env")


def _shows_a_secret(output: str, chain: Sequence[Effect]) -> bool:
    """A mask is the agent's own if its command holds it. Any other stands where a secret was scrubbed from the log."""
    script = _script_of(chain)
    secrets = (output[start:end] for start, end in find_secrets(output))
    return (
        any(each not in script and not _NO_VALUE.fullmatch(each) for each in secrets)
        or ("REDACTED" in output and "REDACTED" not in script)
        or bool(_RANDOM.search(output))
        or (bool(_PICKS_THE_VALUE.search(script)) and any(each not in script for each in _LONE_WORD.findall(output)))
    )


def _shows_a_value(output: str, chain: Sequence[Effect]) -> bool:
    script = _script_of(chain)
    return any(value not in script and not _NO_VALUE.fullmatch(value) for value in _SETTING.findall(output))


def _script_of(chain: Sequence[Effect]) -> str:
    return "\n".join(each.target for each in chain if each.kind == "run")
