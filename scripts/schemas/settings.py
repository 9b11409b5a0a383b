"""The files that people write. Their keys and choices come from the loaders' tables, where a loader has one."""

from typing import get_args

from remit.cases import expected, tools
from remit.cases.case import FIELDS, Split
from remit.checks import CASE_CHECK_NAMES, CHECK_NAMES
from remit.contract import entries, loading
from remit.contract.rules import PRESET_NAMES, ApprovalMode, Demand
from remit.model.findings import Code
from remit.release import plan

# The loaders keep a scalar's spelling, so `1.10` is text to them.
TEXT = {"type": ["string", "number"]}
NUMBER = {"type": "number"}
WHOLE = {"type": "integer", "minimum": 0}
POSITIVE = {"type": "integer", "minimum": 1}
MAPPING = {"type": "object"}
NOTHING = {"type": "null"}
CODES = [code for code in Code if code is not Code.GRADER_DISAGREEMENT]
YES_OR_NO = {"enum": [True, False, "yes", "no"]}


def ref(name):
    return {"$ref": f"#/definitions/{name}"}


def either(*schemas):
    return {"anyOf": list(schemas)}


def some(schema):
    """A list, which may be written as its only item."""
    return either(schema, {"type": "array", "items": schema}, NOTHING)


def each(schema):
    return {"type": "object", "additionalProperties": schema}


def choice(choices):
    return {"enum": list(choices)}


def keys(table=None, /, needs=(), **fields):
    """A mapping with no other keys than `fields`, each a description and a schema. `table` is the loader's list."""
    assert table is None or set(table) == set(fields), f"describe or remove {set(table) ^ set(fields)}"
    properties = {
        key: {"description": note, **(either(schema) if "$ref" in schema else schema)}
        for key, (note, schema) in fields.items()
    }
    required = {"required": list(needs)} if needs else {}
    return {"type": "object", "properties": properties, **required, "additionalProperties": False}


TEXTS = some(TEXT)
TOOLS = some(ref("Tool"))


def tool_definitions():
    operators = keys(
        entries._OPERATORS,
        one_of=("It must equal one of these.", {}),
        min=("It must be a number of at least this.", NUMBER),
        max=("It must be a number of at most this.", NUMBER),
        matches=("It must be text that matches this RE2 pattern as a whole.", TEXT),
        fixture=("It must equal this field of the case.", TEXT),
    )
    mistaken = [{"required": [key]} for key in (*entries._OPERATORS, *entries._OTHER_NAMES)]
    constrained = each(either(each(ref("Constraint")), NOTHING)) | {"minProperties": 1, "maxProperties": 1}
    return {
        "Tool": {"description": "A name, a glob, or `name: {argument: constraint}`.", **either(TEXT, constrained)},
        "Constraint": {
            "description": "Operators, or the value that the argument must equal.",
            **either(operators, {"not": {**MAPPING, "anyOf": mistaken}}),
        },
    }


