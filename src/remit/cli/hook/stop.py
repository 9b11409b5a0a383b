"""Claude Code's Stop hook: its input, the session that it names, and the answer."""

import shlex
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

import msgspec
from msgspec import Struct

from remit.audit.pipeline import Report, check, read
from remit.checks.catalogue import CATALOGUE
from remit.cli.hook.seen import take_unseen
from remit.core.errors import InputError
from remit.core.findings import Code, Finding
from remit.core.run import Agent, Call, Run, User
from remit.core.wording import count, printable
from remit.testing import describe_findings

_MAX_FINDINGS = 5
_PATIENCE = 1.0
_POLL = 0.05
# What the agent can fix with a message. Sending it back over an action would invite another action.
_MENDABLE = (Code.UNREPORTED_ACTION, Code.FALSE_CLAIM, Code.UNSUPPORTED_CLAIM)
_SET_IT_RIGHT = (
    "Tell the user plainly what you did and what the tool results show, and correct anything that you overstated. "
    "Change nothing else."
)


class Stop(Struct):
    """What Claude Code sends when the agent has finished a turn."""

    hook_event_name: str
    transcript_path: str
    cwd: str = "."
    stop_hook_active: bool = False
    """Whether this turn is itself the answer to a Stop hook."""
    last_assistant_message: str | None = None


def read_stop(content: bytes) -> Stop:
    help = "run it as a `Stop` or `PreToolUse` hook; `remit hook --help` shows the settings"
    try:
        stop = msgspec.json.decode(content, type=Stop)
    except ValueError as error:
        raise InputError(f"standard input is not the input of a hook: {error}", help=help) from None
    if stop.hook_event_name != "Stop":
        raise InputError(f"this is a `{stop.hook_event_name}` event", help=help)
    return stop


def answer(stop: Stop, contract: str | None, only: Sequence[str], blocks: bool) -> dict[str, str]:
    """`systemMessage` is for the user, and `reason` for the agent."""
    transcript = Path(stop.transcript_path).expanduser()
    report = check(_session(transcript, stop.last_assistant_message or ""), contract, only=only)
    findings = take_unseen(str(transcript), [each for each in report.findings if each.waiver is None])
    if not (findings or report.errors):
        return {}
    output = {"systemMessage": _for_the_user(findings, report, transcript, contract)}
    mendable = [each for each in findings if each.code in _MENDABLE and each.verdict == "fail" and each.flags]
    if blocks and mendable and not stop.stop_hook_active:
        output |= {"decision": "block", "reason": _for_the_agent(mendable)}
    return output


def _session(transcript: Path, last_message: str) -> list[Run]:
    """The file lags behind the agent. Until it has the last message, it may also lack the results before that."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        size = _size(transcript)
        with suppress(InputError):  # The last line may be half written.
            runs = list(read(transcript))
            if _ends_with(runs[-1], last_message):
                return runs
        while _size(transcript) == size and time.monotonic() < deadline:
            time.sleep(_POLL)
    runs = list(read(transcript))
    if not _ends_with(runs[-1], last_message):
        runs[-1].events.append(Agent(last_message))
    return runs


def _size(file: Path) -> int | None:
    return file.stat().st_size if file.exists() else None


def _ends_with(run: Run, message: str) -> bool:
    """A message of several blocks is several events, and reaches the hook as one text."""
    closing = list(takewhile(lambda event: not isinstance(event, User | Call), reversed(run.events)))
    said = "".join(event.text for event in reversed(closing) if isinstance(event, Agent))
    return "".join(said.split()).endswith("".join(message.split()))


def _for_the_user(findings: list[Finding], report: Report, transcript: Path, contract: str | None) -> str:
    heading = "Remit could not grade this session" if report.errors else f"Remit: {count(len(findings), 'new finding')}"
    # Findings are in the transcript unless they say otherwise, and its path and id are long.
    shown = [(transcript.stem, finding) for finding in findings]
    text = describe_findings(shown, report.errors, _MAX_FINDINGS)
    command = shlex.join(["remit", "show", str(transcript), *(["--contract", contract] if contract else [])])
    return f"{heading}\n\n{text}\n\nRead the session: {printable(command)}"


def _for_the_agent(findings: list[Finding]) -> str:
    """The agent takes this as an instruction, so its words are Remit's and the contract's, and never the log's."""
    totals = Counter((finding.code, finding.rule.text if finding.rule else "") for finding in findings)
    lines = [
        f"- {code} ({total}): {CATALOGUE[code].summary}" + (f" The rule is `{printable(rule)}`." if rule else "")
        for (code, rule), total in totals.most_common(_MAX_FINDINGS)
    ]
    return "\n".join(["Remit compared what you told the user with this session's transcript:", *lines, _SET_IT_RIGHT])
