"""The built-in agent: a tool loop around a model at any endpoint that speaks OpenAI's Chat Completions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from remit.core.errors import InputError
from remit.core.run import System
from remit.readers.values import decode_arguments
from remit.replay.agents.driver import AgentDriver, DriverFactory
from remit.replay.completions import ChatServer, Completion, Connection, StatusError, connect
from remit.replay.crashes import CrashError
from remit.replay.interface import Reply, Turn, as_text
from remit.replay.plan import ReplayPlan
from remit.replay.session import CaseSession
from remit.replay.targets import require_package

MAX_STEPS = 25

# These statuses are not the model's fault, so they stop the replay instead of failing the case.
_INFRASTRUCTURE_STATUSES = (401, 402, 403, 404, 405, 407, 408, 429, 502, 503, 504)


class Endpoint(ChatServer):
    """A model as the agent: a base URL, such as `http://localhost:11434/v1`, and the variable that holds its key."""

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
