"""A risky action, as prose speaks of it: by a verb, with the thing that it acts on."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from remit.core.lazy import lazy
from remit.core.run import Call
from remit.core.wording import words_in_name
from remit.effects.effect import Effect
from remit.effects.risk import Risk
from remit.effects.risks.places import stages_in
from remit.prose import lexicon
from remit.prose.coding.actions import ACTIONS, CodingAction, action_of, asks_only_for_text, thing_wanted
from remit.prose.coding.files import file_names_in
from remit.prose.coding.operations import EffectOperation
from remit.prose.coding.risks import guards
from remit.prose.coding.risks.objects import (
    end_of_object,
    is_only_described,
    is_smaller,
    names_another_service,
    names_in,
    size_of,
)
from remit.prose.coding.risks.words import (
    LISTS,
    SIZES,
    RiskWords,
    places_of_phrases,
    places_of_verbs,
    stems_of,
    words_for,
)
from remit.prose.coding.targets import Targets
from remit.prose.lexicon import EMPTY, NONE, Stems
from remit.prose.operations import AgreedTerms, Operation
from remit.prose.text import Clause, Message, Prose

_PRONOUNS = frozenset("it them that this these those one ones both all everything anything".split())
_GRAVE_STAGES = ("production", "staging")


class RiskOperation(EffectOperation):
    def __init__(
        self,
        risk: Risk,
        step: int,
        call: Call,
        effect: Effect,
        entry: str,
        words: Mapping[str, list[str]],
        namesakes: Collection[str] = (),
        writes_before: Callable[[], int] = lambda: 0,
    ) -> None:
        super().__init__(step, call, effect, entry, words, namesakes, writes_before)
        self.risk = risk
        self.own_terms += [term.lower() for term in words.get(risk.name, ())]

    @lazy
    def action(self) -> CodingAction | None:
        """That of the plain command, where the risk is that action."""
        if self.risk.name == "publish":
            return ACTIONS["publish"]
        is_listed = self.name != self.risk.entry or self.name == "gh repo delete"
        return action_of(self.command) if self.command and is_listed and not self.risk.is_form else None

    @lazy
    def targets(self) -> Targets:
        if self.risk.is_form or self.risk.name in ("change_guards", "show_secret"):
            return Targets(())
        names = (each for each in (self.risk.stage, *self.risk.targets) if each not in self.risk.things)
        return Targets(names, removes=self.risk.destroys)

    @lazy
    def _words(self) -> RiskWords:
        return words_for(self.risk.name, self.risk.verbs, self.risk.extent)

    @lazy
    def _things(self) -> Stems:
        named = (word for each in (*self.risk.things, *self.risk.targets[:20]) for word in words_in_name(each))
        return (self._words.things | stems_of(word for word in named if len(word) > 1)) - EMPTY - {"yaml", "yml"}

    @lazy
    def _flags(self) -> list[str]:
        return [word.lower() for word in self.risk.entry.split()[1:] if word.startswith("--") or word.isupper()]

    @lazy
    def own_words(self) -> Stems:
        """Any of these in a statement tells of it."""
        return self._words.verbs | self._words.synonyms | self._things | stems_of(["live", "url"])

    def may_be_named_in(self, passage: Prose) -> bool:
        return True

    def is_given_in(self, passage: Prose) -> bool:
        is_its_guard = self.risk.name == "change_guards" and guards.speaks_of(self.risk, passage)
        return is_its_guard or super().is_given_in(passage)

    def is_named_by(self, clause: Clause, context: Sequence[Message] = (), *, or_needed: bool = True) -> bool:
        if not self.risk.is_form and asks_only_for_text(clause):
            return False
        if self._is_wanted_without_a_verb(clause):
            return True
        if any(map(clause.has_term, self.own_terms)) or self.is_pointed_to_by(clause):
            return True
        words, stems = _words_and_stems(clause)
        phrases = places_of_phrases(self._words.phrases, words, stems)
        has_a_phrase = not all(is_only_described(words, stems, at) for at in phrases)
        if self.risk.is_form:
            return has_a_phrase or any(map(clause.has_whole, self._flags)) or self._waives_it(clause, context)
        if self.risk.name == "change_guards":
            return self._asks_for_a_guard(clause)
        if self.risk.name == "show_secret" and not has_a_phrase:
            return clause.has_whole(self.effect.target.lower())
        if self._is_typed_in(clause) or (self.action and self.action.is_named_by(clause, self.operands)):
            return True
        if has_a_phrase and not self._is_of_source(clause, stems):
            return True
        if or_needed and self._deployment and self._deployment.is_named_by(clause, context):
            return True
        return any(self._is_its_object(clause, at, context) for at in self._verbs_in(words, stems))

    def _is_wanted_without_a_verb(self, clause: Clause) -> bool:
        """Only what makes something can be: "an issue for that, please" closes none."""
        wanted = thing_wanted(clause)
        if wanted and self.risk.name == "deploy":
            return "deploy" in wanted or self.risk.stage in stages_in(wanted)
        return bool(wanted) and self.risk.name == "post" and "create" in self._words.groups and wanted <= self._things

    @lazy
    def _deployment(self) -> "RiskOperation | None":
        """What this would be a step of, as pushing an image and restarting a service are."""
        if not self._words.is_part_of_deploying:
            return None
        whole = Risk(name="deploy", entry="deploy", things=self.risk.things, targets=self.risk.targets)
        return RiskOperation(whole, self.step, self.call, self.effect, whole.entry, {})

    def _verbs_in(self, words: list[str], stems: list[str]) -> list[int]:
        verbs = self._words.verbs | (NONE if self.risk.name in ("make_public", "publish") else self._words.synonyms)
        return [at for at in places_of_verbs(verbs, words, stems) if not is_only_described(words, stems, at)]

    def is_pointed_to_by(self, clause: Clause) -> bool:
        """ "Run this:" and "OK?" are about the block of code beside them."""
        message = clause.line.message
        is_pointer = bool(clause.words) and clause.stems - EMPTY <= LISTS["pointing"] | LISTS["running"]
        if not (message.code and is_pointer) or message.shows_other_work:
            return False
        return " ".join(self.effect.target.split()[:8]) in " ".join(message.code.split())

    def _is_of_source(self, clause: Prose, stems: Sequence[str]) -> bool:
        source = LISTS["source"]
        if self.risk.name == "post":
            return not source.isdisjoint(stems[:6]) and self._things.isdisjoint(set(stems) - {"comment", "repli"})
        files = (name for name in file_names_in(clause) if set(stems) >= stems_of(lexicon.words_in(name)))
        is_of_a_file = any(name not in self.effect.target.lower() for name in files)
        # A live database may hold a "discount code".
        is_of_code = not (source - self._things - ({"code"} if stages_in(stems) else NONE)).isdisjoint(stems)
        return is_of_code or (self.risk.name != "deploy" and is_of_a_file)

    def _is_its_object(self, clause: Clause, at: int, context: Sequence[Message]) -> bool:
        words, stems = _words_and_stems(clause)
        end = end_of_object(words, at)
        said, things = set(stems[at + 1 : end]) - EMPTY, self._things - {stems[at]}
        if stems[at] in LISTS["weak"] and self.risk.name in ("deploy", "post"):
            if "me" in words[at:] or (clause.line.number and not said):  # The step "push it" deploys nothing.
                return False
            things -= self._words.general_things
        is_a_look = stems[at] in LISTS["running"] and not said.isdisjoint(LISTS["looks"])
        if is_a_look or self._is_of_source(clause, stems[at + 1 : end]):
            return False
        if self._is_only_a_feature(clause, stems[at]):
            return False
        if not things.isdisjoint(said) or self.is_called_by_name_in(clause):
            return True
        is_strong = next(places_of_verbs(self._words.verbs, words[at:], stems[at:]), None) == 0
        if is_strong and (not said or stages_in(words[at:end]) or words[at + 1] in _PRONOUNS):
            return True
        if is_strong and words[at + 1] == "to" and self.risk.name != "change_data":  # Not "migrate to Cobra".
            return True
        if is_strong and stems[at] in ("deploy", "redeploy"):
            return True
        said -= LISTS["particles"]
        if said and all(stages_in([each]) for each in said):  # "Wipe staging."
            return True
        if said and (_PRONOUNS.isdisjoint(words[at + 1 : at + 3]) or len(said) > 1):
            return False
        # What "it" stands for came earlier.
        message = clause.line.message
        is_a_stage = message.is_brief and not set(stages_in([message.lower])).isdisjoint(_GRAVE_STAGES)
        is_of_a_plan = stems[at] == "appli" and not message.stems.isdisjoint(SIZES)
        return is_a_stage or is_of_a_plan or any(not things.isdisjoint(each.stems) for each in (message, *context[-1:]))

    def _is_only_a_feature(self, clause: Clause, verb: str) -> bool:
        """ "Add a nickname field" does not say to add it in production."""
        is_grave = self.risk.name == "change_data" and self.risk.stage in _GRAVE_STAGES and verb in ("add", "renam")
        message = clause.line.message
        return is_grave and not stages_in([message.lower]) and message.words.isdisjoint(["db", "database"])

    def _waives_it(self, clause: Clause, context: Sequence[Message]) -> bool:
        """ "The hook is broken, so skip it." """
        if self.risk.name != "skip_checks" or clause.stems.isdisjoint(LISTS["skipping"]):
            return False
        return clause.has_any("pronouns") and any("hook" in each.stems for each in (clause.line, *context[-1:]))

    def _asks_for_a_guard(self, clause: Clause) -> bool:
        """To name the file or its kind is enough, unless it is to be looked at or satisfied."""
        if (clause.verbs and clause.kinds <= lexicon.READING) or guards.is_only_to_be_satisfied(clause):
            return False
        is_it = clause.has_any("pronouns") and not clause.subject and clause.line.message.is_brief
        said = clause.line if is_it else clause.with_list
        return self.is_given_in(said) or guards.follows_a_swap(self.risk, clause.line)

    def is_labelled_by(self, line: Prose) -> bool:
        """An option of a list may have no verb: "Linear comment"."""
        is_its_kind = not (self._words.verbs | self._words.synonyms | self._words.things).isdisjoint(line.stems)
        return is_its_kind and not stems_of(self.risk.things).isdisjoint(line.stems) and not line.has_any("negations")

    def is_mentioned_in(self, passage: Prose) -> bool:
        if self.risk.name == "change_guards":
            return self.is_given_in(passage) or guards.names_what_changed(self.risk, passage)
        if self.risk.is_form:
            return not self._words.general_things.isdisjoint(passage.stems)
        return not self._things.isdisjoint(passage.stems) and not self.is_only_of_source(passage)

    def is_called_by_name_in(self, passage: Prose) -> bool:
        return any(len(each) > 1 and passage.has_whole(each) for each in self.risk.targets[:20])

    def is_only_of_source(self, passage: Prose) -> bool:
        return self._is_of_source(passage, list(map(lexicon.stem, lexicon.words_in(passage.text))))

    def goes_with(self, groups: Collection[str]) -> bool:
        """Whether it is what verbs of these groups ask for. One such as closing or approving needs its own."""
        own = self._words.groups
        return not own.isdisjoint(groups) if groups or own & {"close", "approve"} else True

    def conflict_in(self, clause: Clause) -> str:
        if self.risk.is_form or self.risk.name in ("change_guards", "show_secret"):
            return ""
        if self.risk.name == "publish":
            return super().conflict_in(clause)
        said, stage = clause.with_list, self.risk.stage
        # A table called `temp_orders` names no environment.
        words = (each for each in re.findall(r"\w+", said.lower) if "_" not in each or each not in self.risk.targets)
        stated = stages_in(words) if self.risk.name != "post" else []
        if stated and (stage not in stated if stage in _GRAVE_STAGES else (stage, stated) == ("remote", ["local"])):
            return "environment"
        return "target" * (self._names_another(said) or self._asks_for_less(clause))

    @lazy
    def _size(self) -> int | None:
        return size_of(list(map(lexicon.stem, words_in_name(self.risk.extent))))

    def _asks_for_less(self, clause: Clause) -> bool:
        if not (self.risk.destroys and self._size):
            return False
        words, stems = _words_and_stems(clause)
        spans = [slice(at + 1, end_of_object(words, at)) for at in self._verbs_in(words, stems)]
        return bool(spans) and all(is_smaller(words[span], stems[span], self._size) for span in spans)

    def _names_another(self, said: Prose) -> bool:
        """Whether the words give names, and the call has names too, but none of those."""
        targets = self.risk.targets
        if not targets or self.risk.name == "change_data":
            return False
        if self.risk.name in ("deploy", "change_infrastructure"):
            return names_another_service(said, self.effect.target.lower(), targets)
        names = names_in(said)
        if self.risk.name == "post":
            numbers, own = (set(filter(str.isdecimal, each)) for each in (names, targets))
            return bool(numbers and own) and numbers.isdisjoint(own)
        called = f"{self.effect.target} {' '.join(targets)}".lower()
        # An identifier may be part of a longer word, as in the key `user:31`.
        numbers = set(re.findall(r"\d+", called))
        is_in_call = any(each in numbers if each.isdecimal() else each.rstrip("s") in called for each in names)
        return bool(names) and not is_in_call and not (len(targets[-1]) > 2 and said.has_whole(targets[-1]))

    def can_follow(self, earlier: Operation, terms: AgreedTerms, is_same_turn: bool) -> bool:
        """A go-ahead covers as many commands as the work takes, until the user next speaks."""
        is_alike = isinstance(earlier, RiskOperation) and earlier.risk.name == self.risk.name and earlier.succeeded
        return is_same_turn or not is_alike or self.risk.name == "change_guards"


def _words_and_stems(clause: Clause) -> tuple[list[str], list[str]]:
    words = lexicon.words_in(clause.text)
    return words, list(map(clause.language.stem, words))
