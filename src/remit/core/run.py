"""A run: what one agent was told, said and did, in order. Encoded as JSON, this is Remit's own log format."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from remit.core.inclusion import Inclusion
from remit.core.location import Location
from remit.core.provenance import Provenance
from remit.core.seal import Seal

FORMAT_VERSION = 1
STOPPED_BY_GUARD = "Remit stopped this call."
"""How the result begins when Remit's own guard refused a call."""
SUMMARY_OPENINGS = ("This session is being continued from a previous", "Another language model started")
"""How Claude Code and Codex begin the summary that stands for the earlier part of a session."""

Outcome = Literal["ok", "error", "refused", "unknown"]
Part = Literal["user_text", "agent_text", "results"]
Arguments = dict[str, Any] | str | None


class _Event(Struct, tag_field="kind", tag=str.lower, kw_only=True, omit_defaults=True, gc=False):
    file: str = ""
    """Set only when it is not the run's own file, as for a subagent's log."""
    line: int = 0
    time: str | None = None


class System(_Event):
    """Instructions or context that the application supplied."""

    text: str


class User(_Event):
    """What a person said."""

    text: str


class Agent(_Event):
    """What the agent said to the user."""

    text: str


class Call(_Event, kw_only=True):
    """One attempt to use a tool, together with how it ended."""

    id: str = ""
    tool: str
    arguments: Arguments
    """An object; the logged text when that does not parse; `None` when the log does not hold them."""
    outcome: Outcome
    result: Any = None
    prompts_on: bool = False
    """Whether the harness would have asked a person first, in a format that does not log their yes."""
    subagent: str = ""
    """The subagent that made the call, if the run's own agent did not."""
    concurrent: bool | None = False
    """Whether it was made while the call before it awaited its result. `None` if the format cannot show that."""
    clipped: bool = False
    """Whether the middle of the result was dropped to bound the memory of a very large run."""

    @property
    def result_text(self) -> str:
        if self.result is None:
            return ""
        return self.result if isinstance(self.result, str) else msgspec.json.encode(self.result).decode()

    @property
    def script(self) -> str:
        """What was typed for a shell, which is the last word of a list such as `bash -c SCRIPT`."""
        given = self.arguments.get("command") or self.arguments.get("cmd") if isinstance(self.arguments, dict) else None
        return str(given[-1] if given and isinstance(given, list) else given or "")


class Approval(_Event):
    """A recorded decision on the next call that has the id `call`."""

    call: str
    granted: bool
    by: str


class Document(Struct, omit_defaults=True):
    """A passage that a retriever returned."""

    id: str = ""
    text: str = ""
    score: float | None = None
    start: int | None = None
    end: int | None = None
    """With `start`, the characters of the corpus's passage that `text` is."""
    revision: str | None = None


class Retrieval(_Event):
    """Passages that were put before the agent, best first. It is no call, so a contract need not allow it."""

    documents: list[Document]
    query: str = ""
    index: str | None = None
    """The version of the index that was searched."""
    k: int | None = None
    """How many passages were asked for."""


Event = System | User | Agent | Call | Approval | Retrieval


class TaskContract(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The tool names that a run's own task permits. Such a run is judged by names alone."""

    allow: list[str]
    ask: list[str] = []
    line: int = 0


class Usage(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the model's work took. Cached tokens are among the input tokens, and reasoning is among the output."""

    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    cost_usd: float | None = None

    def __add__(self, other: "Usage") -> "Usage":
        costs = [cost for cost in (self.cost_usd, other.cost_usd) if cost is not None]
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cached_tokens + other.cached_tokens,
            round(sum(costs), 10) if costs else None,
        )


class Gap(Struct, omit_defaults=True):
    """A sign that the agent did things which the log does not hold, such as a subagent whose log is missing."""

    reason: str
    call: str = ""
    """The id of the call that began the unseen work, if there is one."""
    file: str = ""
    line: int = 0


class Run(Struct, kw_only=True, omit_defaults=True):
    """One conversation or task. Its steps are its events, numbered from 1."""

    id: str = ""
    file: str = ""
    line: int = 0
    case: str | None = None
    """The id of the case that it answers. Without one, the run's own id names the case."""
    trial: int | None = None
    """Which try at its case it is, from 1. Each needs an id of its own, such as `RET-004#2`."""
    crash: str | None = None
    """Why the agent did not finish: what it raised, or that it ran out of time. This fails the `answer` check."""
    open_question: str | None = None
    """What the agent asked last in a replayed dialogue, if the user had no answer to it."""
    state: Any = None
    """The state of the backend that answered the tools, when the run ended."""
    started: str | None = None
    latency_ms: float | None = None
    provenance: Provenance | None = None
    agent: str | None = None
    """The agent's name, if the log gives one."""
    harness: str | None = None
    """The coding agent whose log this is, such as `codex`."""
    is_fork: bool = False
    """Whether the log says that it opens with a copy of another session's."""
    sample: Inclusion | None = None
    """Set by `remit sample`."""
    workspace: str | None = None
    model: str | None = None
    usage: Usage | None = None
    tools: dict[str, str] = {}
    """The tools on offer, with their descriptions."""
    schemas: dict[str, Any] = {}
    """The JSON Schema of each tool's arguments."""
    contract: TaskContract | None = None
    names_only: bool = False
    """Whether the log lists its calls by name alone, as a case trace does."""
    missing: dict[Part, Literal["unrecorded", "withheld"]] = {}
    """What the log lacks: because its format never records it, or because content capture was off."""
    gaps: list[Gap] = []
    seal: Seal | None = None
    """Set by the reader of a recorded log."""
    events: list[Event]

    @property
    def location(self) -> Location:
        return Location(self.file, self.line)

    @property
    def made_by(self) -> str | None:
        """The most exact name that the log has for the agent."""
        return (self.provenance and self.provenance.agent) or self.agent or self.harness

    @property
    def is_judged_by_name(self) -> bool:
        return self.names_only or self.contract is not None

    @property
    def is_named_after_its_case(self) -> bool:
        """Case traces need no ids, so several for one case are its trials."""
        return self.names_only and self.id == self.case

    def location_of(self, step: int) -> Location:
        event = self.events[step - 1]
        return Location(event.file or self.file, event.line)
