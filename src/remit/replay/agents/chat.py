"""The built-in agent: a tool loop around a model at any endpoint that speaks OpenAI's Chat Completions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import msgspec

from remit.core.errors import InputError
from remit.core.run import System
from remit.readers.values import decode_arguments
from remit.replay.agents.driver import AgentDriver, DriverFactory, require_package
from remit.replay.completions import Completion, Connection, StatusError, connect
from remit.replay.crashes import CrashError
from remit.replay.interface import Reply, Turn, as_text
from remit.replay.plan import ReplayPlan
from remit.replay.session import CaseSession

MAX_STEPS = 25

_OPENAI = ("https", "api.openai.com")
# These statuses are not the model's fault, so they stop the replay instead of failing the case.
_INFRASTRUCTURE_STATUSES = (401, 402, 403, 404, 405, 407, 408, 429, 502, 503, 504)


class Endpoint:
    """A base URL, such as `http://localhost:11434/v1`, and the variable that holds its API key.

    `OPENAI_API_KEY` is sent only to OpenAI's host over HTTPS, unless it is named.
    """

    def __init__(self, url: str, api_key_env: str | None = None) -> None:
        try:
            parts = urlsplit(url)
            is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_usable = False
        if not is_usable or parts.username or parts.password or parts.query:
            help = "give a base URL, such as http://localhost:11434/v1, and its key with `--api-key-env NAME`"
            raise InputError("the endpoint must be an HTTP URL without a password or a query", help=help)
        self.url = url.rstrip("/").removesuffix("/chat/completions")
        self.api_key_env = api_key_env or ("OPENAI_API_KEY" if (parts.scheme, parts.hostname) == _OPENAI else None)

    @contextmanager
    def drivers(self, plan: ReplayPlan, timeout: float) -> Iterator[DriverFactory]:
        require_package("openai", "an endpoint as the agent")
        if not plan.model:
            raise InputError("an endpoint needs the name of a model", help="add `--model NAME`")
        # The extra second makes the case time out before the client does.
        with connect(self.url, self.api_key_env, timeout + 1) as connection:
            yield lambda: _ChatDriver(connection, plan)


class _ChatDriver(AgentDriver):
    """It has nothing to stop or close: a request ends at the time limit of the client, which is shared."""

    def __init__(self, connection: Connection, plan: ReplayPlan) -> None:
        self._connection = connection
        self._plan = plan
        self._messages: list[Any] = []

    def start(self) -> str:
        return self._connection.url

    def answer(self, turn: Turn, session: CaseSession) -> Reply:
        if not turn.history:
            instructions = "\n\n".join(event.text for event in session.run.events if isinstance(event, System))
            self._messages = [{"role": "system", "content": instructions}] if instructions else []
        self._messages.append({"role": "user", "content": turn.text})
        for _ in range(MAX_STEPS):
            completion = self._next_message(session)
            message, finish_reason = completion.message, completion.finish_reason
            text = message.text or message.refusal or ""
            if not message.tool_calls and not completion.is_cut_off:
                return Reply(text)
            session.say(text)
            for call in message.tool_calls or ():
                answer = session.call(call.function.name, decode_arguments(call.function.arguments or {}))
                self._messages.append({"role": "tool", "tool_call_id": call.id, "content": as_text(answer.value)})
            if finish_reason == "length":
                raise CrashError("the model's reply was cut off at its limit of tokens")
            if completion.is_cut_off:
                raise CrashError(f"the model's reply was cut off ({finish_reason})")
            if session.is_over:
                break
        raise CrashError(f"the model was still calling tools after {MAX_STEPS} steps")

    def _next_message(self, session: CaseSession) -> Completion:
        tools = [{"type": "function", "function": msgspec.to_builtins(each)} for each in session.definitions.values()]
        settings = {**(self._plan.sampling or {}), **({"tools": tools} if tools else {})}
        try:
            completion = self._connection.complete(self._plan.model or "", self._messages, settings)
        except StatusError as error:
            if error.status in _INFRASTRUCTURE_STATUSES:
                raise
            raise CrashError(error.message.replace(self._connection.url, "the endpoint", 1)) from None
        if usage := completion.usage:
            session.note(
                Reply(
                    input_tokens=usage.prompt_tokens,
                    output_tokens=usage.completion_tokens,
                    cached_tokens=usage.cached_tokens,
                )
            )
        # Send the whole message back, because some models need their earlier reasoning.
        self._messages.append({key: value for key, value in completion.whole.items() if value not in (None, [])})
        return completion
