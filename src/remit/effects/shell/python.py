"""The files, hosts and commands that a short Python program names literally. Computed values are not seen."""

import ast
import itertools
import posixpath
import shlex
import warnings
from collections.abc import Iterable
from typing import Literal, TypeVar

from remit.effects.effect import UNKNOWN
from remit.effects.paths_and_hosts import TEMPORARY
from remit.effects.shell.limits import WorkLimits

Use = Literal["read", "write", "delete", "net", "shell"]
_Value = TypeVar("_Value")

_MOST_VALUES = 100
_LONGEST_VALUE = 4096
_PAST_LIMIT = "_past_limit_"
"""Stands for the values that were left out. It matters only if one is used."""
_HTTP_METHODS = ("get", "post", "put", "patch", "delete")
# What a function does with each of its first arguments. A method's object counts as its first.
_FUNCTIONS: dict[str, tuple[Use | None, ...]] = {
    **dict.fromkeys("os.remove os.unlink os.rmdir os.removedirs shutil.rmtree .unlink .rmdir".split(), ("delete",)),
    **dict.fromkeys("os.mkdir os.makedirs os.chmod os.truncate .mkdir .touch .chmod".split(), ("write",)),
    **dict.fromkeys(".write_text .write_bytes .symlink_to".split(), ("write",)),
    **dict.fromkeys(".read_text .read_bytes pandas.read_csv pandas.read_json dotenv.dotenv_values".split(), ("read",)),
    **dict.fromkeys("shutil.copy shutil.copy2 shutil.copyfile shutil.copytree".split(), ("read", "write")),
    **dict.fromkeys("os.rename os.replace shutil.move .rename .replace".split(), ("delete", "write")),
    **dict.fromkeys("os.symlink os.link .to_csv .to_json .savefig".split(), (None, "write")),
    **dict.fromkeys("os.system os.popen subprocess.run subprocess.call subprocess.Popen".split(), ("shell",)),
    **dict.fromkeys("subprocess.check_call subprocess.check_output subprocess.getoutput".split(), ("shell",)),
    **{f"{library}.{verb}": ("net",) for library in ("requests", "httpx") for verb in _HTTP_METHODS},
    "urllib.request.urlopen": ("net",),
    "urllib.request.Request": ("net",),
    "urllib.request.urlretrieve": ("net", "write"),
}
_OPENERS = ("open", "io.open", "codecs.open", "gzip.open", ".open")
_JOINERS = ("pathlib.Path", "Path", "os.path.join", ".joinpath")
_UNCHANGED = """str sorted list glob.glob glob.iglob shutil.which os.path.expanduser os.path.abspath .resolve
    .expanduser .absolute"""
_SUFFIXES = {".rglob": "**", ".glob": ""}
_FOLDERS = {
    "pathlib.Path.home": "~",
    "pathlib.Path.cwd": ".",
    "os.getcwd": ".",
    "tempfile.gettempdir": TEMPORARY,
    **dict.fromkeys(("tempfile.mkdtemp", "tempfile.TemporaryDirectory"), f"{TEMPORARY}/tmp"),
}


def uses_in(program: str, limits: WorkLimits) -> list[tuple[Use, str]] | None:
    """`None` for a program that does not parse."""
    reader = _PythonVisitor(limits)
    try:
        with warnings.catch_warnings(action="ignore"):
            reader.visit(ast.parse(program.replace(UNKNOWN, "_unknown_")))
    except (SyntaxError, ValueError):
        return None
    except MemoryError:  # That is how Python's parser says it.
        raise RecursionError from None
    if any(_PAST_LIMIT in text for _, text in reader.uses):
        limits.note_exceeded(f"has Python that gives one call more than {_MOST_VALUES} values, or a very long one")
    found = ((use, text.replace("_unknown_", UNKNOWN).replace(_PAST_LIMIT, UNKNOWN)) for use, text in reader.uses)
    return [(use, text) for use, text in dict.fromkeys(found) if text and not text.startswith(UNKNOWN)]


