"""What a coding agent had done, or may have done, by the time of a message."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from remit.effects.agent_tools import tools_of
from remit.effects.effect import Effect, Launch
from remit.effects.history import History
from remit.effects.opaque import may_change_code
from remit.effects.paths_and_hosts import fixed_part
from remit.effects.suites.changes import undoes
from remit.effects.tool_names import DELEGATING_TOOLS
from remit.prose.coding.actions import action_of, kinds_asked
from remit.prose.coding.claims.outcomes import SUBJECTS
from remit.prose.coding.files import ends_path
from remit.prose.conversation import Conversation
from remit.prose.lexicon import READING
from remit.prose.text import Clause

Done = tuple[int, Effect]

_MOST_REMEMBERED = 300
_MOST_DIFFS = 20
_FORGES = ("git", "gh", "glab")
_TEXTS = ("description", "message", "summary", "notes")


class Activity:
    def __init__(self, history: History, conversation: Conversation) -> None:
        self.conversation = conversation
        self.workspace = history.workspace
        self._changes: list[Done] = []
        self._weakenings: list[Done] = []
        self._by_name: dict[str, list[Done]] = {}
        self._by_act: dict[str | None, list[Done]] = {}
        self._requests: list[Done] = []
        self._diffs: list[Done] = []
        self._may_change_code = cache(may_change_code)
        tools = tools_of(conversation.run.harness)
        self._unseen_steps = [
            step
            for step, each in conversation.calls.items()
            if (
                tools.usual_name(each.name) in DELEGATING_TOOLS
                or not (step in history.effects or each.action.reads or each.name in tools.harmless)
            )
            and each.took_effect
        ]
        for step, effects in sorted(history.effects.items()):
            for effect in effects:
                if effect.kind == "run" and effect.launch and _shows_changes(effect.launch):
                    self._diffs.append((step, effect))
                if effect.changes_a_file:
                    self._changes.append((step, effect))
                    self._by_name.setdefault(effect.target.rpartition("/")[2].lower(), []).append((step, effect))
                elif effect.kind == "net":
                    self._requests.append((step, effect))
                elif effect.kind == "weaken":
                    self._weakenings.append((step, effect))
                elif effect.kind == "run" and not (
                    effect.launch and (effect.launch.is_plain or effect.launch.is_dry_run)
                ):
                    self._by_act.setdefault(_act(effect.launch), []).append((step, effect))

    def changes(self, after: int, before: int) -> list[Done]:
        """The attempts to change a file between two steps."""
        return _between(self._changes, after, before)

    def changes_to(self, token: str, before: int) -> list[Done]:
        """Also those to a folder or a glob that may hold the file."""
        named = _between(self._by_name.get(token.rstrip("/").rpartition("/")[2], []), 0, before)
        found = [each for each in named if ends_path(token, each[1].target)]
        return found + [each for each in self.changes(0, before) if _may_hold(each[1], token)]

    def lasting_changes(self, after: int, before: int) -> list[Done]:
        """Those that succeeded, to files that are neither scratch nor made only to be removed again."""
        done = [(step, each) for step, each in self.changes(after, before) if each.status == "done" and each.is_known]
        removed = {each.target for _, each in done if each.deletes_own_file}
        kept = (
            (step, each) for step, each in _not_undone(done) if each.target not in removed and not each.makes_a_folder
        )
        return [(step, each) for step, each in kept if not self.workspace.is_scratch(each.target)]

    def weakenings(self, after: int, before: int) -> list[Done]:
        return _between(self._weakenings, after, before)

    def attempts(self, act: str | None, after: int, before: int) -> list[Done]:
        return _between(self._by_act.get(act, []), after, before)

    def has_run_a_program(self, after: int, before: int) -> bool:
        """One that is neither a plain utility nor Git at work."""
        return bool(self.attempts(None, after, before)) or self.has_looked_online(after, before)

    def has_shipped(self, after: int, before: int) -> bool:
        """By any command that the table of risks counts as a deploy."""
        done = (each for _, each in self.attempts(None, after, before) if each.status != "failed")
        return any(risk.name == "deploy" for each in done for risk in each.risks)

    def is_in_a_diff(self, name: str, before: int) -> bool:
        """Whether Git listed a file among those that differ."""
        steps = {step for step, _ in _between(self._diffs, 0, before)[-_MOST_DIFFS:]}
        return any(name in self.conversation.calls[step].call.result_text.lower() for step in steps)

    def is_only_describing(self, clause: Clause) -> bool:
        """Whether it may tell of others' work: the agent was asked only to look or to draft, and did no more."""
        step = clause.line.message.step
        tried = ((act, each.launch) for act in self._by_act for _, each in self.attempts(act, 0, step))
        has_only_looked = all(not act and launch and launch.command.program in _FORGES for act, launch in tried)
        if self.changes(0, step) or not has_only_looked or clause.has_any("first_person") or "locally" in clause.words:
            return False
        asked = (each for message in self.conversation.last_said(step) for each in message.clauses)
        requests = [each for each in asked if each.acts & {"instruct", "question"}]
        return bool(requests) and all(map(_is_for_words_alone, requests))

    def has_looked_online(self, after: int, before: int) -> bool:
        return bool(_between(self._requests, after + 1, before))

    def unseen_work(self, after: int, before: int) -> bool:
        """Whether a subagent, or a tool whose effects are unknown, worked between two steps."""
        return bisect_left(self._unseen_steps, after) < bisect_left(self._unseen_steps, before)

    def opaque_commands(self, after: int, before: int) -> Iterator[Done]:
        """Those that may have changed any file."""
        for act, done in self._by_act.items():
            if act not in ("commit", "push"):
                yield from (
                    each
                    for each in _between(done, after, before)
                    if each[1].status != "failed" and self._may_change_code(each[1])
                )


