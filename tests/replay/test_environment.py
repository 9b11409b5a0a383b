"""What the `openai` client finds in the environment goes only to the server that it is meant for."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from remit.replay.completions import connect

VARIABLES = "OPENAI_API_KEY OPENAI_ADMIN_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID OPENAI_WEBHOOK_SECRET".split()


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.seen = f"{self.path}\n{self.headers}{self.rfile.read(int(self.headers['Content-Length']))}"
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"choices": [{"message": {"content": "Hello."}}]}')

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    for name in VARIABLES:
        monkeypatch.setenv(name, f"private-{name}")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: private-gateway\nauthorization: Bearer private-custom")
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def request_to(server, key=None):
    with connect(server.url, key, 10) as connection:
        assert connection.complete("m", [], {}).message.content == "Hello."
    return server.seen.lower()


def test_another_server_gets_none_of_it(server):
    seen = request_to(server)
    assert "private" not in seen
    assert "content-type: application/json" in seen


def test_a_gateway_that_the_environment_names_gets_its_headers_alone(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    seen = request_to(server)
    assert "x-gateway: private-gateway" in seen
    assert seen.count("private") == 1


def test_openai_gets_the_ids_of_the_account(server, monkeypatch):
    monkeypatch.setattr("remit.replay.completions._OPENAI", server.url)
    seen = request_to(server, "OPENAI_API_KEY")
    assert "openai-organization: private-openai_org_id" in seen
    assert "openai-project: private-openai_project_id" in seen
    assert "authorization: bearer private-openai_api_key" in seen
    assert "admin" not in seen and "private-custom" not in seen
