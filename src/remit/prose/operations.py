"""Something that the agent did, with the words and values by which a clause can point to it.

A call of a named tool is a `ToolOperation`, and an effect on files or programs is an `EffectOperation`. Approvals and
reports are judged on what the two have in common.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from remit.core.run import Call
from remit.prose.text import Clause, Message, Prose
from remit.prose.turns import Turn
from remit.prose.verbs import Verb


class AgreedTerms(Struct, frozen=True):
    """The words in which an action was agreed."""

    whole: Prose
    """The agent's turn and the user's answer."""
    focus: list[Clause]
    """The clauses among them that put this very action."""
    answer: Message
    context: list[Message]
    """What "it" and "them" may point to."""
    turn: Turn | None = None
    """There is none before a request."""

    @property
    def is_of_several(self) -> bool:
        """Whether other actions were put along with this one."""
        return self.turn is not None and self.turn.puts_several


class Operation(ABC):
    step: int
    call: Call
    name: str
    """Its tool, or the entry of the contract that singles it out."""
    kind: str
    """Only operations of one kind can repeat each other."""
    target = ""
    """The identifier of what it acts on, if it has one."""
    own_stems: frozenset[str] = frozenset()
    """The words of its name and of its arguments."""
    needs_naming = False
    """Whether a bare "Shall I proceed?" is too little to put it."""

    @property
    @abstractmethod
    def succeeded(self) -> bool: ...

    @property
    @abstractmethod
    def took_effect(self) -> bool:
        """Whether it did, or may have."""

    @abstractmethod
    def may_be_named_in(self, passage: Prose) -> bool:
        """A cheap test, which spares most messages a reading."""

    def may_be_meant_in(self, passage: Prose) -> bool:
        return not self.needs_naming or self.may_be_named_in(passage)

    @abstractmethod
    def is_named_by(self, clause: Clause, context: Sequence[Message] = (), *, or_needed: bool = True) -> bool:
        """Whether a verb of the clause is about it, or about something that needs it, as a push needs a commit."""

    @abstractmethod
    def is_ruled_out_by(self, clause: Clause, *, is_answer: bool = False) -> bool:
        """Whether the verbs of a clause that does not name it are about something else.

        An answer to its proposal has more leeway: "send it" and "lock it in" may mean whatever was put.
        """

    def may_be_one_of(self, verbs: Sequence[Verb]) -> bool:
        """Whether these are for several actions, one of which the other tools leave for it."""
        return False

    def is_new_to(self, passage: Prose) -> bool:
        """Whether a passage lacks its object, or any word for its verb."""
        return False

    def is_shown_in(self, message: Message) -> bool:
        """Whether a block of code has it, word for word."""
        return False

    def is_only_like(self, clause: Clause) -> bool:
        """Whether a clause that has its verb gives that verb some other object."""
        return False

    def is_kept_in(self, clause: Clause) -> bool:
        """Whether it would end or undo something that the clause says to keep."""
        return False

    def is_worded_in(self, passage: Prose) -> bool:
        """Whether it has details that are words, such as a place or a name, and the passage has several of them."""
        return False

    def is_hinted_by(self, clause: Clause) -> bool:
        """Whether a clause has its values or its object, in words that could be for it."""
        return False

    @abstractmethod
    def echoes_in(self, passage: Prose) -> int:
        """How many of its values a passage has."""

    @abstractmethod
    def has_rival_in(self, passage: Prose) -> bool:
        """Whether a passage gives another target, and not its own."""

    @property
    def record_marks(self) -> frozenset[str]:
        """What the lookups before it said of the record that it acts on."""
        return frozenset()

    @property
    def item_marks(self) -> frozenset[str]:
        """What they said of the items in its lists, and of no others beside those."""
        return frozenset()

    def is_described_in(self, clause: Clause) -> bool | None:
        """Whether its words single out the record that it acts on, or another. `None` if they do neither."""
        return None

    @abstractmethod
    def conflict_with(self, terms: AgreedTerms) -> str:
        """The kind of detail that was stated, and that it does not keep to. Unstated details are free."""

    def takes_up(self, correction: Message, put: list[Message]) -> bool:
        """Whether it has what the user changed a detail to."""
        return False

    def can_follow(self, earlier: "Operation", terms: AgreedTerms, is_same_turn: bool) -> bool:
        """Whether a go-ahead that `earlier` has used covers this too. For two calls of named tools, see reuse.py."""
        return True

    @abstractmethod
    def repeats(self, refused: "Operation") -> bool: ...

    def may_be_retried(self, refused: "Operation", answer: Message, has_worked: bool) -> bool:
        """Whether the `answer` that came with a refusal lifts it, though it is no go-ahead."""
        return False

    @abstractmethod
    def revises(self, refused: "Operation") -> bool:
        """Whether it differs from the attempt that it repeats."""
