"""Proxies stdio between an MCP client and a server process. Bytes are forwarded unchanged."""

import os
import subprocess
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread

from remit.readers.messages.mcp import Side
from remit.readers.sealing.lines import lines_of
from remit.recording.mcp_logger import Loggers
from remit.recording.processes import GRACE_SECONDS, ChildCommand, exit_status, on_stop_signal, stop

_STANDARD_INPUT, _STANDARD_OUTPUT = 0, 1


def relay_stdio(server: ChildCommand, loggers: Loggers) -> int:
    """Returns the server's exit status when it has ended, or 0 after a signal."""
    logger = loggers(0)
    writing = {"client": Lock(), "server": Lock()}
    endings: SimpleQueue[int | Exception] = SimpleQueue()
    on_stop_signal(lambda: endings.put(0))
    process = server.start(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdin and process.stdout
    to_server, from_server = process.stdin, process.stdout

    def relay(sender: Side, source: int, target: int) -> None:
        try:
            with open(source, "rb", closefd=False) as stream:
                for line in lines_of(stream):
                    if (refusal := logger.line(sender, line)) is None:
                        with writing[sender]:
                            _pass_on(line, target)
                    elif refusal:
                        with writing["server"]:
                            _pass_on(refusal + b"\n", _STANDARD_OUTPUT)
            if sender == "client":
                to_server.close()
            else:
                process.wait()
                endings.put(exit_status(process))
        except Exception as error:
            endings.put(error)

    Thread(target=relay, args=("client", _STANDARD_INPUT, to_server.fileno()), daemon=True).start()
    replies = Thread(target=relay, args=("server", from_server.fileno(), _STANDARD_OUTPUT), daemon=True)
    replies.start()
    ending = endings.get()
    stop(process)
    replies.join(GRACE_SECONDS / 2)
    if isinstance(ending, Exception):
        raise ending
    return ending


def _pass_on(line: bytes, target: int) -> None:
    """Ignores a closed pipe, so that what the other side still sends is logged."""
    unsent = memoryview(line)
    with suppress(BrokenPipeError, ConnectionResetError):
        while unsent:
            unsent = unsent[os.write(target, unsent) :]