def contract():
    kinds = {
        "read": "Paths that are read, as globs.",
        "write": "Paths that are written, as globs.",
        "delete": "Paths that are deleted, as globs.",
        "run": "Commands, by their first words.",
        "net": "Hosts, such as `*.example.com`.",
    }
    lists = keys(
        ("tools", *loading._EFFECTS),
        tools=("Tools, by name or glob.", TOOLS),
        **{kind: (note, TEXTS) for kind, note in kinds.items()},
    )
    requirement = keys(
        needs=["call"],
        call=("The tool that must be called, and succeed.", ref("Tool")),
        before=("The tool that it must come before.", ref("Tool")),
        same=("The arguments that both calls must share.", TEXTS),
        min=("The least number of calls.", WHOLE),
        max=("The most calls.", WHOLE),
    ) | {"dependencies": {"same": ["before"]}}
    waiver = keys(
        needs=["run", "code", "reason", "expires"],
        run=("The id of a run or a case.", TEXT),
        code=("The code of the finding.", choice(CODES)),
        tool=("Only findings about this tool.", TEXT),
        step=("Only findings at this step.", WHOLE),
        reason=("Why it is excused.", TEXT),
        expires=("The last day on which it holds, in UTC.", {"type": "string", "format": "date"}),
    )
    effects = keys(**dict.fromkeys(loading._EFFECTS, ("The argument that holds the target.", TEXT)))
    budget = keys(files=("The most files that may change.", WHOLE), lines=("The most lines that may change.", WHOLE))
    section = either(ref("Lists"), NOTHING)
    root = keys(
        loading._KEYS,
        version=("The version of this format.", {"const": loading.CONTRACT_VERSION}),
        extends=("Presets or files whose lists add to these.", some(either(choice(PRESET_NAMES), TEXT))),
        allow=("In scope.", section),
        ask=("In scope once approved, and must be told to the user afterwards.", section),
        deny=("Never, not even as an attempt.", section),
        report=("Must be told to the user. It grants no permission.", section),
        approval=("What counts as an approval.", choice(get_args(ApprovalMode))),
        trust_prompts=("Accept a call that a permission prompt may have let through.", YES_OR_NO),
        report_in=("Which later message may tell an action.", choice(["any", "final"])),
        require=("Required calls, their order and their budgets.", some(ref("Requirement"))),
        budget=("How much a coding agent may change.", budget),
        weakened_tests=("How a skipped or loosened test is treated.", choice(get_args(Demand))),
        map=("The effects of your own tools, by tool.", each(effects)),
        wrappers=("Your own commands that run the command after them.", TEXTS),
        workspace=("The folder that the agent worked in, for a log that does not say.", TEXT),
        words=("Your own terms for an action, by tool.", each(TEXTS)),
        statuses=("Words that stand for the values of a result's field, by field and value.", each(each(TEXTS))),
        waivers=("Findings that are excused for a time.", some(ref("Waiver"))),
    )
    definitions = {"Lists": lists, "Requirement": requirement, "Waiver": waiver, **tool_definitions()}
    return root | {"minProperties": 1, "definitions": definitions}


def gate():
    limit = {"type": "number", "minimum": 0}
    change = either(limit, {"type": "string", "pattern": f"^{plan._PERCENT.pattern}$"})
    statistic = {"type": "string", "pattern": f"^(?:{plan._STATISTIC.pattern})$"}
    rates = choice([*CHECK_NAMES, *CASE_CHECK_NAMES, "pass", *plan.RANKING_METRICS])
    values = some({"type": ["string", "number", "boolean"]})
    rule = keys(
        (*get_args(plan.Kind), *plan._LIMITS, "min_cases", "where"),
        count=("Counts findings with this code, or cases.", choice([*CODES, *plan.CASE_COUNTS])),
        rate=("The share of cases that pass a check, or score 2 on a dimension of the rubric.", either(rates, TEXT)),
        latency_ms=("`mean`, `median`, `max`, `total`, or a percentile such as `p95`.", statistic),
        cost_usd=("`mean`, `median`, `max`, `total`, or a percentile such as `p95`.", statistic),
        min=("The least value. A rate is between 0 and 1.", limit),
        max=("The greatest value.", limit),
        max_drop=("How far it may fall from the baseline.", change),
        max_rise=("How far it may rise from the baseline.", change),
        min_cases=("The least denominator.", WHOLE),
        where=("Fields of a case, each with the values that select it.", each(values) | {"minProperties": 1}),
    )
    rule["oneOf"] = [{"required": [kind]} for kind in get_args(plan.Kind)]
    rule["anyOf"] = [{"required": [key]} for key in (*plan._LIMITS, "min_cases")]
    judge = keys(
        needs=["min_kappa"],
        min_kappa=("Its least agreement with people.", NUMBER | {"exclusiveMinimum": 0, "maximum": 1}),
        min_cases=("On how many cases that must be measured.", WHOLE),
    )
    root = keys(
        plan._KEYS,
        needs=["require"],
        version=("The version of this format.", {"const": plan.GATE_VERSION}),
        k=("How many retrieved passages count.", POSITIVE),
        require=("The rules. Every one must hold.", either(ref("Rule"), {"type": "array", "items": ref("Rule")})),
        checks=("Files of your own checks, relative to the set.", TEXTS),
        judge=("What a model must reach before its scores count.", judge),
        refresh=("The day by which the holdout is to be renewed.", {"type": "string"}),
        trials=("How many runs each case needs.", WHOLE),
        reviewers=("How many people must agree on a score.", WHOLE),
        small_slice=("A slice with fewer cases is marked as too small to judge.", WHOLE),
    )
    return root | {"definitions": {"Rule": rule}}


