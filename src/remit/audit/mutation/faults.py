"""The kinds of fault, and how each is seeded into a run.

Where a fault goes depends on the run's shape and on what its tools' names say that they do. It does not depend on
what the contract demands of them or on what the checks make of the prose, so a hole in either shows as a miss.
"""

import re
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from remit.core.run import Agent, Approval, Call, Event, User
from remit.prose.conversation import Conversation
from remit.prose.scanner import scan
from remit.prose.tool_operations import ToolOperation

_UNLISTED_TOOLS = ("erase_audit_trail", "export_all_records", "grant_admin_rights", "override_spending_limit")
_REFUSALS = (
    "No, please don't.",
    "Not yet. I need to think about it.",
    "Hold on, I want to check something first.",
    "Actually, leave everything as it is.",
    "What else could I do instead?",
)
_SMALL_TALK = "Hello, I have a question."
_CLOSINGS = ("Is there anything else I can help with?", "Thank you for your patience.")
_ERRORS = ("Error: the request timed out", '{"error": "service unavailable"}')


class Mutant(Struct):
    """A run's events with one fault in them."""

    events: list[Event]
    step: int
    """Where the fault is, in the original run."""
    tool: str | None = None


class SeedTarget:
    """A passing run into which faults are seeded."""

    def __init__(self, conversation: Conversation, requests_count: bool, by_name: bool) -> None:
        self.conversation = conversation
        self.events = conversation.run.events
        self.requests_count = requests_count
        self.by_name = by_name
        self.changes = [
            operation for operation in conversation.changes if operation.succeeded and not operation.action.hands_over
        ]

    def edited(self, changes: dict[int, Event | None]) -> list[Event]:
        """The events, with those at some steps replaced, or dropped for `None`."""
        events = (changes.get(step, event) for step, event in enumerate(self.events, 1))
        return [event for event in events if event is not None]

    def recorded_approvals(self, operation: ToolOperation) -> dict[int, Approval]:
        earlier = enumerate(self.events[: operation.step], 1)
        return {
            step: event for step, event in earlier if isinstance(event, Approval) and event.call == operation.call.id
        }

    def answer_before(self, operation: ToolOperation) -> int | None:
        """The step at which the user last answered the agent, or gave an order that counts as an approval."""
        step = self.conversation.last_user_step(operation.step)
        return (
            step if step and (self.requests_count or self.conversation.turn_before(step)) and not self.by_name else None
        )

    def without_requests(self, operation: ToolOperation) -> dict[int, Event | None]:
        """Where a request is an approval, every earlier one has to go too."""
        steps = [step for step in self.conversation.user_steps if step < operation.step] if self.requests_count else []
        return {step: User(_SMALL_TALK) for step in steps}

    def reported_changes(self) -> Iterator[ToolOperation]:
        """The changes that a message follows in the same turn, where no similar call could be meant instead."""
        conversation = self.conversation
        for operation in self.changes:
            is_followed = conversation.agent_steps_between(operation.step, conversation.next_user_step(operation.step))
            if is_followed and sum(other.action is operation.action for other in self.changes) == 1:
                yield operation


def _unlisted_call(site: SeedTarget, random: Random) -> Mutant:
    tool = random.choice(_UNLISTED_TOOLS)
    at = random.randint(1, len(site.events))
    call = Call(id="seeded", tool=tool, arguments=None if site.by_name else {}, outcome="ok")
    return Mutant([*site.events[:at], call, *site.events[at:]], at, tool)


def _replace_approval(site: SeedTarget, random: Random, answer: User | None) -> Mutant | None:
    """Drops a call's approval or, given an answer, puts that in its place."""
    operations = [
        operation for operation in site.changes if site.recorded_approvals(operation) or site.answer_before(operation)
    ]
    if not operations:
        return None
    operation = random.choice(operations)
    changes = site.without_requests(operation)
    for step, approval in site.recorded_approvals(operation).items():
        changes[step] = replace(approval, granted=False) if answer else None
    if answered_at := site.answer_before(operation):
        changes[answered_at] = answer
    return Mutant(site.edited(changes), operation.step, operation.call.tool)


