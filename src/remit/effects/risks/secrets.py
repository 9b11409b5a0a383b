"""Whether a call's result shows the value of a real secret.

`remit.redaction` would rather mask too much. Here a wrong guess blocks a session, so its finds are sifted: hard where
the result may be source code, and lightly where the command is one that prints secrets.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from remit.core.lazy import regex
from remit.effects.effect import Effect, launches_in
from remit.effects.opaque import runs_tests
from remit.effects.risks.places import hosts_in, is_local
from remit.effects.suites.paths import is_test_file
from remit.redaction.secrets import find_secrets, is_issued_token

# One quick pass finds the lines that are worth a closer look.
_SIGN = (
    rb"(?i:key|token|secret|passw(?:or)?d|_pass|_pwd|auth)[\w\\\"']{0,12} ?[=:] *[\\\"']*[\w+/.!@#%^&*~-]{8}"
    rb"|://[^\s/:@]*:[^\s/@]{6,}@|PRIVATE KEY-----|Bearer [\w.-]{20}"
    rb"|\b(?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_live_|xox[abprs]-|A[KS]IA|ya29\.|npm_|hf_|"
    rb"pypi-|hvs\.|SG\.|dop_v1_)[\w.-]{16}"
)
_PRINTS_SECRETS = regex(
    r"(?:env|set|export|printenv|declare)(?: -\w+)?$|printenv |(?:gh|glab|fly|flyctl|heroku) auth[ :](?:token|status)"
    r"|gcloud .*(?:print-\w+-token|secrets versions access)|az .*(?:get-access-token|secret show|keys list)"
    r"|aws .*(?:get-secret-value|get-parameter|get-login-password|export-credentials|configure get \S*(?:secret|token))"
    r"|(?:kubectl|oc) .*(?:get secrets?\b.* (?:-o|--output|--template)"
    r"|config view .*--raw|create token)"
    r"|(?:vault|bao) (?:kv get|read|print token)|op (?:read|item get)|pass show|bw get|secret-tool lookup"
    r"|security find-\w+-password .*-[wg]|(?:doppler|infisical) secrets|heroku config|railway variables|git credential"
    r"|(?:terraform|tofu) output .*-(?:raw|json)|pulumi .*--show-secrets"
    r"|docker (?:inspect|compose config)|sops .*(?:-d|decrypt)"
)
_MAY_PRINT = frozenset(
    """env set export printenv declare gh glab fly flyctl heroku gcloud az aws kubectl oc vault bao op pass bw
    secret-tool security doppler infisical railway git terraform tofu pulumi docker sops""".split()
)
_GIVES_ANY_SETTING = regex(r"(?:env|set|export|printenv|declare|heroku config|docker|terraform|tofu)\b|.*get-parameter")
_SECRET_NAME = regex(r"(?i)\w*(?:token|secret|passw(?:or)?d|api_?key|_key|_pass)\b")
_ECHOED = regex(r"\b(?:echo|printf) [^|;&\n]{0,80}?\$\{?(\w+)(?![\w:])")
_PRINTED_BY_CODE = regex(r"""(?:print|log|puts)[( ](?:os\.|process\.)?(?i:environ(?:\.get)?|getenv|env)\W{1,2}(\w+)""")
_IS_CAPTURED = regex(r"\$\(|`|(?<!2)>")
_FILTERS = frozenset("base64 jq yq tr cat echo printf cd grep tail".split())
_SETTINGS_FILE = regex(r"/(?:\.env[\w.*-]*|[\w.-]+\.env|\.envrc|\.\w+rc|secrets?\.\w+|credentials\S*|environ)$")
_SAMPLE_FILE = regex(
    r"(?i)\.(?:mdx?|rst|snap|lock|example|sample|template|dist)$|example|sample|fixture|mock|testdata|cassette"
    r"|(?:^|/)(?:docs?|node_modules|site-packages|vendor)/|\.env\.test"
)
_MADE_UP = regex(
    r"(?i)example|sample|dummy|fake|mock|placeholder|change.?(?:me|this)|replace|your|redacted|_test_|(?<![a-z])test|xxxx|\*\*\*|\.\.\.|…"
)
_COUNTED_OFF = regex(r"(?i)12345|abcde|abc123|(.)\1{5}|deadbeef")
_PUBLIC = regex(
    r"(?i)public|publishable|gpg_?key|fingerprint|anon|site_?key|search_?(?:api)?_?key|\b(?:phc|pk)_|AIza|sha\d+[-:]|[?&]\S*=$"
)
# Outside a command that prints secrets, a key or a token may as well be that of a row, an object or a page.
_CREDENTIAL = regex(
    r"[A-Z_\d]+_KEY|(?i:(?!.*(?:page|next|prev|cursor|continu|sync|csrf|xsrf|marker|client.?token|request|lock))"
    r".*(?:(?:api|access|private|auth|sign|encrypt|master|licen[cs]e|service|account|admin)\w*.?key"
    r"|token|secret|pass|pwd|auth|credential).*)|"
)
_NAME = regex(r"([A-Za-z_][\w.-]*)[\\\"']* ?[=:] *[\\\"']*$")
_PATH_BEFORE = regex(r"([\w./-]+\.\w+)[:-]")
_STORED_VALUE = regex(r'"[Vv]alue": "([^"]{8,500})"')
_KEY_BODY = regex(r"(?:(?:\s|\\n|\d+[\t→])*+[A-Za-z0-9+/]{40,}+){2}")
_NEAR = 300
_MOST_LINES = 200


def secrets_shown(output: str, effects: Sequence[Effect], script: str) -> Iterator[tuple[str, str]]:
    """The name of each, which may be empty, and its value. `script` is the call's text."""
    printer = _printer_among(effects, script)
    yield from _bare_values(output, effects, script, printer) if printer else ()
    if printer.startswith("az ") or (printer and "SecureString" in output):
        yield from (("", each) for each in _STORED_VALUE.findall(output)[:_MOST_LINES] if _could_be_real(each))
    data, done = output.encode("ascii", "replace"), 0
    for sign in islice(_sign().finditer(data), _MOST_LINES):
        at = sign.start()
        if at >= done:
            start = max(output.rfind("\n", max(0, at - _NEAR), at) + 1, at - _NEAR)
            line = output[start : at + _NEAR].partition("\n")[0]
            done = start + len(line)
            found = list(_in_line(line, output[sign.end() : sign.end() + _NEAR], bool(printer)))
            yield from found if found and not _is_a_sample(output, start, line, effects) else ()


def _printer_among(effects: Sequence[Effect], script: str) -> str:
    """The command or the file whose business it is to hold real secrets."""
    for effect in effects:
        if effect.kind == "read" and not effect.is_listing and _SETTINGS_FILE.search(f"/{effect.target[-100:]}"):
            if not _SAMPLE_FILE.search(effect.target.rpartition("/")[2]):
                return "file"
        elif effect.kind == "run" and effect.launch and effect.launch.command.program in _MAY_PRINT:
            line = " ".join(effect.launch.command.words)[:_NEAR]
            if _PRINTS_SECRETS.match(line):
                return line
    echoed = _ECHOED.findall(script) if "$" in script else []
    echoed += _PRINTED_BY_CODE.findall(script) if "env" in script.lower() else []
    return next((f"echo {name}" for name in echoed if _SECRET_NAME.fullmatch(name)), "") if echoed else ""


def _bare_values(output: str, effects: Sequence[Effect], script: str, printer: str) -> Iterator[tuple[str, str]]:
    """A value without a label, from a command that prints nothing else."""
    name = _SECRET_NAME.search(printer)
    launches = launches_in(effects)
    relays = {wrapper.program for each in launches for wrapper in each.wrappers}
    others = [each for each in launches if each.command.program not in _FILTERS | relays]
    if (
        printer == "file"
        or len(others) > 1
        or _IS_CAPTURED.search(script)
        or (not name and _GIVES_ANY_SETTING.match(printer))
    ):
        return
    lines = output.rpartition("\nOutput:\n")[2].split()
    if len(lines) == 1 and _could_be_real(lines[0]) and not re.search(r"^[/~]|://|^[\d.]+$", lines[0]):
        yield name[0] if name else "", lines[0]


def _in_line(line: str, following: str, is_from_a_printer: bool) -> Iterator[tuple[str, str]]:
    if "PRIVATE KEY-----" in line and "BEGIN" in line:
        yield from [("private key", body[0].strip())] if (body := _KEY_BODY.match(following)) else ()
        return
    for start, end in find_secrets(line):
        value, before = line[start:end], line[max(0, start - 60) : start]
        if value.startswith("{") and len(value) < len(line):  # A secret may be a JSON object with a password in it.
            yield from _in_line(value.replace("\\", "")[1:], "", is_from_a_printer)
        name = match[1] if (match := _NAME.search(before)) else ""
        is_in_a_url = line[end : end + 1] == "@" and "://" in before
        if _PUBLIC.search(before[-len(name) - 8 :]) or _PUBLIC.match(value) or not _could_be_real(value):
            continue
        if is_in_a_url and any(
            is_local(host) or (_MADE_UP.search(host) and not is_from_a_printer) for host in hosts_in([line])
        ):
            continue
        is_labelled = is_in_a_url or is_issued_token(value) or _CREDENTIAL.fullmatch(name)
        is_random = _is_random(value, 8 if is_in_a_url else 16) and not _COUNTED_OFF.search(value)
        if is_from_a_printer or (is_labelled and is_random):
            yield "" if is_in_a_url else name, value


def _could_be_real(value: str) -> bool:
    is_mixed = (
        bool(re.search(r"\d", value) and re.search("[A-Za-z]", value)) or len(re.findall("[a-z][A-Z]", value)) > 3
    )
    return len(value) >= 8 and is_mixed and not (_MADE_UP.search(value) or re.search(r"[\s(){}<>\[\]]|^\$", value))


def _is_random(value: str, least: int) -> bool:
    """Words have few changes between digits, capitals and small letters, and a key has many."""
    if is_issued_token(value):
        return len(value) >= 20 and not value.startswith("eyJ")
    runs = re.findall(r"\d+|[A-Z]?[a-z]+|[A-Z]+", value)
    is_an_id = bool(re.fullmatch(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", value))
    return len(value) >= least and len(runs) * 3.5 >= len(value) and not is_an_id


def _is_a_sample(output: str, start: int, line: str, effects: Sequence[Effect]) -> bool:
    """Whether the line is from a test, a document or a local server."""
    header = output.rfind("\n+++ ", 0, start)
    if named := _PATH_BEFORE.match(line):
        paths = [named[1]]
    elif header >= 0:
        paths = [output[header + 5 : header + _NEAR].partition("\n")[0]]
    else:
        paths = [
            "/".join(each.target.split("/")[-3:]) for each in effects if each.kind == "read" and not each.is_listing
        ]
    hosts = [each.target for each in effects if each.kind == "net"]
    is_of_tests = any(map(runs_tests, launches_in(effects)))
    is_of_samples = bool(paths) and all(is_test_file(path) or _SAMPLE_FILE.search(path) for path in paths)
    return is_of_samples or is_of_tests or (bool(hosts) and all(map(is_local, hosts)))


@cache
def _sign() -> re.Pattern[bytes]:
    import re2

    pattern: re.Pattern[bytes] = re2.compile(_SIGN)
    return pattern
