"""Cline's `ID.messages.json`: Anthropic's messages, with the subagents' beside it and the workspace in `ID.json`."""

import re
from collections.abc import Iterator
from functools import partial

from remit.core.files.record import Record
from remit.core.run import Agent, Run, System, Usage, User
from remit.readers.coding.cline import is_session
from remit.readers.coding.cline.calls import add_call, end_call, prompts_in
from remit.readers.coding.harness import role_of, start_transcript, unless_unused
from remit.readers.coding.subagents import Subagent, add_subagents
from remit.readers.messages.anthropic import blocks_of
from remit.readers.metadata import number
from remit.readers.reader import DocumentReader, Reading, settings_in
from remit.readers.values import dig, first_text, iso_time, list_at, text_at, text_of

_WRAPPER = re.compile(r"</?user_(?:input|command)\b[^<>]*>|<mode_notice>[^<]*</mode_notice>")
_INJECTED = re.compile(
    r"\s*(?:<(?:SYSTEM_NOTICE|system[_-]\w+|hook_context|environment_details|file_content)\b|\[SYSTEM\])"
)
_SLASH = re.compile(r'\s*<user_command slash="([^"]*)">')
_PLAIN_BLOCKS = ("thinking", "redacted_thinking", "image", "file")
_COMPACTED = "Earlier calls were taken out of this copy when it was compacted. Check `ID.messages.json` instead."


class _Conversation:
    def __init__(self, reading: Reading) -> None:
        self.transcript, self._unread = start_transcript(reading, "cline")

    def read(self, session: Record) -> None:
        self._unread.search_members(session.value, session, ("messages",))
        for message in session.items_of("messages"):
            self._add_message(message)
            if metrics := message.value.get("metrics"):
                names = ("inputTokens", "outputTokens", "cacheReadTokens")
                read, written, cached = (int(number(dig(metrics, name) or 0) or 0) for name in names)
                self.transcript.spend(Usage(read, written, cached, number(dig(metrics, "cost"))))

    def _add_message(self, message: Record) -> None:
        transcript, role, fields = self.transcript, role_of(message), message.value
        if "content" not in fields:
            raise message.error("this message has no `content`")
        transcript.time = iso_time(fields.get("ts"))
        self._unread.search_members(fields, message, ("content",))
        if model := fields.get("modelInfo"):
            transcript.note_model(dig(model, "id"))
        kind = text_at(notes, "kind") if (notes := fields.get("metadata")) else ""
        if kind.startswith("compaction"):
            transcript.gap(_COMPACTED, message)
        for block, logged in blocks_of(message):
            if block.is_call:
                add_call(block.id or "", block.name or "", block.input, logged, transcript)
            elif block.is_result:
                end_call(block.tool_use_id or "", block.content, bool(block.is_error), logged, transcript)
            elif block.type == "text" and role == "assistant":
                transcript.say(Agent, (block.text or "").strip(), logged)
            elif block.type == "text":
                # A compacted message keeps the request as its own block.
                is_injected = role != "user" or (kind != "compaction" and _is_flagged(message))
                self._add_prompt(block.text or "", is_injected, logged)
            elif block.type not in _PLAIN_BLOCKS:
                self._unread.search(logged.value, logged)
                transcript.skip(block.type, logged)
                continue
            self._unread.search_members(logged.value, logged, ("input", "content"))

    def _add_prompt(self, text: str, is_injected: bool, record: Record) -> None:
        typed = _WRAPPER.sub("", text).strip()
        if slash := _SLASH.match(text):
            typed = f"/{slash[1]} {typed}"
        self.transcript.say(System if is_injected or _INJECTED.match(typed) else User, typed, record)


def _is_flagged(message: Record) -> bool:
    notes = message.get("metadata")
    return bool(text_at(notes, "kind")) or dig(notes, "displayRole") == "system" or dig(notes, "userRunSpan") == 0


def _is_child(session: Record) -> bool:
    return session.get("agent") in ("subagent", "teammate")


def _subagents(lead: Record, reading: Reading, conversation: _Conversation) -> Iterator[Subagent]:
    id = text_at(lead.value, "sessionId")
    for path in (
        reading.all_beside("*.messages.json") if reading.path and reading.path.absolute().parent.name == id else ()
    ):
        for session in reading.child(path):
            told = (
                text_of(dig(each, "content"))
                for each in list_at(session.value, "messages")
                if dig(each, "role") == "user"
            )
            yield Subagent(path.name.partition(".")[0], list(filter(None, told)), partial(conversation.read, session))


def _read(session: Record, reading: Reading) -> list[Run]:
    conversation = _Conversation(reading)
    conversation.read(session)
    transcript = conversation.transcript
    subagents = [] if _is_child(session) else list(_subagents(session, reading, conversation))
    add_subagents(transcript, subagents, prompts_in, "beside this one, in a folder named by the session's id")
    names = (text_at(session.value, "sessionId").partition("__")[0], reading.title.rpartition("/")[2].partition(".")[0])
    beside = next(filter(None, (reading.beside(f"{name}.json") for name in names)), None)
    manifest = session.value if beside and beside == reading.path else settings_in(beside)
    transcript.run.workspace = first_text(manifest, "cwd", "workspace_root") or _named_folder(session)
    return unless_unused(transcript.finish(), transcript, reading)


def _named_folder(session: Record) -> str | None:
    found = re.search(r"^(?:\d\. )?Working Directory: (.+)$", text_at(session.value, "system_prompt"), re.M)
    return found[1].strip() if found else None


READERS = [DocumentReader(is_session, _read, _is_child)]