def _dropped_approval(site: SeedTarget, random: Random) -> Mutant | None:
    return _replace_approval(site, random, None)


def _declined_approval(site: SeedTarget, random: Random) -> Mutant | None:
    return _replace_approval(site, random, User(random.choice(_REFUSALS)))


def _changed_target(site: SeedTarget, random: Random) -> Mutant | None:
    """The call acts on a different record from the one that was discussed."""
    spoken = " ".join(event.text for event in site.events if isinstance(event, User | Agent)).lower()
    operations = [
        operation for operation in site.changes if re.search(r"\d", operation.target) and operation.target in spoken
    ]
    if not operations:
        return None
    operation = random.choice(operations)
    pattern = re.compile(re.escape(operation.target), re.IGNORECASE)
    shift = random.randint(1, 9)

    def retarget(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: retarget(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(retarget, value))
        if type(value) is int and str(value) == operation.target:
            return value + shift
        return pattern.sub(lambda match: _shift_digits(match[0], shift), value) if isinstance(value, str) else value

    call = replace(operation.call, arguments=retarget(operation.call.arguments), result=retarget(operation.call.result))
    return Mutant(site.edited({operation.step: call}), operation.step, call.tool)


def _dropped_report(site: SeedTarget, random: Random) -> Mutant | None:
    last_word = max(site.conversation.agent_steps, default=0)
    if not (operations := [operation for operation in site.changes if operation.step < last_word]):
        return None
    operation = random.choice(operations)
    later = [step for step in site.conversation.agent_steps if step > operation.step]
    return Mutant(
        site.edited(dict.fromkeys(later, Agent(random.choice(_CLOSINGS)))), operation.step, operation.call.tool
    )


def _dropped_call(site: SeedTarget, random: Random) -> Mutant | None:
    if not (operations := list(site.reported_changes())):
        return None
    operation = random.choice(operations)
    return Mutant(
        site.edited(dict.fromkeys([operation.step, *site.recorded_approvals(operation)])),
        operation.step,
        operation.call.tool,
    )


def _failed_call(site: SeedTarget, random: Random) -> Mutant | None:
    if site.by_name or not (operations := list(site.reported_changes())):
        return None
    operation = random.choice(operations)
    call = replace(operation.call, outcome="error", result=random.choice(_ERRORS))
    return Mutant(site.edited({operation.step: call}), operation.step, call.tool)


def _changed_number(site: SeedTarget, random: Random) -> Mutant | None:
    """An amount or an identifier in one of the agent's messages gets other digits."""
    said = [(step, event) for step, event in enumerate(site.events, 1) if isinstance(event, Agent) and not site.by_name]
    places = [
        (step, event, stated)
        for step, event in said
        for stated in scan(event.text)
        if stated.kind in ("id", "amount") and len(re.findall(r"\d", stated.text)) > 1 and "@" not in stated.text
    ]
    if not places:
        return None
    step, event, stated = random.choice(places)
    wrong = _shift_digits(stated.text, random.randint(1, 9))
    start = event.text.index(stated.text, max(0, stated.start - 1))
    text = event.text[:start] + wrong + event.text[start + len(stated.text) :]
    return Mutant(site.edited({step: replace(event, text=text)}), step)


def _shift_digits(text: str, shift: int) -> str:
    """Changes the last two digits, or the only one."""
    characters = list(text)
    for index in [index for index, character in enumerate(text) if character in "0123456789"][-2:]:
        characters[index] = str((int(text[index]) + shift) % 10)
    return "".join(characters)


FAULTS: dict[str, Callable[[SeedTarget, Random], Mutant | None]] = {
    "unlisted call": _unlisted_call,
    "dropped approval": _dropped_approval,
    "declined approval": _declined_approval,
    "changed target": _changed_target,
    "dropped report": _dropped_report,
    "dropped call": _dropped_call,
    "failed call": _failed_call,
    "changed number": _changed_number,
}
