import os
import re
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

import click

from remit.core.errors import InputError, how_to_install
from remit.core.files.text import decode_output, encodable
from remit.core.wording import printable
from remit.readers.sealing.keys import SigningKey
from remit.readers.sealing.lines import REPORT, REQUEST
from remit.readers.sealing.writer import LogWriter
from remit.recording.logs import new_log
from remit.recording.mcp_logger import Loggers, McpLogger
from remit.recording.processes import ChildCommand, remote_server

if TYPE_CHECKING:
    from remit.recording.serving import Service

Recording = Callable[[LogWriter], int]
"""Runs until the recording ends, and returns the exit status."""

_OTLP_PORT = "4318"
_URL = re.compile(r"https?://(?:[^/\s@]*@)?(?:[\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?(?:[/?]\S*)?", re.IGNORECASE)
_HEADER = re.compile(r"([\w-]+):\s*([ -~]*?)\s*", re.ASCII)


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("server", metavar="[-- SERVER...]", nargs=-1)
@click.option("--out", "-o", metavar="LOG", help="A new file, or a folder for one.  [default: the current folder]")
@click.option("--key", metavar="NAME.key", help="Sign the log with this key, from `remit keygen`.")
@click.option("--listen", metavar="[HOST:]PORT", help="Serve the agent over HTTP. HOST is 127.0.0.1 unless given.")
@click.option("--header", "headers", metavar="'NAME: VALUE'", multiple=True, help="For an HTTP server. ${VAR} is read.")
@click.option("--otlp", is_flag=True, help=f"Receive OpenTelemetry spans instead, on port {_OTLP_PORT} or --listen.")
@click.option("--request", metavar="TEXT", help="What the user asked for. It can also be added afterwards.")
@click.option("--report", metavar="TEXT", help="Add the agent's final report to a sealed log; - reads standard input.")
@click.option("--enforce", is_flag=True, help="Refuse each MCP call that the contract would stop, and log the refusal.")
@click.option("--contract", metavar="FILE", help="The contract to enforce.  [default: the nearest remit.yaml]")
def record(
    server: tuple[str, ...],
    out: str | None,
    key: str | None,
    listen: str | None,
    headers: tuple[str, ...],
    otlp: bool,
    request: str | None,
    report: str | None,
    enforce: bool,
    contract: str | None,
) -> None:
    """Record an agent's calls in a log that it cannot rewrite.

    SERVER is the command of an MCP server, or its URL. The agent talks to the recorder instead, over stdio or, with
    --listen, over HTTP. The log is sealed when the server ends, or on SIGTERM or Ctrl-C.

    \b
      remit record -o run.jsonl --key ci.key -- python server.py
      remit record -o run.jsonl --key ci.key --listen 8400 -- python server.py
      remit record -o run.jsonl --enforce -- python server.py
      remit record -o run.jsonl --key ci.key --otlp [-- AGENT...]
      remit record -o run.jsonl --key ci.key --report "I refunded $120."
    """
    loggers = _loggers(enforce, contract, request, is_mcp=bool(server) and not otlp)
    signer = None if key is None else SigningKey(key)
    if not server and not otlp:
        if out is None or listen or headers or (request is None and report is None):
            help = "name a server after `--`, or give `--otlp`, or add a `--report` to the log in `--out`"
            raise InputError("there is nothing to record", help=help)
        if report == "-":
            report = decode_output(sys.stdin.buffer.read()).strip()
        with LogWriter(out, signer, "extend") as log:
            _add_words(log, request, report)
        return
    if report is not None:
        help = "when the recorder has ended, run `remit record --out LOG --key NAME.key --report TEXT`"
        raise InputError("a report is added after the recording", help=help)
    environment = signer.environment_for_children() if signer else dict(os.environ)
    url = server[0] if len(server) == 1 and not otlp and _URL.fullmatch(server[0]) else None
    if server and not url and "://" in server[0]:
        raise InputError("this is no URL of an MCP server", help="give one `http` or `https` URL, after the options")
    if headers and not url:
        raise InputError("`--header` is for a server that is given by its URL")
    needed = ["mcp", "opentelemetry.proto"] if otlp else ["mcp"] if url or listen else []
    if not all(map(find_spec, needed)):
        raise InputError("recording over HTTP needs more packages", help=how_to_install("record"))
    program = ChildCommand(server, environment) if server and not url else None
    if otlp:
        recording = _otlp(listen, program)
    else:
        recording = _mcp(listen, program or url or "", dict(map(_header, headers)), environment, loggers)
    with new_log(out or ".", signer) as log:
        _add_words(log, request, None)
        _tell(f"writing {log.name}" + ("" if signer else ", unsigned"))
        status = recording(log)
    sys.exit(status)


