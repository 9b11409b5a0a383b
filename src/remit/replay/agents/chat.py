"""The built-in agent: a tool loop around a model at any endpoint that speaks OpenAI's Chat Completions."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from remit.errors import InputError
from remit.model.run import System
from remit.model.wording import shorten
from remit.readers.values import decode_arguments
from remit.replay.agents.player import NewPlayer, Player, need
from remit.replay.crashes import CrashError
from remit.replay.interface import Reply, Turn, as_text
from remit.replay.plan import Plan
from remit.replay.session import Session

if TYPE_CHECKING:
    from openai import OpenAI

MAX_STEPS = 25

_OPENAI = "api.openai.com"
# These say nothing about the model, so they must not count against it.
_NOT_THE_MODELS_FAULT = (401, 402, 403, 404, 405, 407, 408, 429, 502, 503, 504)


class Endpoint:
    """A base URL, such as `http://localhost:11434/v1`, and the variable that holds its API key.

    `OPENAI_API_KEY` is sent to no host but OpenAI's, unless it is named.
    """

    def __init__(self, url: str, api_key_env: str | None = None) -> None:
        try:
            parts = urlsplit(url)
            is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_usable = False
        if not is_usable or parts.username or parts.query:
            help = "give a base URL, such as http://localhost:11434/v1, and its key with `--api-key-env NAME`"
            raise InputError("the endpoint must be an HTTP URL without a password or a query", help=help)
        self.url = url.rstrip("/").removesuffix("/chat/completions")
        self.api_key_env = api_key_env or ("OPENAI_API_KEY" if parts.hostname == _OPENAI else None)

    @contextmanager
    def players(self, plan: Plan, timeout: float) -> Iterator[NewPlayer]:
        need("openai", "an endpoint as the agent")
        if not plan.model:
            raise InputError("an endpoint needs the name of a model", help="add `--model NAME`")
        key = os.environ.get(self.api_key_env, "").strip() if self.api_key_env else None
        if key == "":
            raise InputError("the variable for the API key is not set", help="`--api-key-env` takes a variable's name")
        from openai import OpenAI

        # The client would otherwise take a key from its own variables. The case's time limit comes before the client's.
        headers = {"Authorization": f"Bearer {key or 'none'}"}
        with OpenAI(base_url=self.url, api_key=key or "none", default_headers=headers, timeout=timeout + 1) as client:
            yield lambda: _ChatPlayer(client, self.url, plan, key)


class _Function(Struct):
    name: str
    arguments: Any = None


class _ToolCall(Struct):
    function: _Function
    id: str | None = None


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[_ToolCall] | None = None


class _Choice(Struct):
    message: dict[str, Any]
    finish_reason: str | None = None


class _Details(Struct):
    cached_tokens: int | None = None


class _Usage(Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_tokens_details: _Details | None = None


class _Completion(Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class _ChatPlayer(Player):
    def __init__(self, client: "OpenAI", url: str, plan: Plan, key: str | None) -> None:
        self._client = client
        self._url = url
        self._plan = plan
        self._key = key
        self._messages: list[Any] = []

    def start(self) -> str:
        return self._url

    def answer(self, turn: Turn, session: Session) -> Reply:
        if not turn.history:
            told = "\n\n".join(event.text for event in session.run.events if isinstance(event, System))
            self._messages = [{"role": "system", "content": told}] if told else []
        self._messages.append({"role": "user", "content": turn.text})
        for _ in range(MAX_STEPS):
            message, finish_reason = self._next_message(session)
            text = message.content or message.refusal or ""
            if not message.tool_calls and finish_reason != "length":
                return Reply(text)
            session.say(text)
            for call in message.tool_calls or ():
                answer = session.call(call.function.name, decode_arguments(call.function.arguments or {}))
                self._messages.append({"role": "tool", "tool_call_id": call.id, "content": as_text(answer.value)})
            if finish_reason == "length":
                raise CrashError("the model's reply was cut off at its limit of tokens")
            if session.is_over:
                break
        raise CrashError(f"the model was still calling tools after {MAX_STEPS} steps")

    def _next_message(self, session: Session) -> tuple[_Message, str | None]:
        try:
            completion = msgspec.json.decode(self._post(session), type=_Completion)
            choice = completion.choices[0]
            message = msgspec.convert(choice.message, _Message)
        except (ValueError, IndexError) as error:
            raise InputError(f"{self._url} did not answer with a chat completion: {error}") from None
        if usage := completion.usage:
            cached = (usage.prompt_tokens_details or _Details()).cached_tokens or 0
            session.note(
                Reply(input_tokens=usage.prompt_tokens, output_tokens=usage.completion_tokens, cached_tokens=cached)
            )
        # It goes back whole, since some models need their reasoning again.
        self._messages.append({key: value for key, value in choice.message.items() if value not in (None, [])})
        return message, choice.finish_reason

    def _post(self, session: Session) -> bytes:
        import openai

        tools = [{"type": "function", "function": msgspec.to_builtins(each)} for each in session.definitions.values()]
        try:
            # The extra body takes any server's own settings, and is spared the client's slow checks.
            return self._client.chat.completions.with_raw_response.create(
                model=self._plan.model or "",
                messages=[],
                extra_body={**(self._plan.sampling or {}), "messages": self._messages}
                | ({"tools": tools} if tools else {}),
            ).content
        except openai.APIConnectionError as error:
            raise InputError(f"cannot reach {self._url}: {self._safe(error.__cause__ or error)}") from None
        except openai.APIStatusError as error:
            problem = f"answered with status {error.status_code}: {self._safe(error.response.text)}"
            if error.status_code not in _NOT_THE_MODELS_FAULT:
                raise CrashError(f"the endpoint {problem}") from None
            help = "name the variable that holds its key with `--api-key-env`" if error.status_code == 401 else ""
            raise InputError(f"{self._url} {problem}", help=help) from None

    def _safe(self, said: object) -> str:
        """Some servers repeat the key that they were sent."""
        return shorten(str(said).replace(self._key, "…") if self._key else str(said), 300)

    def stop(self) -> None:
        """A request that is under way runs into the client's own time limit."""

    def close(self) -> None:
        """The client is shared."""
