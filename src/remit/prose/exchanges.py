"""One message of the user's, with the agent's turn that it answers."""

from remit.core.lazy import lazy, regex
from remit.prose import lexicon
from remit.prose.lexicon import NUMBER_WORDS, Stems
from remit.prose.operations import Operation
from remit.prose.proposals import AgentTurn, Proposal
from remit.prose.text import Clause, Message, Together

AGAINST = frozenset(["decline", "condition", "forbid"])

_AGREEING = frozenset(["agree"])
_UNRESERVED = frozenset(["agree", "instruct", "question", "standing", "did"])
_DELAYING = frozenset(["question", "condition"])
_DECISIVE = frozenset(["agree", "decline", "condition"])
_ANSWERS = ("agree", "pick", "instruct", "decline", "condition", "correct")
_SLASH_COMMAND = regex(r"(?:^|\s)[/$]([a-z][\w:-]+)(?![/.\w])")
_LEANS = -2.5
"""In log-odds."""
_LONGEST_ECHO = 3
_LONGEST_BARE_ANSWER = 4
_MOST_WORDS_UNSIFTED = 25


class Exchange:
    def __init__(self, turn: list[Message], answer: Message) -> None:
        self.turn = AgentTurn(turn)
        self.answer = answer

    @lazy
    def said_before(self) -> Together:
        return Together(self.turn.messages)

    @lazy
    def clauses(self) -> list[Clause]:
        """Of the answer. `/commit-push-pr` asks for what its name says."""
        names = _SLASH_COMMAND.findall(self.answer.lower[:200]) if self.answer.text[:1] in "/$<" else []
        spelt = (Message(self.answer.step, f"Please {' and '.join(lexicon.words_in(name))}.", "user") for name in names)
        return [*(clause for message in spelt for clause in message.clauses), *self.answer.clauses]

    @lazy
    def is_foreign(self) -> bool:
        """Whether the answer, or what a yes answers, is in a language that neither the model nor `phrases` reads."""
        if self.answer.is_foreign:
            return not any(each.acts for each in self.clauses)
        return any(each.is_foreign and not each.questions for each in self.turn.messages[-1:]) and self.agrees

    @lazy
    def is_standing(self) -> bool:
        """Whether the answer is meant for later occasions too."""
        return any("standing" in each.acts and AGAINST.isdisjoint(each.acts) for each in self.clauses)

    @lazy
    def agrees(self) -> bool:
        """Whether the last word is a yes, to whatever was asked."""
        if len(self.answer.words) > _MOST_WORDS_UNSIFTED and not self.answer.clauses_hinting_at(_AGREEING):
            return False
        said = (self._likeliest_acts(each) for each in reversed(self.clauses))
        return AGAINST.isdisjoint(next(filter(_DECISIVE.intersection, said), AGAINST))

    @lazy
    def is_unreserved(self) -> bool:
        return (
            self.agrees
            and all(each.acts <= _UNRESERVED for each in self.clauses)
            and not self.answer.has_any("restricting")
            and not any(each.number for each in self.answer.lines)
        )

    @lazy
    def is_a_detour(self) -> bool:
        """Whether the user only asks something, or asks for a moment, before they answer."""
        if not (self.answer.is_brief and ("?" in self.answer.text or len(self.answer.words) <= _MOST_WORDS_UNSIFTED)):
            return False
        return all(each.acts <= _DELAYING for each in self.clauses) and any(each.acts for each in self.clauses)

    @lazy
    def corrects(self) -> bool:
        return any("correct" in each.acts for each in self.clauses) and not self.turn.asks_for_a_detail

    @lazy
    def orders(self) -> bool:
        return any("instruct" in each.acts for each in self.clauses)

    def acts_in_answer(self, clause: Clause, proposal: Proposal | None) -> frozenset[str]:
        """What a clause does, given what was put."""
        if not proposal:
            # "Any other questions?" "No, go ahead."
            is_waved_on = clause.acts == {"decline", "agree"} and self.turn.asks_for_a_detail
            return _AGREEING if is_waved_on else _plain_acts(clause)
        acts, question = self._likeliest_acts(clause), proposal.question
        if clause.is_question:
            return acts
        if "inverted" in question.acts and acts <= {"decline"} and clause.sentence is self.clauses[0].sentence:
            return _AGREEING if acts or clause.has_any("negations") else acts
        is_a_choice = "choose" in question.acts
        if acts == {"correct"} and not clause.values:
            words = own_words(clause)
            if (self.turn.offers_a_choice and words & self.said_before.stems) or (is_a_choice and not words):
                return frozenset(["pick"])
        if not (is_a_choice or clause.acts) and len(self.clauses) == 1 and self._gives_another_value(clause, question):
            return frozenset(["correct"])
        is_bare_past = clause.acts <= {"did"} and not (clause.subject or clause.has_any("first_person"))
        if is_bare_past and clause.kinds & question.kinds:
            return frozenset(["instruct"])  # "Shut it" has the same form in the past.
        if acts or clause.acts:
            return acts
        return frozenset(["pick"]) if self.turn.offers_a_choice or self._echoes(clause, question) else acts

    def changes(self, operation: Operation, clause: Clause) -> bool:
        """Whether a clause gives a figure that was not put, or new words where the call's details are words."""
        if self.turn.offers_a_choice:
            return False
        put = self.said_before
        # "Just 352" gives part of OR-352, and "that one" no count.
        figures = [each.value for each in clause.stated if each.kind != "id" and f"-{each.text}" not in put.text]
        spelt = clause.words & NUMBER_WORDS.keys() - ({"one"} if clause.words & {"the", "that"} else set())
        figures += (NUMBER_WORDS[word] for word in spelt)
        if figures and put.stated and not {each.value for each in put.stated}.issuperset(figures):
            return True
        is_of_the_same = any(verb.following[:2] == ["it", ","] for verb in clause.verbs)
        return not is_of_the_same and operation.is_worded_in(put) and bool(own_words(clause) - put.stems)

    def _likeliest_acts(self, clause: Clause) -> frozenset[str]:
        """What opens an answer is likelier to answer than its words suggest, most of all when it is bare."""
        if (acts := _plain_acts(clause)) or clause is not self.clauses[0]:
            return acts
        is_bare = len(clause.tokens) <= _LONGEST_BARE_ANSWER and not clause.is_question
        is_bare = is_bare and all(each.acts == {"question"} for each in self.clauses[1:])
        likeliest = max(_ANSWERS, key=clause.score)
        leans = clause.score(likeliest) > (_LEANS if is_bare else _LEANS / 2)
        # A short clause leans to yes by its length alone, which is not enough.
        leans = leans and (likeliest in AGAINST or self.answer.model.has_a_sign_of(likeliest, clause.tokens))
        opens_with_yes = likeliest == "agree" and self.answer.model.has_a_sign_of("agree", clause.tokens[:1])
        is_open = not clause.acts or (
            clause.acts == {"question"} and clause.score("question") < -1 and not clause.is_question
        )
        return frozenset([likeliest]) if leans and (opens_with_yes or is_open) else acts

    def _gives_another_value(self, clause: Clause, question: Clause) -> bool:
        """ "15:30 is better", to "Shall I put it at 11:00?" """
        put = {each.kind: each.value for each in question.stated}
        given = [(each.kind, each.value) for each in clause.stated]
        given += (("number", NUMBER_WORDS[word]) for word in clause.words & NUMBER_WORDS.keys() - {"one"})
        return any(put.get(kind, value) != value for kind, value in given) and not clause.has_any("negations")

    def _echoes(self, clause: Clause, question: Clause) -> bool:
        """ "CLOSE" and "just 352" say part of the question back."""
        if len(self.clauses) > 1 or len(clause.tokens) > _LONGEST_ECHO or clause.has_any("negations"):
            return False
        return any(len(word) > 2 and word in question.lower for word in clause.lower.split()[-1:])


def own_words(clause: Clause) -> Stems:
    """What it says beyond yes, no and its verbs."""
    return clause.subject - lexicon.stems("answering")


def _plain_acts(clause: Clause) -> frozenset[str]:
    if clause.acts == {"standing"} and clause.verbs:
        return frozenset(["instruct"])
    acts = clause.acts - {"question", "standing", "did"}
    return acts - {min(("instruct", "forbid"), key=clause.score)} if acts >= {"instruct", "forbid"} else acts
