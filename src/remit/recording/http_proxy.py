"""Proxies an MCP client's requests to a streamable HTTP server. Bodies are forwarded unchanged."""

from collections.abc import Iterable, Mapping
from itertools import count

import httpx2

from remit.recording.mcp_logger import Loggers, McpLogger, SseLogger
from remit.recording.serving import HttpError, HttpExchange, Service

PATH = "/mcp"
SESSION_HEADER = "mcp-session-id"

# These describe one connection or one encoding of a body, and each side of a proxy has its own.
_HOP_BY_HOP_HEADERS = frozenset(
    b"accept-encoding connection content-length expect host keep-alive proxy-authenticate proxy-authorization "
    b"te trailer transfer-encoding upgrade".split()
)


def require_endpoint(exchange: HttpExchange) -> None:
    if exchange.path != PATH:
        raise HttpError(404, f"the MCP endpoint is {PATH}")
    if exchange.request.method not in ("POST", "GET", "DELETE"):
        raise HttpError(405, "MCP uses POST, GET and DELETE")


def cancels_on_disconnect(exchange: HttpExchange) -> bool:
    """Since MCP 2026-07-28, which added this header, a disconnect cancels a request. Before, the call continued."""
    return "mcp-method" in exchange.request.headers


async def refuse(exchange: HttpExchange, answer: bytes) -> None:
    await exchange.reply(200 if answer else 202, [(b"content-type", b"application/json")], answer)


class HttpProxy(Service):
    """Every request goes to the one URL, so the agent reaches nothing else on that host."""

    def __init__(self, url: str, headers: Mapping[str, str], loggers: Loggers) -> None:
        self._url = httpx2.URL(url)
        self._headers = httpx2.Headers(headers)
        self._loggers = loggers
        self._channels = count(1)
        self._sessions: dict[str, McpLogger] = {}
        self._client = httpx2.AsyncClient(timeout=None, limits=httpx2.Limits(max_connections=None))

    async def answer(self, exchange: HttpExchange) -> None:
        require_endpoint(exchange)
        body = await exchange.body()
        logger = self._logger_for(exchange.request.headers.get(SESSION_HEADER))
        if (refusal := logger.body("client", body)) is not None:
            await refuse(exchange, refusal)
            return
        forwarding = self._forward(exchange, body, logger)
        is_wanted_anyway = exchange.request.method != "GET" and not cancels_on_disconnect(exchange)
        await (forwarding if is_wanted_anyway else exchange.while_connected(forwarding))

    async def close(self) -> None:
        await self._client.aclose()

    def _logger_for(self, session: str | None) -> McpLogger:
        """A session id is a credential, so the log has a channel number instead."""
        logger = self._sessions.get(session or "") or self._loggers(next(self._channels))
        if session:
            self._sessions[session] = logger
        return logger

    async def _forward(self, exchange: HttpExchange, body: bytes, logger: McpLogger) -> None:
        headers = httpx2.Headers(_end_to_end(exchange.request.headers.raw))
        headers.update(self._headers)
        request = httpx2.Request(exchange.request.method, self._url, headers=headers, content=body)
        try:
            response = await self._client.send(request, stream=True)
            try:
                await _pass_back(response, exchange, logger)
            finally:
                await response.aclose()
        except httpx2.RequestError as error:
            raise HttpError(502, f"the server did not answer: {str(error) or type(error).__name__}") from None


async def _pass_back(response: httpx2.Response, exchange: HttpExchange, logger: McpLogger) -> None:
    if response.has_redirect_location:
        # A client that followed the redirect would bypass the recorder.
        raise HttpError(502, "the server redirects; start the recorder with the URL that it redirects to")
    headers = [header for header in _end_to_end(response.headers.raw) if header[0].lower() != b"content-encoding"]
    if not response.headers.get("content-type", "").lower().startswith("text/event-stream"):
        logger.body("server", body := await response.aread())
        await exchange.reply(response.status_code, headers, body)
        return
    await exchange.start(response.status_code, headers)
    events = SseLogger(logger)
    async for chunk in response.aiter_bytes():
        events.feed(chunk)
        await exchange.write(chunk)
    events.feed(b"\r\r")  # Some clients take an event that the stream's end has cut short.
    await exchange.write(is_last=True)


def _end_to_end(headers: Iterable[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    return [header for header in headers if header[0].lower() not in _HOP_BY_HOP_HEADERS]
