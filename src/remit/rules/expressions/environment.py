"""The names, extensions and functions with which CEL reads an expression."""

from functools import lru_cache

from cel_expr_python import cel
from cel_expr_python.ext import ext_bindings, ext_lists, ext_math, ext_optional, ext_strings

from remit.rules.expressions.functions import declarations
from remit.rules.expressions.tree import Term, read_tree

_TYPES = {"tool": cel.Type.STRING, "preamble": cel.Type.STRING, "now": cel.Type.TIMESTAMP}


@lru_cache(maxsize=64)
def environment_for(variables: tuple[str, ...]) -> cel.Env:
    extensions = [ext_bindings.ExtBindings(), ext_lists.ExtLists(), ext_math.ExtMath(), ext_optional.ExtOptional()]
    return cel.NewEnv(
        variables={name: _TYPES.get(name, cel.Type.DYN) for name in variables},
        extensions=[*extensions, ext_strings.ExtStrings()],
        functions=declarations(),
    )


def parse(source: str, environment: cel.Env) -> Term:
    return read_tree(environment.compile(source, disable_check=True).serialize())
