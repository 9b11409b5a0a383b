"""Changes what CEL runs for an expression. Its terms stay as they were written, to be analysed."""

from cel_expr_python import cel

from remit.core.errors import InputError
from remit.core.location import Location
from remit.rules.expressions.environment import parse
from remit.rules.expressions.functions import ARITHMETIC, IS_SOURCE, RUN_TIME
from remit.rules.expressions.tree import Term

# The library copies the list of a `filter` or `map` to add each item, and frees nothing: 5,000 items took 450 MB.
# So the list is built as a pair, of the full chunks and the last one.
_START = "[[], []]"
_APPEND = "[size(it[1]) < 32 ? it[0] : it[0] + [it[1]], (size(it[1]) < 32 ? it[1] : []) + item]"
_JOIN = "it[0].flatten(1) + it[1]"


def rewrite(tree: Term, environment: cel.Env, location: Location) -> None:
    for term in tree.walk():
        if term.is_name("now"):  # No input can be a time.
            term.call_instead(RUN_TIME)
        elif term.calls(*ARITHMETIC) and not term.parts[0].is_name("@result"):  # These mix kinds of number.
            term.call_instead(ARITHMETIC[term.name])
        elif term.calls("@in") and term.parts[0].is_text and term.parts[1].calls("sources"):  # It searches only one.
            term.call_instead(IS_SOURCE, (term.parts[0], *term.parts[1].parts))
        elif term.kind == "loop" and "now" in (term.name, term.value):
            raise InputError("`now` is the run's time, and cannot name anything else", location)
        elif term.kind == "loop" and not term.is_binding and term.parts[1].kind == "list":
            _build_in_chunks(term, environment)


def _build_in_chunks(loop: Term, environment: cel.Env) -> None:
    _, start, _, step, result = loop.parts
    append = step.parts[1] if step.calls("_?_:_") else step
    if append.calls("_+_") and result.is_name("@result"):
        so_far, item = append.parts
        for term, template in ((start, _START), (append, _APPEND), (result, _JOIN)):
            term.encode_as(parse(template, environment), it=so_far, item=item)
