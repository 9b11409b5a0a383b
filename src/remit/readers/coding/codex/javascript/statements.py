"""Follows a script's statements and functions, and reports each call of a tool in order."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import tree_sitter_javascript
from msgspec import Struct
from tree_sitter import Language, Node, Parser

from remit.readers.coding.codex.javascript.expressions import Expressions, parts_of, source_of
from remit.readers.coding.codex.javascript.state import Jump, ToolCall, TooLongError
from remit.readers.coding.codex.javascript.values import UNKNOWN, Array, Function, Object, Scope, current

_MOST_ROUNDS = 200
"""Past this many, a loop's length counts as unknown."""


class ScriptSummary(Struct):
    """What `follow` found, besides the calls."""

    is_valid: bool
    catches_errors: bool


def follow(source: str, answer: Callable[[ToolCall], Any], stored: dict[str, Any]) -> ScriptSummary:
    """`answer` is given each call, and returns its result as JSON in which any part may be `UNKNOWN`."""
    root = Parser(_language()).parse(source.encode(errors="replace")).root_node
    statements = _Statements(answer, stored)
    try:
        statements.run(root)
    except (TooLongError, RecursionError):
        statements.assume_any_call()
    return ScriptSummary(not root.has_error, statements.catches_errors)


@cache
def _language() -> Language:
    return Language(tree_sitter_javascript.language())


def _name_of(function: Node) -> str:
    is_assigned = function.parent and function.parent.type == "variable_declarator"
    named = function.parent if is_assigned else function if function.type == "function_declaration" else None
    return source_of(named.child_by_field_name("name")) if named else ""


