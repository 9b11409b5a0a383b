"""Makes a large file of OpenAI chat transcripts from any logs, such that no two runs share a sentence.

Each run has a made-up word of its own, which ends every sentence and stands in every call and result, and its
identifiers have digits of their own. So a cache cannot stand in for speed.
"""

import argparse
import json
import random
import re
import sys
from itertools import cycle

import remit

_WORD = "@word@"
_END_OF_SENTENCE = re.compile(r"(?<=[^\W\d])(?=[.!?]+(?:\s|$))|(?<=\S)(?=[.!?:]*[ \t]*$)(?<![.!?:])", re.MULTILINE)
# Six digits in a row are no amount or date. An escape such as \u001b has four.
_IDENTIFIER = re.compile(r"((?<![\d.])\d{6,}|(?<=[a-z]_)\d{4,}|(?<=[A-Z]{3})\d{3}\b)")
_LETTERS = str.maketrans("0123456789", "bcdfghjkmp")
_ROLES = {remit.System: "system", remit.User: "user", remit.Agent: "assistant"}


def write_runs(sources, count, out, most_events=None):
    templates = [_IDENTIFIER.split(_as_chat(run.events[:most_events])) for run in sources]
    for number, template in zip(range(count), cycle(templates)):
        digits = str.maketrans("123456789", "".join(random.Random(number).sample("123456789", 9)))
        parts = template.copy()
        parts[1::2] = [part.translate(digits) for part in parts[1::2]]
        messages = "".join(parts).replace(_WORD, "z" + str(number).translate(_LETTERS))
        out.write(f'{{"id": "run-{number}", "messages": {messages}}}\n')


def _as_chat(events):
    messages = []
    for step, event in enumerate(events):
        if isinstance(event, remit.Call):
            id, arguments = f"call{step}", _marked_data(json.dumps(event.arguments or {}))
            call = {"id": id, "type": "function", "function": {"name": event.tool, "arguments": arguments}}
            messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
            messages.append({"role": "tool", "tool_call_id": id, "content": _marked_data(event.result_text)})
        elif type(event) in _ROLES:
            messages.append({"role": _ROLES[type(event)], "content": _END_OF_SENTENCE.sub(f" {_WORD}", event.text)})
    return json.dumps(messages)


def _marked_data(text):
    if text.startswith(("{", "[{")):
        return re.sub(r"\{\s*(\}?)", rf'{{"batch": "{_WORD}", \1', text, count=1).replace(", }", "}", 1)
    return text if text.startswith("[") else f"{text} {_WORD}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+")
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("--events", type=int, help="keep only this many events of each run")
    options = parser.parse_args()
    write_runs(remit.read(options.logs), options.runs, sys.stdout, options.events)
