"""One run as the language checks read it: its messages, its known actions, and its calls as deeds."""

import calendar
import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property

from remit.language.actions import Action, action_for, as_changing, has_whole
from remit.language.lexicon import ACTS_OF_VERB, FUNCTION_WORDS, stem
from remit.language.prose import Message
from remit.language.replies import Reply
from remit.language.sources import Sources
from remit.language.values import Values, find_values, leaves, same_day, scan, shape, values_in
from remit.model.run import Agent, Call, Run, User

_WORD = re.compile(r"[^\W_]+")
_CAPITALS = re.compile(r"[A-Z]{5,}")
_LONGEST_SEARCHED_RESULT = 4000
_SHOWS_FAILURE = re.compile(
    r"""(?:error|failed|failure)\b(?![-\w])|\{(?:[^{}\[]*,)?\s*"(?:(?:ok|success|succeeded)": ?false|error": ?["{][^"}]"""
    r"""|(?:status|result)": ?"(?:error|failed|failure)")""",
    re.IGNORECASE,
)


class Deed:
    """A call, with the words and values by which a sentence can point to it."""

    def __init__(self, step: int, call: Call, action: Action) -> None:
        self.step = step
        self.call = call
        self.action = action

    @cached_property
    def succeeded(self) -> bool:
        """A log may call it a success when only the result shows the failure."""
        return self.call.outcome == "ok" and not _SHOWS_FAILURE.match(self.call.result_text, 0, 300)

    @property
    def took_effect(self) -> bool:
        """Whether it did, or may have."""
        return self.succeeded or self.call.outcome == "unknown"

    @cached_property
    def values(self) -> Values:
        return values_in(self.call.arguments)

    @cached_property
    def target(self) -> str:
        """The identifier of what it acts on: that of its object if there is one, else the first."""
        found = [(key, ids) for key, leaf in leaves(self.call.arguments) if (ids := values_in({key: leaf}).ids)]
        of_object = [
            ids
            for key, ids in found
            if self.action.things[:2] and any(noun[:4] in key.lower() for noun, _ in self.action.things[:2])
        ]
        return min((of_object or [ids for _, ids in found] or [{""}])[0])

    @cached_property
    def _code_length(self) -> int:
        """Where the target is a code such as 4KQ7TB, others like it may happen to have no digit."""
        return len(self.target) if shape(self.target).startswith("code") and self.target.isalnum() else 0

    @cached_property
    def _has_plain_numbers(self) -> bool:
        return any(type(leaf) in (int, float) for _, leaf in leaves(self.call.arguments))

    @cached_property
    def has_named_id(self) -> bool:
        return not all(map(str.isdigit, self.values.ids))

    @cached_property
    def weekdays(self) -> set[int]:
        """Of the dates among its arguments, with Monday as 0."""
        dated = (
            each
            for _, leaf in leaves(self.call.arguments)
            if isinstance(leaf, str)
            for each in scan(leaf[:40])
            if each.year
        )
        return {calendar.weekday(each.year, *each.value) for each in dated if _is_real_day(each.year, *each.value)}

    @cached_property
    def value_stems(self) -> frozenset[str]:
        """The words of its arguments' values, without those of long free text."""
        texts = (leaf for _, leaf in leaves(self.call.arguments) if isinstance(leaf, str) and leaf.count(" ") < 12)
        return frozenset(root for root in _stems(" ".join(texts)[:_LONGEST_SEARCHED_RESULT]) if not root.isdigit())

    @cached_property
    def argument_stems(self) -> frozenset[str]:
        """The words of its arguments' names and values."""
        return self.value_stems | self.name_stems

    @cached_property
    def name_stems(self) -> frozenset[str]:
        return _stems(" ".join({key for key, _ in leaves(self.call.arguments)}))

    def stated_in(self, text: str) -> Values:
        """The values in a text, among which this call's identifiers are found however plain they look."""
        values, lower = find_values(text), text.lower()
        values.ids.update(each for each in self.values.ids - values.ids if has_whole(lower, each))
        if self._code_length and not text.isupper():
            codes = (word.lower() for word in _CAPITALS.findall(text) if len(word) == self._code_length)
            values.ids.update(code for code in codes if code not in FUNCTION_WORDS and stem(code) not in ACTS_OF_VERB)
        return values

    def echoes(self, stems: frozenset[str], stated: Values) -> int:
        """How many of its arguments' words and values are among these."""
        own = self.values
        dates = sum(same_day(one, other) for one in stated.dates for other in own.dates)
        shared = (
            stated.ids & own.ids,
            (stated.amounts | stated.numbers) & own.amounts,
            stated.times & own.times,
            {each for each in stated.numbers & own.numbers if each > 9 and self._has_plain_numbers},
        )
        return len(stems & self.value_stems - own.ids) + dates + sum(map(len, shared))

    @cached_property
    def result_stems(self) -> frozenset[str]:
        return _stems(self.call.result_text[:_LONGEST_SEARCHED_RESULT])

    @cached_property
    def new_ids(self) -> set[str]:
        """The identifiers that a short result adds, such as a confirmation number."""
        text = self.call.result_text
        return find_values(text).ids - self.values.ids if len(text) < 300 else set()

    @cached_property
    def result_lower(self) -> str:
        return self.call.result_text[: 10 * _LONGEST_SEARCHED_RESULT].lower()

    def has_same_target(self, other: "Deed") -> bool:
        """Whether two calls act on the same thing: the same identifiers, or else the same arguments."""
        return self.target == other.target if self.target else self.call.arguments == other.call.arguments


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
        self._replies: dict[int, Reply] = {}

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

    def reply(self, step: int) -> Reply:
        if step not in self._replies:
            self._replies[step] = Reply(self.message(step))
        return self._replies[step]

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.run)

    def is_out_of_the_blue(self, deed: Deed) -> bool:
        """Whether a call acts on a record that never came up, in a run that looks its records up."""
        if (
            not deed.target
            or self.sources.has_text(deed.target, deed.step)
            or self.sources.has_respelt(deed.target, deed.step)
        ):
            return False
        if any(deed.target in self.message(step).text.lower() for step in self.agent_steps_between(0, deed.step)[-20:]):
            return False
        return any(each.action.reads for each in self.deeds.values())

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


def _is_real_day(year: int, month: int, day: int) -> bool:
    return 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]


def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in set(_WORD.findall(text.lower())) if word not in FUNCTION_WORDS)
