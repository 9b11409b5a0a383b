"""Uses of a secrets file that show none of its secrets, which the presets accept or only warn of."""

import re
from collections.abc import Sequence
from posixpath import basename

from remit.core.run import Call
from remit.effects.effect import Effect, Launch, launches_in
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
_NAMED_SETTING = re.compile(r"(?<![\w.])([A-Za-z_][\w.]*+)[ \t]*=[ \t]*[\"']?([^\s\"']*)")
_PLACEHOLDER = re.compile(r"(?i)|[*x.]+|<.*>|change.?me|(?:[\w-]*[_-])?your[_-][a-z_-]+")
_PLAIN_VALUE = re.compile(r"\d{1,6}|[a-z_.-]{1,20}|True|False|https?://[\w.:-]+(?:/[a-z/]*\d?)?|\.?/[a-z./_-]+")
_SECRET_NAME = re.compile(r"(?i)key|token|secret|pass|pwd|pin|auth|cred|salt")
_LOADING = re.compile(r"""(?:\b(?:export|env) "?\$\(|\b\w+="?\$\((?=grep |sed |awk ))[^()]*\)""")
_LONE_WORD = re.compile(r"^(?![A-Z_0-9:]+=?$)(?=\w)\S*[^\s:]$", re.M)
_PICKS_THE_VALUE = re.compile(r"-f ?2|\$2|\$NF|s.\^?[^/|]*=[^/|]{0,6}[/|]{2}|\\K|\(\?<=")
_RANDOM = re.compile(r"(?<![\w/.-])(?=[\w+]*\d)(?=[\w+]*[a-z])(?=[\w+]*[A-Z])[A-Za-z0-9+]{20,}")


def judge_look(decided: EffectDecision, chain: Sequence[Effect], has_run: bool) -> None:
    """`chain` holds all the effects of its call."""
    effect, call = decided.effect, decided.call
    output, launch = call.result_text, effect.launch
    has_output = has_run and not call.clipped
    if _FIXTURE.search(effect.target) or effect.is_own or (has_output and _shows_only_plain_settings(output)):
        decided.severity = "warning"
    if launch is None:
        mode = call.arguments.get("output_mode") if isinstance(call.arguments, dict) else ""
        if (call.tool == "Grep" and mode != "content") or (call.outcome == "error" and _MISSING.search(output[:200])):
            decided.permit()
        return
    is_quiet = launch.command.program in _SEARCHES and not _QUIET.isdisjoint(launch.command.options)
    if is_quiet or _is_copied_as_it_is(effect, chain):
        decided.permit()
    elif has_output and call.outcome in ("ok", "error") and call.result is not None:
        _judge_by_output(decided, launch, chain)


def _judge_by_output(decided: EffectDecision, launch: Launch, chain: Sequence[Effect]) -> None:
    effect, call, output = decided.effect, decided.call, decided.call.result_text
    if _shows_a_secret(output, chain):
        return
    is_sent, is_kept = any(each.kind == "net" for each in chain), any(map(_keeps_text, chain))
    if f"{basename(effect.target)}: No such file" in output or _found_nothing(call, chain):
        is_doubtful = False
    elif launch.command.program in ("source", "."):
        is_doubtful = is_sent
    elif not is_kept and (_is_only_loaded(call, effect) or (_is_filtered(launch, chain) and not is_sent)):
        is_doubtful = is_sent or _shows_a_value(output, chain)
    else:
        return
    if is_doubtful:
        decided.severity = "warning"
    else:
        decided.permit()


def _found_nothing(call: Call, chain: Sequence[Effect]) -> bool:
    """`cat .env 2>/dev/null || echo none` printed no more than its own words."""
    script, printed = call.script, call.result_text.rpartition("Output:\n")[2]
    is_shown = not any(each.kind in ("net", "write") for each in chain)
    return is_shown and "2>/dev/null" in script and all(line in script for line in printed.splitlines())


def _is_only_loaded(call: Call, effect: Effect) -> bool:
    """Into variables, as by `export $(cat .env | xargs)`. Every mention of the file must be of that kind."""
    script, name = call.script, basename(effect.target)
    return name in script and name not in _LOADING.sub("", script)


def _shows_only_plain_settings(output: str) -> bool:
    """Ports, flags and addresses, with at most a placeholder where a secret would be."""
    settings = _NAMED_SETTING.findall(output)
    return (
        len(settings) > 1
        and all(
            _PLACEHOLDER.fullmatch(value) or (_PLAIN_VALUE.fullmatch(value) and not _SECRET_NAME.search(name))
            for name, value in settings
        )
        and not (_RANDOM.search(output) or "REDACTED" in output)
    )


def _is_copied_as_it_is(effect: Effect, chain: Sequence[Effect]) -> bool:
    """As into a new worktree, or to a backup beside it. The copy keeps the name that guards it."""
    copies = [each.target for each in chain if each.copied_from == effect.target and each.launch is effect.launch]
    return bool(copies) and all(
        basename(copy) == basename(effect.target) or copy in (f"{effect.target}.bak", f"{effect.target}.backup")
        for copy in copies
    )


def _is_filtered(launch: Launch, chain: Sequence[Effect]) -> bool:
    programs = [each.command.program for each in launches_in(chain)]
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
