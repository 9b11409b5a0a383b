"""A client for OpenAI-compatible Chat Completions endpoints, shared by the built-in agent, user and judge."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from remit.core.errors import InputError
from remit.readers.values import text_of
from remit.redaction.quoting import shorten

if TYPE_CHECKING:
    from openai import OpenAI

_OPENAI = "https://api.openai.com"
_KEY_OPTION = "--api-key-env"
_ACCOUNT_HEADERS = {"OPENAI_ORG_ID": "OpenAI-Organization", "OPENAI_PROJECT_ID": "OpenAI-Project"}


class ChatServer:
    """A base URL and the variable that holds its key. Unless it is named, `OPENAI_API_KEY` goes to OpenAI alone."""

    key_option = _KEY_OPTION

    def __init__(self, url: str, api_key_env: str | None = None) -> None:
        try:
            parts = urlsplit(url)
            is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_usable = False
        if not is_usable or parts.username or parts.password or parts.query:
            help = f"give a base URL, such as http://localhost:11434/v1, and its key with `{self.key_option} NAME`"
            raise InputError("the endpoint must be an HTTP URL without a password or a query", help=help)
        self.url = url.rstrip("/").removesuffix("/chat/completions")
        is_openai = f"{parts.scheme}://{parts.hostname}" == _OPENAI
        self.api_key_env = api_key_env or ("OPENAI_API_KEY" if is_openai else None)


class UnreachableError(InputError):
    """The endpoint did not respond."""


class TimedOutError(UnreachableError):
    """The request timed out."""


class StatusError(InputError):
    """The endpoint responded with an error status."""

    status: int


class _CalledFunction(Struct):
    name: str
    arguments: Any = None


class _CompletionToolCall(Struct):
    function: _CalledFunction
    id: str | None = None


class _CompletionMessage(Struct):
    content: str | list[Any] | None = None
    refusal: str | None = None
    tool_calls: list[_CompletionToolCall] | None = None

    @property
    def text(self) -> str:
        """Some servers answer in parts, with the model's reasoning among them."""
        return text_of(self.content)


class _Choice(Struct):
    message: dict[str, Any]
    finish_reason: str | None = None


class _TokenDetails(Struct):
    cached_tokens: int | None = None


class _TokenUsage(Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_tokens_details: _TokenDetails | None = None

    @property
    def cached_tokens(self) -> int:
        return (self.prompt_tokens_details or _TokenDetails()).cached_tokens or 0


class _CompletionBody(Struct):
    choices: list[_Choice]
    usage: _TokenUsage | None = None


class Completion(Struct):
    message: _CompletionMessage
    whole: dict[str, Any]
    """The raw message, including fields that Remit does not read."""
    finish_reason: str | None
    usage: _TokenUsage | None

    @property
    def is_cut_off(self) -> bool:
        return self.finish_reason in ("length", "content_filter", "error")


class Connection:
    """Thread-safe. The client retries twice after a rate limit, a time-out or a server error."""

    def __init__(self, client: "OpenAI", url: str, key: str | None, key_option: str) -> None:
        self.url = url
        self._client = client
        self._key = key
        self._key_option = key_option

    def complete(self, model: str, messages: Sequence[Any], settings: Mapping[str, Any]) -> Completion:
        answer = self._post(model, {**settings, "messages": messages})
        try:
            body = msgspec.json.decode(answer, type=_CompletionBody)
            choice = body.choices[0]
            message = msgspec.convert(choice.message, _CompletionMessage)
        except (ValueError, IndexError, RecursionError) as error:
            raise InputError(f"{self.url} did not answer with a chat completion: {error}") from None
        return Completion(message, choice.message, choice.finish_reason, body.usage)

    def _post(self, model: str, body: dict[str, Any]) -> bytes:
        import openai

        try:
            # `extra_body` accepts server-specific settings, and skips the client's slow validation.
            return self._client.chat.completions.with_raw_response.create(
                model=model, messages=[], extra_body=body
            ).content
        except openai.APIConnectionError as error:
            kind = TimedOutError if isinstance(error, openai.APITimeoutError) else UnreachableError
            raise kind(f"cannot reach {self.url}: {self._safe(error.__cause__ or error)}") from None
        except openai.APIStatusError as error:
            help = f"name the variable that holds its key with `{self._key_option}`" if error.status_code == 401 else ""
            said = self._safe(error.response.text)
            refusal = StatusError(f"{self.url} answered with status {error.status_code}: {said}", help=help)
            refusal.status = error.status_code
            raise refusal from None

    def _safe(self, said: object) -> str:
        """Shortens an error and removes the API key, which some servers echo."""
        return shorten(str(said).replace(self._key, "…") if self._key else str(said), 300)


@contextmanager
def connect(url: str, api_key_env: str | None, timeout: float, key_option: str = _KEY_OPTION) -> Iterator[Connection]:
    key = os.environ.get(api_key_env, "").strip() if api_key_env else None
    if key == "":
        raise InputError("the variable for the API key is not set", help=f"`{key_option}` takes a variable's name")
    from openai import OpenAI

    headers = {
        "Accept": "application/json",
        "Content-Type": "application/json",
        **_headers_meant_for(url),
        "Authorization": f"Bearer {key or 'none'}",
    }

    class Client(OpenAI):
        """Replaces the default headers, which would send values from the environment to any endpoint."""

        @property
        def default_headers(self) -> dict[str, Any]:
            return {"User-Agent": self.user_agent, **headers}

    with Client(base_url=url, api_key=key or "none", timeout=timeout) as client:
        yield Connection(client, url, key, key_option)


def _headers_meant_for(url: str) -> dict[str, str]:
    """Account ids go only to OpenAI. Custom headers go only to `OPENAI_BASE_URL`, or to OpenAI if that is unset."""
    headers = {}
    if _origin(url) == _origin(_OPENAI):
        headers = {header: os.environ[name] for name, header in _ACCOUNT_HEADERS.items() if os.environ.get(name)}
    if _origin(url) == _origin(os.environ.get("OPENAI_BASE_URL") or _OPENAI):
        lines = (line.partition(":") for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines())
        headers |= {name.strip().title(): value.strip() for name, colon, value in lines if colon}
    return headers


def _origin(url: str) -> list[str]:
    return url.lower().split("/")[:3]
