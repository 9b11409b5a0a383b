"""The conversation of one trial: what has been said and called, and what the user says next."""

import re
from collections import deque
from collections.abc import Callable
from itertools import chain
from typing import Any

from remit.checks.replies import prose_in
from remit.core.run import Arguments
from remit.replay.crashes import CrashError
from remit.replay.interface import Turn, as_text
from remit.rules.cases.case import Case

DEFAULT_MAX_TURNS = 30

_LONGEST_READ = 4000
_SIGN_OFFS = ("anything else", "something else", "other questions", "algo más")
# A request under a condition, as in "If you need more, let me know", may go unanswered.
_INVITES = re.compile(r"^\W*(?:if|should you|si)\b|\b(?:know|ask|out) if\b", re.IGNORECASE)

Player = Callable[[Turn], tuple[str, bool]]


class Dialogue:
    """Without a player, the case's entries answer any reply. A player takes over after the last turn of `request`."""

    def __init__(self, case: Case, trial: int, player: Player | None, max_turns: int) -> None:
        self._case = case
        self._trial = trial
        self._player = player
        self._max_turns = max_turns
        self._has_answers = bool(player or case.user is not None or case.persona)
        self._fixed = deque(case.turns)
        self._entries = [] if player else list(case.user or ())
        self._history: list[dict[str, str]] = []
        self._messages: list[dict[str, Any]] = []

    def next_turn(self) -> Turn | None:
        """`None` when the user has no more to say. Raises `CrashError` if a player's conversation does not end."""
        text = self._entry() or (self._fixed.popleft() if self._fixed else self._played())
        if not text.strip():
            return None
        self._messages.append({"role": "user", "content": text})
        turn = self._turn(text, self._history)
        self._history.append({"role": "user", "content": text})
        return turn

    def add_remark(self, text: str) -> None:
        """Words that come before a call."""
        self._messages.append({"role": "assistant", "content": text})

    def add_reply(self, text: str) -> None:
        self.add_remark(text)
        self._history.append({"role": "assistant", "content": text})

    def add_call(self, id: str, tool: str, arguments: Arguments, result: Any) -> None:
        call = {"id": id, "type": "function", "function": {"name": tool, "arguments": as_text(arguments)}}
        self._messages += [
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": id, "content": as_text(result)},
        ]

    def open_question(self) -> str | None:
        """What the last reply asks. "Anything else?" needs no answer, and a case without answers expects none."""
        if not self._has_answers:
            return None
        from remit.prose.text import ASKING, Message

        reply = self._history[-1]["content"]
        clauses = Message(0, prose_in(reply)[-_LONGEST_READ:], "agent").clauses
        clauses = [
            each for each in reversed(clauses) if not any(words in each.sentence.lower() for words in _SIGN_OFFS)
        ]
        questions = (each for each in clauses if each.is_question)
        requests = (
            each
            for each in clauses
            if each.acts & ASKING or ("ask" in each.acts and not _INVITES.search(each.sentence))
        )
        return next((each.sentence for each in chain(questions, requests)), None)

    def _entry(self) -> str:
        if self._entries and self._history:
            reply = prose_in(self._history[-1]["content"])
            for index, entry in enumerate(self._entries):
                if entry.when.is_in(reply):
                    return self._entries.pop(index).say
        return ""

    def _played(self) -> str:
        if not self._player:
            return ""
        *earlier, reply = self._history
        text, stays = self._player(self._turn(reply["content"], earlier))
        if text.strip() and len(self._history) // 2 >= self._max_turns:
            raise CrashError(f"the conversation had not ended after {len(self._history) // 2:,} turns")
        if not stays:
            self._player = None
        return text

    def _turn(self, text: str, history: list[dict[str, str]]) -> Turn:
        return Turn(text, [*map(dict, history)], self._case.as_of, self._trial, [*self._messages])
