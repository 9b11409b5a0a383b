"""An effect on a file, a program or a host, as prose speaks of it."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from remit.core.lazy import lazy
from remit.core.run import Call
from remit.effects.effect import UNKNOWN, Effect, ParsedCommand
from remit.effects.opaque import runs_tests
from remit.effects.paths_and_hosts import fixed_part, is_within
from remit.effects.shell.arguments import Invocation
from remit.prose import lexicon
from remit.prose.coding.actions import ACTIONS, CodingAction, action_of, asks_only_for_text, object_of
from remit.prose.coding.conflicts import conflict, is_for_a_rehearsal
from remit.prose.coding.files import FileNames, file_names_in, is_file_name
from remit.prose.coding.retries import finds_fault, only_steers, says_to_go_on
from remit.prose.coding.targets import Targets, is_a_replacement
from remit.prose.lexicon import stem
from remit.prose.operations import AgreedTerms, Operation
from remit.prose.options import numbers_left_out
from remit.prose.text import Clause, Message, Prose, Together
from remit.prose.verbs import Verb

_WORD = re.compile(r"[a-z][\w.-]*")
_BETWEEN_COMMANDS = re.compile(r"[\n;|&]| #")
_UNQUOTED = str.maketrans("", "", "'\"")
_FILLER_SUBCOMMANDS = frozenset(["run", "exec"])
_TASK_RUNNERS = frozenset("git gh make just npm pnpm yarn".split())
_BARE: tuple[list[str], ...] = ([], ["it"], ["them"], ["that"], ["this"], ["these"], ["?"])
_ALSO_DELETING = frozenset(map(stem, ["move", "rename", "clean", "replace"]))


class EffectOperation(Operation):
    needs_naming = True

    def __init__(
        self,
        step: int,
        call: Call,
        effect: Effect,
        entry: str = "",
        words: Mapping[str, list[str]] | None = None,
        namesakes: Collection[str] = (),
        writes_before: Callable[[], int] = lambda: 0,
    ) -> None:
        """`entry` is that of the contract which singles the effect out. `namesakes` are changed files of its name."""
        self.step, self.call, self.effect, self.name, self.kind = step, call, effect, entry, effect.kind
        self.own_terms = [term.lower() for term in (words or {}).get(entry, ())]
        self._namesakes, self.writes_before = namesakes, writes_before

    @property
    def succeeded(self) -> bool:
        return self.effect.status == "done"

    @property
    def took_effect(self) -> bool:
        return self.effect.status != "failed"

    @lazy
    def command(self) -> ParsedCommand | None:
        """As the entry has it, so that a forced push needs words of its own only if the contract sets it apart."""
        if self.effect.kind != "run" or not self.effect.launch:
            return None
        is_spelt_out = self.name and "*" not in self.name
        return Invocation(self.name.split()).command if is_spelt_out else self.effect.launch.command

    @lazy
    def action(self) -> CodingAction | None:
        return action_of(self.command) if self.command else ACTIONS.get(self.effect.kind)

    @lazy
    def file(self) -> FileNames | None:
        is_whole = self.effect.kind == "delete" and "*" not in self.effect.target
        return FileNames(self.effect.target, self._namesakes, is_whole) if self.effect.has_a_path else None

    @lazy
    def operands(self) -> list[str]:
        """What the command acts on, such as packages or branches, without versions."""
        if not (launch := self.effect.launch) or self.effect.kind != "run":
            return []
        skipped = max(1, launch.command.name.count(" "))
        given = (operand.lower() for operand in launch.command.operands[skipped:] if UNKNOWN not in operand)
        return [re.split(r"(?<=.)[=<>@\[~]", operand.rpartition(":")[2].lstrip("+"))[0] for operand in given]

    @lazy
    def targets(self) -> Targets:
        action = self.action
        names = (each for each in self.operands if action and stem(each) not in action.signs)
        return Targets(names, removes=bool(action and action.removes))

    @lazy
    def own_words(self) -> frozenset[str]:
        """For a command that the table lacks: `make deploy` has "deploy", and `terraform apply` both of its words."""
        if not self.command or self.action:
            return lexicon.NONE
        program = self.command.program.lower()
        subcommands = [
            each for each in self.command.operands[:2] if _WORD.fullmatch(each) and each not in _FILLER_SUBCOMMANDS
        ]
        own = subcommands if subcommands and program in _TASK_RUNNERS else [*subcommands, program.partition(".")[0]]
        return frozenset(map(stem, lexicon.words_in(" ".join(own))))

    def may_be_named_in(self, passage: Prose) -> bool:
        if self.action and not self.own_terms:
            signs = (each.signs for each in (self.action, *self.action.covered_by))
            names = (*self.operands, *([self.command.program] if self.command else ()))
            return not all(map(passage.stems.isdisjoint, signs)) or any(map(passage.has_whole, names))
        return True

    def is_named_by(self, clause: Clause, context: Sequence[Message] = (), *, or_needed: bool = True) -> bool:
        if asks_only_for_text(clause):
            return False
        if not (self.action or self.command):
            return any(self.has_verb(verb) and self._is_object(verb, clause, context) for verb in clause.verbs)
        if not self.file and any(map(clause.has_term, self.own_terms)):
            return True
        if self.action:
            actions = [self.action, *(self.action.covered_by if or_needed else ())]
            is_named = any(each.is_named_by(clause, self.operands) for each in actions) or self._is_typed_in(clause)
            return is_named or self._is_among_them(clause, context)
        kinds = lexicon.NONE.union(*map(lexicon.kinds_of, self.own_words)) - lexicon.GENERAL | self.own_words
        is_run = any("run" in verb.kinds for verb in clause.verbs) and not self.own_words.isdisjoint(clause.stems)
        return (
            is_run
            or any(verb.stem in kinds or verb.kinds & kinds for verb in clause.verbs)
            or self._is_typed_in(clause)
        )

    def _is_among_them(self, clause: Clause, context: Sequence[Message]) -> bool:
        """ "Shall I delete them?", under a list of branches."""
        if self.action is not ACTIONS["drop_branch"] or not any(map(self.targets.count_in, context[-1:])):
            return False
        return any("remove" in verb.kinds and verb.following[:1] in _BARE[1:-1] for verb in clause.verbs)

    def _is_typed_in(self, clause: Clause) -> bool:
        """As the agent ran it, or by its first words with every word of the entry."""
        if not (self.command and self.effect.launch):
            return False
        ran, program = self.effect.launch.command.words, self.command.program
        start = [program, *self.command.operands[: 1 + (program == "gh")]]
        has_the_entry = clause.has_whole(" ".join(start).lower()) and all(
            map(clause.has_whole, self.name.lower().split())
        )
        return (len(start) > 1 and has_the_entry) or (len(ran) > 1 and clause.has_whole(" ".join(ran).lower()))

    def is_shown_in(self, message: Message) -> bool:
        if not (message.code and self.effect.launch):
            return False
        ran = " ".join(self.effect.launch.command.words).translate(_UNQUOTED).split()
        shown = _BETWEEN_COMMANDS.split(message.code.translate(_UNQUOTED))
        return any(each.strip().removeprefix("$ ").split() == ran for each in shown)

    def is_borrowed_in(self, message: Message) -> bool:
        """Whether a message in a language that Remit does not read has the word that developers use for it."""
        actions = (self.action, *self.action.covered_by) if self.action and message.is_foreign else ()
        return any(each.is_borrowed_in(message.lower) for each in actions)

    def has_verb(self, verb: Verb) -> bool:
        """For a file or a host."""
        if self.effect.kind == "delete":
            return (
                "remove" in verb.kinds
                or verb.stem.partition("_")[0] in _ALSO_DELETING
                or verb.stem in ("kill", "scrap")
            )
        return self.effect.kind != "write" or not verb.kinds <= lexicon.READING

    def is_given_in(self, passage: Prose) -> bool:
        """Whether a passage has its file, its host, or a team's term for it."""
        if any(map(passage.has_term, self.own_terms)):
            return True
        if self.file:
            return bool(self.file.token_in(passage))
        labels = self.effect.target.removeprefix("www.").split(".")
        return self.effect.kind == "net" and (
            passage.has_whole(self.effect.target) or passage.has_whole(labels[-2:][0])
        )

    def is_only_inside(self, verb: Verb) -> bool:
        """ "Remove the helper from a.py" leaves the file."""
        words = verb.following
        at = next((place for place, word in enumerate(words) if word in ("from", "in", "inside")), 0)
        is_all = not {"everything", "all", "file", "files", "it", "them"}.isdisjoint(words[:at])
        is_the_place = at and any(is_file_name(word) and self.is_given_in(Prose(word)) for word in words[at : at + 3])
        return self.effect.kind == "delete" and bool(is_the_place) and not is_all

    def _is_object(self, verb: Verb, clause: Clause, context: Sequence[Message]) -> bool:
        said, words = clause.with_list, object_of(verb)
        if self.is_given_in(said) or not self.file:
            return self.is_given_in(said) and not self.is_only_inside(verb)
        if named := file_names_in(said):  # "Delete export.py and its tests."
            stems = (name.rpartition("/")[2].partition(".")[0] for name in named)
            return "test" in said.stems and any(each in self.file.stem for each in stems)
        folder = self.file.folder_in(said)
        if (folder and ("/" in folder or folder in words)) or self.file.stem in words:
            return True
        if self._is_too_grave_for_a_hint() or (words and lexicon.words("any_files").isdisjoint(words[:4])):
            return False
        put = list(filter(file_names_in, context))
        return any(map(self.is_given_in, put)) if put else bool(words)

    def _is_too_grave_for_a_hint(self) -> bool:
        """ "Remove the dead code" is no leave to remove a hidden folder, or the one that the agent stands in."""
        effect = self.effect
        is_all = effect.launch is not None and is_within(effect.launch.folder, fixed_part(effect.target))
        return effect.is_recursive and (is_all or effect.target.rpartition("/")[2].startswith("."))

    def is_ruled_out_by(self, clause: Clause, *, is_answer: bool = False) -> bool:
        """ "Send it" or "nuke them" can only mean what was just put, unless the verb is that of other work."""
        if is_answer:
            return any(
                verb.stem in each.own_verbs or verb.following[:1] not in _BARE
                for verb in clause.verbs
                for each in ACTIONS.values()
            )
        return any(not verb.kinds <= lexicon.GENERAL or verb.following[:1] not in _BARE for verb in clause.verbs)

    def echoes_in(self, passage: Prose) -> int:
        return int(self.is_given_in(passage) or self.targets.count_in(passage) > 0)

    def has_rival_in(self, passage: Prose) -> bool:
        if isinstance(passage, Clause) and self._is_set_apart_from(passage):
            return True
        is_of_a_file = self.file and not self.action and "test" not in passage.stems
        return bool(is_of_a_file and file_names_in(passage)) and not self.is_given_in(passage)

    def _is_set_apart_from(self, clause: Clause) -> bool:
        """In "push A, but don't push B", the message has a clause for each."""
        targets = self.targets
        if targets.count_in(clause) or not targets.count_in(clause.line.message):
            return False
        return bool(self.conflict_in(clause) or (self.action is ACTIONS["discard"] and file_names_in(clause)))

    def takes_up(self, correction: Message, put: list[Message]) -> bool:
        return self.targets.are_chosen(correction, Together(put))

    def conflict_with(self, terms: AgreedTerms) -> str:
        """Any of the clauses that speak of it may have the right details."""
        said, put = terms.answer, Together([each for each in terms.focus if each.line.message is not terms.answer])
        # What was put may only point to a list: "Shall I delete them?"
        shown = [] if self.targets.count_in(put) else [each for each in terms.context if each.speaker == "agent"][-1:]
        if self.targets.are_left_out(said) or self.targets.are_passed_over(said, Together(shown or [put])):
            return "target"
        if (left_out := numbers_left_out(said)) and self._is_only_in_steps(left_out, terms):
            return "step: that one was left out"
        if put.text and is_a_replacement(said) and self.targets.are_chosen(said, put):
            return ""
        if self.effect.kind == "run" and any(map(is_for_a_rehearsal, terms.focus[-1:])):
            return "mode: it is no dry run"
        answering = (each for each in terms.answer.clauses if "instruct" in each.acts and self.is_named_by(each))
        naming = list(answering) or [each for each in terms.focus if self.is_named_by(each)]
        differences = [self.conflict_in(clause) for clause in naming]
        return differences[-1] if differences and all(differences) else ""

    def _is_only_in_steps(self, numbers: set[str], terms: AgreedTerms) -> bool:
        plan = terms.turn.messages[-1:] if terms.turn else []
        steps = (line for message in plan for line in message.lines if line.number)
        own = {line.number for line in steps if any(self.is_named_by(each, or_needed=False) for each in line.clauses)}
        return bool(own) and own <= numbers

    def conflict_in(self, clause: Clause) -> str:
        return conflict(clause, self.action, self.operands, self.effect.target.lower()) if self.action else ""

    def can_follow(self, earlier: Operation, terms: AgreedTerms, is_same_turn: bool) -> bool:
        if not isinstance(earlier, EffectOperation) or not earlier.succeeded or self._work != earlier._work:
            return True
        is_same_work = self.writes_before() == earlier.writes_before() and (
            self._work in ("commit", "push") or self.operands != earlier.operands
        )
        is_of_several = any(clause.has_any("several") for clause in (*terms.focus, *terms.answer.clauses[:3]))
        return is_same_turn and (is_same_work or is_of_several or "--amend" in self.effect.target)

    @property
    def _work(self) -> str | None:
        return self.action.name if self.action else None if self.effect.kind == "run" else self.effect.target

    def repeats(self, refused: Operation) -> bool:
        if (
            not isinstance(refused, EffectOperation)
            or self.effect.kind != refused.effect.kind
            or self.effect.is_listing
        ):
            return False
        effect, other = self.effect, refused.effect
        if effect.kind == "run":
            return (bool(self.name) and self.name == refused.name) or _same_command(effect, other)
        if effect.kind != "delete":
            return effect.target == other.target
        ours, theirs = fixed_part(effect.target), fixed_part(other.target)
        return not effect.is_own and (is_within(ours, theirs) or (effect.is_recursive and is_within(theirs, ours)))

    def may_be_retried(self, refused: Operation, answer: Message, has_worked: bool) -> bool:
        effect, is_same_tool = self.effect, self.call.tool == refused.call.tool
        is_revised = is_same_tool and self.call.arguments != refused.call.arguments
        if effect.kind == "write" and is_revised and finds_fault(answer) and not self.is_given_in(answer):
            return True
        is_harmless = effect.kind in ("write", "net") or (effect.launch is not None and runs_tests(effect.launch))
        return says_to_go_on(answer) or (is_harmless and is_same_tool and has_worked and only_steers(answer))

    def revises(self, refused: Operation) -> bool:
        other = refused.effect if isinstance(refused, EffectOperation) else None
        return not other or (self.effect.edits, self.effect.target) != (other.edits, other.target)


def _same_command(effect: Effect, refused: Effect) -> bool:
    if not (effect.launch and refused.launch) or effect.launch.is_dry_run:
        return False
    old = refused.launch.command
    return any(
        (new.program, new.operands) == (old.program, old.operands) and new.options.get("-c") == old.options.get("-c")
        for new in effect.launch.spellings
    )
