"""Writes recorded logs: as an MCP proxy, as an OTLP receiver, or from inside the agent's own process."""

from remit.recording.functions import Recorder

__all__ = ["Recorder"]
