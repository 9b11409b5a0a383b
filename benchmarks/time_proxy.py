"""Prints what `remit record` adds to each MCP call.

The official client calls a server on the official SDK. Direct and recorded calls take turns, to meet the same load.

Usage: python benchmarks/time_proxy.py [CALLS]
"""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from mcp import Client, StdioServerParameters

from remit.readers.sealing.keys import write_keys

CALLS = int(sys.argv[1]) if sys.argv[1:] else 500
DESK = [sys.executable, str(Path(__file__).resolve().parent.parent / "tests/support/servers/returns_desk.py")]
RECORD = [sys.executable, "-m", "remit", "record", "--key", "ci.key"]


def over_stdio(command):
    return StdioServerParameters(command=command[0], args=command[1:])


def over_http(command, stack):
    process = stack.enter_context(
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    )
    stack.callback(process.terminate)
    return next(line for line in process.stdout if "http://" in line).split()[-1]


async def median_milliseconds(servers, text, calls):
    times = {name: [] for name in servers}
    async with AsyncExitStack() as stack:
        clients = {name: await stack.enter_async_context(Client(server)) for name, server in servers.items()}
        for client in clients.values():
            await client.list_tools()
        for _ in range(calls):
            for name, client in clients.items():
                start = time.perf_counter()
                await client.call_tool("echo", {"text": text})
                times[name].append(time.perf_counter() - start)
    return {name: median(each) * 1000 for name, each in times.items()}


def time_proxies(stack):
    url = over_http([*DESK, "json"], stack)
    servers = {
        ("stdio", None): over_stdio(DESK),
        ("HTTP", None): url,
        ("stdio", "stdio"): over_stdio([*RECORD, "--", *DESK]),
        ("HTTP", "HTTP"): over_http([*RECORD, "--listen", "0", "--", url], stack),
        ("HTTP", "stdio"): over_http([*RECORD, "--listen", "0", "--", *DESK], stack),
        ("stdio", "HTTP"): over_stdio([*RECORD, "--", url]),
    }
    for size, calls in ((100, CALLS), (100_000, CALLS // 5)):
        times = asyncio.run(median_milliseconds(servers, "x" * size, calls))
        for (agent, server), recorded in times.items():
            if server:
                direct = times[server, None]
                print(
                    f"{size:7,} bytes, agent {agent:5} server {server:5} direct {direct:5.2f} ms, "
                    f"recorded {recorded:5.2f} ms, added {recorded - direct:5.2f} ms, {recorded / direct:4.2f} x"
                )


with TemporaryDirectory() as folder, ExitStack() as processes:
    os.chdir(folder)
    write_keys(Path("ci.key"), Path("ci.pub"))
    time_proxies(processes)