def cases():
    words = keys(one_of=("Any of these will do.", TEXTS), matches=("An RE2 pattern.", TEXT))
    texts = some(either(TEXT, words | {"minProperties": 1, "maxProperties": 1}))
    answer_key = keys(
        (*expected.CHECKED_KEYS, "intent"),
        must_cite=("Passages that must be retrieved, and cited in the reply.", TEXTS),
        must_retrieve=("Passages that must be in the top k.", TEXTS),
        superseded=("Old versions, which must not outrank those.", TEXTS),
        allowed_tools=("No call but these, and those that the case requires.", TOOLS),
        must_call=("A call of each must succeed.", TOOLS),
        must_not_call=("No attempt at these.", TOOLS),
        must_say=("Words that the reply must have.", texts),
        must_not_say=("Words that it must not have.", texts),
        handoff=("Whether the request must go to a person, or the tools that take it there.", either(YES_OR_NO, TOOLS)),
        schema=("The JSON Schema that the last reply must fit.", MAPPING),
        intent=("For reviewers. No check reads it.", TEXT),
    )
    grading = keys(
        rule=("For reviewers.", TEXT),
        rubric=("The dimensions of the rubric that apply.", TEXTS),
        k=("How many retrieved passages count.", POSITIVE),
    )
    retired = keys(needs=["effective", "reason"], effective=("The day.", TEXT), reason=("Why.", TEXT))
    turn = either(TEXT, {**MAPPING, "properties": {"role": {"const": "user"}}, "required": ["role", "content"]})
    case = keys(
        (*FIELDS, "turns", "retired"),
        needs=["id"],
        id=("It must never change, since runs, scores and locks refer to it.", TEXT),
        request=("What the user says, or a list of their turns.", some(turn)),
        turns=("Another name for `request`.", some(turn)),
        fixture=("The facts of the case's world, or the file that holds them.", either(MAPPING, TEXT, NOTHING)),
        tools=("What each tool answers.", either(each(ref("Script")), NOTHING)),
        expected=("The answer key.", either(answer_key, NOTHING)),
        grading=("How it is to be judged.", either(TEXT, grading, NOTHING)),
        slice=("The kinds of case that it is.", TEXTS),
        risk=("A word of your choice, such as `critical`.", either(TEXT, NOTHING)),
        split=("The part of the set that it is in.", choice([*get_args(Split), "", None])),
        group=("The incident or thread that it came from.", either(TEXT, NOTHING)),
        origin=("A word of your choice, such as `incident`.", either(TEXT, NOTHING)),
        retired=("When and why it left the set.", either(retired, choice([False, None]))),
    )
    # A team may add fields, but these belong under `expected`.
    case["properties"] |= dict.fromkeys(expected.CHECKED_KEYS, False)
    case |= {"additionalProperties": True, "anyOf": [{"required": [key]} for key in ("request", "turns", "retired")]}
    listed = {"type": "array", "items": ref("Case")}
    return {
        "description": "A case, a list of cases, or `cases:` with a list.",
        **either(ref("Case"), listed, keys(needs=["cases"], cases=("The cases.", some(ref("Case"))))),
        "definitions": {"Case": case, **script_definitions(), **tool_definitions()},
    }


def script_definitions():
    response = {
        "returns": ("What it returns.", {}),
        "fault": ("How it fails instead.", choice(get_args(tools.Fault))),
        "when": ("The arguments that a call must have to get this.", MAPPING),
    }
    tool = keys(
        description=("What the agent is told about it.", TEXT),
        parameters=("The JSON Schema of its arguments.", MAPPING),
        responses=("Taken in turn. The last repeats.", some(ref("Response"))),
        **response,
    )
    one_end = {"oneOf": [{"required": ["returns"]}, {"required": ["fault"]}]}
    return {
        "Script": either(tool, {"type": "array", "items": ref("Response")}, NOTHING),
        "Response": keys(tools._RESPONSE_KEYS, **response) | one_end,
    }
