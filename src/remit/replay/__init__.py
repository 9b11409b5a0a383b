"""Replays a case set against an agent, with stubbed tools and a fixed corpus, and records each run."""

from remit.replay.agents.chat import Endpoint
from remit.replay.agents.command import Command
from remit.replay.interface import Reply, Request, ToolError, Tools, ToolTimeoutError
from remit.replay.runner import Replay, run
from remit.replay.users import UserModel

__all__ = [
    "Command",
    "Endpoint",
    "Replay",
    "Reply",
    "Request",
    "ToolError",
    "ToolTimeoutError",
    "Tools",
    "UserModel",
    "run",
]
