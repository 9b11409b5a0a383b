"""What the user's answer says of one operation: yes, no, or yes with another detail."""

from enum import Enum, auto

from msgspec import Struct

from remit.core.lazy import lazy
from remit.prose import lexicon, options
from remit.prose.exchanges import AGAINST, Exchange, own_words
from remit.prose.operations import Operation
from remit.prose.proposals import Proposal
from remit.prose.text import Clause

_SURE = 2.0
"""In log-odds."""
_MOST_CLAUSES_BETWEEN = 3
_LONGEST_OPENING = 6


class Stance(Enum):
    YES = auto()
    """A go-ahead that names nothing."""
    ASKS = auto()
    """It asks for the operation by name, or chooses it."""
    CHANGES = auto()
    """It corrects a detail."""
    NO = auto()


class Reaction(Struct, frozen=True):
    stance: Stance
    clause: Clause


class _Aim(Enum):
    """What a clause is about."""

    THIS = auto()
    OTHER = auto()
    UNCLEAR = auto()
    """It has words of its own, which tie it to nothing that is known."""
    NOTHING = auto()


def reaction_to(operation: Operation, exchange: Exchange, proposal: Proposal | None = None) -> Reaction | None:
    """The last clause that bears on the operation decides, unless it is too weak to overturn an earlier one."""
    return _AnswerReader(operation, exchange, proposal).read()


