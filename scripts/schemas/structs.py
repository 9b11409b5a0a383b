"""The schema of a Struct, with the docstrings of its fields as their descriptions."""

import ast
import inspect
from itertools import pairwise

import msgspec


def schema_of(struct, *modules):
    """`modules` hold the Structs that it is made of."""
    [root], found = msgspec.json.schema_components([struct], ref_template="#/definitions/{name}")
    notes = {name: notes for module in modules for name, notes in _field_notes(module)}
    for name, definition in found.items():
        del definition["title"]
        for field, schema in definition.get("properties", {}).items():
            if note := notes.get(name, {}).get(field):
                # In draft 7, nothing may stand beside a reference.
                definition["properties"][field] = {"description": note, **_wrapped(schema)}
    return {**found.pop(root["$ref"].rpartition("/")[2]), "definitions": found}


def _wrapped(schema):
    return {"anyOf": [schema]} if "$ref" in schema else schema


def _field_notes(module):
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.ClassDef):
            pairs = ((field, after) for field, after in pairwise(node.body) if isinstance(field, ast.AnnAssign))
            yield node.name, {field.target.id: after.value.value for field, after in pairs if type(after) is ast.Expr}
