"""Finds, before an agent is paid for, the cases that a replay would not play as they were meant."""

from collections.abc import Iterator, Sequence
from typing import Any

from remit.core.errors import InputError, suggest
from remit.core.wording import count, some_of
from remit.replay.interface import ToolDefinition
from remit.replay.plan import ReplayPlan, method_for
from remit.rules.cases.case import Case
from remit.rules.cases.dialogue import EXAMPLE
from remit.rules.contract.spelling import meant_by, words_of

_MAX_IDS = 5


def check_states(cases: Sequence[Case], has_backend: bool) -> None:
    for case in cases:
        if case.expected and case.expected.state is not None:
            if not has_backend:
                place, help = case.expected.lines["state"], "name one with `--backend MODULE:CLASS`"
                raise InputError(f"`{case.id}` expects a `state`, and there is no backend", place, help)
        elif has_backend:
            for key, value in case.written.items():
                if isinstance(value, dict) and words_of(key) in (("state",), ("expected", "state")):
                    help = "move it to `expected.state`, or into `fixture` if the backend is to start from it"
                    raise InputError(
                        f"`{key}` is outside `expected`, where it checks nothing", case.own_lines[key], help
                    )


def check_personas(cases: Sequence[Case]) -> None:
    """For a replay in which a model plays the user."""
    for case in (case for case in cases if not case.persona):
        for key, value in case.written.items():
            if key.lower() == "persona" and value:
                raise InputError("`persona` must be text", case.own_lines[key], "describe the user in sentences")
            if key.lower() != "persona" and meant_by(key, ["persona"]):
                raise InputError(
                    f"`{case.id}` has `{key}`, and no `persona`", case.own_lines[key], "did you mean `persona`?"
                )
    if not any(case.persona for case in cases):
        raise InputError(
            "no case has a `persona` for the model to play", help="add one, or leave out `--user-endpoint`"
        )


def check_entries(cases: Sequence[Case], plays_personas: bool) -> Iterator[str]:
    """For a replay without a user function. Yields warnings."""
    scriptless = [case for case in cases if case.user is None and not (plays_personas and case.persona)]
    for case in scriptless:
        if isinstance(case.written.get("user"), list):
            raise InputError("each entry of `user` needs `when` and `say`", case.own_lines["user"], EXAMPLE)
    if own := [case for case in scriptless if case.written.get("user")]:
        yield f"{own[0].own_lines['user']}: in {_some(own)}, `user` has no `when` and `say`, so it answers nothing."
    if unplayed := [case for case in scriptless if case.persona]:
        yield f"Nobody plays the `persona` of {_some(unplayed)}. Add `--user-endpoint` or `--user`."


def check_tools(plan: ReplayPlan) -> None:
    """Call it once the backend is loaded."""
    declared = set().union(*(case.tools for case in plan.cases.values()))
    known = sorted({plan.search_tool, *declared, *plan.backend_tools})
    for name in sorted(plan.denied.difference(known)):
        raise InputError(f"no case offers `{name}`, so it cannot be denied", help=suggest(name, known))
    if plan.cases.corpus and plan.search_tool in plan.backend_tools:
        help = "give the search of the corpus another name with `--search-tool`"
        raise InputError(f"the backend has a method `{plan.search_tool}`, and the set has a corpus", help=help)
    methods = set(map(method_for, declared))
    unanswered = sorted(methods.difference(plan.backend_tools))
    for method in (each for each in plan.backend_tools if each not in methods):
        if meant := meant_by(method, unanswered, plurals=False):
            help = f"did you mean `{meant}`? If it is another tool, add it to tools.yaml"
            raise InputError(f"the backend has a method `{method}`, and the set has no such tool", help=help)
    for case in plan.cases.values() if plan.backend_tools else ():
        for name, tool in case.tools.items():
            if tool.parameters and (own := plan.backend_tools.get(method_for(name))):
                _check_arguments(name, tool.parameters, own)


def _check_arguments(tool: str, declared: dict[str, Any], method: ToolDefinition) -> None:
    """An agent that kept to the set's schema would be told that its arguments are bad."""
    if not (offered := declared.get("properties")):
        return
    taken, help = method.parameters, "give the method the arguments that `parameters` names"
    for name in offered if taken.get("additionalProperties") is False else ():
        if name not in taken["properties"]:
            raise InputError(f"`{tool}` has the argument `{name}`, which the backend's method does not take", help=help)
    for name in (name for name in taken.get("required", ()) if name not in offered):
        raise InputError(f"the backend's `{method.name}` needs `{name}`, which the set's `{tool}` lacks", help=help)


def _some(cases: Sequence[Case]) -> str:
    return f"{count(len(cases), 'case')} ({some_of([case.id for case in cases], _MAX_IDS)})"
