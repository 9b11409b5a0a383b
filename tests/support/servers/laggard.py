"""Answers each call with its tool's name. It holds back `slow` until the next call, and ignores cancellations."""

import json
import sys

held = []
for message in map(json.loads, sys.stdin):
    if "id" in message:
        name = message["params"]["name"]
        held.append({"jsonrpc": "2.0", "id": message["id"], "result": {"content": [{"type": "text", "text": name}]}})
        while held and name != "slow":
            print(json.dumps(held.pop(0)), flush=True)