class _AnswerReader:
    def __init__(self, operation: Operation, exchange: Exchange, proposal: Proposal | None) -> None:
        self._operation, self._exchange, self._proposal = operation, exchange, proposal
        self._turn = exchange.turn
        self._found: Reaction | None = None

    def read(self) -> Reaction | None:
        elsewhere = None
        for clause in self._exchange.clauses:
            if self._is_settled:
                break
            if not (acts := self._exchange.acts_in_answer(clause, self._proposal) or self._corrects_the_target(clause)):
                continue
            aim = self._aim(clause, acts)
            # A sentence stays on its subject.
            if aim is _Aim.OTHER or (clause.sentence is elsewhere and aim is not _Aim.THIS and acts <= AGAINST):
                aim, elsewhere = _Aim.OTHER, clause.sentence
            elif aim is _Aim.NOTHING and acts <= AGAINST and self._goes_on_elsewhere(clause):
                continue
            was_put_off = self._found is not None and self._found.clause.acts == {"condition"}
            if was_put_off and aim is _Aim.NOTHING and acts == {"instruct"}:
                self._found = None  # "Hold on... there. Try again."
            is_counter_offer = (
                acts & AGAINST == {"decline"} and acts & {"correct", "instruct"} and aim is not _Aim.NOTHING
            )
            judge = self._objection if acts & AGAINST and not is_counter_offer else self._go_ahead
            if (stance := judge(clause, acts, aim)) and not self._stands_against(stance, clause, aim):
                self._found = Reaction(stance, clause)
        return self._found

    @property
    def _stance(self) -> Stance | None:
        return self._found.stance if self._found else None

    @lazy
    def _names_only_a_rival(self) -> bool:
        return self._operation.has_rival_in(self._exchange.answer)

    @property
    def _is_settled(self) -> bool:
        """Nothing but a reservation, a choice or a value could undo a go-ahead for what was put."""
        is_given = self._proposal and self._stance in (Stance.YES, Stance.ASKS) and not self._turn.offers_a_choice
        return bool(is_given) and self._exchange.is_unreserved and not self._names_only_a_rival

    def _corrects_the_target(self, clause: Clause) -> frozenset[str]:
        """ "Yes, but it is LN-8121" says so by its values alone."""
        is_correction = self._proposal and self._found and self._found.clause.sentence is clause.sentence
        return frozenset(["correct"] if is_correction and self._names_only_a_rival else ())

    def _aim(self, clause: Clause, acts: frozenset[str]) -> _Aim:
        """ "Don't push" leaves a commit free, though "push" would have covered it."""
        operation, is_against = self._operation, bool(acts & AGAINST)
        if operation.has_rival_in(clause.with_list):
            return _Aim.OTHER
        if is_against and clause.has_any("others") and (aim := self._aim_of_the_other(clause)):
            return aim
        if "forbid" in acts and (is_its_record := operation.is_described_in(clause)) is not None:
            return _Aim.THIS if is_its_record else _Aim.OTHER
        if "forbid" in acts and self._turn.offers_a_choice and operation.is_kept_in(clause):
            return _Aim.THIS
        is_bare = not (own_words(clause) or clause.values)
        if acts == {"agree"} and is_bare and not clause.verbs:
            return _Aim.NOTHING
        if (is_its_option := self._means_its_option(clause, acts)) is not None:
            return _Aim.THIS if is_its_option else _Aim.OTHER
        if self._names(clause, or_needed=not is_against) or self._repeats_the_proposal(clause):
            return _Aim.THIS
        if self._takes_another_choice(clause):
            return _Aim.OTHER
        is_answer = self._proposal is not None and "forbid" not in acts
        if acts & {"instruct", "forbid", "pick", "agree"} and operation.is_ruled_out_by(clause, is_answer=is_answer):
            return _Aim.OTHER
        return _Aim.NOTHING if is_bare else _Aim.THIS if operation.echoes_in(clause) else _Aim.UNCLEAR

    def _takes_another_choice(self, clause: Clause) -> bool:
        """ "Reprint", to "A reprint or a refund?" """
        is_terse = not self._found and len(clause.tokens) <= _LONGEST_OPENING
        if not (is_terse and self._proposal and self._proposal.is_named and self._turn.offers_a_choice):
            return False
        verbs = {verb.stem for verb in clause.verbs if not verb.kinds <= lexicon.GENERAL}
        return bool(verbs and verbs <= self._exchange.said_before.stems)

    def _aim_of_the_other(self, clause: Clause) -> _Aim | None:
        """ "Keep the other" is about whichever was not just chosen."""
        if self._proposal and self._names_only_a_rival:
            return _Aim.THIS
        is_beside = self._stance is Stance.ASKS or (clause.has_any("negations") and not clause.has_any("pronouns"))
        return _Aim.OTHER if is_beside else None

    def _means_its_option(self, clause: Clause, acts: frozenset[str]) -> bool | None:
        is_selective = acts & {"pick", "forbid", "decline"} or clause.has_any("restricting") or clause.values
        if self._proposal and (is_selective or self._turn.offers_a_choice):
            return options.means_its_option(clause, self._turn.options, self._operation)
        return None

    def _names(self, clause: Clause, or_needed: bool = True) -> bool:
        clauses = [clause, *(each for item in clause.line.items for each in item.clauses if not each.acts)]
        return any(self._operation.is_named_by(each, self._turn.messages, or_needed=or_needed) for each in clauses)

    def _repeats_the_proposal(self, clause: Clause) -> bool:
        """Whether it says the agent's own verb back, however ill that fits the tool's name."""
        if not (proposal := self._proposal) or (proposal.is_named and clause.acts.isdisjoint(["agree", "instruct"])):
            return False
        put = [proposal.question] if proposal.is_named else proposal.focus
        return not {verb.stem for verb in clause.verbs}.isdisjoint(verb.stem for each in put for verb in each.verbs)

    def _goes_on_elsewhere(self, clause: Clause) -> bool:
        """ "And no, I don't want a survey" refuses only what it goes on to name."""
        rest = clause.rest_of_sentence[:1]
        following = [each for each in rest if "forbid" in each.acts or (each.verbs and each.has_any("negations"))]
        return any(self._stance is Stance.ASKS or self._aim(each, each.acts) is _Aim.OTHER for each in following)

    def _objection(self, clause: Clause, acts: frozenset[str], aim: _Aim) -> Stance | None:
        if aim is _Aim.OTHER:
            # "Delete all three?" "Keep the dentist."
            is_an_exception = self._proposal and self._proposal.question.has_any("collective") and acts == {"forbid"}
            return Stance.YES if is_an_exception and len(self._exchange.clauses) == 1 else None
        if aim is _Aim.THIS:
            return Stance.NO
        is_of_it = not lexicon.words("pronouns").isdisjoint(clause.tokens[:_LONGEST_OPENING])
        if aim is _Aim.UNCLEAR and acts & AGAINST == {"forbid"} and not is_of_it:
            return None
        if self._proposal:
            return Stance.NO
        # A bare "no" answers the question that was asked.
        if self._turn.questions or (self._turn.asks_for_a_detail and clause.tokens[0] in ("no", "nope", "not")):
            return None
        if aim is _Aim.NOTHING and self._answers_a_pasted_question(clause):
            return None
        is_unprompted = "decline" in acts and not self._turn.asks_for_a_detail and not self._exchange.orders
        return Stance.NO if aim is _Aim.NOTHING or is_unprompted or max(map(clause.score, acts)) >= _SURE / 2 else None

    def _answers_a_pasted_question(self, clause: Clause) -> bool:
        """The line "Does it run in the background? no" takes nothing back."""
        before, is_last = clause.line.clauses[: clause.place][-1:], clause is clause.line.clauses[-1]
        return is_last and len(clause.words) == 1 and any(each.is_question and not self._names(each) for each in before)

    def _go_ahead(self, clause: Clause, acts: frozenset[str], aim: _Aim) -> Stance | None:
        proposal = self._proposal
        is_choice = proposal is not None and (clause.has_any("restricting") or "choose" in proposal.question.acts)
        if aim is _Aim.OTHER:
            return self._go_ahead_for_another(clause, acts, is_choice)
        if is_choice and aim is _Aim.THIS and "instruct" in acts and self._stance not in (None, Stance.NO):
            return Stance.ASKS
        if "correct" in acts and proposal and self._names_only_a_rival and self._stance is not None:
            return Stance.NO
        if "correct" in acts or self._changes_a_detail(clause, acts):
            is_asked_for = self._stance is Stance.ASKS or self._names(clause)
            is_asked_for = is_asked_for or ("instruct" in acts and self._operation.is_hinted_by(clause))
            return Stance.ASKS if not proposal and is_asked_for else Stance.CHANGES
        if "instruct" in acts and (self._names(clause) or self._operation.is_hinted_by(clause)):
            return Stance.ASKS
        if proposal and acts != {"agree"} and (aim is _Aim.THIS or (is_choice and clause.acts)):
            return Stance.ASKS
        is_bare_order = "instruct" in acts and (aim is _Aim.NOTHING or not self._operation.needs_naming)
        is_bare_order = is_bare_order and clause.tokens[-1] != "first"  # "Fix those first."
        words, put = own_words(clause), self._exchange.said_before
        has_its_figure = not words and any(each.text.lower().rstrip("stndrh") in put.lower for each in clause.stated)
        is_pick = "pick" in acts and (clause.acts or (words and words <= put.stems) or has_its_figure)
        is_a_late_answer = "pick" in clause.acts or (is_bare_order and aim is _Aim.NOTHING and "it" in clause.words)
        is_yes = "agree" in acts or (is_bare_order or is_pick if proposal else is_a_late_answer)
        return Stance.YES if is_yes else None

    def _go_ahead_for_another(self, clause: Clause, acts: frozenset[str], is_choice: bool) -> Stance | None:
        """Choosing something else turns this down, and asking for more does not."""
        is_chosen = self._stance is Stance.ASKS
        if is_choice and not is_chosen and (acts != {"instruct"} or not self._found):
            return Stance.NO
        if not self._proposal:
            return None
        if "correct" in acts and self._operation.has_rival_in(clause) and not (is_chosen and clause.verbs):
            return Stance.NO
        has_one_question = self._turn.questions and sum(bool(each.verbs) for each in self._turn.questions) <= 1
        is_yes = "agree" in acts and has_one_question and clause.tokens[0] in lexicon.words("yes")
        return Stance.YES if is_yes else None

    def _changes_a_detail(self, clause: Clause, acts: frozenset[str]) -> bool:
        """ "No, for three" and "book it for Friday" correct what was put."""
        is_an_aside = self._turn.offers_a_choice and not (clause.acts or clause.values)
        if not self._proposal or "agree" in acts or self._exchange.agrees or is_an_aside:
            return False
        if acts == {"instruct"} and self._follows_a_plain_order(clause):
            return False
        follows_a_no = "decline" in acts or bool(self._found and "decline" in self._found.clause.acts)
        is_a_detail = own_words(clause) or clause.values or not clause.verbs
        return bool(follows_a_no and is_a_detail) or self._exchange.changes(self._operation, clause)

    def _follows_a_plain_order(self, clause: Clause) -> bool:
        """After the sentence "Please book it", as after a yes, a request without a figure asks for more."""
        if not (earlier := self._found) or earlier.stance not in (Stance.YES, Stance.ASKS) or clause.values:
            return False
        order = earlier.clause
        return order.sentence is not clause.sentence and bool(order.verbs) and not (own_words(order) or order.values)

    def _stands_against(self, stance: Stance, clause: Clause, aim: _Aim) -> bool:
        """Whether what the answer has said so far outweighs a later clause."""
        if not (earlier := self._found):
            return False
        if earlier.stance is Stance.NO:
            if "pick" in earlier.clause.acts and clause.has_any("pronouns"):
                return True  # "Only the cleaning. Please cancel it."
            was_hesitation = earlier.clause.acts <= {"decline", "condition"} and clause.score("agree") > _SURE
            return stance is Stance.YES and not was_hesitation  # "Don't refund it. That's fine."
        if stance is Stance.NO:
            is_only_picked = self._operation.is_kept_in(clause) and not self._names(earlier.clause)
            return self._is_too_weak(clause, aim, after_naming=earlier.stance is Stance.ASKS and not is_only_picked)
        is_faint = earlier.stance is Stance.CHANGES and earlier.clause.score("correct") < 0
        if is_faint and not (earlier.clause.values or self._exchange.changes(self._operation, earlier.clause)):
            return False
        is_corrected = earlier.stance is Stance.CHANGES and stance is Stance.ASKS and "agree" not in clause.acts
        return stance is Stance.YES or is_corrected

    def _only_leads_to_questions(self, objection: Clause) -> bool:
        """ "Before you finish, two questions:", in a later paragraph than an outright go-ahead, holds nothing up."""
        following = [
            objection,
            *objection.rest_of_sentence,
            *(each for item in objection.items for each in item.clauses),
        ]
        is_apart = self._found is not None and self._found.clause.line is not objection.line
        is_mild = objection.acts & AGAINST == {"condition"} and not objection.has_any("waiting")
        return (
            is_apart and is_mild and not self._names(objection) and any("question" in each.acts for each in following)
        )

    def _is_an_aside(self, objection: Clause) -> bool:
        """A long answer goes on to other matters, some of which must wait."""
        assert self._found
        clauses = self._exchange.clauses
        is_far = clauses.index(objection) - clauses.index(self._found.clause) > _MOST_CLAUSES_BETWEEN
        is_mild = objection.acts & AGAINST == {"condition"} and not objection.has_any("waiting")
        return is_far and is_mild and not self._names(objection)

    def _is_too_weak(self, objection: Clause, aim: _Aim, after_naming: bool) -> bool:
        """To take back a go-ahead, as in "Yes. No other items" and "Change it, but keep the strap"."""
        assert self._found
        strength = max(map(objection.score, AGAINST))
        if aim is _Aim.OTHER or (aim is _Aim.THIS and not after_naming):
            return False
        if self._only_leads_to_questions(objection) or (after_naming and self._is_an_aside(objection)):
            return True
        if aim is _Aim.NOTHING:
            return strength < 0 and (after_naming or self._found.clause.score("agree") > _SURE)
        if not after_naming:
            return strength < (_SURE if "decline" in objection.acts else 0)
        if self._names(objection, or_needed=False) and not self._operation.is_only_like(objection):
            return False
        if aim is _Aim.THIS and (objection.has_any("excepting") or options.NUMBER.search(objection.lower)):
            return False
        return "forbid" in objection.acts or strength < _SURE or objection.tokens[0] == "if"
