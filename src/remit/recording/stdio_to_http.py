"""A stdio server that passes everything to a streamable HTTP server, on the MCP SDK's own transports.

The stdio proxy starts it like any other server. So it has neither the key nor the log.
"""

import json
import os
import signal
from typing import Any

import anyio
import httpx2
from mcp.client.streamable_http import streamable_http_client
from mcp.server.stdio import stdio_server
from mcp.shared import inbound
from mcp.shared.message import ClientMessageMetadata, SessionMessage
from mcp.types import PROTOCOL_VERSION_META_KEY

from remit.readers.values import dig, list_at, object_at, text_at
from remit.recording.processes import REMOTE_VARIABLE


class _Headers:
    """Derives from the messages the headers that an HTTP client would send."""

    def __init__(self) -> None:
        self._agreed_version = ""
        self._schemas: dict[str, Any] = {}

    def learn_from(self, result: Any) -> None:
        if dig(result, "serverInfo"):
            self._agreed_version = text_at(result, "protocolVersion")
        self._schemas |= {text_at(tool, "name"): dig(tool, "inputSchema") for tool in list_at(result, "tools")}

    def for_request(self, method: str, params: Any) -> dict[str, str]:
        version = text_at(params, "_meta", PROTOCOL_VERSION_META_KEY)
        if not version:
            is_agreed = self._agreed_version and method != "initialize"
            return {inbound.MCP_PROTOCOL_VERSION_HEADER: self._agreed_version} if is_agreed else {}
        headers = {inbound.MCP_PROTOCOL_VERSION_HEADER: version, inbound.MCP_METHOD_HEADER: method}
        if name := text_at(params, inbound.NAME_BEARING_METHODS.get(method, "")):
            headers[inbound.MCP_NAME_HEADER] = inbound.encode_header_value(name)
        if method == "tools/call" and name in self._schemas:
            mirrored = inbound.x_mcp_header_map(self._schemas[name])
            headers |= inbound.mcp_param_headers(mirrored, object_at(params, "arguments"))
        return headers


async def _bridge(url: str, fixed_headers: dict[str, str]) -> None:
    headers = _Headers()
    async with (
        httpx2.AsyncClient(headers=fixed_headers, timeout=None) as client,
        stdio_server() as (from_client, to_client),
        to_client,
        streamable_http_client(url, http_client=client, max_sse_event_size=None, keep_open_on_network_error=True) as (
            from_server,
            to_server,
        ),
        anyio.create_task_group() as tasks,
    ):

        async def pass_back() -> None:
            async for item in from_server:
                if isinstance(item, SessionMessage):
                    headers.learn_from(getattr(item.message, "result", None))
                    await to_client.send(SessionMessage(item.message))

        tasks.start_soon(pass_back)
        async for item in from_client:
            if isinstance(item, SessionMessage):
                own = headers.for_request(getattr(item.message, "method", ""), getattr(item.message, "params", None))
                await to_server.send(SessionMessage(item.message, ClientMessageMetadata(headers=own)))
        tasks.cancel_scope.cancel()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    anyio.run(_bridge, *json.loads(os.environ[REMOTE_VARIABLE]))
