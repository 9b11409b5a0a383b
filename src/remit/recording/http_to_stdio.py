"""Offers a stdio server over streamable HTTP, so that the server, too, can stay outside the agent's sandbox."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

import msgspec

from remit.core.errors import InputError
from remit.readers.sealing.lines import MAX_LINE_BYTES
from remit.readers.values import as_text, dig
from remit.recording.http_proxy import SESSION_HEADER, cancels_on_disconnect, refuse, require_endpoint
from remit.recording.mcp_logger import Loggers, McpLogger, message_in
from remit.recording.processes import GRACE_SECONDS, ChildCommand
from remit.recording.serving import HttpError, HttpExchange, Service

MAX_SERVERS = 64

_EVENT_STREAM = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-cache")]
_SUBSCRIPTION = "io.modelcontextprotocol/subscriptionId"

Stream = asyncio.Queue[bytes | None]
"""The messages for one response, and then `None`."""


class _StdioServer:
    """A server process, and the HTTP responses that are waiting for its messages."""

    def __init__(self, process: asyncio.subprocess.Process, logger: McpLogger, fail: Callable[[Exception], None]):
        self.session = ""
        self.is_unused = True
        """True until its first result, which binds it to one revision of the protocol."""
        self.awaited: dict[str, tuple[Stream, Any]] = {}
        """Maps the JSON-encoded id of each open request to its stream and progress token."""
        self.abandoned: set[str] = set()
        """The ids of cancelled requests. A late answer to one must not be mistaken for a later request's answer."""
        self.listener: Stream | None = None
        self._process = process
        self._logger = logger
        self.reading = asyncio.create_task(self._read(fail))

    def send(self, line: bytes) -> bytes | None:
        """Returns the answer to a message that is refused."""
        assert self._process.stdin
        if (refusal := self._logger.line("client", line)) is None:
            self._process.stdin.write(line + b"\n")
        return refusal

    def cancel(self, request: dict[str, Any], stream: Stream) -> None:
        """Cancels a request only if it is still open, because another client may reuse the id of an answered one."""
        id = _id_of(request)
        if id in self.awaited and self.awaited[id][0] is stream and not self.reading.done():
            del self.awaited[id]
            self.abandoned.add(id)
            notice = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": request["id"]}}
            self.send(msgspec.json.encode(notice))

    def is_free_for(self, message: dict[str, Any]) -> bool:
        id = _id_of(message)
        if message.get("method") == "initialize" and (self.awaited or self.abandoned or not self.is_unused):
            return False
        return not (self.session or id in self.awaited or id in self.abandoned)

    async def stop(self) -> None:
        assert self._process.stdin
        for ask in (self._process.stdin.close, self._process.terminate, self._process.kill):
            with suppress(ProcessLookupError, TimeoutError):
                ask()
                await asyncio.wait_for(self._process.wait(), GRACE_SECONDS)
        await asyncio.wait([self.reading], timeout=GRACE_SECONDS)

    async def _read(self, fail: Callable[[Exception], None]) -> None:
        assert self._process.stdout
        try:
            async for line in self._process.stdout:
                self._logger.line("server", line)
                if message := message_in(line):
                    self._deliver(message, line.strip().replace(b"\r", b" "))
        except InputError as error:
            fail(error)
        except ValueError:
            fail(InputError(f"the server sent a message larger than {MAX_LINE_BYTES >> 20} MiB"))
        for stream in filter(None, [self.listener, *(stream for stream, _ in self.awaited.values())]):
            stream.put_nowait(None)

    def _deliver(self, message: dict[str, Any], line: bytes) -> None:
        if "method" in message:
            if stream := self._stream_for(message):
                stream.put_nowait(line)
        elif awaited := self.awaited.pop(_id_of(message), None):
            self.is_unused &= "result" not in message
            awaited[0].put_nowait(line)
            awaited[0].put_nowait(None)
        else:
            self.abandoned.discard(_id_of(message))

    def _stream_for(self, message: dict[str, Any]) -> Stream | None:
        """The stream of the request that the message names; otherwise the latest request's, or the session's."""
        token, subscription = dig(message, "params", "progressToken"), dig(message, "params", "_meta", _SUBSCRIPTION)
        for id, (stream, its_token) in self.awaited.items():
            if (token is not None and token == its_token) or id == as_text([subscription]):
                return stream
        return next((stream for stream, _ in reversed(self.awaited.values())), self.listener)


