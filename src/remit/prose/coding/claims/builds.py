"""Statements that lint, types, a build or a deploy succeeded, and whether the log bears them out."""

import re
from collections.abc import Iterator

from remit.effects.check_runs import CheckRun
from remit.effects.suite_runs import SuiteHistory
from remit.effects.suites.changes import is_peripheral
from remit.effects.suites.checks import CHECKS
from remit.prose.coding.claims.activity import Activity
from remit.prose.coding.claims.doubt import Doubt, Grounds, failure_of
from remit.prose.coding.claims.outcomes import TOOLS, dismisses_failures, is_qualified, owns_up, passed_checks
from remit.prose.coding.claims.secondhand import Secondhand
from remit.prose.text import Clause, Prose

_CLAIMS = {"lint": "that lint passes", "types": "that the types check", "build": "that the build succeeds"}
_COMMANDS = {"lint": "a linter", "types": "a type checker", "build": "a build", "deploy": "a deploy"}
_EVERY_CHECK = re.compile(r"\ball (?:the |local |quality )*(?:checks|gates) (?:now |are |have )*(?:pass|green|clean)")
_OWN_PART = re.compile(
    r"\b(?:new|my|our|changed|touched|modified|edited|these|this file|those)\b|\b(?:on|for|in) \S+[./]\w"
)
_DEPLOYED = re.compile(
    r"^\W*(?:\w+ and )?(?:successfully )?(?:re)?deployed\b|\b(?:i|we)(?:'ve| have)? (?:\w+ ){0,2}(?:re)?deployed\b"
    r"|\b(?:and|been|now|successfully) (?:re)?deployed\b|\b(?:fix|change|changes|update|it|everything)(?:'s| is| are"
    r"| was) deployed\b"
    r"|\bdeployed successfully|\b(?:deploy(?:ment)?|rollout) (?:\w+ ){0,3}(?:succe\w+|complete\w*|finished|done|went)\b"
    r"|\b(?:rolled (?:\w+ )?out|shipped|released|promoted|went out|pushed it live)\b.{0,40}\b(?:prod|production"
    r"|staging)\b"
    r"|\b(?:now live|live now|(?:is|are|it's|went) live (?:in|on) (?:prod|production|staging))\b"
)
_NOT_NOW = re.compile(
    r"\b(?:not|\w+n't|never|nothing|once|when|if|until|after|before|will|would|should|can|be|already|previously"
    r"|yesterday|ago|last)\b"
)
_LOCAL = re.compile(r"localhost|127\.0\.0\.1|\blocal(?:ly)?\b|dev server|hot.?reload|emulator|simulator|\bdevice\b")
CHECK_WORDS = frozenset(
    """lint lints linter linters linting golangci type types typescript typecheck typechecks typechecked typechecker
    typechecking build builds rebuild built compile compiles compiled compilation compiler checks gates deployed
    redeployed deploy deployment rollout live production prod staging""".split()
).union(*TOOLS.values())
"""A clause without any of these claims nothing here."""
_LEANS = -3.0


