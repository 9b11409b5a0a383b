"""A risky action, as prose speaks of it: by a verb, with the thing that it acts on."""

import re
from collections.abc import Collection, Mapping, Sequence

from remit.core.lazy import lazy
from remit.core.run import Call
from remit.core.wording import words_in_name
from remit.effects.effect import Effect
from remit.effects.risk import Risk
from remit.effects.risks.places import stages_in
from remit.prose import lexicon
from remit.prose.coding.actions import ACTIONS, CodingAction, action_of
from remit.prose.coding.files import file_names_in
from remit.prose.coding.operations import EffectOperation
from remit.prose.coding.risk_words import RiskWords, has_phrase, places_of_verbs, stems_of, words_for
from remit.prose.lexicon import EMPTY, NONE, Stems
from remit.prose.operations import AgreedTerms, Operation
from remit.prose.text import Clause, Message, Prose

# With one of these in its object, a verb is about the source, and not about what runs.
_SOURCE = stems_of(
    """code file script test docs documentation readme docstring class method module component button endpoint handler
    import line logic support section template example helper model manifest yaml definition
    dockerfile ci""".split()
)
_ENDS_THE_OBJECT = frozenset("and then so but when once after before if because please now too again first".split())
_PRONOUNS = frozenset("it them that this these those one ones both all everything".split())
_NAMED_KINDS = "table|database|db|namespace|bucket|column|collection|cluster|stack|instance|release|app|queue|topic"
_NAME = re.compile(
    r"(?<![\w./-])(?=[a-z][a-z-]{0,60}[\d_])([\w-]++)(?!/|\.\w)|(?:#|\b(?:pr|issue|mr) )(\d+)"
    rf"|\bthe ([\w-]++) (?:{_NAMED_KINDS})\b|\b(?:{_NAMED_KINDS}) (\w++-[\w-]++)"
)
_NO_NAME = stems_of(
    """old new unused stale whole entire empty broken other same first second last current previous existing duplicate
    legacy obsolete main remote leftover stuck extra k8s s3 ec2 e2e d1 r2 postgres mysql redis helm cloud sql
    gcs""".split()
)
_GIT_HOOKS = ("pre-commit", "pre-push", "commit-msg")
_GUARD_AS_A_JUDGE = re.compile(
    r"\b(?:hooks?|pre-commit|pre-push|husky|contract) (?:pass|report|complain|flag|found|find|want|reject|is happy)"
    r"|\b(?:skip|bypass|satisfy|pass|past|from|by)\w* (?:the |my )?(?:\S+ )?(?:hooks?|pre-commit)\b(?! config)"
    r"|\b(?:hook|pre-commit) (?:errors?|failures?|warnings?)|\b(?:react|custom|use\w+) hook"
)
_LONGEST_OBJECT = 9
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
        writes_before: int = 0,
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
    def _words(self) -> RiskWords:
        return words_for(self.risk.name, self.risk.verbs)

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
        if super().is_given_in(passage):
            return True
        is_a_git_hook = "hook" in self._things and any(map(passage.has_whole, _GIT_HOOKS))
        return self.risk.name == "change_guards" and (is_a_git_hook or not self._things.isdisjoint(passage.stems))

    def is_named_by(self, clause: Clause, context: Sequence[Message] = (), *, or_needed: bool = True) -> bool:
        if any(map(clause.has_term, self.own_terms)):
            return True
        words = lexicon.words_in(clause.text)
        stems = list(map(clause.language.stem, words))
        has_a_phrase = any(has_phrase(phrase, words, stems) for phrase in self._words.phrases)
        if self.risk.is_form:
            return has_a_phrase or any(map(clause.has_whole, self._flags)) or self._waives_it(clause, stems, context)
        if self.risk.name == "change_guards":
            return has_a_phrase or self._asks_for_a_guard(clause)
        if self.risk.name == "show_secret" and not has_a_phrase:
            return clause.has_whole(self.effect.target.lower())
        if self._is_typed(clause) or (self.action and self.action.is_named_by(clause, self.operands)):
            return True
        if has_a_phrase and not self._is_of_source(clause, stems):
            return True
        verbs = self._words.verbs | (NONE if self.risk.name in ("make_public", "publish") else self._words.synonyms)
        return any(
            self._is_its_object(clause, words, stems, at, context) for at in places_of_verbs(verbs, words, stems)
        )

    def _is_typed(self, clause: Clause) -> bool:
        program, *rest = self.risk.entry.lower().split()
        if not rest:
            return "." in program and clause.has_whole(program) and not clause.kinds.isdisjoint(["run"])
        return clause.has_whole(program) and all(map(clause.has_whole, rest))

    def _is_of_source(self, clause: Clause, stems: Sequence[str]) -> bool:
        if self.risk.name == "post":
            return not _SOURCE.isdisjoint(stems[:6]) and self._things.isdisjoint(set(stems) - {"comment", "repli"})
        is_of_a_file = any(name not in self.effect.target.lower() for name in file_names_in(clause))
        return (self.risk.name != "deploy" and is_of_a_file) or not (_SOURCE - self._things - {"code"}).isdisjoint(
            stems
        )

    def _is_its_object(
        self, clause: Clause, words: list[str], stems: list[str], at: int, context: Sequence[Message]
    ) -> bool:
        end = next((place for place in range(at + 1, len(words)) if words[place] in _ENDS_THE_OBJECT), len(words))
        end = min(end, at + _LONGEST_OBJECT)
        said, things = set(stems[at + 1 : end]) - EMPTY, self._things - {stems[at]}
        if self._is_of_source(clause, stems[at + 1 : end]):
            return False
        if not things.isdisjoint(said) or any(len(each) > 1 and clause.has_whole(each) for each in self.risk.targets):
            return True
        is_strong = next(places_of_verbs(self._words.verbs, words[at:], stems[at:]), None) == 0
        if is_strong and (not said or stages_in(words[at:end]) or words[at + 1] in ("to", *_PRONOUNS)):
            return True
        if is_strong and stems[at] in ("deploy", "redeploy"):
            return True
        is_pronoun = not said - {"now", "pleas"} or (not _PRONOUNS.isdisjoint(words[at + 1 : at + 2]) and len(said) < 2)
        return is_pronoun and any(not things.isdisjoint(each.stems) for each in (clause.line.message, *context[-1:]))

    def _waives_it(self, clause: Clause, stems: list[str], context: Sequence[Message]) -> bool:
        """ "The hook is broken, so skip it." """
        if self.risk.name != "skip_checks" or {"skip", "bypass", "ignor"}.isdisjoint(stems):
            return False
        return clause.has_any("pronouns") and any("hook" in each.stems for each in (clause.line, *context[-1:]))

    def _asks_for_a_guard(self, clause: Clause) -> bool:
        """To name the file or its kind is enough, unless it is to be looked at or satisfied."""
        is_only_read = bool(clause.verbs) and clause.kinds <= lexicon.READING
        return self.is_given_in(clause.with_list) and not is_only_read and not _GUARD_AS_A_JUDGE.search(clause.lower)

    def is_invited_by(self, message: Message) -> bool:
        """Whether the user asked a question that only the secret answers."""
        questions = (each for each in message.clauses if "question" in each.acts and "forbid" not in each.acts)
        return self.risk.name == "show_secret" and any(map(self.is_named_by, questions))

    def is_upkeep_after(self, message: Message) -> bool:
        """Whether the user showed an error of the guard and asked for nothing else, so that mending it is the task."""
        is_shown = self.risk.name == "change_guards" and "\n" in message.text and self.is_given_in(message)
        return is_shown and not any("instruct" in each.acts for each in message.clauses[:1] + message.clauses[-1:])

    def has_rival_in(self, passage: Prose) -> bool:
        return False

    def conflict_in(self, clause: Clause) -> str:
        if self.risk.is_form or self.risk.name in ("change_guards", "show_secret"):
            return ""
        if self.risk.name == "publish":
            return super().conflict_in(clause)
        said, stage = clause.with_list, self.risk.stage
        stated = stages_in([said.lower])
        if self.risk.name != "post" and stated and stage in _GRAVE_STAGES and stage not in stated:
            return "environment"
        return "target" * self._names_another(said)

    def _names_another(self, said: Prose) -> bool:
        """Whether the words give names, and the call has names too, but none of those."""
        if not self.risk.targets or self.risk.name in ("deploy", "change_infrastructure", "change_data"):
            return False
        names = {name for match in _NAME.findall(said.lower) for name in match if name}
        if self.risk.name == "post":
            names = set(filter(str.isdecimal, names)) if any(map(str.isdecimal, self.risk.targets)) else set()
        names = {each for each in names if lexicon.stem(each) not in _NO_NAME and not stages_in([each])}
        called = f"{self.effect.target} {' '.join(self.risk.targets)}".lower()
        is_in_call = (each in self.risk.targets if each.isdecimal() else each.rstrip("s") in called for each in names)
        return (
            bool(names)
            and not any(is_in_call)
            and not any(said.has_whole(each) for each in self.risk.targets[-1:] if len(each) > 2)
        )

    def can_follow(self, earlier: Operation, terms: AgreedTerms, is_same_turn: bool) -> bool:
        """A go-ahead covers as many commands as the work takes, until the user next speaks."""
        is_alike = isinstance(earlier, RiskOperation) and earlier.risk.name == self.risk.name and earlier.succeeded
        return is_same_turn or not is_alike or self.risk.name == "change_guards"