def _id_of(message: dict[str, Any]) -> str:
    return as_text([message.get("id")])


class HttpToStdio(Service):
    """Each session has a process of its own, as over stdio. Requests without one share a process."""

    def __init__(self, program: ChildCommand, loggers: Loggers) -> None:
        self._program = program
        self._loggers = loggers
        self._servers: list[_StdioServer] = []
        self._channels = count(1)
        self._choosing = asyncio.Lock()
        self._failures: asyncio.Queue[Exception] = asyncio.Queue()

    async def open(self) -> None:
        await self._start()

    async def wait_for_exit(self) -> int:
        raise await self._failures.get()

    async def close(self) -> None:
        await asyncio.gather(*(server.stop() for server in self._servers))

    async def answer(self, exchange: HttpExchange) -> None:
        require_endpoint(exchange)
        body, method = await exchange.body(), exchange.request.method
        server = self._server_of_session(exchange.request.headers.get(SESSION_HEADER))
        if method == "POST":
            await self._post(exchange, body, server)
        elif server is None:
            raise HttpError(405, f"{method} needs a session")
        elif method == "GET":
            await self._listen(exchange, server)
        else:
            await server.stop()
            await exchange.reply(200)

    async def _post(self, exchange: HttpExchange, body: bytes, server: _StdioServer | None) -> None:
        message = message_in(body)
        if message is None:
            self._loggers(next(self._channels)).body("client", body)
            raise HttpError(400, "the body is not one JSON-RPC message")
        server = server or await self._server_for(message)
        if (refusal := server.send(body.translate(None, b"\r\n"))) is not None:
            await refuse(exchange, refusal)
            return
        if "method" not in message or "id" not in message:
            await exchange.reply(202)
            return
        stream = Stream()
        server.awaited[_id_of(message)] = (stream, dig(message, "params", "_meta", "progressToken"))
        await exchange.while_connected(_send_events(stream, exchange, server))
        if cancels_on_disconnect(exchange):
            server.cancel(message, stream)

    async def _listen(self, exchange: HttpExchange, server: _StdioServer) -> None:
        server.listener = stream = Stream()
        await exchange.while_connected(_send_events(stream, exchange, server))
        if server.listener is stream:
            server.listener = None

    def _server_of_session(self, session: str | None) -> _StdioServer | None:
        server = next((each for each in self._running() if session and each.session == session), None)
        if session and not server:
            raise HttpError(404, "this session has ended")
        return server

    async def _server_for(self, message: dict[str, Any]) -> _StdioServer:
        """Two clients can use one id at once. Ids are never changed, so the second gets another process."""
        async with self._choosing:
            server = next((each for each in self._running() if each.is_free_for(message)), None) or await self._start()
        if message.get("method") == "initialize":
            server.session = secrets.token_hex(16)
        return server

    def _running(self) -> list[_StdioServer]:
        return [server for server in self._servers if not server.reading.done()]

    async def _start(self) -> _StdioServer:
        if len(self._running()) >= MAX_SERVERS:
            idle = next((each for each in self._running() if not (each.session or each.awaited)), None)
            if idle is None:
                raise HttpError(503, f"{MAX_SERVERS} sessions are open already")
            await idle.stop()
        program, pipe = self._program, asyncio.subprocess.PIPE
        try:
            process = await asyncio.create_subprocess_exec(
                *program.command, env=program.environment, stdin=pipe, stdout=pipe, limit=MAX_LINE_BYTES
            )
        except OSError as error:
            raise program.cannot_start(error) from None
        self._servers.append(_StdioServer(process, self._loggers(next(self._channels)), self._failures.put_nowait))
        return self._servers[-1]


async def _send_events(stream: Stream, exchange: HttpExchange, server: _StdioServer) -> None:
    session = [(SESSION_HEADER.encode(), server.session.encode())] if server.session else []
    await exchange.start(200, _EVENT_STREAM + session)
    while (line := await stream.get()) is not None:
        await exchange.write(b"event: message\ndata: %s\n\n" % line)
    await exchange.write(is_last=True)
