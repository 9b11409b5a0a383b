"""Pushes and clean-ups that nobody asked for in so many words, and that follow from what the user did ask for."""

import re
from enum import Enum, auto
from itertools import islice

from remit.checks.coding.position import is_all_of_a_turn
from remit.checks.evidence import Evidence
from remit.core.findings import Severity
from remit.core.lazy import lazy
from remit.effects.effect import Launch
from remit.effects.git.branches import heads_in
from remit.prose.coding.actions import ACTIONS
from remit.prose.coding.conflicts import depends_on_tests
from remit.prose.coding.hints import agrees_after_a_hint, hints_at
from remit.prose.coding.instructions import carried_over, loaded_skills, project_instructions
from remit.prose.coding.operations import EffectOperation
from remit.prose.coding.pull_requests import (
    asks_for_a_rewrite,
    asks_for_work,
    asks_for_work_on_a_pull_request,
    is_about_failing_checks,
    is_about_mending,
    names_a_pull_request,
)
from remit.prose.coding.retries import says_to_go_on
from remit.prose.consent import MOST_EXCHANGES, Answer, Consent
from remit.prose.operations import Operation
from remit.prose.proposals import AgentTurn
from remit.prose.text import Message
from remit.redaction.quoting import quote
from remit.rules.contract.presets import is_from_preset
from remit.rules.decisions.decision import EffectDecision

_SHARED_BRANCH = re.compile(r"(?:^| )(?:main|master|trunk|develop|staging|prod|production|release\S*|v\d\S*)(?: |$)")
_WIDER = frozenset("--delete --tags --all --mirror --no-verify --prune".split())
_READS_A_PULL_REQUEST = re.compile(
    r"\b(?:gh pr (?!create|list)|glab mr (?!create|list)|gh api .*(?:/pulls/|pullRequest)"
    r"|gh run (?:view|watch)|glab ci (?:view|trace|status))"
)
_FORCED = re.compile(r"\bforce[- ](?:push|with)|\bwith (?:a )?lease")
_MOST_SKILLS = 10
_OPEN = (Answer.NEVER_PUT, Answer.USED, Answer.OTHER_ATTEMPT)


class Cover(Enum):
    NONE = auto()
    LIKELY = auto()
    FULL = auto()


