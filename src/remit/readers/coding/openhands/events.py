"""What the events of OpenHands' SDK and its older ones share."""

import re
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Outcome, System, User
from remit.readers.coding.harness import start_transcript
from remit.readers.metadata import number
from remit.readers.reader import Reading
from remit.readers.values import dig, first_of, text_at

_THOUGHT = re.compile(r"<think>.*?(?:</think>|\Z)", re.S)
_CHANGES_FOLDER = re.compile(r"\b(?:cd|pushd)\b")
_INJECTED = (
    "Please continue working on the task on whatever approach you think is suitable",
    "Please continue on whatever approach you think is suitable",
    "Your previous response was blocked by",
    "Your last response did not include a function call",
)


class Events:
    """An action is a call, and an observation names the action that it answers."""

    def __init__(self, reading: Reading) -> None:
        self.transcript, self.unread = start_transcript(reading, "openhands")
        self.actions: dict[str, Call] = {}
        self.usual_workspace: str | None = None
        """The sandbox's, for a log in which no command shows its folder."""
        self._has_moved: bool | None = None
        """Whether the workspace is only a guess, since the first command changed folder."""

    def say(self, source: Any, text: str, record: Record) -> None:
        if source == "agent":
            self.transcript.say(Agent, _THOUGHT.sub("", text).strip(), record)
        else:
            self.transcript.say(User if source == "user" and not text.startswith(_INJECTED) else System, text, record)
            if source and source != "user":
                self.transcript.skip(str(source), record.holding(text))

    def answered(self, action_id: Any, call_id: str, record: Record) -> Call | None:
        call = self.actions.get(str(action_id)) or self.transcript.calls.latest.get(call_id)
        if call is None:
            self.transcript.note_missing_call(record)
        return call

    def end(self, call: Call, output: Any, is_error: bool, details: Any) -> None:
        """A command that fails is no error to OpenHands. The code -1 means that it has not ended."""
        code = first_of(details, "exit_code")
        code = number(dig(details, "metadata", "exit_code") if code is None else code)
        outcome: Outcome = "error" if is_error or code not in (None, 0, -1) else "unknown" if code == -1 else "ok"
        self.transcript.close(call, output, outcome)
        if folder := text_at(details, "metadata", "working_dir"):
            self._note_folder(folder, call)

    def _note_folder(self, folder: str, call: Call) -> None:
        run = self.transcript.run
        if not run.workspace:
            run.workspace, self._has_moved = folder, bool(_CHANGES_FOLDER.search(text_at(call.arguments, "command")))
        elif self._has_moved and run.workspace.startswith(f"{folder}/"):
            run.workspace = folder
