"""The HTTP proxy, request by request, in front of a small server that shows what reached it."""

import gzip
import json
import os
import socket
import struct
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import calls_in, cli, story
from support.processes import PATIENCE
from support.recordings import listening, with_room_for

from remit.recording.mcp_logger import SseLogger

CALL = b'{\n  "jsonrpc": "2.0", "id": 1,\n  "method": "tools/call", "params": {"name": "lookup_order"}\n}'
RESULT = b'{"jsonrpc": "2.0",\n "id": 1, "result": {"content": []}}'

post = partial(httpx2.post, timeout=PATIENCE)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append((self.path, self.headers, self.rfile.read(int(self.headers["content-length"]))))
        if self.path == "/reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            os.close(self.connection.detach())
        if self.path in ("/gone", "/reset"):
            return
        self.send_response(307 if self.path == "/moved" else 200)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(gzip.compress(RESULT))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_bodies_and_headers_are_passed_on_and_no_header_is_logged(server, monkeypatch):
    monkeypatch.setenv("TOKEN", "recorders-secret")
    with listening("--header", "Authorization: Bearer ${TOKEN}", "--", f"{server.url}/v1?a=1") as url:
        headers = {"authorization": "agents", "mcp-session-id": "session-secret"}
        assert post(f"{url}?b=2", content=CALL, headers=headers).content == RESULT
    [(path, headers, body)] = server.requests
    assert (path, body, headers["mcp-session-id"]) == ("/v1?a=1", CALL, "session-secret")
    assert headers.get_all("authorization") == ["Bearer recorders-secret"]
    assert story("log.jsonl") == ["lookup_order ok"]
    assert "secret" not in Path("log.jsonl").read_text()


def test_only_the_endpoint_is_served_and_not_to_web_pages(server):
    with listening("--", server.url) as url:
        assert post(f"{url}/admin", content=CALL).status_code == 404
        assert httpx2.put(url, content=CALL, timeout=PATIENCE).status_code == 405
        assert post(url, content=CALL, headers={"origin": "https://page.example"}).status_code == 403
    assert server.requests == []


@pytest.mark.parametrize("path", ["/moved", "/gone"])
def test_a_server_that_redirects_or_hangs_up_leaves_the_outcome_open(server, path):
    with listening("--", server.url + path) as url:
        assert post(url, content=CALL).status_code == 502
    assert story("log.jsonl") == ["lookup_order unknown"]


def test_a_failure_without_a_message_is_named_by_its_kind(server):
    with listening("--", f"{server.url}/reset") as url:
        assert post(url, content=CALL).text == "remit record: the server did not answer: ReadError\n"


def test_no_call_is_forwarded_once_the_log_cannot_be_written(server):
    with listening("--", server.url, status=2, **with_room_for(3000)) as url, httpx2.Client(timeout=PATIENCE) as client:
        while (status := client.post(url, content=CALL).status_code) == 200:
            pass
    assert (status, len(server.requests)) == (503, len(calls_in("log.jsonl")))
    assert cli("verify", "log.jsonl").returncode == 1


def test_a_port_in_use_leaves_no_log(server):
    done = cli("record", "--listen", str(server.server_port), "--", server.url)
    assert (done.returncode, "cannot listen" in done.stderr, list(Path().iterdir())) == (2, True, [])


@given(st.sampled_from([b"\n", b"\r\n", b"\r"]), st.sets(st.integers(1, 70)))
def test_events_are_logged_wherever_the_chunks_end(line_break, cuts):
    class FakeLogger:
        def body(self, sender, sent):
            logged.extend([json.loads(sent)] if sent else [])

    stream = line_break.join([b": ping", b"", b"id: 7", b"data: [1,", b"data:2]", b"", b"data: {}", b"", b""])
    logged, events = [], SseLogger(FakeLogger())
    for start, end in zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True):
        events.feed(stream[start:end])
    assert logged == [[1, 2], {}]
