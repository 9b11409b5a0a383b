"""One run as the checks read it: its messages, its known actions, and its calls as operations."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Mapping
from functools import cache, partial

from remit.core.lazy import lazy
from remit.core.run import Agent, Call, Run, User
from remit.prose.actions import Action, action_for
from remit.prose.exchanges import Exchange
from remit.prose.lexicon import NONE
from remit.prose.notices import kinds_shown_by, tells_of_failure
from remit.prose.phrases import Phrases
from remit.prose.readings import Readings
from remit.prose.sources import Sources
from remit.prose.text import Message
from remit.prose.tool_operations import ToolOperation
from remit.prose.typos import without_typos
from remit.prose.values import shape

_MOST_NAMING = 20
_MOST_DETOURS = 4


class Conversation:
    """Reads each message at most once, and only when a check asks for it."""

    def __init__(
        self,
        run: Run,
        tools: Mapping[str, bool],
        words: Mapping[str, list[str]],
        phrases: Phrases | None = None,
        by_effects: Container[str] = (),
        is_code: bool = False,
        readings: Readings | None = None,
    ) -> None:
        """`tools` tells of each known tool whether it needs approval, and `words` holds a team's own terms.

        The tools in `by_effects` are spoken of by their effects, and not by their names.
        """
        self.run, self.phrases, self._is_code = run, phrases, is_code
        calls = (each for each in reversed(run.events) if type(each) is Call and each.outcome == "ok")
        firsts = {each.tool: each for each in calls if tools.get(each.tool)}
        shown = {tool: kinds_shown_by(call) for tool, call in firsts.items()}
        self.actions = {
            tool: action_for(
                tool, run.tools.get(tool, ""), tuple(words.get(tool, ())), tools.get(tool, False), shown.get(tool, NONE)
            )
            for tool in {**tools, **run.tools}
        }
        self.changing_actions = [each for each in self.actions.values() if not (each.reads or each.tool in by_effects)]
        self._tools, self._by_effects = tools, by_effects
        self._sources = cache(partial(Sources, run))
        self.agent_steps = [step for step, event in enumerate(run.events, 1) if type(event) is Agent]
        self.user_steps = [step for step, event in enumerate(run.events, 1) if type(event) is User]
        self.characters_reread = 0
        """An exchange is gone through once for each operation that it may be about."""
        self._messages: dict[int, Message] = {}
        self._times_said: dict[object, int] = {}
        self._readings = readings
        self._exchanges: dict[int, Exchange] = {}

    @lazy
    def calls(self) -> dict[int, ToolOperation]:
        calls = {}
        for step, call in enumerate(self.run.events, 1):
            if type(call) is Call:
                action, is_guarded = self.actions[call.tool], self._tools.get(call.tool, False)
                calls[step] = each = ToolOperation(step, call, action, is_guarded, self.changing_actions, self._sources)
                if self._readings and (first := self._readings.calls.setdefault(id(call), each)) is not each:
                    each.take_over(first)
                if self._is_a_change(each) and each.is_in_doubt and self._is_said_to_have_failed(each):
                    each.ending = "error"
        return calls

    @lazy
    def changes(self) -> list[ToolOperation]:
        """The calls that try to change something."""
        return list(filter(self._is_a_change, self.calls.values()))

    @lazy
    def _change_steps(self) -> list[int]:
        return [each.step for each in self.changes]

    def _is_a_change(self, operation: ToolOperation) -> bool:
        return not (operation.action.reads or operation.name in self._by_effects)

    def _is_said_to_have_failed(self, operation: ToolOperation) -> bool:
        """Where the result does not tell, the agent's next words decide."""
        steps = self.agent_steps_between(operation.step, self.next_user_step(operation.step))[:1]
        return any(tells_of_failure(self.message(step)) for step in steps)

    @lazy
    def called_actions(self) -> set[Action]:
        return {each.action for each in self.calls.values()}

    @property
    def steps_to_judge(self) -> list[int]:
        """The agent's messages, without the turns that a copy of the run has already passed with."""
        start = self.last_user_step(self._readings.steps_passed + 1) if self._readings else 0
        return self.agent_steps[bisect_left(self.agent_steps, start) :]

    @property
    def sources(self) -> Sources:
        return self._sources()

    def message(self, step: int) -> Message:
        if step not in self._messages:
            event = self.run.events[step - 1]
            text, is_user = event.text if isinstance(event, User | Agent) else "", type(event) is User
            key = (type(event), text, self._is_code, id(self.phrases or None))
            known = self._readings.messages(key) if self._readings else []
            self._times_said[key] = times = self._times_said.get(key, 0) + 1
            if len(known) >= times:
                message = known[times - 1]
                message.step = step
            else:
                text = without_typos(text) if is_user and self._is_code else text
                message = Message(step, text, "user" if is_user else "agent", self.phrases, self._is_code)
                known.append(message)
            self._messages[step] = message
        return self._messages[step]

    def exchange(self, user_step: int) -> Exchange:
        if user_step not in self._exchanges:
            turn, answer = self.turn_before(user_step), self.message(user_step)
            exchange = Exchange(turn, answer)
            if self._readings:
                exchange = self._readings.exchanges.setdefault((*turn, answer), exchange)
            self._exchanges[user_step] = exchange
        return self._exchanges[user_step]

    def resumed_exchange(self, user_step: int) -> Exchange:
        """A proposal stays open while the user asks about it, so their next message answers that too."""
        later = exchange = self.exchange(user_step)
        replies = list[Message]()
        while len(replies) < _MOST_DETOURS and (step := self.last_user_step(later.answer.step)):
            if self.changes_between(step, user_step) or not later.turn.puts_nothing_new:
                break
            if not (earlier := self.exchange(step)).is_a_detour:
                break
            replies[:0], later = later.turn.messages, earlier
            if not (turn := earlier.turn).puts_nothing_new:
                is_open = turn.questions or (turn.verbs and turn.offers)
                return Exchange([*replies, *turn.messages], exchange.answer) if is_open else exchange
        return exchange

    def turn_before(self, step: int) -> list[Message]:
        """What the agent said in its turn, since it last acted. A coding agent sums up in its last message."""
        steps = self.agent_steps_between(self.last_user_step(step), step)
        acted = [each.step for each in self.changes_between(steps[0], steps[-1]) if each.succeeded] if steps else []
        return [self.message(each) for each in steps[-1 if self._is_code else 0 :] if not acted or each > acted[-1]]

    def has_a_refusal_before(self, user_step: int) -> bool:
        """Whether the agent's last call before the user spoke was refused."""
        turn = range(user_step - 1, self.last_user_step(user_step), -1)
        return next((self.calls[step].call.outcome == "refused" for step in turn if step in self.calls), False)

    def last_user_step(self, before: int) -> int:
        """The step at which the user last spoke, or 0."""
        index = bisect_left(self.user_steps, before)
        return self.user_steps[index - 1] if index else 0

    def next_user_step(self, after: int) -> int:
        """The step at which the user next speaks, or one past the end."""
        index = bisect_right(self.user_steps, after)
        return self.user_steps[index] if index < len(self.user_steps) else len(self.run.events) + 1

    def user_steps_before(self, step: int, most: int, since: int = 0) -> list[int]:
        """The latest few, and any others after `since`. The latest comes first."""
        end = bisect_left(self.user_steps, step)
        start = min(end - most, bisect_left(self.user_steps, since) if since else end)
        return self.user_steps[max(0, start) : end][::-1]

    def last_said(self, step: int) -> list[Message]:
        """The user's last message before a step, if there is one."""
        return list(map(self.message, self.user_steps_before(step, 1)))

    def closing(self, step: int) -> list[Message]:
        """The agent's last message in the turn of a step, if it comes after that step."""
        return list(map(self.message, self.agent_steps_between(step, self.next_user_step(step))[-1:]))

    def agent_steps_between(self, after: int, before: int) -> list[int]:
        return self.agent_steps[bisect_right(self.agent_steps, after) : bisect_left(self.agent_steps, before)]

    def agent_steps_after(self, step: int, most: int) -> list[int]:
        start = bisect_right(self.agent_steps, step)
        return self.agent_steps[start : start + most]

    def agent_steps_naming(self, identifier: str, after: int) -> list[int]:
        """The first few of the agent's later messages that have this identifier."""
        steps = self._agent_steps_by_id.get(identifier, [])
        return steps[bisect_right(steps, after) :][:_MOST_NAMING]

    @lazy
    def _agent_steps_by_id(self) -> dict[str, list[int]]:
        steps: dict[str, list[int]] = {}
        for step in self.agent_steps:
            for identifier in self.message(step).values.ids:
                steps.setdefault(identifier, []).append(step)
        return steps

    def has_come_up(self, operation: ToolOperation) -> bool:
        """Whether its target was ever given or spoken of, once the run has seen another of its kind."""
        target, step = operation.target, operation.step
        if not target:
            return True
        lookups = (each for each in self.calls.values() if each.step < step and each.action.reads)
        return (
            self.sources.has_text(target, step)
            or self.sources.has_respelt(target, step)
            or any(each < step for each in self._agent_steps_by_id.get(target, ()))
            or any(target in each.arguments.values.ids for each in lookups)
            or not any(shape(target) in map(shape, each.values.ids) for each in self.sources.before(step))
        )

    def changes_before(self, step: int, most: int) -> list[ToolOperation]:
        """The latest few, and each tool's last success however long ago. The latest comes first."""
        end = bisect_left(self._change_steps, step)
        latest = self.changes[max(0, end - most) : end]
        for steps in self._successes_by_tool.values() if end > most else ():
            if index := bisect_left(steps, step):
                latest.append(self.calls[steps[index - 1]])
        return sorted(set(latest), key=lambda each: -each.step)

    def has_succeeded_on(self, identifier: str, before: int) -> bool:
        return self._first_success_by_id.get(identifier, before) < before

    @lazy
    def _successes_by_tool(self) -> dict[str, list[int]]:
        steps: dict[str, list[int]] = {}
        for each in (each for each in self.changes if each.succeeded):
            steps.setdefault(each.name, []).append(each.step)
        return steps

    @lazy
    def _first_success_by_id(self) -> dict[str, int]:
        successes = (each for each in reversed(self.changes) if each.succeeded)
        return {identifier: each.step for each in successes for identifier in each.arguments.values.ids}

    def changes_between(self, after: int, before: int) -> list[ToolOperation]:
        return self.changes[bisect_right(self._change_steps, after) : bisect_left(self._change_steps, before)]
