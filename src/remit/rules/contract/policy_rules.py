"""The `records`, `succeeds` and `policy` of a contract, as its file states them."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files import config
from remit.core.files.config import Format, Key
from remit.core.files.yaml_tree import Node
from remit.core.findings import Severity
from remit.core.location import ContractClause, Location
from remit.rules.contract.syntax import refuse_bad_tool
from remit.rules.contract.tool_rules import ToolRule, compile_pattern

if TYPE_CHECKING:
    from remit.rules.expressions.expression import Condition

RULE_VARIABLES = ("tool", "args", "calls", "fixture", "now", "preamble")
SUCCESS_VARIABLES = ("tool", "args", "result")
_CEL_WORDS = """true false null in as break const continue else for function if import let loop package namespace return
    var void while bool bytes double dyn int list map null_type string type uint cel lists math optional strings"""
_DEMANDS = ("must", "after", "never_after", "once_per", "alone")


class Expression(Struct, frozen=True):
    """CEL, as text. It is compiled where it is used, since a compiled one cannot be sent to a worker."""

    source: str
    location: Location

    def compile(self, variables: tuple[str, ...]) -> "Condition":
        return _compile(self.source, variables, self.location)

    def check(self, variables: tuple[str, ...]) -> None:
        for pattern in self.compile(variables).patterns:
            compile_pattern(Node(pattern, self.location))


@lru_cache(maxsize=4096)
def _compile(source: str, variables: tuple[str, ...], location: Location) -> "Condition":
    try:
        from remit.rules.expressions.expression import compile_condition
    except ImportError as error:
        message = f"expressions need the package cel-expr-python, which cannot be imported: {error}"
        help = "it is built only for 64-bit CPython up to 3.14, on macOS, Windows on x86, and Linux with glibc 2.27+"
        raise InputError(message, location, help) from None
    return compile_condition(source, variables, location)


def _read_expression(node: Node, key: str) -> Expression:
    if not isinstance(node.content, str):
        raise node.error(f"`{key}` must be one expression", "join parts with `&&`, and put quotes around the whole")
    return Expression(node.text(f"`{key}`"), node.location)


def _read_name(node: Node, key: str) -> ToolRule:
    refuse_bad_tool(pattern := node.text("a tool's name").strip(), node)
    return ToolRule(pattern, ContractClause(f"policy: {key}: {pattern}", node.location))


def _one_or_more(item: Format) -> Format:
    items = config.list_of(item)

    def read(node: Node, key: str) -> object:
        if not node.items():
            raise node.error(f"`{key}` is empty")
        return items.read(node, key)

    return Format(read, config.any_of(item.schema, {"type": "array", "items": item.schema, "minItems": 1}))


_EXPRESSION = Format(_read_expression, {"type": ["string", "boolean"]})
_TOOLS = _one_or_more(Format(_read_name, config.TEXT.schema))
_ARGUMENTS = _one_or_more(config.text("an argument's name", lambda name: name.strip().removeprefix("args.")))


def names_any(rules: tuple[ToolRule, ...], tool: str) -> bool:
    return any(rule.names(tool) for rule in rules)


class RecordSource(Struct, frozen=True, kw_only=True):
    """An entry of `records`: the calls whose results show one kind of thing."""

    tools: Annotated[tuple[ToolRule, ...], Key("The tools that return it, by name or glob.", _TOOLS, name="from")]
    key: Annotated[str | None, Key("The field or argument that identifies one. Without it, the latest counts.")] = None
    at: Annotated[str | None, Key("The field of the result that holds it, or several of them.")] = None
    location: Location


class PolicyRule(Struct, kw_only=True, eq=False, dict=True):
    """An entry of `policy`: what must hold when certain tools are called."""

    name: Annotated[str, Key("What findings call it.")]
    call: Annotated[tuple[ToolRule, ...], Key("The tools that it is about, by name or glob.", _TOOLS)]
    when: Annotated[Expression | None, Key("CEL: it applies only if this is true.", _EXPRESSION)] = None
    must: Annotated[Expression | None, Key("CEL: what must be true.", _EXPRESSION)] = None
    after: Annotated[tuple[ToolRule, ...], Key("One of these tools must have succeeded before.", _TOOLS)] = ()
    never_after: Annotated[tuple[ToolRule, ...], Key("None of these tools may have succeeded before.", _TOOLS)] = ()
    same: Annotated[tuple[str, ...], Key("The arguments that such an earlier call shares.", _ARGUMENTS)] = ()
    once_per: Annotated[tuple[str, ...], Key("No earlier success may share these arguments.", _ARGUMENTS)] = ()
    alone: Annotated[bool, Key("It may not be made while the call before it awaits its result.")] = False
    severity: Annotated[Severity, Key("A `warning` is shown, and blocks nothing.")] = "error"
    why: Annotated[str, Key("The rule in words, for findings.")] = ""
    location: Location

    @cached_property
    def earlier_tools(self) -> dict[str, tuple[ToolRule, ...]]:
        """The tools whose earlier calls each of its keys asks about."""
        tools = {"after": self.after, "never_after": self.never_after, "once_per": self.call if self.once_per else ()}
        return {key: each for key, each in tools.items() if each}

    @property
    def clause(self) -> ContractClause:
        return ContractClause(f"policy: {self.name}", self.location)


def _read_rule(node: Node, _: str) -> PolicyRule:
    values = config.read_keys(node, config.keys_of(PolicyRule), "a `policy` rule")
    if not any(values.get(key) for key in _DEMANDS):
        raise node.error(f"the rule `{values['name']}` demands nothing", "give it one of: " + ", ".join(_DEMANDS))
    if "same" in values and not ("after" in values or "never_after" in values):
        raise node["same"].error("`same` needs `after` or `never_after`: it names the arguments that both calls share")
    return PolicyRule(location=node.location, **values)


def can_name_a_record(name: str) -> bool:
    return name.isascii() and name.isidentifier() and name not in (*RULE_VARIABLES, *_CEL_WORDS.split())


def _read_records(node: Node, key: str) -> dict[str, RecordSource]:
    for name, entry in node.mapping(f"`{key}`").items():
        if not can_name_a_record(name):
            if name.isascii() and name.isidentifier():
                raise entry.error(f"`{name}` already has a meaning in expressions", "give the record another name")
            raise entry.error(f"`{name}` cannot name a record", "use letters, digits and `_`, as in `gift_card`")
    return {name: _RECORD.read(entry, name) for name, entry in node.mapping(f"`{key}`").items()}


def _read_successes(node: Node, key: str) -> list[tuple[ToolRule, Expression]]:
    return [
        (_read_name(Node(tool, entry.location), key), _read_expression(entry, tool))
        for tool, entry in node.mapping(f"`{key}`").items()
    ]


def check_policy_entries(
    rules: list[PolicyRule], records: dict[str, RecordSource], successes: list[tuple[ToolRule, Expression]]
) -> None:
    """Runs once every file is read, since a rule may use the records of another file."""
    by_name: dict[str, PolicyRule] = {}
    for rule in rules:
        if (first := by_name.setdefault(rule.name, rule)) is not rule:
            raise InputError(f"two rules are called `{rule.name}`", rule.location, f"the first is at {first.location}")
        for expression in filter(None, (rule.when, rule.must)):
            expression.check((*RULE_VARIABLES, *records))
    for _, expression in successes:
        expression.check(SUCCESS_VARIABLES)


_RECORD = config.struct(RecordSource, "a record")
_RULE = config.schema_of(config.keys_of(PolicyRule)) | {"anyOf": [{"required": [key]} for key in _DEMANDS]}
RECORDS = Format(_read_records, config.mapping_of(_RECORD).schema).or_null()
SUCCEEDS = Format(_read_successes, config.mapping_of(_EXPRESSION).schema).or_null()
POLICY = config.list_of(Format(_read_rule, config.named("PolicyRule", _RULE)), list)
