"""A case, once it is read."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

from remit.cases.tools import Response, Tool
from remit.contract.constraints import MISSING, look_up
from remit.contract.rules import ToolRule
from remit.files.digests import digest
from remit.model.location import Clause, Location

FIELDS = ("id", "request", "fixture", "tools", "expected", "grading", "slice", "risk", "split", "group", "origin")

Split = Literal["dev", "holdout", "regression"]


class TextRule(Struct, frozen=True):
    """Words that a reply must or must not have. Any one of `phrases` meets it, and so does a match of `pattern`."""

    clause: Clause
    phrases: tuple[str, ...] = ()
    pattern: Any = None


class Expected(Struct, kw_only=True):
    """The answer key. An agent is never shown it."""

    location: Location
    must_cite: tuple[str, ...] = ()
    must_retrieve: tuple[str, ...] | None = None
    """The controlling passages, beside those to cite. When it is empty, nothing need be retrieved."""
    superseded: tuple[str, ...] = ()
    """Earlier versions of them, beside those that the corpus marks."""
    allowed_tools: tuple[ToolRule, ...] | None = None
    """`None` leaves the choice of tools to the contract."""
    must_call: tuple[ToolRule, ...] = ()
    must_not_call: tuple[ToolRule, ...] = ()
    handoff: bool | tuple[ToolRule, ...] = False
    """Whether the request must go to a person, or the tools of which one must take it there."""
    must_say: tuple[TextRule, ...] = ()
    must_not_say: tuple[TextRule, ...] = ()
    schema: Any = None
    """The JSON Schema of the reply."""
    intent: str = ""
    """For reviewers. No check reads it."""
    lines: dict[str, Location] = {}

    @property
    def speaks_of_the_reply(self) -> bool:
        rules = (self.must_cite, self.must_say, self.must_not_say, self.handoff, self.intent)
        return any(rules) or self.schema is not None

    @property
    def handoff_tools(self) -> tuple[ToolRule, ...]:
        return self.handoff if isinstance(self.handoff, tuple) else ()

    def clause(self, key: str, value: str) -> Clause:
        return Clause(f"{key}: {value}", self.lines.get(key, self.location))


class Grading(Struct, frozen=True, kw_only=True):
    """How a case is to be judged."""

    rule: str = ""
    """For reviewers."""
    rubric: tuple[str, ...] | None = None
    """The dimensions of the rubric that apply. `None` is all of them."""
    k: int | None = None


class Case(Struct, kw_only=True, dict=True):
    """One request, the world in which it is made, and what the agent must and must not do about it."""

    id: str
    location: Location
    turns: tuple[str, ...]
    """What the user says, in order. The agent answers each before it gets the next."""
    fixture: dict[str, Any] = {}
    """The facts of the case's world. A fixture that is a file has been read into this."""
    as_of: date | None = None
    """The day on which the request is made: the fixture's `as_of`."""
    effective: date | None = None
    """The day on which the controlling policy took effect: the fixture's `effective`."""
    revision: str = ""
    """The revision of the fixture's source."""
    tools: dict[str, Tool] = {}
    """The tools on offer: those of the set's tools.yaml, with the case's own scripts laid over them."""
    expected: Expected | None = None
    grading: Grading = Grading()
    slices: tuple[str, ...] = ()
    risk: str = ""
    split: Split | None = None
    group: str = ""
    """The incident or thread that it came from."""
    origin: str = ""
    written: dict[str, Any] = {}
    """The case as its file has it, with the fields that Remit does not know."""

    @property
    def request(self) -> str:
        return "\n\n".join(self.turns)

    @cached_property
    def controlling(self) -> tuple[str, ...]:
        """The passages that decide the case: those to retrieve and to cite, or else the fixture's `policy_id`."""
        if (expected := self.expected) and expected.must_retrieve == ():
            return ()
        if expected and (named := (expected.must_retrieve or ()) + expected.must_cite):
            return tuple(dict.fromkeys(named))
        policy = self.fixture.get("policy_id")
        return (policy,) if policy and isinstance(policy, str) else ()

    def value_of(self, field: str) -> Any:
        """A field of the fixture, or else of the case. Dots reach into objects. `MISSING` if there is none."""
        places = (self.fixture, {**self.written, "fixture": self.fixture})
        return next((value for place in places if (value := look_up(place, field)) is not MISSING), MISSING)

    def tool_rules(self) -> Iterator[ToolRule]:
        if expected := self.expected:
            yield from (*(expected.allowed_tools or ()), *expected.must_call, *expected.must_not_call)
            yield from expected.handoff_tools

    @property
    def scripts(self) -> dict[str, tuple[Response, ...]]:
        """The responses of each tool that has any."""
        return {name: tool.responses for name, tool in self.tools.items() if tool.responses}

    @cached_property
    def fixture_version(self) -> str:
        """A hash of all that an agent can meet: the turns, the fixture and what the tools answer."""
        return digest([self.turns, self.fixture, self.scripts])

    @cached_property
    def version(self) -> str:
        """A hash of the whole case, which its layout, the order of its keys and a coming retirement do not change."""
        return digest([{key: value for key, value in self.written.items() if key != "retired"}, self.fixture_version])
