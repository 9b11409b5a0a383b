"""Serves the tools of every case that is under way, over MCP's streamable HTTP, on loopback."""

import asyncio
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import uvicorn
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.context import CallNext, HandlerResult

from remit.replay.interface import as_text
from remit.replay.session import CaseSession

_HOST = "127.0.0.1"


class ToolServer:
    """Each turn has a URL that cannot be guessed, so no other process can call into its run."""

    def __init__(self) -> None:
        self._sessions: dict[str, CaseSession] = {}
        server = Server("remit", on_list_tools=self._list_tools, on_call_tool=self._call_tool)
        server.middleware.append(self._record_malformed_call)
        app = server.streamable_http_app(streamable_http_path="/{token}/mcp", json_response=True, stateless_http=True)
        config = uvicorn.Config(app, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=1)
        self._http = uvicorn.Server(config)
        # It listens from now on, so an agent can connect before the thread is up.
        self._socket = socket.create_server((_HOST, 0))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._thread = threading.Thread(target=self._http.run, args=[[self._socket]], daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._http.should_exit = True
        self._thread.join(timeout=5)
        self._socket.close()

    @contextmanager
    def url(self, session: CaseSession) -> Iterator[str]:
        token = secrets.token_hex(16)
        self._sessions[token] = session
        try:
            yield f"http://{_HOST}:{self._socket.getsockname()[1]}/{token}/mcp"
        finally:
            del self._sessions[token]

    def _session(self, context: ServerRequestContext[Any]) -> CaseSession | None:
        return self._sessions.get(context.request.path_params["token"]) if context.request else None

    async def _list_tools(self, context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
        offered = session.definitions.values() if (session := self._session(context)) else ()
        tools = [
            types.Tool(name=each.name, description=each.description, input_schema=each.parameters) for each in offered
        ]
        return types.ListToolsResult(tools=tools)

    async def _record_malformed_call(self, ctx: ServerRequestContext[Any], call_next: CallNext) -> HandlerResult:
        """The SDK refuses arguments that are no object, such as JSON in a string. The attempt counts all the same."""
        name, arguments = map((ctx.params or {}).get, ("name", "arguments"))
        is_malformed = ctx.method == "tools/call" and not isinstance(arguments, dict | None)
        if is_malformed and isinstance(name, str) and (session := self._session(ctx)):
            session.call(name, as_text(arguments))
        return await call_next(ctx)

    async def _call_tool(
        self, context: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if not (session := self._session(context)):
            raise MCPError(types.INVALID_REQUEST, "no case is under way at this address")
        # A slow retriever must not hold up the other cases.
        answer = await asyncio.to_thread(session.call, call.name, call.arguments or {})
        return types.CallToolResult(
            content=[types.TextContent(text=as_text(answer.value))],
            structured_content=answer.value if isinstance(answer.value, dict) else None,
            is_error=answer.failure is not None,
        )