class _PythonVisitor(ast.NodeVisitor):
    """Follows names that are bound to literal text, in the order of the source."""

    def __init__(self, limits: WorkLimits) -> None:
        self._limits = limits
        self.uses: list[tuple[Use, str]] = []
        self._imported: dict[str, str] = {}
        self._bound: dict[str, list[str]] = {}

    def visit_alias(self, node: ast.alias) -> None:
        if node.asname:
            self._imported[node.asname] = node.name

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        self._imported |= {each.asname or each.name: f"{node.module}.{each.name}" for each in node.names}

    def visit_Assign(self, node: ast.Assign) -> None:
        self.generic_visit(node)
        for target in node.targets:
            self._bind(target, node.value)

    def visit_For(self, node: ast.For) -> None:
        self._bind(node.target, node.iter)
        self.generic_visit(node)

    def visit_withitem(self, node: ast.withitem) -> None:
        self.generic_visit(node)
        if node.optional_vars and self._values(node.context_expr) == [_FOLDERS["tempfile.mkdtemp"]]:
            self._bind(node.optional_vars, node.context_expr)

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        name, arguments = self._callee(node)
        uses = _FUNCTIONS.get(name, ())
        if name in _OPENERS:
            modes = [*arguments[1:2], *(keyword.value for keyword in node.keywords if keyword.arg == "mode")]
            uses = ("write" if set("wax+") & set("".join(self._values(modes[0])) if modes else "") else "read",)
        if name in (".replace", ".rename") and len(arguments) != 2:
            return  # The method of a string has one more argument.
        for use, argument in zip(uses, arguments, strict=False):
            if use == "shell" and isinstance(argument, ast.List | ast.Tuple):
                self.uses += [(use, shlex.join(words)) for words in self._combinations(argument.elts)]
            elif use == "net" and name.endswith((".post", ".put", ".patch", ".delete")):
                method = name.rpartition(".")[2].upper()
                self.uses += [(use, f"{method} {url}") for url in self._values(argument) if not url.startswith(UNKNOWN)]
            elif use:
                self.uses += [(use, value) for value in self._values(argument)]

    def _bind(self, target: ast.expr, value: ast.expr) -> None:
        for name in ast.walk(target):
            if isinstance(name, ast.Name):
                self._bound[name.id] = _first(self._values(value), _PAST_LIMIT) if name is target else [UNKNOWN]

    def _callee(self, call: ast.Call) -> tuple[str, list[ast.expr]]:
        """A function's full name, or `.method`."""
        parts, node = [], call.func
        while isinstance(node, ast.Attribute):
            parts.append(node.attr)
            node = node.value
        if isinstance(node, ast.Name) and node.id not in self._bound:
            return ".".join([self._imported.get(node.id, node.id), *reversed(parts)]), call.args
        return (
            (f".{call.func.attr}", [call.func.value, *call.args]) if isinstance(call.func, ast.Attribute) else ("", [])
        )

    def _values(self, node: ast.expr) -> list[str]:
        """Each text that an expression may stand for. A collection stands for its members."""
        values = self._evaluate(node)
        self._limits.spend(sum(map(len, values)), steps=len(values))
        return values

    def _evaluate(self, node: ast.expr) -> list[str]:
        match node:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.Name(id=name):
                return self._bound.get(name, [UNKNOWN])
            case ast.List(elts=members) | ast.Tuple(elts=members) | ast.Set(elts=members):
                return [value for member in members for value in self._values(member)]
            case ast.FormattedValue(value=inner):
                return self._values(inner)
            case ast.JoinedStr(values=parts):
                return self._joined(parts, "")
            case ast.BinOp(left=left, op=ast.Add() | ast.Div() as operator, right=right):
                return self._joined([left, right], "/" if isinstance(operator, ast.Div) else "")
            case ast.Attribute(value=ast.Name(id="sys"), attr="executable"):
                return ["python"]
            case ast.Call(keywords=keywords) if all(each.arg != "dir" for each in keywords):
                return self._returned(*self._callee(node))
        return [UNKNOWN]

    def _returned(self, name: str, arguments: list[ast.expr]) -> list[str]:
        if name in _JOINERS:
            return [posixpath.join(".", *parts).removeprefix("./") for parts in self._combinations(arguments)]
        if name in _SUFFIXES and len(arguments) == 2:
            return [posixpath.join(folder, _SUFFIXES[name], glob) for folder, glob in self._combinations(arguments)]
        return self._values(arguments[0]) if arguments and name in _UNCHANGED.split() else [_FOLDERS.get(name, UNKNOWN)]

    def _joined(self, parts: list[ast.expr], joint: str) -> list[str]:
        joined = (joint.join(texts) for texts in self._combinations(parts))
        return [text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + _PAST_LIMIT for text in joined]

    def _combinations(self, parts: list[ast.expr]) -> list[tuple[str, ...]]:
        return _first(itertools.product(*map(self._values, parts)), (_PAST_LIMIT,) * len(parts))


def _first(values: Iterable[_Value], in_place_of_the_rest: _Value) -> list[_Value]:
    first = list(itertools.islice(values, _MOST_VALUES + 1))
    return first if len(first) <= _MOST_VALUES else [*first[:-1], in_place_of_the_rest]
