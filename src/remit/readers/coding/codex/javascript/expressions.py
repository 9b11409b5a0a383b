"""Evaluates expressions. The method `_on_KIND` takes the nodes of that kind in tree-sitter's grammar."""

from collections.abc import Iterable
from typing import Any

from tree_sitter import Node

from remit.readers.coding.codex.javascript.library import call_global, call_method
from remit.readers.coding.codex.javascript.regexes import Regex
from remit.readers.coding.codex.javascript.state import InterpreterState
from remit.readers.coding.codex.javascript.values import (
    UNKNOWN,
    Array,
    Function,
    Global,
    Object,
    Scope,
    current,
    joined,
    number_of,
    operate,
    string_of,
    truth_of,
    unescaped,
)

_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_MEMBERS = ("member_expression", "subscript_expression")


def source_of(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def parts_of(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


class Expressions(InterpreterState):
    def evaluate(self, node: Node | None, scope: Scope) -> Any:
        if node is None:
            return None
        if node.type in _CONSTANTS:
            return _CONSTANTS[node.type]
        value = getattr(self, f"_on_{node.type}", self._on_other)(node, scope)
        self.spend(1 + len(value) // 200 if isinstance(value, str) else 1)
        return value

    def field(self, node: Node, name: str, scope: Scope) -> Any:
        return self.evaluate(node.child_by_field_name(name), scope)

    def decide(self, condition: Any) -> bool | None:
        """The truth of a condition. Unknown in a loop of unknown length, where a later round may differ."""
        return None if self.is_repeating else truth_of(condition)

    def bind(self, pattern: Node | None, value: Any, scope: Scope, declares: bool) -> None:
        """Declares or assigns the names in a pattern."""
        if pattern is None:
            return
        match pattern.type:
            case "identifier" | "shorthand_property_identifier_pattern" if declares:
                scope.variables[source_of(pattern)] = value
            case "identifier" | "shorthand_property_identifier_pattern":
                self.assign(source_of(pattern), value, scope)
            case "assignment_pattern" | "object_assignment_pattern":
                value = self._or_else(value, "??", pattern.child_by_field_name("right"), scope)
                self.bind(pattern.child_by_field_name("left"), value, scope, declares)
            case "array_pattern" | "formal_parameters":
                self._bind_items(pattern, value, scope, declares)
            case "object_pattern":
                self._bind_members(pattern, value, scope, declares)
            case "member_expression" | "subscript_expression":
                self.write_member(self.field(pattern, "object", scope), self._member_key(pattern, scope), value)
            case _:
                for part in parts_of(pattern):
                    self.bind(part, self.escape(value), scope, declares)

    def _bind_items(self, pattern: Node, value: Any, scope: Scope, declares: bool) -> None:
        index = 0
        for part in pattern.children:
            if part.type == ",":
                index += 1
            elif part.type == "rest_pattern" and isinstance(current(value), Array):
                self.bind(part.named_children[-1], Array(value[index:]), scope, declares)
            elif part.is_named and part.type != "comment":
                self.bind(part, self.read_member(value, index), scope, declares)

    def _bind_members(self, pattern: Node, value: Any, scope: Scope, declares: bool) -> None:
        for part in parts_of(pattern):
            if part.type == "rest_pattern":
                self.bind(part, value, scope, declares)
                continue
            key = self._key(part.child_by_field_name("key") or part.child_by_field_name("left") or part, scope)
            self.bind(part.child_by_field_name("value") or part, self.read_member(value, key), scope, declares)

    def _on_other(self, node: Node, scope: Scope) -> Any:
        """Whatever is not modelled may do anything with its parts."""
        for part in parts_of(node):
            self.repeat(lambda part=part: self.escape(self.evaluate(part, scope)))  # type: ignore[misc]
        return UNKNOWN

    def _on_identifier(self, node: Node, scope: Scope) -> Any:
        name = unescaped(source_of(node)) if b"\\" in (node.text or b"") else source_of(node)
        holder = scope.defining(name)
        if holder and self.is_deferred:
            self.read_early[id(holder), name] = holder
        return holder.variables[name] if holder else Global(name)

    _on_shorthand_property_identifier = _on_this = _on_import = _on_identifier

    def _on_number(self, node: Node, scope: Scope) -> Any:
        return number_of(source_of(node))

    def _on_regex(self, node: Node, scope: Scope) -> Regex:
        return Regex(*(source_of(node.child_by_field_name(name)) for name in ("pattern", "flags")))

    def _on_string(self, node: Node, scope: Scope) -> str:
        return unescaped(source_of(node)[1:-1])

    def _on_template_string(self, node: Node, scope: Scope, is_raw: bool = False) -> Any:
        text, parts, position = node.text or b"", [], 1
        for hole in [*(part for part in node.named_children if part.type == "template_substitution"), None]:
            literal = text[position : hole.start_byte - node.start_byte if hole else -1].decode()
            parts.append(literal if is_raw else unescaped(literal))
            if hole:
                parts.append(self._on_sequence_expression(hole, scope))
                position = hole.end_byte - node.start_byte
        self.spend(sum(len(part) for part in parts if isinstance(part, str)) // 200)
        return joined(parts)

    def _on_array(self, node: Node, scope: Scope) -> Any:
        array = Array()
        array.branch_depth = self.branch_depth
        # `[a, , b]` has a hole, which no node stands for.
        is_known = sum(child.type == "," for child in node.children) <= len(parts_of(node))
        for part in parts_of(node):
            value = self.evaluate(part, scope)
            is_spread = part.type == "spread_element"
            if is_spread and isinstance(current(value), Array):
                self.spend(len(value))
                array += value
            else:
                array.append(value)
                is_known &= not is_spread
        return array if is_known else self.escape(array)

    _on_arguments = _on_array

    def _on_object(self, node: Node, scope: Scope) -> Any:
        made, is_known = Object(), True
        made.branch_depth = self.branch_depth
        for part in parts_of(node):
            key = self._key(part.child_by_field_name("key") or part, scope)
            value = self.evaluate(part.child_by_field_name("value") or part, scope)
            if part.type == "spread_element" and isinstance(current(value), Object):
                self.spend(len(value))
                made.update(value)
            elif key is UNKNOWN or key == "__proto__":
                self.escape(value)
                is_known = False
            else:
                made[key] = value
        return made if is_known else self.escape(made)

    def _key(self, node: Node, scope: Scope) -> Any:
        if "identifier" in node.type:
            return unescaped(source_of(node))
        is_value = node.type in ("string", "number", "computed_property_name")
        return string_of(self.evaluate(node, scope)) if is_value else UNKNOWN

    def _on_sequence_expression(self, node: Node, scope: Scope) -> Any:
        return [None, *(self.evaluate(part, scope) for part in parts_of(node))][-1]

    def _on_await_expression(self, node: Node, scope: Scope) -> Any:
        """A promise is treated as its value. What is awaited at once does not run later."""
        reads = len(self.read_early)
        value = self._on_sequence_expression(node, scope)
        if not self.is_deferred:
            self.forget_reads(reads)
        return value

    _on_parenthesized_expression = _on_spread_element = _on_sequence_expression
    _on_computed_property_name = _on_expression_statement = _on_else_clause = _on_sequence_expression

    def _on_member_expression(self, node: Node, scope: Scope) -> Any:
        return self.read_member(self.field(node, "object", scope), self._member_key(node, scope))

    _on_subscript_expression = _on_member_expression

    def _member_key(self, node: Node, scope: Scope) -> Any:
        name = node.child_by_field_name("property")
        return self._key(name, scope) if name else string_of(self.field(node, "index", scope))

    def _on_unary_expression(self, node: Node, scope: Scope) -> Any:
        sign, operand = source_of(node.child_by_field_name("operator")), node.child_by_field_name("argument")
        if sign == "delete":
            self.bind(operand, UNKNOWN, scope, declares=False)
            return UNKNOWN
        value = self.evaluate(operand, scope)
        if sign == "!" and (truth := truth_of(value)) is not None:
            return not truth
        return operate("-", 0, value) if sign == "-" else UNKNOWN

    def _on_binary_expression(self, node: Node, scope: Scope) -> Any:
        sign, left = source_of(node.child_by_field_name("operator")), self.field(node, "left", scope)
        if node.type == "augmented_assignment_expression":
            sign = sign.removesuffix("=")
        if sign in ("&&", "||", "??"):
            return self._or_else(left, sign, node.child_by_field_name("right"), scope)
        return operate(sign, left, self.field(node, "right", scope))

    def _or_else(self, left: Any, sign: str, right: Node | None, scope: Scope) -> Any:
        if (truth := self.decide(left)) is None:
            return self._either([right], scope, left)
        keeps_left = left is not None if sign == "??" else truth == (sign == "||")
        return left if keeps_left else self.evaluate(right, scope)

    def _on_ternary_expression(self, node: Node, scope: Scope) -> Any:
        branches = [node.child_by_field_name(name) for name in ("consequence", "alternative")]
        truth = self.decide(self.field(node, "condition", scope))
        return self._either(branches, scope) if truth is None else self.evaluate(branches[not truth], scope)

    _on_if_statement = _on_ternary_expression

    def _either(self, branches: Iterable[Node | None], scope: Scope, *others: Any) -> Any:
        for branch in branches:
            with self.undecided_branch():
                self.escape(self.evaluate(branch, scope))
        return self.escape(*others)

    def _on_assignment_expression(self, node: Node, scope: Scope) -> Any:
        is_plain = node.type == "assignment_expression"
        value = self.field(node, "right", scope) if is_plain else self._on_binary_expression(node, scope)
        self.bind(node.child_by_field_name("left"), value, scope, declares=False)
        return value

    _on_augmented_assignment_expression = _on_assignment_expression

    def _on_update_expression(self, node: Node, scope: Scope) -> Any:
        before = self.field(node, "argument", scope)
        after = operate(source_of(node.child_by_field_name("operator"))[:1], before, 1)
        after = after if isinstance(after, int) else UNKNOWN
        self.bind(node.child_by_field_name("argument"), after, scope, declares=False)
        return before if node.children[0].is_named else after

    def _on_call_expression(self, node: Node, scope: Scope) -> Any:
        callee, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        if callee is None or listed is None:
            return self._on_other(node, scope)
        if listed.type == "template_string":
            is_raw = source_of(callee) == "String.raw"
            return self._on_template_string(listed, scope, is_raw) if is_raw else self._on_other(node, scope)
        if callee.type not in _MEMBERS:
            function = self.evaluate(callee, scope)
            if function is UNKNOWN and callee.type == "call_expression":
                self.assume_any_call()  # It may have been made from text.
            return self.invoke(function, self._arguments(listed, scope))
        owner, name = self.field(callee, "object", scope), self._member_key(callee, scope)
        arguments = self._arguments(listed, scope)
        if name in (UNKNOWN, "constructor") or arguments is None:
            function = self.read_member(owner, name)
            return self.invoke(function if isinstance(owner, Global) else self.escape(owner), arguments)
        return call_method(self, owner, name, arguments)

    def _arguments(self, node: Node, scope: Scope) -> list[Any] | None:
        arguments = self.evaluate(node, scope)
        return None if arguments is UNKNOWN else list(arguments)

    def invoke(self, function: Any, arguments: list[Any] | None) -> Any:
        if isinstance(function, Global):
            return call_global(self, function.path, [UNKNOWN] if arguments is None else arguments)
        if isinstance(function, Function):
            return self.run_function(function, arguments)
        return self.escape(*arguments or ())

    def run_function(self, function: Function, arguments: list[Any] | None) -> Any:
        raise NotImplementedError
