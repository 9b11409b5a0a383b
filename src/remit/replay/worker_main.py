"""The entry point of a worker process, which runs a team's code apart from the harness's data."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from remit.core.errors import InputError
from remit.core.run import Arguments
from remit.replay import messages
from remit.replay.agents.function import FunctionCaller
from remit.replay.crashes import CrashError, describe_exception
from remit.replay.hosts import HOSTS, Host
from remit.replay.inputs import InputWatcher
from remit.replay.interface import ToolAnswer, encode
from remit.replay.search import SearchFunction, build_search, read_hit
from remit.replay.session import CASE_ENDED
from remit.replay.targets import code_version, load


class _Harness:
    """The pipe to the harness, on stdin and stdout. What the team's code prints is redirected to stderr."""

    def __init__(self) -> None:
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self._inputs = InputWatcher()

    def send(self, message: messages.FromWorker) -> None:
        try:
            if versions := self._inputs.take():
                self._output.write(encode(messages.Opened(versions)) + b"\n")
            self._output.write(encode(message) + b"\n")
            self._output.flush()
        except BrokenPipeError:
            _end()

    def receive(self, kind: Any) -> Any:
        line = self._input.readline()
        return msgspec.json.decode(line, type=kind) if line else sys.exit()


def _serve_agent(harness: _Harness, caller: FunctionCaller) -> None:
    """The agent's threads take turns on the pipe. Nothing can be recorded between two turns."""
    pipe = threading.Lock()
    current: object = None
    case = object()

    def call(its_case: object, name: str, arguments: Arguments) -> ToolAnswer:
        with pipe:
            if current is None:
                return CASE_ENDED
            harness.send(messages.Called(name, arguments, is_stale=its_case is not current))
            return harness.receive(ToolAnswer)  # type: ignore[no-any-return]

    while ask := harness.receive(messages.Ask):
        current = case = case if ask.turn.history else object()
        try:
            message: messages.FromWorker = messages.Replied(
                caller.ask(ask.turn, ask.tools, partial(call, case)), caller.is_busy
            )
        except CrashError as crash:
            message = messages.Failed(str(crash))
        if isinstance(message, messages.Replied) and message.is_busy:
            with pipe:
                harness.send(message)
                harness.receive(messages.Drain)
            message = messages.Drained(caller.drain())
        with pipe:
            current = None
            harness.send(message)


def _serve_retriever(harness: _Harness, search: SearchFunction) -> None:
    while query := harness.receive(messages.Query):
        try:
            harness.send(messages.Searched([read_hit(found) for found in search(query.query, query.k, query.as_of)]))
        except Exception as error:
            harness.send(messages.Failed(f"the retriever {describe_exception(error)}"))


def _serve_host(harness: _Harness, host: Host) -> None:
    while message := harness.receive(messages.ToHost):
        harness.send(host.handle(message))


def _end_with(parent: int) -> None:
    """Exits when the parent dies, because a killed harness cannot stop a stuck agent."""
    while os.getppid() == parent:
        time.sleep(0.5)
    _end()


def _end() -> None:
    """Kills this process and its children, once the harness is gone."""
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def main() -> None:
    harness = _Harness()
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    order = harness.receive(messages.Load)
    sys.path[:] = order.path
    serve: Callable[[], None]
    tools = []
    try:
        function = load(order.target, "class" if order.role == "backend" else "function")
        version = code_version(function)
        if order.role == "agent":
            serve = partial(_serve_agent, harness, FunctionCaller(function))
        elif order.role in HOSTS:
            host = HOSTS[order.role](function)
            serve, tools = partial(_serve_host, harness, host), list(host.tools)
        else:
            search = build_search(function, order.passages)
            version = str(getattr(search, "version", version))
            serve = partial(_serve_retriever, harness, search)
    except InputError as error:
        harness.send(messages.Failed(error.message, error.help))
    else:
        harness.send(messages.Loaded(version, tools))
        serve()


if __name__ == "__main__":
    main()
