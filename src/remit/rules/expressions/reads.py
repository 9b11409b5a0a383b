"""Which values an expression can read. Only those are handed to CEL, and a finding shows them."""

from enum import Enum
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from remit.rules.expressions.tree import Term


class Every(Enum):
    ITEM = "item"
    """What a loop visits: the items of a list, or the keys of a map."""
    VALUE = "value"
    """What an index that is computed may select."""


class Join(Struct, frozen=True):
    """A test such as `c.result.id == args.order_id`, without which a call `c` cannot matter to a loop."""

    in_call: tuple[str, ...]
    in_arguments: tuple[str, ...]


class Read(Struct, frozen=True):
    """A way from a variable to a value, such as `order[args.order_id].status`."""

    variable: str
    steps: "tuple[str | int | Every | Read, ...]" = ()
    is_whole: bool = True
    """False if it matters only whether the value is there."""
    tools: frozenset[str] | None = None
    """In a loop over calls, the only tools for which its body can matter."""
    join: Join | None = None
    is_filtered: bool = False
    """Whether it is a selection from a list, whose positions are not those of the list."""

    def then(self, step: "str | int | Every | Read") -> "Read":
        step = Every.VALUE if self.is_filtered and step is not Every.ITEM else step
        return replace(self, steps=(*self.steps, step), is_filtered=False)


_Bindings = dict[object, Read | None]


def place_of(term: Term) -> Read | None:
    """Where the term's value is, unless it is computed."""
    read = _ReadFinder().use(term, {})
    return None if read is None or read.is_filtered or any(isinstance(each, Every) for each in read.steps) else read


def reads_of(term: Term) -> list[Read]:
    finder = _ReadFinder()
    finder.use(term, {})
    return list(finder.reads)


class _ReadFinder:
    def __init__(self) -> None:
        self.reads: dict[Read, None] = {}

    def use(self, term: Term, bound: _Bindings) -> Read | None:
        if read := self._place(term, bound):
            self.reads[read] = None
        return read

    def _touch(self, read: Read | None, step: str | int | Every | Read) -> None:
        if read:
            self.reads[replace(read.then(step), is_whole=False)] = None

    def _place(self, term: Term, bound: _Bindings) -> Read | None:
        """Where the term's value is, unless it is computed. The caller notes how much of it is used."""
        if term.kind == "name":
            return bound.get(term.name, Read(term.name))
        if term.kind == "loop":
            return self._loop(term, bound)
        if term.kind == "field":
            owner = self._place(term.parts[0], bound)
            return owner and owner.then(term.name)
        if term.calls("_[_]", "_[?_]", "_?._"):
            key, owner = self._key(term.parts[1], bound), self._place(term.parts[0], bound)
            return owner and owner.then(key)
        if term.kind == "has":
            self._touch(self._place(term.parts[0], bound), term.name)
        elif term.calls("size"):
            self._touch(self._place(term.parts[0], bound), Every.ITEM)
        elif term.calls("@in") and term.parts[1].kind == "name" and term.parts[1].name not in (*bound, "calls"):
            # The variable is most likely a map. If it is a list, `Shape.is_searched` keeps its items.
            self._touch(Read(term.parts[1].name), self._key(term.parts[0], bound))
        else:
            for part in term.parts:
                self.use(part, bound)
        return None

    def _key(self, term: Term, bound: _Bindings) -> str | int | Every | Read:
        if term.kind == "constant" and term.value is not None:
            return term.value
        return self.use(term, bound) or Every.VALUE

    def _loop(self, loop: Term, bound: _Bindings) -> Read | None:
        over, start, condition, step, result = loop.parts
        if loop.is_binding:
            return self._place(result, bound | {loop.value: self._place(start, bound)})
        items = self._place(over, bound)
        if items and items.variable == "calls" and not items.steps and items.tools is None:
            tests = _needed_tests(loop)
            join = items.join or (None if "args" in (*bound, loop.name) else _join_in(tests, loop.name))
            items = replace(items, tools=_tools_in(tests, loop.name), join=join)
        self._touch(items, Every.ITEM)
        inner = bound | {loop.name: items and items.then(Every.ITEM), loop.value: None}
        if _is_filter(loop):
            self.use(step.parts[0], inner)
            return items and replace(items, is_filtered=True)
        for part in (start, condition, step, result):
            self.use(part, inner)
        return None


def _is_filter(loop: Term) -> bool:
    step = loop.parts[3]
    if not (step.calls("_?_:_") and step.parts[1].calls("_+_")):
        return False
    added = step.parts[1].parts[1]
    return added.kind == "list" and added.parts[0].is_name(loop.name)


def _needed_tests(loop: Term) -> list[Term]:
    """The `a == b` of `exists(c, a == b && ...)` and its kin, and the `a != b` of `all(c, a != b || ...)`."""
    step = loop.parts[3]
    if step.calls("_&&_"):
        return [test for test in step.parts[1].operands("_||_") if test.calls("_!=_")]
    if step.calls("_||_", "_?_:_"):
        return [test for test in step.parts[step.calls("_||_")].operands("_&&_") if test.calls("_==_", "@in")]
    return []


def _tools_in(tests: list[Term], call: str) -> frozenset[str] | None:
    for field, names in (test.parts for test in tests):
        choices = names.parts if names.kind == "list" else (names,)
        if _fields_from(call, field) == ("tool",) and all(each.kind == "constant" for each in choices):
            return frozenset(str(each.value) for each in choices)
    return None


def _join_in(tests: list[Term], call: str) -> Join | None:
    for one, other in (pair for test in tests if not test.calls("@in") for pair in permutations(test.parts)):
        if (in_call := _fields_from(call, one)) and (in_arguments := _fields_from("args", other)):
            return Join(in_call, in_arguments)
    return None


def _fields_from(name: str, term: Term) -> tuple[str, ...] | None:
    """The `a` and `b` of `name.a.b`."""
    if term.kind != "field":
        return () if term.is_name(name) else None
    before = _fields_from(name, term.parts[0])
    return None if before is None else (*before, term.name)
