"""OpenCode's `run --format json`: a part to a line, without the prompt or the workspace."""

from collections.abc import Iterator

from remit.core.files.record import Record
from remit.core.run import Run, System
from remit.readers.coding.harness import sessions
from remit.readers.coding.opencode import is_event
from remit.readers.coding.opencode.conversation import Conversation
from remit.readers.reader import Reading, SeriesReader
from remit.readers.values import iso_time, object_at, text_at

_LEFT_OUT = "This step made a call that the output lacks, as older versions leave out those that fail. Check an export."


def _read(records: Iterator[Record], reading: Reading) -> Iterator[Run]:
    for events in sessions(records, lambda event: event.get("sessionID")):
        conversation = Conversation(reading, refuser="policy")  # It rejects whatever it would have to ask about.
        transcript, step_has_call = conversation.transcript, True
        for event in events:
            transcript.start_at(event)
            transcript.time = iso_time(event.get("timestamp"))
            if part := object_at(event.value, "part"):
                conversation.add_part(event["part"])
                conversation.spend(part)
                step_has_call = part["type"] == "tool" or (step_has_call and part["type"] != "step-start")
                if part.get("reason") == "tool-calls" and not step_has_call:
                    transcript.gap(_LEFT_OUT, event)
                conversation.unread.search_members(event.value, event, ("part",))
            else:
                transcript.say(System, text_at(event.value, "error", "data", "message"), event)
                conversation.unread.search(event.value, event)
                transcript.skip(text_at(event.value, "type"), event)
        transcript.expect_user_text()
        yield conversation.finish(lambda id: None, "to `opencode.db`, which can be checked instead")


READERS = [SeriesReader(is_event, _read)]