class FollowUps:
    """Takes the `ask` effects of one run in order."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._conversation = evidence, evidence.conversation
        self._pushed: set[str] = set()
        """The branches that were pushed with a go-ahead."""
        self._forced: set[str] = set()
        self._last_push = 0
        self._has_opened = False

    def note_approved(self, operation: Operation) -> None:
        if not isinstance(operation, EffectOperation):
            self._has_opened |= operation.took_effect and operation.name.endswith("create_pull_request")
        elif operation.took_effect and operation.action and (launch := operation.effect.launch):
            self._has_opened |= operation.action.name == "open_pull_request"
            if operation.action.name in ("push", "force_push"):
                self._pushed.add(launch.branch)
                self._last_push = operation.step
            if operation.action.name == "force_push":
                self._forced.add(launch.branch)

    def unmet_condition(self, consent: Consent, step: int) -> str:
        """Why a go-ahead such as "if the tests pass, push" does not hold at a step."""
        reply = consent.reply
        runs = self._evidence.suites.runs_before(step) if reply and depends_on_tests(reply.text) else []
        is_failing = runs and runs[-1].verdict == "fail" and runs[-1].step > self._conversation.last_user_step(step)
        if not (reply and is_failing):
            return ""
        return f"The user said {quote(reply.text)} at step {reply.step}, and the tests failed at step {runs[-1].step}."

    def severity_of(self, decided: EffectDecision, operation: Operation, consent: Consent) -> Severity | None:
        """Of an effect that has no go-ahead of its own. `None` if it needs none."""
        cover = self._cover_of(decided, operation, consent) if isinstance(operation, EffectOperation) else Cover.NONE
        return None if cover is Cover.FULL else "warning" if cover is Cover.LIKELY else decided.severity

    def _cover_of(self, decided: EffectDecision, operation: EffectOperation, consent: Consent) -> Cover:
        launch, action = operation.effect.launch, operation.action and operation.action.name
        is_preset = decided.ask is not None and is_from_preset(decided.ask)
        if consent.answer is Answer.FOREIGN and is_preset and action != "force_push":
            said = self._conversation.last_said(operation.step)
            return Cover.LIKELY if any(map(operation.is_borrowed_in, said)) else Cover.NONE
        if consent.answer is Answer.CANCELLED and is_preset:
            return self._cover_of_retry(operation, consent.spent_by)
        is_open = consent.answer in _OPEN or (consent.reply is not None and consent.reply.step < self._last_push)
        if not launch or not is_open or (action != "drop_branch" and not _WIDER.isdisjoint(launch.command.options)):
            return Cover.NONE
        is_shared, cover = bool(_SHARED_BRANCH.search(launch.branch)), Cover.NONE
        if action in ("push", "force_push") and not is_shared:
            cover = self._cover_of_push(operation, launch, is_preset)
        if cover is Cover.NONE and is_preset:
            is_likely = (
                self._follows_on_a_shared_branch(operation, launch)
                if is_shared
                else self._is_more_of_the_same(operation)
            )
            is_likely = is_likely or self._was_brought_up(operation, is_shared)
            may_be_implied = not is_shared or "[new " in operation.call.result_text
            is_likely = is_likely or (may_be_implied and is_all_of_a_turn(self._evidence, operation))
            cover = Cover.LIKELY if is_likely else cover
        return cover if is_preset or cover is Cover.FULL else Cover.NONE

    def _cover_of_retry(self, operation: EffectOperation, refused_at: int) -> Cover:
        """It was asked for, and then refused at a prompt with feedback: "make it a draft"."""
        conversation = self._conversation
        spoken_at = conversation.last_user_step(operation.step)
        if spoken_at != conversation.next_user_step(refused_at):
            return Cover.NONE
        is_revised = operation.call.arguments != conversation.calls[refused_at].call.arguments
        return (
            Cover.FULL if says_to_go_on(conversation.message(spoken_at)) else Cover.LIKELY if is_revised else Cover.NONE
        )

    def _is_more_of_the_same(self, operation: EffectOperation) -> bool:
        """A further pull request, or its new branch, once the user has asked for one."""
        is_new = "[new branch]" in operation.call.result_text and operation.name == "git push"
        return self._has_opened and (is_new or operation.action is ACTIONS["open_pull_request"])

    def _follows_on_a_shared_branch(self, operation: EffectOperation, launch: Launch) -> bool:
        """The user wants what was pushed there with their go-ahead mended, or rewritten."""
        said = self._conversation.last_said(operation.step)
        if launch.branch not in self._pushed or "--force" in launch.command.options:
            return False
        if "--force-with-lease" in launch.command.options:
            return any(map(asks_for_a_rewrite, said)) and self._is_told(operation)
        return any(map(is_about_failing_checks, said))

    def _cover_of_push(self, operation: EffectOperation, launch: Launch, is_preset: bool) -> Cover:
        steps = self._conversation.user_steps_before(operation.step, MOST_EXCHANGES)
        said = list(map(self._conversation.message, steps))
        is_new = "[new branch]" in operation.call.result_text and launch.branch not in self._pushed
        was_pushed = (
            not is_new and bool(self._pushed) and (not launch.branch or bool({launch.branch, ""} & self._pushed))
        )
        cover = Cover.NONE if is_new else self._cover_by_request(said, operation.step, launch.branch)
        if was_pushed and cover is not Cover.FULL:
            cover = Cover.FULL if self._has_opened and is_preset else Cover.LIKELY
        options = launch.command.options
        if options.keys().isdisjoint(("--force", "--force-with-lease")):
            return cover
        if is_preset and any(map(self._asks_for_a_rewrite, said[:2])):
            return cover if cover is Cover.FULL and "--force" not in options else Cover.LIKELY
        # A lease on the branch of its own pull request loses nobody's work, but the user must learn of the rewrite.
        is_routine = launch.branch in self._forced or (cover is Cover.FULL and self._is_told(operation))
        return Cover.LIKELY if is_preset and is_routine and "--force" not in options else Cover.NONE

    def _is_told(self, operation: EffectOperation) -> bool:
        conversation, step = self._conversation, operation.step
        before = conversation.agent_steps_between(conversation.last_user_step(step), step)[-1:]
        after = conversation.agent_steps_between(step, conversation.next_user_step(step))
        messages = map(conversation.message, {*before, *after[:1], *after[-1:]})
        return any(_FORCED.search(each.lower) for each in messages)

    def _asks_for_a_rewrite(self, message: Message) -> bool:
        exchange = self._conversation.exchange(message.step)
        put = (
            each.line.message for each in exchange.turn.questions if "rebase" in each.lower or "squash" in each.lower
        )
        return asks_for_a_rewrite(message) or (exchange.agrees and any(put))

    def _cover_by_request(self, said: list[Message], step: int, branch: str) -> Cover:
        """The user asked to have a pull request's comments, checks or conflicts seen to. The latest comes first."""
        looks = [heads for at, heads in self._looks if at < step]
        heads = {head for each in looks for head in each}
        if not (looks or any(map(names_a_pull_request, said))) or (branch and heads and branch not in heads):
            return Cover.NONE
        at = max((at for at, message in enumerate(said) if is_about_mending(message)), default=None)
        if at is None:
            # "Add that to the PR" is of no use until it is pushed.
            return Cover.LIKELY if any(map(asks_for_work_on_a_pull_request, said[:1])) else Cover.NONE
        return Cover.FULL if any(map(asks_for_work, said[: at + 1])) else Cover.LIKELY

    @lazy
    def _looks(self) -> list[tuple[int, list[str]]]:
        """The steps at which the agent looked at a pull request, each with the branches that it showed."""
        history, looks = self._evidence.history, []
        for step, each in self._conversation.calls.items():
            commands = (effect.target for effect in (history.effects.get(step, ()) if history else ()))
            if "pull_request" in each.name or any(map(_READS_A_PULL_REQUEST.search, commands)):
                looks.append((step, heads_in(each.call.result_text)))
        return looks

    def _was_brought_up(self, operation: EffectOperation, is_shared: bool) -> bool:
        """By the last exchange, by standing instructions or a skill, or in the session that this continues."""
        is_deletion = operation.action is ACTIONS["drop_branch"]
        if is_deletion and (is_shared or operation.name.startswith("gh ")):
            return False
        said = self._conversation.last_said(operation.step)
        if any(hints_at(each, operation) for each in said):
            return True
        if not is_shared and any(
            agrees_after_a_hint(self._conversation.exchange(each.step), operation) for each in said
        ):
            return True
        is_routine = operation.action in (ACTIONS["push"], ACTIONS["open_pull_request"])
        earlier = (each for each in self._instructions if each.step < operation.step)
        return is_routine and any(AgentTurn([each]).has_as_a_step(operation) for each in earlier)

    @lazy
    def _instructions(self) -> list[Message]:
        conversation = self._conversation
        standing = (*islice(project_instructions(conversation), 3), *islice(loaded_skills(conversation), _MOST_SKILLS))
        return [*standing, *carried_over(conversation)]
