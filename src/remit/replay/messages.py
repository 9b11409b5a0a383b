"""What the harness and a worker send each other, one JSON object to a line."""

from datetime import date

from msgspec import Struct

from remit.core.run import Arguments
from remit.replay.interface import Reply, ToolDefinition, Turn
from remit.replay.search import Hit
from remit.rules.cases.corpus import Passage


class Load(Struct, tag=True):
    target: str
    path: list[str]
    passages: list[Passage] | None
    """Given when the target is a retriever."""


class Ask(Struct, tag=True):
    turn: Turn
    tools: list[ToolDefinition]


class Drain(Struct, tag=True):
    pass


class Query(Struct, tag=True):
    query: str
    k: int
    as_of: date | None


class Loaded(Struct, tag=True):
    version: str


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
    pass


class Searched(Struct, tag=True):
    hits: list[Hit]


class Failed(Struct, tag=True):
    reason: str
    help: str = ""


FromWorker = Loaded | Called | Replied | Drained | Searched | Failed
