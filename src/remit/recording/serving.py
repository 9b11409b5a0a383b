"""The HTTP server that the proxies and the receiver share."""

import asyncio
import socket
from collections.abc import Coroutine, Iterable
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from remit.core.errors import InputError
from remit.recording.processes import on_stop_signal

MAX_BODY_BYTES = 64 * 2**20
LOOPBACK = ("127.0.0.1", "localhost", "::1")

_SECONDS_FOR_OPEN_REQUESTS = 3


class HttpError(Exception):
    """Ends a request with this status, and this text as the body."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class HttpExchange:
    """One request, and the response to it."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.request = Request(scope, receive)
        self.path: str = scope["path"].rstrip("/")
        self.has_started = False
        self._send = send

    async def body(self) -> bytes:
        body = bytearray()
        async for chunk in self.request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise HttpError(413, f"the request is larger than {MAX_BODY_BYTES >> 20} MiB")
        return bytes(body)

    async def start(self, status: int, headers: Iterable[tuple[bytes, bytes]] = ()) -> None:
        self.has_started = True
        await self._send({"type": "http.response.start", "status": status, "headers": list(headers)})

    async def write(self, chunk: bytes = b"", *, is_last: bool = False) -> None:
        await self._send({"type": "http.response.body", "body": chunk, "more_body": not is_last})

    async def reply(self, status: int, headers: Iterable[tuple[bytes, bytes]] = (), body: bytes = b"") -> None:
        await self.start(status, [*headers, (b"content-length", b"%d" % len(body))])
        await self.write(body, is_last=True)

    async def while_connected(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs `work`, and cancels it if the client disconnects. The request body must have been read."""
        working, disconnect = asyncio.create_task(work), asyncio.ensure_future(self.request.receive())
        try:
            await asyncio.wait([working, disconnect], return_when=asyncio.FIRST_COMPLETED)
            if working.done():
                working.result()
        finally:
            working.cancel()
            disconnect.cancel()


class Service:
    """The request handler of a `RecordingServer`."""

    async def open(self) -> None: ...

    async def answer(self, exchange: HttpExchange) -> None:
        raise NotImplementedError

    async def close(self) -> None: ...

    async def wait_for_exit(self) -> int:
        """Returns an exit status, or raises, when the service ends by itself. By default it never does."""
        return await asyncio.Future[int]()


class RecordingServer:
    """Binds its port on construction, so that a port in use is reported before a log is created."""

    def __init__(self, address: str) -> None:
        host, _, port = address.rpartition(":")
        self.host = host.strip("[]") or LOOPBACK[0]
        if not (port.isdecimal() and int(port) < 2**16):
            raise InputError(f"`{address}` is not an address to listen on", help="give PORT or HOST:PORT")
        is_ipv6 = ":" in self.host
        try:
            self._socket = socket.create_server(
                (self.host, int(port)), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET
            )
        except OSError as error:
            raise InputError(f"cannot listen on {address}: {error.strerror}") from None
        # Headers and body are written separately. With Nagle's algorithm, the body would wait 40 ms for an ACK.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{f'[{self.host}]' if is_ipv6 else self.host}:{self._socket.getsockname()[1]}"
        self._failure: InputError | None = None
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            timeout_graceful_shutdown=_SECONDS_FOR_OPEN_REQUESTS,
        )
        self._uvicorn = uvicorn.Server(config)
        on_stop_signal(self._stop)

    def serve(self, service: Service) -> int:
        """Runs until a signal arrives or the service ends. Raises `InputError` if the log could not be written."""
        self._service = service
        status = asyncio.run(self._serve(service))
        if self._failure:
            raise self._failure
        return status

    async def _serve(self, service: Service) -> int:
        await service.open()
        wait_for_exit = asyncio.create_task(service.wait_for_exit())
        wait_for_exit.add_done_callback(lambda _: self._stop())
        try:
            await self._uvicorn.serve([self._socket])
            return wait_for_exit.result() if wait_for_exit.done() else 0
        finally:
            await service.close()

    def _stop(self) -> None:
        self._uvicorn.should_exit = True

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = HttpExchange(scope, receive, send)
        try:
            origin = exchange.request.headers.get("origin")
            if origin is not None and urlsplit(origin).hostname not in LOOPBACK:
                raise HttpError(403, "a web page from another machine may not use the recorder")
            await self._service.answer(exchange)
            return
        except ClientDisconnect:
            return
        except HttpError as error:
            refusal = error
        except InputError as error:
            self._failure = self._failure or error
            self._stop()
            refusal = HttpError(503, "the recorder has failed, and passes nothing on")
        if not exchange.has_started:
            await PlainTextResponse(f"remit record: {refusal}\n", refusal.status)(scope, receive, send)