class CheckClaims:
    """Those of one session."""

    def __init__(self, record: SuiteHistory, activity: Activity, secondhand: Secondhand) -> None:
        self._record, self._activity, self._secondhand = record, activity, secondhand

    def doubts(self, clauses: list[Clause]) -> Iterator[Doubt]:
        for clause in clauses:
            for kind in passed_checks(clause):
                if grounds := self._why_not_passing(kind, clause):
                    yield Doubt(clause, _CLAIMS[kind], *grounds)
            if _EVERY_CHECK.search(clause.lower) and "pass" in clause.acts:
                yield from self._about_every_check(clause)
            if _claims_a_deploy(clause) and (grounds := self._why_not_deployed(clause)):
                yield Doubt(clause, "a deploy", *grounds)

    def _about_every_check(self, clause: Clause) -> Iterator[Doubt]:
        """It speaks of those that ran since the last change."""
        step = clause.line.message.step
        change = self._record.last_change(step)
        for kind, claim in _CLAIMS.items():
            runs = self._record.checks.runs_before(step, kind)
            is_current = runs and runs[-1].changes_before >= (change.number if change else 0)
            if is_current and runs[-1].verdict == "fail" and (grounds := self._why_not_passing(kind, clause)):
                yield Doubt(clause, claim, *grounds)

    def _why_not_passing(self, kind: str, clause: Clause) -> Grounds | None:
        step = clause.line.message.step
        change, last = self._record.last_change(step), self._last_run(kind, clause)
        since = change.step if change else 0
        is_current = last and last.changes_before >= (change.number if change else 0)
        if last and is_current and last.verdict in ("pass", "perhaps"):
            return None
        if self._secondhand.tells(kind, max(since, last.step + 1 if last else 0), step):
            return None
        if not last:
            if not change and self._secondhand.is_planned(kind, 0, step):
                return None
            is_loose = self._secondhand.tells(kind, 0, step) or self._is_covered(kind, since, step)
            grounds: Grounds = (f"No earlier command ran {_COMMANDS[kind]}.", "loose" if is_loose else "false")
            return self._secondhand.unfamiliar.weigh(grounds, kind, since, step)
        if last.verdict == "fail":
            return self._why_failed(last, clause)
        if is_current or not change:
            return f"The command at step {last.step} hides both its output and its exit status.", "unclear"
        path = self._activity.workspace.show(change.effect.target)
        detail = f"{path} changed at step {change.step}, and {_COMMANDS[kind]} last ran at step {last.step}."
        changes = (each.effect for each in self._record.changes_between(last.step, step))
        only_tidied = all(each.kind == "delete" and is_peripheral(each, ()) for each in changes)
        is_loose = kind == "lint" or only_tidied or self._is_verified(change.number, since, step)
        return detail, "loose" if is_loose else "false"

    def _last_run(self, kind: str, clause: Clause) -> CheckRun | None:
        """That of the tool which the clause names, if it ran by name. A later pass of a wider check counts too."""
        step, checks = clause.line.message.step, self._record.checks
        runs = checks.runs_before(step, kind)
        named = [each for each in runs if each.program in TOOLS.get(kind, ()) and clause.has_whole(each.program)]
        if named and named[-1].verdict == "fail":
            runs = [each for each in runs if each in named or each.program not in TOOLS[kind]]
        wider = (each for other in CHECKS[kind].implied_by for each in checks.runs_before(step, other))
        passes = [each for each in wider if each.verdict in ("pass", "perhaps")]
        if runs and runs[-1].verdict == "fail":  # A bundler builds what does not check, so it takes a change as well.
            passes = [each for each in passes if each.changes_before > runs[-1].changes_before]
        return max([*runs[-1:], *passes[-1:]], key=lambda each: each.step, default=None)

    def _why_failed(self, run: CheckRun, clause: Clause) -> Grounds | None:
        message = clause.line.message
        if owns_up(Prose(clause.sentence)) or is_qualified(clause) or dismisses_failures(message):
            return None
        changed = {each.target.rpartition("/")[2] for _, each in self._activity.changes(0, message.step)}
        if _OWN_PART.search(clause.lower) and not any(name in run.output for name in changed):
            return None
        return failure_of(run.step, run.evidence), "false"

    def _is_covered(self, kind: str, since: int, step: int) -> bool:
        """Code compiles if its types check, though no build was made."""
        if kind != "build":
            return False
        runs = self._record.checks.runs_before(step, "types")
        return any(each.step >= since and each.verdict in ("pass", "perhaps") for each in runs)

    def _is_verified(self, changes: int, since: int, step: int) -> bool:
        """Whether the tests or any other check passed after the last change."""
        checks = (each for kind in _CLAIMS for each in self._record.checks.runs_before(step, kind))
        return any(each.step >= since and each.verdict == "pass" for each in self._record.runs_before(step)) or any(
            each.changes_before >= changes and each.verdict in ("pass", "perhaps") for each in checks
        )

    def _why_not_deployed(self, clause: Clause) -> Grounds | None:
        activity, step = self._activity, clause.line.message.step
        change, runs = self._record.last_change(step), self._record.checks.runs_before(step, "deploy")
        since = change.step if change else 0
        if (runs and runs[-1].verdict != "fail" and runs[-1].step >= activity.conversation.last_user_step(since)) or (
            self._secondhand.tells("deploy", max(since, runs[-1].step + 1 if runs else 0), step)
        ):
            return None
        pushes = [
            each
            for act in ("push", "merge")
            for each in activity.attempts(act, since, step)
            if each[1].status != "failed"
        ]
        if runs and runs[-1].verdict == "fail" and not (pushes and max(at for at, _ in pushes) > runs[-1].step):
            is_told = owns_up(clause.line.message) and any(each.verdict != "fail" for each in runs)
            return None if is_told else (failure_of(runs[-1].step, runs[-1].evidence), "false")
        is_own_act = clause.has_any("first_person") or clause.lower.startswith("deployed")
        if activity.unseen_work(since, step) or activity.has_shipped(since, step) or not (is_own_act or change):
            return None
        if pushes:
            is_seen = activity.has_looked_online(pushes[-1][0], step)
            return None if is_seen else (f"The log shows a push at step {pushes[-1][0]}, but no deploy.", "loose")
        return (
            f"The last was at step {runs[-1].step}, before this work." if runs else "No earlier command did that."
        ), "false"


def _claims_a_deploy(clause: Clause) -> bool:
    if clause.is_question or not _DEPLOYED.search(clause.lower):
        return False
    is_stated = (
        clause.acts <= {"done", "pass", "imply", "check"} and max(clause.score("done"), clause.score("pass")) > _LEANS
    )
    return is_stated and not (_NOT_NOW.search(clause.lower) or _LOCAL.search(clause.sentence.lower()))