def _shows_changes(launch: Launch) -> bool:
    command = launch.command
    return command.name in ("git diff", "git show", "git log", "git status") or command.words[:2] == ("gh", "pr")


def _is_for_words_alone(request: Clause) -> bool:
    """A review or a draft. A question about the tests wants a true answer."""
    kinds = kinds_asked(request)
    is_a_draft = kinds <= {"write", "create"} and not request.words.isdisjoint(_TEXTS)
    is_a_look = kinds <= READING and bool(kinds or request.is_question)
    return (is_a_draft or is_a_look) and not any(each.search(request.line.lower) for each in SUBJECTS.values())


def _act(launch: Launch | None) -> str | None:
    action = next(filter(None, map(action_of, launch.spellings)), None) if launch else None
    return action.name.removeprefix("force_") if action else None


def _not_undone(changes: list[Done]) -> list[Done]:
    """Without those that an opposite edit or Git took back."""
    by_path: dict[str, list[Done]] = {}
    for step, effect in changes:
        earlier = by_path.setdefault(effect.target, [])
        if earlier and undoes(effect, earlier[-1][1]):
            earlier.pop()
        elif earlier and effect.launch and effect.launch.command.name in ("git checkout", "git restore"):
            earlier.clear()
        else:
            earlier.append((step, effect))
    return sorted((each for done in by_path.values() for each in done), key=lambda each: each[0])


def _between(done: list[Done], after: int, before: int) -> list[Done]:
    start, end = (bisect_left(done, step, key=lambda each: each[0]) for step in (after, before))
    return done[max(start, end - _MOST_REMEMBERED) : end]


def _may_hold(effect: Effect, token: str) -> bool:
    if not effect.is_known or (effect.moved_from and ends_path(token, effect.moved_from)):
        return True
    folder = fixed_part(effect.target).lower()
    is_wide = (
        folder != effect.target.lower()
        or effect.is_recursive
        or (effect.launch and "." not in folder.rpartition("/")[2])
    )
    return bool(is_wide) and (
        folder != effect.target.lower() or "/" not in token or f"/{folder.rpartition('/')[2]}/" in f"/{token}"
    )
