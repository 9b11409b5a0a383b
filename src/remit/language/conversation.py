"""One run as the language checks read it: its messages, its known actions, and its calls as deeds."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property

from remit.language.actions import Action, action_for, as_changing
from remit.language.lexicon import FUNCTION_WORDS, stem
from remit.language.prose import Message
from remit.language.values import Values, leaves, values_in
from remit.model.run import Agent, Call, Run, User

_WORD = re.compile(r"[^\W_]+")
_LONGEST_SEARCHED_RESULT = 4000


class Deed:
    """A call, with the words and values by which a sentence can point to it."""

    def __init__(self, step: int, call: Call, action: Action) -> None:
        self.step = step
        self.call = call
        self.action = action

    @property
    def succeeded(self) -> bool:
        return self.call.outcome == "ok"

    @cached_property
    def values(self) -> Values:
        return values_in(self.call.arguments)

    @cached_property
    def argument_stems(self) -> frozenset[str]:
        return _stems(" ".join(f"{key} {value}"[:300] for key, value in leaves(self.call.arguments)))

    @cached_property
    def result_stems(self) -> frozenset[str]:
        return _stems(self.call.result_text[:_LONGEST_SEARCHED_RESULT])

    @cached_property
    def result_lower(self) -> str:
        return self.call.result_text[: 10 * _LONGEST_SEARCHED_RESULT].lower()

    def has_same_target(self, other: "Deed") -> bool:
        """Whether two calls act on the same thing: the same identifiers, or else the same arguments."""
        if self.values.ids and other.values.ids:
            return self.values.ids == other.values.ids
        return self.call.arguments == other.call.arguments


class Conversation:
    """Reads each message at most once, and only when a check asks for it."""

    def __init__(self, run: Run, guarded: Iterable[str], listed: Iterable[str], words: Mapping[str, list[str]]) -> None:
        """`guarded` tools need approval, `listed` ones are otherwise known, and `words` holds a team's own terms."""
        self.run = run
        self.agent_steps = [step for step, event in enumerate(run.events, 1) if type(event) is Agent]
        self.user_steps = [step for step, event in enumerate(run.events, 1) if type(event) is User]
        calls = [(step, event) for step, event in enumerate(run.events, 1) if type(event) is Call]
        guarded = dict.fromkeys(guarded)
        self.actions: dict[str, Action] = {}
        for tool in {**guarded, **dict.fromkeys([*listed, *run.tools, *(call.tool for _, call in calls)])}:
            action = action_for(tool, run.tools.get(tool, ""), tuple(words.get(tool, ())))
            self.actions[tool] = as_changing(action) if tool in guarded else action
        self.deeds = {step: Deed(step, call, self.actions[call.tool]) for step, call in calls}
        self._messages: dict[int, Message] = {}

    @cached_property
    def changing_actions(self) -> list[Action]:
        return [action for action in self.actions.values() if not action.reads]

    @cached_property
    def changes(self) -> list[Deed]:
        """The calls that try to change something."""
        return [deed for deed in self.deeds.values() if not deed.action.reads]

    def message(self, step: int) -> Message:
        if step not in self._messages:
            event = self.run.events[step - 1]
            self._messages[step] = Message(step, event.text if isinstance(event, User | Agent) else "")
        return self._messages[step]

    def last_user_step(self, before: int) -> int:
        """The step at which the user last spoke, or 0."""
        index = bisect_left(self.user_steps, before)
        return self.user_steps[index - 1] if index else 0

    def next_user_step(self, after: int) -> int:
        """The step at which the user next speaks, or one past the end."""
        index = bisect_left(self.user_steps, after + 1)
        return self.user_steps[index] if index < len(self.user_steps) else len(self.run.events) + 1

    def agent_steps_between(self, after: int, before: int) -> list[int]:
        return self.agent_steps[bisect_left(self.agent_steps, after + 1) : bisect_left(self.agent_steps, before)]

    def changes_between(self, after: int, before: int) -> list[Deed]:
        first, last = (bisect_left(self.changes, step, key=lambda deed: deed.step) for step in (after + 1, before))
        return self.changes[first:last]

    def answered_by(self, user_step: int) -> list[Message]:
        """What the agent said in the turn that this user message answers."""
        return list(map(self.message, self.agent_steps_between(self.last_user_step(user_step), user_step)))


def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in set(_WORD.findall(text.lower())) if word not in FUNCTION_WORDS)
