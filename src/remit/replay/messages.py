"""What the harness and a worker send each other, one JSON object to a line."""

from datetime import date
from typing import Any, Literal

from msgspec import Struct

from remit.core.run import Arguments
from remit.replay.interface import Reply, ToolAnswer, ToolDefinition, Turn
from remit.replay.search import Hit
from remit.rules.cases.corpus import Passage

Role = Literal["agent", "retriever", "user", "backend"]


class Load(Struct, tag=True):
    role: Role
    target: str
    path: list[str]
    passages: list[Passage]
    """For a retriever."""


class Ask(Struct, tag=True):
    turn: Turn
    tools: list[ToolDefinition]


class Drain(Struct, tag=True):
    pass


class Query(Struct, tag=True):
    query: str
    k: int
    as_of: date | None


class PlayUser(Struct, tag=True):
    reply: Turn
    case: dict[str, Any]


class StartTrial(Struct, tag=True):
    fixture: dict[str, Any]


class CallTool(Struct, tag=True):
    method: str
    arguments: dict[str, Any]


class ReadState(Struct, tag=True):
    pass


ToHost = PlayUser | StartTrial | CallTool | ReadState


class Loaded(Struct, tag=True):
    version: str
    tools: list[ToolDefinition] = []
    """Those of a backend."""


class Answered(Struct, tag=True):
    answer: ToolAnswer


class Called(Struct, tag=True):
    tool: str
    arguments: Arguments
    is_stale: bool
    """Whether it was made with the tools of an earlier case."""


class Replied(Struct, tag=True):
    reply: Reply
    is_busy: bool
    """Whether it left work running. If so, `Drain` must follow."""


class Drained(Struct, tag=True):
    may_call: bool
    """Whether work that holds the tools is still running."""


class Opened(Struct, tag=True):
    """Comes unasked, before an answer."""

    versions: dict[str, str]


class Searched(Struct, tag=True):
    hits: list[Hit]


class Failed(Struct, tag=True):
    reason: str
    help: str = ""


FromWorker = Loaded | Answered | Called | Replied | Drained | Opened | Searched | Failed
