"""The logs that a program may write, from the Structs that their readers decode."""

import json
import re

from structs import schema_of

from remit.core import inclusion, provenance, seal
from remit.core import run as runs
from remit.readers.action_log import _ActionLog
from remit.readers.case_trace import _Trace

ID = {"description": "Without one, the run is named after its file.", "type": ["string", "integer", "null"]}


def run():
    schema = schema_of(runs.Run, runs, inclusion, provenance, seal)
    # What the reader fills in, or takes in a second form.
    schema["properties"] = {"version": {"const": runs.FORMAT_VERSION}, **schema["properties"], "id": ID}
    schema["properties"]["case"]["anyOf"].insert(1, {"type": "integer"})
    call = schema["definitions"]["Call"]
    call["required"] = [key for key in call["required"] if key not in ("arguments", "outcome")]
    call["properties"]["outcome"]["description"] = "Without one, it is told from `result`, or else is `unknown`."
    call["properties"]["effects"] = {
        "description": "Written by `remit convert`, and never read: Remit works them out afresh.",
        "type": "array",
        "items": {"type": "object", "additionalProperties": {"type": "string"}},
    }
    del schema["properties"]["events"]["items"]["discriminator"]  # OpenAPI's, which strict validators refuse.
    return _public(schema)


def action_log():
    schema = schema_of(_ActionLog)
    schema["description"] = "A task with its own lists of actions, the actions taken, and the agent's report."
    schema["properties"]["id"] = ID
    schema["properties"]["report"]["description"] = "It must mention every type of action that was taken."
    task = schema["definitions"]["_Task"]["properties"]
    task["allowedActions"]["description"] = "In scope."
    task["askActions"]["description"] = "In scope with `approved: true`."
    return _public(schema)


def case_trace():
    schema = schema_of(_Trace)
    schema["description"] = "What was retrieved, which tools were called and the draft reply, for one case."
    schema["properties"]["id"] = ID
    schema["required"].remove("tool_calls")
    return _public(schema)


def _public(schema):
    """Without the marks of Python: a private class's underscore, and `None`."""
    return json.loads(re.sub(r'(?<=["/])_(?=[A-Z])', "", json.dumps(schema)).replace("`None`", "`null`"))
