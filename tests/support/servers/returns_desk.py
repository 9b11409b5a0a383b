"""A returns desk on the official MCP SDK. With `sse` or `json` it serves HTTP, and prints its URL."""

import socket
import sys
from typing import Annotated

import uvicorn
from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, Field

server = MCPServer("desk", log_level="CRITICAL")


class Confirmation(BaseModel):
    confirm: bool


def ask(order_id: str) -> Elicit[Confirmation]:
    return Elicit(f"Refund {order_id}?", Confirmation)


@server.tool()
def lookup_order(order_id: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Order"})]) -> str:
    """Look up an order."""
    if order_id == "O-0":
        raise ToolError("no such order")
    return f"{order_id}: $120, délivré"


@server.tool()
async def issue_refund(order_id: str, answer: Annotated[Confirmation, Resolve(ask)], context: Context) -> str:
    """Refund an order."""
    await context.report_progress(1, 2)
    return "refunded"


@server.tool(structured_output=False)
async def echo(text: str) -> str:
    """Does no work of its own, for timing."""
    return text


if sys.argv[1:]:
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
    app = server.streamable_http_app(json_response=sys.argv[1] == "json")
    uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])
else:
    server.run()