class _Statements(Expressions):
    def run(self, root: Node) -> None:
        self._running: set[int] = set()
        self._made: dict[int, Function] = {}
        self._called: set[int] = set()
        with suppress(Jump):
            self._run_block(root, Scope({}, None, 0))
        # JavaScript calls some functions itself, such as `toJSON` and `then`. One whose name is never used is dead.
        words = Counter(re.findall(r"[\w$]+", source_of(root)))
        while self._made:
            id, function = self._made.popitem()
            if id not in self._called and words[_name_of(function.node)] != 1:
                self.escape(function)

    def _inside(self, scope: Scope, is_function: bool = False) -> Scope:
        return Scope({}, scope, self.branch_depth, is_function)

    def _run_block(self, node: Node, scope: Scope) -> None:
        statements = parts_of(node)
        for statement in statements:
            if statement.type == "function_declaration":
                name = source_of(statement.child_by_field_name("name"))
                scope.variables[name] = self._on_arrow_function(statement, scope)
        for statement in statements:
            if statement.type != "function_declaration":
                self.evaluate(statement, scope)

    def _on_statement_block(self, node: Node, scope: Scope) -> None:
        self._run_block(node, self._inside(scope))

    def _on_lexical_declaration(self, node: Node, scope: Scope) -> None:
        for each in parts_of(node):
            self._declare(
                node.children[0].type, each.child_by_field_name("name"), self.field(each, "value", scope), scope
            )

    def _on_variable_declaration(self, node: Node, scope: Scope) -> None:
        for each in parts_of(node):
            name, value = each.child_by_field_name("name"), each.child_by_field_name("value")
            self._declare("var", name, self.evaluate(value, scope) if value else UNKNOWN, scope)

    def _declare(self, keyword: str, pattern: Node | None, value: Any, scope: Scope) -> None:
        if keyword != "var":
            self.bind(pattern, value, scope, declares=bool(keyword))
            return
        # A `var` belongs to its function, so inside a branch it is an assignment.
        declared = self._inside(scope)
        self.bind(pattern, value, declared, declares=True)
        for name, each in declared.variables.items():
            scope.function.variables.setdefault(name, None)
            self.assign(name, each, scope)

    def _on_arrow_function(self, node: Node, scope: Scope) -> Function:
        function = self._made[node.id] = Function(node, scope)
        return function

    _on_function_expression = _on_arrow_function

    def _on_method_definition(self, node: Node, scope: Scope) -> Any:
        return self.escape(Function(node, scope))

    _on_generator_function = _on_generator_function_declaration = _on_function_declaration = _on_method_definition

    def run_function(self, function: Function, arguments: list[Any] | None) -> Any:
        node = function.node
        if node.id in self._running and arguments is not None:
            return self.escape(function, *arguments)  # Recursion is a loop of unknown length.
        self._called.add(node.id)
        outer, reads, calls = (self._running, self.is_deferred), len(self.read_early), self.calls_made
        self._running = self._running | {node.id}
        self.is_deferred |= arguments is None or node.children[0].type == "async"
        try:
            with self.target_of("return"):
                return self._result_of(function, arguments)
            return UNKNOWN
        finally:
            self._running, self.is_deferred = outer
            if self.calls_made == calls and not self.is_deferred:
                self.forget_reads(reads)

    def _result_of(self, function: Function, arguments: list[Any] | None) -> Any:
        node, scope = function.node, self._inside(function.scope, is_function=True)
        if node.type == "function_expression" and (name := node.child_by_field_name("name")):
            scope.variables[source_of(name)] = function
        given = UNKNOWN if arguments is None else Array(arguments)
        self.bind(node.child_by_field_name("parameter"), self.read_member(given, 0), scope, declares=True)
        self.bind(node.child_by_field_name("parameters"), given, scope, declares=True)
        try:
            result = self.field(node, "body", scope)
        except Jump as jump:
            if jump.kind != "return":
                raise
            result = jump.value
        return self.escape(result) if "return" in self.possible_jumps else result

    def _on_return_statement(self, node: Node, scope: Scope) -> None:
        raise Jump("return", self._on_sequence_expression(node, scope))

    def _on_throw_statement(self, node: Node, scope: Scope) -> None:
        self.escape(self._on_sequence_expression(node, scope))
        self.possible_jumps.add("exit")  # In an asynchronous function, it ends only that.

    def _on_break_statement(self, node: Node, scope: Scope) -> None:
        if parts_of(node):  # It has a label.
            self.possible_jumps.add("exit")
        else:
            raise Jump("break" if node.type == "break_statement" else "continue")

    _on_continue_statement = _on_break_statement

    def _on_try_statement(self, node: Node, scope: Scope) -> None:
        self.catches_errors = True
        with self.undecided_branch():
            self.field(node, "body", scope)
        if handler := node.child_by_field_name("handler"):
            with self.undecided_branch():
                inner = self._inside(scope)
                self.bind(handler.child_by_field_name("parameter"), UNKNOWN, inner, declares=True)
                self.field(handler, "body", inner)
        if finalizer := node.child_by_field_name("finalizer"):
            self.field(finalizer, "body", scope)

    def _on_switch_statement(self, node: Node, scope: Scope) -> None:
        self.field(node, "value", scope)
        with self.target_of("break"):
            for case in parts_of(node.child_by_field_name("body")):
                with self.undecided_branch():
                    self._run_block(case, self._inside(scope))

    def _on_for_in_statement(self, node: Node, scope: Scope) -> None:
        source = current(self.field(node, "right", scope))
        takes_keys = source_of(node.child_by_field_name("operator")) == "in"
        if takes_keys and isinstance(source, Object | Array):
            source = Array(source if isinstance(source, Object) else map(str, range(len(source))))
        items = iter(source if isinstance(source, Array) else ())

        def run_round(is_counted: bool) -> bool | None:
            if is_counted and not isinstance(current(source), Array):
                return None
            item = next(items, StopIteration) if is_counted else UNKNOWN if takes_keys else self.escape(source)
            if item is StopIteration:
                return False
            inner, keyword = self._inside(scope), source_of(node.child_by_field_name("kind"))
            self._declare(keyword, node.child_by_field_name("left"), item, inner)
            self._run_body(node, inner)
            return True

        self._loop(run_round)

    def _on_for_statement(self, node: Node, scope: Scope) -> None:
        scope = self._inside(scope)
        self.field(node, "initializer", scope)
        condition = node.child_by_field_name("condition")
        skips_test = node.type == "do_statement"

        def run_round(is_counted: bool) -> bool | None:
            nonlocal skips_test
            is_endless = skips_test or condition is None or condition.type == "empty_statement"
            goes_on, skips_test = self.decide(is_endless or self.evaluate(condition, scope)), False
            if is_counted and not goes_on:
                return goes_on
            self._run_body(node, scope)
            self.field(node, "increment", scope)
            return None if self.possible_jumps else True

        self._loop(run_round)

    _on_while_statement = _on_do_statement = _on_for_statement

    def _on_empty_statement(self, node: Node, scope: Scope) -> None:
        pass

    def _run_body(self, loop: Node, scope: Scope) -> None:
        with self.target_of("continue"):
            self.field(loop, "body", scope)

    def _loop(self, run_round: Callable[[bool], bool | None]) -> None:
        """Counts the rounds for as long as `run_round` knows whether there is another."""
        with self.target_of("break"):
            for _ in range(_MOST_ROUNDS):
                if not (goes_on := run_round(True)):
                    break
            if goes_on is not False:
                self.repeat(lambda: run_round(False))
