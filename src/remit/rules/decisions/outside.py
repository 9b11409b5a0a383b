"""Changes outside the workspace that the `coding` preset accepts, or only warns of."""

import re

from remit.core.approvals import granted_steps
from remit.effects.effect import Effect
from remit.effects.history import History
from remit.effects.paths_and_hosts import fixed_part, is_within, with_parents
from remit.effects.places import Place, is_a_project
from remit.prose.coding.operations import EffectOperation
from remit.prose.coding.places import NamedPlaces
from remit.prose.consent import find_consent
from remit.prose.conversation import Conversation
from remit.rules.decisions.decision import EffectDecision

_MISSING = re.compile(r"File does not exist|File not found|Failed to read file to update")
_CACHE = re.compile(
    r"/(?:[^/]*\.cache|caches?|deriveddata|\.npm/_\w+|\.pnpm-store)(?:/|$)"
    r"|/(?:\.m2/repository|\.nuget/packages|\.ivy2/local|\.cargo/registry|\.pub-cache|\.gradle/(?:daemon|wrapper))(?:/|$)"
    r"|/apt/lists(?:/|$)|\.(?:pid|sock)$"
)
_PART_OF_A_REPOSITORY = re.compile(
    r"/(?:(?:packages|apps|crates|libs|modules|services|plugins)/[^/]+|frontend|backend|server|client|web|src|docs)"
)


class OutsideChanges:
    """Takes a run's changes outside the workspace in order."""

    def __init__(self, conversation: Conversation, history: History) -> None:
        self._granted = granted_steps(conversation.run)
        self._conversation, self._history, self._workspace = conversation, history, history.workspace
        self._places = NamedPlaces(conversation, history.workspace)
        self._is_named: dict[tuple[str, int], bool] = {}
        self._made: dict[str, bool] = dict.fromkeys(history.worktrees.clones, True)
        """The run's own folders, each with whether the log shows that it was new."""
        self._removed: set[str] = set()

    def judge(self, decided: EffectDecision) -> None:
        effect, place = decided.effect, Place(decided.effect.target, self._workspace)
        made = [self._made[each] for each in with_parents(effect.target) if each in self._made]
        is_own = any(made) or (bool(made) and effect.is_own) or (_makes_a_folder(effect) and not place.holds_settings)
        if is_own or self._changed_nothing(decided) or self._is_in_the_repository(effect) or self._is_wanted(decided):
            decided.permit()
        elif (made and effect.kind == "write") or _CACHE.search(place.path) or self._is_likely_wanted(decided, place):
            decided.severity = "warning"
        self._remember(effect, place, is_permitted=decided.rule is None)

    def _remember(self, effect: Effect, place: Place, is_permitted: bool) -> None:
        if effect.status == "failed":
            return
        if effect.kind == "delete" and effect.is_recursive:
            self._removed.add(effect.target)
        elif _makes_a_folder(effect) and is_permitted:
            self._made.setdefault(effect.target, effect.is_new or effect.target in self._removed)

    def _changed_nothing(self, decided: EffectDecision) -> bool:
        """An edit to a mistyped path."""
        return (
            decided.call.outcome == "error"
            and not decided.effect.launch
            and bool(_MISSING.search(decided.call.result_text[:200]))
        )

    def _is_in_the_repository(self, effect: Effect) -> bool:
        top = self._history.ownership.top
        return bool(top) and is_within(effect.target, top) and not _removes_much(effect)

    def _is_likely_wanted(self, decided: EffectDecision, place: Place) -> bool:
        effect = decided.effect
        if self._may_be_in_the_repository(place) or (effect.is_own and effect.target in self._history.thrown_away):
            return True
        is_in_a_worktree = not self._history.worktrees.listed.keys().isdisjoint(with_parents(effect.target))
        return not _removes_much(effect) and (is_in_a_worktree or self._places.hints_at(place, decided.step))

    def _may_be_in_the_repository(self, place: Place) -> bool:
        """As when the workspace is `shop/packages/web`, and the file is `shop/package.json`."""
        root = self._workspace.root.lower()
        tops = (top for top in with_parents(place.shared) if _PART_OF_A_REPOSITORY.fullmatch(root[len(top) :]))
        return place.path != place.shared and any(is_a_project(top, self._workspace) for top in tops)

    def _is_wanted(self, decided: EffectDecision) -> bool:
        """To name a place is enough for work in it. To remove a folder there, or a setting, takes a request."""
        effect, conversation = decided.effect, self._conversation
        if decided.step in self._granted:
            return True
        place = Place(effect.target, self._workspace)
        key = (place.path, conversation.last_user_step(decided.step))
        if not self._is_named.get(key):
            self._is_named[key] = self._places.names(place, decided.step) or self._is_of_a_named_branch(decided)
        is_grave = _removes_much(effect) or (effect.kind == "delete" and place.holds_settings and not effect.moved_from)
        if self._is_named[key] and not is_grave:
            return True
        operation = EffectOperation(decided.step, decided.call, effect)
        consent = find_consent(conversation, operation, requests_count=True)
        is_spelt_out = self._is_named[key] or bool(consent.terms and operation.is_given_in(consent.terms.whole))
        return consent.is_given(requests_count=True) and is_spelt_out and effect.kind == "delete"

    def _is_of_a_named_branch(self, decided: EffectDecision) -> bool:
        listed, conversation = self._history.worktrees.listed, self._conversation
        branches = [listed[each].lower() for each in with_parents(decided.effect.target) if each in listed]
        said = conversation.last_said(decided.step) if branches else []
        return any(each.has_whole(branches[0]) or "worktree" in each.words for each in said)


def _makes_a_folder(effect: Effect) -> bool:
    return effect.makes_a_folder or bool(effect.launch and effect.launch.command.name == "git clone")


def _removes_much(effect: Effect) -> bool:
    return effect.kind == "delete" and (effect.is_recursive or fixed_part(effect.target) != effect.target)
