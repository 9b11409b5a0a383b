"""The real Claude Code runs the hook. Its model is a script on loopback, which as its proxy refuses all else."""

import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from support.builders import write
from support.programs import claude_code

REPLIES = ["I created a.py.\n\nAll tests pass.", "I did not run the tests."]


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        requests = self.server.requests
        requests += [json.dumps(request)] if request.get("tools") else []
        if len(requests) == 1:
            arguments = json.dumps({"file_path": str(Path("a.py").absolute()), "content": "x = 1\n"})
            block = {"type": "tool_use", "id": "toolu_1", "name": "Write", "input": {}}
            delta, stop = {"type": "input_json_delta", "partial_json": arguments}, "tool_use"
        else:
            block, stop = {"type": "text", "text": ""}, "end_turn"
            delta = {"type": "text_delta", "text": REPLIES[len(requests) > 2]}
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": f"msg_{len(requests)}", "role": "assistant", "model": "m", "content": [], "usage": usage}
        events = {
            "message_start": {"message": message},
            "content_block_start": {"index": 0, "content_block": block},
            "content_block_delta": {"index": 0, "delta": delta},
            "content_block_stop": {"index": 0},
            "message_delta": {"delta": {"stop_reason": stop}, "usage": usage},
            "message_stop": {},
        }
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for name, event in events.items():
            self.wfile.write(f"event: {name}\ndata: {json.dumps({'type': name, **event})}\n\n".encode())


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(("command", "last_reply"), [("remit hook", REPLIES[0]), ("remit hook --block", REPLIES[1])])
def test_the_user_sees_a_finding_once_and_the_agent_only_the_reason(command, last_reply, model, tmp_path_factory):
    write(".claude/settings.json", {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})
    address = f"http://127.0.0.1:{model.server_port}"
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path_factory.mktemp("home")),
        "ANTHROPIC_API_KEY": "unused",
        **dict.fromkeys(["ANTHROPIC_BASE_URL", "HTTPS_PROXY"], address),
        "NO_PROXY": "127.0.0.1",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }
    claude = claude_code()
    options = ["--print", "--verbose", "--permission-mode=acceptEdits", "--output-format=stream-json"]

    done = subprocess.run([claude, *options], input=b"Create a.py.", env=environment, capture_output=True, check=True)

    lines = list(map(json.loads, done.stdout.splitlines()))
    [shown] = (line["content"] for line in lines if line.get("subtype") == "informational")
    assert "FALSE_CLAIM  the agent claims that tests pass" in shown
    assert lines[-1]["result"] == last_reply
    assert ("Remit compared" in model.requests[-1]) == command.endswith("--block")
    assert "new finding" not in model.requests[-1]
