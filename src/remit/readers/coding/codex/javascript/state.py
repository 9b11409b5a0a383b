"""What is known at one point of a script, and what becomes unknown where its control flow cannot be decided."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from msgspec import Struct

from remit.readers.coding.codex.javascript.values import (
    UNKNOWN,
    Function,
    Global,
    Mutable,
    Object,
    Scope,
    as_json,
    current,
    from_json,
    member_of,
    string_of,
)

_MOST_STEPS = 100_000
_REACH_TOOLS = ("tools", "globalThis", "eval", "Function", "arguments", "this", "import")


class ToolCall(Struct):
    tool: str
    """Empty if it is not known."""
    argument: Any
    """JSON, in which any part may be `UNKNOWN`."""
    is_certain: bool
    """Whether the script makes it unless it fails first."""
    may_repeat: bool


class Jump(Exception):  # noqa: N818 - it is no error
    def __init__(self, kind: Literal["break", "continue", "return", "exit"], value: Any = None) -> None:
        self.kind, self.value = kind, value


class TooLongError(Exception):
    pass


class InterpreterState:
    def __init__(self, answer: Callable[[ToolCall], Any], stored: dict[str, Any]) -> None:
        self.stored = stored
        """What `store` keeps for later scripts."""
        self.catches_errors = False
        self.possible_jumps: set[str] = set()
        """The jumps in undecided branches, by which the present statement may have been skipped."""
        self.is_repeating = False
        self.is_deferred = False
        """Whether the present function may really run later, as a callback or an asynchronous one does."""
        self.read_early: dict[tuple[int, str], Scope] = {}
        """The variables that such functions have read on the way to a call."""
        self.calls_made = 0
        self._answer = answer
        self._branches = 0
        self._is_first_pass = False
        self._steps = 0
        self._escaping: set[int] = set()

    def invoke(self, function: Any, arguments: list[Any] | None) -> Any:
        """`None` stands for arguments that are not known."""
        raise NotImplementedError

    @property
    def branch_depth(self) -> int:
        return self._branches + len(self.possible_jumps)

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise TooLongError

    def call_tool(self, tool: str, argument: Any) -> Any:
        self.calls_made += 1
        if self._is_first_pass:
            return UNKNOWN
        result = self._answer(ToolCall(tool, as_json(argument, self.spend), not self.branch_depth, self.is_repeating))
        return UNKNOWN if self.is_repeating else from_json(result)

    def assume_any_call(self, tool: str = "") -> None:
        """Records that the script may now call this tool, or any tool, with any arguments."""
        self._answer(ToolCall(tool, UNKNOWN, is_certain=False, may_repeat=True))

    @contextmanager
    def undecided_branch(self) -> Iterator[None]:
        """For code that may not run."""
        self._branches += 1
        try:
            yield
        except Jump as jump:
            self.escape(jump.value)
            self.possible_jumps.add(jump.kind)
        finally:
            self._branches -= 1

    @contextmanager
    def target_of(self, *kinds: str) -> Iterator[None]:
        """For a block that catches jumps of these kinds."""
        outer, self.possible_jumps = self.possible_jumps, set()
        self._branches += len(outer)
        try:
            yield
        except Jump as jump:
            # If a jump may already have ended this block, a jump that goes further out is no longer certain.
            if jump.kind not in kinds and self.possible_jumps.isdisjoint(kinds):
                raise
            self.escape(jump.value)
            self.possible_jumps.add(jump.kind)
        finally:
            self._branches -= len(outer)
            self.possible_jumps = outer | self.possible_jumps.difference(kinds)

    def repeat(self, body: Callable[[], object]) -> None:
        """For code that may run any number of times. A first pass marks everything that it changes as unknown."""
        outer = self.is_repeating, self._is_first_pass
        for is_first_pass in (True,) if self._is_first_pass else (True, False):
            self.is_repeating, self._is_first_pass = True, is_first_pass
            with self.undecided_branch():
                body()
        self.is_repeating, self._is_first_pass = outer

    def escape(self, *values: Any) -> Any:
        """Marks values as passed to untracked code, which may change or call them. Returns `UNKNOWN`."""
        for value in values:
            if isinstance(value, Mutable) and value.is_known:
                value.is_known = False
                self.escape(*_members(value))
            elif isinstance(value, Global):
                root, _, rest = value.path.partition(".")
                if root in _REACH_TOOLS:
                    self.assume_any_call(rest.partition(".")[0] if root == "tools" else "")
            elif isinstance(value, Function) and value.node.id not in self._escaping:
                self._escaping.add(value.node.id)
                self.repeat(lambda function=value: self.escape(self.invoke(function, None)))  # type: ignore[misc]
                self._escaping.remove(value.node.id)
        return UNKNOWN

    def assign(self, name: str, value: Any, scope: Scope) -> None:
        holder = scope.defining(name)
        if not self.is_deferred and (id(holder), name) in self.read_early:
            self.assume_any_call()
        if holder is None:
            self.escape(value, Global("globalThis"))
        elif holder.branch_depth == self.branch_depth:
            holder.variables[name] = value
        else:
            earlier, holder.variables[name] = holder.variables[name], UNKNOWN
            self.escape(earlier, value)

    def forget_reads(self, kept: int) -> None:
        while len(self.read_early) > kept:
            self.read_early.popitem()

    def can_change(self, value: Any) -> bool:
        """Whether a change to this value is certain to happen if the value exists at all."""
        return isinstance(value, Mutable) and value.is_known and value.branch_depth == self.branch_depth

    def read_member(self, value: Any, key: Any) -> Any:
        key = string_of(key)
        if key in ("constructor", "prototype"):  # The first leads to `Function`, and the second changes built-ins.
            self.assume_any_call()
        if isinstance(value, Global):
            if value.path == "globalThis" and key is not UNKNOWN:
                return Global(key)
            if key is not UNKNOWN or value.path == "tools":
                return Global(f"{value.path}.{'' if key is UNKNOWN else key}")
        if key is UNKNOWN and isinstance(current(value), Mutable):
            return self.escape(*_members(value))
        return self.escape(value) if key is UNKNOWN or isinstance(value, Function) else member_of(value, key)

    def write_member(self, target: Any, key: Any, value: Any) -> None:
        if isinstance(target, Object) and self.can_change(target) and isinstance(key, str) and key != "__proto__":
            target[key] = value
        else:
            self.escape(target, value)


def _members(value: Any) -> list[Any]:
    return list(value.values() if isinstance(value, dict) else value)
