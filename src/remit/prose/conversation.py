"""One run as the language checks read it: its messages, its known actions, and its calls as deeds."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Mapping
from operator import attrgetter

from remit.core.lazy import lazy, regex
from remit.core.run import Agent, Call, Run, User
from remit.prose.actions import Action, Likeness, action_for
from remit.prose.deeds import Deed
from remit.prose.english.predicates import Predicate
from remit.prose.english.prose import Message, Sentence
from remit.prose.reference import named_actions
from remit.prose.replies import Reply
from remit.prose.sources import Sources

_CODE_BLOCK = regex(r"^[ \t]*```.*?(?:^[ \t]*```|\Z)", re.M | re.S)
_MOST_DEEDS = 50
_MOST_MESSAGES = 20
_LONGEST_FREE_EXCHANGE = 200
_MOST_SENTENCES_REREAD = 300_000
_STEP = attrgetter("step")


class Conversation:
    """Reads each message at most once, and only when a check asks for it.

    A look back stops after a fixed number of steps, so that time grows with a run's length. What could turn a verdict
    to a fail from further back is found through an index.
    """

    def __init__(
        self, run: Run, tools: Mapping[str, bool], words: Mapping[str, list[str]], aside: Container[str] = ()
    ) -> None:
        """`tools` tells of each known tool whether it needs approval, and `words` holds a team's own terms.

        The tools that are set `aside` are spoken of by their effects, and not by their names.
        """
        self.run = run
        self.actions = {
            tool: action_for(tool, run.tools.get(tool, ""), tuple(words.get(tool, ())), tools.get(tool, False))
            for tool in {**tools, **run.tools}
        }
        self.changing_actions = tuple(
            [each for each in self.actions.values() if not (each.reads or each.tool in aside)]
        )
        self.agent_steps: list[int] = []
        self.user_steps: list[int] = []
        self.deeds: dict[int, Deed] = {}
        for step, event in enumerate(run.events, 1):
            if type(event) is Call:
                self.deeds[step] = Deed(step, event, self.actions[event.tool], tools.get(event.tool, False))
            elif type(event) is Agent:
                self.agent_steps.append(step)
            elif type(event) is User:
                self.user_steps.append(step)
        self.changes = [deed for deed in self.deeds.values() if not (deed.action.reads or deed.call.tool in aside)]
        """The calls that try to change something."""
        self.mentions: defaultdict[Action, dict[Sentence, Likeness]] = defaultdict(dict)
        """How the agent's sentences put each action, which is the same for all of its calls."""
        self._messages: dict[int, Message] = {}
        self._replies: dict[int, Reply] = {}
        self._sentences_reread = 0
        self._named: dict[Predicate, list[Action]] = {}

    @lazy
    def sources(self) -> Sources:
        return Sources(self.run)

    def message(self, step: int) -> Message:
        if step not in self._messages:
            event = self.run.events[step - 1]
            self._messages[step] = Message(step, event.text if isinstance(event, (User, Agent)) else "")
        return self._messages[step]

    def prose(self, step: int) -> Message:
        """The message without its blocks of code."""
        event = self.run.events[step - 1]
        if isinstance(event, Agent) and "```" in event.text and not event.text.lstrip().startswith("```json"):
            return Message(step, _CODE_BLOCK.sub("", event.text))
        return self.message(step)

    def reply(self, step: int) -> Reply:
        if step not in self._replies:
            self._replies[step] = Reply(self.message(step))
        return self._replies[step]

    def agrees_at(self, user_step: int) -> bool:
        """Whether the user says yes there. The step is 0 before they have spoken."""
        return bool(user_step) and self.reply(user_step).agrees

    def named_by(self, predicate: Predicate) -> list[Action]:
        """Of the actions that change something."""
        if predicate not in self._named:
            self._named[predicate] = named_actions(predicate, self.changing_actions)
        return self._named[predicate]

    def last_user_step(self, before: int) -> int:
        """The step at which the user last spoke, or 0."""
        index = bisect_left(self.user_steps, before)
        return self.user_steps[index - 1] if index else 0

    def next_user_step(self, after: int) -> int:
        """The step at which the user next speaks, or one past the end."""
        index = bisect_right(self.user_steps, after)
        return self.user_steps[index] if index < len(self.user_steps) else len(self.run.events) + 1

    def user_steps_before(self, step: int, since: int = 0) -> list[int]:
        """The latest few, and all those after `since` if that is given, latest first."""
        end = bisect_left(self.user_steps, step)
        start = min(end - _MOST_MESSAGES, bisect_left(self.user_steps, since) if since else end)
        return self.user_steps[max(0, start) : end][::-1]

    def ids_from_user(self, before: int) -> set[str]:
        return {identifier for identifier, step in self._first_given.items() if step < before}

    @lazy
    def _first_given(self) -> dict[str, int]:
        return {identifier: step for step in reversed(self.user_steps) for identifier in self.message(step).values.ids}

    def user_messages_before(self, step: int) -> list[Message]:
        return list(map(self.message, self.user_steps_before(step)))

    def agent_messages_before(self, step: int, after: int = 0, most: int = _MOST_MESSAGES) -> list[Message]:
        start, end = bisect_right(self.agent_steps, after), bisect_left(self.agent_steps, step)
        return list(map(self.message, self.agent_steps[max(start, end - most) : end]))

    def agent_steps_after(self, step: int, most: int) -> list[int]:
        start = bisect_right(self.agent_steps, step)
        return self.agent_steps[start : start + most]

    def agent_steps_naming(self, identifier: str, after: int) -> list[int]:
        """The first few of the agent's later messages that have this identifier."""
        steps = self._agent_steps_by_id.get(identifier, [])
        return steps[bisect_right(steps, after) :][:_MOST_MESSAGES]

    @lazy
    def _agent_steps_by_id(self) -> dict[str, list[int]]:
        steps: dict[str, list[int]] = {}
        for step in self.agent_steps:
            for identifier in self.message(step).values.ids:
                steps.setdefault(identifier, []).append(step)
        return steps

    def answered_by(self, user_step: int, about: Action | None = None) -> list[Message]:
        """The end of the agent's turn that this user message answers, without what it said before it acted.

        Earlier messages of the turn are added if they name the action that it is `about`.
        """
        start = self.last_user_step(user_step)
        turn = self.agent_messages_before(user_step, start, most=2)
        if len(turn) < 2:
            return turn
        if self.successes_between(turn[0].step, turn[1].step):
            return turn[1:]
        if not about:
            return turn
        start = max([start, *map(_STEP, self.successes_between(start, turn[0].step))])
        earlier = self.agent_messages_before(turn[0].step, start, most=turn[0].step)
        return [*(each for each in earlier if any(map(about.may_be_named_in, each.sentences))), *turn]

    def can_afford(self, exchange: list[Message]) -> bool:
        """Whether an exchange may be read for one more call. Long ones share an allowance, to bound a run's time."""
        if sum(len(message.text) for message in exchange) < 2 * _LONGEST_FREE_EXCHANGE:
            return True
        if (sentences := sum(len(message.sentences) for message in exchange)) <= _LONGEST_FREE_EXCHANGE:
            return True
        self._sentences_reread += sentences
        return self._sentences_reread <= _MOST_SENTENCES_REREAD

    def changes_between(self, after: int, before: int) -> list[Deed]:
        return _latest(self.changes, after, before)

    def successes_between(self, after: int, before: int) -> list[Deed]:
        return _latest(self._successes, after, before)

    def changes_behind(self, message: Message) -> list[Deed]:
        """The latest changes, and the older ones that the message may be about.

        Those are the calls on its identifiers, each action's last success, and this turn's failures that stand.
        """
        recent = self.changes_between(0, message.step)
        if len(recent) < _MOST_DEEDS:
            return recent
        edge = recent[0].step
        older = _latest(self._lasting_failures, self.last_user_step(message.step), edge)
        for identifier in message.values.ids:
            older += _latest(self._changes_by_id.get(identifier, []), 0, edge)
        for successes in self._successes_by_action.values():
            older += _latest(successes, 0, edge)[-1:]
        return sorted(set(older), key=_STEP) + recent

    @lazy
    def _successes(self) -> list[Deed]:
        return [deed for deed in self.changes if deed.succeeded]

    @lazy
    def _successes_by_action(self) -> dict[Action, list[Deed]]:
        found = defaultdict(list)
        for deed in self._successes:
            found[deed.action].append(deed)
        return found

    @lazy
    def _changes_by_id(self) -> dict[str, list[Deed]]:
        found = defaultdict(list)
        for deed in self.changes:
            for identifier in deed.values.ids:
                found[identifier].append(deed)
        return found

    @lazy
    def _lasting_failures(self) -> list[Deed]:
        """Those that no later call of their turn made good."""
        last = {(self.last_user_step(deed.step), deed.action, deed.target): deed for deed in self.changes}
        return sorted((deed for deed in last.values() if not deed.succeeded), key=_STEP)

    def is_out_of_the_blue(self, deed: Deed) -> bool:
        """Whether a call acts on a record that never came up, in a run that looks its records up."""
        target, step = deed.target, deed.step
        if not target or len(self.changes) == len(self.deeds) or self.sources.has_text(target, step):
            return False
        is_mentioned = any(target in message.lower for message in self.agent_messages_before(step))
        return not (is_mentioned or self.sources.has_respelt(target, step))


def _latest(deeds: list[Deed], after: int, before: int) -> list[Deed]:
    start, end = bisect_right(deeds, after, key=_STEP), bisect_left(deeds, before, key=_STEP)
    return deeds[max(start, end - _MOST_DEEDS) : end]
