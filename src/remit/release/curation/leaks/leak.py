"""A leak, and the report of a search for them."""

from msgspec import Struct

from remit.core.location import Location
from remit.redaction.quoting import quote
from remit.release.curation.shared_traits import LeakKind
from remit.rules.cases.case import Case


class Leak(Struct, frozen=True, kw_only=True):
    kind: LeakKind
    cases: tuple[Case, ...]
    """A non-holdout case and a holdout case. For a leak in the corpus, the one case that it reveals, or none."""
    shared: str = ""
    similarity: float | None = None
    source: Location | None = None
    """The place in the corpus."""
    waiver: str = ""
    """The reason for which it is accepted."""

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(case.id for case in self.cases)

    @property
    def message(self) -> str:
        who = " and ".join(self.ids)
        return {
            "group": f"{who} are of one group, {self.shared}",
            "duplicate": f"{who} make the same request",
            "identifier": f"{who} are both about {self.shared}",
            "template": f"{who} fill in one template",
            "near-duplicate": f"{who} share {self.similarity or 0:.0%} of their words",
            "paraphrase": f"{who} seem to describe one incident (similarity {self.similarity or 0:.2f})",
            "passage": f"{who} rest on {self.shared}, and no other incident does",
            "grading-key": f"the corpus holds a grading key: {quote(self.shared)}",
            "answer-note": f"the corpus mentions {who}: {quote(self.shared)}",
        }[self.kind]


class LeakReport(Struct, kw_only=True):
    holdout: int
    others: int
    leaks: list[Leak] = []
    waived: list[Leak] = []
    models: list[str] = []
    unchecked: str = ""
    """Why paraphrases were not looked for."""
    is_incomplete: bool = False
    """Whether the paraphrase search was skipped because of a failure rather than by choice."""
    unused_waivers: list[Location] = []

    @property
    def exit_code(self) -> int:
        return 1 if self.leaks else 2 if self.is_incomplete or not self.holdout else 0
