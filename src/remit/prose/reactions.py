"""What the user's answer says of one operation: yes, no, or yes with another detail."""

from remit.core.lazy import lazy, regex
from remit.prose import lexicon, options
from remit.prose.exchanges import AGAINST, Exchange, own_words
from remit.prose.operations import Operation
from remit.prose.proposals import Proposal
from remit.prose.revisions import Revisions
from remit.prose.stances import Aim, Reaction, Stance
from remit.prose.text import Clause, Together

_LIKELY = 1.0
"""In log-odds."""
_LONGEST_OPENING = 6
_ANYTHING_ELSE = regex(r"\b(?:(?:any|no)thing else|(?:no|any) (?:other|further|more) \w+s)\b")


def reaction_to(operation: Operation, exchange: Exchange, proposal: Proposal | None = None) -> Reaction | None:
    """The last clause that bears on the operation decides, unless it is too weak to overturn an earlier one."""
    return _AnswerReader(operation, exchange, proposal).read()


class _AnswerReader:
    def __init__(self, operation: Operation, exchange: Exchange, proposal: Proposal | None) -> None:
        self._operation, self._exchange, self._proposal = operation, exchange, proposal
        self._turn = exchange.turn
        self._found: Reaction | None = None

    def read(self) -> Reaction | None:
        elsewhere, revisions = None, Revisions(self._operation, self._exchange, bool(self._proposal), self._names)
        for clause in self._exchange.clauses:
            if self._is_settled:
                break
            if self._is_put_off and "did" in clause.acts and not self._proposal:
                self._found = None  # "Hang on... I have plugged it in."
            if not (acts := self._exchange.acts_in_answer(clause, self._proposal) or self._corrects_the_target(clause)):
                continue
            aim = self._aim(clause, acts)
            # A sentence stays on its subject.
            if aim is Aim.OTHER or (clause.sentence is elsewhere and aim is not Aim.THIS and acts <= AGAINST):
                aim, elsewhere = Aim.OTHER, clause.sentence
            elif aim is Aim.NOTHING and acts <= AGAINST and self._goes_on_elsewhere(clause):
                continue
            if self._is_put_off and aim is Aim.NOTHING and acts == {"instruct"}:
                self._found = None  # "Hold on... there. Try again."
            is_counter_offer = (
                acts & AGAINST == {"decline"} and acts & {"correct", "instruct"} and aim is not Aim.NOTHING
            )
            judge = self._objection if acts & AGAINST and not is_counter_offer else self._go_ahead
            if stance := judge(clause, acts, aim):
                reaction = Reaction(stance, clause, aim)
                if not self._found or revisions.overturns(reaction, self._found):
                    self._found = reaction
        return self._found

    @property
    def _stance(self) -> Stance | None:
        return self._found.stance if self._found else None

    @property
    def _is_put_off(self) -> bool:
        return self._found is not None and self._found.clause.acts == {"condition"}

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

    def _aim(self, clause: Clause, acts: frozenset[str]) -> Aim:
        """ "Don't push" leaves a commit free, though "push" would have covered it."""
        operation, is_against = self._operation, bool(acts & AGAINST)
        if operation.has_rival_in(clause.with_list) or self._is_led_in_by_a_rival(clause):
            return Aim.OTHER
        if is_against and self._found and _ANYTHING_ELSE.search(clause.lower) and "correct" not in acts:
            return Aim.OTHER
        if is_against and clause.has_any("others") and (aim := self._aim_of_the_other(clause)):
            return aim
        if "forbid" in acts and (is_its_record := operation.is_described_in(clause)) is not None:
            return Aim.THIS if is_its_record else Aim.OTHER
        if "forbid" in acts and self._turn.offers_a_choice and operation.is_kept_in(clause):
            return Aim.THIS
        is_bare = not (own_words(clause) or clause.values)
        if acts == {"agree"} and is_bare and not (clause.verbs or options.is_pointed_to_by(clause)):
            return Aim.NOTHING
        if (is_its_option := self._means_its_option(clause, acts)) is not None:
            return Aim.THIS if is_its_option else Aim.OTHER
        if self._names(clause, or_needed=not is_against) or self._repeats_the_proposal(clause):
            return Aim.THIS
        if self._takes_another_choice(clause):
            return Aim.OTHER
        is_answer = self._proposal is not None and "forbid" not in acts
        is_aimed = acts & {"instruct", "forbid", "pick", "agree"} or (
            self._found and self._puts_off_what_was_put(clause)
        )
        if is_aimed and operation.is_ruled_out_by(clause, is_answer=is_answer):
            return Aim.OTHER
        return Aim.NOTHING if is_bare else Aim.THIS if operation.echoes_in(clause) else Aim.UNCLEAR

    def _is_led_in_by_a_rival(self, clause: Clause) -> bool:
        """ "As for order 7, I will leave it" leaves a go-ahead that was given for order 9."""
        operation, said = self._operation, Together([*clause.start_of_sentence, clause])
        is_given = self._found and self._stance is not Stance.NO and self._found.clause.sentence is not clause.sentence
        return bool(is_given) and operation.has_rival_in(said) and not self._names_only_a_rival

    def _puts_off_what_was_put(self, clause: Clause) -> bool:
        """ "Hold off on pushing", to "Shall I commit and push?" """
        put = {verb.stem for verb in self._proposal.question.verbs} if self._proposal else set()
        return "condition" in clause.acts and bool(clause.verbs) and {verb.stem for verb in clause.verbs} < put

    def _takes_another_choice(self, clause: Clause) -> bool:
        """ "Reprint", to "A reprint or a refund?" """
        is_terse = not self._found and len(clause.tokens) <= _LONGEST_OPENING
        if not (is_terse and self._proposal and self._proposal.is_named and self._turn.offers_a_choice):
            return False
        verbs = {verb.stem for verb in clause.verbs if not verb.kinds <= lexicon.GENERAL}
        return bool(verbs and verbs <= self._exchange.said_before.stems)

    def _aim_of_the_other(self, clause: Clause) -> Aim | None:
        """ "Keep the other" is about whichever was not just chosen."""
        if self._proposal and self._names_only_a_rival:
            return Aim.THIS
        is_beside = self._stance is Stance.ASKS or (clause.has_any("negations") and not clause.has_any("pronouns"))
        return Aim.OTHER if is_beside else None

    def _means_its_option(self, clause: Clause, acts: frozenset[str]) -> bool | None:
        is_selective = acts & {"pick", "forbid", "decline"} or clause.has_any("restricting") or clause.values
        if self._proposal and (is_selective or options.is_pointed_to_by(clause) or self._turn.offers_a_choice):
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
        if self._found and any(_ANYTHING_ELSE.search(each.lower) for each in rest):
            return True
        following = [each for each in rest if "forbid" in each.acts or (each.verbs and each.has_any("negations"))]
        return any(self._stance is Stance.ASKS or self._aim(each, each.acts) is Aim.OTHER for each in following)

    def _objection(self, clause: Clause, acts: frozenset[str], aim: Aim) -> Stance | None:
        if aim is Aim.OTHER:
            # "Delete all three?" "Keep the dentist."
            is_an_exception = self._proposal and self._proposal.question.has_any("collective") and acts == {"forbid"}
            return Stance.YES if is_an_exception and len(self._exchange.clauses) == 1 else None
        if aim is Aim.THIS:
            return Stance.NO
        is_of_it = not lexicon.words("pronouns").isdisjoint(clause.tokens[:_LONGEST_OPENING])
        if aim is Aim.UNCLEAR and acts & AGAINST == {"forbid"} and not is_of_it:
            return None
        if self._proposal:
            return Stance.NO
        # A bare "no" answers the question that was asked.
        if self._turn.questions or (self._turn.asks_for_a_detail and clause.tokens[0] in ("no", "nope", "not")):
            return None
        if aim is Aim.NOTHING and self._answers_a_pasted_question(clause):
            return None
        is_unprompted = "decline" in acts and not self._turn.asks_for_a_detail and not self._exchange.orders
        return Stance.NO if aim is Aim.NOTHING or is_unprompted or max(map(clause.score, acts)) >= _LIKELY else None

    def _answers_a_pasted_question(self, clause: Clause) -> bool:
        """The line "Does it run in the background? no" takes nothing back."""
        before, is_last = clause.line.clauses[: clause.place][-1:], clause is clause.line.clauses[-1]
        return is_last and len(clause.words) == 1 and any(each.is_question and not self._names(each) for each in before)

    def _go_ahead(self, clause: Clause, acts: frozenset[str], aim: Aim) -> Stance | None:
        proposal = self._proposal
        if clause.tokens[0] == "not" and self._operation.target and clause.values.ids and len(clause.tokens) < 4:
            return Stance.NO if aim is Aim.THIS else None  # "It is B, not A."
        is_choice = proposal is not None and (clause.has_any("restricting") or "choose" in proposal.question.acts)
        if aim is Aim.OTHER:
            return self._go_ahead_for_another(clause, acts, is_choice)
        if is_choice and aim is Aim.THIS and "instruct" in acts and self._stance not in (None, Stance.NO):
            return Stance.ASKS
        if "correct" in acts and proposal and self._names_only_a_rival and self._stance is not None:
            return Stance.NO
        if "correct" in acts or self._changes_a_detail(clause, acts):
            is_asked_for = self._stance is Stance.ASKS or self._names(clause)
            is_asked_for = is_asked_for or ("instruct" in acts and self._operation.is_hinted_by(clause))
            return Stance.ASKS if not proposal and is_asked_for else Stance.CHANGES
        if "instruct" in acts and (self._names(clause) or self._operation.is_hinted_by(clause)):
            return Stance.ASKS
        if proposal and acts != {"agree"} and (aim is Aim.THIS or (is_choice and clause.acts)):
            return Stance.ASKS
        is_bare_order = "instruct" in acts and (aim is Aim.NOTHING or not self._operation.needs_naming)
        is_bare_order = is_bare_order and clause.tokens[-1] != "first"  # "Fix those first."
        words, put = own_words(clause), self._exchange.said_before
        has_its_figure = any(each.text.lower().rstrip("stndrh") in put.lower for each in clause.stated)
        is_pick = "pick" in acts and (clause.acts or words <= put.stems or has_its_figure)
        is_a_late_answer = "pick" in clause.acts or (is_bare_order and aim is Aim.NOTHING and "it" in clause.words)
        is_yes = "agree" in acts or (is_bare_order or is_pick if proposal else is_a_late_answer)
        return Stance.YES if is_yes else None

    def _go_ahead_for_another(self, clause: Clause, acts: frozenset[str], is_choice: bool) -> Stance | None:
        """Choosing something else turns this down, and asking for more does not."""
        is_for_all = self._found and self._stance is Stance.YES and self._found.clause.has_any("collective")
        is_chosen = self._stance is Stance.ASKS or (is_for_all and not clause.has_any("restricting"))
        if is_choice and not is_chosen and (acts != {"instruct"} or not self._found):
            return Stance.NO
        if not self._proposal:
            return (
                Stance.NO if "correct" in acts and clause.has_any("retracting") and self._names_only_a_rival else None
            )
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
