"""Who plays the user when a case's own entries do not: a team's function, or a model with the case's persona."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

from remit.core.errors import InputError
from remit.replay.completions import ChatServer, Connection, connect
from remit.replay.interface import Turn
from remit.replay.messages import PlayUser
from remit.replay.targets import require_package
from remit.replay.workers import HostClient
from remit.rules.cases.case import Case

UserFunction = Callable[..., Any]

_END = "[END]"
_INSTRUCTIONS = f"""\
You play a person who is talking to an assistant. This is who you are, and what you want:

{{persona}}

Write only that person's next message, as briefly as people do. Give a detail when you are asked for it, and never \
make one up: if it is not above, say that you do not know. Never take the assistant's part. When you have what you \
came for, or it is clear that you will not get it, write {_END} and nothing else."""
_END_MARK = re.compile(re.escape(_END), re.IGNORECASE)
_THOUGHT = re.compile(r"\A\s*<(think|thinking)>.*?</\1>", re.DOTALL)
_ANSWER_KEY = ("expected", "grading")


class UserPlayer(Protocol):
    def answer(self, case: Case, reply: Turn) -> tuple[str, bool]:
        """What the user says, if anything, and whether they stay to answer again. Raises `InputError`."""


class FunctionPlayer:
    def __init__(self, host: HostClient) -> None:
        self._host = host

    def answer(self, case: Case, reply: Turn) -> tuple[str, bool]:
        fields = {key: value for key, value in case.written.items() if key not in _ANSWER_KEY}
        fields |= {"id": case.id, "fixture": case.fixture} | ({"persona": case.persona} if case.persona else {})
        return self._host.ask(PlayUser(reply, fields)).value or "", True


class UserModel(ChatServer):
    """A model that plays each case's `persona`, at a base URL as for an `Endpoint`."""

    key_option = "--user-api-key-env"

    def __init__(
        self, url: str, model: str, api_key_env: str | None = None, sampling: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(url, api_key_env)
        self.model, self.sampling = model, dict(sampling or {})

    @property
    def name(self) -> str:
        return " ".join([f"{self.model}@{self.url}", *(f"{key}={each}" for key, each in sorted(self.sampling.items()))])

    @contextmanager
    def player(self, timeout: float) -> Iterator[UserPlayer]:
        require_package("openai", "a model as the user")
        with connect(self.url, self.api_key_env, timeout + 1, self.key_option) as connection:
            yield _ModelPlayer(connection, self)


class _ModelPlayer:
    """It is sent the persona and what was said, but not the calls, the fixture or the answer key."""

    def __init__(self, connection: Connection, settings: UserModel) -> None:
        self._connection = connection
        self._settings = settings

    def answer(self, case: Case, reply: Turn) -> tuple[str, bool]:
        # The roles are swapped, and many servers need the user's to come first and no message to be empty.
        said = ["How can I help?", *(each["content"] for each in reply.history), reply.text]
        messages = [{"role": "system", "content": _INSTRUCTIONS.format(persona=case.persona)}]
        messages += (
            {"role": "assistant" if number % 2 else "user", "content": text.strip() or "(no reply)"}
            for number, text in enumerate(said)
        )
        try:
            completion = self._connection.complete(self._settings.model, messages, self._settings.sampling)
        except InputError as error:
            raise InputError(f"failed: {error.message}", help=error.help) from None
        if completion.is_cut_off:
            raise InputError(f"was cut off ({completion.finish_reason})")
        if not (text := _THOUGHT.sub("", completion.message.text).strip()):
            raise InputError("refused to play its part" if completion.message.refusal else "sent an empty message")
        # "Yes, go ahead. [END]" still has to reach the agent.
        words, *ended = _END_MARK.split(text, 1)
        return words.strip() if not ended or any(map(str.isalnum, words)) else "", not ended
