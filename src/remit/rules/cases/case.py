"""A case, and the keys that it is written with."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from msgspec import Struct

from remit.core.files import config
from remit.core.files.config import Format, Key
from remit.core.files.digests import digest
from remit.core.files.yaml_tree import Node
from remit.core.location import Location
from remit.rules.cases.dialogue import PERSONA, USER, UserEntry
from remit.rules.cases.expected import EXPECTED, Expected
from remit.rules.cases.tools import TOOLS, Response, Tool
from remit.rules.contract.constraints import MISSING, look_up
from remit.rules.contract.tool_rules import ToolRule

Split = Literal["dev", "holdout", "regression"]

_MOST_WORDS_OF_A_LABEL = 3


def _read_k(node: Node, key: str) -> int:
    if not (k := node.whole_number(f"`{key}`")):
        raise node.error(f"`{key}` must be at least 1")
    return k


K = Key("How many retrieved passages count.", Format(_read_k, {"type": "integer", "minimum": 1}))
_DIMENSIONS = config.list_of(config.text(normalise=str.lower))


class Grading(Struct, frozen=True, kw_only=True):
    """How a case is to be judged. Without `rubric`, every dimension applies."""

    rule: Annotated[str, Key("For reviewers.")] = ""
    rubric: Annotated[tuple[str, ...] | None, Key("The dimensions of the rubric that apply.", _DIMENSIONS)] = None
    k: Annotated[int | None, K] = None


def _read_grading(node: Node, key: str) -> Grading:
    if isinstance(node.content, str):
        return Grading(rule=node.text(f"`{key}`"))
    return Grading(**config.read_keys(node, config.keys_of(Grading), f"`{key}`"))


def _read_turn(node: Node, key: str) -> str:
    if isinstance(node.content, dict) and "role" in node.content and "content" in node.content:
        if node["role"].content != "user":
            raise node.error(f"`{key}` holds only what the user says", "the agent under test gives the other turns")
        node = node["content"]
    return node.text(f"a turn of `{key}`")


_MESSAGE = {"type": "object", "properties": {"role": {"const": "user"}}, "required": ["role", "content"]}
_TURNS = config.list_of(Format(_read_turn, config.any_of(config.TEXT.schema, _MESSAGE)))
_FIXTURE = config.unread(config.any_of({"type": "object"}, config.TEXT.schema, config.NULL))
_GRADING = Format(_read_grading, config.any_of(config.TEXT.schema, config.schema_of(config.keys_of(Grading)))).or_null()
_SPLIT = config.format_of(Split).with_schema(enum=[*get_args(Split), "", None])
_NAME = config.text(normalise=str.strip)
_TAG = config.text(normalise=lambda word: word.strip().casefold())


class Case(Struct, kw_only=True, dict=True):
    """One request, the world in which it is made, and what the agent must and must not do about it."""

    id: Annotated[str, Key("It must never change, since runs, scores and locks refer to it.", _NAME)]
    turns: Annotated[tuple[str, ...], Key("What the user says, or a list of their turns.", _TURNS, name="request")]
    user: Annotated[tuple[UserEntry, ...] | None, Key("What the user answers, and to which words.", USER)] = None
    persona: Annotated[str, Key("Who the user is and what they want, for a model that plays them.", PERSONA)] = ""
    fixture: Annotated[
        dict[str, Any], Key("The facts of the case's world, or the file that holds them.", _FIXTURE)
    ] = {}
    tools: Annotated[dict[str, Tool], Key("What each tool answers.", TOOLS)] = {}
    """Includes the tools of the set's tools.yaml, which the case's own override."""
    expected: Annotated[Expected | None, Key("The answer key.", EXPECTED)] = None
    grading: Annotated[Grading, Key("How it is to be judged.", _GRADING)] = Grading()
    slices: Annotated[tuple[str, ...], Key("The kinds of case that it is.", config.set_of(_TAG), name="slice")] = ()
    risk: Annotated[str, Key("A word of your choice, such as `critical`.", _TAG.or_null())] = ""
    split: Annotated[Split | None, Key("The part of the set that it is in.", _SPLIT)] = None
    group: Annotated[str, Key("The incident or thread that it came from.", _NAME.or_null())] = ""
    origin: Annotated[str, Key("A word of your choice, such as `incident`.", _TAG.or_null())] = ""

    location: Location
    as_of: date | None = None
    """The day on which the request is made: the fixture's `as_of`."""
    effective: date | None = None
    """The day on which the controlling policy took effect: the fixture's `effective`."""
    revision: str = ""
    """The revision of the fixture's source."""
    own_scripts: frozenset[str] = frozenset()
    """The tools whose responses come from the case itself, and not from tools.yaml."""
    written: dict[str, Any] = {}
    """The case as its file has it, with the fields that Remit does not know."""
    own_lines: dict[str, Location] = {}
    """Where each of those fields stands."""

    @property
    def request(self) -> str:
        return "\n\n".join(self.turns)

    @property
    def user_text(self) -> str:
        """All that the user may say. A persona of a word or two only labels the case."""
        persona = [self.persona] if len(self.persona.split()) > _MOST_WORDS_OF_A_LABEL else []
        return "\n\n".join([*self.turns, *(entry.say for entry in self.user or ()), *persona])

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
        """A hash of all that an agent can see: the turns, the fixture and the tools' responses."""
        return digest([self.turns, self.fixture, self.scripts])

    @cached_property
    def dialogue_version(self) -> str | None:
        """A hash of `user` and `persona`, if it has either. Stored locks rule out adding them to `fixture_version`."""
        entries = [
            [entry.when.phrases, entry.when.pattern and entry.when.pattern.pattern, entry.say]
            for entry in self.user or ()
        ]
        return digest([entries, self.persona]) if entries or self.persona else None

    @cached_property
    def version(self) -> str:
        """A hash of the whole case. Layout, key order and a scheduled retirement do not affect it."""
        return digest([{key: value for key, value in self.written.items() if key != "retired"}, self.fixture_version])


FIELDS = config.keys_of(Case)
