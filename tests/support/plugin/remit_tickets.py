from remit import User
from remit.readers import DocumentReader, Transcript


def read(record, reading):
    transcript = Transcript(reading)
    transcript.say(User, record.value["ticket"], record)
    for action in record.items_of("actions"):
        call = transcript.call("", action.get("name"), action.get("fields"), action)
        transcript.close(call, action.get("response"))
    yield transcript.finish()


READER = DocumentReader(lambda record: record.has("ticket", "actions"), read)
