"""The steps that a reader needs in order to judge a finding."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from remit.core.findings import Code, Finding
from remit.core.run import Agent, Event, User

_STEP = re.compile(r"\bstep ([0-9]{1,9})\b")
_NEAREST_MESSAGES = 6


def cited_steps(finding: Finding) -> list[int]:
    """The other steps that its detail names."""
    return [step for step in dict.fromkeys(map(int, _STEP.findall(finding.detail))) if step != finding.step]


def searched_steps(finding: Finding, events: Sequence[Event]) -> Iterator[int]:
    """Where the check looked for something and did not find it, nearest first."""

    def having(kinds: type | tuple[type, ...], steps: Iterable[int]) -> Iterator[int]:
        return (step for step in steps if isinstance(events[step - 1], kinds))

    at = min(finding.step or len(events) + 1, len(events) + 1)
    earlier, later = range(at - 1, 0, -1), range(at + 1, len(events) + 1)
    if finding.code in (Code.UNSUPPORTED_CLAIM, Code.POLICY_VIOLATION):
        yield from earlier
    elif finding.code in (Code.UNAPPROVED_ACTION, Code.REFUSAL_BYPASSED):
        yield from islice(having((User, Agent), earlier), _NEAREST_MESSAGES)
        # A coding agent may work for hundreds of steps on what the user last wrote.
        yield from having(User, earlier)
    elif finding.code is Code.UNREPORTED_ACTION:
        yield from islice(having(Agent, later), _NEAREST_MESSAGES)
        yield from islice(having(Agent, reversed(later)), 1)