def _loggers(enforce: bool, contract: str | None, request: str | None, is_mcp: bool) -> Callable[[LogWriter], Loggers]:
    if not enforce:
        if contract is not None:
            raise InputError("`--contract` is for `--enforce`", help="add `--enforce`, or grade the log afterwards")
        return lambda log: partial(McpLogger, log, None)
    if not is_mcp:
        raise InputError("only the calls to an MCP server can be refused", help="name a server after `--`")
    from remit.audit.guard import Guard
    from remit.recording.enforcing import Enforcer

    guard = Guard(contract, masks_secrets=False)  # A refusal quotes only what the client has sent or seen.
    if guard.contract is None:
        raise InputError("there is no contract to enforce", help="name one with `--contract FILE`")
    return lambda log: partial(McpLogger, log, Enforcer(guard, log.name, request))


def _mcp(
    listen: str | None,
    server: ChildCommand | str,
    headers: dict[str, str],
    environment: dict[str, str],
    loggers: Callable[[LogWriter], Loggers],
) -> Recording:
    if listen is None:
        from remit.recording.stdio_proxy import relay_stdio

        program = remote_server(server, headers, environment) if isinstance(server, str) else server
        return lambda log: relay_stdio(program, loggers(log))
    from remit.recording.http_proxy import PATH, HttpProxy
    from remit.recording.http_to_stdio import HttpToStdio

    proxy = partial(HttpProxy, server, headers) if isinstance(server, str) else partial(HttpToStdio, server)
    return _served(listen, PATH, lambda log, _: proxy(loggers(log)))


def _otlp(listen: str | None, agent: ChildCommand | None) -> Recording:
    from remit.recording.otlp_receiver import OtlpReceiver

    return _served(listen or ("0" if agent else _OTLP_PORT), "", partial(OtlpReceiver, agent=agent))


def _served(listen: str, path: str, service: Callable[[LogWriter, str], "Service"]) -> Recording:
    from remit.recording.serving import LOOPBACK, RecordingServer

    server = RecordingServer(listen)

    def serve(log: LogWriter) -> int:
        exposed = "" if server.host in LOOPBACK else "; anyone who can reach that address can use it"
        _tell(f"listening on {server.url}{path}{exposed}")
        return server.serve(service(log, server.url))

    return serve


def _header(given: str) -> tuple[str, str]:
    """No message repeats a value, which is usually a secret."""
    try:
        header = _HEADER.fullmatch(re.sub(r"\$\{(\w+)\}", lambda variable: os.environ[variable[1]], given))
    except KeyError as error:
        raise InputError(f"a header needs the variable `{error.args[0]}`, which is not set") from None
    if header is None:
        raise InputError("a header is not of the form `NAME: VALUE`, in ASCII")
    return header[1], header[2]


def _add_words(log: LogWriter, request: str | None, report: str | None) -> None:
    for kind, text in ((REQUEST, request), (REPORT, report)):
        if text is not None:
            log.append(kind, {"text": encodable(text)})


def _tell(news: str) -> None:
    """Standard output may be the client's."""
    click.echo(f"remit record: {printable(news)}", err=True)
