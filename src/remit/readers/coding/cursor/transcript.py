"""Cursor's `agent-transcripts`. They hold no ids and no results, so no call's outcome is known."""

import glob
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from functools import partial
from pathlib import Path
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Run, System, User
from remit.readers.coding.cursor import is_transcript
from remit.readers.coding.harness import mcp_name, role_of, start_transcript
from remit.readers.coding.subagents import Subagent, add_subagents
from remit.readers.messages.anthropic import Block, add_result, blocks_of
from remit.readers.reader import Reading, SeriesReader
from remit.readers.values import dig, first_text, text_at, text_of

_TAG = re.compile(r"\s*<[a-z]+(?:_[a-z]+)+>")
_TIMESTAMP = re.compile(r"<timestamp>([^<]{1,80})</timestamp>")
_WRITTEN_TIME = re.compile(r"\w+, (\w{3})\w* (\d+), (\d{4}), (\d+):(\d+)\s([AP])M \(UTC(?:([+-])(\d+)(?::(\d+))?)?\)")
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_PROJECT = re.compile(r"[/\\]([^/\\]+)[/\\]agent-(?:transcripts|tools)[/\\]")
_PATH_KEYS = ("path", "working_directory", "target_directory")
_READ_IN_A_BLOCK = ("input", "content")


class _Conversation:
    def __init__(self, reading: Reading) -> None:
        self.transcript, self._unread = start_transcript(reading, "cursor")

    def read(self, lines: Iterable[Record]) -> None:
        for line in lines:
            self.transcript.start_at(line)
            if not (line.has("role") and dig(line.value, "message", "content") is not None):
                self._unread.search(line.value, line)
                self.transcript.skip(first_text(line.value, "type", "role"), line)
                continue
            self._unread.search_members(line.value, line, ("message",))
            self._unread.search_members(line.get("message"), line, ("content",))
            for block, logged in blocks_of(line["message"]):
                self._add_block(block, logged, role_of(line))

    def _add_block(self, block: Block, record: Record, role: str) -> None:
        transcript = self.transcript
        if block.is_call:
            transcript.call(block.id or "", *_real_call(block.name or "", block.input), record)
        elif block.is_result:
            add_result(block, record, transcript)
        elif block.type != "text":
            self._unread.search(record.value, record)
            transcript.skip(block.type, record)
            return
        elif role == "user":
            self._add_prompt(block.text or "", record)
        else:  # The marker stands for the model's reasoning.
            text = (block.text or "").replace("[REDACTED]", "").strip()
            transcript.say(Agent if role == "assistant" else System, text, record)
        self._unread.search_members(record.value, record, _READ_IN_A_BLOCK)

    def _add_prompt(self, text: str, record: Record) -> None:
        """What was typed comes last, after any attached files. Cursor writes the query that follows a notification."""
        transcript = self.transcript
        if stamp := _TIMESTAMP.search(text):
            transcript.time = _iso_time(stamp[1])
            text = text.replace(stamp[0], "", 1)
        before, is_wrapped, rest = text.rpartition("<user_query>")
        if not is_wrapped or "<system_notification>" in before:
            transcript.say(System if is_wrapped or _TAG.match(text) else User, text.strip(), record)
            return
        typed, _, after = rest.partition("</user_query>")
        transcript.say(System, (before + after).strip(), record)
        transcript.say(User, typed.strip(), record)


def _real_call(tool: str, arguments: Any) -> tuple[str, Any]:
    server, name = first_text(arguments, "server", "namespace"), text_at(arguments, "toolName")
    if tool not in ("CallMcpTool", "CallDynamicTool") or not (server and name):
        return tool, arguments
    return name if server == "cursor" else mcp_name(server, name), arguments.get("arguments", {})


def _iso_time(written: str) -> str | None:
    """As in `Monday, Aug 24, 2026, 3:01 PM (UTC-5)`."""
    with suppress(ValueError, OverflowError):
        if not (parts := _WRITTEN_TIME.fullmatch(written)):
            return datetime.fromisoformat(written).isoformat()
        month, day, year, hour, minute, half, sign, hours, minutes = parts.groups("0")
        zone = timezone(timedelta(hours=int(hours), minutes=int(minutes)) * (-1 if sign == "-" else 1))
        hour_of_day = int(hour) % 12 + 12 * (half == "P")
        return datetime(int(year), _MONTHS.index(month) + 1, int(day), hour_of_day, int(minute), 0, 0, zone).isoformat()
    return None


def _workspace(log: Path | None, calls: list[Call]) -> str | None:
    """The project's folder is named after the workspace's path, which is matched against those in the calls."""
    paths = dict.fromkeys(text_at(call.arguments, key)[:500] for call in calls for key in _PATH_KEYS)
    projects = map(_PROJECT.search, [str(log.absolute()) if log else "", *paths])
    if not (project := next(filter(None, projects), None)):
        return None
    slug = _slug(project[1])
    folders = (path[: end.start()] for path in paths for end in re.finditer(r"[/\\]|$", path))
    return next((each for each in folders if re.match(r"/|\w:", each) and _slug(each) == slug), None)


def _slug(path: str) -> str:
    return re.sub(r"[\W_]+", "-", path).strip("-").lower()


def _subagents(reading: Reading, conversation: _Conversation) -> Iterator[Subagent]:
    if not reading.path:
        return
    session = reading.path.name.partition(".")[0]
    folder = "" if reading.path.absolute().parent.name == session else f"{glob.escape(session)}/"
    for path in reading.all_beside(f"{folder}subagents/*.jsonl") if session else ():
        lines = list(reading.child(path))
        prompts = [text_of(dig(line.value, "message", "content")) for line in lines if line.get("role") == "user"]
        yield Subagent(path.stem, prompts, partial(conversation.read, lines))


def _prompts_in(call: Call) -> list[str]:
    return [text_at(call.arguments, "prompt")] if call.tool in ("Task", "Subagent") else []


def _read(records: Iterator[Record], reading: Reading) -> list[Run]:
    conversation = _Conversation(reading)
    conversation.read(records)
    transcript = conversation.transcript
    add_subagents(transcript, list(_subagents(reading, conversation)), _prompts_in, "in `subagents/` beside this one")
    transcript.run.workspace = _workspace(reading.path, transcript.calls.all)
    if all(call.result is None for call in transcript.calls.all):
        transcript.run.missing["results"] = "unrecorded"
    return [transcript.finish()]


READERS = [SeriesReader(is_transcript, _read, lambda record: Path(record.file).parent.name == "subagents")]
