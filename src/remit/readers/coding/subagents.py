"""Subagents whose logs do not name the call that started them, and are matched to it by their prompt."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from remit.core.run import Call
from remit.readers.coding.harness import note_missing_child
from remit.readers.transcript import Transcript


class Subagent(Struct):
    name: str
    prompts: list[str]
    """What it was told, less what has been matched to a call."""
    read: Callable[[], object]
    is_read: bool = False


def add_subagents(
    transcript: Transcript, subagents: Sequence[Subagent], prompts_in: Callable[[Call], Iterable[str]], where: str
) -> None:
    """Each is read, matched or not. A prompt that no log holds is a gap."""
    calls, done = transcript.calls.all, 0
    for leftover in (None, *subagents):
        if leftover:
            _read(leftover, None, transcript)
        while done < len(calls):  # A subagent adds calls, and may delegate in turn.
            call, done = calls[done], done + 1
            for prompt in prompts_in(call) if call.outcome != "refused" else ():
                if subagent := _take(prompt.strip(), subagents):
                    _read(subagent, call, transcript)
                else:
                    note_missing_child(call, transcript, where)


def _take(prompt: str, subagents: Sequence[Subagent]) -> Subagent | None:
    for subagent in subagents:
        for position, told in enumerate(subagent.prompts):
            if prompt in told:
                del subagent.prompts[position]
                return subagent
    return None


def _read(subagent: Subagent, call: Call | None, transcript: Transcript) -> None:
    if not subagent.is_read:
        subagent.is_read = True
        with transcript.subagent(subagent.name, call):
            subagent.read()
