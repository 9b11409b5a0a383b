"""Whether a later clause of an answer overturns an earlier one. In a long answer, many only seem to."""

from collections.abc import Callable

from remit.core.lazy import lazy, regex
from remit.prose import lexicon, options
from remit.prose.exchanges import AGAINST, Exchange, own_words
from remit.prose.lexicon import KEEPING, NONE, NUMBER_WORDS, Stems
from remit.prose.operations import Operation
from remit.prose.stances import Aim, Reaction, Stance
from remit.prose.text import Clause, Prose, Together

_SURE = 2.0
"""In log-odds."""
_FEW_CLAUSES = 3
_OUTRIGHT = frozenset(["agree", "instruct"])
_HESITATING = frozenset(["decline", "condition", "question"])
_FALLBACKS = ("if", "otherwise", "should")
_END_OF_THE_POINT = regex(
    r", | (?:because|since|until|till?|unless|before i|yet|for now)\b|(?<=keep|eave) (?:it|that|them)\b"
)


class Revisions:
    def __init__(self, operation: Operation, exchange: Exchange, was_put: bool, names: Callable[..., bool]) -> None:
        """`names` tells whether a clause names the operation."""
        self._operation, self._exchange, self._names = operation, exchange, names
        self._may_stray = was_put and not operation.needs_naming
        self._stray_sentence = ""

    def overturns(self, later: Reaction, earlier: Reaction) -> bool:
        if earlier.stance is Stance.NO:
            return _lifts_a_no(later, earlier)
        is_undoing = later.stance in (Stance.NO, Stance.CHANGES) and earlier.stance is not Stance.CHANGES
        if is_undoing and (later.clause.sentence is self._stray_sentence or self._strays(later)):
            self._stray_sentence = later.clause.sentence
            return False
        if later.stance is Stance.NO and _answers_another_item(later, earlier):
            return False
        if later.stance is Stance.NO:
            return self._takes_back(later, earlier)
        if earlier.stance is not Stance.CHANGES:
            return later.stance is not Stance.YES
        is_faint = earlier.clause.score("correct") < 0
        if is_faint and not (earlier.clause.values or self._exchange.changes(self._operation, earlier.clause)):
            return True
        return later.stance is Stance.CHANGES or (later.stance is Stance.ASKS and "agree" in later.clause.acts)

    def _strays(self, later: Reaction) -> bool:
        """After a yes, people go on to fallbacks, to questions, and to what else must stay as it is."""
        clause, operation = later.clause, self._operation
        if not self._may_stray or later.aim is Aim.OTHER or operation.has_rival_in(clause):
            return False
        if not any(each.acts & _OUTRIGHT for each in self._exchange.clauses):
            return False
        lead = [each for each in clause.start_of_sentence if "agree" not in each.acts]
        if any(each.tokens[0] in _FALLBACKS for each in (*lead, clause)):
            return bool(lead) or not (clause.has_any("waiting") and "condition" in clause.acts)
        if (
            "pick" in clause.acts
            or clause.has_any("others")
            or clause.has_whole(operation.target)
            or self._keeps_it(clause)
        ):
            return False
        point = Prose(_END_OF_THE_POINT.split(clause.lower, 1)[0], clause.language)
        if words := own_words(clause) & point.stems - lexicon.stems("excepting") - lexicon.stems("negations"):
            return self._are_of_something_else(words, clause)
        words = NONE.union(*map(own_words, lead))
        return len(words) > 1 and words.isdisjoint(self._its_words) and not (clause.values or "decline" in clause.acts)

    def _are_of_something_else(self, words: Stems, clause: Clause) -> bool:
        """A reason to wait may have any words, so those must be the turn's own for another of its actions."""
        if clause.acts & {"condition", "decline"}:
            return words.isdisjoint(self._its_words) and not words.isdisjoint(self._exchange.said_before.stems)
        if "forbid" in clause.acts:
            is_plain = len(self._exchange.clauses) <= _FEW_CLAUSES + 1 and self._names(clause) and len(words) == 1
            return not (words <= self._its_words or (is_plain and not clause.kinds <= lexicon.GENERAL))
        is_a_correction = clause.values or ("correct" in clause.acts and not clause.is_question)
        return len(words & self._its_words) <= len(words) / 2 and not is_a_correction

    @lazy
    def _its_words(self) -> Stems:
        """The operation's own, and those of the lines of the turn that fit it best."""
        operation = self._operation
        fits = {line: options.fit(operation, [line]) for each in self._exchange.turn.messages for line in each.lines}
        best = max(fits.values(), default=0)
        put = Together([line for line, fit in fits.items() if fit == best])
        return put.stems | operation.own_stems | operation.item_marks

    def _takes_back(self, later: Reaction, earlier: Reaction) -> bool:
        """ "Yes. No other items" and "Change it, but keep the strap" are too weak for that."""
        objection, aim, operation = later.clause, later.aim, self._operation
        is_only_picked = operation.is_kept_in(objection) and not self._names(earlier.clause)
        was_named = earlier.stance is Stance.ASKS and not is_only_picked
        if aim is Aim.OTHER or (aim is Aim.THIS and not was_named):
            return True
        if self._holds_nothing_up(objection, earlier.clause):
            return False
        # In a short answer, a faint objection is unlikely to be about anything else.
        strength = max(map(objection.score, AGAINST)) + (len(self._exchange.clauses) <= _FEW_CLAUSES) * _SURE / 4
        if aim is Aim.NOTHING:
            return strength >= 0 or not (was_named or earlier.clause.score("agree") > _SURE)
        if not was_named:
            return strength >= (_SURE if "decline" in objection.acts else 0)
        if self._names(objection, or_needed=False) and not operation.is_only_like(objection):
            return True
        is_singled_out = objection.has_any("excepting") or options.NUMBER.search(objection.lower)
        if aim is Aim.THIS and (is_singled_out or self._keeps_it(objection)):
            return True
        return "forbid" not in objection.acts and strength >= _SURE and objection.tokens[0] != "if"

    def _keeps_it(self, clause: Clause) -> bool:
        """ "Keep the warfarin", of the very record that it acts on. An order is no such record, if it takes items."""
        is_keeping = "forbid" in clause.acts and not clause.words.isdisjoint(KEEPING)
        return is_keeping and not self._operation.item_marks and bool(self._operation.is_described_in(clause))

    def _holds_nothing_up(self, objection: Clause, go_ahead: Clause) -> bool:
        """ "Before you finish, two questions:", well after an outright go-ahead, is about other matters."""
        if objection.acts & AGAINST != {"condition"} or objection.has_any("waiting") or self._names(objection):
            return False
        clauses = self._exchange.clauses
        if clauses.index(objection) - clauses.index(go_ahead) > _FEW_CLAUSES:
            return True
        following = (objection, *objection.rest_of_sentence, *(each for it in objection.items for each in it.clauses))
        is_apart = go_ahead.line is not objection.line or (go_ahead.acts >= _OUTRIGHT and bool(go_ahead.values))
        return is_apart and any("question" in each.acts for each in following)


