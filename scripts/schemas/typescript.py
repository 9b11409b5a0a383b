"""TypeScript declarations for the schemas that msgspec makes."""

import json

_HEADER = "// Types for Remit's logs and JSON output. `remit schema typescript` prints this file.\n"
_SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}
# The browser's own types have these names.
_RENAMED = {"Document": "Passage", "Lock": "GateLock"}


def declarations(roots):
    found = {}
    for root, schema in roots.items():
        for name, definition in {root: schema, **schema["definitions"]}.items():
            declared = _declaration(_RENAMED.get(name, name), definition)
            assert found.setdefault(name, declared) == declared, f"two types are called {name}"
    return "\n".join([_HEADER, 'export type RunEvent = Run["events"][number];\n', *found.values()])


def _declaration(name, schema):
    if "enum" in schema:
        return f"export type {name} =" + "".join(f"\n  | {json.dumps(each)}" for each in schema["enum"]) + ";\n"
    fields = (
        f"{_comment(field, '  ')}  {key}{'' if key in schema['required'] else '?'}: {_type(field)};\n"
        for key, field in schema["properties"].items()
    )
    return f"{_comment(schema, '')}export interface {name} {{\n{''.join(fields)}}}\n"


def _comment(schema, indent):
    summary = " ".join(schema.get("description", "").partition("\n\n")[0].split())
    return f"{indent}/** {summary} */\n" if summary else ""


def _type(schema):
    match schema:
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            return _RENAMED.get(name, name)
        case {"anyOf": choices}:
            return " | ".join(map(_type, choices))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"const": value}:
            return json.dumps(value)
        case {"type": "array"}:
            item = _type(schema.get("items", {}))
            return f"({item})[]" if " | " in item else f"{item}[]"
        case {"type": "object"}:
            return f"Record<string, {_type(schema.get('additionalProperties', {}))}>"
        case {"type": names}:
            return " | ".join(_SCALARS[name] for name in ([names] if isinstance(names, str) else names))
    return "unknown"
