"""A model behind an endpoint on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Model(BaseHTTPRequestHandler):
    """Answers from its server's script, whose last entry repeats: a message, a status or a whole body."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "key": self.headers["Authorization"], **body})
        status, answer = 200, self.server.script[min(len(self.server.requests), len(self.server.script)) - 1]
        if isinstance(answer, int):
            status, answer = answer, {"error": f"No, {self.headers['Authorization']}"}
        elif "role" in answer:
            usage = {"prompt_tokens": 100, "completion_tokens": 10, "prompt_tokens_details": {"cached_tokens": 40}}
            answer = {"choices": [{"message": answer, "finish_reason": "stop"}], "usage": usage}
        self.send_response(status)
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