def _answers_another_item(later: Reaction, earlier: Reaction) -> bool:
    """ "1. Yes, upgrade it. 2. No." """
    numbers = {each.clause.line.number for each in (earlier, later)}
    return len(numbers - {None}) > 1 and earlier.aim is Aim.THIS and later.aim is not Aim.THIS


def _lifts_a_no(later: Reaction, earlier: Reaction) -> bool:
    """ "Wait, is that extra? Either way, go ahead" does. "Don't refund it. That's fine" does not."""
    clause = later.clause
    if earlier.aim is Aim.OTHER and later.aim is Aim.THIS and "agree" in clause.acts and clause.values:
        return True  # "1 no, 2 yes"
    if "pick" in earlier.clause.acts and clause.has_any("pronouns"):
        return False  # "Only the cleaning. Please cancel it."
    if clause.sentence is earlier.clause.sentence and "condition" in earlier.clause.acts and clause.acts == {"pick"}:
        return False  # "Let me ask first, and then the cheaper one may do."
    if later.aim is Aim.OTHER and earlier.aim is Aim.THIS:
        return False
    if later.stance is not Stance.YES or (earlier.clause.acts <= _HESITATING and clause.score("agree") > _SURE / 2):
        return True
    is_outright = later.aim is Aim.THIS or "ahead" in clause.words or bool(clause.words & NUMBER_WORDS.keys() - {"one"})
    return "agree" in clause.acts and is_outright and earlier.aim in (Aim.NOTHING, Aim.UNCLEAR)
